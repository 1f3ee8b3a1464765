import { dirname, resolve } from 'node:path';
import { type ClientConnectConfig, loadClientConnectConfig } from '@temporalio/envconfig';
import { CountersignError, describeError, quote } from '../core/base/errors.js';
import { prepareDatabaseUrl } from './database-url.js';
import { findRunningStack, type RunningStack } from './embedded/control.js';
import { findStackFolder } from './embedded/folder.js';

export type Environment = Record<string, string | undefined>;

/**
 * Suits both `Connection.connect` and `NativeConnection.connect`. The SDK's own type for this comes from its worker,
 * which a program with only the client does not have.
 */
interface ConnectionOptions {
  address?: string;
  apiKey?: string;
  tls?:
    | boolean
    | null
    | {
        serverNameOverride?: string;
        serverRootCACertificate?: Uint8Array;
        clientCertPair?: { crt: Uint8Array; key: Uint8Array };
      };
  metadata?: Record<string, string | Buffer>;
}

/** Temporal's own type fits this one, which is written out so that the client's types need none of the SDK's. */
export interface DataConverter {
  payloadCodecs?: readonly { encode(payloads: never): Promise<unknown>; decode(payloads: never): Promise<unknown> }[];
  payloadConverterPath?: string;
  /** Not used. With a codec, the messages and stacks of Countersign's failures are always encoded. */
  failureConverterPath?: string;
}

export interface Settings {
  temporal: {
    address: string;
    namespace: string;
    connectionOptions: ConnectionOptions;
    /** A string is the file of a module that exports one. */
    dataConverter?: DataConverter | string;
  };
  databaseUrl: string;
  /** The most connections in a pool, in place of the worker's or the client's own default. */
  poolSize?: number;
  taskQueue: string;
  embedded: boolean;
  /** The embedded stack's. */
  stackFolder?: string;
}

export interface SettingsOptions {
  databaseUrl?: string;
  temporalAddress?: string;
  temporalNamespace?: string;
  taskQueue?: string;
  /** As for Temporal's own client and worker. By default, the export of the module that `COUNTERSIGN_DATA_CONVERTER` names. */
  dataConverter?: DataConverter;
  /** Where the search for `.countersign/` begins. */
  cwd?: string;
  /** Read instead of `process.env`. */
  env?: Environment;
}

/** Reads the options, then the environment. With no servers set it finds a running embedded stack, but never starts one. */
export async function resolveSettings(options: SettingsOptions = {}): Promise<Settings> {
  const servers = readServers(options);
  const { databaseUrl, address, namespace } = servers;
  if (databaseUrl === undefined && address === undefined) return attach(options);
  if (databaseUrl === undefined) throw missingServer('COUNTERSIGN_DATABASE_URL', 'a Temporal address');
  if (address === undefined) throw missingServer('TEMPORAL_ADDRESS', 'a database URL');
  checkTemporalAddress(address);
  return {
    temporal: {
      address,
      namespace,
      connectionOptions: { ...servers.connectionOptions, address },
      dataConverter: findDataConverter(options),
    },
    databaseUrl: prepareDatabaseUrl(databaseUrl, options.env ?? process.env),
    poolSize: readPoolSize(options),
    taskQueue: readTaskQueue(options),
    embedded: false,
  };
}

/** For work that needs no Temporal, such as migrating. */
export async function resolveDatabaseUrl(options: SettingsOptions = {}): Promise<string> {
  const { databaseUrl } = readServers(options);
  if (databaseUrl === undefined) return (await resolveSettings(options)).databaseUrl;
  return prepareDatabaseUrl(databaseUrl, options.env ?? process.env);
}

/** True when either server is set: half a production setting must lead to an error, not to the embedded stack. */
export function serversAreSet(options: SettingsOptions = {}): boolean {
  const { databaseUrl, address } = readServers(options);
  return databaseUrl !== undefined || address !== undefined;
}

/** The embedded stack has one namespace and no TLS, so Temporal's other settings do not apply to it. */
export function embeddedSettings(stackFolder: string, stack: RunningStack, options: SettingsOptions): Settings {
  const address = stack.temporalAddress;
  return {
    temporal: {
      address,
      namespace: 'default',
      connectionOptions: { address },
      dataConverter: findDataConverter(options),
    },
    databaseUrl: stack.databaseUrl,
    taskQueue: readTaskQueue(options),
    embedded: true,
    stackFolder,
  };
}

