import { pendingInteraction } from '../../core/ledger/call/suspensions.js';
import { isWithdrawal } from '../../core/ledger/call/withdrawals.js';
import type { Draft } from '../../core/ledger/draft.js';
import { type CallRecord, isClaimed } from '../../core/ledger/records/call.js';
import { isOpen, isUndoTurn } from '../../core/ledger/records/turn.js';
import { eventRow } from '../audit/events.js';
import { storePrompts } from '../conversations/requests.js';
import { usageRows } from '../conversations/usage.js';
import type { Database } from '../database.js';
import { isAnyHeld } from '../fleet/holds.js';
import { callLeaseMs } from '../fleet/leases.js';
import { paced } from '../fleet/pace.js';
import { pauseCovers } from '../fleet/pauses.js';
import { fromNow, join, json, nothing, type Sql, sql, timestamp } from '../sql.js';
import { checkQuotas, moveQuotas } from './quotas.js';
import { rememberedRow, rememberedTable } from './remembered.js';
import { notifyChange } from './watcher.js';

/** Whoever commits a wake-up sends it at once. The sweeper steps in if that has not happened by this time. */
const outboxHeadStartMs = 3000;

/**
 * Writes a draft in one statement, if the turn is still as the draft found it and the draft's guards hold. Returns
 * whether it did.
 */
export async function commitDraft(database: Database, draft: Draft): Promise<boolean> {
  const { turn, base, request } = draft;
  const drafts = [draft, ...draft.begun];
  const writes = [
    insert(
      sql`decisions`,
      sql`countersign.decisions (id, turn_id, revision, record)`,
      drafts.flatMap(decisionRows),
      updateDecision,
    ),
    insert(
      sql`remembered`,
      rememberedTable,
      draft.remembered.map((decision) => rememberedRow(decision, draft.call(decision.callId).askedHash)),
    ),
    revokeRemembered(draft.revoked),
    insert(sql`background`, backgroundTable, drafts.flatMap(backgroundRows), updateBackground),
    markTold(draft),
    insert(sql`compactions`, sql`countersign.compactions`, compactionRows(draft)),
    storePrompts(draft),
    isOpen(turn.status) ? nothing : oweHooks,
    insert(
      sql`outbox`,
      sql`countersign.outbox (turn_id, sequence, kind, task_queue, due_at)`,
      drafts.flatMap(outboxRows),
    ),
  ];
  // Listeners poll as well. NOTIFY serialises commits, so it is kept for the changes that someone is waiting on.
  const isAwaited =
    drafts.some(({ outbox }) => outbox.length > 0) || draft.decisions.size > 0 || draft.text !== base.text;
  const rows = await database.query(sql`
    with turn as (
      select ${request.turnId}::text as id, ${turn.sequence}::integer as sequence where ${commitWithBegun(draft)}
    ) ${join(writes, ' ')}
    select ${isAwaited ? notifyChange() : sql`1`} ${moveQuotas(draft)} from turn`);
  return rows.length > 0;
}

/** `case` fixes the order: a turn's row is made only if the change that begins it has been taken, and before its events. */
function commitWithBegun(draft: Draft): Sql {
  return draft.begun.reduce((earlier, begun) => {
    const { turnId, conversationId, createdAt } = begun.request;
    const made = sql`countersign.begin_turn(
      ${turnId}, ${conversationId}, ${draft.request.turnId}, ${json(begun.request)}, ${timestamp(createdAt)},
      ${isUndoTurn(begun.request)})`;
    return sql`case when not (${earlier}) then false when ${made} then ${commitCore(begun)} end`;
  }, commitCore(draft));
}

/** What nearly every change writes. Planning that costs more than running it, and Postgres keeps a function's plans. */
function commitCore(draft: Draft): Sql {
  const { turn, base, request } = draft;
  return sql`countersign.commit_draft_2(
    ${checkGuards(draft)}, ${request.turnId}, ${base.turn.hash},
    ${turn.status}, ${turn.sequence}, ${turn.hash}, ${json(turn)}, ${json(draft.text === base.text ? undefined : draft.text)},
    array[${join(draft.events.map(eventRow))}]::countersign.draft_event[],
    array[${join([...draft.calls.values()].map((call) => callRow(draft, call)))}]::countersign.draft_call_2[],
    array[${join(messageRows(draft))}]::countersign.draft_message[],
    array[${join(usageRows(draft))}]::countersign.draft_usage[]
  )`;
}

function checkGuards(draft: Draft): Sql {
  const { guards, told, calls, request, base } = draft;
  const checks = [...guards.toolsNotPaused].map((tool) => sql`not exists (${pauseCovers({ ...request, tool })})`);
  // A hold, like a pause, is there to stop calls, and so is a withdrawal.
  const claimed = [...calls.values()].filter(
    (call) => call.attempts > (base.calls.get(call.id)?.attempts ?? 0) && !isWithdrawal(draft.turn, call),
  );
  if (claimed.length > 0) checks.push(sql`not ${isAnyHeld(claimed.map(({ id }) => id))}`);
  // The row lock orders this against a new turn of the conversation, which updates the same row. Turns
  // without a model take positions too, but add nothing to the transcript.
  if (guards.lastInConversation) {
    checks.push(sql`exists (
      select from countersign.conversations where id = ${request.conversationId} and last_position = ${base.position} + (
        select count(*) from countersign.turns
        where conversation_id = ${request.conversationId} and position > ${base.position} and not has_model
      ) for update
    )`);
  }
  const rootId = guards.family && (request.origin?.rootTurnId ?? request.turnId);
  if (guards.family !== undefined)
    checks.push(
      sql`countersign.digest_family(${rootId}, ${request.turnId}, ${guards.family.tool}) = ${guards.family.digest}`,
    );
  checks.push(...checkQuotas(draft));
  const familyLock = guards.family && (request.origin ?? request).conversationId;
  if (told.length > 0) {
    checks.push(sql`(select count(*) from (
      select from countersign.background_calls where call_id = any(${told}) and told_at is null order by call_id for update
    ) as untold) = ${told.length}`);
  }
  if (checks.length === 0) return sql`true`;
  // The locks come first, so that what the checks find still holds when the claim commits.
  return sql`case when countersign.lock_for_claim(${request.turnId}, ${familyLock}) then ${join(checks, ' and ')} else false end`;
}

