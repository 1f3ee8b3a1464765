import { quote } from '../../base/errors.js';
import { hashJson } from '../../base/hash.js';
import type { Parsed } from '../../base/options.js';
import { formatInstant, pastToleranceMs } from '../../base/time.js';
import { receiveCallback } from '../call/callbacks.js';
import type { Draft } from '../draft.js';
import type { CallRecord } from '../records/call.js';
import { isFinal } from '../records/call-status.js';
import type { Decision, DecisionRecord, Legible } from '../records/decision.js';
import type { Receipt } from '../records/protocol.js';
import { approve, type Edit } from './approve.js';
import { expiryOf } from './deadlines.js';
import { answer, type Judgement, reject, reschedule, resolve } from './verdicts.js';

/** A decision, with what had to be found out before it could be judged. */
export interface Submission {
  decisionId: string;
  decision: Parsed<Decision>;
  /** What could be read of a decision that cannot be judged, for the record. */
  legible?: Legible;
  /** When Temporal received it, which may be long before any worker did. */
  sentAt: number;
  edit?: Parsed<Edit>;
  /** Why the call cannot take this callback: its tool takes none, or the payload has the wrong shape. */
  callbackFault?: string;
  /** For an approval that says how far its author had read: how many messages have come since the call was made. */
  saidSince?: number;
  /** Where decisions must be signed: the fingerprint of the key. */
  signer?: Parsed<string>;
}

/** Accepts or refuses a decision, and records which. A refusal changes nothing else. */
export function judgeDecision(draft: Draft, submission: Submission): Receipt {
  const { decisionId } = submission;
  const decision = submission.decision.fault === undefined ? submission.decision.value : undefined;
  const untrusted = submission.signer?.fault;
  const stored = draft.decisions.get(decisionId) ?? draft.base.decisions.get(decisionId);
  const earlier = stored?.untrusted ? undefined : stored;
  if (earlier !== undefined && isResent(earlier, decision)) return toReceipt(earlier);

  const judgement: Judgement =
    earlier === undefined
      ? judge(draft, submission)
      : { refusal: `The id ${quote(decisionId)} belongs to another decision; give this one its own.` };
  const signedBy = submission.signer?.fault === undefined ? submission.signer?.value : undefined;
  const isRefused = 'refusal' in judgement;
  const { callId, by } = decision ?? submission.legible ?? {};
  const call = callId === undefined ? undefined : draft.findCall(callId);
  draft.record(isRefused ? 'decision.refused' : 'decision.accepted', {
    callId,
    by,
    facts: {
      decisionId,
      tool: call?.unknownTool ? undefined : call?.tool,
      inputHash: call?.inputHash,
      sentAt: submission.sentAt,
      signedBy,
      ...factsOf(decision),
    },
    content: { refusal: isRefused ? judgement.refusal : undefined, ...contentOf(decision) },
  });
  const record: DecisionRecord = {
    decisionId,
    outcome: isRefused ? 'refused' : 'accepted',
    reason: isRefused ? judgement.refusal : judgement.apply(),
    callId: decision?.callId,
    verdict: decision?.verdict,
    by: decision?.by,
    termsHash: hashTerms(decision),
    untrusted: untrusted === undefined ? undefined : true,
    revision: draft.turn.sequence,
  };
  if (earlier === undefined) draft.decisions.set(decisionId, record);
  return toReceipt(record);
}

/** Keeps the receipt of a decision on a call that has moved, since its sender looks for it in the turn that it was sent to. */
export function noteForwarded(draft: Draft, record: DecisionRecord, turnId: string): void {
  const { decisionId, callId, by, outcome } = record;
  if (draft.base.decisions.get(decisionId)?.outcome === outcome) return;
  draft.record('decision.forwarded', { callId, by, facts: { decisionId, turnId } });
  draft.decisions.set(decisionId, { ...record, revision: draft.turn.sequence });
}

export function isResent({ callId, verdict, by, termsHash }: DecisionRecord, decision?: Decision): boolean {
  return (
    callId === decision?.callId &&
    verdict === decision?.verdict &&
    by === decision?.by &&
    termsHash === hashTerms(decision)
  );
}

// Times are left out: a command that says "in 2h" names another instant each time that it is sent.
function hashTerms(decision: Decision | undefined): string | undefined {
  if (decision?.verdict === 'resolve') return hashJson(decision.happened);
  if (decision?.verdict === 'answer') return hashJson(decision.text);
  if (decision?.verdict === 'callback') return hashJson([decision.name, decision.payload ?? null]);
  const editedInput = decision?.verdict === 'approve' ? decision.editedInput : undefined;
  return editedInput === undefined || editedInput === null ? undefined : hashJson(editedInput);
}

export function toReceipt({ decisionId, outcome, reason }: Receipt): Receipt {
  return reason === undefined ? { decisionId, outcome } : { decisionId, outcome, reason };
}

