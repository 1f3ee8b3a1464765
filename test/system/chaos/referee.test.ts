// The simulation is worth only what its referee notices, so each rule is switched off in a copy of the build.
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test, vi } from 'vitest';
import { repositoryRoot } from '../../support/folders.js';
import { scale } from '../../support/scale.js';
import { stories } from '../../unit/core/ledger/moves.js';
import { play } from '../../unit/core/ledger/play.js';
import { loadProduct } from '../../unit/core/ledger/product.js';
import { patchSources, rules } from './patches.mjs';

const product = await loadProduct();

afterAll(() => void vi.useRealTimers());

const complaints = {
  'a lost reply is a doubt': /called a failure|without a fresh approval/,
  'a result admits what earlier attempts did': /with an effect did not run/,
  'a repeat needs a person': /refunded twice/,
  'asking again at once is rejected': /rejected call/,
  'asking again later shows the rejection': /against a no/,
  'a changed schema makes a call stale': /than was meant/,
  'an edit is parsed once': /than was meant/,
  'an edit has no unknown key': /than was meant|not told of an edit/,
  // A rejection that came after the approval is one such reason.
  'a new reason needs a new approval': /without its approvals|against a no/,
  'a changed target makes a call stale': /had not seen/,
  'the effect at the claim governs': /started twice|without its approvals/,
  'a deferral does not answer for a silent policy': /without its approvals/,
  "each policy's deferral is served": /before a policy's time/,
  'an editor meets every requirement': /could not have approved/,
};
const { claim: _claim, errands: _errands, fleet: _fleet, ...ofLedger } = rules;

const parts = Object.values(ofLedger).flatMap((rule) => Object.entries(rule).slice(0, scale(1, Infinity)));

test.each(parts)('the referee notices unless %s', async (name, part) => {
  const patched = await loadProduct(part);
  const property = fc.asyncProperty(stories, async (story) => void (await play(patched, story)));
  const { counterexample, errorInstance } = await fc.check(property, { seed: 1, numRuns: 20_000, endOnFailure: true });
  expect(errorInstance?.message).toMatch(complaints[name]);
  await play(product, counterexample[0]);
});

test('a patch that no longer applies is an error', () => {
  const patch = (file: string, name: string) => () => patchSources(join(repositoryRoot, 'dist'), [[[file, name]]]);
  expect(patch('core/ledger/call/gate.js', 'gone')).toThrow('core/ledger/call/gate.js has no function gone');
  expect(patch('core/ledger/gone.js', 'passes')).toThrow('gone.js');
});
