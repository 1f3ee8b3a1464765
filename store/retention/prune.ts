import { chainEvent, emptyChain } from '../../core/ledger/records/events.js';
import { eventColumns, eventRow } from '../audit/events.js';
import type { Database } from '../database.js';
import { isOpenTurn } from '../ledger/turns.js';
import { andEqual, join, type Sql, sql, timestamp } from '../sql.js';
import { changeInBatches, deleteLooseMessages, isChosen, isOfSubAgent, type Member, withChosen } from './members.js';
import { detachQuotaUses } from './quotas.js';

export interface Age {
  before: number;
  tenant?: string;
}

export interface Candidate {
  id: string;
  position: number;
}

const conversationsPerPage = 200;

/** Slack allows some 50 rewrites a minute, and a request for approval must not wait behind those of a large prune. */
const slackRewriteGapMs = 2000;
const deliveryColumns = sql`id, namespace, task_queue, receiver, type, turn_id, sequence, call_id, tenant, at`;

/**
 * Queues each message's delivery again, which empties the message and then forgets it. No erasure could find it once
 * its turn is gone. A stale message is about to be queued anyway.
 */
const emptySlackMessages = sql`slack as (
  insert into countersign.deliveries (${deliveryColumns}, queued_at, due_at)
  select ${deliveryColumns}, slot, slot from (
    select *, greatest(now(), (
      select max(due_at) from countersign.deliveries where due_at is not null
        and (namespace, task_queue, receiver) = (message.namespace, message.task_queue, message.receiver)
    )) + row_number() over () * ${slackRewriteGapMs}::integer * interval '1 ms' as slot
    from countersign.slack_messages as message where ${isChosen} and not is_stale
  ) as paced
  on conflict (id) do update set queued_at = excluded.queued_at, due_at = excluded.due_at, failures = 0
)`;

/** Page by page, the conversations to which nothing has been added since a time. Their turns may have gone on. */
export async function* findOldConversations(database: Database, { before, tenant }: Age): AsyncGenerator<Candidate[]> {
  // Those that do not match come back too, so that no statement has to search the whole table.
  for (let after: string | undefined = '0'; after !== undefined; ) {
    const page: (Candidate & { number: string; isOld: boolean })[] = await database.query(sql`
      select id, number, last_position as position,
        appended_at < ${timestamp(before)} and coalesce((
          select created_at < ${timestamp(before)} from countersign.turns
          where conversation_id = conversations.id order by position desc limit 1
        ), true) and not ${isOfSubAgent} as "isOld"
      from countersign.conversations where number > ${after} ${andEqual(sql`tenant`, tenant)}
      order by number limit ${conversationsPerPage}`);
    const old = page.filter(({ isOld }) => isOld);
    if (old.length > 0) yield old;
    after = page.length === conversationsPerPage ? page.at(-1)?.number : undefined;
  }
}

/**
 * Clears the conversations that are still as they were found, and gives those. From then on no turn of theirs can be
 * retried and no model sees their past, so it can go in any number of steps.
 */
export function closeConversations(database: Database, found: readonly Candidate[]): Promise<Candidate[]> {
  const isClosed = sql`conversation_id = any(array(select id from closed))`;
  // A new turn would have moved the position. The lock is against a retry, which reopens the last turn.
  return database.query<Candidate>(sql`
    with given as (select * from ${toRows(found)}), last as materialized (
      select conversation_id, status from countersign.turns
      where (conversation_id, position) in (select id, position from given) for share
    ), closed as (
      update countersign.conversations
      set last_position = last_position + 1, cleared_position = last_position + 1, generation = generation + 1
      where (id, last_position) in (select id, position from given)
        and id not in (select conversation_id from last where ${isOpenTurn})
      returning id, last_position as position
    ), summaries as (delete from countersign.compactions where ${isClosed}),
    sent as (delete from countersign.gateway_calls where ${isClosed}),
    state as (delete from countersign.conversation_state where ${isClosed})
    select * from closed`);
}

/**
 * Deletes turns, unless one has changed. Each one's chain becomes a single event that names its old head. That event
 * keeps the key of the first, so a turn of the same id can never be recorded, however it races with this.
 */
export async function deleteTurns(database: Database, members: readonly Member[], by?: string): Promise<boolean> {
  const at = Date.now();
  const markers = members.map(({ id: turnId, tenant, sequence, hash, lastEventAt }) => {
    const facts = { sequence, hash, lastEventAt: lastEventAt?.getTime() };
    return eventRow(
      chainEvent(emptyChain, { turnId, tenant: tenant ?? undefined, at, type: 'turn.pruned', by, facts }),
    );
  });
  const rows = await database.query(sql`${withChosen(members)},
    events as (delete from countersign.events where ${isChosen} and sequence > 1),
    markers as (
      insert into countersign.events (${eventColumns})
      select * from (values ${join(markers)}) as given where exists (select from chosen)
      on conflict (turn_id, sequence) do update set (${eventColumns}) = (select ${eventColumns} from (select excluded.*) as marker)
    ),
    ${detachQuotaUses},
    calls as (delete from countersign.calls where ${isChosen}),
    background as (delete from countersign.background_calls where ${isChosen}),
    decisions as (delete from countersign.decisions where ${isChosen}),
    ${emptySlackMessages},
    hooks as (delete from countersign.hook_cursors where ${isChosen}),
    sent as (delete from countersign.gateway_calls where ${isChosen}),
    wake_ups as (delete from countersign.outbox where ${isChosen}),
    usage as (delete from countersign.usage where ${isChosen} and rolled_up),
    sub_agents as (
      delete from countersign.conversations
      where id = any(array(select conversation_id from chosen where root_turn_id is not null)) and last_position = 1
    )
    delete from countersign.turns where id = any(array(select id from chosen)) returning 1`);
  return rows.length > 0;
}

/** Deletes closed conversations whose turns are gone. One that has been taken up again stays, without its past. */
export async function deleteConversations(database: Database, closed: readonly Candidate[]): Promise<void> {
  await deleteLooseMessages(
    database,
    closed.map(({ id }) => id),
  );
  await database.query(sql`
    with deleted as (
      delete from countersign.conversations
      where (id, last_position) in (select id, position from ${toRows(closed)}) returning id
    ) delete from countersign.conversation_changes where conversation_id = any(array(select id from deleted))`);
}

export function deleteExpiredDecisions(database: Database, { before, tenant }: Age): Promise<void> {
  return changeInBatches(
    database,
    sql`delete from countersign.remembered_decisions`,
    sql`select ctid from countersign.remembered_decisions where expires_at < ${timestamp(before)} ${andEqual(sql`tenant`, tenant)}`,
  );
}

export async function wasPruned(database: Database, turnId: string): Promise<boolean> {
  const rows = await database.query(sql`
    select from countersign.events where turn_id = ${turnId} and sequence = 1 and type = 'turn.pruned'`);
  return rows.length > 0;
}

function toRows(conversations: readonly Candidate[]): Sql {
  return sql`unnest(
    ${conversations.map(({ id }) => id)}::text[], ${conversations.map(({ position }) => position)}::integer[]
  ) as found (id, position)`;
}
