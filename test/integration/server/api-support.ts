import { once } from 'node:events';
import { createServer as createHttpServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Action, type Config, defineTool } from 'countersign';
import type { TokenOptions } from 'countersign/client';
import { ApiClient } from 'countersign/fetch';
import { createServer, type ServerOptions } from 'countersign/server';
import { z } from 'zod';
import { createHarness } from '../../support/harness.js';
import { onCleanup } from '../../support/index.js';

export const allScopes = ['start', 'call', 'read', 'decide', 'admin', 'delegate', 'callback'] as const;

export interface Sent {
  token?: string;
  body?: unknown;
  headers?: Record<string, string>;
  url?: string;
}

/** A worker with a shop's agent, and a server on loopback. `ran` has the input of each refund that ran. */
export async function createApi(
  addAgents: (harness: Awaited<ReturnType<typeof createHarness>>) => unknown[] = () => [],
  config: Partial<Config> = {},
) {
  const harness = await createHarness();
  const ran: { order: string; amount: number }[] = [];
  const refund = defineTool({
    name: 'refund',
    description: 'Refund an order',
    input: z.object({ order: z.string(), amount: z.number() }),
    run: (input) => {
      ran.push(input);
      return { refunded: input.amount };
    },
  });
  const lookup = defineTool({
    name: 'lookup',
    description: 'Look an order up',
    input: z.object({ characters: z.number().default(5) }),
    effect: 'read-only',
    run: ({ characters }) => 'x'.repeat(characters),
  });
  const shop = harness.agent({
    name: 'shop',
    tools: [refund, lookup],
    policy: (call) =>
      call.tool === 'refund' && call.input.amount >= 1000 ? Action.requireApproval({ roles: ['finance'] }) : undefined,
  });
  await harness.worker({ ...config, agents: [shop, ...(addAgents(harness) as (typeof shop)[])] });

  const faults: unknown[] = [];
  async function serve(options: Partial<ServerOptions> = {}, port = 0) {
    const server = createServer({ client: harness.client, onError: (error) => faults.push(error), ...options });
    const listening = await server.listen({ port });
    onCleanup(() => listening.close());
    return listening;
  }
  const { url } = await serve();

  const token = async (options: Partial<TokenOptions> = {}) =>
    (await harness.client.tokens.create({ name: 'dana', scopes: ['start', 'read', 'decide', 'admin'], ...options }))
      .secret;

  /** A bare request. A stream is closed at once. */
  async function send(key: string, sent: Sent = {}) {
    const [method, path] = key.split(' ');
    const response = await fetch(`${sent.url ?? url}${path}`, {
      method,
      body: sent.body === undefined || typeof sent.body === 'string' ? sent.body : JSON.stringify(sent.body),
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...(sent.token && { authorization: `Bearer ${sent.token}` }),
        ...sent.headers,
      },
    });
    const isJson = method !== 'HEAD' && response.headers.get('content-type')?.startsWith('application/json');
    const body = isJson ? JSON.parse(await response.text()) : await response.body?.cancel();
    return { status: response.status, headers: response.headers, body };
  }

  const as = async (options: Partial<TokenOptions> = {}) => new ApiClient({ url, token: await token(options) });
  return { ...harness, ran, faults, url, serve, token, send, as };
}

/** A plain server on loopback. Gives its address. */
export async function startHost(listener: RequestListener) {
  const host = createHttpServer(listener);
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => host.close().closeAllConnections());
  return `http://127.0.0.1:${(host.address() as AddressInfo).port}`;
}

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
