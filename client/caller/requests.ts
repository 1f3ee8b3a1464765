import { setTimeout as sleep } from 'node:timers/promises';
import { backoffMs } from '../../core/base/backoff.js';
import { withinTime } from '../../core/base/deadline.js';
import { isObject } from '../../core/base/json.js';
import type { Claims } from './claims.js';

/** Whoever submitted a call, and the way to its ledger. */
export interface Caller {
  claims: Claims;
  turnId: string;
  requestedBy?: string;
}

type Send<Answer> = (request: { signal: AbortSignal }) => Promise<Answer>;

const backoff = { delay: 100, maxDelay: 2000, jitter: true };
/** Longer than a claim is waited for, and than the largest report takes to send. */
const patientMs = 120_000;
/** Half of a lease. */
const briefMs = 5000;
/** The codes, of either client, that no further try would change. */
const refusals: readonly unknown[] = [
  ...['invalid_argument', 'invalid_config', 'unauthenticated', 'forbidden', 'not_found', 'method_not_allowed'],
  ...['conflict', 'too_large', 'unsupported_media_type', 'limit_exceeded', 'closed'],
];

/** Sends a request through any outage, until it is answered or refused. */
export async function insist<Answer>(send: Send<Answer>, signal?: AbortSignal): Promise<Answer> {
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    try {
      return await withinTime(patientMs, (late) => send({ signal: signal ? AbortSignal.any([late, signal]) : late }));
    } catch (error) {
      if (refusals.includes(codeOf(error)) || isTooLarge(error)) throw error;
    }
    await sleep(backoffMs(tries, backoff), undefined, { signal }).catch(() => undefined);
  }
}

export function sendOnce<Answer>(send: Send<Answer>): Promise<Answer> {
  return withinTime(briefMs, (signal) => send({ signal }));
}

export function codeOf(error: unknown): unknown {
  return isObject(error) ? error.code : undefined;
}

/** By its status, since a proxy may be the one to refuse. */
export function isTooLarge(error: unknown): boolean {
  return isObject(error) && error.status === 413;
}
