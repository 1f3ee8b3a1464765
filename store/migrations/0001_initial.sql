-- oldest-code: 1
--
-- Content is `json`, not `jsonb` or `text`: only `json` holds NUL and broken Unicode. A `record` column is the whole
-- of a row's changing state; the plain columns beside it repeat the parts that are searched.

create table countersign.conversations (
  id text primary key,
  tenant text,
  -- Orders lists and pages them.
  number bigint generated always as identity unique,
  -- A turn takes a position, and so does each append, import and clear.
  last_position integer not null,
  -- Goes up whenever messages that existed change or stop counting. Caches of the transcript are keyed on it.
  generation integer not null default 0,
  cleared_position integer not null default 0,
  -- With the last events of its turns, this says how long it has been idle.
  appended_at timestamptz not null default now(),
  created_at timestamptz not null default now()
);
create index conversations_of_tenant on countersign.conversations (tenant, number);

-- The changes that were made under an idempotency key, each with a hash of what was asked.
create table countersign.conversation_changes (
  conversation_id text not null,
  key text not null,
  hash text not null,
  primary key (conversation_id, key)
);

create table countersign.turns (
  id text primary key,
  conversation_id text not null references countersign.conversations,
  position integer not null,
  tenant text,
  agent text not null,
  -- The Temporal namespace of its workflow. A sweeper mends only the turns of its own.
  namespace text not null,
  -- For the turn of a sub-agent: the turn that waits for it, and the one that a user started.
  parent_turn_id text,
  root_turn_id text,
  -- Its place among the sub-agents of that turn, from 1. Two that race for the last place cannot both have it.
  sub_agent_number integer,
  status text not null,
  -- The number and hash of its last event. Every change to the turn is a compare-and-set on the hash.
  sequence integer not null,
  hash text not null,
  request json not null,
  record json not null,
  text json not null default '""',
  -- The number of its last delta, and the rank of the latest attempt at a step that wrote one.
  last_delta integer not null default 0,
  streamed_by bigint[] not null default '{}',
  created_at timestamptz not null,
  unique (conversation_id, position)
);
create index turns_open on countersign.turns (conversation_id, position)
  where status in ('pending', 'queued', 'running', 'ending');
create index turns_of_agent on countersign.turns (agent);
create unique index turns_of_root on countersign.turns (root_turn_id, sub_agent_number) where root_turn_id is not null;
create index turns_unattended on countersign.turns (created_at) where status in ('pending', 'ending');

create table countersign.messages (
  conversation_id text not null,
  turn_position integer not null,
  number integer not null,
  role text,
  message json not null,
  primary key (conversation_id, turn_position, number)
);

-- Summaries that stand for a conversation's messages up to a place, and for so many characters of what follows it.
create table countersign.compactions (
  conversation_id text not null,
  turn_position integer not null,
  number integer not null,
  characters integer not null,
  record json not null,
  primary key (conversation_id, turn_position, number, characters)
);

-- Only for turns whose agent has hooks: the last event that they fired for, and the last since the turn ended.
create table countersign.hook_cursors (
  turn_id text primary key,
  agent text not null,
  task_queue text not null,
  fired integer not null default 0,
  owed integer not null default 0,
  holder text not null,
  held_until timestamptz not null
);
create index hook_cursors_owed on countersign.hook_cursors (task_queue) where owed > fired;

create table countersign.deltas (
  turn_id text not null,
  -- The event that it follows.
  sequence integer not null,
  number integer not null,
  at timestamptz not null default now(),
  delta json not null,
  primary key (turn_id, sequence, number)
);
create index deltas_by_age on countersign.deltas (at);

-- In both tables of usage, no tenant is written as the empty one.
create table countersign.usage (
  turn_id text not null,
  sequence integer not null,
  step integer not null,
  conversation_id text not null,
  tenant text not null,
  at timestamptz not null,
  input numeric not null,
  output numeric not null,
  total numeric not null,
  cache_read numeric not null,
  cache_write numeric not null,
  reasoning numeric not null,
  cost numeric not null,
  rolled_up boolean not null default false,
  primary key (turn_id, sequence)
);
create index usage_of_conversation on countersign.usage (conversation_id);
create index usage_by_time on countersign.usage (at, tenant);
create index usage_to_roll_up on countersign.usage (at) where not rolled_up;

