// The worker or the HTTP server of `scale.mjs` and `soak.mjs`, with default settings, in a process that can be weighed.
import { setTimeout as sleep } from 'node:timers/promises';
import { writeHeapSnapshot } from 'node:v8';
import { serve } from './support/serve.mjs';

let refunds = 0;

async function startWorker() {
  const { z } = await import('zod');
  const { Action, defineAgent, defineConfig, defineTool } = await import('countersign');
  const { createWorker } = await import('countersign/worker');
  const { keepHeapSmall } = await import('../dist/cli/project/heap.js');
  const input = z.object({ order: z.string(), isLarge: z.boolean().optional() });
  const shared = {
    model: JSON.parse(process.env.SCALE_MODEL),
    tools: [defineTool({ name: 'refund', description: 'Refund an order', input, run: () => `Refund ${++refunds}.` })],
    policy: ({ input }) => (input.isLarge ? Action.requireApproval() : Action.execute()),
  };
  const agents = [
    defineAgent({ name: 'plain', ...shared }),
    // With no window, each request would hold all earlier turns, and the job itself would grow as a square.
    defineAgent({ name: 'windowed', ...shared, contextWindow: 8000 }),
    defineAgent({ name: 'background', ...shared, onWait: 'background' }),
  ];
  await createWorker(defineConfig({ agents }));
  // As `countersign worker` does.
  keepHeapSmall();
}

async function startServer() {
  const { connect } = await import('countersign/client');
  const { createServer } = await import('countersign/server');
  return (await createServer({ client: await connect() }).listen({ port: 0 })).url;
}

const url = await (process.env.SCALE_ROLE === 'server' ? startServer() : startWorker());

serve({
  url: () => url,
  refunds: () => refunds,
  /** In megabytes. The heap is the main thread's, so workflows' threads and native code show only in `resident`. */
  async memory() {
    // Finalisers run between the two, and let go of more.
    globalThis.gc();
    await sleep(20);
    globalThis.gc();
    const { heapUsed, external, rss } = process.memoryUsage();
    return { heap: (heapUsed + external) / 1e6, resident: rss / 1e6 };
  },
  snapshot: (file) => writeHeapSnapshot(file),
});
