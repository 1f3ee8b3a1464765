export { clamp } from './base/clamp.js';
export { CountersignError, type ErrorCode } from './base/errors.js';
export type { Json, JsonObject } from './base/json.js';
export type { Duration, Time } from './base/time.js';
export { type AgentDefinition, defineAgent } from './define/agent.js';
export { type AgenticContext, defineAgenticTool, type SubActionResult } from './define/agentic-tool.js';
export { defineToolGroup, policyFor } from './define/compose.js';
export { type Config, defineConfig } from './define/config.js';
export type { ConversationState, ToolContext, TurnContext } from './define/context.js';
export type { Fs } from './define/fs.js';
export type { HookContext, Hooks } from './define/hooks.js';
export type { Limit } from './define/limit-rules.js';
export type { McpOAuth, McpServer, McpTokens } from './define/mcp.js';
export type { Receiver } from './define/notifications.js';
export { nextOfficeHours, type OfficeHours } from './define/office-hours.js';
export { type QuotaOptions, quota } from './define/quota.js';
export type { Shell } from './define/shell.js';
export type { SlackApp, SlackUser } from './define/slack.js';
export { subAgent } from './define/sub-agent.js';
export { type CallerToolDefinition, defineTool, type Reconciliation, type ToolDefinition } from './define/tool.js';
export { OutcomeUnknown, Stopped, ToolError } from './define/tool-errors.js';
export { requireTrustedSource } from './define/trusted-source.js';
export type { Agent, Policy, PolicyCall, PolicyContext, Tool } from './define/types.js';
export {
  Action,
  type ApprovalAction,
  type ApprovalOptions,
  type DeferAction,
  type DeferOptions,
  type ExecuteAction,
  type RejectAction,
} from './ledger/records/action.js';
export type { Effect, Preview } from './ledger/records/call.js';
export type { CallStatus } from './ledger/records/call-status.js';
export type { GenerationSettings, ModelChoice, ModelSettings, Usage } from './ledger/records/model.js';
export type { TurnResult } from './ledger/records/protocol.js';
export { type ToolOutput, toolOutput } from './ledger/records/tool-output.js';
export type { ValueSource } from './ledger/records/value-source.js';
