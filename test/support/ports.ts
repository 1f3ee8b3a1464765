import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';
import { onCleanup } from './cleanup.js';

// Below 32768, where systems begin to take ports for outgoing connections.
const firstPort = 12_000;
const portCount = 10_000;
const maxAttempts = 200;

/**
 * A loopback port that stays ours until the test file ends, even while its server is down. Test runs claim a port by
 * listening on its twin in the next range: a lock that the system releases however its holder dies.
 */
export async function reservePort(): Promise<number> {
  for (let attempt = 0; attempt < maxAttempts; attempt++) {
    const port = firstPort + randomInt(portCount);
    const lock = await listen(port + portCount);
    if (!lock) continue;
    const probe = await listen(port);
    if (probe) {
      await new Promise((resolve) => probe.close(resolve));
      onCleanup(() => lock.close());
      return port;
    }
    lock.close();
  }
  throw new Error(`Found no free port from ${firstPort} to ${firstPort + portCount - 1} in ${maxAttempts} attempts`);
}

function listen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.once('error', () => resolve(undefined)).listen(port, '127.0.0.1', () => resolve(server));
  });
}
