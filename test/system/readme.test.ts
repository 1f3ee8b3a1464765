import { join } from 'node:path';
import { startModelServer } from 'countersign/testing';
import { expect, test } from 'vitest';
import { createEnvironment, onCleanup, repositoryRoot, startProcess } from '../support/index.js';
import { filesIn, read } from './guides/pages.js';

const readme = read('README.md');

test("the README's code is that of the quickstart, and its agent fits in 30 lines", () => {
  const blocks = [...readme.matchAll(/^```[jt]s\n(.*?)^```$/gms)].map(([, code]) => code);
  const names = ['countersign.config.ts', 'refund.test.ts', 'service.mjs'];
  // The gateway's tests run the last.
  expect(blocks).toEqual([
    ...names.map((name) => read(`examples/quickstart/${name}`)),
    expect.stringContaining('mcpServers'),
  ]);
  expect(blocks[0].trimEnd().split('\n').length).toBeLessThanOrEqual(30);
});

test('the README links to every page of the documentation', () => {
  const pages = filesIn('docs').filter((path) => path.endsWith('.md'));
  expect(pages.filter((path) => !readme.includes(`](${path})`))).toEqual([]);
});

test("the quickstart's service has a refund approved and run by the quickstart's worker", async () => {
  const server = await startModelServer({
    reply: ({ messages }) =>
      messages.length === 1
        ? { calls: [{ name: 'refund', input: { orderId: 'A-1042', amount: 480 } }] }
        : messages.at(-1)!.text,
  });
  onCleanup(() => server.close());
  const env = { ...(await createEnvironment()).env, ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: server.url };
  const start = (...args: string[]) =>
    startProcess(process.execPath, args, { cwd: join(repositoryRoot, 'examples/quickstart'), env });
  const cli = join(repositoryRoot, 'dist/cli/main.js');
  expect((await start(cli, 'migrate').exited).code).toBe(0);
  // As docker-compose.yml starts it.
  start(cli, 'worker', '--config', 'countersign.config.ts');

  const service = start('service.mjs');
  expect((await service.exited).code, service.output).toBe(0);
  expect(JSON.parse(service.stdout)).toEqual({ orderId: 'A-1042', refunded: 480, reference: expect.any(String) });
});

test("the quickstart's test passes, run as the README says", async () => {
  const cwd = join(repositoryRoot, 'examples/quickstart');
  const run = startProcess(join(repositoryRoot, 'node_modules/.bin/jiti'), ['refund.test.ts'], { cwd });
  expect((await run.exited).code, run.output).toBe(0);
  expect(run.stdout).toContain(' pass 1\n');
});
