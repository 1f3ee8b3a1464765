SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

CREATE SCHEMA countersign;

CREATE TYPE countersign.draft_call AS (
	id text,
	turn_id text,
	conversation_id text,
	tenant text,
	agent text,
	tool text,
	status text,
	input_hash text,
	revision integer,
	attempts integer,
	may_have_happened boolean,
	lease_until timestamp with time zone,
	record json,
	input json,
	original_input json,
	preview json,
	result json,
	output json,
	interactions json,
	root_turn_id text,
	awaited_turn_id text
);

CREATE TYPE countersign.draft_event AS (
	turn_id text,
	sequence integer,
	at timestamp with time zone,
	type text,
	tenant text,
	call_id text,
	actor text,
	facts json,
	content json,
	salt text,
	content_hash text,
	hash text
);

CREATE TYPE countersign.draft_message AS (
	conversation_id text,
	turn_position integer,
	number integer,
	role text,
	message json
);

CREATE TYPE countersign.draft_usage AS (
	turn_id text,
	sequence integer,
	step integer,
	conversation_id text,
	tenant text,
	at timestamp with time zone,
	input numeric,
	output numeric,
	total numeric,
	cache_read numeric,
	cache_write numeric,
	reasoning numeric,
	cost numeric
);

CREATE FUNCTION countersign.commit_draft(guards_hold boolean, turn text, base_hash text, new_status text, new_sequence integer, new_hash text, new_record json, new_text json, its_events countersign.draft_event[], its_calls countersign.draft_call[], its_messages countersign.draft_message[], its_usage countersign.draft_usage[]) RETURNS boolean
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION countersign.is_in_grace(lease_ms integer) RETURNS boolean
    LANGUAGE sql STABLE
    AS $$ select pg_postmaster_start_time() > now() - lease_ms * interval '1 millisecond' $$;

CREATE FUNCTION countersign.lock_limits() RETURNS timestamp with time zone
    LANGUAGE plpgsql
    AS $$
begin
  -- For this transaction only, so that the lock is not held while the disk syncs. Any later commit flushes it.
  perform set_config('synchronous_commit', 'off', true);
  insert into countersign.leases values ('limits', '', now()) on conflict (name) do update set held_until = now();
  return clock_timestamp();
end $$;

CREATE TABLE countersign.limit_tickets (
    id text NOT NULL,
    number bigint NOT NULL,
    lane text NOT NULL,
    turn_id text NOT NULL,
    call_id text,
    polls boolean NOT NULL,
    offered_until timestamp with time zone,
    deliver_at timestamp with time zone
);

CREATE FUNCTION countersign.offer_permits(its_namespace text, offer_ms integer, lease_ms integer) RETURNS SETOF countersign.limit_tickets
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION countersign.take_permits(ticket text, turn text, call text, is_polling boolean, taker text, its_lane text, wanted text[], their_sizes integer[], periods_ms double precision[], lease_ms integer) RETURNS text
    LANGUAGE plpgsql
    AS $$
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

CREATE TABLE countersign.agents (
    namespace text NOT NULL,
    task_queue text NOT NULL,
    record json NOT NULL
);

CREATE TABLE countersign.calls (
    id text NOT NULL,
    number bigint NOT NULL,
    turn_id text NOT NULL,
    root_turn_id text,
    conversation_id text NOT NULL,
    tenant text,
    agent text NOT NULL,
    tool text NOT NULL,
    status text NOT NULL,
    input_hash text NOT NULL,
    revision integer NOT NULL,
    attempts integer NOT NULL,
    may_have_happened boolean NOT NULL,
    lease_until timestamp with time zone,
    awaited_turn_id text,
    record json NOT NULL,
    input json,
    original_input json,
    preview json,
    interactions json,
    result json,
    output json
);

ALTER TABLE countersign.calls ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign.calls_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.compactions (
    conversation_id text NOT NULL,
    turn_position integer NOT NULL,
    number integer NOT NULL,
    characters integer NOT NULL,
    record json NOT NULL
);

CREATE TABLE countersign.conversation_changes (
    conversation_id text NOT NULL,
    key text NOT NULL,
    hash text NOT NULL
);

CREATE TABLE countersign.conversation_state (
    conversation_id text NOT NULL,
    key text NOT NULL,
    value json NOT NULL,
    version text NOT NULL
);

