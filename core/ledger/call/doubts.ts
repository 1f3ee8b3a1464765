import { limits } from '../../base/limits.js';
import type { Draft } from '../draft.js';
import type { CallRecord } from '../records/call.js';
import type { EventDetails } from '../records/events.js';
import { type CallResult, errorResult } from '../records/messages.js';
import { restateRepeats } from './precedents.js';
import { giveBackQuotas, takeQuotas } from './quotas.js';
import { continueIfAnswered, settleCall, writeResult } from './results.js';

/** The waits between asks of a tool's `reconcile`, for a target that is down or slow to show what it did. */
const reconcileDelaysMs = [10_000, 60_000, 600_000, 3_600_000];

/** Says that a mutating call's outcome is unknown. `reason` completes "The outcome is unknown: …". */
export function raiseDoubt(draft: Draft, callId: string, reason: string, scope?: { coversEarlier: true }): void {
  const doubt = { reason, since: draft.now, reconcileAt: draft.now, reconciliations: 0, denials: [], ...scope };
  const facts = { attempt: draft.call(callId).attempts };
  // After a restore from a backup, a call may have run although the ledger has no claim of it.
  takeQuotas(draft, callId);
  draft.moveCall(callId, 'in-doubt', { doubt, awaits: undefined, begun: undefined }, { facts, content: { reason } });
  restateRepeats(draft, draft.call(callId));
}

/** Gives the model `in_doubt`. The doubt stays open, and may outlive its turn. */
export function tellDoubt(draft: Draft, callId: string): void {
  const call = draft.call(callId);
  if (call.doubt === undefined) throw new Error(`Call ${callId} is not in doubt.`);
  const doubt = { ...call.doubt, reconcileAt: undefined };
  const content = writeResult(draft, call, describeDoubt(call));
  draft.changeCall(callId, { answered: true, toldInDoubt: true, mayHaveHappened: true, doubt }, 'call.told', {
    content,
  });
  if (call.parentId !== undefined) continueIfAnswered(draft, call.parentId);
}

export function describeDoubt({ doubt }: CallRecord): CallResult {
  const sentence = `The outcome is unknown: ${doubt?.reason}. The call may have taken effect. Do not repeat it; a person will find out.`;
  return errorResult('in_doubt', sentence, 'unknown');
}

export type Finding =
  | { happened: true; result: CallResult }
  | { happened: false }
  | { happened?: undefined; fault?: string; askAgain: boolean };

/** Applies what the tool's `reconcile` found. */
export function applyFinding(draft: Draft, callId: string, finding: Finding, tellModel: boolean): void {
  const { doubt, attempts, iterations = 0 } = draft.call(callId);
  if (doubt === undefined) throw new Error(`Call ${callId} is not in doubt.`);
  if (finding.happened !== undefined) {
    draft.changeCall(callId, {}, 'call.reconciled', { facts: { happened: finding.happened } });
    if (finding.happened) settleCall(draft, callId, 'completed', finding.result);
    else clearDoubt(draft, callId, attempts - iterations < limits.attemptsPerCall);
    return;
  }
  const delay = finding.askAgain ? reconcileDelaysMs[doubt.reconciliations] : undefined;
  const reconcileAt = delay === undefined ? undefined : draft.now + delay;
  const patch = { doubt: { ...doubt, reconcileAt, reconciliations: doubt.reconciliations + 1 } };
  draft.changeCall(callId, patch, 'call.reconciled', {
    facts: { happened: 'unknown' },
    content: { fault: finding.fault },
  });
  if (tellModel) tellDoubt(draft, callId);
}

/**
 * Whether an attempt other than the last may have had an effect: an earlier one, or a later one that a restored ledger
 * has lost. Word that the last attempt never started then leaves the call in doubt.
 */
export function doubtsOtherAttempts(draft: Draft, callId: string): boolean {
  const { doubt, hadLateEffect } = draft.call(callId);
  return doubt?.coversEarlier ?? hadLateEffect ?? draft.turn.ending?.code === 'ledger_behind';
}

/** An effect that was reported during a claim could not settle the call. If that claim is given up, no other may follow. */
export function doubtIfLateEffect(draft: Draft, callId: string): void {
  const { status, hadLateEffect } = draft.call(callId);
  if (status === 'running' && hadLateEffect)
    raiseDoubt(draft, callId, 'an earlier attempt reported an effect after it was found not to have happened');
}

/** Ends a doubt about a call that did not happen: it runs again if it may and the model is still waiting for it. */
export function clearDoubt(draft: Draft, callId: string, mayRunAgain: boolean, details?: EventDetails): void {
  const { answered, attempts, interactions } = draft.call(callId);
  if (mayRunAgain && !answered) {
    // The next attempt is weighed afresh, in its own period. What an agentic tool did before this attempt still stands.
    if (!interactions?.length) giveBackQuotas(draft, callId);
    draft.moveCall(callId, 'ready', { doubt: undefined, wasInDoubt: true }, details);
  } else {
    const sentence = `The call was started ${attempts === 1 ? 'once' : `${attempts} times`} and did not take effect.`;
    settleCall(draft, callId, 'failed', errorResult('tool_failed', sentence), details);
  }
}
