import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Action, defineAgenticTool, defineTool, OutcomeUnknown, subAgent } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { execa } from 'execa';
import pg from 'pg';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { createEnvironment, has, onCleanup, repositoryRoot, temporaryFolder, until } from '../../support/index.js';
import { createProject } from '../../system/cli/support.js';

const by = 'lee';
const ran: string[] = [];
const input = z.object({ note: z.string() });
const tool = (name, run, more = {}) => defineTool({ name, description: name, input, run, ...more });
const shown = {
  title: ({ note }) => note,
  preview: ({ note }) => ({ text: note }),
  locations: ({ note }) => [{ path: note }],
};
const tools = [
  tool('pay', ({ note }, { callId }) => ran.push(callId) && note, shown),
  tool('shaky', ({ note }) => Promise.reject(new OutcomeUnknown(note))),
  tool(
    'keep',
    async ({ note }, { state, progress, audit }) => {
      await state.set(note, note);
      progress(note);
      audit('keep', { note });
      return `${note} `.repeat(5000);
    },
    { repeatable: true },
  ),
  defineAgenticTool({ name: 'ask', description: '', input, run: async ({ note }, { ask }) => (await ask(note)).text }),
];
const policy = ({ tool, input }) =>
  tool === 'pay'
    ? Action.requireApproval({ id: 'pay', reason: input.note, rememberKey: input.note })
    : Action.execute();

let harness: Harness;
const cli = async (...args: string[]) => {
  const { code, stdout, stderr } = await (await createProject({}, harness.env)).run([...args, '--json']);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
};

beforeAll(async () => {
  harness = await createHarness();
  const clerk = harness.agent({ name: 'clerk', tools, policy });
  const agents = [
    harness.agent({ name: 'desk', tools: [...tools, subAgent(clerk, { description: '' })], policy }),
    harness.agent({ name: 'teller', tools, policy, onInDoubt: 'tell-model', output: input, hooks: { onTurnEnd() {} } }),
  ];
  await harness.worker({ agents });
});

/** Every column of every table that holds this text. */
async function search(text: string) {
  const columns = await harness.sql(
    "select table_name, column_name from information_schema.columns where table_schema = 'countersign'",
  );
  const selects = columns.map(
    ({ table_name: table, column_name: column }) =>
      `select '${table}.${column}' as place from countersign.${table} where strpos("${column}"::text, $1) > 0`,
  );
  return (await harness.sql(`${selects.join(' union ')} order by 1`, [text])).map(({ place }) => place);
}

const decide = (sent) => harness.judged(sent);
const settled = (turn) =>
  until(async () => {
    const busy = await harness.sql(
      'select from countersign.outbox where turn_id = $1 union all select from countersign.hook_cursors where turn_id = $1 and owed > fired',
      [turn.id],
    );
    return busy.length === 0;
  }, 'the outbox and the hooks');

/** A conversation with the marker wherever a user, a model or a tool can put it. */
async function plant(tenant: string) {
  const { client } = harness;
  const marker = `marker${randomUUID().slice(0, 8)}`;
  const note = { note: `${marker}\0` };
  const conversation = await client.importConversation({ tenant, messages: [{ role: 'user', content: marker }] });
  await conversation.append({ role: 'system', content: marker, idempotencyKey: 'key' });
  const options = { conversationId: conversation.id, message: marker, data: note };
  const work = harness.script([calls(call('keep', note)), marker], marker);
  const step = calls(
    ...[call('pay', note), call('pay', { note: `${marker}2` }), call('keep', note), call(marker), call('ask', note)],
    call('clerk', { task: work.message }),
  );
  const first = await harness.start('desk', [{ ...step, text: marker, reasoning: marker }, marker], options);
  const [edited, rejected] = await harness.waiting(first, 'awaiting-approval', 'awaiting-approval');
  await decide(client.approve(edited.id, { by, inputHash: marker }));
  await decide(client.approve(edited.id, { by, editedInput: { note: `${marker}3` }, reason: marker, remember: true }));
  await decide(client.reject(rejected.id, { by, reason: marker, remember: 'tenant' }));
  await decide(client.answer((await harness.waiting(first, 'awaiting-answer'))[0].id, { by, text: marker }));
  await first.result();
  const second = await harness.start('teller', [calls(call('shaky', note)), JSON.stringify(note)], options);
  await second.result();
  // Long conversations have these, and their own tests make them the slow way.
  await harness.sql(
    `insert into countersign.compactions select conversation_id, position, 1, 0, $2 from countersign.turns
      where id = $1 or root_turn_id = $1`,
    [first.id, JSON.stringify({ summary: marker })],
  );
  const [doubt] = await harness.waiting(second, 'in-doubt');
  const resolve = async () => {
    await client.resolve(doubt.id, { by, happened: true, result: marker });
    await Promise.all([first, second].map(settled));
  };
  return { marker, conversation, first, second, options, edited, resolve };
}

