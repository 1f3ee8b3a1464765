// The claim of a call that its caller runs, step by step.
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { call, calls, eventsOf } from '../../support/harness.js';
import { until } from '../../support/index.js';
import { createTill } from './support.js';

const till = await createTill();
const { client, ask, claim, reaches, unclaimed, world } = till;
const { claims } = client;
const returned = (value: unknown) => ({ type: 'returned', value }) as const;
const finish = async (turnId: string, claimId: string, value: unknown) => {
  await claims.report(turnId, { claimId, outcome: returned(value) });
  return claim(turnId);
};

describe.concurrent('a claim', () => {
  test('goes to one of many callers, and again to that one only', async () => {
    const id = await ask('pay');
    await unclaimed(id);
    const ids = Array.from({ length: 4 }, () => randomUUID());
    const race = () => Promise.all(ids.map((claimId) => claims.claim(id, { claimId, wait: 2 })));
    const states = await until(async () => {
      const answers = (await race()).map(({ state }) => state);
      return answers.includes('run') && answers;
    }, 'a winner');
    expect(states.toSorted()).toEqual(['run', 'wait', 'wait', 'wait']);
    const [winner, loser] = [ids[states.indexOf('run')], ids[states.indexOf('wait')]];
    expect(await claim(id, winner)).toMatchObject({ state: 'run', call: { attempts: 1, input: { amount: 5 } } });
    expect(await claims.renew(id, { claimId: loser })).toEqual({ lease: 'lost' });
    await expect(finish(id, loser, 'forged')).rejects.toMatchObject({ code: 'conflict' });

    expect(await finish(id, winner, { paid: 1 })).toMatchObject({ state: 'done', value: { paid: 1 } });
    expect(await finish(id, winner, { paid: 1 })).toMatchObject({ value: { paid: 1 } });
    await expect(finish(id, winner, { paid: 2 })).rejects.toMatchObject({ code: 'conflict' });
    expect(await claim(id, winner)).toMatchObject({ state: 'done', value: { paid: 1 } });
    const types = (await eventsOf(client.turn(id))).map(({ type }) => type);
    expect(types.filter((type) => /running|received|completed|doubt/.test(type))).toEqual([
      'call.running',
      'call.received',
      'call.completed',
    ]);
  });

  test.each([
    ['its policy', 'rejected', (order: string) => world.frozen.add(order)],
    ['its target', 'stale', (order: string) => world.versions.set(order, '2')],
    ['its approver', 'rejected', (_: string, id: string) => till.judged(client.reject(id, { by: 'ann' }))],
  ])('is refused if %s changed while no caller came', async (_, code, change) => {
    const id = await ask('pay', { amount: 100 });
    await client.approve((await reaches(id, 'awaiting-approval')).id, { by: 'ann' });
    const waiting = await unclaimed(id);
    await change(waiting.input.order, waiting.id);
    expect(await claim(id)).toMatchObject({ state: 'done', error: { code, ran: false }, call: { attempts: 0 } });
  });

  test('waits for a pause, even one that came after the offer', async () => {
    const tenant = randomUUID();
    const { id } = await claims.ask({ agent: 'till', tool: 'pay', input: { order: 'A' }, key: 'k', tenant });
    for await (const { type } of client.turn(id).events()) if (type === 'call.offered') break;
    await client.pause({ tenant, reason: 'Incident', by: 'ops' });
    const answer = await claims.claim(id, { claimId: randomUUID(), wait: 50 });
    expect(answer).toMatchObject({ state: 'wait', call: { status: 'paused', attempts: 0 } });
    await client.resume({ tenant, by: 'ops' });
    expect(await finish(id, (await claim(id)).claimId, 'ok')).toMatchObject({ value: 'ok' });
  });

  test('counts against a quota, which two calls on offer cannot both have', async () => {
    const ids = await Promise.all([ask('capped'), ask('capped')]);
    const answers = await Promise.all(ids.map((id) => claim(id)));
    expect(answers.map(({ state, error }) => error?.code ?? state).toSorted()).toEqual(['rejected', 'run']);
    for (const [index, { state, claimId }] of answers.entries())
      if (state === 'run') await finish(ids[index], claimId, 1);
  });

  test('holds a permit while the call runs, and none while it waits for its caller', async () => {
    await unclaimed(await ask('single'));
    const first = await ask('single');
    const { claimId } = await claim(first);
    const second = await ask('single');
    await until(async () => {
      await claims.renew(first, { claimId });
      const answer = await claims.claim(second, { claimId: randomUUID(), wait: 1 });
      expect(answer.state).toBe('wait');
      return answer.notice?.startsWith('Waiting for');
    }, 'the limit');
    await finish(first, claimId, 1);
    expect(await finish(second, (await claim(second)).claimId, 2)).toMatchObject({ value: 2 });
  });

  test('that a plain submit leaves untaken is explained', async () => {
    const turn = await client.submit({ agent: 'till', tool: 'pay', input: { order: randomUUID() } });
    await unclaimed(turn.id);
    expect((await turn.describe()).notice).toMatch(/no program has claimed it.*runsIn: 'caller'.*governTool/);
    await finish(turn.id, (await claim(turn.id)).claimId, 1);
    expect((await turn.describe()).notice).toBeUndefined();
  });

  test('that nobody takes expires, and was never in doubt', async () => {
    const id = await ask('brief');
    const { call } = await client.turn(id).result();
    expect(call).toMatchObject({ status: 'expired', attempts: 0, result: { ran: false } });
    expect(call.result.error).toContain('its caller did not claim it');
  });

  test('whose reply was lost for too long is given back, which ends the doubt', async () => {
    const id = await ask('slow');
    const { claimId } = await claim(id);
    await reaches(id, 'in-doubt');
    expect(await claim(id, claimId)).toMatchObject({ state: 'lapsed' });
    await claims.report(id, { claimId, outcome: { type: 'unstarted' } });
    const again = await claim(id);
    expect(again).toMatchObject({ state: 'run', call: { attempts: 2 } });
    await expect(finish(id, claimId, 'first')).rejects.toMatchObject({ code: 'conflict' });
    expect(await finish(id, again.claimId, 'second')).toMatchObject({ value: 'second' });
  });
});

