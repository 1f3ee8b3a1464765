import type { ToolDescription } from '../../core/ledger/records/model.js';
import type { Database } from '../database.js';
import { json, sql } from '../sql.js';

/** An `internal` tool is listed for those who edit or pause its calls. It cannot be submitted. */
type ListedTool = ToolDescription & { internal?: boolean; runsIn?: 'caller' };

/** An agent as the last worker to start on its task queue had it. Tools of MCP servers are not listed. */
export interface AgentDescription {
  name: string;
  taskQueue: string;
  tools: readonly ListedTool[];
  /** Those below it, at any depth. They cannot be started by themselves. */
  subAgents?: readonly { name: string; tools: readonly ListedTool[] }[];
}

export interface PublishedAgents {
  described: readonly AgentDescription[];
  aliases: readonly { agent: string; tool: string; alias: string }[];
}

/** Lets a server that has no config name the agents and show their tools' schemas, and a pause follow an alias. */
export async function publishAgents(
  database: Database,
  namespace: string,
  taskQueue: string,
  { described, aliases }: PublishedAgents,
  { hasCodec, trustedKeys }: { hasCodec: boolean; trustedKeys?: readonly string[] },
): Promise<void> {
  await database.query(sql`
    with aliases as (
      insert into countersign.tool_aliases
      select agent, tool, countersign.name_key(alias) from json_to_recordset(${json(aliases)}) as given (agent text, tool text, alias text)
      order by 1, 2, 3 on conflict do nothing
    )
    insert into countersign.agents (namespace, task_queue, record, has_codec, trusted_keys)
    values (${namespace}, ${taskQueue}, ${json(described)}, ${hasCodec}, ${trustedKeys ? [...trustedKeys] : null}::text[])
    on conflict (namespace, task_queue) do update
    set record = excluded.record, has_codec = excluded.has_codec, trusted_keys = excluded.trusted_keys`);
}

export async function listAgents(database: Database, namespace: string): Promise<AgentDescription[]> {
  const rows = await database.query<{ record: AgentDescription[] }>(sql`
    select record from countersign.agents where namespace = ${namespace} order by task_queue`);
  return rows.flatMap(({ record }) => record);
}

export async function listEncodedQueues(database: Database, namespace: string): Promise<string[]> {
  const rows = await database.query<{ name: string }>(sql`
    select task_queue as name from countersign.agents where namespace = ${namespace} and has_codec`);
  return rows.map(({ name }) => name);
}

/** The public keys by which the workers of a turn's task queue want decisions signed, if they do. */
export async function readTrustedKeys(
  database: Database,
  namespace: string,
  taskQueue: string,
): Promise<string[] | undefined> {
  const [row] = await database.query<{ keys: string[] | null }>(sql`
    select trusted_keys as keys from countersign.agents where namespace = ${namespace} and task_queue = ${taskQueue}`);
  return row?.keys ?? undefined;
}
