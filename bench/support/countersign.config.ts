import { defineAgent, defineConfig, defineTool } from 'countersign';
import { toolBox } from 'countersign/tools';
import { z } from 'zod';

const refund = defineTool({
  name: 'refund',
  description: 'Refund an order',
  input: z.object({ orderId: z.string(), amount: z.number() }),
  run: ({ orderId }): string => `Refunded ${orderId}.`,
});

export default defineConfig({
  agents: [
    defineAgent({
      name: 'support',
      // No turn is started, so it is never asked.
      model: { provider: 'openai-compatible', id: 'bench', baseUrl: 'http://127.0.0.1/v1' },
      tools: [refund, ...toolBox('read-only', { root: '.' })],
    }),
  ],
});
