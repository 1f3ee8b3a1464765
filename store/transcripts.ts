import { LRUCache } from 'lru-cache';
import type { TurnState } from '../core/ledger/draft.js';
import type { Message } from '../core/messages.js';
import type { Database } from './database.js';
import { sql } from './sql.js';

interface Transcript {
  messages: Message[];
  /** The place of the last message. */
  turnPosition: number;
  number: number;
  bytes: number;
}

/** Reads the transcript that a turn's next step is to see, and keeps it so that the step after reads only what is new. */
export class Transcripts {
  private readonly cache: LRUCache<string, Transcript>;

  constructor(
    private readonly database: Database,
    cacheBytes: number,
  ) {
    this.cache = new LRUCache({ maxSize: cacheBytes, sizeCalculation: ({ bytes }) => 2 * bytes + 1024 });
  }

  /** Only between steps: while calls are open, the places kept for their results are empty. */
  async read({ request, position, turn }: TurnState): Promise<readonly Message[]> {
    const known = this.cache.get(request.turnId) ?? { messages: [], turnPosition: 0, number: 0, bytes: 0 };
    const rows = await this.database.query<{
      turn_position: number;
      number: number;
      message: Message;
      bytes: number;
    }>(sql`
      select turn_position, number, message, octet_length(message::text) as bytes from countersign.messages
      where conversation_id = ${request.conversationId}
        and (turn_position, number) > (${known.turnPosition}, ${known.number})
        and (turn_position, number) <= (${position}, ${turn.messages})
      order by turn_position, number`);
    const last = rows.at(-1);
    if (last === undefined) return known.messages;
    const messages = known.messages.concat(rows.map(({ message }) => message));
    const bytes = rows.reduce((sum, row) => sum + row.bytes, known.bytes);
    this.cache.set(request.turnId, { messages, turnPosition: last.turn_position, number: last.number, bytes });
    return messages;
  }

  forget(turnId: string): void {
    this.cache.delete(turnId);
  }
}
