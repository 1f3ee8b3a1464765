// A model node and a tool node, checkpointed in Postgres. An approval is an `interrupt` in the tool.
import { tool } from '@langchain/core/tools';
import { Command, interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';
import { approved, sendPage, serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool, sendTool, writeTool } from '../support/task.mjs';

// A developer's own tracing would slow the turns, and send them to a hosted service.
for (const name of Object.keys(process.env)) if (/^LANG(CHAIN|SMITH)_/.test(name)) delete process.env[name];

const schema = z.object({ page: z.number(), bytes: z.number() });
const tools = [
  tool(readPage, { ...readTool, schema }),
  tool(readPage, { ...writeTool, schema }),
  tool((input) => interrupt(input) && sendPage(input), { ...sendTool, schema: schema.extend({ turn: z.string() }) }),
];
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

/** Runs until the graph ends or is interrupted. In the mode `messages`, the model is asked for a stream. */
async function streamGraph(id, input) {
  // The default, `async`, starts the next step before the last one is stored.
  const options = { ...thread(id), durability: 'sync', recursionLimit: 2 * maxSteps, streamMode: 'messages' };
  let text = '';
  for await (const [message] of await graph.stream(input, options)) if (message.type === 'ai') text += message.content;
  return text;
}

serveContender({
  async runTurn(id, content, needsApproval) {
    const text = await streamGraph(id, { messages: [{ role: 'user', content }] });
    if (!needsApproval) return text;
    approved.add(id);
    return streamGraph(id, new Command({ resume: true }));
  },
  async countStored(id) {
    return (await graph.getState(thread(id))).values.messages.filter(({ type }) => type === 'tool').length;
  },
});
