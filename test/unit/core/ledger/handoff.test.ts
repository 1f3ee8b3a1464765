import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../../../core/define/tool.js';
import { isUnclaimed, leaveUnclaimed, offerCall, takeOffer } from '../../../../core/ledger/call/handoff.js';
import { Draft } from '../../../../core/ledger/draft.js';
import { dueAt } from '../../../../core/ledger/plan.js';
import { emptyChain } from '../../../../core/ledger/records/events.js';

const now = Date.UTC(2030, 0, 1);
/** Postgres's clock is an hour ahead of the worker's. */
const databaseTime = now + 3_600_000;

function offered(more: object = {}) {
  const call = { id: 'c', tool: 'pay', status: 'ready', revision: 0, attempts: 0, approvals: [], ...more };
  const turn = { status: 'running', ...emptyChain };
  const state = { request: { turnId: 't' }, turn, calls: new Map([['c', call]]), stepCallIds: ['c'] };
  const draft = new Draft(state, now);
  offerCall(draft, 'c', { timeoutMs: 1000 }, databaseTime);
  return draft;
}

test.each([
  ['at once', {}, 0, 'running'],
  ['at its last moment', {}, 3000, 'running'],
  ['later, as when its worker has died', {}, 3001, 'ready'],
  ["within the call's window", { notAfter: now + 500 }, 500, 'running'],
  ["after the call's window", { notAfter: now + 500 }, 501, 'ready'],
])('an offer that is taken %s', (_, more, ageMs, status) => {
  const draft = offered(more);
  takeOffer(draft, 'c', 'a claim', databaseTime + ageMs);
  expect(draft.call('c').status).toBe(status);
});

test('any change to a call ends its offer', () => {
  const draft = offered();
  draft.changeCall('c', {}, 'call.restated');
  takeOffer(draft, 'c', 'a claim', databaseTime);
  expect(draft.call('c').attempts).toBe(0);
});

test.each([
  [{}, now + 60_000],
  [{ notAfter: now + 5000 }, now + 5001],
])('an unclaimed call %j needs no worker until it expires or its window closes', (more, due) => {
  const draft = offered(more);
  leaveUnclaimed(draft, 'c', 60_000);
  expect([isUnclaimed(draft.call('c')), dueAt(draft.call('c'))]).toEqual([true, due]);
});

test.each([
  [{}, /run/],
  [{ runsIn: 'caller', run() {} }, /run.*cannot be given with runsIn/],
  [{ runsIn: 'caller', internal: true }, /internal.*cannot be given with runsIn/],
  [{ runsIn: 'client' }, /runsIn.*caller/],
  [{ run() {}, claimWithin: '1h' }, /claimWithin/],
])('a tool with %o is refused', (more, message) => {
  expect(() => defineTool({ name: 'pay', description: '', input: z.object({}), ...more })).toThrow(message);
});
