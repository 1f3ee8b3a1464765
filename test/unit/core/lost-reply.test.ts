import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { OutcomeUnknown, ToolError } from 'countersign';
import pg from 'pg';
import { expect, test } from 'vitest';
import { isLostReply } from '../../../core/define/lost-reply.js';
import { onCleanup, reservePort } from '../../support/index.js';

const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const clients = {
  fetch: (url) => fetch(url).then((response) => response.text()),
  'node:http': (url) =>
    new Promise((resolve, reject) =>
      get(url, (response) => response.toArray().then(resolve, reject)).on('error', reject),
    ),
};

async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => server.close().closeAllConnections());
  return server;
}
const urlOf = (server) => `http://127.0.0.1:${server.address().port}`;

test.each(Object.keys(clients))('%s: a cut connection is a lost reply, and a refused one is not', async (name) => {
  const cuts = [
    (_, response) => response.destroy(),
    (_, response) => response.socket.resetAndDestroy(),
    (_, response) => response.write('{', () => response.destroy()),
    (_, response) => response.socket.end('not HTTP'),
  ];
  for (const cut of cuts) expect(isLostReply(await failureOf(clients[name](urlOf(await serve(cut)))))).toBe(true);
  expect(isLostReply(await failureOf(clients[name](`http://127.0.0.1:${await reservePort()}`)))).toBe(false);
});

test("fetch's timeout and a connection that pg loses are lost replies", async () => {
  const silent = await serve(() => {});
  expect(isLostReply(await failureOf(fetch(urlOf(silent), { signal: AbortSignal.timeout(20) })))).toBe(true);
  const rude = (await serve(() => {})).on('connection', (socket) => socket.destroy());
  const client = new pg.Client({ host: '127.0.0.1', port: rude.address().port, ssl: false });
  expect(isLostReply(await failureOf(client.connect()))).toBe(true);
});

const error = (message, fields = {}) => Object.assign(new Error(message), fields);
const reset = error('read ECONNRESET', { code: 'ECONNRESET' });
const refused = error('connect ECONNREFUSED 127.0.0.1:1', { code: 'ECONNREFUSED', syscall: 'connect' });
const unanswered = error('connect ETIMEDOUT 127.0.0.1:1', { code: 'ETIMEDOUT', syscall: 'connect' });
class StripeConnectionError extends Error {}
const stripe = (suffix, detail) =>
  Object.assign(new StripeConnectionError(`An error occurred with our connection to Stripe.${suffix}`), { detail });
const cycle = error('Declined');
cycle.cause = cycle;

test.each([
  ['axios', error('timeout of 5ms exceeded', { code: 'ECONNABORTED' })],
  ['a gateway, through axios or ky', error('No', { response: { status: 504 } })],
  ['a gateway, through got', error('No', { response: { statusCode: 502 } })],
  ['a gateway, through the AI SDK', error('Failed after 3 attempts.', { errors: [error('No', { statusCode: 502 })] })],
  ["a gateway, in a tool's words", error('The bank answered 504')],
  ['got', error("Timeout awaiting 'request' for 5ms", { name: 'TimeoutError', code: 'ETIMEDOUT', event: 'request' })],
  ['Stripe', stripe('', reset)],
  ['Stripe, refused on a later try', stripe(' Request was retried 2 times.', refused)],
  ['AWS, refused on a later try', error(refused.message, { ...refused, $metadata: { attempts: 3 } })],
  ['gRPC', error('14 UNAVAILABLE: Connection dropped', { code: 14 })],
  ['mysql2', error('Lost', { code: 'PROTOCOL_CONNECTION_LOST' })],
  ['MongoDB', error('connection 1 to db closed', { name: 'MongoNetworkError' })],
  ['ioredis', error('Command timed out')],
  ['Prisma', error('Server has closed the connection.', { code: 'P1017' })],
  ['one of several', new AggregateError([refused, reset])],
  ['the words alone', error('Could not pay: fetch failed')],
  ['a ToolError with the words', new ToolError('tool_failed', 'Could not pay: socket hang up')],
  ['a ToolError with the cause', new ToolError('tool_failed', 'Could not pay.', { ran: false, cause: reset })],
  ['a wrapped OutcomeUnknown', error('Could not pay.', { cause: new OutcomeUnknown('no word') })],
])('lost: %s', (_, thrown) => {
  expect(isLostReply(thrown)).toBe(true);
});

test.each([
  ['a refusal', error('Request failed with status code 402', { response: { status: 402 } })],
  ['an amount', error('Order 504 has only $502 left')],
  ['an unknown host', error('fetch failed', { cause: error('getaddrinfo ENOTFOUND bank', { code: 'ENOTFOUND' }) })],
  ['a certificate', error('fetch failed', { cause: error('certificate has expired', { code: 'CERT_HAS_EXPIRED' }) })],
  ["undici's connect timeout", error('fetch failed', { cause: error('No', { code: 'UND_ERR_CONNECT_TIMEOUT' }) })],
  ["got's connect timeout", error('No', { name: 'TimeoutError', code: 'ETIMEDOUT', event: 'connect' })],
  ['no address answers', Object.assign(new AggregateError([unanswered, refused]), { code: 'ETIMEDOUT' })],
  ['Stripe', stripe('', refused)],
  ['gRPC', error('14 UNAVAILABLE: No connection established. Last error: none', { code: 14 })],
  ['MongoDB', error('Server selection timed out after 5 ms', { name: 'MongoServerSelectionError' })],
  ['a statement that was rolled back', error('canceling statement due to statement timeout', { code: '57014' })],
  ['a ToolError that knows', new ToolError('tool_failed', 'The log says: socket hang up', { ran: true })],
  ['a cycle', cycle],
  ['nothing', undefined],
])('not lost: %s', (_, thrown) => {
  expect(isLostReply(thrown)).toBe(false);
});
