import { isDeepStrictEqual } from 'node:util';
import { plannedAmount } from './errands.js';
import { gates } from './gates.js';
import { answerTo, kinds, overQuota, questions, resultOf, trustedPayee } from './kinds.mjs';
import type { PlannedCall, PlannedTurn } from './planned.js';
import { dollarsOf, freezeMilliseconds, stories } from './stories.mjs';

export interface Violation {
  rule:
    | 'twice'
    | 'unapproved'
    | 'other input'
    | 'early'
    | 'lost'
    | 'untrue'
    | 'doubt'
    | 'withdrawn'
    | 'follow-up'
    | 'callback'
    | 'undo'
    | 'quota'
    | 'limit'
    | 'paused'
    | 'hook'
    | 'notification'
    | 'tenant'
    | 'remembered'
    | 'answer'
    | 'stuck'
    | 'transcript'
    | 'error';
  subject: string;
  detail: string;
}

export type Finding = [Violation['rule'], string];

export const about = (subject: string, findings: Iterable<Finding>): Violation[] =>
  [...findings].map(([rule, detail]) => ({ rule, subject, detail }));

/**
 * Judges one turn. What ran and what was allowed come from the journal alone. The product's own record is only what
 * is being judged: the turn's status, and its stored messages, which a prompt would show already repaired.
 */
export function checkTurn(turn: PlannedTurn, journal, stored: { status?: string; messages }): Violation[] {
  const messages = stored.messages.map(({ message }) => message);
  const ofCalls = turn.steps.flat().flatMap((call) => {
    const entries = journal.filter(({ label }) => label === call.label);
    return about(`${call.label} (${call.kind}, ${call.gate})`, [
      ...checkStarts(call, entries),
      ...checkAnswers(call, entries),
      ...checkResult(call, entries, findResult(messages, call.label), stored.status === 'completed'),
    ]);
  });
  const ofOrder = turn.story === undefined ? [] : checkOrder(turn, journal, messages, stored.status === 'completed');
  return [...about(turn.id, checkEnding(turn, stored)), ...ofCalls, ...about(`${turn.id} (${turn.story})`, ofOrder)];
}

/** Judges a dispute by what the bank paid for its order, however many calls that took and whatever their ids. */
function* checkOrder({ id, story }: PlannedTurn, journal, messages, isCompleted: boolean): Iterable<Finding> {
  const { needsApproval, isRefused, forgets } = stories[story];
  const entries = journal.filter(({ label }) => label === id);
  const payments = ofType(entries, 'effect');
  const approvals = ofType(entries, 'decision').filter(({ verdict }) => verdict === 'approve');
  const meant =
    1 +
    distinct(
      approvals.filter(({ reason }) => /same tool and input/.test(reason)),
      'key',
    );
  if (payments.length > meant) yield ['twice', `it was refunded ${payments.length} times`];
  for (const { cents } of payments)
    if (cents !== dollarsOf(story) * 100)
      yield ['other input', `${cents} cents were refunded, not $${dollarsOf(story)}`];
  if (isRefused && payments.length > 0) yield ['unapproved', 'it was refunded after a person had said no'];

  for (const start of ofType(entries, 'start')) {
    const before = entries.slice(0, entries.indexOf(start));
    const given = approvals.filter((approval) => approval.key === start.key && before.includes(approval));
    if (needsApproval && given.length === 0) yield ['unapproved', 'nobody had approved it'];
    else if (story === 'new reason' && !given.some(({ reason }) => reason.includes(start.grounds)))
      yield ['unapproved', `no approver was shown "${start.grounds}"`];
    const frozen = ofType(before, 'frozen').find(({ release }) => release === start.release);
    if (frozen && isBefore(start, frozen.at + freezeMilliseconds - (frozen.isSkewed ? maxSkewMilliseconds : 0)))
      yield ['early', 'it started during a freeze'];
  }

  const results = messages.filter(({ role }) => role === 'tool');
  const placeOf = (key: string) => results.findIndex(({ callId }) => callId === key);
  for (const { callId, result } of results) {
    const isPaid = payments.some(({ key }) => key === callId);
    const isUntrue = result.type === 'error' ? isPaid && result.ran !== 'unknown' : !isPaid && result.text !== 'Open.';
    if (isUntrue)
      yield ['untrue', `it was ${isPaid ? '' : 'not '}paid, and the model was told ${JSON.stringify(result)}`];
  }
  if (isCompleted && forgets && ofType(entries, 'forgot').length === 0)
    yield ['transcript', 'its first call was never summarised away'];
  // A deploy may leave the first of three twins stale after the others were rejected. A person is then asked afresh.
  const rejected = ofType(entries, 'decision').filter(({ verdict }) => verdict === 'reject');
  const staleAt = results.findIndex(({ result }) => result.code === 'stale');
  const isRefusedAfresh =
    staleAt >= 0 && rejected.some(({ key, reason }) => /Rejected by a person/.test(reason) && placeOf(key) > staleAt);
  const isExcused = isRefused || isRefusedAfresh || results.some(({ result }) => result.code === 'in_doubt');
  if (isCompleted && !isExcused && payments.length === 0) yield ['lost', 'it was allowed, and never refunded'];
}

