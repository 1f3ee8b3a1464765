import { describe, expect, test } from 'vitest';
import { until } from '../../../support/index.js';
import { sdks } from '../../../support/mcp-clients.js';
import { createDesk } from './support.js';

const desk = await createDesk();
const { caller, client, effectsOf, approve, waitingFor } = desk;
const keyed = (key: string) => ({ _meta: { 'countersign/idempotencyKey': key } });
const rowOf = async (turnId: string) =>
  (await desk.sql('select * from countersign.gateway_calls where turn_id = $1', [turnId]))[0];

/** Pruning passes over a turn until word of its end has gone out. */
async function notified(tenant: string) {
  const unsent = `select from countersign.outbox join countersign.turns on turns.id = turn_id where kind = 'notification' and turns.tenant = $1`;
  await until(async () => (await desk.sql(unsent, [tenant])).length === 0, 'the notifications to go out');
}

/** As if the call had ended, and been collected if it was, two hours ago. */
async function age(callId: string) {
  const { turnId } = await client.call(callId);
  await desk.sql(`update countersign.events set at = at - interval '2 hours' where turn_id = $1`, [turnId]);
  await desk.sql(
    `update countersign.gateway_calls set collected_at = collected_at - interval '2 hours' where turn_id = $1`,
    [turnId],
  );
}

test('resends that race on two servers are one call, and all but one say that they joined', async () => {
  const { call, ask, connect } = await caller();
  const here = await connect(desk.url, '?wait=0');
  const input = { to: 'raced', amount: 500 };
  const answers = await Promise.all(
    Array.from({ length: 8 }, (_, index) => (index % 2 ? ask : here.call)('pay', input)),
  );
  expect(answers.filter(({ joined }) => !joined)).toHaveLength(1);
  const { turnId } = await waitingFor('raced');
  await desk.sql('update countersign.gateway_calls set request_id = null where turn_id = $1', [turnId]);
  const held = call('pay', { amount: 500, to: 'raced' });
  await until(async () => (await rowOf(turnId)).request_id !== null, 'a request to be held');
  const { id } = await approve('raced');
  const first = await held;
  expect(first).toMatchObject({ callId: id, joined: true, ran: true, value: { paid: 500 } });
  // A client that shows its model only structured content would hide that.
  expect([first.text, first.structuredContent]).toEqual([
    expect.stringContaining('No second call was made'),
    undefined,
  ]);
  expect(effectsOf('raced')).toHaveLength(1);
});

test('an outcome that was not collected is given to its resend, and the next repeat needs a person', async () => {
  const { call, askUntil } = await caller();
  const input = { to: 'again', amount: 5 };
  const running = desk.block('again');
  const pending = await askUntil('running', 'pay', input);
  expect(pending).toMatchObject({ isError: true, code: 'pending', ran: 'unknown' });
  running.open();
  await client.turn((await client.call(pending.callId)).turnId).result();
  expect(await call('pay', input)).toMatchObject({ callId: pending.callId, joined: true, ran: true });

  const repeat = await askUntil('awaiting-approval', 'pay', input);
  expect(repeat).toMatchObject({ ran: false, repeats: pending.callId, text: expect.stringContaining('ALREADY RUN') });
  expect((await waitingFor('again')).reason).toBe(
    `This has the same tool and input as ${pending.callId}, which completed.`,
  );
  expect(effectsOf('again')).toHaveLength(1);
  await approve('again');
  expect((await call('wait_for_call', { callId: repeat.callId })).value).toEqual({ paid: 5, number: 2 });
});

test('a repeat in another spelling needs a person too, even when both are sent at once', async () => {
  const { call, ask, askUntil } = await caller();
  await call('pay', { to: 'spelt' });
  expect((await askUntil('awaiting-approval', 'functions.Pay', { to: 'spelt', amount: 1 })).ran).toBe(false);

  const sent = await Promise.all(['pay', 'Pay', 'PAY', 'p_ay'].map((name) => ask(name, { to: 'together' })));
  const statuses = () => Promise.all(sent.map(async ({ callId }) => (await ask('wait_for_call', { callId })).status));
  await until(async () => (await statuses()).every((status) => /completed|approval/.test(status)), 'the rulings');
  expect(effectsOf('together').length).toBeLessThanOrEqual(1);
});

