import { CountersignError, type ErrorCode, quote } from '../core/base/errors.js';
import { finishAttempt, lapsedLease } from '../core/ledger/call/attempts.js';
import { resumeCall } from '../core/ledger/call/gate.js';
import { openCalls } from '../core/ledger/open-calls.js';
import { isClaimed } from '../core/ledger/records/call.js';
import type { TurnResult } from '../core/ledger/records/protocol.js';
import type { Ending, TurnRequest } from '../core/ledger/records/turn.js';
import { endTurn, haltTurn } from '../core/ledger/turn/lifecycle.js';
import { isUnderWay } from '../core/ledger/turn/revival.js';
import { isCallLeased } from '../store/fleet/leases.js';
import type { Binding } from '../store/fleet/namespace.js';
import { listReleasedCalls } from '../store/fleet/pauses.js';
import { checkForLostStart, recordLostWorkflow } from '../store/ledger/revive.js';
import { syncSubAgents } from '../store/ledger/sub-agents.js';
import { readTurn, type StoredTurn } from '../store/ledger/turns.js';
import type { Backend } from './backend.js';
import { isForeign, isWireTurn } from './turn-workflow.js';

/** How long a parent's workflow gets to start its sub-agent's. One that is started from here is not its child. */
const parentHeadStartMs = 20_000;

/**
 * Brings an open turn into line with its workflow, if that is not running. `sequence` must have been read before
 * this call: a turn that has changed since then may have a newer workflow than the one described. Returns whether the
 * workflow was lost, and the turn has been given another.
 */
export async function mendTurn(
  backend: Backend,
  { id: turnId, sequence }: { id: string; sequence: number },
): Promise<boolean> {
  const { database, ledger, workflows, home } = backend;
  const workflow = await workflows.describe(turnId);
  const stored = await readTurn(database, turnId);
  if (stored?.turn.sequence !== sequence) return false;
  const isOthers = workflow !== undefined && isForeign(workflow, stored.request);
  const isRunning = workflow?.status === 'RUNNING' || workflow?.status === 'CONTINUED_AS_NEW';
  if (workflow?.isTurn && isRunning && !isOthers) return false;
  // A missing or closed workflow means something only in the namespace that this database is bound to.
  const binding = await home.confirm();
  const { status, retries } = stored.turn;
  if (workflow === undefined && status === 'pending' && isLeftToParent(stored.request)) return false;
  if (status === 'pending' && (workflow === undefined || (workflow.isTurn && retries !== undefined))) {
    await checkForLostStart(backend, stored.request);
    // Only these two refusals fail the turn. If Temporal refuses this worker's credentials, the turn waits.
    await startWorkflow(backend, stored, ['invalid_argument', 'conflict']);
    return false;
  }
  const isLost = workflow === undefined && isUnderWay(stored.turn);
  // Only a worker binds the database, and until then there is no telling how the workflow came to be missing.
  if (isLost && binding === undefined) return false;
  if (isLost && !mayHaveRunUnseen(backend, binding)) {
    await recordLostWorkflow(backend, stored);
    await workflows.start(stored.request);
    return true;
  }
  const wasRefused = status === 'pending' && (await readRefusal(backend, turnId))?.code === 'invalid_request';
  await ledger.update({ turnId }, (draft) => {
    if (draft.turn.sequence !== sequence || status === 'ending') return;
    if (workflow?.isTurn === false) endTurn(draft, idTaken(turnId, 'of another type'));
    else if (isOthers) endTurn(draft, idTaken(turnId, 'of another deployment'));
    else if (wasRefused) endTurn(draft, idTaken(turnId, 'whose argument was refused'));
    // A workflow completes only after its turn has closed.
    else if (workflow === undefined || workflow.status === 'COMPLETED') haltTurn(draft);
    else endTurn(draft, terminated);
  });
  await settleAbandonedCalls(backend, turnId);
  return false;
}

/**
 * Whether a missing workflow may have run to its end and been forgotten by Temporal, all without this database knowing.
 * That is how a backup looks once it is older than the namespace's retention. An embedded folder is copied whole.
 */
function mayHaveRunUnseen({ settings, workflows }: Backend, binding: Binding | undefined): boolean {
  return !settings.embedded && (binding?.uncheckedMs ?? Infinity) >= workflows.identity.retentionMs;
}

function isLeftToParent({ origin, createdAt }: TurnRequest): boolean {
  return origin !== undefined && Date.now() < createdAt + parentHeadStartMs;
}

/**
 * Starts the workflow of a pending turn. After one of these refusals the turn fails, so that it neither blocks its
 * conversation nor runs later, when its caller has been told of an error.
 */
export async function startWorkflow(
  { ledger, workflows }: Backend,
  { request, turn }: Pick<StoredTurn, 'request' | 'turn'>,
  refusals: readonly ErrorCode[] = ['invalid_argument', 'invalid_config', 'conflict'],
): Promise<void> {
  const { turnId, taskQueue } = request;
  try {
    await workflows.start(request, { isRetry: turn.retries !== undefined });
  } catch (error) {
    if (!(error instanceof CountersignError) || !refusals.includes(error.code)) throw error;
    const message = `Turn ${quote(turnId)} could not be started on task queue ${quote(taskQueue)}, and has failed. ${error.message}`;
    const { state } = await ledger.update({ turnId }, (draft) => {
      if (draft.turn.status === 'pending')
        endTurn(draft, { status: 'failed', code: 'invalid_request', error: message });
    });
    // Otherwise someone who was not refused has started it meanwhile.
    if (state.turn.ending?.code === 'invalid_request')
      throw new CountersignError(error.code, message, { cause: error });
  }
}

const terminated: Ending = {
  status: 'failed',
  code: 'terminated',
  error:
    "The turn's workflow was terminated, or timed out, in Temporal. Retry the turn to go on from where it stopped.",
};

function idTaken(turnId: string, which: string): Ending {
  const error = `A workflow ${which} has the id ${quote(turnId)} in this namespace. Start the turn with another turnId.`;
  return { status: 'failed', code: 'invalid_request', error };
}

// With no workflow left, no later attempt will come to find that a running call's worker has died.
async function settleAbandonedCalls({ database, ledger }: Backend, turnId: string): Promise<void> {
  const state = await syncSubAgents({ database, ledger }, { turnId }, await ledger.read({ turnId }));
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

/** The result of a turn that was started over the wire and refused before it reached the ledger. */
export async function readRefusal({ workflows }: Backend, turnId: string): Promise<TurnResult | undefined> {
  const workflow = await workflows.describe(turnId);
  return isWireTurn(workflow) && workflow.status === 'COMPLETED' ? workflows.readResult(turnId) : undefined;
}
