import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Action, defineAgent, defineAgenticTool, defineTool, defineToolGroup, quota, subAgent } from 'countersign';
import { connect } from 'countersign/client';
import { type Harness, ruleOn, startHarness } from 'countersign/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { createEnvironment, type Environment, onCleanup, query, repositoryRoot, scale } from '../../support/index.js';

const hour = 3_600_000;
const ran: string[] = [];
const runsOf = ({ id }) => ran.filter((callId) => callId === id).length;
const input = z.object({ amount: z.number().default(1) });
const tool = (name, more = {}) =>
  defineTool({ name, description: name, input, run: (_, { callId }) => ran.push(callId) && 'ran', ...more });
const ask = defineAgenticTool({
  name: 'ask',
  description: '',
  input,
  effect: 'read-only',
  async run(_, { ask, sleep }) {
    await sleep('1h');
    return (await ask('Which?', { expiresIn: '1h' })).text;
  },
});
const rulings = {
  timed: () => Action.requireApproval({ expiresIn: '1d', roles: ['lead'], escalate: { after: '2h', roles: ['boss'] } }),
  later: () => Action.defer(new Date(Date.now() + hour), { notAfter: new Date(Date.now() + 2 * hour) }),
  refund: () => Action.requireApproval(),
};
const policy = (call) => rulings[call.tool]?.() ?? Action.execute();
// With no key, and a function that throws, either model would fail its turn if it were used.
const clerk = defineAgent({ name: 'clerk', model: 'anthropic:real', tools: [tool('later')], policy });
const tools = [
  ...['timed', 'later', 'refund', 'charge'].map((name) => tool(name)),
  tool('ship', { reconcile: (_, { callId }) => ({ happened: ran.includes(callId), result: 'found' }) }),
  tool('tag', { effect: 'idempotent' }),
  ask,
  subAgent(clerk, { description: '' }),
];
const model = () => Promise.reject(new Error('looked up a real key'));
const desk = defineAgent({ name: 'desk', model, tools, policy });
const monthly = quota({ name: 'monthly', max: 1, per: 'month', otherwise: Action.reject('Enough.') });
const capped = defineAgent({ name: 'capped', model, tools, policy: [policy, monthly] });
const chat = defineAgent({ name: 'chat', model, tools, policy, onWait: 'background' });
const step = (name, given = {}) => ({ calls: [{ name, input: given }] });

let harness: Harness;
let environment: Environment;
const start = (name) => harness.start({ agent: 'desk', message: 'Go', replies: [step(name), 'Done.'] });

beforeAll(async () => {
  environment = await createEnvironment();
  const { databaseUrl, temporalAddress } = environment;
  harness = await startHarness(
    { agents: [desk, capped, chat] },
    { databaseUrl, temporalAddress, replies: ['By default.'] },
  );
  onCleanup(harness.close);
});

