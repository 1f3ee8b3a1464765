import type { CallRecord } from '../../core/ledger/records/call.js';
import type { Database } from '../database.js';
import { sql } from '../sql.js';

export type Write = Pick<CallRecord, 'id' | 'tool' | 'input' | 'sources'>;

const writesPerRead = 50;

/** Gives the writes that were made no later than a call and that it has not given before, oldest first. */
export type WritesUpTo = (callId: string) => AsyncGenerator<Write>;

/**
 * The calls of a conversation and its sub-agents that may have stored their input. An edited call counts too, since no
 * message has the input that it ran with. `recent` says how far to look back from a turn, if not to the beginning.
 */
export async function openWrites(
  database: Database,
  conversationId: string,
  recent?: { turnId: string; positions: number },
): Promise<WritesUpTo> {
  const turnIds = sql`array(
    select id from countersign.turns where conversation_id = ${conversationId}
      and position > greatest((select cleared_position from countersign.conversations where id = ${conversationId}),
        (select position - 1 - ${recent?.positions}::integer from countersign.turns where id = ${recent?.turnId})))`;
  const calls = await database.query<{ id: string; is_write: boolean }>(sql`
    select id, (original_input is not null or countersign.json_field(record, 'effect') <> 'read-only')
      and countersign.json_field(record, 'ran') is distinct from 'false' as is_write
    from countersign.calls where turn_id = any(${turnIds}) or root_turn_id = any(${turnIds}) order by number`);
  const ids: string[] = [];
  const counts = new Map(calls.map(({ id, is_write }) => [id, is_write ? ids.push(id) : ids.length]));
  let page = new Map<string, Write>();
  let given = 0;
  return async function* (callId) {
    for (const id of ids.slice(given, counts.get(callId) ?? 0)) {
      if (!page.has(id)) page = await readWrites(database, ids.slice(given, given + writesPerRead));
      given++;
      const write = page.get(id);
      if (write !== undefined) yield write;
    }
  };
}

async function readWrites(database: Database, ids: readonly string[]): Promise<Map<string, Write>> {
  const rows = await database.query<{ record: Omit<Write, 'input'>; input: Write['input'] }>(sql`
    select record, input from countersign.calls where id = any(${ids})`);
  return new Map(rows.map(({ record, input }) => [record.id, { ...record, input }]));
}
