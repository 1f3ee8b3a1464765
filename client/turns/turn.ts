import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CountersignError, notFound, quote } from '../../core/base/errors.js';
import { type Json, withoutUndefined } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { formatInstant } from '../../core/base/time.js';
import { describeUnclaimed } from '../../core/ledger/call/handoff.js';
import { turnResult } from '../../core/ledger/plan.js';
import { describeContent } from '../../core/ledger/records/content.js';
import type { Origin } from '../../core/ledger/records/interactions.js';
import type { Usage } from '../../core/ledger/records/model.js';
import type { TurnResult } from '../../core/ledger/records/protocol.js';
import type { StepRequest } from '../../core/ledger/records/requests.js';
import { type Ending, isOpen, isSetAside, type TurnStatus } from '../../core/ledger/records/turn.js';
import { releaseTurn, reopenTurn } from '../../core/ledger/turn/lifecycle.js';
import type { Backend } from '../../stack/backend.js';
import { readRefusal, startWorkflow } from '../../stack/mend.js';
import { isWireTurn } from '../../stack/turn-workflow.js';
import { readUsageOfSteps } from '../../store/conversations/usage.js';
import { listHeldCalls } from '../../store/fleet/holds.js';
import { startWindowMs } from '../../store/fleet/leases.js';
import { hasWorker } from '../../store/fleet/presence.js';
import { listCallsOfTurn } from '../../store/ledger/calls.js';
import { GuardFailed } from '../../store/ledger/ledger.js';
import { cancelTurn } from '../../store/ledger/sub-agents.js';
import { findTurnsAhead, hasMovedOn, readTurn, readTurnRecord, type StoredTurn } from '../../store/ledger/turns.js';
import { type Call, toCall } from '../calls/call-view.js';
import type { TurnEvent } from './event-types.js';
import { followTurn, ignoreOutage } from './follow.js';
import { readRequest } from './request.js';
import { type EventsOptions, streamEvents } from './turn-events.js';

export interface TurnDescription {
  id: string;
  conversationId: string;
  agent: string;
  tenant?: string;
  requestedBy?: string;
  taskQueue: string;
  /** Its text, with a line that stands for each file. */
  message: string;
  status: TurnStatus;
  /** Why the turn is not moving, when its calls do not show that: no worker, a queue, a provider that is down. */
  notice?: string;
  /** When the next request to the model is due, after one that failed. */
  retryAt?: string;
  /** Whether `retry` would go on with it. */
  canRetry?: true;
  /** Whether it was started with `data`, which is itself private. */
  hasData?: true;
  /** For the turn of a sub-agent: the turn and call that handed it the work. */
  origin?: Origin;
  steps: number;
  usage: Usage;
  createdAt: string;
  endedAt?: string;
  /** For a turn that was submitted: its call, once a worker has made it. */
  call?: Call;
  /** It tells the model the outcomes of background calls, and has no message. */
  isFollowUp?: true;
  result?: TurnResult;
}

export const cancelSchema = optionsSchema({
  by: idSchema.optional(),
  reason: z.string().max(limits.reasonCharacters).optional(),
});

/** A handle on a turn. It holds nothing but the id, so any process can make one. */
export class Turn {
  readonly #backend: Backend;

  constructor(
    backend: Backend,
    readonly id: string,
  ) {
    this.#backend = backend;
  }

