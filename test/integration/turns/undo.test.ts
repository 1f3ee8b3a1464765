import { Action, defineAgenticTool, defineTool, OutcomeUnknown, subAgent } from 'countersign';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { Database } from '../../../dist/store/database.js';
import { listAgents } from '../../../dist/store/fleet/agents.js';
import { readBacklogs } from '../../../dist/store/fleet/backlogs.js';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { onCleanup, until } from '../../support/index.js';

const by = 'approver';
/** By tenant: what the order tool does, how each other tool behaves, what the policy says, and what has run. */
const shops = new Map();
let harness: Harness;
let database: Database;

beforeAll(async () => {
  harness = await createHarness();
  database = new Database({ url: harness.databaseUrl, maxConnections: 1, patienceMs: 0 });
  onCleanup(() => database.close());
  const input = z.object({ order: z.string() });
  const plain = (name: string, options = {}) =>
    defineTool({
      name,
      description: '',
      input,
      internal: true,
      async run(_input, context) {
        const shop = shops.get(context.tenant);
        await shop.tools?.[name]?.(context);
        shop.ran.push(name);
        return { receipt: `${name} receipt`, ...shop.more };
      },
      ...options,
    });
  const agentic = (name: string) =>
    defineAgenticTool({
      name,
      description: '',
      input: z.object({}),
      effect: 'read-only',
      run(_input, context) {
        const act = (tool: string) =>
          context.call(tool, { order: 'A' }, { undo: { tool: `un${tool}`, input: { order: 'A' } } });
        return shops.get(context.tenant)[name]({ ...context, act });
      },
    });
  const tools = [
    ...['reserve', 'unreserve', 'charge', 'uncharge', 'unhold', 'ship', 'unship', 'email'].map((name) => plain(name)),
    plain('hold', { effect: 'idempotent' }),
    agentic('order'),
    agentic('pay'),
  ];
  const clerk = harness.agent({ name: 'clerk', tools, policy: () => Action.execute() });
  const policy = ({ tool }, { tenant }) => shops.get(tenant).rulings?.[tool] ?? Action.execute();
  await harness.worker({
    redact: ['secret-token'],
    agents: [harness.agent({ name: 'agent', tools: [...tools, subAgent(clerk, { description: '' })], policy })],
  });
});

async function open(shop, step = calls(call('order'))) {
  const tenant = crypto.randomUUID();
  const { client } = harness;
  shops.set(tenant, Object.assign(shop, { ran: [] }));
  const turn = await harness.start('agent', [step], { tenant });
  return Object.assign(shop, {
    turn,
    tenant,
    inbox: (...wanted: string[]) =>
      until(async () => {
        const waiting = await client.waiting({ tenant });
        return waiting.map(({ tool, status }) => `${tool} ${status}`).join() === wanted.join() && waiting;
      }, `the inbox to hold [${wanted}]`),
    undone: (...wanted: string[]) =>
      until(async () => {
        const undone = (await turn.calls()).filter(({ undone }) => undone);
        return undone.map(({ tool }) => tool).join() === wanted.join() && undone;
      }, `[${wanted}] to be undone`),
  });
}

const approve = ({ id }, more = {}) => harness.judged(harness.client.approve(id, { by, ...more }));
const reject = ({ id }) => harness.judged(harness.client.reject(id, { by }));
const fail = (error: Error) => () => Promise.reject(error);
const threeSteps = async ({ act }) => {
  for (const tool of ['reserve', 'charge', 'ship']) if (!(await act(tool)).ok) throw new Error(`No ${tool}`);
  return 'Shipped';
};
const shippingFails = { ship: fail(new Error('No van')) };