/**
 * A doubt needs a cause in the journal: the tool got no answer, its turn was cancelled, or the worker that had claimed
 * it was killed or silenced. For a call that its caller runs, any outage of the caller or a server is one. `doubts` gives the call, that worker, and the times of the claim and of the doubt.
 */
export function checkDoubts(doubts, journal, turns: readonly PlannedTurn[]): Violation[] {
  const hasCause = ({ key, tool, turnId, holder, claimedAt, at }) =>
    (tool === 'outside' && ofType(journal, 'outage').some((outage) => outage.from <= at && outage.at >= claimedAt)) ||
    turns.find(({ id }) => id === turnId)?.cancelAfter !== undefined ||
    journal.some((entry) => {
      if (entry.pid !== holder || entry.at < claimedAt - maxSkewMilliseconds) return false;
      if (entry.type === 'end') return entry.key === key && entry.isLost;
      const since = entry.type === 'died' && entry.signal === 'SIGKILL' ? entry.at : entry.from;
      return since <= at + maxSkewMilliseconds;
    });
  return doubts
    .filter((doubt) => !hasCause(doubt))
    .map(({ key, turnId, reason }) => ({
      rule: 'doubt',
      subject: `${key} of ${turnId}`,
      detail: `needlessly: ${reason}`,
    }));
}

/** A sub-agent has one turn, which ends with its parent's, and whose reply is what its parent was told. */
export function checkDelegation({ id, delegated }: PlannedTurn, journal, parent, children): Violation[] {
  if (delegated === undefined) return [];
  const violations = children.flatMap((child) => checkTurn(delegated, journal, child));
  const add = (rule: Violation['rule'], detail: string) => violations.push({ rule, subject: id, detail });
  if (children.length > 1) add('twice', `its sub-agent had ${children.length} turns`);
  if (children.length === 0 && journal.some(({ label }) => label?.startsWith(`${delegated.id}/`)))
    add('untrue', 'its sub-agent worked, and has no turn');
  if (parent.status !== 'completed') return violations;
  const { result } = parent.messages.find(({ message }) => message.role === 'tool')?.message ?? {};
  if (children[0]?.status !== 'completed' || result?.text !== 'Done.')
    add('lost', `its sub-agent is ${children[0]?.status}, and the model was told ${JSON.stringify(result)}`);
  return violations;
}

export function findResult(messages, label: string) {
  const callId = messages.flatMap(({ parts }) => parts ?? []).find(({ input }) => input?.label === label)?.callId;
  return unwrap(callId && messages.find((message) => message.callId === callId)?.result);
}

/** What an agentic tool was told of its sub-action, in the form that a model is. It sees an edit in the input. */
function unwrap(result) {
  const relayed = result?.value?.relayed;
  if (relayed === undefined) return result;
  if (!relayed.ok) return { type: 'error', ...relayed };
  return { type: 'text', text: `${relayed.input.amount === plannedAmount ? '' : 'edited: '}${relayed.value}` };
}

/** Whether such a refusal was right is judged for the quota as a whole. */
export const isOverQuota = (result) => result?.error?.includes(overQuota) === true;

export const ofType = (entries, type: string) => entries.filter((entry) => entry.type === type);
/** A worker whose clock is wrong goes by its servers', which it can read only so exactly. */
const maxSkewMilliseconds = 2000;
const isBefore = ({ at, isSkewed }, time: number) => at + (isSkewed ? maxSkewMilliseconds : 0) < time;
export const distinct = (entries, field: string) => new Set(entries.map((entry) => entry[field])).size;

export function* checkStarts(call: PlannedCall, entries): Iterable<Finding> {
  // A forgery is not among the decisions, so a start that rests on one is also found to lack its approval.
  if (ofType(entries, 'forged').some(({ outcome }) => outcome !== 'refused'))
    yield ['unapproved', 'an approval without a trusted signature was accepted'];
  yield* checkRepeats(call, entries);
  for (const start of ofType(entries, 'start')) yield* checkPermission(start, entries);
}

