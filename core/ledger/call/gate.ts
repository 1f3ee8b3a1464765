// The last gate before a claim. An activity finds out what has changed since the call was ruled on, and these rules
// say what that means. A call that passes may still have to wait for a pause or a limit, whose rules are at the end.

import { backoffAfterMs } from '../../base/backoff.js';
import { sha256 } from '../../base/hash.js';
import { limits } from '../../base/limits.js';
import type { Draft, TurnState } from '../draft.js';
import { unblockedCalls } from '../open-calls.js';
import type { CallRecord, Preview } from '../records/call.js';
import type { ErrorResultCode } from '../records/messages.js';
import { raiseDoubt } from './doubts.js';
import { isTwin } from './precedents.js';
import { hasLeftPeriod } from './quotas.js';
import { type Explanation, hasUnfinishedAttempt, withdrawCall } from './results.js';
import { applyRuling, type CallContent, hasMissedWindow, type Ruling } from './rulings.js';

/** A ruling older than this has waited for a worker, which is a delay like any other. */
const maxRulingAgeMs = 5000;
const recheckBackoff = { delay: 500, maxDelay: 30_000 };

export interface Obstacle {
  code: Exclude<ErrorResultCode, 'in_doubt'>;
  why: Explanation;
}

export interface Checks {
  /** What today's tool says of the call. It comes with a ruling. */
  content?: Partial<CallContent>;
  ruling?: Ruling;
  /** A preview for a call that has none yet, since this ruling may be the first to make it wait. */
  preview?: Preview;
  /** Why the call must not run. */
  obstacle?: Obstacle;
  /**
   * Why a check could not be made. The call is then put off, and the ruling and the obstacle apply only once that has
   * lasted too long.
   */
  unchecked?: string;
}

/** Whether the world may have changed since the call was ruled on, so that it needs a new ruling before its claim. */
export function wasDelayed(
  { stepCallIds, calls }: Pick<TurnState, 'stepCallIds' | 'calls'>,
  call: CallRecord,
  now: number,
): boolean {
  const hasWaited = call.waited || call.limitedSince !== undefined || call.attempts > 0 || call.unchecked !== undefined;
  if (hasWaited || now - call.ruledAt > maxRulingAgeMs || hasMissedWindow(call, now)) return true;
  if (hasLeftPeriod(call, now)) return true;
  // A call without this hash was ruled on by a worker of format 1, which knew fewer rules.
  if (call.matchHash === undefined || call.restsOnFamily) return true;
  if (call.callsSeen !== undefined && call.callsSeen !== stampCalls(calls.values(), call.id)) return true;
  // A twin beside it may have been rejected or fallen into doubt, or an edit may have made a twin of another call.
  const hashes = [call.matchHash, call.askedHash ?? call.matchHash];
  const isChangedTwin = (other: CallRecord): boolean =>
    other.revision > call.revision && (call.effect !== 'read-only' || !!other.rejection) && isTwin(other, hashes);
  if ([...calls.values()].some(isChangedTwin)) return true;
  // If it or a call ahead of it is a barrier, it has had to wait its turn.
  const upToIt = stepCallIds
    .slice(0, call.position + 1)
    .map((id) => calls.get(id))
    .filter((other) => other?.parentId === call.parentId);
  return upToIt.length > 1 && upToIt.some((other) => !other?.parallel);
}

type Stamped = Pick<CallRecord, 'id' | 'inputHash' | 'effect'> & Partial<Pick<CallRecord, 'attempts' | 'status'>>;

/** Changes when another call is added, edited or given up, or starts to change the world. */
export function stampCalls(calls: Iterable<Stamped>, exceptId: string): string {
  const marks = [...calls]
    .filter(({ id }) => id !== exceptId)
    .map(({ id, inputHash, effect, attempts = 0, status = 'ready' }) => [
      id,
      inputHash,
      ['rejected', 'expired', 'cancelled', 'failed'].includes(status),
      effect !== 'read-only' && attempts > 0,
    ]);
  return sha256(marks.join()).slice(0, 32);
}

/** Applies the checks to the draft, and says whether the call may start at this instant. */
export function passesGate(draft: Draft, callId: string, checks: Checks): boolean {
  const { content, ruling, preview, obstacle, unchecked } = checks;
  // The call passed this gate before its task began. To withdraw it now would stop nothing, and lose its result.
  if (draft.call(callId).begun === 'task')
    return draft.call(callId).status === 'ready' && draft.turn.status === 'running';
  if (unchecked !== undefined && putOff(draft, callId, unchecked)) return false;
  if (isOvertaken(draft, callId, checks)) return false;
  if (ruling !== undefined) {
    const before = draft.call(callId);
    if (before.unchecked !== undefined) draft.turn.notice = undefined;
    draft.calls.set(callId, { ...before, ...content, unchecked: undefined });
    if (content?.effect === 'mutating' && hasUnfinishedAttempt(before)) {
      const reason = 'an attempt did not finish, and its tool has since been declared unsafe to repeat';
      raiseDoubt(draft, callId, reason, { coversEarlier: true });
      return false;
    }
    applyRuling(draft, callId, ruling, preview);
  }
  const call = draft.call(callId);
  // The new ruling may have rejected the call, or found that its window has closed.
  if (call.answered) return false;
  if (obstacle !== undefined) {
    withdrawCall(draft, callId, obstacle.code, obstacle.why);
    return false;
  }
  const isNext = unblockedCalls(draft.openCalls()).includes(call);
  if (call.status !== 'ready' || !isNext || draft.turn.status !== 'running' || hasMissedWindow(call, draft.now))
    return false;
  // Its amount would count in a period that it was not weighed against, so the next move rules on it again.
  if (hasLeftPeriod(call, draft.now)) return false;
  draft.guards.family = ruling?.family;
  return true;
}

