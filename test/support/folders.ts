import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onCleanup, reapIfAbandoned } from './cleanup.js';

export const repositoryRoot = resolve(fileURLToPath(new URL('../..', import.meta.url)));

/** A new empty folder outside the checkout, removed after the test file. */
export async function temporaryFolder(): Promise<string> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'countersign-test-')));
  const release = reapIfAbandoned({ folder });
  onCleanup(async () => {
    await removeFolder(folder);
    release();
  });
  return folder;
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
