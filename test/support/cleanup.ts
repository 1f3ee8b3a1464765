import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';

const cleanups: (() => unknown)[] = [];
let reaperInput: Socket | undefined;

/** Runs after the test file's own hooks, latest first. */
export function onCleanup(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

export async function runCleanups(): Promise<void> {
  const errors: unknown[] = [];
  for (const cleanup of cleanups.splice(0).reverse()) {
    try {
      await cleanup();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new AggregateError(errors, `Cleaning up after the tests failed: ${errors.join('; ')}`);
}

/** Has the process ended, or the folder removed, should this process die first. Returns the way to call that off. */
export function reapIfAbandoned(target: { pid: number } | { folder: string }): () => void {
  reaperInput ??= startReaper();
  const input = reaperInput;
  input.write(`+${JSON.stringify(target)}\n`);
  return () => void input.write(`-${JSON.stringify(target)}\n`);
}

function startReaper(): Socket {
  const script = fileURLToPath(new URL('reaper.mjs', import.meta.url));
  // In a group of its own, so that a signal sent to the whole test run does not take it too.
  const reaper = spawn(process.execPath, [script], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  reaper.unref();
  return (reaper.stdin as Socket).unref();
}