CREATE TABLE countersign.conversations (
    id text NOT NULL,
    tenant text,
    number bigint NOT NULL,
    last_position integer NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    cleared_position integer DEFAULT 0 NOT NULL,
    appended_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE countersign.conversations ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign.conversations_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.decisions (
    id text NOT NULL,
    turn_id text NOT NULL,
    revision integer NOT NULL,
    record json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE countersign.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    namespace text NOT NULL,
    task_queue text NOT NULL,
    receiver text NOT NULL,
    type text NOT NULL,
    turn_id text NOT NULL,
    sequence integer NOT NULL,
    call_id text,
    tenant text,
    at timestamp with time zone NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    attempts integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    error text
);

CREATE TABLE countersign.deltas (
    turn_id text NOT NULL,
    sequence integer NOT NULL,
    number integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    delta json NOT NULL
);

CREATE TABLE countersign.events (
    turn_id text NOT NULL,
    sequence integer NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    type text NOT NULL,
    tenant text,
    call_id text,
    actor text,
    facts json NOT NULL,
    content json,
    salt text,
    content_hash text,
    hash text NOT NULL
);

CREATE TABLE countersign.hook_cursors (
    turn_id text NOT NULL,
    agent text NOT NULL,
    task_queue text NOT NULL,
    fired integer DEFAULT 0 NOT NULL,
    owed integer DEFAULT 0 NOT NULL,
    holder text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE countersign.leases (
    name text NOT NULL,
    holder text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE countersign.limit_lanes (
    id text NOT NULL,
    buckets text[] NOT NULL,
    sizes integer[] NOT NULL,
    served_at timestamp with time zone NOT NULL
);

ALTER TABLE countersign.limit_tickets ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign.limit_tickets_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.messages (
    conversation_id text NOT NULL,
    turn_position integer NOT NULL,
    number integer NOT NULL,
    role text,
    message json NOT NULL
);

CREATE TABLE countersign.migrations (
    version integer NOT NULL,
    oldest_code integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE countersign.outbox (
    turn_id text NOT NULL,
    sequence integer NOT NULL,
    kind text NOT NULL,
    task_queue text NOT NULL,
    due_at timestamp with time zone NOT NULL,
    attempts integer DEFAULT 0 NOT NULL
);

CREATE TABLE countersign.pauses (
    id text NOT NULL,
    tenant text,
    agent text,
    tool text,
    record json NOT NULL
);

CREATE TABLE countersign.permits (
    holder text NOT NULL,
    bucket text NOT NULL,
    is_leased boolean NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE countersign.remembered_decisions (
    id text NOT NULL,
    match text NOT NULL,
    tenant text,
    record json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    call_id text NOT NULL
);

CREATE TABLE countersign.sessions (
    hash text NOT NULL,
    credential_id text NOT NULL,
    record json NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE countersign.subscriptions (
    namespace text NOT NULL,
    task_queue text NOT NULL,
    name text NOT NULL,
    record json NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE countersign.tokens (
    id text NOT NULL,
    number bigint NOT NULL,
    hash text NOT NULL,
    tenant text,
    record json NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);

ALTER TABLE countersign.tokens ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign.tokens_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.turns (
    id text NOT NULL,
    conversation_id text NOT NULL,
    "position" integer NOT NULL,
    tenant text,
    agent text NOT NULL,
    namespace text NOT NULL,
    parent_turn_id text,
    root_turn_id text,
    sub_agent_number integer,
    status text NOT NULL,
    sequence integer NOT NULL,
    hash text NOT NULL,
    request json NOT NULL,
    record json NOT NULL,
    text json DEFAULT '""'::json NOT NULL,
    last_delta integer DEFAULT 0 NOT NULL,
    streamed_by bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE countersign.usage (
    turn_id text NOT NULL,
    sequence integer NOT NULL,
    step integer NOT NULL,
    conversation_id text NOT NULL,
    tenant text NOT NULL,
    at timestamp with time zone NOT NULL,
    input numeric NOT NULL,
    output numeric NOT NULL,
    total numeric NOT NULL,
    cache_read numeric NOT NULL,
    cache_write numeric NOT NULL,
    reasoning numeric NOT NULL,
    cost numeric NOT NULL,
    rolled_up boolean DEFAULT false NOT NULL
);

CREATE TABLE countersign.usage_by_hour (
    tenant text NOT NULL,
    at timestamp with time zone NOT NULL,
    input numeric NOT NULL,
    output numeric NOT NULL,
    total numeric NOT NULL,
    cache_read numeric NOT NULL,
    cache_write numeric NOT NULL,
    reasoning numeric NOT NULL,
    cost numeric NOT NULL
);

CREATE TABLE countersign.workspaces (
    host text NOT NULL,
    root text NOT NULL,
    agent text NOT NULL,
    conversations text[] NOT NULL,
    record json NOT NULL,
    used_at timestamp with time zone NOT NULL,
    closing_until timestamp with time zone
);

INSERT INTO countersign.agents VALUES
	('default', 'test_bdb2eff95755ca1e', '[{"name":"fleet","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"clerk","description":"clerk","inputSchema":{"type":"object","properties":{"task":{"type":"string","minLength":1,"description":"The whole task. The agent sees nothing else of this conversation."}},"required":["task"]}}],"taskQueue":"test_bdb2eff95755ca1e","subAgents":[{"name":"clerk","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}]}]},{"name":"telling","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}],"taskQueue":"test_bdb2eff95755ca1e","subAgents":[]},{"name":"inline","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}],"taskQueue":"test_bdb2eff95755ca1e","subAgents":[]}]');

INSERT INTO countersign.calls OVERRIDING SYSTEM VALUE VALUES
	('call_6ec4f2a82eef4588aa68032db19a6561', 1, 'in-doubt', NULL, 'conversation_df6edf53246d4ca6a2442cc2025fc6bc', 'acme', 'fleet', 'mutate', 'in-doubt', '6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98', 8, 1, false, NULL, NULL, '{"id":"call_6ec4f2a82eef4588aa68032db19a6561","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","createdAt":1798229315854,"ruledAt":1798229315854,"status":"in-doubt","revision":8,"approvals":[],"attempts":1,"doubt":{"reason":"its worker stopped responding while it ran","since":1798229326668,"reconciliations":1,"denials":[]},"waited":true}', '{"label":"lost","die":"after"}', NULL, NULL, NULL, NULL, NULL),
	('call_127fbc6ca5c647e9b9c92dfaa0a6cb46', 8, 'finished', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'absent', 'failed', '958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415', 14, 0, false, NULL, NULL, '{"id":"call_127fbc6ca5c647e9b9c92dfaa0a6cb46","step":1,"position":3,"messageNumber":6,"tool":"absent","title":"absent","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","effect":"read-only","parallel":true,"invalid":true,"unknownTool":true,"createdAt":1798229326855,"ruledAt":1798229326855,"status":"failed","revision":14,"approvals":[],"attempts":0,"answered":true}', '{}', NULL, NULL, NULL, '{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}', NULL),
	('call_323ebf70d88c467bb6829b8d818e303c', 7, 'finished', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'mutate', 'expired', '2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8', 15, 0, false, NULL, NULL, '{"id":"call_323ebf70d88c467bb6829b8d818e303c","step":1,"position":2,"messageNumber":5,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","createdAt":1798229326855,"ruledAt":1798229326855,"status":"expired","revision":15,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798229326855,"expiresAt":1798229326856},"waited":true,"answered":true}', '{"label":"expired","approval":{"expiresIn":1}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T20:08:46.856Z.","code":"expired","ran":false}', NULL),
	('call_f85d5035beac447cb4474c220ba83b5f', 6, 'finished', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'mutate', 'rejected', '42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6', 22, 0, false, NULL, NULL, '{"id":"call_f85d5035beac447cb4474c220ba83b5f","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","createdAt":1798229326855,"ruledAt":1798229326855,"status":"rejected","revision":22,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798229326855},"waited":true,"answered":true}', '{"label":"rejected","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}', NULL),
	('call_f4d5ba177f7844cd87426723a4f437c7', 5, 'finished', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'mutate', 'completed', '8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e', 25, 1, false, NULL, NULL, '{"id":"call_f4d5ba177f7844cd87426723a4f437c7","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","createdAt":1798229326855,"ruledAt":1798229327037,"status":"completed","revision":25,"approvals":[{"by":"approver","roles":[],"at":1798229326945}],"attempts":1,"waited":true,"editedBy":"approver","answered":true}', '{"label":"smaller"}', '{"label":"edited","approval":{}}', NULL, NULL, '{"type":"text","text":"did smaller"}', NULL),
	('call_7c906efca7194836a3105ead42334aa1', 14, 'cancelled', NULL, 'conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 'acme', 'fleet', 'mutate', 'cancelled', 'd3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d', 8, 0, false, NULL, NULL, '{"id":"call_7c906efca7194836a3105ead42334aa1","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","createdAt":1798229327112,"ruledAt":1798229327112,"status":"cancelled","revision":8,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798229327112},"waited":true,"answered":true}', '{"label":"withdrawn","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}', NULL),
	('call_7062f96705da4d0ca5332c667895f976', 17, 'awaiting-approval', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'mutate', 'ready', '6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8', 8, 0, false, NULL, NULL, '{"id":"call_7062f96705da4d0ca5332c667895f976","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","createdAt":1798229327176,"ruledAt":1798229327176,"status":"ready","revision":8,"approvals":[],"attempts":0}', '{"label":"behind"}', NULL, NULL, NULL, NULL, NULL),
	('call_f3c0243633f34790b7196b784f32e028', 16, 'awaiting-approval', NULL, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 'fleet', 'mutate', 'awaiting-approval', '274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995', 10, 0, false, NULL, NULL, '{"id":"call_f3c0243633f34790b7196b784f32e028","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","createdAt":1798229327176,"ruledAt":1798229327176,"status":"awaiting-approval","revision":10,"approvals":[{"by":"approver","roles":[],"at":1798229327191}],"attempts":0,"approval":{"requirements":[{"quorum":2}],"requestedAt":1798229327176},"waited":true}', '{"label":"second-approval","approval":{"quorum":2}}', NULL, NULL, NULL, NULL, NULL),
	('call_0d11dbc98d014f9c95178c9681ed09d3', 19, 'scheduled', NULL, 'conversation_44b65fd9d8ef476b98e5f1d52b380390', 'acme', 'fleet', 'mutate', 'scheduled', '58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670', 6, 0, false, NULL, NULL, '{"id":"call_0d11dbc98d014f9c95178c9681ed09d3","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","createdAt":1798229327285,"ruledAt":1798229327285,"status":"scheduled","revision":6,"approvals":[],"attempts":0,"deferral":{"until":32472144000000,"overrideRoles":["operator"]},"runAt":32472144000000,"waited":true}', '{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}', NULL, NULL, NULL, NULL, NULL),
	('call_9e7efeae008947fd88d0e5222c5c38b8', 20, 'awaiting-answer', NULL, 'conversation_bf57aedf06ab42fa9a87b51e30e45e35', 'acme', 'fleet', 'plan', 'awaiting-answer', 'd2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b', 7, 1, false, NULL, NULL, '{"id":"call_9e7efeae008947fd88d0e5222c5c38b8","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","createdAt":1798229327329,"ruledAt":1798229327329,"status":"awaiting-answer","revision":7,"approvals":[],"attempts":1,"iterations":1,"waited":true}', '{"requests":[{"ask":"Which account?"}]}', NULL, NULL, '[{"key":"d564d2f4c023dad72be2a6c0480dac1d.1","kind":"question","question":{"text":"Which account?"}}]', NULL, NULL),
	('call_d60c463832e2401199df99b550257c25', 23, 'sub-action', NULL, 'conversation_560e1f41d8af45e7a68fe4151a0336ca', 'acme', 'fleet', 'plan', 'running', '786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228', 7, 1, false, NULL, NULL, '{"id":"call_d60c463832e2401199df99b550257c25","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","createdAt":1798229327420,"ruledAt":1798229327420,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"calls"}', '{"requests":[{"call":{"label":"part","approval":{}}}]}', NULL, NULL, '[{"key":"9fb28f1ebb2fe2f6f41c324b491bd4e5.1","kind":"call","callId":"call_44825c6826de48efa670bee81b781ff5"}]', NULL, NULL),
	('call_44825c6826de48efa670bee81b781ff5', 26, 'sub-action', NULL, 'conversation_560e1f41d8af45e7a68fe4151a0336ca', 'acme', 'fleet', 'mutate', 'awaiting-approval', '669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da', 10, 0, false, NULL, NULL, '{"id":"call_44825c6826de48efa670bee81b781ff5","step":1,"position":1,"parentId":"call_d60c463832e2401199df99b550257c25","tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","createdAt":1798229327437,"ruledAt":1798229327437,"status":"awaiting-approval","revision":10,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798229327437},"waited":true}', '{"label":"part","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_60194629d32c4318b699ce8589eeafaa', 27, 'sub-agent', NULL, 'conversation_f8dcc8395c5a455fa036aef4c13c68c6', 'acme', 'fleet', 'clerk', 'running', '2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e', 7, 1, false, NULL, 'turn_84fdec76d01bcaacbf2974d1f743bfcd', '{"id":"call_60194629d32c4318b699ce8589eeafaa","step":1,"position":0,"messageNumber":3,"tool":"clerk","title":"clerk","kind":"think","effect":"read-only","parallel":true,"inputHash":"2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e","createdAt":1798229327509,"ruledAt":1798229327509,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"agent"}', '{"task":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548"}', NULL, NULL, '[{"key":"330e5a7189162fb6039a08158184df68.1","kind":"agent","agent":"clerk","task":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548","turnId":"turn_84fdec76d01bcaacbf2974d1f743bfcd"}]', NULL, NULL),
	('call_d9e52db4f6cd4fdabda03a987e019a4a', 30, 'turn_84fdec76d01bcaacbf2974d1f743bfcd', 'sub-agent', 'conversation_f8dcc8395c5a455fa036aef4c13c68c6', 'acme', 'clerk', 'mutate', 'awaiting-approval', '99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2', 6, 0, false, NULL, NULL, '{"id":"call_d9e52db4f6cd4fdabda03a987e019a4a","step":1,"position":0,"messageNumber":3,"origin":{"turnId":"sub-agent","callId":"call_60194629d32c4318b699ce8589eeafaa","rootTurnId":"sub-agent","conversationId":"conversation_f8dcc8395c5a455fa036aef4c13c68c6","agents":["fleet"]},"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","createdAt":1798229327584,"ruledAt":1798229327584,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1},{"quorum":1}],"requestedAt":1798229327584},"waited":true}', '{"label":"delegated","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_88721678e7ec420188913227de992d13', 31, 'paused', NULL, 'conversation_3c54e084a9da48c4a0e87fdd0002200c', 'acme', 'fleet', 'put', 'paused', '6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2', 6, 0, false, NULL, NULL, '{"id":"call_88721678e7ec420188913227de992d13","step":1,"position":0,"messageNumber":3,"tool":"put","title":"put","effect":"idempotent","parallel":false,"inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","createdAt":1798229327689,"ruledAt":1798229327689,"status":"paused","revision":6,"approvals":[],"attempts":0,"pauseReason":"An incident.","waited":true}', '{"label":"held"}', NULL, NULL, NULL, NULL, NULL),
	('call_7cbde60317904245a2385a6da55797d1', 33, 'decision-queued', NULL, 'conversation_ed0611c838df49d6a8907667f00899fa', 'acme', 'fleet', 'mutate', 'awaiting-approval', '643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32', 6, 0, false, NULL, NULL, '{"id":"call_7cbde60317904245a2385a6da55797d1","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","createdAt":1798229327879,"ruledAt":1798229327879,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798229327879},"waited":true}', '{"label":"approved-unseen","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_f1c94be037f245bab12579d7af6d8d56', 34, 'running', NULL, 'conversation_0409cec69fee4ba6ae28e3846ea39ec1', NULL, 'fleet', 'look', 'running', '1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736', 6, 1, false, '2026-12-25 20:08:58.02621+00', NULL, '{"id":"call_f1c94be037f245bab12579d7af6d8d56","step":1,"position":0,"messageNumber":3,"tool":"look","title":"look","effect":"read-only","parallel":true,"inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","createdAt":1798229328003,"ruledAt":1798229328003,"status":"running","revision":6,"approvals":[],"attempts":1}', '{"label":"cut-short","holdUntil":"upgraded"}', NULL, NULL, NULL, NULL, NULL);

INSERT INTO countersign.conversations OVERRIDING SYSTEM VALUE VALUES
	('conversation_df6edf53246d4ca6a2442cc2025fc6bc', 'acme', 1, 1, 0, 0, '2026-12-25 20:08:35.634706+00', '2026-12-25 20:08:35.634706+00'),
	('conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 'acme', 3, 1, 0, 0, '2026-12-25 20:08:47.069589+00', '2026-12-25 20:08:47.069589+00'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', 2, 3, 0, 0, '2026-12-25 20:08:46.757567+00', '2026-12-25 20:08:46.757567+00'),
	('conversation_44b65fd9d8ef476b98e5f1d52b380390', 'acme', 6, 1, 0, 0, '2026-12-25 20:08:47.255149+00', '2026-12-25 20:08:47.255149+00'),
	('conversation_bf57aedf06ab42fa9a87b51e30e45e35', 'acme', 7, 1, 0, 0, '2026-12-25 20:08:47.303033+00', '2026-12-25 20:08:47.303033+00'),
	('conversation_560e1f41d8af45e7a68fe4151a0336ca', 'acme', 8, 1, 0, 0, '2026-12-25 20:08:47.390766+00', '2026-12-25 20:08:47.390766+00'),
	('conversation_f8dcc8395c5a455fa036aef4c13c68c6', 'acme', 9, 1, 0, 0, '2026-12-25 20:08:47.479501+00', '2026-12-25 20:08:47.479501+00'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 'acme', 10, 1, 0, 0, '2026-12-25 20:08:47.530538+00', '2026-12-25 20:08:47.530538+00'),
	('conversation_3c54e084a9da48c4a0e87fdd0002200c', 'acme', 11, 1, 0, 0, '2026-12-25 20:08:47.653911+00', '2026-12-25 20:08:47.653911+00'),
	('conversation_ed0611c838df49d6a8907667f00899fa', 'acme', 12, 1, 0, 0, '2026-12-25 20:08:47.831118+00', '2026-12-25 20:08:47.831118+00'),
	('conversation_0409cec69fee4ba6ae28e3846ea39ec1', NULL, 13, 1, 0, 0, '2026-12-25 20:08:47.962007+00', '2026-12-25 20:08:47.962007+00');

INSERT INTO countersign.decisions VALUES
	('decision_e5af721b60c24551bcc459647ad15d49', 'finished', 20, '{"decisionId":"decision_e5af721b60c24551bcc459647ad15d49","outcome":"accepted","callId":"call_f4d5ba177f7844cd87426723a4f437c7","verdict":"approve","by":"approver","termsHash":"174481455041d8614fb57553870774014db17b368750ce24965337c7de56f30c","revision":20}', '2026-12-25 20:08:46.980022+00'),
	('decision_bee0db831cee45689426e9cfcff6c393', 'finished', 22, '{"decisionId":"decision_bee0db831cee45689426e9cfcff6c393","outcome":"accepted","callId":"call_f85d5035beac447cb4474c220ba83b5f","verdict":"reject","by":"approver","revision":22}', '2026-12-25 20:08:47.003148+00'),
	('decision_86a96c23a4984c88a72033a588da2ed3', 'awaiting-approval', 10, '{"decisionId":"decision_86a96c23a4984c88a72033a588da2ed3","outcome":"accepted","reason":"The approval is counted, and the call needs more.","callId":"call_f3c0243633f34790b7196b784f32e028","verdict":"approve","by":"approver","revision":10}', '2026-12-25 20:08:47.200055+00'),
	('sent-before-the-upgrade', 'decision-queued', 0, '{"decisionId":"sent-before-the-upgrade","callId":"call_7cbde60317904245a2385a6da55797d1","verdict":"approve","by":"approver","revision":0,"outcome":"queued"}', '2026-12-25 20:08:51.105985+00');

INSERT INTO countersign.events VALUES
	('in-doubt', 1, '2026-12-25 20:08:35.632+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_df6edf53246d4ca6a2442cc2025fc6bc"}', '{"requestHash":"2116600750383a9b603b9f43563f1e1ea6aefd715fea5b687f97d8b09c711fcb"}', '3130f57f-5a46-46e2-b0d0-5095d898e1c3', '6efa61573b80ddaf55bb5423bd3472deb49fb8fc08bd348bc0fb3fb3aee662b8', '2b6185c78311e7cc03cf69f5bd7f0a722da5db0a92fe27219b6caa16b6d14afc'),
	('in-doubt', 2, '2026-12-25 20:08:35.748+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"c7011b90d71cb3d9c0a6b2c86b8c5cb359dc77be8a36097362a1e444b7b27e58"}', 'fbdffa3e-ba02-46e8-a929-8996d6a922ef', '1196bc264577dc8539382ebc8dec52d03a17bee38df8d429c6b861bfb4e4ce60', 'fb35546439b5da8b04d877306c64eb1e110a3e3784904df24801d90a7f941cf8'),
	('in-doubt', 3, '2026-12-25 20:08:35.854+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"737565298655b62f51cac094493100bf5583e423a1e2208542fbb31bd5ea2cb8"}', 'abc48e3c-d580-40ce-942d-a8d23d88ba4d', '8029269acb7ee17466bddc3a795fe71da36361b949aa541b4d6a6979c662ab57', '240db769606392c00826fa790f1c1577baa5b99356ca9a192654742e74599043'),
	('in-doubt', 4, '2026-12-25 20:08:35.854+00', 'call.requested', 'acme', 'call_6ec4f2a82eef4588aa68032db19a6561', NULL, '{"tool":"mutate","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"lost","die":"after"}}', '37889e8f-4167-4a06-8588-40fa85fdfad8', 'efd911b226910e6f92f4d587fbf781d78540e316674b533551867a082aaa9fb3', 'b9c5d4ec5fda2f3b7b05ae2519915c5648dc92a68ab8841fc9b0f90ab96cbd84'),
	('in-doubt', 5, '2026-12-25 20:08:35.854+00', 'call.ruled', 'acme', 'call_6ec4f2a82eef4588aa68032db19a6561', NULL, '{"tool":"mutate","status":"ready","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","action":{"type":"execute"}}', NULL, NULL, NULL, '80f201f9adb685bfa6f48984a315176ae942e1c110952c16a878690d96f3a0b5'),
	('in-doubt', 6, '2026-12-25 20:08:35.895+00', 'call.running', 'acme', 'call_6ec4f2a82eef4588aa68032db19a6561', NULL, '{"tool":"mutate","status":"running","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1,"worker":"10100@vm/8470f1b7","claim":"claim_1e329303a65f4fdaba61e44f6907f96d"}', NULL, NULL, NULL, 'a59c8d25fe8ed92c438f999a564848eefedd1b802551874f2af4d61315cdaa72'),
	('in-doubt', 7, '2026-12-25 20:08:46.668+00', 'call.in-doubt', 'acme', 'call_6ec4f2a82eef4588aa68032db19a6561', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1}', '{"reason":"its worker stopped responding while it ran"}', '4d54d5c0-c778-43a5-8a0b-987d8c0765ac', 'b1fca1ba098076bdaadf7508a977f6911f21d1a87dd96ea8531fafc56aeb0895', '8f71c1591853887510f47be6ea599d7f3ad248341f72e4d52877ab5869194102'),
	('in-doubt', 8, '2026-12-25 20:08:46.675+00', 'call.reconciled', 'acme', 'call_6ec4f2a82eef4588aa68032db19a6561', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","happened":"unknown"}', NULL, NULL, NULL, '4179877ce4deb1b5c29cbc2b66fb20a1883213092ba82679caba94adeeedde14'),
	('finished', 1, '2026-12-25 20:08:46.757+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00"}', '{"requestHash":"b1b035bf76e607310193431776c2aa66fbb671ff3dd36522888d9f31c4be7e83"}', '18501079-ea36-4f99-baac-c1240676ddc7', '60bf26cb41157b26b800d52b6c16f6d1061b9ca19accb0f90b6824c0bfee4987', '2ce0c64e63a8b8fc1255366996611e36105d3da09965761682c84bb1131a3b99'),
	('finished', 2, '2026-12-25 20:08:46.785+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"4ec42f96bbcdbd861a2bcb8870bb710b9765f6ebfb2be1d96d21fed1266d58cf"}', '7742470e-7c7b-4a6b-9671-4ba1679d75d7', '4e60782dbfe72bc48078301a7a0331a8c12c08fa6fd34756c08c063d2c8d3bf8', 'eda3f37db179a9ddd38b2749bc3dbcdf65204123b3dd16f9f0a8f8d1ff8cbcdd'),
	('finished', 3, '2026-12-25 20:08:46.855+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"34fad4d6d735826f5d41d4ceaede3ea50fd79c60d733a280c44f3f341e8f9620"}', '48e1736d-f46f-4fa2-9294-5809983f93d0', 'ab3cc1b7ca1cd0c3a3723c4fd38a6d4e878302f8c1ca8f232a861c20e6c6b629', 'b52b91504b561f90847a1ea29a4cf6f1a721974e0ac437b76a0ac4089fadc320'),
	('finished', 4, '2026-12-25 20:08:46.855+00', 'call.requested', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"edited","approval":{}}}', '7cd33f6e-84ca-49ee-87de-902ad42e9c46', '660e227c645cb2fcecad3b7258a1900375061eed40b9f132e8877676215ce5bd', '6fede342554c7d3e60c495fc5bdaf720e12431dda08e66af0cc069cb47c716ed'),
	('finished', 5, '2026-12-25 20:08:46.855+00', 'call.ruled', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"ready","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'bda57711ebcc0ea7e34b639c25d679387396ceb1f77a01e5ef41fbb1b44ab4ff'),
	('finished', 6, '2026-12-25 20:08:46.855+00', 'call.awaiting-approval', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', NULL, NULL, NULL, '81f87430c75ffd6bb73580b93f980983c7034ff927d3bf25f76460339ef471e9'),
	('finished', 7, '2026-12-25 20:08:46.855+00', 'call.requested', 'acme', 'call_f85d5035beac447cb4474c220ba83b5f', NULL, '{"tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"rejected","approval":{}}}', 'b464c373-70ac-4553-8058-11ba666f8192', '51b9865ca78e27aff01a9bcf158c59d496f4115a619f454713c4d83549d4db13', '55b6449b721c2e796df3b2475da0c67e7ddb6156b7375ac624205c4f02fefd70'),
	('finished', 8, '2026-12-25 20:08:46.855+00', 'call.ruled', 'acme', 'call_f85d5035beac447cb4474c220ba83b5f', NULL, '{"tool":"mutate","status":"ready","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'f2e51ced78dd5a9020efba547bdf71f06f1b4c3ada53e67e078ba1f22b58fde9'),
	('finished', 9, '2026-12-25 20:08:46.855+00', 'call.awaiting-approval', 'acme', 'call_f85d5035beac447cb4474c220ba83b5f', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6"}', NULL, NULL, NULL, 'f8d0986af548f35e7e5b53b3061df74866611554916cc12ff013420dc5776fd4'),
	('finished', 10, '2026-12-25 20:08:46.855+00', 'call.requested', 'acme', 'call_323ebf70d88c467bb6829b8d818e303c', NULL, '{"tool":"mutate","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","step":1,"index":2,"effect":"mutating"}', '{"input":{"label":"expired","approval":{"expiresIn":1}}}', 'c751f6b6-eda9-464e-b5ed-ecaf7e1665ed', 'a62ceb83c25454cd94c95f90e1ae8dfa4a866889fd4613a603d4dc37e9d689f8', '83e87efcf1fac442e75eecf06c3b087b91b8d6550ca869d54b3f9340b481890d'),
	('finished', 11, '2026-12-25 20:08:46.855+00', 'call.ruled', 'acme', 'call_323ebf70d88c467bb6829b8d818e303c', NULL, '{"tool":"mutate","status":"ready","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","action":{"type":"require-approval","expiresIn":1,"requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '8d52a35a25e16c789f6916207388310bed4b8aaabc0fafd9808263540aaa8738'),
	('finished', 12, '2026-12-25 20:08:46.855+00', 'call.awaiting-approval', 'acme', 'call_323ebf70d88c467bb6829b8d818e303c', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","expiresAt":1798229326856}', NULL, NULL, NULL, 'c22cb40d3bb13a39a80bc3912d48075b0d7807ae047b66c70653257c1e9fe4ce'),
	('finished', 13, '2026-12-25 20:08:46.855+00', 'call.requested', 'acme', 'call_127fbc6ca5c647e9b9c92dfaa0a6cb46', NULL, '{"inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","step":1,"index":3,"effect":"read-only"}', '{"tool":"absent","input":{}}', '7910a0ce-2e58-4b98-8202-c58fc6bb9d21', 'da0245dbabfde39e60653d0c5b67ffc4a360fd89302ff4c955208c890647f2e4', '4390ec1e7064ff39f2f6de84386ffd1a09827d3784589e32e21fab05efd0d209'),
	('finished', 14, '2026-12-25 20:08:46.855+00', 'call.failed', 'acme', 'call_127fbc6ca5c647e9b9c92dfaa0a6cb46', NULL, '{"status":"failed","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","code":"unknown_tool","ran":false}', '{"tool":"absent","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","resultHash":"73cd037a3859afc6ecf692fbbe724e21e4baeda92e40df9fd29372eea4dbee28","messageNumber":6,"messageHash":"7a0e2098237ed6fe2403ecd509d44d8f2a4f544011c21b22da551e5b616e0a30"}', 'a955e224-4de5-4956-b83d-2c22102d76f3', 'd1e5f77786b0fa8574fbfd70103e18f73e3f287709d4ab9e3c952f951f780c50', '38fc511d8d14e69be602cf6325b58d018a1773fa802448a1f8c0d43fa55ab8d0'),
	('finished', 15, '2026-12-25 20:08:46.875+00', 'call.expired', 'acme', 'call_323ebf70d88c467bb6829b8d818e303c', NULL, '{"tool":"mutate","status":"expired","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","code":"expired","ran":false}', '{"error":"The call did not run: it was not approved by its deadline, 2026-12-25T20:08:46.856Z.","resultHash":"181d0280d8d60cd92cf9b0ae33af319315f95e8745821c3de9bc7908e070dbf6","messageNumber":5,"messageHash":"aab416b69aaf89888a79164724d4d8f5fe501e3f3dff311c82789be447efff1d"}', '5f749334-a262-4093-9336-c1d2dc93fd68', 'aa110a7c142ad286101ffe7a3ee67ee697b8e40f63687695acfe43b8f8c5c8c3', 'ce70269b3fdcdb315f72260b4d0d2f23281e787a1aa80c0ce95276f946cbd935'),
	('finished', 16, '2026-12-25 20:08:46.978+00', 'decision.accepted', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', 'approver', '{"decisionId":"decision_e5af721b60c24551bcc459647ad15d49","tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","sentAt":1798229326945,"verdict":"approve","roles":[]}', '{"editedInput":{"label":"smaller"}}', '1a223fec-7d60-40e9-9818-9e331a50804f', 'bf067772aa05e30de111fe9ee2d5f55f311f3f3d81af0b934b3bb7640d2754dc', '22d31a4c738010860f977e87fbe19194d5c39efc6e0156ad4e671a469ef1b2e1'),
	('finished', 17, '2026-12-25 20:08:46.978+00', 'call.edited', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","previousInputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', '{"input":{"label":"smaller"}}', '9d2d33d8-dd6e-429b-82de-f539002a1761', '5842101730d993a82cfa2ad0369e3663efbc195902da9d12ad25cb25317f3259', 'b6c2dbe6f4b2ae93f4664d947ea52ccfef231547b81d8966e4b8ea4e477657b1'),
	('finished', 18, '2026-12-25 20:08:46.978+00', 'call.ruled', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, '2adabe875c4f341a331433ad38b75bd3a2893a7d74ec8f7f81d76fb6d7cc1125'),
	('finished', 19, '2026-12-25 20:08:46.978+00', 'call.ready', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, 'ef7e97e483339b8280ab543bdc8897d3c10209a3762f36516714ad64e3298ff1'),
	('finished', 20, '2026-12-25 20:08:46.978+00', 'call.approved', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', 'approver', '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, '59b81ee9d1936ad9b8220fb7ff42b787185769cc8a7e87c04a896e90b7b68311'),
	('finished', 21, '2026-12-25 20:08:47.002+00', 'decision.accepted', 'acme', 'call_f85d5035beac447cb4474c220ba83b5f', 'approver', '{"decisionId":"decision_bee0db831cee45689426e9cfcff6c393","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","sentAt":1798229326991,"verdict":"reject","roles":[],"remember":{"scope":"conversation","for":2592000000}}', NULL, NULL, NULL, '21cef8a7aaf62a31dbcd1df2cee23c4632787844bcf66f7010df628cfab6fbef'),
	('finished', 22, '2026-12-25 20:08:47.002+00', 'call.rejected', 'acme', 'call_f85d5035beac447cb4474c220ba83b5f', 'approver', '{"tool":"mutate","status":"rejected","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","code":"rejected","ran":false}', '{"error":"Rejected by a person, who gave no reason.","resultHash":"4273c6712a967066f3f808c0a109a292e7194391589bf629e9aa6b865ef41cc5","messageNumber":4,"messageHash":"c1a6fd5037bbbb19d5d0f3edf96dd97429a434983b4d40d780deb1324a1af60b"}', '8f984303-aba3-4d55-8402-a390819e6a5b', '0477fb1192304305b16b7dc7ae550429130091bd74be4a0f457163cf03afe083', 'f5fd5440de401fe465f78170a05fa16d5c87ec8d4b808ab0bf0345940107dbe1'),
	('finished', 23, '2026-12-25 20:08:47.037+00', 'call.ruled', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, '75c9895c63064f097162fa8d85c598593127beb63006d32dbeb4dee56ec842c3'),
	('finished', 24, '2026-12-25 20:08:47.037+00', 'call.running', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"running","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","attempt":1,"worker":"10132@vm/1eaee739","claim":"claim_b05f53689d004e10832ce542ee69a36c"}', NULL, NULL, NULL, '12fa452702b0f1987f9ed6b496673e93a76633608d99b27730430ca083b3d06b'),
	('finished', 25, '2026-12-25 20:08:47.041+00', 'call.completed', 'acme', 'call_f4d5ba177f7844cd87426723a4f437c7', NULL, '{"tool":"mutate","status":"completed","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', '{"resultHash":"f32481d41f7b51aecd18e6c6224252487255e908640428b2e6230d664ab9f550","messageNumber":3,"messageHash":"7da57656787e31c5d343a43d047a20c2e47d37545ee9c895ef8d3e41cdaba9e6"}', '30dc3856-7eb1-4ba1-8304-c7ab3a0639bd', '70b90976d90f8f7fab1d8b841d6234f47cc77eb811261d46a774baccdbbd687f', '189a3c08285ead437ed0d2412b8fc68cc2a31c9121fe25dbe5fee63539729fe4'),
	('finished', 26, '2026-12-25 20:08:47.063+00', 'step.completed', 'acme', NULL, NULL, '{"step":2,"finish":"stop","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"text":"Done.","messageNumber":7,"messageHash":"490e39feb1c87e0d937418e795ae5fbd1ae336d78a14e18e836405cd3dbe8884"}', 'f7d4944c-1129-44e1-9b16-2c3a71df34e4', '9c3b57cd4ed5a8cdb54d9639e7b913b5b8685d228ef483b25ec0c8dbcfb6f8e9', '72fffd9bb6891642bc105b84bb9027d64886f7b34de29049a9e83a608e530993'),
	('finished', 27, '2026-12-25 20:08:47.063+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"completed","usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30}}', NULL, NULL, NULL, 'a5faa1368e3e803f2bd626cb231484a37409674a0c17c48418914c81bf9b34ee'),
	('cancelled', 2, '2026-12-25 20:08:47.097+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"813b4cff3db68d270fc52e7200687e9dfef719d1d5f7a59d51372ee070a4371d"}', '6df26c4b-d25d-4afe-b691-bd4eea634c87', '4101bc0f9aa066b76fbacab57e65ba19a0d1e6cb42494080c8968904a0738dab', '48b2cee08eb0230b3337ba810953a151eb43332d7008d1ff1e5e73340ce76890'),
	('cancelled', 3, '2026-12-25 20:08:47.112+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"4b8a20f0432cedaa74276ebc9d51377b2b8981360bc6969a99f9d6c7195f8754"}', '98ad7542-c4b5-462c-9cb9-902f8c59aa42', '54b1a644d742cac46ac5b2481310eba80d08cc64580510c63865f7ae583d6009', 'e18be167cb3ad3883f151ca7ac406bab967e95cb077fa470786b702b84b2656b'),
	('cancelled', 1, '2026-12-25 20:08:47.069+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_c2f12d048ef74ccd8534ae0fb3bcc962"}', '{"requestHash":"8ec50490566766170b9b1aaa1f83b183f6de8751332aaf0e5728f84b66688b12"}', '60c6dea3-2226-4e8b-b0d9-3aa473f734d8', '95a7f1aef94a11581b99f69421972cfa632c250b71b3d0c7fd346d858fa9ed83', 'a2e1a8b9eaea851f9806b24265d26eb730b8c9f703875508080d1ceb327f66b7'),
	('cancelled', 7, '2026-12-25 20:08:47.119+00', 'turn.ending', 'acme', NULL, 'approver', '{"status":"cancelled","code":"cancelled"}', '{"error":"The turn was cancelled."}', '46b6b703-b941-4d82-9032-dbbbb5273610', 'c10320f9677cc1240800fa53a15fd5c81f675a1f9ed4dac05890448c73699d84', 'f8706946251c1188a4324e2547ee660486309ab7956fee1c80d390ef1afbea39'),
	('cancelled', 8, '2026-12-25 20:08:47.119+00', 'call.cancelled', 'acme', 'call_7c906efca7194836a3105ead42334aa1', NULL, '{"tool":"mutate","status":"cancelled","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","code":"cancelled","ran":false}', '{"error":"The call did not run: its turn was cancelled.","resultHash":"bbf85ec453894d5ba2754c351c35b7ffdb3f1bad343d68b62f31b2a675c273db","messageNumber":3,"messageHash":"a9ae92de3eef85f28cbad944b50e010b07612730843281f06a4cceb76b7973e5"}', '5e70c5b2-8878-40d2-9006-da2dad767afe', 'e3854891bfbefd92a6204c1dd7b30c5a33efa1a5afeecc6698b92089a51731c1', '4a76eb05f1ed78f9629cd6fb068d060388b57658a2c9e240c5ce65112a7b7893'),
	('cancelled', 9, '2026-12-25 20:08:47.119+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"cancelled","code":"cancelled","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"error":"The turn was cancelled."}', 'bd955f52-b4a7-42e0-9c65-1708a36207dd', 'ae8acfa33c53881f83ce41e4676d1214f6466c75a290f35bcccc5e745d45dde3', '5ad5ccdf9644fa9f81f78e66e638246ffbe15481e5a6d86cf89fd6c2287fb1b6'),
	('cancelled', 4, '2026-12-25 20:08:47.112+00', 'call.requested', 'acme', 'call_7c906efca7194836a3105ead42334aa1', NULL, '{"tool":"mutate","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"withdrawn","approval":{}}}', '5f4663c6-681d-41a9-809d-f4dc888da867', 'ad64d1729c3f7f00db0991035822cc9610efadc57cbdaac8a52155fa58ebfa9d', 'd31838273a25f6e274f57e017e3208b9573f629850f4788565576aa193ead06a'),
	('cancelled', 5, '2026-12-25 20:08:47.112+00', 'call.ruled', 'acme', 'call_7c906efca7194836a3105ead42334aa1', NULL, '{"tool":"mutate","status":"ready","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '46a8dbd6ea10248e0a9a43b561bc7c3b6b41696090412967adeb800e3245e75c'),
	('cancelled', 6, '2026-12-25 20:08:47.112+00', 'call.awaiting-approval', 'acme', 'call_7c906efca7194836a3105ead42334aa1', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d"}', NULL, NULL, NULL, 'c6664fb97b9b157ae2663ba4bb9e8fa27f9afbbad27d4bf9d708df1acc4936fc'),
	('awaiting-approval', 1, '2026-12-25 20:08:47.134+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00"}', '{"requestHash":"d1acdb40c2f79a09e5ae30a43790d0bcaba66cb26aaa3705055c581d2d514b87"}', '58de2de7-3e27-462a-bc08-3e0f2158e232', '7b10277a95e3d1c0437e5296768fba993b358da6d9512c3e5e15eda00f876c8d', '879636c086e50f24ff3f4babf154e3ce1491078977e9a54cad0d6804cb15b539'),
	('awaiting-approval', 2, '2026-12-25 20:08:47.164+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"29d1eae5905537dec68dbaf105fe2982fc28cde80476331442cefabb2af2b0f9"}', 'f20e2ca6-67a9-4372-b6f5-33dafa9fe8e6', 'bd7b28a3f3af9f0fd3f371a2475942542e123da97797455e636aab416251b297', '39af6fa46695de1528741c2dd5599ff35945c37e22e4209c17e97b62d1c499c9'),
	('awaiting-approval', 3, '2026-12-25 20:08:47.176+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"43365dce6fd1a7c3a1e5ed1863cab5ad655b88822449219cdf4080bcb1373d25"}', '09780b95-9216-4310-87d0-4a76ba74bb4c', 'c78d908c875dcf3d373eb7f71633c63cb1ba4c8737b74b717d9f86cc1a3157a8', '59074fb79add0fd4e83525b2c292216a59252d760c548d00a9905b3c077a6678'),
	('awaiting-approval', 4, '2026-12-25 20:08:47.176+00', 'call.requested', 'acme', 'call_f3c0243633f34790b7196b784f32e028', NULL, '{"tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"second-approval","approval":{"quorum":2}}}', 'b6ab0230-4a6e-4bce-812c-e7abb9ddce46', '5851ae09ba8bc8794886907038bd1cf4dcacfb6e5c91fa369c3a2a95d83b60ee', 'f5453b8674777df13b70db13346129749f60482dd127adc191d73fbd9754f9ac'),
	('awaiting-approval', 5, '2026-12-25 20:08:47.176+00', 'call.ruled', 'acme', 'call_f3c0243633f34790b7196b784f32e028', NULL, '{"tool":"mutate","status":"ready","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","action":{"type":"require-approval","requirements":[{"quorum":2}]}}', NULL, NULL, NULL, '21091b39ebf837e7cf95d91e271037b9ae231ef70e42db64d587349b6c321867'),
	('awaiting-approval', 6, '2026-12-25 20:08:47.176+00', 'call.awaiting-approval', 'acme', 'call_f3c0243633f34790b7196b784f32e028', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '2036140f9ddccb829f7d439fdb57a8f9fba1123b8ab72903ba9d1a257615c8dd'),
	('awaiting-approval', 7, '2026-12-25 20:08:47.176+00', 'call.requested', 'acme', 'call_7062f96705da4d0ca5332c667895f976', NULL, '{"tool":"mutate","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"behind"}}', '28f23762-1b85-427a-8b39-6111035d4f4c', '480c67966101c4d560e19f99e696c6207575495bba04bc062c31a8b1dd22586c', 'ff4bfb31aa9871b55d5c9921b39cd87feca141709451725dbb2490baf235c098'),
	('awaiting-approval', 8, '2026-12-25 20:08:47.176+00', 'call.ruled', 'acme', 'call_7062f96705da4d0ca5332c667895f976', NULL, '{"tool":"mutate","status":"ready","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","action":{"type":"execute"}}', NULL, NULL, NULL, '2679a5b35b8e2f150213f3cc1a3651bedd77dca4b709f6fbe9656c7e7113ee8b'),
	('awaiting-approval', 9, '2026-12-25 20:08:47.199+00', 'decision.accepted', 'acme', 'call_f3c0243633f34790b7196b784f32e028', 'approver', '{"decisionId":"decision_86a96c23a4984c88a72033a588da2ed3","tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","sentAt":1798229327191,"verdict":"approve","roles":[]}', NULL, NULL, NULL, '0592fc955497a9ab0f11c36a8bbc70a495dec93fda9207e512fe0925d55aa764'),
	('awaiting-approval', 10, '2026-12-25 20:08:47.199+00', 'call.approved', 'acme', 'call_f3c0243633f34790b7196b784f32e028', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '6157123ab1ed834aa34f7dd32112c88ca9252085cc05becb9d6212b0ddeddb85'),
	('queued', 1, '2026-12-25 20:08:47.203+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00"}', '{"requestHash":"b24b30ba3c5f9393277b50ade1d0afb21acfde22025253fa4009eb1ae6efa406"}', '9d689917-fb80-4190-bc96-5e7a69ee3923', '021b942806c24504efc162d93699434b8536965ebfb3fad1bcfcaefa20fd5488', '56103aef5ce9b5adc968006bbc2841295019431eadc29486ca6bb4da617dc0f7'),
	('queued', 2, '2026-12-25 20:08:47.233+00', 'turn.queued', 'acme', NULL, NULL, '{}', NULL, NULL, NULL, '8584ff73c0f90b78da43555cd27396f0e2e70cde1931b60992757bd7e91a9b92'),
	('scheduled', 1, '2026-12-25 20:08:47.254+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_44b65fd9d8ef476b98e5f1d52b380390"}', '{"requestHash":"7d46f0cb49aa2b2a78944b31452eb27372dfac3a58442a19922da1f9963e09d2"}', '1989fcc9-0b86-4338-bcbd-b87242316d71', '37c4a9640aeec9d9731be8f4b0ea48184f440f4d53f7cc6e7d17b3a1f6fc73d1', 'cd646a09372186daffbf643b57fb0bbe792d990a0e0fbcd1ed2e838f1c4a5b55'),
	('scheduled', 2, '2026-12-25 20:08:47.274+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"0e5fc66b7c56c562fa58a2211c4c413e178d5fc1874a59fb727c4f5c8a9e32d9"}', '9a843942-71cf-467d-9826-f17463970e52', 'efbfe3512619b2a460183cce18788d3dcf024b8c1b1902565b14e8b46b3882d2', '2fed91fc94036b751a2042341bd10344075832666362daf0c8014f6b161d628e'),
	('scheduled', 3, '2026-12-25 20:08:47.285+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"38b5e4098ab52df9302d1437387da2eaa44872d09cfe51dfa2ccc85f905b2ea6"}', '563e1bd4-8c59-4ee5-8d6c-4c33c0737cc5', 'dec072033e6db27af1336b0d918fb4176c0bd9c73153f78e217951654213627a', '1b5a2a1f662be3cf5130bf175892eee40d9b8a91c99fe1d4f22026eeae69a509'),
	('scheduled', 4, '2026-12-25 20:08:47.285+00', 'call.requested', 'acme', 'call_0d11dbc98d014f9c95178c9681ed09d3', NULL, '{"tool":"mutate","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}}', 'ac721f59-e1ab-49ab-a764-719caba09f42', '77da164e641e07359d19634c110702fafd08d8f1b97e3d3e5f551d2453c4a2a0', '3a835fdf6ef53ca3507189e855ba6672e3993b1aec93548525515b74221a553d'),
	('scheduled', 5, '2026-12-25 20:08:47.285+00', 'call.ruled', 'acme', 'call_0d11dbc98d014f9c95178c9681ed09d3', NULL, '{"tool":"mutate","status":"ready","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","action":{"type":"defer","notBefore":32472144000000,"overrideRoles":["operator"]}}', NULL, NULL, NULL, 'e6b2235c4de4c46adfcbe555c4df0ca485421e6d4b191bbfd07d502b8cc9a552'),
	('scheduled', 6, '2026-12-25 20:08:47.285+00', 'call.scheduled', 'acme', 'call_0d11dbc98d014f9c95178c9681ed09d3', NULL, '{"tool":"mutate","status":"scheduled","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","runAt":32472144000000}', NULL, NULL, NULL, 'e08f87f5f826addaf176a5c5a5965f55f2c708a5677d314eb8e8ac8593d3b94c'),
	('awaiting-answer', 2, '2026-12-25 20:08:47.32+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"d1f673bc0fae6d73168e419526ad9394a89ac57a569070eb8e1aff87f9ce8c29"}', '82d2c1b5-38bd-484d-a785-d9da57d6710d', 'a111a6fa2b02600e419208dcda63a561bccf91f0e6c2c3d38be592b9e6cc3e33', '20459cec4be4df4c7e0548b67d2ad13b99ef2052ccb8cd746e052dfcaa5e827d'),
	('awaiting-answer', 3, '2026-12-25 20:08:47.329+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"04972c9d5c6982379a494b927c367b0e1197ae1dd91133fc31f0c073e9ea62bc"}', '1101ddcb-f7e5-430f-b2ef-024ff345cb8a', '1ba5a144733d3fe4725b3e312e66b8733da4acced42a13cf1d47a7a47bc6f390', '8fb37ddd97c41c294d78a84f1a7efd64da216296f14a1c33f57fe10f8716c461'),
	('awaiting-answer', 4, '2026-12-25 20:08:47.329+00', 'call.requested', 'acme', 'call_9e7efeae008947fd88d0e5222c5c38b8', NULL, '{"tool":"plan","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"ask":"Which account?"}]}}', 'b24128f6-c59f-4d64-b0ca-5dc4c5d0024f', '2d19e03c5c4b9029fa2f1a4d6c5a09510cb8b0f12564ada7aea889b64ff7a034', '38345a58ecad9f9c3b6f4b8c935afbba4570e1efb6828dd850d25c64f7026e4f'),
	('awaiting-answer', 5, '2026-12-25 20:08:47.329+00', 'call.ruled', 'acme', 'call_9e7efeae008947fd88d0e5222c5c38b8', NULL, '{"tool":"plan","status":"ready","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","action":{"type":"execute"}}', NULL, NULL, NULL, '1473bdd844a007b1fadc1798d86039de738ea6bb30cc4a9455c72b0d6065bb73'),
	('awaiting-answer', 6, '2026-12-25 20:08:47.343+00', 'call.running', 'acme', 'call_9e7efeae008947fd88d0e5222c5c38b8', NULL, '{"tool":"plan","status":"running","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","attempt":1,"worker":"10132@vm/1eaee739","claim":"claim_ce5d0ac99bad449b98751da0cd95e43d"}', NULL, NULL, NULL, 'adfce24fd2a7d04ca1e4c79dc2504255552cc2c79bed7bc1627be11ae636c9d4'),
	('awaiting-answer', 7, '2026-12-25 20:08:47.349+00', 'call.awaiting-answer', 'acme', 'call_9e7efeae008947fd88d0e5222c5c38b8', NULL, '{"tool":"plan","status":"awaiting-answer","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b"}', '{"question":"Which account?"}', '05b63ddd-0264-4a5b-8d76-0c9387078074', '8fad823b13ff5d2bfcb7a1b3d3edf8c806ee05abc7fd29aeae086ac7c4cedf77', '379e50e28972d0429d6ba0a80e81337d772301178c462ea439c79ba35b683ff0'),
	('sub-action', 2, '2026-12-25 20:08:47.411+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"1086e91cc642750f50300dc0ee630d42a20af085121b05648ef4450db8540e6a"}', 'ef2f5efb-24ee-4dee-b4e1-b3e487f39965', '2235efd317b3fcc9dc8e4788a950a38c46e5fb22bc7cff5ffe054a37a4d255dc', 'a9662a06695f9853840c56a7038094cc8322de9ad578bdbc1db843407d2d7b2e'),
	('sub-action', 3, '2026-12-25 20:08:47.42+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"2407ef59f115dda9b78b86db0ae0dc63af8c1b4cbcf816fdbfd7aee811a8cf4f"}', 'ad1b9bf6-cd2c-4bff-85b0-21fbf1f00089', 'd85e9bd8760fa3aed9c89e20251a026d5b21106565054815c90636d6b4ff03ce', '32703a65ff5522bb17b57430d28407c65ef8ebe939ee137a78096d520bc0196e'),
	('sub-action', 4, '2026-12-25 20:08:47.42+00', 'call.requested', 'acme', 'call_d60c463832e2401199df99b550257c25', NULL, '{"tool":"plan","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"call":{"label":"part","approval":{}}}]}}', '31d2d665-3bd8-4d9d-9c6a-64767c0bb27e', '3cea6f8520838c05bec78fb9340e76e7727d1e3e0dfe8d425636af060af0cf1c', '19f09d1216878a5055794491219c78b66baddb3419c01d4a938dcfba4af24c32'),
	('sub-action', 5, '2026-12-25 20:08:47.42+00', 'call.ruled', 'acme', 'call_d60c463832e2401199df99b550257c25', NULL, '{"tool":"plan","status":"ready","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","action":{"type":"execute"}}', NULL, NULL, NULL, '5406ff836ccabb3d4b81d5ea737b295e72c04513e4c88c98a6a9cf469bce9ff6'),
	('sub-action', 6, '2026-12-25 20:08:47.433+00', 'call.running', 'acme', 'call_d60c463832e2401199df99b550257c25', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","attempt":1,"worker":"10132@vm/1eaee739","claim":"claim_dd09c113e17e40c880d13cc58342c894"}', NULL, NULL, NULL, 'a56d310d3478e6458a6af465de0a784a0feb09c7efae1970fe5b1fb30e3ae613'),
	('sub-action', 7, '2026-12-25 20:08:47.437+00', 'call.suspended', 'acme', 'call_d60c463832e2401199df99b550257c25', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","subActions":["call_44825c6826de48efa670bee81b781ff5"]}', NULL, NULL, NULL, '8b1a26aaa3d7369d5b8dba89b4669f4bcb66beb14cbb37a8b3370aa28b7a70eb'),
	('sub-action', 8, '2026-12-25 20:08:47.437+00', 'call.requested', 'acme', 'call_44825c6826de48efa670bee81b781ff5', NULL, '{"tool":"mutate","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","step":1,"index":1,"parentId":"call_d60c463832e2401199df99b550257c25","effect":"mutating"}', '{"input":{"label":"part","approval":{}}}', '0de01824-18bb-4030-9964-d775b0143620', '5b78556f81c59b39d5b7e92937ad4156f0483fcc16cf7dced74e5a703968854e', '95579134173837af0f99355fc99712970e2ba1bcdb01b9985a87bc34652e798c'),
	('sub-action', 9, '2026-12-25 20:08:47.437+00', 'call.ruled', 'acme', 'call_44825c6826de48efa670bee81b781ff5', NULL, '{"tool":"mutate","status":"ready","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '988f3d3627f9d18fcc504d01d45e2a276a61e0a7d5e37eb641cef953e4ec3b9c'),
	('sub-action', 10, '2026-12-25 20:08:47.437+00', 'call.awaiting-approval', 'acme', 'call_44825c6826de48efa670bee81b781ff5', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da"}', NULL, NULL, NULL, '09e4b7be84668001f9b689124a194579c12bc1642e56a6862bc904949f79c964'),
	('sub-agent', 2, '2026-12-25 20:08:47.5+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"25b016d6d3721da4862a8d56c8a08d01b16a0ff921a3717ea8a7a38d3de660b5"}', '9d6023e7-28a1-489c-bcd9-77cb644b314a', '9c650e1b7ab460bd2f410e5ed57ab43d265cf6fa9e4635ef67c75db6f7746d04', 'eaa48174cbfea0d11bf80e54f52e837b974e58b92922c7284ce2903af08a0f3c'),
	('sub-agent', 3, '2026-12-25 20:08:47.509+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"3d73f6019d74f5b3e273fc2063b067db3d9be290a0aed10621d551dd96e57fe6"}', '804bbcfb-55b9-4b5e-adba-54d631c13b5c', '5daa93b10a54cdb23bc2d674c7bf0668b3f2959dae8fe01c91904c824334a60d', 'c1e02b41354e95227ce584d618c4e94dc8537385b40d8a265ef4b258ad162967'),
	('sub-agent', 4, '2026-12-25 20:08:47.509+00', 'call.requested', 'acme', 'call_60194629d32c4318b699ce8589eeafaa', NULL, '{"tool":"clerk","inputHash":"2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e","step":1,"index":0,"effect":"read-only"}', '{"input":{"task":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548"}}', 'e1f87c83-4616-40d8-b953-c72a5e650687', '508ede1f878589467d1ce845238b59285800b24aa77d051a08d964bbd10fe078', 'f0e0ee7ce9ea1f0363355e588567516bf8b2eab338e42624eee9b74b60b50897'),
	('sub-agent', 5, '2026-12-25 20:08:47.509+00', 'call.ruled', 'acme', 'call_60194629d32c4318b699ce8589eeafaa', NULL, '{"tool":"clerk","status":"ready","inputHash":"2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e","action":{"type":"execute"}}', NULL, NULL, NULL, '6800bd2ab2c7fd6592ad9f784adac80ae42a8540e0f455e90089741fe028c393'),
	('awaiting-answer', 1, '2026-12-25 20:08:47.302+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_bf57aedf06ab42fa9a87b51e30e45e35"}', '{"requestHash":"dc025562d30fad3ca8bdeb16a643bfa9fce16967f59c14e95ff4333816bc92a6"}', '4ac26371-fb91-42dd-b364-c0e8f4fb5c4d', '2f43d29ba0fdc83acc6877b53b1ffcbcdb25b2617bcc0ba745cc441cb9f130b3', 'eb5e34d00db21328828382834446d9bc1145e3effc3a19f85efb3f53af0a4fc6'),
	('sub-action', 1, '2026-12-25 20:08:47.39+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_560e1f41d8af45e7a68fe4151a0336ca"}', '{"requestHash":"b436f568d9545ff4a882170b7b05d6c49fd94da84bea43829770ab61fd042d9e"}', 'ce6cad17-4527-4b28-b449-d0ccdedd9ab8', '184f9d3cf5e8b81467e21dfe57967b2eb271b38cff4588a96d1c6022c9728297', '41e79ffa0a01b3170141056a6633417df94b6491bd8d00e9f105bd0c5c1aa55f'),
	('sub-agent', 1, '2026-12-25 20:08:47.479+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_f8dcc8395c5a455fa036aef4c13c68c6"}', '{"requestHash":"8d8a36d19e7e9ab5d959fc0b4b3f187208063bba47ea7908806e8d42f803c72d"}', 'd252c778-0ae8-4826-9014-1086118e9c27', '1d29549952ff2330cc1129c02eeddebaec2be6ea6a6574d1c85bbff724c38208', 'c9f7c719b03353ce93aafceb5f80e9362eafdda8867a965f2ddb997da130af86'),
	('', 1, '2026-12-25 20:08:47.652+00', 'fleet.paused', NULL, NULL, 'approver', '{"tool":"put"}', '{"reason":"An incident."}', '2f7bbc32-942e-423a-8b8c-66fc848642a0', '2bb8e1175be7fc00696fc987dcfe3530fae1bee282be62c3a37e72b4d55275ec', '4ec0635fba44ec0b7e0486bc3c35cfe372677dc035328643d175c408db2e0c94'),
	('paused', 1, '2026-12-25 20:08:47.653+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_3c54e084a9da48c4a0e87fdd0002200c"}', '{"requestHash":"5094058a276431e7307f61a616edc91d284f342d6ce94d049bb187c3883f2ce5"}', '6a97ee5c-c7e4-4813-955f-51425c27ee71', '1c7485132151a60932332b74f2eaf3a98a46cbf70ce7efac3e730b1910abb37c', '52787c5e3ff7b46f23c5f498ef0d33de1418ac6bec16487c1b16a7add1588c16'),
	('decision-queued', 1, '2026-12-25 20:08:47.83+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_ed0611c838df49d6a8907667f00899fa"}', '{"requestHash":"1a8c214cf743c36489c5532cbc8441b24cf6bbb36cc9d7165343845c3749541c"}', '53627a24-45dd-4dda-b00b-98ea8c1129b3', '8a46ccfd4a073560e2fd3a754b3cda68e2b9aba6165258137a85aa3268c019a3', 'eea977807efbd05783242c24251e0425a9757de064f896ce2d711e13c8c0657b'),
	('running', 1, '2026-12-25 20:08:47.961+00', 'turn.requested', NULL, NULL, NULL, '{"agent":"fleet","conversationId":"conversation_0409cec69fee4ba6ae28e3846ea39ec1"}', '{"requestHash":"e2ef0f17a60a5ab62f380b1b9d7bc406f6c10a3a64314524862d8eb16cb28e54"}', '066bf778-af59-42ad-b3e5-f8e89ce33d58', '24405c7d2b9191c890fd28cc9321f7ad07dcb674e63302ba0af9fd295492599b', 'a792147aa7d82b0a0ee070a23d9d8624a83dd3a8550bc94e1422f0afffcfadaa'),
	('sub-agent', 6, '2026-12-25 20:08:47.522+00', 'call.running', 'acme', 'call_60194629d32c4318b699ce8589eeafaa', NULL, '{"tool":"clerk","status":"running","inputHash":"2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e","attempt":1,"worker":"10132@vm/1eaee739","claim":"claim_f6babd39fff9409da48c41db977713fd"}', NULL, NULL, NULL, '67d9ca3a774c4d8ad2c50eaf0c31d6b1c3d6bfb68521c44e0c2829c88d5b199c'),
	('sub-agent', 7, '2026-12-25 20:08:47.527+00', 'call.suspended', 'acme', 'call_60194629d32c4318b699ce8589eeafaa', NULL, '{"tool":"clerk","status":"running","inputHash":"2aa8800aa16322c8391efbb52e88de5d1e68fdd84610cad3c48021c3e97def3e","agent":"clerk","turnId":"turn_84fdec76d01bcaacbf2974d1f743bfcd"}', NULL, NULL, NULL, '8d03c58ac291dea32caf4d1e8eb3730c4a0b4c444c333aa90b0195f0da787651'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 1, '2026-12-25 20:08:47.53+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"clerk","conversationId":"turn_84fdec76d01bcaacbf2974d1f743bfcd","origin":{"turnId":"sub-agent","callId":"call_60194629d32c4318b699ce8589eeafaa","rootTurnId":"sub-agent","conversationId":"conversation_f8dcc8395c5a455fa036aef4c13c68c6","agents":["fleet"]}}', '{"requestHash":"4044c016968fe44a392891c70904ecd4acd855574a27042d94cde15ba633fea6"}', '6c08e7ad-708f-4f0c-8d6c-2e8208d04c68', '099f51c063557ad03b04aa7fb35c5fd8658db2be2044b73582ba392cf451e2c7', '7170502e643041681177c4a5f77a955b885a98c1632c93f464d45f9d4d1d1b4d'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 2, '2026-12-25 20:08:47.571+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"4c14d026aaaa7c104a76919c826cde8143c516a6c0312940e473e74863534a5a"}', 'ceb2605e-7f33-4b3d-b3b2-8fe7e5064913', '4b7ba031322775234c904b164a6f24a16ed992fd9ab769ad249cff797d04d008', 'd468a1c40501e2d260a5b64f063d3f045ac8600cd6cf9d6e11b2cae712ef7eca'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 3, '2026-12-25 20:08:47.584+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"c66027d14d4d3995faaefc417501e9f52da55acbec4274fe6de507ce35d0223a"}', '45d16d09-a66e-4bef-a43f-b8ec3cc30104', 'd11e213113ceb59d9467c6c352c252225daa85f66ff4f778bdb092af2f280e69', '03bbcdd78df96f029f8e7f06735820f7c56103c5f1b29287c2fe766683cd1c1f'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 4, '2026-12-25 20:08:47.584+00', 'call.requested', 'acme', 'call_d9e52db4f6cd4fdabda03a987e019a4a', NULL, '{"tool":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"delegated","approval":{}}}', '853764ba-26c2-44a7-9363-e5c14b3bbdec', 'c5b802f6edca7c7b2799d8fb05839e79802eb78459533dc80e7d67ca0a746178', 'c6bdc56dbd7d28877ba0e6c0b81eb6427970498e91e9e3a7845060577d5493c9'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 5, '2026-12-25 20:08:47.584+00', 'call.ruled', 'acme', 'call_d9e52db4f6cd4fdabda03a987e019a4a', NULL, '{"tool":"mutate","status":"ready","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","action":{"type":"require-approval","requirements":[{"quorum":1},{"quorum":1}]}}', NULL, NULL, NULL, '3ca365e7ac23b6d00a4ef814f78a006b9e47a16b9c2c5a4f174544e5ba82a4fd'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 6, '2026-12-25 20:08:47.584+00', 'call.awaiting-approval', 'acme', 'call_d9e52db4f6cd4fdabda03a987e019a4a', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2"}', NULL, NULL, NULL, '1842a288ca1a31bb58a7e2ceb9d9d26d8d470209d7654842f7af4c8ffeb11164'),
	('sub-agent', 8, '2026-12-25 20:08:47.607+00', 'sub-agent.waiting', 'acme', 'call_d9e52db4f6cd4fdabda03a987e019a4a', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_84fdec76d01bcaacbf2974d1f743bfcd","agent":"clerk"}', NULL, NULL, NULL, 'b110294c68439aebb658756a64c5b33daa95af019fc2c1112adabfd3e270c27a'),
	('paused', 2, '2026-12-25 20:08:47.675+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"f6b51d6e650ef2f27c8215e08efb016e3c7e3a4c3b69303704ae3853da359be0"}', '4a4e1993-0258-4e19-b378-0e902a79c6b7', '38bc4db78a670189839767f79d7348e24253895dc33a7c36f8daee580745a96b', '632bf5b5848ac27342e84bfc6207419a43152f5f8a1a0888634de2865ab2e0bc'),
	('paused', 3, '2026-12-25 20:08:47.689+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"9f642d826ce41890cddacac27b48d4b93d88bec501c8f9663dd57ee08de7b647"}', '10f8f8fd-0bde-42c7-9002-97c0407a0160', 'f5a1b2b129100da6e18e64a38943c7e233ba36425b1ff2c9c15bf0f9f1c90cf3', '7eb6cd3f57f39f732ea7a93013b46a0fcc6319c9394e783585fc6592674bbbba'),
	('paused', 4, '2026-12-25 20:08:47.689+00', 'call.requested', 'acme', 'call_88721678e7ec420188913227de992d13', NULL, '{"tool":"put","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","step":1,"index":0,"effect":"idempotent"}', '{"input":{"label":"held"}}', '84c18a91-b799-407d-9435-7447cc4111f2', '30ae3deeed0fd81c18686810113b400bc59d01882f55b536dce5a457c0e9addf', '6b9ea8372c46daffbffb414b5eebd051f8a6bc585d9d8e3ba25a180ab0046320'),
	('paused', 5, '2026-12-25 20:08:47.689+00', 'call.ruled', 'acme', 'call_88721678e7ec420188913227de992d13', NULL, '{"tool":"put","status":"ready","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","action":{"type":"execute"}}', NULL, NULL, NULL, '296dc04a8c5d97af355ca3c681c49a7eddb420d6bd32ea73e6c2b7539c3f752e'),
	('paused', 6, '2026-12-25 20:08:47.745+00', 'call.paused', 'acme', 'call_88721678e7ec420188913227de992d13', 'approver', '{"tool":"put","status":"paused","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2"}', '{"reason":"An incident."}', '9cccfaf7-4afe-40b0-b7c7-ce69abd3d5bd', '28ec8e120e7f7eede0f626438dcdfb74ec4698248b9f7b96563514b82479f559', '62424e5fb9a11dd7c8bf00b17caebaa9823e85858f12cea9ee07b4a8e11069f5'),
	('decision-queued', 2, '2026-12-25 20:08:47.862+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"3d27a3f942ffb424fda927cfe2a303427c1a83c4d71a3412e33aaa818e37c57e"}', '74d1b9aa-5e70-4a83-b804-e1bd7d3d7787', '942434970f441a007469f410ec1bcf01cde9114aaf2cb1700edf794352917472', 'dcc34612c887c1317986f405387b4664f9f740211c4244bfa4eef8796a813df4'),
	('decision-queued', 3, '2026-12-25 20:08:47.879+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"edfe319809d659d9b6e9302190a50189585364161ada09e22687ab616b2c3645"}', '152b6c80-6ee9-4402-91d0-6dcfd85150b7', '289d90b9b91d779cee07725acf64bd94178321faad5fcdeb54ebb3a3d6fad81d', '838778e56c727e59848f1c4553cfef0af85cc91822701f2dd48f9e9b6be2bdbc'),
	('decision-queued', 4, '2026-12-25 20:08:47.879+00', 'call.requested', 'acme', 'call_7cbde60317904245a2385a6da55797d1', NULL, '{"tool":"mutate","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"approved-unseen","approval":{}}}', 'ef7d6974-13bd-4364-a5d4-c48ff753f5dd', 'ef3cea2159ea6b4f89b642640fcbc516a552331a3afef3134ccc0f2b6d268881', '6a6e2e8994b32b354a2a6dce31b623eb4a5348dd944ab2346fefab1f844a4f1c'),
	('decision-queued', 5, '2026-12-25 20:08:47.879+00', 'call.ruled', 'acme', 'call_7cbde60317904245a2385a6da55797d1', NULL, '{"tool":"mutate","status":"ready","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '95a5c0da99c6a40dd1b8c9febae46a22a2a9bc3da63c5e49f541bd1463d69474'),
	('decision-queued', 6, '2026-12-25 20:08:47.879+00', 'call.awaiting-approval', 'acme', 'call_7cbde60317904245a2385a6da55797d1', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32"}', NULL, NULL, NULL, '44c93effd5ec77fbc8ef63e3274f2fe7f7063c46f408d0cc6aaa27de970cbbe9'),
	('running', 2, '2026-12-25 20:08:47.991+00', 'turn.started', NULL, NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"ff6377829ec2f059fba99d8bfa673e650f579aba54e5cc308d837f894e217796"}', '0a27d0c3-70f9-4caa-8799-ca19fec93b8d', '337607cd9c691371ec162bfe28b027b00789f0e93f8266650baec58fa36e24b1', '77ff841925e8d7809b33031cc79606bbc403f278526ee2c54f948042755bb530'),
	('running', 3, '2026-12-25 20:08:48.003+00', 'step.completed', NULL, NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"5b7605e3c9c33073881bb6bc35274131d7520d3d9b0197cb4ff83b55dc95523b"}', '5106ec7d-7455-487b-9849-e6b536943430', '1a798a9edc031609fb98983844da568f589101237fefeb94d62804e05b35943c', '2a6990fef25e572e8b870921d59a9acabd0cf6970cd921e28470f20e512ec570'),
	('running', 4, '2026-12-25 20:08:48.003+00', 'call.requested', NULL, 'call_f1c94be037f245bab12579d7af6d8d56', NULL, '{"tool":"look","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","step":1,"index":0,"effect":"read-only"}', '{"input":{"label":"cut-short","holdUntil":"upgraded"}}', '8dc3ec1b-08f5-4ca1-8f7f-ce2003f54f85', '5a90178f9227ea84af042ffc044c37b2920e9c132450384281a0cc8cf3f91d6f', 'f499c21d7c02ce7e659b345047c4c7fa6ad54023e15cc8657b37ab5c00ed88a8'),
	('running', 5, '2026-12-25 20:08:48.003+00', 'call.ruled', NULL, 'call_f1c94be037f245bab12579d7af6d8d56', NULL, '{"tool":"look","status":"ready","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","action":{"type":"execute"}}', NULL, NULL, NULL, '1e3a1a22f28903fedb3c8d9102892700e0d1546b0b64aa02d5674783fee9e8c3'),
	('running', 6, '2026-12-25 20:08:48.025+00', 'call.running', NULL, 'call_f1c94be037f245bab12579d7af6d8d56', NULL, '{"tool":"look","status":"running","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","attempt":1,"worker":"10132@vm/1eaee739","claim":"claim_6c066dbd08434567aba37d79f7fa37ff"}', NULL, NULL, NULL, '63bc2ec3a1a485ef2b49b2e17bea426b1c1c2b5caa67e67d863815987e8aa6e0');

INSERT INTO countersign.leases VALUES
	('worker 10100@vm/8470f1b7', 'worker default test_bdb2eff95755ca1e', '2026-12-25 20:08:43.537955+00'),
	('worker 10132@vm/1eaee739', 'worker default test_bdb2eff95755ca1e', '2026-12-25 20:08:54.948206+00'),
	('sweeper default', '10132@vm/1eaee739', '2026-12-25 20:08:54.954878+00');

INSERT INTO countersign.messages VALUES
	('conversation_df6edf53246d4ca6a2442cc2025fc6bc', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #bc0e8f4c-6d89-4cbc-aa9c-773461f4ccc0"}]}'),
	('conversation_df6edf53246d4ca6a2442cc2025fc6bc', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_cffb240ca21ff63e36c66036","name":"mutate","input":{"label":"lost","die":"after"},"callId":"call_6ec4f2a82eef4588aa68032db19a6561"}]}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #baa53bcb-3bc1-4f1f-8379-22e3cbfbf277"}]}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_25117784ee3112b0413c99f2","name":"mutate","input":{"label":"edited","approval":{}},"callId":"call_f4d5ba177f7844cd87426723a4f437c7"},{"type":"call","modelCallId":"call_d66fd1c9cc49eb7d9e6b1616","name":"mutate","input":{"label":"rejected","approval":{}},"callId":"call_f85d5035beac447cb4474c220ba83b5f"},{"type":"call","modelCallId":"call_08c59e4bd6db72575aca0af0","name":"mutate","input":{"label":"expired","approval":{"expiresIn":1}},"callId":"call_323ebf70d88c467bb6829b8d818e303c"},{"type":"call","modelCallId":"call_f6754c03a4783006ab087df5","name":"absent","input":{},"callId":"call_127fbc6ca5c647e9b9c92dfaa0a6cb46"}]}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 6, 'tool', '{"role":"tool","callId":"call_127fbc6ca5c647e9b9c92dfaa0a6cb46","result":{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 5, 'tool', '{"role":"tool","callId":"call_323ebf70d88c467bb6829b8d818e303c","result":{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T20:08:46.856Z.","code":"expired","ran":false}}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 4, 'tool', '{"role":"tool","callId":"call_f85d5035beac447cb4474c220ba83b5f","result":{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 3, 'tool', '{"role":"tool","callId":"call_f4d5ba177f7844cd87426723a4f437c7","result":{"type":"text","text":"[A person edited this call''s input before approving it: label was \"edited\" and is now \"smaller\"; approval was {} and is now absent. This is the result of the edited call.]\ndid smaller"}}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 1, 7, 'assistant', '{"role":"assistant","parts":[{"type":"text","text":"Done."}]}'),
	('conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #fe8623f0-ea65-4f02-9752-a194abe41147"}]}'),
	('conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_7cb0617ab2269e9fbd0d700a","name":"mutate","input":{"label":"withdrawn","approval":{}},"callId":"call_7c906efca7194836a3105ead42334aa1"}]}'),
	('conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 1, 3, 'tool', '{"role":"tool","callId":"call_7c906efca7194836a3105ead42334aa1","result":{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 2, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #bd8c417f-9949-4399-81ba-bab932cd4698"}]}'),
	('conversation_4d4c350386c345bbab8ae3015e90db00', 2, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_bf3a9ea00c143cfbc604dfe5","name":"mutate","input":{"label":"second-approval","approval":{"quorum":2}},"callId":"call_f3c0243633f34790b7196b784f32e028"},{"type":"call","modelCallId":"call_1fa477f620dfc0afd00d9df1","name":"mutate","input":{"label":"behind"},"callId":"call_7062f96705da4d0ca5332c667895f976"}]}'),
	('conversation_44b65fd9d8ef476b98e5f1d52b380390', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #ac2950e4-24ce-4441-b421-5bcc1b71b197"}]}'),
	('conversation_44b65fd9d8ef476b98e5f1d52b380390', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_bb51685ef314d3907a7ec3a5","name":"mutate","input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]},"callId":"call_0d11dbc98d014f9c95178c9681ed09d3"}]}'),
	('conversation_bf57aedf06ab42fa9a87b51e30e45e35', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #b4280ef2-9243-4815-b0e2-211889fbae41"}]}'),
	('conversation_bf57aedf06ab42fa9a87b51e30e45e35', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_8c194589322ad1bc8cff7067","name":"plan","input":{"requests":[{"ask":"Which account?"}]},"callId":"call_9e7efeae008947fd88d0e5222c5c38b8"}]}'),
	('conversation_560e1f41d8af45e7a68fe4151a0336ca', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #f17e7bd0-f1f5-4d7f-b18b-181235a0041e"}]}'),
	('conversation_560e1f41d8af45e7a68fe4151a0336ca', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_856a10da75c6fea5dc8eb62b","name":"plan","input":{"requests":[{"call":{"label":"part","approval":{}}}]},"callId":"call_d60c463832e2401199df99b550257c25"}]}'),
	('conversation_f8dcc8395c5a455fa036aef4c13c68c6', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #543d7b11-b777-4a05-9a85-7736cd0b4c19"}]}'),
	('conversation_f8dcc8395c5a455fa036aef4c13c68c6', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_2d530e63287541d9194f130a","name":"clerk","input":{"task":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548"},"callId":"call_60194629d32c4318b699ce8589eeafaa"}]}'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548"}]}'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_7ca3303ced98e9770d39e66a","name":"mutate","input":{"label":"delegated","approval":{}},"callId":"call_d9e52db4f6cd4fdabda03a987e019a4a"}]}'),
	('conversation_3c54e084a9da48c4a0e87fdd0002200c', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #50136236-c96a-497b-9d24-8683c2cc3663"}]}'),
	('conversation_3c54e084a9da48c4a0e87fdd0002200c', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_646853d8e266d1af5b944616","name":"put","input":{"label":"held"},"callId":"call_88721678e7ec420188913227de992d13"}]}'),
	('conversation_ed0611c838df49d6a8907667f00899fa', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #d143371c-3d82-4149-855f-a1d12949a852"}]}'),
	('conversation_ed0611c838df49d6a8907667f00899fa', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_34d3eb9d1ddf27abdb97a9e2","name":"mutate","input":{"label":"approved-unseen","approval":{}},"callId":"call_7cbde60317904245a2385a6da55797d1"}]}'),
	('conversation_0409cec69fee4ba6ae28e3846ea39ec1', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #39e8fb43-4120-460e-b6d0-4a64115f672d"}]}'),
	('conversation_0409cec69fee4ba6ae28e3846ea39ec1', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_db93b5ec47a1651b8c44520b","name":"look","input":{"label":"cut-short","holdUntil":"upgraded"},"callId":"call_f1c94be037f245bab12579d7af6d8d56"}]}');

INSERT INTO countersign.migrations VALUES
	(1, 1, '2026-12-25 20:08:35.248184+00');

INSERT INTO countersign.outbox VALUES
	('awaiting-approval', 6, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.176805+00', 0),
	('scheduled', 6, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.286582+00', 0),
	('awaiting-answer', 7, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.350046+00', 0),
	('sub-action', 10, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.438271+00', 0),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 6, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.585147+00', 0),
	('paused', 6, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.746886+00', 0),
	('decision-queued', 6, 'notification', 'test_bdb2eff95755ca1e', '2026-12-25 20:08:47.8807+00', 0);

INSERT INTO countersign.pauses VALUES
	('63b5ff319897ae8cf84cd264760a62dbc7206af706d08b6405b01d789dc3996c', NULL, NULL, 'put', '{"tool":"put","by":"approver","reason":"An incident.","since":"2026-12-25T20:08:47.650Z"}');

INSERT INTO countersign.remembered_decisions VALUES
	('remembered_55382673efe24e08b99217bcbe131c3b', '782b1530dfb482daff1962d2de7553e98c8a7708228814c27008f75ec5617803', 'acme', '{"id":"remembered_55382673efe24e08b99217bcbe131c3b","verdict":"reject","scope":"conversation","scopeId":"conversation_4d4c350386c345bbab8ae3015e90db00","tenant":"acme","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","by":"approver","callId":"call_f85d5035beac447cb4474c220ba83b5f","createdAt":1798229327002,"expiresAt":1800821327002}', '2026-12-25 20:08:47.002+00', '2027-01-24 20:08:47.002+00', 'call_f85d5035beac447cb4474c220ba83b5f');

INSERT INTO countersign.turns VALUES
	('cancelled', 'conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'cancelled', 9, '5ad5ccdf9644fa9f81f78e66e638246ffbe15481e5a6d86cf89fd6c2287fb1b6', '{"turnId":"cancelled","conversationId":"conversation_c2f12d048ef74ccd8534ae0fb3bcc962","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #fe8623f0-ea65-4f02-9752-a194abe41147","createdAt":1798229327069}', '{"status":"cancelled","sequence":9,"hash":"5ad5ccdf9644fa9f81f78e66e638246ffbe15481e5a6d86cf89fd6c2287fb1b6","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":15,"changedAt":1798229327119,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8,"ending":{"status":"cancelled","code":"cancelled","error":"The turn was cancelled."},"endedAt":1798229327119}', '""', 0, '{}', '2026-12-25 20:08:47.069+00'),
	('in-doubt', 'conversation_df6edf53246d4ca6a2442cc2025fc6bc', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 8, '4179877ce4deb1b5c29cbc2b66fb20a1883213092ba82679caba94adeeedde14', '{"turnId":"in-doubt","conversationId":"conversation_df6edf53246d4ca6a2442cc2025fc6bc","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #bc0e8f4c-6d89-4cbc-aa9c-773461f4ccc0","createdAt":1798229315632}', '{"status":"running","sequence":8,"hash":"4179877ce4deb1b5c29cbc2b66fb20a1883213092ba82679caba94adeeedde14","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":10920,"changedAt":1798229326675,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8}', '""', 0, '{}', '2026-12-25 20:08:35.632+00'),
	('queued', 'conversation_4d4c350386c345bbab8ae3015e90db00', 3, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'queued', 2, '8584ff73c0f90b78da43555cd27396f0e2e70cde1931b60992757bd7e91a9b92', '{"turnId":"queued","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #45a6aa2b-99fb-45fa-ac64-efed84ecf922","createdAt":1798229327203}', '{"status":"queued","sequence":2,"hash":"8584ff73c0f90b78da43555cd27396f0e2e70cde1931b60992757bd7e91a9b92","steps":0,"messages":0,"usage":{"inputTokens":0,"outputTokens":0,"totalTokens":0},"workedMs":0,"changedAt":1798229327233}', '""', 0, '{}', '2026-12-25 20:08:47.203+00'),
	('awaiting-approval', 'conversation_4d4c350386c345bbab8ae3015e90db00', 2, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 10, '6157123ab1ed834aa34f7dd32112c88ca9252085cc05becb9d6212b0ddeddb85', '{"turnId":"awaiting-approval","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #bd8c417f-9949-4399-81ba-bab932cd4698","createdAt":1798229327134}', '{"status":"running","sequence":10,"hash":"6157123ab1ed834aa34f7dd32112c88ca9252085cc05becb9d6212b0ddeddb85","steps":1,"messages":4,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":12,"changedAt":1798229327199,"lastPrompt":{"bytes":3870,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 20:08:47.134+00'),
	('finished', 'conversation_4d4c350386c345bbab8ae3015e90db00', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'completed', 27, 'a5faa1368e3e803f2bd626cb231484a37409674a0c17c48418914c81bf9b34ee', '{"turnId":"finished","conversationId":"conversation_4d4c350386c345bbab8ae3015e90db00","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #baa53bcb-3bc1-4f1f-8379-22e3cbfbf277","createdAt":1798229326757}', '{"status":"completed","sequence":27,"hash":"a5faa1368e3e803f2bd626cb231484a37409674a0c17c48418914c81bf9b34ee","steps":2,"messages":7,"usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30},"workedMs":155,"changedAt":1798229327063,"lastPrompt":{"bytes":3708,"tokens":10},"waitRevision":25,"ending":{"status":"completed"},"endedAt":1798229327063}', '"Done."', 0, '{}', '2026-12-25 20:08:46.757+00'),
	('scheduled', 'conversation_44b65fd9d8ef476b98e5f1d52b380390', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, 'e08f87f5f826addaf176a5c5a5965f55f2c708a5677d314eb8e8ac8593d3b94c', '{"turnId":"scheduled","conversationId":"conversation_44b65fd9d8ef476b98e5f1d52b380390","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #ac2950e4-24ce-4441-b421-5bcc1b71b197","createdAt":1798229327254}', '{"status":"running","sequence":6,"hash":"e08f87f5f826addaf176a5c5a5965f55f2c708a5677d314eb8e8ac8593d3b94c","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":11,"changedAt":1798229327285,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 20:08:47.254+00'),
	('awaiting-answer', 'conversation_bf57aedf06ab42fa9a87b51e30e45e35', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 7, '379e50e28972d0429d6ba0a80e81337d772301178c462ea439c79ba35b683ff0', '{"turnId":"awaiting-answer","conversationId":"conversation_bf57aedf06ab42fa9a87b51e30e45e35","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #b4280ef2-9243-4815-b0e2-211889fbae41","createdAt":1798229327302}', '{"status":"running","sequence":7,"hash":"379e50e28972d0429d6ba0a80e81337d772301178c462ea439c79ba35b683ff0","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":29,"changedAt":1798229327349,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":7}', '""', 0, '{}', '2026-12-25 20:08:47.302+00'),
	('sub-action', 'conversation_560e1f41d8af45e7a68fe4151a0336ca', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 10, '09e4b7be84668001f9b689124a194579c12bc1642e56a6862bc904949f79c964', '{"turnId":"sub-action","conversationId":"conversation_560e1f41d8af45e7a68fe4151a0336ca","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #f17e7bd0-f1f5-4d7f-b18b-181235a0041e","createdAt":1798229327390}', '{"status":"running","sequence":10,"hash":"09e4b7be84668001f9b689124a194579c12bc1642e56a6862bc904949f79c964","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":26,"changedAt":1798229327437,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 20:08:47.39+00'),
	('paused', 'conversation_3c54e084a9da48c4a0e87fdd0002200c', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '62424e5fb9a11dd7c8bf00b17caebaa9823e85858f12cea9ee07b4a8e11069f5', '{"turnId":"paused","conversationId":"conversation_3c54e084a9da48c4a0e87fdd0002200c","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #50136236-c96a-497b-9d24-8683c2cc3663","createdAt":1798229327653}', '{"status":"running","sequence":6,"hash":"62424e5fb9a11dd7c8bf00b17caebaa9823e85858f12cea9ee07b4a8e11069f5","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":70,"changedAt":1798229327745,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 20:08:47.653+00'),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 'turn_84fdec76d01bcaacbf2974d1f743bfcd', 1, 'acme', 'clerk', 'default', 'sub-agent', 'sub-agent', 1, 'running', 6, '1842a288ca1a31bb58a7e2ceb9d9d26d8d470209d7654842f7af4c8ffeb11164', '{"turnId":"turn_84fdec76d01bcaacbf2974d1f743bfcd","conversationId":"turn_84fdec76d01bcaacbf2974d1f743bfcd","agent":"clerk","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","origin":{"turnId":"sub-agent","callId":"call_60194629d32c4318b699ce8589eeafaa","rootTurnId":"sub-agent","conversationId":"conversation_f8dcc8395c5a455fa036aef4c13c68c6","agents":["fleet"]},"message":"Please help. #02540270-1527-495c-8cf0-fbbb6b459548","createdAt":1798229327530}', '{"status":"running","sequence":6,"hash":"1842a288ca1a31bb58a7e2ceb9d9d26d8d470209d7654842f7af4c8ffeb11164","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":13,"changedAt":1798229327584,"lastPrompt":{"bytes":1898,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 20:08:47.53+00'),
	('sub-agent', 'conversation_f8dcc8395c5a455fa036aef4c13c68c6', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 8, 'b110294c68439aebb658756a64c5b33daa95af019fc2c1112adabfd3e270c27a', '{"turnId":"sub-agent","conversationId":"conversation_f8dcc8395c5a455fa036aef4c13c68c6","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #543d7b11-b777-4a05-9a85-7736cd0b4c19","createdAt":1798229327479}', '{"status":"running","sequence":8,"hash":"b110294c68439aebb658756a64c5b33daa95af019fc2c1112adabfd3e270c27a","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":27,"changedAt":1798229327607,"lastPrompt":{"bytes":2125,"tokens":10},"delegated":[{"id":"call_d9e52db4f6cd4fdabda03a987e019a4a","tool":"mutate","status":"awaiting-approval","title":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_84fdec76d01bcaacbf2974d1f743bfcd","agent":"clerk"}]}', '""', 0, '{}', '2026-12-25 20:08:47.479+00'),
	('decision-queued', 'conversation_ed0611c838df49d6a8907667f00899fa', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '44c93effd5ec77fbc8ef63e3274f2fe7f7063c46f408d0cc6aaa27de970cbbe9', '{"turnId":"decision-queued","conversationId":"conversation_ed0611c838df49d6a8907667f00899fa","agent":"fleet","tenant":"acme","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #d143371c-3d82-4149-855f-a1d12949a852","createdAt":1798229327830}', '{"status":"running","sequence":6,"hash":"44c93effd5ec77fbc8ef63e3274f2fe7f7063c46f408d0cc6aaa27de970cbbe9","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":17,"changedAt":1798229327879,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 20:08:47.83+00'),
	('running', 'conversation_0409cec69fee4ba6ae28e3846ea39ec1', 1, NULL, 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '63bc2ec3a1a485ef2b49b2e17bea426b1c1c2b5caa67e67d863815987e8aa6e0', '{"turnId":"running","conversationId":"conversation_0409cec69fee4ba6ae28e3846ea39ec1","agent":"fleet","taskQueue":"test_bdb2eff95755ca1e","message":"Please help. #39e8fb43-4120-460e-b6d0-4a64115f672d","createdAt":1798229327961}', '{"status":"running","sequence":6,"hash":"63bc2ec3a1a485ef2b49b2e17bea426b1c1c2b5caa67e67d863815987e8aa6e0","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":34,"changedAt":1798229328025,"lastPrompt":{"bytes":2125,"tokens":10}}', '""', 0, '{}', '2026-12-25 20:08:47.961+00');

INSERT INTO countersign.usage VALUES
	('in-doubt', 5, 1, 'conversation_df6edf53246d4ca6a2442cc2025fc6bc', 'acme', '2026-12-25 20:08:35.854+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 14, 1, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', '2026-12-25 20:08:46.855+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 27, 2, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', '2026-12-25 20:08:47.063+00', 10, 5, 15, 0, 0, 0, 0, false),
	('cancelled', 6, 1, 'conversation_c2f12d048ef74ccd8534ae0fb3bcc962', 'acme', '2026-12-25 20:08:47.112+00', 10, 5, 15, 0, 0, 0, 0, false),
	('awaiting-approval', 8, 1, 'conversation_4d4c350386c345bbab8ae3015e90db00', 'acme', '2026-12-25 20:08:47.176+00', 10, 5, 15, 0, 0, 0, 0, false),
	('scheduled', 6, 1, 'conversation_44b65fd9d8ef476b98e5f1d52b380390', 'acme', '2026-12-25 20:08:47.285+00', 10, 5, 15, 0, 0, 0, 0, false),
	('awaiting-answer', 5, 1, 'conversation_bf57aedf06ab42fa9a87b51e30e45e35', 'acme', '2026-12-25 20:08:47.329+00', 10, 5, 15, 0, 0, 0, 0, false),
	('sub-action', 5, 1, 'conversation_560e1f41d8af45e7a68fe4151a0336ca', 'acme', '2026-12-25 20:08:47.42+00', 10, 5, 15, 0, 0, 0, 0, false),
	('sub-agent', 5, 1, 'conversation_f8dcc8395c5a455fa036aef4c13c68c6', 'acme', '2026-12-25 20:08:47.509+00', 10, 5, 15, 0, 0, 0, 0, false),
	('turn_84fdec76d01bcaacbf2974d1f743bfcd', 6, 1, 'conversation_f8dcc8395c5a455fa036aef4c13c68c6', 'acme', '2026-12-25 20:08:47.584+00', 10, 5, 15, 0, 0, 0, 0, false),
	('paused', 5, 1, 'conversation_3c54e084a9da48c4a0e87fdd0002200c', 'acme', '2026-12-25 20:08:47.689+00', 10, 5, 15, 0, 0, 0, 0, false),
	('decision-queued', 6, 1, 'conversation_ed0611c838df49d6a8907667f00899fa', 'acme', '2026-12-25 20:08:47.879+00', 10, 5, 15, 0, 0, 0, 0, false),
	('running', 5, 1, 'conversation_0409cec69fee4ba6ae28e3846ea39ec1', '', '2026-12-25 20:08:48.003+00', 10, 5, 15, 0, 0, 0, 0, false);

INSERT INTO countersign.usage_by_hour VALUES
	('acme', '2026-12-25 20:00:00+00', 20, 10, 30, 0, 0, 0, 0);

SELECT pg_catalog.setval('countersign.calls_number_seq', 35, true);

SELECT pg_catalog.setval('countersign.conversations_number_seq', 13, true);

SELECT pg_catalog.setval('countersign.limit_tickets_number_seq', 1, false);

SELECT pg_catalog.setval('countersign.tokens_number_seq', 1, false);

ALTER TABLE ONLY countersign.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (namespace, task_queue);

ALTER TABLE ONLY countersign.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.compactions
    ADD CONSTRAINT compactions_pkey PRIMARY KEY (conversation_id, turn_position, number, characters);

ALTER TABLE ONLY countersign.conversation_changes
    ADD CONSTRAINT conversation_changes_pkey PRIMARY KEY (conversation_id, key);

ALTER TABLE ONLY countersign.conversation_state
    ADD CONSTRAINT conversation_state_pkey PRIMARY KEY (conversation_id, key);

ALTER TABLE ONLY countersign.conversations
    ADD CONSTRAINT conversations_number_key UNIQUE (number);

ALTER TABLE ONLY countersign.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id, turn_id);

ALTER TABLE ONLY countersign.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.deltas
    ADD CONSTRAINT deltas_pkey PRIMARY KEY (turn_id, sequence, number);

ALTER TABLE ONLY countersign.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (turn_id, sequence);

ALTER TABLE ONLY countersign.hook_cursors
    ADD CONSTRAINT hook_cursors_pkey PRIMARY KEY (turn_id);

ALTER TABLE ONLY countersign.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.limit_lanes
    ADD CONSTRAINT limit_lanes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.limit_tickets
    ADD CONSTRAINT limit_tickets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (conversation_id, turn_position, number);

ALTER TABLE ONLY countersign.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY countersign.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (turn_id, sequence, kind);

ALTER TABLE ONLY countersign.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (holder, bucket);

ALTER TABLE ONLY countersign.remembered_decisions
    ADD CONSTRAINT remembered_decisions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY countersign.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (namespace, task_queue, name);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.turns
    ADD CONSTRAINT turns_conversation_id_position_key UNIQUE (conversation_id, "position");

ALTER TABLE ONLY countersign.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.usage_by_hour
    ADD CONSTRAINT usage_by_hour_pkey PRIMARY KEY (tenant, at);

ALTER TABLE ONLY countersign.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (turn_id, sequence);

ALTER TABLE ONLY countersign.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (host, root);

CREATE INDEX calls_of_root ON countersign.calls USING btree (root_turn_id) WHERE (root_turn_id IS NOT NULL);

CREATE INDEX calls_of_tool ON countersign.calls USING btree (tool);

CREATE INDEX calls_of_turn ON countersign.calls USING btree (turn_id, revision);

CREATE INDEX calls_unsure ON countersign.calls USING btree (conversation_id, input_hash) WHERE may_have_happened;

CREATE INDEX calls_waiting ON countersign.calls USING btree (number) WHERE ((number > 0) AND (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text])));

CREATE INDEX calls_waiting_by_status ON countersign.calls USING btree (status, number) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

CREATE INDEX calls_waiting_of_agent ON countersign.calls USING btree (agent, number) WHERE ((agent IS NOT NULL) AND (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text])));

CREATE INDEX calls_waiting_of_tenant ON countersign.calls USING btree (tenant, number) INCLUDE (revision) WHERE (((tenant IS NOT NULL) OR (revision > 0)) AND (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text])));

CREATE INDEX calls_waiting_of_tool ON countersign.calls USING btree (tool, number) WHERE ((tool IS NOT NULL) AND (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text])));

CREATE INDEX conversations_of_tenant ON countersign.conversations USING btree (tenant, number);

CREATE INDEX decisions_of_turn ON countersign.decisions USING btree (turn_id);

CREATE INDEX deliveries_due ON countersign.deliveries USING btree (namespace, task_queue, receiver, due_at, id) WHERE (due_at IS NOT NULL);

CREATE INDEX deliveries_failed ON countersign.deliveries USING btree (queued_at) WHERE (due_at IS NULL);

CREATE INDEX deliveries_pending ON countersign.deliveries USING btree (queued_at) WHERE (due_at IS NOT NULL);

CREATE INDEX deltas_by_age ON countersign.deltas USING btree (at);

CREATE INDEX events_by_time ON countersign.events USING btree (at);

CREATE INDEX events_deciding ON countersign.events USING btree (call_id) WHERE (type = ANY (ARRAY['decision.accepted'::text, 'decision.refused'::text, 'decision.revoked'::text]));

CREATE INDEX events_of_actor ON countersign.events USING btree (actor, at) WHERE (actor IS NOT NULL);

CREATE INDEX events_of_tenant ON countersign.events USING btree (tenant, at) WHERE (tenant IS NOT NULL);

CREATE INDEX events_unusual ON countersign.events USING btree (type, at) WHERE (type <> ALL (ARRAY['turn.requested'::text, 'turn.started'::text, 'turn.ended'::text, 'step.completed'::text, 'call.requested'::text, 'call.ruled'::text, 'call.ready'::text, 'call.running'::text, 'call.completed'::text]));

CREATE INDEX hook_cursors_owed ON countersign.hook_cursors USING btree (task_queue) WHERE (owed > fired);

CREATE INDEX limit_tickets_offered ON countersign.limit_tickets USING btree (deliver_at) WHERE (deliver_at IS NOT NULL);

CREATE INDEX limit_tickets_waiting ON countersign.limit_tickets USING btree (lane, number) WHERE (deliver_at IS NULL);

CREATE INDEX outbox_due ON countersign.outbox USING btree (kind, due_at);

CREATE INDEX outbox_of_queue ON countersign.outbox USING btree (task_queue, due_at) WHERE (kind = 'notification'::text);

CREATE INDEX permits_by_expiry ON countersign.permits USING btree (held_until);

CREATE INDEX permits_of_bucket ON countersign.permits USING btree (bucket, held_until);

CREATE INDEX remembered_decisions_by_match ON countersign.remembered_decisions USING btree (match);

CREATE INDEX remembered_decisions_of_call ON countersign.remembered_decisions USING btree (call_id);

CREATE INDEX sessions_by_expiry ON countersign.sessions USING btree (expires_at);

CREATE INDEX sessions_of_credential ON countersign.sessions USING btree (credential_id);

CREATE INDEX turns_of_agent ON countersign.turns USING btree (agent);

CREATE UNIQUE INDEX turns_of_root ON countersign.turns USING btree (root_turn_id, sub_agent_number) WHERE (root_turn_id IS NOT NULL);

CREATE INDEX turns_open ON countersign.turns USING btree (conversation_id, "position") WHERE (status = ANY (ARRAY['pending'::text, 'queued'::text, 'running'::text, 'ending'::text]));

CREATE INDEX turns_unattended ON countersign.turns USING btree (created_at) WHERE (status = ANY (ARRAY['pending'::text, 'ending'::text]));

CREATE INDEX usage_by_hour_by_time ON countersign.usage_by_hour USING btree (at);

CREATE INDEX usage_by_time ON countersign.usage USING btree (at, tenant);

CREATE INDEX usage_of_conversation ON countersign.usage USING btree (conversation_id);

CREATE INDEX usage_to_roll_up ON countersign.usage USING btree (at) WHERE (NOT rolled_up);

ALTER TABLE ONLY countersign.calls
    ADD CONSTRAINT calls_turn_id_fkey FOREIGN KEY (turn_id) REFERENCES countersign.turns(id);

ALTER TABLE ONLY countersign.turns
    ADD CONSTRAINT turns_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES countersign.conversations(id);
