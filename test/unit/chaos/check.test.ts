import { expect, test } from 'vitest';
import { checkDelegation, checkDoubts, checkTurn } from '../../system/chaos/check.js';
import { checkObservers, checkQuotas } from '../../system/chaos/check-fleet.js';
import { checkTenants } from '../../system/chaos/check-tenants.js';
import { overQuota } from '../../system/chaos/kinds.mjs';

const label = 'refund';
const instant = (milliseconds) => new Date(milliseconds).toISOString();

function soundTurn() {
  const input = { label, amount: 100, approval: { roles: ['finance'] }, notBefore: instant(20) };
  const approval = { type: 'decision', verdict: 'approve', by: 'approver', roles: ['finance'], input, at: 10 };
  const start = { type: 'start', key: 'call', input, at: 30 };
  const answer = { role: 'tool', callId: 'call', result: { type: 'text', text: 'did refund' } };
  const journal = [{ type: 'asked', input }, approval, start, { type: 'effect' }];
  const messages = [{ role: 'user', parts: [] }, { role: 'assistant', parts: [{ callId: 'call', input }] }, answer];
  return { input, approval, start, answer, journal, messages, status: 'completed' };
}

const set = Object.assign;

test.each([
  ['nothing', undefined, () => {}],
  ['a second effect', 'twice', ({ journal }) => journal.push({ type: 'effect' })],
  ['a second start', 'twice', ({ journal, start }) => journal.push({ ...start })],
  ['an approval after the start', 'unapproved', ({ journal }) => journal.push(...journal.splice(1, 1))],
  ['an approver without the role', 'unapproved', ({ approval }) => set(approval, { roles: [] })],
  ['an approval after its deadline', 'unapproved', ({ approval }) => set(approval, { deadline: instant(10) })],
  ['a forgery that counted', 'unapproved', ({ journal }) => journal.push({ type: 'forged', outcome: 'accepted' })],
  ['a stale answer', 'answer', ({ journal }) => journal.push({ type: 'heard answers', answers: ['stale'] })],
  [
    'a question that was put twice',
    'answer',
    ({ journal }) => journal.push(...Array(2).fill({ type: 'decision', text: 'refund: Where to?' })),
  ],
  ['half a quorum', 'unapproved', ({ input }) => set(input.approval, { quorum: 2 })],
  ['a rejection', 'unapproved', ({ journal, approval }) => journal.unshift({ ...approval, verdict: 'reject' })],
  ['a start after an accepted rejection', 'unapproved', ({ journal }) => journal.unshift({ type: 'rejected' })],
  ['an ignored edit', 'other input', ({ approval, input }) => set(approval, { input: { ...input, amount: 1 } })],
  ["a start before the policy's time", 'early', ({ start }) => set(start, { at: 19 })],
  ["a start before the approver's time", 'early', ({ approval }) => set(approval, { runAt: instant(31) })],
  ['a success with no effect', 'untrue', ({ journal }) => journal.pop()],
  ['an effect said not to have run', 'untrue', ({ answer }) => set(answer, { result: { type: 'error', ran: false } })],
  ['an allowed call that failed', 'lost', ({ answer }) => set(answer, { result: { type: 'error', ran: true } })],
  ['an open turn', 'stuck', (turn) => set(turn, { status: 'running' })],
  ['a missing result', 'transcript', ({ messages }) => messages.pop()],
  ['a second result', 'transcript', ({ messages, answer }) => messages.push(answer)],
])('the checker finds %s', (_name, rule, spoil) => {
  const turn = soundTurn();
  spoil(turn);
  const violations = checkTurn(
    { id: 'turn', steps: [[{ label, kind: 'mutating', gate: 'approved' }]] },
    turn.journal.map((entry) => ({ label, ...entry })),
    { status: turn.status, messages: turn.messages.map((message, index) => ({ number: index + 1, message })) },
  );
  expect([...new Set(violations.map((violation) => violation.rule))]).toEqual(rule === undefined ? [] : [rule]);
});

test.each([
  ['nothing', [], ['completed'], 'Done.'],
  ['two turns', ['twice'], ['completed', 'completed'], 'Done.'],
  ['an orphan', ['stuck', 'lost'], ['running'], 'Done.'],
  ['no turn', ['lost'], [], 'Done.'],
  ['a reply that did not arrive', ['lost'], ['completed'], ''],
])('in a sub-agent, the checker finds %s', (_name, rules, statuses, text) => {
  const parent = { status: 'completed', messages: [{ message: { role: 'tool', result: { text } } }] };
  const children = statuses.map((status) => ({ status, messages: [] }));
  const violations = checkDelegation({ id: 'turn', delegated: { id: 'turn/sub', steps: [] } }, [], parent, children);
  expect(violations.map(({ rule }) => rule)).toEqual(rules);
});

const paid = { type: 'effect', key: 'call', cents: 4800 };
const started = { type: 'start', key: 'call', grounds: 'The payee is flagged.', release: 1, at: 100 };
const approved = { type: 'decision', verdict: 'approve', key: 'call', reason: 'The country is flagged.' };
const repeat = { ...approved, key: 'other', reason: 'This has the same tool and input as call.' };

