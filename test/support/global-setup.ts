import { execa } from 'execa';
import type { TestProject } from 'vitest/node';
import { provideBubblewrap } from './bubblewrap.js';
import { runCleanups } from './cleanup.js';
import { removeDeveloperSettings } from './developer-settings.js';
import { repositoryRoot } from './folders.js';
import { startPgBouncer } from './pgbouncer.js';
import { startPostgres, startTemporal } from './servers.js';

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
    temporalAddress: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  // The workers, and every process that they start, inherit this environment.
  removeDeveloperSettings(process.env);
  // Run directly or in watch mode, Vitest would otherwise test an old build.
  await build();
  project.onTestsRerun(build);
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal(), provideBubblewrap(process.env)]);
  const { url } = process.env.COUNTERSIGN_TEST_PGBOUNCER === '1' ? await startPgBouncer(postgres.url) : postgres;
  project.provide('postgresUrl', url);
  project.provide('temporalAddress', temporal.address);
  return runCleanups;
}

async function build(): Promise<void> {
  await execa(process.execPath, ['scripts/build.mjs'], { cwd: repositoryRoot });
}
