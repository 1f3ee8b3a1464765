// From the start of a worker's process until Temporal lists it as polling for both workflow tasks and activities.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Connection } from '@temporalio/client';
import { readOptions } from './support/options.mjs';
import { median, printTable, spread, verdict } from './support/report.mjs';
import { fromTests, onCleanup, runCleanups, startServers } from './support/servers.mjs';

const { startProcess } = await fromTests('support/processes');
const { rounds } = readOptions({ rounds: 5 });
const targetMs = 2000;
const maxStartMs = 60_000;
const askEveryMs = 25;
const taskQueueTypes = { workflow: 1, activity: 2 };
const path = (name) => fileURLToPath(new URL(name, import.meta.url));

try {
  const servers = await startServers();
  const { env } = await servers.createEnvironment('startup');
  const connection = await Connection.connect({ address: env.TEMPORAL_ADDRESS });
  onCleanup(() => connection.close());
  const time = (name, args) => timeStart(connection, args, { ...env, COUNTERSIGN_TASK_QUEUE: name });
  const command = [path('../dist/cli/main.js'), 'worker'];
  const first = await time('first', command);
  const [bare, ours] = [[], []];
  for (let round = 0; round < rounds; round++) {
    bare.push(await time(`bare-${round}`, [path('support/bare-worker.mjs')]));
    ours.push(await time(`ours-${round}`, command));
  }
  const row = (name, samples) => [name, spread(samples), `under 2,000, ${verdict(median(samples) < targetMs)}`];
  console.log(`${servers.machine}, Node ${process.version}. Median (lowest–highest) of ${rounds}.`);
  printTable(
    ['Process', 'Until it polls, ms', 'Target'],
    [
      ['A bare Temporal worker, with the same bundle', spread(bare), ''],
      row('`countersign worker`', ours),
      row('The same, once, on an empty database', [first]),
    ],
  );
} finally {
  await runCleanups();
}

async function timeStart({ workflowService }, args, env) {
  const start = performance.now();
  const worker = startProcess(process.execPath, args, { env, cwd: path('support') });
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
