import type { Json } from '../../core/base/json.js';
import type { StoredResult } from '../../core/ledger/call/output-window.js';
import type { Twin } from '../../core/ledger/call/precedents.js';
import type { ApprovalAction } from '../../core/ledger/records/action.js';
import type { ApprovalRequest, CallRecord } from '../../core/ledger/records/call.js';
import type { WaitingStatus } from '../../core/ledger/records/call-status.js';
import type { DecisionRecord } from '../../core/ledger/records/decision.js';
import type { AssistantMessage, ErrorResult } from '../../core/ledger/records/messages.js';
import type { TurnRequest } from '../../core/ledger/records/turn.js';
import type { Database } from '../database.js';
import { andEqual, nothing, type Sql, sql, unindexed } from '../sql.js';
import { type StoredCall, toCallRecord } from './load.js';
import { makerPosition, readSaidSince, type SaidSince, saidCount } from './said-since.js';

/** A call, with where it belongs. */
export interface PlacedCall {
  call: CallRecord;
  turnId: string;
  conversationId: string;
  tenant?: string;
  agent: string;
  result?: StoredResult;
  /** While people can decide on it: who asked for its turn, and the decisions that are sent and not yet judged. */
  requestedBy?: string;
  queued?: DecisionRecord[];
  /** While it waits for people, if the user has said more. */
  saidSince?: SaidSince;
}

export interface WaitingFilter {
  callIds?: readonly string[];
  /** With the calls of its sub-agents, and those that have moved to the background. */
  turnId?: string;
  /** Only the calls that are in one of these. */
  turnIds?: readonly string[];
  /** Only the calls of this turn's sub-agents. */
  rootTurnId?: string;
  tenant?: string;
  agent?: string;
  tool?: string;
  /** Calls that are `ready` or `awaiting-callback` wait for no person, and are listed only when they are asked for. */
  status?: WaitingStatus | 'ready';
  /** The id of the last call of the page before. */
  after?: string;
  limit: number;
}

// Spelled out, because Postgres uses a partial index only for a condition that it can see.
export const isWaitingCall = sql`status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt')`;
export const isPrecedent = sql`(status = 'rejected' or may_have_happened)`;

export async function readCall(database: Database, callId: string): Promise<PlacedCall | undefined> {
  return (await selectCalls(database, sql`id = ${callId}`))[0];
}

/** Where a call is and how it stands, with none of its content. Postgres plans this far sooner than `readCall`. */
export async function locateCall(
  database: Database,
  callId: string,
): Promise<{ turnId: string; call: StoredCall['record'] } | undefined> {
  const [row] = await database.query<{ turnId: string; call: StoredCall['record'] }>(sql`
    select turn_id as "turnId", record as call from countersign.calls where id = ${callId}`);
  return row;
}

/** The whole output of a call whose result was cut. */
export async function readOutput(
  database: Database,
  callId: string,
): Promise<{ tenant?: string; output?: string } | undefined> {
  const [row] = await database.query<{ tenant: string | null; output: string | null }>(sql`
    select tenant, output from countersign.calls where id = ${callId}`);
  return row && { tenant: row.tenant ?? undefined, output: row.output ?? undefined };
}

export async function readResults(
  database: Database,
  callIds: string[],
): Promise<Map<string, { result: StoredResult; output?: string }>> {
  const rows = await database.query<{ id: string; result: StoredResult; output: string | null }>(sql`
    select id, result, output from countersign.calls where id = any(${callIds}) and result is not null`);
  return new Map(rows.map(({ id, result, output }) => [id, { result, output: output ?? undefined }]));
}

/** The calls of a turn that a user started and of all its sub-agents, but for those of one of them. */
export interface Family {
  calls: CallRecord[];
  /** Stands for all of those calls, and for those of the tool that was named. A claim checks that it has not changed. */
  digests: { all: string; ofTool: string };
}

export async function readFamilyCalls(
  database: Database,
  rootTurnId: string,
  exceptTurnId: string,
  tool: string,
): Promise<Family> {
  // The digests are taken first. A change in between then fails the claim's check, instead of passing it unseen.
  const [{ roots, ...digests } = { roots: [], all: '', ofTool: '' }] = await database.query<
    Family['digests'] & { roots: string[] }
  >(sql`
    select countersign.digest_family(${rootTurnId}, ${exceptTurnId}, null) as "all",
      countersign.digest_family(${rootTurnId}, ${exceptTurnId}, ${tool}) as "ofTool",
      countersign.family_roots(${rootTurnId}) as roots`);
  const rows = await database.query<StoredCall>(sql`
    select record, input from countersign.calls
    where (turn_id = any(${roots}) or root_turn_id = any(${roots})) and turn_id <> ${exceptTurnId} order by number`);
  return { calls: rows.map(toCallRecord), digests };
}

/** An array of the turns that calls have moved to from this one. */
export function backgroundTurnsOf(turnId: Sql): Sql {
  return sql`array(select turn_id from countersign.background_calls where made_in = ${turnId})`;
}

