// Deferred calls that fall due at one instant, beside as many bare workflows with a timer and then an activity.
// The time is from that instant until the last has started. Each of our turns also goes on to ask its model.
import { setTimeout as sleep } from 'node:timers/promises';
import { deployWithFloor, expectAnswer, parkMany } from '../support/deployment.mjs';
import { inLanes } from '../support/lanes.mjs';
import { canReadProcessorTime, readProcessorTime } from '../support/processor-time.mjs';
import { progress } from '../support/report.mjs';

const spareMs = 3000;
const maxBurstMs = 600_000;

export async function measureDeferred({ servers, options, save }) {
  const count = options.deferred;
  const { deployment, floor } = await deployWithFloor(servers, options);
  let turns;
  const ours = {
    pid: deployment.worker.pid,
    async schedule(count, dueAt) {
      const data = { at: new Date(dueAt).toISOString() };
      turns = await parkMany(deployment, count, { agent: 'deferred', status: 'scheduled', data });
    },
    async readStarts() {
      const ids = turns.map(({ id }) => id);
      return (await deployment.worker.ask('starts', ids)).flat().map(({ time }) => time);
    },
    finish: () => inLanes(turns.length, 8, (index) => expectAnswer(turns[index])),
  };
  const bare = {
    pid: floor.pid,
    schedule: (count, dueAt) => floor.ask('defer', { count, dueAt }),
    readStarts: () => floor.ask('marks'),
  };
  const samples = { floor: [await timeBurst(bare, count)], countersign: [await timeBurst(ours, count)] };
  await save('deferred', { title: `${count.toLocaleString('en')} deferred calls due at once`, samples });
}

async function timeBurst(side, count) {
  // The instant must be named before the first call is scheduled. A small burst warms up, and shows how far off to put it.
  const trialCount = Math.ceil(count / 20);
  const trial = await burst(side, trialCount, spareMs + 100 * trialCount);
  const leadMs = Math.ceil(1.15 * (trial.schedulingMs / trialCount) * count + spareMs);
  progress(`Scheduling ${count} for ${Math.round(leadMs / 1000)} s from now`);
  const { schedulingMs, lastMs, used } = await burst(side, count, leadMs);
  if (schedulingMs >= leadMs) throw new Error('They fell due before all were scheduled. Run this on a quiet machine.');
  if (used !== undefined)
    progress(`Processor ms for each call, of the worker, Postgres and Temporal: ${used.join(', ')}`);
  return lastMs;
}

async function burst({ pid, schedule, readStarts, finish }, count, leadMs) {
  const dueAt = Date.now() + leadMs;
  await schedule(count, dueAt);
  const schedulingMs = Date.now() - (dueAt - leadMs);
  await sleep(Math.max(0, dueAt - Date.now()));
  const before = canReadProcessorTime ? readProcessorTime() : undefined;
  while ((await readStarts()).length < count) {
    if (Date.now() > dueAt + maxBurstMs) throw new Error(`Not all of ${count} had started after ${maxBurstMs} ms.`);
    await sleep(500);
  }
  const after = before && readProcessorTime();
  const used =
    after && [pid, 'postgres', 'temporal'].map((key) => Math.round((after.get(key) - before.get(key)) / count));
  await finish?.();
  const starts = await readStarts();
  if (starts.length !== count) throw new Error(`${count} calls ran ${starts.length} times.`);
  if (Math.min(...starts) < dueAt) throw new Error('A call ran early.');
  return { schedulingMs, lastMs: Math.max(...starts) - dueAt, used };
}
