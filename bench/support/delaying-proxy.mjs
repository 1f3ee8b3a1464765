// Stands in for a network: whatever is sent to a server is held back, so each round trip takes that much longer.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './serve.mjs';

let delayMs = 0;

serve({
  setDelay(milliseconds) {
    delayMs = milliseconds;
  },
  /** Gives the port that leads to this one, on loopback. */
  async forwardTo(port) {
    const server = createServer({ noDelay: true }, (client) => forward(client, port));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server.address().port;
  },
});

function forward(client, port) {
  const server = connect({ host: '127.0.0.1', port, noDelay: true });
  let queue = Promise.resolve();
  const later = (send) => {
    // The delays of two pieces overlap, as on a wire, and their order is kept.
    queue = Promise.all([queue, delayMs > 0 && sleep(delayMs)]).then(() => void send());
  };
  client.on('data', (piece) => later(() => server.write(piece))).on('close', () => later(() => server.end()));
  client.on('error', () => server.destroy());
  server.on('error', () => client.destroy()).pipe(client);
}
