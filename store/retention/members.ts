import type { ChainHead, EventType } from '../../core/ledger/records/events.js';
import type { Database } from '../database.js';
import { isOpenTurn } from '../ledger/turns.js';
import { type Sql, sql, unindexed } from '../sql.js';

/** What is still open in a turn. */
export type Obstacle = 'turn' | 'doubt' | 'notification' | 'hook';

/** A turn of a conversation, or of one of its sub-agents. */
export interface Member extends ChainHead {
  id: string;
  /** The conversation that a user began, or the turn of it that was asked about. */
  owner: string;
  tenant: string | null;
  lastEvent: EventType | null;
  lastEventAt: Date | null;
  obstacle: Obstacle | null;
  requestBytes: number;
}

const batchTurns = 200;
const batchBytes = 16 * 1024 * 1024;
const bytesPerEvent = 1000;
const batchRows = 5000;

/** A condition on `conversations`. A sub-agent's goes with the conversation that handed it the work. */
export const isOfSubAgent = sql`(
  (select root_turn_id from countersign.turns where conversation_id = conversations.id and position = 1) is not null)`;

/** Sub-agents come first: they are found through their first turn, so that must outlast them. */
export function listMembers(
  database: Database,
  owners: readonly string[],
  ownedBy: 'conversation' | 'turn' = 'conversation',
): Promise<Member[]> {
  const owner = ownedBy === 'turn' ? sql`root.id` : sql`root.conversation_id`;
  return database.query<Member>(sql`
    select member.id, ${owner} as owner, member.tenant, member.sequence, member.hash,
      last.type as "lastEvent", last.at as "lastEventAt", member.bytes as "requestBytes",
      case
        when member.is_open then 'turn'
        -- A follow-up is about to be recorded with content from this turn, or the calls that it undid to be marked.
        when (select true from countersign.outbox where turn_id = member.id and ${unindexed(sql`kind in ('follow-up', 'report-undos')`)} limit 1) then 'turn'
        when (select true from countersign.calls where turn_id = member.id and status = 'in-doubt' limit 1) then 'doubt'
        when (select true from countersign.outbox where turn_id = member.id and ${unindexed(sql`kind = 'notification'`)} limit 1)
          or member.id in (select turn_id from countersign.deliveries) then 'notification'
        when (select owed > fired from countersign.hook_cursors where turn_id = member.id) then 'hook'
      end as obstacle
    from countersign.turns as root
    cross join lateral (
      select id, tenant, sequence, hash, root_turn_id, ${isOpenTurn} as is_open, pg_column_size(request) as bytes
      from countersign.turns where id = root.id or root_turn_id = root.id offset 0
    ) as member
    left join lateral (
      select type, at from countersign.events where turn_id = member.id and sequence = member.sequence limit 1
    ) as last on true
    where ${owner} = any(${owners})
    order by member.root_turn_id is null, member.id`);
}

/** As many turns as one short statement can take. A turn is never split. */
export function* inBatches(members: readonly Member[]): Generator<Member[]> {
  let batch: Member[] = [];
  let bytes = 0;
  for (const member of members) {
    batch.push(member);
    bytes += member.requestBytes + member.sequence * bytesPerEvent;
    if (batch.length < batchTurns && bytes < batchBytes) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/**
 * Begins a statement with `chosen`, which has all of these turns if each is still as it was read, and otherwise none.
 * It also removes what pruning and erasing both do.
 */
export function withChosen(members: readonly Member[]): Sql {
  const isBelow = sql`conversation_id = any(array(select conversation_id from chosen where root_turn_id is not null))`;
  return sql`with held as materialized (
      select id, conversation_id, position, root_turn_id from countersign.turns
      join unnest(${members.map(({ id }) => id)}::text[], ${members.map(({ hash }) => hash)}::text[]) as given (id, hash)
        using (id, hash)
      order by id for update of turns
    ), chosen as materialized (select * from held where (select count(*) from held) = ${members.length}),
    messages as (
      delete from countersign.messages
      where (conversation_id, turn_position) in (select conversation_id, position from chosen)
    ),
    deltas as (delete from countersign.deltas where ${isChosen}),
    tries as (delete from countersign.tries where ${isChosen}),
    summaries as (delete from countersign.compactions where ${isBelow}),
    state as (delete from countersign.conversation_state where ${isBelow})`;
}

/** An array, so that Postgres looks each turn up whatever it guesses their number to be. */
export const isChosen = sql`turn_id = any(array(select id from chosen))`;

/** Deletes the messages that were cleared and belong to no turn: those appended, imported, or copied by a fork. */
export function deleteLooseMessages(database: Database, conversationIds: readonly string[]): Promise<void> {
  return changeInBatches(
    database,
    sql`delete from countersign.messages`,
    sql`select messages.ctid from countersign.conversations join countersign.messages on conversation_id = id
      where id = any(${conversationIds}) and turn_position <= cleared_position`,
  );
}

/** Repeats a delete or an update over the rows that `find` selects, until it selects none. */
export async function changeInBatches(database: Database, change: Sql, find: Sql): Promise<void> {
  const statement = sql`
    with changed as (${change} where ctid = any(array(${find} limit ${batchRows})) returning 1)
    select from changed limit 1`;
  while ((await database.query(statement)).length > 0);
}