test('after an hour a collected outcome is forgotten, and one that was never collected is not', async () => {
  const { call, askUntil } = await caller();
  await age((await call('pay', { to: 'collected' })).callId);
  expect(await call('pay', { to: 'collected' })).toMatchObject({ value: { number: 2 } });

  const running = desk.block('left');
  const { callId } = await askUntil('running', 'pay', { to: 'left' });
  running.open();
  await client.turn((await client.call(callId)).turnId).result();
  await age(callId);
  expect(await askUntil('awaiting-approval', 'pay', { to: 'left' })).toMatchObject({ repeats: callId });
  expect(effectsOf('left')).toHaveLength(1);
  const { calls } = (await call('wait_for_call')).structuredContent;
  expect(calls).toMatchObject([{ status: 'awaiting-approval' }, { callId, status: 'completed', tool: 'pay' }]);
});

describe.each(sdks)('%s', (sdk) => {
  test('a request that is given up leaves its call to go on, and collects nothing', async () => {
    const { call } = await caller({ sdk });
    const [input, giveUp] = [{ to: sdk, amount: 200 }, new AbortController()];
    const first = call('pay', input, { signal: giveUp.signal });
    const { turnId } = await waitingFor(sdk);
    giveUp.abort();
    await expect(first).rejects.toThrow();
    await until(async () => (await rowOf(turnId)).request_id === null, 'the server to hear of it');
    await approve(sdk);
    expect(await call('pay', input)).toMatchObject({ joined: true, value: { number: 1 } });
  });
});

