// From the start of a worker's process until Temporal lists it as polling for both workflow tasks and activities.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Connection } from '@temporalio/client';
import { fromTests, onCleanup } from '../support/servers.mjs';

const { startProcess } = await fromTests('support/processes');
const maxStartMs = 60_000;
const askEveryMs = 25;
const taskQueueTypes = { workflow: 1, activity: 2 };
const path = (name) => fileURLToPath(new URL(name, import.meta.url));

export async function measureStart({ servers, options, save }) {
  const { env } = await servers.createEnvironment('start');
  const connection = await Connection.connect({ address: env.TEMPORAL_ADDRESS });
  onCleanup(() => connection.close());
  const time = (name, args) => timeStart(connection, options.node, args, { ...env, COUNTERSIGN_TASK_QUEUE: name });
  const command = [path('../../dist/cli/main.js'), 'worker'];
  const samples = { countersign: [], floor: [] };
  const migratingMs = await time('first', command);
  for (let round = 0; round < 3 * options.rounds; round++) {
    samples.floor.push(await time(`bare-${round}`, [path('../support/bare-worker.mjs')]));
    samples.countersign.push(await time(`ours-${round}`, command));
  }
  await save('start', { title: "From a worker's start until it polls", samples, migratingMs });
}

async function timeStart({ workflowService }, node, args, env) {
  const start = performance.now();
  const worker = startProcess(node, args, { env, cwd: path('../support') });
  const queue = { namespace: 'default', taskQueue: { name: env.COUNTERSIGN_TASK_QUEUE } };
  for (const taskQueueType of Object.values(taskQueueTypes)) {
    while ((await workflowService.describeTaskQueue({ ...queue, taskQueueType })).pollers.length === 0) {
      if (!worker.running || performance.now() - start > maxStartMs) throw new Error(`No poll came:\n${worker.output}`);
      await sleep(askEveryMs);
    }
  }
  const milliseconds = performance.now() - start;
  await worker.killTree();
  return milliseconds;
}
