import { defineAgent, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { startModelServer } from 'countersign/testing';
import { createWorker } from 'countersign/worker';
import { expect, test } from 'vitest';
import { openStack } from '../../stack/embedded.js';
import { call, calls } from '../support/harness.js';
import { onCleanup, temporaryFolder, until } from '../support/index.js';

test('a turn with an approval runs on the embedded stack', async () => {
  const cwd = await temporaryFolder();
  const stack = await openStack({ cwd });
  onCleanup(() => stack.close());
  const server = await startModelServer({
    reply: ({ messages }) => (messages.length === 1 ? calls(call('refund', { note: 'a\0b' })) : messages.at(-1).text),
  });
  onCleanup(() => server.close());
  const runs = [];
  const refund = defineTool({ name: 'refund', description: '', input: {}, run: (input) => `run ${runs.push(input)}` });
  const worker = await createWorker(
    { agents: [defineAgent({ name: 'desk', model: server.model(), tools: [refund] })] },
    { cwd },
  );
  onCleanup(() => worker.stop());
  const client = await connect({ cwd });
  onCleanup(() => client.close());

  const tenant = 'north\0\ud800';
  const turn = await client.start({ agent: 'desk', message: 'Refund it.', tenant });
  const waiting = await until(async () => (await client.waiting({ tenant }))[0], 'the approval');
  expect([waiting.tenant, runs]).toEqual([tenant, []]);
  await client.approve(waiting.id, { by: 'approver', inputHash: waiting.inputHash });
  expect(await turn.result()).toMatchObject({ status: 'completed', text: 'run 1' });
  expect(runs).toEqual([{ note: 'a\0b' }]);
});