create table countersign.usage_by_hour (
  tenant text not null,
  at timestamptz not null,
  input numeric not null,
  output numeric not null,
  total numeric not null,
  cache_read numeric not null,
  cache_write numeric not null,
  reasoning numeric not null,
  cost numeric not null,
  primary key (tenant, at)
);
create index usage_by_hour_by_time on countersign.usage_by_hour (at);

create table countersign.calls (
  id text primary key,
  -- Orders lists and pages them.
  number bigint generated always as identity,
  turn_id text not null references countersign.turns,
  -- For a call of a sub-agent, these two are of the turn that a user started.
  root_turn_id text,
  conversation_id text not null,
  tenant text,
  agent text not null,
  tool text not null,
  status text not null,
  input_hash text not null,
  revision integer not null,
  attempts integer not null,
  may_have_happened boolean not null,
  lease_until timestamptz,
  -- The turn of the sub-agent that it waits for.
  awaited_turn_id text,
  record json not null,
  input json,
  original_input json,
  preview json,
  interactions json,
  result json,
  -- The whole output, when the result is only a window on it.
  output json
);
create index calls_of_tool on countersign.calls (tool);
create index calls_of_turn on countersign.calls (turn_id, revision);
create index calls_of_root on countersign.calls (root_turn_id) where root_turn_id is not null;
-- After a burst the planner takes all of these for empty, and may read any one whole. So most have a condition that is
-- always true, and that only the statements meant for them imply.
create index calls_waiting on countersign.calls (number)
  where number > 0 and status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_waiting_of_tenant on countersign.calls (tenant, number) include (revision)
  where (tenant is not null or revision > 0)
    and status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_waiting_by_status on countersign.calls (status, number)
  where status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_waiting_of_agent on countersign.calls (agent, number)
  where agent is not null and status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_waiting_of_tool on countersign.calls (tool, number)
  where tool is not null and status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_unsure on countersign.calls (conversation_id, input_hash) where may_have_happened;

create table countersign.conversation_state (
  conversation_id text not null,
  key text not null,
  value json not null,
  version text not null,
  primary key (conversation_id, key)
);

create table countersign.events (
  turn_id text not null,
  sequence integer not null,
  at timestamptz(3) not null,
  type text not null,
  tenant text,
  call_id text,
  actor text,
  facts json not null,
  content json,
  salt text,
  content_hash text,
  hash text not null,
  primary key (turn_id, sequence)
);
-- For the audit log. Only the first takes every event, and it grows at one end.
create index events_by_time on countersign.events (at);
create index events_of_tenant on countersign.events (tenant, at) where tenant is not null;
create index events_of_actor on countersign.events (actor, at) where actor is not null;
create index events_unusual on countersign.events (type, at) where type not in (
  'turn.requested', 'turn.started', 'turn.ended', 'step.completed',
  'call.requested', 'call.ruled', 'call.ready', 'call.running', 'call.completed'
);
create index events_deciding on countersign.events (call_id)
  where type in ('decision.accepted', 'decision.refused', 'decision.revoked');

create table countersign.decisions (
  id text not null,
  turn_id text not null,
  -- 0 while it is sent and not yet judged.
  revision integer not null,
  record json not null,
  created_at timestamptz not null default now(),
  primary key (id, turn_id)
);
create index decisions_of_turn on countersign.decisions (turn_id);

create table countersign.remembered_decisions (
  id text primary key,
  -- A hash of the tenant, the scope, the tool and the input or key that it covers.
  match text not null,
  tenant text,
  record json not null,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  call_id text not null
);
create index remembered_decisions_by_match on countersign.remembered_decisions (match);
create index remembered_decisions_of_call on countersign.remembered_decisions (call_id);

create table countersign.pauses (
  -- A hash of the three below, of which null means any.
  id text primary key,
  tenant text,
  agent text,
  tool text,
  record json not null
);

create table countersign.outbox (
  turn_id text not null,
  sequence integer not null,
  kind text not null,
  task_queue text not null,
  due_at timestamptz not null,
  attempts integer not null default 0,
  primary key (turn_id, sequence, kind)
);
create index outbox_due on countersign.outbox (kind, due_at);
create index outbox_of_queue on countersign.outbox (task_queue, due_at) where kind = 'notification';

-- The outbox is nearly empty whenever Postgres takes its statistics. Left to those, it would read and sort a whole backlog
-- for each batch, so these two forbid sorting.
create function countersign.due_wake_ups(its_namespace text, its_kind text, most integer)
returns table (place tid, due_at timestamptz) language sql stable set enable_sort = off as $$
  select ctid, due_at from countersign.outbox
  where kind = its_kind and due_at <= now() and (select namespace = its_namespace from countersign.turns where id = turn_id)
  order by due_at limit most
