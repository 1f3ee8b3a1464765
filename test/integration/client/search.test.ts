import { Action, defineTool } from 'countersign';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { Database } from '../../../dist/store/database.js';
import { findCallsByInput } from '../../../dist/store/ledger/search.js';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { has, onCleanup, until } from '../../support/index.js';
import { findScans, recordPlans } from '../store/plans.js';

let harness: Harness;
const tool = (name: string) =>
  defineTool({ name, description: name, input: z.looseObject({}), repeatable: true, run: () => 'Done.' });
const search = async (text: string, options = {}) =>
  (await harness.client.searchCalls({ text, ...options })).map(({ input }) => input);

const order = { order: 'O-2007', amount: 12.5 };
const lookAlike = { order: 'O-1', amount: 2007 };
const awkward = {
  note: 'first\nsecond\0third \ud800 “Müller” C:\\new',
  lines: [{ sku: '東京' }],
  long: 'x'.repeat(5000),
};
const neighbour = { order: 'O-2007', amount: 99 };

beforeAll(async () => {
  harness = await createHarness();
  const policy = ({ tool }) => (tool === 'held' ? Action.requireApproval() : Action.execute());
  await harness.worker({
    agents: [harness.agent({ name: 'shop', tools: ['refund', 'note', 'held'].map(tool), policy })],
  });
  const own = calls(call('refund', order), call('refund', lookAlike), call('note', awkward));
  await (await harness.start('shop', [own], { tenant: 'north' })).result();
  await (await harness.start('shop', [calls(call('refund', neighbour))], { tenant: 'south' })).result();
});

test.each([
  ['O-2007', [order]],
  ['  o-2007, ', [order]],
  ['2007', [lookAlike, order]],
  ['12.5 - order', [order]],
  ['O-200', []],
  ['O-2007 99', []],
  ['second third müller new 東京', [awkward]],
  ['tenant:north', []],
  ["'; % \0 & !x", []],
])('%j is found within a tenant', async (text, found) => {
  expect(await search(text, { tenant: 'north' })).toEqual(found);
});

test('a search is narrowed, paged newest first, and refuses what could match nothing', async () => {
  const [newest] = await harness.client.searchCalls({ text: 'O-2007', limit: 1 });
  expect(newest).toMatchObject({ tenant: 'south', status: 'completed' });
  expect(await search('O-2007', { after: newest.id, agent: 'shop', tool: 'refund' })).toEqual([order]);
  expect([await search('O-2007', { tool: 'note' }), await search('O-2007', { agent: 'other' })]).toEqual([[], []]);
  expect(await search('x'.repeat(300))).toEqual([awkward]);
  await expect(search(' - ')).rejects.toThrow('no letter or digit');
  await expect(search('O-2007', { after: 'call_0' })).rejects.toMatchObject({ code: 'not_found' });
});

test('a call is counted while it waits, found by its edit, and by nothing once it is erased or pruned', async () => {
  const { client } = harness;
  const turn = await harness.start('shop', [calls(call('held', { payee: 'Initech' }))], { tenant: 'west' });
  const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
  expect(await client.countWaiting({ tenant: 'west', tool: 'held' })).toEqual({ 'awaiting-approval': 1 });
  expect(await client.countWaiting({ tenant: 'north' })).toEqual({});
  await client.approve(id, { by: 'dana', editedInput: { payee: 'Hooli' } });
  await turn.result();
  expect([await search('Initech'), await search('Hooli')]).toEqual([[], [{ payee: 'Hooli' }]]);

  const rows = (callId = '%') => harness.sql('select from countersign.call_words where call_id like $1', [callId]);
  await client.eraseTenant('west');
  expect([await search('Hooli'), await rows(id)]).toEqual([[], []]);
  expect(await rows()).toHaveLength(4);
  // A conversation is kept until its notifications have left the outbox.
  await until(async () => (await client.prune({ before: new Date() })).kept.notification === 0, 'all to be pruned');
  expect(await rows()).toEqual([]);
});

test.runIf(has('plans'))('a search reads only what it finds', async () => {
  await harness.sql(`
    insert into countersign.call_words
    select 'call ' || number, number, array['tenant:north', 'order', 'o', number::text] from generate_series(1, 20000) as number;
    select gin_clean_pending_list('countersign.call_words_by_word');
    analyze countersign.call_words`);
  const plans = await recordPlans(harness.sql, async () => {
    const database = new Database({ url: harness.databaseUrl, maxConnections: 1, patienceMs: 0 });
    onCleanup(() => database.close());
    await findCallsByInput(database, { terms: ['O-2007'], tenant: 'north', limit: 20 });
  });
  expect(JSON.stringify(plans.map(({ root }) => root))).toContain('call_words_by_word');
  expect(findScans(plans)).toEqual([]);
});
