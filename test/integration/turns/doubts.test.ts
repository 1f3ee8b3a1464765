import { Action, defineTool, OutcomeUnknown } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, eventsOf, gate, type Harness } from '../../support/harness.js';
import { eventually } from '../../support/index.js';

interface Behaviour {
  run(attempt: number, context): unknown;
  reconcile?(): unknown;
  policy?(): unknown;
  keys: string[];
}

const behaviours = new Map<string, Behaviour>();
const of = ({ conversationId }) => behaviours.get(conversationId);
const tool = (name, options = {}) =>
  defineTool({
    name,
    description: name,
    input: z.object({ n: z.number().default(0) }),
    run: (_, context) => of(context).run(of(context).keys.push(context.idempotencyKey), context),
    ...options,
  });
const unknownOnce = (attempt) =>
  attempt === 1 ? Promise.reject(new OutcomeUnknown('the connection dropped')) : 'second try';

const by = 'operator';
let harness: Harness;

async function start(script, behaviour, agent = 'waiting') {
  const conversationId = crypto.randomUUID();
  const keys: string[] = [];
  behaviours.set(conversationId, { ...behaviour, keys });
  return Object.assign(await harness.start(agent, script, { conversationId, requestedBy: 'customer' }), { keys });
}

beforeAll(async () => {
  harness = await createHarness();
  const tools = [
    tool('pay'),
    tool('hurried', { timeout: 50 }),
    tool('reconciled', { reconcile: (_, context) => of(context).reconcile() }),
    tool('put', { effect: 'idempotent' }),
    tool('stubborn', { effect: 'idempotent', retry: { attempts: 3, delay: 300 } }),
    tool('varying', { effect: ({ n }) => (n === 0 ? 'mutating' : 'idempotent'), retry: { attempts: 3, delay: 1 } }),
  ];
  const policy = (_, context) => (of(context).policy ?? Action.execute)();
  await harness.worker({
    agents: [
      harness.agent({ name: 'waiting', tools, policy }),
      harness.agent({ name: 'telling', tools, policy, onInDoubt: 'tell-model' }),
    ],
  });
});

describe.concurrent('resolving', () => {
  test('that it did not happen runs it again under the same key and approval', async () => {
    const turn = await start([calls(call('pay'))], { run: unknownOnce, policy: () => Action.requireApproval() });
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    await harness.client.approve(id, { by: 'approver' });
    expect(await harness.waiting(turn, 'in-doubt')).toMatchObject([{ reason: 'the connection dropped' }]);
    await harness.client.resolve(id, { by, happened: false });
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'second try' }]);
    expect(turn.keys).toEqual([id, id]);
  });

  test('is refused when it is about an earlier attempt', async () => {
    const turn = await start([calls(call('pay'))], { run: () => unknownOnce(1) });
    const [{ id, attempts: attempt }] = await harness.waiting(turn, 'in-doubt');
    const deny = (by) => harness.judged(harness.client.resolve(id, { by, happened: false, attempt }));
    expect(await deny('first')).toMatchObject({ outcome: 'accepted' });
    await eventually(() => harness.client.call(id)).toMatchObject({ status: 'in-doubt', attempts: 2 });
    expect(await deny('second')).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('attempt 2') });
    expect(await harness.judged(harness.client.resolve(id, { by, happened: false }))).toMatchObject({
      outcome: 'refused',
      reason: expect.stringContaining('in doubt more than once'),
    });
    expect(turn.keys).toHaveLength(2);
  });

  test('that it did not happen still needs the second ruling', async () => {
    let action = Action.execute();
    const turn = await start([calls(call('pay'))], { run: unknownOnce, policy: () => action });
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    action = Action.reject('frozen');
    await harness.client.resolve(id, { by, happened: false });
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'rejected', ran: false }]);
    expect(turn.keys).toHaveLength(1);
  });

  test('that it did not happen needs the roles and the quorum that its approval needed', async () => {
    const roles = ['finance'];
    const turn = await start([calls(call('pay'))], {
      run: unknownOnce,
      policy: () => Action.requireApproval({ roles, quorum: 2 }),
    });
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    for (const name of ['first', 'second']) await harness.client.approve(id, { by: name, roles });
    await harness.waiting(turn, 'in-doubt');
    const deny = (options) => harness.judged(harness.client.resolve(id, { happened: false, ...options }));
    expect(await deny({ by })).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('"finance"') });
    await deny({ by: 'first', roles });
    await deny({ by: 'First', roles });
    expect((await harness.client.call(id)).status).toBe('in-doubt');
    await deny({ by: 'second', roles });
    await turn.result();
    expect(turn.keys).toHaveLength(2);
  });

  test('is the only way out: a doubt cannot be approved, moved or rejected', async () => {
    const turn = await start([calls(call('pay'))], { run: unknownOnce });
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    const { client } = harness;
    for (const sent of [
      client.approve(id, { by }),
      client.reject(id, { by }),
      client.reschedule(id, { by, at: new Date() }),
    ]) {
      expect((await harness.judged(sent)).outcome).toBe('refused');
    }
    await turn.cancel();
    expect((await turn.result()).status).toBe('cancelled');
    await harness.waiting(turn, 'in-doubt');
    expect((await client.resolve(id, { by, happened: false })).outcome).toBe('accepted');
    expect(await client.call(id)).toMatchObject({ status: 'failed', attempts: 1 });
  });
});

