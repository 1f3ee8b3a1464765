import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cacheDirectory, whileInstalling } from '../../../stack/embedded/programs.js';
import { createHarness } from '../../support/harness.js';
import { onCleanup, temporaryFolder } from '../../support/index.js';
import { has } from '../../support/needs.js';
import { createProject } from '../cli/support.js';

const version = '0.72.0';

/** Gemini CLI is 96 MB, so it is kept in the user's cache and out of the project's dependencies. */
async function installGemini(): Promise<string> {
  const name = `gemini-cli-${version}`;
  const folder = join(cacheDirectory(process.env), name);
  await whileInstalling(name, {}, async () => {
    if (existsSync(folder)) return;
    const partial = `${folder}.partial`;
    await rm(partial, { recursive: true, force: true });
    await mkdir(partial, { recursive: true });
    const options = ['--prefix', partial, '--ignore-scripts', '--omit=optional', '--no-audit', '--no-fund'];
    await execa('npm', ['install', ...options, `@google/gemini-cli@${version}`], { cwd: partial });
    await rename(partial, folder);
  });
  return folder;
}

/** Gemini's API, with a model that makes these calls in order. `answers` gains what it is told of each. */
async function startModel(calls: { name: string; args: object }[]) {
  const answers: string[] = [];
  const server = createServer(async (request, response) => {
    const { contents } = (await json(request)) as {
      contents: { parts: { functionResponse?: { response: object } }[] }[];
    };
    const told = contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []);
    answers.push(...told.slice(answers.length).map((answer) => JSON.stringify(answer)));
    const functionCall = calls[told.length];
    const parts = [functionCall ? { functionCall } : { text: 'All done.' }];
    const reply = JSON.stringify({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] });
    const isStream = request.url?.includes(':streamGenerateContent');
    response.writeHead(200, { 'content-type': isStream ? 'text/event-stream' : 'application/json' });
    response.end(isStream ? `data: ${reply}\n\n` : reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, answers };
}

test.runIf(has('sandbox'))('Gemini CLI edits with approval, is refused .env, and cannot write around us', async () => {
  const [gemini, harness, home, given] = await Promise.all([
    installGemini(),
    createHarness(),
    temporaryFolder(),
    temporaryFolder(),
  ]);
  const root = await realpath(given);
  await writeFile(join(root, 'greet.js'), 'one\nhelo\nthree\n');
  await writeFile(join(root, '.env'), 'PASSWORD=hunter2hunter2\n');
  await writeFile(join(root, 'server.key'), 'hunter2\n');
  await mkdir(join(home, '.gemini'));
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
  };
  await writeFile(join(home, '.gemini/settings.json'), JSON.stringify(settings));
  const replace = (file_path: string, old_string: string, new_string: string) => ({
    name: 'replace',
    args: { file_path, old_string, new_string, instruction: 'Mend it.' },
  });
  const model = await startModel([
    replace('greet.js', 'helo', 'hello'),
    replace('greet.js', 'three', 'four'),
    { name: 'write_file', args: { file_path: 'new.txt', content: 'new\n' } },
    { name: 'read_file', args: { file_path: '.env' } },
    { name: 'write_file', args: { file_path: '.env', content: 'PASSWORD=mine\n' } },
    // Gemini refuses `.env` by itself, but has no rule for this name.
    { name: 'read_file', args: { file_path: 'server.key' } },
    { name: 'write_file', args: { file_path: 'server.key', content: 'mine\n' } },
    replace('missing.js', 'one', 'two'),
    { name: 'run_shell_command', args: { command: 'cat .env; touch around.txt; sed -i s/one/two/ greet.js' } },
  ]);
  const outsideAgent = {
    home,
    readablePaths: [gemini],
    allowedDomains: [model.host],
    allowLocal: [model.host],
    allowedEnv: ['GEMINI_API_KEY'],
    env: { GOOGLE_GEMINI_BASE_URL: `http://${model.host}`, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
  };
  const config = `
    import { defineAgent, defineConfig } from 'countersign';
    import { toolBox } from 'countersign/tools';
    const tools = toolBox('coding', ${JSON.stringify({ root, outsideAgent })});
    export default defineConfig({ agents: [defineAgent({ name: 'coder', tools })] });`;
  const project = await createProject(
    { 'countersign.config.ts': config },
    { ...harness.env, GEMINI_API_KEY: 'not-a-real-key' },
  );

  const command = [join(gemini, 'node_modules/.bin/gemini'), '--acp', '--model', 'scripted'];
  const { code, stdout, stderr } = await project.run(['govern', '--by', 'dana', '-m', 'Mend it.', '--', ...command], {
    input: 'y\nn keep three\ny\ny\n',
  });

  expect({ code, stdout }, stderr).toEqual({ code: 0, stdout: 'All done.\n' });
  expect(await readFile(join(root, 'greet.js'), 'utf8')).toBe('one\nhello\nthree\n');
  expect(await readFile(join(root, 'new.txt'), 'utf8')).toBe('new\n');
  expect(await readFile(join(root, '.env'), 'utf8')).toBe('PASSWORD=hunter2hunter2\n');
  expect((await readdir(root)).sort()).toEqual(['.env', 'greet.js', 'new.txt', 'server.key']);
  const [, rejected, created, readEnv, writtenEnv, readKey, writtenKey, missing, shell] = model.answers;
  for (const answer of [rejected, readEnv, writtenEnv, readKey]) expect(answer).toMatch(/^\{"error":/);
  expect(created).toContain('created');
  expect(missing).toContain('File not found');
  expect(rejected).toContain('keep three');
  expect(writtenKey).toContain('blockedPaths');
  expect(shell).toMatch(/\.env: Permission denied.*around\.txt.*Read-only file system/);
  expect(model.answers.join()).not.toContain('hunter2');
  expect(stderr).toContain('-helo');
  expect(stderr).not.toMatch(/The agent's sandbox|: operation/);

  const turns = (await harness.client.turns()).reverse();
  const calls = (await Promise.all(turns.map(({ id }) => harness.client.turn(id).calls()))).flat();
  expect(
    calls.filter(({ tool }) => tool !== 'read').map(({ tool, status, approvals }) => [tool, status, approvals.length]),
  ).toEqual([
    ['write', 'completed', 1],
    ['write', 'rejected', 0],
    ['write', 'completed', 1],
    ['agent_permission', 'completed', 1],
  ]);
});
