import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onCleanup } from '../../support/cleanup.js';

/** A webhook that refuses every third request, and writes the others in the journal. Returns its address. */
export async function startReceiver(write: (entry: object) => void): Promise<string> {
  let requests = 0;
  const server = createServer(async (request, response) => {
    // A worker may be killed half way through its request.
    const { type, data } = (await json(request).catch(() => undefined)) ?? {};
    if (type === undefined || ++requests % 3 === 0) return void response.writeHead(503).end();
    const label = type === 'turn.ended' ? data.id : data.input?.label;
    write({ type: 'notified', event: type, label, key: request.headers['webhook-id'], status: data.status });
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
