import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import { Action, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import pg from 'pg';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { createFleet } from '../../support/fleet.js';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { listActivities } from '../../support/histories.js';
import { eventually, onCleanup, until } from '../../support/index.js';

const by = 'approver';
let harness: Harness;
let temporal: Awaited<ReturnType<Harness['temporal']>>;
const runs: { turnId: string; tool: string; isLocal: boolean }[] = [];
const runsOf = ({ id }) => runs.filter(({ turnId }) => turnId === id).map(({ turnId: _id, ...run }) => run);
const holds = new Map<string, Promise<void>>();

function hold(name: string) {
  const { opened, open } = gate();
  holds.set(name, opened);
  return open;
}

const tool = (name: string, effect = 'read-only') =>
  defineTool({
    name,
    description: name,
    input: { type: 'object' },
    effect,
    async run({ held }, { turnId }) {
      runs.push({ turnId, tool: name, isLocal: Context.current().info.isLocal });
      await holds.get(held);
      return `${name} done`;
    },
  });
const tools = [tool('read'), tool('slow'), tool('put', 'idempotent'), tool('pay', 'mutating')];
const policy = ({ input }) => (input.asks ? Action.requireApproval() : Action.execute());
const read = calls(call('read'));

beforeAll(async () => {
  harness = await createHarness();
  temporal = await harness.temporal();
  const hooked = harness.agent({ name: 'hooked', tools, hooks: { onToolResult() {} } });
  await harness.worker({ agents: [harness.agent({ name: 'agent', tools, policy }), hooked] });
});

async function activitiesOf({ id }) {
  const workflow = temporal.workflow.getHandle(id);
  await workflow.result();
  return listActivities(workflow);
}

/** On a busy machine local work may be too slow, and is then left to an ordinary activity. So this tries again. */
const atBest = (play: () => Promise<{ id: string }>) => eventually(async () => activitiesOf(await play()));

async function park(input = {}) {
  const turn = await harness.start('agent', [calls(call('pay', { asks: true, ...input }))]);
  const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
  await until(async () => (await temporal.workflow.getHandle(turn.id).query('waiting')).length > 0, 'the workflow');
  return Object.assign(turn, { callId: id });
}

// These mostly wait for Temporal's timeouts, so they run beside each other.
describe.concurrent('as time passes', () => {
  test('a read whose worker dies in a local activity is taken over, and no request is repeated', async () => {
    const fleet = await createFleet();
    const doomed = await fleet.spawn();
    const turn = await fleet.start('fleet', [calls(call('look', { label: 'one', die: 'after' }))]);
    await doomed.exited;
    await fleet.spawn();
    expect(await turn.result()).toMatchObject({ status: 'completed', text: 'Done.' });
    expect([fleet.effects('one').length, turn.requests.length]).toEqual([2, 2]);
    // The second try is an ordinary activity, whose tries the quarantine can count.
    const workflow = (await fleet.temporal()).workflow.getHandle(turn.id);
    await workflow.result();
    expect(await listActivities(workflow)).toEqual(['step', 'quickCall', 'call', 'step']);
  });

  test('a step beats once in 5.5 s, and its request is dropped when its turn is cancelled', async () => {
    const own = await createHarness();
    const beats = [];
    const instructions = () => {
      const context = Context.current();
      if (context.info.activityType !== 'step') return 'Help.';
      // Not from now: a new worker may be slow to come this far, and the time to the first beat is already running.
      const scheduledAt = context.info.currentAttemptScheduledTimestampMs;
      const heartbeat = context.heartbeat.bind(context);
      vi.spyOn(context, 'heartbeat').mockImplementation((details) => {
        beats.push({ afterMs: Date.now() - scheduledAt, signal: context.cancellationSignal });
        heartbeat(details);
      });
      return 'Help.';
    };
    await own.worker({ agents: [own.agent({ name: 'agent', instructions, tools })] });
    const turn = await own.start('agent', [() => gate().opened]);
    await until(() => beats.length > 0, 'a heartbeat');
    expect(beats[0].afterMs).toBeGreaterThan(5000);
    await turn.cancel({ by });
    await until(() => beats[0].signal.aborted, 'the request to be dropped');
    // It did not wait for the next regular beat to hear of that.
    expect(beats[1].afterMs - beats[0].afterMs).toBeLessThan(5400);
  });

  test('a worker that stalls for 6.5 s repeats no request, in a first step or a later one', async () => {
    const fleet = await createFleet();
    const { pid } = await fleet.spawn();
    const { opened, open } = gate();
    const held = () => opened.then(() => 'Done.');
    const later = await fleet.start('fleet', [calls(call('look', { label: 'stall' })), held]);
    await until(() => later.requests.length === 2, 'the later request');
    const first = await fleet.start('fleet', [held]);
    await until(() => first.requests.length === 1, 'the first request');
    // The worst moment is just before a beat.
    await sleep(4000);
    process.kill(pid, 'SIGSTOP');
    await sleep(6500);
    process.kill(pid, 'SIGCONT');
    const temporal = await fleet.temporal();
    const triesOf = async ({ id }) =>
      (await temporal.workflow.getHandle(id).describe()).raw.pendingActivities[0].attempt;
    const tries = await Promise.all([first, later].map(triesOf));
    open();
    await Promise.all([first.result(), later.result()]);
    expect([tries, first.requests.length, later.requests.length]).toEqual([[1, 1], 1, 2]);
  });
});

describe('only a step that can hold no lease is missed later than a call', () => {
  async function deploy() {
    const own = await createHarness();
    const timeouts = new Map();
    const instructions = () => {
      const { activityType, activityId, heartbeatTimeoutMs } = Context.current().info;
      if (activityType === 'step') timeouts.set(activityId, heartbeatTimeoutMs);
      return 'Help.';
    };
    const agent = (name, inlineReads) => own.agent({ name, instructions, tools, policy, inlineReads });
    return { own, agent, timeouts };
  }

  test.each([
    ['it has inlineReads', { agent: true }, [10_000, 10_000]],
    ['no agent has', { agent: false }, [13_500, 13_500]],
    ['another agent has', { agent: false, other: true }, [10_000, 13_500]],
  ])('when %s', async (_, agents, expected) => {
    const { own, agent, timeouts } = await deploy();
    await own.worker({ agents: Object.entries(agents).map((given) => agent(...given)) });
    await (await own.start('agent', [calls(call('put'))])).result();
    expect([...timeouts.values()]).toEqual(expected);
  });

  test('when a deploy gives it inlineReads between two steps', async () => {
    const { own, agent, timeouts } = await deploy();
    const old = await own.worker({ agents: [agent('agent', false)] });
    const open = hold('deploy');
    const turn = await own.start('agent', [calls(call('put', { held: 'deploy' })), read]);
    await until(() => runsOf(turn).length === 1, 'the call');
    const stopped = old.stop();
    open();
    await stopped;
    await own.worker({ agents: [agent('agent', true)] });
    await turn.result();
    expect([...timeouts.values()]).toEqual([13_500, 13_500, 10_000]);
  });
});

test('each quick read is a local activity of its own', async () => {
  await atBest(() => harness.start('agent', [read, calls(call('read'), call('read'))])).toEqual([
    'step',
    'quickCall',
    'step',
    'quickCall',
    'quickCall',
    'step',
  ]);
});

test.each(['put', 'pay'])('%s is an ordinary activity, and so is a read that it waits behind', async (name) => {
  const turn = await harness.start('agent', [calls(call('read'), call(name)), calls(call(name, { again: true }))]);
  expect(await activitiesOf(turn)).toEqual(['step', 'call', 'call', 'step', 'call', 'step']);
});

test('nothing is local for an agent with hooks', async () => {
  expect(await activitiesOf(await harness.start('hooked', [read]))).toEqual(['step', 'call', 'step']);
});

test('an approval is judged in a local activity, and its call runs in an ordinary one', async () => {
  await atBest(async () => {
    const turn = await park();
    await harness.client.approve(turn.callId, { by });
    return turn;
  }).toEqual(['step', 'quickJudge', 'call', 'step']);
});

test('a slow read holds up no signal, runs once, and is not tried locally again until it has been quick', async () => {
  const release = hold('slow');
  const turn = await harness.start('agent', [calls(call('slow', { held: 'slow' })), calls(call('slow'))]);
  await until(() => runsOf(turn).length > 0, 'the read to begin');
  const receipt = { decisionId: 'meanwhile', outcome: 'refused' };
  const workflow = temporal.workflow.getHandle(turn.id);
  await workflow.signal('decide', { decisionId: receipt.decisionId });
  await eventually(() => workflow.query('receipt', receipt.decisionId)).toMatchObject(receipt);
  release();
  expect(await activitiesOf(turn)).toEqual(['step', 'quickCall', 'call', 'judge', 'step', 'call', 'step']);
  expect(runsOf(turn).map(({ isLocal }) => isLocal)).toEqual([true, false]);
  await atBest(() => harness.start('agent', [calls(call('slow'))])).toEqual(['step', 'quickCall', 'step']);
});

test('a rejection that comes while an approval is being judged is not overtaken', async () => {
  const turn = await park();
  const workflow = temporal.workflow.getHandle(turn.id);
  const locker = new pg.Client(harness.databaseUrl);
  await locker.connect();
  onCleanup(() => locker.end());
  await locker.query('begin');
  await locker.query('select from countersign.turns where id = $1 for update', [turn.id]);
  await workflow.signal('decide', { callId: turn.callId, verdict: 'approve', by });
  const blocked = "select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'";
  await until(async () => (await harness.sql(blocked)).length > 0, 'the judging to be held up');
  await workflow.signal('decide', { callId: turn.callId, verdict: 'reject', by });
  // Any judging that takes longer than this is left to an ordinary activity.
  await sleep(50);
  await locker.query('commit');
  expect(await activitiesOf(turn)).toContain('quickJudge');
  expect([(await turn.calls())[0].status, runsOf(turn)]).toEqual(['rejected', []]);
});

test.each([
  ['rejection', 'rejected', (workflow, callId) => workflow.signal('decide', { callId, verdict: 'reject', by })],
  ['cancellation', 'cancelled', (workflow) => workflow.cancel()],
])('nor is a %s that comes during a judging that is quick', async (_name, status, send) => {
  // The codec sends it when the judgement has been made, and the workflow's task is not yet complete.
  const own = await createHarness();
  const tried = [];
  let onJudged: (() => Promise<void>) | undefined;
  const codec = {
    encode: async (payloads) => {
      const isJudgement = payloads.some(({ data }) => Buffer.from(data ?? '').includes('"receipts"'));
      if (isJudgement) await onJudged?.();
      return payloads;
    },
    decode: async (payloads) => payloads,
  };
  const settings = { env: own.env, dataConverter: { payloadCodecs: [codec] } };
  const worker = await createWorker({ agents: [own.agent({ name: 'agent', tools, policy })] }, settings);
  onCleanup(() => worker.stop());
  const client = await connect(settings);
  onCleanup(() => client.close());
  await eventually(async () => {
    const turn = await client.start({
      agent: 'agent',
      message: own.script([calls(call('pay', { asks: true }))]).message,
    });
    const [{ id: callId }] = await own.waiting(turn, 'awaiting-approval');
    const workflow = temporal.workflow.getHandle(turn.id);
    await until(async () => (await workflow.query('waiting')).length > 0, 'the workflow');
    onJudged = async () => {
      onJudged = undefined;
      await send(workflow, callId);
    };
    await workflow.signal('decide', { callId, verdict: 'approve', by });
    await turn.result();
    tried.push([(await turn.calls())[0].status, runsOf(turn)]);
    return (await activitiesOf(turn)).slice(0, 3);
  }).toEqual(['step', 'quickJudge', 'call']);
  expect(tried).toEqual(tried.map(() => [status, []]));
});

test('nothing is local in a workflow whose task timeout would delay a takeover', async () => {
  const id = crypto.randomUUID();
  await temporal.workflow.start('countersignTurn', {
    workflowId: id,
    taskQueue: harness.env.COUNTERSIGN_TASK_QUEUE,
    workflowTaskTimeout: '1 minute',
    args: [{ agent: 'agent', message: harness.script([read]).message }],
  });
  expect(await activitiesOf({ id })).toEqual(['step', 'call', 'step']);
});

test('a stopping worker finishes a read that has outlived its local activity', async () => {
  const own = await createHarness();
  const config = { agents: [own.agent({ name: 'agent', tools: [tool('slow')] })], drainTimeout: '1m' };
  const worker = await own.worker(config);
  const release = hold('draining');
  const turn = await own.start('agent', [calls(call('slow', { held: 'draining' }))]);
  await until(() => runsOf(turn).length > 0, 'the read to begin');
  const stopped = worker.stop();
  await own.worker(config);
  const workflow = temporal.workflow.getHandle(turn.id);
  await until(async () => (await listActivities(workflow)).includes('call'), 'the ordinary activity');
  release();
  await stopped;
  expect(await turn.result()).toMatchObject({ status: 'completed' });
  expect(runsOf(turn)).toEqual([{ tool: 'slow', isLocal: true }]);
});

test("local and ordinary work together keep to the worker's concurrency", async () => {
  const own = await createHarness();
  const running = { now: 0, most: 0 };
  async function run() {
    running.most = Math.max(running.most, ++running.now);
    await sleep(20);
    running.now--;
  }
  const counted = defineTool({ name: 'read', description: '', input: { type: 'object' }, effect: 'read-only', run });
  await own.worker({ concurrency: 2, agents: [own.agent({ name: 'agent', tools: [counted] })] });
  const wide = calls(...Array.from({ length: 6 }, (_, page) => call('read', { page })));
  const turns = await Promise.all([1, 2].map(() => own.start('agent', [wide])));
  for (const turn of turns) expect(await turn.result()).toMatchObject({ status: 'completed' });
  expect(running.most).toBe(2);
});
