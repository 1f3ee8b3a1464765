import { beforeAll, expect, test } from 'vitest';
import { createEnvironment, type Environment, query, scale } from '../support/index.js';
import { runHotPaths, start, waitingCall, withDesk } from './hot-paths.js';
import { findScans, recordPlans } from './plans.js';
import { storeTurns } from './stored-turns.js';

let environment: Environment;
const sql = (text: string, values?: unknown[]) => query(environment.databaseUrl, text, values);

beforeAll(async () => {
  environment = await createEnvironment();
  const [ended, parked] = await withDesk(environment.env, async (client) => {
    const turns = await Promise.all([start(client, 'refund'), start(client, 'refund')]);
    const [call] = await Promise.all(turns.map(({ id }) => waitingCall(client, id)));
    await client.approve(call.id, { by: 'dana' });
    await turns[0].result();
    return turns;
  });
  await storeTurns(sql, ended.id, scale(2000, 20_000));
  await sql('analyze');
  await storeTurns(sql, parked.id, scale(1000, 5000));
});

// Postgres refreshes statistics only after a tenth of a table has changed, so a burst can go unnoticed for long.
test.each([
  ['has not noticed', 'select'],
  ['knows of', 'analyze'],
])('no statement of a worker or a client scans, when the planner %s the parked turns', async (_, preparation) => {
  await sql(preparation);
  const plans = await recordPlans(sql, (seen) => runHotPaths(environment.env, seen));
  expect(new Set(plans.map(({ text }) => text)).size).toBeGreaterThan(50);
  expect(findScans(plans)).toEqual([]);
});

test.each([
  ['a table', `select from countersign.calls where input_hash = ''`],
  ['an index', 'set enable_seqscan = off; select from countersign.events where sequence = 0'],
])('a statement that reads all of %s is found', async (_, statement) => {
  expect(findScans(await recordPlans(sql, () => sql(statement)))).toHaveLength(1);
});