test('a cancel that crosses with the answer, and reaches another server, takes the collection back', async () => {
  const { token, call } = await caller();
  const post = (url: string, message: object) =>
    fetch(`${url}/v1/agents/desk/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
      },
      body: JSON.stringify({ jsonrpc: '2.0', ...message }),
    });
  const params = { name: 'poke', arguments: { to: 'crossed' } };
  expect(await (await post(desk.url, { id: 'seven', method: 'tools/call', params })).text()).toContain('"ran":true');
  expect(
    (await post(desk.other.url, { method: 'notifications/cancelled', params: { requestId: 'seven' } })).status,
  ).toBe(202);
  expect(await call('poke', { to: 'crossed' })).toMatchObject({ joined: true, value: { number: 1 } });
  // It is repeatable, so once its outcome is collected it runs again unasked.
  expect(await call('poke', { to: 'crossed' })).toMatchObject({ value: { number: 2 } });
});

test('reads are made afresh and side by side, but one that waits for a person is joined', async () => {
  const { call, askUntil, ask } = await caller();
  const running = desk.block('reads');
  const reads = Array.from({ length: 4 }, () => call('peek', { to: 'reads' }));
  await until(() => effectsOf('reads').length === 4, 'four reads at once');
  running.open();
  expect((await Promise.all(reads)).map(({ joined }) => joined)).toEqual(Array(4).fill(undefined));

  const { callId } = await askUntil('awaiting-approval', 'peek', { to: 'private', amount: 100 });
  expect(await ask('peek', { to: 'private', amount: 100 })).toMatchObject({ callId, joined: true });
  expect((await call('pay', { to: 'not queued' })).status).toBe('completed');
});

test('a key names one call for good, and a new key does not get a repeat past a person', async () => {
  const { call, askUntil } = await caller();
  const { callId } = await call('pay', { to: 'keyed' }, keyed('a'));
  expect(await call('pay', { to: 'keyed' }, keyed('a'))).toMatchObject({ callId, joined: true });
  expect((await call('pay', { to: 'other' }, keyed('a'))).text).toMatch(/made no call.*"a" has been used/);
  expect(await askUntil('awaiting-approval', 'pay', { to: 'keyed' }, keyed('b'))).toMatchObject({ repeats: callId });
  await age(callId);
  await call('pay', { to: 'sweeps old rows' });
  expect(await call('pay', { to: 'keyed' }, keyed('a'))).toMatchObject({ callId, joined: true });
  expect([effectsOf('keyed').length, effectsOf('other').length]).toEqual([1, 0]);
});

test('a call whose server died between noting and submitting it is submitted by its resend', async () => {
  const { call } = await caller();
  const { turnId } = await client.call((await call('poke', { to: 'gap' })).callId);
  await desk.sql(
    `update countersign.gateway_calls set turn_id = 'turn_gap', request_id = 'dead', collected_at = null where turn_id = $1`,
    [turnId],
  );
  const answer = await call('poke', { to: 'gap' });
  expect([answer.joined, (await client.call(answer.callId)).turnId]).toEqual([undefined, 'turn_gap']);
  expect((await rowOf('turn_gap')).collected_at).not.toBeNull();
});

test('a doubt is called unknown, its resend joins it, and its resolution is collected', async () => {
  const { call, ask, askUntil } = await caller();
  const doubt = await askUntil('in-doubt', 'shaky', { to: 'doubt' });
  expect(doubt).toMatchObject({ isError: true, code: 'in_doubt', ran: 'unknown' });
  expect(await ask('shaky', { to: 'doubt' })).toMatchObject({ callId: doubt.callId, joined: true, code: 'in_doubt' });
  await desk.judged(client.resolve(doubt.callId, { by: 'dana', happened: true, result: { found: 1 } }));
  expect(await call('shaky', { to: 'doubt' })).toMatchObject({ ran: true, value: { found: 1 } });
  expect(effectsOf('doubt')).toHaveLength(1);
});

test('a caller is its tenant and its name: a new token joins, and no other sees or shares the call', async () => {
  const input = { to: 'owned', amount: 300 };
  const first = await caller({ tenant: 'acme' });
  const { callId } = await first.askUntil('awaiting-approval', 'pay', input);
  const { turnId, tenant } = await client.call(callId);
  expect([tenant, (await client.turn(turnId).describe()).requestedBy]).toEqual(['acme', first.name]);
  const renewed = await caller({ tenant: 'acme', name: first.name });
  expect(await renewed.ask('pay', input)).toMatchObject({ callId, joined: true });
  for (const who of [{ tenant: 'acme' }, { tenant: 'rival', name: first.name }, { name: first.name }]) {
    const { ask } = await caller(who);
    for (const id of [callId, turnId, 'call_none'])
      expect((await ask('wait_for_call', { callId: id })).text).toBe(
        `You made no call "${id}". Leave callId out to list yours.`,
      );
    expect((await ask('wait_for_call')).structuredContent).toEqual({ calls: [] });
    expect((await ask('pay', input)).joined).toBeUndefined();
  }
});

test("erasing and pruning leave none of a caller's hashes, and it can go on", async () => {
  for (const tenant of ['erased', 'pruned']) {
    const { call } = await caller({ tenant });
    const { callId } = await call('pay', { to: tenant });
    const { turnId } = await client.call(callId);
    await client.turn(turnId).result();
    expect((await rowOf(turnId)).twin_hashes).not.toEqual([]);
    await notified(tenant);
    await (tenant === 'erased' ? client.eraseTenant(tenant) : client.prune({ tenant, before: new Date() }));
    expect(await rowOf(turnId)).toBeUndefined();
    expect((await call('wait_for_call', { callId })).text).toMatch(tenant === 'erased' ? /ran.*erased/ : /no call/);
    expect((await call('pay', { to: `${tenant} again` })).status).toBe('completed');
  }
  expect(desk.faults).toEqual([]);
});

test('pruning takes the old calls of a caller that goes on, but not what is open or binds its later calls', async () => {
  const tenant = 'busy';
  const { call, askUntil } = await caller({ tenant });
  const ended = async ({ callId }) => (await client.turn((await client.call(callId)).turnId).result()).call!;
  const waiting = await askUntil('awaiting-approval', 'pay', { to: 'still waits', amount: 100 });
  const refused = await askUntil('awaiting-approval', 'pay', { to: 'old no', amount: 100 });
  await desk.judged(client.reject(refused.callId, { by: 'dana' }));
  await ended(await call('wait_for_call', { callId: refused.callId }));
  await ended(await call('peek', { to: 'old read' }));
  await ended(await call('both', { to: 'old parts' }));
  await askUntil('awaiting-approval', 'pay', { to: 'never collected', amount: 100 });
  const left = await approve('never collected');
  const now = Date.now();
  const before = new Date(await until(() => Date.now() > now && Date.now(), 'the clock to move'));
  const recent = await ended(await call('pay', { to: 'recent' }));

  await notified(tenant);
  const counted = await client.prune({ tenant, before, dryRun: true });
  expect(counted).toMatchObject({ conversations: 0, turns: 3 });
  expect(await client.prune({ tenant, before })).toEqual({ ...counted, dryRun: false });
  const kept = await desk.sql('select id from countersign.calls where tenant = $1 order by number', [tenant]);
  expect(kept.map(({ id }) => id)).toEqual([waiting.callId, refused.callId, recent.id]);
  expect(await rowOf(left.turnId)).toBeUndefined();
  expect((await client.verifyAudit()).findings.filter(({ turnId }) => turnId === left.turnId)).toEqual([]);

  await askUntil('awaiting-approval', 'pay', { to: 'never collected', amount: 100 });
  await askUntil('awaiting-approval', 'pay', { to: 'old no', amount: 100 });
  expect((await waitingFor('old no')).reason).toContain('"dana" rejected');
  expect((await approve('still waits')).status).toBe('completed');
});
