import { randomBytes } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { Action, defineAgent, defineAgenticTool, defineTool, OutcomeUnknown, subAgent } from 'countersign';
import { startModelServer } from 'countersign/testing';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { yieldToForwardedDecisions } from '../../../dist/activities/decision/forwarded.js';
import { checkPolicies } from '../../../dist/cli/policy/check.js';
import { Policies } from '../../../dist/cli/policy/rule-again.js';
import { Database } from '../../../dist/store/database.js';
import { noteQueuedDecision } from '../../../dist/store/ledger/decisions.js';
import { Ledger } from '../../../dist/store/ledger/ledger.js';
import { checkForLostStart, holdAfterLoss } from '../../../dist/store/ledger/revive.js';
import { onCleanup } from '../../support/cleanup.js';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { until } from '../../support/until.js';
import { startHost } from '../server/api-support.js';

let harness: Harness;
let database: Database;
let desk: ReturnType<typeof defineAgent>;
const chats = new Map();
const notified = [];
const accepted = { outcome: 'accepted' };

beforeAll(async () => {
  harness = await createHarness();
  database = new Database({ url: harness.databaseUrl, maxConnections: 1, patienceMs: 0 });
  onCleanup(() => database.close());
  const server = await startModelServer({
    reply(request) {
      const { replies, requests } = chats.get(request.model);
      if (request.instructions.startsWith('You summarise')) return 'They talked.';
      requests.push(request);
      const reply = replies.shift() ?? 'Done.';
      return typeof reply === 'function' ? reply(request) : reply;
    },
  });
  onCleanup(() => server.close());
  const tool = (name: string) =>
    defineTool({
      name,
      description: name,
      input: z.object({ amount: z.number() }),
      async run({ amount }, { conversationId }) {
        const { ran, onRun } = chats.get(conversationId);
        ran.push(`${name} ${amount}`);
        await onRun?.();
        return `${name} of ${amount} made`;
      },
    });
  const common = {
    model: ({ conversationId }) => ({ ...server.model(), id: conversationId }),
    policy: (made, context) => chats.get(context.conversationId).policy(made, context),
  };
  const order = defineAgenticTool({
    name: 'order',
    description: 'order',
    input: z.object({}),
    run: async (_input, context) => [
      await context.call('email', { amount: 1 }),
      await context.call('refund', { amount: 2 }),
    ],
  });
  const clerk = subAgent(defineAgent({ ...common, name: 'clerk', tools: [tool('refund')] }), { description: 'clerk' });
  const tools = [tool('refund'), tool('credit'), tool('email'), order, clerk];
  desk = defineAgent({ ...common, name: 'desk', onWait: 'background', tools });
  const url = await startHost(async (request, response) => {
    notified.push(await json(request));
    response.end();
  });
  await harness.worker({
    notifications: [{ name: 'shop', url, secret: `whsec_${randomBytes(32).toString('base64')}` }],
    agents: [
      defineAgent({ ...common, name: 'thrifty', onWait: 'background', tools, budget: { tokens: 50_000 } }),
      desk,
      defineAgent({ ...common, name: 'forgetful', onWait: 'background', tools, contextWindow: 4000 }),
    ],
  });
});

const refund = (amount: number) => call('refund', { amount });
const withdraw = ({ id }) => call('withdraw_call', { callId: id });
const lastResults = ({ messages }) =>
  messages
    .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
    .map(({ text, isError }) => (isError ? JSON.parse(text) : text));

