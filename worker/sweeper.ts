import { setTimeout as sleep } from 'node:timers/promises';
import { ignoreOutage } from '../client/turns/follow.js';
import { describeError, quote } from '../core/base/errors.js';
import type { Backend } from '../stack/backend.js';
import { deleteDueHistories } from '../stack/histories.js';
import { mendTurn, releasePausedCalls } from '../stack/mend.js';
import { indexLagMs, listCutShort } from '../stack/runs.js';
import { pruneDeltas } from '../store/conversations/deltas.js';
import { rollUpUsage } from '../store/conversations/usage.js';
import { pruneHolds } from '../store/fleet/holds.js';
import { holdLease, releaseLease } from '../store/fleet/leases.js';
import { noteChecked } from '../store/fleet/namespace.js';
import { paced } from '../store/fleet/pace.js';
import { announceWorker, withdrawWorker } from '../store/fleet/presence.js';
import { takeDueWakeUps } from '../store/ledger/outbox.js';
import { filterOpenTurns, listOpenTurns, listUnattendedTurns, type OpenTurn } from '../store/ledger/turns.js';
import { deleteEndedQuotas } from '../store/retention/quotas.js';
import type { Logger } from './logger.js';

const sweepEveryMs = 2000;
const leaseMs = 8000;
/** A client starts a turn's workflow right after recording it. This leaves it time to. */
const unattendedAfterMs = 3000;
const batchSize = 200;
const walkPageSize = 10;
const concurrency = 8;
/** Far less than the hour for which Temporal keeps a closed workflow at the least. */
const noteWalkEveryMs = 60_000;
const firstLookBackMs = 30 * 24 * 3_600_000;

/** Mends what falls between Postgres and Temporal. Every worker runs one; the holder of a lease does the work. */
export class Sweeper {
  private walkedTo: OpenTurn | undefined;
  /** When the present walk over the open turns began, unless it has missed one. Both are from `performance.now`. */
  private walkBeganAt: number | undefined;
  private walkNotedAt = -Infinity;
  private listedAt: number | undefined;
  private readonly lastFaults = new Map<string, string>();

  constructor(
    private readonly backend: Backend,
    private readonly identity: string,
    private readonly logger: Logger,
  ) {}

  async run(signal: AbortSignal): Promise<void> {
    const { database, workflows, settings, home } = this.backend;
    const lease = `sweeper ${workflows.namespace}`;
    let isHolder = false;
    const leave = (): Promise<unknown> =>
      Promise.allSettled([
        withdrawWorker(database, workflows.namespace, settings.taskQueue, this.identity),
        releaseLease(database, lease, this.identity),
      ]);
    const hold = async (): Promise<void> => {
      if (home.fault !== undefined) return void (await leave());
      await announceWorker(database, workflows.namespace, settings.taskQueue, this.identity);
      isHolder = await holdLease(database, lease, this.identity, paced(leaseMs));
    };
    const jobs: Record<string, () => Promise<unknown>> = {
      'deliver wake-ups': () => this.deliverWakeUps(),
      'release paused calls': () => releasePausedCalls(this.backend),
      'mend unattended turns': () => this.mendUnattended(),
      'mend terminated turns': () => this.mendCutShort(),
      'delete old deltas': () => pruneDeltas(database),
      'delete old holds': () => pruneHolds(database),
      'delete the histories of erased turns': () => deleteDueHistories(database, workflows),
      'delete the sums of ended periods': () => deleteEndedQuotas(database),
      'total usage': () => rollUpUsage(database),
      'walk open turns': () => this.walk(),
    };
    // Each job has its own loop, so that one with a backlog delays neither the lease nor the others.
    await Promise.all([
      this.repeat('hold its lease', hold, signal),
      this.repeat('confirm its namespace', () => home.confirm().catch(ignoreOutage), signal),
      ...Object.entries(jobs).map(([name, job]) =>
        this.repeat(name, async () => isHolder && home.fault === undefined && job(), signal),
      ),
    ]);
    await leave();
  }

  /** A job that returns true has more to do at once. */
  private async repeat(name: string, job: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      let hasMore = false;
      try {
        hasMore = (await job()) === true;
        this.lastFaults.delete(name);
      } catch (error) {
        const fault = describeError(error);
        if (!this.lastFaults.has(name) && !signal.aborted) this.logger.warn(`The sweeper could not ${name}: ${fault}`);
        this.lastFaults.set(name, fault);
      }
      if (!hasMore) await sleep(paced(sweepEveryMs), undefined, { signal }).catch(() => undefined);
    }
  }

  private async deliverWakeUps(): Promise<boolean> {
    const entries = await takeDueWakeUps(this.backend.database, this.backend.workflows.namespace, batchSize);
    await forEach(entries, (entry) => this.backend.deliver(entry));
    return entries.length === batchSize;
  }

  private async mendUnattended(): Promise<void> {
    const { database, workflows } = this.backend;
    await this.mend(await listUnattendedTurns(database, workflows.namespace, paced(unattendedAfterMs), batchSize));
  }

  // One request finds terminated workflows among any number of parked turns.
  private async mendCutShort(): Promise<void> {
    const { database, workflows } = this.backend;
    const now = Date.now();
    const ids = await listCutShort(workflows, (this.listedAt ?? now - firstLookBackMs) - indexLagMs);
    if (ids.length > 0) await this.mend(await filterOpenTurns(database, workflows.namespace, ids));
    this.listedAt = now;
  }

  // Asks Temporal about each open turn. This is slow, and finds what no listing shows: a workflow that was deleted, or
  // a database that was restored.
  private async walk(): Promise<boolean> {
    const { database, workflows } = this.backend;
    if (this.walkedTo === undefined) this.walkBeganAt = performance.now();
    const turns = await listOpenTurns(database, workflows.namespace, this.walkedTo, walkPageSize);
    this.walkedTo = turns.length === walkPageSize ? turns.at(-1) : undefined;
    const revived = await this.mend(turns).catch((error) => {
      this.walkBeganAt = undefined;
      throw error;
    });
    // Workflows are seldom lost alone, so the walk goes on without a pause for as long as it finds any.
    if (this.walkedTo !== undefined) return revived > 0;
    if (this.walkBeganAt !== undefined && performance.now() - this.walkNotedAt >= noteWalkEveryMs) {
      await noteChecked(database, performance.now() - this.walkBeganAt);
      this.walkNotedAt = performance.now();
    }
    return false;
  }

  /** Returns how many of the turns had lost their workflow. */
  private async mend(turns: readonly OpenTurn[]): Promise<number> {
    let revived = 0;
    await forEach(turns, async (turn) => {
      if (!(await mendTurn(this.backend, turn))) return;
      revived++;
      this.logger.warn(
        `Temporal had lost the workflow of turn ${quote(turn.id)}, which was revived. Its calls that were already allowed wait for \`countersign release\`.`,
      );
    });
    return revived;
  }
}

/** Works on every item, even when some of them fail. */
async function forEach<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
  const remaining = items.values();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (const item of remaining) {
      // So many failures are an outage, and each further try would only wait out its deadline.
      if (failures.length >= concurrency) return;
      await work(item).catch((error) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: concurrency }, lane));
  if (failures.length > 0) throw failures[0];
}
