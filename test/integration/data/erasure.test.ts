import { randomUUID } from 'node:crypto';
import { Action, defineTool, subAgent } from 'countersign';
import { connect } from 'countersign/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { hashAsked, hashJson } from '../../../dist/core/base/hash.js';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { onCleanup, until } from '../../support/index.js';
import { quickenSweeps } from '../../support/pace.js';
import { startProxy } from '../../support/proxy.js';
import { createProject } from '../../system/cli/support.js';

quickenSweeps();

const by = 'lee';
let harness: Harness;

beforeAll(async () => {
  harness = await createHarness();
  const input = z.object({ pin: z.string().trim() });
  const tools = [defineTool({ name: 'pay', description: '', input, run: () => 'paid' })];
  const policy = ({ tool }) => (tool === 'pay' ? Action.requireApproval() : Action.execute());
  const clerk = harness.agent({ name: 'clerk', tools, policy });
  await harness.worker({
    agents: [harness.agent({ name: 'desk', tools: [...tools, subAgent(clerk, { description: '' })], policy })],
  });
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

describe('forks', () => {
  const begin = async (tenant: string) => {
    const marker = randomUUID();
    const source = await harness.client.importConversation({ tenant, messages: [{ role: 'user', content: marker }] });
    return { marker, source };
  };
  const prune = async (...conversations: { id: string }[]) => {
    const age = "update countersign.conversations set appended_at = '2020-01-01' where id = any($1)";
    await harness.sql(age, [conversations.map(({ id }) => id)]);
    expect((await harness.client.prune({ olderThan: '1d' })).conversations).toBe(conversations.length);
  };

  test('are erased at any depth, and nothing is while one of them is open', async () => {
    const { marker, source } = await begin('acme');
    const fork = await source.fork();
    const deeper = await fork.fork();
    await fork.clear();
    await fork.append({ role: 'user', content: 'Another matter' });
    const unrelated = await fork.fork();
    const open = await harness.start('desk', [calls(call('pay', { pin: '1' }))], { conversationId: deeper.id });
    const [waiting] = await harness.waiting(open, 'awaiting-approval');
    await expect(source.erase()).rejects.toThrow(`"${deeper.id}", a fork of "${source.id}", has the open turn`);
    expect(await source.transcript()).toHaveLength(1);

    await harness.client.reject(waiting.id, { by });
    await open.result();
    const expected = { conversations: 3, turns: 1, forks: [fork.id, deeper.id] };
    expect(await source.erase({ dryRun: true })).toMatchObject(expected);
    expect(await source.erase()).toMatchObject(expected);
    expect(await search(marker)).toEqual([]);
    expect(await unrelated.transcript()).toHaveLength(1);

    await deeper.append({ role: 'user', content: 'A fresh start' });
    expect(await source.erase()).toMatchObject({ forks: [] });
    expect(await deeper.transcript()).toHaveLength(1);
  });

  test('are found when their sources were pruned, and are not confused with what took those ids', async () => {
    const { client } = harness;
    const { marker, source } = await begin('globex');
    const middle = await source.fork();
    const last = await middle.fork();
    await prune(source, middle);
    const reused = client.conversation(middle.id, { tenant: 'globex' });
    await reused.append({ role: 'user', content: 'Someone else' });
    const theirs = await reused.fork();

    await expect(client.conversation(source.id, { tenant: 'other' }).erase()).rejects.toThrow('no conversation');
    expect(await source.erase()).toMatchObject({ conversations: 1, forks: [last.id] });
    expect(await search(marker)).toEqual([]);
    for (const kept of [reused, theirs]) expect(await kept.transcript()).toHaveLength(1);
  });
});

test("nothing is left from which to guess a call's input, and no older yes takes the place of a no", async () => {
  const { client } = harness;
  const tenant = 'guessing';
  const [elsewhere, turn] = await Promise.all(
    [[call('pay', { pin: '1234' })], [call('pay', { pin: ' 1234' }), call('pay', { pin: '5678' })]].map((list) =>
      harness.start('desk', [calls(...list)], { tenant }),
    ),
  );
  const [yes] = await harness.waiting(elsewhere, 'awaiting-approval');
  const [no, edited] = await harness.waiting(turn, 'awaiting-approval', 'awaiting-approval');
  await harness.judged(client.approve(yes.id, { by, remember: 'tenant' }));
  await elsewhere.result();
  await harness.judged(client.reject(no.id, { by, remember: 'tenant' }));
  await harness.judged(client.approve(edited.id, { by, editedInput: { pin: '9012' }, remember: true }));
  await turn.result();

  const [{ salt }] = await harness.sql("select record->>'inputSalt' as salt from countersign.calls where id = $1", [
    no.id,
  ]);
  const asked = [' 1234', '5678'].map((pin) => hashAsked('pay', { pin }));
  const clues = [salt, '" 1234"', ...asked, hashJson(['pay', { pin: '9012' }]), hashJson({ pin: '9012' })];
  for (const clue of clues) expect(await search(clue), clue).not.toEqual([]);
  const conversation = client.conversation(turn.conversationId);
  await expect(conversation.erase()).rejects.toThrow('rejected for the whole tenant');
  expect(await client.remembered({ tenant })).toContainEqual(expect.objectContaining({ verdict: 'reject' }));
  expect(await search(salt)).not.toEqual([]);
  expect(await conversation.erase({ endRejections: true })).toMatchObject({
    unsaltedCalls: 0,
    endedRejections: 1,
  });
  for (const clue of clues) expect(await search(clue), clue).toEqual([]);
  expect(await client.remembered({ tenant })).toEqual([]);
  expect(await client.eraseTenant(tenant)).toMatchObject({ unsaltedCalls: 0 });
  expect(await search(hashJson(['pay', { pin: '1234' }]))).toEqual([]);
  expect((await client.verifyAudit()).findings).toEqual([]);
});

describe("Temporal's histories", () => {
  /** A turn with two runs, and a sub-agent. */
  async function plant(turnId: string = randomUUID()) {
    const temporal = await harness.temporal();
    const work = harness.script(['Worked.']);
    let isDown = true;
    const replies = [
      calls(call('clerk', { task: work.message })),
      () => (isDown ? { status: 401, error: 'No.' } : 'Done.'),
    ];
    const turn = await harness.start('desk', replies, { turnId });
    expect((await turn.result()).status).toBe('failed');
    const runs = [await temporal.workflow.getHandle(turn.id).describe()];
    isDown = false;
    await turn.retry();
    expect((await turn.result()).status).toBe('completed');
    const [{ id: below }] = await harness.sql('select id from countersign.turns where root_turn_id = $1', [turn.id]);
    for (const id of [turn.id, below]) {
      await temporal.workflow.getHandle(id).result();
      runs.push(await temporal.workflow.getHandle(id).describe());
    }
    expect(new Set(runs.map(({ runId }) => runId)).size).toBe(3);
    async function countLeft() {
      const reads = runs.map(({ workflowId, runId }) => temporal.workflow.getHandle(workflowId, runId).fetchHistory());
      return (await Promise.allSettled(reads)).filter(({ status }) => status === 'fulfilled').length;
    }
    return { turn, below, task: work.message, countLeft };
  }
  const untilGone = ({ turn, countLeft }) =>
    until(async () => (await countLeft()) === 0, `the histories of ${turn.id} to be deleted`);

  test('of every run and sub-agent are deleted, also after an outage or by a command that has only Postgres', async () => {
    const [direct, cutOff, byCommand, bystander] = await Promise.all([
      plant(),
      plant(`it's "odd" \\`),
      plant('"odd"'),
      plant("it's kept"),
    ]);
    // The id of a sub-agent's turn is kept, so it must not follow from the task alone.
    const [{ id: callId }] = await direct.turn.calls();
    const key = `${hashJson(['agent', 'clerk', direct.task]).slice(0, 32)}.1`;
    expect(direct.below).not.toBe(`turn_${hashJson([callId, key]).slice(0, 32)}`);
    const copy = await harness.client.conversation(direct.below).fork();
    const report = await harness.client.conversation(direct.turn.conversationId).erase();
    expect(report).toMatchObject({ pendingHistories: 0, forks: [copy.id] });

    const proxy = await startProxy(Number(harness.temporalAddress.split(':').at(-1)));
    const client = await connect({ env: { ...harness.env, TEMPORAL_ADDRESS: `127.0.0.1:${proxy.port}` } });
    onCleanup(() => client.close());
    await client.pauses();
    void proxy.cut(30_000);
    const project = await createProject({}, { ...harness.env, TEMPORAL_ADDRESS: '' });
    const [duringOutage, { stdout }] = await Promise.all([
      client.conversation(cutOff.turn.conversationId).erase(),
      project.run(['erase', '--conversation', byCommand.turn.conversationId, '--yes']),
    ]);
    expect(duringOutage).toMatchObject({ turns: 2, pendingHistories: 2 });
    expect(stdout).toContain('still in Temporal: 2');

    await Promise.all([direct, cutOff, byCommand].map(untilGone));
    expect(await bystander.countLeft()).toBe(3);
    expect((await direct.turn.result()).status).toBe('completed');
    await harness.sql(
      "update countersign.history_deletions set queued_at = now() - interval '2 minutes', due_at = now()",
    );
    await until(
      async () => (await harness.sql('select from countersign.history_deletions')).length === 0,
      'the queue to empty',
    );
  });
});
