import { CountersignError, quote } from '../../core/base/errors.js';
import { hashJson, mintId } from '../../core/base/hash.js';
import type { Via } from '../../core/base/identity.js';
import { limits } from '../../core/base/limits.js';
import { chainEvent, emptyChain } from '../../core/ledger/records/events.js';
import { noUsage } from '../../core/ledger/records/model.js';
import type { ParsedStart, TurnRecord, TurnRequest } from '../../core/ledger/records/turn.js';
import { describeRequest } from '../../core/ledger/turn/lifecycle.js';
import { eventColumns, eventRow } from '../audit/events.js';
import { type Database, sqlState, uniqueViolation } from '../database.js';
import { wasPruned } from '../retention/prune.js';
import { json, nothing, sql, timestamp } from '../sql.js';
import { isOpenTurn, readTurn, type StoredTurn } from './turns.js';

export interface Placement {
  turnId: string;
  taskQueue: string;
  namespace: string;
  origin?: TurnRequest['origin'];
  trace?: TurnRequest['trace'];
}

interface Conversation {
  tenant: string | null;
  last_position: number;
  is_busy: boolean;
  is_full: boolean;
}

/** The turn that a user started has all the sub-agents that it may. Nothing was written. */
export class TooManySubAgents extends Error {}

const maxRecordRaces = 100;

/** Records a turn, which fixes its place in its conversation. A turn that exists is returned as it is. */
export async function recordTurn(
  database: Database,
  start: ParsedStart,
  placement: Placement,
): Promise<StoredTurn & { isNew: boolean }> {
  const { turnId, taskQueue, namespace, origin, trace } = placement;
  const { agent, message, settings, data, requestedBy, conversationId = mintId('conversation') } = start;
  for (let race = 0; race < maxRecordRaces; race++) {
    const conversation =
      start.conversationId === undefined
        ? undefined
        : await readConversation(database, conversationId, start.calls === undefined);
    const subAgentNumber = origin && (await nextSubAgentNumber(database, origin.rootTurnId));
    const objection =
      (subAgentNumber ?? 0) > limits.subAgents
        ? new TooManySubAgents()
        : conversation && findObjection(start, conversation);
    if (objection === undefined) {
      const tenant = start.tenant ?? conversation?.tenant ?? undefined;
      const content = {
        message,
        calls: start.calls,
        isAlone: (start.calls !== undefined && start.conversationId === undefined) || undefined,
        isFollowUp: start.isFollowUp,
        attachments: start.attachments,
        settings,
        data,
        interrupts: start.ifBusy === 'interrupt' || undefined,
      };
      const request = {
        turnId,
        conversationId,
        agent,
        tenant,
        requestedBy,
        taskQueue,
        origin,
        trace,
        ...content,
        createdAt: Date.now(),
      };
      // "Not busy" was true at one position, so a turn that refuses to queue must take the very next.
      const after = start.ifBusy === 'reject' ? (conversation?.last_position ?? 0) : undefined;
      const recorded = await insertTurn(
        database,
        request,
        { namespace, after, subAgentNumber },
        start.via ?? undefined,
      );
      if (recorded !== undefined) return { ...recorded, isNew: true };
    }
    const existing = await readTurn(database, turnId);
    if (existing !== undefined) return { ...checkSameTurn(existing, start), isNew: false };
    if (await wasPruned(database, turnId)) {
      const message = `Turn ${quote(turnId)} has already run, and its record was pruned. Give a new turn its own turnId.`;
      throw new CountersignError('conflict', message);
    }
    if (objection !== undefined) throw objection;
  }
  throw new CountersignError(
    'busy',
    `Conversation ${quote(conversationId)} is taking too many turns at once. Try again.`,
  );
}

/**
 * Turns with and without a model are counted apart, so that many waiting calls do not shut a user out. Follow-ups are not
 * counted, since a user cannot know when one runs.
 */
async function readConversation(database: Database, id: string, hasModel: boolean): Promise<Conversation | undefined> {
  const open = sql`countersign.turns where conversation_id = ${id} and ${isOpenTurn}
    and has_model = ${hasModel} and not is_follow_up`;
  const most = sql`${limits.queuedTurnsPerConversation}::integer`;
  // Counting at each start would make a long queue cost its square. So it is left until there has been room for too many.
  const [conversation] = await database.query<Conversation>(sql`
    select tenant, last_position, first.position is not null as is_busy,
      case when last_position - first.position >= ${most} then (select count(*) from ${open}) > ${most} else false end as is_full
    from countersign.conversations left join (select position from ${open} order by position limit 1) as first on true
    where id = ${id}`);
  return conversation;
}

