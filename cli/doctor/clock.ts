import type { Check } from './check.js';

/** A server's time, and this machine's on either side of the moment at which it was read. */
export interface ClockReading {
  before: number;
  server: number;
  after: number;
}

/** A worker waits out this much between Temporal's timer and its own clock. */
const maxSkewMs = 2000;

/** Only what the delay of asking cannot explain counts as skew. */
export function checkClock(server: string, reading: ClockReading): Check {
  const aheadMs = reading.before - reading.server;
  const behindMs = reading.server - reading.after;
  const skewMs = Math.max(aheadMs, behindMs);
  if (skewMs <= maxSkewMs) return { name: 'clock', status: 'ok', message: `This machine agrees with ${server}.` };
  return {
    name: 'clock',
    status: 'fault',
    message: `This machine is ${(skewMs / 1000).toFixed(1)} s ${aheadMs > 0 ? 'ahead of' : 'behind'} ${server}, so deferrals and deadlines are off by that much. Run NTP on both.`,
  };
}
