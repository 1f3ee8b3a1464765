// The least that a Temporal worker with a prebuilt bundle can do before it polls.
import { readFile } from 'node:fs/promises';
import { NativeConnection, Worker } from '@temporalio/worker';

const { code } = JSON.parse(await readFile(new URL('../../dist/worker/workflow-bundle.json', import.meta.url), 'utf8'));
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS }),
  taskQueue: process.env.COUNTERSIGN_TASK_QUEUE,
  workflowBundle: { code },
  activities: { async nothing() {} },
});
await worker.run();