$$;

create function countersign.queued_notifications(its_namespace text, its_task_queue text, most integer)
returns table (turn_id text, sequence integer) language sql stable set enable_sort = off as $$
  select turn_id, sequence from countersign.outbox
  where kind = 'notification' and task_queue = its_task_queue
    and (select namespace = its_namespace from countersign.turns where id = turn_id)
  order by due_at limit most
$$;

create table countersign.tokens (
  id text primary key,
  -- Orders lists and pages them.
  number bigint generated always as identity,
  -- SHA-256 of the secret, here and in sessions.
  hash text not null unique,
  tenant text,
  record json not null,
  expires_at timestamptz not null,
  revoked_at timestamptz
);

create table countersign.sessions (
  hash text primary key,
  credential_id text not null,
  record json not null,
  expires_at timestamptz not null
);
create index sessions_of_credential on countersign.sessions (credential_id);
create index sessions_by_expiry on countersign.sessions (expires_at);

-- The agents of the last worker to start on each task queue, for the console.
create table countersign.agents (
  namespace text not null,
  task_queue text not null,
  record json not null,
  primary key (namespace, task_queue)
);

-- The receivers that a task queue's workers have: names and filters, and no address or secret.
create table countersign.subscriptions (
  namespace text not null,
  task_queue text not null,
  name text not null,
  record json not null,
  held_until timestamptz not null,
  primary key (namespace, task_queue, name)
);

-- A notification that has not reached one receiver. Its content is read from the ledger at each try.
create table countersign.deliveries (
  id text collate "C" primary key,
  namespace text not null,
  task_queue text not null,
  receiver text not null,
  type text not null,
  turn_id text not null,
  sequence integer not null,
  call_id text,
  tenant text,
  at timestamptz not null,
  queued_at timestamptz not null default now(),
  -- Null once it has failed.
  due_at timestamptz default now(),
  attempts integer not null default 0,
  failures integer not null default 0,
  error text
);
create index deliveries_due on countersign.deliveries (namespace, task_queue, receiver, due_at, id)
  where due_at is not null;
create index deliveries_pending on countersign.deliveries (queued_at) where due_at is not null;
create index deliveries_failed on countersign.deliveries (queued_at) where due_at is null;

create table countersign.leases (
  name text primary key,
  holder text not null,
  held_until timestamptz not null
);

-- The roots that have a tear-down to come. The host is empty for a shared volume.
create table countersign.workspaces (
  host text not null,
  root text not null,
  agent text not null,
  -- The last conversation to use it, and the others that had an open turn then.
  conversations text[] not null,
  record json not null,
  used_at timestamptz not null,
  closing_until timestamptz,
  primary key (host, root)
);

-- Limits. A bucket is full when it has as many permits as its size. While work waits for a bucket, its permits count
-- until offer_permits deletes them, which hands their room to that work at once: so nothing can jump the queue.
create table countersign.permits (
  -- An attempt that runs, or a ticket that has been offered the permit.
  holder text not null,
  bucket text not null,
  -- A leased permit is renewed while its work runs. Any other counts for a fixed time.
  is_leased boolean not null,
  held_until timestamptz not null,
  primary key (holder, bucket)
);
create index permits_of_bucket on countersign.permits (bucket, held_until);
create index permits_by_expiry on countersign.permits (held_until);

-- One tenant's queue for one set of buckets. Lanes are served in rotation.
create table countersign.limit_lanes (
  id text primary key,
  buckets text[] not null,
  sizes integer[] not null,
  served_at timestamptz not null
);

create table countersign.limit_tickets (
  id text primary key,
  number bigint generated always as identity,
  lane text not null,
  turn_id text not null,
  call_id text,
  polls boolean not null,
  -- Both are null while it waits. An offer is delivered again until it is taken up or lapses.
  offered_until timestamptz,
  deliver_at timestamptz
);
create index limit_tickets_waiting on countersign.limit_tickets (lane, number) where deliver_at is null;
create index limit_tickets_offered on countersign.limit_tickets (deliver_at) where deliver_at is not null;

