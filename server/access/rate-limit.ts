import { LRUCache } from 'lru-cache';
import { HttpError } from '../errors.js';

const minuteMs = 60_000;
const maxCredentials = 100_000;

/** A bucket for each credential, which holds a minute's requests and refills evenly. */
export class RateLimit {
  /** When each bucket will be full again. */
  private readonly fullAt = new LRUCache<string, number>({ maxSize: maxCredentials, sizeCalculation: () => 1 });

  constructor(private readonly perMinute: number) {}

  take(credential: string): void {
    const now = Date.now();
    const fullAt = Math.max(this.fullAt.get(credential) ?? now, now) + minuteMs / this.perMinute;
    const waitMs = Math.floor(fullAt - now - minuteMs);
    if (waitMs <= 0) {
      this.fullAt.set(credential, fullAt);
      return;
    }
    const seconds = Math.ceil(waitMs / 1000);
    const message = `A credential may send ${this.perMinute} requests a minute. Try again in ${seconds} s.`;
    throw new HttpError('rate_limited', message, { 'retry-after': String(seconds) });
  }
}
