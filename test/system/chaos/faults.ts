import { setTimeout as sleep } from 'node:timers/promises';
import type { LoopbackProxy } from '../../support/proxy.js';
import { startTemporal } from '../../support/servers.js';
import { until } from '../../support/until.js';
import { pauseGraceMilliseconds } from './check-fleet.js';
import type { Cluster, Seat } from './cluster.js';
import { inFlight } from './journal.mjs';
import { equipment } from './kinds.mjs';
import type { Random } from './random.js';
import { stories } from './stories.mjs';

interface Strike {
  cluster: Cluster;
  /** The worker that is running the call, stopped so that the call cannot slip away. */
  seat: Seat;
  callId?: string;
  random: Random;
  /** Begins a dispute, and gives its order. */
  dispute(story: string, deployed?: Promise<void>): string;
  /** Begins an errand with one slow call, and gives that call's label. */
  bait(errand: string, kind?: string): string;
  /** Tries through any outage until there is an answer. */
  insist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value>;
}

export interface Fault {
  weight: number;
  /** The call that must be running when it falls: its kind, whether it has had its effect, and in what activity. */
  target: { kind: string; hasActed?: boolean; isInline?: boolean };
  /** Whether the next fault waits until this one has healed. */
  isExclusive?: boolean;
  strike(strike: Strike): Promise<unknown>;
}

export const refusedWrite = 'the disk is full';

const kill = ({ seat }: Strike) => seat.replace('SIGKILL');
const thaw = ({ worker }: Seat) => void worker.kill('SIGCONT');
const pastLeaseMilliseconds = 13_000;
const maxFreezeMilliseconds = 90_000;
const maxAimMilliseconds = 60_000;
const maxDisputeMilliseconds = 300_000;
const skewMilliseconds = 600_000;
const maxBaitMilliseconds = 6000;
/** Far more of the journal than is written while one call runs. */
const recentEntries = 1000;

/** A run begins with each in this order, and then draws them by weight. Those that start processes cost the most. */
export const faults: Record<string, Fault> = {
  'a deploy that changes schemas, effects and policies': { weight: 1, target: { kind: 'mutating' }, strike: deploy },
  'a turn that leaks errors, and one that kills its workers': {
    weight: 1,
    target: { kind: 'mutating' },
    async strike({ seat, dispute }) {
      thaw(seat);
      for (const story of ['leaking', 'killing']) dispute(story);
    },
  },
  'SIGKILL of a worker after an effect': { weight: 8, target: { kind: 'mutating', hasActed: true }, strike: kill },
  'SIGSTOP of a worker past its lease': { weight: 4, target: { kind: 'mutating' }, strike: freeze },
  'SIGSTOP of a worker within its lease': {
    weight: 30,
    target: { kind: 'mutating' },
    strike: ({ seat, random }) => sleep(random.between(500, 3000)).then(() => thaw(seat)),
  },
  'SIGKILL of a worker before an effect': { weight: 6, target: { kind: 'mutating', hasActed: false }, strike: kill },
  'SIGKILL of a worker in an idempotent call': { weight: 4, target: { kind: 'idempotent' }, strike: kill },
  'SIGKILL of a worker in an edit, a command or a call to an MCP server': {
    weight: 4,
    target: { kind: 'equipment' },
    async strike(strike) {
      // It falls before or after the effect, which comes half way.
      thaw(strike.seat);
      await sleep(strike.random.between(0, 2500));
      await kill(strike);
    },
  },
  'any fault of a worker in an inline read': {
    weight: 6,
    target: { kind: 'reading', isInline: true },
    async strike(strike) {
      const { seat, random } = strike;
      if (random.chance(0.5)) return kill(strike);
      // Past both the lease and the activity's heartbeat timeout, so that it wakes to find another in its place.
      const isFrozen = random.chance(0.5);
      if (isFrozen) await silence(strike, () => sleep(pastLeaseMilliseconds));
      thaw(seat);
      if (isFrozen) return;
      return random.chance(0.5) ? seat.replace('SIGTERM') : seat.temporal.cut(pastLeaseMilliseconds);
    },
  },
  'SIGKILL of Postgres': { weight: 4, target: { kind: 'mutating' }, isExclusive: true, strike: restart('postgres') },
  'SIGKILL of Temporal': { weight: 1, target: { kind: 'mutating' }, isExclusive: true, strike: restart('temporal') },
  'failover of Postgres to a standby': { weight: 2, target: { kind: 'mutating' }, isExclusive: true, strike: failOver },
  "cut of a worker's connections": {
    weight: 50,
    target: { kind: 'mutating' },
    strike: sever((link, duration) => link.cut(duration)),
  },
  'partition between a worker and the servers': {
    weight: 50,
    target: { kind: 'mutating' },
    strike: sever((link, duration) => sleep(duration, link.partition()).then((heal) => heal())),
  },
  'SIGKILL of the HTTP server': {
    weight: 8,
    target: { kind: 'mutating' },
    isExclusive: true,
    strike: killOutside('killServer', ['call through the gateway', 'call that its caller runs']),
  },
  'SIGKILL of a caller in its tool': {
    weight: 8,
    target: { kind: 'mutating' },
    isExclusive: true,
    strike: killOutside('killCaller', ['call that its caller runs']),
  },
  'a pause of a tool': { weight: 6, target: { kind: 'idempotent' }, strike: pause },
  "cut of the client's connections": {
    weight: 12,
    target: { kind: 'mutating' },
    isExclusive: true,
    strike({ cluster, seat, random }) {
      thaw(seat);
      return cluster.clientLink[random.chance(0.5) ? 'postgres' : 'temporal'].cut(random.between(0, 1000));
    },
  },
  'SIGTERM of a worker, whose successor has a wrong clock': {
    weight: 4,
    target: { kind: 'mutating' },
    strike({ seat, random }) {
      thaw(seat);
      return seat.replace('SIGTERM', random.chance(0.5) ? skewMilliseconds : -skewMilliseconds);
    },
  },
  'a worker of another Temporal': { weight: 1, target: { kind: 'mutating' }, strike: stray },
  'writes that Postgres refuses': { weight: 1, target: { kind: 'mutating' }, isExclusive: true, strike: refuseWrites },
  "loss of Temporal's data": { weight: 1, target: { kind: 'mutating' }, isExclusive: true, strike: loseTemporal },
};

