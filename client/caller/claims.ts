// The caller's part in a call that runs in its own process. The rules are in `core/ledger/call/handoff.ts`.

import { z } from 'zod';
import { CountersignError, notFound, quote } from '../../core/base/errors.js';
import { deriveId } from '../../core/base/hash.js';
import type { Json } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { describeDoubt } from '../../core/ledger/call/doubts.js';
import {
  askForOffer,
  findClaim,
  isOffered,
  isUnclaimed,
  receiveReport,
  takeOffer,
  withdrawUnstarted,
} from '../../core/ledger/call/handoff.js';
import { wholeValueOf } from '../../core/ledger/call/output-window.js';
import type { TurnState } from '../../core/ledger/draft.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { isWaiting } from '../../core/ledger/records/call-status.js';
import { type Report, reportSchema } from '../../core/ledger/records/handoff.js';
import { pendingReports } from '../../core/ledger/records/interactions.js';
import { isOpen, isUndoTurn, type SubmitOptions } from '../../core/ledger/records/turn.js';
import type { Backend } from '../../stack/backend.js';
import { renewCallLease } from '../../store/fleet/leases.js';
import { readCall, readOutput } from '../../store/ledger/calls.js';
import { collectOwnCall } from '../../store/ledger/gateway-calls.js';
import { GuardFailed } from '../../store/ledger/ledger.js';
import { readServerTime } from '../../store/server-facts.js';
import { type Call, toCall } from '../calls/call-view.js';
import { Turn } from '../turns/turn.js';

/** A fifth of the lease, so that a few renewals in a row may fail. */
const renewEveryMs = 2000;
const maxWaitSeconds = 60;
const minClaimIdCharacters = 16;

export interface RenewOptions {
  /** A random string of your own, one for each run of the function. */
  claimId: string;
  /** As it was given when the call was submitted. */
  requestedBy?: string;
}

export interface ClaimOptions extends RenewOptions {
  /** Seconds to wait for the claim. 30 by default. */
  wait?: number;
  /** The status that the last answer gave. The answer comes early when the call begins to wait in any other. */
  knownStatus?: string;
}

export interface ReportOptions extends RenewOptions {
  outcome: Report;
  /** Seconds to wait for a worker to record it. It is kept in any case. 5 by default. */
  wait?: number;
}

/** Why a call did not complete. `code` is its result's, or its turn's if the turn ended before making it. */
export interface CallFailure {
  code: string;
  message: string;
  ran: boolean | 'unknown';
}

export type Standing =
  /** Ask again. */
  | { state: 'wait'; call?: Call; notice?: string }
  /** `value` is the whole stored result of a call that completed. */
  | { state: 'done'; call?: Call; value?: Json; error?: CallFailure };

export type ClaimAnswer =
  | Standing
  /** Run `call.input`, once. */
  | { state: 'run'; call: Call; timeoutMs: number; renewEveryMs: number }
  /** The claim was yours, and no longer holds. Do not run it: report `unstarted`, and ask with a new id. */
  | { state: 'lapsed'; call: Call };

type Lease = 'held' | 'ending' | 'lost';

export interface AskOptions extends Pick<SubmitOptions, 'agent' | 'tool' | Placing> {
  input?: Json;
  /** Private JSON for policies. */
  data?: Json;
  /** The same key again, from the same tenant and requester, is the same call. */
  key: string;
  /**
   * Your own name for a conversation, within its tenant. Repeats, rejections, doubts and remembered approvals count
   * within one. Without it, the first three count among the calls of one tenant, agent and requester.
   */
  conversationKey?: string;
}

type Placing = 'tenant' | 'requestedBy' | 'conversationId' | 'taskQueue';
type Abortable = { signal?: AbortSignal };

/** What it takes to run a call in your own process. Both clients have it, and `governTool` does it all for you. */
export interface Claims {
  /** Submits the call. The id is its turn's. */
  ask(options: AskOptions, request?: Abortable): Promise<{ id: string }>;
  /** Waits for the call's claim, and takes it. Asking again with the same id gives the same claim. */
  claim(turnId: string, options: ClaimOptions, request?: Abortable): Promise<ClaimAnswer>;
  /** Keeps the lease for 10 more seconds. Any answer but `held` asks the function to stop. */
  renew(turnId: string, options: RenewOptions, request?: Abortable): Promise<{ lease: Lease }>;
  report(turnId: string, options: ReportOptions, request?: Abortable): Promise<Standing>;
}

