import type { DecisionRecord, RememberedDecision } from '../../core/decision.js';
import { eraseCall, eraseDecision, eraseRemembered, eraseRequest, eraseTurn } from '../../core/erasure.js';
import { chainEvent, fleetChain } from '../../core/events.js';
import type { TurnRecord, TurnRequest } from '../../core/turn.js';
import { batchRows, readBatches } from '../audit/rows.js';
import type { Database } from '../database.js';
import { eventColumns, eventRow } from '../events.js';
import type { StoredCall } from '../load.js';
import { join, json, type Sql, sql } from '../sql.js';
import { changeInBatches, deleteLooseMessages, isChosen, isOfSubAgent, type Member, withChosen } from './members.js';

/** Paged by number, which goes on working when a conversation is pruned meanwhile. */
export async function* findConversationsOf(database: Database, tenant: string): AsyncGenerator<string> {
  const select = (last?: { id: string; number: string }): Sql => sql`
    select id, number from countersign.conversations
    where tenant = ${tenant} and number > ${last?.number ?? 0} and not ${isOfSubAgent} order by number limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) yield* rows.map(({ id }) => id);
}

/**
 * Erases the content of turns in one statement, unless one has changed. Each gets an event, which also keeps a worker
 * that remembers the turn from writing its old record back. Records are rewritten here, since Postgres cannot pick a
 * field from JSON that holds NUL.
 */
export async function eraseTurns(database: Database, members: readonly Member[], by?: string): Promise<boolean> {
  const ids = members.map(({ id }) => id);
  const stored = await database.query<{ request: TurnRequest; record: TurnRecord }>(sql`
    select request, record from countersign.turns where id = any(${ids})`);
  if (stored.length < members.length) return false;
  const storedCalls = await database.query<Pick<StoredCall, 'record'>>(sql`
    select record from countersign.calls where turn_id = any(${ids})`);
  const decisions = await database.query<{ turnId: string; record: DecisionRecord }>(sql`
    select turn_id as "turnId", record from countersign.decisions where turn_id = any(${ids})`);
  const calls = storedCalls.map(({ record }) => eraseCall(record));
  const at = Date.now();
  const turns = stored.map(({ request, record }) => {
    const event = chainEvent(record, { turnId: request.turnId, tenant: request.tenant, at, type: 'turn.erased', by });
    const { sequence, hash } = event;
    return { event, request: eraseRequest(request), record: eraseTurn({ ...record, sequence, hash }) };
  });
  await forget(database, sql`call_id = any(${calls.map(({ id }) => id)})`);

  const rows = await database.query(sql`${withChosen(members)},
    contents as (update countersign.events set content = null, salt = null where ${isChosen} and salt is not null),
    events as (
      insert into countersign.events (${eventColumns})
      select * from (values ${join(turns.map(({ event }) => eventRow(event)))}) as given where exists (select from chosen)
    ),
    calls as (
      update countersign.calls set tool = given.tool, record = given.record,
        input = null, original_input = null, preview = null, interactions = null, result = null, output = null
      from rows from (${texts(calls, ({ id }) => id)}, ${texts(calls, ({ tool }) => tool)}, ${jsons(calls, (call) => call)})
        as given (id, tool, record)
      where calls.id = given.id and exists (select from chosen)
    ),
    decisions as (
      update countersign.decisions set record = given.record
      from rows from (
        ${texts(decisions, ({ record }) => record.decisionId)}, ${texts(decisions, ({ turnId }) => turnId)},
        ${jsons(decisions, ({ record }) => eraseDecision(record))}
      ) as given (id, turn_id, record)
      where (decisions.id, decisions.turn_id) = (given.id, given.turn_id) and exists (select from chosen)
    ),
    hooks as (update countersign.hook_cursors set owed = 0 where ${isChosen}),
    deliveries as (update countersign.deliveries set error = '[erased]' where ${isChosen} and error is not null)
    update countersign.turns
    set request = given.request, record = given.record, text = '""', sequence = sequence + 1, hash = given.hash
    from rows from (
      ${texts(turns, ({ event }) => event.turnId)}, ${texts(turns, ({ event }) => event.hash)},
      ${jsons(turns, ({ request }) => request)}, ${jsons(turns, ({ record }) => record)}
    ) as given (id, hash, request, record)
    where turns.id = given.id and exists (select from chosen) returning 1`);
  return rows.length > 0;
}

/** What a cleared conversation has outside its turns. Its keys stay, so that a resent message is refused. */
export async function eraseLooseContent(database: Database, conversationId: string): Promise<void> {
  await deleteLooseMessages(database, [conversationId]);
  await database.query(
    sql`update countersign.conversation_changes set hash = '' where conversation_id = ${conversationId}`,
  );
}

export function eraseEventsOfConversation(database: Database, conversationId: string): Promise<void> {
  return eraseFleetEvents(database, sql`strpos(facts::text, '"conversationId":' || ${json(conversationId)}::text) > 0`);
}

/** What a tenant has outside its conversations, or from those that were pruned. */
export async function eraseRestOfTenant(database: Database, tenant: string): Promise<void> {
  await eraseFleetEvents(database, sql`tenant = ${tenant}`);
  await forget(database, sql`tenant = ${tenant} and not exists (select from countersign.calls where id = call_id)`);
}

/** The conversations that began as copies of this one. */
export async function listForks(database: Database, conversationId: string): Promise<string[]> {
  const rows = await database.query<{ facts: { conversationId: string } }>(sql`
    select facts from countersign.events
    where type = 'conversation.forked' and strpos(facts::text, '"from":' || ${json(conversationId)}::text) > 0 order by at`);
  return rows.map(({ facts }) => facts.conversationId);
}

function eraseFleetEvents(database: Database, condition: Sql): Promise<void> {
  return changeInBatches(
    database,
    sql`update countersign.events set content = null, salt = null`,
    sql`select ctid from countersign.events where turn_id = ${fleetChain} and salt is not null and ${condition}`,
  );
}

/** A remembered approval ends. A rejection stays in force without its words: erasing must not let a call run. */
async function forget(database: Database, condition: Sql): Promise<void> {
  type Row = { record: RememberedDecision };
  const select = (last?: Row): Sql => sql`
    select record from countersign.remembered_decisions
    where ${condition} and id > ${last?.record.id ?? ''} order by id limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) {
    if (rows.length === 0) return;
    const all = rows.map(({ record }) => eraseRemembered(record));
    const approvals = all.filter(({ verdict }) => verdict === 'approve').map(({ id }) => id);
    const rejections = all.filter(({ verdict }) => verdict === 'reject');
    await database.query(sql`
      with ended as (delete from countersign.remembered_decisions where id = any(${approvals}))
      update countersign.remembered_decisions set record = given.record
      from rows from (${texts(rejections, ({ id }) => id)}, ${jsons(rejections, (kept) => kept)}) as given (id, record)
      where remembered_decisions.id = given.id`);
  }
}

function texts<Item>(items: readonly Item[], read: (item: Item) => string): Sql {
  return sql`unnest(${items.map(read)}::text[])`;
}

function jsons<Item>(items: readonly Item[], read: (item: Item) => object): Sql {
  return sql`json_array_elements(${json(items.map(read))})`;
}
