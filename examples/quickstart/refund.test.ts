import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startHarness } from 'countersign/testing';
import config from './countersign.config.js';

test('a large refund waits for approval, through a restart', async (t) => {
  const harness = await startHarness(config);
  t.after(() => harness.close());
  const replies = [{ calls: [{ name: 'refund', input: { orderId: '1001', amount: 240 } }] }, 'Refunded.'];
  const turn = await harness.start({ agent: 'support', message: 'Please refund order 1001', replies });

  const [call] = await turn.waiting();
  assert.equal(call?.status, 'awaiting-approval');
  await harness.restartWorker();
  await harness.approve(call); // Or reject, or first turn.elapse('3d') or harness.crashAfterEffect('refund').

  assert.equal((await turn.result()).text, 'Refunded.');
  assert.equal((await harness.client.call(call.id)).status, 'completed');
});
