import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { scale } from '../../../support/scale.js';
import { stories } from './moves.js';
import { play } from './play.js';
import { loadProduct } from './product.js';
import { tick } from './referee.js';

const seed = Number(process.env.COUNTERSIGN_TEST_SEED ?? 1);
const numRuns = Number(process.env.COUNTERSIGN_TEST_RUNS ?? scale(150, 20_000));
const product = await loadProduct();

/** Few random stories get this far: a result comes late, after a hasty word that the call did not happen. */
const lateConflict = {
  deployment: { policies: [{ type: 'execute' }], schema: 'dollars', effect: 'mutating' },
  replies: [[{ type: 'refund', order: 'A', dollars: 48 }]],
  inBackground: true,
  moves: [
    { type: 'work', index: 0 },
    { type: 'crash', index: 0, hasActed: false, isFrozen: true },
    { type: 'work', index: 0, finding: 'cannot tell' },
    { type: 'resolve', index: 0, by: 'first', roles: [], isHasty: true },
    { type: 'finish', index: 0, outcome: 'returned' },
  ],
};

afterAll(() => void vi.useRealTimers());

test(`the promises hold in any order of replies, decisions, deploys, timers and crashes (seed ${seed})`, {
  timeout: scale(900_000, 3_600_000),
}, async () => {
  const reached = new Set<string>();
  const property = fc.asyncProperty(stories, async (story) => {
    const { events, withdrawals } = await play(product, story);
    for (const withdrawal of withdrawals) reached.add(withdrawal);
    for (const { type, facts } of events) {
      reached.add(facts.late ? `late ${type}` : type).add(facts.code);
      for (const precedent of facts.precedents ?? []) reached.add(precedent.split(' ')[1]);
    }
  });
  await fc.assert(property, { seed, numRuns, examples: [[lateConflict]], includeErrorInReport: true });

  // Stories that never got this far would prove nothing.
  const statuses = 'awaiting-approval scheduled paused in-doubt completed failed rejected expired cancelled';
  const changes = 'edited moved escalated reminder reconciled told restated unchecked backgrounded reported';
  const wanted = `${statuses} ${changes}`.split(' ').map((name) => `call.${name}`);
  const rest = ['late call.completed', 'late call.conflict', 'stale', 'repeat', 'doubt', 'rejection'];
  const inBackground = ['pending', 'in-time', 'in-time after approval', 'too-late after approval'];
  expect([...reached]).toEqual(expect.arrayContaining([...wanted, ...rest, ...inBackground]));
});

test('the time in an earlier approval does not undercut a deferral that the policy adds later', async () => {
  const { events } = await play(product, {
    deployment: { policies: [{ type: 'approval', quorum: 1 }], schema: 'dollars', effect: 'mutating' },
    replies: [[{ type: 'refund', order: 'A', dollars: 48 }]],
    moves: [
      { type: 'approve', index: 0, by: 'first', roles: [], at: 0 },
      { type: 'deploy', policies: [{ type: 'approval', quorum: 2, notBefore: 8 }] },
      { type: 'work', index: 0 },
      { type: 'approve', index: 0, by: 'second', roles: [] },
    ],
  });
  expect(events.find(({ type }) => type === 'call.running').at - events[0].at).toBe(8 * tick);
});

const refund = (order: string) => ({ type: 'refund', order, dollars: 48 });
const anyone = { index: 0, by: 'first', roles: [] };
const work = { type: 'work', index: 0 };
const tool = { schema: 'dollars', effect: 'mutating' };

