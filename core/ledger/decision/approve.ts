import { quote } from '../../base/errors.js';
import type { Parsed } from '../../base/options.js';
import { earliest, latest } from '../../base/time.js';
import type { Obstacle } from '../call/gate.js';
import { withdrawCall } from '../call/results.js';
import { applyRuling, type CallContent, findRefusal, nothingGiven, placeCall, type Ruling } from '../call/rulings.js';
import type { Draft } from '../draft.js';
import type { Approval, AskedRequirement, CallRecord } from '../records/call.js';
import type { DecisionOf } from '../records/decision.js';
import { addApproval, findIneligibility, findShortfall, isSamePerson, wereGroundsShown } from './approvals.js';
import { findTimeObjection, isSetByPerson, type Judgement, remember, reschedule } from './verdicts.js';

/** What came of checking an edit: a new input with its ruling, no change at all, or a call that has gone stale. */
export type Edit =
  | { kind: 'changed'; content: CallContent; ruling: Ruling }
  | { kind: 'unchanged' }
  | { kind: 'stale'; obstacle: Obstacle };

export function approve(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'approve'>,
  sentAt: number,
  edit: Parsed<Edit> | undefined,
): Judgement {
  const { by, roles, at, inputHash, editedInput, shownReason } = decision;
  const { requestedBy } = draft.request;
  // Its idempotency key, and any late result, belong to the input that it began with.
  if (editedInput !== undefined && call.attempts > 0) {
    return { refusal: 'The call has already begun with its input, so it can be approved or rejected, but not edited.' };
  }
  if (inputHash === undefined && call.editedBy !== undefined) {
    return { refusal: 'The call has been edited. Look at it again, and approve it with its inputHash.' };
  }
  if (shownReason !== undefined && shownReason !== (call.approval?.reason ?? '')) {
    return { refusal: 'The reason for approval has changed since you saw it. Look at the call again, then decide.' };
  }
  const approval: Approval = { by, roles, at: sentAt, runAt: at };
  const ineligibility = call.approval && findIneligibility(call.approval, approval, requestedBy);
  if (ineligibility !== undefined) return { refusal: ineligibility };

  if (editedInput !== undefined) {
    if (edit === undefined) return { refusal: 'The call changed while the edit was checked. Send it again.' };
    if (edit.fault !== undefined) return { refusal: edit.fault };
    if (edit.value.kind !== 'unchanged') return approveEdit(draft, call, decision, approval, edit.value);
  }
  const repeat = findRepeat(call, approval, requestedBy);
  if (repeat !== undefined) return { refusal: repeat };
  const objection = at === undefined ? undefined : findTimeObjection(call, Math.max(at, sentAt), roles);
  if (objection !== undefined) return { refusal: objection };
  return { apply: () => countApproval(draft, call.id, decision, approval) };
}

/** Objects to an approval that adds nothing to one that the same person has given. */
export function findRepeat(call: CallRecord, { by, roles, runAt }: Approval, requester?: string): string | undefined {
  const earlier = call.approvals.find((given) => isSamePerson(given.by, by));
  const isNoNews =
    earlier !== undefined &&
    roles.every((role) => earlier.roles.includes(role)) &&
    (runAt === undefined || earlier.runAt === runAt) &&
    call.approval?.requirements.every(({ since = 0 }) => since <= (earlier.sequence ?? 0)) === true &&
    findIneligibility(call.approval, earlier, requester) === undefined;
  return isNoNews ? `${quote(by)} has already approved this call; it needs someone else.` : undefined;
}

export function findEditObjection(call: CallRecord, editor: Approval, requester?: string): string | undefined {
  const shortfall = call.approval && findShortfall(call.approval, editor, requester);
  return shortfall && `Only someone who meets every requirement may edit. ${shortfall}`;
}

