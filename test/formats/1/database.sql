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
	('default', 'test_f7a5ddd64627b7e8', '[{"name":"fleet","taskQueue":"test_f7a5ddd64627b7e8","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"clerk","description":"clerk","inputSchema":{"type":"object","properties":{"task":{"type":"string","minLength":1,"description":"The whole task. The agent sees nothing else of this conversation."}},"required":["task"]}}]},{"name":"telling","taskQueue":"test_f7a5ddd64627b7e8","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}]},{"name":"inline","taskQueue":"test_f7a5ddd64627b7e8","tools":[{"name":"plan","description":"plan","inputSchema":{"type":"object","properties":{"requests":{"type":"array","items":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}}}},"required":["requests"]}},{"name":"mutate","description":"mutate","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"put","description":"put","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"look","description":"look","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}},{"name":"reconciled","description":"reconciled","inputSchema":{"type":"object","properties":{"label":{"type":"string"},"approval":{"type":"object","propertyNames":{"type":"string"},"additionalProperties":{}},"deferUntil":{"type":"string"},"overrideRoles":{"type":"array","items":{"type":"string"}},"die":{"type":"string","enum":["before","after"]},"holdUntil":{"type":"string"}},"required":["label"]}}]}]');

INSERT INTO countersign.calls OVERRIDING SYSTEM VALUE VALUES
	('call_103ce6b20ed648aea315eafad5b3404f', 1, 'in-doubt', NULL, 'conversation_85ce8b35bd6e476a91baf381e406dfff', 'acme', 'fleet', 'mutate', 'in-doubt', '6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98', 8, 1, false, NULL, NULL, '{"id":"call_103ce6b20ed648aea315eafad5b3404f","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","createdAt":1798225878572,"ruledAt":1798225878572,"status":"in-doubt","revision":8,"approvals":[],"attempts":1,"doubt":{"reason":"its worker stopped responding while it ran","since":1798225889688,"reconciliations":1,"denials":[]},"waited":true}', '{"label":"lost","die":"after"}', NULL, NULL, NULL, NULL, NULL),
	('call_29d6fcbf4d304ac3b12d492cc9de43e9', 8, 'finished', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'absent', 'failed', '958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415', 14, 0, false, NULL, NULL, '{"id":"call_29d6fcbf4d304ac3b12d492cc9de43e9","step":1,"position":3,"messageNumber":6,"tool":"absent","title":"absent","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","effect":"read-only","parallel":true,"invalid":true,"unknownTool":true,"createdAt":1798225890316,"ruledAt":1798225890316,"status":"failed","revision":14,"approvals":[],"attempts":0,"answered":true}', '{}', NULL, NULL, NULL, '{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}', NULL),
	('call_4ee2e756dda745318f8fbfb85427a857', 7, 'finished', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'mutate', 'expired', '2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8', 15, 0, false, NULL, NULL, '{"id":"call_4ee2e756dda745318f8fbfb85427a857","step":1,"position":2,"messageNumber":5,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","createdAt":1798225890316,"ruledAt":1798225890316,"status":"expired","revision":15,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798225890316,"expiresAt":1798225890317},"waited":true,"answered":true}', '{"label":"expired","approval":{"expiresIn":1}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:11:30.317Z.","code":"expired","ran":false}', NULL),
	('call_0e3e16f92dac4616bc7d7bf13d17ab84', 5, 'finished', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'mutate', 'completed', '8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e', 23, 1, false, NULL, NULL, '{"id":"call_0e3e16f92dac4616bc7d7bf13d17ab84","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","createdAt":1798225890316,"ruledAt":1798225890690,"status":"completed","revision":23,"approvals":[{"by":"approver","roles":[],"at":1798225890419}],"attempts":1,"waited":true,"editedBy":"approver","answered":true}', '{"label":"smaller"}', '{"label":"edited","approval":{}}', NULL, NULL, '{"type":"text","text":"did smaller"}', NULL),
	('call_3284d10472a64279ab768095dd1c79e1', 6, 'finished', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'mutate', 'rejected', '42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6', 25, 0, false, NULL, NULL, '{"id":"call_3284d10472a64279ab768095dd1c79e1","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","createdAt":1798225890316,"ruledAt":1798225890316,"status":"rejected","revision":25,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798225890316},"waited":true,"answered":true}', '{"label":"rejected","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}', NULL),
	('call_1cb5c8f9487c4ef2a6a1b633ca075dd8', 14, 'cancelled', NULL, 'conversation_504a3a7076f24d909b1f8c6f69bcddb6', 'acme', 'fleet', 'mutate', 'cancelled', 'd3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d', 8, 0, false, NULL, NULL, '{"id":"call_1cb5c8f9487c4ef2a6a1b633ca075dd8","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","createdAt":1798225890981,"ruledAt":1798225890981,"status":"cancelled","revision":8,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798225890981},"waited":true,"answered":true}', '{"label":"withdrawn","approval":{}}', NULL, NULL, NULL, '{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}', NULL),
	('call_7d2bbf3e04cc41a3ab869035433aed32', 17, 'awaiting-approval', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'mutate', 'ready', '6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8', 8, 0, false, NULL, NULL, '{"id":"call_7d2bbf3e04cc41a3ab869035433aed32","step":1,"position":1,"messageNumber":4,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","createdAt":1798225891271,"ruledAt":1798225891271,"status":"ready","revision":8,"approvals":[],"attempts":0}', '{"label":"behind"}', NULL, NULL, NULL, NULL, NULL),
	('call_377256a0ebd04945b5c78f64acbf3bd9', 16, 'awaiting-approval', NULL, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 'fleet', 'mutate', 'awaiting-approval', '274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995', 10, 0, false, NULL, NULL, '{"id":"call_377256a0ebd04945b5c78f64acbf3bd9","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","createdAt":1798225891271,"ruledAt":1798225891271,"status":"awaiting-approval","revision":10,"approvals":[{"by":"approver","roles":[],"at":1798225891303}],"attempts":0,"approval":{"requirements":[{"quorum":2}],"requestedAt":1798225891271},"waited":true}', '{"label":"second-approval","approval":{"quorum":2}}', NULL, NULL, NULL, NULL, NULL),
	('call_1ab9dd55a8624b09a9ccb5f0787d8ed6', 19, 'scheduled', NULL, 'conversation_9e2a1c030fd749d5a891c7e5198a3674', 'acme', 'fleet', 'mutate', 'scheduled', '58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670', 6, 0, false, NULL, NULL, '{"id":"call_1ab9dd55a8624b09a9ccb5f0787d8ed6","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","createdAt":1798225891574,"ruledAt":1798225891574,"status":"scheduled","revision":6,"approvals":[],"attempts":0,"deferral":{"until":32472144000000,"overrideRoles":["operator"]},"runAt":32472144000000,"waited":true}', '{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}', NULL, NULL, NULL, NULL, NULL),
	('call_192bc70690104194967dff71cb3e779f', 20, 'awaiting-answer', NULL, 'conversation_d194edd00052461aafd4a42378fad806', 'acme', 'fleet', 'plan', 'awaiting-answer', 'd2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b', 7, 1, false, NULL, NULL, '{"id":"call_192bc70690104194967dff71cb3e779f","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","createdAt":1798225891809,"ruledAt":1798225891809,"status":"awaiting-answer","revision":7,"approvals":[],"attempts":1,"iterations":1,"waited":true}', '{"requests":[{"ask":"Which account?"}]}', NULL, NULL, '[{"key":"d564d2f4c023dad72be2a6c0480dac1d.1","kind":"question","question":{"text":"Which account?"}}]', NULL, NULL),
	('call_abc1e24db5f94da7bc35925eacd21b6d', 23, 'sub-action', NULL, 'conversation_de9914dbcc4947bb956135398a0c7494', 'acme', 'fleet', 'plan', 'running', '786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228', 7, 1, false, NULL, NULL, '{"id":"call_abc1e24db5f94da7bc35925eacd21b6d","step":1,"position":0,"messageNumber":3,"tool":"plan","title":"plan","effect":"idempotent","parallel":false,"inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","createdAt":1798225892022,"ruledAt":1798225892022,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"calls"}', '{"requests":[{"call":{"label":"part","approval":{}}}]}', NULL, NULL, '[{"key":"9fb28f1ebb2fe2f6f41c324b491bd4e5.1","kind":"call","callId":"call_570b9909d12a47c7ae12e4fbde51d92a"}]', NULL, NULL),
	('call_570b9909d12a47c7ae12e4fbde51d92a', 26, 'sub-action', NULL, 'conversation_de9914dbcc4947bb956135398a0c7494', 'acme', 'fleet', 'mutate', 'awaiting-approval', '669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da', 10, 0, false, NULL, NULL, '{"id":"call_570b9909d12a47c7ae12e4fbde51d92a","step":1,"position":1,"parentId":"call_abc1e24db5f94da7bc35925eacd21b6d","tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","createdAt":1798225892077,"ruledAt":1798225892077,"status":"awaiting-approval","revision":10,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798225892077},"waited":true}', '{"label":"part","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_84b95e60e4bc452c8c5e210fd2225d7d', 27, 'sub-agent', NULL, 'conversation_2e27805fcbf4441881457ba42c7391f4', 'acme', 'fleet', 'clerk', 'running', '30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a', 7, 1, false, NULL, 'turn_0ee1428aaf0a4e92add2351d08f8e5aa', '{"id":"call_84b95e60e4bc452c8c5e210fd2225d7d","step":1,"position":0,"messageNumber":3,"tool":"clerk","title":"clerk","kind":"think","effect":"read-only","parallel":true,"inputHash":"30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a","createdAt":1798225892206,"ruledAt":1798225892206,"status":"running","revision":7,"approvals":[],"attempts":1,"iterations":1,"awaits":"agent"}', '{"task":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3"}', NULL, NULL, '[{"key":"3ebe6a254aaa857160469ac28f837f90.1","kind":"agent","agent":"clerk","task":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3","turnId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa"}]', NULL, NULL),
	('call_5d2d69251bdb40db9662cf8a5f94a80a', 30, 'turn_0ee1428aaf0a4e92add2351d08f8e5aa', 'sub-agent', 'conversation_2e27805fcbf4441881457ba42c7391f4', 'acme', 'clerk', 'mutate', 'awaiting-approval', '99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2', 6, 0, false, NULL, NULL, '{"id":"call_5d2d69251bdb40db9662cf8a5f94a80a","step":1,"position":0,"messageNumber":3,"origin":{"turnId":"sub-agent","callId":"call_84b95e60e4bc452c8c5e210fd2225d7d","rootTurnId":"sub-agent","conversationId":"conversation_2e27805fcbf4441881457ba42c7391f4","agents":["fleet"]},"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","createdAt":1798225892391,"ruledAt":1798225892391,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1},{"quorum":1}],"requestedAt":1798225892391},"waited":true}', '{"label":"delegated","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_8026377a35e3484e9d5277c5daa62c38', 31, 'paused', NULL, 'conversation_d3af3b845eab449b81e4ad40b029dc5c', 'acme', 'fleet', 'put', 'paused', '6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2', 6, 0, false, NULL, NULL, '{"id":"call_8026377a35e3484e9d5277c5daa62c38","step":1,"position":0,"messageNumber":3,"tool":"put","title":"put","effect":"idempotent","parallel":false,"inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","createdAt":1798225892532,"ruledAt":1798225892532,"status":"paused","revision":6,"approvals":[],"attempts":0,"pauseReason":"An incident.","waited":true}', '{"label":"held"}', NULL, NULL, NULL, NULL, NULL),
	('call_4302a4c5be1c40e084bb82f0b0512f2f', 33, 'decision-queued', NULL, 'conversation_4bab82abf1184f84852d3eb080b93f10', 'acme', 'fleet', 'mutate', 'awaiting-approval', '643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32', 6, 0, false, NULL, NULL, '{"id":"call_4302a4c5be1c40e084bb82f0b0512f2f","step":1,"position":0,"messageNumber":3,"tool":"mutate","title":"mutate","effect":"mutating","parallel":false,"inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","createdAt":1798225892699,"ruledAt":1798225892699,"status":"awaiting-approval","revision":6,"approvals":[],"attempts":0,"approval":{"requirements":[{"quorum":1}],"requestedAt":1798225892699},"waited":true}', '{"label":"approved-unseen","approval":{}}', NULL, NULL, NULL, NULL, NULL),
	('call_59957d7d40294d0f90c89d277e5a6c06', 34, 'running', NULL, 'conversation_6f63433655534303bc474a3b948cda2b', NULL, 'fleet', 'look', 'running', '1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736', 6, 1, false, '2026-12-25 19:11:42.959599+00', NULL, '{"id":"call_59957d7d40294d0f90c89d277e5a6c06","step":1,"position":0,"messageNumber":3,"tool":"look","title":"look","effect":"read-only","parallel":true,"inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","createdAt":1798225892921,"ruledAt":1798225892921,"status":"running","revision":6,"approvals":[],"attempts":1}', '{"label":"cut-short","holdUntil":"upgraded"}', NULL, NULL, NULL, NULL, NULL);

