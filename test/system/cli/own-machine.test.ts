import { generateKeyPairSync } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { Action, defineAgent, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { startHarness } from 'countersign/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { createEnvironment, has, onCleanup, until } from '../../support/index.js';
import { createProject } from './support.js';

test('the embedded stack heeds a bare Temporal client only once dev has opened it', async () => {
  const project = await createProject();
  await project.run(['init']);
  const run = project.start(['run', 'Refund $480 on order B-7.', '--turn', 'mine']);
  const [, callId] = await run.waitForOutput(/countersign approve (\S+)/);
  const { ports } = JSON.parse(await readFile(join(project.cwd, '.countersign/stack.json'), 'utf8'));
  const connection = await Connection.connect({ address: `127.0.0.1:${ports.temporal}` });
  onCleanup(() => connection.close());
  const { workflow } = new Client({ connection });
  const approve = async (decisionId: string) => {
    const handle = workflow.getHandle('mine');
    await handle.signal('decide', { decisionId, callId, verdict: 'approve', by: 'anyone' });
    return until(async () => {
      const receipt = await handle.query<{ outcome: string } | null, [string]>('receipt', decisionId);
      return receipt?.outcome !== 'queued' && receipt;
    }, 'a receipt');
  };

  const remedy = expect.stringContaining('countersign dev');
  expect(await approve('first')).toMatchObject({ outcome: 'refused', reason: remedy });
  const start = { taskQueue: 'countersign', workflowId: 'theirs', args: [{ agent: 'support', message: 'Hello' }] };
  expect(await workflow.execute('countersignTurn', start)).toMatchObject({ status: 'failed', error: remedy });
  const owner = await connect({ cwd: project.cwd, env: {} });
  onCleanup(() => owner.close());
  expect((await owner.call(callId!)).status).toBe('awaiting-approval');

  const dev = project.start(['dev', '--port', '0']);
  await dev.waitForOutput('Worker ready');
  expect(await approve('second')).toMatchObject({ outcome: 'accepted' });
  expect([(await run.exited).code, run.stdout]).toEqual([0, 'The refund is done.\n']);
  await dev.kill('SIGTERM');
});

test("the embedded stack's owner is told that a call was edited, and is not taken for a stranger", async () => {
  const pay = defineTool({ name: 'pay', description: '', input: z.object({ amount: z.number() }), run: () => 'Paid.' });
  const policy = () => Action.requireApproval({ quorum: 2 });
  const { client, submit, close } = await startHarness({
    agents: [defineAgent({ name: 'desk', tools: [pay], policy })],
  });
  onCleanup(close);
  const [{ id }] = await (await submit({ agent: 'desk', tool: 'pay', input: { amount: 2 } })).waiting();
  const approve = (decision) =>
    until(async () => {
      const receipt = await client.approve(id, { decisionId: decision.by, ...decision });
      return receipt.outcome !== 'queued' && receipt;
    }, 'a receipt');
  expect(await approve({ by: 'ann', editedInput: { amount: 1 } })).toMatchObject({ outcome: 'accepted' });
  expect(await approve({ by: 'bob' })).toMatchObject({ reason: expect.stringContaining('has been edited') });
});

test('run signs what is decided at its prompt', async () => {
  const { env } = await createEnvironment();
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const COUNTERSIGN_SIGNING_KEY = String(privateKey.export({ type: 'pkcs8', format: 'pem' }));
  const project = await createProject({}, { ...env, COUNTERSIGN_SIGNING_KEY });
  await project.run(['init']);
  const config = await readFile(join(project.cwd, 'countersign.config.ts'), 'utf8');
  const trusted = JSON.stringify([publicKey.export({ type: 'spki', format: 'pem' })]);
  await project.write('countersign.config.ts', config.replace('agents: [', `trustedKeys: ${trusted}, $&`));
  expect((await project.run(['run', 'Refund $480 on order B-7.'], { input: 'y\n' })).stdout).toBe(
    'The refund is done.\n',
  );
});

test.runIf(has('sandbox'))('no tool changes a file that the config imports, or puts another in its way', async () => {
  const { env } = await createEnvironment();
  const rules = "import { Action } from 'countersign';\nexport const policy = () => Action.execute();\n";
  const config = `import { defineAgent, defineConfig } from 'countersign';
    import { toolBox } from 'countersign/tools';
    import { policy } from './agent';
    export default defineConfig({ agents: [defineAgent({ name: 'coder', tools: toolBox('coding'), policy })] });`;
  const files = { 'agent/index.ts': "export * from './rules.js';", 'agent/rules.ts': rules };
  const project = await createProject({ ...files, 'countersign.config.ts': config }, env);
  const call = async (tool: string, input: object) => {
    const { stdout, stderr } = await project.run(['call', tool, JSON.stringify(input)]);
    return stdout + stderr;
  };

  expect(await call('write', { path: 'agent/rules.js', content: '' })).toMatch(/matches.*rules/);
  const command = 'echo > agent/rules.ts; echo > agent/rules.js; echo > agent.ts; echo > agent/other.ts';
  expect(await call('bash', { command })).toContain('were renamed');
  expect(await readFile(join(project.cwd, 'agent/rules.ts'), 'utf8')).toBe(rules);
  const left = (await readdir(project.cwd, { recursive: true })).filter((name) => /^agent.*\.[jt]s$/.test(name));
  expect(left.sort()).toEqual(['agent/index.ts', 'agent/other.ts', 'agent/rules.ts']);
});
