import { cancelIfAbandoned } from '../../client/calls/abandoned.js';
import type { Client } from '../../client/client.js';
import { describeError } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import { isGovernedSession } from '../../core/ledger/records/editor-queue.js';
import { Backend } from '../../stack/backend.js';
import { resolveSettings } from '../../stack/settings.js';
import { appendFleetEvent } from '../../store/audit/events.js';

interface Placing {
  agent: string;
  tenant?: string;
  conversationId: string;
  requestedBy: string;
}

const turnsPerPage = 1000;

/** What a session writes to the ledger apart from its calls. */
export class SessionRecords {
  private written: Promise<unknown> = Promise.resolve();

  static async open(placing: Placing, warn: (text: string) => void): Promise<SessionRecords> {
    return new SessionRecords(await Backend.open(await resolveSettings(), { maxConnections: 1 }), placing, warn);
  }

  private constructor(
    private readonly backend: Backend,
    private readonly placing: Placing,
    private readonly warn: (text: string) => void,
  ) {}

  /** The agent's start, and each host that it reaches or is refused. These belong to no call. */
  audit(operation: string, { host, port }: JsonObject): void {
    const { agent, tenant, conversationId, requestedBy: by } = this.placing;
    // The command line is left out, since it may hold a key.
    const content = { operation, details: { host, port } };
    const event = { type: 'conversation.operation', tenant, by, facts: { agent, conversationId }, content } as const;
    this.written = this.written
      .then(() => appendFleetEvent(this.backend.database, event))
      .catch((error) => this.warn(`The audit log lacks ${JSON.stringify(content)}. ${describeError(error)}`));
  }

  /** Clears the inbox of what killed sessions left. */
  async cancelAbandoned(client: Client): Promise<void> {
    const { agent, tenant } = this.placing;
    const open = await client.turns({ agent, tenant, status: 'open', limit: turnsPerPage });
    for (const { id, conversationId, status } of open)
      if (isGovernedSession(conversationId) && status !== 'ending') await cancelIfAbandoned(this.backend, id);
  }

  async close(): Promise<void> {
    await this.written;
    await this.backend.close();
  }
}
