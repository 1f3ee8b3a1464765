import { limits } from '../../base/limits.js';
import { formatInstant, latest } from '../../base/time.js';
import { findSameRequirement, isSamePerson, isSatisfied } from '../decision/approvals.js';
import type { Draft, FamilyMark } from '../draft.js';
import {
  type Action,
  type ApprovalAction,
  type Deferral,
  describePolicyFailure,
  intersectWindows,
  joinReasons,
  type Window,
  withoutWords,
} from '../records/action.js';
import type { ApprovalRequest, AskedRequirement, CallRecord, Preview } from '../records/call.js';
import type { RememberedDecision } from '../records/decision.js';
import type { ErrorResult } from '../records/messages.js';
import type { ValueSource } from '../records/value-source.js';
import { findPrecedents, findRejectionJustBefore, type Kin } from './precedents.js';
import type { WeighedOpinion } from './quotas.js';
import { because, type Explanation, settleCall, withdrawCall } from './results.js';

/** What the policies say of a call, with what was looked up beside it. */
export interface Ruling extends WeighedOpinion {
  kin: Kin;
  /** The remembered decisions that match the call, the latest first. */
  remembered: readonly RememberedDecision[];
  /** A digest of the turn's other calls, if a policy looked at them. */
  callsSeen?: string;
  /** A digest of the calls in the rest of its family that the ruling rests on. The claim checks it. */
  family?: FamilyMark;
  /** Where the call's values came from, unless nobody needs to know or its record says so already. */
  sources?: readonly ValueSource[];
  /** No policy was asked, as for a withdrawal. */
  withoutPolicy?: true;
  /** How the policy failed, for the audit log. The model is not told: it may hold private data. */
  fault?: string;
}

/** What a tool says about one input. */
export type CallContent = Pick<
  CallRecord,
  | (
      | 'tool'
      | 'version'
      | 'title'
      | 'kind'
      | 'locations'
      | 'effect'
      | 'parallel'
      | 'preview'
      | 'invalid'
      | 'wasShownMask'
    )
  | ('undoes' | 'caution' | 'runsIn')
  | ('input' | 'givenInput' | 'unknownKeys' | 'inputHash' | 'inputSalt' | 'matchHash' | 'askedHash' | 'editedHash')
>;

/** A call that the model or an agentic tool made: ruled on, or refused for its input or because its preview failed. */
export type RequestedCall = { id: string; content: CallContent; repairs?: string[] } & (
  | { ruling: Ruling }
  | { error: ErrorResult; ruling?: Ruling }
);

/** An undo that failed, made again to wait in the inbox. Its policy is asked once it has been approved. */
export interface HeldCall {
  id: string;
  content: CallContent;
  approval: ApprovalRequest;
  repairs?: undefined;
}

/** Adds a call to the last step. A sub-action has a parent instead of a place in the transcript. */
export function addCall(draft: Draft, call: RequestedCall | HeldCall, parentId?: string): void {
  const { origin, requestedBy } = draft.request;
  const step = draft.turn.steps;
  const position = draft.stepCallIds.length;
  const messageNumber =
    parentId === undefined && draft.request.calls === undefined ? draft.reserveMessage() : undefined;
  draft.stepCallIds = [...draft.stepCallIds, call.id];
  draft.calls.set(call.id, {
    id: call.id,
    step,
    position,
    messageNumber,
    parentId,
    origin,
    ...call.content,
    unknownTool: ('error' in call && call.error.code === 'unknown_tool') || undefined,
    createdAt: draft.now,
    ruledAt: draft.now,
    status: 'ready',
    revision: 0,
    approvals: [],
    attempts: 0,
  });
  draft.changeCall(call.id, {}, 'call.requested', {
    by: requestedBy,
    facts: {
      step,
      index: position,
      parentId,
      effect: call.content.effect,
      status: undefined,
      repairs: call.repairs,
      undoes: call.content.undoes,
    },
    content: { input: call.content.input, inputSalt: call.content.inputSalt },
  });
  if ('approval' in call) {
    const { approval } = call;
    draft.moveCall(call.id, 'awaiting-approval', { approval }, { content: { reason: approval.reason } });
  } else if (!('error' in call)) applyRuling(draft, call.id, call.ruling);
  else if (call.ruling && isRejected(draft, draft.call(call.id), call.ruling)) applyRuling(draft, call.id, call.ruling);
  else settleCall(draft, call.id, call.error.code === 'pending' ? 'cancelled' : 'failed', call.error);
}

/**
 * A rejection goes before a failed preview. If the model were told of the preview, it would try again, and a person
 * would be asked again.
 */
function isRejected(draft: Draft, call: CallRecord, ruling: Ruling): boolean {
  return (findRefusal(draft, call, ruling) ?? findRejectionJustBefore(draft, call, ruling.kin)) !== undefined;
}

