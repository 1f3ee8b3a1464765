import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { connect, type ListenOptions, type Socket } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { describeError, quote } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import { ToolError } from '../../core/define/tool-errors.js';
import { type AddressGuardOptions, createAddressGuard, matchesHost } from '../network/address-guard.js';
import { type Screen, screened } from './screened.js';

export interface ProxyOptions extends AddressGuardOptions {
  allowedDomains: readonly string[];
  audit(operation: string, details: JsonObject): void;
  screen?: Screen;
}

const maxConnections = 256;
const maxAuditedTargets = 100;
const hopHeaders = /^(proxy-.*|connection|keep-alive|upgrade|te|host)$/;

/** The one way out of a sandbox: an HTTP proxy that lives as long as its command. */
export async function startProxy(
  address: ListenOptions,
  options: ProxyOptions,
): Promise<{ port: number; close(): void }> {
  // From Node 22 on, importing this loads all of Node's own `fetch`, which a worker's start can do without.
  const { createServer } = await import('node:http');
  const sockets = new Set<Socket>();
  const track = (socket: Socket): void => {
    sockets.add(socket.unref());
    socket.on('error', () => socket.destroy()).once('close', () => sockets.delete(socket));
  };
  const dial = createDialler(options, track);
  const server = createServer({ requestTimeout: 0 }, (incoming, response) => {
    forward(incoming, response, dial, options.screen).catch((error) => {
      response.writeHead(statusOf(error), { 'content-type': 'text/plain' }).end(`${describeError(error)}\n`);
    });
  });
  server.on('connection', track).on('connect', (incoming: IncomingMessage, client: Duplex, head: Buffer) => {
    tunnel(incoming, client, head, dial, options.screen).catch((error) => {
      const reason = error instanceof ToolError ? 'Forbidden by the sandbox' : 'Bad Gateway';
      client.end(`HTTP/1.1 ${statusOf(error)} ${reason}\r\nconnection: close\r\n\r\n${describeError(error)}\n`);
    });
  });
  server.maxConnections = maxConnections;
  await once(server.listen(address), 'listening');
  // Whoever waits for the command keeps the worker alive, and a background job must not.
  server.unref();
  const bound = server.address();
  return {
    port: typeof bound === 'object' && bound !== null ? bound.port : 0,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

type Dial = (host: string, port: number) => Promise<Socket>;

function createDialler(options: ProxyOptions, track: (socket: Socket) => void): Dial {
  const guard = createAddressGuard(options);
  const audited = new Set<string>();
  const audit = (operation: string, details: JsonObject): void => {
    const key = JSON.stringify([operation, details]);
    if (audited.has(key) || audited.size >= maxAuditedTargets) return;
    audited.add(key);
    options.audit(operation, details);
  };
  return async (host, port) => {
    // A host's name, a path and headers can carry a secret too.
    await options.screen?.();
    // A domain without a port stands for the web's two.
    const allows = (pattern: string): boolean =>
      matchesHost(pattern, host, port) && (/^(\[.*\]|[^:]*):\d+$/.test(pattern) || port === 80 || port === 443);
    try {
      if (!options.allowedDomains.some(allows))
        throw new ToolError('forbidden', `${quote(`${host}:${port}`)} is not in the sandbox's allowedDomains.`);
      const lookup = guard.lookupFor(host, port);
      const socket = connect({ host: host.replace(/^\[|\]$/g, ''), port, lookup, allowHalfOpen: true });
      track(socket);
      await once(socket, 'connect');
      audit('shell.connect', { host, port });
      return socket;
    } catch (error) {
      if (error instanceof ToolError) audit('shell.refused', { host, port, reason: error.message });
      throw error;
    }
  };
}

async function tunnel(
  incoming: IncomingMessage,
  client: Duplex,
  head: Buffer,
  dial: Dial,
  screen?: Screen,
): Promise<void> {
  const { hostname, port } = new URL(`http://${incoming.url}`);
  const upstream = await dial(hostname, Number(port || 80));
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  upstream.write(head);
  pipeline(screened(client, screen), upstream, () => {});
  pipeline(upstream, client, () => upstream.destroy());
}

async function forward(
  incoming: IncomingMessage,
  response: ServerResponse,
  dial: Dial,
  screen?: Screen,
): Promise<void> {
  const url = new URL(incoming.url ?? '');
  if (url.protocol !== 'http:') throw new Error('Only http: is forwarded; use CONNECT for anything else.');
  const { request } = await import('node:http');
  const upstream = await dial(url.hostname, Number(url.port || 80));
  response.once('close', () => upstream.destroy());
  const headers = Object.fromEntries(Object.entries(incoming.headers).filter(([name]) => !hopHeaders.test(name)));
  const outgoing = request({
    method: incoming.method,
    path: url.pathname + url.search,
    headers: { ...headers, host: url.host },
    createConnection: () => upstream,
  });
  pipeline(screened(incoming, screen), outgoing, () => {});
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    outgoing.once('response', resolve).on('error', reject);
  });
  response.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
  pipeline(reply, response, () => {});
}

function statusOf(error: unknown): number {
  return error instanceof ToolError ? 403 : 502;
}
