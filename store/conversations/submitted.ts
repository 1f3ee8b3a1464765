import type { Database } from '../database.js';
import { type PlacedCall, selectCalls } from '../ledger/calls.js';
import { sql } from '../sql.js';

const turnsPerRead = 50;

/**
 * The calls of the turns without a model that came before this one in its conversation, since that was last cleared.
 * `maxPositions` says how far back to look.
 */
export async function* readCallsWithoutModel(
  database: Database,
  turnId: string,
  maxPositions?: number,
): AsyncGenerator<PlacedCall> {
  for (let after = 0; ; ) {
    const turns = await database.query<{ id: string; position: number }>(sql`
      select earlier.id, earlier.position from countersign.turns as own
        join countersign.conversations on conversations.id = own.conversation_id
        join countersign.turns as earlier on earlier.conversation_id = own.conversation_id
      where own.id = ${turnId} and not earlier.has_model
        and earlier.position > greatest(${after}::integer, cleared_position, own.position - 1 - ${maxPositions}::integer)
        and earlier.position < own.position
      order by earlier.position limit ${turnsPerRead}`);
    if (turns.length > 0)
      yield* await selectCalls(database, sql`turn_id = any(${turns.map(({ id }) => id)}) order by number`);
    if (turns.length < turnsPerRead) return;
    after = turns.at(-1)?.position ?? after;
  }
}
