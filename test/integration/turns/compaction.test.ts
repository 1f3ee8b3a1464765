import { Action, defineAgent, defineConfig, defineTool } from 'countersign';
import { type ModelServer, type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import { createWorker } from 'countersign/worker';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { onCleanup } from '../../support/cleanup.js';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { scale } from '../../support/index.js';
import { createStage, isSummary, promptOf, type Stage } from '../../support/stage.js';

let harness: Harness;
let stage: Stage;
let otherQueue: string;
let ollama: ModelServer;
let claude: ModelServer;

const tooLong = { status: 400, error: "This model's maximum context length is 4096 tokens." };
const tokensOf = (request: ScriptedRequest) => Math.ceil(JSON.stringify(request.body).length / 4);
const read = (label: string, size = 1000) => call('read', { label, size });
const tamper = (conversationId: string) =>
  harness.sql(
    `update countersign.messages set message = replace(message::text, 'original', 'tampered')::json where conversation_id = $1`,
    [conversationId],
  );

beforeAll(async () => {
  harness = await createHarness();
  stage = await createStage(harness);
  ollama = await startModelServer({
    ollamaWindow: 2000,
    reply: (request) => {
      const step = ollama.requests.filter((earlier) => !isSummary(earlier)).length;
      return isSummary(request) ? 'A summary.' : step < 6 ? calls(read(`a${step}`, 2500)) : 'Done.';
    },
  });
  // Its first result is long enough to bring `read_output`, and its third reply is cut off by the window.
  claude = await startModelServer({
    reply: (request) => {
      const number = claude.requests.length;
      const step = [calls(read('long', 100_000)), calls(read('short')), { text: 'Half', finish: 'window' as const }];
      return isSummary(request)
        ? 'A summary.'
        : { reasoning: `Thought ${number}.`, ...(step[number - 1] ?? { text: 'Done.' }) };
    },
  });
  onCleanup(() => Promise.all([ollama.close(), claude.close()]));
  const tools = [
    defineTool({
      name: 'read',
      description: 'Read',
      input: z.object({ label: z.string(), size: z.number() }),
      repeatable: true,
      run: ({ label, size }) => `${label} `.padEnd(size, 'lorem '),
    }),
    defineTool({
      name: 'compact_context',
      description: 'Compact',
      input: z.object({}),
      run: (_, { state }) => state.set('countersign.compact', { instructions: 'Keep the ids.' }),
    }),
    defineTool({
      name: 'tamper',
      description: 'Tamper',
      input: z.object({}),
      run: (_, context) => tamper(context.conversationId),
    }),
  ];
  const agent = (name: string, options: object = {}) =>
    defineAgent({ name, model: stage.model(), tools, policy: () => Action.execute(), retry: { delay: 1 }, ...options });
  const agents = [
    agent('plain'),
    agent('hasty', { retry: { delay: 1 } }),
    agent('windowed', { contextWindow: 4000 }),
    agent('anthropic', { model: stage.model({ provider: 'anthropic', contextWindow: 4000 }) }),
    agent('ollama', { model: { provider: 'ollama', id: 'small', baseUrl: ollama.url } }),
    agent('claude', {
      model: { ...claude.model('anthropic'), id: 'claude-sonnet-5-5' },
      instructions: ({ data }) => `Release ${data}.`,
    }),
    agent('crowded', { contextWindow: 4000, instructions: 'Be kind. '.repeat(1450) }),
  ];
  await harness.worker({ agents });
  otherQueue = `${harness.taskQueue}-other`;
  const other = await createWorker(defineConfig({ agents }), {
    env: { ...harness.env, COUNTERSIGN_TASK_QUEUE: otherQueue },
  });
  onCleanup(() => other.stop());
});

/** A model with a real window, which counts its tokens and numbers its summaries. */
function converse(agent: string, window: number, step: (number: number) => Exclude<ScriptedReply, string>) {
  const seen = { steps: [] as ScriptedRequest[], summaries: [] as ScriptedRequest[], refused: 0, tokens: 0 };
  const conversation = stage.conversation(agent, (request) => {
    const usage = { inputTokens: tokensOf(request), outputTokens: 5 };
    if (usage.inputTokens > window) return (++seen.refused && tooLong) || '';
    seen.tokens += usage.inputTokens + usage.outputTokens;
    if (isSummary(request)) return { text: `Summary ${seen.summaries.push(request)}.`, usage };
    return { ...step(seen.steps.push(request)), usage };
  });
  return { ...conversation, seen };
}

const reading = (steps: number) => (number: number) =>
  number <= steps ? calls(read(`a${number}`), read(`b${number}`)) : { text: 'Done.' };

describe.concurrent('compaction', () => {
  test.each(scale(['windowed'], ['windowed', 'anthropic']))(
    'keeps a turn within a configured window: %s',
    async (agent) => {
      const { id, ask, seen } = converse(agent, 4000, reading(16));
      const result = await ask('Read them all.');
      expect(result).toMatchObject({ status: 'completed', usage: { totalTokens: seen.tokens } });
      expect(seen.refused).toBe(0);
      expect(seen.summaries.length).toBeGreaterThan(1);

      // The server has refused any call without its result. Between compactions, each prompt extends the one before.
      const breaks = seen.steps.filter(
        (request, index) => !promptOf(request).startsWith(promptOf(seen.steps[index - 1])),
      );
      const [stored] = await harness.sql(
        `select (select count(*)::int from countersign.messages where conversation_id = $1) as messages,
        (select count(*)::int from countersign.events join countersign.turns on id = turn_id
          where conversation_id = $1 and type = 'compaction.completed') as compactions`,
        [id],
      );
      expect(stored).toEqual({ messages: 1 + 16 * 3 + 1, compactions: breaks.length });
      expect(breaks.length).toBeLessThanOrEqual(5);
      const last = promptOf(seen.steps.at(-1));
      expect(last).toContain(`Summary ${seen.summaries.length}.`);
      expect(last).toContain('Read them all.');
      expect(promptOf(seen.summaries[1])).toContain('Summary 1.');
      // Each result is either in the last prompt or was summarised, and only once.
      const everything = [...seen.summaries.map(promptOf), last].join();
      for (let step = 1; step <= 16; step++) expect(everything.split(`b${step} lorem`)).toHaveLength(2);
    },
  );

  test('learns from earlier turns how the model counts', async () => {
    const dense = stage.conversation('windowed', (request) => ({
      text: 'Noted.',
      usage: { inputTokens: tokensOf(request) * 4, outputTokens: 1 },
    }));
    for (let turn = 0; turn < 7; turn++) await dense.ask('7'.repeat(500));
    expect(dense.requests.some(isSummary)).toBe(true);
  });

  test('drops a reply to a prompt that the server cut in silence, and compacts', async () => {
    let steps = 0;
    const chat = stage.conversation('plain', (request) => {
      const inputTokens = Math.min(tokensOf(request), 2000);
      const usage = { inputTokens, outputTokens: 5 };
      if (isSummary(request)) return { text: 'A summary.', usage };
      if (tokensOf(request) > 4000) return { text: 'A guess.', usage };
      return { ...(steps++ < 2 ? calls(read(`a${steps}`, steps === 1 ? 5000 : 12_000)) : { text: 'Done.' }), usage };
    });
    expect(await chat.ask()).toMatchObject({ status: 'completed', text: 'Done.' });
    expect(chat.requests.some(isSummary)).toBe(true);
  });

  test("keeps within Ollama's own window, with none configured", async () => {
    const turn = await harness.client.start({ agent: 'ollama', message: 'Read them all.' });
    expect(await turn.result()).toMatchObject({ status: 'completed' });
    expect(ollama.requests.some(isSummary)).toBe(true);
    expect(
      ollama.requests.filter(
        ({ messages, body }) => messages.length < body.messages.filter(({ role }) => role !== 'system').length,
      ),
    ).toEqual([]);
  });

  test("follows a reply that the window cut off, and Claude's bound thinking survives that, a new tool and a deploy", async () => {
    const ask = async (data: number) =>
      (await harness.client.start({ agent: 'claude', conversationId: 'bound', message: 'Go on.', data })).result();
    const { status, text, usage } = await ask(1);
    expect([status, text, usage.totalTokens]).toEqual(['completed', 'Done.', 15 * claude.requests.length]);
    expect(claude.requests.some(isSummary)).toBe(true);
    expect(claude.requests[1]?.tools.map(({ name }) => name)).toContain('read_output');
    const thoughts = () => JSON.stringify(claude.requests.at(-1)?.body).match(/Thought \d+/g);
    const last = `Thought ${claude.requests.length}`;
    await ask(1);
    expect(thoughts()).toEqual([last]);
    expect(await ask(2)).toMatchObject({ status: 'completed' });
    expect([thoughts(), claude.refusals]).toEqual([null, []]);
    expect(JSON.stringify(await harness.client.conversation('bound').transcript())).not.toContain('provenance');
  });

  test.each([400, 500])('follows an HTTP %i in words that nobody has listed, and counts each reply', async (status) => {
    const fits = (request: ScriptedRequest) => tokensOf(request) <= 4000;
    const { ask, requests } = stage.conversation('hasty', (request) =>
      fits(request) ? 'Noted.' : { status, error: 'Zu viele Zeichen.' },
    );
    let tokens = 0;
    for (let turn = 0; turn < 4; turn++) {
      const result = await ask('x'.repeat(5000));
      expect(result).toMatchObject({ status: 'completed' });
      tokens += result.usage.totalTokens;
    }
    expect(requests.some(isSummary)).toBe(true);
    expect(tokens).toBe(15 * requests.filter(fits).length);
  });

  test('never happens against a guessed window', async () => {
    const { ask, seen } = converse('plain', Infinity, (number) => (number > 1 ? { text: 'Done.' } : calls(read('a'))));
    await ask('x'.repeat(4_000_000));
    await ask();
    expect(seen.summaries).toEqual([]);
  });

  test('follows a refusal as too long, and lasts into the next turn on another worker', async () => {
    const { ask, seen } = converse('plain', 4000, reading(8));
    expect(await ask()).toMatchObject({ status: 'completed' });
    const { refused } = seen;
    expect(refused).toBeGreaterThan(0);
    expect(await ask('And now?', { taskQueue: otherQueue })).toMatchObject({ status: 'completed' });
    expect(seen.refused).toBe(refused);
    expect(promptOf(seen.steps.at(-1)).startsWith(promptOf(seen.steps.at(-2)))).toBe(true);
  });

  test('leaves a request that cannot fit to fail, and then summarises all of it in parts', async () => {
    const { ask, seen } = converse('plain', 4000, () => ({ text: 'Done.' }));
    const huge = Array.from({ length: 8000 }, (_, index) => `${index}😀`).join(' ');
    expect(await ask(huge)).toMatchObject({ status: 'failed', code: 'too_long' });
    expect(seen.summaries).toEqual([]);
    expect(await ask('Never mind.')).toMatchObject({ status: 'completed' });
    const parts = seen.summaries.map((request) => promptOf(request).match(/within a line:\n(.*)\n\nWrite/s)?.[1]);
    expect(parts.length).toBeGreaterThan(3);
    expect(parts.join('')).toBe(JSON.stringify({ user: huge }));
  });

  test('summarises the last step too when that alone is too long', async () => {
    const { ask, seen } = converse('plain', 2000, (number) =>
      number > 1 ? { text: 'Done.' } : calls(read('a', 12_000)),
    );
    expect(await ask('Read it.')).toMatchObject({ status: 'completed' });
    expect(seen.steps[1]?.messages.map(({ role }) => role)).toEqual(['user']);
    expect(promptOf(seen.steps[1])).toContain('Read it.');
  });

  test.each([
    ['every step', (request: ScriptedRequest) => (isSummary(request) ? 'Summary.' : tooLong), 'too_long'],
    ['every request', () => tooLong, 'too_long'],
    ['an empty summary', (request: ScriptedRequest) => (isSummary(request) ? { text: ' ' } : tooLong), 'empty_reply'],
  ])('cannot loop on a provider that fails with %s', async (_, reply, code) => {
    const { ask, requests } = stage.conversation('plain', (request, index) =>
      index < 5 ? calls(read('a', 4000)) : reply(request),
    );
    expect(await ask()).toMatchObject({ status: 'failed', code });
    expect(requests.length).toBeLessThan(35);
  });

  test('is not repeated for each step when the instructions fill the window', async () => {
    const { ask, seen } = converse('crowded', 4000, (number) =>
      number > 4 ? { text: 'Done.' } : calls(read('a', 10)),
    );
    expect(await ask()).toMatchObject({ status: 'completed' });
    expect(seen.summaries).toEqual([]);
  });

  test('happens once when a tool asks for it', async () => {
    const script = [calls(read('first')), calls(call('compact_context')), calls(read('second')), { text: 'Done.' }];
    const { id, ask, seen } = converse('plain', Infinity, (number) => script[number - 1] ?? {});
    expect(await ask()).toMatchObject({ status: 'completed' });
    expect(seen.summaries.map(({ instructions }) => instructions.endsWith('Keep the ids.'))).toEqual([true]);
    expect(promptOf(seen.steps[2])).toContain('Summary 1.');
    expect(promptOf(seen.steps[2])).not.toContain('first lorem');
    expect(
      await harness.sql('select key from countersign.conversation_state where conversation_id = $1', [id]),
    ).toEqual([]);
  });

  test('shows system messages word for word, and is forgotten by a clear', async () => {
    const { id, ask, seen } = converse('windowed', 4000, reading(8));
    const conversation = harness.client.conversation(id);
    await conversation.append({ role: 'system', content: 'Never refund twice.' });
    await ask();
    expect(promptOf(seen.steps.at(-1))).toContain('Summary');
    expect(seen.steps.at(-1)?.instructions).toContain('Never refund twice.');
    await conversation.clear();
    await ask('Afresh.');
    expect(promptOf(seen.steps.at(-1))).toBe('Afresh.');
  });
});

describe.concurrent("a worker's transcript", () => {
  test('is not read again, in this turn or the next, nor is what the worker wrote itself', async () => {
    const { ask, requests } = stage.conversation('plain', [{ text: 'original', ...calls(call('tamper')) }, 'Done.']);
    await ask('original');
    await ask();
    expect(requests.map((request) => promptOf(request).split('original').length - 1)).toEqual([1, 2, 2]);
    await ask('Again.', { taskQueue: otherQueue });
    expect(promptOf(requests[3])).toContain('tampered');
  });

  test("takes in another worker's turns", async () => {
    const { ask, requests } = stage.conversation('plain', (_, index) => `reply ${index}`);
    await ask('one');
    await ask('two', { taskQueue: otherQueue });
    await ask('three');
    expect(promptOf(requests[2])).toBe('one\nreply 0\ntwo\nreply 1\nthree');
  });

  test('forgets what a restored backup has lost', async () => {
    const { id, ask, start, requests } = stage.conversation('plain', (_, index) => `reply ${index}`);
    await ask('one');
    const lost = await start('lost');
    await (await harness.temporal()).workflow.getHandle(lost.id).result();
    await harness.sql('delete from countersign.events where turn_id = $1', [lost.id]);
    await harness.sql('delete from countersign.turns where id = $1', [lost.id]);
    await harness.sql('delete from countersign.messages where conversation_id = $1 and turn_position = 2', [id]);
    await harness.sql('update countersign.conversations set last_position = 1 where id = $1', [id]);
    await ask('two', { taskQueue: otherQueue });
    await ask('three');
    expect(promptOf(requests[3])).toBe('one\nreply 0\ntwo\nreply 2\nthree');
  });
});
