import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { connect } from 'countersign/client';
import { type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import { onCleanup } from '../support/cleanup.js';
import { emptyTemporalProfile } from '../support/developer-settings.js';
import { repositoryRoot, temporaryFolder } from '../support/folders.js';
import { startProcess, type TestProcess } from '../support/processes.js';
import { query, startPostgres, startTemporal } from '../support/servers.js';
import { followJournal, writeEntry } from './journal.mjs';
import { startProxy } from './proxy.js';

export interface ClusterOptions {
  workers: number;
  reply(request: ScriptedRequest): ScriptedReply;
  /** Added to each worker's config. */
  config?: object;
  /** Whether every agent has the option. Otherwise only `reading` does. */
  inlineReads?: boolean;
  withoutClaim?: boolean;
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Seat = Cluster['seats'][number];

const maxLaunches = 20;
const here = (name: string) => join(repositoryRoot, 'test', 'chaos', name);

/** Servers of its own, and workers and a client that each reach them through their own proxies. */
export async function startCluster({ workers, reply, config, inlineReads, withoutClaim }: ClusterOptions) {
  const [postgres, temporal] = await Promise.all([startPostgres({ fsync: true }), startTemporal()]);
  const model = await startModelServer({ keepRequests: false, reply });
  onCleanup(() => model.close());
  const journal = join(await temporaryFolder(), 'journal.jsonl');
  writeFileSync(journal, '');
  const write = (entry: object) => writeEntry(journal, entry);
  const ports = [postgres.url, `http://${temporal.address}`].map((url) => Number(new URL(url).port));
  const hook = withoutClaim ? ['--import', pathToFileURL(here('without-claim.mjs')).href] : [];
  const CHAOS_OPTIONS = JSON.stringify({ journal, model: model.model(), config, inlineReads });

  async function createSeat() {
    const link = await createLink(ports);
    const launch = async (): Promise<TestProcess> => {
      // A worker does not start while a server is down, so it is started again, as a process manager would.
      for (let launches = 1; ; launches++) {
        const worker = startProcess(process.execPath, [...hook, here('worker.mjs')], {
          env: { ...link.env, CHAOS_OPTIONS },
        });
        void worker.exited.then(() => write({ type: 'died', pid: worker.pid }));
        try {
          await worker.waitForOutput(/^ready$/m);
          return worker;
        } catch (error) {
          if (launches === maxLaunches || worker.running) throw error;
        }
      }
    };
    const seat = {
      ...link,
      worker: await launch(),
      /** Whether a fault has it. */
      isTaken: false,
      async replace(signal: NodeJS.Signals) {
        await seat.worker.kill(signal);
        seat.worker = await launch();
      },
    };
    return seat;
  }

  const seats = await Promise.all(Array.from({ length: workers }, createSeat));
  const clientLink = await createLink(ports);
  const client = await connect({ env: clientLink.env });
  onCleanup(() => client.close());
  const sql = (text: string, values?: unknown[]) => query(postgres.url, text, values);
  return { postgres, temporal, model, seats, client, clientLink, sql, write, read: followJournal(journal) };
}

async function createLink(ports: number[]) {
  const [postgres, temporal] = await Promise.all(ports.map(startProxy));
  const env = {
    COUNTERSIGN_DATABASE_URL: `postgres://postgres@127.0.0.1:${postgres.port}/postgres`,
    COUNTERSIGN_TASK_QUEUE: 'chaos',
    TEMPORAL_ADDRESS: `127.0.0.1:${temporal.port}`,
    TEMPORAL_NAMESPACE: 'default',
    TEMPORAL_CONFIG_FILE: emptyTemporalProfile,
  };
  return { postgres, temporal, env };
}
