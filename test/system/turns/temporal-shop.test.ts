import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { defineAgent, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { startModelServer } from 'countersign/testing';
import { createWorker } from 'countersign/worker';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { scheduleNightlyRun } from '../../../examples/temporal/nightly.js';
import { onCleanup } from '../../support/cleanup.js';
import { createEnvironment } from '../../support/environment.js';
import { repositoryRoot, until } from '../../support/index.js';
import { query } from '../../support/servers.js';
import { createProject } from '../cli/support.js';
import { blocks, filesIn, read } from '../guides/pages.js';

const project = await createProject({
  'converter.mjs': `
    import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
    const key = Buffer.alloc(32, 7);
    const encoding = Buffer.from('binary/encrypted');
    function encode({ metadata, data }) {
      const iv = randomBytes(16);
      const text = JSON.stringify([Buffer.from(metadata.encoding).toString(), Buffer.from(data ?? []).toString()]);
      return { metadata: { encoding }, data: Buffer.concat([iv, createCipheriv('aes-256-ctr', key, iv).update(text)]) };
    }
    function decode(payload) {
      if (!encoding.equals(payload.metadata?.encoding ?? Buffer.alloc(0))) return payload;
      const text = createDecipheriv('aes-256-ctr', key, payload.data.subarray(0, 16)).update(payload.data.subarray(16));
      const [inner, data] = JSON.parse(text).map((part) => Buffer.from(part));
      return { metadata: { encoding: inner }, data };
    }
    export const dataConverter = {
      payloadCodecs: [{ encode: async (all) => all.map(encode), decode: async (all) => all.map(decode) }],
    };`,
});
const { dataConverter } = await import(pathToFileURL(join(project.cwd, 'converter.mjs')).href);
const environment = await createEnvironment();
// The manual's workflow names no task queue, so this file has the default one. No other uses it on the shared server.
const taskQueue = 'countersign';
const env = { ...environment.env, COUNTERSIGN_TASK_QUEUE: taskQueue };
const ownQueue = environment.taskQueue;

const model = await startModelServer({
  reply: ({ messages }) =>
    messages.length === 1 && messages[0].text.startsWith('Refund')
      ? { calls: [{ name: 'refund', input: { orderId: 'lost', amount: 5 } }] }
      : `Noted: ${messages.at(-1).text}`,
});
onCleanup(() => model.close());
const refunded: string[] = [];
const refund = defineTool({
  name: 'refund',
  description: 'Refunds an order.',
  input: z.object({ orderId: z.string(), amount: z.number() }),
  title: ({ orderId }) => `Refund ${orderId}`,
  run: ({ orderId }) => refunded.push(orderId) && `Refunded ${orderId}`,
});
const agents = [defineAgent({ name: 'support', model: model.model(), tools: [refund] })];
const worker = await createWorker({ agents, drainTimeout: '1s' }, { env, dataConverter });
onCleanup(() => worker.stop());
const client = await connect({ env, dataConverter });
onCleanup(() => client.close());
const connection = await Connection.connect({ address: environment.temporalAddress });
onCleanup(() => connection.close());
const temporal = new Client({ connection, dataConverter });

const native = await NativeConnection.connect({ address: environment.temporalAddress });
const workflowsPath = join(repositoryRoot, 'examples/temporal/workflows.ts');
const shop = await Worker.create({ connection: native, taskQueue: ownQueue, workflowsPath, dataConverter });
const running = shop.run();
onCleanup(async () => {
  shop.shutdown();
  await running;
  await native.close();
});

const closeOrder = (workflowId: string, orderId: string, queue = ownQueue) =>
  temporal.workflow.start('closeOrder', { workflowId, taskQueue: queue, args: [orderId, 480] });
const waitingIn = (turnId: string) => until(async () => (await client.waiting({ turnId }))[0], `a call in ${turnId}`);

/** What the SDK itself writes of a patch and of a local activity, past any codec: names, numbers and times. */
function isBookkeeping({ data }): boolean {
  const text = Buffer.from(data ?? '').toString();
  const ofPatch = ['{"id":"local-activities","deprecated":false}', '["local-activities"]'];
  const ofActivity = /^\{"seq":\d+,"attempt":1,"activity_id":"\d+","activity_type":"quick(Call|Judge)",/;
  return ofPatch.includes(text) || ofActivity.test(text);
}

/** Every payload in a history, wherever it stands, and all of its other text. */
async function readRaw(workflowId: string, runId?: string) {
  const [encodings, texts] = [new Set<string>(), [] as string[]];
  const visit = (value) => {
    if (value?.metadata?.encoding && !isBookkeeping(value))
      encodings.add(Buffer.from(value.metadata.encoding).toString());
    if (typeof value === 'string' || value instanceof Uint8Array) texts.push(Buffer.from(value).toString());
    else if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
  };
  const history = await new Client({ connection }).workflow.getHandle(workflowId, runId).fetchHistory();
  visit(history);
  return { encodings: [...encodings], text: texts.join('\n'), events: history.events };
}

test('the manual shows these examples word for word', () => {
  expect(filesIn('examples/temporal').filter((path) => !blocks.some(({ code }) => code === read(path)))).toEqual([]);
});

test('a workflow runs a call and a turn as children, once however often it asks, and history shows no content', async () => {
  const first = await closeOrder('close-1', 'A1');
  const { id } = await waitingIn('refund-A1');
  const second = await closeOrder('close-1-again', 'A1');
  await until(
    async () => (await readRaw('close-1-again')).events.some((event) => event.timerStartedEventAttributes),
    'the second workflow to wait for the first one’s child',
  );

  const unencoded = await project.run(['approve', id, '--by', 'secret-approver'], { env });
  expect(unencoded.stderr).toContain('COUNTERSIGN_DATA_CONVERTER');
  expect((await client.call(id)).status).toBe('awaiting-approval');
  const encoded = await project.run(['approve', id, '--by', 'secret-approver'], {
    env: { ...env, COUNTERSIGN_DATA_CONVERTER: './converter.mjs' },
  });
  expect(encoded).toMatchObject({ code: 0 });

  const note = 'Noted: The refund of order A1 is completed. Draft a note to the customer.';
  expect(await Promise.all([first.result(), second.result()])).toEqual([note, note]);
  expect(refunded).toEqual(['A1']);
  const turns = await client.turns();
  expect(turns).toHaveLength(3);
  const [{ runId }] = (await readRaw('close-1')).events.flatMap(
    (event) => event.childWorkflowExecutionStartedEventAttributes?.workflowExecution ?? [],
  );
  for (const raw of [await readRaw('refund-A1', runId), await readRaw(turns[0].id)]) {
    expect(raw.encodings).toEqual(['binary/encrypted']);
    expect(raw.text).not.toMatch(/secret-approver|Refund|Noted|orderId|Step 1/);
  }
});

test("a client's turn, its decision and a failed activity's message are encoded too", async () => {
  const turn = await client.start({ agent: 'support', message: 'Refund it.' });
  const { id } = await waitingIn(turn.id);
  // While this stands, judging the rejection fails, and Temporal keeps the last failure.
  await query(
    environment.databaseUrl,
    'alter table countersign.decisions add constraint private_words check (revision = 0) not valid',
  );
  const rejecting = client.reject(id, { by: 'ann', reason: 'a private reason' });
  const failure = await until(
    async () => (await temporal.workflow.getHandle(turn.id).describe()).raw.pendingActivities?.[0]?.lastFailure,
    'an activity to fail',
  );
  expect(failure).toMatchObject({ message: 'Encoded failure', stackTrace: '' });
  await query(environment.databaseUrl, 'alter table countersign.decisions drop constraint private_words');
  await rejecting;
  expect((await temporal.workflow.getHandle(turn.id).result()).text).toContain('a private reason');
  const raw = await readRaw(turn.id);
  expect(raw.encodings).toEqual(['binary/encrypted']);
  expect(raw.text).not.toContain('private');
});

test('cancelling the workflow cancels its turn', async () => {
  const parent = await closeOrder('close-2', 'B2');
  const { id } = await waitingIn('refund-B2');
  await parent.cancel();
  await expect(parent.result()).rejects.toMatchObject({ cause: { name: 'CancelledFailure' } });
  expect((await client.call(id)).status).toBe('cancelled');
});

test('each night of a Schedule is a turn of its own, though the last still waits', async () => {
  const schedule = await scheduleNightlyRun(temporal);
  onCleanup(() => schedule.delete());
  await schedule.backfill({ start: new Date('2025-03-01T12:00:00Z'), end: new Date('2025-03-03T12:00:00Z') });
  const nights = await until(async () => {
    const waiting = (await client.waiting()).filter(({ turnId }) => /^nightly-refunds.*2025-03/.test(turnId));
    return waiting.length === 2 && waiting;
  }, 'two nights to wait');
  for (const { id } of nights) await client.approve(id, { by: 'ann' });
  for (const { turnId } of nights) expect((await client.turn(turnId).result()).text).toBe('Noted: Refunded lost');
});

test('a worker says that its task queue is shared, and leaves the other workflow running', async () => {
  const warn = vi.spyOn(Runtime.instance().logger, 'warn');
  onCleanup(() => warn.mockRestore());
  const sharing = await createWorker({ agents, drainTimeout: '1s' }, { env, dataConverter, taskQueue: ownQueue });
  await until(
    () => warn.mock.calls.some(([message]) => message.includes(`"${ownQueue}" is shared with the worker`)),
    'a warning',
  );
  await sharing.stop();
  expect(warn.mock.calls.filter(([message]) => message.includes('"countersign" is shared'))).toEqual([]);

  const stray = await closeOrder('close-3', 'C3', taskQueue);
  const { failure } = await until(
    async () =>
      (await readRaw('close-3')).events.find((event) => event.workflowTaskFailedEventAttributes)
        ?.workflowTaskFailedEventAttributes,
    'its task to fail',
  );
  expect(failure.message).toContain('is shared with the workflow "closeOrder"');
  expect((await stray.describe()).status.name).toBe('RUNNING');
  await stray.terminate();
});
