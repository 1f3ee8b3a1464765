export { CountersignError, type ErrorCode } from '../core/base/errors.js';
export type { AuditFinding } from '../core/ledger/audit/findings.js';
export type { CallStatus } from '../core/ledger/records/call-status.js';
export type { Content } from '../core/ledger/records/content.js';
export type { EventType } from '../core/ledger/records/events.js';
export type { Usage } from '../core/ledger/records/model.js';
export type { Receipt, TurnResult } from '../core/ledger/records/protocol.js';
export type { StepRequest } from '../core/ledger/records/requests.js';
export type { StartOptions, SubmitOptions } from '../core/ledger/records/turn.js';
export type { Token } from '../store/access/tokens.js';
export type { OutcomeCounts } from '../store/audit/outcomes.js';
export type { Pause } from '../store/fleet/pauses.js';
export type { AuditEvent, AuditOptions, AuditPage } from './audit/audit.js';
export type { Outcomes, OutcomesOptions, ToolOutcomes } from './audit/outcomes.js';
export type { AuditReport, VerifyAuditOptions } from './audit/verify-audit.js';
export type { CallerContext } from './caller/attempt.js';
export type { AskOptions, ClaimAnswer, ClaimOptions, Claims, RenewOptions, ReportOptions } from './caller/claims.js';
export {
  type CallOptions,
  type GovernOptions,
  type GovernToolsOptions,
  governTool,
  governTools,
} from './caller/govern.js';
export { CallError } from './caller/run-call.js';
export type { Call } from './calls/call-view.js';
export type {
  AnswerOptions,
  ApproveOptions,
  CallbackOptions,
  RejectOptions,
  RescheduleOptions,
  ResolveOptions,
} from './calls/decide.js';
export type { CallReceipt, DecideManyOptions, ShownCall } from './calls/decide-many.js';
export type { CountOptions, SearchOptions, WaitingCounts } from './calls/find.js';
export type { CallQuota, Quota, QuotasOptions } from './calls/quotas.js';
export type { Remembered } from './calls/remembered.js';
export { type Client, type ConnectOptions, connect, type StartedTurn, type WaitingOptions } from './client.js';
export type {
  AppendOptions,
  Conversation,
  ConversationDescription,
  ConversationSummary,
  ConversationsOptions,
  TranscriptEntry,
} from './conversations/conversation.js';
export type { ForkOptions, ImportOptions } from './conversations/conversation-changes.js';
export type { ConversationEvent } from './conversations/conversation-events.js';
export type { ImportedMessage } from './conversations/import-chat.js';
export type { DeliveriesOptions, Delivery, RedeliverOptions } from './fleet/deliveries.js';
export type { HeldOptions, ReleaseOptions } from './fleet/holds.js';
export type { MoveOptions, MoveReport } from './fleet/move.js';
export type { Notification } from './fleet/notification.js';
export type { PauseOptions, ResumeOptions } from './fleet/pauses.js';
export type { EraseOptions, EraseReport } from './retention/erase.js';
export type { PruneOptions, PruneReport } from './retention/prune.js';
export type { TokenOptions } from './tokens.js';
export type { TurnEvent } from './turns/event-types.js';
export type { TurnSummary, TurnsOptions } from './turns/list-turns.js';
export type { Turn, TurnDescription } from './turns/turn.js';
export type { UsageOptions } from './usage.js';
