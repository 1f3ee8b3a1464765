import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Action, type Agent, defineAgenticTool, defineTool, subAgent } from 'countersign';
import { ruleOn } from 'countersign/testing';
import { toolBox } from 'countersign/tools';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { onCleanup, temporaryFolder, until } from '../../support/index.js';
import { createProject } from '../../system/cli/support.js';

const secret = 'sk-test-0123456789';
const requested: string[] = [];
let harness: Harness;
let root: string;
let site: string;
let reader: Agent;

const fetch = (path: string) => call('webfetch', { url: site + path });

const copy = defineAgenticTool({
  name: 'copy',
  description: '',
  input: z.object({ from: z.string(), to: z.string().optional() }),
  acceptsMasks: true,
  async run({ from, to }, { call, once }) {
    const content = from === 'once' ? await once('load', () => secret) : (await call('read', { path: from })).value;
    const saved = await (to ? call('write', { path: to, content }) : call('save', { content }));
    return saved.ok ? 'saved' : saved.code;
  },
});

beforeAll(async () => {
  [harness, root] = await Promise.all([createHarness(), temporaryFolder()]);
  const server = createServer((request, response) => {
    requested.push(request.url);
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<p>${'word '.repeat(30_000)}<a href="/linked">on</a>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  site = `http://${host}`;
  const search = { search: async (query) => [{ title: query, url: `${site}/found` }] };
  const box = (more = {}) => toolBox('all', { root, search, fetch: { allowLocal: [host], ...more } });
  const plain = (name, effect) =>
    defineTool({ name, description: '', input: z.looseObject({}), effect, run: (i) => i });
  const helper = harness.agent({ name: 'helper', tools: box() });
  const tools = [...box(), plain('echo', 'read-only'), subAgent(helper, { description: 'Helps' })];
  reader = harness.agent({ name: 'reader', instructions: () => `The manual is at ${site}/manual.`, tools });
  await harness.worker({
    redact: [secret],
    agents: [
      reader,
      harness.agent({ name: 'listed', tools: box({ allowedDomains: [host] }) }),
      harness.agent({
        name: 'free',
        tools: [...box(), plain('save', 'mutating'), copy],
        policy: () => Action.execute(),
      }),
    ],
  });
});

async function run(agent, script, options = {}) {
  const turn = await harness.start(agent, script, options);
  const settled = async () =>
    (await harness.client.waiting({ turnId: turn.id })).length > 0 || (await turn.describe()).status === 'completed';
  await until(settled, 'the turn to end or wait');
  return Object.assign(turn, { waiting: await harness.client.waiting({ turnId: turn.id }) });
}

describe.concurrent('webfetch with no policy', () => {
  test("runs for a URL from the user, the instructions, a search or a page's cut part", async () => {
    const script = [
      calls(fetch('/given'), fetch('/manual'), call('WebSearch', { query: 'docs' })),
      calls(fetch('/found'), fetch('/linked')),
    ];
    const turn = await run('reader', script, { message: `Read ${site}/given.` });
    expect([turn.waiting, turn.errors()]).toEqual([[], Array(5).fill(undefined)]);
    expect(requested).toEqual(expect.arrayContaining(['/given', '/manual', '/found', '/linked']));
  });

  test.each([
    ['made up', () => [], '/given?data=private'],
    ['that a tool echoed', (url) => [calls(call('echo', { url }))], '/echoed'],
    ['that a search echoed', (query) => [calls(call('websearch', { query }))], '/searched'],
    [
      'hidden in a fragment',
      (url) => [calls(fetch(`/given#](${url.replace('http', 'ht\ttp').replace('127', '1\t27')}`))],
      '/hidden',
    ],
  ])('waits for a URL %s, and fetches it once approved', async (_, before, path) => {
    const turn = await run('reader', [...before(site + path), calls(fetch(path))], { message: `See ${site}/given` });
    expect(turn.waiting).toMatchObject([{ status: 'awaiting-approval', input: { url: site + path } }]);
    expect(requested).not.toContain(path);
    await harness.client.approve(turn.waiting[0].id, { by: 'approver' });
    await turn.result();
    expect(requested).toContain(path);
  });

  test('waits for a URL in an attached file', async () => {
    writeFileSync(join(root, 'mail.txt'), `${site}/attached`);
    const turn = await run('reader', [calls(fetch('/attached'))], { attachments: ['mail.txt'] });
    expect(turn.waiting).toHaveLength(1);
  });

  test("knows the user's URL after compaction, and takes none from the summary", async () => {
    const options = { conversationId: 'compacted' };
    const unlessSummarising = (reply) => (request) => (request.tools.length === 0 ? `See ${site}/summary` : reply);
    await run('reader', [unlessSummarising('Noted.')], { ...options, message: `Later, read ${site}/early` });
    await run('reader', [unlessSummarising(calls(call('compact_context')))], options);
    const turn = await run('reader', [unlessSummarising(calls(fetch('/early'), fetch('/summary')))], options);
    const shown = JSON.stringify(turn.requests.at(-1).body);
    expect([shown.includes('/early'), shown.includes('/summary')]).toEqual([false, true]);
    expect(turn.waiting.map(({ input }) => input.url)).toEqual([`${site}/summary`]);
  });

  test("lets a sub-agent fetch the user's URL, and not one from its task", async () => {
    const task = harness.script(
      [calls(fetch('/delegated'), fetch('/task'))],
      `Read ${site}/delegated and ${site}/task`,
    );
    const options = { message: `Have ${site}/delegated read.` };
    const turn = await harness.start('reader', [calls(call('helper', { task: task.message }))], options);
    const waiting = await until(async () => {
      const found = await harness.client.waiting({ turnId: turn.id });
      return found.some(({ tool }) => tool === 'webfetch') && found;
    }, 'the sub-agent to wait');
    expect(waiting.flatMap(({ input }) => input.url ?? [])).toEqual([`${site}/task`]);
  });

  test.each(['listed', 'free'])('is not asked about when the agent is %s', async (agent) => {
    expect((await run(agent, [calls(fetch(`/${agent}`))])).errors()).toEqual([undefined]);
    expect(requested).toContain(`/${agent}`);
  });

  test('is ruled on alike by `policy check`', async () => {
    const script = [calls(fetch('/checked'), fetch('/unchecked'))];
    await run('reader', script, { message: `Read ${site}/checked`, tenant: 'checked' });
    const config = `import { defineAgent, defineConfig } from 'countersign';
      import { toolBox } from 'countersign/tools';
      const model = ${JSON.stringify(harness.server.model())};
      export default defineConfig({ agents: [defineAgent({ name: 'reader', model, tools: toolBox('read-only') })] });`;
    const project = await createProject({ 'countersign.config.ts': config }, harness.env);
    const { stdout } = await project.run(['policy', 'check', '--tenant', 'checked', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ checked: 2, changed: 0 });
  });

  test('is ruled on alike in a test', async () => {
    const rule = async (path) => (await ruleOn(reader, { tool: 'webfetch', input: { url: site + path } })).type;
    expect([await rule('/manual'), await rule('/other')]).toEqual(['execute', 'require-approval']);
  });
});

test('a secret that the model reads masked survives every way of writing it back', async () => {
  writeFileSync(join(root, 'app.conf'), `key=${secret}\nport=1\n`);
  const content = 'key=[redacted]\nport=2\n';
  const turn = await run('free', [
    calls(call('save', { note: 'Nothing is [redacted] yet' }), call('read', { path: 'app.conf' })),
    calls(
      call('write', { path: 'app.conf', content }),
      call('bash', { command: `cat > app.conf <<EOF\n${content}EOF` }),
      call('save', { content }),
      call('write', { path: 'moved.conf', content }),
    ),
  ]);
  const codes = turn.errors().map((error) => error?.code);
  expect(codes).toEqual([...Array(3).fill(undefined), ...Array(3).fill('invalid_input')]);
  expect(readFileSync(join(root, 'app.conf'), 'utf8')).toBe(`key=${secret}\nport=2\n`);
  expect(JSON.stringify([await turn.calls(), turn.requests.at(-1).body])).not.toContain(secret);
});

test.each([
  ['secret.conf', 'invalid_input'],
  ['once', 'invalid_input'],
  ['plain.conf', 'saved'],
])('an agentic tool that saves what it got from %s is told %s', async (from, text) => {
  writeFileSync(join(root, 'secret.conf'), `key=${secret}\n`);
  writeFileSync(join(root, 'plain.conf'), 'port=1\n');
  const turn = await run('free', [calls(call('copy', { from }))]);
  expect((await turn.calls())[0].result).toMatchObject({ text });
});

test('an agentic tool cannot copy a masked secret to another file', async () => {
  writeFileSync(join(root, 'old.conf'), `key=${secret}\n`);
  const turn = await run('free', [calls(call('copy', { from: 'old.conf', to: 'new.conf' }))]);
  expect((await turn.calls())[0].result).toMatchObject({ text: 'invalid_input' });
  expect(existsSync(join(root, 'new.conf'))).toBe(false);
});
