import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CountersignError, describeError } from '../core/errors.js';
import { hashJson } from '../core/hash.js';
import { endLimitWait, wantsPermits } from '../core/ledger/limit-waits.js';
import { type Bucket, findBuckets, type LimitRule, type Work } from '../core/limit-rules.js';
import { type Offer, offerPermits, renewPermits, returnPermits, type Ticket, takePermits } from '../store/permits.js';
import type { Services } from './services.js';

/** The right to start one piece of work. */
export interface Permit {
  /** Never throws: a permit that cannot be given back lapses with its lease. */
  release(options: { wasUsed: boolean }): Promise<void>;
}

const renewEveryMs = 2000;
/** Room that a worker frees is offered at once. This is for room that frees with time. */
const offerEveryMs = 250;

/** A worker's part in the limits: it takes and renews permits, and wakes the work whose turn has come. */
export class Limiter {
  private readonly holders = new Set<string>();
  private renewal: NodeJS.Timeout | undefined;
  private freed = new AbortController();

  constructor(
    private readonly rules: readonly LimitRule[],
    private readonly services: Pick<Services, 'database' | 'ledger' | 'logger'>,
  ) {}

  get hasLimits(): boolean {
    return this.rules.length > 0;
  }

  findBuckets(work: Work): Bucket[] {
    return findBuckets(this.rules, work);
  }

  /** Takes a permit from each bucket, or queues the ticket and names a limit that is in the way. */
  async take(ticket: Ticket, tenant: string | undefined, buckets: readonly Bucket[]): Promise<Permit | string> {
    const holder = randomUUID();
    const lane = hashJson([tenant, buckets.map(({ id }) => id).sort()]);
    const full = await takePermits(this.services.database, ticket, { holder, lane, buckets });
    if (full !== undefined) return full.name;
    this.holders.add(holder);
    this.renewal ??= setInterval(() => this.renew(), renewEveryMs).unref();
    return { release: (options) => this.release(holder, options) };
  }

  /** Gives up a ticket, with whatever it has been offered. */
  withdraw(ticket: Ticket): Promise<void> {
    return this.release(ticket.id, { wasUsed: false });
  }

  /** Wakes waiting work as room comes free, until the signal is aborted. */
  async run(namespace: string, signal: AbortSignal): Promise<void> {
    const onStop = (): void => this.freed.abort();
    signal.addEventListener('abort', onStop);
    let hasFailed = false;
    while (this.hasLimits && !signal.aborted) {
      this.freed = new AbortController();
      try {
        const offers = await offerPermits(this.services.database, namespace);
        await Promise.all(offers.map((offer) => this.deliver(offer)));
        hasFailed = false;
      } catch (error) {
        if (!hasFailed && !signal.aborted)
          this.services.logger.warn(`Work that waits for a limit could not be woken: ${describeError(error)}`);
        hasFailed = true;
      }
      await sleep(offerEveryMs, undefined, { signal: this.freed.signal }).catch(() => undefined);
    }
  }

  // An offer may come before its wait is in the ledger. It then changes nothing, and is delivered again.
  private async deliver(offer: Offer): Promise<void> {
    const isWanted = offer.polls || (await this.wake(offer));
    if (!isWanted || offer.isLapsed) await this.withdraw(offer);
  }

  private async wake({ turnId, callId }: Offer): Promise<boolean> {
    try {
      const { value } = await this.services.ledger.update({ turnId }, (draft) => {
        if (endLimitWait(draft, callId)) draft.send('wake-turn');
        return wantsPermits(draft, callId);
      });
      return value;
    } catch (error) {
      if (error instanceof CountersignError && error.code === 'not_found') return false;
      throw error;
    }
  }

  private async release(holder: string, options: { wasUsed: boolean }): Promise<void> {
    this.holders.delete(holder);
    if (await returnPermits(this.services.database, holder, options).catch(() => false)) this.freed.abort();
  }

  private renew(): void {
    if (this.holders.size > 0) {
      renewPermits(this.services.database, [...this.holders]).catch(() => undefined);
    } else {
      clearInterval(this.renewal);
      this.renewal = undefined;
    }
  }
}