function judge(draft: Draft, submission: Submission): Judgement {
  const { decision: parsed, decisionId, sentAt, edit, signer, callbackFault } = submission;
  if (parsed.fault !== undefined) return { refusal: parsed.fault };
  if (signer?.fault !== undefined) return { refusal: signer.fault };
  const decision = parsed.value;
  const call = draft.findCall(decision.callId);
  if (call === undefined) return { refusal: `This turn has no call ${quote(decision.callId)}.` };
  const refusal = findObstacle(call, decision, sentAt) ?? findUnread(decision, submission.saidSince);
  if (refusal !== undefined) return { refusal };
  switch (decision.verdict) {
    case 'approve':
      return approve(draft, call, decision, sentAt, edit);
    case 'reject':
      return reject(draft, call, decision);
    case 'reschedule':
      return reschedule(draft, call, decision, sentAt);
    case 'resolve':
      return resolve(draft, call, decision, sentAt);
    case 'answer':
      return answer(draft, call, decision);
    case 'callback':
      return receiveCallback(draft, call, decision, { decisionId, fault: callbackFault });
  }
}

/** A callback has none, since it may come at any time. */
const statusesByVerdict: Partial<Record<Decision['verdict'], readonly CallRecord['status'][]>> = {
  approve: ['awaiting-approval'],
  reject: ['awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'awaiting-callback', 'ready'],
  reschedule: ['awaiting-approval', 'scheduled'],
  answer: ['awaiting-answer'],
  resolve: ['in-doubt'],
};

function findObstacle(call: CallRecord, decision: Decision, sentAt: number): string | undefined {
  const { verdict, inputHash } = decision;
  const statuses = statusesByVerdict[verdict];
  if (statuses !== undefined && !statuses.includes(call.status)) {
    const isAllowed = call.status === 'ready' || call.status === 'running';
    if (isAllowed && verdict === 'reject') return 'The call has already started. To stop it, cancel its turn.';
    if (isAllowed && verdict === 'answer')
      return `The call is ${call.status}, and is not asking a question now. Answer when it is awaiting-answer.`;
    return (isAllowed && verdict === 'approve') || isFinal(call.status)
      ? `The call is already settled: it is ${call.status}.`
      : `The call is ${call.status}, and ${verdict} is for one that is ${statuses.join(' or ')}.`;
  }
  const expiresAt = expiryOf(call);
  if (expiresAt !== undefined && sentAt >= expiresAt) {
    return `The call expired at ${new Date(expiresAt).toISOString()}, before this decision was sent.`;
  }
  if (inputHash !== undefined && inputHash !== call.inputHash) {
    return `The call's input is not the one with hash ${quote(inputHash)}. Look at the call again, then decide.`;
  }
  const past = findPastTime(decision, sentAt);
  if (past !== undefined) {
    return `${formatInstant(past)} was in the past when this decision was sent. Choose a later time, or the present one to run the call at once.`;
  }
  return undefined;
}

function findUnread(decision: Decision, saidSince: number | undefined): string | undefined {
  if (decision.verdict !== 'approve' || decision.shownMessages === undefined) return undefined;
  const { shownMessages } = decision;
  if (shownMessages === saidSince) return undefined;
  return shownMessages > (saidSince ?? Infinity)
    ? `shownMessages is ${shownMessages}, but the call's saidSince.count is ${saidSince}. Look at the call again, then decide.`
    : 'The user has said more since you looked. Read their newer messages on the call, then decide.';
}

/** The time that a decision names, if that was past at `now`. A slip in the date would run the call at once. */
export function findPastTime(decision: Decision, now: number): number | undefined {
  const at = 'at' in decision ? decision.at : undefined;
  return at !== undefined && at < now - pastToleranceMs ? at : undefined;
}

export function factsOf(decision: Decision | undefined): object {
  if (decision === undefined) return {};
  const { verdict, roles, via } = decision;
  return {
    verdict,
    roles,
    via,
    at: 'at' in decision ? decision.at : undefined,
    shownMessages: 'shownMessages' in decision ? decision.shownMessages : undefined,
    happened: 'happened' in decision ? decision.happened : undefined,
    overrule: 'overrule' in decision ? decision.overrule : undefined,
    remember: 'remember' in decision ? decision.remember : undefined,
  };
}

export function contentOf(decision: Decision | undefined): object {
  if (decision === undefined) return {};
  return {
    reason: decision.reason,
    note: decision.note,
    givenInputHash: decision.inputHash,
    editedInput: 'editedInput' in decision ? decision.editedInput : undefined,
    name: 'name' in decision ? decision.name : undefined,
    payload: 'payload' in decision ? decision.payload : undefined,
    text: 'text' in decision ? decision.text : undefined,
    result: 'result' in decision ? decision.result : undefined,
  };
}