function withBackgroundTurns(turnId: string): Sql {
  return sql`(${turnId}::text || ${backgroundTurnsOf(sql`${turnId}`)})`;
}

/** A condition that a call is of this turn or of its sub-agents, even if it has moved to the background. */
export function isOfTurn(turnId: string): Sql {
  return sql`(turn_id = any(${withBackgroundTurns(turnId)}) or root_turn_id = any(${withBackgroundTurns(turnId)}))`;
}

/** With those that have moved to the background. */
export function listCallsOfTurn(database: Database, turnId: string): Promise<PlacedCall[]> {
  return selectCalls(database, sql`turn_id = any(${withBackgroundTurns(turnId)}) order by number`);
}

export async function countWaitingCalls(
  database: Database,
  { tenant, agent, tool }: Pick<WaitingFilter, 'tenant' | 'agent' | 'tool'>,
): Promise<{ status: WaitingStatus | 'ready'; count: number }[]> {
  const count = (condition: Sql): Sql => sql`
    select status, count(*)::integer as count from countersign.calls
    where ${condition} ${andEqual(sql`tenant`, tenant)} ${andEqual(sql`agent`, agent)} ${andEqual(sql`tool`, tool)}
    group by status`;
  return database.query(sql`${count(isWaitingCall)} union all ${count(sql`status = 'ready'`)}
    union all ${count(sql`status = 'awaiting-callback'`)}`);
}

export function listWaitingCalls(database: Database, filter: WaitingFilter): Promise<PlacedCall[]> {
  return selectCalls(database, sql`${waitingCondition(filter)} order by number limit ${filter.limit}`);
}

export function waitingCondition(filter: Omit<WaitingFilter, 'limit'>): Sql {
  const { callIds, turnId, turnIds, rootTurnId, tenant, agent, tool, status, after } = filter;
  // The schema says why the unfiltered list needs a condition of its own.
  const isFiltered = [turnId, turnIds, rootTurnId, tenant, agent, tool, status].some((value) => value !== undefined);
  const awaitsCallback = sql`status = 'awaiting-callback'`;
  // A turn is told of every wait below it, whoever is to end it.
  const usual = (rootTurnId ?? turnIds) === undefined ? isWaitingCall : sql`(${isWaitingCall} or ${awaitsCallback})`;
  const hasStatus =
    status === 'ready' ? sql`status = 'ready'` : status === 'awaiting-callback' ? awaitsCallback : usual;
  return sql`${(callIds ?? turnId ?? turnIds) === undefined ? hasStatus : unindexed(hasStatus)} ${isFiltered ? nothing : sql`and number > 0`}
      ${callIds === undefined ? nothing : sql`and id = any(${callIds})`}
      ${turnId === undefined ? nothing : sql`and ${isOfTurn(turnId)}`}
      ${turnIds === undefined ? nothing : sql`and turn_id = any(${turnIds})`}
      ${andEqual(sql`root_turn_id`, rootTurnId)} ${andEqual(sql`tenant`, tenant)} ${andEqual(sql`agent`, agent)}
      ${andEqual(sql`tool`, tool)} ${andEqual(sql`status`, status)}
      ${after === undefined ? nothing : sql`and number > (select number from countersign.calls where id = ${after})`}`;
}

/**
 * The calls with these hashes that a turn's conversation made or inherited. Its precedents are the last that a person
 * rejected, and the last with an unknown outcome. The pending ones are background calls and their parts, in other turns.
 */
export async function findTwinsInConversation(
  database: Database,
  request: TurnRequest,
  hashes: readonly string[],
): Promise<{ precedents: Twin[]; pending: Twin[] }> {
  const { conversationId } = request.origin ?? request;
  const firstTurnId = request.origin?.rootTurnId ?? request.turnId;
  // Planning the search below costs Postgres more than a step's commits, and most conversations have nothing to find.
  const candidates = await database.query(
    sql`select where countersign.may_have_twins(${conversationId}, ${firstTurnId})`,
  );
  if (candidates.length === 0) return { precedents: [], pending: [] };
  const isTwin = sql`(coalesce(match_hash, input_hash) = any(${hashes}) or asked_hash = any(${hashes})
    or countersign.json_field(record, 'editedHash') = any(${hashes}))`;
  type Found = Pick<StoredCall, 'record'> & { actor: string | null; result: ErrorResult | null };
  const rows = await database.query<Found & { is_rejected: boolean; is_pending: boolean }>(sql`(
    select distinct on (is_rejected) record, actor, is_rejected, case when is_rejected then result end as result,
      false as is_pending
    from (
        select * from countersign.calls where conversation_id = ${conversationId}
        union all select * from countersign.calls
        where id = any((select inherited_calls from countersign.conversations where id = ${conversationId})::text[])
      ) as calls, lateral (select status = 'rejected' as is_rejected) as kind,
      lateral (select (select actor from countersign.events where turn_id = calls.turn_id and sequence = calls.revision)) as last
    where ${isPrecedent} and ${isTwin}
      and (actor is not null or not is_rejected
        -- The last event of a background call is not the decision that rejected it.
        or (countersign.json_field(record, 'madeIn') is not null and countersign.json_field(record, 'rejection') is not null))
    order by is_rejected, number desc
  ) union all
    select record, null, false, null, true
    from unnest(countersign.pending_work(${firstTurnId})) as pending (call_id),
      lateral (select * from countersign.calls where id = call_id limit 1) as call
    where turn_id <> ${request.turnId} and ${isTwin}`);
  // Format 1 has no `rejection` in the record, but the event names the person and the result gives their reason.
  const toTwin = ({ record, actor, result, is_rejected }: (typeof rows)[number]): Twin =>
    is_rejected && actor !== null ? { rejection: { by: actor, sentence: result?.error ?? '' }, ...record } : record;
  return {
    precedents: rows.filter(({ is_pending }) => !is_pending).map(toTwin),
    pending: rows.filter(({ is_pending, record }) => is_pending && !record.invalid).map(toTwin),
  };
}

