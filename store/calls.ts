import type { CallRecord, WaitingStatus } from '../core/call.js';
import type { StoredResult } from '../core/ledger/output-window.js';
import type { Database } from './database.js';
import { type StoredCall, toCallRecord } from './load.js';
import { andEqual, nothing, type Sql, sql } from './sql.js';

/** A call, with where it belongs. */
export interface PlacedCall {
  call: CallRecord;
  turnId: string;
  conversationId: string;
  tenant?: string;
  agent: string;
  result?: StoredResult;
}

export interface WaitingFilter {
  /** With the calls of its sub-agents. */
  turnId?: string;
  /** Only the calls of this turn's sub-agents. */
  rootTurnId?: string;
  tenant?: string;
  agent?: string;
  tool?: string;
  status?: WaitingStatus;
  /** The id of the last call of the page before. */
  after?: string;
  limit: number;
}

// Spelled out, because Postgres uses a partial index only for a condition that it can see.
export const isWaitingCall = sql`status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt')`;

export async function readCall(database: Database, callId: string): Promise<PlacedCall | undefined> {
  return (await selectCalls(database, sql`id = ${callId}`))[0];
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
export async function listRelatedCalls(
  database: Database,
  rootTurnId: string,
  exceptTurnId: string,
): Promise<CallRecord[]> {
  const rows = await database.query<StoredCall>(sql`
    select record, input from countersign.calls
    where (turn_id = ${rootTurnId} or root_turn_id = ${rootTurnId}) and turn_id <> ${exceptTurnId} order by number`);
  return rows.map(toCallRecord);
}

export function listCallsOfTurn(database: Database, turnId: string): Promise<PlacedCall[]> {
  return selectCalls(database, sql`turn_id = ${turnId} order by number`);
}

export function listWaitingCalls(database: Database, filter: WaitingFilter): Promise<PlacedCall[]> {
  const { turnId, rootTurnId, tenant, agent, tool, status, after, limit } = filter;
  // The schema says why the unfiltered list needs a condition of its own.
  const isFiltered = [turnId, rootTurnId, tenant, agent, tool, status].some((value) => value !== undefined);
  return selectCalls(
    database,
    sql`${isWaitingCall} ${isFiltered ? nothing : sql`and number > 0`}
      ${turnId === undefined ? nothing : sql`and (turn_id = ${turnId} or root_turn_id = ${turnId})`}
      ${andEqual(sql`root_turn_id`, rootTurnId)} ${andEqual(sql`tenant`, tenant)} ${andEqual(sql`agent`, agent)}
      ${andEqual(sql`tool`, tool)} ${andEqual(sql`status`, status)}
      ${after === undefined ? nothing : sql`and number > (select number from countersign.calls where id = ${after})`}
    order by number limit ${limit}`,
  );
}

/** Whether the conversation has a call with this input of which the model was told that its outcome is unknown. */
export async function repeatsDoubt(database: Database, conversationId: string, inputHash: string): Promise<boolean> {
  const rows = await database.query(sql`
    select 1 from countersign.calls
    where conversation_id = ${conversationId} and input_hash = ${inputHash} and may_have_happened limit 1`);
  return rows.length > 0;
}

interface Row extends StoredCall {
  turn_id: string;
  conversation_id: string;
  tenant: string | null;
  agent: string;
  result: StoredResult | null;
}

async function selectCalls(database: Database, condition: Sql): Promise<PlacedCall[]> {
  const rows = await database.query<Row>(sql`
    select turn_id, conversation_id, tenant, agent, record, input, original_input, preview, interactions, result
    from countersign.calls where ${condition}`);
  return rows.map((row) => ({
    call: toCallRecord(row),
    turnId: row.turn_id,
    conversationId: row.conversation_id,
    tenant: row.tenant ?? undefined,
    agent: row.agent,
    result: row.result ?? undefined,
  }));
}
