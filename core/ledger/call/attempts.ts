import { backoffMs } from '../../base/backoff.js';
import { hashJson, mintId } from '../../base/hash.js';
import type { Json } from '../../base/json.js';
import { limits } from '../../base/limits.js';
import { shorten } from '../../base/text.js';
import type { Draft } from '../draft.js';
import { type CallRecord, isClaimed } from '../records/call.js';
import type { Interaction } from '../records/interactions.js';
import { type CallResult, errorResult } from '../records/messages.js';
import { closeIfEnded } from '../turn/lifecycle.js';
import { clearDoubt, doubtIfLateEffect, doubtsOtherAttempts, raiseDoubt } from './doubts.js';
import type { StoredResult } from './output-window.js';
import { takeQuotas } from './quotas.js';
import { settleCall } from './results.js';
import { type Suspension, suspendCall, withHandle } from './suspensions.js';
import { isWithdrawal } from './withdrawals.js';

/** How an attempt at a call ended. Each `reason` is a clause, such as "it timed out after 5 s". */
export type Outcome =
  | { kind: 'returned'; result: StoredResult }
  | { kind: 'threw'; message: string }
  /** The tool confirmed that it stopped. */
  | { kind: 'stopped'; cause: Interruption; reason: string }
  | { kind: 'unknown'; cause?: Interruption; reason: string };

/** An agentic tool has asked for something, and waits. */
export interface Suspended {
  kind: 'suspended';
  suspension: Suspension;
  failedWork: readonly Interaction[];
  /** For a remote call: what it goes on from. */
  handle?: Json;
}

/** A tool's `retry` option, with its delays in milliseconds. */
interface Retry {
  attempts: number;
  delay: number;
  maxDelay: number;
}

export type Interruption = 'timeout' | 'cancel' | 'worker-lost';

/** Claims a ready call, and returns the number of the attempt. Nothing may run the tool until this is committed. */
export function claimCall(draft: Draft, callId: string, worker: string, details?: { by?: string }): number {
  const { attempts, tool, status } = draft.call(callId);
  if (status !== 'ready') throw new Error(`Call ${callId} is ${status}, so it cannot be claimed.`);
  const attempt = attempts + 1;
  const charged = takeQuotas(draft, callId);
  // A call that was over a cap has since met that quota's `otherwise`, and counts however much is used.
  draft.guards.withinQuotas.push(...charged.filter(({ charge }) => !charge.isOver));
  const quotas = charged.length > 0 ? [...new Set(charged.map(({ charge }) => charge.name))] : undefined;
  // The random claim makes this event's hash unique, which is how a worker knows its own commit after a lost reply.
  const facts = { attempt, worker, claim: mintId('claim'), quotas };
  draft.moveCall(callId, 'running', { attempts: attempt, retryAt: undefined }, { ...details, facts });
  // A pause is there to stop calls, and so is a withdrawal.
  if (!isWithdrawal(draft.turn, { tool })) draft.guards.toolsNotPaused.add(tool);
  return attempt;
}

/**
 * Gives up the claim of a tool that was never started. If the call has fallen into doubt meanwhile, that ends the doubt:
 * nobody but its worker can know that the attempt will have no effect.
 */
export function releaseClaim(draft: Draft, { id, begun, interactions }: CallRecord, attempt: number): void {
  if (draft.call(id).attempts !== attempt) return;
  doubtIfLateEffect(draft, id);
  const { status } = draft.call(id);
  const facts = { attempt, started: false };
  // The doubt may also be about the work that this attempt was to go on with.
  const isOnlyDoubt = begun === undefined && !interactions?.length && !doubtsOtherAttempts(draft, id);
  if (status === 'running') {
    draft.moveCall(id, 'ready', {}, { facts });
  } else if (status === 'in-doubt' && isOnlyDoubt) {
    clearDoubt(draft, id, true, { facts: { ...facts, late: true } });
    draft.send('wake-turn');
  }
  closeIfEnded(draft);
}

/** Records how an attempt ended, whether or not the ledger has moved on without it. */
export function finishAttempt(
  draft: Draft,
  callId: string,
  attempt: number,
  outcome: Outcome | Suspended,
  retry?: Retry,
): void {
  const call = draft.call(callId);
  if (!isClaimed(call) || call.attempts !== attempt) {
    // The attempt that took a task over gets the same result.
    if (call.effect === 'mutating' && outcome.kind !== 'suspended' && call.begun !== 'task')
      recordLateOutcome(draft, callId, attempt, outcome);
  } else if (outcome.kind === 'suspended') {
    if (outcome.handle !== undefined)
      draft.calls.set(callId, { ...call, ...withHandle(call, call.begun ?? 'request', outcome.handle) });
    // In a turn that is ending, the tool is suspended with nothing to wait for, so that `closeIfEnded` cancels it.
    const suspension: Suspension = draft.turn.status === 'ending' ? { kind: 'calls', calls: [] } : outcome.suspension;
    suspendCall(draft, callId, suspension, outcome.failedWork);
  } else if (canFollowAgain(draft, call, outcome)) {
    const content = { reason: 'its worker stopped, and its task goes on at the server' };
    draft.moveCall(callId, 'ready', { iterations: (call.iterations ?? 0) + 1 }, { content });
  } else if (call.effect !== 'mutating') {
    // Another attempt begins anew.
    if (call.begun !== undefined) draft.calls.set(callId, { ...call, begun: undefined });
    finishRepeatable(draft, callId, outcome, retry);
  } else if (outcome.kind === 'unknown') {
    raiseDoubt(draft, callId, outcome.reason);
  } else {
    settleOutcome(draft, callId, outcome);
  }
  closeIfEnded(draft);
}