  /**
   * Waits for the turn to end, however long that takes and whatever restarts meanwhile. `Output` is the type of the
   * agent's `output` schema, against which the worker has checked the value.
   */
  result<Output = Json>(options?: { signal?: AbortSignal }): Promise<TurnResult<Output> & { call?: Call }>;
  async result({ signal }: { signal?: AbortSignal } = {}): Promise<TurnResult<unknown>> {
    try {
      for await (const latest of followTurn(this.#backend, this.id, signal)) {
        const result = turnResult(latest);
        if (result === undefined) continue;
        // Only a turn without a model has calls and no transcript.
        const maybeSubmitted = latest.turn.steps > 0 && latest.turn.messages === 0;
        const call = maybeSubmitted ? await this.#submittedCall(await this.#read()) : undefined;
        return call === undefined ? result : { ...result, call };
      }
    } catch (error) {
      if (!(error instanceof CountersignError) || error.code !== 'not_found') throw error;
    }
    return (await readRefusal(this.#backend, this.id)) ?? Promise.reject(notFound('turn', this.id));
  }

  events(options: EventsOptions = {}): AsyncGenerator<TurnEvent> {
    return streamEvents(this.#backend, this.id, options);
  }

  async describe(): Promise<TurnDescription> {
    const stored = await this.#read();
    const { turnId: id, conversationId, agent, tenant, requestedBy, taskQueue, createdAt } = stored.request;
    const message = describeContent(stored.request.message);
    const { status, steps, usage, endedAt } = stored.turn;
    const retryAt = formatInstant(status === 'running' ? stored.turn.retryAt : undefined);
    const times = { createdAt: formatInstant(createdAt), endedAt: formatInstant(endedAt), retryAt };
    const { origin, data } = stored.request;
    const facts = {
      origin,
      hasData: data !== undefined || undefined,
      canRetry: (await this.#canRetry(stored)) || undefined,
    };
    const request = { id, conversationId, agent, tenant, requestedBy, taskQueue, message };
    const call = await this.#submittedCall(stored);
    const isUnclaimed = call?.runsIn !== undefined && call.status === 'ready' && call.expiresAt !== undefined;
    const notice = (await this.#explain(stored)) ?? (isUnclaimed ? describeUnclaimed(call) : undefined);
    return withoutUndefined({
      ...request,
      ...facts,
      status,
      notice,
      steps,
      usage,
      ...times,
      call,
      isFollowUp: stored.request.isFollowUp,
      result: turnResult(stored),
    });
  }

  /** The usage of each step so far. `describe` has their sum. */
  async usage(): Promise<({ step: number } & Usage)[]> {
    const steps = await readUsageOfSteps((await this.#backend.ready()).database, this.id);
    if (steps.length === 0) await this.#read();
    return steps;
  }

  /** What the model was sent for a step that it has answered, with secrets masked. Steps are counted from 1. */
  async request(step: number): Promise<StepRequest> {
    return readRequest(this.#backend.database, await this.#read(), step);
  }

  /** Every call of the turn so far, in the model's order. */
  async calls(): Promise<Call[]> {
    const { database } = await this.#backend.ready();
    const calls = await listCallsOfTurn(database, this.id);
    // A mistaken id would otherwise look like a turn that has made no call.
    const isKnown = calls.length > 0 || (await readTurnRecord(database, this.id)) !== undefined;
    if (!isKnown && !isWireTurn(await this.#backend.workflows.describe(this.id))) throw notFound('turn', this.id);
    return calls.map(toCall);
  }

  /**
   * From the moment that this returns, no further call of the turn can start, with or without a worker. Running calls
   * are asked to stop, and the turn ends when they have. Calls that it has sent to the background are cancelled too. A
   * turn that has ended stays as it is, and so do its background calls.
   */
  async cancel(options: { by?: string; reason?: string } = {}): Promise<void> {
    const { by, reason } = parseOptions(cancelSchema, options, 'cancel');
    const { database, ledger, workflows } = await this.#backend.ready();
    if ((await readTurnRecord(database, this.id)) === undefined) {
      if (isWireTurn(await workflows.describe(this.id)) && (await workflows.cancel(this.id))) return;
      throw notFound('turn', this.id);
    }
    const error = reason === undefined ? 'The turn was cancelled.' : `The turn was cancelled: ${reason}`;
    const ending: Ending = { status: 'cancelled', code: 'cancelled', error };
    await cancelTurn({ database, ledger }, this.id, ending, by);
    // A call that is claimed may not have started yet. After this time its worker looks at the ledger before it does.
    const latest = (await readTurnRecord(database, this.id))?.turn;
    if (latest?.status === 'ending' || latest?.moved !== undefined) await sleep(startWindowMs);
  }

  /** Goes on with a turn that failed or was set aside, from where it stopped. No call is repeated. */
  async retry(options: { by?: string } = {}): Promise<void> {
    const { by } = parseOptions(optionsSchema({ by: idSchema.optional() }), options, 'retry');
    const { ledger } = await this.#backend.ready();
    const refuse = (why: string): CountersignError =>
      new CountersignError('conflict', `Turn ${quote(this.id)} cannot be retried: ${why}`);
    const { state } = await ledger
      .update({ turnId: this.id }, (draft) => {
        const { status, retries } = draft.turn;
        if (isSetAside(draft.turn)) return releaseTurn(draft, by);
        if (isOpen(status) && retries !== undefined) return;
        const obstacle = findRetryObstacle(draft);
        if (obstacle !== undefined) throw refuse(obstacle);
        reopenTurn(draft, by);
      })
      .catch((error) =>
        Promise.reject(
          error instanceof GuardFailed ? refuse('its conversation has moved on. Start a new turn.') : error,
        ),
      );
    if (state.turn.status === 'pending') await startWorkflow(this.#backend, state).catch(ignoreOutage);
  }

  async #submittedCall({ request }: StoredTurn): Promise<Call | undefined> {
    return request.calls?.length === 1 ? (await this.calls())[0] : undefined;
  }

  async #read(): Promise<StoredTurn> {
    const { database, workflows } = await this.#backend.ready();
    const stored = await readTurn(database, this.id);
    if (stored !== undefined) return stored;
    const workflow = await workflows.describe(this.id);
    if (!isWireTurn(workflow)) throw notFound('turn', this.id);
    const why =
      workflow.status === 'RUNNING'
        ? 'No worker has taken it up yet; start one for its task queue.'
        : ((await readRefusal(this.#backend, this.id))?.error ??
          'Check that this is the database that its worker used.');
    throw new CountersignError('not_found', `Turn ${quote(this.id)} is in Temporal, but not in the database. ${why}`);
  }

  async #canRetry(stored: StoredTurn): Promise<boolean> {
    if (isSetAside(stored.turn)) return true;
    return findRetryObstacle(stored) === undefined && !(await hasMovedOn(this.#backend.database, stored));
  }

  async #explain(stored: StoredTurn): Promise<string | undefined> {
    const { database, workflows } = this.#backend;
    const { taskQueue } = stored.request;
    if (!isOpen(stored.turn.status)) return undefined;
    if (!(await hasWorker(database, workflows.namespace, taskQueue))) {
      return `No worker is polling the task queue ${quote(taskQueue)}, so the turn waits. Start one with \`countersign worker\` or \`countersign dev\`.`;
    }
    if ((await listHeldCalls(database, { turnId: this.id, limit: 1 })).length > 0)
      return 'Temporal lost its workflow, so its calls that were already allowed wait for `countersign release`.';
    const [ahead] = stored.turn.status === 'queued' ? await findTurnsAhead(database, stored, 1) : [];
    return ahead === undefined
      ? stored.turn.notice
      : `The turn is queued behind turn ${quote(ahead)} of its conversation.`;
  }
}

function findRetryObstacle({ request, turn }: Pick<StoredTurn, 'request' | 'turn'>): string | undefined {
  if (request.origin !== undefined) return "it is a sub-agent's, and its result has been handed back.";
  if (turn.status !== 'failed') return `it is ${turn.status}, and only a turn that failed or was set aside can be.`;
  if (turn.ending?.code === 'ledger_behind')
    return 'its record is incomplete, so a call might run twice. Start a new turn.';
  return undefined;
}