-- Counting and taking must not interleave, and one plain statement cannot see what was committed while it waited for
-- a lock. Hence functions: each is still one statement to its caller, so a frozen worker holds nothing.
create function countersign.lock_limits() returns timestamptz language plpgsql as $$
begin
  -- For this transaction only, so that the lock is not held while the disk syncs. Any later commit flushes it.
  perform set_config('synchronous_commit', 'off', true);
  insert into countersign.leases values ('limits', '', now()) on conflict (name) do update set held_until = now();
  return clock_timestamp();
end $$;

-- No worker could renew while the server was down, so each lease gets a full term from the time it came back.
create function countersign.is_in_grace(lease_ms integer) returns boolean language sql stable
  as $$ select pg_postmaster_start_time() > now() - lease_ms * interval '1 millisecond' $$;

create function countersign.take_permits(
  ticket text, turn text, call text, is_polling boolean, taker text, its_lane text,
  wanted text[], their_sizes integer[], periods_ms float8[], lease_ms integer
) returns text language plpgsql as $$
declare
  moment timestamptz := countersign.lock_limits();
  in_grace boolean := countersign.is_in_grace(lease_ms);
  is_awaited boolean;
  full_bucket text;
begin
  -- The statement was sent again after its reply was lost.
  if exists (select from countersign.permits where holder = taker) then return null; end if;
  for place in 1 .. cardinality(wanted) loop
    continue when exists (
      select from countersign.permits where holder = ticket and bucket = wanted[place] and held_until > moment
    );
    is_awaited := exists (select from countersign.limit_lanes where wanted[place] = any(buckets));
    if their_sizes[place] <= (
      select count(*) from countersign.permits
      where bucket = wanted[place] and (held_until > moment or is_awaited or (is_leased and in_grace))
    ) then
      full_bucket := wanted[place];
      exit;
    end if;
  end loop;

  if full_bucket is null then
    delete from countersign.limit_tickets where id = ticket;
    delete from countersign.permits where holder = ticket and bucket = any(wanted) and held_until > moment;
    insert into countersign.permits
      select taker, id, period_ms is null, moment + coalesce(period_ms, lease_ms) * interval '1 millisecond'
      from unnest(wanted, periods_ms) as given (id, period_ms);
  else
    insert into countersign.limit_lanes values (its_lane, wanted, their_sizes, moment)
      on conflict (id) do update set buckets = excluded.buckets, sizes = excluded.sizes
      where (limit_lanes.buckets, limit_lanes.sizes) <> (excluded.buckets, excluded.sizes);
    insert into countersign.limit_tickets (id, lane, turn_id, call_id, polls)
      values (ticket, its_lane, turn, call, is_polling)
      on conflict (id) do update set lane = excluded.lane, offered_until = null, deliver_at = null;
  end if;
  update countersign.permits set held_until = '-infinity' where holder = ticket;
  return full_bucket;
end $$;

create function countersign.offer_permits(its_namespace text, offer_ms integer, lease_ms integer)
returns setof countersign.limit_tickets language plpgsql as $$
declare
  moment timestamptz;
  in_grace boolean := countersign.is_in_grace(lease_ms);
  freed text[];
  filled text[] := '{}';
  served countersign.limit_lanes;
  head countersign.limit_tickets;
  full_bucket text;
  has_offered boolean;
begin
  if not exists (select from countersign.permits where held_until <= now())
    and not exists (select from countersign.limit_tickets where deliver_at <= now()) then return; end if;
  moment := countersign.lock_limits();
  with expired as (
    delete from countersign.permits where held_until <= moment and not (is_leased and in_grace) returning bucket
  ) select array_agg(distinct bucket) into freed from expired;

  loop
    has_offered := false;
    for served in select * from countersign.limit_lanes where buckets && freed order by served_at loop
      continue when served.buckets && filled;
      select given.id into full_bucket from unnest(served.buckets, served.sizes) as given (id, size)
        where given.size <= (select count(*) from countersign.permits where bucket = given.id) limit 1;
      if found then
        filled := filled || full_bucket;
        continue;
      end if;
      -- The tickets of turns that were cancelled are dropped as they come up.
      loop
        select * into head from countersign.limit_tickets
          where lane = served.id and deliver_at is null order by number limit 1;
        exit when not found or (select status from countersign.turns where id = head.turn_id) = 'running';
        delete from countersign.limit_tickets where id = head.id;
      end loop;
      if head.id is not null then
        update countersign.limit_tickets
          set offered_until = moment + offer_ms * interval '1 millisecond', deliver_at = moment where id = head.id;
        insert into countersign.permits
          select head.id, unnest(served.buckets), false, moment + offer_ms * interval '1 millisecond'
          on conflict (holder, bucket) do update set held_until = excluded.held_until;
        has_offered := true;
      end if;
      if exists (select from countersign.limit_tickets where lane = served.id and deliver_at is null) then
        update countersign.limit_lanes set served_at = clock_timestamp() where id = served.id;
      else
        delete from countersign.limit_lanes where id = served.id;
      end if;
    end loop;
    exit when not has_offered;
  end loop;

  return query update countersign.limit_tickets set deliver_at = moment + interval '1 second'
    where id = any(array(
      select id from countersign.limit_tickets as offered
      where deliver_at <= moment
        and coalesce((select namespace from countersign.turns where id = offered.turn_id), its_namespace) = its_namespace
      order by deliver_at limit 200
    )) returning *;
