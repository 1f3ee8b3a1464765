import type { Client } from '../../client/client.js';
import { isEditorQueue } from '../../core/ledger/records/editor-queue.js';
import { Backend } from '../../stack/backend.js';
import { resolveSettings } from '../../stack/settings.js';
import { hasWorker } from '../../store/fleet/presence.js';

export const sessionPrefix = 'govern';

const turnsPerPage = 1000;

/**
 * Cancels the calls of sessions that were killed. They can never run, since no worker will serve their queue again, but
 * they would wait in the inbox for ever.
 */
export async function cancelAbandoned(client: Client, placing: { agent: string; tenant?: string }): Promise<void> {
  const open = await client.turns({ ...placing, status: 'open', limit: turnsPerPage });
  const governed = open.filter(({ conversationId }) => conversationId.startsWith(`${sessionPrefix}_`));
  if (governed.length === 0) return;
  const backend = await Backend.open(await resolveSettings(), { maxConnections: 1 });
  try {
    for (const { id } of governed.filter(({ status }) => status !== 'ending')) {
      const { taskQueue } = await client.turn(id).describe();
      if (!isEditorQueue(taskQueue) || (await hasWorker(backend.database, backend.workflows.namespace, taskQueue)))
        continue;
      await client.turn(id).cancel({ reason: 'the outside agent that asked for it has gone.' });
    }
  } finally {
    await backend.close();
  }
}