test('a parent that throws has what took effect undone in reverse, and one that completes has not', async () => {
  const seen = gate();
  const [failed, shipped] = await Promise.all([
    open({
      order: async (context) => (await context.call('email', { order: 'A' })) && threeSteps(context),
      tools: { ...shippingFails, uncharge: ({ undoes }) => seen.open(undoes) },
    }),
    open({ order: threeSteps }),
  ]);
  const [, charge] = await failed.undone('reserve', 'charge');
  expect(failed.ran).toEqual(['email', 'reserve', 'charge', 'uncharge', 'unreserve']);
  expect(await seen.opened).toMatchObject({ id: charge.id, tool: 'charge', value: { receipt: 'charge receipt' } });
  expect((await harness.client.turn(charge.undoTurnId).calls())[0]).toMatchObject({
    undoes: charge.id,
    conversationId: failed.turn.conversationId,
  });
  await Promise.all([failed.turn.result(), shipped.turn.result()]);
  expect(failed.turn.errors()[0].error).toBe(
    'The tool failed: No ship. Still standing, with no undo: email. Being undone, and standing until then: reserve, charge.',
  );
  expect((await shipped.turn.calls()).filter(({ undoTurnId }) => undoTurnId)).toEqual([]);
});

test.each(['cancel', 'interrupt'])('undos start after a %s, under the policy', async (how) => {
  const rulings = { ship: Action.requireApproval(), uncharge: Action.requireApproval() };
  const shop = await open({ order: threeSteps, rulings });
  const { conversationId } = shop.turn;
  const interrupt = async () => (await harness.start('agent', [], { conversationId, ifBusy: 'interrupt' })).result();
  await shop.inbox('ship awaiting-approval');
  await (how === 'cancel' ? shop.turn.cancel({ by }) : interrupt());
  const [uncharge] = await shop.inbox('uncharge awaiting-approval');
  await interrupt();
  expect(shop.ran).toEqual(['reserve', 'charge']);
  await approve(uncharge);
  await shop.undone('reserve', 'charge');
  expect(shop.ran).toEqual(['reserve', 'charge', 'uncharge', 'unreserve']);
});

test.each([true, false])(
  'a sub-action in doubt is undone only if it is found to have happened: %s',
  async (happened) => {
    const shop = await open({ order: threeSteps, tools: { charge: fail(new OutcomeUnknown('no reply')) } });
    const [charge] = await shop.inbox('charge in-doubt');
    await shop.turn.cancel({ by });
    await shop.undone('reserve');
    expect(shop.ran).toEqual(['reserve', 'unreserve']);
    await harness.client.resolve(charge.id, { by, happened });
    expect((await harness.client.call(charge.id)).undoTurnId !== undefined).toBe(happened);
    if (happened) await shop.undone('reserve', 'charge');
  },
);

test('an idempotent sub-action that was cut off is undone only with approval', async () => {
  const shop = await open({
    order: async ({ act }) => (await act('hold')) && Promise.reject(new Error('No hold')),
    tools: { hold: fail(new TypeError('fetch failed', { cause: { code: 'UND_ERR_SOCKET' } })) },
  });
  const [unhold] = await shop.inbox('unhold awaiting-approval');
  expect(unhold.reason).toContain('Approve only if it took effect');
  await reject(unhold);
  await harness.client.turn(unhold.turnId).result();
  expect([shop.ran, await harness.client.waiting({ tenant: shop.tenant })]).toEqual([[], []]);
});

test('an undo that fails or is refused stays in the inbox until it runs, and holds up no other', async () => {
  const shop = await open({ order: threeSteps, tools: { ...shippingFails, uncharge: fail(new Error('Bank closed')) } });
  const next = async (last, reason: string) => {
    const held = await until(
      async () => (await harness.client.waiting({ tenant: shop.tenant })).find(({ id }) => id !== last?.id),
      'the undo to be held',
    );
    expect(held).toMatchObject({ tool: 'uncharge', reason: expect.stringContaining(reason) });
    return held;
  };
  const first = await next(undefined, 'Bank closed');
  await shop.undone('reserve');
  Object.assign(shop, { tools: {}, rulings: { uncharge: Action.reject('Not today') } });
  await approve(first);
  const second = await next(first, 'Not today');
  shop.rulings = {};
  await approve(second);
  await shop.undone('reserve', 'charge');
  expect(shop.ran).toEqual(['reserve', 'charge', 'unreserve', 'uncharge']);
});

