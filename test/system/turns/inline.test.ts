import { Context } from '@temporalio/activity';
import { Action, defineAgent, defineAgenticTool, defineTool } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { createFleet } from '../../support/fleet.js';
import { call, calls, createHarness, eventsOf, gate, type Harness } from '../../support/harness.js';
import { listActivities } from '../../support/histories.js';
import { until } from '../../support/until.js';

const by = 'operator';
let harness: Harness;
let temporal: Awaited<ReturnType<Harness['temporal']>>;
/** What happened in each turn, in order. */
const journal = new Map<string, string[]>();
const note = ({ turnId }, line: string) => void journal.set(turnId, [...(journal.get(turnId) ?? []), line]);
const holds = new Map<string, Promise<void>>();

function hold(name: string) {
  const { opened, open } = gate();
  holds.set(name, opened);
  return open;
}

const tool = (name: string, options = {}) =>
  defineTool({
    name,
    description: name,
    input: { type: 'object' },
    effect: 'read-only',
    async run({ held, fails }, context) {
      note(context, `${name} in ${Context.current().info.activityType.replace('quickCall', 'call')}`);
      if (fails) throw new Error('the index is busy');
      await holds.get(held);
      return `${name} done`;
    },
    ...options,
  });
const tools = [
  tool('read'),
  tool('pausable'),
  tool('scarce'),
  tool('serial', { parallel: false }),
  tool('flaky', { retry: { attempts: 2, delay: '1h', maxDelay: '1h' } }),
  tool('put', { effect: 'idempotent' }),
  tool('pay', { effect: 'mutating' }),
  defineAgenticTool({
    name: 'plan',
    description: 'plan',
    input: { type: 'object' },
    effect: 'read-only',
    run: async (_input, context) => (await context.call('read', {})).ok,
  }),
];

function policy({ input }) {
  if (input.secret) return Action.requireApproval();
  return input.forbidden ? Action.reject('It is forbidden.') : Action.execute();
}

beforeAll(async () => {
  harness = await createHarness();
  temporal = await harness.temporal();
  const names = ['onStepStart', 'onStepEnd', 'onToolRequest', 'onToolResult', 'onToolError', 'onTurnEnd'];
  const hooks = Object.fromEntries(names.map((name) => [name, (_event, context) => note(context, name)]));
  // Time enough that a busy machine does not make a step hand over to the workflow.
  const agent = (name: string, options = {}) =>
    harness.agent({ name, tools, policy, inlineReads: { maxTime: '5m' }, ...options });
  await harness.worker({
    limits: [{ tool: 'scarce', concurrency: 1 }],
    agents: [
      agent('inline'),
      agent('brief', { inlineReads: { maxTime: 1 } }),
      agent('short', { maxSteps: 2 }),
      agent('thrifty', { budget: { tokens: 20 } }),
      agent('hooked', { hooks }),
      agent('inline apart', { inlineReads: false }),
      agent('hooked apart', { hooks, inlineReads: false }),
    ],
  });
});

const read = calls(call('read'));

async function activitiesOf({ id }) {
  const handle = temporal.workflow.getHandle(id);
  await handle.result();
  // A read is in a local activity, an ordinary one, or one and then the other, by how quick it is.
  const types = (await listActivities(handle)).join(' ');
  return types.replace(/quickCall( call)?/g, 'call').split(' ');
}

const begun = (turn, count = 1) => until(() => journal.get(turn.id)?.length >= count, `${count} calls to begin`);

