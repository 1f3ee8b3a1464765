import { setTimeout as sleep } from 'node:timers/promises';
import { recordReports } from '../activities/call/handoff.js';
import type { Services } from '../activities/services.js';
import { describeError } from '../core/base/errors.js';
import { paced } from '../store/fleet/pace.js';
import { removeFromOutbox, takeDueReports } from '../store/ledger/outbox.js';

const sweepEveryMs = 2000;
const batchSize = 200;

/**
 * Records the callers' reports for which no activity is left, as when one comes after its turn has ended. Every worker
 * does this for its own task queue, since the sweeper's holder may not know what to mask in them.
 */
export async function sweepLeftReports(services: Services, taskQueue: string, signal: AbortSignal): Promise<void> {
  const { database, ledger, logger } = services;
  let isFailing = false;
  while (!signal.aborted) {
    let hasMore = false;
    try {
      const entries = await takeDueReports(database, taskQueue, batchSize);
      // One that cannot be recorded must not keep those behind it unmasked.
      const faults: unknown[] = [];
      for (const entry of entries)
        await ledger
          .update({ turnId: entry.turnId }, (draft) => recordReports(services, draft))
          .then(() => removeFromOutbox(database, entry))
          .catch((fault) => faults.push(fault));
      if (faults.length > 0) throw faults[0];
      [hasMore, isFailing] = [entries.length === batchSize, false];
    } catch (error) {
      if (!isFailing && !signal.aborted)
        logger.warn(`A caller's report could not be recorded: ${describeError(error)}`);
      isFailing = true;
    }
    if (!hasMore) await sleep(paced(sweepEveryMs), undefined, { signal }).catch(() => undefined);
  }
}
