// The least that a turn can cost on Temporal with each call an activity: the model's HTTP requests, and one commit in
// each activity. The transcript stays in memory, so this could not survive a crash.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import pg from 'pg';
import { serveContender, settings } from '../support/contender.mjs';
import { now } from '../support/serve.mjs';
import { readPage } from '../support/task.mjs';

const { address, taskQueue, databaseUrl, modelUrl } = settings;
const pool = new pg.Pool({ connectionString: databaseUrl, idleTimeoutMillis: 0 });
await pool.query('create table messages (turn text, position int, message json, primary key (turn, position))');
const transcripts = new Map();

async function append(id, message) {
  const position = transcripts.get(id).push(message);
  await pool.query('insert into messages values ($1, $2, $3)', [id, position, message]);
}

const activities = {
  async askModel(id, content) {
    if (!transcripts.has(id)) transcripts.set(id, [{ role: 'user', content }]);
    const body = JSON.stringify({ model: 'bench', messages: transcripts.get(id) });
    const response = await fetch(`${modelUrl}/chat/completions`, { method: 'POST', body });
    const [{ message }] = (await response.json()).choices;
    await append(id, message);
    if (!message.tool_calls) transcripts.delete(id);
    return { call: message.tool_calls?.[0], text: message.content };
  },
  runTool: (id, call) =>
    append(id, { role: 'tool', tool_call_id: call.id, content: readPage(JSON.parse(call.function.arguments)) }),
  mark: async () => now(),
};

Runtime.install({ logger: new DefaultLogger('WARN') });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  activities,
  workflowsPath: fileURLToPath(new URL('floor-workflows.mjs', import.meta.url)),
});
void worker.run();
const client = new Client({ connection: await Connection.connect({ address }) });

serveContender({
  runTurn: (id, message) => client.workflow.execute('turn', { workflowId: id, taskQueue, args: [id, message] }),
  async countStored(id) {
    return (await pool.query(`select from messages where turn = $1 and message->>'role' = 'tool'`, [id])).rowCount;
  },
  /** From sending a signal to a waiting workflow until the activity that follows it starts. */
  async timeSignal(settleMs) {
    const handle = await client.workflow.start('signalled', { workflowId: randomUUID(), taskQueue });
    await sleep(settleMs);
    const sentAt = now();
    await handle.signal('go');
    return (await handle.result()) - sentAt;
  },
});
