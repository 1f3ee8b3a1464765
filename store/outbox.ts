import type { OutboxEntry } from '../core/ledger/draft.js';
import type { Database } from './database.js';
import { fromNow, sql } from './sql.js';

const redeliveryMs = 5000;

/** Takes the wake-ups that are due. One that is not then removed falls due again. */
export function takeDueWakeUps(database: Database, namespace: string, limit: number): Promise<OutboxEntry[]> {
  return database.query<OutboxEntry>(sql`
    update countersign.outbox set due_at = ${fromNow(redeliveryMs)}, attempts = attempts + 1
    where (turn_id, sequence, kind) in (
      select turn_id, sequence, kind from countersign.outbox
      where kind in ('wake-turn', 'wake-next-turn', 'wake-ancestors') and due_at <= now()
        and (select namespace from countersign.turns where id = turn_id) = ${namespace}
      order by due_at limit ${limit} for update skip locked
    )
    returning turn_id as "turnId", sequence, kind`);
}

export async function removeFromOutbox(database: Database, { turnId, sequence, kind }: OutboxEntry): Promise<void> {
  await database.query(sql`
    delete from countersign.outbox where turn_id = ${turnId} and sequence = ${sequence} and kind = ${kind}`);
}