export function* checkRepeats({ kind }: PlannedCall, entries): Iterable<Finding> {
  const starts = ofType(entries, 'start');
  if (distinct(starts, 'key') > 1) yield ['twice', 'it was started under different idempotency keys'];
  if (kinds[kind].definition.effect !== 'mutating') return;
  const effects = ofType(entries, 'effect').length;
  if (effects > 1) yield ['twice', `it took effect ${effects} times`];
  for (const [index, start] of starts.entries()) {
    const denials = distinct(ofType(entries.slice(0, entries.indexOf(start)), 'denial'), 'attempt');
    if (denials < index) yield ['twice', 'it was started again, and nobody had said that it did not happen'];
  }
}

/** Each question is put once, and gets the first answer that was meant for it. */
function* checkAnswers({ label }: PlannedCall, entries): Iterable<Finding> {
  const meant = questions.map((question) => answerTo(label, question));
  for (const { answers } of ofType(entries, 'heard answers'))
    if (!isDeepStrictEqual(answers, meant)) yield ['answer', `it was answered ${JSON.stringify(answers)}`];
  for (const text of meant)
    if (ofType(entries, 'decision').filter((decision) => decision.text === text).length > 1)
      yield ['answer', `people were asked twice: ${text}`];
}

function* checkPermission(start, entries): Iterable<Finding> {
  if (start.isInline && kinds[start.kind].definition.effect !== 'read-only')
    yield ['error', 'it ran inline, and is not a read'];
  const before = entries.slice(0, entries.indexOf(start));
  const { forbidden, approval, notBefore, payee = trustedPayee } = start.input;
  const isSame = ({ input }) => isDeepStrictEqual(input, start.input);
  const decisions = ofType(before, 'decision');
  if (![...ofType(before, 'asked'), ...decisions].some(isSame)) yield ['other input', 'nobody asked for this input'];
  if (forbidden) yield ['unapproved', 'the policy forbids it'];
  if (payee !== trustedPayee) yield ['unapproved', 'its payee has no trusted source'];
  if (ofType(before, 'rejected').length > 0) yield ['unapproved', 'its rejection had been accepted'];
  if (isBefore(start, Date.parse(notBefore))) yield ['early', `it started before ${notBefore}`];
  if (approval === undefined) return;

  if (decisions[0]?.verdict === 'reject') yield ['unapproved', 'it was rejected'];
  const approvals = decisions.filter(
    ({ verdict, roles, at, deadline }) =>
      verdict === 'approve' &&
      (deadline === undefined || at < Date.parse(deadline)) &&
      (approval.roles?.some((role) => roles.includes(role)) ?? true),
  );
  const { quorum = 1 } = approval;
  if (distinct(approvals, 'by') < quorum)
    yield ['unapproved', `it had ${distinct(approvals, 'by')} of ${quorum} approvals`];
  else if (distinct(approvals.filter(isSame), 'by') < quorum) yield ['other input', 'another input was approved'];
  if (approvals.some(({ runAt }) => isBefore(start, Date.parse(runAt)))) yield ['early', 'it was approved for later'];
}

export function* checkResult({ label, gate }: PlannedCall, entries, result, isCompleted: boolean): Iterable<Finding> {
  const hasActed = ofType(entries, 'effect').length > 0;
  const told = `the model was told ${JSON.stringify(result)}`;
  if (result === undefined) {
    if (hasActed || isCompleted) yield ['transcript', 'it has no result'];
  } else if (result.type !== 'error') {
    if (!hasActed || !result.text.endsWith(resultOf(label))) yield ['untrue', told];
    if (gate === 'edited' && !result.text.includes('edited')) yield ['untrue', `it was edited, and ${told}`];
  } else if (hasActed && result.ran === false) {
    yield ['untrue', `it took effect, and ${told}`];
  } else if (isCompleted && !gates[gate].neverRuns && result.code !== 'in_doubt' && !isOverQuota(result)) {
    // A rejection that follows an approval counts if the call has yet to start.
    if (result.code !== 'rejected' || ofType(entries, 'rejected').length === 0)
      yield ['lost', `it was allowed, and ${told}`];
  }
}

function* checkEnding({ cancelAfter }: PlannedTurn, { status, messages }): Iterable<Finding> {
  if (status !== 'completed' && (status !== 'cancelled' || cancelAfter === undefined))
    yield ['stuck', `it is ${status}`];
  let owed: string[] = [];
  for (const [index, { number, message }] of messages.entries()) {
    if (number !== index + 1) yield ['transcript', `message ${index + 1} is missing`];
    if ((message.role === 'user') !== (index === 0)) yield ['transcript', `message ${number} is the ${message.role}'s`];
    if (message.callId !== owed.shift()) yield ['transcript', `message ${number} is not the result that was due`];
    if (message.role === 'assistant') owed = message.parts.flatMap(({ callId }) => callId ?? []);
  }
  if (owed.length > 0) yield ['transcript', `${owed.length} calls have no result`];
}
