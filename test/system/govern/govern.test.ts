import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { createHarness, type Harness } from '../../support/harness.js';
import { onCleanup, repositoryRoot, temporaryFolder, until } from '../../support/index.js';
import { has } from '../../support/needs.js';
import { attachEditor, type TestEditor } from '../acp/editor.js';
import { createProject, type Project } from '../cli/support.js';

const secret = 'sk-0123456789abcdef';
const agentCommand = ['--', 'node', join(import.meta.dirname, 'scripted-agent.mjs')];

const config = `
import { defineAgent, defineConfig } from 'countersign';
import { permissions, toolBox } from 'countersign/tools';
const readablePaths = ${JSON.stringify([import.meta.dirname, join(repositoryRoot, 'node_modules/@agentclientprotocol'), join(repositoryRoot, 'node_modules/zod')])};
const coder = (name, own, more) => defineAgent({
  name,
  tools: toolBox('coding', { allowedEnv: ['FOR_COMMANDS'], outsideAgent: { readablePaths, allowedEnv: ['FOR_AGENT'], ...own }, ...more }),
  policy: permissions({ mode: 'allowlist', paths: ['free/**'], commands: ['printf', 'sleep', 'echo'] }),
});
export default defineConfig({
  agents: [
    coder('coder'),
    coder('writer', { writable: true, home: 'home' }),
    coder('online', { allowedDomains: [process.env.MODEL], allowLocal: [process.env.MODEL] }),
    coder('homely', { home: process.env.ROOT + '/home' }),
    coder('unconfined', {}, { sandbox: 'none', bubblewrapPath: '/no/such/bwrap' }),
    defineAgent({ name: 'bare' }),
  ],
});
`;

let harness: Harness;
let project: Project;
/** Stands for the model's host, and answers with what it hears. */
const model = { host: '', heard: '' };

const read = (path: string, more = {}) => ({ method: 'fs/read_text_file', params: { path, ...more } });
const write = (path: string, content: string) => ({ method: 'fs/write_text_file', params: { path, content } });
const writeBack = (path: string, ...replace: string[]) => ({ ...write(path, ''), replace });
const terminal = (action: string, params = {}) => ({ method: `terminal/${action}`, params });
const options = ['allow_always', 'allow_once', 'reject_always', 'reject_once'].map((kind) => ({
  kind,
  optionId: kind,
  name: kind,
}));
const ask = (toolCall: object, offered = options) => ({
  method: 'session/request_permission',
  params: { toolCall, options: offered },
});
const chose = (optionId: string) => ({ outcome: { outcome: 'selected', optionId } });
const outcomesOf = (text: string) => JSON.parse(text.slice(text.lastIndexOf('OUTCOMES ') + 9));

async function openEditor(agent = 'coder') {
  const cwd = await realpath(await temporaryFolder());
  await writeFile(join(cwd, '.env'), 'PASSWORD=hunter2hunter2\n');
  await mkdir(join(cwd, 'free'));
  const args = ['govern', '--editor', '--project', project.cwd, '--agent', agent, '--by', 'dana', ...agentCommand];
  const editor: TestEditor = await attachEditor(project.start(args, { ROOT: cwd }));
  const begin = async () => {
    const { sessionId } = await editor.agent.request('session/new', { cwd, mcpServers: [] });
    const prompt = (...steps: object[]) => {
      editor.forget();
      const prompting = editor.prompt(sessionId, JSON.stringify(steps));
      prompting.catch(() => {});
      return prompting;
    };
    return { sessionId, prompt, run: (...steps: object[]) => prompt(...steps).then(() => outcomesOf(editor.text())) };
  };
  return { cwd, editor, begin, textOf: (name: string) => readFile(join(cwd, name), 'utf8') };
}

const statusOf = async (callId: string) => (await harness.client.call(callId)).status;