/** A conversation whose model gives its replies in order, whichever turn asks. Refunds need approval. */
function openChat(agent = 'desk', conversationId = crypto.randomUUID(), tenant?: string) {
  const { client } = harness;
  const chat = {
    conversationId,
    data: undefined,
    replies: [],
    requests: [],
    ran: [],
    onRun: undefined,
    policy: ({ tool }, _context) => (tool === 'refund' ? Action.requireApproval() : Action.execute()),
    start(message: string, ...replies) {
      chat.replies.push(...replies);
      return client.start({ agent, conversationId, tenant, message, data: chat.data });
    },
    async say(message: string, ...replies) {
      const turn = await chat.start(message, ...replies);
      const result = await turn.result();
      const pending = await Promise.all((result.pending ?? []).map(({ callId }) => client.call(callId)));
      return { turn, result, pending, told: lastResults(chat.requests.at(-1)) };
    },
    approve: async ({ id }, by = 'approver') =>
      expect(await harness.judged(client.approve(id, { by }))).toMatchObject(accepted),
    /** The results of the follow-ups, once there are this many. */
    async followUps(count: number) {
      const statement =
        'select id from countersign.turns where conversation_id = $1 and is_follow_up order by position';
      const rows = await until(async () => {
        const found = await harness.sql(statement, [conversationId]);
        return found.length >= count && found;
      }, `${count} follow-ups`);
      return Promise.all(rows.map(({ id }) => client.turn(id).result()));
    },
  };
  chats.set(conversationId, chat);
  return chat;
}

test('the conversation goes on while a call waits, and one follow-up tells how it and the call after it ended', async () => {
  const { client } = harness;
  const chat = openChat();
  chat.policy = ({ tool }) => (tool === 'refund' ? Action.requireApproval({ quorum: 2 }) : Action.execute());
  const first = await chat.say('Refund me', calls(refund(48), call('email', { amount: 48 })), 'It is pending.');
  const [waiting, email] = first.pending;
  expect(first.result).toMatchObject({ status: 'completed', text: 'It is pending.' });
  expect(first.told).toMatchObject([waiting, email].map(({ id }) => ({ code: 'pending', ran: false, callId: id })));
  expect(waiting).toMatchObject({
    status: 'awaiting-approval',
    madeIn: first.turn.id,
    turnId: first.result.pending[0].turnId,
  });
  expect(await client.waiting({ turnId: first.turn.id })).toEqual([waiting]);

  const again = await chat.say('Any news?', calls(refund(48)), 'Not yet.');
  expect(chat.requests.at(-1).instructions).toContain(waiting.id);
  expect([again.pending, again.told]).toMatchObject([[], [{ code: 'pending', callId: waiting.id }]]);

  await chat.approve(waiting);
  expect(chat.ran).toEqual([]);
  await expect(client.conversation(chat.conversationId).clear()).rejects.toThrow('has an open turn');
  chat.replies.push('You have been refunded.');
  await chat.approve(waiting, 'second');
  expect(await chat.followUps(1)).toMatchObject([{ status: 'completed', text: 'You have been refunded.' }]);
  expect(chat.ran).toEqual(['refund 48', 'email 48']);
  const { instructions, messages } = chat.requests.at(-1);
  expect(instructions).toBe('');
  expect(messages.at(-1).text).toMatch(/not from the user.*refund of 48 made.*email of 48 made/s);
  const { events } = await client.audit({ callId: waiting.id });
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['call.requested', 'call.backgrounded', 'call.adopted', 'call.completed', 'turn.informed']),
  );
  expect(await client.verifyAudit()).toMatchObject({ findings: [] });
  const endings = () => notified.filter(({ type }) => type === 'turn.ended').map(({ data }) => data.id);
  await until(() => endings().length >= 3, 'the three replies to be notified');
  expect(endings()).not.toContain(waiting.turnId);

  const conversation = client.conversation(chat.conversationId);
  await client.importConversation({ messages: await conversation.transcript() });
  expect(await chat.followUps(1)).toHaveLength(1);
});

test('a change of mind withdraws the call first, whatever the policy, a pause or a hold says', async () => {
  const chat = openChat();
  const { pending } = await chat.say('Refund me', calls(refund(48)), 'Pending.');
  chat.policy = () => Action.requireApproval();
  const scope = { tool: 'withdraw_call', by: 'operator' };
  await harness.client.pause({ ...scope, reason: 'An incident.' });
  // As when Temporal loses the workflow between the step and the claim.
  await harness.sql(`create function hold() returns trigger language plpgsql as $$
      begin insert into countersign.holds (call_id) values (new.id); return null; end $$;
    create trigger hold after insert on countersign.calls for each row when (new.tool = 'withdraw_call') execute function hold()`);
  const changed = await chat.say(
    'Make it credit',
    calls(call('credit', { amount: 48 }), withdraw(pending[0])),
    'Sure.',
  );
  await harness.client.resume(scope);
  await harness.sql('drop trigger hold on countersign.calls');
  expect(changed.told).toMatchObject([{ code: 'pending' }, expect.stringContaining('withdrawn')]);
  expect((await harness.client.approve(pending[0].id, { by: 'late' })).outcome).toBe('refused');

  await chat.approve(changed.pending[0]);
  expect(await chat.followUps(1)).toHaveLength(1);
  expect(chat.requests.at(-1).messages.at(-1).text).not.toContain(pending[0].id);
  expect(chat.ran).toEqual(['credit 48']);
});

