import type { Database } from '../database.js';
import { type Sql, sql } from '../sql.js';

export const batchRows = 1000;
const maxInlineBytes = 8192;

/** Selects a `json` column as `name`, but only if it is small or `whole` is asked for. `left_out` says which. */
export function unlessLarge(column: Sql, name: Sql, whole = false): Sql {
  if (whole) return sql`${column} as ${name}, false as left_out`;
  // The stored size is free to ask for, but may be that of a much larger value, compressed.
  const isLarge = sql`case when pg_column_size(${column}) > ${maxInlineBytes} then true
    else coalesce(octet_length(${column}::text) > ${maxInlineBytes}, false) end`;
  return sql`case when not ${isLarge} then ${column} end as ${name}, ${isLarge} as left_out`;
}

export const auditedColumns = sql`
  events.turn_id, events.sequence, events.at, events.type, events.tenant, events.call_id, events.actor, events.facts,
  events.salt, events.content_hash, events.hash, ${unlessLarge(sql`events.content`, sql`content`)}`;

/** Reads a row again if its content was left out, so that a batch never holds more than one large value. */
export async function completeEvent<Row extends { turn_id: string; sequence: number; left_out: boolean }>(
  database: Database,
  row: Row,
): Promise<Row> {
  if (!row.left_out) return row;
  const [rest] = await database.query(sql`
    select content, salt from countersign.events where turn_id = ${row.turn_id} and sequence = ${row.sequence}`);
  return { ...row, content: null, salt: null, ...rest };
}

/** Reads batch after batch. `select` is given the last row so far, and must limit itself to `batchRows`. */
export async function* readBatches<Row extends object>(
  database: Database,
  select: (last: Row | undefined) => Sql,
): AsyncGenerator<Row[]> {
  for (let last: Row | undefined; ; ) {
    const rows = await database.query<Row>(select(last));
    yield rows;
    if (rows.length < batchRows) return;
    last = rows.at(-1);
  }
}
