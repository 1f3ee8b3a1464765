import { randomUUID } from 'node:crypto';
import { inLanes } from './lanes.mjs';
import { serve } from './serve.mjs';
import { answerFor, messageFor, readPage } from './task.mjs';

export const settings = {
  modelUrl: process.env.BENCH_MODEL_URL,
  databaseUrl: process.env.COUNTERSIGN_DATABASE_URL,
  address: process.env.TEMPORAL_ADDRESS,
  taskQueue: process.env.COUNTERSIGN_TASK_QUEUE,
};

/** The turns whose approver has said yes. An approver adds to it once the runtime has told it that a call waits. */
export const approved = new Set();

/** A contender that does not wait for the approver gives the model a wrong page, and so fails. */
export const sendPage = ({ turn, ...input }) => (approved.delete(turn) ? readPage(input) : 'Nobody approved this.');

/**
 * Times a contender's turns in its own process. `runTurn` resolves to the final text once the runtime has recorded the
 * turn's end in every store that it uses. `countStored` gives the number of tool results stored for a turn.
 */
export function serveContender({ runTurn, countStored, ...more }) {
  serve({ ...more, time: (batch) => timeTurns({ runTurn, countStored }, batch) });
}

export async function timeTurns({ runTurn, countStored }, { turns = 1, atOnce = 1, ...task }) {
  const start = performance.now();
  const ids = await inLanes(turns, atOnce, async () => {
    const id = randomUUID();
    const text = await runTurn(id, messageFor({ id, ...task }), task.calls === 'approval');
    if (text !== answerFor(id)) throw new Error(`The turn did not do its work. It answered: ${text}`);
    return id;
  });
  const milliseconds = performance.now() - start;
  const id = ids.at(-1);
  const stored = await countStored(id);
  if (stored !== task.steps) throw new Error(`The turn stored ${stored} results for ${task.steps} calls.`);
  return { milliseconds, id };
}
