import { afterAll, vi } from 'vitest';
import { runCleanups } from './cleanup.js';

// One process runs many files, so each must leave the environment as it found it.
const environment = { ...process.env };

afterAll(async () => {
  try {
    await runCleanups();
  } finally {
    vi.unstubAllEnvs().restoreAllMocks();
    for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
    Object.assign(process.env, environment);
    process.off('disconnect', die);
  }
});

// When Vitest is killed, open handles would keep this worker alive, and with it the servers that it started.
process.once('disconnect', die);

function die(): void {
  process.kill(process.pid, 'SIGKILL');
}
