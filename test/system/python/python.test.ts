import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { startProcess, type TestProcess, temporaryFolder, until } from '../../support/index.js';
import { providePython, pythonFolder } from '../../support/python.js';
import { setStage } from './stage.js';

const python = await providePython();
const [installed, cache] = await Promise.all([temporaryFolder(), temporaryFolder()]);
const env = {
  PYTHONPATH: installed,
  // The tests import the installed copy, and not the folder that they run in.
  PYTHONSAFEPATH: '1',
  RUFF_NO_CACHE: 'true',
  MYPY_CACHE_DIR: join(cache, 'mypy'),
  // Nothing may leave this machine.
  no_proxy: '*',
  FASTMCP_CHECK_FOR_UPDATES: 'off',
  FASTMCP_TELEMETRY_MODE: 'off',
  OTEL_SDK_DISABLED: 'true',
  PYDANTIC_AI_NO_BANNER: '1',
};
const run = (...args: string[]) => execa(python, ['-m', ...args], { cwd: pythonFolder, env });
const pytest = ['pytest', '-p', 'no:cacheprovider', '-p', 'no:schemathesis', '-p', 'no:hypothesispytest'];

/** Installs the package by its path, as users do, and lists its tests. */
async function collect(): Promise<string[]> {
  await run('pip', 'install', '--no-deps', '--no-index', '--no-build-isolation', '--target', installed, '.');
  return (await run(...pytest, '--collect-only', '--quiet')).stdout.match(/^tests\/.*::.*$/gm);
}
const names = python === undefined ? [] : await collect();

test.runIf(python).each(['ruff check', 'ruff format --check', 'mypy'])('%s finds no fault', async (command) => {
  await expect(run(...command.split(' '))).resolves.toMatchObject({ exitCode: 0 });
});

// One run of pytest, whose tests are each counted here. PYTEST_ADDOPTS='-k NAME' chooses among them.
describe.runIf(python)('pytest', () => {
  let running: TestProcess;
  beforeAll(async () => {
    const variables = { ...(await setStage()), ...env, PYTHONUNBUFFERED: '1' };
    running = startProcess(python, ['-m', ...pytest, '--verbose', '--tb=short'], { cwd: pythonFolder, env: variables });
  });

  test.each(names)('%s', async (name) => {
    const outcome = () => /^[A-Z]+/.exec(running.stdout.split(`\n${name} `)[1] ?? '')?.[0];
    await until(() => outcome() ?? !running.running, name);
    expect(outcome()).toBe('PASSED');
  });

  test('ends with no failure', async () => {
    expect((await running.exited).code, running.output).toBe(0);
  });
});
