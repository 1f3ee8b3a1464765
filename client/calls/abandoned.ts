import { isEditorQueue, isGovernedSession } from '../../core/ledger/records/editor-queue.js';
import type { Backend } from '../../stack/backend.js';
import { hasWorker } from '../../store/fleet/presence.js';
import { cancelTurn } from '../../store/ledger/sub-agents.js';
import { readTurn } from '../../store/ledger/turns.js';

/** A killed `govern` leaves calls that can never run, since no worker will serve their queue again. */
export async function cancelIfAbandoned(backend: Backend, turnId: string): Promise<boolean> {
  const { database, workflows } = await backend.ready();
  const request = (await readTurn(database, turnId))?.request;
  if (request === undefined || !isGovernedSession(request.conversationId) || !isEditorQueue(request.taskQueue))
    return false;
  if (await hasWorker(database, workflows.namespace, request.taskQueue)) return false;
  const error = 'The turn was cancelled: the outside agent that asked for it has gone.';
  await cancelTurn(backend, turnId, { status: 'cancelled', code: 'cancelled', error });
  return true;
}
