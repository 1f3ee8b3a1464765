// What `scale.mjs` and `soak.mjs` run on: real servers, a worker process and a scripted model. Postgres has `fsync`
// off, since these scripts compare a deployment only with itself.
import { connect } from 'countersign/client';
import { startModelServer } from 'countersign/testing';
import { startChild } from './support/children.mjs';
import { fromTests, onCleanup } from './support/servers.mjs';

const { query, startPostgres, startTemporal } = await fromTests('support/servers');

/** A message begins with its orders to the model: how many refunds to ask for, and whether they need approval. */
export function messageFor(id, { refunds = 0, isLarge = false, bytes = 200 } = {}) {
  return `<${id} ${refunds} ${isLarge}> `.padEnd(bytes, 'Please look into my order. ');
}

export const answerFor = (id) => `That is all for ${id}.`;

function reply({ instructions, messages }) {
  if (instructions.startsWith('You summarise')) return 'The user has asked about many orders.';
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const [, id, refunds, isLarge] = /<(\S+) (\d+) (\w+)>[^<]*$/.exec(messages[start].text) ?? [];
  const call = (_, index) => ({ name: 'refund', input: { order: `${id}/${index}`, isLarge: isLarge === 'true' } });
  const calls = start === messages.length - 1 ? Array.from({ length: Number(refunds ?? 0) }, call) : [];
  const usage = { inputTokens: Math.ceil(JSON.stringify(messages).length / 4), outputTokens: 10 };
  return calls.length > 0 ? { calls, usage } : { text: answerFor(id), usage };
}

/** With `countsPages`, Postgres keeps what each statement has read in `pg_stat_statements`. */
export async function deployForScale({ countsPages = false } = {}) {
  const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
  const sql = (text, values) => query(postgres.url, text, values);
  if (countsPages) {
    await sql("alter system set shared_preload_libraries = 'pg_stat_statements'");
    await postgres.kill();
    await postgres.start();
    await sql("create extension pg_stat_statements; alter database postgres set pg_stat_statements.track = 'all'");
  }
  const model = await startModelServer({ keepRequests: false, reply });
  onCleanup(() => model.close());
  const env = {
    COUNTERSIGN_DATABASE_URL: postgres.url,
    COUNTERSIGN_TASK_QUEUE: 'scale',
    TEMPORAL_ADDRESS: temporal.address,
    TEMPORAL_CONFIG_FILE: process.env.TEMPORAL_CONFIG_FILE,
  };
  const start = (role) =>
    startChild('scale-process.mjs', {
      execArgv: ['--expose-gc'],
      env: { ...env, SCALE_ROLE: role, SCALE_MODEL: JSON.stringify(model.model()) },
    });
  const worker = await start('worker');
  const client = await connect({ env });
  onCleanup(() => client.close());
  return { sql, worker, client, startServer: () => start('server') };
}

export function expectAnswer(id, { text, error }) {
  if (text !== answerFor(id)) throw new Error(`Turn ${id} did not do its work. It answered: ${error ?? text}`);
}

export async function expectRefunds({ worker }, due) {
  const ran = await worker.ask('refunds');
  if (ran !== due) throw new Error(`The tool ran ${ran} times, and ${due} calls were allowed.`);
}
