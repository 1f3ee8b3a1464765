// MCP has no idempotency key, so these rows are how a resend finds its call, on any server and after any restart.
// They are also how a repeat is known, both there and among the calls that run in their caller.
import { deriveId } from '../../core/base/hash.js';
import { isTwin, type Twin } from '../../core/ledger/call/precedents.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import type { TurnRequest } from '../../core/ledger/records/turn.js';
import type { Database } from '../database.js';
import { sql } from '../sql.js';
import { readCall } from './calls.js';
import { isOpenTurn } from './turns.js';

/** How long an outcome waits for a resend, and how long after it is collected the same call is still a repeat. */
const anHourAgo = sql`now() - interval '1 hour'`;
/** A client's word that it gave up may cross with the answer. Later than this, its request id means another request. */
const aMinuteAgo = sql`now() - interval '1 minute'`;
const maxDeletedAtOnce = 100;
const maxTwins = 100;

/** The latest call that a caller sent with some tool and input. */
export interface LatestSent {
  turnId: string;
  /** False until it is submitted, which the server that noted it may not have lived to do. */
  isRecorded: boolean;
  isOpen: boolean;
  isRecent: boolean;
  isCollected: boolean;
  call: CallRecord | null;
}

/** The calls that one caller has made through the gateway. */
export class GatewayCalls {
  constructor(
    private readonly database: Database,
    private readonly conversationId: string,
  ) {}

  /** Notes a turn that is about to be submitted. Of those that race for one `sentHash`, only one is given true. */
  async add(turnId: string, requestId: string, sentHash?: string): Promise<boolean> {
    const rows = await this.database.query(sql`
      insert into countersign.gateway_calls (turn_id, conversation_id, request_id, sent_hash)
      values (${turnId}, ${this.conversationId}, ${requestId}, ${sentHash}) on conflict do nothing returning 1`);
    return rows.length > 0;
  }

  async findLatest(sentHash: string): Promise<LatestSent | undefined> {
    const [latest] = await this.database.query<LatestSent>(sql`
      select sent.turn_id as "turnId", turns.id is not null as "isRecorded", coalesce(${isOpenTurn}, false) as "isOpen",
        exists (select from countersign.events where turn_id = turns.id and sequence = turns.sequence and at > ${anHourAgo}) as "isRecent",
        collected_at is not null as "isCollected",
        (select record from countersign.calls where turn_id = turns.id order by number limit 1) as call
      from countersign.gateway_calls as sent left join countersign.turns on turns.id = sent.turn_id
      where sent.conversation_id = ${this.conversationId} and sent_hash = ${sentHash}`);
    return latest;
  }

  /** No resend will join this turn any more. It still counts as a twin. */
  async supersede(turnId: string): Promise<void> {
    await this.database.query(sql`update countersign.gateway_calls set sent_hash = null where turn_id = ${turnId}`);
  }

  /** From now on, only this request's answer collects the outcome. */
  async awaitBy(turnId: string, requestId: string): Promise<void> {
    await this.database.query(sql`
      update countersign.gateway_calls set request_id = ${requestId} where turn_id = ${turnId} and collected_at is null`);
  }

  async collect(turnId: string, requestId: string): Promise<void> {
    await this.database.query(sql`
      with old as (
        delete from countersign.gateway_calls where turn_id = any(array(
          select turn_id from countersign.gateway_calls
          where conversation_id = ${this.conversationId} and collected_at < ${anHourAgo}
          limit ${maxDeletedAtOnce} for update skip locked))
      ) update countersign.gateway_calls set collected_at = now()
      where turn_id = ${turnId} and request_id = ${requestId} and collected_at is null`);
  }

  /** The client has given this request up, so its answer collects nothing, even if that has been sent. */
  async abandon(requestId: string): Promise<void> {
    await this.database.query(sql`
      update countersign.gateway_calls set request_id = null, collected_at = null
      where conversation_id = ${this.conversationId} and request_id = ${requestId}
        and (collected_at is null or collected_at > ${aMinuteAgo})`);
  }

  /** For a call of which a second would be neither a resend nor a repeat. */
  async forget(turnId: string): Promise<void> {
    await this.database.query(sql`delete from countersign.gateway_calls where turn_id = ${turnId}`);
  }

