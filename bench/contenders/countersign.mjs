import { defineAgent, defineConfig, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { z } from 'zod';
import { serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool } from '../support/task.mjs';

const input = z.object({ page: z.number(), bytes: z.number() });
const agent = defineAgent({
  name: 'reader',
  model: { provider: 'openai-compatible', id: 'bench', baseUrl: settings.modelUrl },
  tools: [defineTool({ ...readTool, input, effect: 'read-only', run: readPage })],
  maxSteps,
  ...(process.env.BENCH_INLINE_READS && { inlineReads: true }),
});
await createWorker(defineConfig({ agents: [agent] }));
const client = await connect();

serveContender({
  async runTurn(turnId, message) {
    const result = await (await client.start({ agent: agent.name, turnId, message })).result();
    return result.error ?? result.text;
  },
  countStored: async (id) => (await client.turn(id).calls()).filter(({ status }) => status === 'completed').length,
});
