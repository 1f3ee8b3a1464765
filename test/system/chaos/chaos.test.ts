import { expect, test } from 'vitest';
import { scale } from '../../support/index.js';
import { faults } from './faults.js';
import { runChaos } from './run.js';

const size = scale({ turns: 48, faults: Object.keys(faults).length }, { turns: 150, faults: 30 });

test.concurrent('under every kind of fault, each promise holds', { timeout: 900_000 }, async () => {
  const { violations, figures, evidence } = await runChaos({ seed: 1, workers: 3, signed: true, ...size });
  expect(violations, evidence).toEqual([]);
  for (const name of [
    'doubts after a lapsed lease',
    'takeovers',
    'late results',
    'decisions refused',
    'sub-actions',
    'sub-agents',
    'reads started inline',
    'repeats held',
    'stale calls',
    'edits',
    'turns set aside',
    'turns revived',
    'calls moved to the background',
    'outcomes in follow-ups',
    'calls withdrawn',
    'callbacks',
    'calls undone',
    'answers to outside agents',
    'hooks',
    'notifications',
    'calls settled by a remembered decision',
    'calls asked for again after a summary',
    'forged approvals',
    'starts of remote_wire',
    'starts of edit',
    'starts of bash',
  ])
    expect(figures[name], name).toBeGreaterThan(0);
});

test.concurrent('without the claim, the checker finds an effect that happened twice', async () => {
  const { violations } = await runChaos({ seed: 1, workers: 2, turns: 1, faults: 1, without: 'claim' });
  expect(violations).toContainEqual(expect.objectContaining({ rule: 'twice', detail: 'it took effect 2 times' }));
});

const findings = {
  doubts: ['untrue', 'lost reply'],
  repeats: ['twice', 'looping'],
  rejections: ['unapproved', 'argued'],
  shown: ['other input', 'new schema'],
  sums: ['unapproved', 'large and deferred'],
};

// Each is a chaos run of its own, so CI leaves these rules to the referee of the simulation.
test.each(scale([], Object.entries(findings)))(
  'without the rule on %s, the checker finds what it would have prevented',
  async (without, [rule, story]) => {
    const { violations } = await runChaos({ seed: 1, workers: 2, turns: 1, faults: 1, without });
    expect(violations).toContainEqual(expect.objectContaining({ rule, subject: expect.stringContaining(story) }));
  },
);

test.each(scale([], ['errands']))('without the rules on %s, the checker finds each breach', async (without) => {
  const { violations } = await runChaos({ seed: 1, workers: 2, turns: 24, faults: 1, without });
  expect(violations.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['withdrawn', 'follow-up', 'callback', 'undo']),
  );
});

test.each(scale([], ['fleet']))('without the rules of the %s, the checker finds each breach', async (without) => {
  const { violations } = await runChaos({ seed: 1, workers: 2, turns: 60, faults: 1, without });
  expect(violations.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['quota', 'unapproved', 'limit', 'paused', 'hook', 'notification']),
  );
});
