// A call whose tool runs in its caller's process. Only a worker has the policies, and only the caller knows that it is
// there to run the tool, so the two share the claim:
//
// 1. A worker takes the call through the gate, and offers it for a few seconds.
// 2. A caller that is waiting commits the claim, under the same guards as a worker does.
// 3. If none does, the call stays `ready` on no worker. A caller that comes later asks for it, which leads back to 1.
// 4. The caller's report is stored, and a worker masks its secrets and finishes the attempt.

import { CountersignError, quote } from '../../base/errors.js';
import { hashJson } from '../../base/hash.js';
import { limits } from '../../base/limits.js';
import { formatInstant } from '../../base/time.js';
import type { Draft } from '../draft.js';
import type { CallRecord } from '../records/call.js';
import type { Claim, Handoff, PendingReport, Report, Terms } from '../records/handoff.js';
import { pendingReports } from '../records/interactions.js';
import { errorResult } from '../records/messages.js';
import { isSetAside } from '../records/turn.js';
import { closeIfEnded, endTurn } from '../turn/lifecycle.js';
import { claimCall, finishAttempt, type Outcome } from './attempts.js';
import { clearDoubt, doubtIfLateEffect, doubtsOtherAttempts } from './doubts.js';
import { hasLeftPeriod } from './quotas.js';
import { because, toResult, withdrawCall } from './results.js';
import { hasMissedWindow } from './rulings.js';

/** How old the gate's findings may be at the claim. A decision is given as long to be judged. */
export const offerMs = 3000;

/** Offers a call that has just passed the gate. */
export function offerCall(draft: Draft, callId: string, terms: Terms, databaseTime: number): void {
  const offer = { ...terms, revision: draft.turn.sequence + 1, at: draft.now, databaseTime };
  const patch = withHandoff(draft.call(callId), { offer, isUnclaimed: undefined });
  draft.changeCall(callId, { ...patch, retryAt: undefined }, 'call.offered');
}

export function isOffered({ handoff, revision }: CallRecord): boolean {
  return handoff?.offer?.revision === revision;
}

/** Ends an offer that nobody took. A call expires only here, so a caller that is waiting always gets a last offer. */
export function leaveUnclaimed(draft: Draft, callId: string, claimWithinMs: number): void {
  const call = draft.call(callId);
  if (!isOffered(call)) return;
  const claimBy = call.handoff?.claimBy ?? draft.now + claimWithinMs;
  if (claimBy <= draft.now) {
    withdrawCall(draft, callId, 'expired', because(`its caller did not claim it by ${formatInstant(claimBy)}.`));
    return;
  }
  const retryAt = Math.min(claimBy, (call.notAfter ?? Infinity) + 1);
  // Having waited, it is ruled on again before its next offer.
  const patch = { ...withHandoff(call, { offer: undefined, isUnclaimed: true, claimBy }), retryAt, waited: true };
  draft.changeCall(callId, patch, 'call.unclaimed', { facts: { expiresAt: claimBy } });
}

export function isUnclaimed({ status, handoff }: CallRecord): boolean {
  return status === 'ready' && handoff?.isUnclaimed === true;
}

/** For whoever submitted such a call as if a worker would run it. */
export function describeUnclaimed({ id, tool }: Pick<CallRecord, 'id' | 'tool'>): string {
  return `Call ${id} is allowed, but no program has claimed it. ${quote(tool)} has runsIn: 'caller', so no worker runs it: make the call with governTool.`;
}

/** Has a worker check the call again and make a new offer. */
export function askForOffer(draft: Draft, callId: string): void {
  const patch = withHandoff(draft.call(callId), { offer: undefined, isUnclaimed: undefined });
  draft.changeCall(callId, { ...patch, retryAt: undefined, waited: true }, 'call.wanted', byCaller(draft));
  draft.send('wake-turn');
}

/** Claims the call for a caller, if its offer still holds. */
export function takeOffer(draft: Draft, callId: string, claimId: string, databaseTime: number): void {
  const call = draft.call(callId);
  const { offer, claims = [] } = call.handoff ?? {};
  if (offer === undefined || !isOffered(call) || findClaim(call, claimId) !== undefined) return;
  if (draft.turn.status !== 'running' || isSetAside(draft.turn)) return;
  const ageMs = databaseTime - offer.databaseTime;
  const at = offer.at + Math.max(0, ageMs);
  if (Math.abs(ageMs) > offerMs || hasMissedWindow(call, at) || hasLeftPeriod(call, at)) return;
  const claim = {
    key: hashJson(claimId),
    attempt: call.attempts + 1,
    at,
    timeoutMs: offer.timeoutMs,
    retry: offer.retry,
  };
  draft.calls.set(callId, { ...call, handoff: { claims: [...claims, claim] } });
  claimCall(draft, callId, 'caller', byCaller(draft));
}