/**
 * Waits for a call that suits the fault, and stops its worker. Gives no call if none came in time. `bait` begins a
 * turn with such a call, and gives its label.
 */
export async function aim(cluster: Cluster, { target }: Fault, isFair: (label: string) => boolean, bait: () => string) {
  let last: { label: string; at: number } | undefined;
  const giveUpAt = Date.now() + maxAimMilliseconds;
  const recent = () => cluster.read().slice(-recentEntries);
  const find = (seats: Seat[]) =>
    inFlight(recent()).find(
      ({ kind, hasActed, isInline, label, pid }) =>
        (equipment.includes(kind) ? 'equipment' : kind) === target.kind &&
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
      Date.now() > at + maxBaitMilliseconds || recent().some((entry) => entry.type === 'end' && entry.label === label);
    if (last === undefined || isSpent(last)) last = { label: bait(), at: Date.now() };
    const pid = find(free)?.pid;
    const seat = free.find(({ worker }) => worker.pid === pid);
    if (seat?.worker.running) {
      void seat.worker.kill('SIGSTOP');
      const start = find([seat]);
      if (start !== undefined) return { seat, callId: start.key };
      thaw(seat);
    }
    if (Date.now() > giveUpAt) return { seat: free[0] };
  }
}

/** Notes the time for which a worker cannot renew its leases, since its calls may then rightly fall into doubt. */
async function silence({ cluster, seat }: Strike, during: () => Promise<unknown>): Promise<void> {
  const [from, { pid }] = [Date.now(), seat.worker];
  await during();
  cluster.write({ type: 'silenced', pid, from });
}

/** Breaks a worker's link to either server or to both, now and then for longer than a lease. */
function sever(breakLink: (link: LoopbackProxy, milliseconds: number) => Promise<void>): Fault['strike'] {
  return (strike) => {
    const { seat, random } = strike;
    const duration = random.chance(0.15) ? pastLeaseMilliseconds : random.between(0, 1500);
    const links = [[seat.postgres], [seat.temporal], [seat.postgres, seat.temporal]][random.between(0, 2)];
    const during = () => Promise.all(links.map((link) => breakLink(link, duration)));
    thaw(seat);
    return duration === pastLeaseMilliseconds && links.includes(seat.postgres) ? silence(strike, during) : during();
  };
}

/** Falls while a call of one of these errands runs, before or after its effect. */
function killOutside(kill: 'killServer' | 'killCaller', errands: string[]): Fault['strike'] {
  return async ({ cluster, seat, random, bait }) => {
    thaw(seat);
    const labels = errands.map((errand) => bait(errand));
    const moment = random.chance(0.5) ? 'start' : 'effect';
    const hasCome = () =>
      cluster
        .read()
        .slice(-recentEntries)
        .some(({ type, label }) => type === moment && labels.includes(label));
    await until(hasCome, `the ${moment} of ${labels.join(' or ')}`, { timeout: maxDisputeMilliseconds });
    await cluster.outside[kill]();
  };
}

function failOver({ cluster, seat, random }: Strike): Promise<void> {
  thaw(seat);
  return cluster.failOver(() => sleep(random.between(0, 1000)));
}

