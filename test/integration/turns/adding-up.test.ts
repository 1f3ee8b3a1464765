import { Action, defineAgenticTool, defineToolGroup, OutcomeUnknown, policyFor, subAgent } from 'countersign';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { fromNow } from '../../support/fleet.js';
import { call, calls, gate } from '../../support/harness.js';
import { eventually, has, until } from '../../support/index.js';
import { accepted, openShops, refusal, type Shops, statusesOf } from './shop.js';

const hour = 3_600_000;
const pay = (amount = 10, memo?: string) => call('pay', { amount, memo });
const finance = { roles: ['finance'] };
const frozen = new Map<string, string>();
let shops: Shops;

/** The manual's cap on a turn. Its first rulings wait for each other, so that none sees the calls of the rest. */
function capOf(racers: number) {
  const together = gate();
  let asked = 0;
  return policyFor({ tool: 'pay' }, async ({ input }, { calls }) => {
    const others = calls.filter((call) => call.tool === 'pay').filter(({ status }) => status !== 'rejected');
    const total = others.reduce((sum, call) => sum + call.input.amount, input.amount);
    if (++asked === racers) together.open();
    await together.opened;
    return total <= 200 ? Action.execute() : Action.requireApproval({ reason: `${total} in this turn` });
  });
}

const handOver = (...made) => call('clerk', { task: shops.script([calls(...made)]).message });

beforeAll(async () => {
  shops = await openShops((harness, tool) => {
    const manager = (name, clerk, policy = []) => {
      const below = harness.agent({ name: 'clerk', tools: [tool('pay')], ...clerk });
      return harness.agent({ name, tools: [subAgent(below, { description: '' })], policy });
    };
    const execute = () => Action.execute();
    const freeze = (_, { tenant }) => (frozen.has(tenant) ? Action.defer(frozen.get(tenant)) : execute());
    return [
      harness.agent({ name: 'freezing', tools: [tool('pay')], policy: [freeze, () => Action.defer(fromNow(1000))] }),
      manager('capped', { policy: capOf(4) }, execute),
      manager('grouped', { tools: defineToolGroup({ tools: [tool('pay')], policy: execute }) }),
      manager('strict', { policy: () => Action.requireApproval({ ...finance, excludeRequester: true }) }),
      manager('first', {}),
      manager('second', {}),
    ];
  });
});

describe.concurrent('deferrals', () => {
  test('hold a scheduled call for a freeze that is declared meanwhile, and serve "soon" once', async () => {
    const shop = shops.shop();
    expect(await statusesOf(await shop.start([pay()], { agent: 'freezing' }))).toEqual(['completed']);
    const scope = { tenant: shop.name, by: 'operator' };
    await shops.client.pause({ ...scope, reason: 'So that the freeze comes first.' });
    const turn = await shop.start([pay(20)], { agent: 'freezing' });
    await shops.waiting(turn, 'paused');
    frozen.set(shop.name, fromNow(7 * 24 * hour));
    await shops.client.resume(scope);
    expect(await shops.waiting(turn, 'scheduled')).toMatchObject([{ runAt: frozen.get(shop.name) }]);
  });

  test('of one policy are told apart by their ids', async () => {
    const end = fromNow(2 * hour);
    const soon = Action.defer(fromNow(hour), { overrideRoles: finance.roles });
    let rulings = 0;
    const shop = shops.shop(() => (++rulings === 1 ? soon : Action.defer(end, { id: 'freeze' })));
    const turn = await shop.start([pay()]);
    const [scheduled] = await shops.waiting(turn, 'scheduled');
    expect(await shop.reschedule(scheduled, { ...finance, at: new Date() })).toMatchObject(accepted);
    await eventually(() => turn.calls()).toMatchObject([{ status: 'scheduled', runAt: end }]);
  });
});

describe.concurrent('a cap on a turn', () => {
  const payments = ['a', 'b', 'c', 'd'].map((memo) => pay(150, memo));
  const settled = (shop) =>
    until(async () => {
      const waiting = await shops.client.waiting({ tenant: shop.name });
      return waiting.length + shop.ran.length === 4;
    }, 'each payment to wait or run');

  test('holds among sub-agents that are ruled on at the same moment', async () => {
    const shop = shops.shop();
    await shop.start([payments.map((payment) => handOver(payment))], { agent: 'capped' });
    await settled(shop);
    expect(shop.ran.length).toBeLessThanOrEqual(1);
  });

  test('holds among the sub-actions of tools that run side by side', async () => {
    const order = defineAgenticTool({
      name: 'order',
      description: '',
      input: z.object({ amount: z.number(), memo: z.string() }),
      effect: 'read-only',
      parallel: true,
      run: (input, context) => context.call('pay', input),
    });
    const shop = shops.shop(capOf(4), order, shops.tool('pay'));
    await shop.start([payments.map(({ input }) => call('order', input))]);
    await settled(shop);
    expect(shop.ran.length).toBeLessThanOrEqual(1);
  });
});

