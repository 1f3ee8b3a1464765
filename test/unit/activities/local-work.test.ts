import { expect, test } from 'vitest';
import { LocalWork } from '../../../activities/turn/local-work.js';

const forEver = () => new Promise<never>(() => undefined);

test('work that waits for room starts when any other ends, however slow a local read is', async () => {
  const work = new LocalWork(2);
  const order: string[] = [];
  void work.start('slow read', forEver);
  const step = (name: string) =>
    work.runOrdinary(name, true, async () => {
      order.push(`${name} begins`);
      await new Promise((resolve) => setImmediate(resolve));
      order.push(`${name} ends`);
    });
  await Promise.all([step('one'), step('two')]);
  expect(order).toEqual(['one begins', 'one ends', 'two begins', 'two ends']);
});

test('judging does not wait for slow local reads to leave room', async () => {
  const work = new LocalWork(1);
  void work.start('slow read', forEver);
  expect(await work.runOrdinary('decisions', false, async () => 'judged')).toBe('judged');
});
