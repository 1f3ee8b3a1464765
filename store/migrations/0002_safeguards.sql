-- oldest-code: 1

-- Taken before any slow work, and in the order of a commit, so that running workers wait instead of deadlocking with this.
lock table countersign.pauses, countersign.turns, countersign.events, countersign.calls;

-- One field of a JSON object, as text. Postgres's own operators refuse a document that has a NUL or a lone surrogate
-- anywhere, so this leaves such characters, and backslashes, in their escaped form. Compare it only with its own results.
create function countersign.json_field(document json, name text) returns text language sql immutable as $$
  select regexp_replace(document::text, '\\(\\)|\\(u)', '\\\\\1\1\2', 'g')::json ->> name
$$;

-- What an event that belongs to no turn is about. A trigger fills these in, so the events of older workers have them
-- too. Generated columns would do the same, but adding those rewrites the whole table.
alter table countersign.events add column about_conversation text, add column about_agent text, add column about_tool text;
create function countersign.fill_event_subject() returns trigger language plpgsql as $$
begin
  new.about_conversation := countersign.json_field(new.facts, 'conversationId');
  new.about_agent := countersign.json_field(new.facts, 'agent');
  new.about_tool := countersign.json_field(new.facts, 'tool');
  return new;
end $$;
create trigger fill_subject before insert or update on countersign.events
  for each row when (new.turn_id = '') execute function countersign.fill_event_subject();
-- This changes nothing itself. It runs the trigger on the events that are already there.
update countersign.events set facts = facts where turn_id = '';

-- A pause holds what was meant, however it was typed. These leave out letter case, spaces and invisible characters.
create function countersign.tenant_key(name text) returns text language sql immutable as $$
  select lower(regexp_replace(name, '[\s\u00a0\u00ad\u2000-\u200f\u202a-\u202f\u2060-\u2069\u3000\ufeff]', '', 'g'))
$$;

create function countersign.name_key(name text) returns text language sql immutable as $$
  select translate(countersign.tenant_key(name), '-_', '')
$$;

alter table countersign.pauses
  add column by_tenant boolean generated always as (countersign.json_field(record, 'byTenant') is not distinct from 'true') stored,
  add column tenant_key text generated always as (countersign.tenant_key(tenant)) stored,
  add column agent_key text generated always as (countersign.name_key(agent)) stored,
  add column tool_key text generated always as (countersign.name_key(tool)) stored;

-- Every alias that a worker has published. None is removed, since workers with two configs run side by side.
create table countersign.tool_aliases (
  agent text not null,
  tool text not null,
  alias_key text not null,
  primary key (agent, tool, alias_key)
);

-- It is volatile, so it sees a pause that was committed while its caller's statement waited for a lock.
create function countersign.covering_pauses(of_tenant text, of_agent text, agents_above text[], of_tool text)
returns setof json language plpgsql volatile as $$
declare
  own_tenant_key text;
  agent_keys text[];
  tool_keys text[];
begin
  if not exists (select from countersign.pauses) then return; end if;
  own_tenant_key := countersign.tenant_key(of_tenant);
  agent_keys := array(select countersign.name_key(name) from unnest(agents_above || of_agent) as name);
  -- An alias counts in both directions: while a tool is being renamed, some workers have each name.
  tool_keys := countersign.name_key(of_tool) || array(
    select case when tool = of_tool then alias_key else countersign.name_key(tool) end from countersign.tool_aliases
    where agent = of_agent and (tool = of_tool or alias_key = countersign.name_key(of_tool)));
  return query select record from countersign.pauses
    where (agent is null or agent_key = any(agent_keys)) and (tool is null or tool_key = any(tool_keys))
      and (tenant is null or tenant = of_tenant or (
        -- Two tenants may be spelt alike. A pause that one of them set, or that has one's exact name, is for that one.
        tenant_key = own_tenant_key and not by_tenant
        and (select true from countersign.conversations where conversations.tenant = pauses.tenant limit 1) is null));
end
$$;

