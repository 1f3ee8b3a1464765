import { quote } from '../core/errors.js';
import { finishAttempt, lapsedLease } from '../core/ledger/attempts.js';
import { endTurn, haltTurn } from '../core/ledger/lifecycle.js';
import { resumeCall } from '../core/ledger/pauses.js';
import { openCalls } from '../core/ledger/plan.js';
import { isClaimed } from '../core/ledger/suspensions.js';
import type { Ending } from '../core/turn.js';
import { isCallLeased } from '../store/leases.js';
import { listReleasedCalls } from '../store/pauses.js';
import { tendSubAgents } from '../store/sub-agents.js';
import type { Backend } from './backend.js';

/**
 * Brings an open turn into line with its workflow, if that is not running. `sequence` must have been read before
 * this call: a turn that has changed since then may have a newer workflow than the one described.
 */
export async function mendTurn(
  backend: Backend,
  { id: turnId, sequence }: { id: string; sequence: number },
): Promise<void> {
  const { ledger, workflows } = backend;
  const workflow = await workflows.describe(turnId);
  if (workflow?.isTurn && (workflow.status === 'RUNNING' || workflow.status === 'CONTINUED_AS_NEW')) return;
  const state = await ledger.read({ turnId }, { fresh: true });
  const { status, retries } = state.turn;
  if (state.turn.sequence !== sequence) return;
  if (status === 'pending' && (workflow === undefined || (workflow.isTurn && retries !== undefined))) {
    await workflows.start(turnId, state.request.taskQueue, { isRetry: retries !== undefined });
    return;
  }
  await ledger.update({ turnId }, (draft) => {
    if (draft.turn.sequence !== sequence || status === 'ending') return;
    if (workflow?.isTurn === false) endTurn(draft, idTaken(turnId));
    // A workflow completes only after its turn has closed, and vanishes only long after that.
    else if (workflow === undefined || workflow.status === 'COMPLETED') haltTurn(draft);
    else endTurn(draft, terminated);
  });
  await settleAbandonedCalls(backend, turnId);
}

const terminated: Ending = {
  status: 'failed',
  code: 'terminated',
  error:
    "The turn's workflow was terminated, or timed out, in Temporal. Retry the turn to go on from where it stopped.",
};

function idTaken(turnId: string): Ending {
  const error = `A workflow of another type has the id ${quote(turnId)} in this namespace. Start the turn with another turnId.`;
  return { status: 'failed', code: 'invalid_request', error };
}

// With no workflow left, no later attempt will come to find that a running call's worker has died.
async function settleAbandonedCalls({ database, ledger }: Backend, turnId: string): Promise<void> {
  const state = await tendSubAgents({ database, ledger }, { turnId }, await ledger.read({ turnId }));
  if (state.turn.status !== 'ending') return;
  for (const { id, attempts } of openCalls(state)) {
    if (await isCallLeased(database, id, attempts)) continue;
    await ledger.update(
      { turnId },
      (draft) => isClaimed(draft.call(id)) && finishAttempt(draft, id, attempts, lapsedLease),
    );
  }
}

const releaseBatchSize = 200;

/** Lets go of a batch of the paused calls that no pause covers any longer. Returns whether there may be more. */
export async function releasePausedCalls({ database, ledger }: Backend): Promise<boolean> {
  const calls = await listReleasedCalls(database, releaseBatchSize);
  for (const { id, turn_id: turnId } of calls)
    await ledger.update({ turnId }, (draft) => draft.findCall(id) && resumeCall(draft, id));
  return calls.length === releaseBatchSize;
}
