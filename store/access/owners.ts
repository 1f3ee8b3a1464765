import type { TurnStatus } from '../../core/ledger/records/turn.js';
import type { Database } from '../database.js';
import { type Sql, sql } from '../sql.js';

const lookups = {
  call: (id: string): Sql => sql`select tenant from countersign.calls where id = ${id}`,
  turn: (id: string): Sql => sql`select tenant from countersign.turns where id = ${id}`,
  conversation: (id: string): Sql => sql`select tenant from countersign.conversations where id = ${id}`,
  'remembered decision': (id: string): Sql => sql`select tenant from countersign.remembered_decisions where id = ${id}`,
  // The decision that `readDecision` finds. One about no call has no turn, and so no tenant.
  decision: (id: string): Sql => sql`
    select (select tenant from countersign.turns where id = turn_id) from countersign.decisions
    where id = ${id} order by created_at desc limit 1`,
};

export type Owned = keyof typeof lookups;

/** Nothing if there is no such thing. */
export async function readOwner(
  database: Database,
  kind: Owned,
  id: string,
): Promise<{ tenant: string | null } | undefined> {
  return (await database.query<{ tenant: string | null }>(lookups[kind](id)))[0];
}

export interface TurnHead {
  id: string;
  conversationId: string;
  position: number;
  status: TurnStatus;
  sequence: number;
}

const headColumns = sql`id, conversation_id as "conversationId", position, status, sequence`;

export async function readTurnHead(database: Database, turnId: string): Promise<TurnHead | undefined> {
  const statement = sql`select ${headColumns} from countersign.turns where id = ${turnId}`;
  return (await database.query<TurnHead>(statement))[0];
}

export async function hasTenants(database: Database): Promise<boolean> {
  const [first] = await database.query<{ tenant: string | null }>(
    sql`select min(tenant) as tenant from countersign.conversations`,
  );
  return typeof first?.tenant === 'string';
}
