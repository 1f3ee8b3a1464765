// As the README of @dbos-inc/vercel-ai sets it up: each model request and each tool call is a checkpointed step.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { durableCalls } from '@dbos-inc/vercel-ai';
import { generateText, stepCountIs, tool, wrapLanguageModel } from 'ai';
import { z } from 'zod';
import { serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool } from '../support/task.mjs';

const provider = createOpenAICompatible({ name: 'bench', baseURL: settings.modelUrl });
const model = wrapLanguageModel({ model: provider('bench'), middleware: durableCalls() });
const read = tool({
  description: readTool.description,
  inputSchema: z.object({ page: z.number(), bytes: z.number() }),
  execute: (input) => DBOS.runStep(async () => readPage(input), { name: readTool.name }),
});
const turn = DBOS.registerWorkflow(
  async (prompt) =>
    (await generateText({ model, prompt, tools: { read }, stopWhen: stepCountIs(maxSteps), maxRetries: 0 })).text,
  { name: 'turn' },
);
DBOS.setConfig({ name: 'bench', systemDatabaseUrl: settings.databaseUrl, logLevel: 'warn' });
await DBOS.launch();

serveContender({
  runTurn: (id, message) => DBOS.withNextWorkflowID(id, () => turn(message)),
  countStored: async (id) => (await DBOS.listWorkflowSteps(id)).filter(({ name }) => name === readTool.name).length,
});
