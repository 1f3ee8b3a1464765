import { appendFile } from 'node:fs/promises';
import { z } from 'zod';
import {
  Action,
  type Config,
  defineAgent,
  defineConfig,
  defineTool,
  type ModelChoice,
  type ToolContext,
} from '../../core/index.js';
import type { RecordedEffect } from './check.js';

const maxUnapprovedRefund = 200;
const pickupDelayMs = 8000;

/** The demo's agent. Each tool notes every run of its own in a file, and does nothing to prevent a second. */
export function defineShop(model: ModelChoice, effectsFile: string): Config {
  const record = async ({ callId }: ToolContext, tool: string, input: object, result: object): Promise<object> => {
    const effect: RecordedEffect = { callId, tool, input, at: Date.now() };
    await appendFile(effectsFile, `${JSON.stringify(effect)}\n`);
    return result;
  };
  const order = z.object({ orderId: z.string() });
  const findOrder = defineTool({
    name: 'find_order',
    description: 'Look up an order',
    input: order,
    effect: 'read-only',
    title: ({ orderId }) => `look up order ${orderId}`,
    run: (input, context) => record(context, 'find_order', input, { ...input, item: 'espresso machine', paid: 480 }),
  });
  const refund = defineTool({
    name: 'refund',
    description: 'Refund an order, in dollars',
    input: order.extend({ amount: z.number().positive() }),
    title: ({ orderId, amount }) => `refund $${amount} on order ${orderId}`,
    run: (input, context) => record(context, 'refund', input, { refunded: input.amount }),
  });
  const bookPickup = defineTool({
    name: 'book_pickup',
    description: 'Book a courier to collect an order',
    input: order,
    title: ({ orderId }) => `book a courier for order ${orderId}`,
    run: (input, context) => record(context, 'book_pickup', input, { booked: true }),
  });
  const support = defineAgent({
    name: 'support',
    model,
    instructions:
      'You handle returns. Look the order up. Then, in one reply, refund it in full and book a pickup, without asking ' +
      'the customer. Never repeat a rejected call. End with one or two plain sentences on what was done.',
    tools: [findOrder, refund, bookPickup],
    maxSteps: 10,
    policy: (call) => {
      if (call.tool === 'book_pickup') return Action.defer(new Date(Date.now() + pickupDelayMs));
      if (call.tool === 'refund' && call.input.amount > maxUnapprovedRefund) {
        return Action.requireApproval({ reason: `over $${maxUnapprovedRefund}` });
      }
      return Action.execute();
    },
  });
  return defineConfig({ agents: [support] });
}
