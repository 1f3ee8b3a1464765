import type { DecisionRecord, RememberedDecision } from '../../core/ledger/records/decision.js';
import {
  eraseCall,
  eraseDecision,
  eraseRemembered,
  eraseRequest,
  eraseTurn,
} from '../../core/ledger/records/erasure.js';
import { chainEvent, fleetChain } from '../../core/ledger/records/events.js';
import type { TurnRecord, TurnRequest } from '../../core/ledger/records/turn.js';
import { eventColumns, eventRow } from '../audit/events.js';
import { batchRows, readBatches } from '../audit/rows.js';
import type { Database } from '../database.js';
import type { StoredCall } from '../ledger/load.js';
import { asJsonField, join, json, type Sql, sql } from '../sql.js';
import { changeInBatches, deleteLooseMessages, isChosen, isOfSubAgent, type Member, withChosen } from './members.js';
import { detachQuotaUses } from './quotas.js';

/** Paged by number, which goes on working when a conversation is pruned meanwhile. */
export async function* findConversationsOf(database: Database, tenant: string): AsyncGenerator<string> {
  const select = (last?: { id: string; number: string }): Sql => sql`
    select id, number from countersign.conversations
    where tenant = ${tenant} and number > ${last?.number ?? 0} and not ${isOfSubAgent} order by number limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) yield* rows.map(({ id }) => id);
}

/** Temporal may keep a history for longer than Postgres kept its turn. */
export async function* findPrunedTurnsOf(database: Database, tenant: string): AsyncGenerator<string[]> {
  const select = (last?: { turn_id: string }): Sql => sql`
    select turn_id from countersign.events
    where tenant = ${tenant} and type = 'turn.pruned' and turn_id > ${last?.turn_id ?? ''} order by turn_id limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) yield rows.map(({ turn_id: turnId }) => turnId);
}

/** Of these turns: the calls whose hash has no salt, and the remembered rejections that erasing ends. */
export async function countHashes(
  database: Database,
  turnIds: readonly string[],
): Promise<{ unsaltedCalls: number; rejections: number }> {
  const ofTurns = sql`from countersign.calls where turn_id = any(${turnIds})`;
  const calls = await database.query<Pick<StoredCall, 'record'>>(sql`select record ${ofTurns}`);
  let rejections = 0;
  for await (const all of readRemembered(database, sql`call_id = any(array(select id ${ofTurns}))`))
    rejections += all.filter((decision) => decision.verdict === 'reject' && !outlastsErasure(decision)).length;
  return { unsaltedCalls: calls.filter(({ record }) => record.inputSalt === undefined).length, rejections };
}