alter table countersign.calls
  -- The input before it was parsed, if that differs.
  add column given_input json,
  -- `input_hash` is salted from this version on. These two are not, so that repeats can be found, and erasure clears them.
  add column match_hash text,
  add column asked_hash text;
create index calls_precedents on countersign.calls (conversation_id, coalesce(match_hash, input_hash))
  where status = 'rejected' or may_have_happened;
create index calls_precedents_as_asked on countersign.calls (conversation_id, asked_hash)
  where asked_hash is not null and (status = 'rejected' or may_have_happened);
create index calls_precedents_as_edited on countersign.calls (conversation_id, countersign.json_field(record, 'editedHash'))
  where status = 'rejected' or may_have_happened;
create index calls_ready on countersign.calls (number) where status = 'ready';
create index calls_awaiting_callback on countersign.calls (number) where status = 'awaiting-callback';

-- For a rejection that was remembered under a key: its `match` without the key.
alter table countersign.remembered_decisions add column input_match text;
create index remembered_decisions_by_input on countersign.remembered_decisions (input_match) where input_match is not null;
-- For any rejection: its `match` with the input as the model wrote it.
alter table countersign.remembered_decisions add column asked_match text;
create index remembered_decisions_as_asked on countersign.remembered_decisions (asked_match) where asked_match is not null;

-- For a fork: the calls of its source that had been rejected, or whose outcome was unknown, when it was made.
alter table countersign.conversations add column inherited_calls text[];

-- The schema version of the code that last committed to the turn, if that is 2 or later.
alter table countersign.turns add column code_version smallint;

-- A turn without a model takes a position in its conversation, but neither queues nor is queued behind.
alter table countersign.turns add column has_model boolean not null default true;
alter table countersign.turns add column is_undo boolean not null default false;
create index turns_of_undos on countersign.turns (conversation_id, position) where is_undo;

-- Makes the row of a turn without a model that a change to another turn begins. The same statement then commits to it.
create function countersign.begin_turn(
  turn text, conversation text, begun_by text, its_request json, its_time timestamptz, undoes boolean
) returns boolean language plpgsql volatile set enable_seqscan = off as $$
declare
  place integer;
begin
  update countersign.conversations set last_position = last_position + 1 where id = conversation
    returning last_position into strict place;
  insert into countersign.turns
    (id, conversation_id, position, tenant, agent, namespace, status, sequence, hash, request, record, created_at, has_model,
      is_undo)
    select turn, conversation, place, tenant, agent, namespace, 'pending', 0, '', its_request, '{}', its_time, false, undoes
    from countersign.turns where id = begun_by;
  return true;
end $$;

-- It begins with the outcomes of background calls instead of a message.
alter table countersign.turns add column is_follow_up boolean not null default false;

-- The model's calls that have moved from the turn `made_in` to one of their own. It holds no content.
create table countersign.background_calls (
  call_id text primary key,
  conversation_id text not null,
  turn_id text not null,
  made_in text not null,
  -- The turns that users started and that it stems from, and how many follow-ups lie between.
  makers text[] not null,
  depth integer not null,
  -- It has an outcome that a follow-up is to tell.
  is_due boolean not null,
  follow_up_id text,
  -- The position of that follow-up, or 0 if the model withdrew the call.
  told_at integer
);
create index background_calls_of_conversation on countersign.background_calls (conversation_id, told_at);
create index background_calls_of_turn on countersign.background_calls (turn_id);
create index background_calls_by_origin on countersign.background_calls (made_in);

-- For a fork: the background calls of its source whose outcomes it did not copy. No follow-up tells it of them.
alter table countersign.conversations add column inherited_pending text[];

-- The background calls whose outcomes a turn has not heard. That includes one which has settled, if its follow-up comes
-- after the turn. A conversation that was cleared has forgotten those from before.
create function countersign.pending_calls(turn text) returns text[]
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  return (
    select case when cleared_position = 0 then inherited_pending end || array(
      select call_id from countersign.background_calls as moved
      where moved.conversation_id = own.conversation_id and (told_at is null or told_at > own.position)
        and (select position from countersign.turns where id = moved.turn_id) > cleared_position)
    from countersign.turns as own join countersign.conversations on conversations.id = own.conversation_id
    where own.id = turn);