function approveEdit(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'approve'>,
  approval: Approval,
  edit: Exclude<Edit, { kind: 'unchanged' }>,
): Judgement {
  const shortfall = findEditObjection(call, approval, draft.request.requestedBy);
  if (shortfall !== undefined) return { refusal: shortfall };
  if (edit.kind === 'stale') {
    const { code, why } = edit.obstacle;
    return { apply: () => withdrawCall(draft, call.id, code, why) };
  }
  const { content, ruling } = edit;
  const { action } = ruling;
  if (action.type === 'reject') return { refusal: `The policy rejects the edited input: ${action.reason}` };
  const refusal = findRefusal(draft, call, ruling);
  if (refusal !== undefined) return { refusal: `The edited input cannot run. ${refusal}` };
  if (approval.runAt !== undefined && action.type !== 'execute') {
    const { notBefore: until, overrideRoles = [], notAfter } = action;
    const deferral = until === undefined || until <= draft.now ? undefined : { until, overrideRoles };
    const objection = findTimeObjection({ deferral, notAfter }, Math.max(approval.runAt, draft.now), approval.roles);
    if (objection !== undefined) return { refusal: objection };
  }
  return {
    apply() {
      // Nothing of the old input's request carries over: no approval, no deferral served, and none of its clocks.
      const fresh = { ...nothingGiven, approval: undefined, notAfter: undefined, preview: content.preview };
      const edited = {
        ...content,
        ...fresh,
        runAt: isSetByPerson(call) ? call.runAt : undefined,
        originalInput: call.originalInput ?? call.input,
        editedBy: approval.by,
        sources: undefined,
      };
      draft.changeCall(call.id, edited, 'call.edited', {
        by: approval.by,
        facts: { previousInputHash: call.inputHash },
        content: { input: content.input },
      });
      applyRuling(draft, call.id, ruling);
      const ruled = draft.call(call.id);
      if (ruled.answered) return `The edited call is ${ruled.status}.`;
      const objection =
        (ruled.approval && findIneligibility(ruled.approval, approval, draft.request.requestedBy)) ??
        describeUnseen(call, ruled.approval?.requirements);
      const remark =
        objection === undefined
          ? countApproval(draft, call.id, decision, approval)
          : `The edit is saved, but it does not count as an approval. ${objection}`;
      // The editor's time holds all the same, or the next approval would run at once what they meant for later.
      if (objection !== undefined && approval.runAt !== undefined) {
        const at = Math.max(approval.runAt, edited.runAt ?? 0);
        const move = reschedule(draft, ruled, { ...decision, verdict: 'reschedule', at }, approval.at);
        if ('apply' in move) move.apply();
      }
      // Those who are still to approve were told of another input.
      if (draft.call(call.id).status === 'awaiting-approval') draft.send('notification');
      return remark;
    },
  };
}

/**
 * An edit can give a policy a new reason to ask for approval, such as a flagged payee, which the editor has not been
 * shown.
 */
function describeUnseen(shown: CallRecord, requirements: readonly AskedRequirement[] = []): string | undefined {
  const unseen = requirements.find((requirement) => !wereGroundsShown(shown.approval, requirement));
  return unseen && `It needs approval for a new reason: ${unseen.reason}`;
}

function countApproval(
  draft: Draft,
  callId: string,
  decision: DecisionOf<'approve'>,
  approval: Approval,
): string | undefined {
  const call = draft.call(callId);
  // Whoever approves a call that a person has put off approves it for that time, and not for an earlier one.
  const approvedFor = approval.runAt ?? (isSetByPerson(call) ? call.runAt : undefined);
  const approvals = addApproval(call.approvals, { ...approval, runAt: approvedFor, sequence: draft.turn.sequence });
  // The call runs at the latest time that any approver asked for, and the policy's if none asked.
  // Only a time given now has been checked against the present deferral, so an older one alone moves nothing.
  const runAt = approval.runAt === undefined ? call.runAt : latest(...approvals.map((given) => given.runAt));
  const deferral = call.deferral && {
    ...call.deferral,
    until: earliest(call.deferral.until, runAt) ?? call.deferral.until,
  };
  draft.changeCall(callId, { approvals, runAt, deferral }, 'call.approved', { by: approval.by, facts: { runAt } });
  placeCall(draft, callId);
  const memory = remember(draft, draft.call(callId), decision);
  if (draft.call(callId).status !== 'awaiting-approval') return memory;
  return ['The approval is counted, and the call needs more.', memory].filter(Boolean).join(' ');
}