/** A rejection from these turns that erasing would end, and that still holds for other conversations. */
export async function findWideRejection(
  database: Database,
  turnIds: readonly string[],
): Promise<RememberedDecision | undefined> {
  const inForce = sql`expires_at > now()
    and call_id = any(array(select id from countersign.calls where turn_id = any(${turnIds})))`;
  for await (const all of readRemembered(database, inForce)) {
    const found = all.find(
      (each) => each.verdict === 'reject' && each.scope !== 'conversation' && !outlastsErasure(each),
    );
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Erases what calls are matched by: their unsalted hashes, their input as it was given, and the decisions that were
 * remembered from them. It is apart from `eraseTurns` so that it also reaches a turn that older code has erased.
 */
export async function eraseMatches(database: Database, members: readonly Member[]): Promise<void> {
  const calls = await database.query<{ id: string }>(sql`
    update countersign.calls set given_input = null, match_hash = null, asked_hash = null
    where turn_id = any(${members.map(({ id }) => id)}) returning id`);
  await forget(database, sql`call_id = any(${calls.map(({ id }) => id)})`);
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
    ${detachQuotaUses},
    sent as (delete from countersign.gateway_calls where ${isChosen}),
    hooks as (update countersign.hook_cursors set owed = 0 where ${isChosen}),
    slack as (update countersign.slack_messages set is_stale = true where ${isChosen}),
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
  await database.query(sql`delete from countersign.gateway_calls where conversation_id = ${conversationId}`);
  await database.query(
    sql`update countersign.conversation_changes set hash = '' where conversation_id = ${conversationId}`,
  );
}

export function eraseEventsOfConversation(database: Database, conversationId: string): Promise<void> {
  return eraseFleetEvents(database, sql`about_conversation = ${asJsonField(conversationId)}`);
}

/** What a tenant has outside its conversations, or from those that were pruned. Returns how many rejections it ended. */
export async function eraseRestOfTenant(database: Database, tenant: string): Promise<number> {
  await eraseFleetEvents(database, sql`tenant = ${tenant}`);
  return forget(database, sql`tenant = ${tenant} and not exists (select from countersign.calls where id = call_id)`);
}

function eraseFleetEvents(database: Database, condition: Sql): Promise<void> {
  return changeInBatches(
    database,
    sql`update countersign.events set content = null, salt = null`,
    sql`select ctid from countersign.events where turn_id = ${fleetChain} and salt is not null and ${condition}`,
  );
}

/** Only a format 1 rejection is kept, without its reason. Its input's hash is unsalted in the audit log anyway. */
function outlastsErasure({ verdict, about }: RememberedDecision): boolean {
  return verdict === 'reject' && about === undefined;
}

/** Returns how many rejections it ended. */
async function forget(database: Database, condition: Sql): Promise<number> {
  let count = 0;
  for await (const all of readRemembered(database, condition)) {
    const kept = all.filter(outlastsErasure).map(eraseRemembered);
    const ended = all.filter((decision) => !outlastsErasure(decision));
    const rejections = ended.filter(({ verdict }) => verdict === 'reject');
    await endOutrankedApprovals(database, rejections);
    await database.query(sql`
      with ended as (delete from countersign.remembered_decisions where id = any(${ended.map(({ id }) => id)}))
      update countersign.remembered_decisions set record = given.record
      from rows from (${texts(kept, ({ id }) => id)}, ${jsons(kept, (record) => record)}) as given (id, record)
      where remembered_decisions.id = given.id`);
    count += rejections.length;
  }
  return count;
}

/** Ends the approvals that these rejections overrode. Otherwise a rejected call would run on one, with nobody asked. */
async function endOutrankedApprovals(database: Database, rejections: readonly RememberedDecision[]): Promise<void> {
  const isOutranked = ({ verdict, tenant, tool, inputHash, rememberKey }: RememberedDecision): boolean =>
    verdict === 'approve' &&
    rejections.some(
      (no) =>
        no.tenant === tenant &&
        no.tool === tool &&
        (no.inputHash === inputHash || (rememberKey !== undefined && (no.rememberKey ?? rememberKey) === rememberKey)),
    );
  for (const tenant of new Set(rejections.map((no) => no.tenant))) {
    for await (const all of readRemembered(database, sql`tenant is not distinct from ${tenant}`)) {
      const ids = all.filter(isOutranked).map(({ id }) => id);
      await database.query(sql`delete from countersign.remembered_decisions where id = any(${ids})`);
    }
  }
}

async function* readRemembered(database: Database, condition: Sql): AsyncGenerator<RememberedDecision[]> {
  type Row = { record: RememberedDecision };
  const select = (last?: Row): Sql => sql`
    select record from countersign.remembered_decisions
    where ${condition} and id > ${last?.record.id ?? ''} order by id limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) if (rows.length > 0) yield rows.map(({ record }) => record);
}

function texts<Item>(items: readonly Item[], read: (item: Item) => string): Sql {
  return sql`unnest(${items.map(read)}::text[])`;
}

function jsons<Item>(items: readonly Item[], read: (item: Item) => object): Sql {
  return sql`json_array_elements(${json(items.map(read))})`;
}
