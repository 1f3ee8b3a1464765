// As Temporal's guide sets it up: the AI SDK's loop runs in the workflow, and models and tools are activities.
import { fileURLToPath } from 'node:url';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { AiSdkPlugin } from '@temporalio/ai-sdk';
import { Client, Connection } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { serveContender, settings } from '../support/contender.mjs';
import { maxSteps, readPage, readTool } from '../support/task.mjs';

const { address, taskQueue, modelUrl } = settings;
Runtime.install({ logger: new DefaultLogger('ERROR') });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  plugins: [new AiSdkPlugin({ modelProvider: createOpenAICompatible({ name: 'bench', baseURL: modelUrl }) })],
  activities: { read: async (input) => readPage(input) },
  workflowsPath: fileURLToPath(new URL('temporal-ai-sdk-workflows.mjs', import.meta.url)),
});
void worker.run();
const client = new Client({ connection: await Connection.connect({ address }) });

serveContender({
  runTurn(workflowId, prompt) {
    const args = [{ prompt, description: readTool.description, maxSteps }];
    return client.workflow.execute('turn', { workflowId, taskQueue, args });
  },
  async countStored(id) {
    const { events } = await client.workflow.getHandle(id).fetchHistory();
    return events.filter((event) => event.activityTaskScheduledEventAttributes?.activityType.name === 'read').length;
  },
});
