import { cp, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { findTemporalProgram } from '../../stack/embedded/temporal-program.js';
import { temporalServerArguments } from '../../stack/embedded/temporal-server.js';
import { onCleanup } from './cleanup.js';
import { removeFolder, temporaryFolder } from './folders.js';
import { reservePort } from './ports.js';
import { createCluster } from './postgres-programs.js';
import { startProcess, type TestProcess } from './processes.js';
import { until } from './until.js';

interface Server {
  /** SIGKILL, for every process of the server. */
  kill(): Promise<void>;
  /** Starts it again, on the same port and data, and waits until it serves. */
  start(): Promise<void>;
  /** Ends it and removes its data. Happens by itself after the test file. */
  stop(): Promise<void>;
}

export type PostgresServer = Server & { url: string };
export type TemporalServer = Server & {
  address: string;
  /** Deletes the data of a server that was killed. */
  wipe(): Promise<void>;
};

interface Recipe {
  name: string;
  folder: string;
  launch(): TestProcess;
  /** Throws until the server is ready. */
  probe(): Promise<unknown>;
  stopSignal: NodeJS.Signals;
}

const quickSettings = [
  // Temporal deletes a workflow only once its queues have noted their progress, which by default is twice a minute.
  'history.transferProcessorUpdateAckInterval="1s"',
  'history.visibilityProcessorUpdateAckInterval="1s"',
  // Each test has a task queue of its own, and each partition of one is loaded and polled by itself.
  'matching.numTaskqueueReadPartitions=1',
  'matching.numTaskqueueWritePartitions=1',
];
const maxLaunchAttempts = 3;
const connectTimeoutMilliseconds = 60_000;

export async function startPostgres({ fsync = false }: { fsync?: boolean } = {}): Promise<PostgresServer> {
  const folder = await temporaryFolder();
  const port = await reservePort();
  const { program, dataFolder, account } = await createCluster(folder);
  const settings = Object.entries({
    port,
    listen_addresses: '127.0.0.1',
    unix_socket_directories: '',
    max_connections: 300,
    fsync: fsync ? 'on' : 'off',
    // Kept in the data folder, so that a killed server leaves nothing in /dev/shm.
    dynamic_shared_memory_type: 'mmap',
  }).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  const server = await startServer({
    name: 'Postgres',
    folder,
    launch: () => startProcess(program, ['-D', dataFolder, ...settings], { ...account, cwd: folder }),
    probe: () => query(url, 'select 1'),
    // An immediate shutdown, which unlike SIGKILL gives back the shared memory segment.
    stopSignal: 'SIGQUIT',
  });
  return { url, ...server };
}

/** The data of an empty embedded database. To copy it is several seconds quicker than to make it. */
export async function createEmbeddedTemplate(): Promise<string> {
  const { PGlite } = await import('@electric-sql/pglite');
  const folder = await temporaryFolder();
  await (await PGlite.create(folder)).close();
  return folder;
}

/** The embedded server holds one database, so each environment has its own. */
export async function startEmbeddedPostgres(template: string): Promise<PostgresServer> {
  const [folder, port] = await Promise.all([temporaryFolder(), reservePort()]);
  await cp(template, folder, { recursive: true });
  const script = fileURLToPath(new URL('pglite-server.mjs', import.meta.url));
  const url = `postgres://postgres:embedded-in-tests@127.0.0.1:${port}/postgres`;
  const server = await startServer({
    name: 'PGlite',
    folder,
    launch: () => startProcess(process.execPath, [script, folder, String(port)]),
    probe: () => query(url, 'select 1'),
    stopSignal: 'SIGKILL',
  });
  return { url, ...server };
}

export async function startTemporal({
  dynamicConfig = [],
  flags = [],
}: {
  dynamicConfig?: string[];
  flags?: string[];
} = {}): Promise<TemporalServer> {
  const program = await findTemporalProgram({ log: console.error });
  const folder = await temporaryFolder();
  const port = await reservePort();
  const address = `127.0.0.1:${port}`;
  const server = await startServer({
    name: 'Temporal',
    folder,
    // A server that lives for minutes can trade memory for less time spent collecting garbage.
    launch: () =>
      startProcess(
        program,
        [
          ...temporalServerArguments({ port, databaseFile: join(folder, 'temporal.db') }),
          ...[...quickSettings, ...dynamicConfig].flatMap((setting) => ['--dynamic-config-value', setting]),
          ...flags,
        ],
        { env: { GOGC: '400' } },
      ),
    probe: async () => {
      // Passes through the namespace registry and the matching service, which are ready later than the port is.
      const describe = startProcess(program, ['task-queue', 'describe', '--task-queue', 'probe', '--address', address]);
      if ((await describe.exited).code !== 0) throw new Error(describe.output);
    },
    stopSignal: 'SIGKILL',
  });
  const wipe = async () => {
    for (const file of await readdir(folder)) await rm(join(folder, file), { recursive: true });
  };
  return { address, wipe, ...server };
}

/** Runs one statement on a connection of its own, and returns the rows. */
export async function query(url: string, text: string, values: unknown[] = []): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: connectTimeoutMilliseconds });
  // The failure also reaches the caller through the query.
  client.on('error', () => {});
  try {
    await client.connect();
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

async function startServer(recipe: Recipe): Promise<Server> {
  let current: TestProcess | undefined;
  const kill = async () => {
    await current?.killTree();
  };
  const stop = async () => {
    await current?.kill(recipe.stopSignal);
    await kill();
    await removeFolder(recipe.folder);
  };
  const start = async () => {
    if (current?.running) throw new Error(`${recipe.name} is already running`);
    // Temporal picks further ports for its own services, and another process can take one before it binds them.
    for (let attempt = 1; attempt <= maxLaunchAttempts; attempt++) {
      current = recipe.launch();
      onCleanup(stop);
      if (await becomesReady(recipe, current)) return;
    }
    throw new Error(`${recipe.name} ended while starting:\n${current?.output}`);
  };
  await start();
  return { kill, start, stop };
}

async function becomesReady({ name, probe }: Recipe, server: TestProcess): Promise<boolean> {
  let lastError: unknown;
  const check = async () => {
    try {
      await probe();
      return true;
    } catch (error) {
      lastError = error;
      return !server.running;
    }
  };
  await until(check, () => `${name} to serve (${lastError}). It printed:\n${server.output}`);
  return server.running;
}
