// A worker's part in a call that its caller runs. The rules are in `core/ledger/call/handoff.ts`.

import { Context, log } from '@temporalio/activity';
import { backoffAfterMs } from '../../core/base/backoff.js';
import { defaults } from '../../core/base/limits.js';
import { redactOutcome } from '../../core/define/tool-result.js';
import type { Tool } from '../../core/define/types.js';
import { finishAttempt, type Outcome } from '../../core/ledger/call/attempts.js';
import { pauseCall } from '../../core/ledger/call/gate.js';
import {
  describeUnclaimed,
  isOffered,
  isUnclaimed,
  leaveUnclaimed,
  offerCall,
  offerMs,
  takeReports,
} from '../../core/ledger/call/handoff.js';
import type { Draft, TurnState } from '../../core/ledger/draft.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { pendingReports } from '../../core/ledger/records/interactions.js';
import { findHold } from '../../store/fleet/holds.js';
import { isCallLeased } from '../../store/fleet/leases.js';
import { findPause } from '../../store/fleet/pauses.js';
import type { TurnKey } from '../../store/ledger/ledger.js';
import { readServerTime } from '../../store/server-facts.js';
import type { Permit } from '../limits/limiter.js';
import type { Services } from '../services.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import type { Heartbeat } from '../turn/heartbeat.js';

const pollBackoff = { delay: 20, maxDelay: 500 };
/** A caller keeps its own time, and gives its function 3 s to stop. This is for a caller that does not. */
const timeoutGraceMs = 5000;

interface Due {
  call: CallRecord;
  tool: Tool;
  permit?: Permit;
  /** Commits a change if the call passes the gate. */
  ifAllowed(change: (draft: Draft) => void): Promise<{ state: TurnState }>;
}

/** Offers a call that is due. If a caller claims it, the call keeps its permit until that attempt ends. */
export async function offerToCaller(active: ActiveTurn, due: Due, heartbeat?: Heartbeat): Promise<TurnState> {
  const { services, key } = active;
  const { database, ledger } = services;
  const { call, tool, permit } = due;
  let wasUsed = false;
  try {
    // The claim is guarded against these too, but only a worker pauses a call.
    const pause =
      (await findPause(database, { ...active.state.request, tool: tool.name })) ?? (await findHold(database, call.id));
    const databaseTime = await readServerTime(database);
    let { state } = await due.ifAllowed((draft) =>
      pause === undefined
        ? offerCall(draft, call.id, { timeoutMs: tool.timeout, retry: tool.retry }, databaseTime)
        : pauseCall(draft, call.id, pause),
    );
    const offeredAt = performance.now();
    while (isOffered(callOf(state, call.id)) && performance.now() - offeredAt < offerMs)
      state = await lookAgain(services, key, offeredAt);
    if (isOffered(callOf(state, call.id))) {
      const claimWithin = tool.claimWithin ?? defaults.claimWithinMs;
      ({ state } = await ledger.update(key, (draft) => leaveUnclaimed(draft, call.id, claimWithin)));
      if (call.handoff?.claimBy === undefined && isUnclaimed(callOf(state, call.id)))
        log.warn(describeUnclaimed(call), { callId: call.id });
    }
    wasUsed = callOf(state, call.id).attempts > call.attempts;
    if (!wasUsed) return state;
    heartbeat?.reportClaim(state.turn.sequence);
    return await watchCaller(services, key, state, call.id);
  } finally {
    await permit?.release({ wasUsed });
  }
}

/** Waits for a caller's report, or for its silence, and finishes its attempt. The lease is the caller's, so any worker can. */
export async function watchCaller(
  services: Services,
  key: TurnKey,
  known: TurnState,
  callId: string,
): Promise<TurnState> {
  const { attempts } = callOf(known, callId);
  const isRunning = (call: CallRecord): boolean => call.status === 'running' && call.attempts === attempts;
  const since = performance.now();
  for (let state = known; ; state = await lookAgain(services, key, since)) {
    const call = callOf(state, callId);
    const hasReport = pendingReports(call).length > 0;
    if (!hasReport && !isRunning(call)) return state;
    const silence = hasReport ? undefined : await findSilence(services, call);
    if (!hasReport && silence === undefined) continue;
    const finished = await services.ledger.update(key, (draft) => {
      recordReports(services, draft);
      if (silence !== undefined && isRunning(draft.call(callId)))
        finishAttempt(draft, callId, attempts, silence, call.handoff?.claims?.at(-1)?.retry);
    });
    return finished.state;
  }
}

/** Masks and records what callers have reported in this turn. */
export function recordReports({ redactor }: Services, draft: Draft): void {
  for (const { id } of [...draft.allCalls()]) takeReports(draft, id, (outcome) => redactOutcome(redactor, outcome));
}

async function findSilence({ database, ledger }: Services, call: CallRecord): Promise<Outcome | undefined> {
  const claim = call.handoff?.claims?.at(-1);
  if (claim !== undefined && ledger.now() > claim.at + claim.timeoutMs + timeoutGraceMs)
    return { kind: 'unknown', cause: 'timeout', reason: `it timed out after ${claim.timeoutMs / 1000} s` };
  if (await isCallLeased(database, call.id, call.attempts)) return undefined;
  return { kind: 'unknown', cause: 'worker-lost', reason: 'its caller stopped responding while it ran' };
}

async function lookAgain({ ledger, stopping }: Services, key: TurnKey, since: number): Promise<TurnState> {
  await Context.current().sleep(backoffAfterMs(performance.now() - since, pollBackoff));
  stopping.throwIfAborted();
  return ledger.read(key, { fresh: true });
}

// Such a call is its turn's only one, and never moves to another.
function callOf({ calls, request }: TurnState, callId: string): CallRecord {
  const call = calls.get(callId);
  if (call === undefined) throw new Error(`Turn ${request.turnId} has no call ${callId}.`);
  return call;
}