  /** The turn of a call that the caller made itself, by the id of either. */
  async findTurn(id: string): Promise<string | undefined> {
    const [turn] = await this.database.query<{ id: string }>(sql`
      select id from countersign.turns
      where id = coalesce((select turn_id from countersign.calls where id = ${id}), ${id})
        and conversation_id = ${this.conversationId} and not has_model and not is_undo`);
    return turn?.id;
  }

  /** The id of the call that this one needs an approval to repeat. */
  async findRepeated(callId: string): Promise<string | undefined> {
    const { approval } = (await readCall(this.database, callId))?.call ?? {};
    const id = approval?.requirements.find(({ twinId }) => twinId !== undefined)?.twinId;
    if (id === undefined) return undefined;
    const [twin] = await this.database.query<{ id: string }>(sql`
      select id from countersign.calls where id = ${id} or turn_id = ${id} order by number limit 1`);
    return twin?.id;
  }

  /** The turns whose outcomes the caller has yet to get, newest first. */
  async listUncollected(limit: number): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(sql`
      select id from countersign.gateway_calls as sent join countersign.turns on turns.id = sent.turn_id
      where sent.conversation_id = ${this.conversationId} and collected_at is null order by position desc limit ${limit}`);
    return rows.map(({ id }) => id);
  }
}

/**
 * The caller's other calls with these hashes whose outcomes it has yet to collect, or collected within the hour. The
 * call's own hashes are stored first, so of two that are ruled on at once, at least one finds the other.
 */
export async function findTwinsOfCaller(
  database: Database,
  { turnId, conversationId }: Pick<TurnRequest, 'turnId' | 'conversationId'>,
  hashes: readonly string[],
): Promise<Twin[]> {
  await database.query(sql`
    update countersign.gateway_calls set twin_hashes = twin_hashes || ${hashes}::text[]
    where turn_id = ${turnId} and not twin_hashes @> ${hashes}::text[]`);
  const rows = await database.query<{ id: string; isOpen: boolean; call: CallRecord | null }>(sql`
    select id, ${isOpenTurn} as "isOpen", (select record from countersign.calls where turn_id = turns.id order by number limit 1) as call
    from countersign.gateway_calls as sent join countersign.turns on turns.id = sent.turn_id
    where twin_hashes && ${hashes}::text[] and sent.conversation_id = ${conversationId} and id <> ${turnId}
      and (collected_at is null or collected_at > ${anHourAgo})
    order by exists (select from countersign.calls where turn_id = turns.id
        and (may_have_happened or countersign.json_field(record, 'rejection') is not null)) desc,
      exists (select from countersign.calls where turn_id = turns.id and attempts > 0) desc, position desc
    limit ${maxTwins}`);
  return rows.reverse().flatMap(({ id, isOpen, call }): Twin[] => {
    if (call !== null) return isTwin(call, hashes) ? [call] : [];
    // Its ruling is under way, so its turn has to stand for it.
    return isOpen ? [{ id, effect: 'mutating', status: 'ready', attempts: 0, createdAt: 0 }] : [];
  });
}

/** The same for a call that runs in its caller. No server knows that of a tool, so the worker is the one to note it. */
export async function findTwinsOfOwnCall(
  database: Database,
  request: TurnRequest,
  hashes: readonly string[],
): Promise<Twin[]> {
  const { turnId } = request;
  const conversationId = callerOf(request);
  await new GatewayCalls(database, conversationId).add(turnId, turnId);
  return findTwinsOfCaller(database, { turnId, conversationId }, hashes);
}

/** Notes that a caller knows whether such a call ran. A rejection is never collected, so that it counts for good. */
export async function collectOwnCall(database: Database, request: TurnRequest, call: CallRecord): Promise<void> {
  if (call.runsIn === undefined || call.rejection !== undefined) return;
  const calls = new GatewayCalls(database, callerOf(request));
  await (call.effect === 'read-only' ? calls.forget(request.turnId) : calls.collect(request.turnId, request.turnId));
}

/**
 * Calls that name no conversation count as one caller's. They do not really share one, or an approval that was
 * remembered for the conversation would cover all the users of a service.
 */
function callerOf({ isAlone, conversationId, tenant, agent, requestedBy = '' }: TurnRequest): string {
  return isAlone ? deriveId('caller', tenant, agent, requestedBy) : conversationId;
}
