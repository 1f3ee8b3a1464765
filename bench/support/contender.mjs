import { randomUUID } from 'node:crypto';
import { inLanes } from './lanes.mjs';
import { serve } from './serve.mjs';
import { answerFor, messageFor } from './task.mjs';

export const settings = {
  modelUrl: process.env.BENCH_MODEL_URL,
  databaseUrl: process.env.COUNTERSIGN_DATABASE_URL,
  address: process.env.TEMPORAL_ADDRESS,
  taskQueue: process.env.COUNTERSIGN_TASK_QUEUE,
};

/**
 * Times a contender's turns in its own process. `runTurn` resolves to the final text, and `countStored` to the number
 * of tool results that the contender's durable store holds for a turn.
 */
export function serveContender({ runTurn, countStored, ...more }) {
  serve({ ...more, time: (batch) => timeTurns({ runTurn, countStored }, batch) });
}

export async function timeTurns({ runTurn, countStored }, { turns = 1, atOnce = 1, ...task }) {
  const start = performance.now();
  const ids = await inLanes(turns, atOnce, async () => {
    const id = randomUUID();
    const text = await runTurn(id, messageFor({ id, ...task }));
    if (text !== answerFor(id)) throw new Error(`The turn did not do its work. It answered: ${text}`);
    return id;
  });
  const milliseconds = performance.now() - start;
  const id = ids.at(-1);
  const stored = await countStored(id);
  if (stored !== task.steps) throw new Error(`The turn stored ${stored} results for ${task.steps} calls.`);
  return { milliseconds, id };
}
