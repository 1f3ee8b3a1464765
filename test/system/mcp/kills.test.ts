import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createHarness } from '../../support/harness.js';
import { onCleanup, repositoryRoot, scale, until } from '../../support/index.js';
import { connectMcp, type Sdk, sdks } from '../../support/mcp-clients.js';
import { createProject } from '../cli/support.js';

const config = `
import { appendFileSync } from 'node:fs';
import { Action, defineAgent, defineConfig, defineTool } from 'countersign';
import { z } from 'zod';
console.log('A config may print.');
const pay = defineTool({
  name: 'pay',
  description: 'Pay someone',
  input: z.object({ to: z.string() }),
  run({ to }) {
    console.log('So may a tool.');
    appendFileSync('effects.txt', to + '\\n');
    return { paid: to };
  },
});
export default defineConfig({ agents: [defineAgent({ name: 'desk', tools: [pay], policy: () => Action.requireApproval() })] });
`;
const program = join(repositoryRoot, 'dist/cli/main.js');

async function createDesk() {
  const harness = await createHarness();
  const project = await createProject({ 'countersign.config.mjs': config, 'effects.txt': '' }, harness.env);
  expect((await project.run(['migrate'])).code).toBe(0);
  const { client } = harness;
  return {
    ...harness,
    project,
    /** The first request times out, its server is killed, a person approves, and the client sends the call again. */
    async story(to: string, connect: () => Promise<{ mcp: Awaited<ReturnType<typeof connectMcp>>; kill(): unknown }>) {
      const first = await connect();
      expect((await first.mcp.client.listTools()).tools[0].name).toBe('pay');
      await expect(first.mcp.call('pay', { to }, { timeout: 1000 })).rejects.toThrow(/timed out/i);
      const waiting = await until(async () => (await client.waiting())[0], 'the call to wait');
      await first.kill();
      await client.approve(waiting.id, { by: 'dana', inputHash: waiting.inputHash });
      const second = await connect();
      let answer = await second.mcp.call('pay', { to });
      expect(answer).toMatchObject({ callId: waiting.id, joined: true });
      // On a slow machine, a new worker may take longer than a request is held.
      while (answer.code === 'pending') answer = await second.mcp.call('wait_for_call', { callId: waiting.id });
      expect(answer.value).toEqual({ paid: to });
      const effects = (await readFile(join(project.cwd, 'effects.txt'), 'utf8')).split('\n');
      expect([effects.filter((line) => line === to), await client.waiting()]).toEqual([[to], []]);
      return second;
    },
  };
}

const tried: readonly Sdk[] = scale([sdks[0], sdks[2]], sdks);

describe('over HTTP', async () => {
  const { project, client, story } = await createDesk();
  project.start(['worker']);
  const { secret: token } = await client.tokens.create({ name: 'assistant', scopes: ['call'] });

  test.each(tried)('%s gets a call approved after a time-out and a SIGKILL, with one effect', async (sdk) => {
    const last = await story(sdk, async () => {
      const server = project.start(['serve', '--port', '0']);
      const [url] = await server.waitForOutput(/http:\S+/);
      return { mcp: await connectMcp(sdk, { url: `${url}/v1/agents/desk/mcp`, token }), kill: server.kill };
    });
    await last.kill();
  });
});

describe('over stdio, with the worker in the same process', async () => {
  const { project, env, story } = await createDesk();
  const args = ['mcp', '--project', project.cwd];

  test.each(tried)('%s gets a call approved after a time-out and a SIGKILL, with one effect', async (sdk) => {
    const last = await story(sdk, async () => {
      const mcp = await connectMcp(sdk, { command: process.execPath, args: [program, ...args], env });
      return { mcp, kill: () => process.kill(mcp.pid, 'SIGKILL') };
    });
    await last.mcp.client.close();
  });

  test('a number that would be rounded is refused, and the end of the input ends the process', async () => {
    const child = project.start([...args, '--no-worker', '--agent', 'desk']);
    child.stdin.write(
      '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"to":9007199254740993}}}\r\n',
    );
    await child.waitForOutput(/made no call: the number 9007199254740993/);
    child.stdin.end();
    expect([(await child.exited).code, JSON.parse(child.stdout).id]).toEqual([0, 1]);
  });

  test('each request of a batch is answered', async () => {
    const child = project.start([...args, '--no-worker', '--agent', 'desk']);
    const params = { protocolVersion: '2025-03-26', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
    send({ jsonrpc: '2.0', id: 0, method: 'initialize', params });
    await child.waitForOutput(/"protocolVersion":"2025-03-26"/);
    send(['first', 'second'].map((id) => ({ jsonrpc: '2.0', id, method: 'ping' })));
    await child.waitForOutput(/"id":"second"/);
    child.stdin.end();
    expect([(await child.exited).code, child.stdout]).toEqual([0, expect.stringContaining('"id":"first"')]);
  });

  test('it loads no config from the folder that it was started in', async () => {
    expect(await project.run(['mcp'])).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^[^A]*--project/),
    });
  });
});

test("the README's example governs an existing server with one command, and no server set up", async () => {
  const readme = await readFile(join(repositoryRoot, 'README.md'), 'utf8');
  const [, example] = /```ts\n([^`]*mcpServers[^`]*)```/.exec(readme)!;
  const filesystem = join(repositoryRoot, 'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
  // The installed copy of the server stands in for the one that npx would fetch.
  const local = example
    .replace("'npx'", JSON.stringify(process.execPath))
    .replace(/'-y', '@[^']*'/, JSON.stringify(filesystem));
  const project = await createProject({ 'countersign.config.ts': local, 'notes/todo.txt': 'Milk' });
  const args = [program, 'mcp', '--project', project.cwd];
  const { client, call } = await connectMcp('SDK 1', { command: process.execPath, args, env: {} });
  onCleanup(() => client.close());
  const path = join(project.cwd, 'notes/todo.txt');
  // On a slow machine, the stack may take longer to start than a request is held.
  const outcomeOf = async (answer) => {
    if (answer.code !== 'pending') return answer;
    return outcomeOf(await call('wait_for_call', { callId: answer.callId }, { timeout: 110_000 }));
  };
  expect((await outcomeOf(await call('fs_read_text_file', { path }, { timeout: 110_000 }))).text).toContain('Milk');
  const written = call('fs_write_file', { path, content: 'Eggs' });
  const [id] = await until(
    async () => /call_\w+/.exec((await project.run(['waiting', '--json'])).stdout),
    'the write to wait',
  );
  expect(await readFile(path, 'utf8')).toBe('Milk');
  expect((await project.run(['approve', id])).code).toBe(0);
  await written;
  expect((await outcomeOf(await call('wait_for_call', { callId: id }))).ran).toBe(true);
  expect(await readFile(path, 'utf8')).toBe('Eggs');
});
