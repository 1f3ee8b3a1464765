import { Action, defineAgent, defineTool, type HookContext, OutcomeUnknown } from 'countersign';
import type { Turn } from 'countersign/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { eventually, until } from '../../support/index.js';

let harness: Harness;
const names = ['onTurnStart', 'onStepStart', 'onStepEnd', 'onToolRequest', 'onToolResult', 'onToolError', 'onTurnEnd'];
const fired: { name: string; event: Record<string, unknown>; context: HookContext }[] = [];
const firedIn = (turn: Pick<Turn, 'id'>) => fired.filter(({ context }) => context.turnId === turn.id);
const outline = (turn: Pick<Turn, 'id'>) =>
  firedIn(turn).map(({ name, event }) => [name, event.code ?? event.status ?? event.step].join(' ').trim());
const ended = (turn: Turn) => until(() => outline(turn).at(-1)?.startsWith('onTurnEnd'), 'onTurnEnd');
const triesOf = (key: string) => fired.filter(({ context }) => context.idempotencyKey === key).length;
const failuresOf = async ({ id }: Turn) => {
  const query =
    "select facts from countersign.events where turn_id = $1 and type = 'turn.hook-failed' order by sequence";
  return (await harness.sql(query, [id])).map(({ facts }) => facts);
};
const fail = () => Promise.reject(new Error('broken'));
const opening = ['onTurnStart', 'onStepStart 1', 'onStepEnd 1', 'onToolRequest'];
const closing = ['onStepStart 2', 'onStepEnd 2', 'onTurnEnd completed'];

beforeAll(async () => {
  harness = await createHarness();
  const tool = (name: string, run: () => unknown = () => 'ok') =>
    defineTool({ name, description: name, input: z.object({}), run });
  const tools = [
    ...['go', 'ask', 'expire', 'forbidden'].map((name) => tool(name)),
    tool('fail', () => Promise.reject(new Error('declined'))),
    tool('doubt', () => Promise.reject(new OutcomeUnknown('lost'))),
    defineTool({
      name: 'peek',
      description: 'peek',
      input: z.object({}),
      effect: 'read-only',
      run: (_, { state }) => state.get('user'),
    }),
  ];
  const actions: Record<string, Action> = {
    ask: Action.requireApproval(),
    expire: Action.requireApproval({ expiresIn: 1 }),
    forbidden: Action.reject('no'),
  };
  const shared = {
    model: harness.server.model(),
    tools,
    policy: ({ tool }: { tool: string }) => actions[tool] ?? Action.execute(),
  };
  const hooks = (then: (context: HookContext) => unknown = () => {}) =>
    Object.fromEntries(
      names.map((name) => [
        name,
        (event: Record<string, unknown>, context: HookContext) => fired.push({ name, event, context }) && then(context),
      ]),
    );
  await harness.worker({
    agents: [
      defineAgent({ ...shared, name: 'watched', hooks: hooks(), onInDoubt: 'tell-model' }),
      defineAgent({ ...shared, name: 'short', hooks: hooks(), maxSteps: 1 }),
      defineAgent({ ...shared, name: 'throwing', hooks: hooks(fail), hookTimeout: 200 }),
      defineAgent({
        ...shared,
        name: 'flaky',
        hookTimeout: '1m',
        hooks: {
          ...hooks(),
          onStepStart: hooks(fail).onStepStart,
          onStepEnd: hooks(({ idempotencyKey }) => triesOf(idempotencyKey) === 1 && fail()).onStepEnd,
        },
      }),
      defineAgent({ ...shared, name: 'hanging', hooks: hooks(() => new Promise(() => {})), hookTimeout: 20 }),
      defineAgent({ ...shared, name: 'unwatched' }),
      defineAgent({
        ...shared,
        name: 'stateful',
        data: z.object({ user: z.string() }),
        hooks: { onTurnStart: (_, { state, data }) => state.set('user', data.user.toUpperCase()) },
      }),
    ],
  });
});

