import type { Approval, CallRecord } from '../call.js';
import type { DecisionOf } from '../decision.js';
import { quote } from '../errors.js';
import type { Parsed } from '../schema.js';
import { earliest, latest } from '../time.js';
import { addApproval, findIneligibility, isSamePerson } from './approvals.js';
import type { Draft } from './draft.js';
import type { CallContent } from './requests.js';
import { applyRuling, placeCall, type Ruling } from './rulings.js';
import { findTimeObjection, type Judgement, remember } from './verdicts.js';

/** An edited input, validated and ruled on. */
export interface Edit {
  content: CallContent;
  ruling: Ruling;
}

export function approve(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'approve'>,
  sentAt: number,
  edit: Parsed<Edit> | undefined,
): Judgement {
  const { by, roles, at, inputHash, editedInput } = decision;
  // Its idempotency key, and any late result, belong to the input that it began with.
  if (editedInput !== undefined && call.attempts > 0) {
    return { refusal: 'The call has already begun with its input, so it can be approved or rejected, but not edited.' };
  }
  if (inputHash === undefined && call.editedBy !== undefined) {
    return { refusal: 'The call has been edited. Look at it again, and approve it with its inputHash.' };
  }
  const approval: Approval = { by, roles, at: sentAt, runAt: at };
  const ineligibility = call.approval && findIneligibility(call.approval, approval, draft.request.requestedBy);
  if (ineligibility !== undefined) return { refusal: ineligibility };

  if (editedInput !== undefined) {
    if (edit === undefined) return { refusal: 'The call changed while the edit was checked. Send it again.' };
    if (edit.fault !== undefined) return { refusal: edit.fault };
    if (edit.value.content.inputHash !== call.inputHash)
      return approveEdit(draft, call, decision, approval, edit.value);
  }
  const earlier = call.approvals.find((given) => isSamePerson(given.by, by));
  if (earlier !== undefined && roles.every((role) => earlier.roles.includes(role)) && earlier.runAt === at) {
    const counts = call.approval && findIneligibility(call.approval, earlier, draft.request.requestedBy) === undefined;
    if (counts) return { refusal: `${quote(by)} has already approved this call; it needs someone else.` };
  }
  const objection = at === undefined ? undefined : findTimeObjection(call, Math.max(at, sentAt), roles);
  if (objection !== undefined) return { refusal: objection };
  return { apply: () => countApproval(draft, call.id, decision, approval) };
}

function approveEdit(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'approve'>,
  approval: Approval,
  { content, ruling }: Edit,
): Judgement {
  const { action } = ruling;
  if (action.type === 'reject') return { refusal: `The policy rejects the edited input: ${action.reason}` };
  if (ruling.remembered?.verdict === 'reject') return { refusal: 'A remembered decision rejects the edited input.' };
  if (approval.runAt !== undefined && action.type !== 'execute') {
    const { notBefore: until, overrideRoles = [], notAfter } = action;
    const deferral = until === undefined || until <= draft.now ? undefined : { until, overrideRoles };
    const objection = findTimeObjection({ deferral, notAfter }, Math.max(approval.runAt, draft.now), approval.roles);
    if (objection !== undefined) return { refusal: objection };
  }
  return {
    apply() {
      // Nothing that was given for the old input carries over: neither approvals nor a deferral already served.
      const fresh = { approvals: [], deferral: undefined, notAfter: undefined, preview: content.preview };
      const runAt = call.runAt === call.deferral?.until ? undefined : call.runAt;
      const edited = {
        ...content,
        ...fresh,
        runAt,
        originalInput: call.originalInput ?? call.input,
        editedBy: approval.by,
      };
      draft.changeCall(call.id, edited, 'call.edited', {
        by: approval.by,
        facts: { previousInputHash: call.inputHash },
        content: { input: content.input },
      });
      applyRuling(draft, call.id, ruling);
      const ruled = draft.call(call.id);
      if (ruled.answered) return `The edited call is ${ruled.status}.`;
      const ineligibility = ruled.approval && findIneligibility(ruled.approval, approval, draft.request.requestedBy);
      const remark =
        ineligibility === undefined
          ? countApproval(draft, call.id, decision, approval)
          : `The edit is saved, but it does not count as an approval. ${ineligibility}`;
      // Those who are still to approve were told of another input.
      if (draft.call(call.id).status === 'awaiting-approval') draft.send('notification');
      return remark;
    },
  };
}

function countApproval(
  draft: Draft,
  callId: string,
  decision: DecisionOf<'approve'>,
  approval: Approval,
): string | undefined {
  const call = draft.call(callId);
  const approvals = addApproval(call.approvals, approval);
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