INSERT INTO countersign.conversations OVERRIDING SYSTEM VALUE VALUES
	('conversation_85ce8b35bd6e476a91baf381e406dfff', 'acme', 1, 1, 0, 0, '2026-12-25 19:11:17.260744+00', '2026-12-25 19:11:17.260744+00'),
	('conversation_504a3a7076f24d909b1f8c6f69bcddb6', 'acme', 3, 1, 0, 0, '2026-12-25 19:11:30.84126+00', '2026-12-25 19:11:30.84126+00'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', 2, 3, 0, 0, '2026-12-25 19:11:29.776476+00', '2026-12-25 19:11:29.776476+00'),
	('conversation_9e2a1c030fd749d5a891c7e5198a3674', 'acme', 6, 1, 0, 0, '2026-12-25 19:11:31.475173+00', '2026-12-25 19:11:31.475173+00'),
	('conversation_d194edd00052461aafd4a42378fad806', 'acme', 7, 1, 0, 0, '2026-12-25 19:11:31.593002+00', '2026-12-25 19:11:31.593002+00'),
	('conversation_de9914dbcc4947bb956135398a0c7494', 'acme', 8, 1, 0, 0, '2026-12-25 19:11:31.903705+00', '2026-12-25 19:11:31.903705+00'),
	('conversation_2e27805fcbf4441881457ba42c7391f4', 'acme', 9, 1, 0, 0, '2026-12-25 19:11:32.114783+00', '2026-12-25 19:11:32.114783+00'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 'acme', 10, 1, 0, 0, '2026-12-25 19:11:32.273124+00', '2026-12-25 19:11:32.273124+00'),
	('conversation_d3af3b845eab449b81e4ad40b029dc5c', 'acme', 11, 1, 0, 0, '2026-12-25 19:11:32.434527+00', '2026-12-25 19:11:32.434527+00'),
	('conversation_4bab82abf1184f84852d3eb080b93f10', 'acme', 12, 1, 0, 0, '2026-12-25 19:11:32.623816+00', '2026-12-25 19:11:32.623816+00'),
	('conversation_6f63433655534303bc474a3b948cda2b', NULL, 13, 1, 0, 0, '2026-12-25 19:11:32.824024+00', '2026-12-25 19:11:32.824024+00');

INSERT INTO countersign.decisions VALUES
	('decision_7a6d796baae44a40bda696d7e5f852b8', 'finished', 20, '{"decisionId":"decision_7a6d796baae44a40bda696d7e5f852b8","outcome":"accepted","callId":"call_0e3e16f92dac4616bc7d7bf13d17ab84","verdict":"approve","by":"approver","termsHash":"174481455041d8614fb57553870774014db17b368750ce24965337c7de56f30c","revision":20}', '2026-12-25 19:11:30.551162+00'),
	('decision_4be52d8a8dee4b889571879aa2a5c2fb', 'finished', 25, '{"decisionId":"decision_4be52d8a8dee4b889571879aa2a5c2fb","outcome":"accepted","callId":"call_3284d10472a64279ab768095dd1c79e1","verdict":"reject","by":"approver","revision":25}', '2026-12-25 19:11:30.753799+00'),
	('decision_72e475d280704978b6f4643341fa82a9', 'awaiting-approval', 10, '{"decisionId":"decision_72e475d280704978b6f4643341fa82a9","outcome":"accepted","reason":"The approval is counted, and the call needs more.","callId":"call_377256a0ebd04945b5c78f64acbf3bd9","verdict":"approve","by":"approver","revision":10}', '2026-12-25 19:11:31.330498+00'),
	('sent-before-the-upgrade', 'decision-queued', 0, '{"decisionId":"sent-before-the-upgrade","callId":"call_4302a4c5be1c40e084bb82f0b0512f2f","verdict":"approve","by":"approver","revision":0,"outcome":"queued"}', '2026-12-25 19:11:36.124175+00');

INSERT INTO countersign.events VALUES
	('in-doubt', 1, '2026-12-25 19:11:17.254+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_85ce8b35bd6e476a91baf381e406dfff"}', '{"requestHash":"476c63026f409e830473b07332735af526a893073af175d52428c979247b26b0"}', '4208bdb4-3c35-479f-ad72-17baa9e89565', '78c42132968ebc127e6f3a0a6ca11b748409e61a60a849f01ba61a52dab84987', 'bf58cee0d1692659c443bf453c23e1995b050d102a43848a03a2ec59f36af4bb'),
	('in-doubt', 2, '2026-12-25 19:11:17.925+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"601e70a63a38ca6f782b3c6b0dd2960d37af9797e7edaac600a918f3d2ee1a7f"}', '35eeefb5-970c-4184-956d-43fe346ddd04', 'f920808dc51f0805b957def20fa0c8bf7259288289f67e6b51e7eda39002f6ac', '3c25ef70d91460a3c0984778a2b7c196a3dc57ec20b06da5166fabc2a842bf44'),
	('in-doubt', 3, '2026-12-25 19:11:18.572+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"5ff167ba2466d3e129119bb78c7d47550ee0dfe28358f363a6ce4e30468b457a"}', 'ba6cd1b8-019c-48d4-80f4-97af2716b340', 'a1fb3e4fc2becaf698791f703a8c8b29d133f556865331b631d33425fc06f9de', '61939a6883bc83d8bbbfb6e0f167038714c9fd0d668e27f6e38955c161ba7540'),
	('in-doubt', 4, '2026-12-25 19:11:18.572+00', 'call.requested', 'acme', 'call_103ce6b20ed648aea315eafad5b3404f', NULL, '{"tool":"mutate","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"lost","die":"after"}}', 'd05bff51-948b-4e34-9ffc-a9c088d8c0dc', '6a7befdc7be5ad46ec41f2c4dc6769b27555a2e149c8960f20d7abf4839d14ce', 'ef01474d53f79526355acb735d2c46154cb9cd09fcebc439414685e38f70e0b5'),
	('in-doubt', 5, '2026-12-25 19:11:18.572+00', 'call.ruled', 'acme', 'call_103ce6b20ed648aea315eafad5b3404f', NULL, '{"tool":"mutate","status":"ready","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","action":{"type":"execute"}}', NULL, NULL, NULL, '364f8e06455b46cbd61e3d6da71ee5f7aae9b2cd3e437834b9854960e81ba9bd'),
	('in-doubt', 6, '2026-12-25 19:11:18.954+00', 'call.running', 'acme', 'call_103ce6b20ed648aea315eafad5b3404f', NULL, '{"tool":"mutate","status":"running","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1,"worker":"18906@vm/e2e78372","claim":"claim_b196d90fb76647c6be65c2989bad0fad"}', NULL, NULL, NULL, 'a4d8ca8712511442b4da5adff8265008b5e3c84d6833ba3260d7276716118d02'),
	('in-doubt', 7, '2026-12-25 19:11:29.688+00', 'call.in-doubt', 'acme', 'call_103ce6b20ed648aea315eafad5b3404f', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","attempt":1}', '{"reason":"its worker stopped responding while it ran"}', '05ab4149-f2da-45cd-a523-dccd0054149b', 'cc0d66738901ba8edf64e179ef85b332a8e6d00449b213a23d8049107006806d', 'f6ca1a0277d8a06c5b4b25ea6eb14ac5df195347ac16c9b0d6e5d3cdbdf4c0f8'),
	('in-doubt', 8, '2026-12-25 19:11:29.71+00', 'call.reconciled', 'acme', 'call_103ce6b20ed648aea315eafad5b3404f', NULL, '{"tool":"mutate","status":"in-doubt","inputHash":"6e83a8117e2f38bfc64942446900ae661194d46d2e64218bfddf626ec06e9b98","happened":"unknown"}', NULL, NULL, NULL, '52089107488ad6ef5a11419acb02050c86d1fd81efbc9875630d72af56c4bfe5'),
	('finished', 1, '2026-12-25 19:11:29.775+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596"}', '{"requestHash":"129d3ad85668667668989b77e378ea40272376c773bb464a12303b9d933c2e03"}', '6b44a554-200e-445b-a8e2-04e4e6d0ccb2', 'f9d30c99ba69af10a88c44a25ce1ad93f0dc5b110d662d0e1d4b6e9cc0880c9d', '2d2b91dc2d7cf79b18190066b154085371f86f4ae9dae04da09817967ae6cca4'),
	('finished', 2, '2026-12-25 19:11:30.083+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"de2732a238a6ecfc13f902a653200944102e7e4b3401b621dc060986f5109cf2"}', 'e4b67a78-dcae-4c2b-aa8c-59055723d54b', 'd64366ed6a6d9bfcf11a682aab6019d12c8327bff0b2e2ba98396efda79eb0cc', '90089173050215fa1979dea7fc8f5736daffa9c9d095712cd570a4ed95c3f593'),
	('finished', 3, '2026-12-25 19:11:30.316+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"ff13d44a6cb916e08558534453b4613adef932be91c935cbd9a21adace194dd0"}', 'b05ca4bf-1881-490e-9924-d41b8931b2e5', 'c05b8d0d06ec5b5335f21614ef0cb0a1c3cc17c2e468d8e483a8571cd9e83c42', '30fd4f8e3cb2d7b0548be75385b9222efa6442db7acf2d8f5ab294349fbded40'),
	('finished', 4, '2026-12-25 19:11:30.316+00', 'call.requested', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"edited","approval":{}}}', '217f140a-680e-4660-8edd-b2ef20f51898', 'f80b3b47028c808038142221fc60c8a38dc2c8cae9a2f9297a139ec24c9fd545', '989427ae31a6104b77c6299d813adf40c120b7c4b5da488dc91eac63b8fff4b7'),
	('finished', 5, '2026-12-25 19:11:30.316+00', 'call.ruled', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"ready","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '7d054bebae0d46914723d5358c2fe4566c41695926a9d2247f20ce47e9c7be0d'),
	('finished', 6, '2026-12-25 19:11:30.316+00', 'call.awaiting-approval', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', NULL, NULL, NULL, 'b6d1dcc5d9ef4112b93c810a79ac9edb6204b6934db55ca62d64fd06e359b704'),
	('finished', 7, '2026-12-25 19:11:30.316+00', 'call.requested', 'acme', 'call_3284d10472a64279ab768095dd1c79e1', NULL, '{"tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"rejected","approval":{}}}', '492dde15-84b7-4c3d-a7dd-56e77602b6b2', '5eee74fa2ab837d5181cb35fe0d4fc89e1bb9f59269a28e0eaf80630afa31495', 'c8234143a9ac0b6b4a0954642d6991ad2d729894072cf52e2fbe7998d15c1493'),
	('finished', 8, '2026-12-25 19:11:30.316+00', 'call.ruled', 'acme', 'call_3284d10472a64279ab768095dd1c79e1', NULL, '{"tool":"mutate","status":"ready","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'cd45518fc31d20292e62ce8507ce2a841422d7416b6fc53e343de1eb2573eb6b'),
	('finished', 9, '2026-12-25 19:11:30.316+00', 'call.awaiting-approval', 'acme', 'call_3284d10472a64279ab768095dd1c79e1', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6"}', NULL, NULL, NULL, '98a83e60e3899864d7edaa26dddab890f4c94e587820d0f0be0b45f96d733e75'),
	('finished', 10, '2026-12-25 19:11:30.316+00', 'call.requested', 'acme', 'call_4ee2e756dda745318f8fbfb85427a857', NULL, '{"tool":"mutate","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","step":1,"index":2,"effect":"mutating"}', '{"input":{"label":"expired","approval":{"expiresIn":1}}}', '9bb1ba86-6546-42ec-bb1c-f9b121995026', 'bce472865b5a3791dc06886e31481ac80d1ff3d31f5f54b816b145af9779130d', '258e150ff6bb8c7a290113a4b6c68f1d67f2a0fddd9acc6104e6bc7f98cf3f89'),
	('finished', 11, '2026-12-25 19:11:30.316+00', 'call.ruled', 'acme', 'call_4ee2e756dda745318f8fbfb85427a857', NULL, '{"tool":"mutate","status":"ready","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","action":{"type":"require-approval","expiresIn":1,"requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '1265fe266d64be669ea4e53b3817916d4869227a37e2bd0377e965d46e65de3a'),
	('finished', 12, '2026-12-25 19:11:30.316+00', 'call.awaiting-approval', 'acme', 'call_4ee2e756dda745318f8fbfb85427a857', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","expiresAt":1798225890317}', NULL, NULL, NULL, '84eff503c1b16ba837e0b5fc9ed8a8ac9352c4646c9c478f2431b1e06ba83313'),
	('finished', 13, '2026-12-25 19:11:30.316+00', 'call.requested', 'acme', 'call_29d6fcbf4d304ac3b12d492cc9de43e9', NULL, '{"inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","step":1,"index":3,"effect":"read-only"}', '{"tool":"absent","input":{}}', 'a9e5d045-3628-4974-b22c-8d0361297734', '9fbed8ca5b4c88c8bf1b930058c503189e1d77b3140520745dec08a100f367a3', 'b667c223f79146d55f1d43cc223c35fca234fdc139cbb89eb5560e693ffbed52'),
	('finished', 14, '2026-12-25 19:11:30.316+00', 'call.failed', 'acme', 'call_29d6fcbf4d304ac3b12d492cc9de43e9', NULL, '{"status":"failed","inputHash":"958e544aed564961e8af307e11219899a6b88151f750fc716f7fce9537a2d415","code":"unknown_tool","ran":false}', '{"tool":"absent","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","resultHash":"73cd037a3859afc6ecf692fbbe724e21e4baeda92e40df9fd29372eea4dbee28","messageNumber":6,"messageHash":"c603b560944423f8a4ba232d1b2df261ee3c73310dcc42829a42f8a073a1cbb0"}', '78b2c27b-d1c0-40e7-b1ae-4e412d40039c', '5ba2d72cfc91f8473aa43d756351b5ca3723052cd37d1cca30eea175a56772b8', 'a27698724fc5687a665423677e03dc8932a8f5d1349adba02e6e746448ed012a'),
	('finished', 15, '2026-12-25 19:11:30.364+00', 'call.expired', 'acme', 'call_4ee2e756dda745318f8fbfb85427a857', NULL, '{"tool":"mutate","status":"expired","inputHash":"2cce26019cf19f8f64f144cbb18444fb84667a2427abb4e78e3241d804117ce8","code":"expired","ran":false}', '{"error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:11:30.317Z.","resultHash":"8026f1cee6bd3c16e9c0585e05d6889f35dcb689ab3a4884f686e44335219f63","messageNumber":5,"messageHash":"50cd626ff1431738050102e8ab0375aad1ce1cfba738aeb2fb2c53fecb9559ea"}', '31696c09-fedd-4667-b22c-15129344e105', 'f66cb985a9daed0a242d1a40652f6cf8a07266dd35daed4a76210cb82e72d825', '0f008728ee08270d343e5f856ca674f8036d6695c4375beac2e92119eae18dac'),
	('finished', 16, '2026-12-25 19:11:30.548+00', 'decision.accepted', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', 'approver', '{"decisionId":"decision_7a6d796baae44a40bda696d7e5f852b8","tool":"mutate","inputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3","sentAt":1798225890419,"verdict":"approve","roles":[]}', '{"editedInput":{"label":"smaller"}}', '744489db-3954-47f2-be2c-ee6e0643a24f', '7371608ceb3b5731b00cfe013cc912f21cc5ba09ef7204ca44f5880b94bdeb26', 'b7c543ca7a5042e5866e77495998a1f2bc2737a28e7596a32545280ae8ddbe7a'),
	('finished', 17, '2026-12-25 19:11:30.548+00', 'call.edited', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","previousInputHash":"d690b3b9498333196a143adf531cba04d2d003987db8422c4b7c4b5bab0cfeb3"}', '{"input":{"label":"smaller"}}', '699a3d84-e960-49b6-ac14-4fbf39893bfd', '01b890a2fee62df679e1d1242de6e92dc8ad14129299c23b42235261fb326fc9', 'c9fdc93069e61ffe692f6279a853063bdce635476c3cd95847a78b56d1901ce4'),
	('finished', 18, '2026-12-25 19:11:30.548+00', 'call.ruled', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, '89f8414097f820a1823b5b2d0938d75d56e4e5dae539931a042810389c935878'),
	('finished', 19, '2026-12-25 19:11:30.548+00', 'call.ready', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, '79d194f8af7197082b3ba9df5d52c73d9872816ba743979d98cf74e319dfa2dc'),
	('finished', 20, '2026-12-25 19:11:30.548+00', 'call.approved', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', 'approver', '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', NULL, NULL, NULL, '3fc0ebbdc55f488e076a5b41dc05779598a95e42778e45974da7c42433cf50dc'),
	('finished', 21, '2026-12-25 19:11:30.69+00', 'call.ruled', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"ready","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","action":{"type":"execute"}}', NULL, NULL, NULL, '3efaf9b249fbe513d7854f94636f319b5c7bc0619e39d0611f9dede081b30dfc'),
	('finished', 22, '2026-12-25 19:11:30.69+00', 'call.running', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"running","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e","attempt":1,"worker":"19898@vm/83b1cb18","claim":"claim_c8e88e831292406091799cd62c79b028"}', NULL, NULL, NULL, '4729ab22aa493fb1cd5aba722a61b23ef8f4e48e08ca34d6ab47c86a803dac3d'),
	('finished', 23, '2026-12-25 19:11:30.718+00', 'call.completed', 'acme', 'call_0e3e16f92dac4616bc7d7bf13d17ab84', NULL, '{"tool":"mutate","status":"completed","inputHash":"8685e1fb7b9eaa5ea9c0908c947811de5fc95b29e43fa2267b636626f546540e"}', '{"resultHash":"f32481d41f7b51aecd18e6c6224252487255e908640428b2e6230d664ab9f550","messageNumber":3,"messageHash":"0f9600068f57f0a0b345e1201ec33448dfc244176dce2f5383b7a2278d303679"}', '81e32391-35ef-4d17-8e0d-3cd26d0d72e6', 'aaddee6b96bcf8bc04cb8e17eb82064ea453fa7026831e19532e41fa89f95c19', '46e7b11891e11ec5db287673bdc1dbe6faa65340756be9b499f20680787ab53a'),
	('finished', 24, '2026-12-25 19:11:30.748+00', 'decision.accepted', 'acme', 'call_3284d10472a64279ab768095dd1c79e1', 'approver', '{"decisionId":"decision_4be52d8a8dee4b889571879aa2a5c2fb","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","sentAt":1798225890633,"verdict":"reject","roles":[],"remember":{"scope":"conversation","for":2592000000}}', NULL, NULL, NULL, '00e860256b194ffa2cbe70f2102fcb59765b8d9dd8461f65001667a9ce013760'),
	('finished', 25, '2026-12-25 19:11:30.748+00', 'call.rejected', 'acme', 'call_3284d10472a64279ab768095dd1c79e1', 'approver', '{"tool":"mutate","status":"rejected","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","code":"rejected","ran":false}', '{"error":"Rejected by a person, who gave no reason.","resultHash":"4273c6712a967066f3f808c0a109a292e7194391589bf629e9aa6b865ef41cc5","messageNumber":4,"messageHash":"c1965d40decbabc0e273b3e8a4ecd4dd478fc4e83b530fb854c02072d5f123de"}', 'ff68f7e2-dbf6-4a07-aa2c-f1c2dc6d3613', 'ae1a9e985d4b3100de6e4eb7bd6418bef1b62db351bf2d64f81034f536ce400d', '3725403570e9ca889a21793aa784c40b78c9b93153926460d137ae5db88b22a0'),
	('finished', 26, '2026-12-25 19:11:30.834+00', 'step.completed', 'acme', NULL, NULL, '{"step":2,"finish":"stop","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"text":"Done.","messageNumber":7,"messageHash":"490e39feb1c87e0d937418e795ae5fbd1ae336d78a14e18e836405cd3dbe8884"}', '79f339ad-678b-4d55-9df3-84e39ac27b76', '181b7a87b8ce5374a3f457a14e8525f8f34f4d335698c498a5348a7f0aa7a2e5', 'ba952b5a11c63d51fe9ce7838a2fd8fb9ce05955ad480e3381a58a8611760750'),
	('finished', 27, '2026-12-25 19:11:30.834+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"completed","usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30}}', NULL, NULL, NULL, '225e711b9be5f71f7adbf163bf7d27ad660614dcb7798106bcd896c11b2f9fb6'),
	('cancelled', 2, '2026-12-25 19:11:30.938+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"5420935f8ce0ccc868565a33ffb4f9cf4007454013a9889331da25fed3c7c3e3"}', '0a03784d-f71a-49d8-ba1d-f3a63c712980', '5e6275cd0123354f79f445bb8834f1984c3068fbcf0fba5a08f15e398daf3d7f', '973680e2f89af06b04a454aa848aac85d597aad78052cf618e2850044cbf0a3a'),
	('cancelled', 3, '2026-12-25 19:11:30.981+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"4eb4619ea757f9f46e157c1dcf7af7d62b3a548c3534cc32d107ed56319edac4"}', '0c94471e-1eeb-4572-b12a-660b601e4e94', 'a3e10afe34b9b496723002b0cbba53574067b5b623625837e5d60d8d0aab82b0', '0bf65c19b069ff598c46da34a445aeb5fc6543cc3b6bca5e79d10ae069ac1053'),
	('cancelled', 1, '2026-12-25 19:11:30.84+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_504a3a7076f24d909b1f8c6f69bcddb6"}', '{"requestHash":"5aa09c7d86564617f0816c36e6fccec5f132f72a4c430f23b28aba8e29a9a8ea"}', '3992bd32-900b-4e8f-957b-89330e2bb867', 'c9c4f1f2f7cb77b229f670be60883d9395a2d16a746cc3870c5fd90325b24e96', '86ad09a5e530ea9c3bbfc280b1263b95302f5019332bbd8718ac4209844e0e72'),
	('awaiting-approval', 1, '2026-12-25 19:11:31.081+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596"}', '{"requestHash":"f96e5a0501524d689103cb57b9139e5dcb988ef41cc8d8ea19d41c155850c3ac"}', 'a291a820-ad66-4d1b-9d6f-c0912df25d30', 'b7ef160399a829d0685ed8077521fc15d061035a3e944a173f0db3babbc0bbb7', '2d4eb552f6fa83510cac40f61e5995f752fa2b72f6df134d2910bea49827f0a5'),
	('queued', 1, '2026-12-25 19:11:31.34+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596"}', '{"requestHash":"678b8124eb5326ef855117b0924c3911a4ca947ae63655844f0f6b2e41eb4c24"}', 'be609e5e-2631-475f-8e34-410eafb7ab6d', 'a24ea8d4441b084f701352affb31e1313122bc446279a5511201e128e13e4e3d', '1528c85a3218545c53a498a0353389409f7d03ef1eba48b38ed508afc48474b3'),
	('scheduled', 1, '2026-12-25 19:11:31.474+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_9e2a1c030fd749d5a891c7e5198a3674"}', '{"requestHash":"3cd62e86acdd3a60f29081ef710ab4e0b4a38dc7cb259bd78a7560fba373d11e"}', '2cd7776f-15a9-435b-8c3a-21f199a74fd4', 'c8312392f942cf43679cab9713eb9d89e5a07e4c6dbb320bea54a2464b4d4ebe', 'd2c946f62b8950d2187ba77a1f9dec074d4caedce16c79f50074e475e53ab256'),
	('awaiting-answer', 1, '2026-12-25 19:11:31.592+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_d194edd00052461aafd4a42378fad806"}', '{"requestHash":"59d7f02a2d7eebfdb6648243c50754372af82c432014c5f48610721b614ffa14"}', 'f6429aad-ee63-4483-8e46-5d91a13dc522', '25e1a66b747c32f40bf060d4de1808a6d0d9b01dde7421cbe5d63e03891f8050', '081694b4537382ada4717e93a0626b15bae41ea9c8e708619172619bb7600575'),
	('sub-action', 1, '2026-12-25 19:11:31.903+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_de9914dbcc4947bb956135398a0c7494"}', '{"requestHash":"47cd7c64ed883c3fef41d25921147c20d54b036f309ce23ab1b50da018d49950"}', '2d94a693-b1f5-465f-ade7-ec86b8f89b23', '7eb0d699c07d64d9f15993b1d00af375af932bb99b2d7c7f07d089bd75864253', '0c374802b343396e95ebbab7b2c5672686d2725d5c243508b2fdb40243a9ca72'),
	('sub-agent', 1, '2026-12-25 19:11:32.113+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_2e27805fcbf4441881457ba42c7391f4"}', '{"requestHash":"f6d6dbb5039cbc193a810933a13a143603ff22a800561b2d899ee3f781146f7a"}', '905ea11c-1105-47fa-b506-751eb710d102', '263532b685262c93a3037cbd6af2cd6d86552ca64ebcb11beccd97e994466ce1', '7ac614f66168acf195d29c16c0b6798006d15e074a6ea4c444c57e817b538d44'),
	('', 1, '2026-12-25 19:11:32.433+00', 'fleet.paused', NULL, NULL, 'approver', '{"tool":"put"}', '{"reason":"An incident."}', '88922ffb-bac3-4364-bd50-e45f500378cf', 'c144ed10491e2f86d7920edd4793efa0c630656f817f49344ea4307a0dcaa5dd', 'd6c14e9fdf472602abca87bc1b0d6771ab01b5ac2dd7490bdbbda8e71cc21550'),
	('paused', 1, '2026-12-25 19:11:32.434+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_d3af3b845eab449b81e4ad40b029dc5c"}', '{"requestHash":"a6782915e923f2ed9b8ee02a5cbe3f28e995a137df540c01ba30c91d67c44bbd"}', '35b74cbe-e1ae-4c00-8290-0a8bdb669bfb', 'bdeb61a695e5d219c219f9e428f0340f68ecc12c780eb7e607ffccf34d43ed8b', '8fc2e43da8318f4d8caff2584c8800e6a9dd71d4f942561bcffb508a75ae7e79'),
	('decision-queued', 1, '2026-12-25 19:11:32.623+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"fleet","conversationId":"conversation_4bab82abf1184f84852d3eb080b93f10"}', '{"requestHash":"35e37215cf900c13fded739d17732fd0cc170bce4d813d5391776810fdf73aba"}', '7cba73e5-8433-4bd4-86d9-f80ef22b8cfc', '1ad43b25f1966b25c54f8e8a82f8e6c343090321ddfea15a6f9e5723c44a1b0d', '5d8034b5c8e45077b8e0e72613ea382cc67da7f2c53ab81c7e1cdafb6bd1e796'),
	('running', 1, '2026-12-25 19:11:32.823+00', 'turn.requested', NULL, NULL, NULL, '{"agent":"fleet","conversationId":"conversation_6f63433655534303bc474a3b948cda2b"}', '{"requestHash":"5268a8402ac899eaa9b323d01fae9badc0061096274a20103af79d431c462619"}', '01806af1-f23c-4f46-8c8a-fac13116baa3', '2e3a3776c7bc21a16c9109527c5e7985c2a238d6a5d3651f8eeb9c7faf0aac5e', '9c3ef65aad24bb9b37b438903d948d7d66e54f6b3cfd9669ecb0775f12533b57'),
	('cancelled', 4, '2026-12-25 19:11:30.981+00', 'call.requested', 'acme', 'call_1cb5c8f9487c4ef2a6a1b633ca075dd8', NULL, '{"tool":"mutate","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"withdrawn","approval":{}}}', '23af209c-408b-4f97-a248-733cc7f2b7f3', '2c5ad0869de22e145fecf1e4e11728e8f5c5f89ef8bf164b5df5539f7ac0dfef', 'fc91bc3179ccec1f798644a3e0928f441ea288e62c41ef7549a07f27155235fa'),
	('cancelled', 5, '2026-12-25 19:11:30.981+00', 'call.ruled', 'acme', 'call_1cb5c8f9487c4ef2a6a1b633ca075dd8', NULL, '{"tool":"mutate","status":"ready","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'b82c4dc38a7ee68a7c6b21753f125f82155805a32b5d909930c60544761ca7ef'),
	('cancelled', 6, '2026-12-25 19:11:30.981+00', 'call.awaiting-approval', 'acme', 'call_1cb5c8f9487c4ef2a6a1b633ca075dd8', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d"}', NULL, NULL, NULL, '3ab012bd55a41272aed9ba20b1087f41f9108cf3af74b88daa7d59f65abbc979'),
	('cancelled', 7, '2026-12-25 19:11:31.058+00', 'turn.ending', 'acme', NULL, 'approver', '{"status":"cancelled","code":"cancelled"}', '{"error":"The turn was cancelled."}', 'b268e351-0487-4a00-8b2a-639ca93360de', '38473c1b3809ee95e60f142b864334b7de10739693dd5160fa968bbb2457d899', '51f5854e81463b06868631d22098976fa0d46c15cc904270bb4da2146c4f6cce'),
	('cancelled', 8, '2026-12-25 19:11:31.058+00', 'call.cancelled', 'acme', 'call_1cb5c8f9487c4ef2a6a1b633ca075dd8', NULL, '{"tool":"mutate","status":"cancelled","inputHash":"d3e6d9817d6cc7563af6df611b5cc1791fd707ff10c34dbf45044eca021f281d","code":"cancelled","ran":false}', '{"error":"The call did not run: its turn was cancelled.","resultHash":"bbf85ec453894d5ba2754c351c35b7ffdb3f1bad343d68b62f31b2a675c273db","messageNumber":3,"messageHash":"f71873e491f0946bd715731c5e50fc4c6c21150b4274dadf93832a2c43f6338d"}', '262694da-4259-42ac-8215-7573e4075603', '6d103721e8555193c24744cc35391b4630f8ec973d16b5f8b85a8ba110c57bf3', 'ef9a0bed7988b893d81d0619e55d91cfc754e5e2ef1e504354893957cd5bab48'),
	('cancelled', 9, '2026-12-25 19:11:31.058+00', 'turn.ended', 'acme', NULL, NULL, '{"status":"cancelled","code":"cancelled","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"error":"The turn was cancelled."}', '61d2f20b-0e00-412b-831d-8beab89e4caa', '5fa093272c9b5bd7d89054794392104b4ba713154ca4c99c8d153b984e05c830', 'c136295ceecc32036b2c8abc31c58d63dc9d39a7e79057aafe2b2edbe8d639b1'),
	('awaiting-approval', 2, '2026-12-25 19:11:31.197+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"ee13201ecaa50acc71b9c22a68ab99b76cd528fc06bae036b1510c6e5e5f5301"}', '6fe2fb26-bc2d-448b-98e6-1d373ae9a87f', 'c106949b3dbd81f628eeb5b3ba3279b191aefe2b5462d3c85d4f1f8a21542dce', '6eac80ce7e7ef413e6e9d3f9f5a52ef8ff2631f56bacf3c5be476d0edfe45494'),
	('awaiting-approval', 3, '2026-12-25 19:11:31.271+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"df7ea4106db4993501b1ad1096405fef261022780c347756ac0092bbc1c9e22a"}', 'bee97603-bca1-4d5b-9a1f-7eb38cf0e6c9', '5539816a4eaa449f39e5cdc82031101f368d4f33ceadf3cee84c40dbb86e7cc3', '0996a4c55468fd41db4cb7293c89012ce213af0cdc2a5d135617ccc80953752b'),
	('awaiting-approval', 4, '2026-12-25 19:11:31.271+00', 'call.requested', 'acme', 'call_377256a0ebd04945b5c78f64acbf3bd9', NULL, '{"tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"second-approval","approval":{"quorum":2}}}', 'f5b03da3-82b1-4e28-9a17-4d7778d18f1d', 'bfb75e887ef35adc4156c02ce657f326b3debecc96dec2da61e46ca07f44c610', 'f2b398725b74c3fa14823a225d845685e2607c9eafae7b0db65a17c830bbd4cb'),
	('awaiting-approval', 5, '2026-12-25 19:11:31.271+00', 'call.ruled', 'acme', 'call_377256a0ebd04945b5c78f64acbf3bd9', NULL, '{"tool":"mutate","status":"ready","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","action":{"type":"require-approval","requirements":[{"quorum":2}]}}', NULL, NULL, NULL, 'cb91527e3a4ed242e3444b9e7c9040871c346246f2bd5ca4f301be60abf7b4dc'),
	('awaiting-approval', 6, '2026-12-25 19:11:31.271+00', 'call.awaiting-approval', 'acme', 'call_377256a0ebd04945b5c78f64acbf3bd9', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '156bfa094ac0d1f584113637e00fa8c43c49a43adeedb3b97ac16e33b0bd0184'),
	('awaiting-approval', 7, '2026-12-25 19:11:31.271+00', 'call.requested', 'acme', 'call_7d2bbf3e04cc41a3ab869035433aed32', NULL, '{"tool":"mutate","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","step":1,"index":1,"effect":"mutating"}', '{"input":{"label":"behind"}}', 'c53ab4fb-9009-4680-b703-ab7079ea9d3b', '46d17f19d2dace18004e283be1412edebe30282d84f0e5a733050fefe43e6b3e', 'a65a03e590e78e1216e525f66355e2524af2e93c1e1a07f569a871cc73f07d34'),
	('awaiting-approval', 8, '2026-12-25 19:11:31.271+00', 'call.ruled', 'acme', 'call_7d2bbf3e04cc41a3ab869035433aed32', NULL, '{"tool":"mutate","status":"ready","inputHash":"6893c525295207e972c60958fbb18e2aad630cc6cb01d9d718b8a0d813ed93f8","action":{"type":"execute"}}', NULL, NULL, NULL, 'f24a63489d6ec05d5362cd2a4a6ab8c17f7970aa93576a38fe93c0eed2c52ff9'),
	('awaiting-approval', 9, '2026-12-25 19:11:31.329+00', 'decision.accepted', 'acme', 'call_377256a0ebd04945b5c78f64acbf3bd9', 'approver', '{"decisionId":"decision_72e475d280704978b6f4643341fa82a9","tool":"mutate","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995","sentAt":1798225891303,"verdict":"approve","roles":[]}', NULL, NULL, NULL, 'b9a2c73e062fe362b4057b3d05f5dc86f0aee016f641fad46baa4ecb3aebbbc5'),
	('awaiting-approval', 10, '2026-12-25 19:11:31.329+00', 'call.approved', 'acme', 'call_377256a0ebd04945b5c78f64acbf3bd9', 'approver', '{"tool":"mutate","status":"awaiting-approval","inputHash":"274523715332e2d4d98cedf1bfd045d5add06fbaef739cc02ec8888aa2fdd995"}', NULL, NULL, NULL, '42ae2b38648af58b8c5248a27ca19392e14e5cac6b710d54f1b21a6812261723'),
	('queued', 2, '2026-12-25 19:11:31.459+00', 'turn.queued', 'acme', NULL, NULL, '{}', NULL, NULL, NULL, '095d6b348d913d63635ea94ce5c870abfcb0c7e29aa5d251775c7c7eba41b73a'),
	('scheduled', 2, '2026-12-25 19:11:31.543+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"eae37f0c6b23c89c1264de2cb074b5a869b301c2b959c93c0cfbbf42a928b75f"}', 'e514c66c-6af1-41ce-a6d3-efc2a3281bec', '21bc16bfaec5052b9c96ed5efd94ad88430c58ff9245ba1aa3768a28310f6d88', 'e180682aa37149239d89126f7588662bf6ab7813812860ce91d4957e762a9082'),
	('scheduled', 3, '2026-12-25 19:11:31.574+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"4bfe19af51e6f4237962e9a65463e06587acc35f80133c495c5a8da8672589b5"}', '8a40078c-5449-45ba-90aa-2a92e61c00cd', 'f16e1a57ac421a442cfb2cee31611987978bbe5b73ed06f8f40830ef5e6cae28', '2b53681895f8b95b47f962ff034de91695f5420a2d4e5a3fba40e23ed8d3a492'),
	('scheduled', 4, '2026-12-25 19:11:31.574+00', 'call.requested', 'acme', 'call_1ab9dd55a8624b09a9ccb5f0787d8ed6', NULL, '{"tool":"mutate","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]}}', '46e86ffb-8a5d-45dc-a3f3-87223b605aad', '1594cb8f834cbbc38fa2ff09b795db3c0fac679b1cfa33810192d6287c08f649', '2c30683abd5ea619e25c5cd8e56039a04d1c8f83e58611d22fc33a91df084623'),
	('scheduled', 5, '2026-12-25 19:11:31.574+00', 'call.ruled', 'acme', 'call_1ab9dd55a8624b09a9ccb5f0787d8ed6', NULL, '{"tool":"mutate","status":"ready","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","action":{"type":"defer","notBefore":32472144000000,"overrideRoles":["operator"]}}', NULL, NULL, NULL, '3c11f1c3801d168623ba91505e59b1b00c382f346774993e307fcfa717376eea'),
	('scheduled', 6, '2026-12-25 19:11:31.574+00', 'call.scheduled', 'acme', 'call_1ab9dd55a8624b09a9ccb5f0787d8ed6', NULL, '{"tool":"mutate","status":"scheduled","inputHash":"58f1bdd2b3ac8dc6f7fca1ea12acd55a542e16c13ee61876c7c4f8b7e4a16670","runAt":32472144000000}', NULL, NULL, NULL, '5113dc4630b84c6ba4be78932096a40af03bf7a25a688e79fa6d3216a564630e'),
	('awaiting-answer', 2, '2026-12-25 19:11:31.781+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"4e38bdcddfb36ebbfd986a0d4ddd70b6056cead60186d33fa76bb50d2e665384"}', 'c6146e43-dd44-4f27-b673-580ab7ce5fb0', 'fe1760d531c8fc398bf0cc786641d3f14d17931094c0e83bae6e325ecdb14e24', '571df5d2aff631dc0bd42f872c1139e88571f93746601b00707e5af9697e4bc9'),
	('awaiting-answer', 3, '2026-12-25 19:11:31.809+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"9e1e1398896f90906b4e56501b5d6d2456c32168f8048c9794a9513cbd1bef54"}', '90918f53-4a12-4999-a2d6-95241c096270', 'aadfd29dcc6e29e5581dc63ec3fa818604ecedc313bb8eb4a5efa028c1223d88', 'd14ee77244cdc0de7592389bf9deb4c6d9bf72f327653f622299233b08d6a31c'),
	('awaiting-answer', 4, '2026-12-25 19:11:31.809+00', 'call.requested', 'acme', 'call_192bc70690104194967dff71cb3e779f', NULL, '{"tool":"plan","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"ask":"Which account?"}]}}', '193ac20b-2375-4b82-9ce7-06b681644c05', '14ec0b3269d174dabe3b79244281bf954c922c7da34bf5e72d9fd7294f2ac409', '5504e2bd68d91b6b8a950a0505379549f301047c913d50e6780ae634950512f9'),
	('awaiting-answer', 5, '2026-12-25 19:11:31.809+00', 'call.ruled', 'acme', 'call_192bc70690104194967dff71cb3e779f', NULL, '{"tool":"plan","status":"ready","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","action":{"type":"execute"}}', NULL, NULL, NULL, 'b1c403a80320b111623af16d6f6bb8abc58c8c98f047795aa0c1c81e8472a06a'),
	('awaiting-answer', 6, '2026-12-25 19:11:31.864+00', 'call.running', 'acme', 'call_192bc70690104194967dff71cb3e779f', NULL, '{"tool":"plan","status":"running","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b","attempt":1,"worker":"19898@vm/83b1cb18","claim":"claim_0fae54adfd8d4c78bef0890d2311f641"}', NULL, NULL, NULL, '874baade6020cf2571ab05d78ae8d54893378a0ba79724989a3a8f1944997eb4'),
	('awaiting-answer', 7, '2026-12-25 19:11:31.878+00', 'call.awaiting-answer', 'acme', 'call_192bc70690104194967dff71cb3e779f', NULL, '{"tool":"plan","status":"awaiting-answer","inputHash":"d2cbd7e38e8949d0d596b2f2493619e41ca4d99b8c6171ed06d02e9f5d0ebb2b"}', '{"question":"Which account?"}', '9490c325-1d80-416e-9feb-ed0d886d147e', '74fc5dc7f418f0d01756288306f824f3c8964ff31635bebf92f6a373e82e42fd', '431b51881ab30a1c6d0e7fefbfc64fdf6b15b4cf190d8ae0033775b3bfa65eea'),
	('sub-action', 2, '2026-12-25 19:11:31.985+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"6381a0f578bcfdda6006987acfd6fe300a28f07522cb5179f46f1cb0c76ed8d8"}', '31bada91-a72a-4120-846f-f0662084d2e9', '4b38b0b018c91fb4b26384b99a5f806dfcc4b2e802c97d56fe1e21f7fffe4c46', 'a9257e2463f0de22c0d3d78992e1807849edced09363b987bfb6b5980ed61264'),
	('sub-action', 3, '2026-12-25 19:11:32.022+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"0e86f1d4f161ded0788e5d81b1faafaa0f98772fbee64933045a7b91b7e5dc65"}', '47838c72-1d3d-4513-93e1-c23e9fb70ff5', '3e12dc6385753a9f61bf6a98121bef14befd7ac075482b9e4f9e75c1c8e98b27', 'b2bcd087ed64b94e49d3a962fbcf4043cb395a065841fc5b00d23931ccbdbe44'),
	('sub-action', 4, '2026-12-25 19:11:32.022+00', 'call.requested', 'acme', 'call_abc1e24db5f94da7bc35925eacd21b6d', NULL, '{"tool":"plan","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","step":1,"index":0,"effect":"idempotent"}', '{"input":{"requests":[{"call":{"label":"part","approval":{}}}]}}', 'f9a4bae0-7783-4203-8509-f6d1a44e96e7', 'af1587959c4c36484371107bb6b60fc0a670a5834194193c325f99a55107012b', '94081dd8e389da05e9a013b1360e218e89c5a850062a57500dd5764ace07e4f5'),
	('sub-action', 5, '2026-12-25 19:11:32.022+00', 'call.ruled', 'acme', 'call_abc1e24db5f94da7bc35925eacd21b6d', NULL, '{"tool":"plan","status":"ready","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","action":{"type":"execute"}}', NULL, NULL, NULL, '2f8f01ba5863adab4d6a1bc086fb65324d896805d77c4de704c1bdfc14578a79'),
	('sub-action', 6, '2026-12-25 19:11:32.062+00', 'call.running', 'acme', 'call_abc1e24db5f94da7bc35925eacd21b6d', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","attempt":1,"worker":"19898@vm/83b1cb18","claim":"claim_448155404a7a4376ab8c258d2a6836ee"}', NULL, NULL, NULL, 'bcce8c29673eb76dc315733004071c215370bd1e0f577bc5a9df4a122b99aeca'),
	('sub-action', 7, '2026-12-25 19:11:32.077+00', 'call.suspended', 'acme', 'call_abc1e24db5f94da7bc35925eacd21b6d', NULL, '{"tool":"plan","status":"running","inputHash":"786c42079c8e0018b30f420a3859aa69a6c8608917da4f987a399d2e8149b228","subActions":["call_570b9909d12a47c7ae12e4fbde51d92a"]}', NULL, NULL, NULL, '0b02c4c6481793c60f768993a89c45c33d18719679e17f56e31e11ba6d2c6c22'),
	('sub-action', 8, '2026-12-25 19:11:32.077+00', 'call.requested', 'acme', 'call_570b9909d12a47c7ae12e4fbde51d92a', NULL, '{"tool":"mutate","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","step":1,"index":1,"parentId":"call_abc1e24db5f94da7bc35925eacd21b6d","effect":"mutating"}', '{"input":{"label":"part","approval":{}}}', '95df632e-17ed-4e7e-9668-d47feadf8481', '1287d7e9dc148d68ac796907146d3bd0f8565ed6b37f7b41f996499b622c8fde', 'e9c47e2be1c0b705c7b258b649519a138e116a7fc242b359ac4e4de05de64166'),
	('sub-action', 9, '2026-12-25 19:11:32.077+00', 'call.ruled', 'acme', 'call_570b9909d12a47c7ae12e4fbde51d92a', NULL, '{"tool":"mutate","status":"ready","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, 'b15f74195341a43c5fb9dcd0a80b52bd5f9bcbb6bd9a05473e278fa23f893154'),
	('sub-action', 10, '2026-12-25 19:11:32.077+00', 'call.awaiting-approval', 'acme', 'call_570b9909d12a47c7ae12e4fbde51d92a', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"669878c957732fd420086e53d76454bdcdd6812e3c709d4fa2728cb7942f67da"}', NULL, NULL, NULL, 'c088090e2f1b391f405bae023f73757c3c4e88557054ce9cadadb4686bf4f2af'),
	('sub-agent', 2, '2026-12-25 19:11:32.188+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"e75c7ec3b72d67c129d6fb15627c69c666cf6de3048f41e520afe80e5496ccba"}', 'ab76fbd5-fa9b-49eb-b31f-bd31607e5cbf', '75b5ee95525c14b6b5eb17a497b4ca6298397fa340442af8bd5b2d05cc6f2071', '963dc13908d249b400e7a3f4c6c75b68c55a23d25ceb4d6715fa46e2bdd9f4ed'),
	('sub-agent', 3, '2026-12-25 19:11:32.206+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"d4425713cc470c637ce00d1deca03b8ec1dc90650afd1d0609179fc3b0678fa2"}', 'b3c55536-56a0-456f-ac9b-107d13a213e3', 'ecf58384869f44d7bdd81c297a622bee6b443358d653e9643bcf51730cf125c2', '0f2ca93ce684586ce0f9711619cf12d9211d90777c4ef8d54df7cacdad321b5b'),
	('sub-agent', 4, '2026-12-25 19:11:32.206+00', 'call.requested', 'acme', 'call_84b95e60e4bc452c8c5e210fd2225d7d', NULL, '{"tool":"clerk","inputHash":"30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a","step":1,"index":0,"effect":"read-only"}', '{"input":{"task":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3"}}', '21de9124-fa3a-4c56-be0f-3d9e37555d31', '0a082c1b33a8afea6ac25b00ebf29223f06b25d676ec904682d2ba0b560d776c', '24f0cd06ddc20521228ddf4db046f4d50e00a784c76ad2d71a5d47a32b1183d0'),
	('sub-agent', 5, '2026-12-25 19:11:32.206+00', 'call.ruled', 'acme', 'call_84b95e60e4bc452c8c5e210fd2225d7d', NULL, '{"tool":"clerk","status":"ready","inputHash":"30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a","action":{"type":"execute"}}', NULL, NULL, NULL, '17a81171d971eda1cd9b35341d5a0bd5e1e21e3f9d07b4a9c1ccfb0019209f2b'),
	('sub-agent', 6, '2026-12-25 19:11:32.251+00', 'call.running', 'acme', 'call_84b95e60e4bc452c8c5e210fd2225d7d', NULL, '{"tool":"clerk","status":"running","inputHash":"30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a","attempt":1,"worker":"19898@vm/83b1cb18","claim":"claim_08e35f4df4b44921818c63426474b5bb"}', NULL, NULL, NULL, '111f7a36c0e10a2ffe952d93aabc2b54772d4260a64d07e0ff3e4fb14bc4fc6b'),
	('sub-agent', 7, '2026-12-25 19:11:32.256+00', 'call.suspended', 'acme', 'call_84b95e60e4bc452c8c5e210fd2225d7d', NULL, '{"tool":"clerk","status":"running","inputHash":"30f144eb20c737243f53c6d32259fd72bf7f2ac4502db6b1e1bb6c2b3fc7ce4a","agent":"clerk","turnId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa"}', NULL, NULL, NULL, '5a752f07465a27cdb8420d34e8842768dffba2594eaa89bd0f5e829e9ac8f907'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 1, '2026-12-25 19:11:32.272+00', 'turn.requested', 'acme', NULL, NULL, '{"agent":"clerk","conversationId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa","origin":{"turnId":"sub-agent","callId":"call_84b95e60e4bc452c8c5e210fd2225d7d","rootTurnId":"sub-agent","conversationId":"conversation_2e27805fcbf4441881457ba42c7391f4","agents":["fleet"]}}', '{"requestHash":"8df2281dd657430ae0352163ce2bce520fa114cab3676f8cd79c909b23a93359"}', 'b7624b40-8e3e-441a-84b0-b87dbe6d81bf', 'e68eb3f9f004b1ccc0bb15f186be5992c7ae63b143fdf2031a0fd359a14ac529', '0bf3139ef0faf1d3dea0305de8d98024fee60c6c07f8313f9c9eba39598521dc'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 2, '2026-12-25 19:11:32.366+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"cf451181e6ad015737a8ea7260921957d0b1b9f3558fe0bc171461ddf9fd6cfe"}', '5197bff5-18d5-4f5d-ae8e-cf92916a89ff', 'bcd0abf3940c17a909cbf1102dc5616e643bbf179d2006e13b57bf13d371c1da', 'b0226a5e5e0f4b605d6bbb35eca7a917ba0c2526c6b949e1f4bb67ed502e39da'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 3, '2026-12-25 19:11:32.391+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"cf8a786563f532dfd42b5b6309b97b6a499da951a1872bfa1e695b469179b2d0"}', 'ccae1b0f-d009-4841-a0be-2699b7fd277b', 'a7a55c9a2246146da8ea1e6583a07fbb9b8eadb1560bbea8a3c0cbda92f51621', '2ab158325a8fc4f421c63214ed71bebbbf7cc1030c53a0e85223f931db730c46'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 4, '2026-12-25 19:11:32.391+00', 'call.requested', 'acme', 'call_5d2d69251bdb40db9662cf8a5f94a80a', NULL, '{"tool":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"delegated","approval":{}}}', 'cde0e7a8-ff81-451a-bc43-f718338c40fc', '44445cd46c5ba0361c73a7037f201acc9814579753415975852c073828be0b3d', '0da6bd4734d8eb68195e44204e7b9bb73c95c5ec66eaf246297f63a443d740c8'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 5, '2026-12-25 19:11:32.391+00', 'call.ruled', 'acme', 'call_5d2d69251bdb40db9662cf8a5f94a80a', NULL, '{"tool":"mutate","status":"ready","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","action":{"type":"require-approval","requirements":[{"quorum":1},{"quorum":1}]}}', NULL, NULL, NULL, '2d64602935db1a779cdfc434fbc0b94fb12bfe03aeca807c8164dfbfd6c02b83'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 6, '2026-12-25 19:11:32.391+00', 'call.awaiting-approval', 'acme', 'call_5d2d69251bdb40db9662cf8a5f94a80a', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2"}', NULL, NULL, NULL, '6b364ba3fa31e4002aff237b5d07ece8a6fa8964ff03903213f5ccb7d6ea74a3'),
	('sub-agent', 8, '2026-12-25 19:11:32.459+00', 'subagent.waiting', 'acme', 'call_5d2d69251bdb40db9662cf8a5f94a80a', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa","agent":"clerk"}', NULL, NULL, NULL, '48088cc2139c23549bf311f6b0e26959b7d39ab899ea8997a632e99bb85a74b7'),
	('paused', 2, '2026-12-25 19:11:32.499+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"ed12697ad3a2fe5c0bc3828eab3df8c73e124b368b446c739663f7ea1ac1d8c8"}', '9c6aa7fa-578d-42b3-9e80-417e5988d337', '78f6015a5e76e44a5fa047409ae667323073e1534af0cae57e00f53472f99508', '33ae5c5080be13d43aa44dcb7288160759456416328a28825c4183bc18a634c8'),
	('paused', 3, '2026-12-25 19:11:32.532+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"99c91e8b5f1e38f61925ca435799ecc7e79d49ae1ec682cb36d42a7d52e6488b"}', 'e6809d95-ef84-46e3-af2c-4e7e43675a16', 'f302ea1a488863c10c539c0fd43ad00f2df32bc1b9875f78fe7b7950a59aa49c', '8228da767cf6079fdb4c79e17dd9ef568b88bc5f752cc4242dd56c8424923754'),
	('paused', 4, '2026-12-25 19:11:32.532+00', 'call.requested', 'acme', 'call_8026377a35e3484e9d5277c5daa62c38', NULL, '{"tool":"put","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","step":1,"index":0,"effect":"idempotent"}', '{"input":{"label":"held"}}', '78b3ca8b-9f43-4619-8c9f-2d20cd92ffb6', '087e5c1b8546d0726cffc9aaba598df4c5409d79d3c8b776797c9844cd909623', '317265fe5f2cb180eacba3a45a16ff6083648fe8f68b096cee09aa3cd039b91d'),
	('paused', 5, '2026-12-25 19:11:32.532+00', 'call.ruled', 'acme', 'call_8026377a35e3484e9d5277c5daa62c38', NULL, '{"tool":"put","status":"ready","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2","action":{"type":"execute"}}', NULL, NULL, NULL, '7998206ab87f5145b8cdb52875cb68cd98750720f90c094d76781c737e6827a7'),
	('paused', 6, '2026-12-25 19:11:32.573+00', 'call.paused', 'acme', 'call_8026377a35e3484e9d5277c5daa62c38', 'approver', '{"tool":"put","status":"paused","inputHash":"6eeb03ee12a9d2dfa2fb874f332d534346b822f6a30e9c6ad4c99ac8f9aef5b2"}', '{"reason":"An incident."}', 'fdafefc7-335c-4e36-aa8a-baf17808b675', '92618744a3a77ed021e63b9ad0118d83cd79cf44837fa61c254a0c19920d8fd1', '9a57df19e25e5339357ca9750ceabbd3cc153572df6643557331d55d5f5d2906'),
	('decision-queued', 2, '2026-12-25 19:11:32.654+00', 'turn.started', 'acme', NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"6b6fbae29677a7c0bd141778a6575928d057bd695754a04f16467a5e6d510855"}', '2cc3ec0b-e9ef-4f09-a39d-f0b7a745bdcd', 'df54508f4452044662334d1e967d054a114e8013755ddc81bb70eddb32773e1f', '96fac03863fdd82936ca0bd196be8a46340c89565cd73bc8c722aa7d8bfda8ef'),
	('decision-queued', 3, '2026-12-25 19:11:32.699+00', 'step.completed', 'acme', NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"c6a735eed99934dc4c78fe7ed21cd5dda1257650eb1c29efaa9769e87fdd264b"}', '42d3785b-1cf9-4946-ae34-283832c04368', 'bca88853c3d81276149aa26d3d88a010458ba109e40e8a2b8854c7d0c509d2ed', '57b1657f6946d58a4858e49d33f40f98aef76f29160fa90629885ba942d5956e'),
	('decision-queued', 4, '2026-12-25 19:11:32.699+00', 'call.requested', 'acme', 'call_4302a4c5be1c40e084bb82f0b0512f2f', NULL, '{"tool":"mutate","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","step":1,"index":0,"effect":"mutating"}', '{"input":{"label":"approved-unseen","approval":{}}}', '4e78a3a5-fe7f-46fb-bab8-ff1ee735affe', 'c17aeb3fed17e95c6c690e6786be8ec595bca674d174d47bd5fe4e9c622cd0c7', '0510d3b541ea869dbdff277b7c7b1f5f4cb7a2861d47c0581d90c9d90c416a1c'),
	('decision-queued', 5, '2026-12-25 19:11:32.699+00', 'call.ruled', 'acme', 'call_4302a4c5be1c40e084bb82f0b0512f2f', NULL, '{"tool":"mutate","status":"ready","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32","action":{"type":"require-approval","requirements":[{"quorum":1}]}}', NULL, NULL, NULL, '88b1d3d58859aa768a5a956eac50c07974adc4bd6fb5d778cde30350991013b7'),
	('decision-queued', 6, '2026-12-25 19:11:32.699+00', 'call.awaiting-approval', 'acme', 'call_4302a4c5be1c40e084bb82f0b0512f2f', NULL, '{"tool":"mutate","status":"awaiting-approval","inputHash":"643b51cf26d1611b56fabdf56f32161d463ef4bf03fbd8876f303b756577cd32"}', NULL, NULL, NULL, '760110b62f534522153a4db4d1175b784723df7354b2447b2baaeee5528fadd4'),
	('running', 2, '2026-12-25 19:11:32.893+00', 'turn.started', NULL, NULL, NULL, '{}', '{"messageNumber":1,"messageHash":"8342137cf8cabb7f20537ece9bcccde3b354de3345571711179296441a225efb"}', '45d88c16-4318-4e5c-a3c0-fbd56a9aefee', '38f72d4f48f2432c102df36e13d0b375027298d33f7176158ae7cdef56f9e5f2', '5a213217f7fbe93fe565af96c6150c78d27c51ddaf89a8fb1c21481902261ee6'),
	('running', 3, '2026-12-25 19:11:32.921+00', 'step.completed', NULL, NULL, NULL, '{"step":1,"finish":"calls","usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15}}', '{"messageNumber":2,"messageHash":"dda702e5528bbf9092f4d7de05f956f25fbfcb8e06a1eb93faa6c4c7ce63ea2a"}', '995176d3-584e-4605-a6bf-b3705a70a306', 'd9f3e1e64b1bbaf1e2c1d536fd42ca607f4c9c7677c027a2de96e855a9b4d56f', 'f4effce0bf9abf5663317eeb11ad433e94f0b00172dd6a20785aeaa10adc2fe2'),
	('running', 4, '2026-12-25 19:11:32.921+00', 'call.requested', NULL, 'call_59957d7d40294d0f90c89d277e5a6c06', NULL, '{"tool":"look","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","step":1,"index":0,"effect":"read-only"}', '{"input":{"label":"cut-short","holdUntil":"upgraded"}}', 'a17741cf-ffde-4762-825e-c87d9d07780b', '571a2c9ab940b82f1ebd1fbcf89ccbccf9fd95be4abf147231005bee497378e3', 'c2e23fe27862b08ca53e67e44ac6846a982a2e3e6335bcae249b2e0886f0296b'),
	('running', 5, '2026-12-25 19:11:32.921+00', 'call.ruled', NULL, 'call_59957d7d40294d0f90c89d277e5a6c06', NULL, '{"tool":"look","status":"ready","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","action":{"type":"execute"}}', NULL, NULL, NULL, '6be099b4413ef379cc3db840147ff4c03109e949dc4490f9853ce7ae90171d1c'),
	('running', 6, '2026-12-25 19:11:32.959+00', 'call.running', NULL, 'call_59957d7d40294d0f90c89d277e5a6c06', NULL, '{"tool":"look","status":"running","inputHash":"1e01500947b21d222b62a0736eefea1a8338abb55f1a405126a086d000ed0736","attempt":1,"worker":"19898@vm/83b1cb18","claim":"claim_524aabd1fc934f9fb93f3fd66b3fdbe2"}', NULL, NULL, NULL, '66def20eb91eee2ca67053ce4f7a3b2572f0394cc965bfdbb73694bd430e3515');

INSERT INTO countersign.leases VALUES
	('worker 18906@vm/e2e78372', 'worker default test_f7a5ddd64627b7e8', '2026-12-25 19:11:25.217227+00'),
	('worker 19898@vm/83b1cb18', 'worker default test_f7a5ddd64627b7e8', '2026-12-25 19:11:39.661277+00'),
	('sweeper default', '19898@vm/83b1cb18', '2026-12-25 19:11:39.674639+00');

INSERT INTO countersign.messages VALUES
	('conversation_85ce8b35bd6e476a91baf381e406dfff', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #6cfc1646-808b-45d0-8bad-4061b28709e7"}]}'),
	('conversation_85ce8b35bd6e476a91baf381e406dfff', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_6273469312a291e42fc2a746","name":"mutate","input":{"label":"lost","die":"after"},"callId":"call_103ce6b20ed648aea315eafad5b3404f"}]}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #7ee065eb-6f6b-432d-b846-0e9787ce5d17"}]}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_4fa8ec1ed10f05eaa70764bc","name":"mutate","input":{"label":"edited","approval":{}},"callId":"call_0e3e16f92dac4616bc7d7bf13d17ab84"},{"type":"call","modelCallId":"call_c0283ce68335358454754c71","name":"mutate","input":{"label":"rejected","approval":{}},"callId":"call_3284d10472a64279ab768095dd1c79e1"},{"type":"call","modelCallId":"call_cdb73bbe9ec1c87a02090903","name":"mutate","input":{"label":"expired","approval":{"expiresIn":1}},"callId":"call_4ee2e756dda745318f8fbfb85427a857"},{"type":"call","modelCallId":"call_1c883238610eb167ef71565b","name":"absent","input":{},"callId":"call_29d6fcbf4d304ac3b12d492cc9de43e9"}]}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 6, 'tool', '{"role":"tool","callId":"call_29d6fcbf4d304ac3b12d492cc9de43e9","result":{"type":"error","error":"There is no tool \"absent\". The tools are: plan, mutate, put, look, reconciled, clerk.","code":"unknown_tool","ran":false}}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 5, 'tool', '{"role":"tool","callId":"call_4ee2e756dda745318f8fbfb85427a857","result":{"type":"error","error":"The call did not run: it was not approved by its deadline, 2026-12-25T19:11:30.317Z.","code":"expired","ran":false}}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 3, 'tool', '{"role":"tool","callId":"call_0e3e16f92dac4616bc7d7bf13d17ab84","result":{"type":"text","text":"[A person edited this call''s input before approving it: label was \"edited\" and is now \"smaller\"; approval was {} and is now absent. This is the result of the edited call.]\ndid smaller"}}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 4, 'tool', '{"role":"tool","callId":"call_3284d10472a64279ab768095dd1c79e1","result":{"type":"error","error":"Rejected by a person, who gave no reason.","code":"rejected","ran":false}}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 1, 7, 'assistant', '{"role":"assistant","parts":[{"type":"text","text":"Done."}]}'),
	('conversation_504a3a7076f24d909b1f8c6f69bcddb6', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #e958c024-3fc8-42da-8930-156aae77efe8"}]}'),
	('conversation_504a3a7076f24d909b1f8c6f69bcddb6', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_a6301704927121c61060999f","name":"mutate","input":{"label":"withdrawn","approval":{}},"callId":"call_1cb5c8f9487c4ef2a6a1b633ca075dd8"}]}'),
	('conversation_504a3a7076f24d909b1f8c6f69bcddb6', 1, 3, 'tool', '{"role":"tool","callId":"call_1cb5c8f9487c4ef2a6a1b633ca075dd8","result":{"type":"error","error":"The call did not run: its turn was cancelled.","code":"cancelled","ran":false}}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 2, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #9261a006-ff23-434c-b1b6-d5989708c8e0"}]}'),
	('conversation_d6e49b5ba59448668255b170ab3eb596', 2, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_a2f3fbe8966432b8c0cd880e","name":"mutate","input":{"label":"second-approval","approval":{"quorum":2}},"callId":"call_377256a0ebd04945b5c78f64acbf3bd9"},{"type":"call","modelCallId":"call_c58c4e8530c55fa76592421c","name":"mutate","input":{"label":"behind"},"callId":"call_7d2bbf3e04cc41a3ab869035433aed32"}]}'),
	('conversation_9e2a1c030fd749d5a891c7e5198a3674', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #32f67af2-ee6c-4b9b-b9c7-86750eb9b3ac"}]}'),
	('conversation_9e2a1c030fd749d5a891c7e5198a3674', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_19c285965614a2a620887cf2","name":"mutate","input":{"label":"later","deferUntil":"2999-01-01T00:00:00.000Z","overrideRoles":["operator"]},"callId":"call_1ab9dd55a8624b09a9ccb5f0787d8ed6"}]}'),
	('conversation_d194edd00052461aafd4a42378fad806', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #ba113edc-5ec6-4ba0-b86b-dcf422ac385c"}]}'),
	('conversation_d194edd00052461aafd4a42378fad806', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_eb02248f8df3eaa7b79c5f86","name":"plan","input":{"requests":[{"ask":"Which account?"}]},"callId":"call_192bc70690104194967dff71cb3e779f"}]}'),
	('conversation_de9914dbcc4947bb956135398a0c7494', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #ceae9e34-b1f4-4df0-9da7-0fd8ced07a3a"}]}'),
	('conversation_de9914dbcc4947bb956135398a0c7494', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_21432cad943d3849c3fcadfb","name":"plan","input":{"requests":[{"call":{"label":"part","approval":{}}}]},"callId":"call_abc1e24db5f94da7bc35925eacd21b6d"}]}'),
	('conversation_2e27805fcbf4441881457ba42c7391f4', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #fa530d36-fa03-48a8-bd73-e7f7c3439e2c"}]}'),
	('conversation_2e27805fcbf4441881457ba42c7391f4', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_8a4a88406abaafee75c2273c","name":"clerk","input":{"task":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3"},"callId":"call_84b95e60e4bc452c8c5e210fd2225d7d"}]}'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3"}]}'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_ed806599d233cb3973acde04","name":"mutate","input":{"label":"delegated","approval":{}},"callId":"call_5d2d69251bdb40db9662cf8a5f94a80a"}]}'),
	('conversation_d3af3b845eab449b81e4ad40b029dc5c', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #e223c531-5c4b-4545-9e49-38070f981502"}]}'),
	('conversation_d3af3b845eab449b81e4ad40b029dc5c', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_c0e24ae6b6f7fcab96cc5374","name":"put","input":{"label":"held"},"callId":"call_8026377a35e3484e9d5277c5daa62c38"}]}'),
	('conversation_4bab82abf1184f84852d3eb080b93f10', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #3e4ef14e-8808-46fa-a1fa-9afc42229e4b"}]}'),
	('conversation_4bab82abf1184f84852d3eb080b93f10', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_6563eb8050374e81aa8652c3","name":"mutate","input":{"label":"approved-unseen","approval":{}},"callId":"call_4302a4c5be1c40e084bb82f0b0512f2f"}]}'),
	('conversation_6f63433655534303bc474a3b948cda2b', 1, 1, 'user', '{"role":"user","parts":[{"type":"text","text":"Please help. #f69bc582-7223-4f19-a1e6-51b837f3912e"}]}'),
	('conversation_6f63433655534303bc474a3b948cda2b', 1, 2, 'assistant', '{"role":"assistant","parts":[{"type":"call","modelCallId":"call_9d52dd0f50abd24dce2df12c","name":"look","input":{"label":"cut-short","holdUntil":"upgraded"},"callId":"call_59957d7d40294d0f90c89d277e5a6c06"}]}');

INSERT INTO countersign.migrations VALUES
	(1, 1, '2026-12-25 19:11:15.652877+00');

INSERT INTO countersign.pauses VALUES
	('63b5ff319897ae8cf84cd264760a62dbc7206af706d08b6405b01d789dc3996c', NULL, NULL, 'put', '{"tool":"put","by":"approver","reason":"An incident.","since":"2026-12-25T19:11:32.431Z"}');

INSERT INTO countersign.remembered_decisions VALUES
	('remembered_fa4808d3615c4d17be9a82d9289d6812', '06cb5577cbd940ec88de2d408c745f4ee4d006dbe8c0edebb098f6fb92879399', 'acme', '{"id":"remembered_fa4808d3615c4d17be9a82d9289d6812","verdict":"reject","scope":"conversation","scopeId":"conversation_d6e49b5ba59448668255b170ab3eb596","tenant":"acme","tool":"mutate","inputHash":"42874a3a3e382ea43ad47773314b8e857f0f6e593b6d7b120d10831c964eeeb6","by":"approver","callId":"call_3284d10472a64279ab768095dd1c79e1","createdAt":1798225890748,"expiresAt":1800817890748}', '2026-12-25 19:11:30.748+00', '2027-01-24 19:11:30.748+00', 'call_3284d10472a64279ab768095dd1c79e1');

INSERT INTO countersign.turns VALUES
	('cancelled', 'conversation_504a3a7076f24d909b1f8c6f69bcddb6', 1, 'acme', 'fleet', 'default', NULL, NULL, 'cancelled', 9, 'c136295ceecc32036b2c8abc31c58d63dc9d39a7e79057aafe2b2edbe8d639b1', '{"turnId":"cancelled","conversationId":"conversation_504a3a7076f24d909b1f8c6f69bcddb6","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #e958c024-3fc8-42da-8930-156aae77efe8","createdAt":1798225890840}', '{"status":"cancelled","sequence":9,"hash":"c136295ceecc32036b2c8abc31c58d63dc9d39a7e79057aafe2b2edbe8d639b1","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":43,"changedAt":1798225891058,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8,"ending":{"status":"cancelled","code":"cancelled","error":"The turn was cancelled."},"endedAt":1798225891058}', '""', 0, '{}', '2026-12-25 19:11:30.84+00'),
	('in-doubt', 'conversation_85ce8b35bd6e476a91baf381e406dfff', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 8, '52089107488ad6ef5a11419acb02050c86d1fd81efbc9875630d72af56c4bfe5', '{"turnId":"in-doubt","conversationId":"conversation_85ce8b35bd6e476a91baf381e406dfff","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #6cfc1646-808b-45d0-8bad-4061b28709e7","createdAt":1798225877254}', '{"status":"running","sequence":8,"hash":"52089107488ad6ef5a11419acb02050c86d1fd81efbc9875630d72af56c4bfe5","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":11763,"changedAt":1798225889710,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":8}', '""', 0, '{}', '2026-12-25 19:11:17.254+00'),
	('queued', 'conversation_d6e49b5ba59448668255b170ab3eb596', 3, 'acme', 'fleet', 'default', NULL, NULL, 'queued', 2, '095d6b348d913d63635ea94ce5c870abfcb0c7e29aa5d251775c7c7eba41b73a', '{"turnId":"queued","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #4eaba85c-2dc8-4d7b-b217-2164a12066f3","createdAt":1798225891340}', '{"status":"queued","sequence":2,"hash":"095d6b348d913d63635ea94ce5c870abfcb0c7e29aa5d251775c7c7eba41b73a","steps":0,"messages":0,"usage":{"inputTokens":0,"outputTokens":0,"totalTokens":0},"workedMs":0,"changedAt":1798225891459}', '""', 0, '{}', '2026-12-25 19:11:31.34+00'),
	('awaiting-approval', 'conversation_d6e49b5ba59448668255b170ab3eb596', 2, 'acme', 'fleet', 'default', NULL, NULL, 'running', 10, '42ae2b38648af58b8c5248a27ca19392e14e5cac6b710d54f1b21a6812261723', '{"turnId":"awaiting-approval","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #9261a006-ff23-434c-b1b6-d5989708c8e0","createdAt":1798225891081}', '{"status":"running","sequence":10,"hash":"42ae2b38648af58b8c5248a27ca19392e14e5cac6b710d54f1b21a6812261723","steps":1,"messages":4,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":74,"changedAt":1798225891329,"lastPrompt":{"bytes":3870,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 19:11:31.081+00'),
	('finished', 'conversation_d6e49b5ba59448668255b170ab3eb596', 1, 'acme', 'fleet', 'default', NULL, NULL, 'completed', 27, '225e711b9be5f71f7adbf163bf7d27ad660614dcb7798106bcd896c11b2f9fb6', '{"turnId":"finished","conversationId":"conversation_d6e49b5ba59448668255b170ab3eb596","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #7ee065eb-6f6b-432d-b846-0e9787ce5d17","createdAt":1798225889775}', '{"status":"completed","sequence":27,"hash":"225e711b9be5f71f7adbf163bf7d27ad660614dcb7798106bcd896c11b2f9fb6","steps":2,"messages":7,"usage":{"inputTokens":20,"outputTokens":10,"totalTokens":30},"workedMs":489,"changedAt":1798225890834,"lastPrompt":{"bytes":3708,"tokens":10},"waitRevision":25,"ending":{"status":"completed"},"endedAt":1798225890834}', '"Done."', 0, '{}', '2026-12-25 19:11:29.775+00'),
	('scheduled', 'conversation_9e2a1c030fd749d5a891c7e5198a3674', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 6, '5113dc4630b84c6ba4be78932096a40af03bf7a25a688e79fa6d3216a564630e', '{"turnId":"scheduled","conversationId":"conversation_9e2a1c030fd749d5a891c7e5198a3674","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #32f67af2-ee6c-4b9b-b9c7-86750eb9b3ac","createdAt":1798225891474}', '{"status":"running","sequence":6,"hash":"5113dc4630b84c6ba4be78932096a40af03bf7a25a688e79fa6d3216a564630e","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":31,"changedAt":1798225891574,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:11:31.474+00'),
	('awaiting-answer', 'conversation_d194edd00052461aafd4a42378fad806', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 7, '431b51881ab30a1c6d0e7fefbfc64fdf6b15b4cf190d8ae0033775b3bfa65eea', '{"turnId":"awaiting-answer","conversationId":"conversation_d194edd00052461aafd4a42378fad806","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #ba113edc-5ec6-4ba0-b86b-dcf422ac385c","createdAt":1798225891592}', '{"status":"running","sequence":7,"hash":"431b51881ab30a1c6d0e7fefbfc64fdf6b15b4cf190d8ae0033775b3bfa65eea","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":97,"changedAt":1798225891878,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":7}', '""', 0, '{}', '2026-12-25 19:11:31.592+00'),
	('sub-action', 'conversation_de9914dbcc4947bb956135398a0c7494', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 10, 'c088090e2f1b391f405bae023f73757c3c4e88557054ce9cadadb4686bf4f2af', '{"turnId":"sub-action","conversationId":"conversation_de9914dbcc4947bb956135398a0c7494","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #ceae9e34-b1f4-4df0-9da7-0fd8ced07a3a","createdAt":1798225891903}', '{"status":"running","sequence":10,"hash":"c088090e2f1b391f405bae023f73757c3c4e88557054ce9cadadb4686bf4f2af","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":92,"changedAt":1798225892077,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":10}', '""', 0, '{}', '2026-12-25 19:11:31.903+00'),
	('paused', 'conversation_d3af3b845eab449b81e4ad40b029dc5c', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 6, '9a57df19e25e5339357ca9750ceabbd3cc153572df6643557331d55d5f5d2906', '{"turnId":"paused","conversationId":"conversation_d3af3b845eab449b81e4ad40b029dc5c","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #e223c531-5c4b-4545-9e49-38070f981502","createdAt":1798225892434}', '{"status":"running","sequence":6,"hash":"9a57df19e25e5339357ca9750ceabbd3cc153572df6643557331d55d5f5d2906","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":74,"changedAt":1798225892573,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:11:32.434+00'),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 'turn_0ee1428aaf0a4e92add2351d08f8e5aa', 1, 'acme', 'clerk', 'default', 'sub-agent', 'sub-agent', 'running', 6, '6b364ba3fa31e4002aff237b5d07ece8a6fa8964ff03903213f5ccb7d6ea74a3', '{"turnId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa","conversationId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa","agent":"clerk","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","origin":{"turnId":"sub-agent","callId":"call_84b95e60e4bc452c8c5e210fd2225d7d","rootTurnId":"sub-agent","conversationId":"conversation_2e27805fcbf4441881457ba42c7391f4","agents":["fleet"]},"message":"Please help. #1591cc94-492b-4f5f-90a7-839243895dd3","createdAt":1798225892272}', '{"status":"running","sequence":6,"hash":"6b364ba3fa31e4002aff237b5d07ece8a6fa8964ff03903213f5ccb7d6ea74a3","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":25,"changedAt":1798225892391,"lastPrompt":{"bytes":1898,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:11:32.272+00'),
	('sub-agent', 'conversation_2e27805fcbf4441881457ba42c7391f4', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 8, '48088cc2139c23549bf311f6b0e26959b7d39ab899ea8997a632e99bb85a74b7', '{"turnId":"sub-agent","conversationId":"conversation_2e27805fcbf4441881457ba42c7391f4","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #fa530d36-fa03-48a8-bd73-e7f7c3439e2c","createdAt":1798225892113}', '{"status":"running","sequence":8,"hash":"48088cc2139c23549bf311f6b0e26959b7d39ab899ea8997a632e99bb85a74b7","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":68,"changedAt":1798225892459,"lastPrompt":{"bytes":2125,"tokens":10},"delegated":[{"id":"call_5d2d69251bdb40db9662cf8a5f94a80a","tool":"mutate","status":"awaiting-approval","title":"mutate","inputHash":"99c726f943fe7a7dcc39b11b0809933fc01faf73ff86d13546bb318141978da2","attempts":0,"turnId":"turn_0ee1428aaf0a4e92add2351d08f8e5aa","agent":"clerk"}]}', '""', 0, '{}', '2026-12-25 19:11:32.113+00'),
	('decision-queued', 'conversation_4bab82abf1184f84852d3eb080b93f10', 1, 'acme', 'fleet', 'default', NULL, NULL, 'running', 6, '760110b62f534522153a4db4d1175b784723df7354b2447b2baaeee5528fadd4', '{"turnId":"decision-queued","conversationId":"conversation_4bab82abf1184f84852d3eb080b93f10","agent":"fleet","tenant":"acme","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #3e4ef14e-8808-46fa-a1fa-9afc42229e4b","createdAt":1798225892623}', '{"status":"running","sequence":6,"hash":"760110b62f534522153a4db4d1175b784723df7354b2447b2baaeee5528fadd4","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":45,"changedAt":1798225892699,"lastPrompt":{"bytes":2125,"tokens":10},"waitRevision":6}', '""', 0, '{}', '2026-12-25 19:11:32.623+00'),
	('running', 'conversation_6f63433655534303bc474a3b948cda2b', 1, NULL, 'fleet', 'default', NULL, NULL, 'running', 6, '66def20eb91eee2ca67053ce4f7a3b2572f0394cc965bfdbb73694bd430e3515', '{"turnId":"running","conversationId":"conversation_6f63433655534303bc474a3b948cda2b","agent":"fleet","taskQueue":"test_f7a5ddd64627b7e8","message":"Please help. #f69bc582-7223-4f19-a1e6-51b837f3912e","createdAt":1798225892823}', '{"status":"running","sequence":6,"hash":"66def20eb91eee2ca67053ce4f7a3b2572f0394cc965bfdbb73694bd430e3515","steps":1,"messages":3,"usage":{"inputTokens":10,"outputTokens":5,"totalTokens":15},"workedMs":66,"changedAt":1798225892959,"lastPrompt":{"bytes":2125,"tokens":10}}', '""', 0, '{}', '2026-12-25 19:11:32.823+00');

INSERT INTO countersign.usage VALUES
	('in-doubt', 5, 1, 'conversation_85ce8b35bd6e476a91baf381e406dfff', 'acme', '2026-12-25 19:11:18.572+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 14, 1, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', '2026-12-25 19:11:30.316+00', 10, 5, 15, 0, 0, 0, 0, true),
	('finished', 27, 2, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', '2026-12-25 19:11:30.834+00', 10, 5, 15, 0, 0, 0, 0, true),
	('cancelled', 6, 1, 'conversation_504a3a7076f24d909b1f8c6f69bcddb6', 'acme', '2026-12-25 19:11:30.981+00', 10, 5, 15, 0, 0, 0, 0, true),
	('awaiting-approval', 8, 1, 'conversation_d6e49b5ba59448668255b170ab3eb596', 'acme', '2026-12-25 19:11:31.271+00', 10, 5, 15, 0, 0, 0, 0, true),
	('scheduled', 6, 1, 'conversation_9e2a1c030fd749d5a891c7e5198a3674', 'acme', '2026-12-25 19:11:31.574+00', 10, 5, 15, 0, 0, 0, 0, true),
	('awaiting-answer', 5, 1, 'conversation_d194edd00052461aafd4a42378fad806', 'acme', '2026-12-25 19:11:31.809+00', 10, 5, 15, 0, 0, 0, 0, false),
	('sub-action', 5, 1, 'conversation_de9914dbcc4947bb956135398a0c7494', 'acme', '2026-12-25 19:11:32.022+00', 10, 5, 15, 0, 0, 0, 0, false),
	('sub-agent', 5, 1, 'conversation_2e27805fcbf4441881457ba42c7391f4', 'acme', '2026-12-25 19:11:32.206+00', 10, 5, 15, 0, 0, 0, 0, false),
	('turn_0ee1428aaf0a4e92add2351d08f8e5aa', 6, 1, 'conversation_2e27805fcbf4441881457ba42c7391f4', 'acme', '2026-12-25 19:11:32.391+00', 10, 5, 15, 0, 0, 0, 0, false),
	('paused', 5, 1, 'conversation_d3af3b845eab449b81e4ad40b029dc5c', 'acme', '2026-12-25 19:11:32.532+00', 10, 5, 15, 0, 0, 0, 0, false),
	('decision-queued', 6, 1, 'conversation_4bab82abf1184f84852d3eb080b93f10', 'acme', '2026-12-25 19:11:32.699+00', 10, 5, 15, 0, 0, 0, 0, false),
	('running', 5, 1, 'conversation_6f63433655534303bc474a3b948cda2b', '', '2026-12-25 19:11:32.921+00', 10, 5, 15, 0, 0, 0, 0, false);

INSERT INTO countersign.usage_by_hour VALUES
	('acme', '2026-12-25 19:00:00+00', 60, 30, 90, 0, 0, 0, 0);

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

CREATE INDEX turns_of_root ON countersign.turns USING btree (root_turn_id) WHERE (root_turn_id IS NOT NULL);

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