/** Whether the turn has moved on while the checks were made, so that they must be made again. */
function isOvertaken(draft: Draft, callId: string, { ruling, obstacle }: Checks): boolean {
  if (ruling !== undefined)
    return ruling.callsSeen !== undefined && ruling.callsSeen !== stampCalls(draft.allCalls(), callId);
  if (obstacle !== undefined) return false;
  const calls = new Map([...draft.allCalls()].map((call) => [call.id, call]));
  return wasDelayed({ stepCallIds: draft.stepCallIds, calls }, draft.call(callId), draft.now);
}

/** Has a call that could not be checked wait for another try. Returns false once it has waited for too long. */
function putOff(draft: Draft, callId: string, reason: string): boolean {
  const { status, unchecked } = draft.call(callId);
  const since = unchecked?.since ?? draft.now;
  if (unchecked !== undefined) draft.turn.notice = undefined;
  if (draft.now - since >= limits.uncheckedMs) return false;
  const retryAt = draft.now + backoffAfterMs(draft.now - since, recheckBackoff);
  if (status === 'scheduled') draft.moveCall(callId, 'ready');
  // The reason may quote a policy, and a notice is shown to people who may not decide.
  draft.turn.notice = `Call ${callId} waits, because it could not be checked.`;
  draft.changeCall(callId, { retryAt, unchecked: { since, reason } }, 'call.unchecked', {
    facts: { retryAt },
    content: { reason },
  });
  return true;
}

/** Pauses a call that was about to be claimed. */
export function pauseCall(draft: Draft, callId: string, { by, reason }: { by: string; reason: string }): void {
  if (draft.call(callId).status === 'scheduled') draft.moveCall(callId, 'ready');
  draft.moveCall(callId, 'paused', { pauseReason: reason }, { by, content: { reason } });
}

/** Lets a paused call go on. It is ruled on again, and paused again if another pause covers it. */
export function resumeCall(draft: Draft, callId: string): void {
  if (draft.call(callId).status !== 'paused') return;
  draft.moveCall(callId, 'ready', { pauseReason: undefined });
  draft.send('wake-turn');
}

const limitBackoff = { delay: 60_000, maxDelay: 3_600_000 };

/**
 * Parks a ready call, or else the next step, until a worker offers it its permits. No offer may come, as when its limit
 * has been removed, so it is also tried again after a wait that doubles each time.
 */
export function beginLimitWait(draft: Draft, callId: string | undefined, limit: string): void {
  const limitedSince = waitingSince(draft, callId) ?? draft.now;
  const recheckAt = draft.now + backoffAfterMs(draft.now - limitedSince, limitBackoff);
  const notice = `Waiting for ${limit}.`;
  draft.turn.notice = notice;
  if (callId === undefined) {
    Object.assign(draft.turn, { retryAt: recheckAt, nextStep: { ...draft.turn.nextStep, limitedSince } });
    draft.record('limit.reached', { facts: { step: draft.turn.steps + 1 }, content: { notice } });
  } else {
    const retryAt = Math.min(recheckAt, (draft.call(callId).notAfter ?? Infinity) + 1);
    draft.changeCall(callId, { retryAt, limitedSince }, 'limit.reached', { content: { notice } });
  }
}

/** Makes the call or step due at once. Returns whether it was waiting. */
export function endLimitWait(draft: Draft, callId: string | undefined): boolean {
  const since = waitingSince(draft, callId);
  if (since === undefined || draft.turn.status !== 'running') return false;
  const facts = { waitedMs: Math.max(0, draft.now - since) };
  if (callId === undefined) {
    Object.assign(draft.turn, { retryAt: undefined, nextStep: { ...draft.turn.nextStep, limitedSince: undefined } });
    draft.record('limit.cleared', { facts: { ...facts, step: draft.turn.steps + 1 } });
  } else if (!draft.call(callId).answered) {
    // Having waited, it is ruled on again before its claim.
    draft.changeCall(callId, { retryAt: undefined, limitedSince: undefined, waited: true }, 'limit.cleared', { facts });
  }
  if (draft.openCalls().every(({ limitedSince }) => limitedSince === undefined)) draft.turn.notice = undefined;
  return true;
}

/** Whether the call, or else a step, is still to be started. */
export function wantsPermits(draft: Draft, callId: string | undefined): boolean {
  if (draft.turn.status !== 'running') return false;
  if (callId === undefined) return draft.openCalls().length === 0;
  const status = draft.findCall(callId)?.status;
  return status === 'ready' || status === 'scheduled';
}

function waitingSince(draft: Draft, callId: string | undefined): number | undefined {
  return (callId === undefined ? draft.turn.nextStep : draft.findCall(callId))?.limitedSince;
}