end $$;

-- Whether a search for twins could find any. It is asked for every call, and planning it would cost five times as much
-- as running it.
create function countersign.may_have_twins(conversation text, turn text) returns boolean
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  return exists (select from countersign.conversations where id = conversation and cardinality(inherited_calls) > 0)
    or exists (select from countersign.calls where conversation_id = conversation and (status = 'rejected' or may_have_happened))
    or coalesce(cardinality(countersign.pending_calls(turn)) > 0, false);
end $$;

-- Those calls with all below them: their sub-actions, and the calls of their sub-agents.
create function countersign.pending_work(turn text) returns text[]
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  pending text[] := countersign.pending_calls(turn);
  roots text[];
begin
  if cardinality(pending) = 0 then return pending; end if;
  roots := array(select unnest(array[turn_id, made_in]) from countersign.background_calls where call_id = any(pending));
  return array(
    with recursive family as materialized (
      select id, coalesce(
        countersign.json_field(record, 'parentId'), countersign.json_field(countersign.json_field(record, 'origin')::json, 'callId')
      ) as above from countersign.calls where turn_id = any(roots) or root_turn_id = any(roots)
    ), below (id) as (
      select unnest(pending) union select family.id from family join below on family.above = below.id
    ) select id from below);
end $$;

-- The first turns that count as one with this one: a turn that a user started, with the background turns and the
-- follow-ups that stem from it.
create function countersign.family_roots(root text) returns text[]
language plpgsql volatile set enable_seqscan = off as $$
declare
  conversation text := (select conversation_id from countersign.turns where id = root);
  stems text[] := root || array(
    select distinct unnest(makers) from countersign.background_calls
    where conversation_id = conversation and root in (turn_id, follow_up_id));
begin
  return stems || array(
    select distinct id from countersign.background_calls, unnest(array[turn_id, follow_up_id]) as id
    where conversation_id = conversation and makers && stems and id is not null);
end $$;

-- Stands for the calls of a turn that a user started and of its sub-agents, leaving out one turn's. It changes when one
-- is added, edited, started or given up. It is volatile, so it sees what was committed while its caller waited for a lock.
create function countersign.digest_family(root text, except_turn text, of_tool text) returns text
language plpgsql volatile set enable_seqscan = off as $$
declare
  roots text[] := countersign.family_roots(root);
begin
  return (
    select encode(sha256(convert_to(coalesce(string_agg(
      concat(id, input_hash, attempts > 0, status in ('rejected', 'expired', 'cancelled', 'failed', 'in-doubt')), '' order by number
    ), ''), 'UTF8')), 'hex')
    from countersign.calls
    where (turn_id = any(roots) or root_turn_id = any(roots)) and turn_id <> except_turn and (of_tool is null or tool = of_tool)
  );
end $$;

-- Held until the claim's one statement has committed:
-- 1. The turn's row, first, so that a claim which waits for it keeps nobody else waiting.
-- 2. If the ruling rests on the calls of related turns, the lock of their conversation, so that their claims are checked one by one.
-- 3. The shared form of the lock that a pause takes, so that no claim which missed a pause commits after that pause.
create function countersign.lock_for_claim(turn text, family text) returns boolean
language plpgsql volatile set enable_seqscan = off as $$
begin
  perform from countersign.turns where id = turn for no key update;
  if family is not null then perform pg_advisory_xact_lock(hashtextextended(family, 7165073511229580907)); end if;
  perform pg_advisory_xact_lock_shared(7165073511229580906);
  return true;
end $$;

create type countersign.draft_call_2 as (
  id text, turn_id text, conversation_id text, tenant text, agent text, tool text, status text, input_hash text,
  revision integer, attempts integer, may_have_happened boolean, lease_until timestamptz, record json, input json,
  original_input json, preview json, result json, output json, interactions json, root_turn_id text, awaited_turn_id text,
  given_input json, match_hash text, asked_hash text
);

