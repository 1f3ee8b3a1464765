// Countersign's side of the task.
import { defineAgent, defineTool } from 'countersign';
import { z } from 'zod';
import { maxSteps, readPage, readTool } from './task.mjs';

export const input = z.object({ page: z.number(), bytes: z.number() });

export const modelAt = (baseUrl) => ({ provider: 'openai-compatible', id: 'bench', baseUrl });

export function defineReader({ tool, moreTools = [], ...agent }) {
  const tools = [defineTool({ ...readTool, input, effect: 'read-only', run: readPage, ...tool }), ...moreTools];
  return defineAgent({ name: 'reader', model: modelAt(process.env.BENCH_MODEL_URL), tools, maxSteps, ...agent });
}

export function readerContender(client) {
  return {
    async runTurn(turnId, message) {
      const result = await (await client.start({ agent: 'reader', turnId, message })).result();
      return result.error ?? result.text;
    },
    countStored: async (id) => (await client.turn(id).calls()).filter(({ status }) => status === 'completed').length,
  };
}
