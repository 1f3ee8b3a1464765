import { randomUUID } from 'node:crypto';
import { Action, defineTool, OutcomeUnknown } from 'countersign';
import { connect } from 'countersign/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { runAttempt } from '../../../activities/call/attempt.js';
import { judgeDecisions } from '../../../activities/decision/judge.js';
import { createPagingTool } from '../../../activities/turn/paging-tool.js';
import { parseConfig } from '../../../core/define/config.js';
import { claimCall, finishAttempt, lapsedLease } from '../../../core/ledger/call/attempts.js';
import { clearDoubt } from '../../../core/ledger/call/doubts.js';
import { startSchema } from '../../../core/ledger/records/turn.js';
import { endTurn, haltTurn } from '../../../core/ledger/turn/lifecycle.js';
import { Backend } from '../../../stack/backend.js';
import { mendTurn } from '../../../stack/mend.js';
import { resolveSettings } from '../../../stack/settings.js';
import { recordTurn, TooManySubAgents } from '../../../store/ledger/record-turn.js';
import { json, sql } from '../../../store/sql.js';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { eventually, onCleanup, startProcess, until } from '../../support/index.js';
import { quickenSweeps } from '../../support/pace.js';

quickenSweeps();

const by = 'approver';
const runs: { turnId: string; amount: number }[] = [];
const runsOf = ({ id }) => runs.filter(({ turnId }) => turnId === id).map(({ amount }) => amount);
const pay = defineTool({
  name: 'pay',
  description: '',
  input: { type: 'object' },
  run({ amount }, { turnId }) {
    runs.push({ turnId, amount });
    if (amount < 0) throw new OutcomeUnknown('the line dropped');
  },
});
const paying = (amount: number) => calls(call('pay', { amount }));
let harness: Harness;
let agent: ReturnType<Harness['agent']>;
/** The ledger as a second worker has it, with a cache of its own. */
let other: Backend;

beforeAll(async () => {
  harness = await createHarness();
  // A negative amount needs approval only to run again.
  const policy = ({ input }, { turnId }) =>
    input.amount < 0 && runsOf({ id: turnId }).length === 0 ? Action.execute() : undefined;
  agent = harness.agent({ name: 'agent', tools: [pay], policy });
  await harness.worker({ agents: [agent] });
  const options = { maxConnections: 2, patienceMs: 5000, cacheBytes: 1024 * 1024 };
  other = await Backend.open(await resolveSettings({ env: harness.env }), options);
  onCleanup(() => other.close());
});

describe.concurrent('a call that has started once', () => {
  test('cannot be edited before it runs again under the same key', async () => {
    const turn = await harness.start('agent', [paying(-1)]);
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    await harness.client.resolve(id, { by, happened: false });
    await harness.waiting(turn, 'awaiting-approval');
    expect(await harness.judged(harness.client.approve(id, { by, editedInput: { amount: 2 } }))).toMatchObject({
      outcome: 'refused',
      reason: expect.stringContaining('not edited'),
    });
    expect(runsOf(turn)).toEqual([-1]);
  });
});

describe.concurrent('a worker that froze after its claim, while its call fell into doubt', () => {
  async function wake(meanwhile = (_draft, _id) => {}, claimed = {}) {
    const turn = await harness.start('agent', [paying(5)]);
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    const key = { turnId: turn.id };
    const { state: known, value: call } = await other.ledger.update(key, (draft) => {
      draft.moveCall(id, 'ready');
      const ready = draft.call(id);
      finishAttempt(draft, id, claimCall(draft, id, 'frozen'), lapsedLease);
      meanwhile(draft, id);
      return { ...ready, ...claimed };
    });
    const number = known.calls.get(id).attempts;
    const attempt = { call, tool: pay, number, claimedAt: performance.now() - 60_000, sequence: 0 };
    await runAttempt({ services: other, key, state: known }, attempt);
    expect(runsOf(turn)).toEqual([]);
    return { turn, id, status: (await harness.client.call(id)).status };
  }

  test('does not start the tool, and says so, and the call then runs once', async () => {
    const { turn, id } = await wake();
    await harness.waiting(turn, 'awaiting-approval');
    await harness.client.approve(id, { by });
    expect([(await turn.result()).status, runsOf(turn)]).toEqual(['completed', [5]]);
  });

  test('does not start a second attempt that it still holds, once the first has reported its effect', async () => {
    const { status } = await wake((draft, id) => {
      clearDoubt(draft, id, true);
      claimCall(draft, id, 'frozen');
      finishAttempt(draft, id, 1, { kind: 'returned', result: { type: 'text', text: 'Paid.' } });
    });
    expect(status).toBe('in-doubt');
  });

  test('ends the doubt of a turn that was cancelled', async () => {
    const { id } = await wake((draft) => endTurn(draft, { status: 'cancelled', code: 'cancelled', error: 'Stop.' }));
    expect(await harness.client.call(id)).toMatchObject({ status: 'failed', result: { ran: false } });
  });

  test.each([
    ['a restored ledger may have lost a later attempt', haltTurn, {}],
    ['it was to follow a task that a server had begun', undefined, { begun: 'task' }],
  ])('leaves the doubt if %s', async (_, meanwhile, claimed) => {
    expect((await wake(meanwhile, claimed)).status).toBe('in-doubt');
  });
});

