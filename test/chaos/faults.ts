import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/until.js';
import type { Cluster, Seat } from './cluster.js';
import { inFlight } from './journal.mjs';
import type { Random } from './random.js';

interface Strike {
  cluster: Cluster;
  /** The worker that is running the call, stopped so that the call cannot slip away. */
  seat: Seat;
  callId?: string;
  random: Random;
}

export interface Fault {
  weight: number;
  /** The call that must be running when it falls: its kind, whether it has had its effect, and in what activity. */
  target: { kind: string; hasActed?: boolean; isInline?: boolean };
  /** Whether the next fault waits until this one has healed. */
  isExclusive?: boolean;
  strike(strike: Strike): Promise<unknown>;
}

const kill = ({ seat }: Strike) => seat.replace('SIGKILL');
const thaw = ({ worker }: Seat) => worker.running && process.kill(worker.pid, 'SIGCONT');
const pastLeaseMilliseconds = 13_000;
const maxFreezeMilliseconds = 90_000;
const maxAimMilliseconds = 60_000;
const maxBaitMilliseconds = 6000;

/** A run begins with each in this order, and then draws them by weight. */
export const faults: Record<string, Fault> = {
  'SIGKILL of a worker after an effect': { weight: 4, target: { kind: 'mutating', hasActed: true }, strike: kill },
  'SIGSTOP of a worker past its lease': { weight: 2, target: { kind: 'mutating' }, strike: freeze },
  'SIGKILL of a worker before an effect': { weight: 3, target: { kind: 'mutating', hasActed: false }, strike: kill },
  'SIGKILL of a worker in an idempotent call': { weight: 3, target: { kind: 'idempotent' }, strike: kill },
  'any fault of a worker in an inline read': {
    weight: 4,
    target: { kind: 'reading', isInline: true },
    async strike(strike) {
      const { seat, random } = strike;
      if (random.chance(0.5)) return kill(strike);
      // Past both the lease and the activity's heartbeat timeout, so that it wakes to find another in its place.
      const isFrozen = random.chance(0.5);
      if (isFrozen) await sleep(pastLeaseMilliseconds);
      thaw(seat);
      if (isFrozen) return;
      return random.chance(0.5) ? seat.replace('SIGTERM') : seat.temporal.cut(pastLeaseMilliseconds);
    },
  },
  'SIGKILL of Postgres': { weight: 2, target: { kind: 'mutating' }, isExclusive: true, strike: restart('postgres') },
  'SIGKILL of Temporal': { weight: 1, target: { kind: 'mutating' }, isExclusive: true, strike: restart('temporal') },
  "cut of a worker's connections": {
    weight: 6,
    target: { kind: 'mutating' },
    strike({ seat, random }) {
      thaw(seat);
      const duration = random.chance(0.15) ? pastLeaseMilliseconds : random.between(0, 1500);
      const links = [[seat.postgres], [seat.temporal], [seat.postgres, seat.temporal]][random.between(0, 2)];
      return Promise.all(links.map((link) => link.cut(duration)));
    },
  },
  "cut of the client's connections": {
    weight: 2,
    target: { kind: 'mutating' },
    isExclusive: true,
    strike({ cluster, seat, random }) {
      thaw(seat);
      return cluster.clientLink[random.chance(0.5) ? 'postgres' : 'temporal'].cut(random.between(0, 1000));
    },
  },
  'SIGTERM of a worker': {
    weight: 2,
    target: { kind: 'mutating' },
    strike({ seat }) {
      thaw(seat);
      return seat.replace('SIGTERM');
    },
  },
};

/**
 * Waits for a call that suits the fault, and stops its worker. Gives no call if none came in time. `bait` begins a
 * turn with such a call, and gives its label.
 */
export async function aim(cluster: Cluster, { target }: Fault, isFair: (label: string) => boolean, bait: () => string) {
  let last: { label: string; at: number } | undefined;
  const giveUpAt = Date.now() + maxAimMilliseconds;
  const find = (seats: Seat[]) =>
    inFlight(cluster.read()).find(
      ({ kind, hasActed, isInline, label, pid }) =>
        kind === target.kind &&
        hasActed === (target.hasActed ?? hasActed) &&
        isInline === (target.isInline ?? isInline) &&
        isFair(label) &&
        seats.some(({ worker }) => worker.pid === pid),
    );
  for (; ; await sleep(20)) {
    // One worker is always left in peace, so that work goes on.
    const free = cluster.seats.filter(({ isTaken }) => !isTaken);
    if (free.length < 2) continue;
    // A bait that has come and gone, or that a stricken worker has, would be waited for in vain.
    const isSpent = ({ label, at }) =>
      Date.now() > at + maxBaitMilliseconds ||
      cluster.read().some((entry) => entry.type === 'end' && entry.label === label);
    if (last === undefined || isSpent(last)) last = { label: bait(), at: Date.now() };
    const pid = find(free)?.pid;
    const seat = free.find(({ worker }) => worker.pid === pid);
    if (seat?.worker.running) {
      process.kill(pid, 'SIGSTOP');
      const start = find([seat]);
      if (start !== undefined) return { seat, callId: start.key };
      thaw(seat);
    }
    if (Date.now() > giveUpAt) return { seat: free[0] };
  }
}

async function freeze({ cluster, seat, callId, random }: Strike): Promise<void> {
  const giveUpAt = Date.now() + maxFreezeMilliseconds;
  const isHeld = () =>
    cluster.client.call(callId).then(
      ({ status }) => status === 'running',
      () => true,
    );
  while (callId !== undefined && Date.now() < giveUpAt && (await isHeld())) await sleep(250);
  // The late result races with whoever resolves the doubt.
  await sleep(random.between(0, 3000));
  thaw(seat);
  if (callId === undefined) return;
  // Until then the worker is kept from the next fault, which could kill it with its result.
  const statement = "select from countersign.events where call_id = $1 and facts ->> 'late' = 'true'";
  const isRecorded = async () => (await cluster.sql(statement, [callId]).catch(() => [])).length > 0;
  await until(() => sleep(250).then(isRecorded), `the late result of ${callId}`);
}

function restart(server: 'postgres' | 'temporal'): Fault['strike'] {
  return async ({ cluster, seat, random }) => {
    await cluster[server].kill();
    thaw(seat);
    await sleep(random.between(0, 1000));
    await cluster[server].start();
  };
}