/** What a call of format 1 asked of its approvers. Its record loses that once a remembered approval covers it. */
export async function readAskedOf(
  database: Database,
  { turnId, call }: PlacedCall,
): Promise<Pick<ApprovalRequest, 'reason' | 'requirements'> | undefined> {
  const [ruled] = await database.query<{
    facts: { action: Partial<ApprovalAction> };
    content: { reason?: string } | null;
  }>(sql`
    select facts, content from countersign.events
    where turn_id = ${turnId} and call_id = ${call.id} and type = 'call.ruled' and sequence < (
      select max(sequence) from countersign.events where turn_id = ${turnId} and call_id = ${call.id} and type = 'call.approved')
    order by sequence desc limit 1`);
  return ruled && { reason: ruled.content?.reason, requirements: ruled.facts.action.requirements ?? [] };
}

/** The input before it was parsed. Format 1 kept it only in the model's message, or in the decision that edited it. */
export async function readGivenInput(database: Database, turnId: string, call: CallRecord): Promise<Json> {
  if (call.matchHash !== undefined) return call.givenInput ?? call.input;
  if (call.editedBy !== undefined) {
    const edits = await database.query<{ content: { editedInput?: Json } | null }>(sql`
      select content from countersign.events
      where turn_id = ${turnId} and type = 'decision.accepted' and sequence = (
        select max(sequence) - 1 from countersign.events where turn_id = ${turnId} and call_id = ${call.id} and type = 'call.edited')`);
    return edits[0]?.content?.editedInput ?? call.input;
  }
  if (call.messageNumber === undefined) return call.input;
  const [row] = await database.query<{ message: Partial<AssistantMessage> }>(sql`
    select message from countersign.turns join countersign.messages using (conversation_id)
    where turns.id = ${turnId} and turn_position = position and number = ${call.messageNumber - call.position - 1}`);
  const part = row?.message.parts?.find((written) => written.type === 'call' && written.callId === call.id);
  return part?.type === 'call' ? part.input : call.input;
}

interface Row extends StoredCall {
  turn_id: string;
  conversation_id: string;
  tenant: string | null;
  agent: string;
  result: StoredResult | null;
  requested_by: string | null;
  queued: DecisionRecord[] | null;
  /** The position after which the user has said more. */
  said_after: number | null;
}

export const requester = sql`(select actor from countersign.events where turn_id = calls.turn_id and sequence = 1)`;
export const queuedDecisions = sql`(
  select json_agg(record order by created_at) from countersign.decisions
  where turn_id = calls.turn_id and revision = 0 and countersign.json_field(record, 'callId') = calls.id)`;

export async function selectCalls(database: Database, condition: Sql): Promise<PlacedCall[]> {
  const rows = await database.query<Row>(sql`
    select turn_id, conversation_id, tenant, agent, record, input, given_input, original_input, preview, interactions, result,
      case when ${isWaitingCall} then ${requester} end as requested_by,
      case when ${isWaitingCall} or status in ('ready', 'awaiting-callback') then ${queuedDecisions} end as queued,
      case when ${isWaitingCall} then case when ${saidCount} > 0 then ${makerPosition} end end as said_after
    from countersign.calls where ${condition}`);
  // One at a time, since messages may hold files.
  const said = new Map<string, SaidSince>();
  for (const { conversation_id: id, said_after: after } of rows)
    if (after !== null && !said.has(`${after} ${id}`))
      said.set(`${after} ${id}`, await readSaidSince(database, id, after));
  return Promise.all(
    rows.map(async (row) => {
      const call = toCallRecord(row);
      const isEditable = call.status === 'awaiting-approval';
      return {
        call: isEditable ? { ...call, givenInput: await readGivenInput(database, row.turn_id, call) } : call,
        turnId: row.turn_id,
        conversationId: row.conversation_id,
        tenant: row.tenant ?? undefined,
        agent: row.agent,
        result: row.result ?? undefined,
        requestedBy: row.requested_by ?? undefined,
        queued: row.queued ?? undefined,
        saidSince: said.get(`${row.said_after} ${row.conversation_id}`),
      };
    }),
  );
}
