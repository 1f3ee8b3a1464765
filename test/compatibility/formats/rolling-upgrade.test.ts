import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { call, calls, createHarness } from '../../support/harness.js';
import { listActivities } from '../../support/histories.js';
import { eventually, repositoryRoot, startProcess, temporaryFolder } from '../../support/index.js';

const firstRelease = '5aa2596';
const script = join(repositoryRoot, 'test', 'compatibility', 'formats', 'either-worker.mjs');

/** Builds the first release from the repository's history, so a shallow clone cannot run this file. */
async function buildFirstRelease(): Promise<string> {
  const folder = await temporaryFolder();
  await execa('git', ['archive', firstRelease], { cwd: repositoryRoot }).pipe('tar', ['-x', '-C', folder]);
  symlinkSync(join(repositoryRoot, 'node_modules'), join(folder, 'node_modules'));
  await execa(process.execPath, ['scripts/build.mjs'], { cwd: folder });
  copyFileSync(script, join(folder, 'worker.mjs'));
  return join(folder, 'worker.mjs');
}

test('a worker of the first release cannot get round the rules, and what it parked comes under them', async () => {
  const [harness, folder, oldScript] = await Promise.all([createHarness(), temporaryFolder(), buildFirstRelease()]);
  writeFileSync(join(folder, 'ran.jsonl'), '');
  const ran = (label: string) =>
    readFileSync(join(folder, 'ran.jsonl'), 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((input) => input.label === label);
  const spawn = async (isNew: boolean) => {
    const WORKER_OPTIONS = JSON.stringify({ folder, model: harness.server.model(), isNew });
    const worker = startProcess(process.execPath, [isNew ? script : oldScript], {
      env: { ...harness.env, WORKER_OPTIONS },
    });
    await worker.waitForOutput('ready');
    return worker;
  };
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
  await eventually(() => workflow.query('waiting')).toHaveLength(1);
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
  writeFileSync(join(folder, 'go'), '');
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
