import { Action, OutcomeUnknown } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, eventsOf } from '../../support/harness.js';
import { eventually } from '../../support/index.js';
import { accepted, openShops, refusal, type Shops, statusesOf } from './shop.js';

const pay = (amount = 48) => call('pay', { amount });
const ask = () => Action.requireApproval();
const inCents = z.object({ amount: z.number().transform((dollars) => dollars * 100), memo: z.string().optional() });
const jsonSchemaOf = (field: string) => ({ type: 'object', properties: { [field]: { type: 'number' } } });
let shops: Shops;

beforeAll(async () => {
  shops = await openShops();
});

describe.concurrent('an edit', () => {
  test('is parsed once, from the input as it was given', async () => {
    const shop = shops.shop(ask, shops.tool('pay', { input: inCents }));
    const { turn, call } = await shop.park(pay());
    expect(call).toMatchObject({ input: { amount: 4800 }, givenInput: { amount: 48 } });
    const editedInput = { ...call.input, memo: 'late' };
    expect(await shop.approve(call, { editedInput })).toMatchObject(refusal('givenInput'));
    await shop.edit(call, { ...call.givenInput, memo: 'late' });
    await turn.result();
    expect(shop.ran).toEqual([{ amount: 4800, memo: 'late' }]);
  });

  test.each([
    ['zod', z.object({ amount: z.number() })],
    ['JSON Schema', jsonSchemaOf('amount')],
  ])('with a key that its %s lacks is refused', async (_, input) => {
    const shop = shops.shop(ask, shops.tool('pay', { input }));
    const { call } = await shop.park(pay());
    expect(await shop.edit(call, { amount: 48, amuont: 5 })).toMatchObject(refusal('"amuont"'));
    expect(await shops.client.call(call.id)).toMatchObject({ status: 'awaiting-approval', approvals: [] });
  });

  test('starts its escalation and its expiry afresh', async () => {
    const shop = shops.shop(({ input }) =>
      Action.requireApproval(
        input.amount > 1000
          ? { roles: ['cfo'], escalate: { after: '1s', roles: ['manager'] }, expiresIn: '1h' }
          : { roles: ['clerk'], escalate: { after: '1s', roles: ['manager'] }, expiresIn: '30d' },
      ),
    );
    const { call } = await shop.park(pay(900));
    await eventually(() => shops.client.call(call.id)).toMatchObject({ requires: [{ roles: ['clerk', 'manager'] }] });
    expect(await shop.edit(call, { amount: 90_000 }, { roles: ['manager'] })).toMatchObject({
      reason: expect.stringContaining('does not count'),
    });
    const edited = await shops.client.call(call.id);
    expect(edited).toMatchObject({ status: 'awaiting-approval', approvals: [] });
    expect(Date.parse(edited.expiresAt)).toBeLessThan(Date.parse(call.expiresAt));
  });

  test('keeps its time when it does not count as an approval', async () => {
    const shop = shops.shop(({ input }) => Action.requireApproval({ reason: input.memo ? 'Payee flagged' : 'Large' }));
    const { call } = await shop.park(pay(300));
    const at = new Date(Date.now() + 3_600_000).toISOString();
    expect((await shop.edit(call, { amount: 300, memo: 'later' }, { at })).reason).toContain('does not count');
    await shop.approve(await shops.client.call(call.id), { by: 'another' });
    expect(await shops.client.call(call.id)).toMatchObject({ status: 'scheduled', runAt: at });
  });

  test('does not approve a reason that it raises itself', async () => {
    const shop = shops.shop(({ input }) =>
      Action.requireApproval({ reason: input.memo ? 'Payee flagged' : `Over $200: $${input.amount}` }),
    );
    const { call } = await shop.park(pay(300));
    expect((await shop.edit(call, { amount: 300, memo: 'to a friend' })).reason).toContain('Payee flagged');
    expect(await shops.client.call(call.id)).toMatchObject({ status: 'awaiting-approval' });
    const other = await shop.park(pay(300));
    await shop.edit(other.call, { amount: 1250.5 });
    expect(await statusesOf(other.turn)).toEqual(['completed']);
  });

  test('is as stale as the call, when the target has changed', async () => {
    let fingerprint = 'before';
    const shop = shops.shop(ask, shops.tool('pay', { preview: () => ({ fingerprint }) }));
    const { turn, call } = await shop.park(pay());
    fingerprint = 'after';
    await shop.edit(call, { amount: 5 });
    await turn.result();
    expect([turn.errors(), shop.ran]).toMatchObject([[{ code: 'stale', ran: false }], []]);
  });
});

