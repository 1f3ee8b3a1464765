// As Temporal's guide sets it up: the AI SDK's loop runs in the workflow, and models and tools are activities.
// An approval is a signal, which an activity asks for.
import { EventEmitter, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { AiSdkPlugin } from '@temporalio/ai-sdk';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { approved, sendPage, serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool, sendTool, writeTool } from '../support/task.mjs';

const { address, taskQueue, modelUrl } = settings;
const inbox = new EventEmitter().setMaxListeners(0);
const descriptions = Object.fromEntries([readTool, writeTool, sendTool].map((tool) => [tool.name, tool.description]));
Runtime.install({ logger: new DefaultLogger('ERROR') });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  plugins: [new AiSdkPlugin({ modelProvider: createOpenAICompatible({ name: 'bench', baseURL: modelUrl }) })],
  activities: {
    read: async (input) => readPage(input),
    write: async (input) => readPage(input),
    send: async (input) => sendPage(input),
    askApprover: async ({ turn }) => inbox.emit(turn),
  },
  workflowsPath: fileURLToPath(new URL('temporal-ai-sdk-workflows.mjs', import.meta.url)),
});
void worker.run();
const client = new Client({ connection: await Connection.connect({ address }) });

serveContender({
  async runTurn(workflowId, prompt, needsApproval) {
    const asked = needsApproval ? once(inbox, workflowId) : undefined;
    const args = [{ prompt, descriptions, maxSteps }];
    const handle = await client.workflow.start('turn', { workflowId, taskQueue, args });
    const approve = () => approved.add(workflowId) && handle.signal('approve');
    return (await Promise.all([handle.result(), asked?.then(approve)]))[0];
  },
  async countStored(id) {
    const { events } = await client.workflow.getHandle(id).fetchHistory();
    const activities = events.flatMap((event) => event.activityTaskScheduledEventAttributes ?? []);
    return activities.filter(({ activityType }) => activityType.name in descriptions).length;
  },
});
