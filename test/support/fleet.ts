import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Servers } from './environment.js';
import { temporaryFolder } from './folders.js';
import { createHarness } from './harness.js';
import { startProcess } from './processes.js';
import { until } from './until.js';

export type Fleet = Awaited<ReturnType<typeof createFleet>>;

interface SpawnOptions {
  extraTools?: string[];
  without?: string[];
  config?: object;
  model?: object;
  env?: Record<string, string>;
}

/** A harness whose workers are real processes, and whose tools keep their own record of what they did. */
export async function createFleet(servers?: Servers) {
  const [harness, folder] = await Promise.all([createHarness(servers), temporaryFolder()]);
  const journal = join(folder, 'effects.jsonl');
  writeFileSync(journal, '');

  const effects = (label: string): { label: string; idempotencyKey: string; at: number; pid: number }[] =>
    readFileSync(journal, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((effect) => effect.label === label);

  return {
    ...harness,
    effects,
    firstEffect: (label: string) => until(() => effects(label)[0], `the effect of ${label}`),
    diedAt: (label: string) => Number(readFileSync(join(folder, `${label}.died`), 'utf8')),
    release: (name: string) => writeFileSync(join(folder, name), ''),
    async spawn({ env, ...options }: SpawnOptions = {}) {
      const FLEET_OPTIONS = JSON.stringify({ folder, model: harness.server.model(), ...options });
      const script = fileURLToPath(new URL('fleet-worker.mjs', import.meta.url));
      const worker = startProcess(process.execPath, [script], { env: { ...harness.env, ...env, FLEET_OPTIONS } });
      await worker.waitForOutput('ready');
      return worker;
    },
  };
}

export const fromNow = (milliseconds: number) => new Date(Date.now() + milliseconds).toISOString();
export const untilPast = (time: string) =>
  until(() => Date.now() > Date.parse(time), `${time} to pass`, { timeout: Date.parse(time) - Date.now() + 60_000 });