describe.concurrent('a late report', () => {
  const doubt = async (agent?: string) => {
    const id = await ask('pay', {}, agent);
    const { claimId } = await claim(id);
    await claims.report(id, { claimId, outcome: { type: 'unknown', message: 'it hung' } });
    return { id, claimId, callId: (await reaches(id, 'in-doubt')).id };
  };

  test('ends the doubt even after its turn, and leaves nothing unmasked', async () => {
    const { id, claimId, callId } = await doubt('teller');
    expect(await claim(id)).toMatchObject({ state: 'done', error: { code: 'in_doubt', ran: 'unknown' } });
    await client.turn(id).result();
    expect(await finish(id, claimId, 'by card-1234')).toMatchObject({ value: 'by [redacted]' });
    const rows = await till.sql('select calls::text from countersign.calls where id = $1', [callId]);
    expect(JSON.stringify([rows, await eventsOf(client.turn(id))])).not.toContain('card-1234');
  });

  test('calls off the second attempt that a person allowed by mistake', async () => {
    const { id, claimId, callId } = await doubt();
    await till.judged(client.resolve(callId, { by: 'ann', happened: false }));
    expect(await finish(id, claimId, 'paid')).toMatchObject({ value: 'paid', call: { attempts: 1 } });
    expect((await eventsOf(client.turn(id))).map(({ type }) => type)).toContain('call.conflict');
  });
});

test('only whoever asked may claim, renew or report, and is told only what a model would be', async () => {
  const { id } = await till.http.claims.ask({
    agent: 'till',
    tool: 'pay',
    input: { order: 'B', amount: 100 },
    key: 'B',
  });
  const claimId = randomUUID();
  const other = (await till.as({ name: 'other', scopes: ['call', 'admin'] })).claims;
  const attempts = [
    other.claim(id, { claimId }),
    other.claim(id, { claimId, requestedBy: 'bot' }),
    other.renew(id, { claimId }),
    other.report(id, { claimId, outcome: { type: 'unstarted', withdraw: true } }),
  ];
  for (const { reason } of await Promise.allSettled(attempts)) expect(reason).toMatchObject({ status: 403 });
  const waiting = await till.http.claims.claim(id, { claimId });
  expect(waiting.call.status).toBe('awaiting-approval');
  await till.judged(client.reject(waiting.call.id, { by: 'ann', reason: 'Too much', note: 'A private remark' }));
  const done = await till.http.claims.claim(id, { claimId, knownStatus: 'awaiting-approval' });
  expect(done).toMatchObject({
    state: 'done',
    error: { code: 'rejected', message: expect.stringContaining('Too much') },
  });
  expect(JSON.stringify([waiting, done])).not.toContain('private');
});

test('a model is not offered such a tool, and neither it nor a sub-action can use one', async () => {
  const turn = await till.start('till', [calls(call('pay', { order: 'C' }), call('plan', { order: 'C' }))]);
  await turn.result();
  expect((await turn.request(1)).tools.map(({ name }) => name)).toEqual(['plan']);
  const refused = (await turn.calls()).filter(({ tool }) => tool === 'pay').map(({ result }) => result);
  const refusal = { code: 'unknown_tool', error: expect.stringContaining('runs only in a program that submits') };
  expect(refused).toMatchObject([refusal, refusal]);
  await expect(claim(turn.id)).rejects.toThrow('is not a submitted call');
});
