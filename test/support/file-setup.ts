import { afterAll } from 'vitest';
import { runCleanups } from './cleanup.js';

afterAll(runCleanups);

// When Vitest is killed, open handles would keep this worker alive, and with it the servers that it started.
process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
