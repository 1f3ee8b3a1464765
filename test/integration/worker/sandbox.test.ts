import { defineTool } from 'countersign';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness } from '../../support/harness.js';

test("a turn's workflow takes no stack traces, and the worker's own code still does", async () => {
  const harness = await createHarness();
  const act = defineTool({ name: 'act', description: 'Acts', input: z.object({}), run: () => 'Done' });
  await harness.worker({ agents: [harness.agent({ name: 'actor', tools: [act] })] });
  const turn = await harness.start('actor', [calls(call('act', {}))]);
  await harness.waiting(turn, 'awaiting-approval');

  const { workflow } = await harness.temporal();
  expect(await workflow.getHandle(turn.id).query('__stack_trace')).toBe('');
  expect(new Error('Outside the sandbox').stack).toContain('sandbox.test.ts');
});