/**
 * Applies a first or a later ruling to a call that has not started. It leaves the call `ready` only if the call may
 * run at this instant.
 */
export function applyRuling(draft: Draft, callId: string, ruling: Ruling, preview?: Preview): void {
  const { action, fault, callsSeen, charges } = ruling;
  const call = forgetMissedWindow(draft.call(callId), draft.now);
  const sources = ruling.sources ?? call.sources;
  const precedents = findPrecedents(draft, call, ruling.kin);
  const remembered = findMemory(draft, ruling, precedents.length === 0);
  const asked = action.type === 'require-approval' && !remembered ? action : undefined;
  const requirements = [...(asked?.requirements ?? []), ...precedents];
  const details = {
    facts: {
      action: factsOf(action),
      withoutPolicy: ruling.withoutPolicy,
      rememberedId: remembered?.id,
      rememberedFrom: remembered?.callId,
      precedents: precedents.length > 0 ? precedents.map(({ id }) => id) : undefined,
    },
    content: { reason: joinReasons(['reason' in action ? action : {}, ...precedents]), fault },
    by: remembered?.by,
  };
  const refusal = findRefusal(draft, call, ruling);
  // Only a new call can be the model asking again. One that was made beforehand goes to a person.
  const isNew = !draft.base.calls.has(callId);
  const rejection = isNew && refusal === undefined ? findRejectionJustBefore(draft, call, ruling.kin) : undefined;
  const sentence = refusal ?? rejection?.sentence;
  if (sentence !== undefined) {
    draft.changeCall(
      callId,
      { ruledAt: draft.now, rejection, sources, charges: charges ?? call.charges },
      'call.ruled',
      details,
    );
    const failed: Explanation = (outcome) => `Rejected by policy: ${describePolicyFailure(outcome)}`;
    withdrawCall(draft, callId, 'rejected', fault === undefined ? sentence : failed);
    return;
  }

  const ruled = {
    ...call,
    ...schedule(call, ruling, draft.now),
    approval: requirements.length > 0 ? requestApproval(draft, call, asked, requirements) : undefined,
    preview: preview ?? call.preview,
    ruledAt: draft.now,
    callsSeen,
    charges,
    sources,
    restsOnFamily: ruling.family && true,
  };
  draft.changeCall(callId, ruled, 'call.ruled', details);

  const isClosed = ruled.notAfter !== undefined && ruled.notAfter < Math.max(draft.now, ruled.deferral?.until ?? 0);
  if (isClosed || (ruled.missedWindows ?? 0) > limits.missedWindows) {
    const closedAt = formatInstant(ruled.notAfter ?? draft.now);
    withdrawCall(draft, callId, 'expired', because(`its window closed at ${closedAt}.`));
  } else {
    placeCall(draft, callId);
  }
}

/** Why a ruling keeps the call from ever running, in a sentence for the model. */
export function findRefusal(draft: Draft, call: CallRecord, { action, remembered }: Ruling): string | undefined {
  if (action.type === 'reject') return `Rejected by policy: ${action.reason}`;
  const rejection = remembered.find(({ verdict }) => verdict === 'reject');
  if (rejection !== undefined) return describeRejection(rejection.reason, true);
  const excludes = action.type === 'require-approval' && action.requirements.some((each) => each.excludeRequester);
  // A call without a salt was made by a release that let anyone approve it, and may have waited for months.
  if (!excludes || draft.request.requestedBy?.trim() || call.inputSalt === undefined) return undefined;
  return 'Rejected by policy: the call needs an approver other than its requester, and its turn was started without requestedBy.';
}

function factsOf(action: Action): object {
  const requirements = action.type === 'require-approval' ? action.requirements.map(withoutWords) : undefined;
  return { ...action, requirements, reason: undefined, rememberKey: undefined, id: undefined };
}

/** Gives a call that has not started the status that its approvals and its time call for. */
export function placeCall(draft: Draft, callId: string): void {
  const call = draft.call(callId);
  const { approval, approvals, runAt } = call;
  if (approval !== undefined && !isSatisfied(approval, approvals, draft.request.requestedBy)) {
    if (call.status === 'awaiting-approval') return;
    draft.moveCall(callId, 'awaiting-approval', {}, { facts: { expiresAt: approval.expiresAt, runAt } });
  } else if (runAt !== undefined && runAt > draft.now) {
    if (call.status !== 'scheduled') draft.moveCall(callId, 'scheduled', {}, { facts: { runAt } });
  } else if (call.status !== 'ready') {
    draft.moveCall(callId, 'ready');
  }
}

export function hasMissedWindow(call: CallRecord, now: number): boolean {
  return call.notAfter !== undefined && now > call.notAfter;
}