describe.concurrent('reconcile', () => {
  test.each([
    ['does not know', () => undefined],
    ['throws', () => Promise.reject(new Error('down'))],
    ['talks nonsense', () => ({ happened: 'no' })],
    ['misspells its answer', () => ({ hapened: false })],
  ])('that %s leaves the doubt open', async (_, reconcile) => {
    const turn = await start([calls(call('reconciled'))], { run: unknownOnce, reconcile });
    for await (const { type } of turn.events()) if (type === 'call.reconciled') break;
    expect(await turn.calls()).toMatchObject([{ status: 'in-doubt', attempts: 1 }]);
    await turn.cancel();
  });

  test('is asked again later', async () => {
    const answers = [undefined, { happened: true, result: 'found' }];
    const turn = await start([calls(call('reconciled'))], { run: unknownOnce, reconcile: () => answers.shift() });
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'found' }]);
  });

  test('that always says no does not run the call for ever', async () => {
    const turn = await start([calls(call('reconciled'))], {
      run: () => unknownOnce(1),
      reconcile: () => ({ happened: false }),
    });
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'tool_failed', ran: false }]);
    expect(turn.keys).toHaveLength(10);
  });
});

describe.concurrent('a mutating call that times out', () => {
  test('is in doubt even if it throws its abort error, which confirms nothing', async () => {
    const run = (_, { signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const turn = await start([calls(call('hurried'))], { run });
    expect(await harness.waiting(turn, 'in-doubt')).toMatchObject([{ reason: 'it timed out after 0.05 s' }]);
    await turn.cancel();
  });

  test('is settled by its late result', async () => {
    const late = gate<string>();
    const turn = await start([calls(call('hurried'))], { run: () => late.opened });
    await harness.waiting(turn, 'in-doubt');
    late.open('paid');
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'paid' }]);
  });

  test('and was resolved has its late result recorded as a conflict', async () => {
    const late = gate<string>();
    const turn = await start([calls(call('hurried'))], {
      run: (attempt) => (attempt === 1 ? late.opened : 'second try'),
    });
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    await harness.client.resolve(id, { by, happened: false });
    await turn.result();
    late.open('first try');
    await eventually(async () => (await eventsOf(turn)).at(-1)).toMatchObject({
      type: 'call.conflict',
      data: { attempt: 1 },
    });
    expect((await harness.client.call(id)).result).toMatchObject({ text: 'second try' });
  });

  test('and was said not to have happened is not run again if its result comes first', async () => {
    const late = gate<string>();
    let action = Action.execute();
    const turn = await start([calls(call('hurried'))], { run: () => late.opened, policy: () => action });
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    action = Action.requireApproval();
    await harness.client.resolve(id, { by, happened: false });
    await harness.waiting(turn, 'awaiting-approval');
    const edit = await harness.judged(harness.client.approve(id, { by, editedInput: { n: 2 } }));
    expect(edit).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('already begun') });
    late.open('paid');
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'paid' }]);
    expect(turn.keys).toHaveLength(1);
  });
});

test.concurrent('with tell-model the turn goes on, the doubt stays, and a repeat needs a fresh approval', async () => {
  const turn = await start(
    [calls(call('pay')), calls(call('pay', { n: 1 })), calls(call('pay'))],
    { run: unknownOnce },
    'telling',
  );
  const [doubt, repeat] = await harness.waiting(turn, 'in-doubt', 'awaiting-approval');
  expect(turn.errors()).toMatchObject([{ code: 'in_doubt', ran: 'unknown' }, undefined]);
  expect(repeat.reason).toContain('may have taken effect');
  // Not a rejection, which would itself hold for the next one.
  await turn.cancel();
  await turn.result();

  expect((await harness.client.resolve(doubt.id, { by, happened: false })).outcome).toBe('accepted');
  const next = await harness.start('telling', [calls(call('pay'))], { conversationId: turn.conversationId });
  await next.result();
  expect(await next.calls()).toMatchObject([{ status: 'completed' }]);
});

test.concurrent("a conversation's stream tells of a doubt that is settled after later turns", async () => {
  const turn = await start([calls(call('pay'))], { run: unknownOnce }, 'telling');
  await turn.result();
  const { conversationId } = turn;
  const next = await harness.start('telling', ['Hello.'], { conversationId });
  const [{ id }] = await turn.calls();
  for await (const { type, turnId } of harness.client.conversation(conversationId).events()) {
    if (type === 'turn.ended' && turnId === next.id) await harness.client.resolve(id, { by, happened: true });
    if (type === 'call.completed') return expect(turnId).toBe(turn.id);
  }
});

describe.concurrent('retries on errors', () => {
  const failing = (attempt) => (attempt < 3 ? Promise.reject(new Error('busy')) : 'stored');

  test('back off, under one key', async () => {
    const times: number[] = [];
    const turn = await start([calls(call('stubborn'))], {
      run: (attempt) => times.push(Date.now()) && failing(attempt),
    });
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'stored' }]);
    expect(new Set(turn.keys).size).toBe(1);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(300);
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(600);
  });

  test.each([
    ['end with the last error', call('stubborn'), 3],
    ['are not made unless asked for', call('put'), 1],
    ['are never made of a mutating input', call('varying'), 1],
  ])('%s', async (_, made, attempts) => {
    const turn = await start([calls(made)], { run: () => failing(1) });
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'tool_failed', ran: true }]);
    expect(turn.keys).toHaveLength(attempts);
  });

  test('are made of an idempotent call whose outcome is unknown', async () => {
    const turn = await start([calls(call('put'))], { run: unknownOnce });
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'second try' }]);
  });
});