describe.concurrent('hooks', () => {
  test('fire once each, in order, with what happened and the private context', async () => {
    const turn = await harness.start('watched', [{ text: 'Looking.', ...calls(call('go')) }], {
      data: { plan: 'pro' },
      tenant: 'acme',
    });
    await ended(turn);
    const made = { id: (await turn.calls())[0]?.id, tool: 'go', input: {} };
    const usage = { inputTokens: 10, outputTokens: 5, totalTokens: 15 };
    expect(firedIn(turn).map(({ name, event }) => [name, event])).toEqual([
      ['onTurnStart', { message: turn.message }],
      ['onStepStart', { step: 1 }],
      ['onStepEnd', { step: 1, text: 'Looking.', finish: 'calls', usage }],
      ['onToolRequest', { call: made }],
      ['onToolResult', { call: made, result: { type: 'text', text: 'ok' } }],
      ['onStepStart', { step: 2 }],
      ['onStepEnd', { step: 2, text: 'Done.', finish: 'stop', usage }],
      ['onTurnEnd', await turn.result()],
    ]);
    for (const { context } of firedIn(turn)) expect(context).toMatchObject({ data: { plan: 'pro' }, tenant: 'acme' });
    expect(new Set(firedIn(turn).map(({ context }) => context.idempotencyKey)).size).toBe(8);
  });

  test('fire once for each of many parallel calls', async () => {
    const turn = await harness.start('watched', [calls(...Array.from({ length: 60 }, () => call('peek')))]);
    await ended(turn);
    expect(outline(turn)).toEqual([
      ...opening,
      ...Array(59).fill('onToolRequest'),
      ...Array(60).fill('onToolResult'),
      ...closing,
    ]);
  });

  test.each([
    ['fail', 'tool_failed'],
    ['forbidden', 'rejected'],
    ['expire', 'expired'],
    ['missing', 'unknown_tool'],
  ])('report a call to %s as %s', async (tool, code) => {
    const turn = await harness.start('watched', [calls(call(tool))]);
    await ended(turn);
    expect(outline(turn)).toEqual([...opening, `onToolError ${code}`, ...closing]);
  });

  type End = (turn: Turn, callId: string) => Promise<unknown>;
  const terminate: End = async ({ id }) => (await harness.temporal()).workflow.getHandle(id).terminate();
  test.each<[string, End, string[]]>([
    ['a rejection', (_, id) => harness.client.reject(id, { by: 'approver' }), ['onToolError rejected', ...closing]],
    ['a cancellation', (turn) => turn.cancel(), ['onToolError cancelled', 'onTurnEnd cancelled']],
    ['a terminated workflow', terminate, ['onToolError cancelled', 'onTurnEnd terminated']],
  ])('report %s', async (_, end, rest) => {
    const turn = await harness.start('watched', [calls(call('ask'))]);
    const [waiting] = await harness.waiting(turn, 'awaiting-approval');
    await end(turn, waiting?.id ?? '');
    await ended(turn);
    expect(outline(turn)).toEqual([...opening, ...rest]);
  });

  test('report a doubt, and its resolution after the turn', async () => {
    const turn = await harness.start('watched', [calls(call('doubt'))]);
    await (await harness.temporal()).workflow.getHandle(turn.id).result();
    const [doubt] = await harness.waiting(turn, 'in-doubt');
    await harness.client.resolve(doubt?.id ?? '', { by: 'approver', happened: true });
    await eventually(() => outline(turn)).toEqual([...opening, 'onToolError in_doubt', ...closing, 'onToolResult']);
  });

  test('report a limit, and a failure and then its retry', async () => {
    const short = await harness.start('short', [calls(call('go'))]);
    let isBroken = true;
    const failed = await harness.start('watched', [() => (isBroken ? { status: 401, error: 'bad key' } : 'Hi.')]);
    await Promise.all([ended(short), ended(failed)]);
    expect(outline(short)).toEqual([...opening, 'onToolResult', 'onTurnEnd max_steps']);
    isBroken = false;
    await failed.retry();
    const start = ['onTurnStart', 'onStepStart 1'];
    await eventually(() => outline(failed)).toEqual([
      ...start,
      'onTurnEnd model_failed',
      ...start,
      'onStepEnd 1',
      'onTurnEnd completed',
    ]);
  });

  test('that throw are tried again under the same key, in order, until they succeed or have had four tries', async () => {
    const turn = await harness.start('flaky', ['Hi.']);
    await ended(turn);
    expect(outline(turn)).toEqual([
      'onTurnStart',
      ...Array(4).fill('onStepStart 1'),
      ...Array(2).fill('onStepEnd 1'),
      'onTurnEnd completed',
    ]);
    expect(new Set(firedIn(turn).map(({ context }) => context.idempotencyKey)).size).toBe(4);
    const { idempotencyKey } = firedIn(turn)[1].context;
    expect(await failuresOf(turn)).toEqual([{ hook: 'onStepStart', idempotencyKey }]);
  });

  test.each(['throwing', 'hanging'])('that are %s change nothing, and get no try past their time', async (agent) => {
    const turn = await harness.start(agent, [calls(call('go'))]);
    await (await harness.temporal()).workflow.getHandle(turn.id).result();
    expect(outline(turn)).toEqual([...opening, 'onToolResult', ...closing]);
    expect(firedIn(turn).every(({ context }) => context.signal.aborted)).toBe(agent === 'hanging');
    expect((await failuresOf(turn)).map(({ hook }) => hook)).toEqual(firedIn(turn).map(({ name }) => name));
  });

  test('share state with tools', async () => {
    const turn = await harness.start('stateful', [calls(call('peek'))], { data: { user: 'buyer' } });
    await turn.result();
    expect(turn.results()).toMatchObject([{ text: 'BUYER' }]);
  });

  test('add no activity, and leave no row when there are none', async () => {
    const temporal = await harness.temporal();
    const measure = async (agent: string) => {
      const { id } = await harness.start(agent, [calls(call('go'))]);
      const workflow = temporal.workflow.getHandle(id);
      await workflow.result();
      const activities = (await workflow.fetchHistory()).events?.filter(
        (event) => event.activityTaskScheduledEventAttributes,
      );
      const rows = await harness.sql('select from countersign.hook_cursors where turn_id = $1', [id]);
      return [activities?.length, rows.length];
    };
    expect([await measure('watched'), await measure('unwatched')]).toEqual([
      [3, 1],
      [3, 0],
    ]);
  });

  test('with a misspelt name are refused', () => {
    const hooks: object = { onToolResults() {} };
    expect(() => defineAgent({ name: 'a', model: 'openai:any', hooks })).toThrow('did you mean "onToolResult"');
  });
});