test('a withdrawal that comes too late says so and stops what was made with it, and no other conversation may try', async () => {
  const chat = openChat();
  const { pending } = await chat.say('Refund me', calls(refund(48)), 'Pending.');
  const stranger = await openChat().say('Stop it', calls(withdraw(pending[0])));
  expect(stranger.told).toMatchObject([{ code: 'invalid_input' }]);

  const bank = gate();
  chat.onRun = () => bank.opened;
  await chat.approve(pending[0]);
  await until(() => chat.ran.length > 0, 'the refund to start');
  const late = await chat.say('Make it credit', calls(withdraw(pending[0]), call('credit', { amount: 48 })), 'Sorry.');
  expect(late.told).toMatchObject([
    { error: expect.stringContaining('too late to withdraw the call: it is running') },
    { code: 'cancelled', ran: false },
  ]);
  bank.open();
  await chat.followUps(1);
  expect(chat.ran).toEqual(['refund 48']);
});

test('outcomes queue behind an open turn and are joined, and the follow-up counts with the turns that made them', async () => {
  const { client } = harness;
  const chat = openChat();
  const [first] = (await chat.say('One', calls(refund(1)), 'Pending.')).pending;
  const [second] = (await chat.say('Two', calls(refund(2)), 'Pending.')).pending;
  const [asked, thinking] = [gate(), gate()];
  const think = () => {
    asked.open();
    return thinking.opened.then(() => calls(refund(1)));
  };
  const open = await chat.start('Hello', think, 'Hello.', calls(refund(1)), 'Pending again.');
  await asked.opened;
  await Promise.all([chat.approve(first), harness.judged(client.reject(second.id, { by: 'approver' }))]);
  const untold = 'select from countersign.background_calls where conversation_id = $1 and told_at is null';
  await until(async () => (await harness.sql(untold, [chat.conversationId])).length === 0, 'both to be taken in');

  let seen: string[];
  chat.policy = (_call, context) => {
    seen = context.calls.map(({ id }) => id);
    return Action.execute();
  };
  thinking.open();
  expect((await open.result()).pending).toBeUndefined();
  const [followUp, ...others] = await chat.followUps(1);
  expect([others, seen]).toEqual([[], [first.id, second.id]]);
  const repeat = await client.call(followUp.pending[0].callId);
  expect(repeat).toMatchObject({ status: 'awaiting-approval', reason: expect.stringContaining(first.id) });
  expect(chat.ran).toEqual(['refund 1']);
});

test('follow-ups that keep making calls come to an end', async () => {
  const chat = openChat();
  chat.policy = () => Action.requireApproval({ expiresIn: 1 });
  const rounds = Array.from({ length: 6 }, (_, amount) => [calls(refund(amount)), 'Trying.']);
  await chat.start('Refund me', ...rounds.flat());
  const followUps = await chat.followUps(5);
  expect(followUps.map(({ pending = [] }) => pending.length)).toEqual([1, 1, 1, 1, 0]);
  expect(lastResults(chat.requests.at(-1))).toMatchObject([
    { error: expect.stringContaining('no message from the user') },
  ]);
});

