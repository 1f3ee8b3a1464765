import { defineTool, toolOutput } from 'countersign';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, eventsOf } from '../../support/harness.js';
import { createProject } from '../../system/cli/support.js';

const harness = await createHarness();
const { client, server, sql } = harness;
let rules = 'Be brief.';
const audio = { type: 'file', mediaType: 'audio/wav', data: 'AAAA' } as const;
const tools = [
  defineTool({ name: 'pay', description: 'Pays.', input: z.object({}), run: () => 'Paid' }),
  defineTool({
    name: 'listen',
    description: 'Listens.',
    input: z.object({}),
    effect: 'read-only',
    run: () => toolOutput({ files: [audio] }),
  }),
];
await harness.worker({
  redact: ['the-secret-word'],
  agents: [
    harness.agent({ name: 'changing', instructions: () => rules, tools, settings: { temperature: 0.5 } }),
    harness.agent({ name: 'personal', instructions: ({ data }) => `You serve ${data.name}.`, tools }),
    harness.agent({
      name: 'text',
      model: { ...server.model(), toolCalls: 'text' },
      instructions: 'Say the-secret-word.',
      tools,
    }),
    harness.agent({
      name: 'falling',
      model: { ...server.model(), id: 'first' },
      fallbackModel: { ...server.model('openai'), id: 'second' },
      retry: { attempts: 1 },
    }),
    harness.agent({ name: 'small', contextWindow: 3000 }),
  ],
});
const finished = async (...start: Parameters<typeof harness.start>) => {
  const turn = await harness.start(...start);
  await turn.result();
  return turn;
};

test('each step gives what it was sent, whatever has changed since', async () => {
  const turn = await harness.start('changing', [calls(call('listen'), call('pay'))]);
  const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
  rules = 'Be \u0000 kind \ud800.\u001b[2J';
  await client.approve(id, { by: 'ann' });
  await turn.result();
  await finished('changing', [], { conversationId: turn.conversationId });
  await client.conversation(turn.conversationId).clear();

  const [first, second] = [await turn.request(1), await turn.request(2)];
  const { provider, id: modelId } = server.model();
  expect(first).toEqual({
    model: `${provider}:${modelId}`,
    instructions: turn.requests[0].instructions,
    tools: turn.requests[0].tools.map(({ name, description }) => ({
      name,
      description,
      inputSchema: expect.any(Object),
    })),
    messages: [{ role: 'user', parts: [{ type: 'text', text: turn.message }] }],
    settings: { temperature: 0.5, providerOptions: {} },
  });
  expect([first.instructions, second.instructions]).toEqual(['Be brief.', rules]);
  const [leftOut, paid] = turn.results().map(({ text }) => text);
  expect(leftOut).toContain('Left out');
  expect(second.messages).toMatchObject([
    first.messages[0],
    { role: 'assistant', parts: [{ name: 'listen' }, { name: 'pay' }] },
    { result: { blocks: [{ type: 'text', text: leftOut }] } },
    { result: { text: paid } },
  ]);
  await expect(turn.request(3)).rejects.toThrow('it has taken 2 steps');
  await expect(turn.request(0)).rejects.toThrow('counted from 1');

  const project = await createProject({}, harness.env);
  const { stdout } = await project.run(['show', turn.id, '--step', '2']);
  expect(stdout).toMatch(/Instructions\n.*kind[\s\S]*Tool pay[\s\S]*Result of call_\w+\n.*Paid/);
  expect(stdout).not.toContain('\u001b');
});

test('events name the model of each attempt, and reasoning that was left out is not shown as sent', async () => {
  const earlier = await finished('falling', [{ reasoning: 'Hmm.', text: 'Hello.' }]);
  const script = [({ model }) => (model === 'first' ? { status: 503, error: 'No.' } : 'Here.')];
  const turn = await finished('falling', script, { conversationId: earlier.conversationId });
  const steps = (await eventsOf(turn)).filter(({ type }) => type.startsWith('step.'));
  expect(steps.map(({ type, data }) => [type, data.model, data.request])).toEqual([
    ['step.failed', `${server.model().provider}:first`, undefined],
    ['step.completed', 'openai:second', undefined],
  ]);
  expect(JSON.stringify(await client.conversation(turn.conversationId).transcript())).toContain('Hmm.');
  expect(JSON.stringify([turn.requests.at(-1).body, await turn.request(1)])).not.toContain('Hmm.');
});