const backgroundTable = sql`countersign.background_calls
  (call_id, conversation_id, turn_id, made_in, makers, depth, is_due, told_at)`;
const updateBackground = sql`on conflict (call_id) do update set is_due = excluded.is_due, told_at = excluded.told_at`;

/** A row is written when its call moves, and once more when the call is answered. */
function backgroundRows({ request: { background, turnId, conversationId }, calls, base }: Draft): Sql[] {
  if (background === undefined) return [];
  const isNews = ({ id, parentId, report }: CallRecord): boolean =>
    parentId === undefined && (!base.calls.has(id) || base.calls.get(id)?.report !== report);
  return [...calls.values()].filter(isNews).map(
    ({ id, report }) => sql`(
      ${id}, ${conversationId}, ${turnId}, ${background.madeIn}, ${background.makers}::text[], ${background.depth}::integer,
      ${report === 'due'}::boolean, ${report === 'needless' ? 0 : undefined}::integer
    )`,
  );
}

function markTold({ told, request, base }: Draft): Sql {
  if (told.length === 0) return nothing;
  return sql`, told as (
    update countersign.background_calls set follow_up_id = ${request.turnId}, told_at = ${base.position}
    where call_id = any(${told}) and exists (select from turn)
  )`;
}

function revokeRemembered(callIds: readonly string[]): Sql {
  if (callIds.length === 0) return nothing;
  return sql`, revoked as (
    delete from countersign.remembered_decisions where call_id = any(${callIds}) and exists (select from turn)
  )`;
}

function insert(name: Sql, table: Sql, rows: Sql[], onConflict = nothing): Sql {
  if (rows.length === 0) return nothing;
  return sql`, ${name} as (
    insert into ${table} select * from (values ${join(rows)}) as given where exists (select from turn) ${onConflict}
  )`;
}

function callRow(draft: Draft, call: CallRecord): Sql {
  const { turnId, tenant, agent, origin } = draft.request;
  const { conversationId } = origin ?? draft.request;
  const {
    input: _input,
    givenInput: _givenInput,
    originalInput: _originalInput,
    preview: _preview,
    interactions: _interactions,
    ...record
  } = call;
  // Turns without a model run side by side, so a twin may be made in the conversation while a doubt is still open.
  const isUnsure = call.mayHaveHappened || call.status === 'in-doubt';
  const stored = draft.base.calls.get(call.id);
  // Content is sent only when it changes, so a change of status costs the same whatever the input's size.
  const changed = (key: 'input' | 'givenInput' | 'originalInput' | 'preview' | 'interactions'): Sql =>
    json(call[key] === stored?.[key] ? undefined : (call[key] ?? null));
  return sql`(
    ${call.id}, ${turnId}, ${conversationId}, ${tenant}, ${agent}, ${call.tool}, ${call.status}, ${call.inputHash},
    ${call.revision}::integer, ${call.attempts}::integer, ${isUnsure}::boolean,
    ${isClaimed(call) ? fromNow(callLeaseMs) : sql`null::timestamptz`}, ${json(record)},
    ${changed('input')}, ${changed('originalInput')}, ${changed('preview')}, ${json(draft.results.get(call.id))},
    ${json(draft.outputs.get(call.id))}, ${changed('interactions')}, ${origin?.rootTurnId},
    ${pendingInteraction(call, 'agent')?.turnId}, ${changed('givenInput')}, ${call.matchHash}, ${call.askedHash}
  )`;
}

function messageRows({ messages, request, base }: Draft): Sql[] {
  return [...messages].map(
    ([number, message]) =>
      sql`(${request.conversationId}, ${base.position}::integer, ${number}::integer, ${message.role}, ${json(message)})`,
  );
}

function compactionRows({ compaction, request }: Draft): Sql[] {
  if (compaction === undefined) return [];
  const { through, characters } = compaction;
  return [
    sql`(${request.conversationId}, ${through[0]}::integer, ${through[1]}::integer, ${characters}::integer, ${json(compaction)})`,
  ];
}

// A turn that has ended may have no activity left to fire its hooks.
const oweHooks = sql`, hooks as (
  update countersign.hook_cursors set owed = turn.sequence from turn where turn_id = turn.id
)`;

const updateDecision = sql`on conflict (id, turn_id) do update set revision = excluded.revision, record = excluded.record`;

function decisionRows({ decisions, request }: Draft): Sql[] {
  return [...decisions.values()].map(
    (decision) => sql`(${decision.decisionId}, ${request.turnId}, ${decision.revision}::integer, ${json(decision)})`,
  );
}

function outboxRows({ outbox, request }: Draft): Sql[] {
  return outbox.map(({ turnId, sequence, kind }) => {
    const dueAt = kind === 'notification' ? sql`now()` : fromNow(paced(outboxHeadStartMs));
    return sql`(${turnId}, ${sequence}::integer, ${kind}, ${request.taskQueue}, ${dueAt})`;
  });
}