const waitSchema = z.int().min(0).max(maxWaitSeconds).optional();

export const renewSchema = optionsSchema({
  claimId: z
    .string()
    .min(minClaimIdCharacters, `must have at least ${minClaimIdCharacters} characters; use a random UUID`)
    .max(limits.idCharacters)
    .describe('A random string of your own, one for each run of the function'),
  requestedBy: idSchema.optional(),
});

export const claimSchema = optionsSchema({
  ...renewSchema.shape,
  wait: waitSchema.describe('Seconds to wait for the claim. 30 by default'),
  knownStatus: idSchema.optional().describe('The answer comes early when the call begins to wait in any other status'),
});

export const reportOptionsSchema = optionsSchema({
  ...renewSchema.shape,
  outcome: reportSchema,
  wait: waitSchema.describe('Seconds to wait for a worker to record it. 5 by default'),
});

export function createClaims(backend: Backend, submit: (options: SubmitOptions) => Promise<{ id: string }>): Claims {
  return {
    // The ids are those that the HTTP API makes, so a call that was asked for through one client is found by the other.
    async ask({ key, conversationKey, ...options }) {
      const { tenant, requestedBy = '', conversationId } = options;
      if (conversationId !== undefined && conversationKey !== undefined)
        throw new CountersignError('invalid_argument', 'Give conversationId or conversationKey, not both.');
      return submit({
        ...options,
        turnId: deriveId('turn', tenant, requestedBy, parseOptions(idSchema, key, 'The key')),
        conversationId: conversationId ?? (conversationKey && deriveId('conversation', tenant, conversationKey)),
      });
    },
    claim: (turnId, options, request) => claim(backend, turnId, options, request?.signal),
    renew: (turnId, options) => renew(backend, turnId, options),
    report: (turnId, options, request) => report(backend, turnId, options, request?.signal),
  };
}

async function claim(
  backend: Backend,
  turnId: string,
  options: ClaimOptions,
  signal?: AbortSignal,
): Promise<ClaimAnswer> {
  const { claimId, requestedBy, knownStatus, wait = 30 } = parseOptions(claimSchema, options, 'claim');
  const endsAt = performance.now() + wait * 1000;
  for (;;) {
    const state = await tryToClaim(backend, await readOwnTurn(backend, turnId, requestedBy), claimId, signal);
    const call = callOf(state);
    const own = call && findClaim(call, claimId);
    if (call !== undefined && own !== undefined && own.report === undefined) {
      const isRunning = call.status === 'running' && call.attempts === own.attempt;
      const lease = isRunning ? await renewCallLease(backend.database, call.id, own.attempt) : 'lost';
      const shown = await show(backend, call);
      return lease === 'held' && shown.status === 'running'
        ? { state: 'run', call: shown, timeoutMs: own.timeoutMs, renewEveryMs }
        : { state: 'lapsed', call: shown };
    }
    const isNews = call !== undefined && isWaiting(call.status) && call.status !== knownStatus;
    if (isNews || isOver(state) || !(await awaitChange(backend, state, endsAt, signal))) return stand(backend, state);
  }
}

async function renew(backend: Backend, turnId: string, options: RenewOptions): Promise<{ lease: Lease }> {
  const { claimId, requestedBy } = parseOptions(renewSchema, options, 'renew');
  const call = callOf(await readOwnTurn(backend, turnId, requestedBy));
  const own = call && findClaim(call, claimId);
  return { lease: call && own ? await renewCallLease(backend.database, call.id, own.attempt) : 'lost' };
}

async function report(
  backend: Backend,
  turnId: string,
  options: ReportOptions,
  signal?: AbortSignal,
): Promise<Standing> {
  const { claimId, requestedBy, outcome, wait = 5 } = parseOptions(reportOptionsSchema, options, 'report');
  await readOwnTurn(backend, turnId, requestedBy);
  let { state } = await backend.ledger.update({ turnId }, (draft) => {
    const call = callOf(draft.base);
    if (call !== undefined) receiveReport(draft, call.id, claimId, outcome);
    else if (outcome.type !== 'unstarted')
      throw new CountersignError('conflict', `The call of turn ${quote(turnId)} has not been claimed. Claim it first.`);
    if (outcome.type === 'unstarted' && outcome.withdraw) withdrawUnstarted(draft);
  });
  const reported = callOf(state);
  // Such a caller has its result, and need not come back to hear that it was recorded.
  if (reported && outcome.type === 'returned') await collectOwnCall(backend.database, state.request, reported);
  const endsAt = performance.now() + wait * 1000;
  while (isReported(state) && (await awaitChange(backend, state, endsAt, signal)))
    state = await backend.ledger.read({ turnId });
  return stand(backend, state);
}