test.concurrent('an edit is judged by a worker that last saw the turn before the call was made', async () => {
  const reply = gate();
  const turn = await harness.start('agent', [() => reply.opened.then(() => paying(5))]);
  const key = { turnId: turn.id };
  await other.ledger.read(key);
  reply.open();
  const [{ id: callId }] = await harness.waiting(turn, 'awaiting-approval');
  const agents = new Map([['agent', parseConfig({ agents: [agent] }).agents[0]]]);
  const value = { callId, verdict: 'approve', by, editedInput: { amount: 4 } };
  const receipts = [];
  await judgeDecisions(
    { ...other, agents, host: {}, findOwnerKeys: () => undefined, pagingTool: createPagingTool(other.database) },
    key,
    [{ decisionId: 'edit', value, ordinal: 0, receivedAt: Date.now() }],
    receipts,
  );
  expect(receipts).toEqual([{ decisionId: 'edit', outcome: 'accepted' }]);
});

test.concurrent("a decision with another edit or finding is not told 'accepted' under the id of an earlier one", async () => {
  const turn = await harness.start('agent', [paying(9)]);
  const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
  const edit = (amount) => harness.judged(harness.client.approve(id, { by, decisionId: id, editedInput: { amount } }));
  const resolve = (happened) => harness.judged(harness.client.resolve(id, { by, decisionId: turn.id, happened }));
  const receipts = [await edit(-1), await edit(-1), await edit(3)];
  await harness.waiting(turn, 'in-doubt');
  receipts.push(await resolve(true), await resolve(true), await resolve(false));
  const expected = [
    { outcome: 'accepted' },
    { outcome: 'accepted' },
    { outcome: 'refused', reason: expect.stringContaining('another decision') },
  ];
  expect(receipts).toMatchObject([...expected, ...expected]);
});

test.concurrent('of sub-agents that race for the last places, only as many as are left are recorded', async () => {
  const origin = { turnId: 'root', callId: 'call', rootTurnId: 'root', conversationId: 'root', agents: ['agent'] };
  const start = startSchema.parse({ agent: 'agent', message: 'Hello.' });
  // No sweeper serves this namespace, so none of them is started.
  const record = (number) =>
    recordTurn(other.database, start, { turnId: `racer-${number}`, taskQueue: 'none', namespace: 'none', origin }).then(
      () => 'recorded',
      (error) => (error instanceof TooManySubAgents ? 'refused' : Promise.reject(error)),
    );
  for (let number = 0; number < 62; number++) await record(number);
  const outcomes = await Promise.all([62, 63, 64, 65, 66].map(record));
  expect(outcomes.sort()).toEqual(['recorded', 'recorded', 'refused', 'refused', 'refused']);
  expect(await record(0)).toBe('recorded');
});

describe.concurrent('a turn that Temporal refuses to start', () => {
  const taskQueue = '/_sys/reserved';

  test('is an error of start, and leaves its conversation free', async () => {
    const [turnId, conversationId] = [randomUUID(), randomUUID()];
    const client = await connect({ env: harness.env, taskQueue });
    onCleanup(() => client.close());
    await expect(client.start({ agent: 'agent', message: 'Hello.', turnId, conversationId })).rejects.toMatchObject({
      code: 'invalid_argument',
      message: expect.stringMatching(/_sys\/reserved.*refused the request/),
    });
    expect(await harness.client.turn(turnId).result()).toMatchObject({ status: 'failed', code: 'invalid_request' });
    expect((await (await harness.start('agent', [], { conversationId })).result()).status).toBe('completed');
  });

  test('because a refused workflow had its id is not blamed on a restored backup', async () => {
    const turnId = randomUUID();
    const options = { workflowId: turnId, taskQueue: harness.taskQueue, args: [{ agent: 'agent' }] };
    await (await harness.temporal()).workflow.execute('countersignTurn', options);
    expect(await (await harness.start('agent', [], { turnId })).result()).toMatchObject({
      code: 'invalid_request',
      error: expect.stringContaining('another turnId'),
    });
  });

  test('is failed by the sweeper if its client died first', async () => {
    const turnId = randomUUID();
    const start = startSchema.parse({ agent: 'agent', message: 'Hello.' });
    await recordTurn(other.database, start, { turnId, taskQueue, namespace: 'default' });
    expect((await harness.client.turn(turnId).result()).error).toContain('refused the request');
  });
});