async function pause({ cluster: { client, state, write }, seat, bait, insist }: Strike): Promise<void> {
  thaw(seat);
  const tool = 'idempotent';
  // A resume would also lift the pause of another fault.
  await until(() => !state.pausedTools.has(tool) && state.pausedTools.add(tool), 'an earlier pause to end');
  await insist(() => client.pause({ tool, by: 'operator', reason: 'An incident' }));
  const pausedAt = Date.now();
  await sleep(pauseGraceMilliseconds);
  bait('submitted call', tool);
  await sleep(pauseGraceMilliseconds);
  write({ type: 'resuming', tool, pausedAt });
  // A try that seemed to fail may have lifted it.
  const isLifted = (error) => error.code === 'not_found' || Promise.reject(error);
  await insist(() => client.resume({ tool, by: 'operator' }).then(() => true, isLifted));
  state.pausedTools.delete(tool);
}

async function freeze(strike: Strike): Promise<void> {
  const { cluster, seat, callId, random } = strike;
  const { worker } = seat;
  const giveUpAt = Date.now() + maxFreezeMilliseconds;
  const isHeld = () =>
    cluster.client.call(callId).then(
      ({ status }) => status === 'running',
      () => true,
    );
  await silence(strike, async () => {
    while (callId !== undefined && Date.now() < giveUpAt && (await isHeld())) await sleep(250);
    // The late result races with whoever resolves the doubt.
    await sleep(random.between(0, 3000));
  });
  thaw(seat);
  if (callId === undefined) return;
  // Until then the worker is kept from the next fault, which could kill it with its result.
  const statement = "select from countersign.events where call_id = $1 and facts ->> 'late' = 'true'";
  const isRecorded = async () =>
    cluster.isPoisoned(worker) || (await cluster.sql(statement, [callId]).catch(() => [])).length > 0;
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

/** Begins a dispute of every kind, and replaces the workers one by one while some of those wait for people. */
async function deploy({ cluster, seat: own, dispute }: Strike): Promise<void> {
  thaw(own);
  let finish: () => void;
  const deployed = new Promise<void>((resolve) => {
    finish = resolve;
  });
  try {
    const awaited = Object.entries(stories).flatMap(([story, { isPoison, acrossDeploy }]) => {
      const order = isPoison ? undefined : dispute(story, acrossDeploy && deployed);
      return acrossDeploy ? order : [];
    });
    const isSeen = (order: string) => cluster.read().some(({ type, label }) => type === 'seen' && label === order);
    await until(() => awaited.every(isSeen), 'disputes to wait for people', { timeout: maxDisputeMilliseconds });
    const release = ++cluster.state.release;
    await own.replace('SIGTERM');
    for (const seat of cluster.seats) {
      while (seat.worker.release < release && seat.isTaken) await sleep(20);
      if (seat.worker.release >= release) continue;
      seat.isTaken = true;
      await seat.replace('SIGTERM').finally(() => Object.assign(seat, { isTaken: false }));
    }
  } finally {
    finish();
  }
}

/** A laptop's worker, with the right database and a Temporal of its own, must be turned away. */
async function stray({ cluster, seat }: Strike): Promise<void> {
  thaw(seat);
  const other = await startTemporal();
  const env = { ...seat.env, TEMPORAL_ADDRESS: other.address };
  // While another fault has Postgres down, the worker ends for that reason.
  await until(async () => {
    const worker = cluster.startWorker(env);
    await until(() => !worker.running || /^ready$/m.test(worker.output), 'the stray worker to start or end');
    const wasLetIn = worker.running;
    await worker.kill();
    if (wasLetIn) throw new Error('A worker of another Temporal was let in.');
    return worker.output.includes('countersign move');
  }, 'the stray worker to be refused').finally(() => other.kill());
}

/** As when the disk is full: no call can be added or changed, and no lease renewed, for longer than a lease lasts. */
async function refuseWrites({ cluster: { sql }, seat }: Strike): Promise<void> {
  thaw(seat);
  await sql(`create or replace function refuse() returns trigger language plpgsql as $$
      begin raise '${refusedWrite}' using errcode = '53100'; end $$;
    create trigger refuse before insert or update on countersign.calls for each row execute function refuse()`);
  await sleep(pastLeaseMilliseconds);
  await sql('drop trigger refuse on countersign.calls');
}

/** Temporal comes back empty, and an operator moves the deployment to it once the workers have stood down. */
async function loseTemporal({ cluster, seat }: Strike): Promise<void> {
  const { temporal, client, state } = cluster;
  state.isMoving = true;
  await temporal.kill();
  thaw(seat);
  await temporal.wipe();
  await temporal.start();
  const isEarly = ({ code }) => ['conflict', 'unreachable', 'busy'].includes(code);
  const move = () => client.move({ by: 'operator' }).catch((error) => (isEarly(error) ? false : Promise.reject(error)));
  await until(() => sleep(250).then(move), 'the move');
  state.isMoving = false;
}
