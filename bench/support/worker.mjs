// A worker in a process of its own, which keeps its own record of when each mutating call started.
import { Worker } from '@temporalio/worker';
import { Action, defineAgent, defineConfig } from 'countersign';
import { createWorker } from 'countersign/worker';
import { keepHeapSmall } from '../../dist/cli/project/heap.js';
import { defineReader, modelAt } from './reader.mjs';
import { now, serve } from './serve.mjs';
import { readPage } from './task.mjs';

const starts = new Map();
const tool = {
  effect: 'mutating',
  run(input, { turnId }) {
    starts.set(turnId, [...(starts.get(turnId) ?? []), { at: now(), time: Date.now() }]);
    return readPage(input);
  },
};
const agents = [
  defineReader({}),
  defineReader({ name: 'approved', tool }),
  defineReader({ name: 'deferred', tool, policy: (_call, { data }) => Action.defer(data.at) }),
];
if (process.env.BENCH_WRITER_URL)
  agents.push(defineAgent({ name: 'writer', model: modelAt(process.env.BENCH_WRITER_URL) }));

// Only the SDK's own worker knows how many slots are taken, and Countersign does not hand it out.
const sdkWorkers = [];
const create = Worker.create.bind(Worker);
Worker.create = async (options) => {
  const worker = await create(options);
  sdkWorkers.push(worker);
  return worker;
};
await createWorker(defineConfig({ agents }));
// As `countersign worker` does.
keepHeapSmall();

serve({
  starts: (turnIds) => turnIds.map((id) => starts.get(id) ?? []),
  status: () => ({
    slots: sdkWorkers.reduce((sum, worker) => sum + worker.getStatus().numInFlightActivities, 0),
    megabytes: process.memoryUsage.rss() / 1e6,
    peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
  }),
});
