import { quote } from '../../base/errors.js';
import { mintId } from '../../base/hash.js';
import { formatInstant, latest } from '../../base/time.js';
import { clearDoubt } from '../call/doubts.js';
import { endLimitWait } from '../call/gate.js';
import { settleCall, toResult, withdrawCall } from '../call/results.js';
import { canBeRemembered, describeRejection, placeCall } from '../call/rulings.js';
import { pendingInteraction, replaceInteraction } from '../call/suspensions.js';
import type { Draft } from '../draft.js';
import type { Approval, CallRecord } from '../records/call.js';
import type { DecisionOf } from '../records/decision.js';
import { addApproval, findIneligibility, isSamePerson, isSatisfied, withoutOpenRequirements } from './approvals.js';

/** Checking comes before any change, so that a refusal leaves no trace in the call. `apply` may return a remark. */
export type Judgement = { refusal: string } | { apply(): string | undefined };

/** Anyone may reject: stopping a call never needs more trust than leaving it to expire. */
export function reject(draft: Draft, call: CallRecord, decision: DecisionOf<'reject'>): Judgement {
  const { by, reason } = decision;
  return {
    apply() {
      const sentence = describeRejection(reason);
      draft.calls.set(call.id, { ...call, rejection: { by, sentence } });
      withdrawCall(draft, call.id, 'rejected', sentence, { by });
      endLimitWait(draft, call.id);
      // Format 1 did not note what was remembered from a call, so the store is asked to look in any case.
      draft.revoked.push(call.id);
      for (const rememberedId of call.rememberedIds ?? []) {
        const facts = { rememberedId, tool: call.tool, verdict: 'approve' };
        draft.record('decision.revoked', { callId: call.id, by, facts });
      }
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
  const { requestedBy } = draft.request;
  const objection = findTimeObjection(call, Math.max(at, sentAt), roles);
  if (objection !== undefined) return { refusal: objection };
  const move = (runAt: number): string | undefined => {
    const approvals = call.approvals.map((approval) =>
      approval.runAt === undefined ? approval : { ...approval, runAt },
    );
    draft.changeCall(call.id, { runAt, approvals, moves: undefined }, 'call.moved', { by, facts: { runAt } });
    placeCall(draft, call.id);
    return call.status === 'awaiting-approval' ? 'The call is moved, and still needs approval.' : undefined;
  };
  const putOffTo = call.approvals.length > 0 && isSetByPerson(call) ? call.runAt : undefined;
  const approvedFor = latest(putOffTo, ...call.approvals.map(({ runAt }) => runAt));
  if (call.approval === undefined || approvedFor === undefined || at >= approvedFor) return { apply: () => move(at) };

  // The time is part of what was approved, so an earlier one needs what the approval needed.
  const wish: Approval = { by, roles, at: sentAt, runAt: at, sequence: draft.turn.sequence };
  const ineligibility = findIneligibility(withoutOpenRequirements(call.approval), wish, requestedBy);
  if (ineligibility !== undefined)
    return { refusal: `The call was approved for ${formatInstant(approvedFor)}, not earlier. ${ineligibility}` };
  const moves = addApproval(call.moves ?? [], wish);
  const agreedAt = latest(...moves.map(({ runAt }) => runAt)) ?? at;
  if (isSatisfied(call.approval, moves, requestedBy)) return { apply: () => move(agreedAt) };
  return {
    apply() {
      draft.changeCall(call.id, { moves }, 'call.voted', { by, facts: { runAt: at } });
      return 'This is counted. To run earlier, the call needs as many people as its approval did.';
    },
  };
}

/** Whether the call's time is one that a person chose, and not the policy's. */
export function isSetByPerson({ runAt, deferral }: CallRecord): boolean {
  return runAt !== undefined && runAt !== deferral?.until;
}

export function answer(draft: Draft, call: CallRecord, { by, text, attempt }: DecisionOf<'answer'>): Judgement {
  const asked = pendingInteraction(call, 'question');
  if (asked === undefined) return { refusal: 'The call has asked no question.' };
  if (attempt !== undefined && attempt !== call.attempts)
    return { refusal: 'This answers another question than the one that the call now asks. Look at the call again.' };
  if (attempt === undefined && call.interactions?.some((other) => other.kind === 'question' && other !== asked))
    return { refusal: describeAmbiguity('asked more than one question') };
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
  const { by, roles, happened, attempt } = decision;
  const { approval, doubt } = call;
  if (attempt !== undefined && attempt !== call.attempts) {
    return { refusal: `This is about attempt ${attempt}, but the doubt is about attempt ${call.attempts}.` };
  }
  if (attempt === undefined && call.wasInDoubt) return { refusal: describeAmbiguity('been in doubt more than once') };
  const word: Approval = { by, roles, at: sentAt, sequence: draft.turn.sequence };
  if (happened) return confirm(draft, call, decision, word);
  if (approval === undefined || doubt === undefined)
    return { apply: () => void clearDoubt(draft, call.id, true, { by }) };

  const refusal = findDenialObjection(call, word, draft.request.requestedBy);
  if (refusal !== undefined) return { refusal };
  return {
    apply() {
      const denials = addApproval(doubt.denials, word);
      if (isSatisfied(approval, denials, draft.request.requestedBy))
        return void clearDoubt(draft, call.id, true, { by });
      draft.changeCall(call.id, { doubt: { ...doubt, denials } }, 'call.approved', { by, facts: { happened } });
      return 'This is counted. To run again, the call needs as many people as its approval did.';
    },
  };
}

/** No clock can tell what the sender saw: they may have read the earlier one, and taken an hour over it. */
function describeAmbiguity(what: string): string {
  return `The call has ${what}, and this does not say which it is about. Look at the call again, and send its attempts as attempt (--attempt).`;
}

/**
 * Saying that a call did not happen lets it, or a repeat of it, run with no new approval. So it takes as many people,
 * with the same roles, as the approval did.
 */
export function findDenialObjection(call: CallRecord, word: Approval, requester?: string): string | undefined {
  const ineligibility =
    call.approval &&
    (findIneligibility(withoutOpenRequirements(call.approval), word, requester) ?? findMissingRole(call, word));
  return ineligibility && `Saying that it did not happen lets it run again. ${ineligibility}`;
}

export function findConfirmationObjection(call: CallRecord, word: Approval): string | undefined {
  const ineligibility = findMissingRole(call, word);
  return ineligibility && `Saying that it happened settles the call. ${ineligibility}`;
}

/** Settling a doubt either way needs one of the call's roles, if it has any. */
function findMissingRole({ approval }: CallRecord, word: Approval): string | undefined {
  const requirements = approval?.requirements.filter(({ roles }) => roles !== undefined) ?? [];
  return approval && findIneligibility({ ...approval, requirements }, word);
}

function confirm(draft: Draft, call: CallRecord, decision: DecisionOf<'resolve'>, word: Approval): Judgement {
  const { by, result, overrule } = decision;
  const refusal = findConfirmationObjection(call, word);
  if (refusal !== undefined) return { refusal };
  const deniers = call.doubt?.denials.filter((denial) => !isSamePerson(denial.by, by)) ?? [];
  if (deniers.length > 0 && !overrule) {
    const names = deniers.map((denial) => quote(denial.by)).join(' and ');
    return { refusal: `${names} found that it did not happen. Compare notes. If it did, say so again with overrule.` };
  }
  const given = toResult(result === undefined ? 'A person confirmed that the call took effect.' : result);
  return { apply: () => void settleCall(draft, call.id, 'completed', given, { by }) };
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
    return 'It is not remembered: a remembered approval never stands in for roles or a quorum, and never lifts a quota.';
  }
  const { agent, tenant, origin } = draft.request;
  const { conversationId } = origin ?? draft.request;
  const { approval, version } = call;
  const id = mintId('remembered');
  if (verdict === 'approve') draft.calls.set(call.id, { ...call, rememberedIds: [...(call.rememberedIds ?? []), id] });
  const asked = approval && { reason: approval.reason, requirements: approval.requirements };
  draft.remembered.push({
    id,
    about: { agents: origin?.agents ?? [], version, asked: verdict === 'approve' ? asked : undefined },
    verdict,
    scope: wish.scope,
    scopeId: { conversation: conversationId, agent, tenant: '' }[wish.scope],
    tenant,
    tool: call.tool,
    rememberKey: call.approval?.rememberKey,
    inputHash: call.matchHash ?? call.inputHash,
    by,
    reason,
    callId: call.id,
    createdAt: draft.now,
    expiresAt: draft.now + wish.for,
  });
  return undefined;
}