-- The compare-and-set of a turn. Null content stands for what is already stored.
create function countersign.commit_draft_2(
  guards_hold boolean, turn text, base_hash text,
  new_status text, new_sequence integer, new_hash text, new_record json, new_text json,
  its_events countersign.draft_event[], its_calls countersign.draft_call_2[],
  its_messages countersign.draft_message[], its_usage countersign.draft_usage[]
) returns boolean language plpgsql
-- A plan that was made while the tables were small may be kept after they have grown.
set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  if not guards_hold then return false; end if;
  update countersign.turns
    set status = new_status, sequence = new_sequence, hash = new_hash, record = new_record, text = coalesce(new_text, text),
      code_version = 2
    where id = turn and hash = base_hash;
  if not found then return false; end if;

  insert into countersign.events (turn_id, sequence, at, type, tenant, call_id, actor, facts, content, salt, content_hash, hash)
    select * from unnest(its_events);
  if cardinality(its_calls) > 0 then
    insert into countersign.calls (
      id, turn_id, conversation_id, tenant, agent, tool, status, input_hash, revision, attempts, may_have_happened,
      lease_until, record, input, original_input, preview, result, output, interactions, root_turn_id, awaited_turn_id,
      given_input, match_hash, asked_hash
    ) select * from unnest(its_calls)
    on conflict (id) do update set
      turn_id = excluded.turn_id, tool = excluded.tool, match_hash = excluded.match_hash, asked_hash = excluded.asked_hash,
      given_input = coalesce(excluded.given_input, calls.given_input),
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

-- Workers of version 1 know fewer rules. Once newer code has touched a turn, or the turn that a user started above it,
-- they may no longer claim its calls, rule on them again or accept decisions. What they have under way is still taken.
alter function countersign.commit_draft rename to commit_draft_1;
create function countersign.commit_draft(
  guards_hold boolean, turn text, base_hash text,
  new_status text, new_sequence integer, new_hash text, new_record json, new_text json,
  its_events countersign.draft_event[], its_calls countersign.draft_call[],
  its_messages countersign.draft_message[], its_usage countersign.draft_usage[]
) returns boolean language plpgsql set enable_seqscan = off as $$
declare
  types text[] := array(select type from unnest(its_events));
begin
  -- They would put a turn without a model to the model.
  if exists (select from countersign.turns where id = turn and not has_model)
    -- Nor do they know what is pending, or how to tell an outcome.
    or types && array['turn.started', 'step.completed'] and exists (
      select from countersign.background_calls where conversation_id = (select conversation_id from countersign.turns where id = turn))
    or (types && array['call.running', 'decision.accepted'] or ('call.ruled' = any(types) and 'call.requested' <> all(types)))
    and exists (
      select from countersign.turns as own join countersign.turns as touched on touched.id in (own.id, own.root_turn_id)
      where own.id = turn and own.status in ('pending', 'queued', 'running', 'ending') and touched.code_version is not null
    )
  then
    raise exception 'A newer worker has taken this turn over, and this one is too old to go on with it. Finish the upgrade.';
  end if;
  return countersign.commit_draft_1(
    guards_hold, turn, base_hash, new_status, new_sequence, new_hash, new_record, new_text, its_events, its_calls, its_messages, its_usage);
end $$;

-- The words of a JSON document, in order and in lower case. An escape, such as that of a line break or a NUL, parts
-- words. The characters that do so are listed, since Postgres's idea of a letter depends on the database's locale.
create function countersign.words_of(document json) returns text[] language plpgsql immutable as $$
begin
  return array(
    select left(word, 100) from unnest(string_to_array(regexp_replace(
      regexp_replace(lower(left(document::text, 65536)), '\\(?:u[0-9a-f]{4}|.)', ' ', 'g'),
      '[\u0001-/:-`{-\u00bf\u2000-\u206f\u3000-\u3003\ufeff]+', ' ', 'g'
    ), ' ')) as word where word <> '');
end $$;

create function countersign.phrase_of(words text[]) returns text language sql immutable as $$
  select ' ' || array_to_string(words, ' ') || ' '
