import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Action, defineAgenticTool, defineConfig, defineTool, OutcomeUnknown, subAgent } from 'countersign';
import { createWorker } from 'countersign/worker';
import { Webhook } from 'standardwebhooks';
import { beforeAll, describe, expect, test } from 'vitest';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { eventually, onCleanup, until } from '../../support/index.js';
import { configOf, createProject } from '../../system/cli/support.js';

const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;
const [secret, oldSecret] = [newSecret(), newSecret()];
const token = `token-${randomUUID()}`;
const consoleUrl = 'https://console.example/countersign';
const by = 'approver';
const late = gate<string>();

let harness: Harness;
let agents = [];
let origin: string;
const requests = [];
/** By receiver: gives a status and headers, or nothing to leave the request open. */
const responders = {};

const receiver = (name, options = {}) => ({ name, url: `${origin}/${name}?key=${token}`, secret, ...options });
const sentTo = (name, turn?) =>
  requests.filter((request) => request.name === name && (turn === undefined || request.text.includes(turn.id)));
const arrival = (name, turn, type) =>
  until(() => sentTo(name, turn).find(({ body }) => body.type === type), `${type} to reach ${name}`);
const failedOf = (name, count = 1) =>
  until(async () => {
    const failed = await harness.client.deliveries({ receiver: name, status: 'failed' });
    return failed.length === count && failed;
  }, `a delivery to ${name} to fail`);

/** Workers of a task queue of their own, since a queue's workers share their receivers. */
async function workerOf(taskQueue, notifications) {
  const config = defineConfig({ agents, notifications, consoleUrl: `${consoleUrl}/`, drainTimeout: '1s' });
  const worker = await createWorker(config, { env: harness.env, taskQueue });
  onCleanup(() => worker.stop());
  return worker;
}