test('a waiting sub-action or sub-agent takes its whole call along, and can be withdrawn there', async () => {
  const { client } = harness;
  const chat = openChat();
  const ordered = await chat.say('Order', calls(call('order', {})), 'Pending.');
  expect(ordered.told).toMatchObject([{ code: 'pending', ran: true }]);
  const [part] = await client.waiting({ turnId: ordered.turn.id });
  expect(part).toMatchObject({ parentId: ordered.pending[0].id, turnId: ordered.pending[0].turnId });
  await chat.approve(part);
  await chat.followUps(1);

  const delegate = async (amount: number) => {
    const { turn, pending } = await chat.say(
      'Ask',
      calls(call('clerk', { task: `Refund ${amount}` })),
      calls(refund(amount)),
      'Pending.',
    );
    return { top: pending[0], below: (await client.waiting({ turnId: turn.id }))[0] };
  };
  const approved = await delegate(3);
  chat.replies.push('The clerk has refunded it.');
  await chat.approve(approved.below);
  await chat.followUps(2);
  expect(chat.requests.at(-1).messages.at(-1).text).toContain('The clerk has refunded it.');

  const dropped = await delegate(4);
  expect((await chat.say('Never mind', calls(withdraw(dropped.top)))).told).toEqual([
    expect.stringContaining('no effect'),
  ]);
  expect((await client.call(dropped.below.id)).status).toBe('cancelled');
  expect(chat.ran).toEqual(['email 1', 'refund 2', 'refund 3']);
});

test('a doubt goes to the background as unknown, and what is pending outlasts a summary', async () => {
  const chat = openChat('forgetful');
  chat.onRun = () => Promise.reject(new OutcomeUnknown('The line went dead.'));
  const { told, pending } = await chat.say('Pay', calls(call('credit', { amount: 5 })), 'Pending.');
  expect(told).toMatchObject([{ code: 'pending', ran: 'unknown' }]);
  for (const letter of 'abcdefgh')
    await chat.say(`${letter} `.repeat(2500), { text: 'I see.', usage: { inputTokens: 3900, outputTokens: 1 } });
  const { instructions, messages } = chat.requests.at(-1);
  expect(JSON.stringify(messages)).not.toContain(pending[0].id);
  expect(instructions).toContain(pending[0].id);

  await harness.judged(
    harness.client.resolve(pending[0].id, { by: 'operator', happened: true, result: 'It arrived.' }),
  );
  await chat.followUps(1);
  expect(chat.requests.at(-1).messages.at(-1).text).toContain('It arrived.');
});

test('over the wire, a decision reaches the call through the first turn or through the one that its result names', async () => {
  const { workflow } = await harness.temporal();
  const chat = openChat();
  const [moved, thinking] = [gate(), gate()];
  const think = () => {
    moved.open();
    return thinking.opened.then(() => 'Pending.');
  };
  chat.replies.push(calls(refund(1), refund(2)), think);
  const args = [{ agent: 'desk', conversationId: chat.conversationId, message: 'Refund both' }];
  const first = await workflow.start('countersignTurn', {
    workflowId: chat.conversationId,
    taskQueue: harness.taskQueue,
    args,
  });
  await moved.opened;
  const [one] = await harness.client.waiting({ turnId: first.workflowId });
  await first.signal('decide', { callId: one.id, verdict: 'approve', by: 'approver', decisionId: 'early' });
  await until(() => chat.ran.length > 0, 'the first refund');
  thinking.open();
  const [, { callId, turnId }] = (await first.result()).pending;
  expect(await first.query('receipt', 'early')).toMatchObject(accepted);

  const own = workflow.getHandle(turnId);
  expect(await own.query('waiting')).toMatchObject([{ id: callId }]);
  await own.signal('decide', { callId, verdict: 'approve', by: 'approver' });
  await own.result();
  expect(chat.ran).toEqual(['refund 1', 'refund 2']);
});

const overnight = ({ tool }) =>
  tool === 'refund' ? Action.defer(new Date(Date.now() + 8 * 3_600_000)) : Action.execute();

