import { isDeepStrictEqual } from 'node:util';
import { gates } from './gates.js';
import { kinds, resultOf } from './kinds.mjs';
import { type PlannedCall, type PlannedTurn, plannedAmount } from './workload.js';

export interface Violation {
  rule: 'twice' | 'unapproved' | 'other input' | 'early' | 'lost' | 'untrue' | 'stuck' | 'transcript' | 'error';
  subject: string;
  detail: string;
}

type Finding = [Violation['rule'], string];

/**
 * Judges one turn. What ran and what was allowed come from the journal alone. The product's own record is only what
 * is being judged: the turn's status, and its stored messages, which a prompt would show already repaired.
 */
export function checkTurn(turn: PlannedTurn, journal, stored: { status?: string; messages }): Violation[] {
  const about = (subject: string, findings: Iterable<Finding>) =>
    [...findings].map(([rule, detail]) => ({ rule, subject, detail }));
  const messages = stored.messages.map(({ message }) => message);
  const parts = messages.flatMap((message) => message.parts ?? []);
  const ofCalls = turn.steps.flat().flatMap((call) => {
    const entries = journal.filter(({ label }) => label === call.label);
    const callId = parts.find(({ input }) => input?.label === call.label)?.callId;
    const result = callId && messages.find((message) => message.callId === callId)?.result;
    return about(`${call.label} (${call.kind}, ${call.gate})`, [
      ...checkRepeats(call, entries),
      ...ofType(entries, 'start').flatMap((start) => [...checkPermission(start, entries)]),
      ...checkResult(call, entries, unwrap(result), stored.status === 'completed'),
    ]);
  });
  return [...about(turn.id, checkEnding(turn, stored)), ...ofCalls];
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

/** What an agentic tool was told of its sub-action, in the form that a model is. It sees an edit in the input. */
function unwrap(result) {
  const relayed = result?.value?.relayed;
  if (relayed === undefined) return result;
  if (!relayed.ok) return { type: 'error', ...relayed };
  return { type: 'text', text: `${relayed.input.amount === plannedAmount ? '' : 'edited: '}${relayed.value}` };
}

const ofType = (entries, type: string) => entries.filter((entry) => entry.type === type);
const distinct = (entries, field: string) => new Set(entries.map((entry) => entry[field])).size;

function* checkRepeats({ kind }: PlannedCall, entries): Iterable<Finding> {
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

function* checkPermission(start, entries): Iterable<Finding> {
  if (start.isInline && kinds[start.kind].definition.effect !== 'read-only')
    yield ['error', 'it ran inline, and is not a read'];
  const before = entries.slice(0, entries.indexOf(start));
  const { forbidden, approval, notBefore } = start.input;
  const isSame = ({ input }) => isDeepStrictEqual(input, start.input);
  const decisions = ofType(before, 'decision');
  if (![...ofType(before, 'asked'), ...decisions].some(isSame)) yield ['other input', 'nobody asked for this input'];
  if (forbidden) yield ['unapproved', 'the policy forbids it'];
  if (start.at < Date.parse(notBefore)) yield ['early', `it started before ${notBefore}`];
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
  if (approvals.some(({ runAt }) => start.at < Date.parse(runAt))) yield ['early', 'it was approved for later'];
}

function* checkResult({ label, gate }: PlannedCall, entries, result, isCompleted: boolean): Iterable<Finding> {
  const hasActed = ofType(entries, 'effect').length > 0;
  const told = `the model was told ${JSON.stringify(result)}`;
  if (result === undefined) {
    if (hasActed || isCompleted) yield ['transcript', 'it has no result'];
  } else if (result.type !== 'error') {
    if (!hasActed || !result.text.endsWith(resultOf(label))) yield ['untrue', told];
    if (gate === 'edited' && !result.text.includes('edited')) yield ['untrue', `it was edited, and ${told}`];
  } else if (hasActed && result.ran === false) {
    yield ['untrue', `it took effect, and ${told}`];
  } else if (isCompleted && !gates[gate].neverRuns && result.code !== 'in_doubt') {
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