$$;

-- These stand among a call's words, so that the one index also narrows a search. No word has a colon.
create function countersign.labels_of(tenant text, agent text, tool text) returns text[] language sql immutable as $$
  select array_remove(array['tenant:' || tenant, 'agent:' || agent, 'tool:' || left(tool, 255)], null)
$$;

-- For searching calls by their input. An index on `calls` itself would be written again at each change of status.
-- Triggers keep this table, so it follows the commits, erasure and pruning of older workers too.
create table countersign.call_words (
  call_id text primary key,
  number bigint not null,
  words text[] not null
);
insert into countersign.call_words
  select id, number, countersign.labels_of(tenant, agent, tool) || countersign.words_of(input)
  from countersign.calls where input is not null;
create index call_words_by_word on countersign.call_words using gin (words);

create function countersign.keep_call_words() returns trigger language plpgsql set enable_seqscan = off as $$
begin
  if tg_op <> 'INSERT' then delete from countersign.call_words where call_id = old.id; end if;
  if tg_op <> 'DELETE' and new.input is not null then
    insert into countersign.call_words
      values (new.id, new.number, countersign.labels_of(new.tenant, new.agent, new.tool) || countersign.words_of(new.input));
  end if;
  return null;
end $$;
create trigger keep_words after insert or delete on countersign.calls
  for each row execute function countersign.keep_call_words();
create trigger keep_changed_words after update on countersign.calls
  for each row when (old.input_hash <> new.input_hash or old.tool <> new.tool or new.input is null)
  execute function countersign.keep_call_words();

-- What became of each call, for judging a policy. Triggers keep it, as they do `call_words`. A call that runs unasked
-- is written once, when it ends.
create table countersign.call_outcomes (
  call_id text primary key,
  tenant text,
  agent text not null,
  tool text not null,
  -- When the call was made.
  at timestamptz not null,
  outcome text not null,
  -- The reason of each rule that has asked for approval, by what the rule is known by. Erasure clears it.
  rules jsonb not null,
  wait_ms float8,
  asked_at_ms float8
);

create function countersign.note_outcome(call countersign.calls, is_new boolean) returns void
language plpgsql set enable_seqscan = off as $$
declare
  -- `jsonb` holds neither NUL nor half of a surrogate pair.
  facts jsonb := regexp_replace(call.record::text, '(\\\\)|\\u(?:0000|d[89a-f]..)', '\1', 'g');
  asked_at float8 := facts #>> '{approval,requestedAt}';
  last_actor text;
  decided_at float8;
  its_outcome text;
  its_rules jsonb := '{}';