async function readOwnTurn(backend: Backend, turnId: string, requestedBy: string | undefined): Promise<TurnState> {
  const { ledger } = await backend.ready();
  const state = await ledger.read({ turnId: parseOptions(idSchema, turnId, 'The turn id') }, { fresh: true });
  const { request } = state;
  if (request.requestedBy !== requestedBy) {
    const message = `Turn ${quote(turnId)} was asked for by someone else. Only whoever submitted a call may run it.`;
    throw new CountersignError('forbidden', message);
  }
  if (request.calls?.length !== 1 || request.background !== undefined || isUndoTurn(request))
    throw new CountersignError('invalid_argument', `Turn ${quote(turnId)} is not a submitted call. Check the id.`);
  if (request.erased) throw new CountersignError('conflict', `Turn ${quote(turnId)} has already run, and was erased.`);
  return state;
}

async function tryToClaim(
  backend: Backend,
  state: TurnState,
  claimId: string,
  signal?: AbortSignal,
): Promise<TurnState> {
  const { database, ledger } = backend;
  const call = callOf(state);
  if (call === undefined || findClaim(call, claimId) !== undefined) return state;
  const key = { turnId: state.request.turnId };
  const ask = async (): Promise<TurnState> =>
    (await ledger.update(key, (draft) => draft.call(call.id).revision === call.revision && askForOffer(draft, call.id)))
      .state;
  if (isUnclaimed(call)) return ask();
  if (!isOffered(call)) return state;
  if ((await show(backend, call)).queued?.some(({ verdict }) => verdict === 'reject')) return state;
  const [databaseTime, readAt] = [await readServerTime(database), performance.now()];
  try {
    const taken = await ledger.update(key, (draft) => {
      // A claim for a caller that has gone would end in a doubt.
      if (!signal?.aborted) takeOffer(draft, call.id, claimId, databaseTime + Math.round(performance.now() - readAt));
    });
    return taken.state;
  } catch (error) {
    // A pause, a hold or a quota has come in between, and a worker must rule on that.
    if (error instanceof GuardFailed) return ask();
    throw error;
  }
}

/** Returns false when the time is up. */
async function awaitChange(backend: Backend, state: TurnState, endsAt: number, signal?: AbortSignal): Promise<boolean> {
  const leftMs = endsAt - performance.now();
  if (leftMs <= 0 || signal?.aborted) return false;
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), leftMs);
  const either = AbortSignal.any(signal === undefined ? [timeUp.signal] : [timeUp.signal, signal]);
  await backend.watcher.changed(state.request.turnId, state.turn.sequence, either).finally(() => clearTimeout(timer));
  return !signal?.aborted;
}

async function stand(backend: Backend, state: TurnState): Promise<Standing> {
  const record = callOf(state);
  if (!isOver(state)) {
    const { call, notice } = await new Turn(backend, state.request.turnId).describe();
    return { state: 'wait', call, notice };
  }
  if (record === undefined) {
    const { code = 'cancelled', error = 'The turn ended before it made the call.' } = state.turn.ending ?? {};
    return { state: 'done', error: { code, message: error, ran: false } };
  }
  if (record.status !== 'in-doubt' && !record.mayHaveHappened)
    await collectOwnCall(backend.database, state.request, record);
  const call = await show(backend, record);
  const result = call.result ?? describeDoubt(record);
  if (result.type === 'error')
    return { state: 'done', call, error: { code: result.code, message: result.error, ran: result.ran } };
  const whole = call.result?.cut && (await readOutput(backend.database, call.id))?.output;
  return { state: 'done', call, value: wholeValueOf(result, whole) };
}

function isOver(state: TurnState): boolean {
  return !isReported(state) && (callOf(state)?.answered === true || !isOpen(state.turn.status));
}

function isReported(state: TurnState): boolean {
  const call = callOf(state);
  return call !== undefined && pendingReports(call).length > 0;
}

/** The submitted call, once a worker has made it. Any other is a sub-action of it. */
function callOf({ calls }: TurnState): CallRecord | undefined {
  return [...calls.values()].find(({ parentId }) => parentId === undefined);
}

async function show({ database }: Backend, { id }: CallRecord): Promise<Call> {
  return toCall((await readCall(database, id)) ?? (await Promise.reject(notFound('call', id))));
}
