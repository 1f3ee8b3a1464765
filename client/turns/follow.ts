import { setTimeout as sleep } from 'node:timers/promises';
import { CountersignError, notFound } from '../../core/base/errors.js';
import type { TurnRecord } from '../../core/ledger/records/turn.js';
import type { Backend } from '../../stack/backend.js';
import { isWireTurn } from '../../stack/turn-workflow.js';
import { readTurnRecord } from '../../store/ledger/turns.js';

export const outagePauseMs = 250;
const unrecordedPauseMs = 1000;

export interface LatestTurn {
  turn: TurnRecord;
  text: string;
}

/** The turn as it stands now, and again whenever it may have ended. It waits through outages of either server. */
export async function* followTurn(backend: Backend, turnId: string, signal?: AbortSignal): AsyncGenerator<LatestTurn> {
  for (;;) {
    signal?.throwIfAborted();
    const latest = await look(backend, turnId).catch(ignoreOutage);
    if (latest === undefined) {
      await sleep(outagePauseMs);
    } else if (latest === 'unrecorded') {
      await backend.watcher.changed(turnId, 0, AbortSignal.timeout(unrecordedPauseMs));
    } else {
      yield latest;
      await backend.watcher.ended(turnId, latest.turn.sequence, signal);
    }
  }
}

export function ignoreOutage(error: unknown): undefined {
  if (error instanceof CountersignError && error.code === 'unreachable') return undefined;
  throw error;
}

async function look(backend: Backend, turnId: string): Promise<LatestTurn | 'unrecorded'> {
  const { database, workflows } = await backend.ready();
  const latest = await readTurnRecord(database, turnId);
  if (latest !== undefined) return latest;
  // A turn started over the wire is recorded by its first activity, which may still be waiting for a worker.
  const workflow = await workflows.describe(turnId);
  if (isWireTurn(workflow) && workflow.status === 'RUNNING') return 'unrecorded';
  return (await readTurnRecord(database, turnId)) ?? Promise.reject(notFound('turn', turnId));
}
