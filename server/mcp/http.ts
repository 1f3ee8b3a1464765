import { createMcpHandler } from '@modelcontextprotocol/server';
import { quote } from '../../core/base/errors.js';
import { jsonSchema } from '../../core/base/options.js';
import { dataFor } from '../access/authorize.js';
import { HttpError, toHttpError } from '../errors.js';
import type { Admitted, Relay } from '../route.js';
import { Gateway } from './gateway.js';
import { createMcpServer, findCancelled, requestIdOf } from './protocol.js';

const loopbackHosts = ['localhost', '127.0.0.1', '[::1]'];

/** Answers one message. Nothing is kept between two, so the next may go to any server. */
export async function serveMcp(
  {
    client,
    store,
    identity,
    tenant,
    path,
    request,
    input,
    idempotencyKey,
  }: Admitted<'agent', { wait: number; [field: string]: unknown }>,
  { origins, ending, report, onLost }: Relay,
): Promise<Response> {
  checkOrigin(request, origins);
  const { wait, ...message } = input;
  const { id, name } = identity;
  const data = dataFor(identity, { by: name });
  const caller = {
    agent: path.agent,
    tenant,
    requestedBy: name,
    via: { id, name },
    data: jsonSchema.optional().parse(data),
  };
  const gateway = new Gateway(client, store, caller);
  // The request that is given up may be held by another server, which learns of it only through Postgres.
  const cancelled = findCancelled(message);
  if (cancelled !== undefined) await gateway.abandon(cancelled);
  if (message.id !== undefined) onLost(() => gateway.abandon(requestIdOf(message.id)));
  const front = {
    open: async () => gateway,
    holdMs: wait * 1000,
    ending,
    idempotencyKey,
    explain: (error: unknown) => toHttpError(error, report),
  };
  const handler = createMcpHandler(() => createMcpServer(front));
  // Any other request is answered when the server stops, but this one never ends by itself.
  if (message.method === 'subscriptions/listen') ending.addEventListener('abort', () => void handler.close());
  return handler.fetch(request, { parsedBody: message });
}

/** A page's own origin proves nothing, since whoever owns a name can point it at this server. */
function checkOrigin({ headers, url }: Request, origins: readonly string[]): void {
  const origin = headers.get('origin');
  const own = new URL(url);
  if (origin === null || origins.includes(origin)) return;
  if (origin === own.origin && loopbackHosts.includes(own.hostname)) return;
  throw new HttpError('forbidden', `Pages of ${quote(origin)} may not use MCP here. Allow that origin with --origin.`);
}
