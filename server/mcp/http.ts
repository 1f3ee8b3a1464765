import { createMcpHandler } from '@modelcontextprotocol/server';
import { quote } from '../../core/base/errors.js';
import { isObject } from '../../core/base/json.js';
import { jsonSchema } from '../../core/base/options.js';
import { dataFor } from '../access/authorize.js';
import { HttpError, toHttpError } from '../errors.js';
import type { Admitted, Relay } from '../route.js';
import { Gateway } from './gateway.js';
import { createMcpServer, findCancelled, requestIdOf } from './protocol.js';

const loopbackHosts = ['localhost', '127.0.0.1', '[::1]'];
/** Revision 2025-03-26 lets a client send several messages at once. They count as one request against its limits. */
const maxBatchMessages = 20;

/** Answers one request. Nothing is kept between two, so the next may go to any server. */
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
  const { wait, ...body } = input;
  const batch: unknown[] | undefined = body.jsonrpc === undefined && Array.isArray(body.batch) ? body.batch : undefined;
  const messages = (batch ?? [body]).filter(isObject);
  if (messages.length > maxBatchMessages)
    throw new HttpError(
      'too_large',
      `A batch has at most ${maxBatchMessages} messages. This one made no call: split it.`,
    );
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
  for (const cancelled of messages.flatMap((message) => findCancelled(message) ?? [])) await gateway.abandon(cancelled);
  onLost(async () => {
    for (const { id } of messages) if (id !== undefined) await gateway.abandon(requestIdOf(id));
  });
  const front = {
    open: async () => gateway,
    holdMs: wait * 1000,
    ending,
    idempotencyKey,
    explain: (error: unknown) => toHttpError(error, report),
  };
  const handler = createMcpHandler(() => createMcpServer(front));
  // Any other request is answered when the server stops, but this one never ends by itself.
  if (body.method === 'subscriptions/listen') ending.addEventListener('abort', () => void handler.close());
  return handler.fetch(request, { parsedBody: batch ?? body });
}

/** A page's own origin proves nothing, since whoever owns a name can point it at this server. */
function checkOrigin({ headers, url }: Request, origins: readonly string[]): void {
  const origin = headers.get('origin');
  const own = new URL(url);
  if (origin === null || origins.includes(origin)) return;
  if (origin === own.origin && loopbackHosts.includes(own.hostname)) return;
  throw new HttpError('forbidden', `Pages of ${quote(origin)} may not use MCP here. Allow that origin with --origin.`);
}