test('a pending call is not made again unseen by another way: as a part of a call, by a sub-agent, or submitted', async () => {
  const { client } = harness;
  const chat = openChat();
  chat.policy = overnight;
  const ordered = await chat.say('Order', calls(call('order', {})), 'Pending.');
  const [part] = await client.waiting({ turnId: ordered.turn.id });
  const asked = await chat.say('Ask', calls(call('clerk', { task: 'Refund 3' })), calls(refund(3)), 'Pending.');
  const [below] = await client.waiting({ turnId: asked.turn.id });
  const [own] = (await chat.say('Refund', calls(refund(4)), 'Pending.')).pending;

  chat.policy = () => Action.execute();
  const repeatOf = ({ id }) => ({ status: 'awaiting-approval', reason: expect.stringContaining(id) });
  const direct = await chat.say('Now, please', calls(refund(2), refund(3)), 'Pending.');
  expect(direct.pending).toMatchObject([repeatOf(part), repeatOf(below)]);
  const delegated = await chat.say('Ask', calls(call('clerk', { task: 'Refund 4' })), calls(refund(4)), 'Pending.');
  expect(await client.waiting({ turnId: delegated.turn.id })).toMatchObject([repeatOf(own)]);
  const { conversationId } = chat;
  const submitted = await client.submit({ agent: 'desk', conversationId, tool: 'refund', input: { amount: 4 } });
  await harness.waiting(submitted, 'awaiting-approval');
  expect(chat.ran).toEqual(['email 1']);
});

test('a fork is told where the pending calls of its source stand, and cannot repeat one unseen', async () => {
  const chat = openChat();
  const [heard] = (await chat.say('One', calls(refund(1)), 'Pending.')).pending;
  await chat.approve(heard);
  await chat.followUps(1);
  const [waiting] = (await chat.say('Two', calls(refund(2)), 'Pending.')).pending;
  const copy = await (await harness.client.conversation(chat.conversationId).fork()).fork();
  const fork = openChat('desk', copy.id);
  fork.policy = () => Action.execute();
  const { told } = await fork.say('Make it credit', calls(withdraw(waiting), call('credit', { amount: 2 })));
  expect(told).toMatchObject([{ code: 'invalid_input' }, { code: 'cancelled' }]);
  expect(fork.requests.at(-1).instructions).toMatch(new RegExp(`${waiting.id}.*waits for approval.*forked`));
  expect(fork.requests.at(-1).instructions).not.toContain(heard.id);

  await chat.approve(waiting);
  await chat.followUps(2);
  const again = await fork.say('Any news?', calls(refund(2)), 'Pending.');
  expect(fork.requests.at(-1).instructions).toContain('it has ended as completed');
  expect(again.pending).toMatchObject([{ reason: expect.stringContaining(`${waiting.id}, which completed`) }]);
  expect([chat.ran, fork.ran]).toEqual([['refund 1', 'refund 2'], []]);
});

test('cancelling an open turn stops the calls that have just left it, and interrupting it does not', async () => {
  const { client } = harness;
  const chat = openChat();
  const moveAndThink = async (amount: number) => {
    const moved = gate();
    const turn = await chat.start('Refund me', calls(refund(amount)), () => {
      moved.open();
      return new Promise(() => undefined);
    });
    await moved.opened;
    return { turn, id: (await turn.calls())[0].id };
  };
  const interrupted = await moveAndThink(1);
  const { conversationId } = chat;
  await (await client.start({ agent: 'desk', conversationId, message: 'Any news?', ifBusy: 'interrupt' })).result();
  const cancelled = await moveAndThink(2);
  await cancelled.turn.cancel();
  expect(await Promise.all([interrupted, cancelled].map(({ id }) => client.call(id)))).toMatchObject([
    { status: 'awaiting-approval' },
    { status: 'cancelled' },
  ]);
});

test('a rejection may be in the first turn or in the new one, so a timer yields to both, and the loss of either holds the call', async () => {
  const { client } = harness;
  const chat = openChat();
  chat.policy = overnight;
  const own = await chat.say('Refund', calls(refund(1)), 'Pending.');
  const asked = await chat.say('Ask', calls(call('clerk', { task: 'Refund 2' })), calls(refund(2)), 'Pending.');
  const [below] = await client.waiting({ turnId: asked.turn.id });
  const hasUnjudgedDecision = async (turnId: string) => turnId === asked.pending[0].turnId;
  const state = { request: { origin: below.origin } };
  await expect(yieldToForwardedDecisions({ database, hasUnjudgedDecision }, state, [below])).rejects.toThrow('judged');

  await holdAfterLoss(database, own.turn.id);
  await holdAfterLoss(database, asked.pending[0].turnId);
  const held = await Promise.all([own, asked].map(({ turn }) => client.held({ turnId: turn.id })));
  expect(held).toMatchObject([[{ id: own.pending[0].id }], [{ id: below.id }]]);
});

