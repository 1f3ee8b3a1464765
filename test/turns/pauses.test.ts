import { Action, defineTool } from 'countersign';
import { beforeAll, expect, test } from 'vitest';
import { call, calls, createHarness, type Harness } from '../support/harness.js';

const by = 'operator';
let harness: Harness;
let action = Action.execute();

beforeAll(async () => {
  harness = await createHarness();
  const tools = ['pay', 'mail'].map((name) => defineTool({ name, description: name, input: {}, run: () => name }));
  await harness.worker({
    agents: ['billing', 'support'].map((name) => harness.agent({ name, tools, policy: () => action })),
  });
});

const start = (agent = 'billing', tool = 'pay', tenant = 'acme') =>
  harness.start(agent, [calls(call(tool))], { tenant });

test.each([{}, { tenant: 'acme' }, { agent: 'billing' }, { tool: 'pay' }, { tenant: 'acme', tool: 'pay' }])(
  'a pause of %j holds its calls until it is resumed, and no others',
  async (scope) => {
    await harness.client.pause({ ...scope, by, reason: 'an incident' });
    const held = await start();
    expect(await harness.waiting(held, 'paused')).toMatchObject([{ reason: 'an incident', attempts: 0 }]);
    expect(await harness.client.pauses()).toMatchObject([{ ...scope, by }]);
    if (Object.keys(scope).length > 0) {
      const free = await start('support', 'mail', 'globex');
      expect((await free.result()).status).toBe('completed');
    }
    await harness.client.resume({ ...scope, by });
    await held.result();
    expect(await held.calls()).toMatchObject([{ status: 'completed', attempts: 1 }]);
  },
);

test('a call under two pauses waits for both, and resuming what is not paused says what is', async () => {
  await harness.client.pause({ tenant: 'acme', by, reason: 'one' });
  await harness.client.pause({ tool: 'pay', by, reason: 'two' });
  const turn = await start();
  await harness.waiting(turn, 'paused');
  await expect(harness.client.resume({ by })).rejects.toThrow(
    'no pause of everything. Resume exactly what was paused: tenant "acme"; tool "pay".',
  );
  await harness.client.resume({ tenant: 'acme', by });
  expect(await turn.calls()).toMatchObject([{ status: 'paused' }]);
  await harness.client.resume({ tool: 'pay', by });
  expect((await turn.result()).status).toBe('completed');
});

test('an approved call is held too; held calls can be rejected, and are ruled on again', async () => {
  action = Action.requireApproval();
  const turns = [await start(), await start()];
  const ids = await Promise.all(turns.map(async (turn) => (await harness.waiting(turn, 'awaiting-approval'))[0].id));
  await harness.client.pause({ by, reason: 'an incident' });
  for (const id of ids) await harness.client.approve(id, { by });
  for (const turn of turns) await harness.waiting(turn, 'paused');
  await harness.client.reject(ids[0], { by });
  await turns[0].result();
  action = Action.reject('the tool is withdrawn');
  await harness.client.resume({ by });
  await turns[1].result();
  expect(turns.flatMap((turn) => turn.errors())).toMatchObject(
    [{ error: /a person/ }, { error: /withdrawn/ }].map(({ error }) => ({ error: expect.stringMatching(error) })),
  );
  action = Action.execute();
});

test('the sweeper releases calls when whoever resumed died before doing so', async () => {
  await harness.client.pause({ by, reason: 'an incident' });
  const turn = await start();
  await harness.waiting(turn, 'paused');
  await harness.sql('delete from countersign.pauses');
  expect((await turn.result()).status).toBe('completed');
});
