// A caller of the MCP gateway has one conversation, which never grows old while it is in use. So its turns go one by one.
import { gatewayConversationPrefix, isGatewayConversation } from '../../core/ledger/records/gateway.js';
import { batchRows, readBatches } from '../audit/rows.js';
import type { Database } from '../database.js';
import { isOpenTurn } from '../ledger/turns.js';
import { andEqual, type Sql, sql, timestamp } from '../sql.js';
import type { Age } from './prune.js';

/** Those with an undo under way are left for later, since an undo needs the call that it reverses. */
export async function* findGatewayConversations(database: Database, { tenant }: Age): AsyncGenerator<string> {
  // Those that do not match come back too, so that no statement has to search the whole table.
  const select = (last?: { id: string; number: string; isDue: boolean }): Sql => sql`
    select id, number, case when starts_with(id, ${gatewayConversationPrefix}) then not exists (
        select from countersign.turns where conversation_id = conversations.id and is_undo and ${isOpenTurn}
      ) end as "isDue"
    from countersign.conversations where number > ${last?.number ?? 0} ${andEqual(sql`tenant`, tenant)}
    order by number limit ${batchRows}`;
  for await (const rows of readBatches(database, select))
    yield* rows.filter(({ id, isDue }) => isDue && isGatewayConversation(id)).map(({ id }) => id);
}

/** Page by page. A person's rejection and an unknown outcome stay, since they bind the caller's later calls. */
export async function* findOldTurns(
  database: Database,
  conversationId: string,
  { before }: Age,
): AsyncGenerator<string[]> {
  const select = (last?: { id: string; position: number; isOld: boolean; isBinding: boolean }): Sql => sql`
    select id, position, created_at < ${timestamp(before)} as "isOld", coalesce((
        select true from countersign.calls where (turn_id = turns.id or root_turn_id = turns.id)
          and (may_have_happened or countersign.json_field(record, 'rejection') is not null) limit 1
      ), false) as "isBinding"
    from countersign.turns where conversation_id = ${conversationId} and position > ${last?.position ?? 0}
    order by position limit ${batchRows}`;
  for await (const rows of readBatches(database, select)) {
    yield rows.filter(({ isOld, isBinding }) => isOld && !isBinding).map(({ id }) => id);
    if (!rows.some(({ isOld }) => isOld)) return;
  }
}
