import { z } from 'zod';
import { notFound } from '../core/base/errors.js';
import { mintId } from '../core/base/hash.js';
import { idSchema, optionsSchema, parseOptions } from '../core/base/options.js';
import { findSigningKey, parseSigningKey } from '../core/base/signature.js';
import { type WaitingStatus, waitingStatuses } from '../core/ledger/records/call-status.js';
import type { Usage } from '../core/ledger/records/model.js';
import type { Receipt } from '../core/ledger/records/protocol.js';
import {
  type ParsedStart,
  type StartOptions,
  type SubmitOptions,
  startSchema,
  submitSchema,
} from '../core/ledger/records/turn.js';
import { Backend } from '../stack/backend.js';
import { checkOptionNames } from '../stack/check-options.js';
import { startWorkflow } from '../stack/mend.js';
import { resolveSettings, type SettingsOptions } from '../stack/settings.js';
import type { Pause } from '../store/fleet/pauses.js';
import { listWaitingCalls, readCall, readOutput } from '../store/ledger/calls.js';
import { interruptTurnsAhead } from '../store/ledger/cancel.js';
import { findDecidableCalls } from '../store/ledger/decidable.js';
import { recordTurn } from '../store/ledger/record-turn.js';
import { type AuditOptions, type AuditPage, audit } from './audit/audit.js';
import { type Outcomes, type OutcomesOptions, outcomes } from './audit/outcomes.js';
import { type AuditReport, exportCheckpoint, type VerifyAuditOptions, verifyAudit } from './audit/verify-audit.js';
import { type Claims, createClaims } from './caller/claims.js';
import { type Call, toCall } from './calls/call-view.js';
import {
  type AnswerOptions,
  type ApproveOptions,
  type CallbackOptions,
  decide,
  type RejectOptions,
  type RescheduleOptions,
  type ResolveOptions,
  readReceipt,
} from './calls/decide.js';
import { type CallReceipt, type DecideManyOptions, decideMany } from './calls/decide-many.js';
import {
  type CountOptions,
  countWaiting,
  decidableBy,
  maxCallsAtOnce,
  type SearchOptions,
  searchCalls,
  type WaitingCounts,
} from './calls/find.js';
import { type CallQuota, type Quota, type QuotasOptions, quotas, quotasOf } from './calls/quotas.js';
import { type Remembered, type RememberedOptions, type RevokeOptions, remembered, revoke } from './calls/remembered.js';
import {
  Conversation,
  type ConversationSummary,
  type ConversationsOptions,
  conversations,
} from './conversations/conversation.js';
import { type ImportOptions, importChat } from './conversations/conversation-changes.js';
import {
  type DeliveriesOptions,
  type Delivery,
  deliveries,
  type RedeliverOptions,
  redeliver,
} from './fleet/deliveries.js';
import { type HeldOptions, held, type ReleaseOptions, release } from './fleet/holds.js';
import { type MoveOptions, type MoveReport, move } from './fleet/move.js';
import { type PauseOptions, pause, pauses, type ResumeOptions, resume } from './fleet/pauses.js';
import { type FieldsOf, optionalId, type PageOptions, paging } from './pages.js';
import { type EraseOptions, type EraseReport, eraseTenant } from './retention/erase.js';
import { type PruneOptions, type PruneReport, prune } from './retention/prune.js';
import { Tokens } from './tokens.js';
import { findActiveSpan } from './turns/active-span.js';
import { ignoreOutage } from './turns/follow.js';
import { type TurnSummary, type TurnsOptions, turns } from './turns/list-turns.js';
import { Turn } from './turns/turn.js';
import { type UsageOptions, usage } from './usage.js';

/** Each setting that is left out is read from the environment. */
export interface ConnectOptions extends SettingsOptions {
  /** A private key in PEM form, for workers that accept only signed decisions. */
  signingKey?: string;
}

export type StartedTurn = Turn & {
  readonly conversationId: string;
  /** False if a turn with this `turnId` had been started before. */
  readonly isNew: boolean;
};

export interface WaitingOptions extends CountOptions, PageOptions {
  turnId?: string;
  /** Only these calls, of which there may be 100. */
  callIds?: readonly string[];
  /**
   * `ready` lists the calls that are allowed and have not started, which can still be rejected. Those, and the calls
   * that are `awaiting-callback`, are listed only when they are asked for.
   */
  status?: WaitingStatus | 'ready';
}

export const waitingSchema = optionsSchema({
  status: z
    .enum([...waitingStatuses, 'ready'])
    .optional()
    .describe('ready lists the calls that are allowed and have not started, which can still be rejected'),
  agent: optionalId,
  tool: optionalId,
  turnId: optionalId,
  callIds: z.array(idSchema).max(maxCallsAtOnce).readonly().optional(),
  decidableBy,
  tenant: optionalId,
  ...paging,
} satisfies FieldsOf<WaitingOptions>);

/** Connects to Temporal and Postgres. It never starts the embedded stack, but attaches to one that is running. */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  checkOptionNames('connect', options, { signingKey: true });
  const { signingKey = findSigningKey(options.env ?? process.env), ...rest } = options;
  const key = parseSigningKey(signingKey);
  const backend = await Backend.open(await resolveSettings(rest));
  backend.signingKey = key ?? backend.signingKey;
  return new Client(backend);
}