function canFollowAgain(draft: Draft, { begun, iterations = 0 }: CallRecord, outcome: Outcome): boolean {
  const isWorkerLost = outcome.kind === 'unknown' && outcome.cause === 'worker-lost';
  return begun === 'task' && isWorkerLost && draft.turn.status === 'running' && iterations < limits.taskResumptions;
}

export const lapsedLease: Outcome = {
  kind: 'unknown',
  cause: 'worker-lost',
  reason: 'its worker stopped responding while it ran',
};

const unknownBackoff = { delay: 1000, maxDelay: 5000 };

function finishRepeatable(draft: Draft, callId: string, outcome: Outcome, retry: Retry | undefined): void {
  const { attempts: claims, iterations = 0, failures = 0 } = draft.call(callId);
  // An agentic tool is claimed again after each of its waits, and those claims are not retries.
  const attempts = claims - iterations;
  if (outcome.kind === 'returned' || draft.turn.status === 'ending') {
    settleOutcome(draft, callId, outcome);
    return;
  }
  const content = { reason: outcome.kind === 'threw' ? outcome.message : outcome.reason };
  const wasCutShort = outcome.kind !== 'threw' && outcome.cause !== 'timeout';
  if (wasCutShort && attempts - failures < limits.attemptsPerCall) {
    // A tool that threw `OutcomeUnknown` is likely to throw it again, so the next attempt waits. After a crash it does
    // not.
    const retryAt = outcome.cause === undefined ? draft.now + backoffMs(attempts - 1, unknownBackoff) : undefined;
    draft.moveCall(callId, 'ready', { retryAt }, { content });
  } else if (!wasCutShort && retry !== undefined && failures + 1 < retry.attempts) {
    const retryAt = draft.now + backoffMs(failures, retry);
    draft.moveCall(callId, 'ready', { retryAt, failures: failures + 1 }, { facts: { retryAt }, content });
  } else {
    settleOutcome(draft, callId, outcome);
  }
}

function settleOutcome(draft: Draft, callId: string, outcome: Outcome, facts = {}): void {
  const result = resultOf(outcome);
  const wasCancelled =
    result.type === 'error' && result.code === 'cancelled' && draft.call(callId).status === 'running';
  const status = result.type !== 'error' ? 'completed' : wasCancelled ? 'cancelled' : 'failed';
  settleCall(draft, callId, status, result, { facts });
}

function resultOf(outcome: Outcome): CallResult {
  if (outcome.kind === 'returned') return outcome.result;
  if (outcome.kind === 'threw') return errorResult('tool_failed', `The tool failed: ${outcome.message}`, true);
  const code = outcome.cause === 'timeout' ? 'timeout' : outcome.cause === 'cancel' ? 'cancelled' : 'tool_failed';
  return errorResult(
    code,
    `The call did not finish: ${outcome.reason}.`,
    outcome.kind === 'stopped' ? true : 'unknown',
  );
}

function recordLateOutcome(draft: Draft, callId: string, attempt: number, outcome: Outcome): void {
  if (outcome.kind === 'unknown') return;
  const { status, attempts, answered, iterations } = draft.call(callId);
  const facts = { attempt, late: true };
  if (status === 'in-doubt' && attempts === attempt) {
    settleOutcome(draft, callId, outcome, facts);
  } else {
    const result = resultOf(outcome);
    const content = { result: shorten(JSON.stringify(result), limits.reasonCharacters), resultHash: hashJson(result) };
    // Its amount was given back on someone's word that it had not happened.
    const hadLateEffect = result.type !== 'error' || result.ran !== false;
    if (hadLateEffect) takeQuotas(draft, callId);
    draft.changeCall(callId, hadLateEffect ? { hadLateEffect } : {}, 'call.conflict', { facts, content });
    draft.send('notification');
    // Someone found that the call had not happened, and this late result shows that it did. Unless a later attempt may
    // have done anything, the result settles the call, so that it does not run twice.
    const mayHaveGoneOn = status === 'running' || status === 'in-doubt' || (attempts !== attempt && !!iterations);
    if (outcome.kind === 'returned' && result.type !== 'error' && !answered && !mayHaveGoneOn) {
      if (status !== 'ready') draft.moveCall(callId, 'ready');
      settleOutcome(draft, callId, outcome, facts);
    }
  }
  draft.send('wake-turn');
}
