import type { Action, ApprovalAction, Window } from '../action.js';
import type { ApprovalRequest, CallRecord, Preview } from '../call.js';
import type { RememberedDecision } from '../decision.js';
import { limits } from '../limits.js';

import { formatInstant, latest } from '../time.js';
import { isSamePerson, isSatisfied } from './approvals.js';
import type { Draft } from './draft.js';
import { withdrawCall } from './results.js';

/** A policy's answer, with what was looked up beside it. */
export interface Ruling {
  action: Action;
  /** The remembered decision that matches the call, if the action requires approval. */
  remembered?: RememberedDecision;
  /** How the policy failed, for the audit log. The model is not told: it may hold private data. */
  fault?: string;
}

/**
 * Applies a first or a later ruling to a call that has not started. It leaves the call `ready` only if the call may
 * run at this instant.
 */
export function applyRuling(draft: Draft, callId: string, ruling: Ruling, preview?: Preview): void {
  const { action, fault } = ruling;
  const remembered = applicableMemory(draft, ruling);
  const { reason, ...terms } = { reason: undefined, ...action };
  const details = {
    facts: {
      action: { ...terms, rememberKey: undefined },
      rememberedId: remembered?.id,
      rememberedFrom: remembered?.callId,
    },
    content: { reason, fault },
    by: remembered?.by,
  };
  if (action.type === 'reject' || remembered?.verdict === 'reject') {
    draft.changeCall(callId, { ruledAt: draft.now }, 'call.ruled', details);
    const rejection = remembered ? describeRejection(remembered.reason, true) : `Rejected by policy: ${reason}`;
    withdrawCall(draft, callId, 'rejected', rejection);
    return;
  }

  const call = forgetMissedWindow(draft.call(callId), draft.now);
  const window: Window = action.type === 'execute' ? {} : action;
  const approval =
    action.type === 'require-approval' && !remembered ? requestApproval(call, action, draft.now) : undefined;
  const ruled = {
    ...call,
    ...schedule(call, window, draft.now),
    approval,
    preview: preview ?? call.preview,
    ruledAt: draft.now,
  };
  draft.changeCall(callId, ruled, 'call.ruled', details);

  const isClosed = ruled.notAfter !== undefined && ruled.notAfter < Math.max(draft.now, ruled.deferral?.until ?? 0);
  if (isClosed || (ruled.missedWindows ?? 0) > limits.missedWindows) {
    const closedAt = formatInstant(ruled.notAfter ?? draft.now);
    withdrawCall(draft, callId, 'expired', `The call did not run: its window closed at ${closedAt}.`);
  } else {
    placeCall(draft, callId);
  }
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

/** One person's past word never stands in for roles or a quorum. */
export function canBeRemembered({ requirements }: Pick<ApprovalRequest, 'requirements'>): boolean {
  return requirements.every(({ roles, quorum }) => roles === undefined && quorum === 1);
}

function applicableMemory(draft: Draft, { action, remembered }: Ruling): RememberedDecision | undefined {
  if (action.type !== 'require-approval' || remembered === undefined) return undefined;
  if (remembered.verdict === 'reject') return remembered;
  const isOwnRequest =
    action.requirements.some(({ excludeRequester }) => excludeRequester) &&
    isSamePerson(remembered.by, draft.request.requestedBy);
  return canBeRemembered(action) && !isOwnRequest ? remembered : undefined;
}

// Approvals and a served deferral were for the window that has closed, so the next one starts without them.
function forgetMissedWindow(call: CallRecord, now: number): CallRecord {
  if (!hasMissedWindow(call, now)) return call;
  return {
    ...call,
    approvals: [],
    deferral: undefined,
    runAt: undefined,
    missedWindows: (call.missedWindows ?? 0) + 1,
  };
}

function schedule(call: CallRecord, window: Window, now: number): Pick<CallRecord, 'deferral' | 'runAt' | 'notAfter'> {
  const { notBefore, notAfter, overrideRoles = [] } = window;
  // A call serves one deferral only, or "in an hour" would defer it for ever.
  if (call.deferral !== undefined || notBefore === undefined || notBefore <= now) {
    return { deferral: call.deferral, runAt: call.runAt, notAfter };
  }
  return { deferral: { until: notBefore, overrideRoles }, runAt: latest(notBefore, call.runAt), notAfter };
}

function requestApproval(call: CallRecord, action: ApprovalAction, now: number): ApprovalRequest {
  const { reason, requirements, rememberKey, expiresIn, remindEvery } = action;
  // A request that is still open keeps its clocks, so that ruling again never puts off its deadline.
  const open = call.status === 'awaiting-approval' ? call.approval : undefined;
  const reminder = remindEvery === undefined ? undefined : { every: remindEvery, nextAt: now + remindEvery, sent: 0 };
  return {
    reason,
    requirements,
    rememberKey,
    // Escalation counts from the first request, or the second ruling would disown an escalated approval.
    requestedAt: call.approval?.requestedAt ?? now,
    escalatedAt: call.approval?.escalatedAt,
    expiresAt: open?.expiresAt ?? (expiresIn === undefined ? undefined : now + expiresIn),
    reminder: open?.reminder ?? reminder,
  };
}