export function describeRejection(reason: string | undefined, remembered = false): string {
  const sentence = `Rejected by a person${remembered ? ', in a decision that also covers this call' : ''}`;
  return reason === undefined || reason.trim() === '' ? `${sentence}, who gave no reason.` : `${sentence}: ${reason}`;
}

/** A remembered approval is one person's, so it never meets a requirement for roles or a quorum. Nor does it lift a cap. */
export function canBeRemembered({ requirements }: Pick<ApprovalRequest, 'requirements'>): boolean {
  return requirements.every(({ roles, quorum, isExcess }) => roles === undefined && quorum === 1 && !isExcess);
}

function findMemory(draft: Draft, { action, remembered }: Ruling, mayApprove: boolean): RememberedDecision | undefined {
  if (action.type === 'reject') return undefined;
  const rejection = remembered.find(({ verdict }) => verdict === 'reject');
  if (rejection || !mayApprove || action.type !== 'require-approval' || !canBeRemembered(action)) return rejection;
  return remembered.find(({ by, about }) =>
    action.requirements.every(
      (requirement) =>
        !(requirement.excludeRequester && isSamePerson(by, draft.request.requestedBy)) &&
        // Of a format 1 approval whose call was pruned, nothing says what it was for.
        (about === undefined || findSameRequirement(about.asked, requirement) !== undefined),
    ),
  );
}

/** Clears the approvals and the served deferrals of a call that is edited, or whose window has closed. */
export const nothingGiven = { approvals: [], moves: undefined, deferral: undefined, served: undefined } as const;

// Approvals and served deferrals were for the window that has closed, so the next one starts without them.
function forgetMissedWindow(call: CallRecord, now: number): CallRecord {
  if (!hasMissedWindow(call, now)) return call;
  return { ...call, ...nothingGiven, runAt: undefined, missedWindows: (call.missedWindows ?? 0) + 1 };
}

/**
 * Works out when the call may run. It waits for each deferral only once: a policy that says "in an hour" says so again
 * an hour later, and would defer the call for ever.
 */
function schedule(
  call: CallRecord,
  { action, deferrals }: Ruling,
  now: number,
): Pick<CallRecord, 'deferral' | 'served' | 'runAt' | 'notAfter'> {
  const notAfter = 'notAfter' in action ? action.notAfter : undefined;
  const ahead = deferrals.filter(({ notBefore }) => notBefore > now);
  const served = [...new Set([...(call.served ?? []), ...ahead.map(({ key }) => key)])].slice(-limits.deferrals);
  const unserved: Window[] = ahead.filter((deferral) => !hasServed(call, deferral, now));
  const { notBefore: until, overrideRoles = [] } = unserved.reduce(intersectWindows, {});
  const deferral = until === undefined ? call.deferral : { until, overrideRoles };
  return { deferral, served: deferral && served, runAt: latest(until, call.runAt), notAfter };
}

/** "In an hour" is worked out a little before its ruling is recorded. */
const waitToleranceMs = 60_000;

function hasServed({ served, deferral, createdAt }: CallRecord, { key, notBefore }: Deferral, now: number): boolean {
  if (served !== undefined || deferral === undefined) return served?.includes(key) ?? false;
  // Format 1 did not record whose deferral a call had served. A longer one than that cannot be the same.
  return notBefore - now <= deferral.until - createdAt + waitToleranceMs;
}

function requestApproval(
  draft: Draft,
  call: CallRecord,
  action: ApprovalAction | undefined,
  wanted: readonly AskedRequirement[],
): ApprovalRequest {
  const { now } = draft;
  const { rememberKey, expiresIn, remindEvery } = action ?? {};
  // A requirement that was asked for before keeps its approvals and the time at which it was asked. A new time would
  // undo its escalation, and void approvals that were given under that.
  const requirements = wanted.map((requirement) => {
    const same = findSameRequirement(call.approval, requirement);
    if (same === undefined) return { ...requirement, since: draft.turn.sequence + 1, askedAt: now };
    return { ...requirement, since: same.since ?? 0, askedAt: same.askedAt };
  });
  // A request that is still open keeps its clocks, so that ruling again never puts off its deadline.
  const open = call.status === 'awaiting-approval' ? call.approval : undefined;
  const reminder = remindEvery === undefined ? undefined : { every: remindEvery, nextAt: now + remindEvery, sent: 0 };
  return {
    reason: joinReasons(requirements),
    requirements,
    rememberKey,
    requestedAt: call.approval?.requestedAt ?? now,
    escalatedAt: call.approval?.escalatedAt,
    expiresAt: open?.expiresAt ?? (expiresIn === undefined ? undefined : now + expiresIn),
    reminder: open?.reminder ?? reminder,
  };
}
