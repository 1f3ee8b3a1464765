import { endTurn } from '../core/ledger/lifecycle.js';
import { limits } from '../core/limits.js';
import type { Ending } from '../core/turn.js';
import type { Database } from './database.js';
import type { Ledger } from './ledger.js';
import { findTurnsAhead, type StoredTurn } from './turns.js';

const interrupted: Ending = {
  status: 'cancelled',
  code: 'interrupted',
  error: 'A later message interrupted the turn.',
};

/** Cancels the turns ahead of one that interrupts: the nearest first, so that none of them gets to begin. */
export async function interruptTurnsAhead(database: Database, ledger: Ledger, turn: StoredTurn): Promise<void> {
  if (!turn.request.interrupts) return;
  for (const turnId of await findTurnsAhead(database, turn, 2 * limits.queuedTurnsPerConversation)) {
    await cancelTurn(ledger, turnId, interrupted, turn.request.requestedBy);
  }
}

/** Ends a turn from outside its workflow. It takes effect at once, with or without a worker. */
export async function cancelTurn(ledger: Ledger, turnId: string, ending: Ending, by?: string): Promise<void> {
  await ledger.update({ turnId }, (draft) => {
    endTurn(draft, ending, by);
    if (draft.events.length > 0) draft.send('wake-turn');
  });
}