test('tools that were described in the instructions are shown there, and secrets are not', async () => {
  const turn = await finished('text', []);
  expect(turn.requests[0].instructions).toContain('Pays.');
  expect((await turn.request(1)).instructions).toBe(
    turn.requests[0].instructions.replace('the-secret-word', '[redacted]'),
  );
});

test('a summary is shown in place of what it stood for, also after a clear', async () => {
  const { conversationId } = await finished('small', ['Long. '.repeat(1200)]);
  await finished('small', ['Longer. '.repeat(900)], { conversationId });
  const turn = await finished('small', [], { conversationId });
  await client.conversation(conversationId).clear();
  const texts = (await turn.request(1)).messages.map(({ parts }) => parts[0].text);
  expect(texts[0]).toContain('was summarised');
  expect(texts.join('\n\n')).toBe(
    turn.requests
      .at(-1)
      .messages.map(({ text }) => text)
      .join('\n\n'),
  );
});

test('a prompt is stored once in a tenant, and goes with the last turn that used it', async () => {
  const serve = (tenant: string) => finished('personal', [calls(call('listen'))], { tenant, data: { name: 'Zoë' } });
  const copies = async () => (await sql("select id from countersign.prompts where value like '%Zoë%'")).length;
  const [first, second, other] = await Promise.all([serve('north'), serve('north'), serve('south')]);
  expect(await copies()).toBe(2);
  await client.conversation(first.conversationId).erase();
  await expect(first.request(1)).rejects.toThrow('erased');
  expect([(await second.request(2)).instructions, await copies()]).toEqual(['You serve Zoë.', 2]);
  await client.eraseTenant('north');
  expect([(await other.request(1)).instructions, await copies()]).toEqual(['You serve Zoë.', 1]);
  await sql("update countersign.prompts set value = '\"You serve Zoë well.\"' where value like '%Zoë%'");
  await expect(other.request(1)).rejects.toThrow('changed');
  // A turn is spared while something about it is still to be sent.
  await expect.poll(() => client.prune({ before: new Date(), tenant: 'south' }).then(copies)).toBe(0);
});

test('turns are listed newest first, within their tenant, and start says which were new', async () => {
  const start = { agent: 'personal', tenant: 'listed', data: { name: 'Ann' }, requestedBy: 'ann' };
  const done = await finished('personal', [], start);
  const failed = await finished('personal', [{ status: 401, error: 'No.' }], start);
  const submit = () => client.submit({ ...start, tool: 'pay', turnId: `${done.id}-call` });
  const racers = await Promise.all([submit(), submit(), submit()]);
  expect([done.isNew, ...racers.map(({ isNew }) => isNew).sort()]).toEqual([true, false, false, true]);
  const outsider = await finished('personal', [], { ...start, tenant: 'unlisted' });

  const ids = async (filter: object) => (await client.turns({ tenant: 'listed', ...filter })).map(({ id }) => id);
  expect(await client.turns({ tenant: 'listed' })).toMatchObject([
    { id: racers[0].id, kind: 'calls', title: 'pay' },
    { id: failed.id, status: 'failed', code: 'model_failed' },
    {
      id: done.id,
      status: 'completed',
      title: done.message,
      requestedBy: 'ann',
      steps: 1,
      endedAt: expect.any(String),
    },
  ]);
  expect(await ids({ status: 'open' })).toEqual([racers[0].id]);
  expect(await ids({ agent: 'personal', status: 'completed' })).toEqual([done.id]);
  expect(await ids({ conversationId: failed.conversationId })).toEqual([failed.id]);
  expect(await ids({ after: racers[0].id, limit: 1 })).toEqual([failed.id]);
  expect(await ids({ after: done.id })).toEqual([]);
  await expect(ids({ after: outsider.id })).rejects.toMatchObject({ code: 'not_found' });

  const project = await createProject({}, harness.env);
  expect(await project.run(['turns', '--tenant', 'listed', '--limit', '2'])).toMatchObject({
    stdout: expect.stringMatching(new RegExp(`${failed.id} +failed +personal`)),
    stderr: expect.stringContaining(`--after ${failed.id}`),
  });
});
