import { expect, test } from 'vitest';
import { ask, frames, serveBytes, stepOf, user } from './fixtures.js';

const chat = (...deltas) =>
  frames([...deltas.map((delta) => ({ choices: [{ delta }] })), { choices: [{ finish_reason: 'stop' }] }]);
const refund = { id: 'a', function: { name: 'refund', arguments: '{}' } };

async function sentBack(bytes) {
  const { model, bodies } = await serveBytes('openai-compatible', bytes);
  await ask(model, { messages: [user('Hello'), ...stepOf(await ask(model))] });
  return bodies[1].messages[1];
}

function anthropic(block, stopReason, closed = true) {
  return frames([
    { type: 'message_start', message: { usage: { input_tokens: 1, cache_read_input_tokens: 20 } } },
    { type: 'content_block_start', index: 0, content_block: block },
    ...(closed ? [{ type: 'content_block_stop', index: 0 }] : []),
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage: { output_tokens: 2 } },
    { type: 'message_stop' },
  ]);
}

test("Gemini's signature goes back through a compatible server", async () => {
  const signed = { extra_content: { google: { thought_signature: 'c2ln' } } };
  expect((await sentBack(chat({ tool_calls: [{ ...refund, ...signed }] }))).tool_calls).toMatchObject([signed]);
});

test.each(['reasoning', 'reasoning_content'])(
  'reasoning that came as %s goes back in that field alone',
  async (field) => {
    const message = await sentBack(chat({ [field]: 'Think' }, { [field]: ' twice.' }, { tool_calls: [refund] }));
    expect(Object.entries(message).filter(([key]) => key.startsWith('reasoning'))).toEqual([[field, 'Think twice.']]);
  },
);

test('calls count even when the server says stop, and missing usage is zero', async () => {
  const { model } = await serveBytes('openai-compatible', chat({ tool_calls: [refund] }));
  expect(await ask(model)).toMatchObject({ finish: 'calls', usage: { totalTokens: 0 } });
});

test('a call that the provider executed is not returned, and cached tokens count as input', async () => {
  const block = { type: 'server_tool_use', id: 'a', name: 'web_search', input: { query: 'refund' } };
  const { model } = await serveBytes('anthropic', anthropic(block, 'end_turn'));
  const deltas = [];
  expect(await ask(model, { onDelta: (delta) => deltas.push(delta) })).toEqual({
    parts: [],
    finish: 'stop',
    provenance: expect.anything(),
    usage: { inputTokens: 21, outputTokens: 2, totalTokens: 23, cacheReadTokens: 20 },
  });
  expect(deltas).toEqual([]);
});

test('a call that was begun and never closed is a fault', async () => {
  const { model } = await serveBytes(
    'anthropic',
    anthropic({ type: 'tool_use', id: 'a', name: 'refund' }, 'tool_use', false),
  );
  expect((await ask(model)).parts).toMatchObject([{ name: 'refund', fault: expect.stringContaining('cut off') }]);
});

const askUntil = async (finish_reason, usage) => {
  const bytes = frames([{ choices: [{ delta: { content: 'Half' } }] }, { choices: [{ finish_reason }], usage }]);
  return ask((await serveBytes('openai-compatible', bytes)).model);
};

test.each(['error', 'abort', 'insufficient_system_resource'])('a reply that ends with %s is retryable', async (raw) => {
  await expect(askUntil(raw)).rejects.toMatchObject({ retryable: true, message: expect.stringContaining(raw) });
});

test.each([
  ['model_length', 'length'],
  ['sensitive', 'refusal'],
  ['eos', 'stop'],
])('a reply that ends with %s counts as %s', async (raw, finish) => {
  expect((await askUntil(raw)).finish).toBe(finish);
});

test.each([1, 291])('reasoning counts as output once, when completion_tokens is %i', async (completion_tokens) => {
  const completion_tokens_details = { reasoning_tokens: 290 };
  const { usage } = await askUntil('stop', {
    prompt_tokens: 12,
    completion_tokens,
    total_tokens: 303,
    completion_tokens_details,
  });
  expect(usage).toEqual({ inputTokens: 12, outputTokens: 291, totalTokens: 303, reasoningTokens: 290 });
});

test.each([
  ['cut', 1500, {}, true],
  ['whole', 3000, {}, false],
  ['partly cached, and counted without that', 1800, {}, false, 1200],
  ['not counted', 0, {}, false],
  ['within a window that is set', 1500, { contextWindow: 8192 }, false],
])(
  "a compatible server's count shows that a prompt of 3,000 words was %s",
  async (_, tokens, options, isCut, cached = 0) => {
    const usage = { prompt_tokens: tokens, completion_tokens: 1, prompt_tokens_details: { cached_tokens: cached } };
    const bytes = frames([{ choices: [{ delta: { content: 'Yes' }, finish_reason: 'stop' }], usage }]);
    const { model } = await serveBytes('openai-compatible', bytes);
    const outcome = await ask(model, { messages: [user('word '.repeat(3000))], ...options }).catch((error) => error);
    expect(outcome).toMatchObject({
      ...(isCut ? { tooLong: true } : { finish: 'stop' }),
      usage: { inputTokens: tokens },
    });
  },
);
