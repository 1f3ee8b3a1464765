import { expect, test } from 'vitest';
import { scale } from '../support/index.js';
import { faults } from './faults.js';
import { runChaos } from './run.js';

const size = scale({ turns: 27, faults: Object.keys(faults).length }, { turns: 150, faults: 30 });

test.concurrent('under every kind of fault, each promise holds', { timeout: 900_000 }, async () => {
  const { violations, figures } = await runChaos({ seed: 1, workers: 3, ...size });
  expect(violations).toEqual([]);
  for (const name of [
    'doubts after a lapsed lease',
    'takeovers',
    'late results',
    'decisions refused',
    'sub-actions',
    'sub-agents',
    'reads started inline',
  ])
    expect(figures[name], name).toBeGreaterThan(0);
});

test.concurrent('without the claim, the checker finds an effect that happened twice', async () => {
  const { violations } = await runChaos({ seed: 1, workers: 2, turns: 1, faults: 1, withoutClaim: true });
  expect(violations).toContainEqual(expect.objectContaining({ rule: 'twice', detail: 'it took effect 2 times' }));
});