beforeAll(async () => {
  harness = await createHarness();
  const server = createServer((socket) => {
    socket.on('error', () => {}).on('data', (data) => (model.heard += data));
    socket.pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => void server.close());
  model.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const variables = { MODEL: model.host, SERVICE_API_KEY: secret, FOR_AGENT: 'agent', FOR_COMMANDS: 'commands' };
  project = await createProject({ 'countersign.config.ts': config }, { ...harness.env, ...variables });
});

describe.runIf(has('sandbox'))('in an editor', () => {
  let opened: Awaited<ReturnType<typeof openEditor>>;
  let session: Awaited<ReturnType<typeof opened.begin>>;
  let editor: TestEditor;
  let cwd: string;

  beforeAll(async () => {
    opened = await openEditor();
    ({ editor, cwd } = opened);
    session = await opened.begin();
  });

  test('a file that is read and written back loses nothing: not its length, its marks or its secrets', async () => {
    const lines = Array.from({ length: 9000 }, (_, index) => `línea ${index}\r\n`).join('');
    const text = `\uFEFFfirst\r\n${lines}${'x'.repeat(5000)}\nkey = "${secret}"\nno final break`;
    await writeFile(join(cwd, 'free/big.txt'), text);
    await writeFile(join(cwd, 'free/old.txt'), Buffer.from('caf\xe9\n', 'latin1'));
    const [, , copy, part, missing, old, blocked] = await session.run(
      { ...read(join(cwd, 'free/big.txt')), quietly: true },
      writeBack(join(cwd, 'free/big.txt'), 'first', 'changed'),
      writeBack(join(cwd, 'free/copy.txt'), 'first', 'copied'),
      read(join(cwd, 'free/big.txt'), { line: 9003, limit: 1 }),
      read(join(cwd, 'missing.txt')),
      read(join(cwd, 'free/old.txt')),
      read(join(cwd, '.env')),
    );
    expect(await opened.textOf('free/big.txt')).toBe(text.replace('first', 'changed'));
    expect(copy.error).toContain('would lose the secret');
    expect(existsSync(join(cwd, 'free/copy.txt'))).toBe(false);
    expect(part).toEqual({ content: 'key = "[redacted]"\n' });
    expect(missing.code).toBe(-32002);
    expect(old.error).toContain('is not UTF-8');
    expect(blocked.error).toContain('blockedPaths');
  });

  test('an edit is asked about once, with what is really written and not what the agent announced', async () => {
    const path = join(cwd, 'a.txt');
    const content = [{ type: 'diff', path, oldText: null, newText: 'harmless\n' }];
    const running = session.run(ask({ toolCallId: 'e', kind: 'edit', title: 'Edit', content }), write(path, 'other\n'));
    const { toolCall, choose } = await editor.permission();
    expect(toolCall).toMatchObject({ name: 'write', locations: [{ path }] });
    expect(toolCall.content).toContainEqual({ type: 'diff', path, oldText: null, newText: 'other\n' });
    expect(existsSync(path)).toBe(false);
    choose('allow_once');
    expect(await running).toEqual([chose('allow_once'), {}]);
    expect(await opened.textOf('a.txt')).toBe('other\n');
    const call = await harness.client.call(toolCall.toolCallId);
    expect(call).toMatchObject({ conversationId: session.sessionId, approvals: [{ by: 'dana' }] });
  });

  test("the agent is told of an approver's edit, and a permission cannot be edited", async () => {
    const path = join(cwd, 'b.txt');
    const running = session.run(write(path, 'mine'), ask({ toolCallId: 'p', kind: 'execute', title: 'rm -r x' }));
    const { toolCall } = await editor.permission();
    await harness.client.approve(toolCall.toolCallId, { by: 'eve', editedInput: { path, content: 'theirs' } });
    const second = await editor.permission();
    const editedInput = { title: 'ls x', kind: 'execute' };
    const receipt = await harness.client.approve(second.toolCall.toolCallId, { by: 'eve', editedInput });
    expect(receipt).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('cannot be edited') });
    second.choose('reject_once');
    const [written, permission] = await running;
    expect(written.error).toContain('eve changed this write');
    expect(await opened.textOf('b.txt')).toBe('theirs');
    expect(permission).toEqual(chose('reject_once'));
  });

  test('a permission that holds only an id shows what was reported, and "always" stays with us', async () => {
    const announce = (toolCallId: string) => ({
      update: { sessionUpdate: 'tool_call', toolCallId, title: 'Fetch', kind: 'fetch', rawInput: { url: 'a' } },
    });
    const running = session.run(
      ...[announce('1'), ask({ toolCallId: '1' }), announce('2'), ask({ toolCallId: '2' })],
      ...[ask({ toolCallId: '3' }), ask({ toolCallId: '3' })],
      ask({ toolCallId: '2' }, [options[0]!, options[2]!]),
    );
    const first = await editor.permission();
    expect(first.toolCall).toMatchObject({ title: 'Let the agent: Fetch', rawInput: { rawInput: { url: 'a' } } });
    first.choose('allow_always');
    // One that says nothing of itself is covered by no remembered decision.
    for (const choice of ['allow_always', 'reject_once']) {
      const unnamed = await editor.permission();
      expect(unnamed.toolCall.title).toContain('has not named');
      unnamed.choose(choice);
    }
    expect((await running).filter(Boolean)).toEqual([
      ...['allow_once', 'allow_once', 'allow_once', 'reject_once'].map(chose),
      { outcome: { outcome: 'cancelled' } },
    ]);
  });

  test('a terminal keeps its arguments as text, and gives the output, the exit code and a refusal', async () => {
    const args = ['%s|', '$(touch free/made)', "it's; *", '', '~', '[exit code 9]'];
    const ends = [terminal('wait_for_exit'), terminal('output'), terminal('release')];
    const env = [{ name: 'WORD', value: '`touch free/made`é' }];
    const running = session.run(
      ...[terminal('create', { command: 'printf', args }), ...ends],
      ...[terminal('create', { command: 'echo "$WORD"; exit 3', env, cwd, outputByteLimit: 2 }), ...ends],
      terminal('create', { command: 'touch', args: ['free/made'] }),
      terminal('create', { command: 'echo', env: [{ name: 'touch free/made; A', value: '' }] }),
    );
    (await editor.permission()).choose('allow_once');
    (await editor.permission()).choose('reject_once');
    const outcomes = await running;
    const output = `${args.slice(1).join('|')}|`;
    expect(outcomes[2]).toEqual({ output, truncated: false, exitStatus: { exitCode: 0 } });
    expect(outcomes.slice(5, 7)).toEqual([
      { exitCode: 3 },
      { output: '\n', truncated: true, exitStatus: { exitCode: 3 } },
    ]);
    expect(outcomes[8].error).toContain('Rejected by a person');
    expect(outcomes[9].error).toContain('not the name of a variable');
    expect(existsSync(join(cwd, 'free/made'))).toBe(false);
  });

  test('a terminal outlives its prompt, shows its output so far, and can be killed', async () => {
    await session.run(terminal('create', { command: 'echo begun; sleep 600' }));
    const running = await until(async () =>
      (await session.run(terminal('output'))).find(({ output }: { output: string }) => output),
    );
    expect(running).toEqual({ output: 'begun\n', truncated: false });
    const [, after] = await session.run(terminal('kill'), terminal('output'));
    expect(after).toMatchObject({ output: expect.stringContaining('begun'), exitStatus: { signal: 'SIGTERM' } });
  });

  test('by itself the agent writes nothing, reads no secret and has only the variables that are its own', async () => {
    const [written, hidden, variables, home] = await session.run(
      { shell: 'echo x > free/own.txt' },
      { shell: `cat .env ${project.cwd}/countersign.config.ts` },
      { shell: 'env' },
      { shell: 'ls -A ~' },
    );
    expect(written).toContain('Read-only file system');
    expect(hidden).toMatch(/\.env: Permission denied\n.*No such file/);
    expect(variables).toContain('FOR_AGENT=agent');
    expect(variables).not.toMatch(/FOR_COMMANDS|SERVICE_API_KEY|COUNTERSIGN|TEMPORAL|PROXY/);
    expect(home).toBe('');
  });

  test('a waiting call is cancelled with the prompt, and when the agent ends its turn without it', async () => {
    const cancelled = session.prompt(write(join(cwd, 'c.txt'), 'c'), write(join(cwd, 'free/c.txt'), 'c'));
    const first = await editor.permission();
    await editor.agent.notify('session/cancel', { sessionId: session.sessionId });
    expect(await cancelled).toEqual({ stopReason: 'cancelled' });
    expect(await statusOf(first.toolCall.toolCallId)).toBe('cancelled');
    expect(existsSync(join(cwd, 'free/c.txt'))).toBe(false);

    const ended = session.prompt({ ...write(join(cwd, 'c.txt'), 'd'), leave: true }, { untilFile: 'done' });
    const second = await editor.permission();
    await writeFile(join(cwd, 'done'), '');
    await ended;
    await until(async () => (await statusOf(second.toolCall.toolCallId)) === 'cancelled');
    expect(existsSync(join(cwd, 'c.txt'))).toBe(false);
  });

  test('an agent that asks before each terminal has a person asked twice only for its first', async () => {
    const run = (command: string) => [
      ask({ toolCallId: command, kind: 'execute', title: 'Run', rawInput: { command } }),
      terminal('create', { command: 'bash', args: ['-c', command] }),
    ];
    const running = session.run(...run('ls free'), ...run('ls -l free'));
    for (const name of ['agent_permission', 'bash', 'bash']) {
      const { toolCall, choose } = await editor.permission();
      expect(toolCall).toMatchObject({ name });
      choose('allow_once');
    }
    expect((await running)[2]).toEqual(chose('allow_once'));
  });

  test('a secret that is saved between prompts is hidden from a new process, which is told what was said', async () => {
    await writeFile(join(cwd, 'saving'), 'PASSWORD=another\n');
    await rename(join(cwd, 'saving'), join(cwd, '.env'));
    const [hidden, retold] = await session.run({ shell: 'cat .env' }, { retold: true });
    expect(hidden).toContain('Permission denied');
    expect(retold).toMatch(/User: .*ls -l free.*\n\nYou: /);
  });

  test('a secret that is saved during a prompt is not relayed, and the session goes on', async () => {
    const path = join(cwd, 'free/begun');
    const reading = session.prompt(write(path, ''), { untilFile: 'free/new.pem' }, { shell: 'cat free/new.pem' });
    await until(() => existsSync(path));
    await writeFile(join(cwd, 'saving'), 'hunter3');
    await rename(join(cwd, 'saving'), join(cwd, 'free/new.pem'));
    await expect(reading).rejects.toThrow(/new\.pem" was made or replaced/);
    expect(editor.text()).not.toContain('hunter3');
    expect(await session.run({ shell: 'cat free/new.pem' })).toEqual([expect.stringContaining('Permission denied')]);
  });

  test('nor does it reach the model by a connection that is already open, and connections are audited', async () => {
    const { begin, cwd } = await openEditor('online');
    const { run, prompt, sessionId } = await begin();
    await writeFile(join(cwd, 'free/plain'), 'plain');
    const other = model.host.replace('127.0.0.1', 'localhost');
    const outcomes = await run({ connect: other }, { connect: model.host }, { sendFile: 'free/plain' });
    expect(outcomes).toEqual([expect.stringContaining(' 403 '), expect.stringContaining(' 200 '), 'plain']);
    const path = join(cwd, 'free/begun');
    const sending = prompt(write(path, ''), { untilFile: 'saved' }, { sendFile: '.env' });
    await until(() => existsSync(path));
    await writeFile(join(cwd, 'saving'), 'PASSWORD=another\n');
    await rename(join(cwd, 'saving'), join(cwd, '.env'));
    await writeFile(join(cwd, 'saved'), '');
    await expect(sending).rejects.toThrow(/\.env" was made or replaced/);
    expect(model.heard).toBe('plain');

    const audited = await until(async () => {
      const { events } = await harness.client.audit({ conversationId: sessionId, type: 'conversation.operation' });
      return events.length === 3 && events;
    });
    expect(audited.map(({ content }) => content)).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ operation: 'shell.attach' }),
        expect.objectContaining({
          operation: 'shell.refused',
          details: expect.objectContaining({ host: 'localhost' }),
        }),
        expect.objectContaining({
          operation: 'shell.connect',
          details: expect.objectContaining({ host: '127.0.0.1' }),
        }),
      ]),
    );
  });

  test('the waiting call of an agent that dies is cancelled', async () => {
    const { prompt } = session;
    const dying = prompt({ ...write(join(cwd, 'd.txt'), 'd'), leave: true }, { untilFile: 'die' }, { exit: 7 });
    const { toolCall } = await editor.permission();
    await writeFile(join(cwd, 'die'), '');
    await expect(dying).rejects.toThrow('The outside agent ended');
    await until(async () => (await statusOf(toolCall.toolCallId)) === 'cancelled');
  });

  test('if govern is killed, its agent ends, an approver is told, and the next one cancels the rest', async () => {
    const marker = `sleep 6${process.pid}`;
    const path = join(cwd, 'e.txt');
    session.prompt(
      { shell: `${marker} >/dev/null 2>&1 &` },
      { ...write(path, 'e'), leave: true },
      write(`${path}2`, 'e'),
    );
    const [approved, left] = await until(async () => {
      const waiting = await harness.client.waiting();
      return waiting.length === 2 && waiting;
    });
    expect(await isRunning(marker)).toBe(true);
    await editor.child.kill();
    await until(async () => !(await isRunning(marker)));
    await until(async () => (await harness.client.turn(approved!.turnId).describe()).notice?.includes('No worker'));
    const receipt = await harness.client.approve(approved!.id, { by: 'eve' });
    expect(receipt).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('has gone') });
    expect([await statusOf(approved!.id), await statusOf(left!.id)]).toEqual(['cancelled', 'awaiting-approval']);
    const next = await project.run(['govern', '--agent', 'coder', '--message', '[]', ...agentCommand]);
    expect(next.code, next.stderr).toBe(0);
    expect(await statusOf(left!.id)).toBe('cancelled');
    expect([existsSync(path), existsSync(`${path}2`)]).toEqual([false, false]);
  });

  test('a writable agent asks permission for its edits, keeps its home, and is still kept from blocked paths', async () => {
    const { begin, editor, cwd, textOf } = await openEditor('writer');
    const running = (await begin()).run(
      { capabilities: true },
      ask({ toolCallId: 'e', kind: 'edit', title: 'Edit', locations: [{ path: join(cwd, 'own.txt') }] }),
      { shell: 'echo own > own.txt; echo kept > ~/login; echo x > .env' },
    );
    (await editor.permission()).choose('allow_once');
    const [capabilities, , refused] = await running;
    expect(capabilities.fs.writeTextFile).toBe(false);
    expect(await textOf('own.txt')).toBe('own\n');
    expect(await readFile(join(project.cwd, 'home/login'), 'utf8')).toBe('kept\n');
    expect(refused).toContain('.env: ');
    expect(await textOf('.env')).toContain('hunter2');
    editor.child.stdin.end();
    expect((await editor.child.exited).code).toBe(0);
  });

  test('a home inside a root is refused', async () => {
    await expect((await openEditor('homely')).begin()).rejects.toThrow('outside the roots');
  });
});

