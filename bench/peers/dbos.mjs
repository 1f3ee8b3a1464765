// As the README of @dbos-inc/vercel-ai sets it up: each model request and each tool call is a checkpointed step.
// An approval is as DBOS documents it: the workflow sets an event, and waits for a message.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { durableCalls } from '@dbos-inc/vercel-ai';
import { stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { z } from 'zod';
import { approved, sendPage, serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool, sendTool, writeTool } from '../support/task.mjs';

const provider = createOpenAICompatible({ name: 'bench', baseURL: settings.modelUrl });
const model = wrapLanguageModel({ model: provider('bench'), middleware: durableCalls() });
const inputSchema = z.object({ page: z.number(), bytes: z.number() });
const step = ({ name }, run, input) => DBOS.runStep(async () => run(input), { name });
const tools = {
  read: tool({ description: readTool.description, inputSchema, execute: (input) => step(readTool, readPage, input) }),
  write: tool({
    description: writeTool.description,
    inputSchema,
    execute: (input) => step(writeTool, readPage, input),
  }),
  send: tool({
    description: sendTool.description,
    inputSchema: inputSchema.extend({ turn: z.string() }),
    async execute(input) {
      await DBOS.setEvent('waiting', input);
      await DBOS.recv('approval');
      return step(sendTool, sendPage, input);
    },
  }),
};
const turn = DBOS.registerWorkflow(
  async (prompt) => {
    const result = streamText({ model, prompt, tools, stopWhen: stepCountIs(maxSteps), maxRetries: 0 });
    let text = '';
    for await (const delta of result.textStream) text += delta;
    return text;
  },
  { name: 'turn' },
);
DBOS.setConfig({ name: 'bench', systemDatabaseUrl: settings.databaseUrl, logLevel: 'warn' });
await DBOS.launch();

serveContender({
  async runTurn(id, message, needsApproval) {
    return (await Promise.all([DBOS.withNextWorkflowID(id, () => turn(message)), needsApproval && approve(id)]))[0];
  },
  countStored: async (id) => (await DBOS.listWorkflowSteps(id)).filter(({ name }) => name in tools).length,
});

async function approve(id) {
  await DBOS.getEvent(id, 'waiting');
  approved.add(id);
  await DBOS.send(id, true, 'approval');
}