end $$;

-- The rows that `store/commit.ts` sends. They are not the tables' own types, so that a table can gain a column while
-- older workers run. To write a new column, add a type and a function beside these.
create type countersign.draft_event as (
  turn_id text, sequence integer, at timestamptz, type text, tenant text, call_id text, actor text, facts json,
  content json, salt text, content_hash text, hash text
);
create type countersign.draft_call as (
  id text, turn_id text, conversation_id text, tenant text, agent text, tool text, status text, input_hash text,
  revision integer, attempts integer, may_have_happened boolean, lease_until timestamptz, record json, input json,
  original_input json, preview json, result json, output json, interactions json, root_turn_id text, awaited_turn_id text
);
create type countersign.draft_message as (
  conversation_id text, turn_position integer, number integer, role text, message json
);
create type countersign.draft_usage as (
  turn_id text, sequence integer, step integer, conversation_id text, tenant text, at timestamptz, input numeric,
  output numeric, total numeric, cache_read numeric, cache_write numeric, reasoning numeric, cost numeric
);

-- The compare-and-set of a turn. Null content stands for what is already stored.
create function countersign.commit_draft(
  guards_hold boolean, turn text, base_hash text,
  new_status text, new_sequence integer, new_hash text, new_record json, new_text json,
  its_events countersign.draft_event[], its_calls countersign.draft_call[],
  its_messages countersign.draft_message[], its_usage countersign.draft_usage[]
) returns boolean language plpgsql
-- A plan that was made while the tables were small may be kept after they have grown.
set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  if not guards_hold then return false; end if;
  update countersign.turns
    set status = new_status, sequence = new_sequence, hash = new_hash, record = new_record, text = coalesce(new_text, text)
    where id = turn and hash = base_hash;
  if not found then return false; end if;

  insert into countersign.events (turn_id, sequence, at, type, tenant, call_id, actor, facts, content, salt, content_hash, hash)
    select * from unnest(its_events);
  if cardinality(its_calls) > 0 then
    insert into countersign.calls (
      id, turn_id, conversation_id, tenant, agent, tool, status, input_hash, revision, attempts, may_have_happened,
      lease_until, record, input, original_input, preview, result, output, interactions, root_turn_id, awaited_turn_id
    ) select * from unnest(its_calls)
    on conflict (id) do update set
      status = excluded.status, input_hash = excluded.input_hash, revision = excluded.revision, attempts = excluded.attempts,
      may_have_happened = excluded.may_have_happened, lease_until = excluded.lease_until,
      awaited_turn_id = excluded.awaited_turn_id, record = excluded.record,
      input = coalesce(excluded.input, calls.input), original_input = coalesce(excluded.original_input, calls.original_input),
      preview = coalesce(excluded.preview, calls.preview), result = coalesce(excluded.result, calls.result),
      output = coalesce(excluded.output, calls.output), interactions = coalesce(excluded.interactions, calls.interactions);
  end if;
  if cardinality(its_messages) > 0 then
    -- Only attachments rewrite a message, and only before any step has read it.
    insert into countersign.messages (conversation_id, turn_position, number, role, message)
      select * from unnest(its_messages)
      on conflict (conversation_id, turn_position, number) do update set message = excluded.message;
  end if;
  if cardinality(its_usage) > 0 then
    insert into countersign.usage (
      turn_id, sequence, step, conversation_id, tenant, at, input, output, total, cache_read, cache_write, reasoning, cost
    ) select * from unnest(its_usage);
  end if;
  return true;
end $$;
