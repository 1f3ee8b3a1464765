import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { onCleanup } from '../../support/cleanup.js';
import { resultOf } from './kinds.mjs';

const inputSchema = z.looseObject({ label: z.string(), takes: z.number() });

/** Serves the kind `remote_wire`, and goes on with a call whose worker has died. Returns its address. */
export async function startMcpServer(write: (entry: object) => void): Promise<string> {
  async function wire(input, { http }) {
    const { label, takes } = input;
    const [run, pid] = [randomUUID(), Number(http.req.headers.get('x-worker'))];
    // A server is not told the call's id.
    const note = (type: string) => write({ type, run, pid, kind: 'remote_wire', label, key: label, input });
    note('start');
    await sleep(takes / 2);
    note('effect');
    await sleep(takes / 2);
    note('end');
    return { content: [{ type: 'text', text: resultOf(label) }] };
  }
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'remote', version: '1' });
    server.registerTool('wire', { inputSchema }, wire);
    return server;
  });
  const listener = getRequestListener((request) => handler.fetch(request), { overrideGlobalObjects: false });
  // Closing an idle connection just as a worker reuses it would be a doubt that the journal has no cause for.
  const server = createServer({ keepAliveTimeout: 0 }, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
