// The wrapper, over both clients and in the AI SDK's own loop.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { OutcomeUnknown, Stopped } from 'countersign';
import { type Call, CallError, governTool, governTools } from 'countersign/client';
import { ApiClient } from 'countersign/fetch';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { call, calls, gate } from '../../support/harness.js';
import { collect } from '../server/api-support.js';
import { createTill, inCents } from './support.js';

const till = await createTill();
const { client, http, reaches } = till;
const order = () => ({ order: randomUUID() });
const edit = ({ id, inputHash, input }: Call) =>
  void client.approve(id, { by: 'ann', inputHash, editedInput: { ...input, amount: 60 } });

describe.concurrent.each([
  ['the client', client],
  ['HTTP', http],
])('over %s', (_, via) => {
  const govern = (name: string, run, options = {}) => governTool(via, { agent: 'till', tool: name, ...options }, run);

  test('runs the edited input once, and gives the stored result to the same key', async () => {
    const ran = [];
    const pay = govern(
      'pay',
      (input) => {
        ran.push(input);
        return { at: new Date(0), tags: new Set(['a']), card: 'card-1234', text: 'x'.repeat(100_000) };
      },
      { key: ({ order }) => order, onWait: edit },
    );
    const input = { ...order(), amount: 100 };
    expect(await pay(input)).toMatchObject({ at: new Date(0), card: 'card-1234' });
    const stored = { at: '1970-01-01T00:00:00.000Z', tags: ['a'], card: '[redacted]', text: 'x'.repeat(100_000) };
    expect(await pay(input)).toEqual(stored);
    await expect(pay({ ...input, amount: 1 })).rejects.toMatchObject({ code: 'conflict' });
    expect(ran).toEqual([{ ...input, amount: 60 }]);
  });

  test('does not run what is rejected, invalid or unknown', async () => {
    const run = vi.fn();
    const onWait = ({ id }: Call) => void client.reject(id, { by: 'ann' });
    const errors = await Promise.all(
      [
        govern('pay', run, { onWait })({ ...order(), amount: 100 }),
        govern('pay', run)({}),
        govern('nothing', run)(order()),
      ].map((called) => called.catch((error) => error instanceof CallError && [error.code, error.ran])),
    );
    expect(errors).toEqual(['rejected', 'invalid_input', 'unknown_tool'].map((code) => [code, false]));
    await expect(govern('pay', run)({ order: new Date() })).rejects.toThrow('order is a Date');
    expect(run).not.toHaveBeenCalled();
  });

  test("throws the function's own error, after any retries that the config allows", async () => {
    const error = new RangeError('No funds');
    const run = vi.fn(() => Promise.reject(error));
    await expect(govern('pay', run)(order())).rejects.toBe(error);
    await expect(govern('read', run)(order())).rejects.toBe(error);
    expect(run).toHaveBeenCalledTimes(3);
  });

  test('cancels a call that is given up on while it waits, unless it has a key', async () => {
    for (const [key, status] of [
      [undefined, 'cancelled'],
      [randomUUID(), 'awaiting-approval'],
    ]) {
      const [controller, seen] = [new AbortController(), gate<Call>()];
      const called = govern('pay', vi.fn())(
        { ...order(), amount: 100 },
        { key, signal: controller.signal, onWait: seen.open },
      );
      const { id } = await seen.opened;
      controller.abort(new Error('Enough'));
      await expect(called).rejects.toThrow('Enough');
      expect((await client.call(id)).status).toBe(status);
    }
  });
});

describe.concurrent('a function', () => {
  const govern = (name: string, run, options = {}) => governTool(http, { agent: 'till', tool: name, ...options }, run);

  test('that outlasts its timeout is in doubt until it returns', async () => {
    const doubted = gate<Call>();
    const run = vi.fn(async (_, { signal }) => [(await doubted.opened).status, signal.aborted]);
    expect(await govern('slow', run, { onWait: doubted.open })(order())).toEqual(['in-doubt', true]);
    expect((await reaches((await doubted.opened).turnId, 'completed')).attempts).toBe(1);
  });

  test('that cannot tell its outcome runs again only when a person says so, under the same key', async () => {
    const keys = [];
    const run = (_, { idempotencyKey }) =>
      keys.push(idempotencyKey) === 1 ? Promise.reject(new OutcomeUnknown('Cut off')) : 'ok';
    const onWait = ({ id }: Call) => void client.resolve(id, { by: 'ann', happened: false, attempt: 1 });
    expect(await govern('pay', run, { onWait })(order())).toBe('ok');
    expect(keys).toEqual([keys[0], keys[0]]);
  });

  test('is asked to stop when its turn is cancelled', async () => {
    const called = govern('pay', async (_, { signal, call }) => {
      await Promise.all([once(signal, 'abort'), client.turn(call.turnId).cancel()]);
      throw new Stopped('Nothing was sent.');
    })(order());
    await expect(called).rejects.toMatchObject({ code: 'cancelled', call: { status: 'cancelled' } });
  });

  test.each([
    ['hidden', () => ({ later: Promise.resolve() })],
    ['too large', () => 'x'.repeat(25 * 1024 * 1024)],
  ])('whose result is %s gives it all the same, and the record says that it ran', async (_, make) => {
    const [value, key, input] = [make(), randomUUID(), order()];
    const pay = govern('pay', () => value);
    expect((await pay(input, { key })) === value).toBe(true);
    await expect(pay(input, { key })).rejects.toMatchObject({
      ran: true,
      message: expect.stringContaining('cannot be stored'),
    });
  });

  test('runs once although the first reply to each request is lost', async () => {
    const lost = new Set<string>();
    const lossy = new ApiClient({
      url: till.url,
      token: await till.token({ scopes: ['call'] }),
      async fetch(url, init) {
        const response = await fetch(url, init);
        const kind = `${url.split('/').at(-1)} ${(await response.clone().json()).state}`;
        if (lost.has(kind)) return response;
        lost.add(kind);
        throw new TypeError('fetch failed');
      },
    });
    const run = vi.fn(() => 'paid');
    expect(await governTool(lossy, { agent: 'till', tool: 'pay' }, run)(order())).toBe('paid');
    expect([run.mock.calls.length, lost.has('claim run')]).toEqual([1, true]);
  });
});

