import { Action, defineTool } from 'countersign';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { groupOutcomes } from '../../../dist/store/audit/outcomes.js';
import { Database } from '../../../dist/store/database.js';
import { call, calls } from '../../support/harness.js';
import { has, onCleanup, until } from '../../support/index.js';
import { createApi } from '../server/api-support.js';
import { findScans, recordPlans } from '../store/plans.js';

const ran: unknown[] = [];
const rulings = {
  look: () => Action.execute(),
  ban: () => Action.reject('Never.'),
  brief: () => Action.requireApproval({ expiresIn: 1 }),
  pay: ({ n }) => (n === 0 ? Action.execute() : Action.requireApproval({ reason: `It pays ${n}.\0\ud800` })),
  wire: () => Action.requireApproval({ roles: ['finance'], quorum: 2 }),
  own: () => Action.requireApproval({ excludeRequester: true }),
  sign: () => Action.requireApproval({ roles: ['finance'] }),
};
const api = await createApi((harness) => [
  harness.agent({
    name: 'desk',
    tools: Object.keys(rulings).map((name) =>
      defineTool({ name, description: name, input: z.object({ n: z.number() }), run: ({ n }) => ran.push(n) }),
    ),
    policy: [
      ({ tool, input }) => rulings[tool](input),
      ({ tool }) => (tool === 'sign' ? Action.requireApproval({ roles: ['legal'] }) : undefined),
    ],
  }),
]);
const { client } = api;
const dana = { by: 'dana', roles: ['finance'] };

async function ask(tenant: string, ...made: [string, number][]) {
  const step = calls(...made.map(([tool, n]) => call(tool, { n })));
  const turn = await api.start('desk', [step], { tenant, requestedBy: 'Dana' });
  return { turn, waiting: await api.waiting(turn, ...made.map(() => 'awaiting-approval')) };
}

test("a call is a person's while it needs a word that they can give", async () => {
  const tenant = 'mine';
  const { turn, waiting } = await ask(tenant, ['own', 1], ['pay', 1], ['wire', 1], ['sign', 1]);
  const [, pay, wire, sign] = waiting;
  const toolsOf = async (decidableBy, more = {}) =>
    (await client.waiting({ tenant, decidableBy, ...more })).map(({ tool }) => tool);
  expect(await toolsOf(dana)).toEqual(['pay', 'wire', 'sign']);
  expect(await toolsOf({ by: 'omar' })).toEqual(['own', 'pay']);
  expect(await toolsOf(dana, { after: pay.id, limit: 1 })).toEqual(['wire']);

  await api.judged(client.approve(wire.id, dana));
  await api.judged(client.approve(sign.id, { by: 'lee', roles: ['finance'] }));
  expect(await toolsOf(dana)).toEqual(['pay']);
  expect(await toolsOf({ by: 'kim', roles: ['finance', 'legal'] })).toEqual(['own', 'pay', 'wire', 'sign']);

  const http = await api.as({ roles: ['finance'], tenant });
  expect((await http.request('GET /v1/calls', { mine: true })).items).toMatchObject([{ id: pay.id }]);
  expect(await http.request('GET /v1/inbox/counts', { mine: true })).toEqual({ 'awaiting-approval': 1 });
  const stranger = await api.as({ tenant: 'other' });
  expect((await stranger.request('GET /v1/calls', { mine: true, callIds: [pay.id] })).items).toEqual([]);
  const reader = await api.as({ scopes: ['read'] });
  await expect(reader.request('GET /v1/calls', { mine: true })).rejects.toMatchObject({ code: 'forbidden' });
  await turn.cancel();
});

test('calls that are decided together are each bound to what was shown, and each have a receipt', async () => {
  const { turn, waiting } = await ask('many', ['pay', 11], ['wire', 12], ['pay', 13], ['pay', 14], ['own', 15]);
  const [first, edited, rejected, other, own] = waiting;
  await api.judged(client.approve(edited.id, { by: 'lee', roles: ['finance'], editedInput: { n: 1200 } }));
  await api.judged(client.reject(rejected.id, { by: 'lee' }));
  const approve = { ...dana, verdict: 'approve' } as const;
  await expect(client.decideMany({ ...approve, calls: [first, first] })).rejects.toThrow('name each call once');
  await expect(client.decideMany({ ...approve, calls: [other, { ...first, input: { n: 1 } }] })).rejects.toThrow(
    'nothing was sent',
  );

  const token = await api.token({ roles: ['finance'], tenant: 'many' });
  const body = { verdict: 'approve', calls: [first, edited, rejected, { ...other, reason: 'It is free.' }, own] };
  const receipts = await until(async () => {
    const { items } = (await api.send('POST /v1/decisions', { token, body, headers: { 'idempotency-key': 'k' } })).body;
    return items.every(({ outcome }) => outcome !== 'queued') && items;
  }, 'every decision to be judged');
  expect(receipts.map(({ callId, outcome, reason }) => [callId, outcome, reason])).toEqual([
    [first.id, 'accepted', undefined],
    [edited.id, 'refused', expect.stringContaining('is not the one with hash')],
    [rejected.id, 'refused', expect.stringContaining('already settled')],
    [other.id, 'refused', expect.stringContaining('reason for approval has changed')],
    [own.id, 'refused', expect.stringContaining('someone else')],
  ]);
  expect(new Set(receipts.map(({ decisionId }) => decisionId)).size).toBe(5);
  const again = await api.send('POST /v1/decisions', { token, body, headers: { 'idempotency-key': 'k' } });
  expect(again.body.items).toEqual(receipts);

  await client.decideMany({
    ...dana,
    verdict: 'reject',
    reason: 'No.',
    calls: await client.waiting({ tenant: 'many' }),
  });
  await turn.result();
  expect(ran.splice(0)).toEqual([11]);
});

