import { type OutboxEntry, wakeUpKinds } from '../../core/ledger/draft.js';
import type { Database } from '../database.js';
import { paced } from '../fleet/pace.js';
import { fromNow, sql, unindexed } from '../sql.js';

const redeliveryMs = 5000;

/** Takes the wake-ups that are due. One that is not then removed falls due again. */
export function takeDueWakeUps(database: Database, namespace: string, limit: number): Promise<OutboxEntry[]> {
  // A kind at a time, because only then is the index in order of time.
  return database.query<OutboxEntry>(sql`
    update countersign.outbox set due_at = ${fromNow(paced(redeliveryMs))}, attempts = attempts + 1
    where ctid = any(array(
      select ctid from countersign.outbox where ctid = any(array(
        select place from unnest(${[...wakeUpKinds]}::text[]) as kind,
          countersign.due_wake_ups(${namespace}, kind, ${limit}) order by due_at limit ${limit}
      )) for update skip locked
    ))
    returning turn_id as "turnId", sequence, kind`);
}

/** The same for the reports of callers, which only a worker of their own task queue may record. */
export function takeDueReports(database: Database, taskQueue: string, limit: number): Promise<OutboxEntry[]> {
  return database.query<OutboxEntry>(sql`
    update countersign.outbox set due_at = ${fromNow(paced(redeliveryMs))}, attempts = attempts + 1
    where ctid = any(array(
      select ctid from countersign.outbox where kind = 'report' and due_at <= now() and task_queue = ${taskQueue}
      order by due_at limit ${limit} for update skip locked
    ))
    returning turn_id as "turnId", sequence, kind`);
}

export async function removeFromOutbox(database: Database, { turnId, sequence, kind }: OutboxEntry): Promise<void> {
  await database.query(sql`
    delete from countersign.outbox where turn_id = ${turnId} and sequence = ${sequence} and ${unindexed(sql`kind = ${kind}`)}`);
}