async function nextSubAgentNumber(database: Database, rootTurnId: string): Promise<number> {
  const [row] = await database.query<{ last: number | null }>(sql`
    select max(sub_agent_number) as last from countersign.turns where root_turn_id = ${rootTurnId}`);
  return (row?.last ?? 0) + 1;
}

function findObjection({ conversationId, tenant, ifBusy }: ParsedStart, conversation: Conversation): Error | undefined {
  const subject = `Conversation ${quote(conversationId)}`;
  if (tenant !== undefined && tenant !== conversation.tenant) {
    const message = `${subject} does not belong to tenant ${quote(tenant)}, and a tenant cannot change. Use another conversationId.`;
    return new CountersignError('conflict', message);
  }
  if (ifBusy === 'reject' && conversation.is_busy) {
    return new CountersignError(
      'busy',
      `${subject} is busy with another turn. Wait for it, or set ifBusy to 'queue' or 'interrupt'.`,
    );
  }
  if (ifBusy !== 'interrupt' && conversation.is_full) {
    const message = `${subject} has ${limits.queuedTurnsPerConversation} turns queued, the most allowed. Wait, or cancel some.`;
    return new CountersignError('limit_exceeded', message);
  }
  return undefined;
}

async function insertTurn(
  database: Database,
  request: TurnRequest,
  { namespace, after, subAgentNumber }: { namespace: string; after?: number; subAgentNumber?: number },
  via: Via | undefined,
): Promise<StoredTurn | undefined> {
  const { turnId, conversationId, agent, tenant, origin, createdAt } = request;
  const event = chainEvent(emptyChain, {
    turnId,
    tenant,
    at: createdAt,
    type: 'turn.requested',
    ...describeRequest(request, { via }),
  });
  const turn: TurnRecord = { status: 'pending', sequence: 1, hash: event.hash, steps: 0, messages: 0, usage: noUsage };
  try {
    const [row] = await database.query<{ position: number }>(sql`
      with conversation as (
        insert into countersign.conversations (id, tenant, last_position) values (${conversationId}, ${tenant}, 1)
        on conflict (id) do update set last_position = conversations.last_position + 1
        where conversations.tenant is not distinct from excluded.tenant
          ${after === undefined ? nothing : sql`and conversations.last_position = ${after}`}
        returning last_position
      ), event as (
        insert into countersign.events (${eventColumns})
        select * from (values ${eventRow(event)}) as given where exists (select from conversation)
      )
      insert into countersign.turns
        (id, conversation_id, position, tenant, agent, namespace, status, sequence, hash, request, record, created_at,
          parent_turn_id, root_turn_id, sub_agent_number, has_model, is_follow_up)
      select ${turnId}, ${conversationId}, last_position, ${tenant}, ${agent}, ${namespace}, ${turn.status}, 1, ${turn.hash},
        ${json(request)}, ${json(turn)}, ${timestamp(createdAt)}, ${origin?.turnId}, ${origin?.rootTurnId},
        ${subAgentNumber}::integer, ${request.calls === undefined}, ${request.isFollowUp ?? false}
      from conversation returning position`);
    if (row !== undefined) return { request, position: row.position, turn, text: '' };
  } catch (error) {
    if (sqlState(error) !== uniqueViolation) throw error;
  }
  // A statement whose reply was lost is sent again, and is then refused because of its own turn.
  const own = await database.query(sql`
    select from countersign.events where turn_id = ${turnId} and sequence = 1 and hash = ${event.hash}`);
  return own.length > 0 ? readTurn(database, turnId) : undefined;
}

function checkSameTurn(existing: StoredTurn, start: ParsedStart): StoredTurn {
  const { request } = existing;
  // A turn inherits its tenant only through a conversation that it names.
  const tenant = start.tenant ?? (start.conversationId === undefined ? undefined : request.tenant);
  const given = { ...start, tenant, conversationId: start.conversationId ?? request.conversationId };
  const content = request.erased ? [] : (['calls', 'message', 'attachments'] as const);
  const difference = (['agent', 'tenant', 'conversationId', ...content] as const).find(
    (key) => hashJson([given[key]]) !== hashJson([request[key]]),
  );
  if (difference === undefined) return existing;
  throw new CountersignError(
    'conflict',
    `Turn ${quote(request.turnId)} was already started with another ${difference === 'calls' ? 'tool or input' : difference}. Give a new turn its own turnId.`,
  );
}