test('policy check shows a policy the calls that it saw, in the step that moved and in the follow-up', async () => {
  const tenant = 'checked';
  const chat = openChat('desk', undefined, tenant);
  chat.policy = ({ tool }, { calls: others }) =>
    tool === 'refund'
      ? Action.requireApproval()
      : others.some((other) => other.tool === 'refund')
        ? Action.execute()
        : Action.reject('There is no refund to write about.');
  const { pending } = await chat.say('Refund me', calls(call('email', { amount: 1 }), refund(1)), 'Pending.');
  chat.replies.push(calls(call('email', { amount: 2 })));
  await chat.approve(pending[0]);
  await chat.followUps(1);
  expect(chat.ran).toEqual(['email 1', 'refund 1', 'email 2']);
  const report = await checkPolicies(database, new Policies([desk], {}, database), { tenant, limit: 10 });
  expect(report).toMatchObject({ checked: 3, changes: [] });
});

test('a worker of the last release cannot take a step in a conversation that has had background calls', async () => {
  const chat = openChat();
  await chat.say('Refund me', calls(refund(1)), 'Pending.');
  const commitStep = async ({ turn }) =>
    harness.sql(
      `select countersign.commit_draft(false, $1, '', '', 0, '', '{}', null,
        array[json_populate_record(null::countersign.draft_event, '{"type": "step.completed"}')], '{}', '{}', '{}')`,
      [turn.id],
    );
  await commitStep(await openChat().say('Hello'));
  await expect(commitStep(await chat.say('Any news?'))).rejects.toThrow('Finish the upgrade');
});

test("a sub-agent whose call has moved still spends its first turn's budget", async () => {
  const chat = openChat('thrifty');
  const costly = { ...calls(refund(1)), usage: { inputTokens: 60_000, outputTokens: 1 } };
  const { turn } = await chat.say('Ask', calls(call('clerk', { task: 'Refund 1' })), costly, 'Pending.');
  const [below] = await harness.client.waiting({ turnId: turn.id });
  await chat.approve(below);
  expect(await harness.client.turn(below.turnId).result()).toMatchObject({ status: 'limit', code: 'token_budget' });
});

test('a rejection that was lost before any worker took up the background turn holds its call', async () => {
  const chat = openChat();
  chat.policy = overnight;
  const [{ id, turnId }] = (await chat.say('Refund', calls(refund(1)), 'Pending.')).pending;
  await until(async () => (await harness.client.turn(turnId).describe()).status === 'running', 'its workflow');
  const rejection = { decisionId: id, callId: id, verdict: 'reject', by: 'approver', revision: 0, outcome: 'queued' };
  await noteQueuedDecision(database, turnId, rejection);
  const ledger = new Ledger(database, { cacheBytes: 0, onCommit() {} });
  const heldAfter = async (workflow) => {
    const workflows = { describe: async () => workflow };
    await checkForLostStart({ database, ledger, workflows }, { turnId, calls: [] });
    return harness.client.held({ turnId });
  };
  expect(await heldAfter({ status: 'RUNNING' })).toEqual([]);
  expect(await heldAfter(undefined)).toMatchObject([{ id }]);
  expect(await harness.client.receipt(id)).toMatchObject({ outcome: 'refused' });
});

test('outcomes of turns with different data get a follow-up each, with its own', async () => {
  const chat = openChat();
  const made = [];
  for (const account of [1, 2]) {
    chat.data = { account };
    made.push(...(await chat.say('Refund', calls(refund(account)), 'Pending.')).pending);
  }
  const [asked, thinking] = [gate(), gate()];
  await chat.start('Hello', () => {
    asked.open();
    return thinking.opened.then(() => 'Hello.');
  });
  await asked.opened;
  for (const each of made) await chat.approve(each);
  const statement = `select request->'data' as data from countersign.background_calls as moved
    join countersign.turns on turns.id = follow_up_id where moved.conversation_id = $1 order by call_id = $2 desc`;
  const read = () => harness.sql(statement, [chat.conversationId, made[0].id]);
  await until(async () => (await read()).length === 2, 'both to be taken in');
  expect(await read()).toEqual([{ data: { account: 1 } }, { data: { account: 2 } }]);
  thinking.open();
});
