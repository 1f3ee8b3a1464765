// What one turn leaves in Postgres and Temporal, and what it costs to run: the inputs to sizing a deployment.
// Usage: node bench/footprint.mjs [--turns 300]
import { randomBytes } from 'node:crypto';
import { Client, Connection } from '@temporalio/client';
import { Action, defineAgent, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { startModelServer } from 'countersign/testing';
import { createWorker } from 'countersign/worker';
import pg from 'pg';
import { z } from 'zod';
import { readOptions } from './support/options.mjs';
import { onCleanup, runCleanups, startServers, until } from './support/servers.mjs';

const { turns } = readOptions({ turns: 300 });
const atOnce = 10;
// Random, so that nothing compresses.
const text = (bytes) => randomBytes(bytes).toString('base64').slice(0, bytes);
const input = z.object({ orderId: z.string() });
const tools = [
  defineTool({ name: 'lookUp', description: 'Look up', input, effect: 'read-only', run: () => text(1000) }),
  defineTool({ name: 'refund', description: 'Refund', input, run: () => text(100) }),
];

let statements = 0;
const { query } = pg.Pool.prototype;
pg.Pool.prototype.query = function (...parts) {
  statements++;
  return query.apply(this, parts);
};

try {
  const servers = await startServers();
  const server = await startModelServer({
    keepRequests: false,
    reply({ messages }) {
      const tool = tools[messages.filter(({ role }) => role === 'assistant').length];
      return tool === undefined ? text(400) : { calls: [{ name: tool.name, input: { orderId: text(20) } }] };
    },
  });
  onCleanup(() => server.close());
  const allowed = await measure(await servers.createEnvironment('allowed'), server.model(), false);
  const approved = await measure(await servers.createEnvironment('approved'), server.model(), true);
  console.log(
    `${servers.machine}, Node ${process.versions.node}. Means of ${turns} turns of three steps and two calls.`,
  );
  console.log('| For one turn | Both calls allowed | One call approved |\n| --- | --- | --- |');
  for (const name of Object.keys(allowed))
    console.log(`| ${name} | ${allowed[name].toFixed(1)} | ${approved[name].toFixed(1)} |`);
} finally {
  await runCleanups();
}

async function measure({ env, sql }, model, needsApproval) {
  const policy = () => (needsApproval ? undefined : Action.execute());
  const worker = await createWorker({ agents: [defineAgent({ name: 'desk', model, tools, policy })] }, { env });
  const client = await connect({ env });
  const connection = await Connection.connect({ address: env.TEMPORAL_ADDRESS });
  const runTurn = async () => {
    const turn = await client.start({ agent: 'desk', tenant: 'acme', message: text(200) });
    if (needsApproval) {
      const { id } = await until(async () => (await client.waiting({ turnId: turn.id }))[0], 'the approval');
      await client.approve(id, { by: 'approver' });
    }
    const { status, error } = await turn.result();
    if (status !== 'completed') throw new Error(`A turn was ${status}: ${error}`);
    return turn.id;
  };
  const runTurns = async (count) => {
    const ids = [];
    const remaining = Array.from({ length: count }).values();
    const lane = async () => {
      for (const _turn of remaining) ids.push(await runTurn());
    };
    await Promise.all(Array.from({ length: atOnce }, lane));
    return ids;
  };
  try {
    await runTurns(2 * atOnce);
    const before = await readCounters(sql);
    const ids = await runTurns(turns);
    const after = await readCounters(sql);
    const totals = Object.keys(after).map((name) => [name, (after[name] - before[name]) / turns]);
    return { ...Object.fromEntries(totals), ...(await readHistories(new Client({ connection }), ids.slice(0, 20))) };
  } finally {
    await Promise.all([worker.stop(), client.close(), connection.close()]);
  }
}

/** Deltas are left out: they are deleted soon after their turn. */
async function readCounters(sql) {
  const { user, system } = process.cpuUsage();
  const tables = await sql(
    "select tablename from pg_tables where schemaname = 'countersign' and tablename <> 'deltas'",
  );
  const each = tables.map(({ tablename }) => {
    const table = `countersign.${tablename}`;
    return `select count(*) as rows, pg_total_relation_size('${table}') as bytes from ${table}`;
  });
  const [{ rows, bytes, wal }] = await sql(
    `select sum(rows) as rows, sum(bytes) as bytes, pg_current_wal_lsn() - '0/0' as wal from (${each.join(' union all ')}) as each`,
  );
  return {
    'Postgres rows': Number(rows),
    'Postgres KB, with indexes': bytes / 1000,
    'Postgres KB of WAL': wal / 1000,
    'Postgres statements, polling included': statements,
    'CPU ms of worker, client and scripted model': (user + system) / 1000,
  };
}

async function readHistories(temporal, ids) {
  const totals = { 'Temporal activities': 0, 'Temporal history events': 0, 'Temporal KB of history': 0 };
  for (const id of ids) {
    const handle = temporal.workflow.getHandle(id);
    await handle.result();
    const [{ historyLength, historySize }, { events }] = await Promise.all([handle.describe(), handle.fetchHistory()]);
    totals['Temporal activities'] +=
      events.filter((event) => event.activityTaskScheduledEventAttributes).length / ids.length;
    totals['Temporal history events'] += historyLength / ids.length;
    totals['Temporal KB of history'] += historySize / 1000 / ids.length;
  }
  return totals;
}
