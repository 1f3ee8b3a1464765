// A model node and a tool node, checkpointed in Postgres.
import { tool } from '@langchain/core/tools';
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';
import { serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool } from '../support/task.mjs';

// A developer's own tracing would slow the turns, and send them to a hosted service.
for (const name of Object.keys(process.env)) if (/^LANG(CHAIN|SMITH)_/.test(name)) delete process.env[name];

const tools = [tool(readPage, { ...readTool, schema: z.object({ page: z.number(), bytes: z.number() }) })];
const configuration = { baseURL: settings.modelUrl };
const model = new ChatOpenAI({ model: 'bench', apiKey: 'unused', configuration }).bindTools(tools);
const checkpointer = PostgresSaver.fromConnString(settings.databaseUrl);
await checkpointer.setup();
const graph = new StateGraph(MessagesAnnotation)
  .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode('tools', new ToolNode(tools))
  .addEdge(START, 'model')
  .addConditionalEdges('model', toolsCondition)
  .addEdge('tools', 'model')
  .compile({ checkpointer });

const thread = (id) => ({ configurable: { thread_id: id } });

serveContender({
  async runTurn(id, content) {
    // The default, `async`, starts the next step before the last one is stored.
    const options = { ...thread(id), durability: 'sync', recursionLimit: 2 * maxSteps };
    return (await graph.invoke({ messages: [{ role: 'user', content }] }, options)).messages.at(-1).content;
  },
  async countStored(id) {
    return (await graph.getState(thread(id))).values.messages.filter(({ type }) => type === 'tool').length;
  },
});