test('outcomes are counted by tool, rule and period, within a tenant, and follow erasure and pruning', async () => {
  const tenant = 'counted';
  const made = [call('look', { n: 1 }), call('ban', { n: 1 }), call('brief', { n: 1 }), call('nothing', {})];
  await (await api.start('desk', [calls(...made)], { tenant })).result();
  const routine = await ask(tenant, ...Array.from({ length: 10 }, (_, n): [string, number] => ['pay', n + 1]));
  await client.decideMany({ ...dana, verdict: 'approve', calls: routine.waiting });
  await routine.turn.result();
  const always = await client.outcomes({ tenant, tool: 'pay' });
  expect(always.rules).toMatchObject([{ reason: 'It pays 9.', approved: 10, isAlwaysApproved: true }]);

  const { turn, waiting } = await ask(tenant, ['pay', 21], ['pay', 22], ['wire', 23]);
  await api.judged(client.approve(waiting[0].id, { ...dana, editedInput: { n: 0 } }));
  await api.judged(client.reject(waiting[1].id, dana));
  await api.judged(client.approve(waiting[2].id, dana));
  const since = new Date(Date.now() - 2.5 * 3_600_000).toISOString();
  const found = await (await api.as({ tenant })).request('GET /v1/outcomes', { since, interval: '1h' });
  const total = { unasked: 1, blocked: 1, expired: 1, approved: 10, edited: 1, rejected: 1, waiting: 1, withdrawn: 0 };
  expect(found).toMatchObject({ total, periods: [{ approved: 0 }, { approved: 0 }, total], isCut: false });
  expect(found.tools.map(({ tool }) => tool)).toEqual(['pay', 'ban', 'brief', 'look', 'wire']);
  expect(found.rules[0]).toMatchObject({ tool: 'pay', approved: 10, edited: 1, rejected: 1, isAlwaysApproved: false });
  const approved = await Promise.all(routine.waiting.map(({ id }) => client.call(id)));
  const waits = approved.map(({ approvals, createdAt }) => Date.parse(approvals[0].at) - Date.parse(createdAt));
  expect(always.total.longestWaitMs).toBe(Math.max(...waits));
  expect(found.tools.at(-1)).not.toHaveProperty('medianWaitMs');
  await expect(client.outcomes({ interval: '1m' })).rejects.toThrow('give a longer interval');

  await turn.cancel();
  await turn.result();
  await client.eraseTenant(tenant);
  expect(await client.outcomes({ tenant })).toMatchObject({ total: { ...total, waiting: 0, withdrawn: 1 }, rules: [] });
  await until(async () => (await client.prune({ before: new Date() })).kept.notification === 0, 'all to be pruned');
  expect((await client.outcomes({ tenant })).tools).toEqual([]);
});

test.runIf(has('plans'))('outcomes read only their range and their tenant', async () => {
  await api.sql(`
    insert into countersign.call_outcomes
    select 'call ' || n, 'tenant ' || n % 500, 'desk', 'pay', now() - n * interval '1 hour', 'unasked', '{}'
    from generate_series(1, 20000) as n;
    analyze countersign.call_outcomes`);
  const plans = await recordPlans(api.sql, async () => {
    const database = new Database({ url: api.databaseUrl, maxConnections: 1, patienceMs: 0 });
    onCleanup(() => database.close());
    const [until, interval] = [Date.now(), 86_400_000];
    await groupOutcomes(database, { since: until - interval, until, interval }, 10);
    await groupOutcomes(database, { tenant: 'tenant 7', since: 0, until, interval }, 10);
  });
  expect(JSON.stringify(plans.map(({ root }) => root))).toMatch(/call_outcomes_by_time.*call_outcomes_of_tenant/);
  expect(findScans(plans)).toEqual([]);
});
