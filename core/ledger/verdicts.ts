import type { CallRecord } from '../call.js';
import type { DecisionOf } from '../decision.js';
import { quote } from '../errors.js';
import { mintId } from '../hash.js';
import { formatInstant, latest } from '../time.js';
import { addApproval, findIneligibility, isSatisfied } from './approvals.js';
import { clearDoubt } from './doubts.js';
import type { Draft } from './draft.js';
import { settleCall, toResult, withdrawCall } from './results.js';
import { canBeRemembered, describeRejection, placeCall } from './rulings.js';
import { pendingInteraction, replaceInteraction } from './suspensions.js';

/** Checking comes before any change, so that a refusal leaves no trace in the call. `apply` may return a remark. */
export type Judgement = { refusal: string } | { apply(): string | undefined };

/** Anyone may reject: stopping a call never needs more trust than leaving it to expire. */
export function reject(draft: Draft, call: CallRecord, decision: DecisionOf<'reject'>): Judgement {
  const { by, reason } = decision;
  return {
    apply() {
      withdrawCall(draft, call.id, 'rejected', describeRejection(reason), { by });
      return remember(draft, call, decision);
    },
  };
}

export function reschedule(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'reschedule'>,
  sentAt: number,
): Judgement {
  const { by, roles, at } = decision;
  const objection = findTimeObjection(call, Math.max(at, sentAt), roles);
  if (objection !== undefined) return { refusal: objection };
  const approvedFor = latest(...call.approvals.map(({ runAt }) => runAt));
  if (call.approval !== undefined && approvedFor !== undefined && at < approvedFor) {
    const ineligibility = findIneligibility(call.approval, { by, roles, at: sentAt }, draft.request.requestedBy);
    if (ineligibility !== undefined) {
      return { refusal: `The call was approved for ${formatInstant(approvedFor)}, not earlier. ${ineligibility}` };
    }
  }
  return {
    apply() {
      const approvals = call.approvals.map((approval) =>
        approval.runAt === undefined ? approval : { ...approval, runAt: at },
      );
      draft.changeCall(call.id, { runAt: at, approvals }, 'call.moved', { by, facts: { runAt: at } });
      placeCall(draft, call.id);
      return call.status === 'awaiting-approval' ? 'The call is moved, and still needs approval.' : undefined;
    },
  };
}

export function answer(draft: Draft, call: CallRecord, { by, text, attempt }: DecisionOf<'answer'>): Judgement {
  const asked = pendingInteraction(call, 'question');
  if (asked === undefined) return { refusal: 'The call has asked no question.' };
  if (attempt !== undefined && attempt !== call.attempts)
    return { refusal: 'This answers another question than the one that the call now asks. Look at the call again.' };
  if (text.trim() === '') return { refusal: 'The answer is empty. Give one, or reject the call.' };
  const { options = [], strict } = asked.question;
  const chosen =
    options.find((option) => option === text) ??
    options.find((option) => option.trim().toLowerCase() === text.trim().toLowerCase());
  if (strict && chosen === undefined)
    return { refusal: `${quote(text)} is not one of the options: ${options.map(quote).join(', ')}.` };
  const answered = { ...asked, answer: { text: chosen ?? text, by } };
  return {
    apply: () => void draft.moveCall(call.id, 'ready', { interactions: replaceInteraction(call, answered) }, { by }),
  };
}

export function resolve(draft: Draft, call: CallRecord, decision: DecisionOf<'resolve'>, sentAt: number): Judgement {
  const { by, roles, happened, result, attempt } = decision;
  const { approval, doubt } = call;
  if (attempt !== undefined && attempt !== call.attempts) {
    return { refusal: `This is about attempt ${attempt}, but the doubt is about attempt ${call.attempts}.` };
  }
  if (happened) {
    const given = toResult(result === undefined ? 'A person confirmed that the call took effect.' : result);
    return { apply: () => void settleCall(draft, call.id, 'completed', given, { by }) };
  }
  if (approval === undefined || doubt === undefined)
    return { apply: () => void clearDoubt(draft, call.id, true, { by }) };

  // Even when the model has moved on, this word lifts the need for a fresh approval, so it needs what approval needed.
  const denial = { by, roles, at: sentAt };
  const ineligibility = findIneligibility(approval, denial, draft.request.requestedBy);
  if (ineligibility !== undefined)
    return { refusal: `Saying that it did not happen lets it run again. ${ineligibility}` };
  return {
    apply() {
      const denials = addApproval(doubt.denials, denial);
      if (isSatisfied(approval, denials, draft.request.requestedBy))
        return void clearDoubt(draft, call.id, true, { by });
      draft.changeCall(call.id, { doubt: { ...doubt, denials } }, 'call.approved', { by, facts: { happened } });
      return 'This is counted. To run again, the call needs as many people as its approval did.';
    },
  };
}

/** Why a call may not be set to run at this time by someone with these roles. */
export function findTimeObjection(
  { deferral, notAfter }: Pick<CallRecord, 'deferral' | 'notAfter'>,
  at: number,
  roles: readonly string[],
): string | undefined {
  if (notAfter !== undefined && at > notAfter) {
    return `${formatInstant(at)} is after the call's window closes, at ${formatInstant(notAfter)}. Choose an earlier time.`;
  }
  if (deferral === undefined || at >= deferral.until) return undefined;
  if (deferral.overrideRoles.some((role) => roles.includes(role))) return undefined;
  const remedy =
    deferral.overrideRoles.length === 0
      ? 'It names no overrideRoles, so choose that time or a later one.'
      : `Running it earlier needs the role ${deferral.overrideRoles.map(quote).join(' or ')}.`;
  return `The policy defers this call until ${formatInstant(deferral.until)}. ${remedy}`;
}

/** Keeps a decision for later calls, if it asks for that. Returns a remark when it cannot be kept. */
export function remember(
  draft: Draft,
  call: CallRecord,
  decision: DecisionOf<'approve' | 'reject'>,
): string | undefined {
  const { verdict, by, reason, remember: wish } = decision;
  if (wish === undefined) return undefined;
  if (verdict === 'approve' && call.approval !== undefined && !canBeRemembered(call.approval)) {
    return 'It is not remembered: a remembered approval never stands in for roles or a quorum.';
  }
  const { agent, tenant, origin } = draft.request;
  const { conversationId } = origin ?? draft.request;
  draft.remembered.push({
    id: mintId('remembered'),
    verdict,
    scope: wish.scope,
    scopeId: { conversation: conversationId, agent, tenant: '' }[wish.scope],
    tenant,
    tool: call.tool,
    rememberKey: call.approval?.rememberKey,
    inputHash: call.inputHash,
    by,
    reason,
    callId: call.id,
    createdAt: draft.now,
    expiresAt: draft.now + wish.for,
  });
  return undefined;
}
