import { ApiClient } from 'countersign/fetch';
import { createServer } from 'countersign/server';
import { Hono } from 'hono';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, test } from 'vitest';
import { routes } from '../../../dist/server/routes/index.js';
import { call, calls } from '../../support/harness.js';
import { until } from '../../support/index.js';
import { allScopes, collect, createApi, startHost } from './api-support.js';

let receiverStatus = 410;
const receiver = await startHost((_, response) => response.writeHead(receiverStatus).end());
const api = await createApi(undefined, {
  notifications: [{ name: 'team', format: 'slack', url: receiver, tenants: ['victim-tenant'] }],
});
const { client, send, token } = api;

async function waitingRefund(tenant: string | undefined, amount = 50) {
  const turn = await api.start('shop', [calls(call('refund', { order: 'A', amount }))], { tenant });
  const [waiting] = await api.waiting(turn, 'awaiting-approval');
  return { turn, ...waiting! };
}

const failed = (tenant: string) => client.deliveries({ tenant, status: 'failed' });

/** One of everything that a path can name, in a tenant whose name is in all that the API says about it. */
async function furnish(tenant: string) {
  const settled = await waitingRefund(tenant, 7);
  const { decisionId } = await api.judged(client.approve(settled.id, { by: tenant, remember: true }));
  await settled.turn.result();
  const { id: callId, turnId, conversationId } = await waitingRefund(tenant);
  const text = api.script([{ text: tenant, ...calls(call('refund', { order: tenant, amount: 9 })) }]).message;
  const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text }] }];
  await send('POST /v1/agents/shop/chat', { token: await token({ tenant }), body: { id: 'chat', messages } });
  await until(async () => (await failed(tenant)).length === 3, 'a failed delivery about each refund');
  await client.pause({ tenant, tool: 'unused', by: tenant, reason: tenant, byTenant: true });
  const rememberedId = (await client.remembered({ tenant }))[0]!.id;
  return { callId, turnId, conversationId, decisionId, rememberedId };
}

const victim = await furnish('victim-tenant');
const shared = { agent: 'shop', chatId: 'chat' };
const fill = (key: string, ids: object = victim) =>
  key.replace(/{(\w+)}/g, (_, name) => ({ ...shared, ...ids })[name as 'agent'] ?? expect.fail(`no id for ${name}`));

const expired = await token({ scopes: allScopes, expiresIn: 1 });
const revoked = await client.tokens.create({ name: 'gone', scopes: allScopes });
await client.tokens.revoke(revoked.id);
const stranger = await token({ scopes: allScopes, tenant: 'stranger' });
const owner = await token({ scopes: allScopes, tenant: 'victim-tenant' });
const lacking = new Map<string, string>();
for (const scope of allScopes)
  lacking.set(scope, await token({ scopes: allScopes.filter((other) => other !== scope) }));

/** The least that passes each route's validation, so that only its guards can refuse it. */
const bodies: Record<string, object> = {
  startTurn: { agent: 'shop', message: 'Hello' },
  submitCall: { agent: 'shop', tool: 'lookup' },
  claimCall: { claimId: 'a-claim-of-its-own', wait: 0 },
  renewClaim: { claimId: 'a-claim-of-its-own' },
  reportCall: { claimId: 'a-claim-of-its-own', outcome: { type: 'unstarted', withdraw: true } },
  approve: { inputHash: 'x' },
  reschedule: { at: '2099-01-01T00:00:00Z' },
  answer: { text: 'yes' },
  decideMany: { verdict: 'reject', calls: [{ id: victim.callId, inputHash: 'x' }] },
  sendCallback: { name: 'paid' },
  resolve: { happened: true },
  appendMessage: { role: 'user', content: 'Hello' },
  pause: { tool: 'other', reason: 'test' },
  resume: { tool: 'unused' },
  mcp: {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'wait_for_call', arguments: { callId: victim.callId } },
  },
  chat: { id: 'chat', messages: [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'Hello' }] }] },
};