const checkpoint = async () => {
  let text = '';
  for await (const line of harness.client.auditCheckpoint()) text += line;
  return text;
};

test('every table has been thought about for pruning and erasing', async () => {
  const handled = `background_calls calls compactions conversation_changes conversation_state conversations decisions deliveries deltas
    events hook_cursors messages outbox remembered_decisions slack_messages tries turns usage call_words call_outcomes
    quota_uses quota_sums prompts prompt_uses gateway_calls`;
  const withoutContent = `agents leases limit_lanes limit_tickets migrations pauses permits sessions subscriptions tokens
    usage_by_hour workspaces history_deletions holds namespace tool_aliases`;
  const tables = await harness.sql("select tablename from pg_tables where schemaname = 'countersign'");
  const known = `${handled} ${withoutContent}`.split(/\s+/);
  expect(tables.map(({ tablename }) => tablename).filter((name) => !known.includes(name))).toEqual([]);
});

describe('erasing', () => {
  let target: Awaited<ReturnType<typeof plant>>;
  let bystander: typeof target;
  beforeAll(async () => {
    [target, bystander] = await Promise.all([plant('acme'), plant('other')]);
  });

  test('leaves no content in any column, the audit log intact, and the conversation usable', async () => {
    const { client } = harness;
    const { marker, conversation, first, options, edited } = target;
    await expect(conversation.erase()).rejects.toThrow('a call in doubt');
    await expect(client.conversation(conversation.id, { tenant: 'other' }).erase()).rejects.toThrow('no conversation');
    await target.resolve();
    const fork = await conversation.fork();
    const places = await search(marker);
    expect(places).toEqual(
      expect.arrayContaining(
        `calls.input calls.interactions calls.original_input calls.output calls.preview calls.record calls.result
        calls.tool compactions.record conversation_state.value decisions.record events.content messages.message
        remembered_decisions.record turns.record turns.request turns.text`.split(/\s+/),
      ),
    );
    const before = await checkpoint();
    expect((await cli('erase', '--conversation', conversation.id)).code).toBe(2);
    expect(await conversation.erase({ dryRun: true })).toMatchObject({ turns: 3 });
    expect(await search(marker)).toEqual(places);

    expect(await cli('erase', '--conversation', conversation.id, '--yes', '--end-rejections')).toMatchObject({
      code: 0,
      forks: [fork.id],
    });
    expect(await search(marker)).toEqual([]);
    expect(await search(bystander.marker)).toEqual(expect.arrayContaining(['messages.message', 'calls.input']));
    expect(await client.verifyAudit({ checkpoint: before })).toMatchObject({ findings: [] });
    expect(await client.remembered({ tenant: 'acme' })).toEqual([]);
    expect(await client.call(edited.id)).toMatchObject({ status: 'completed', input: null, approvals: [{ by }] });
    for await (const event of first.events()) expect(JSON.stringify(event)).not.toContain(marker);

    const again = await client.start({ agent: 'desk', ...options, turnId: first.id });
    expect(await again.result()).toMatchObject({ status: 'completed', text: '' });
    const next = await harness.start('desk', ['Hello.'], { conversationId: conversation.id });
    await next.result();
    expect(next.requests[0].messages).toHaveLength(1);
  });

  test('a tenant leaves, and names, a conversation that is open', async () => {
    await bystander.resolve();
    const open = await harness.start('desk', [calls(call('pay', { note: 'open' }))], { tenant: 'other' });
    await harness.waiting(open, 'awaiting-approval');
    await harness.client.pause({ tenant: 'other', tool: 'none', by, reason: bystander.marker });
    await harness.client.resume({ tenant: 'other', tool: 'none', by });
    expect(await cli('erase', '--tenant', 'other', '--yes')).toMatchObject({
      code: 1,
      conversations: 1,
      open: [{ conversationId: open.conversationId, message: expect.stringContaining(open.id) }],
    });
    expect(await search(bystander.marker)).toEqual([]);
    expect(await harness.client.waiting({ tenant: 'other' })).toMatchObject([{ input: { note: 'open' } }]);
    expect((await harness.client.verifyAudit()).findings).toEqual([]);
  });
});