test("the secrets of the caller's own process are not sent", async () => {
  const sent: unknown[] = [];
  const report = (...given) => sent.push(given[1].outcome) && client.claims.report(...given);
  vi.stubEnv('TILL_API_KEY', 'known-only-to-the-caller');
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = { agent: 'till', tool: 'pay' };
  await governTool(
    { claims: { ...client.claims, report } },
    options,
    () => `Used ${process.env.TILL_API_KEY}`,
  )(order());
  expect(sent).toEqual([{ type: 'returned', value: 'Used [redacted]' }]);
});

/** The scripted model only streams. */
const unstreamed = (model) =>
  wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: 'v3',
      async wrapGenerate({ doStream }) {
        const parts = await collect((await doStream()).stream);
        const text = parts.map((part) => (part.type === 'text-delta' ? part.delta : '')).join('');
        const content = [{ type: 'text', text }, ...parts.filter(({ type }) => type === 'tool-call')];
        return { ...parts.at(-1), content, warnings: [] };
      },
    },
  });

test.each([
  [
    'generateText',
    (options) => generateText({ ...options, model: unstreamed(options.model) }).then(({ text }) => text),
  ],
  ['streamText', (options) => streamText(options).text],
])('%s tells its model of an edit and a rejection, and runs only what was allowed', async (_, ask) => {
  const ran = [];
  const pay = tool({
    inputSchema: z.object({ order: z.string(), amount: z.number() }),
    async *execute(input) {
      yield 'Paying';
      ran.push(input);
      yield { paid: input.amount };
    },
  });
  const onWait = (waiting: Call) =>
    waiting.input.order === 'edited'
      ? edit(waiting)
      : void client.reject(waiting.id, { by: 'ann', reason: 'Too much' });
  const amounts = { small: 1, edited: 100, refused: 100 };
  const script = till.script([
    calls(...Object.entries(amounts).map(([order, amount]) => call('pay', { order, amount }))),
  ]);
  const { baseUrl: baseURL } = till.server.model();
  const text = await ask({
    model: createOpenAICompatible({ name: 'scripted', baseURL })('any'),
    prompt: script.message,
    tools: governTools(http, { agent: 'till', conversationKey: randomUUID(), onWait }, { pay }),
    stopWhen: stepCountIs(3),
  });
  expect(text).toBe('Done.');
  expect(ran.map(({ amount }) => amount).toSorted()).toEqual([1, 60]);
  expect(
    script
      .results()
      .map(({ text }) => text)
      .toSorted(),
  ).toEqual([
    'Rejected by a person: Too much',
    `[A person edited this call's input before approving it, to {"order":"edited","amount":60}.]\n{"paid":60}`,
    '{"paid":1}',
  ]);
});

test('an AI SDK tool that does not run here is refused, and not left ungoverned', () => {
  const tools = { pay: tool({ inputSchema: z.object({}) }) };
  expect(() => governTools(http, { agent: 'till' }, tools)).toThrow('"pay" has no execute');
});

test("an input is transformed by the SDK's schema or by the config's, and never by both", async () => {
  const run = (name: string, inputSchema: z.ZodType) => {
    const tools = governTools(
      http,
      { agent: 'till' },
      { [name]: tool({ inputSchema, execute: ({ amount }) => amount }) },
    );
    return tools[name].execute(inputSchema.parse({ order: randomUUID(), amount: 0.005 }), { toolCallId: 'one' });
  };
  expect(await run('pay', inCents)).toBe(0.5);
  expect(await run('cents', z.looseObject({}))).toBe(0.5);
  await expect(run('cents', inCents)).rejects.toThrow(/did not run.*"amount" again/);
});