describe.each(routes.map((route) => ({ key: route.key, route })))('$key', ({ route }) => {
  const key = route.operationId === 'searchCalls' ? `${route.key}?text=order` : route.key;
  const body = key.startsWith('POST') ? (bodies[route.operationId] ?? {}) : undefined;
  const namesOwned = /{(?!agent|chatId)/.test(key);

  test('refuses a missing, unknown, expired or revoked credential', async () => {
    const cookie = `countersign_session_${new URL(api.url).port}=css_0`;
    const given = [undefined, 'cst_0', 'a.b.c', expired, revoked.secret].map((token) => ({ token }));
    for (const credential of [...given, { headers: { cookie, 'countersign-request': '1' } }]) {
      const answer = await send(fill(key), { ...credential, body });
      expect([answer.status, answer.body.error.code]).toEqual([401, 'unauthenticated']);
    }
  });

  if (route.scope !== 'any') {
    test('refuses a credential with every scope but its own', async () => {
      const answer = await send(fill(key), { token: lacking.get(route.scope), body });
      expect([answer.status, answer.body.error.message]).toEqual([403, expect.stringContaining(`"${route.scope}"`)]);
    });
  }

  test('shows and changes nothing of another tenant', async () => {
    const record = () =>
      Promise.all([client.audit({ tenant: 'victim-tenant', newestFirst: true, limit: 1 }), failed('victim-tenant')]);
    const before = await record();
    const answer = await send(fill(key), { token: stranger, body });
    if (namesOwned) {
      const unknown = Object.fromEntries(Object.keys(victim).map((name) => [name, 'ID']));
      const missing = await send(fill(key, unknown), { token: stranger, body });
      expect([answer.status, missing.status]).toEqual([404, 404]);
      expect(JSON.stringify(answer.body).replace(new RegExp(Object.values(victim).join('|')), 'ID')).toBe(
        JSON.stringify(missing.body),
      );
    } else {
      expect(['resume', 'decideMany'].includes(route.operationId) ? [404] : [200, 204]).toContain(answer.status);
      expect(JSON.stringify(answer.body ?? '')).not.toContain('victim');
    }
    if ('tenant' in route.input.shape || route.query?.shape.tenant) {
      const isInBody = body !== undefined && route.query === undefined;
      const asked = await send(
        isInBody ? fill(key) : `${fill(key)}${key.includes('?') ? '&' : '?'}tenant=victim-tenant`,
        {
          token: stranger,
          body: isInBody ? { ...body, tenant: 'victim-tenant' } : body,
        },
      );
      expect(asked.status).toBe(403);
    }
    expect(await record()).toEqual(before);
  });

  if (key.startsWith('GET')) {
    test("answers the tenant's own credential, with all that its schema says and no more", async () => {
      const answer = await send(fill(key), { token: owner });
      expect([200, 204]).toContain(answer.status);
      if ('output' in route) expect(route.output.parse(answer.body)).toEqual(answer.body);
    });
  }
});

test('only the health check, the OpenAPI document and the console are open', async () => {
  for (const path of ['/healthz', '/v1/openapi.json', '/']) {
    const { status, headers } = await send(`GET ${path}`);
    expect([path, status, headers.get('content-security-policy')]).toEqual([path, 200, expect.stringMatching(/-src/)]);
  }
  for (const key of ['GET /v1', 'GET /v1/', 'GET /v1/nothing', 'PUT /v1/calls', 'GET /v1/calls/a%0Ab', 'GET /v1/%0A'])
    expect([key, (await send(key)).status]).toEqual([key, 401]);
  expect((await send('GET /v1/nothing', { token: owner })).body.error.code).toBe('not_found');
  const wrong = await send('PUT /v1/pauses', { token: owner });
  expect([wrong.status, wrong.headers.get('allow')]).toEqual([405, 'GET, POST']);
});

test("a tenant learns nothing of another's ids from cursors, filters or starts", async () => {
  const start = (body: object, headers = {}, as = stranger) =>
    send('POST /v1/turns', { token: as, headers, body: { agent: 'shop', message: 'Hello', ...body } });
  const probes = {
    callId: (id: string) => send(`GET /v1/calls?after=${id}`, { token: stranger }),
    conversationId: (id: string) => start({ conversationId: id }),
    turnId: (id: string) => start({ turnId: id }),
  };
  const filters = (['callId', 'turnId', 'conversationId'] as const).map(
    (name) => [name, (id: string) => send(`GET /v1/audit?${name}=${id}`, { token: stranger })] as const,
  );
  const more = [
    ['turnId', (id: string) => send(`GET /v1/calls?turnId=${id}`, { token: stranger })],
    ['conversationId', (id: string) => send(`GET /v1/conversations?after=${id}`, { token: stranger })],
  ] as const;
  for (const [name, probe] of [...Object.entries(probes), ...filters, ...more]) {
    const id = victim[name as 'callId'];
    const [real, unknown] = [await probe(id), await probe('ID')];
    expect(JSON.stringify([real.status, real.body]).replace(id, 'ID')).toBe(
      JSON.stringify([unknown.status, unknown.body]),
    );
  }
  const sameKeys = [{ conversationKey: 'ticket-1' }, { 'idempotency-key': 'one' }] as const;
  const [first, second] = [await start(...sameKeys), await start(...sameKeys, await token({ tenant: 'third' }))];
  expect([first.status, second.status]).toEqual([200, 200]);
  expect(new Set([...Object.values(first.body), ...Object.values(second.body)]).size).toBe(4);
  expect((await start({ taskQueue: 'theirs' })).status).toBe(403);
});

test("a chat's id names another chat in each tenant, even for people of one name", async () => {
  const namesake = await token({ tenant: 'namesake' });
  const look = async (token: string) => [
    (await send('GET /v1/agents/shop/chat/chat/stream', { token })).status,
    (await send('GET /v1/agents/shop/chat/chat/messages', { token })).body.items.length,
  ];
  expect([...(await look(owner)), ...(await look(namesake))]).toEqual([200, 2, 204, 0]);
});

test.each([
  [{ attachments: ['notes.txt'] }, { tenant: 'acme', scopes: allScopes }, { scopes: ['start', 'admin'] }],
  [{ attachments: ['notes.txt'] }, { scopes: ['start', 'delegate'] }, { scopes: ['start', 'admin'] }],
  [{ settings: { maxOutputTokens: 9 } }, { tenant: 'acme', scopes: allScopes }, { scopes: ['start', 'admin'] }],
  [{ settings: { maxOutputTokens: 9 } }, { scopes: ['start', 'delegate'] }, { scopes: ['start', 'admin'] }],
  [{ data: { customerId: 7 } }, { scopes: ['start', 'decide'] }, { tenant: 'acme', scopes: ['start', 'delegate'] }],
] as const)('a start with %j is refused to %j', async (field, refused, allowed) => {
  const body = { agent: 'shop', message: 'Hello', ...field };
  const start = async (options: object) => (await send('POST /v1/turns', { token: await token(options), body })).status;
  expect([await start(refused), await start(allowed)]).toEqual([403, 200]);
});

test("a chat's user cannot give the data that policies believe", async () => {
  const sent = { token: await token({ scopes: ['start', 'decide'] }), body: bodies.chat };
  expect((await send('POST /v1/agents/shop/chat?data=7', sent)).body.error.message).toMatch(/data needs .*"delegate"/);
});

test("failed deliveries are listed and sent again by their own tenant's admin alone", async () => {
  const admin = await api.as({ tenant: 'victim-tenant' });
  const { items, next } = await admin.request('GET /v1/deliveries', { status: 'failed', limit: 2 });
  const ids = items.map(({ id }) => id);
  expect([items[0]!.receiver, next]).toEqual(['team', ids[1]]);
  expect((await send('POST /v1/deliveries/retry', { token: stranger, body: { ids } })).status).toBe(404);
  receiverStatus = 200;
  expect(await admin.request('POST /v1/deliveries/retry', { ids })).toEqual({ queued: 2 });
  await until(async () => (await admin.request('GET /v1/deliveries')).items.length === 1, 'the two to arrive');
});

test("a tenant's admin cannot lift an operator's pause, even by pausing over it", async () => {
  const [admin, operator] = [await api.as({ tenant: 'acme' }), await api.as({ name: 'oncall' })];
  await operator.request('POST /v1/pauses', { tenant: 'acme', reason: 'fraud' });
  const turn = await api.start('shop', [calls(call('lookup'))], { tenant: 'acme' });
  await api.waiting(turn, 'paused');
  await expect(admin.request('POST /v1/pauses/resume')).rejects.toMatchObject({ code: 'forbidden' });
  await admin.request('POST /v1/pauses', { reason: 'mine' });
  await admin.request('POST /v1/pauses/resume');
  expect((await admin.request('GET /v1/pauses')).items).toMatchObject([{ by: 'oncall', reason: 'fraud' }]);
  await expect(client.resume({ tenant: 'acme', by: 'x', byTenant: true })).rejects.toMatchObject({ code: 'not_found' });

  await admin.request('POST /v1/pauses', { reason: 'mine' });
  await operator.request('POST /v1/pauses/resume', { tenant: 'acme' });
  expect((await turn.result()).status).toBe('completed');
});

test('who decides comes from the credential, unless it is a delegate, and the audit log has both', async () => {
  const { id: callId, inputHash, turn } = await waitingRefund('acme', 5000);
  const approve = 'POST /v1/calls/{callId}/approve';
  const clerk = await api.as();
  for (const claim of [{ by: 'cfo' }, { roles: ['finance'] }])
    await expect(clerk.request(approve, { callId, inputHash, ...claim })).rejects.toMatchObject({ status: 403 });
  expect((await api.judged(clerk.request(approve, { callId, inputHash }))).outcome).toBe('refused');

  const backend = await api.as({ name: 'backend', scopes: allScopes, roles: ['finance'] });
  const { id } = await backend.request('GET /v1/session');
  expect((await api.judged(backend.request(approve, { callId, inputHash, by: 'intern' }))).outcome).toBe('refused');
  const receipt = await api.judged(backend.request(approve, { callId, inputHash, by: 'cfo', roles: ['finance'] }));
  expect(receipt.outcome).toBe('accepted');
  await turn.result();
  expect((await client.audit({ callId, type: 'decision.accepted' })).events).toMatchObject([
    { by: 'cfo', facts: { roles: ['finance'], via: { id, name: 'backend' } } },
  ]);
  const started = await backend.request('POST /v1/turns', { agent: 'shop', message: 'Hi', requestedBy: 'sam' });
  expect((await client.audit({ turnId: started.id })).events[0]).toMatchObject({ by: 'sam', facts: { via: { id } } });
  expect((await client.verifyAudit()).findings).toEqual([]);
});

test('tokens are stored hashed, listed without their secrets, and on the record', async () => {
  const { id, secret } = await client.tokens.create({ name: 'ci', scopes: ['read'], tenant: 'listed', by: 'root' });
  const { headers } = await send('POST /v1/session', { token: secret });
  const session = headers.get('set-cookie')!.match(/css_(\w+)/)![1]!;
  for (const table of ['tokens', 'sessions', 'events']) {
    const stored = JSON.stringify(await api.sql(`select * from countersign.${table}`));
    expect([table, stored.includes(id), stored.includes(secret.slice(4)), stored.includes(session)]).toEqual([
      table,
      true,
      false,
      false,
    ]);
  }
  expect(await client.tokens.list({ tenant: 'listed' })).toMatchObject([{ id, name: 'ci', scopes: ['read'] }]);
  await expect(client.tokens.revoke(secret)).rejects.toThrow(/^That is a token's secret/);
  await client.tokens.revoke(id, { by: 'root' });
  expect(await client.tokens.list({ tenant: 'listed' })).toEqual([]);
  expect(await client.tokens.list({ tenant: 'listed', all: true })).toMatchObject([{ revokedAt: expect.any(String) }]);
  const { events } = await client.audit({ tenant: 'listed' });
  expect(events.map(({ type, by }) => `${type} ${by}`)).toEqual(['token.created root', 'token.revoked root']);
});

test('a session needs proof of origin to change anything, and ends with its token or a sign-out', async () => {
  const { id, secret } = await client.tokens.create({ name: 'dana', scopes: ['admin'], tenant: 'cookies' });
  const signIn = async (headers = {}) =>
    (await send('POST /v1/session', { token: secret, headers })).headers.get('set-cookie')!;
  expect(await signIn({ 'x-forwarded-proto': 'https' })).toMatch(/^__Host-.*; Secure/);
  const given = await signIn();
  expect(given).toMatch(/HttpOnly; SameSite=Strict/);
  const [cookie, other] = [given, await signIn()].map((header) => header.split(';')[0]!) as [string, string];
  const proven = { cookie, 'countersign-request': '1' };
  const pause = async (headers: Record<string, string>) =>
    (await send('POST /v1/pauses', { headers, body: { reason: 'test' } })).status;
  expect(await pause({ cookie })).toBe(403);
  expect(await pause({ ...proven, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await pause({ ...proven, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect((await send('POST /v1/session', { headers: proven })).status).toBe(403);

  const whoAmI = async (cookie: string) => (await send('GET /v1/session', { headers: { cookie } })).status;
  await send('DELETE /v1/session', { headers: proven });
  expect([await whoAmI(cookie), await whoAmI(other)]).toEqual([401, 200]);
  await client.tokens.revoke(id);
  expect(await whoAmI(other)).toBe(401);
});

test('other origins are let in only when listed, and never with cookies', async () => {
  const { url } = await api.serve({ origins: ['https://App.example.com/'] });
  const preflight = async (origin: string, at = url) =>
    (await send('OPTIONS /v1/turns', { url: at, headers: { origin, 'access-control-request-method': 'POST' } }))
      .headers;
  const allowed = await preflight('https://app.example.com');
  expect(allowed.get('access-control-allow-origin')).toBe('https://app.example.com');
  expect([...allowed].join()).not.toMatch(/countersign-request|allow-credentials/i);
  expect((await preflight('https://other.example.com')).has('access-control-allow-origin')).toBe(false);
  expect((await preflight('https://app.example.com', api.url)).has('access-control-allow-origin')).toBe(false);
  expect(() => createServer({ client, origins: ['*'] })).toThrow(/not an origin/);
});

test('a host mounts the app under its own prefix, with its own sign-in', async () => {
  const identity = { id: 'user-1', name: 'sam', roles: [], scopes: ['start'] as const, tenant: 'hosted' };
  const { fetch } = createServer({
    client,
    basePath: '/agents/',
    authenticate: ({ headers }) => (headers.get('cookie') === 'host=1' ? identity : undefined),
  });
  const ask = (path: string, init: RequestInit = {}) => fetch(new Request(`http://host.test/agents${path}`, init));
  const headers = { cookie: 'host=1' };
  expect(await (await ask('/v1/session', { headers })).json()).toEqual(identity);
  expect([(await ask('/v1/session')).status, (await ask('/v1/nothing')).status]).toEqual([401, 401]);
  expect((await ask('/v1/turns', { method: 'POST', headers })).status).toBe(403);
  expect([(await ask('/')).status, (await ask('')).headers.get('location')]).toEqual([200, '/agents/']);
});

test('the app is mounted in node:http, which keeps the prefix, and in Hono, which strips it', async () => {
  const url = await startHost(createServer({ client, basePath: '/agents' }).listener);
  const hono = new Hono().mount('/agents', createServer({ client }).fetch);
  const mounts = [fetch, async (address: string, init?: RequestInit) => hono.request(address, init)];
  for (const mounted of mounts) {
    const http = new ApiClient({ url: `${url}/agents`, token: stranger, fetch: mounted });
    const { id: turnId } = await http.request('POST /v1/turns', { agent: 'shop', message: api.script([]).message });
    expect((await collect(http.stream('GET /v1/turns/{turnId}/events', { turnId }))).at(-1)?.type).toBe('turn.ended');
    const [, script] = /src="(.*?)"/.exec(await (await mounted(`${url}/agents/`)).text())!;
    expect((await mounted(new URL(script!, `${url}/agents/`).href)).status).toBe(200);
  }
});

describe('OIDC', async () => {
  const [keys, otherKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
  const jwks = { keys: [{ ...(await exportJWK(keys.publicKey)), kid: 'one' }] };
  let isDown = true;
  const issuer: string = await startHost(({ url }, response) => {
    const body = url === '/keys' ? jwks : { issuer, jwks_uri: `${issuer}/keys` };
    response.writeHead(isDown ? 500 : 200).end(JSON.stringify(body));
  });
  const oidc = {
    issuer,
    audience: 'countersign',
    nameClaim: 'email',
    rolesClaim: 'realm_access.roles',
    tenantClaim: 'https://example.com/org',
    grants: { '*': ['read'], finance: ['decide'], ops: ['admin'] },
  } as const;
  const { url } = await api.serve({ oidc });
  const claims = {
    iss: issuer,
    aud: 'countersign',
    sub: 'u1',
    exp: Math.floor(Date.now() / 1000) + 3600,
    email: 'kim@example.com',
    realm_access: { roles: ['finance', 'constructor'] },
    'https://example.com/org': 'acme',
  };
  const sign = (change = {}, key: Parameters<SignJWT['sign']>[0] = keys.privateKey, alg = 'ES256') =>
    new SignJWT({ ...claims, ...change }).setProtectedHeader({ alg, kid: 'one' }).sign(key);
  const whoAmI = async (jwt: string | Promise<string>) => send('GET /v1/session', { url, token: await jwt });

  test('an outage of the provider is no reason to sign out, and its claims give roles, scopes and tenant', async () => {
    expect((await whoAmI(sign())).status).toBe(503);
    isDown = false;
    await until(async () => (await whoAmI(sign())).status === 200, 'the keys to be read');
    expect((await whoAmI(sign())).body).toMatchObject({ scopes: ['read', 'decide'], tenant: 'acme' });

    const { id, inputHash } = await waitingRefund('acme', 5000);
    const sent = send(`POST /v1/calls/${id}/approve`, { url, token: await sign(), body: { inputHash } });
    expect((await api.judged(sent.then(({ body }) => body))).outcome).toBe('accepted');
    expect((await client.call(id)).approvals).toMatchObject([{ by: 'kim@example.com' }]);
    expect((await send(`GET /v1/calls/${victim.callId}`, { url, token: await sign() })).status).toBe(404);
    const session = await send('POST /v1/session', { url, token: await sign() });
    expect(Date.parse(session.body.expiresAt)).toBe(claims.exp * 1000);
  });

  test.each([
    ['has expired', () => sign({ exp: 1 })],
    ['never expires', () => sign({ exp: undefined })],
    ['is for another service', () => sign({ aud: 'other' })],
    ['is from another issuer', () => sign({ iss: 'https://other.example.com' })],
    ['has no tenant', () => sign({ 'https://example.com/org': undefined })],
    ['has an empty tenant', () => sign({ 'https://example.com/org': '' })],
    ['has an unverified email', () => sign({ email_verified: false })],
    ['is signed by another key', () => sign({}, otherKeys.privateKey)],
    ['is signed with the public key as a secret', () => sign({}, Buffer.from(JSON.stringify(jwks.keys[0])), 'HS256')],
    ['is not signed', () => new UnsecuredJWT(claims).encode()],
  ])('a JWT that %s is refused', async (_, make) => {
    expect((await whoAmI(make())).status).toBe(401);
  });

  test('where there are tenants, a JWT reaches them all only if the server was told so', async () => {
    const read = async (allTenants?: boolean) => {
      const { url } = await api.serve({ oidc: { ...oidc, tenantClaim: undefined, allTenants } });
      return send(`GET /v1/calls/${victim.callId}`, { url, token: await sign() });
    };
    const refused = await read();
    expect([refused.status, JSON.stringify(refused.body)]).toEqual([
      403,
      expect.stringContaining('--oidc-all-tenants'),
    ]);
    expect((await read(true)).status).toBe(200);
  });

  test('keys are never fetched in the clear', () => {
    expect(() => createServer({ client, oidc: { ...oidc, issuer: 'http://idp.example.com' } })).toThrow(/not an https/);
  });
});
