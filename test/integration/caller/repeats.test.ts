// A model outside repeats itself, and its wrapper has been given no options.
import { randomUUID } from 'node:crypto';
import { tool } from 'ai';
import { OutcomeUnknown } from 'countersign';
import { type Call, governTool, governTools } from 'countersign/client';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { eventually } from '../../support/index.js';
import { createTill } from './support.js';

const till = await createTill();
const { client, http, sql } = till;
const order = (amount = 1) => ({ order: randomUUID(), amount });
const anHourPasses = (turnId: string) =>
  sql("update countersign.gateway_calls set collected_at = collected_at - interval '61 minutes' where turn_id = $1", [
    turnId,
  ]);

/** Makes a call, and rejects it if it waits. `reason` is why it did. */
async function attempt(input: object, { via = http, run = () => 'paid', ...options } = {}) {
  const seen: { turnId?: string; reason?: string; ran: boolean } = { ran: false };
  const onWait = async ({ id, status }: Call) => {
    if (status !== 'awaiting-approval') return;
    const { turnId, reason } = await client.call(id);
    Object.assign(seen, { turnId, reason });
    await client.reject(id, { by: 'ann' });
  };
  const work = (_, { call }) => Object.assign(seen, { turnId: call.turnId, ran: true }) && run();
  const governed = governTool(via, { agent: 'till', tool: 'pay', onWait, ...options }, work);
  await governed(input).catch((error) => expect(['rejected', 'in_doubt']).toContain(error.code));
  return seen;
}

const asked = (reason: RegExp) => ({ ran: false, reason: expect.stringMatching(reason) });

describe.concurrent('the same tool and input', () => {
  test('from an AI SDK loop runs again only once a person has approved it', async () => {
    const execute = vi.fn(() => 'paid');
    const waited = [];
    const onWait = ({ id }: Call) => waited.push(execute.mock.calls.length) && void client.approve(id, { by: 'ann' });
    const { pay } = governTools(http, { agent: 'till', onWait }, { pay: tool({ inputSchema: z.object({}), execute }) });
    const input = order();
    for (const toolCallId of ['first', 'second']) await pay.execute(input, { toolCallId, messages: [] });
    expect([waited, execute.mock.calls.length]).toEqual([[1], 2]);
  });

  test('needs a person for an hour, under any key', async () => {
    const [input, old] = [order(), order()];
    await attempt(input, { key: () => randomUUID() });
    expect(await attempt(input, { key: () => randomUUID() })).toMatchObject(asked(/same tool and input.*completed/));
    await anHourPasses((await attempt(old)).turnId);
    expect((await attempt(old)).ran).toBe(true);
  });

  test('at once runs at most once unasked', async () => {
    const input = order();
    const attempts = await Promise.all([attempt(input), attempt(input), attempt(input)]);
    expect(attempts.filter(({ ran }) => ran).length).toBeLessThanOrEqual(1);
  });

  test.each(['pay', 'poke', 'read'])('as a call of %s that a person rejected shows that, for good', async (tool) => {
    const input = order(100);
    await anHourPasses((await attempt(input, { tool })).turnId);
    expect(await attempt(input, { tool })).toMatchObject(asked(/"ann" rejected call_/));
  });

  test.each(['pay', 'poke'])('as a call of %s that is in doubt needs a person, for good', async (tool) => {
    const [input, options] = [order(), { tool, agent: 'teller' }];
    const first = await attempt(input, { ...options, run: () => Promise.reject(new OutcomeUnknown('Cut off')) });
    await anHourPasses(first.turnId);
    expect(await attempt(input, options)).toMatchObject(asked(/may have taken effect/));
  });

  test.each(['poke', 'read'])('runs unasked for %s', async (tool) => {
    const input = order();
    for (const _ of [1, 2]) expect((await attempt(input, { tool })).ran).toBe(true);
  });

  test('is no repeat for another tenant, requester or conversation, and is one within a conversation', async () => {
    const [input, conversationKey] = [order(), randomUUID()];
    const places = [
      {},
      { tenant: randomUUID() },
      { requestedBy: 'bo' },
      { conversationKey },
      { conversationKey: 'two' },
    ];
    for (const place of places)
      expect([place, (await attempt(input, { via: client, ...place })).ran]).toEqual([place, true]);
    expect(await attempt(input, { via: client, conversationKey })).toMatchObject(asked(/same tool and input/));
  });
});

test.each(['erased', 'pruned'])('a call that is %s leaves no hash of its input', async (tenant) => {
  const { turnId } = await attempt(order(), { via: client, tenant });
  await client.turn(turnId).result();
  const rows = () => sql('select 1 from countersign.gateway_calls where turn_id = $1', [turnId]);
  expect(await rows()).toHaveLength(1);
  // A turn is spared while a notification about it is still to be sent.
  await eventually(async () => {
    await (tenant === 'erased' ? client.eraseTenant(tenant) : client.prune({ tenant, before: new Date() }));
    return rows();
  }).toEqual([]);
});