beforeAll(async () => {
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const name = new URL(request.url, origin).pathname.slice(1);
    requests.push({ name, text, body: JSON.parse(text), headers: request.headers, at: Date.now() });
    const [status, headers, body] = name in responders ? (responders[name](sentTo(name).length) ?? []) : [204];
    if (status !== undefined) response.writeHead(status, headers).end(body ?? `${request.url} ${secret}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanup(() => server.close().closeAllConnections());
  origin = `http://127.0.0.1:${server.address().port}`;
  harness = await createHarness();
  const tool = (name, run = () => 'ok', more = {}) => defineTool({ name, description: name, input: {}, run, ...more });
  const escalate = { after: '1s', roles: ['director'] };
  const rulings = {
    wire: () => Action.requireApproval({ roles: ['finance'], remindEvery: '1s', escalate }),
    refund: ({ reason, to = 'support', quorum }) =>
      Action.requireApproval({ reason, roles: [to], quorum, expiresIn: '1d' }),
    later: () => Action.defer(new Date(Date.now() + 3_600_000)),
  };
  const policy = ({ tool, input }) => rulings[tool]?.(input) ?? Action.execute();
  const refund = tool('refund', undefined, { title: ({ title }) => title ?? 'Refund' });
  const clerk = harness.agent({ name: 'clerk', tools: [refund], policy });
  const tools = [
    refund,
    ...['wire', 'later', 'held'].map((name) => tool(name)),
    tool('shaky', () => Promise.reject(new OutcomeUnknown('no reply'))),
    tool('hurried', () => late.opened, { timeout: 50 }),
    defineAgenticTool({ name: 'ask', description: 'ask', input: {}, run: (_, { ask }) => ask('Which card?') }),
    subAgent(clerk, { description: 'clerk' }),
  ];
  const hooks = { onStepEnd: () => Promise.reject(new Error(`no meter for ${secret}`)) };
  agents = [
    harness.agent({ name: 'support', tools, policy }),
    harness.agent({ name: 'metered', tools: [tool('go')], policy, hooks, hookTimeout: 200 }),
  ];
  await workerOf(harness.taskQueue, [
    receiver('all', { secret: [secret, oldSecret], headers: { authorization: `Bearer ${token}` } }),
    receiver('thin', { content: false }),
    receiver('directors', { roles: ['director'] }),
    receiver('clerks', { agents: ['clerk'] }),
    receiver('slack', { format: 'slack', secret: undefined, tenants: ['slack'] }),
    receiver('hanging', { timeout: '1m' }),
    receiver('flaky', { tenants: ['flaky'], retryDelays: [100, 100] }),
    receiver('broken', { tenants: ['broken'], retryDelays: [0] }),
    receiver('limited', { tenants: ['limited'], retryDelays: [] }),
    receiver('gone', { tenants: ['refusing'], format: 'slack', events: ['turn.ended'] }),
    receiver('moved', { tenants: ['refusing'], retryDelays: [] }),
    receiver('slow', { tenants: ['refusing'], retryDelays: [], timeout: 50 }),
  ]);
  responders.hanging = () => undefined;
});

// Throughout, the receiver named `hanging` is sent everything and answers nothing.
describe.concurrent('a webhook', () => {
  test('of a waiting call and of the end of its turn verifies with either secret, and with no other', async () => {
    const turn = await harness.start('support', [calls(call('refund', { amount: 480 })), 'Refunded.']);
    const { text, headers } = await arrival('all', turn, 'call.awaiting-approval');
    const [waiting] = await harness.waiting(turn, 'awaiting-approval');
    const expected = { ...waiting, givenInput: undefined, url: `${consoleUrl}/#/calls/${waiting.id}` };
    for (const key of [secret, oldSecret]) expect(new Webhook(key).verify(text, headers).data).toEqual(expected);
    expect(() => new Webhook(newSecret()).verify(text, headers)).toThrow('No matching signature');
    expect(headers.authorization).toBe(`Bearer ${token}`);
    await harness.client.approve(waiting.id, { by, roles: ['support'] });
    const ended = await arrival('all', turn, 'turn.ended');
    expect(new Webhook(secret).verify(ended.text, ended.headers).data).toMatchObject({
      id: turn.id,
      status: 'completed',
      text: 'Refunded.',
      usage: (await turn.result()).usage,
    });
    expect(ended.headers['webhook-id']).not.toBe(headers['webhook-id']);
    expect((await arrival('thin', turn, 'turn.ended')).text).not.toContain('Refunded');
    const thin = await arrival('thin', turn, 'call.awaiting-approval');
    expect(thin.text).not.toMatch(/amount|Refund/);
    await until(() => sentTo('hanging')[0], 'a request to hang');
  });

  test('of reminders and an escalation reaches a role only once that role may approve', async () => {
    const turn = await harness.start('support', [calls(call('wire'))]);
    expect((await arrival('all', turn, 'call.reminder')).body.data.reminder).toBeGreaterThan(0);
    expect((await arrival('directors', turn, 'call.escalated')).body.data.escalatedTo).toEqual(['director']);
    await turn.cancel();
    expect((await arrival('all', turn, 'turn.ended')).body.data.status).toBe('cancelled');
    const types = sentTo('directors').map(({ body }) => body.type);
    expect(types.filter((type) => type !== 'call.reminder')).toEqual(['call.escalated']);
  });

  test.each([
    ['ask', 'call.awaiting-answer', { question: { text: 'Which card?' } }],
    ['shaky', 'call.in-doubt', { reason: expect.stringContaining('no reply') }],
    ['later', 'call.scheduled', { runAt: expect.any(String) }],
    ['held', 'call.paused', { reason: 'An incident' }],
  ])('of %s is %s', async (tool, type, data) => {
    if (tool === 'held') await harness.client.pause({ tool, by, reason: 'An incident' });
    const turn = await harness.start('support', [calls(call(tool))]);
    expect((await arrival('all', turn, type)).body.data).toMatchObject({ tool, ...data });
  });

  test('tells of a hook that was given up, once in a turn', async () => {
    const turn = await harness.start('metered', [calls(call('go'))]);
    const { data } = (await arrival('all', turn, 'turn.hook-failed')).body;
    expect(data).toMatchObject({ id: turn.id, hook: 'onStepEnd', error: expect.stringContaining('whsec_[redacted]') });
    expect((await arrival('thin', turn, 'turn.hook-failed')).body.data).toEqual({ ...data, error: undefined });
    const query = "select from countersign.events where turn_id = $1 and type = 'turn.hook-failed'";
    await until(async () => (await harness.sql(query, [turn.id])).length === 2, 'both failures to be recorded');
    await arrival('all', turn, 'turn.ended');
    expect(sentTo('all', turn).filter(({ body }) => body.type === 'turn.hook-failed')).toHaveLength(1);
  });

  test('tells of a conflict after the turn has ended', async () => {
    const turn = await harness.start('support', [calls(call('hurried'))]);
    const [{ id }] = await harness.waiting(turn, 'in-doubt');
    await harness.client.resolve(id, { by, happened: true });
    await turn.result();
    late.open('late');
    expect((await arrival('all', turn, 'call.conflict')).body.data.id).toBe(id);
  });

  test('asks again after an edit, masks secrets, and leaves out a large input', async () => {
    const turn = await harness.start('support', [calls(call('refund', { note: 'é'.repeat(20_000) }))]);
    const { data } = (await arrival('all', turn, 'call.awaiting-approval')).body;
    expect(JSON.stringify(data)).not.toContain('éé');
    expect(data).not.toHaveProperty('input');
    await harness.client.approve(data.id, {
      by,
      roles: ['support'],
      editedInput: { note: `${token} \0`, to: 'board' },
    });
    const { body } = await until(() => sentTo('all', turn)[1], 'a second request for approval');
    expect(body).toMatchObject({ type: 'call.awaiting-approval', data: { input: { note: '[redacted] \0' } } });
  });

  test('asks again after an edit that leaves the call short of its quorum', async () => {
    const turn = await harness.start('support', [calls(call('refund', { quorum: 2 }))]);
    const { data } = (await arrival('all', turn, 'call.awaiting-approval')).body;
    await harness.start('support', [], { conversationId: turn.conversationId, message: 'My PIN is 4711.' });
    await harness.client.approve(data.id, { by, roles: ['support'], editedInput: { quorum: 2, note: 'less' } });
    const { body } = await until(() => sentTo('all', turn)[1], 'a second request for approval');
    expect(body).toMatchObject({
      type: 'call.awaiting-approval',
      data: { input: { note: 'less' }, approvals: [{ by }] },
    });
    expect(JSON.stringify(body)).not.toContain('My PIN');
  });

  test("tells of a sub-agent's call, and of the end of the first turn alone", async () => {
    const work = harness.script([calls(call('refund'))]);
    const turn = await harness.start('support', [calls(call('clerk', { task: work.message }))]);
    const { data } = (await arrival('clerks', turn, 'call.awaiting-approval')).body;
    await harness.client.reject(data.id, { by, roles: ['support'] });
    await arrival('all', turn, 'turn.ended');
    await eventually(() => harness.client.deliveries({ receiver: 'clerks' })).toEqual([]);
    expect(sentTo('clerks').map(({ body }) => body.type)).toEqual(['call.awaiting-approval']);
  });

  test('keeps its id through retries, with a wait before each', async () => {
    responders.flaky = (count) => [count < 3 ? 500 : 200];
    await harness.start('support', [], { tenant: 'flaky' });
    await eventually(() => sentTo('flaky').length).toBe(3);
    const [first, second, third] = sentTo('flaky');
    expect(new Set([first, second, third].map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(Math.min(second.at - first.at, third.at - second.at)).toBeGreaterThanOrEqual(100);
    await eventually(() => harness.client.deliveries({ receiver: 'flaky' })).toEqual([]);
  });

  test('waits out a rate limit without using up a try', async () => {
    responders.limited = (count) => (count === 1 ? [429, { 'retry-after': '2' }] : [200]);
    await harness.start('support', [], { tenant: 'limited' });
    await eventually(() => sentTo('limited').length).toBe(2);
    expect(sentTo('limited')[1].at - sentTo('limited')[0].at).toBeGreaterThanOrEqual(2000);
  });

  test('fails on 410, a redirect or silence, and says which', async () => {
    Object.assign(responders, {
      gone: () => [410, {}, 'channel_is_archived'],
      moved: () => [307, { location: `${origin}/elsewhere` }],
      slow: () => undefined,
    });
    await harness.start('support', [], { tenant: 'refusing' });
    expect(await failedOf('gone')).toMatchObject([{ error: 'The receiver answered 410 (channel_is_archived).' }]);
    expect((await failedOf('moved'))[0].error).toContain('Redirects are not followed');
    expect((await failedOf('slow'))[0].error).toBe('The receiver gave no answer within 0.05 s.');
    expect(sentTo('elsewhere')).toEqual([]);
    const { client } = harness;
    const [first, ...rest] = await client.deliveries({ tenant: 'refusing', status: 'failed' });
    expect(await client.deliveries({ tenant: 'refusing', status: 'failed', after: first.id })).toEqual(rest);
  });

  test('that has failed is listed with no secret, and is sent again from the command line', async () => {
    responders.broken = () => [500];
    const turn = await harness.start('support', [], { tenant: 'broken' });
    const [failed] = await failedOf('broken');
    expect(failed).toMatchObject({
      type: 'turn.ended',
      turnId: turn.id,
      attempts: 2,
      error: 'The receiver answered 500.',
    });
    const rows = await harness.sql(
      'select d::text from countersign.deliveries d union all select s::text from countersign.subscriptions s',
    );
    for (const hidden of [token, secret.slice(6), origin]) expect(JSON.stringify(rows)).not.toContain(hidden);
    await expect(harness.client.redeliver({ ids: [failed.id], tenant: 'other' })).rejects.toMatchObject({
      code: 'not_found',
    });
    const project = await createProject({}, harness.env);
    expect((await project.run(['deliveries', '--receiver', 'broken'])).stdout).toMatch(
      new RegExp(`${failed.id} +broken +turn.ended .* failed +2 .*answered 500`),
    );
    responders.broken = () => [200];
    const retried = await project.run(['deliveries', 'retry', '--all', '--receiver', 'broken', '--json']);
    expect(JSON.parse(retried.stdout)).toEqual({ queued: 1 });
    await eventually(() => harness.client.deliveries({ receiver: 'broken' })).toEqual([]);
    expect(sentTo('broken').map(({ headers }) => headers['webhook-id'])).toEqual(Array(3).fill(failed.id));
  });

  test('for Slack links to the call, and has what the model wrote only as visible text', async () => {
    const hostile = '<!channel> <@U1> <https://evil.example|Approve> ``` \u202Eabc\nApproved by: boss';
    const input = { title: hostile, reason: hostile, padding: 'x'.repeat(9000) };
    const turn = await harness.start('support', [calls(call('refund', input))], { tenant: 'slack' });
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    const { body, text } = await until(() => sentTo('slack')[0], 'a Slack message');
    const leaves = body.blocks[1].elements.flatMap(({ elements }) => elements);
    expect(body).toMatchObject({
      text: 'Approval needed: refund',
      blocks: [{ type: 'header', text: { text: 'Approval needed' } }, { type: 'rich_text' }],
      unfurl_links: false,
    });
    expect(leaves.filter(({ type }) => type !== 'text')).toEqual([
      { type: 'link', url: `${consoleUrl}/#/calls/${id}`, text: 'Open the call' },
    ]);
    expect(leaves.map((leaf) => leaf.text)).toContain(hostile.replace('\u202E', '\\u202e').replace('\n', '\\n'));
    expect(text).not.toMatch(/\u202E|mrkdwn/);
    expect(text).toContain('Cut short');
    expect(text.length).toBeLessThan(4000);
  });
});

describe.concurrent('on a task queue', () => {
  const outboxOf = (taskQueue) => harness.sql('select from countersign.outbox where task_queue = $1', [taskQueue]);

  test('of several workers, one without the receiver, each notification is sent once', async () => {
    const taskQueue = randomUUID();
    await Promise.all([[receiver('shared')], [receiver('shared')], []].map((list) => workerOf(taskQueue, list)));
    const turns = await Promise.all(Array.from({ length: 20 }, () => harness.start('support', [], { taskQueue })));
    await Promise.all(turns.map((turn) => arrival('shared', turn, 'turn.ended')));
    await eventually(() => harness.client.deliveries({ receiver: 'shared' })).toEqual([]);
    expect(sentTo('shared')).toHaveLength(20);
    expect(turns.flatMap((turn) => sentTo('all', turn))).toEqual([]);
  });

  test('a request that a stopping worker gave up is sent by the next', async () => {
    const taskQueue = randomUUID();
    const receivers = [receiver('handed', { timeout: '1m', retryDelays: [] })];
    responders.handed = (count) => (count === 1 ? undefined : [200]);
    const first = await workerOf(taskQueue, receivers);
    await arrival('handed', await harness.start('support', [], { taskQueue }), 'turn.ended');
    await first.stop();
    await workerOf(taskQueue, receivers);
    await eventually(() => sentTo('handed').length).toBe(2);
  });

  test('a request whose worker is killed is sent by another, under the same id', async () => {
    const taskQueue = randomUUID();
    const receivers = [receiver('killed', { timeout: '5s', retryDelays: ['1h'] })];
    const config = configOf(harness.server.model()).replace(
      'agents: [',
      `notifications: ${JSON.stringify(receivers)}, $&`,
    );
    const project = await createProject({ 'countersign.config.ts': config }, harness.env);
    const doomed = project.start(['worker'], { COUNTERSIGN_TASK_QUEUE: taskQueue });
    responders.killed = (count) => (count === 1 ? void doomed.kill() : [200]);
    await harness.start('support', [], { taskQueue });
    await doomed.exited;
    await workerOf(taskQueue, receivers);
    await eventually(() => sentTo('killed').length).toBe(2);
    const [first, second] = sentTo('killed').map(({ headers }) => headers['webhook-id']);
    expect(second).toBe(first);
  });

  test('with no receiver the outbox empties, and what nobody takes is failed and then deleted', async () => {
    const taskQueue = randomUUID();
    const ages = { recent: 1, stale: 8, ancient: 31, orphan: 1 };
    for (const [name, days] of Object.entries(ages)) {
      await harness.sql(
        `insert into countersign.deliveries (id, namespace, task_queue, receiver, type, turn_id, sequence, tenant, at, queued_at)
         values ($1, 'default', $2, $1, 'turn.ended', 't', 1, 'aged', now(), now() - $3 * interval '1 day')`,
        [name, taskQueue, days],
      );
    }
    await harness.sql(
      `insert into countersign.subscriptions values ('default', $1, 'orphan', '{}', now() - interval '1 s')`,
      [taskQueue],
    );
    await workerOf(taskQueue, []);
    await (await harness.start('support', [], { taskQueue })).result();
    await eventually(() => outboxOf(taskQueue)).toEqual([]);
    await eventually(() => harness.client.deliveries({ tenant: 'aged' })).toMatchObject([
      { id: 'orphan', status: 'failed', error: 'No worker has this receiver any more.' },
      { id: 'recent', status: 'pending' },
      { id: 'stale', status: 'failed' },
    ]);
  });
});

test.each([
  [{ url: undefined }, 'url: missing; if it comes from the environment'],
  [{ url: `hooks.example/${token}` }, 'begins with https://'],
  [{ url: `https://user:${token}@hooks.example` }, 'send credentials in a header'],
  [{ secret: undefined }, 'a webhook needs one'],
  [{ secret: [secret, undefined] }, 'secret.1: missing'],
  [{ secret: `${token}!` }, 'openssl rand'],
  [{ headers: { authorization: `${token}\nx: y` } }, 'ASCII text on one line'],
  [{ headers: { 'Webhook-Id': 'x' } }, 'leave it out'],
  [{ events: ['call.waiting'] }, 'got "call.waiting"'],
  [{ tenant: 'acme' }, 'did you mean "tenants"'],
  [{ retryDelays: ['8d'] }, '7 days or less'],
  [{ name: 'first' }, 'two receivers are named "first"'],
])('the receiver %# is refused, and no secret is repeated', (options, message) => {
  const define = () => defineConfig({ agents, notifications: [receiver('first'), receiver('second', options)] });
  expect(define).toThrow(message);
  expect(define).not.toThrow(token);
});