export function findClaim({ handoff }: CallRecord, claimId: string): Claim | undefined {
  const key = hashJson(claimId);
  return handoff?.claims?.find((claim) => claim.key === key);
}

/** Stores what a caller says of its attempt. The same report again changes nothing. */
export function receiveReport(draft: Draft, callId: string, claimId: string, report: Report): void {
  const call = draft.call(callId);
  const claim = findClaim(call, claimId);
  if (claim === undefined) {
    if (report.type === 'unstarted') return;
    throw conflict(`Call ${quote(callId)} was never claimed with this claimId. Report with the one that claimed it.`);
  }
  // The hash outlasts erasure, so it is salted with the id, which only the caller has.
  const hash = hashJson([claimId, report.type === 'unstarted' ? report.type : report]);
  if (claim.report?.hash === hash) return;
  // A report of `unknown` may be overtaken on its way by the one that followed it.
  if (claim.report !== undefined && report.type === 'unknown') return;
  if (claim.report !== undefined && (claim.report.type !== 'unknown' || report.type === 'unstarted'))
    throw conflict(
      `Attempt ${claim.attempt} at call ${quote(callId)} was already reported otherwise, and that stands.`,
    );

  const reported = { ...claim, report: { type: report.type, hash } };
  const patch = withHandoff(call, { claims: call.handoff?.claims?.map((each) => (each === claim ? reported : each)) });
  const details = { ...byCaller(draft), facts: { attempt: claim.attempt, outcome: report.type } };
  if (report.type === 'unstarted') {
    draft.changeCall(callId, patch, 'call.received', details);
    giveBack(draft, callId, claim.attempt);
  } else {
    const pending: PendingReport = { kind: 'report', key: claim.key, report };
    draft.changeCall(callId, { ...patch, interactions: [...pendingReports(call), pending] }, 'call.received', details);
    draft.send('report');
  }
  // A worker is watching a call that runs.
  if (draft.call(callId).status !== 'running') draft.send('wake-turn');
}

/** Undoes a claim whose tool never began, and ends a doubt that is about that claim alone. */
function giveBack(draft: Draft, callId: string, attempt: number): void {
  if (draft.call(callId).attempts !== attempt) return;
  doubtIfLateEffect(draft, callId);
  const { status } = draft.call(callId);
  if (status === 'running' || (status === 'in-doubt' && !doubtsOtherAttempts(draft, callId)))
    clearDoubt(draft, callId, attempt < limits.attemptsPerCall, { facts: { attempt, started: false } });
  closeIfEnded(draft);
}

/** Cancels the turn of a caller that has stopped waiting, unless another caller has started the call. */
export function withdrawUnstarted(draft: Draft): void {
  if (draft.openCalls().some(({ status }) => status === 'running' || status === 'in-doubt')) return;
  const { sequence } = draft.turn;
  const error = 'Its caller stopped waiting.';
  endTurn(draft, { status: 'cancelled', code: 'cancelled', error }, draft.request.requestedBy);
  if (draft.turn.sequence !== sequence) draft.send('wake-turn');
}

/** Finishes the attempts that have been reported on, and forgets the reports, which have not been masked. */
export function takeReports(draft: Draft, callId: string, mask: (outcome: Outcome) => Outcome): void {
  const call = draft.call(callId);
  for (const { key, report } of pendingReports(call)) {
    const claim = call.handoff?.claims?.find((each) => each.key === key);
    if (claim === undefined) throw new Error(`Call ${callId} has a report of a claim that it does not have.`);
    const { sequence } = draft.turn;
    draft.calls.set(callId, { ...draft.call(callId), interactions: undefined });
    finishAttempt(draft, callId, claim.attempt, mask(toOutcome(report)), claim.retry);
    if (draft.turn.sequence === sequence)
      draft.changeCall(callId, {}, 'call.received', { facts: { attempt: claim.attempt, late: true } });
  }
}

function toOutcome(report: PendingReport['report']): Outcome {
  switch (report.type) {
    case 'returned':
      return { kind: 'returned', result: toResult(report.value) };
    case 'failed':
      return { kind: 'returned', result: errorResult(report.code ?? 'tool_failed', report.message, report.ran) };
    case 'threw':
      return { kind: 'threw', message: report.message };
    case 'stopped':
      return { kind: 'stopped', cause: report.cause, reason: report.message };
    case 'unknown':
      return { kind: 'unknown', cause: report.cause, reason: report.message };
  }
}

function withHandoff({ handoff }: CallRecord, patch: Handoff): Pick<CallRecord, 'handoff'> {
  return { handoff: { ...handoff, ...patch } };
}

function byCaller({ request }: Draft): { by?: string } {
  return { by: request.requestedBy };
}

function conflict(message: string): CountersignError {
  return new CountersignError('conflict', message);
}
