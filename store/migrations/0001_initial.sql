-- oldest-code: 1
--
-- Content is `json`, not `jsonb` or `text`: only `json` holds NUL and broken Unicode. A `record` column is the whole
-- of a row's changing state; the plain columns beside it repeat the parts that are searched.

create table countersign.conversations (
  id text primary key,
  tenant text,
  last_position integer not null,
  created_at timestamptz not null default now()
);

create table countersign.turns (
  id text primary key,
  conversation_id text not null references countersign.conversations,
  position integer not null,
  tenant text,
  agent text not null,
  -- The Temporal namespace of its workflow. A sweeper mends only the turns of its own.
  namespace text not null,
  status text not null,
  -- The number and hash of its last event. Every change to the turn is a compare-and-set on the hash.
  sequence integer not null,
  hash text not null,
  request json not null,
  record json not null,
  text json not null default '""',
  created_at timestamptz not null,
  unique (conversation_id, position)
);
create index turns_open on countersign.turns (conversation_id, position)
  where status in ('pending', 'queued', 'running', 'ending');
create index turns_unattended on countersign.turns (created_at) where status in ('pending', 'ending');

create table countersign.messages (
  conversation_id text not null,
  turn_position integer not null,
  number integer not null,
  message json not null,
  primary key (conversation_id, turn_position, number)
);

create table countersign.calls (
  id text primary key,
  -- Orders lists and pages them.
  number bigint generated always as identity,
  turn_id text not null references countersign.turns,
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
  record json not null,
  input json,
  original_input json,
  preview json,
  result json
);
create index calls_of_turn on countersign.calls (turn_id);
create index calls_waiting on countersign.calls (number)
  where status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_waiting_of_tenant on countersign.calls (tenant, number)
  where status in ('awaiting-approval', 'scheduled', 'paused', 'awaiting-answer', 'in-doubt');
create index calls_paused on countersign.calls (number) where status = 'paused';
create index calls_unsure on countersign.calls (conversation_id, input_hash) where may_have_happened;

create table countersign.events (
  turn_id text not null,
  sequence integer not null,
  at timestamptz not null,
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
  expires_at timestamptz not null
);
create index remembered_decisions_by_match on countersign.remembered_decisions (match);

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
  due_at timestamptz not null,
  attempts integer not null default 0,
  primary key (turn_id, sequence, kind)
);
create index outbox_due on countersign.outbox (kind, due_at);

create table countersign.leases (
  name text primary key,
  holder text not null,
  held_until timestamptz not null
);