export class Client {
  readonly tokens: Tokens;
  readonly claims: Claims;
  readonly #backend: Backend;

  constructor(backend: Backend) {
    this.#backend = backend;
    this.tokens = new Tokens(backend);
    this.claims = createClaims(backend, (options) => this.submit(options));
  }

  /** @internal The HTTP server reads what the client does not offer, such as sessions, over the same connections. */
  static backendOf(client: object): Backend | undefined {
    return #backend in client ? client.#backend : undefined;
  }

  /** Once this returns, the turn will run, whether or not a worker is up. */
  async start(options: StartOptions): Promise<StartedTurn> {
    return this.#begin(parseOptions(startSchema, options, 'start'));
  }

  /** Makes one call, with no model, under the agent's policy. The turn's result has the `call`, however that ended. */
  async submit(options: SubmitOptions): Promise<StartedTurn> {
    return this.#begin(parseOptions(submitSchema, options, 'submit'));
  }

  async #begin(start: ParsedStart): Promise<StartedTurn> {
    const { database, ledger, workflows, settings } = await this.#backend.ready();
    const { turnId = mintId('turn'), taskQueue = settings.taskQueue } = start;
    const placement = { turnId, taskQueue, namespace: workflows.namespace, trace: findActiveSpan() };
    const stored = await recordTurn(database, start, placement);
    if (stored.turn.status === 'pending') {
      await interruptTurnsAhead(database, ledger, stored);
      // The turn is recorded, so if Temporal is down the sweeper starts it later.
      await startWorkflow(this.#backend, stored).catch(ignoreOutage);
    }
    return Object.assign(this.turn(turnId), { conversationId: stored.request.conversationId, isNew: stored.isNew });
  }