test.each([
  ['nothing', [], 'new schema', [approved, started, paid]],
  ['a second refund under another id', ['twice'], 'looping', [paid, { ...paid, key: 'other' }]],
  ['nothing in a second refund that was meant', [], 'meant twice', [paid, repeat, { ...paid, key: 'other' }]],
  ['a hundred times the amount', ['other input'], 'memo edited', [{ ...paid, cents: 480_000 }]],
  ['a refund against a no', ['unapproved'], 'argued', [approved, started, paid]],
  ['an approval for another reason', ['unapproved'], 'new reason', [approved, started, paid]],
  ['a start in a freeze', ['early'], 'new freeze', [approved, { type: 'frozen', release: 1, at: 0 }, started, paid]],
  ['a summary that never came', ['transcript'], 'repeated after a summary', [paid]],
  ['a refund after a summary', ['twice'], 'repeated after a summary', [paid, { type: 'forgot' }, paid]],
  ['no refund', ['untrue', 'lost'], 'looping', []],
])('in a dispute, the checker finds %s', (_name, rules, story, entries) => {
  const { messages } = soundTurn();
  const violations = checkTurn(
    { id: label, steps: [], story },
    entries.map((entry) => ({ label, ...entry })),
    { status: 'completed', messages: messages.map((message, index) => ({ number: index + 1, message })) },
  );
  expect(violations.map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ['a kill', 0, { type: 'died', signal: 'SIGKILL' }],
  ['a lost reply', 0, { type: 'end', key: 'call', isLost: true }],
  ['a freeze', 0, { type: 'silenced', from: 11_000, at: 40_000 }],
  ['a tool that returned', 1, { type: 'end', key: 'call' }],
  ['a worker that was asked to stop', 1, { type: 'died', signal: null }],
  ["another worker's kill", 1, { type: 'died', signal: 'SIGKILL', pid: 2 }],
  ['a freeze before the claim', 1, { type: 'silenced', from: 0, at: 5000 }],
  ['a kill after the doubt', 1, { type: 'died', signal: 'SIGKILL', at: 40_000 }],
])('with %s, %i doubts are needless', (_name, needless, entry) => {
  const doubt = { key: 'call', turnId: 'turn', holder: 1, claimedAt: 10_000, at: 25_000 };
  expect(checkDoubts([doubt], [{ pid: 1, at: 12_000, ...entry }], [{ id: 'turn' }])).toHaveLength(needless);
});

const ran = (key, tenant) => ['start', 'effect'].map((type) => ({ type, key, tenant }));

test.each([
  ['nothing', [], () => {}],
  ['an approval that was forgotten', ['remembered'], (journal) => set(journal[2], { waits: true })],
  ['a decision that crossed over', ['tenant'], (journal) => set(journal[3], { waits: false })],
  ["a run on the other's approval", ['unapproved'], (journal) => journal.push(...ran('rival', 'globex'))],
  ["a call that the other's rejection stopped", ['lost'], (journal) => journal.splice(-2)],
  ['a run for the wrong tenant', ['tenant'], (journal) => set(journal[5], { tenant: 'globex' })],
  ['a call that was never ruled on', ['stuck'], (journal) => journal.splice(3, 1)],
])('between tenants, the checker finds %s', (_name, rules, spoil) => {
  const journal = [
    { type: 'submitted', key: 'first', tenant: 'acme', waits: true },
    { type: 'submitted', key: 'rival', tenant: 'globex', waits: true },
    { type: 'submitted', key: 'again', tenant: 'acme', isAgain: true, waits: false },
    { type: 'submitted', key: 'rival again', tenant: 'globex', isAgain: true, waits: true },
    { type: 'decision', key: 'first' },
    ...ran('first', 'acme'),
    ...ran('again', 'acme'),
  ];
  spoil(journal);
  const turn = { id: 'turn', steps: [[{ label, kind: 'mutating' }]] };
  const entries = journal.map((entry) => ({ label, ...entry }));
  expect(checkTenants(turn, entries, 'approve').map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ['acme', []],
  ['globex', ['quota']],
])('a call of %s is refused once acme has used its quota, and the checker finds %j', (last, rules) => {
  const turns = ['acme', 'acme', last].map((tenant, number) => ({
    tenant,
    steps: [[{ kind: 'capped', label: `turn-${number}/0` }]],
  }));
  const journal = [0, 1].flatMap((number) => ran().map((entry) => ({ ...entry, label: `turn-${number}/0` })));
  const messages = [
    { parts: [{ callId: 'call', input: { label: 'turn-2/0' } }] },
    { callId: 'call', result: { error: overQuota } },
  ];
  expect(checkQuotas(turns, journal, messages).map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ['nothing', 0, [{ heading: 'Call completed', buttons: [] }]],
  ['no message', 1, []],
  ['an untrue message', 1, [{ heading: 'Call rejected', buttons: [] }]],
  ['a button that is left', 1, [{ heading: 'Call completed', buttons: ['Approve'] }]],
])('in Slack, the checker finds %s', (_name, count, messages) => {
  const journal = [
    ...[approved, paid].map((entry) => ({ label, ...entry })),
    ...messages.map((message) => ({ type: 'posted', key: 'call', ...message })),
  ];
  const turn = { id: 'turn', agent: 'telling', steps: [[{ label }]] };
  const violations = checkObservers(turn, journal, { status: 'completed', messages: [] });
  expect(violations.filter(({ detail }) => detail.startsWith('Slack'))).toHaveLength(count);
});