describe.concurrent('a harness', () => {
  test('submits a call', async () => {
    const turn = await harness.submit({ agent: 'desk', tool: 'refund' });
    await harness.approve((await turn.waiting())[0]);
    expect((await turn.result()).call).toMatchObject({ status: 'completed', input: { amount: 1 } });
  });

  test('takes any scripted count of tokens for a long prompt', async () => {
    const replies = [{ text: 'Read.', usage: { inputTokens: 1000, outputTokens: 1 } }];
    const turn = await harness.start({ agent: 'desk', message: 'word '.repeat(3000), replies });
    expect(await turn.result()).toMatchObject({ status: 'completed', text: 'Read.' });
  });

  test('goes on with the script in follow-ups, and lets time pass for background calls', async () => {
    const replies = [step('refund'), step('later'), 'Both are pending.', 'Refunded.', 'Sent.'];
    const turn = await harness.start({ agent: 'chat', message: 'Go', replies });
    expect((await turn.result()).text).toBe('Both are pending.');
    await harness.approve((await turn.waiting())[0]);
    await turn.elapse('1h');
    expect((await turn.followUps()).map(({ text }) => text)).toEqual(['Refunded.', 'Sent.']);
    expect((await turn.calls()).map(runsOf)).toEqual([1, 1]);
  });

  test("keeps a quota's sum from turn to turn, and lets its period pass", async () => {
    const charge = async () => {
      const turn = await harness.start({ agent: 'capped', message: 'Go', replies: [step('charge'), 'Done.'] });
      await turn.result();
      return (await turn.calls())[0].status;
    };
    expect([await charge(), await charge()]).toEqual(['completed', 'rejected']);
    await harness.elapseQuotas('31d');
    expect(await harness.client.quotas()).toEqual([]);
    expect(await charge()).toBe('completed');
    expect(await harness.client.quotas()).toMatchObject([{ name: 'monthly', per: 'month in UTC', used: 1 }]);
  });

  test('finishes turns whose sub-agents work in parallel', async () => {
    const reader = defineAgent({ name: 'reader', model });
    const lead = defineAgent({
      name: 'lead',
      model,
      tools: [subAgent(reader, { description: '', parallel: true })],
      policy,
    });
    const { databaseUrl, temporalAddress } = await createEnvironment();
    const own = await startHarness({ agents: [lead] }, { databaseUrl, temporalAddress });
    onCleanup(own.close);
    // Slow recording leaves room for a workflow to be started before its turn exists.
    await query(
      databaseUrl,
      `create function dawdle() returns trigger language plpgsql as $$ begin perform pg_sleep(0.4); return new; end $$;
      create trigger dawdle before insert on countersign.turns for each row execute function dawdle()`,
    );
    const calls = Array.from({ length: 4 }, (_, part) => ({ name: 'reader', input: { task: `Read part ${part}.` } }));
    const script = { replies: [{ calls }, 'Done.'], subAgents: { reader: () => 'Read.' } };
    const turns = await Promise.all(
      Array.from({ length: scale(2, 8) }, () => own.start({ agent: 'lead', message: 'Go', ...script })),
    );
    for (const turn of turns)
      expect((await turn.calls()).map(({ status }) => status)).toEqual(Array(calls.length).fill('completed'));
  });

  test('brings a deferral due, and shows that in the audit log', async () => {
    const turn = await start('later');
    const [call] = await turn.waiting();
    await expect(turn.result()).rejects.toThrow('"later" is scheduled');
    expect(await harness.reschedule(call, { at: new Date() })).toMatchObject({ outcome: 'refused' });
    expect(runsOf(call)).toBe(0);
    await harness.bringDue(call);
    expect(runsOf(call)).toBe(1);
    expect(await turn.result()).toMatchObject({ status: 'completed', text: 'Done.' });
    const { events } = await harness.client.audit({ callId: call.id, by: 'countersign/testing' });
    expect(events).toHaveLength(1);
  });

  test('brings an expiry due, and the model is told', async () => {
    const turn = await start('timed');
    await harness.bringDue((await turn.waiting())[0]);
    expect(await turn.calls()).toMatchObject([{ status: 'expired', attempts: 0 }]);
    expect(turn.requests[1].messages.at(-1)).toMatchObject({ isError: true, text: expect.stringContaining('expired') });
  });

  test('lets time pass up to an escalation, and short of the expiry', async () => {
    const turn = await start('timed');
    const [call] = await turn.waiting();
    await turn.elapse('1h');
    expect(await harness.approve(call, { roles: ['boss'] })).toMatchObject({ outcome: 'refused' });
    await turn.elapse('22h');
    expect(await harness.approve(call, { roles: ['boss'] })).toMatchObject({ outcome: 'accepted' });
    expect(runsOf(call)).toBe(1);
  });

  test('takes what falls due in order: a sleep, and then the expiry of the question after it', async () => {
    const turn = await start('ask');
    await turn.elapse('90m');
    expect(await turn.waiting()).toMatchObject([{ status: 'awaiting-answer' }]);
    await turn.elapse('31m');
    expect(await turn.calls()).toMatchObject([{ status: 'expired' }]);
  });

  test("scripts a sub-agent, and runs its deferred call inside the call's window", async () => {
    const replies = [step('clerk', { task: 'Pay' }), ({ messages }) => messages.at(-1).text];
    const subAgents = { clerk: [step('later'), 'Paid.'] };
    const turn = await harness.start({ agent: 'desk', message: 'Go', replies, subAgents });
    const [call] = await turn.waiting();
    await turn.elapse('1d');
    expect([call.agent, runsOf(call), (await turn.result()).text]).toEqual(['clerk', 1, 'Paid.']);
  });

  test.for([
    ['charge', { status: 'in-doubt', attempts: 1, reason: 'its worker stopped responding while it ran' }],
    ['ship', { status: 'completed', attempts: 1, result: { text: 'found' } }],
    ['tag', { status: 'completed', attempts: 2 }],
  ] as const)('crashes %s after its effect, once', async ([name, expected]) => {
    harness.crashAfterEffect(name);
    const [call] = await (await start(name)).calls();
    expect(call).toMatchObject(expected);
    expect(runsOf(call)).toBe(expected.attempts);
    expect(await (await start(name)).calls()).toMatchObject([{ status: 'completed', attempts: 1 }]);
  });

  test("serves your own client, and leaves another task queue's turns alone", async () => {
    const [own, other] = await Promise.all([connect({ env: harness.env }), connect({ env: environment.env })]);
    onCleanup(() => Promise.all([own.close(), other.close()]));
    const [ours, theirs] = await Promise.all([own, other].map((one) => one.start({ agent: 'desk', message: 'Hi' })));
    expect((await harness.turn(ours.id).result()).text).toBe('By default.');
    await expect(harness.turn(theirs.id).elapse('1h')).rejects.toThrow("is not this harness's");
  });

  test('names what a test got wrong', async () => {
    const short = await harness.start({ agent: 'desk', message: 'Go', replies: [step('refund')] });
    const [call] = await short.waiting();
    await expect(harness.bringDue(call)).rejects.toThrow('waits for no time');
    await harness.reject(call);
    expect((await short.result()).error).toContain('request 2 to the model, and replies has 1');
    await expect(harness.approve((await short.waiting())[0])).rejects.toThrow('nothing waits');
    expect((await (await harness.start({ agent: 'dsek', message: 'Go' })).result()).code).toBe('unknown_agent');
    expect(() => harness.crashAfterEffect('refnud')).toThrow('Name one of');
    await expect(startHarness({ agents: [desk] }, { databaseUrl: 'postgres://' })).rejects.toThrow('give both');
  });
});

