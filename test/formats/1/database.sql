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
	('default', 'test_d6280a9b92b3a5ef', '[{"name":"fleet","taskQueue":"test_d6280a9b92b3a5ef","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"clerk","description":"clerk","inputSchema":{"type":"object","properties":{"task":{"type":"string","minLength":1,"description":"The whole task. The agent sees nothing else of this conversation."}},"required":["task"]}}]},{"name":"telling","taskQueue":"test_d6280a9b92b3a5ef","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}]},{"name":"inline","taskQueue":"test_d6280a9b92b3a5ef","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}]}]');

INSERT INTO countersign.calls OVERRIDING SYSTEM VALUE VALUES
	('call_db94f8f40cb74662a893b9c4d92af1c1', 1, 'in-doubt', NULL, 'conversation_32a553d6652a4ad4b770da054746f69d', 'acme', 'fleet', 'mutate', 'in-doubt', '6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98', 8, 1, false, NULL, NULL, '{"id":"call_db94f8f40cb74662a893b9c4d92af1c1","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","createdAt":1798227852084,"ruledAt":1798227852084,"status":"in-doubt","revision":8,"approvals":[],"attempts":1,"doubt":{"reason":"its worker stopped responding while it ran","since":1798227862414,"reconciliations":1,"denials":[]},"waited":true}', '{"label":"lost","die":"after"}', NULL, NULL, NULL, NULL, NULL),
	('call_245cc507321b4d58aa6f8952119fb37b', 8, 'finished', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'absent', 'failed', '958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415', 14, 0, false, NULL, NULL, '{"id":"call_245cc507321b4d58aa6f8952119fb37b","step":1,"position":3,"messageNumber":6,"tool":"absent","title":"absent","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","effect":"read-only","parallel":true,"invalid":true,"unknownTool":true,"createdAt":1798227863332,"ruledAt":1798227863332,"status":"failed","revision":14,"approvals":[],"attempts":0,"answered":true}', '{}', NULL, NULL, NULL, '{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}', NULL),
	('call_3c5cd34f15df40a1b389689b4e1f2035', 7, 'finished', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'mutate', 'expired', '2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8', 15, 0, false, NULL, NULL, '{"id":"call_3c5cd34f15df40a1b389689b4e1f2035","step":1,"position":2,"messageNumber":5,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","createdAt":1798227863332,"ruledAt":1798227863332,"status":"expired","revision":15,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798227863332,"expiresAt":1798227863333},"waited":true,"answered":true}', '{"label":"expired","approval":{"expiresIn":1}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:44:23.333Z.","code":"expired","ran":false}', NULL),
	('call_5eea34a617ff46e98ad80a48b2be78f3', 5, 'finished', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'mutate', 'completed', '8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e', 23, 1, false, NULL, NULL, '{"id":"call_5eea34a617ff46e98ad80a48b2be78f3","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","createdAt":1798227863332,"ruledAt":1798227863724,"status":"completed","revision":23,"approvals":[{"by":"approver","roles":[],"at":1798227863564}],"attempts":1,"waited":true,"editedBy":"approver","answered":true}', '{"label":"smaller"}', '{"label":"edited","approval":{}}', NULL, NULL, '{"type":"text","text":"did smaller"}', NULL),
	('call_2b4dfa85fbd7410fa6c723bb075d76bf', 6, 'finished', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'mutate', 'rejected', '42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6', 25, 0, false, NULL, NULL, '{"id":"call_2b4dfa85fbd7410fa6c723bb075d76bf","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","createdAt":1798227863332,"ruledAt":1798227863332,"status":"rejected","revision":25,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798227863332},"waited":true,"answered":true}', '{"label":"rejected","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}', NULL),
	('call_ed1b47ed7ad64c91ba6e5eb5e60f7349', 14, 'cancelled', NULL, 'conversation_be25844b06be4fb9ab3f6704c7d85b98', 'acme', 'fleet', 'mutate', 'cancelled', 'd3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d', 8, 0, false, NULL, NULL, '{"id":"call_ed1b47ed7ad64c91ba6e5eb5e60f7349","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","createdAt":1798227864049,"ruledAt":1798227864049,"status":"cancelled","revision":8,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798227864049},"waited":true,"answered":true}', '{"label":"withdrawn","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}', NULL),
	('call_078dff6be4f243df89cc465098a0681d', 17, 'awaiting-approval', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'mutate', 'ready', '6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8', 8, 0, false, NULL, NULL, '{"id":"call_078dff6be4f243df89cc465098a0681d","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","createdAt":1798227864207,"ruledAt":1798227864207,"status":"ready","revision":8,"approvals":[],"attempts":0}', '{"label":"behind"}', NULL, NULL, NULL, NULL, NULL),
	('call_6aa1cd68ded042a1b4adcdaa67aa34ad', 16, 'awaiting-approval', NULL, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 'fleet', 'mutate', 'awaiting-approval', '274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995', 10, 0, false, NULL, NULL, '{"id":"call_6aa1cd68ded042a1b4adcdaa67aa34ad","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","createdAt":1798227864207,"ruledAt":1798227864207,"status":"awaiting-approval","revision":10,"approvals":[{"by":"approver","roles":[],"at":1798227864247}],"attempts":0,"approval":{"requirements":[{"quorum":2}],"requestedAt":1798227864207},"waited":true}', '{"label":"second-approval","approval":{"quorum":2}}', NULL, NULL, NULL, NULL, NULL),
	('call_90ab121915e94497bfdf4694b8651b63', 19, 'scheduled', NULL, 'conversation_f2df01c07adc48cc9e602c006fa9eae6', 'acme', 'fleet', 'mutate', 'scheduled', '58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670', 6, 0, false, NULL, NULL, '{"id":"call_90ab121915e94497bfdf4694b8651b63","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","createdAt":1798227864492,"ruledAt":1798227864492,"status":"scheduled","revision":6,"approvals":[],"attempts":0,"deferral":{"until":32472144000000,"overrideRoles":["operator"]},"runAt":32472144000000,"waited":true}', '{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}', NULL, NULL, NULL, NULL, NULL),
	('call_7534518457714efab2d2e351887e4ef0', 20, 'awaiting-answer', NULL, 'conversation_5fbdfbd7b8a043968a13876129c43124', 'acme', 'fleet', 'plan', 'awaiting-answer', 'd2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b', 7, 1, false, NULL, NULL, '{"id":"call_7534518457714efab2d2e351887e4ef0","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","createdAt":1798227864728,"ruledAt":1798227864728,"status":"awaiting-answer","revision":7,"approvals":[],"attempts":1,"iterations":1,"waited":true}', '{"requests":[{"ask":"Which account?"}]}', NULL, NULL, '[{"key":"d564d2f4c023dad72be2a6c0480dac1d.1","kind":"question","question":{"text":"Which account?"}}]', NULL, NULL),
	('call_6168ea9c16394a02b209168f414bf3d2', 23, 'sub-action', NULL, 'conversation_7cd0626d86354ac79c9940302b74082b', 'acme', 'fleet', 'plan', 'running', '786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228', 7, 1, false, NULL, NULL, '{"id":"call_6168ea9c16394a02b209168f414bf3d2","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","createdAt":1798227864912,"ruledAt":1798227864912,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"calls"}', '{"requests":[{"call":{"label":"part","approval":{}}}]}', NULL, NULL, '[{"key":"9fb28f1ebb2fe2f6f41c324b491bd4e5.1","kind":"call","callId":"call_4dcc34c1572c459c81a7511000c5f3d8"}]', NULL, NULL),
	('call_4dcc34c1572c459c81a7511000c5f3d8', 26, 'sub-action', NULL, 'conversation_7cd0626d86354ac79c9940302b74082b', 'acme', 'fleet', 'mutate', 'awaiting-approval', '669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da', 10, 0, false, NULL, NULL, '{"id":"call_4dcc34c1572c459c81a7511000c5f3d8","step":1,"position":1,"parentId":"call_6168ea9c16394a02b209168f414bf3d2","tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","createdAt":1798227864998,"ruledAt":1798227864998,"status":"awaiting-approval","revision":10,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798227864998},"waited":true}', '{"label":"part","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_e87f785cd81c4ff7b6e670c257224650', 27, 'sub-agent', NULL, 'conversation_41549312a93b419cbd3d90feba6dbe6a', 'acme', 'fleet', 'clerk', 'running', '27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55', 7, 1, false, NULL, 'turn_4cd7a882cc2b6064700e57a9308b1705', '{"id":"call_e87f785cd81c4ff7b6e670c257224650","step":1,"position":0,"messageNumber":3,"tool":"clerk","title":"clerk","kind":"think","effect":"read-only","parallel":true,"inputHash":"27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55","createdAt":1798227865122,"ruledAt":1798227865122,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"agent"}', '{"task":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813"}', NULL, NULL, '[{"key":"ee920cf0e4870e1d92ebc855dbad923c.1","kind":"agent","agent":"clerk","task":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813","turnId":"turn_4cd7a882cc2b6064700e57a9308b1705"}]', NULL, NULL),
	('call_9233010bceec4ca7a8e93d1a23ea0293', 30, 'turn_4cd7a882cc2b6064700e57a9308b1705', 'sub-agent', 'conversation_41549312a93b419cbd3d90feba6dbe6a', 'acme', 'clerk', 'mutate', 'awaiting-approval', '99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2', 6, 0, false, NULL, NULL, '{"id":"call_9233010bceec4ca7a8e93d1a23ea0293","step":1,"position":0,"messageNumber":3,"origin":{"turnId":"sub-agent","callId":"call_e87f785cd81c4ff7b6e670c257224650","rootTurnId":"sub-agent","conversationId":"conversation_41549312a93b419cbd3d90feba6dbe6a","agents":["fleet"]},"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","createdAt":1798227865266,"ruledAt":1798227865266,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1},{"quorum":1}],"requestedAt":1798227865266},"waited":true}', '{"label":"delegated","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_743ab57726b64a2c8591d0b40b93dfa6', 31, 'paused', NULL, 'conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 'acme', 'fleet', 'put', 'paused', '6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2', 6, 0, false, NULL, NULL, '{"id":"call_743ab57726b64a2c8591d0b40b93dfa6","step":1,"position":0,"messageNumber":3,"tool":"put","title":"put","effect":"idempotent","parallel":false,"inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","createdAt":1798227865454,"ruledAt":1798227865454,"status":"paused","revision":6,"approvals":[],"attempts":0,"pauseReason":"An incident.","waited":true}', '{"label":"held"}', NULL, NULL, NULL, NULL, NULL),
	('call_f14f0df8c62041c3ab71a62e0c477890', 33, 'decision-queued', NULL, 'conversation_7e7a5be5bd904c949a92596c0d5e25e2', 'acme', 'fleet', 'mutate', 'awaiting-approval', '643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32', 6, 0, false, NULL, NULL, '{"id":"call_f14f0df8c62041c3ab71a62e0c477890","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","createdAt":1798227865656,"ruledAt":1798227865656,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798227865656},"waited":true}', '{"label":"approved-unseen","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_95dbf5b3872545a18b08f055555c34f6', 34, 'running', NULL, 'conversation_78bd7d9a95fc4c96b7814f66e4f8767d', NULL, 'fleet', 'look', 'running', '1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736', 6, 1, false, '2026-12-25 19:44:36.034403+00', NULL, '{"id":"call_95dbf5b3872545a18b08f055555c34f6","step":1,"position":0,"messageNumber":3,"tool":"look","title":"look","effect":"read-only","parallel":true,"inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","createdAt":1798227865978,"ruledAt":1798227865978,"status":"running","revision":6,"approvals":[],"attempts":1}', '{"label":"cut-short","holdUntil":"upgraded"}', NULL, NULL, NULL, NULL, NULL);

INSERT INTO countersign.conversations OVERRIDING SYSTEM VALUE VALUES
	('conversation_32a553d6652a4ad4b770da054746f69d', 'acme', 1, 1, 0, 0, '2026-12-25 19:44:11.272515+00', '2026-12-25 19:44:11.272515+00'),
	('conversation_be25844b06be4fb9ab3f6704c7d85b98', 'acme', 3, 1, 0, 0, '2026-12-25 19:44:23.860477+00', '2026-12-25 19:44:23.860477+00'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', 2, 3, 0, 0, '2026-12-25 19:44:22.494679+00', '2026-12-25 19:44:22.494679+00'),
	('conversation_f2df01c07adc48cc9e602c006fa9eae6', 'acme', 6, 1, 0, 0, '2026-12-25 19:44:24.367619+00', '2026-12-25 19:44:24.367619+00'),
	('conversation_5fbdfbd7b8a043968a13876129c43124', 'acme', 7, 1, 0, 0, '2026-12-25 19:44:24.601118+00', '2026-12-25 19:44:24.601118+00'),
	('conversation_7cd0626d86354ac79c9940302b74082b', 'acme', 8, 1, 0, 0, '2026-12-25 19:44:24.841792+00', '2026-12-25 19:44:24.841792+00'),
	('conversation_41549312a93b419cbd3d90feba6dbe6a', 'acme', 9, 1, 0, 0, '2026-12-25 19:44:25.036095+00', '2026-12-25 19:44:25.036095+00'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 'acme', 10, 1, 0, 0, '2026-12-25 19:44:25.168102+00', '2026-12-25 19:44:25.168102+00'),
	('conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 'acme', 11, 1, 0, 0, '2026-12-25 19:44:25.335423+00', '2026-12-25 19:44:25.335423+00'),
	('conversation_7e7a5be5bd904c949a92596c0d5e25e2', 'acme', 12, 1, 0, 0, '2026-12-25 19:44:25.53901+00', '2026-12-25 19:44:25.53901+00'),
	('conversation_78bd7d9a95fc4c96b7814f66e4f8767d', NULL, 13, 1, 0, 0, '2026-12-25 19:44:25.877757+00', '2026-12-25 19:44:25.877757+00');

INSERT INTO countersign.decisions VALUES
	('decision_a757f3de341c4a099aa6a2a9411495b4', 'finished', 20, '{"decisionId":"decision_a757f3de341c4a099aa6a2a9411495b4","outcome":"accepted","callId":"call_5eea34a617ff46e98ad80a48b2be78f3","verdict":"approve","by":"approver","termsHash":"174481455041d8614fb57553870774014db17b368750ce24965337c7de56f30c","revision":20}', '2026-12-25 19:44:23.635544+00'),
	('decision_1197a46c45d8410d975873d6ec4b08a8', 'finished', 25, '{"decisionId":"decision_1197a46c45d8410d975873d6ec4b08a8","outcome":"accepted","callId":"call_2b4dfa85fbd7410fa6c723bb075d76bf","verdict":"reject","by":"approver","revision":25}', '2026-12-25 19:44:23.762696+00'),
	('decision_3ac6aede276c44718324651fb5348819', 'awaiting-approval', 10, '{"decisionId":"decision_3ac6aede276c44718324651fb5348819","outcome":"accepted","reason":"The approval is counted, and the call needs more.","callId":"call_6aa1cd68ded042a1b4adcdaa67aa34ad","verdict":"approve","by":"approver","revision":10}', '2026-12-25 19:44:24.265422+00'),
	('sent-before-the-upgrade', 'decision-queued', 0, '{"decisionId":"sent-before-the-upgrade","callId":"call_f14f0df8c62041c3ab71a62e0c477890","verdict":"approve","by":"approver","revision":0,"outcome":"queued"}', '2026-12-25 19:44:29.170613+00');

INSERT INTO countersign.events VALUES
	('in-doubt', 1, '2026-12-25 19:44:11.265+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_32a553d6652a4ad4b770da054746f69d"}', '{"requestHash":"41ac8196da4fe1d4a9f92ec817749a6900bd6561b780ca689d86837a9228b0ed"}', '20cc0be9-cb85-4208-9648-43bf4cb42b1b', '58b240082abcfb823b4b7014f14126affca1a38116407e536156e090cc7990e3', 'dcfa1b05998076826a18d395ab4d89098aaf66cbca04ff1ff26f15aa5d9c8c16'),
	('in-doubt', 2, '2026-12-25 19:44:11.636+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"70833820823330b8f0a3e0e82ef8c6dca0f5f2ca2a988cb441678d0580693927"}', 'f9fe496d-3aef-414b-b062-259cb8af43d7', '2bdc34017ea8a09318d78e850bb1918eb4fa06db0e4cb6a35c3c762a36a88205', '993eee587608d91027a7bf461482e961ce35bd2904fae82d6e91daed55dd7e74'),
	('in-doubt', 3, '2026-12-25 19:44:12.084+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"c9277f12279c3875a9b17a7b82e9bd585a9afea51303bcccb971795c0320d962"}', '060ab757-b7be-49c5-962b-317fe3136737', 'a7ac468f66ad1b7d0c8ae7476245f533af0bd1dd7aaffe8e93742710cf9379c0', '3c98754eb8b1ebb35291e9371262f0931975bd588cadcc458675c4c1f71beb37'),
	('in-doubt', 4, '2026-12-25 19:44:12.084+00', 'call.requested', 'acme', 'call_db94f8f40cb74662a893b9c4d92af1c1', NULL, '{"tool":"mutate","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"lost","die":"after"}}', '0eefb315-44bb-4fa2-8a80-db7b212baf2d', '959cca322a9ac932d7eb34c55249441d8fd281c6fcbcf212fe5b13c6d4e29efe', 'be3484c501158817fbb75845042ab5be81d53dd8ff4649822220053e260f81de'),
	('in-doubt', 5, '2026-12-25 19:44:12.084+00', 'call.ruled', 'acme', 'call_db94f8f40cb74662a893b9c4d92af1c1', NULL, '{"tool":"mutate","status":"ready","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","action":{"type":"execute"}}', NULL, NULL, NULL, '03aa5e690ad705f0df855ef690418b51b92429a59027576cf8c96b5c9dbdc165'),
	('in-doubt', 6, '2026-12-25 19:44:12.185+00', 'call.running', 'acme', 'call_db94f8f40cb74662a893b9c4d92af1c1', NULL, '{"tool":"mutate","status":"running","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1,"worker":"2780@vm/60b18807","claim":"claim_7b6fc8c5a92a4b1a9f169fe3aff03112"}', NULL, NULL, NULL, 'f2a3a9d279cc9c38939fa83a322b035078bc320434093bba9cb6289e65d6449f'),
	('in-doubt', 7, '2026-12-25 19:44:22.414+00', 'call.in-doubt', 'acme', 'call_db94f8f40cb74662a893b9c4d92af1c1', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1}', '{"reason":"its worker stopped responding while it ran"}', '09c34fa4-904f-46ee-a0e8-98f0cf397bbc', '7fa5d6bc467676c68724b964a7c7853b9a79450ed6b65f2a669f18d3a5eb9d5f', '5bef8384dcc7b2b96d8956759dbe6b65d253ff351cb314f706e50ab87e8a2116'),
	('in-doubt', 8, '2026-12-25 19:44:22.439+00', 'call.reconciled', 'acme', 'call_db94f8f40cb74662a893b9c4d92af1c1', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","happened":"unknown"}', NULL, NULL, NULL, '94bf547ff6a9b9a613b040a20899ea60d7ccca7280627ca11cd4789de1a859f7'),
	('finished', 1, '2026-12-25 19:44:22.493+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229"}', '{"requestHash":"bc9c809b02e5f5dfafa8fec5f4f6fdf5f85c1551e830749e9a22a87a644ac517"}', 'fc6a135b-5a27-4230-8cad-ac56a5b98a32', 'dc85e65af047146009a897b6c8211e48f165f1109078070c774275ce2bede1c0', '470c7400a4fa76502571235c1a9fa0ded47b8f5c965a68432b9748c209c0ede3'),
	('finished', 2, '2026-12-25 19:44:22.827+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"fc8bdf5b9f20ed78a8b603cbf9f4a6e4e50a7f23c604d7025221cbfd504fbee2"}', '264ed256-1c8c-4bb7-bfd7-c6522e90bb12', '6231a3720d3db0af9cce2ed0df4501b66fd20f2e8bd0b57c4c3cc56e290d50d0', 'bef25258c472bcfbc1f6e6e9b6a448b0d0afc951e8651b0ffb8a74b8061b271d'),
	('finished', 3, '2026-12-25 19:44:23.332+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"3f8864a58cbfdec06a6dbd0f9a11f707cff08cfd7e1920ea6bd580d502a3bb84"}', '2022b48a-a0cd-40ab-9426-5847b00ab8c8', '3c041251e88f8ae45e75ef138e6c6ecdd4b29f41d44b5fc3e409392eccbaa798', 'eff301646abb5ecb7cf881b09ef23beb32c577e87e8ccf8bbe2e385ea8f45694'),
	('finished', 4, '2026-12-25 19:44:23.332+00', 'call.requested', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"edited","approval":{}}}', '844b0b0a-2779-43fd-b5ba-1f04d6df057e', '01a4e4d8e7675239ba7f7dee579bafdbe19b2a110185b46785f65fe26d5eb6f6', 'b9a2e69cdca7c5bdb0b220877abbdec6dfdffe38d48c0e40c212a11689de95f8'),
	('finished', 5, '2026-12-25 19:44:23.332+00', 'call.ruled', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"ready","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'f9c93ef482a5070c66bdcfac78ee78b040604961094fbc8767c67ec70b2a274b'),
	('finished', 6, '2026-12-25 19:44:23.332+00', 'call.awaiting-approval', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', NULL, NULL, NULL, '16835a16bb091e2f69791047dacb6802f43d26547a523f73b5ea5e4103ef4cb3'),
	('finished', 7, '2026-12-25 19:44:23.332+00', 'call.requested', 'acme', 'call_2b4dfa85fbd7410fa6c723bb075d76bf', NULL, '{"tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"rejected","approval":{}}}', '2bc9bcc3-495a-483b-8801-14a0e975d7d8', 'd0f4723046eeef00312ddaf8256967eb1d76c77c0480322615cd1105abdfe419', '8c307a14fd82c9d98cc71bfcda7ed70cca7bf77e9a659e3082abf689633327cf'),
	('finished', 8, '2026-12-25 19:44:23.332+00', 'call.ruled', 'acme', 'call_2b4dfa85fbd7410fa6c723bb075d76bf', NULL, '{"tool":"mutate","status":"ready","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'fcc92aa688c03221e3bd7f838c17c2c6551b2fa57ee80213aa48a01a55eb5027'),
	('finished', 9, '2026-12-25 19:44:23.332+00', 'call.awaiting-approval', 'acme', 'call_2b4dfa85fbd7410fa6c723bb075d76bf', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6"}', NULL, NULL, NULL, '34e566207fda120e72dc47f741a3de82fa73867638213fc614314f0a32368f7e'),
	('finished', 10, '2026-12-25 19:44:23.332+00', 'call.requested', 'acme', 'call_3c5cd34f15df40a1b389689b4e1f2035', NULL, '{"tool":"mutate","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","step":1,"index":2,"effect":"mutating"}', '{"input":{"label":"expired","approval":{"expiresIn":1}}}', 'c2e3b50e-30f2-4024-875b-528b7e2ffaba', '9fc01ab263737d15af7cc9b866c67303b6ab0071353fa1ac0b9f1f4bb09ea61c', 'b3b43e073a3ad09aed00dd14a184aef11b691e5bfca1090f9823b7ea63b25d05'),
	('finished', 11, '2026-12-25 19:44:23.332+00', 'call.ruled', 'acme', 'call_3c5cd34f15df40a1b389689b4e1f2035', NULL, '{"tool":"mutate","status":"ready","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","action":{"type":"require-approval","expiresIn":1,"requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '944c1da71d2ecf01793cd3b6955e893a4c9decbd6f216e05fdd35fba40099885'),
	('finished', 12, '2026-12-25 19:44:23.332+00', 'call.awaiting-approval', 'acme', 'call_3c5cd34f15df40a1b389689b4e1f2035', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","expiresAt":1798227863333}', NULL, NULL, NULL, 'f0da6dac1dd6d5041b31acba98cbec02cbc32296db3648e3ef759cb9c41233b3'),
	('finished', 13, '2026-12-25 19:44:23.332+00', 'call.requested', 'acme', 'call_245cc507321b4d58aa6f8952119fb37b', NULL, '{"inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","step":1,"index":3,"effect":"read-only"}', '{"tool":"absent","input":{}}', '67181205-16b0-4baa-babd-b2292e5e0346', '508a284ef4c8395542bcdbf9f26a4addff0d83e61a1b0759b7a70ec7ae8db132', '2aa47421b4c157e6d571585373c4d397cf4f58ea522406002e9c1da78b914bf5'),
	('finished', 14, '2026-12-25 19:44:23.332+00', 'call.failed', 'acme', 'call_245cc507321b4d58aa6f8952119fb37b', NULL, '{"status":"failed","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","code":"unknown_tool","ran":false}', '{"tool":"absent","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","resultHash":"73cd037a3859afc6ecf692fbbe724e21e4baeda92e40df9fd29372eea4dbee28","messageNumber":6,"messageHash":"d7faad85372cde10932688ad7527b6b0d091a8371a06d681ead7785801be5cb5"}', 'fb06d296-6cc3-42fd-9e29-6dabb1d1fbe4', '90ed99f9ff8a0d49629f800bf3941a5b14fd65a6c3fc71840a42a30bcb387839', '998e6830d92cf9afaaf942ff2af728255da4a5d40d32fd4248d3e3f47065efc5'),
	('finished', 15, '2026-12-25 19:44:23.415+00', 'call.expired', 'acme', 'call_3c5cd34f15df40a1b389689b4e1f2035', NULL, '{"tool":"mutate","status":"expired","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","code":"expired","ran":false}', '{"error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:44:23.333Z.","resultHash":"3707c0e34048cd4b779d48f395ca6571c7fe6f6e21ed9a4e1a24ee2b540bb0dc","messageNumber":5,"messageHash":"d2b2c69d77a5e0c56979efe1f6e90a5b66a424c1cb1b1a2b22af67a383a734bc"}', 'f3ba24e1-dbea-412d-bc44-bb7a458e5523', '96396bfb62ceb7e41105d6fbd99acd07081ad72af99bb30210815628c1a14b99', 'bedaa1930b6f5bfebaec7cd08aa9a1d6b0e8dc9f37adbf583df7e3816c854a0c'),
	('finished', 16, '2026-12-25 19:44:23.63+00', 'decision.accepted', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', 'approver', '{"decisionId":"decision_a757f3de341c4a099aa6a2a9411495b4","tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","sentAt":1798227863564,"verdict":"approve","roles":[]}', '{"editedInput":{"label":"smaller"}}', '230f1ee0-d5a4-4315-aa0c-2d0facf13b4d', '2f4215894303b31f9b0d6bc542b224f4cd3e0b5d532841a0149ba45c8d74759d', '6ded895786063c71e9ff93df976893c3674a5dd31e82504b7d139fa4b113b327'),
	('finished', 17, '2026-12-25 19:44:23.63+00', 'call.edited', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","previousInputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', '{"input":{"label":"smaller"}}', '58cbaea7-749a-4bd1-a726-58db7ff3f9f3', '2b71225ff28015ccb7db93fa3a451a5e609405fa078b49481838c29f9216fde2', '38e5d04451d30b3332556753a72f073ee34f4d3f81239c8fcd93481162d19598'),
	('finished', 18, '2026-12-25 19:44:23.63+00', 'call.ruled', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, '4a0973db826b3a6c69b6b75d09f3a5fa80fa6730974d843eaf7514546b8fd8a0'),
	('finished', 19, '2026-12-25 19:44:23.63+00', 'call.ready', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, 'b8daaa471fc174cd53a1f87d57fd3253c4363c3c4144731f5c6c6e5de2becba0'),
	('finished', 20, '2026-12-25 19:44:23.63+00', 'call.approved', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', 'approver', '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, '5c05679273a40c0894c1e7a4e9b7a7798bdb0c97e69cd6f9b0a2db366d0dc809'),
	('finished', 21, '2026-12-25 19:44:23.724+00', 'call.ruled', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, 'c811218db4d648b6e0938d47fbf435dbc6fab2ed199186a6b4df82ee70cf2e12'),
	('finished', 22, '2026-12-25 19:44:23.724+00', 'call.running', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"running","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","attempt":1,"worker":"3421@vm/53b33988","claim":"claim_50d981852c894e1d9f311c17964dd5d2"}', NULL, NULL, NULL, 'c7a92fc24457d16406bdcf2eeb4ba76f2e1acbfe95fe8f9bce8fa7f97a31142a'),
	('finished', 23, '2026-12-25 19:44:23.746+00', 'call.completed', 'acme', 'call_5eea34a617ff46e98ad80a48b2be78f3', NULL, '{"tool":"mutate","status":"completed","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', '{"resultHash":"f32481d41f7b51aecd18e6c6224252487255e908640428b2e6230d664ab9f550","messageNumber":3,"messageHash":"5ef7905d00e6c63df47f9367cfe33db0cc94bb824c34edab937ea776c9151898"}', 'e7ffba38-9716-4412-9fc8-b8300014c4ea', 'd4ebc98a185aa3c6c5259efa1cb71ac97041e9d870a3308318641e459f045888', '55c00ef369b0a934ef91184c1f157456c441838e2cbe8b7db7c644d3f33c0c20'),
	('finished', 24, '2026-12-25 19:44:23.755+00', 'decision.accepted', 'acme', 'call_2b4dfa85fbd7410fa6c723bb075d76bf', 'approver', '{"decisionId":"decision_1197a46c45d8410d975873d6ec4b08a8","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","sentAt":1798227863696,"verdict":"reject","roles":[],"remember":{"scope":"conversation","for":2592000000}}', NULL, NULL, NULL, '111a5c829f4075887327e278b59a1eecd238e24466980e7e0a6457e02232de2c'),
	('finished', 25, '2026-12-25 19:44:23.755+00', 'call.rejected', 'acme', 'call_2b4dfa85fbd7410fa6c723bb075d76bf', 'approver', '{"tool":"mutate","status":"rejected","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","code":"rejected","ran":false}', '{"error":"Rejected by a person, who gave no reason.","resultHash":"4273c6712a967066f3f808c0a109a292e7194391589bf629e9aa6b865ef41cc5","messageNumber":4,"messageHash":"689731961181007c69ff35352cd964bae7e4159dbe50ca4eb6cff128041d9bde"}', '51cf52ac-041f-4d39-a5b6-3a4c5841caa9', '6e5f1e3a8c7521bec6ca8d784a331e05035b33c07c6fe6365b260de8a7facd0f', '6f880a3a99b7da1964cb2b5516f09e36e0cb6e6fffa3b9713c8c61c489fe0a2f'),
	('finished', 26, '2026-12-25 19:44:23.843+00', 'step.completed', 'acme', NULL, NULL, '{"step":2,"finish":"stop","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"text":"Done.","messageNumber":7,"messageHash":"490e39feb1c87e0d937418e795ae5fbd1ae336d78a14e18e836405cd3dbe8884"}', '0a2c521b-0e09-4038-aecd-f9346defd308', '3402b54e80898f0a245a782a7941ae4b9beded9b6699534c3eb595cb7fd40cbe', 'b8bf04c59c946af1cb417be0249abcd8f86215a8e17d0d3eedcb294704014884'),
	('finished', 27, '2026-12-25 19:44:23.843+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"completed","usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30}}', NULL, NULL, NULL, 'a62b00c09772069eeb0011fd3005f35c465425b625978c1b9356f2ecd2a38ac7'),
	('cancelled', 2, '2026-12-25 19:44:23.987+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"831b4841944d4cd45759fea3bcc12b8930f76b102f5688429ea04884146c06f7"}', 'f9c17fa6-2bd6-4608-a49e-00b4b6ee3a8d', 'ccfb679180e1599b896004d3bedac7169b18f7c111b20588bb01df5fffd5f034', '555f50a389d0dc237d05d1f28d7b374c95c19fb8b426667b1a5dfeddc54084d8'),
	('cancelled', 3, '2026-12-25 19:44:24.049+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"414cd143f6f6e371450fc40b3dd696286bdb153002d3670adcbf3332c4e23d2f"}', '757a3ca4-388f-47ce-93e1-7f5c8694b5da', '68fda3a215abe289094a76788bb1e35be6409c0c521708cd612f176210aa66f7', '17d1509d477c9859c2a74bd9e07df6127fbab6e844ce68c6810e6b0306057f6d'),
	('cancelled', 1, '2026-12-25 19:44:23.858+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_be25844b06be4fb9ab3f6704c7d85b98"}', '{"requestHash":"70007a74d85c9d6dbab28605eac80a3e58a32eb6244d06741d3a4f317383948b"}', '05fa5e30-11e0-436d-9802-848f5bb4ddce', 'c1d2c72cb23b6b2622773260c2cf2c874d5b230e701dddd60993f513777a4afa', '79d7b58a7e2fa973575f1f26bdf92b2aab032fc037ee548d6364dd842e424c81'),
	('cancelled', 7, '2026-12-25 19:44:24.081+00', 'turn.ending', 'acme', NULL, 'approver', '{"status":"cancelled","code":"cancelled"}', '{"error":"The turn was cancelled."}', '0c0c8705-a672-43ee-83e6-f86db48b7bfe', '46994c35f7fe71f2bdbcae6d262988b0d198555896cf4ed5e58f5d1111abf1f6', 'b2f086f19ef2f2d290da9bc33e72c6bc480038cf49136b64ddca22fcde6a1878'),
	('cancelled', 8, '2026-12-25 19:44:24.081+00', 'call.cancelled', 'acme', 'call_ed1b47ed7ad64c91ba6e5eb5e60f7349', NULL, '{"tool":"mutate","status":"cancelled","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","code":"cancelled","ran":false}', '{"error":"The call did not run: its turn was cancelled.","resultHash":"bbf85ec453894d5ba2754c351c35b7ffdb3f1bad343d68b62f31b2a675c273db","messageNumber":3,"messageHash":"b059918247f524950da1a5bba605dcec8da4d207cd13f965991e62439b3de6b6"}', 'c921596d-d42d-4a80-b989-0e0a7dda7fe9', '5ecb2d3557746c96d09d9a4f81d708cb9fe8d0cfd4c6035dcc0248fd84fae5c7', '3f87842ec9f5b850dd9a8d6804c22e83ce0e0d81c87de84d46807d2c133ab611'),
	('cancelled', 9, '2026-12-25 19:44:24.081+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"cancelled","code":"cancelled","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"error":"The turn was cancelled."}', 'b0b46969-2ef3-4ec1-91c9-98af1bf13bdf', '7ebe51b0faa9cdd1d5e22eb6a1e7c777681daff3c03be8414ccef431fcd6c73d', '695417e6f11ad0a1cef7b21424dff48832cf9938965cb85d40996606bc8d8b60'),
	('cancelled', 4, '2026-12-25 19:44:24.049+00', 'call.requested', 'acme', 'call_ed1b47ed7ad64c91ba6e5eb5e60f7349', NULL, '{"tool":"mutate","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"withdrawn","approval":{}}}', 'e7901348-36c9-4ab5-bebc-8e6066be958f', '2086d68034d689538aea79d3db9e760b29feb2b1f1b2ede8799e00e6b6f86594', '949acd46568bf7a19be172e8a281307f6cf3ee16bbe736298714670a4d5c4379'),
	('cancelled', 5, '2026-12-25 19:44:24.049+00', 'call.ruled', 'acme', 'call_ed1b47ed7ad64c91ba6e5eb5e60f7349', NULL, '{"tool":"mutate","status":"ready","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'bf7aeeec83f70100d4c67829b1381e9c4370fc1404a30c1b96a413a66b47f202'),
	('cancelled', 6, '2026-12-25 19:44:24.049+00', 'call.awaiting-approval', 'acme', 'call_ed1b47ed7ad64c91ba6e5eb5e60f7349', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d"}', NULL, NULL, NULL, 'ab2b3ff6d0167f5307ffcb2133b1b576f28c37581dc09a6b7bbf8c32741118ca'),
	('awaiting-approval', 1, '2026-12-25 19:44:24.123+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229"}', '{"requestHash":"ae6bfe3590d442d00f52b0b169db25679826980960afc31b8b7ac09d27c43eae"}', '324f09de-181c-44a3-9f27-837d9e99f3ac', '48753fe18e20b92d5332ad8e7416b75214a25f07efb8df63cf8c3727039da15a', '24967db2ad7d0459c2c22d463942b3af0d99825c651006a83822327b46c2af60'),
	('awaiting-approval', 2, '2026-12-25 19:44:24.18+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"6cf449e0ccad87a49a204acf2396aca99028f4578fd9e0577afb69cf71a768ac"}', 'a6a0be23-fb79-4721-92f4-742d81b38517', 'efa1cd65618cc76f566c435dd948654cd023b9c13d31d725e13e633c03f46886', '15831937e05704292853bdf709857851301588eaaba7ba0627f05d19d20bb2d9'),
	('awaiting-approval', 3, '2026-12-25 19:44:24.207+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"295ffa9cca85a9c71a2d30cf10dc163dd21fb4c885775cb92b0c134509776564"}', '7baafc2e-5fa8-4388-b8b8-71da7ee8a5d6', 'f72d2e4def2cf633e8ca98a313a5292f43e2e14463ee8f02690d5ee2917b6a20', 'cd0132d4d8d84ea3f905bcb98228fb3c7b08367e2ed7ac7b7366c68188f3163a'),
	('awaiting-approval', 4, '2026-12-25 19:44:24.207+00', 'call.requested', 'acme', 'call_6aa1cd68ded042a1b4adcdaa67aa34ad', NULL, '{"tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"second-approval","approval":{"quorum":2}}}', '31d923a3-4f28-407d-b1c9-3e7500cabd60', 'a44c3062f649dd8583caea133488851b39f233327ff98d7103f12430d154f75a', '6551e9e5372676bd45312a89e8d351375a32a5b998260b0ae9cf33aabd331a45'),
	('awaiting-approval', 5, '2026-12-25 19:44:24.207+00', 'call.ruled', 'acme', 'call_6aa1cd68ded042a1b4adcdaa67aa34ad', NULL, '{"tool":"mutate","status":"ready","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","action":{"type":"require-approval","requirements":[{"quorum":2}]}}', NULL, NULL, NULL, '647fa868f7740044f6aa01e4345085da9ec98a8bf2001109b61305777f812d3c'),
	('awaiting-approval', 6, '2026-12-25 19:44:24.207+00', 'call.awaiting-approval', 'acme', 'call_6aa1cd68ded042a1b4adcdaa67aa34ad', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '0cf795ebdc0d89862cf5a1bcf5ee1ce49e8780d46bcd62403847c9b01dcd8815'),
	('awaiting-approval', 7, '2026-12-25 19:44:24.207+00', 'call.requested', 'acme', 'call_078dff6be4f243df89cc465098a0681d', NULL, '{"tool":"mutate","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"behind"}}', '9a7f3097-5adf-410d-95cb-08cead28746e', '08fc62fd70eb71e12df2df3f5191809dc626ad48e274c2b67a31cbe536583cd1', 'c21da60e8638e8683cb7331cd1838678a83a61b0a7763160612ff54507a8e4e5'),
	('awaiting-approval', 8, '2026-12-25 19:44:24.207+00', 'call.ruled', 'acme', 'call_078dff6be4f243df89cc465098a0681d', NULL, '{"tool":"mutate","status":"ready","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","action":{"type":"execute"}}', NULL, NULL, NULL, '5dc4ccc2e1ba0633efaa9214202641ac47d6a3dd65c88d7da5b3dd3542a02aeb'),
	('awaiting-approval', 9, '2026-12-25 19:44:24.264+00', 'decision.accepted', 'acme', 'call_6aa1cd68ded042a1b4adcdaa67aa34ad', 'approver', '{"decisionId":"decision_3ac6aede276c44718324651fb5348819","tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","sentAt":1798227864247,"verdict":"approve","roles":[]}', NULL, NULL, NULL, 'b22e3ef446d49d68cd456593ba5d59bfefe720faf2216105854606e2c854f05d'),
	('awaiting-approval', 10, '2026-12-25 19:44:24.264+00', 'call.approved', 'acme', 'call_6aa1cd68ded042a1b4adcdaa67aa34ad', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '9914c153c7cdee229b544adfd9fe15d308cd6c4bab0a4eb3a493d733e74b3f3b'),
	('queued', 1, '2026-12-25 19:44:24.273+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229"}', '{"requestHash":"c1b6ce49f0df775989927a93022bb7a9beaf358b251ac4cff67210e12d2c53e0"}', 'edb9bacb-bd6f-4674-b750-60f7767453a9', '8f941e0ca7d8ff632546c1294f82967c77f53d0a0f4e37f8b14d3995865b57f7', '9ecf0f6258f4648a184bfc948314f1046c74e8993109e52a3b7b54d27e448b69'),
	('queued', 2, '2026-12-25 19:44:24.351+00', 'turn.queued', 'acme', NULL, NULL, '{}', NULL, NULL, NULL, '4228e7593e923a02fce245b214a270480a58a6d50dbf714577a5ee7471a35014'),
	('scheduled', 1, '2026-12-25 19:44:24.366+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_f2df01c07adc48cc9e602c006fa9eae6"}', '{"requestHash":"72e70d59d107af03d651e14ff1f9ce922445a6f65b871616488642dde080ead5"}', '65df1db4-75ad-4abf-ba89-a9329a7d7c68', 'cf68056155835da9a99824ff77601d37f9bf39d4943417d3867d9130c02875f6', 'f29c4dfd555d63aa1320ac4306e932ec77dc4a400cda732ad0bf9d6cdba1c627'),
	('scheduled', 2, '2026-12-25 19:44:24.462+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"e0545b6dc802e13af3b882116a81592c72ac8508bc8cae32afa404533146a5c4"}', '7bf945c8-6ef8-411e-b8bf-551ad12041c4', '831b04a38e1d2325592d2f1532752cfc159c482db064a063c606cce8e39a2500', 'e30580139d435dbccd80092069ecfcf95ddf6c94a618cc8fde2995102f675926'),
	('scheduled', 3, '2026-12-25 19:44:24.492+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"024aa99971e1420da2c989b9fb17e2cb21bf8ec78fb7a8eb4091288c62bd18dd"}', '7988882d-b3f5-4bc2-a177-6b71c332e19b', '9287a8c25044dcd5a11afd5121fa1db95c7f7fa3a1cc28894b43868ab21662ae', '7772fd6ef281a17e80393eef4877e602d2ed91a9409255e50540e419fe1c84cc'),
	('scheduled', 4, '2026-12-25 19:44:24.492+00', 'call.requested', 'acme', 'call_90ab121915e94497bfdf4694b8651b63', NULL, '{"tool":"mutate","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}}', 'ce9aae60-4c81-4dbf-be15-63d1c8d6c9e2', '5b2287b3fb88afeae176455df1331f4f6b72685a90922570f73aa1091d366211', '7457d273e064164e7224b6cc45d6d76fef24be6257c0ecde35e1a91b8ca6f962'),
	('scheduled', 5, '2026-12-25 19:44:24.492+00', 'call.ruled', 'acme', 'call_90ab121915e94497bfdf4694b8651b63', NULL, '{"tool":"mutate","status":"ready","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","action":{"type":"defer","notBefore":32472144000000,"overrideRoles":["operator"]}}', NULL, NULL, NULL, '7ccaed2abe5275e5f5238e44d0d6f9f5463bbaee0144695ba6cd4387ed9f971d'),
	('scheduled', 6, '2026-12-25 19:44:24.492+00', 'call.scheduled', 'acme', 'call_90ab121915e94497bfdf4694b8651b63', NULL, '{"tool":"mutate","status":"scheduled","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","runAt":32472144000000}', NULL, NULL, NULL, '3b68f888f8152f3d2d0b72151fdd44e483e0a54bd22ddd94c62712115b903099'),
	('awaiting-answer', 2, '2026-12-25 19:44:24.713+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"53938ed81e537155b9b1327caf7ccd8faaac8beff6567426f50926e5aebace6c"}', '50a5a36a-192a-4f61-9e6c-eb12ad9fa40e', 'b8b74e2cb9e714839e2fb607425c6509c14a7658473a3f14329e2d0c08f571ef', '605c603e98fa26bd9029563c17a5f261fe7b35d0686fc05e9e0bd83703318eb4'),
	('awaiting-answer', 3, '2026-12-25 19:44:24.728+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"c7e1657930fca8bb7b36a2c9663f3fdbdae9f5887551ae01cf9de8fdc928a0e4"}', 'dd89e4ab-dada-453d-ab81-e9705b2061c7', '479b4408dc23bcbf0b852a69b002bd2bb5eb367b9f2cc7d90a4c8a329891f402', '70b95d7475c528cada11b0a9f21f584d64b8030ef4570ce64ecd7f9a394a011a'),
	('awaiting-answer', 4, '2026-12-25 19:44:24.728+00', 'call.requested', 'acme', 'call_7534518457714efab2d2e351887e4ef0', NULL, '{"tool":"plan","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"ask":"Which account?"}]}}', '81a38801-656e-4646-9dc1-a8d8b0728fcc', '91ad128e45f618b240a76b31f731c8a5afa1b3c08b4503c6ee6d74187a42b461', 'bc6e8436f0b852cdf32650313a2666366ba3d443430eade8e7d20299fca4bedb'),
	('awaiting-answer', 5, '2026-12-25 19:44:24.728+00', 'call.ruled', 'acme', 'call_7534518457714efab2d2e351887e4ef0', NULL, '{"tool":"plan","status":"ready","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","action":{"type":"execute"}}', NULL, NULL, NULL, 'a0de6e72a687414f7ed40676e58e273e35a995b0700d42ea59b6923f69aa6d3d'),
	('awaiting-answer', 6, '2026-12-25 19:44:24.764+00', 'call.running', 'acme', 'call_7534518457714efab2d2e351887e4ef0', NULL, '{"tool":"plan","status":"running","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","attempt":1,"worker":"3421@vm/53b33988","claim":"claim_dba84751bed14716a7fe2cd716206731"}', NULL, NULL, NULL, '1d08d784a4b54aeaac00f27582d39d7c941f63f89600dbfb893c54d8376f4619'),
	('awaiting-answer', 7, '2026-12-25 19:44:24.773+00', 'call.awaiting-answer', 'acme', 'call_7534518457714efab2d2e351887e4ef0', NULL, '{"tool":"plan","status":"awaiting-answer","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b"}', '{"question":"Which account?"}', '93260062-ae40-480e-a19c-8168746f5bb7', 'c8bb97d45f5117d6ee83bb03a74a3d0389e9ba01fa530f2045aac389594fb8e7', 'ea9d3574539078fa8d9fc126d675d3b1d72c46a274e390240576f1061235608b'),
	('sub-action', 2, '2026-12-25 19:44:24.896+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"cd2e5176bb92261104f06450324106d00135c19c629b61c2696965525782f6d1"}', '0acc3583-daf7-41de-b8e5-cda120d8fe82', 'a473a63ee3399e2f2d920febb3ddf944e5ed808f0741b271099f57c3af70b570', '79b23401241659af71aefe56c4fc1a0210e0c52f2c73779cf3a9848c88c4cf35'),
	('sub-action', 3, '2026-12-25 19:44:24.912+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"da6be94d8c3c667b4e9bdfd8afd037a1cf4c1142f8ad1eb0745bd4c3b877d8bb"}', '0011b915-e5d4-4ffe-acb4-016d677a712e', 'b5dcb7e32fd250991239d022211bbef8166f2de85c986f4322dd9185b83cef3b', '8a6d8434bd29afb6aca64ed7b9e5e1446cc36741fced9a9ebf9b8b013e5e6b37'),
	('sub-action', 4, '2026-12-25 19:44:24.912+00', 'call.requested', 'acme', 'call_6168ea9c16394a02b209168f414bf3d2', NULL, '{"tool":"plan","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"call":{"label":"part","approval":{}}}]}}', '7d2ea03f-c685-456c-9a74-2a970b80b238', 'c8223d80d00fff9a975eac7db619d9d37b7396f4ec28588111f09ba6dc732073', '73c463adfc18919e15f306d6cf50f8dda6858d0edc2039f9ecbacd3edf5eb67b'),
	('sub-action', 5, '2026-12-25 19:44:24.912+00', 'call.ruled', 'acme', 'call_6168ea9c16394a02b209168f414bf3d2', NULL, '{"tool":"plan","status":"ready","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","action":{"type":"execute"}}', NULL, NULL, NULL, '95686e6abd5f06dc22401dc3a828bfe91f5fdc8e0eecfc350aaac5939c8e4c82'),
	('sub-action', 6, '2026-12-25 19:44:24.986+00', 'call.running', 'acme', 'call_6168ea9c16394a02b209168f414bf3d2', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","attempt":1,"worker":"3421@vm/53b33988","claim":"claim_d1629ea616fe4962ab8a5f77a81c3118"}', NULL, NULL, NULL, '5e99a39313794e926c40d4ac4771e124b4c785df3efcbe16528950d34b9454c1'),
	('sub-action', 7, '2026-12-25 19:44:24.998+00', 'call.suspended', 'acme', 'call_6168ea9c16394a02b209168f414bf3d2', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","subActions":["call_4dcc34c1572c459c81a7511000c5f3d8"]}', NULL, NULL, NULL, 'd2748c2dfeb3caa15d1158f9d877132ecdf626baf72bee925a926228417967d7'),
	('sub-action', 8, '2026-12-25 19:44:24.998+00', 'call.requested', 'acme', 'call_4dcc34c1572c459c81a7511000c5f3d8', NULL, '{"tool":"mutate","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","step":1,"index":1,"parentId":"call_6168ea9c16394a02b209168f414bf3d2","effect":"mutating"}', '{"input":{"label":"part","approval":{}}}', 'e75cca1d-221d-41ca-a8ca-4ab9c03ca4fd', '9051cec5d7c875fd2590e0721e40cb454727a31f866f3ed669dbf5a7cd527b90', '9a43c3859c30d20fd5247b8ae5fe711d720d1318f23b25155d8ce61def8a1330'),
	('sub-action', 9, '2026-12-25 19:44:24.998+00', 'call.ruled', 'acme', 'call_4dcc34c1572c459c81a7511000c5f3d8', NULL, '{"tool":"mutate","status":"ready","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '44354531e3f6d2596afbf598bbc7dce6d221c7416038589e37a64ab2dbd400b9'),
	('sub-action', 10, '2026-12-25 19:44:24.998+00', 'call.awaiting-approval', 'acme', 'call_4dcc34c1572c459c81a7511000c5f3d8', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da"}', NULL, NULL, NULL, '0476f6973cbf9cf3b560aab61dd3111c61c2f83cce0483047fe2aa63e7872800'),
	('sub-agent', 2, '2026-12-25 19:44:25.108+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"d83f0dd789e2fc6a057801e094925a93f4564c05155f0b93a5a883c898154727"}', '94b1e7da-4822-4768-a158-a2dccb995df6', '831b6d0e599032b84b0e3cba1384a31505232c1651ec24f02d6b785431ad5552', '721defff28ddcb6b9126a2cd5665392075f6bfdfb79cebea75e499f2a9c9e82f'),
	('sub-agent', 3, '2026-12-25 19:44:25.122+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"7a7d4e4d22732d023c00b5d65cdb33b96c27b8a847d4886b29837bb9702710e1"}', '56dab993-3640-46dc-8e49-5ed5cc7e7cf5', '541092fb31c9faf45aa41ea39eda8d1fc8faa697f7a66afb140cf65a8708a4a5', 'd5748dc8f6316c1d31b7f3c19ce8356b9a3053bdc9455473a7d0699d36e20bc6'),
	('sub-agent', 4, '2026-12-25 19:44:25.122+00', 'call.requested', 'acme', 'call_e87f785cd81c4ff7b6e670c257224650', NULL, '{"tool":"clerk","inputHash":"27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55","step":1,"index":0,"effect":"read-only"}', '{"input":{"task":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813"}}', '601f5088-b88d-43df-a7cb-1b0e128ca04c', 'e305da9b5ed57528a3c05d34d0fa3bfa103a6e599148a20118d05fe9c6b660db', 'c966e9c332cfde0fa0815eb9a7490df8053422809237ac910bf1bd95ddf7eec8'),
	('sub-agent', 5, '2026-12-25 19:44:25.122+00', 'call.ruled', 'acme', 'call_e87f785cd81c4ff7b6e670c257224650', NULL, '{"tool":"clerk","status":"ready","inputHash":"27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55","action":{"type":"execute"}}', NULL, NULL, NULL, 'b6e560989b02799293805f39acb8d2556b043e0e30400e123894506232ca3623'),
	('awaiting-answer', 1, '2026-12-25 19:44:24.593+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_5fbdfbd7b8a043968a13876129c43124"}', '{"requestHash":"76f6f79975706d975e6d55edc3920963a1e318eb7ffc0320dd8a0c4ebcaf169e"}', 'd9f9bfda-f0b1-4767-8707-8155a9647e29', '92f4ea508cfbed19b935f583f4f320c463bd2a4c3a692daf24050c255909689c', '2a1d3bc5875432c01d17ab8b18967069b6d8ca4b35645c7b7096843913bf5b79'),
	('sub-action', 1, '2026-12-25 19:44:24.841+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_7cd0626d86354ac79c9940302b74082b"}', '{"requestHash":"5c400c10affbf814d6329076fc79103aa492ecb8c66794c2109341620b2eca24"}', '1d08a2fe-149b-4cf2-8571-bd42759bab46', '11691ec37883686eb46b759feef2cb0812d2d4a9993122d5252e4de7954cb92b', '04b66eb78218686bcd94460c1e52cb693432b77bb3b1756ef73af6fc439f37db'),
	('sub-agent', 1, '2026-12-25 19:44:25.035+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_41549312a93b419cbd3d90feba6dbe6a"}', '{"requestHash":"d01eb11d4a54db361d4f3a5ee928265376736b129e99a137bc9f4b5faf58c6a8"}', '9515764e-b007-417c-8856-9cc5f690f0c1', '0627d9fb6b7dd035dc489a1d9bfc62912da80e0eb2b90f9aa2655818653af6f6', '5394c60ff9ec1dbb0fcff5e557c4ff4e8ae31b54d1e1a326e7e00cd721f832ff'),
	('', 1, '2026-12-25 19:44:25.33+00', 'fleet.paused', NULL, NULL, 'approver', '{"tool":"put"}', '{"reason":"An incident."}', '063b4891-b154-4221-a4ef-6cc03f1130dd', 'b1cc0776aef5ccf81d57453682712a166be7db68100fc702e4960f7e3c239d2f', 'b0aea32f8ca00ad37d56840c3eeeb49f4867ad8a04dc7445722b7b249adf2de2'),
	('paused', 1, '2026-12-25 19:44:25.333+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361"}', '{"requestHash":"0476b8ab2fa3021db836c544b8ebe1493eb51b0831f8c6fa94f2404123df20d9"}', '8cb9457d-07ee-49d8-b7fc-37265d73589b', 'cb949321beabf512374321e580e956d811a2dc826c804cd0a968b3e8601cf3e1', '2d7e6d3ba976f1dfac53b5c99a78fd3b7be157e37b6bc9c5785f4e3baa7d07ee'),
	('decision-queued', 1, '2026-12-25 19:44:25.537+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_7e7a5be5bd904c949a92596c0d5e25e2"}', '{"requestHash":"1723c4ebf9dc75d10e2303779f30059b7242db2b0b513bc32d03b9bc552cd85b"}', '145eb6c0-6009-4bf3-95b2-6df342ed32f7', 'c11a37992ad84522a51975e8ca6ef380160a044b59aab377b5efe3b7fefbf435', 'a76382258c4ec61a0bc03eba5107c68bc61683de44cd25a1196c3cc5fd59d3d0'),
	('running', 1, '2026-12-25 19:44:25.874+00', 'turn.requested', NULL, NULL, NULL, '{"agent":"fleet","conversationId":"conversation_78bd7d9a95fc4c96b7814f66e4f8767d"}', '{"requestHash":"325bd4521727af13f567c6b59603170c8508a0d6c8c4a852872c48ccf918cd09"}', 'f24ecd4d-e269-4c63-924e-242dc302a679', '48d32c55e821bfe7c0fe43e5a98e7111a7aee178a15ed7c91af169bc2d6f80e3', '827f9c7326ccaaf6f13def08e077b5e57d76ae11cc312614052d7d2c3052b031'),
	('sub-agent', 6, '2026-12-25 19:44:25.153+00', 'call.running', 'acme', 'call_e87f785cd81c4ff7b6e670c257224650', NULL, '{"tool":"clerk","status":"running","inputHash":"27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55","attempt":1,"worker":"3421@vm/53b33988","claim":"claim_ce867e4577094d9fb2a5a46f111b5c2c"}', NULL, NULL, NULL, '9f1bd0aa3fbe870434a51b03ff7958bf36207bdd1cb4c317ed89ca410b011545'),
	('sub-agent', 7, '2026-12-25 19:44:25.158+00', 'call.suspended', 'acme', 'call_e87f785cd81c4ff7b6e670c257224650', NULL, '{"tool":"clerk","status":"running","inputHash":"27deff75de458a2a4fa2c9bcf6209dd7721c4933a42ab4e1176dc6fd2deeca55","agent":"clerk","turnId":"turn_4cd7a882cc2b6064700e57a9308b1705"}', NULL, NULL, NULL, '7cbdd23c497c59175f58350603b968c87e5fb9ef3a3533a7caea799fcd87a584'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 1, '2026-12-25 19:44:25.167+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"clerk","conversationId":"turn_4cd7a882cc2b6064700e57a9308b1705","origin":{"turnId":"sub-agent","callId":"call_e87f785cd81c4ff7b6e670c257224650","rootTurnId":"sub-agent","conversationId":"conversation_41549312a93b419cbd3d90feba6dbe6a","agents":["fleet"]}}', '{"requestHash":"41a7daf0130ab46afdf18280901dd5c78e580867ed155a85c02d51540dacd60b"}', '4c218c5c-7c76-4163-96a5-c10fc2c80896', '590bc984186d03e31715237e60f412d2a19c3238ab052dad39882aaf59c61020', '95e385b4b3a00d71b4862c8f2b3b4e66e92551b51adcbd75f58fd2431881b926'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 2, '2026-12-25 19:44:25.241+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"783e65888d2048a791848d49d1ddd582a31bf493b1fde1ff9255423041155ef4"}', '13caf78f-d9e6-4e90-a5ff-32d9cf74c3ec', 'a59b137243fd5f288192d0eef4fcf0d86c5113a8cb8b25c3a414aec831e73954', 'eb2e62cabdffaef617478217c77cec67f5cd8771c33138bd3291c27c92e4ac99'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 3, '2026-12-25 19:44:25.266+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"bf4938d55b7f1fe645f98fb2c21043e90af79162340282771c1167f4aaaac476"}', '27b7a3f3-3eac-4bff-a11d-0c5f20999e99', '05422c1931f8f656ee70dd6c5b3d44876340d63b6aab807c103efd8aca10d84c', '05d0772843460389c8680b50fa192c7fbcc64da0a14f8d4667e2453b3ceebe62'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 4, '2026-12-25 19:44:25.266+00', 'call.requested', 'acme', 'call_9233010bceec4ca7a8e93d1a23ea0293', NULL, '{"tool":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"delegated","approval":{}}}', '7dc9c3a9-763c-4303-b724-f5fceb31fdb1', '5e8c068b767f5d8901469cb3803a4cfc05ba4414d32839a2df1e6deb0bbebdc6', '37b986eeab620e56f17052e444029c0eb45c5b395621352ace3b174786947957'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 5, '2026-12-25 19:44:25.266+00', 'call.ruled', 'acme', 'call_9233010bceec4ca7a8e93d1a23ea0293', NULL, '{"tool":"mutate","status":"ready","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","action":{"type":"require-approval","requirements":[{"quorum":1},{"quorum":1}]}}', NULL, NULL, NULL, 'e6148e49a847f3ff608a1847fe7efbfb3e10b54751254989fec5773cd11b0c13'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 6, '2026-12-25 19:44:25.266+00', 'call.awaiting-approval', 'acme', 'call_9233010bceec4ca7a8e93d1a23ea0293', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2"}', NULL, NULL, NULL, 'b99ac646e479150f3dbd6d370cacb07f694120fa4b2d63e780ae66990edaffd0'),
	('sub-agent', 8, '2026-12-25 19:44:25.333+00', 'sub-agent.waiting', 'acme', 'call_9233010bceec4ca7a8e93d1a23ea0293', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_4cd7a882cc2b6064700e57a9308b1705","agent":"clerk"}', NULL, NULL, NULL, '88ca0ca51f67c873526fbfccab32fe368423078f7c4beb7f7da54d9619eee0ad'),
	('paused', 3, '2026-12-25 19:44:25.454+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"5cf13fa7fa94d9b2a3d7dc8cadb7fb6238dea7982caf48bbc3f37ee5dc62f5b0"}', '3800d5cd-55f0-438b-822b-274cd2f0f5d9', '9f61ea5e5b2f982ea9514874324aa20c9a591c91a28c6a78261f443ca5484ed4', '171a4445712124c0207bcb073473208d024ae5ec782512faec99b71b9e467af0'),
	('paused', 4, '2026-12-25 19:44:25.454+00', 'call.requested', 'acme', 'call_743ab57726b64a2c8591d0b40b93dfa6', NULL, '{"tool":"put","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","step":1,"index":0,"effect":"idempotent"}', '{"input":{"label":"held"}}', '4d492c65-4642-4670-98fb-f27300828842', '2fdcb812d42c34e736a3ef7d09079a80c14b78f47737981baeeac08a85fcc164', 'fd7614f9fe4ca11aa3c41fb8750f127703b4fc62d569a414913ce23ddff998db'),
	('paused', 5, '2026-12-25 19:44:25.454+00', 'call.ruled', 'acme', 'call_743ab57726b64a2c8591d0b40b93dfa6', NULL, '{"tool":"put","status":"ready","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","action":{"type":"execute"}}', NULL, NULL, NULL, 'e1abe4dd01ec2f6364e4aa4debe454962db5ec71fbaa9c33da271995dc291e9b'),
	('paused', 6, '2026-12-25 19:44:25.492+00', 'call.paused', 'acme', 'call_743ab57726b64a2c8591d0b40b93dfa6', 'approver', '{"tool":"put","status":"paused","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2"}', '{"reason":"An incident."}', '3367c68b-1a57-4335-a7fd-8453fd855f47', '9c91b2d8b1855abf3699aedccaf8d2a4ec15b7f9989ef5454c8b924125b54787', 'f3b36bf60a1324acc81fbd92a99165f5a0d8fe5315eed8c29902bf57fa4fcb5e'),
	('decision-queued', 2, '2026-12-25 19:44:25.615+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"45ac32af806566ed7f14dbb0922a2f9a6fa6ded130790feca1e946a845e8d416"}', '46a539c6-df16-458a-bab2-130564642666', '786075d8ef0c41644d97700036d7fd47ef9818e4889fd179dcc0712e8e7cc3eb', 'c3f97851f87c3b66452dc57f2e17c79a8448bd4913c5c1c5bffddc8533659a34'),
	('decision-queued', 3, '2026-12-25 19:44:25.656+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"a5d6af928553d01224cdf9e5d74de1af449fad61d96ad87073c24073ec085b2a"}', '726a2840-85b0-4044-9f8b-258660818cd8', 'c35e28bc418178b78506f92a34feac5a67c88c9a2b6e5976784d7875122a96b0', '5fa34776a3353dc1d1d1ca799ba9c4600d92bf2986c3ea30cfa3a51f60f82092'),
	('decision-queued', 4, '2026-12-25 19:44:25.656+00', 'call.requested', 'acme', 'call_f14f0df8c62041c3ab71a62e0c477890', NULL, '{"tool":"mutate","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"approved-unseen","approval":{}}}', 'ccaeb75f-2170-4daa-b297-75028688dc75', '4a1baa04185b63c864ae1723db77498a271354ae6c63c27127279aa59257255c', '597222096cbee43e565683a844ebeb4a944bccb5e5308ac2e87103dffef79bc4'),
	('decision-queued', 5, '2026-12-25 19:44:25.656+00', 'call.ruled', 'acme', 'call_f14f0df8c62041c3ab71a62e0c477890', NULL, '{"tool":"mutate","status":"ready","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '39486ea382255077d09eb08cc9de822d52f2d55e336773753522eed630f0d5b3'),
	('decision-queued', 6, '2026-12-25 19:44:25.656+00', 'call.awaiting-approval', 'acme', 'call_f14f0df8c62041c3ab71a62e0c477890', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32"}', NULL, NULL, NULL, '6d69f2f4d9344be2ae8ea44545e4a93e971d04634d125a7712f5d720391531f6'),
	('running', 2, '2026-12-25 19:44:25.953+00', 'turn.started', NULL, NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"7e09b79d9641d67bd53bedc40bbaff1af7ad956ddcc5cd41b639a6aba2f2a64c"}', 'fd4c65ac-d05f-4ba5-aa44-e38d8303b57a', 'cc1ee7e771e560a4cd5bb6526548c3b9a515dfa99bf35033d508a174370e52ca', '017e2d7d12f54962ac80a8ef700ba298dba1e4efd5ebdd1de2a85f673115a94e'),
	('paused', 2, '2026-12-25 19:44:25.431+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"887251f2e810b74090c0476f6e1e79f90945df7178a494310324a807fccf2c0e"}', 'b868299a-7889-44e4-9a56-dcfefc310767', '721004bccfce56c40e23f17f158d5a0c9d3d2850260ebe180bf735b4cfbce89e', '206161a9d3d1c4f7b39b4d41f7dd30758bcd35171bec6eccca866e995509f0a2'),
	('running', 3, '2026-12-25 19:44:25.978+00', 'step.completed', NULL, NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"32aa5a61d851a24cdf08d86d628c0930e142649f76415c35b70c4d8c30f2bff1"}', '2f56f385-bf15-46c6-9b51-7ec4a21d62cf', '40c0a222f5a21afd37f89aaeb1fbf58aa46e62f70646d9755b74beb31d9d3fa2', 'f7bcdd896613a46b4bbccb7998ca5eb92d6100b3d834c9a6c8d2662135895ecb'),
	('running', 4, '2026-12-25 19:44:25.978+00', 'call.requested', NULL, 'call_95dbf5b3872545a18b08f055555c34f6', NULL, '{"tool":"look","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","step":1,"index":0,"effect":"read-only"}', '{"input":{"label":"cut-short","holdUntil":"upgraded"}}', 'e57fa47c-9c51-4454-9d8f-58ab0e2a7604', 'fd9fe7293f4ff8b2723e7de3e9ebbce49081bac1920a73434d7b9beb8868c5b6', '2e861a82eab3dce8aeafe12a45e5925b8e81d7a5c0133a6b08dc08e5a1d529ea'),
	('running', 5, '2026-12-25 19:44:25.978+00', 'call.ruled', NULL, 'call_95dbf5b3872545a18b08f055555c34f6', NULL, '{"tool":"look","status":"ready","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","action":{"type":"execute"}}', NULL, NULL, NULL, '356a35f9476de1b10cd5f0f8680943f000bcdadc2d9df04e8af4f5abd7e3b2d9'),
	('running', 6, '2026-12-25 19:44:26.033+00', 'call.running', NULL, 'call_95dbf5b3872545a18b08f055555c34f6', NULL, '{"tool":"look","status":"running","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","attempt":1,"worker":"3421@vm/53b33988","claim":"claim_763f71793721467b9806bd4669b01c7d"}', NULL, NULL, NULL, '5f43c0b8b26c5e5207dc6c5d272f71b6c6fa44b9ce9f44401aaf5d2983da0bdd');

INSERT INTO countersign.leases VALUES
	('worker 2780@vm/60b18807', 'worker default test_d6280a9b92b3a5ef', '2026-12-25 19:44:19.205836+00'),
	('worker 3421@vm/53b33988', 'worker default test_d6280a9b92b3a5ef', '2026-12-25 19:44:33.278011+00'),
	('sweeper default', '3421@vm/53b33988', '2026-12-25 19:44:33.280221+00');

INSERT INTO countersign.messages VALUES
	('conversation_32a553d6652a4ad4b770da054746f69d', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #97a84cdd-26a7-4a67-b6f1-0887cc651a59"}]}'),
	('conversation_32a553d6652a4ad4b770da054746f69d', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_61311f5c0d65ea93a7d35785","name":"mutate","input":{"label":"lost","die":"after"},"callId":"call_db94f8f40cb74662a893b9c4d92af1c1"}]}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #2448621e-2e2f-4708-bbce-c506c6b4b7cb"}]}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_b856381ba5bdab115ea1c4ac","name":"mutate","input":{"label":"edited","approval":{}},"callId":"call_5eea34a617ff46e98ad80a48b2be78f3"},{"type":"call","modelCallId":"call_ea6f4bc3270cd5ed011b13e7","name":"mutate","input":{"label":"rejected","approval":{}},"callId":"call_2b4dfa85fbd7410fa6c723bb075d76bf"},{"type":"call","modelCallId":"call_c44215453a7d6b1a934acb4f","name":"mutate","input":{"label":"expired","approval":{"expiresIn":1}},"callId":"call_3c5cd34f15df40a1b389689b4e1f2035"},{"type":"call","modelCallId":"call_bbacaeb5f24272eba95bc75d","name":"absent","input":{},"callId":"call_245cc507321b4d58aa6f8952119fb37b"}]}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 6, 'tool', '{"role":"tool","callId":"call_245cc507321b4d58aa6f8952119fb37b","result":{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 5, 'tool', '{"role":"tool","callId":"call_3c5cd34f15df40a1b389689b4e1f2035","result":{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:44:23.333Z.","code":"expired","ran":false}}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 3, 'tool', '{"role":"tool","callId":"call_5eea34a617ff46e98ad80a48b2be78f3","result":{"type":"text","text":"[A person edited this call''s input before approving it: label was \"edited\" and is now \"smaller\"; approval was {} and is now absent. This is the result of the edited call.]\ndid smaller"}}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 4, 'tool', '{"role":"tool","callId":"call_2b4dfa85fbd7410fa6c723bb075d76bf","result":{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 7, 'assistant', '{"role":"assistant","parts":[{"type":"text","text":"Done."}]}'),
	('conversation_be25844b06be4fb9ab3f6704c7d85b98', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #b1a5474e-88d3-43a9-8fea-846ebb4c0f98"}]}'),
	('conversation_be25844b06be4fb9ab3f6704c7d85b98', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_fba125aaa527de270b9f1da9","name":"mutate","input":{"label":"withdrawn","approval":{}},"callId":"call_ed1b47ed7ad64c91ba6e5eb5e60f7349"}]}'),
	('conversation_be25844b06be4fb9ab3f6704c7d85b98', 1, 3, 'tool', '{"role":"tool","callId":"call_ed1b47ed7ad64c91ba6e5eb5e60f7349","result":{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 2, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #8ca816ba-7f57-430a-805f-8c7a76dfc887"}]}'),
	('conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 2, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_fc01c522e431a6dd41549252","name":"mutate","input":{"label":"second-approval","approval":{"quorum":2}},"callId":"call_6aa1cd68ded042a1b4adcdaa67aa34ad"},{"type":"call","modelCallId":"call_225ce14841d3606cde1865b9","name":"mutate","input":{"label":"behind"},"callId":"call_078dff6be4f243df89cc465098a0681d"}]}'),
	('conversation_f2df01c07adc48cc9e602c006fa9eae6', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #4c021dcf-b8d0-4dad-81b9-0abe658fdcdd"}]}'),
	('conversation_f2df01c07adc48cc9e602c006fa9eae6', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_dbcd2ebb9c9c92a6af2df43c","name":"mutate","input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]},"callId":"call_90ab121915e94497bfdf4694b8651b63"}]}'),
	('conversation_5fbdfbd7b8a043968a13876129c43124', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #4bd01b47-4ec1-4288-95dd-e2ba576167f8"}]}'),
	('conversation_5fbdfbd7b8a043968a13876129c43124', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_a5888fb83e6c7df01c702180","name":"plan","input":{"requests":[{"ask":"Which account?"}]},"callId":"call_7534518457714efab2d2e351887e4ef0"}]}'),
	('conversation_7cd0626d86354ac79c9940302b74082b', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #859b78ce-f9c2-48d9-92aa-202d5dd6429f"}]}'),
	('conversation_7cd0626d86354ac79c9940302b74082b', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_877834312865c263dcd00fdd","name":"plan","input":{"requests":[{"call":{"label":"part","approval":{}}}]},"callId":"call_6168ea9c16394a02b209168f414bf3d2"}]}'),
	('conversation_41549312a93b419cbd3d90feba6dbe6a', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #28f41c81-7df6-45a0-b929-4ba2e3d704fd"}]}'),
	('conversation_41549312a93b419cbd3d90feba6dbe6a', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_8be2f6621ae8db633f6e3fbd","name":"clerk","input":{"task":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813"},"callId":"call_e87f785cd81c4ff7b6e670c257224650"}]}'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813"}]}'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_99e0d4fc56cdc11ef33b693e","name":"mutate","input":{"label":"delegated","approval":{}},"callId":"call_9233010bceec4ca7a8e93d1a23ea0293"}]}'),
	('conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #4bb51611-26f1-4a44-bff3-6deb24734d6e"}]}'),
	('conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_500cc067c69abaffd85e9170","name":"put","input":{"label":"held"},"callId":"call_743ab57726b64a2c8591d0b40b93dfa6"}]}'),
	('conversation_7e7a5be5bd904c949a92596c0d5e25e2', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #2a9622db-ce7d-413d-ac1c-f7b4f1810876"}]}'),
	('conversation_7e7a5be5bd904c949a92596c0d5e25e2', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_0a0a4aeb1b070c06ea00c18c","name":"mutate","input":{"label":"approved-unseen","approval":{}},"callId":"call_f14f0df8c62041c3ab71a62e0c477890"}]}'),
	('conversation_78bd7d9a95fc4c96b7814f66e4f8767d', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #7543959f-1fba-44a8-bb81-230a3e27eedd"}]}'),
	('conversation_78bd7d9a95fc4c96b7814f66e4f8767d', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_2501efc5d0c7b7f2246e076f","name":"look","input":{"label":"cut-short","holdUntil":"upgraded"},"callId":"call_95dbf5b3872545a18b08f055555c34f6"}]}');

INSERT INTO countersign.migrations VALUES
	(1, 1, '2026-12-25 19:44:09.970816+00');

INSERT INTO countersign.outbox VALUES
	('paused', 6, 'notification', 'test_d6280a9b92b3a5ef', '2026-12-25 19:44:25.49353+00', 0),
	('decision-queued', 6, 'notification', 'test_d6280a9b92b3a5ef', '2026-12-25 19:44:25.657744+00', 0);

INSERT INTO countersign.pauses VALUES
	('63b5ff319897ae8cf84cd264760a62dbc7206af706d08b6405b01d789dc3996c', NULL, NULL, 'put', '{"tool":"put","by":"approver","reason":"An incident.","since":"2026-12-25T19:44:25.325Z"}');

INSERT INTO countersign.remembered_decisions VALUES
	('remembered_018efb4549d94846968ebf910e8a2b92', 'f07fd3179de6c277e2ff2aae0a4dc7cc222efae00f2d867949e081d4e9743f74', 'acme', '{"id":"remembered_018efb4549d94846968ebf910e8a2b92","verdict":"reject","scope":"conversation","scopeId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229","tenant":"acme","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","by":"approver","callId":"call_2b4dfa85fbd7410fa6c723bb075d76bf","createdAt":1798227863755,"expiresAt":1800819863755}', '2026-12-25 19:44:23.755+00', '2027-01-24 19:44:23.755+00', 'call_2b4dfa85fbd7410fa6c723bb075d76bf');

INSERT INTO countersign.turns VALUES
	('cancelled', 'conversation_be25844b06be4fb9ab3f6704c7d85b98', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'cancelled', 9, '695417e6f11ad0a1cef7b21424dff48832cf9938965cb85d40996606bc8d8b60', '{"turnId":"cancelled","conversationId":"conversation_be25844b06be4fb9ab3f6704c7d85b98","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #b1a5474e-88d3-43a9-8fea-846ebb4c0f98","createdAt":1798227863858}', '{"status":"cancelled","sequence":9,"hash":"695417e6f11ad0a1cef7b21424dff48832cf9938965cb85d40996606bc8d8b60","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":62,"changedAt":1798227864081,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8,"ending":{"status":"cancelled","code":"cancelled","error":"The turn was cancelled."},"endedAt":1798227864081}', '""', 0, '{}', '2026-12-25 19:44:23.858+00'),
	('in-doubt', 'conversation_32a553d6652a4ad4b770da054746f69d', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 8, '94bf547ff6a9b9a613b040a20899ea60d7ccca7280627ca11cd4789de1a859f7', '{"turnId":"in-doubt","conversationId":"conversation_32a553d6652a4ad4b770da054746f69d","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #97a84cdd-26a7-4a67-b6f1-0887cc651a59","createdAt":1798227851265}', '{"status":"running","sequence":8,"hash":"94bf547ff6a9b9a613b040a20899ea60d7ccca7280627ca11cd4789de1a859f7","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":10778,"changedAt":1798227862439,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8}', '""', 0, '{}', '2026-12-25 19:44:11.265+00'),
	('queued', 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 3, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'queued', 2, '4228e7593e923a02fce245b214a270480a58a6d50dbf714577a5ee7471a35014', '{"turnId":"queued","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #4199ba3d-269f-4e90-ba7e-53b41fee954e","createdAt":1798227864273}', '{"status":"queued","sequence":2,"hash":"4228e7593e923a02fce245b214a270480a58a6d50dbf714577a5ee7471a35014","steps":0,"messages":0,"usage":{"inputTokens":0,"outputTokens":0,"totalTokens":0},"workedMs":0,"changedAt":1798227864351}', '""', 0, '{}', '2026-12-25 19:44:24.273+00'),
	('awaiting-approval', 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 2, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 10, '9914c153c7cdee229b544adfd9fe15d308cd6c4bab0a4eb3a493d733e74b3f3b', '{"turnId":"awaiting-approval","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #8ca816ba-7f57-430a-805f-8c7a76dfc887","createdAt":1798227864123}', '{"status":"running","sequence":10,"hash":"9914c153c7cdee229b544adfd9fe15d308cd6c4bab0a4eb3a493d733e74b3f3b","steps":1,"messages":4,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":27,"changedAt":1798227864264,"lastPrompt":{"bytes":3870,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 19:44:24.123+00'),
	('finished', 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'completed', 27, 'a62b00c09772069eeb0011fd3005f35c465425b625978c1b9356f2ecd2a38ac7', '{"turnId":"finished","conversationId":"conversation_ac4d72b9d15e4d238ebe76ddeec7b229","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #2448621e-2e2f-4708-bbce-c506c6b4b7cb","createdAt":1798227862493}', '{"status":"completed","sequence":27,"hash":"a62b00c09772069eeb0011fd3005f35c465425b625978c1b9356f2ecd2a38ac7","steps":2,"messages":7,"usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30},"workedMs":709,"changedAt":1798227863843,"lastPrompt":{"bytes":3708,"tokens":10},"waitRevision":25,"ending":{"status":"completed"},"endedAt":1798227863843}', '"Done."', 0, '{}', '2026-12-25 19:44:22.493+00'),
	('scheduled', 'conversation_f2df01c07adc48cc9e602c006fa9eae6', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '3b68f888f8152f3d2d0b72151fdd44e483e0a54bd22ddd94c62712115b903099', '{"turnId":"scheduled","conversationId":"conversation_f2df01c07adc48cc9e602c006fa9eae6","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #4c021dcf-b8d0-4dad-81b9-0abe658fdcdd","createdAt":1798227864366}', '{"status":"running","sequence":6,"hash":"3b68f888f8152f3d2d0b72151fdd44e483e0a54bd22ddd94c62712115b903099","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":30,"changedAt":1798227864492,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:44:24.366+00'),
	('awaiting-answer', 'conversation_5fbdfbd7b8a043968a13876129c43124', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 7, 'ea9d3574539078fa8d9fc126d675d3b1d72c46a274e390240576f1061235608b', '{"turnId":"awaiting-answer","conversationId":"conversation_5fbdfbd7b8a043968a13876129c43124","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #4bd01b47-4ec1-4288-95dd-e2ba576167f8","createdAt":1798227864593}', '{"status":"running","sequence":7,"hash":"ea9d3574539078fa8d9fc126d675d3b1d72c46a274e390240576f1061235608b","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":60,"changedAt":1798227864773,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":7}', '""', 0, '{}', '2026-12-25 19:44:24.593+00'),
	('sub-action', 'conversation_7cd0626d86354ac79c9940302b74082b', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 10, '0476f6973cbf9cf3b560aab61dd3111c61c2f83cce0483047fe2aa63e7872800', '{"turnId":"sub-action","conversationId":"conversation_7cd0626d86354ac79c9940302b74082b","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #859b78ce-f9c2-48d9-92aa-202d5dd6429f","createdAt":1798227864841}', '{"status":"running","sequence":10,"hash":"0476f6973cbf9cf3b560aab61dd3111c61c2f83cce0483047fe2aa63e7872800","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":102,"changedAt":1798227864998,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 19:44:24.841+00'),
	('paused', 'conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, 'f3b36bf60a1324acc81fbd92a99165f5a0d8fe5315eed8c29902bf57fa4fcb5e', '{"turnId":"paused","conversationId":"conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #4bb51611-26f1-4a44-bff3-6deb24734d6e","createdAt":1798227865333}', '{"status":"running","sequence":6,"hash":"f3b36bf60a1324acc81fbd92a99165f5a0d8fe5315eed8c29902bf57fa4fcb5e","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":61,"changedAt":1798227865492,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:44:25.333+00'),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 'turn_4cd7a882cc2b6064700e57a9308b1705', 1, 'acme', 'clerk', 'default', 'sub-agent', 'sub-agent', 1, 'running', 6, 'b99ac646e479150f3dbd6d370cacb07f694120fa4b2d63e780ae66990edaffd0', '{"turnId":"turn_4cd7a882cc2b6064700e57a9308b1705","conversationId":"turn_4cd7a882cc2b6064700e57a9308b1705","agent":"clerk","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","origin":{"turnId":"sub-agent","callId":"call_e87f785cd81c4ff7b6e670c257224650","rootTurnId":"sub-agent","conversationId":"conversation_41549312a93b419cbd3d90feba6dbe6a","agents":["fleet"]},"message":"Please help. #554e285f-4e7e-4ba5-af27-f4adb2a64813","createdAt":1798227865167}', '{"status":"running","sequence":6,"hash":"b99ac646e479150f3dbd6d370cacb07f694120fa4b2d63e780ae66990edaffd0","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":25,"changedAt":1798227865266,"lastPrompt":{"bytes":1898,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:44:25.167+00'),
	('sub-agent', 'conversation_41549312a93b419cbd3d90feba6dbe6a', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 8, '88ca0ca51f67c873526fbfccab32fe368423078f7c4beb7f7da54d9619eee0ad', '{"turnId":"sub-agent","conversationId":"conversation_41549312a93b419cbd3d90feba6dbe6a","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #28f41c81-7df6-45a0-b929-4ba2e3d704fd","createdAt":1798227865035}', '{"status":"running","sequence":8,"hash":"88ca0ca51f67c873526fbfccab32fe368423078f7c4beb7f7da54d9619eee0ad","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":50,"changedAt":1798227865333,"lastPrompt":{"bytes":2125,"tokens":10},"delegated":[{"id":"call_9233010bceec4ca7a8e93d1a23ea0293","tool":"mutate","status":"awaiting-approval","title":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_4cd7a882cc2b6064700e57a9308b1705","agent":"clerk"}]}', '""', 0, '{}', '2026-12-25 19:44:25.035+00'),
	('decision-queued', 'conversation_7e7a5be5bd904c949a92596c0d5e25e2', 1, 'acme', 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '6d69f2f4d9344be2ae8ea44545e4a93e971d04634d125a7712f5d720391531f6', '{"turnId":"decision-queued","conversationId":"conversation_7e7a5be5bd904c949a92596c0d5e25e2","agent":"fleet","tenant":"acme","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #2a9622db-ce7d-413d-ac1c-f7b4f1810876","createdAt":1798227865537}', '{"status":"running","sequence":6,"hash":"6d69f2f4d9344be2ae8ea44545e4a93e971d04634d125a7712f5d720391531f6","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":41,"changedAt":1798227865656,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:44:25.537+00'),
	('running', 'conversation_78bd7d9a95fc4c96b7814f66e4f8767d', 1, NULL, 'fleet', 'default', NULL, NULL, NULL, 'running', 6, '5f43c0b8b26c5e5207dc6c5d272f71b6c6fa44b9ce9f44401aaf5d2983da0bdd', '{"turnId":"running","conversationId":"conversation_78bd7d9a95fc4c96b7814f66e4f8767d","agent":"fleet","taskQueue":"test_d6280a9b92b3a5ef","message":"Please help. #7543959f-1fba-44a8-bb81-230a3e27eedd","createdAt":1798227865874}', '{"status":"running","sequence":6,"hash":"5f43c0b8b26c5e5207dc6c5d272f71b6c6fa44b9ce9f44401aaf5d2983da0bdd","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":80,"changedAt":1798227866033,"lastPrompt":{"bytes":2125,"tokens":10}}', '""', 0, '{}', '2026-12-25 19:44:25.874+00');

INSERT INTO countersign.usage VALUES
	('in-doubt', 5, 1, 'conversation_32a553d6652a4ad4b770da054746f69d', 'acme', '2026-12-25 19:44:12.084+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 14, 1, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', '2026-12-25 19:44:23.332+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 27, 2, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', '2026-12-25 19:44:23.843+00', 10, 5, 15, 0, 0, 0, 0, true),
	('cancelled', 6, 1, 'conversation_be25844b06be4fb9ab3f6704c7d85b98', 'acme', '2026-12-25 19:44:24.049+00', 10, 5, 15, 0, 0, 0, 0, true),
	('awaiting-approval', 8, 1, 'conversation_ac4d72b9d15e4d238ebe76ddeec7b229', 'acme', '2026-12-25 19:44:24.207+00', 10, 5, 15, 0, 0, 0, 0, true),
	('scheduled', 6, 1, 'conversation_f2df01c07adc48cc9e602c006fa9eae6', 'acme', '2026-12-25 19:44:24.492+00', 10, 5, 15, 0, 0, 0, 0, true),
	('awaiting-answer', 5, 1, 'conversation_5fbdfbd7b8a043968a13876129c43124', 'acme', '2026-12-25 19:44:24.728+00', 10, 5, 15, 0, 0, 0, 0, true),
	('sub-action', 5, 1, 'conversation_7cd0626d86354ac79c9940302b74082b', 'acme', '2026-12-25 19:44:24.912+00', 10, 5, 15, 0, 0, 0, 0, true),
	('sub-agent', 5, 1, 'conversation_41549312a93b419cbd3d90feba6dbe6a', 'acme', '2026-12-25 19:44:25.122+00', 10, 5, 15, 0, 0, 0, 0, true),
	('turn_4cd7a882cc2b6064700e57a9308b1705', 6, 1, 'conversation_41549312a93b419cbd3d90feba6dbe6a', 'acme', '2026-12-25 19:44:25.266+00', 10, 5, 15, 0, 0, 0, 0, true),
	('paused', 5, 1, 'conversation_1ddc4f69c66e44a2b15ff3d6bf9e3361', 'acme', '2026-12-25 19:44:25.454+00', 10, 5, 15, 0, 0, 0, 0, false),
	('decision-queued', 6, 1, 'conversation_7e7a5be5bd904c949a92596c0d5e25e2', 'acme', '2026-12-25 19:44:25.656+00', 10, 5, 15, 0, 0, 0, 0, false),
	('running', 5, 1, 'conversation_78bd7d9a95fc4c96b7814f66e4f8767d', '', '2026-12-25 19:44:25.978+00', 10, 5, 15, 0, 0, 0, 0, false);

INSERT INTO countersign.usage_by_hour VALUES
	('acme', '2026-12-25 19:00:00+00', 100, 50, 150, 0, 0, 0, 0);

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

CREATE INDEX calls_waiting ON countersign.calls USING btree (number) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

CREATE INDEX calls_waiting_by_status ON countersign.calls USING btree (status, number) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

CREATE INDEX calls_waiting_of_agent ON countersign.calls USING btree (agent, number) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

CREATE INDEX calls_waiting_of_tenant ON countersign.calls USING btree (tenant, number) INCLUDE (revision) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

CREATE INDEX calls_waiting_of_tool ON countersign.calls USING btree (tool, number) WHERE (status = ANY (ARRAY['awaiting-approval'::text, 'scheduled'::text, 'paused'::text, 'awaiting-answer'::text, 'in-doubt'::text]));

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