describe('pruning', () => {
  const finish = async (options, replies = ['Hi.']) => {
    const turn = await harness.start('desk', replies, options);
    await turn.result();
    await settled(turn);
    return turn;
  };

  test('deletes all of an old conversation and nothing that is open, and its turns never run again', async () => {
    const { client } = harness;
    const tenant = 'aging';
    const [old, unsure, unsent, unfired, appended, continued, waiting] = await Promise.all([
      plant(tenant),
      plant(tenant),
      ...[1, 2, 3, 4].map(() => finish({ tenant })),
      harness.start('desk', [calls(call('pay', { note: 'waits' }))], { tenant }),
    ]);
    await Promise.all([old.resolve(), harness.waiting(waiting, 'awaiting-approval'), settled(unsure.second)]);
    await harness.sql(
      `insert into countersign.deliveries (id, namespace, task_queue, receiver, type, turn_id, sequence, at)
        values ('d', 'default', 'elsewhere', 'slack', 'turn.ended', $1, 1, now())`,
      [unsent.id],
    );
    await harness.sql("insert into countersign.hook_cursors values ($1, 'desk', 'elsewhere', 1, 2, '', now())", [
      unfired.id,
    ]);
    expect(await client.prune({ olderThan: '1d' })).toMatchObject({ conversations: 0 });
    await harness.sql("update countersign.remembered_decisions set expires_at = '2020-01-01' where tenant = $1", [
      tenant,
    ]);
    const before = new Date();
    await client.conversation(appended.conversationId).append({ role: 'user', content: 'Still here' });
    await finish({ conversationId: continued.conversationId });
    const [heads, usage, places] = [
      await checkpoint(),
      await client.usage({ tenant, until: '2999-01-01T00:00Z' }),
      await search(old.marker),
    ];

    const expected = { conversations: 1, turns: 3, kept: { turn: 1, doubt: 1, notification: 1, hook: 1 } };
    expect(await client.prune({ before, tenant, dryRun: true })).toMatchObject(expected);
    expect(await search(old.marker)).toEqual(places);
    expect(await cli('prune', '--before', before.toISOString(), '--tenant', tenant)).toMatchObject(expected);

    expect(await search(old.marker)).toEqual([]);
    expect(await search(old.first.id)).toEqual(['events.turn_id']);
    expect(await search(old.conversation.id)).toEqual(['events.about_conversation', 'events.facts']);
    expect(await client.conversations({ tenant })).toHaveLength(6);
    expect(await client.usage({ tenant, until: '2999-01-01T00:00Z' })).toEqual(usage);
    expect(await client.verifyAudit({ checkpoint: heads })).toMatchObject({ findings: [], pruned: 3 });
    await expect(client.start({ agent: 'desk', ...old.options, turnId: old.first.id })).rejects.toThrow('pruned');
    expect(await client.conversations({ tenant })).toHaveLength(6);
  });

  test.runIf(has('postgres'))('leaves a conversation whose turn is retried at the same moment', async () => {
    const tenant = 'racing';
    const turn = await finish({ tenant }, [{ status: 400, error: 'No.' }]);
    const writer = new pg.Client(harness.databaseUrl);
    await writer.connect();
    onCleanup(() => writer.end());
    await writer.query('begin');
    await writer.query("update countersign.turns set status = 'queued' where id = $1", [turn.id]);
    const pruning = harness.client.prune({ before: new Date(), tenant });
    const blocked = "select from pg_stat_activity where datname = current_database() and wait_event = 'transactionid'";
    await until(async () => (await harness.sql(blocked)).length > 0, 'the prune to wait for the row');
    await writer.query('commit');
    expect(await pruning).toMatchObject({ conversations: 0 });
    expect(await harness.client.conversation(turn.conversationId).describe()).toMatchObject({ counts: { user: 1 } });
    await harness.sql("update countersign.turns set status = 'failed' where id = $1", [turn.id]);
  });

  test('goes through more conversations than fit in a page', async () => {
    await harness.sql(`insert into countersign.conversations (id, tenant, last_position, appended_at)
      select 'many' || n, 'many', 0, now() - (n % 2) * interval '2 days' from generate_series(1, 901) as n`);
    expect(await harness.client.prune({ olderThan: '1d' })).toMatchObject({ conversations: 451 });
    expect(await harness.client.conversations({ tenant: 'many', limit: 1000 })).toHaveLength(450);
  });

  test.for([
    [{ olderThan: '6m' }, 'six minutes'],
    [{ olderThan: '90' }, 'not a duration'],
    [{ before: '2999-01-01T00:00Z' }, 'future'],
    [{}, 'either olderThan or before'],
    [{ olderThan: '9d', dryrun: true }, 'did you mean "dryRun"'],
  ] as const)('refuses %j', ([options, message]) => expect(harness.client.prune(options)).rejects.toThrow(message));
});

