import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'countersign/client';
import { type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { createEnvironment } from '../../support/environment.js';
import { call, calls, createHarness } from '../../support/harness.js';
import { listActivities } from '../../support/histories.js';
import {
  eventually,
  onCleanup,
  query,
  repositoryRoot,
  scale,
  startProcess,
  temporaryFolder,
  until,
} from '../../support/index.js';

const firstRelease = '5aa2596';
const here = join(repositoryRoot, 'test', 'compatibility', 'formats');
let oldPackage: string;

// It is built from the repository's history, so a shallow clone cannot run this file.
beforeAll(async () => {
  oldPackage = await temporaryFolder();
  await execa('git', ['archive', firstRelease], { cwd: repositoryRoot }).pipe('tar', ['-x', '-C', oldPackage]);
  symlinkSync(join(repositoryRoot, 'node_modules'), join(oldPackage, 'node_modules'));
  await execa(process.execPath, ['scripts/build.mjs'], { cwd: oldPackage });
  for (const name of ['either-worker.mjs', 'either-service.mjs'])
    copyFileSync(join(here, name), join(oldPackage, name));
}, 300_000);

/** Starts the programs of either release, and reads the journal that they share. */
async function createSite(env: Record<string, string>, model: object) {
  const folder = await temporaryFolder();
  writeFileSync(join(folder, 'journal.jsonl'), '');
  const start = (name: string, isNew: boolean, more: Record<string, string>) =>
    startProcess(process.execPath, [join(isNew ? here : oldPackage, name)], { env: { ...env, ...more } });
  return {
    touch: (name: string) => writeFileSync(join(folder, name), ''),
    read: () =>
      readFileSync(join(folder, 'journal.jsonl'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    async spawn(isNew: boolean) {
      const worker = start('either-worker.mjs', isNew, { WORKER_OPTIONS: JSON.stringify({ folder, model, isNew }) });
      await worker.waitForOutput('ready');
      return worker;
    },
    serve(isNew: boolean, lanes: number) {
      const SERVICE_OPTIONS = JSON.stringify({ folder, name: isNew ? 'new' : 'old', lanes });
      return start('either-service.mjs', isNew, { SERVICE_OPTIONS });
    },
  };
}

/** A read and an allowed call, one that needs approval, and a deferred one. The answer repeats what it was told. */
function replyUnderLoad({ messages }: ScriptedRequest): ScriptedReply {
  const labelled = (tool: string, more = {}) => call(tool, { label: `${messages[0].text}/${tool}`, ...more });
  const steps = [
    calls(labelled('look'), labelled('note')),
    calls(labelled('pay', { amount: 48 })),
    calls(labelled('later', { notBefore: new Date(Date.now() + 500).toISOString() })),
  ];
  const results = messages.filter(({ role }) => role === 'tool');
  const told = results.map(({ text, isError }) => (isError ? JSON.parse(text).code : text)).join();
  return steps[messages.filter(({ role }) => role === 'assistant').length] ?? told;
}

const timeout = scale(300_000, 1_800_000);

test('an upgrade under load, with both releases side by side, finishes every turn', { timeout }, async () => {
  const { env, databaseUrl } = await createEnvironment();
  const model = await startModelServer({ keepRequests: false, reply: replyUnderLoad });
  onCleanup(() => model.close());
  const { touch, read, spawn, serve } = await createSite(env, model.model());
  const [lanes, turnsPerStage] = scale([2, 2], [12, 75]);
  const ofType = (wanted: string) => read().filter(({ type }) => type === wanted);
  const services = [];
  const runStage = async (stage: string) => {
    const [startedAt, earlier] = [Date.now(), new Set(ofType('begun').map(({ label }) => label))];
    const countOwn = () => ofType('ended').filter(({ label }) => !earlier.has(label)).length;
    const isOver = () => countOwn() >= turnsPerStage || services.some(({ running }) => !running);
    await until(isOver, `turns to end with ${stage}`, { timeout: timeout / 3 });
    expect(services.map(({ output, running }) => running || output)).toEqual(services.map(() => true));
    console.log(`${turnsPerStage} turns with ${stage} took ${Date.now() - startedAt} ms.`);
  };

  const old = await Promise.all([spawn(false), spawn(false)]);
  services.push(serve(false, lanes));
  await until(
    () => ['old-0', 'old-1', 'old-2', 'old-3'].every((id) => ofType('waiting').some(({ label }) => label === id)),
    'calls to be parked',
  );
  await runStage('two old workers');
  expect(await query(databaseUrl, "select to_regclass('countersign.quota_uses') as found")).toEqual([{ found: null }]);
  // It migrates the database under the old workers and the old service.
  await spawn(true);
  services.push(serve(true, lanes));
  touch('mixed');
  await runStage('two old workers and a new one');
  await Promise.all([old[0].kill('SIGTERM'), spawn(true)]);
  await runStage('one old worker and two new ones');
  await old[1].kill('SIGTERM');
  await runStage('two new workers');
  touch('replaced');
  touch('stop');
  for (const service of services) expect((await service.exited).code, service.output).toBe(0);

  const journal = read();
  for (const { label: id } of ofType('begun')) {
    const own = journal.filter(({ label }) => label === id || label.startsWith(`${id}/`));
    const verdict = own.some(({ type }) => type === 'reject') ? 'reject' : 'approve';
    const story = own
      .filter(({ type, label }) => type !== 'begun' && label !== `${id}/look`)
      .map(({ type, label }) => (type === 'ran' ? label.slice(id.length + 1) : type));
    const paid = verdict === 'approve' ? ['pay'] : [];
    expect(story, id).toEqual(['note', 'waiting', verdict, ...paid, 'later', 'ended']);
    const text = `done,done,${verdict === 'approve' ? 'done' : 'rejected'},done`;
    expect(own.at(-1), id).toMatchObject({ status: 'completed', text });
  }
  for (const { input, at } of ofType('ran')) {
    if (input.amount !== undefined) expect(input.amount, input.label).toBe(4800);
    if (input.notBefore !== undefined) expect(at, input.label).toBeGreaterThanOrEqual(Date.parse(input.notBefore));
  }
  const ranOnNew = (tool: string) => ofType('ran').find(({ label }) => label === `old-1/${tool}`).isNew;
  expect([ranOnNew('note'), ranOnNew('pay')]).toEqual([false, true]);
  expect(model.refusals).toEqual([]);
  const client = await connect({ env });
  onCleanup(() => client.close());
  expect(await client.verifyAudit()).toMatchObject({ intact: true });
});

test('a worker of the first release cannot get round the rules, and what it parked comes under them', async () => {
  const harness = await createHarness();
  const { touch, read, spawn } = await createSite(harness.env, harness.server.model());
  const ran = (label: string) => read().flatMap((entry) => (entry.label === label ? entry.input : []));
  const park = async (tool: string, label: string, options = {}) => {
    const turn = await harness.start('agent', [calls(call(tool, { label, amount: 48 }))], options);
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    return Object.assign(turn, { callId: id });
  };
  const { client } = harness;
  const by = 'approver';

  const first = await spawn(true);
  const touched = await park('pay', 'touched');
  // Judging this leaves a local activity in the history, which the older worker cannot replay.
  const marked = await park('pay', 'marked');
  const workflow = (await harness.temporal()).workflow.getHandle(marked.id);
  await eventually(async () => (await workflow.query('waiting')).length).toBe(1);
  await harness.judged(client.approve(marked.callId, { by, inputHash: 'stale' }));
  await eventually(() => listActivities(workflow)).toContain('quickJudge');
  await first.kill('SIGTERM');

  const old = await spawn(false);
  const [edited, reshaped, guarded, rejected, plain] = await Promise.all([
    park('pay', 'edited'),
    park('reshaped', 'reshaped'),
    park('guarded', 'guarded'),
    park('pay', 'rejected'),
    park('pay', 'plain'),
  ]);
  await harness.judged(client.reject(rejected.callId, { by, reason: 'Not this one.' }));
  await harness.judged(client.approve(plain.callId, { by, remember: 'agent' }));
  await Promise.all([plain.result(), rejected.result()]);

  const running = await harness.start('agent', [
    calls(call('slow', { label: 'running', holdUntil: 'go' }), call('slow', { label: 'behind', holdUntil: 'go' })),
  ]);
  await eventually(() => ran('running').length).toBe(1);
  // This is all that a newer worker's commit changes for the older one. Two workers would race for the touch.
  await harness.sql('update countersign.turns set code_version = 2 where id = $1', [running.id]);
  touch('go');
  await client.approve(touched.callId, { by });
  for (const turn of [touched, running])
    await eventually(async () => (await turn.describe()).notice ?? '').toContain('A newer worker');
  expect(await running.calls()).toMatchObject([{ status: 'completed' }, { status: 'ready', attempts: 0 }]);
  expect([ran('touched'), ran('behind')]).toEqual([[], []]);
  await workflow.signal('decide', { callId: marked.callId, verdict: 'approve', by });
  const isFailure = ({ workflowTaskFailedEventAttributes: failure }) => !!failure;
  await eventually(async () => (await workflow.fetchHistory()).events.some(isFailure)).toBe(true);
  expect(ran('marked')).toEqual([]);
  await old.kill('SIGTERM');

  await spawn(true);
  const { input, givenInput } = await client.call(edited.callId);
  expect([input.amount, givenInput.amount]).toEqual([4800, 48]);
  const edit = (options) => harness.judged(client.approve(edited.callId, { by, ...options }));
  expect(await edit({ editedInput: { ...input, memo: 'late' } })).toMatchObject({ outcome: 'refused' });
  await edit({ editedInput: { ...givenInput, memo: 'late' }, editedFrom: 'givenInput' });
  for (const { callId } of [reshaped, guarded]) await client.approve(callId, { by });
  const remembered = await harness.start('agent', [calls(call('pay', { label: 'plain', amount: 48 }))]);
  await Promise.all([touched, marked, running, edited, reshaped, guarded, remembered].map((turn) => turn.result()));

  expect(ran('edited')).toEqual([{ label: 'edited', amount: 4800, memo: 'late' }]);
  expect(reshaped.errors()).toMatchObject([{ code: 'stale', ran: false }]);
  const labels = ['touched', 'marked', 'running', 'behind', 'reshaped', 'guarded', 'plain'];
  expect(labels.map((label) => ran(label).length)).toEqual([1, 1, 1, 1, 0, 1, 2]);
  const again = await park('pay', 'rejected', { conversationId: rejected.conversationId });
  expect((await client.call(again.callId)).reason).toContain('Not this one.');
  expect(await client.verifyAudit()).toMatchObject({ intact: true });
});
