// How far the turns of a conversation have got.
import type { TurnRequest, TurnStatus } from '../../core/ledger/records/turn.js';
import type { Database } from '../database.js';
import { isInQueue } from '../ledger/turns.js';
import { sql } from '../sql.js';

export interface Head {
  id: string;
  position: number;
  status: TurnStatus;
  sequence: number;
  lastDelta: number;
  hasModel: boolean;
  /** A doubt may outlive its turn. */
  hasDoubt: boolean;
}

export interface Heads {
  lastPosition: number;
  /** In the order of their positions, and all as they stood at one moment. */
  turns: Head[];
}

export const newHeadsPerRead = 100;

/** The turns at these positions, and the first of those after `after`. Nothing if there is no such conversation. */
export async function readHeads(
  database: Database,
  conversationId: string,
  positions: readonly number[],
  after: number,
): Promise<Heads | undefined> {
  const ofConversation = sql`
    select id, position, status, sequence, last_delta as "lastDelta", has_model as "hasModel",
      coalesce((select bool_or(status = 'in-doubt') from countersign.calls where turn_id = turns.id), false) as "hasDoubt"
    from countersign.turns
    where conversation_id = conversations.id and position > cleared_position`;
  const [heads] = await database.query<Heads>(sql`
    select last_position as "lastPosition", (
      select coalesce(json_agg(head order by position), '[]') from (
        (${ofConversation} and position = any(${positions}::integer[]))
        union all (${ofConversation} and position > ${after} order by position limit ${newHeadsPerRead})
      ) as head
    ) as turns from countersign.conversations where id = ${conversationId}`);
  return heads;
}

/** An open turn that has a model. */
export interface QueueEntry {
  id: string;
  /** Set while its user's message has not joined the transcript. */
  unsent: TurnRequest | null;
}

export function readQueue(database: Database, conversationId: string): Promise<QueueEntry[]> {
  return database.query(sql`
    select id, case when not is_follow_up and not exists (
      select from countersign.messages where conversation_id = ${conversationId} and turn_position = position
    ) then request end as unsent
    from countersign.turns where conversation_id = ${conversationId} and ${isInQueue} order by position`);
}
