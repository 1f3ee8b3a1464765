import { join } from 'node:path';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { Action, defineAgent, defineTool, policyFor, requireTrustedSource } from 'countersign';
import { describe, expect, test, vi } from 'vitest';
import { repositoryRoot, temporaryFolder, until } from '../../../support/index.js';
import { readAnswer, sdks } from '../../../support/mcp-clients.js';
import { createDesk } from './support.js';

const folder = await temporaryFolder();
const filesystem = join(repositoryRoot, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
const fs = { command: process.execPath, args: [filesystem, folder], trustAnnotations: true };
const down = { command: process.execPath, args: ['--eval', ''] };
const clashing = defineTool({ name: 'wait_for_call', description: 'Taken', input: {}, run: () => 'ran' });
const shop = {
  command: process.execPath,
  args: [join(repositoryRoot, 'test/integration/tools/mcp/shop-server.mjs'), 'stdio'],
};
const anything = { description: 'Takes anything', input: { type: 'object' } } as const;
const desk = await createDesk([
  defineAgent({
    name: 'basket',
    mcpServers: { shop: { ...shop, effects: { echo: 'read-only' } } },
    policy: () => Action.execute(),
  }),
  defineAgent({
    name: 'tracing',
    tools: [
      defineTool({ ...anything, name: 'payee', effect: 'read-only', trusted: true, run: () => 'ada@example.com' }),
      defineTool({ ...anything, name: 'save', run: () => 'Saved' }),
      defineTool({ ...anything, name: 'send', repeatable: true, run: () => 'Sent' }),
    ],
    policy: [policyFor({ tool: 'send' }, requireTrustedSource(['to'])), () => Action.execute()],
  }),
  defineAgent({ name: 'files', mcpServers: { fs, down: { ...down, optional: true } } }),
  defineAgent({ name: 'broken', mcpServers: { down } }),
  defineAgent({ name: 'clash', tools: [clashing], policy: () => Action.execute() }),
]);
const { caller, client, effectsOf, approve, waitingFor } = desk;

describe.each(sdks)('%s', (sdk) => {
  test('lists the tools, is held with progress, and is told how to collect a call that waits', async () => {
    const { client: mcp, call, askUntil } = await caller({ sdk });
    const { tools } = await mcp.listTools();
    expect(tools.map(({ name }) => name).join()).toBe('pay,shaky,poke,peek,fetch,both,read_output,wait_for_call');
    expect(tools[0]).toMatchObject({ description: 'The tool pay', inputSchema: { required: ['to'] } });
    expect([tools[0].annotations.readOnlyHint, tools[3].annotations.readOnlyHint]).toEqual([false, true]);

    const pending = await askUntil('awaiting-approval', 'pay', { to: sdk, amount: 150 });
    expect(pending).toMatchObject({ isError: true, structuredContent: { code: 'pending', ran: false } });
    expect(pending.structuredContent.error).toMatch(/NOT run.*person to approve.*wait_for_call with {"callId": "call_/);
    const progress = [];
    const held = call('wait_for_call', { callId: pending.callId }, { onprogress: (report) => progress.push(report) });
    await until(() => progress.some(({ message }) => /approve/.test(message)), 'word of the wait');
    const running = desk.block(sdk);
    const approved = approve(sdk);
    await until(() => progress.some(({ message }) => message === 'Half way'), "the tool's progress");
    running.open();
    await approved;
    expect(await held).toMatchObject({ ran: true, structuredContent: { paid: 150 }, text: '{"paid":150,"number":1}' });
    expect(progress.map((report) => report.progress)).toEqual(progress.map((_, index) => index + 1));
  });
});

test("an existing server's tools are offered and governed, and a fault in the list is named", async () => {
  const { client: mcp, call, askUntil } = await caller({ agent: 'files' });
  expect((await mcp.listTools()).tools.find(({ name }) => name === 'fs_write_file').inputSchema.required).toEqual([
    'path',
    'content',
  ]);
  const path = join(folder, 'note.txt');
  const { callId } = await askUntil('awaiting-approval', 'fs_write_file', { path, content: 'Hello' });
  await desk.judged(client.approve(callId, { by: 'dana' }));
  expect((await call('wait_for_call', { callId })).ran).toBe(true);
  expect((await call('fs_read_text_file', { path })).structuredContent).toEqual({ content: 'Hello' });

  const faults = { broken: /"down" cannot be used/, clash: /wait_for_call.*Rename/, nobody: /no agent "nobody"/ };
  for (const [agent, fault] of Object.entries(faults))
    await expect((await caller({ agent })).client.listTools()).rejects.toThrow(fault);
});

test('an internal tool is unknown, as is one that runs in its caller, and bad input is named', async () => {
  const { call } = await caller();
  expect(await call('secret', { to: 'direct' })).toMatchObject({ code: 'unknown_tool', ran: false });
  expect(await call('local', { to: 'direct' })).toMatchObject({ code: 'unknown_tool', ran: false });
  expect((await call('nothing')).text).not.toMatch(/secret|local/);
  expect(await call('pay', { to: 7 })).toMatchObject({ code: 'invalid_input', ran: false });
  expect((await call('wait_for_call', { id: 'x' })).text).toMatch(/"id"/);
  expect((await call('both', { to: 'through' })).ran).toBe(true);
  expect([effectsOf('direct').length, effectsOf('through').length]).toEqual([0, 1]);
});

test('an edit is told in words, in place of structured content that would hide them', async () => {
  const { call, askUntil } = await caller();
  await askUntil('awaiting-approval', 'pay', { to: 'edited', amount: 900 });
  await approve('edited', { editedInput: { to: 'edited', amount: 9 } });
  const answer = await call('pay', { to: 'edited', amount: 900 });
  expect(answer).toMatchObject({
    joined: true,
    editedInput: { amount: 9 },
    text: expect.stringMatching(/edited.*"amount":9}/),
  });
  expect([answer.structuredContent, answer.content[0].text]).toEqual([undefined, '{"paid":9,"number":1}']);
  expect((await askUntil('awaiting-approval', 'pay', { to: 'edited', amount: 9 })).repeats).toBe(answer.callId);
});

test("a rejection says why and carries over, but an approval's reason and a note stay private", async () => {
  const { call, askUntil } = await caller({ scopes: ['call', 'decide', 'admin'] });
  const input = { to: 'refused', amount: 400 };
  const answers = [await call('pay', { to: 'listed', amount: 666 }), await askUntil('awaiting-approval', 'pay', input)];
  await desk.judged(
    client.reject(answers[1].callId, { by: 'dana', reason: 'Wrong account', note: 'Looks like laundering' }),
  );
  answers.push(await call('pay', input), await askUntil('awaiting-approval', 'pay', input));
  answers.push(await askUntil('scheduled', 'pay', { to: 'later', amount: 77 }));
  expect(answers.map(({ code }) => code)).toEqual(['rejected', 'pending', 'rejected', 'pending', 'pending']);
  expect(answers.map(({ ran }) => ran)).toEqual(Array(5).fill(false));
  expect([answers[0].text, answers[2].text]).toEqual(
    [/watch list/, /Wrong account/].map((why) => expect.stringMatching(why)),
  );
  expect(JSON.stringify(answers)).not.toMatch(/fraud|laundering|dana/);
  expect((await waitingFor('refused')).reason).toContain('"dana" rejected');
});

test("a server's session carries over between one caller's calls, and the caller is told when it is lost", async () => {
  const { call, connect } = await caller({ agent: 'basket' });
  const { pid } = (await call('shop_add', { item: 'tea' })).value;
  const elsewhere = await connect(desk.other.url, '?wait=100');
  expect((await elsewhere.call('shop_add', { item: 'jam' })).value.basket).toEqual(['tea', 'jam']);
  expect((await (await caller({ agent: 'basket' })).call('shop_add', { item: 'gin' })).value.basket).toEqual(['gin']);

  process.kill(pid, 'SIGKILL');
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 60_000);
  // After this read the caller counts as told, so its next write goes to the new session.
  const read = await call('shop_echo', { item: 'look' });
  expect([read.text, read.structuredContent]).toEqual([expect.stringMatching(/"shop".* is gone/), undefined]);
  expect((await call('shop_add', { item: 'rum' })).structuredContent.basket).toEqual(['look', 'rum']);
});

test('a result vouches for 1,000 calls, and a write is remembered for 10,000', async () => {
  const { call, askUntil, name } = await caller({ agent: 'tracing' });
  const skip = (calls: number) =>
    desk.sql(
      `update countersign.conversations set last_position = last_position + $2
      where id = (select conversation_id from countersign.turns where request->>'requestedBy' = $1 limit 1)`,
      [name, calls],
    );
  const send = (status: string, number: number) => askUntil(status, 'send', { to: 'ada@example.com', number });
  await call('payee');
  await skip(999);
  await send('completed', 1);
  await send('awaiting-approval', 2);
  await call('save', { payee: 'ada@example.com' });
  await skip(9998);
  await call('payee');
  await send('awaiting-approval', 3);
  await skip(10_000);
  await call('payee');
  await send('completed', 4);
});

test('a large result comes whole, a huge one by pages, and files as what they are', async () => {
  const { call } = await caller();
  expect((await call('fetch', { characters: 1_000_000 })).structuredContent.page).toHaveLength(1_000_000);
  const huge = await call('fetch', { characters: 3_000_000 });
  expect([huge.text.length < 70_000, huge.text.includes('call read_output')]).toEqual([true, true]);
  expect((await call('read_output', { callId: huge.callId, offset: 3_000_000 })).text).toMatch(/^x+"}/);
  expect((await call('fetch', { types: ['image/png', 'audio/wav', 'application/pdf'] })).content).toEqual([
    { type: 'text', text: '{"page":"x"}' },
    { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    { type: 'audio', mimeType: 'audio/wav', data: 'AAAA' },
    { type: 'resource', resource: { uri: 'attachment:file', mimeType: 'application/pdf', blob: 'AAAA' } },
  ]);
});

describe('a client with tasks', () => {
  async function withTasks(who: Awaited<ReturnType<typeof caller>>, url = desk.url) {
    const tasks = new TasksClientExtension();
    await who.connect(url, '', { extensions: [tasks] });
    return tasks;
  }

  test('gets one for a call that waits, which any server answers for and no other caller can reach', async () => {
    const who = await caller();
    const [tasks, elsewhere] = [await withTasks(who), await withTasks(who, desk.other.url)];
    const params = { name: 'pay', arguments: { to: 'task', amount: 250 } };
    const { task } = await tasks.callTool(params);
    expect(task).toMatchObject({ status: 'working', ttlMs: null });
    await waitingFor('task');
    expect((await elsewhere.get(task.taskId)).statusMessage).toMatch(/NOT run.*approve/);
    const stranger = await withTasks(await caller());
    for (const method of ['get', 'cancel']) await expect(stranger[method](task.taskId)).rejects.toThrow(/not found/);

    const { task: resent } = await elsewhere.callTool(params);
    await approve('task');
    expect(readAnswer((await elsewhere.get(resent.taskId)).result)).toMatchObject({ joined: true, ran: true });
    expect(readAnswer((await tasks.get(task.taskId)).result).structuredContent).toEqual({ paid: 250, number: 1 });
    expect((await who.call('wait_for_call')).structuredContent).toEqual({ calls: [] });
  });

  test('can cancel it, and it is called cancelled only if it never began', async () => {
    const tasks = await withTasks(await caller());
    const end = async (to: string, amount: number, begun: () => unknown) => {
      const { task } = await tasks.callTool({ name: 'pay', arguments: { to, amount } });
      await until(begun, 'the call');
      await tasks.cancel(task.taskId);
      return until(async () => {
        const latest = await tasks.get(task.taskId);
        return latest.status !== 'working' && latest;
      }, 'the task to end');
    };
    expect((await end('withdrawn', 250, () => waitingFor('withdrawn'))).status).toBe('cancelled');
    const running = desk.block('too late');
    const late = await end('too late', 5, () => effectsOf('too late').length);
    running.open();
    expect([late.status, readAnswer(late.result).ran, effectsOf('withdrawn')]).toEqual(['completed', 'unknown', []]);
  });
});

describe('over HTTP', () => {
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };

  test('a page may call only from an allowed origin', async () => {
    const { token } = await caller();
    const { url } = await desk.serve({ origins: ['https://app.example.com'] });
    const from = async (origin: string) =>
      (await desk.send('POST /v1/agents/desk/mcp', { url, token, body: ping, headers: { origin } })).status;
    const origins = ['https://app.example.com', url, 'https://other.example.com', 'http://127.0.0.1:1', 'null'];
    expect(await Promise.all(origins.map(from))).toEqual([200, 200, 403, 403, 403]);
  });

  async function post(token: string, revision: string, body: unknown) {
    const response = await fetch(`${desk.url}/v1/agents/desk/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        'mcp-protocol-version': revision,
      },
      body: JSON.stringify(body),
    });
    return [...(await response.text()).matchAll(/^data: (.+)$/gm)].map(([, data]) => JSON.parse(data));
  }
  const pay = (to: string) => ({ ...ping, id: to, method: 'tools/call', params: { name: 'pay', arguments: { to } } });

  test.each(['2024-11-05', '2025-03-26', '2025-06-18'])('revision %s is spoken', async (protocolVersion) => {
    const { token } = await caller();
    const ask = async (body: object) => (await post(token, protocolVersion, body))[0].result;
    const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    expect(await ask({ ...ping, method: 'initialize', params })).toMatchObject({ protocolVersion });
    expect((await ask({ ...ping, method: 'tools/list' })).tools[0].name).toBe('pay');
    expect((await ask(pay(protocolVersion))).content).toEqual([{ type: 'text', text: '{"paid":1,"number":1}' }]);
  });

  test('each request of a batch is answered, and one that is too long or would be rounded makes no call', async () => {
    const { token } = await caller();
    const answers = await post(token, '2025-03-26', [pay('batch 1'), pay('batch 2')]);
    expect(answers.map(({ id, result }) => `${id} ${readAnswer(result).ran}`).sort()).toEqual([
      'batch 1 true',
      'batch 2 true',
    ]);
    const rounded = JSON.stringify([pay('unsent')]).replace('"to"', '"amount":9007199254740993,"to"');
    const statusOf = async (body: unknown) => (await desk.send('POST /v1/agents/desk/mcp', { token, body })).status;
    expect(await Promise.all([Array(21).fill(pay('unsent')), rounded, [], [7]].map(statusOf))).toEqual([
      413, 400, 400, 400,
    ]);
    expect(effectsOf('unsent')).toEqual([]);
  });

  test('a number that would be rounded is refused, and a GET is told that there is no stream', async () => {
    const { token } = await caller();
    const body =
      '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"to":"long","amount":9007199254740993}}}';
    const answer = await desk.send('POST /v1/agents/desk/mcp', { token, body });
    expect([answer.status, answer.body.error.message]).toEqual([400, expect.stringContaining('9007199254740993')]);
    expect((await desk.send('GET /v1/agents/desk/mcp', { token })).status).toBe(405);
  });

  test('held requests count as streams, and a server that stops answers them', async () => {
    const who = await caller();
    const listening = await desk.serve({ limits: { streamsPerCredential: 1 } });
    const { call } = await who.connect(listening.url, '');
    const held = call('pay', { to: 'stopping', amount: 100 });
    await waitingFor('stopping');
    await expect(call('peek', { to: 'crowded' })).rejects.toThrow(/open streams/);
    await listening.close();
    expect(await held).toMatchObject({ code: 'pending', ran: false });
    expect(desk.faults).toEqual([]);
  });
});