test('an undo that would use a mask for a secret is held, and one that reads the rest runs', async () => {
  const used = [];
  const tools = {
    ...shippingFails,
    uncharge: ({ undoes }) => used.push(undoes.value.token),
    unreserve: ({ undoes }) => used.push(undoes.value.receipt),
  };
  const shop = await open({ order: threeSteps, tools, more: { token: 'secret-token' } });
  expect(await shop.inbox('uncharge awaiting-approval')).toMatchObject([
    { reason: expect.stringContaining('value.token') },
  ]);
  await shop.undone('reserve');
  expect(used).toEqual(['reserve receipt']);
});

test("a rejected undo is held for the same roles, and a cancelled turn's undos are held too", async () => {
  const rulings = { uncharge: Action.requireApproval({ roles: ['finance'] }), unreserve: Action.requireApproval() };
  const shop = await open({ order: threeSteps, tools: shippingFails, rulings });
  const [uncharge] = await shop.inbox('uncharge awaiting-approval', 'unreserve awaiting-approval');
  await reject(uncharge);
  await harness.client.turn(uncharge.turnId).cancel({ by });
  const [again, unreserve] = await shop.inbox('uncharge awaiting-approval', 'unreserve awaiting-approval');
  expect(again.requires).toContainEqual({ roles: ['finance'], quorum: 1 });
  await approve(again, { roles: ['finance'] });
  await reject(unreserve);
  await shop.undone('charge');
  await shop.inbox();
  await until(async () => {
    const later = await harness.start('agent', [], { conversationId: shop.turn.conversationId });
    await later.result();
    const { instructions } = later.requests[0];
    return (
      /"reserve".*"not undone, and no undo is under way"/.test(instructions) &&
      /"charge".*"standing":"undone"/.test(instructions)
    );
  }, 'the model to be told what stands');
  expect(shop.ran).toEqual(['reserve', 'charge', 'uncharge']);
});

test("a nested tool's undos go before its parent's", async () => {
  const shop = await open({
    order: async ({ act, call }) =>
      (await act('reserve')) && (await call('pay', {})) && Promise.reject(new Error('No')),
    pay: async ({ act }) => (await act('charge')) && Promise.reject(new Error('No receipt')),
    rulings: { uncharge: Action.requireApproval() },
  });
  await shop.turn.result();
  expect(shop.turn.errors()[0].error).toContain('standing until then: reserve, charge.');
  const { undoTurnId } = (await shop.turn.calls()).find(({ tool }) => tool === 'reserve');
  await until(async () => (await harness.client.turn(undoTurnId).describe()).status === 'queued', 'the turn to queue');
  await approve((await shop.inbox('uncharge awaiting-approval'))[0]);
  await shop.undone('reserve', 'charge');
  expect(shop.ran).toEqual(['reserve', 'charge', 'uncharge', 'unreserve']);
});

test.each([
  [undefined, ['uncharge', 'unreserve'], 'reserve, charge'],
  [{ tool: 'unhold', input: { order: 'A' } }, ['unhold', 'unreserve'], 'reserve, pay'],
])(
  'a nested tool that completed is reversed by its own undos, unless one is named for it: %j',
  async (undo, undos, parts) => {
    const shop = await open({
      order: async ({ act, call }) =>
        (await act('reserve')) && (await call('pay', {}, { undo })) && Promise.reject(new Error('No')),
      pay: ({ act }) => act('charge'),
    });
    await shop.undone(...parts.split(', '));
    await shop.turn.result();
    expect(shop.ran).toEqual(['reserve', 'charge', ...undos]);
    expect(shop.turn.errors()[0].error).toBe(`The tool failed: No. Being undone, and standing until then: ${parts}.`);
  },
);