// The referee judges each of these stories.
test.each(
  Object.entries({
    'asking again is rejected even while the preview fails': {
      deployment: { ...tool, policies: [{ type: 'approval', quorum: 1 }] },
      replies: [[refund('A')], [refund('A')]],
      moves: [{ type: 'disturb', how: 'outage' }, { type: 'reject', ...anyone }, work],
    },
    'a call needs approval once a deploy says that the two reads before it were refunds': {
      deployment: { ...tool, policies: [{ type: 'execute' }], effect: 'read-only', parallel: false },
      replies: [[refund('A'), refund('A'), refund('A')]],
      moves: [work, { type: 'finish', index: 0, outcome: 'returned' }, work, { type: 'deploy', effect: 'mutating' }],
    },
    'a call needs approval once a deploy says that the read before it, which crashed and then declined, was a refund': {
      deployment: { ...tool, policies: [{ type: 'execute' }], effect: 'read-only', parallel: false },
      replies: [[refund('A')], [refund('A')]],
      moves: [
        work,
        { type: 'crash', index: 0, hasActed: true },
        work,
        { type: 'deploy', effect: 'mutating' },
        { type: 'finish', index: 0, outcome: 'declined', hasActed: false },
      ],
    },
    'a rejected edit is known again after a deploy has changed the schema': {
      deployment: { ...tool, policies: [{ type: 'execute' }], schema: 'converting' },
      replies: [[refund('A'), refund('A')], [{ ...refund('A'), dollars: 900 }]],
      moves: [
        { type: 'edit', ...anyone, change: 'amount', from: 'givenInput', dollars: 900 },
        { type: 'deploy', schema: 'dollars' },
        work,
        { type: 'reject', ...anyone },
      ],
    },
    'an editor who may override a deferral brings the call forward, though the edit is no approval': {
      deployment: {
        ...tool,
        policies: [
          { type: 'defer', notBefore: 3, overrideRoles: ['lead'] },
          { type: 'approval', quorum: 1, roles: ['finance'], escalateAfter: 3 },
        ],
      },
      replies: [[refund('A')]],
      moves: [
        { type: 'wait', ticks: 3 },
        { type: 'edit', ...anyone, roles: ['lead'], change: 'memo', from: 'givenInput', at: 0 },
      ],
    },
    'someone with no role has no say in a doubt, although one requirement names no role': {
      deployment: {
        ...tool,
        policies: [
          { type: 'approval', quorum: 1, excludeRequester: true },
          { type: 'approval', quorum: 1, roles: ['finance'] },
        ],
      },
      replies: [[refund('A')]],
      moves: [
        { type: 'approve', ...anyone, by: 'second', roles: ['finance'] },
        work,
        { type: 'crash', index: 0, hasActed: false },
        { type: 'resolve', ...anyone },
      ],
    },
    'a read needs approval once the twin before it has been rejected': {
      deployment: { ...tool, policies: [{ type: 'execute' }], effect: 'read-only', parallel: true },
      replies: [[refund('A'), refund('A')]],
      moves: [{ type: 'reject', ...anyone }, work],
    },
    'a repeatable call needs approval once the twin beside it is in doubt': {
      deployment: { ...tool, policies: [{ type: 'execute' }], parallel: true, repeatable: true },
      replies: [[refund('A'), refund('A')]],
      moves: [work, { type: 'crash', index: 0, hasActed: true }, work],
    },
    'a call needs approval again when an earlier twin falls into doubt after a later one': {
      deployment: { ...tool, policies: [{ type: 'execute' }], parallel: true },
      replies: [[refund('A'), refund('A'), refund('A')]],
      moves: [
        { type: 'approve', ...anyone },
        work,
        work,
        { type: 'crash', index: 1, hasActed: false },
        { type: 'approve', ...anyone },
        work,
        { type: 'approve', ...anyone },
        { type: 'crash', index: 0, hasActed: false },
        work,
      ],
    },
    'a call needs approval once the one beside it has been edited into its twin and has run': {
      deployment: {
        ...tool,
        policies: [{ type: 'execute' }, { type: 'approval', quorum: 1, over: 100 }],
        parallel: true,
      },
      replies: [[{ ...refund('A'), dollars: 900 }, refund('A')]],
      moves: [
        { type: 'edit', ...anyone, change: 'amount', from: 'givenInput', dollars: 48 },
        work,
        { type: 'finish', index: 0, outcome: 'returned' },
        work,
      ],
    },
  }),
)('%s', async (_name, story) => {
  await expect(play(product, story)).resolves.toMatchObject({ state: { turn: { status: 'completed' } } });
});
