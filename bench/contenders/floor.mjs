// The least that a turn can cost on Temporal with each call an activity: the model's HTTP requests, and one commit in
// each activity. The transcript stays in memory, so this could not survive a crash.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import pg from 'pg';
import { approved, sendPage, serveContender, settings } from '../support/contender.mjs';
import { inLanes } from '../support/lanes.mjs';
import { now } from '../support/serve.mjs';
import { readPage, sendTool } from '../support/task.mjs';

const { address, taskQueue, databaseUrl, modelUrl } = settings;
const pool = new pg.Pool({ connectionString: databaseUrl, idleTimeoutMillis: 0 });
await pool.query('create table messages (turn text, position int, message json, primary key (turn, position))');
const transcripts = new Map();
const inbox = new EventEmitter().setMaxListeners(0);
let marks = [];

async function append(id, message) {
  const position = transcripts.get(id).push(message);
  await pool.query('insert into messages values ($1, $2, $3)', [id, position, message]);
}

/** The scripted model sends each message whole, in one event. */
async function readMessage(response) {
  let text = '';
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) text += piece;
  return JSON.parse(text.slice('data: '.length, text.indexOf('\n'))).choices[0].delta;
}

const activities = {
  async askModel(id, content) {
    if (!transcripts.has(id)) transcripts.set(id, [{ role: 'user', content }]);
    const body = JSON.stringify({ model: 'bench', stream: true, messages: transcripts.get(id) });
    const message = await readMessage(await fetch(`${modelUrl}/chat/completions`, { method: 'POST', body }));
    await append(id, message);
    const call = message.tool_calls?.[0];
    if (call === undefined) transcripts.delete(id);
    const needsApproval = call?.function.name === sendTool.name;
    if (needsApproval) inbox.emit(id);
    return { call, text: message.content, needsApproval };
  },
  runTool(id, call) {
    const run = call.function.name === sendTool.name ? sendPage : readPage;
    return append(id, { role: 'tool', tool_call_id: call.id, content: run(JSON.parse(call.function.arguments)) });
  },
  async mark() {
    marks.push(Date.now());
    return now();
  },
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
  async runTurn(id, message, needsApproval) {
    const asked = needsApproval ? once(inbox, id) : undefined;
    const handle = await client.workflow.start('turn', { workflowId: id, taskQueue, args: [id, message] });
    const approve = () => approved.add(id) && handle.signal('go');
    return (await Promise.all([handle.result(), asked?.then(approve)]))[0];
  },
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
  /** Starts workflows that each wait on a timer until `dueAt`, and then run an activity. */
  async defer({ count, dueAt }) {
    marks = [];
    const start = () => client.workflow.start('deferred', { workflowId: randomUUID(), taskQueue, args: [dueAt] });
    const handles = await inLanes(count, 8, start);
    const hasTimer = ({ events }) => events.some((event) => event.timerStartedEventAttributes);
    for (const handle of handles) while (!hasTimer(await handle.fetchHistory())) await sleep(50);
  },
  marks: () => marks,
});