test('the undo of a sub-action that was edited waits for a person, who can edit it to match', async () => {
  const shop = await open({ order: threeSteps, tools: shippingFails, rulings: { charge: Action.requireApproval() } });
  const editedInput = { order: 'B' };
  await approve((await shop.inbox('charge awaiting-approval'))[0], { editedInput });
  const [uncharge] = await shop.inbox('uncharge awaiting-approval');
  expect(uncharge).toMatchObject({ input: { order: 'A' }, reason: expect.stringContaining('was edited') });
  await approve(uncharge, { editedInput });
  await shop.undone('reserve', 'charge');
  expect(await harness.client.call(uncharge.id)).toMatchObject({ status: 'completed', input: editedInput });
});

test('an undo that has yet to be reported is in the backlog, and keeps its conversation from erasure', async () => {
  const shop = await open({ order: threeSteps, tools: shippingFails });
  const [{ undoTurnId }] = await shop.undone('reserve', 'charge');
  await Promise.all([shop.turn.result(), harness.client.turn(undoTurnId).result()]);
  const kinds = ['report-undos', 'start-turn', 'follow-up'];
  const put = (kind: string, count: number) =>
    harness.sql(
      `insert into countersign.outbox (turn_id, sequence, kind, task_queue, due_at)
        select $1, 1000 + number, $2, 'queue', now() + interval '1 hour' from generate_series(1, $3::int) as number`,
      [undoTurnId, kind, count],
    );
  await put(kinds[0], 100);
  const conversation = harness.client.conversation(shop.turn.conversationId);
  await expect(conversation.erase()).rejects.toThrow(undoTurnId);
  for (const kind of kinds.slice(1)) await put(kind, 100);
  const { outbox } = await readBacklogs(database);
  expect(outbox.find(({ kind }) => kind === 'wake-up').count).toBeGreaterThanOrEqual(300);
  await harness.sql('delete from countersign.outbox where turn_id = $1 and sequence > 1000', [undoTurnId]);
});

test("a sub-agent's undos outlive the first turn, and are ruled on by the agents above it", async () => {
  const rulings = { ship: Action.requireApproval(), uncharge: Action.requireApproval() };
  const task = harness.script([calls(call('order'))]).message;
  const shop = await open({ order: threeSteps, rulings }, calls(call('clerk', { task })));
  await shop.inbox('ship awaiting-approval');
  await shop.turn.cancel({ by });
  const [uncharge] = await shop.inbox('uncharge awaiting-approval');
  await approve(uncharge);
  await harness.client.turn(uncharge.turnId).result();
  expect(shop.ran).toEqual(['reserve', 'charge', 'uncharge', 'unreserve']);
});

test('a sub-action whose undo could not run does not run either', async () => {
  const charge = (call, undo) => call('charge', { order: undo.tool }, { undo }).then(({ error }) => error);
  const shop = await open({
    order: ({ call }) =>
      Promise.all([charge(call, { tool: 'refund', input: {} }), charge(call, { tool: 'uncharge', input: { id: 1 } })]),
  });
  await shop.turn.result();
  expect(shop.turn.results()[0].text).toMatch(/not among the agent's tools.*undo is not valid: order/);
  expect(shop.ran).toEqual([]);
});

test('an internal tool is not offered, named or run for a model or a submitted call', async () => {
  const shop = await open({}, calls(call('charge', { order: 'A' }), call('Charge_', { order: 'A' }), call('xyz')));
  const { tenant } = shop;
  const submitted = await harness.client.submit({ agent: 'agent', tool: 'charge', input: { order: 'A' }, tenant });
  await shop.turn.result();
  expect(shop.turn.requests[0].tools.map(({ name }) => name)).toEqual(['order', 'pay', 'clerk']);
  expect(shop.turn.errors()).toMatchObject(Array(3).fill({ code: 'unknown_tool' }));
  expect(shop.turn.errors()[2].error).not.toContain('reserve');
  const [{ namespace }] = await harness.sql('select namespace from countersign.turns where id = $1', [shop.turn.id]);
  const [{ tools }] = await listAgents(database, namespace);
  expect(tools.filter(({ internal }) => !internal).map(({ name }) => name)).toEqual(['order', 'pay', 'clerk']);
  expect((await submitted.result()).call.result.code).toBe('unknown_tool');
  expect(shop.ran).toEqual([]);
});