  turn(turnId: string): Turn {
    return new Turn(this.#backend, parseOptions(idSchema, turnId, 'The turn id'));
  }

  /** Newest first. A sub-agent's turn is not listed. */
  turns(options: TurnsOptions = {}): Promise<TurnSummary[]> {
    return turns(this.#backend, options);
  }

  conversation(conversationId: string, options: { tenant?: string } = {}): Conversation {
    return new Conversation(this.#backend, conversationId, options);
  }

  /** Newest first. */
  conversations(options: ConversationsOptions = {}): Promise<ConversationSummary[]> {
    return conversations(this.#backend, options);
  }

  /**
   * Begins a conversation with a chat from elsewhere. None of its calls runs. It takes up to 100,000 messages and 64
   * MiB. Each call needs exactly one result before the next message of another role, or nothing is imported.
   */
  async importConversation(options: ImportOptions): Promise<Conversation> {
    return this.conversation(await importChat(this.#backend, options), { tenant: options.tenant });
  }

  /** The tokens and cost of a tenant, or of all, in a range of time. */
  usage(options: UsageOptions = {}): Promise<Usage> {
    return usage(this.#backend, options);
  }

  /** The calls that wait for a decision, a time or a resume, oldest first. */
  async waiting(options: WaitingOptions = {}): Promise<Call[]> {
    const { decidableBy: person, ...filter } = parseOptions(waitingSchema, options, 'waiting');
    const { database } = await this.#backend.ready();
    const theirs = person && (await findDecidableCalls(database, filter, person)).map(({ id }) => id);
    const calls = await listWaitingCalls(database, { ...filter, callIds: theirs ?? filter.callIds });
    // A mistaken cursor would otherwise look like an empty inbox.
    if (calls.length === 0 && filter.after !== undefined) await this.call(filter.after);
    return calls.map(toCall);
  }

  /** How many calls `waiting` would list for each status. */
  countWaiting(options: CountOptions = {}): Promise<WaitingCounts> {
    return countWaiting(this.#backend, options);
  }

  /** The calls, in any status, whose input has these words. Newest first. An edited call is found by what it became. */
  searchCalls(options: SearchOptions): Promise<Call[]> {
    return searchCalls(this.#backend, options);
  }

  async call(callId: string): Promise<Call> {
    const { database } = await this.#backend.ready();
    const placed = await readCall(database, parseOptions(idSchema, callId, 'The call id'));
    if (placed === undefined) throw notFound('call', callId);
    return toCall(placed);
  }

  /** The whole text of an output that was cut for the model, or nothing if the call's result is all there is. */
  async output(callId: string): Promise<string | undefined> {
    const { database } = await this.#backend.ready();
    const stored = await readOutput(database, parseOptions(idSchema, callId, 'The call id'));
    if (stored === undefined) throw notFound('call', callId);
    return stored.output;
  }

  approve(callId: string, options: ApproveOptions): Promise<Receipt> {
    return decide(this.#backend, 'approve', callId, options);
  }

  reject(callId: string, options: RejectOptions): Promise<Receipt> {
    return decide(this.#backend, 'reject', callId, options);
  }

  /** Approves or rejects several calls. Each is judged by itself, and has its own receipt, in the order given. */
  decideMany(options: DecideManyOptions): Promise<CallReceipt[]> {
    return decideMany(this.#backend, options);
  }

  /** Moves a call. That never approves it, and an earlier time than the policy's needs one of its `overrideRoles`. */
  reschedule(callId: string, options: RescheduleOptions): Promise<Receipt> {
    return decide(this.#backend, 'reschedule', callId, options);
  }

  answer(callId: string, options: AnswerOptions): Promise<Receipt> {
    return decide(this.#backend, 'answer', callId, options);
  }

  /** Gives an agentic tool what its `callback` waits for, or will come to wait for. */
  sendCallback(callId: string, options: CallbackOptions): Promise<Receipt> {
    return decide(this.#backend, 'callback', callId, options);
  }

  /** Says whether a call in doubt took effect. */
  resolve(callId: string, options: ResolveOptions): Promise<Receipt> {
    return decide(this.#backend, 'resolve', callId, options);
  }

  /** What became of a decision, or nothing if there is no record of it. */
  async receipt(decisionId: string): Promise<Receipt | undefined> {
    return readReceipt(this.#backend, parseOptions(idSchema, decisionId, 'The decision id'));
  }

  /** From the moment that this returns, no call in the scope starts. Running calls and model requests go on. */
  pause(options: PauseOptions): Promise<Pause> {
    return pause(this.#backend, options);
  }

  /** Lifts the pause with exactly this scope. Each call that it held is ruled on again. */
  resume(options: ResumeOptions): Promise<void> {
    return resume(this.#backend, options);
  }

  pauses(): Promise<Pause[]> {
    return pauses(this.#backend);
  }

  /** The calls that were allowed when Temporal lost their workflow, and wait to be released. Oldest first. */
  held(options: HeldOptions = {}): Promise<Call[]> {
    return held(this.#backend, options);
  }

  /** Lets held calls go on, and gives their ids. One that was scheduled keeps its time. */
  release(options: ReleaseOptions): Promise<string[]> {
    return release(this.#backend, options);
  }

  /** Binds the database to the Temporal namespace that this client reaches, and revives its open turns there. */
  move(options: MoveOptions): Promise<MoveReport> {
    return move(this.#backend, options);
  }

  /** What each key has used of each quota in its present period. A key that has used nothing is not listed. */
  quotas(options: QuotasOptions = {}): Promise<Quota[]> {
    return quotas(this.#backend, options);
  }

  /** The quotas that count a call, as they stand now, with the calls behind their sums. */
  quotasOf(callId: string): Promise<CallQuota[]> {
    return quotasOf(this.#backend, callId);
  }

  /**
   * What became of the calls in a range of time, by tool, by rule and by period. A call that a remembered approval
   * covers counts as unasked. Pruned and invalid calls are not counted.
   */
  outcomes(options: OutcomesOptions = {}): Promise<Outcomes> {
    return outcomes(this.#backend, options);
  }

  /** The remembered decisions that are in force. */
  remembered(options: RememberedOptions = {}): Promise<Remembered[]> {
    return remembered(this.#backend, options);
  }

  /** Ends a remembered decision. */
  revokeRemembered(id: string, options: RevokeOptions): Promise<void> {
    return revoke(this.#backend, id, options);
  }

  /** The notifications that have not reached their receivers, oldest first. */
  deliveries(options: DeliveriesOptions = {}): Promise<Delivery[]> {
    return deliveries(this.#backend, options);
  }

  /** Makes deliveries due now, each with all its tries, and says how many. */
  redeliver(options: RedeliverOptions = {}): Promise<number> {
    return redeliver(this.#backend, options);
  }

  /** A page of the audit log, oldest first. With `tenant`, no other option or cursor reaches beyond that tenant. */
  audit(options: AuditOptions = {}): Promise<AuditPage> {
    return audit(this.#backend, options);
  }

  /** The lines of a file that holds the head of every chain. Keep it where the database's writers cannot reach. */
  auditCheckpoint(): AsyncGenerator<string> {
    return exportCheckpoint(this.#backend);
  }

  /** Checks the whole audit log, and the turns, calls and messages that it vouches for. Turns may run meanwhile. */
  verifyAudit(options: VerifyAuditOptions = {}): Promise<AuditReport> {
    return verifyAudit(this.#backend, options);
  }

  /**
   * Deletes old conversations with all their turns and events, but none in which something is open. A conversation goes
   * whole or not at all, and each turn leaves one `turn.pruned` event, so that its id never runs again and older
   * checkpoints still verify. Hourly totals of usage stay, and so do events that belong to no turn. Remembered
   * decisions stay until they have been expired for as long. Only the conversation of a caller of the MCP gateway,
   * which never ends, loses its old turns one by one.
   */
  async prune(options: PruneOptions): Promise<PruneReport> {
    return prune((await this.#backend.ready()).database, options);
  }

  /** Erases the content of every conversation of a tenant, but for those that the report lists as `open`. */
  async eraseTenant(tenant: string, options: EraseOptions = {}): Promise<EraseReport> {
    return eraseTenant(await this.#backend.ready(), tenant, options);
  }

  close(): Promise<void> {
    return this.#backend.close();
  }
}
