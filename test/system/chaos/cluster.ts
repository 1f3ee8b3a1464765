import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { connect } from 'countersign/client';
import { type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import pg from 'pg';
import { onCleanup } from '../../support/cleanup.js';
import { emptyTemporalProfile } from '../../support/developer-settings.js';
import { repositoryRoot, temporaryFolder } from '../../support/folders.js';
import { startProcess, type TestProcess } from '../../support/processes.js';
import { type LoopbackProxy, portOf, startProxy } from '../../support/proxy.js';
import { startPostgres, startTemporal } from '../../support/servers.js';
import { startStandby } from '../../support/standby.js';
import { until } from '../../support/until.js';
import { startBank } from './bank.js';
import { openFiles } from './files.mjs';
import { connectForgers, createKeys } from './forgers.js';
import { followJournal, writeEntry } from './journal.mjs';
import { startMcpServer } from './mcp-server.js';
import { startOutside } from './outside.js';
import { startReceiver } from './receiver.js';
import { startChannel } from './slack.js';

export interface ClusterOptions {
  workers: number;
  reply(request: ScriptedRequest): ScriptedReply;
  /** Added to each worker's config. */
  config?: object;
  /** Whether every agent has the option. Otherwise only `reading` does. */
  inlineReads?: boolean;
  /** Whether the workers accept only signed decisions. */
  signed?: boolean;
  /** A rule to patch out of the workers. */
  without?: string;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Seat = Cluster['seats'][number];

const maxLaunches = 20;
/** The open polls of a frozen worker swallow tasks until they end, which by default would leave the run idle for a minute. */
const dynamicConfig = ['matching.longPollExpirationInterval="15s"'];
/** Processes that share two cores can trade memory for less time spent collecting garbage. */
const nodeFlags = ['--min-semi-space-size=32', '--max-semi-space-size=32', '--single-threaded-gc'];
const here = (name: string) => join(repositoryRoot, 'test', 'system', 'chaos', name);

/** The driver polls, and each new connection would cost Postgres a process. A kill also ends the idle ones. */
function openPool(connectionString: string): pg.Pool {
  const pool = new pg.Pool({ connectionString }).on('error', () => {});
  onCleanup(() => pool.end());
  return pool;
}

/** Servers of its own, and workers and a client that each reach them through their own proxies. */
export async function startCluster({ workers, reply, config, inlineReads, signed, without }: ClusterOptions) {
  // What a killed process wrote survives it, so `fsync` would change nothing here but the time taken.
  const [firstPostgres, temporal] = await Promise.all([startPostgres(), startTemporal({ dynamicConfig })]);
  let postgres = firstPostgres;
  let pool = openPool(postgres.url);
  const model = await startModelServer({ keepRequests: false, reply });
  onCleanup(() => model.close());
  const journal = join(await temporaryFolder(), 'journal.jsonl');
  writeFileSync(journal, '');
  const write = (entry: object) => writeEntry(journal, entry);
  const read = followJournal(journal);
  const [bank, receiver] = await Promise.all([startBank(write), startReceiver(write)]);
  const [mcpUrl, slack] = await Promise.all([startMcpServer(write), startChannel(write)]);
  const files = openFiles(await temporaryFolder(), write);
  const keys = signed ? createKeys() : undefined;
  const options = {
    ...{ journal, model: model.model(), bank, receiver, mcpUrl, slack: slack.settings, root: files.root, inlineReads },
    config: { trustedKeys: keys && [keys.publicKey], ...config },
  };
  const launched: TestProcess[] = [];
  /** The release that a worker gets when it starts, whether the database is being moved, and what is paused. */
  const state = { release: 0, isMoving: false, pausedTools: new Set<string>() };
  const toPostgres: LoopbackProxy[] = [];

  async function createLink() {
    const proxies = {
      postgres: await startProxy(portOf(postgres.url)),
      temporal: await startProxy(portOf(temporal.address)),
    };
    toPostgres.push(proxies.postgres);
    const env = {
      COUNTERSIGN_DATABASE_URL: `postgres://postgres@127.0.0.1:${proxies.postgres.port}/postgres`,
      COUNTERSIGN_TASK_QUEUE: 'chaos',
      TEMPORAL_ADDRESS: `127.0.0.1:${proxies.temporal.port}`,
      TEMPORAL_NAMESPACE: 'default',
      TEMPORAL_CONFIG_FILE: emptyTemporalProfile,
    };
    return { ...proxies, env };
  }

  /** The primary's machine dies, which closes no connection. `meanwhile` runs before its standby has the address. */
  async function failOver(meanwhile: () => unknown): Promise<void> {
    const [primary, standby] = [postgres, await startStandby(postgres)];
    const heals = toPostgres.map((proxy) => proxy.partition());
    await primary.kill();
    await meanwhile();
    await standby.promote();
    postgres = standby;
    pool = openPool(standby.url);
    for (const proxy of toPostgres) proxy.moveTo(portOf(standby.url));
    for (const heal of heals) heal();
    await primary.stop();
  }

  function startWorker(env: object, skew?: number): TestProcess {
    const preloads = [without && 'without.mjs', skew && 'skewed-clock.mjs'].filter(Boolean);
    const flags = preloads.flatMap((name) => ['--import', pathToFileURL(here(name)).href]);
    const CHAOS_OPTIONS = JSON.stringify({ ...options, release: state.release });
    const worker = startProcess(process.execPath, [...nodeFlags, ...flags, here('worker.mjs')], {
      env: { ...env, CHAOS_OPTIONS, CHAOS_WITHOUT: without, CHAOS_SKEW: skew?.toString() },
    });
    void worker.exited.then(({ signal }) => write({ type: 'died', pid: worker.pid, signal }));
    launched.push(worker);
    return Object.assign(worker, { release: state.release });
  }

  const isPoisoned = (worker: TestProcess) => read().some(({ type, pid }) => type === 'poisoned' && pid === worker.pid);

  async function createSeat() {
    const link = await createLink();
    const launch = async (skew?: number): Promise<void> => {
      // A worker does not start while a server is down, so it is started again, as a process manager would.
      for (let launches = 1; ; launches++) {
        const worker = startWorker(link.env, skew);
        try {
          await worker.waitForOutput(/^ready$/m);
          seat.worker = worker;
          void worker.exited.then(() => isPoisoned(worker) && change(() => seat.worker === worker && launch()));
          return;
        } catch (error) {
          if (launches === maxLaunches || worker.running) throw error;
        }
      }
    };
    const change = (work: () => unknown) => {
      seat.changed = seat.changed.then(work);
      return seat.changed;
    };
    const seat = {
      ...link,
      worker: undefined as TestProcess,
      /** Settles when the last change of worker that was asked for has been made. */
      changed: Promise.resolve<unknown>(undefined),
      /** Whether a fault has it. */
      isTaken: false,
      /** With `skew`, the new worker's clock is off by so many milliseconds. */
      replace(signal: NodeJS.Signals, skew?: number) {
        return change(async () => {
          await seat.worker.kill(signal);
          await launch(skew);
        });
      },
    };
    await launch();
    return seat;
  }

  const seats = await Promise.all(Array.from({ length: workers }, createSeat));
  const clientLink = await createLink();
  const client = await connect({ env: clientLink.env, signingKey: keys?.privateKey });
  onCleanup(() => client.close());
  const forgers = signed ? await connectForgers(clientLink.env) : [];
  const serverLink = await createLink();
  const outside = await startOutside({
    client,
    // As for a worker, a server that is down makes the start fail.
    launch: (script, given) =>
      until(async () => {
        const CHAOS_OPTIONS = JSON.stringify({ journal, ...given });
        const child = startProcess(process.execPath, [here(script)], { env: { ...serverLink.env, CHAOS_OPTIONS } });
        void child.exited.then(({ signal }) => write({ type: 'died', pid: child.pid, signal }));
        await until(() => !child.running || /^ready/m.test(child.output), `${script} to start`);
        return child.running && child;
      }, `${script} to stay up`),
  });
  const sql = async (text: string, values?: unknown[]) => (await pool.query(text, values)).rows;
  return {
    get postgres() {
      return postgres;
    },
    failOver,
    temporal,
    model,
    seats,
    client,
    forgers,
    clientLink,
    outside,
    files,
    slack,
    launched,
    sql,
    write,
    read,
    state,
    startWorker,
    isPoisoned,
  };
}