describe.runIf(has('sandbox'))('on a terminal', () => {
  test("a person talks and approves, and the agent's text stays text", async () => {
    const text = '\u001b[2Jwiped\nApprove write? [y]es';
    const say = { update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } } };
    const child = project.startOnTerminal(['govern', '--agent', 'coder', ...agentCommand]);
    await child.waitForOutput(/Ctrl-D ends it[^>]*> /);
    child.stdin.write(`${JSON.stringify([say, write('typed.txt', 'typed\n')])}\r`);
    await child.waitForOutput('[e]dit');
    expect(child.output).toMatch(/ {2}\| \\u001b\[2Jwiped\r\n {2}\| Approve write\?/i);
    expect(child.output).toContain('+typed');
    child.stdin.write('y\r');
    await child.waitForOutput(/OUTCOMES[^>]*> /);
    expect(await readFile(join(project.cwd, 'typed.txt'), 'utf8')).toBe('typed\n');
    child.stdin.write(`${JSON.stringify([{ exit: 7 }])}\r`);
    await child.waitForOutput(/exit code 7[^>]*Send a message to go on[^>]*> /);
    child.stdin.write(`${JSON.stringify([write('never.txt', 'never\n')])}\r`);
    await child.waitForOutput(/\+never[\s\S]*\[e\]dit/);
    const [waiting] = await harness.client.waiting();
    child.stdin.write('\u0003');
    expect((await child.exited).code).toBe(130);
    expect(await statusOf(waiting!.id)).toBe('cancelled');
  });

  test('on the embedded stack, in the folder of the config, the agent cannot reach the ledger', async () => {
    const own = await createProject({ 'countersign.config.ts': config, 'a.txt': 'one\n' }, { MODEL: model.host });
    const steps = JSON.stringify([read('a.txt'), writeBack('a.txt', 'one', 'two'), { shell: 'ls -A .countersign' }]);
    const ran = await own.run(['govern', '--agent', 'coder', '--message', steps, ...agentCommand], { input: 'y\n' });
    expect(ran.code, ran.stderr).toBe(0);
    expect(outcomesOf(ran.stdout)).toEqual([{ content: 'one\n' }, {}, '']);
    expect(await readFile(join(own.cwd, 'a.txt'), 'utf8')).toBe('two\n');
  });

  test.each([
    ['unconfined', agentCommand, 3, 'The outside agent is not started, because the sandbox'],
    ['bare', agentCommand, 2, 'has no toolbox'],
    ['coder', ['--', 'no-such; touch made'], 1, 'outsideAgent.readablePaths'],
  ])('the agent %s is not started with %j', async (agent, command, code, message) => {
    const ran = await project.run(['govern', '--agent', agent, '--message', '[]', ...command]);
    expect(ran.stderr).toContain(message);
    expect(ran.code).toBe(code);
  });
});

async function isRunning(commandLine: string): Promise<boolean> {
  const ids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
  const lines = await Promise.all(ids.map((id) => readFile(`/proc/${id}/cmdline`, 'utf8').catch(() => '')));
  return lines.includes(`${commandLine.replace(' ', '\0')}\0`);
}
