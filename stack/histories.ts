import type { Database } from '../store/database.js';
import { readTurn } from '../store/ledger/turns.js';
import { settleHistory, takeDueHistories } from '../store/retention/histories.js';
import { indexLagMs, listRuns } from './runs.js';
import { isForeign } from './turn-workflow.js';
import type { Workflows } from './workflows.js';

export const historiesAtOnce = 8;

/**
 * Asks Temporal to delete every closed run of an erased turn, and returns whether none is still running. Temporal
 * deletes in the background, so the turn stays in the queue until a later call finds nothing of it.
 */
export async function deleteHistory(database: Database, workflows: Workflows, turnId: string): Promise<boolean> {
  const request = (await readTurn(database, turnId))?.request;
  const runs = (await listRuns(workflows, turnId)).filter((run) => run.isTurn && !(request && isForeign(run, request)));
  if (runs.length === 0) await settleHistory(database, turnId, indexLagMs);
  // Deleting a run that is still closing would terminate it, and a workflow that waits for it would see a failure.
  const closed = runs.filter(({ status }) => status !== 'RUNNING');
  for (const { runId } of closed) await workflows.deleteRun(turnId, runId);
  return closed.length === runs.length;
}

/** Finishes what a crash or an outage left of an erasure. Returns whether more may be due. */
export async function deleteDueHistories(database: Database, workflows: Workflows): Promise<boolean> {
  const due = await takeDueHistories(database, historiesAtOnce);
  await Promise.all(due.map((turnId) => deleteHistory(database, workflows, turnId)));
  return due.length === historiesAtOnce;
}