describe.concurrent('an agent above', () => {
  test("keeps its default, whatever a sub-agent's tool group says", async () => {
    await shops.waiting(await shops.shop().start([handOver(pay())], { agent: 'grouped' }), 'awaiting-approval');
  });

  test('does not, by its default, let the requester edit a call or move it earlier', async () => {
    const shop = shops.shop();
    const { call } = await shop.park(handOver(pay()), { agent: 'strict' });
    const requester = { by: 'requester' };
    expect(await shop.edit(call, { amount: 99 }, requester)).toMatchObject(refusal('every requirement'));
    await shop.approve(call, { ...finance, at: fromNow(hour) });
    expect(await shop.reschedule(call, { ...requester, at: new Date() })).toMatchObject(refusal('not earlier'));
    expect(await shop.reschedule(call, { ...finance, at: new Date() })).toMatchObject(accepted);
    await eventually(() => shop.ran).toEqual([{ amount: 10 }]);
  });

  test("does not get another manager's remembered approvals", async () => {
    const shop = shops.shop();
    const { turn, call } = await shop.park(handOver(pay()), { agent: 'first' });
    await shop.approve(call, { remember: 'agent' });
    await turn.result();
    await (await shop.start([handOver(pay())], { agent: 'first' })).result();
    await shop.park(handOver(pay()), { agent: 'second' });
    expect(shop.ran).toHaveLength(2);
  });
});

describe.concurrent('a quorum', () => {
  const quorum = () => Action.requireApproval({ ...finance, quorum: 2 });
  const [one, other] = ['one', 'other'].map((by) => ({ by, ...finance }));

  test('is needed to move a call earlier than it was approved for', async () => {
    const shop = shops.shop(quorum);
    const { turn, call } = await shop.park(pay());
    const at = fromNow(hour);
    for (const person of [one, other]) await shop.approve(call, { ...person, at });
    expect((await shop.reschedule(call, { ...one, at: new Date() })).reason).toContain('as many people');
    expect(await shops.client.call(call.id)).toMatchObject({ status: 'scheduled', runAt: at });
    await shop.reschedule(call, { ...other, at: new Date() });
    expect(await statusesOf(turn)).toEqual(['completed']);
  });

  test('leaves its doubt to those with its roles, and shows them a contradiction first', async () => {
    const shop = shops.shop(quorum, shops.tool('pay', { run: () => Promise.reject(new OutcomeUnknown('no reply')) }));
    const { turn, call } = await shop.park(pay());
    for (const person of [one, other]) await shop.approve(call, person);
    await shops.waiting(turn, 'in-doubt');
    await shop.resolve(call, { ...one, happened: false });
    expect(await shop.resolve(call, { by: 'anyone', happened: true, overrule: true })).toMatchObject(
      refusal('"finance"'),
    );
    expect(await shop.resolve(call, { ...other, happened: true })).toMatchObject(
      refusal('"one" found that it did not'),
    );
    await shop.resolve(call, { ...other, happened: true, overrule: true });
    expect(await statusesOf(turn)).toEqual(['completed']);
  });
});

test('excludeRequester rejects a call whose turn has no requester', async () => {
  const shop = shops.shop(() => Action.requireApproval({ excludeRequester: true }));
  const turn = await shop.start([pay()], { requestedBy: undefined });
  await turn.result();
  expect(turn.errors()).toMatchObject([{ code: 'rejected', error: expect.stringContaining('requestedBy') }]);
});

test.runIf(has('postgres'))('a claim that is on its way when pause returns does not commit', async () => {
  const locker = new pg.Client({ connectionString: shops.databaseUrl });
  await locker.connect();
  onTestFinished(() => locker.end());
  let rulings = 0;
  const shop = shops.shop(async (_, { turnId }) => {
    // The second ruling comes just before the claim, whose statement then waits for the turn's row.
    if (++rulings === 2) {
      await locker.query('begin');
      await locker.query('select from countersign.turns where id = $1 for update', [turnId]);
    }
    return Action.requireApproval();
  });
  const { turn, call } = await shop.park(pay());
  await shop.approve(call);
  const isBlocked = `select from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock' and query like '%commit_draft%'`;
  await until(async () => (await shops.sql(isBlocked)).length > 0, 'the claim to wait');
  await shops.client.pause({ agent: shop.name, by: 'operator', reason: 'Stop.' });
  await locker.query('commit');
  await shops.waiting(turn, 'paused');
  expect(shop.ran).toEqual([]);
});