// This one mostly waits for Temporal to miss the dead worker, so it runs beside the rest.
test.concurrent('after a SIGKILL, only the read that was running is repeated, and no request is', async () => {
  const fleet = await createFleet();
  const doomed = await fleet.spawn();
  const look = (label: string, more = {}) => calls(call('look', { label, ...more }));
  const turn = await fleet.start('inline', [look('one'), look('two', { die: 'after' }), look('three')]);
  await doomed.exited;
  expect(await turn.calls()).toMatchObject([{ status: 'completed' }, { status: 'running' }]);
  await fleet.spawn();
  expect(await turn.result()).toMatchObject({ status: 'completed', text: 'Done.' });
  expect(['one', 'two', 'three'].map((label) => fleet.effects(label).length)).toEqual([1, 2, 1]);
  expect(turn.requests).toHaveLength(4);
  expect(turn.results().map(({ text }) => text)).toEqual(['did one', 'did two', 'did three']);
});

describe.concurrent('with inlineReads', () => {
  test.each(['inline', 'hooked'])(
    'reads and refusals take one activity, and leave the same record: %s',
    async (name) => {
      const refused = calls(call('read', { forbidden: true }), call('missing'));
      const script = [read, refused, calls(call('serial'), call('serial')), read];
      const turns = await Promise.all([name, `${name} apart`].map((agent) => harness.start(agent, script)));
      const [inline, apart] = await Promise.all(
        turns.map(async (turn) => ({
          activities: await activitiesOf(turn),
          events: (await eventsOf(turn)).map(({ type }) => type).filter((type) => type.includes('.')),
          journal: journal.get(turn.id).map((line) => line.split(' ')[0]),
          results: turn.results().map(({ text }) => text),
        })),
      );
      expect(apart.activities).toHaveLength(9);
      expect(inline).toEqual({ ...apart, activities: ['step'] });
    },
  );

  test('a step of more reads than may run at once runs them all, so many at a time', async () => {
    const release = hold('many');
    const turn = await harness.start('inline', [calls(...Array(40).fill(call('read', { held: 'many' })))]);
    await begun(turn, 16);
    expect((await turn.calls()).filter(({ status }) => status === 'ready')).toHaveLength(24);
    release();
    expect(await activitiesOf(turn)).toEqual(['step']);
    expect(journal.get(turn.id)).toHaveLength(40);
  });

  test.each([
    ['a mutating call', [call('read'), call('pay')], ['read in call', 'pay in call']],
    ['an idempotent call', [call('put')], ['put in call']],
    ['an agentic tool', [call('plan')], ['read in call']],
  ])('%s goes back to the workflow, and later reads are inline again', async (_name, step, ran) => {
    const turn = await harness.start('inline', [read, calls(...step), read]);
    expect((await turn.result()).status).toBe('completed');
    expect(journal.get(turn.id)).toEqual(['read in step', ...ran, 'read in step']);
  });

  test.each([
    ['a read', calls(call('flaky', { fails: true }))],
    ['a request', { status: 429, error: 'Slow down.', headers: { 'retry-after': '600' } }],
  ])('the wait to try %s again is a timer', async (_name, reply) => {
    const turn = await harness.start('inline', [read, reply]);
    const handle = temporal.workflow.getHandle(turn.id);
    await until(async () => (await handle.fetchHistory()).events.at(-1).timerStartedEventAttributes, 'a timer');
    await turn.cancel();
    expect(await activitiesOf(turn)).toEqual(['step', 'advance']);
  });

  test('a read that needs approval waits for it', async () => {
    const turn = await harness.start('inline', [read, calls(call('read', { secret: true }))]);
    const [waiting] = await harness.waiting(turn, 'awaiting-approval');
    await until(async () => (await temporal.workflow.getHandle(turn.id).query('waiting')).length === 1, 'the query');
    expect(journal.get(turn.id)).toEqual(['read in step']);
    await harness.client.approve(waiting.id, { by });
    await turn.result();
    expect(journal.get(turn.id)).toEqual(['read in step', 'read in call']);
  });

  test('a pause holds a read, which then does not wait for a slow one beside it', async () => {
    const release = hold('slow');
    await harness.client.pause({ tool: 'pausable', by, reason: 'an incident' });
    const turn = await harness.start('inline', [calls(call('read', { held: 'slow' }), call('pausable'))]);
    await harness.waiting(turn, 'paused');
    await until(async () => (await temporal.workflow.getHandle(turn.id).query('waiting')).length === 1, 'the query');
    await harness.client.resume({ tool: 'pausable', by });
    await begun(turn, 2);
    release();
    await turn.result();
    expect(journal.get(turn.id)).toEqual(['read in step', 'pausable in call']);
    expect(turn.requests).toHaveLength(2);
  });

  test('a limit on a tool holds for its reads', async () => {
    const release = hold('scarce');
    const turn = await harness.start('inline', [calls(...Array(2).fill(call('scarce', { held: 'scarce' })))]);
    for await (const { type } of turn.events()) if (type === 'limit.reached') break;
    await begun(turn);
    expect(journal.get(turn.id)).toEqual(['scarce in step']);
    release();
    expect((await turn.result()).status).toBe('completed');
    expect(journal.get(turn.id)).toHaveLength(2);
  });

  test('a wake-up on the way does not have a step taken twice', async () => {
    const [asked, answer] = [gate(), gate<string>()];
    const second = () => {
      asked.open();
      return answer.opened;
    };
    const turn = await harness.start('inline', [read, second]);
    await asked.opened;
    const handle = temporal.workflow.getHandle(turn.id);
    await handle.signal('wake');
    await until(async () => {
      const { events } = await handle.fetchHistory();
      return (
        events.some((event) => event.activityTaskCompletedEventAttributes) &&
        events.at(-1).workflowTaskCompletedEventAttributes
      );
    }, 'the workflow to act on the wake-up');
    answer.open('Done.');
    expect(await activitiesOf(turn)).toEqual(['step', 'advance']);
  });

  test.each(['the client', 'Temporal'])('a cancel through %s stops a read, and all that would follow', async (way) => {
    hold(way);
    const turn = await harness.start('inline', [read, calls(call('read', { held: way })), read]);
    await begun(turn, 2);
    await (way === 'Temporal' ? temporal.workflow.getHandle(turn.id) : turn).cancel();
    expect((await turn.result()).status).toBe('cancelled');
    await activitiesOf(turn);
    expect(await turn.calls()).toMatchObject([{ status: 'completed' }, { status: 'cancelled' }]);
    expect(turn.requests).toHaveLength(2);
  });

  test.each([
    ['short', 'max_steps'],
    ['thrifty', 'token_budget'],
  ])('the agent %s stops at its limit', async (agent, code) => {
    const turn = await harness.start(agent, [read, read, read]);
    expect(await turn.result()).toMatchObject({ status: 'limit', code });
    expect(turn.requests).toHaveLength(2);
    expect(await activitiesOf(turn)).toEqual(['step']);
  });

  test('nothing is started after maxTime', async () => {
    expect(await activitiesOf(await harness.start('brief', [read]))).toEqual(['step', 'call', 'step']);
  });

  test('a worker that is told to stop finishes its read, and leaves the next step to another', async () => {
    const own = await createHarness();
    const config = { agents: [own.agent({ name: 'inline', tools, inlineReads: true })], drainTimeout: '1m' };
    const worker = await own.worker(config);
    const release = hold('draining');
    const turn = await own.start('inline', [calls(call('read', { held: 'draining' })), read]);
    await begun(turn);
    const stopped = worker.stop();
    release();
    await stopped;
    expect(await turn.calls()).toMatchObject([{ status: 'completed', attempts: 1 }]);
    expect(turn.requests).toHaveLength(1);
    await own.worker(config);
    expect((await turn.result()).status).toBe('completed');
  });

  test.each([
    ['yes', "inlineReads: expected true, false or an object such as { maxTime: '30s' }"],
    [{ maxTime: '1h' }, 'inlineReads.maxTime'],
    [{ maxtime: '1s' }, 'maxTime'],
  ])('the value %j is refused', (inlineReads, message) => {
    expect(() => defineAgent({ name: 'agent', model: 'openai:gpt-5', inlineReads })).toThrow(message);
  });
});