test.runIf(has('postgres'))(
  "the guide's backup and restore keep what waited, and rerun nothing that ran since",
  async () => {
    const source = await createHarness();
    const config = { agents: [source.agent({ name: 'desk', tools, policy })] };
    const worker = await source.worker(config);
    const turns = await Promise.all([1, 2].map(() => source.start('desk', [calls(call('pay', { note: 'n' }))])));
    const [[waited], [ranSince]] = await Promise.all(turns.map((turn) => source.waiting(turn, 'awaiting-approval')));

    const guide = readFileSync(join(repositoryRoot, 'docs/operations.md'), 'utf8');
    const [{ setting: programs }] = await source.sql("select setting from pg_config where name = 'BINDIR'");
    const { databaseUrl } = await createEnvironment();
    const env = { ...source.env, NEW_DATABASE_URL: databaseUrl, PATH: `${programs}${delimiter}${process.env.PATH}` };
    const shell = execa({ shell: true, cwd: await temporaryFolder(), env });
    await shell(guide.match(/^pg_dump .*/m)[0]);
    await source.client.approve(ranSince.id, { by });
    await turns[1].result();
    await worker.stop();
    await shell(guide.match(/^pg_restore .*/m)[0]);

    const restored = await createWorker(config, { env: source.env, databaseUrl });
    const client = await connect({ env: source.env, databaseUrl });
    onCleanup(() => Promise.all([restored.stop(), client.close()]));
    await Promise.all([waited, ranSince].map(({ id }) => client.approve(id, { by })));
    expect(await Promise.all(turns.map(({ id }) => client.turn(id).result()))).toMatchObject([
      { status: 'completed' },
      { status: 'failed', code: 'ledger_behind' },
    ]);
    expect(await client.waiting()).toMatchObject([{ id: ranSince.id, status: 'in-doubt' }]);
    expect([waited, ranSince].map(({ id }) => ran.filter((callId) => callId === id).length)).toEqual([1, 1]);
    expect((await client.verifyAudit()).findings).toEqual([]);
  },
);