test("the guide's test passes under Node's runner, on private servers whatever the environment names", async () => {
  const file = 'examples/testing/refunds.test.mjs';
  const read = (path) => readFileSync(join(repositoryRoot, path), 'utf8');
  expect(read('docs/testing.md')).toContain(read(file));
  const production = await createEnvironment();
  const options = { cwd: repositoryRoot, env: { ...process.env, ...production.env } };
  const { stdout } = await promisify(execFile)(process.execPath, ['--test', '--test-reporter=tap', file], options);
  expect(stdout).toContain('# pass 3');
  const client = await connect({ env: production.env });
  onCleanup(() => client.close());
  await expect(client.waiting()).rejects.toThrow('has not been migrated');
});

test('a new worker with a stricter policy rules again on a call that waited', async () => {
  const turn = await start('refund');
  const [call] = await turn.waiting();
  const stricter = defineAgent({ name: 'desk', model, tools, policy: () => Action.reject('No more.') });
  await harness.restartWorker({ agents: [stricter] });
  await harness.approve(call);
  expect(await turn.calls()).toMatchObject([{ status: 'rejected', attempts: 0 }]);
});

describe('ruleOn', () => {
  const grouped = defineToolGroup({ tools: [tool('wire')], policy: () => Action.requireApproval({ quorum: 2 }) });
  const agent = defineAgent({
    name: 'desk',
    model,
    data: z.object({ limit: z.number().default(10) }),
    tools: [tool('refund'), tool('look', { effect: 'read-only' }), ...grouped],
    policy({ tool, input }, { calls, data, tenant }) {
      if (tenant === 'broken') throw new Error('no such tenant');
      const total = calls.reduce((sum, call) => sum + call.input.amount, input.amount);
      return tool !== 'look' && total <= data.limit ? Action.execute() : undefined;
    },
  });
  const rule = (name, amount, options = {}) =>
    ruleOn(agent, { tool: name, input: { amount } }, { data: {}, ...options });

  test('applies schemas, earlier calls, groups and the default', async () => {
    expect((await rule('refund', 10)).type).toBe('execute');
    expect((await rule('refund', 10, { calls: [{ tool: 'refund' }] })).type).toBe('require-approval');
    expect((await rule('look', 99)).type).toBe('execute');
    expect(await rule('wire', 1)).toMatchObject({ requirements: [{ quorum: 2 }] });
  });

  test('throws where no ruling would be made', async () => {
    await expect(rule('refund', 'ten')).rejects.toThrow('is not valid');
    await expect(rule('refnud', 1)).rejects.toThrow('it has refund, look, wire');
    await expect(rule('refund', 1, { data: { limit: 'x' } })).rejects.toThrow('data does not match');
    await expect(rule('refund', 1, { tenant: 'broken' })).rejects.toThrow('no such tenant');
  });
});
