// The agents that disputes are put to. Their schemas, effects and policies differ from each release to the next.
import { Action, defineAgent, defineTool, OutcomeUnknown } from 'countersign';
import { z } from 'zod';
import { freezeMilliseconds, stories } from './stories.mjs';

export function defineShop({ model, bank, release, read, write }) {
  const isEven = release % 2 === 0;
  const grounds = isEven ? 'The country is flagged.' : 'The payee is flagged.';
  const fields = { order: z.string(), story: z.string(), memo: z.string() };

  async function pay({ order: label, story }, cents, key, effect) {
    const note = (type, more) => write({ type, run: `${process.pid} ${key}`, label, key, ...more });
    note('start', { effect, release, grounds });
    const body = JSON.stringify({ label, story, cents, key, effect });
    try {
      const result = await (await fetch(bank, { method: 'POST', body })).text();
      note('end');
      return result;
    } catch (error) {
      note('end', { isLost: true });
      throw error;
    }
  }

  // An even release turns dollars into cents in its schema, and an odd one in its tool.
  const refund = defineTool({
    name: 'refund',
    description: 'Refunds an order.',
    input: z.object({ ...fields, amount: isEven ? z.number().transform((dollars) => dollars * 100) : z.number() }),
    run: (input, { idempotencyKey }) => pay(input, input.amount * (isEven ? 1 : 100), idempotencyKey, 'mutating'),
  });
  const effect = isEven ? 'idempotent' : 'mutating';
  const credit = defineTool({
    name: 'credit',
    description: 'Refunds an order as credit.',
    input: z.object({ ...fields, amount: z.number() }),
    effect,
    run: (input, { idempotencyKey }) =>
      pay(input, input.amount * 100, idempotencyKey, effect).catch(() =>
        Promise.reject(new OutcomeUnknown('no answer')),
      ),
  });
  const lookUp = defineTool({ name: 'look_up', description: '', input: {}, effect: 'read-only', run: () => 'Open.' });

  function review({ input: { order, story } }) {
    if (story === 'leaking') leak();
    if (story === 'killing' && !read().some(({ type, label }) => type === 'mended' && label === order)) {
      write({ type: 'poisoned', label: order });
      process.kill(process.pid, 'SIGKILL');
    }
    if (story === 'large and deferred') return undefined;
    if (!stories[story]?.needsApproval) return Action.execute();
    return Action.requireApproval({ reason: story === 'new reason' ? grounds : 'It is a refund.' });
  }

  function defer({ input: { order, story } }) {
    if (story === 'large and deferred') return Action.defer(new Date(Date.now() + freezeMilliseconds));
    if (story !== 'new freeze') return undefined;
    write({ type: 'frozen', label: order, release });
    return Action.defer(new Date(Date.now() + freezeMilliseconds), { id: `release ${release}` });
  }

  const tools = [refund, credit, lookUp];
  const shop = { model, tools, policy: [review, defer], policyTimeout: '10m', onInDoubt: 'tell-model' };
  return [defineAgent({ name: 'shop', ...shop }), defineAgent({ name: 'forgetful', ...shop, contextWindow: 4000 })];
}

function leak() {
  void Promise.reject(new Error('a promise that the policy left'));
  setTimeout(() => {
    throw new Error("a policy's timer");
  });
}