begin
  if facts ->> 'invalid' = 'true' or facts ->> 'unknownTool' = 'true' then return; end if;
  if call.status = 'rejected' or facts ->> 'editedBy' is not null then
    select actor, extract(epoch from at) * 1000 into last_actor, decided_at from countersign.events
    where turn_id = call.turn_id and sequence = call.revision;
  end if;
  its_outcome := case
    when call.status = 'awaiting-approval' then 'waiting'
    -- Format 1 names the person only in the event. A call that is rejected as it is made repeats one that was.
    when call.status = 'rejected' and (last_actor is not null or (facts -> 'rejection' is not null and not is_new)) then 'rejected'
    when call.status = 'rejected' then 'blocked'
    when call.status = 'expired' and call.attempts = 0 then 'expired'
    when call.status in ('cancelled', 'failed') and call.attempts = 0 and asked_at is not null then 'withdrawn'
    when facts ->> 'editedBy' is not null then 'edited'
    when facts -> 'approvals' <> '[]' then 'approved'
    when call.attempts > 0 then 'unasked'
  end;
  if its_outcome is null then
    -- It may have awaited an approval that its policy no longer asks for.
    delete from countersign.call_outcomes where call_id = call.id;
    return;
  end if;
  if its_outcome in ('approved', 'edited') then
    select coalesce(max((approval ->> 'at')::float8), decided_at) into decided_at
    from jsonb_array_elements(facts -> 'approvals') as approval;
  elsif its_outcome <> 'rejected' then
    decided_at := null;
  end if;
  if asked_at is not null and call.input is not null then
    select coalesce(jsonb_object_agg(
      case when rule -> 'twinId' is not null then 'repeat'
        else coalesce(rule ->> 'id', regexp_replace(reason, '[0-9]+([.,'' ][0-9]+)*', '', 'g'), '') end,
      left(reason, 300)), '{}') into its_rules
    from jsonb_array_elements(facts #> '{approval,requirements}') as rule,
      -- Format 1 kept only the reasons of all its requirements together.
      lateral (select case when rule -> 'since' is null then facts #>> '{approval,reason}' else rule ->> 'reason' end) as given (reason);
  end if;
  -- An edit can take a call from one rule to another, or to none. The rule that it was edited under still counts it.
  insert into countersign.call_outcomes as kept values (
    call.id, call.tenant, call.agent, call.tool, to_timestamp((facts ->> 'createdAt')::float8 / 1000), its_outcome, its_rules,
    round(abs(decided_at - asked_at)), asked_at
  ) on conflict (call_id) do update set
    tool = excluded.tool, outcome = excluded.outcome, rules = kept.rules || excluded.rules,
    wait_ms = round(abs(decided_at - coalesce(kept.asked_at_ms, asked_at))), asked_at_ms = coalesce(kept.asked_at_ms, asked_at);
end $$;

do $$ begin perform countersign.note_outcome(calls, false) from countersign.calls; end $$;
create index call_outcomes_by_time on countersign.call_outcomes (at);
create index call_outcomes_of_tenant on countersign.call_outcomes (tenant, at) where tenant is not null;

create function countersign.keep_call_outcome() returns trigger language plpgsql set enable_seqscan = off as $$
begin
  if tg_op = 'DELETE' then
    delete from countersign.call_outcomes where call_id = old.id;
  elsif tg_op = 'UPDATE' and new.status = old.status then
    update countersign.call_outcomes set rules = '{}' where call_id = new.id;
  else
    perform countersign.note_outcome(new, tg_op = 'INSERT');
  end if;
  return null;
end $$;
create trigger keep_first_outcome after insert on countersign.calls
  for each row when (new.status not in ('ready', 'running')) execute function countersign.keep_call_outcome();
create trigger keep_changed_outcome after update on countersign.calls
  for each row when (
    (new.status <> old.status and (new.status not in ('ready', 'running') or old.status = 'awaiting-approval'))
    or (new.input is null and old.input is not null)
  ) execute function countersign.keep_call_outcome();
create trigger drop_outcome after delete on countersign.calls
  for each row execute function countersign.keep_call_outcome();

-- The Temporal namespace that the database belongs to.
create table countersign.namespace (
  is_only_row boolean primary key default true check (is_only_row),
  id text not null,
  name text not null,
  address text not null,
  -- Every turn that was open at this time has since been seen to have its workflow.
  checked_at timestamptz not null
);

-- Calls that may not start until an operator releases them, because Temporal may have lost a rejection.
create table countersign.holds (call_id text primary key);

-- The end of the one extension that a lease gets when it is found to have run out. A renewal moves lease_until past it.
alter table countersign.calls add column last_chance_until timestamptz;

-- Work that is being tried again. A row whose worker is gone stands for a death during that work.
create table countersign.tries (
  turn_id text not null,
  work text not null,
  worker text not null,
  is_alone boolean not null,
  primary key (turn_id, work, worker)
);

-- Erased turns, until Temporal is seen to have no history of them.
create table countersign.history_deletions (
  turn_id text primary key,
  queued_at timestamptz not null default now(),
  due_at timestamptz not null
);
create index history_deletions_due on countersign.history_deletions (due_at);

-- What each call has taken of a quota. A counter stands for a tenant, a quota's name and a key. Times are milliseconds
-- since 1970. Pruning and erasure clear `call_id` and `key`, and leave the rest.
create table countersign.quota_uses (
  counter text not null,
  at bigint not null,
  amount numeric not null,
  expires_at bigint not null,
  call_id text,
  key text
);
create index quota_uses_by_time on countersign.quota_uses (counter, at) include (amount);
create unique index quota_uses_by_call on countersign.quota_uses (call_id, counter) where call_id is not null;
create index quota_uses_detached on countersign.quota_uses (expires_at) where call_id is null;

-- A running sum for each counter and kind of period: `used` is always the total of the counter's uses from `since` on.
-- Each claim moves `since` up to the start of its period, so a use is read once as it leaves, however many there are.
create table countersign.quota_sums (
  counter text not null,
  per text not null,
  id text not null unique,
  since bigint not null,
  used numeric not null,
  expires_at bigint not null,
  -- The quota as the latest claim knew it, for showing.
  tenant text,
  name text not null,
  has_key boolean not null,
  unit text,
  max numeric not null,
  sliding_ms bigint,
  primary key (counter, per)
);
create index quota_sums_by_expiry on countersign.quota_sums (expires_at);
create index quota_sums_by_tenant on countersign.quota_sums (tenant, id);

create type countersign.draft_charge as (
  call_id text, counter text, per text, name text, key text, unit text, max numeric, amount numeric,
  sliding_ms bigint, start bigint, expires_at bigint
);

-- The total of a counter's uses from `start` on. It is stable, so all that it reads is of one moment.
create function countersign.quota_used(of_counter text, of_per text, start bigint) returns numeric language plpgsql stable
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off as $$
declare
  known record;
begin
  -- When a new month begins, the whole of the last one need not be taken away.
  perform from countersign.quota_uses where counter = of_counter and at >= start order by at desc limit 1;
  if not found then return 0; end if;
  select since, used into known from countersign.quota_sums where counter = of_counter and per = of_per;
  if not found then
    return (select sum(amount) from countersign.quota_uses where counter = of_counter and at >= start);
  end if;
  -- `start` is before `since` if a claim with a later time has got in first.
  return known.used + sign((known.since - start)::numeric) * (
    select coalesce(sum(amount), 0) from countersign.quota_uses
    where counter = of_counter and at >= least(start, known.since) and at < greatest(start, known.since));
end $$;

-- Held until the statement has committed. They come after the locks of `lock_for_claim`, and always in one order.
create function countersign.lock_quotas(counters text[]) returns void language plpgsql volatile as $$
declare
  number bigint;
begin
  for number in select distinct hashtextextended(counter, 7165073511229580908) from unnest(counters) as counter order by 1 loop
    perform pg_advisory_xact_lock(number);
  end loop;
end $$;

-- Two statements that began together would each see the sum without the other, and both pass. So this waits for the
-- lock, and only then reads: being volatile, it sees what the lock's last holder committed.
create function countersign.fits_quotas(counters text[], charges countersign.draft_charge[]) returns boolean
language plpgsql volatile set plan_cache_mode = force_generic_plan as $$
begin
  perform countersign.lock_quotas(counters);
  return not exists (select from unnest(charges) where countersign.quota_used(counter, per, start) + amount > max);
end $$;

-- Takes the charges, and then gives back all that the returned calls hold.
create function countersign.move_quotas(
  counters text[], returned text[], charges countersign.draft_charge[], of_tenant text, taken_at bigint
) returns void language plpgsql volatile set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  charge countersign.draft_charge;
  gone record;
begin
  perform countersign.lock_quotas(counters);
  -- Of two caps on one sum, the lower comes last, and so is the one that is shown.
  for charge in select * from unnest(charges) order by max desc loop
    insert into countersign.quota_sums as sums values (
      charge.counter, charge.per, 'quota_' || left(encode(sha256(convert_to(charge.counter || charge.per, 'UTF8')), 'hex'), 32),
      charge.start, countersign.quota_used(charge.counter, charge.per, charge.start), charge.expires_at,
      of_tenant, charge.name, charge.key is not null, charge.unit, charge.max, charge.sliding_ms
    ) on conflict (counter, per) do update set
      since = greatest(sums.since, excluded.since),
      used = case when excluded.since > sums.since then excluded.used else sums.used end,
      expires_at = greatest(sums.expires_at, excluded.expires_at), unit = excluded.unit, max = excluded.max;
    insert into countersign.quota_uses
      values (charge.counter, taken_at, charge.amount, charge.expires_at, charge.call_id, charge.key) on conflict do nothing;
    if found then
      update countersign.quota_sums set used = used + charge.amount where counter = charge.counter and since <= taken_at;
    end if;
  end loop;
  if cardinality(returned) = 0 then return; end if;
  for gone in delete from countersign.quota_uses where call_id = any(returned) returning counter, at, amount loop
    update countersign.quota_sums set used = used - gone.amount where counter = gone.counter and since <= gone.at;
  end loop;
end $$;

-- For lists of turns. The conditions keep other statements from choosing these indexes.
create index turns_by_time on countersign.turns (created_at, id) where root_turn_id is null;
create index turns_of_tenant on countersign.turns (tenant, created_at, id) where root_turn_id is null and tenant is not null;
create index turns_unusual on countersign.turns (status, created_at, id) where root_turn_id is null and status <> 'completed';

-- Whether the last worker to start on the task queue encodes what it sends to Temporal.
alter table countersign.agents add column has_codec boolean not null default false;
-- The public keys that it trusts, for the decisions that a client judges because their turn has ended.
alter table countersign.agents add column trusted_keys text[];

-- What models were sent beside the transcript: instructions, lists of tools, settings and summaries, each as JSON. The
-- id is a hash of the value and its tenant.
create table countersign.prompts (id text primary key, value text not null);

-- Erasing or pruning a turn sets `turn_id` to null. A prompt is then deleted if no turn is left that uses it.
create table countersign.prompt_uses (
  turn_id text references countersign.turns on delete set null,
  prompt_id text not null references countersign.prompts,
  unique (turn_id, prompt_id)
);
create index prompt_uses_of_prompt on countersign.prompt_uses (prompt_id);

-- A message that the Slack app has posted. Up to `at` it is a copy of the delivery that posted it, which is queued again
-- whenever the message is stale. It holds no content.
create table countersign.slack_messages (
  id text collate "C" primary key,
  namespace text not null,
  task_queue text not null,
  receiver text not null,
  type text not null,
  -- For a call that has moved to the background, this is the turn that has it now.
  turn_id text not null,
  sequence integer not null,
  call_id text,
  tenant text,
  at timestamptz not null,
  channel text not null,
  ts text not null,
  input_hash text,
  call_attempts integer,
  is_stale boolean not null default false
);
create index slack_messages_of_call on countersign.slack_messages (call_id);
create index slack_messages_of_turn on countersign.slack_messages (turn_id);
create index slack_messages_stale on countersign.slack_messages (namespace, task_queue) where is_stale;

-- A trigger, so that no way of changing a call can miss its messages, an older worker's included. It also writes to a row
-- that is already stale: the lock keeps that row from being taken as fresh before this change can be read.
create function countersign.mark_slack_messages() returns trigger language plpgsql set enable_seqscan = off as $$
begin
  update countersign.slack_messages set is_stale = true, turn_id = new.turn_id where call_id = new.id;
  return null;
end $$;
create trigger mark_slack_messages after update of record on countersign.calls
  for each row execute function countersign.mark_slack_messages();

-- The calls that came through the MCP gateway, for as long as one like them may be a resend or a repeat.
create table countersign.gateway_calls (
  turn_id text primary key,
  conversation_id text not null,
  -- Of the tool and input as they were sent. Only the latest such call has it, and a resend joins that one.
  sent_hash text,
  -- Those by which the ledger knows its twins, once it is ruled on and unless it is a read.
  twin_hashes text[] not null default '{}',
  -- The request whose answer collects its outcome, and when one did.
  request_id text,
  collected_at timestamptz,
  unique (conversation_id, sent_hash)
);
create index gateway_calls_by_collection on countersign.gateway_calls (conversation_id, collected_at);
create index gateway_calls_by_twin on countersign.gateway_calls using gin (twin_hashes) with (fastupdate = off);