test("the sweeper leaves a sub-agent's workflow to its parent, and starts it only when that is long overdue", async () => {
  const parent = await harness.start('agent', ['Done.']);
  await parent.result();
  const turnId = randomUUID();
  const origin = { turnId: parent.id, rootTurnId: parent.id, callId: 'call', conversationId: 'any', agents: ['agent'] };
  const placement = { turnId, taskQueue: 'unpolled', namespace: other.workflows.namespace, origin };
  const start = startSchema.parse({ agent: 'agent', message: 'Work.' });
  const { request, turn } = await recordTurn(other.database, start, placement);
  const mend = async () => {
    const backend = await Backend.open(other.settings);
    await mendTurn(backend, { id: turnId, sequence: turn.sequence }).finally(() => backend.close());
    return (await other.workflows.describe(turnId))?.status;
  };
  expect(await mend()).toBeUndefined();
  const older = { ...request, createdAt: request.createdAt - 30_000 };
  await other.database.query(sql`update countersign.turns set request = ${json(older)} where id = ${turnId}`);
  expect(await mend()).toBe('RUNNING');
});

test('a flooded run hands the decisions that it has not judged to the next, in order', async () => {
  const world = await createHarness();
  const startWorker = () => world.worker({ agents: [world.agent({ name: 'agent', tools: [pay] })] });
  const worker = await startWorker();
  const turn = await world.start('agent', [paying(7)]);
  const [{ id: callId }] = await world.waiting(turn, 'awaiting-approval');
  const temporal = await world.temporal();
  const handle = temporal.workflow.getHandle(turn.id);
  await until(async () => (await handle.query('waiting')).length === 1, 'the workflow to park');
  await worker.stop();
  for (let sent = 0; sent < 11; sent++) await handle.signal('wake', 'x'.repeat(1024 * 1024));
  await handle.signal('decide', { decisionId: 'first', callId, verdict: 'approve', by });
  await handle.signal('decide', { decisionId: 'second', callId, verdict: 'reject', by });
  await startWorker();
  await handle.result();
  const [started] = (await handle.fetchHistory()).events;
  const argument = JSON.parse(Buffer.from(started.workflowExecutionStartedEventAttributes.input.payloads[0].data));
  expect(argument.$recorded.backlog.decisions).toMatchObject([{ decisionId: 'first' }, { decisionId: 'second' }]);
  // A call that is ready can still be rejected. In the other order, the approval would have been refused.
  const receipts = await Promise.all(['first', 'second'].map((id) => world.client.receipt(id)));
  expect(receipts).toMatchObject([{ outcome: 'accepted' }, { outcome: 'accepted' }]);
  expect(runsOf(turn)).toEqual([]);
});

test.concurrent("an edit for a tool that no worker has is refused, and does not hold up the turn's other decisions", async () => {
  const world = await createHarness();
  const startWorker = (tools) => world.worker({ agents: [world.agent({ name: 'agent', tools })] });
  const worker = await startWorker([pay]);
  const turn = await world.start('agent', [calls(call('pay', { amount: 1 }), call('pay', { amount: 2 }))]);
  const [first, second] = await world.waiting(turn, 'awaiting-approval', 'awaiting-approval');
  await worker.stop();
  await startWorker([]);
  const edit = world.client.approve(first.id, { by, editedInput: { amount: 3 } });
  await eventually(async () => (await turn.describe()).notice).toContain('no tool "pay"');
  expect(await world.judged(world.client.reject(second.id, { by }))).toMatchObject({ outcome: 'accepted' });
  expect(await world.judged(edit)).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('no worker') });
  expect(await world.waiting(turn, 'awaiting-approval')).toMatchObject([{ input: { amount: 1 } }]);
  expect((await turn.describe()).notice).toBeUndefined();
});

test("a worker's log spells out what a terminal would obey", async () => {
  const text = 'a\u009b2J\u202eb\u2028';
  const module = new URL('../../../dist/worker/logger.js', import.meta.url);
  const script = `(await import('${module}')).installRuntime().warn(${JSON.stringify(text)});  process.stdin.resume();`;
  const child = startProcess(process.execPath, ['--input-type=module', '--eval', script]);
  await child.waitForOutput(/\n/);
  await child.kill('SIGKILL');
  expect(child.stderr).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(child.stderr).message).toBe(text);
});