interface Servers {
  databaseUrl: string | undefined;
  address: string | undefined;
  namespace: string;
  connectionOptions: ConnectionOptions;
}

function readServers(options: SettingsOptions): Servers {
  const env = options.env ?? process.env;
  const databaseUrl = firstSet(options.databaseUrl, env.COUNTERSIGN_DATABASE_URL);
  const { connectionOptions, namespace } = loadTemporalConfig(env);
  // A default profile left over from other work must not stand in the way of the embedded stack.
  const usesProfile = firstSet(databaseUrl, env.TEMPORAL_PROFILE, env.TEMPORAL_CONFIG_FILE) !== undefined;
  return {
    databaseUrl,
    address: firstSet(options.temporalAddress, usesProfile ? connectionOptions.address : env.TEMPORAL_ADDRESS),
    namespace: firstSet(options.temporalNamespace, namespace) ?? 'default',
    connectionOptions,
  };
}

function loadTemporalConfig(env: Environment): ClientConnectConfig {
  const overrideEnvVars: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) if (value?.trim()) overrideEnvVars[name] = value;
  try {
    return loadClientConnectConfig({ overrideEnvVars });
  } catch (error) {
    // A TOML error goes on to quote the file, which may hold an API key.
    const [reason] = describeError(error).split('\n');
    throw new CountersignError(
      'invalid_config',
      `Temporal's settings cannot be read: ${reason}. Check TEMPORAL_PROFILE, TEMPORAL_CONFIG_FILE and TEMPORAL_TLS_*.`,
    );
  }
}

function findDataConverter({
  dataConverter,
  env = process.env,
  cwd = '',
}: SettingsOptions): DataConverter | string | undefined {
  const file = firstSet(env.COUNTERSIGN_DATA_CONVERTER);
  return dataConverter ?? (file && resolve(cwd, file));
}

function readTaskQueue(options: SettingsOptions): string {
  return firstSet(options.taskQueue, (options.env ?? process.env).COUNTERSIGN_TASK_QUEUE) ?? 'countersign';
}

const maxPoolSize = 1000;

function readPoolSize(options: SettingsOptions): number | undefined {
  const text = firstSet((options.env ?? process.env).COUNTERSIGN_DATABASE_POOL_SIZE);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= maxPoolSize) return Number(text);
  throw new CountersignError(
    'invalid_config',
    `COUNTERSIGN_DATABASE_POOL_SIZE is ${quote(text)}. Give a whole number from 1 to ${maxPoolSize}, or leave it unset.`,
  );
}

function firstSet(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}

async function attach(options: SettingsOptions): Promise<Settings> {
  const cwd = options.cwd ?? process.cwd();
  const folder = await findStackFolder(cwd);
  if (folder !== undefined) {
    const stack = await findRunningStack(folder);
    if (stack !== undefined) return embeddedSettings(folder, stack, options);
    throw new CountersignError(
      'unreachable',
      `The embedded stack in ${folder} is not running. Its turns and waiting calls are kept there. ` +
        `Run \`countersign dev\` in ${dirname(folder)} in another terminal, leave it running, and try this again. ` +
        'For other servers, set TEMPORAL_ADDRESS and COUNTERSIGN_DATABASE_URL.',
    );
  }
  throw new CountersignError(
    'unreachable',
    `No servers are set, and no embedded stack is running for ${cwd}. ` +
      'Start one with `countersign dev`, or set TEMPORAL_ADDRESS and COUNTERSIGN_DATABASE_URL.',
  );
}

function missingServer(missing: string, present: string): CountersignError {
  return new CountersignError(
    'invalid_config',
    `${missing} is not set, although ${present} is. Set both, or neither to use the embedded stack.`,
  );
}

// An address with an @ may hold a password, so it is not repeated.
function checkTemporalAddress(address: string): void {
  if (!/[\s/@]/.test(address) && URL.canParse(`http://${address}`)) return;
  const shown = address.includes('@') ? '' : ` ${quote(address)}`;
  throw new CountersignError(
    'invalid_config',
    `The Temporal address${shown} (TEMPORAL_ADDRESS) is not a host and port. Write it like localhost:7233, with no scheme.`,
  );
}
