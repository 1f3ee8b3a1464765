import { beforeAll, expect, test } from 'vitest';
import { Database } from '../../../dist/store/database.js';
import { recordTurn } from '../../../dist/store/ledger/record-turn.js';
import { migrate } from '../../../dist/store/migrate.js';
import { createEnvironment, has, onCleanup, query } from '../../support/index.js';
import { findScans, recordPlans } from './plans.js';

let url: string;
const sql = (text: string, values?: unknown[]) => query(url, text, values);

function open() {
  const database = new Database({ url, maxConnections: 1, patienceMs: 0 });
  onCleanup(() => database.close());
  return database;
}

function record(database: Database, turnId: string, more = {}) {
  const start = { agent: 'agent', conversationId: 'long', message: 'Hello', ...more };
  return recordTurn(database, start, { turnId, taskQueue: 'queue', namespace: 'default' });
}

const end = (turnId: string) => sql("update countersign.turns set status = 'completed' where id = $1", [turnId]);

beforeAll(async () => {
  url = (await createEnvironment()).databaseUrl;
  const database = open();
  await migrate(database);
  for (let number = 0; number < 990; number++) await record(database, `turn-${number}`);
});

test.runIf(has('plans'))('joining a long queue does not read it', async () => {
  await sql('analyze');
  const plans = await recordPlans(sql, () => record(open(), 'joining'));
  expect(plans.filter(({ text }) => text.includes('is_full'))).toHaveLength(1);
  expect(findScans(plans)).toEqual([]);
  await end('joining');
});

test('a conversation takes 1,000 turns behind its first, and one more for each that ends', async () => {
  const database = open();
  const full = { code: 'limit_exceeded', message: expect.stringContaining('has 1000 turns queued') };
  for (let number = 990; number <= 1000; number++) await record(database, `turn-${number}`);
  await expect(record(database, 'refused')).rejects.toMatchObject(full);
  for (const ended of ['turn-500', 'turn-0']) {
    await end(ended);
    expect((await record(database, `after-${ended}`)).isNew).toBe(true);
    await expect(record(database, 'refused')).rejects.toMatchObject(full);
  }
  expect((await record(database, 'elsewhere', { conversationId: 'short' })).isNew).toBe(true);
});

test('calls with no model have a queue of their own', async () => {
  const database = open();
  const submitted = { message: '', calls: [{ tool: 'pay', input: {} }], ifBusy: 'reject' };
  expect((await record(database, 'submitted', submitted)).isNew).toBe(true);
  await expect(record(database, 'refused', submitted)).rejects.toMatchObject({ code: 'busy' });
  await end('turn-1');
  expect((await record(database, 'beside-submitted')).isNew).toBe(true);
  await expect(record(database, 'refused')).rejects.toMatchObject({ code: 'limit_exceeded' });
});

// The first open turn could also be found by reading through all of the conversation's turns in order.
test.runIf(has('plans')).each([
  ['has not noticed', 'vacuum countersign.turns'],
  ['knows', 'analyze'],
])('a start does not read the turns that have ended, when the planner %s that they have', async (name, preparation) => {
  await sql("update countersign.turns set status = 'completed' where status <> 'completed'");
  await sql(preparation);
  const plans = await recordPlans(sql, () => record(open(), name));
  expect(plans.filter(({ text }) => text.includes('is_full'))).toHaveLength(1);
  expect(findScans(plans)).toEqual([]);
});