describe.concurrent('a deploy while a call waits', () => {
  const plain = z.object({ amount: z.number() });

  test.each([
    ['renames a field', { input: plain }, { input: z.object({ cents: z.number() }) }],
    ['renames a field to an optional one', { input: plain }, { input: z.object({ cents: z.number().optional() }) }],
    ['renames a field of a JSON Schema', { input: jsonSchemaOf('amount') }, { input: jsonSchemaOf('cents') }],
    ['adds a conversion', { input: plain }, { input: inCents }],
    ['removes a conversion', { input: inCents }, { input: plain }],
    ['changes the version', { version: '1' }, { version: '2' }],
  ])('that %s makes it stale before any policy sees it, and ends what was remembered', async (_, before, after) => {
    let asked = 0;
    const shop = shops.shop(() => ++asked && Action.requireApproval({ rememberKey: 'all' }), shops.tool('pay', before));
    const { turn, call: parked } = await shop.park(pay());
    shop.deploy(shops.tool('pay', after));
    await shop.approve(parked, { remember: 'agent' });
    await turn.result();
    expect([turn.errors(), asked, shop.ran]).toMatchObject([[{ code: 'stale', ran: false }], 1, []]);
    await shop.park(call('pay', { amount: 7, cents: 700 }));
  });

  test('that adds an optional field lets it go on, under its remembered approval too', async () => {
    const shop = shops.shop(ask, shops.tool('pay', { input: inCents }));
    const { turn, call } = await shop.park(pay());
    shop.deploy(shops.tool('pay', { input: inCents.extend({ currency: z.string().optional() }) }));
    await shop.approve(call, { remember: 'agent' });
    await turn.result();
    await (await shop.start([pay()])).result();
    expect(shop.ran).toEqual([{ amount: 4800 }, { amount: 4800 }]);
  });

  test('that renames its tool lets it run, and it still counts as the same call', async () => {
    const shop = shops.shop(({ tool }) => (tool === 'pay' ? ask() : Action.execute()));
    const turn = await shop.start([pay(), call('refund', { amount: 48 })]);
    const [parked] = await shops.waiting(turn, 'awaiting-approval');
    shop.deploy(shops.tool('refund', { aliases: ['pay'] }));
    await shop.approve(parked);
    await eventually(() => turn.calls()).toMatchObject([{ status: 'completed' }, { status: 'awaiting-approval' }]);
    expect(shop.ran).toEqual([{ amount: 48 }]);
  });

  test('that corrects idempotent to mutating keeps it from a second start', async () => {
    const run = () => Promise.reject(new OutcomeUnknown('no reply'));
    const shop = shops.shop(ask, shops.tool('pay', { effect: 'idempotent', run }));
    const { turn, call } = await shop.park(pay());
    shop.deploy(shops.tool('pay', { run }));
    await shop.approve(call);
    expect(await shops.waiting(turn, 'in-doubt')).toMatchObject([{ effect: 'mutating', attempts: 1 }]);
  });

  test('that does so between two attempts puts it in doubt', async () => {
    const shop = shops.shop();
    const run = () => {
      shop.deploy(shops.tool('pay'));
      throw new OutcomeUnknown('no reply');
    };
    shop.deploy(shops.tool('pay', { effect: 'idempotent', run }));
    await shops.waiting(await shop.start([pay()]), 'in-doubt');
    expect(shop.ran).toHaveLength(1);
  });

  test('that corrects read-only to mutating has a paused call ask for approval', async () => {
    const shop = shops.shop(() => undefined, shops.tool('pay', { effect: 'read-only' }));
    const scope = { agent: shop.name, by: 'operator' };
    await shops.client.pause({ ...scope, reason: 'It pays.' });
    const turn = await shop.start([pay()]);
    await shops.waiting(turn, 'paused');
    shop.deploy(shops.tool('pay'));
    await shops.client.resume(scope);
    await shops.waiting(turn, 'awaiting-approval');
    expect(shop.ran).toEqual([]);
  });
});

describe.concurrent('the second ruling', () => {
  test('asks again for a new reason, and a remembered approval does not answer for it', async () => {
    const shop = shops.shop(() => Action.requireApproval({ reason: 'Over $200' }));
    const { turn, call } = await shop.park(pay());
    shop.policy = () => Action.requireApproval({ reason: 'Payee flagged' });
    await shop.approve(call, { remember: true });
    await eventually(() => shops.client.call(call.id)).toMatchObject({
      status: 'awaiting-approval',
      reason: 'Payee flagged',
    });
    expect(await shop.approve(call, { by: 'late', shownReason: call.reason })).toMatchObject(refusal('reason'));
    expect(shop.ran).toEqual([]);
    expect(await shop.approve(call, { shownReason: 'Payee flagged' })).toMatchObject(accepted);
    expect(await statusesOf(turn)).toEqual(['completed']);
  });

  test.each([
    [{ reason: '950 in this turn' }, { reason: '1,210.50 in this turn' }],
    [
      { reason: 'Large', id: 'size' },
      { reason: 'Very large', id: 'size' },
    ],
  ])('does not ask again when %j becomes %j', async (first, second) => {
    const shop = shops.shop(() => Action.requireApproval(first));
    const { turn, call } = await shop.park(pay());
    shop.policy = () => Action.requireApproval(second);
    await shop.approve(call);
    expect(await statusesOf(turn)).toEqual(['completed']);
  });

  test.each(['policy', 'preview', 'isStale', 'schema'])(
    'waits visibly while its %s fails, and then runs',
    async (part) => {
      let isDown = false;
      const answer = (name, value) => () => {
        if (isDown && name === part) throw new Error('503');
        return value;
      };
      const options = {
        input: z.object({ amount: z.number().refine(answer('schema', true)) }),
        preview: answer('preview', { fingerprint: 'same' }),
        isStale: part === 'isStale' ? answer('isStale', false) : undefined,
      };
      const shop = shops.shop(answer('policy', ask()), shops.tool('pay', options));
      const { turn, call } = await shop.park(pay());
      isDown = true;
      await shop.approve(call);
      await eventually(() => shops.client.call(call.id)).toMatchObject({
        status: 'ready',
        reason: expect.stringContaining('503'),
      });
      isDown = false;
      expect(await statusesOf(turn)).toEqual(['completed']);
      expect(await eventsOf(turn)).toContainEqual(expect.objectContaining({ type: 'call.unchecked' }));
    },
  );
});
