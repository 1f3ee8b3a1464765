import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { backoffMs } from '../core/base/backoff.js';
import { CountersignError, describeError } from '../core/base/errors.js';
import { Orphaned, Orphans, processIdOf } from './orphans.js';
import { decodeText, type Sql } from './sql.js';

export interface DatabaseOptions {
  url: string;
  maxConnections: number;
  /** How long a statement is tried again while the server cannot be reached, or is short of something. */
  patienceMs: number;
}

const connectTimeoutMs = 10_000;
/** A connection that was cut without a word would otherwise hold its statement for ever. */
const statementTimeoutMs = 60_000;
const backoff = { delay: 20, maxDelay: 1000 };
const reportEveryMs = 60_000;
const ownMachine = /^(|localhost|127\.0\.0\.1|\[::1\]|(\/|%2F).*)$/i;

const types: pg.CustomTypesConfig = {
  getTypeParser: (oid, format) => (oid === pg.types.builtins.TEXT ? decodeText : pg.types.getTypeParser(oid, format)),
};

/**
 * Runs single statements, and never a transaction of several: a process that freezes then holds no lock. A statement
 * is sent again after a lost connection, so each must be safe to repeat.
 */
export class Database {
  /** Told, at most once a minute, of an error that is being waited out. */
  onRefusal: ((error: unknown) => void) | undefined;
  private reportedAt = -Infinity;
  /** Whether to use TLS if the server has it, as `psql` does when it is given no mode. */
  private triesTls: boolean;
  private readonly pool: pg.Pool;
  private readonly orphans = new Orphans((overrides) => this.connect(overrides));
  private readonly closing = new AbortController();

  constructor(private readonly options: DatabaseOptions) {
    const host =
      /[?&]host=([^&]+)/.exec(options.url)?.[1] || URL.parse(options.url)?.hostname || process.env.PGHOST || '';
    this.triesTls = !/[?&]ssl(mode)?=/.test(options.url) && !ownMachine.test(host);
    this.pool = new pg.Pool({ ...this.connectionOptions, max: options.maxConnections, idleTimeoutMillis: 60_000 });
    // The pool drops a broken connection by itself. Without listeners, its error would end the process.
    this.pool.on('error', () => undefined);
    this.pool.on('connect', (connection) => this.orphans.track(connection.on('error', () => undefined)));
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  async query<Row extends object>(statement: Sql, { patienceMs = this.options.patienceMs } = {}): Promise<Row[]> {
    const compiled = statement.compile();
    const giveUpAt = performance.now() + patienceMs;
    for (let waits = 0; ; waits++) {
      const delay = backoffMs(waits, backoff);
      if (this.isClosed) throw new CountersignError('closed', 'The connection is closed. Call connect() again.');
      try {
        return (await this.orphans.watch(this.withBestTransport(() => this.pool.query<Row>(compiled)))).rows;
      } catch (error) {
        // A server has just answered at the address, so it is worth one try however long this one took.
        if (error instanceof Orphaned && waits === 0) continue;
        if (!this.isClosed && (!isPassing(error) || performance.now() + delay > giveUpAt)) throw this.explain(error);
        if (sqlState(error) !== undefined) this.report(error);
        await sleep(delay);
      }
    }
  }

  /** Does `work` until it succeeds or the database is closed, whatever Postgres answers. It must be safe to repeat. */
  async insist<Value>(work: () => Promise<Value>): Promise<Value> {
    for (let waits = 0; ; waits++) {
      try {
        return await work();
      } catch (error) {
        const isRefusal =
          error instanceof CountersignError ? error.code === 'unreachable' : sqlState(error) !== undefined;
        if (this.isClosed || !isRefusal) throw error;
        this.report(error);
        await sleep(backoffMs(waits, backoff));
      }
    }
  }

  /** Runs several statements as one transaction, in one round trip and with no time limit. */
  async runScript(script: string): Promise<void> {
    const connection = await this.connect({ query_timeout: undefined });
    try {
      await connection.query(script);
    } catch (error) {
      throw this.explain(error);
    } finally {
      await connection.end();
    }
  }

  /**
   * A connection outside the pool, which the caller must end.
   * @internal Published types must not name `pg`, whose own types users do not install.
   */
  async connect(overrides: pg.ClientConfig = {}): Promise<pg.Client> {
    return this.withBestTransport(async () => {
      const connection = new pg.Client({ ...this.connectionOptions, ...overrides });
      connection.on('error', () => undefined);
      await connection.connect();
      this.orphans.track(connection);
      return connection;
    }).catch((error: unknown) => Promise.reject(this.explain(error)));
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.closing.abort();
    await this.pool.end();
  }

  private async withBestTransport<Value>(use: () => Promise<Value>): Promise<Value> {
    if (!this.triesTls) return use();
    return use().catch((error: unknown) => {
      if (!/does not support SSL|pg_hba.*SSL (encryption|on)/.test(describeError(error))) throw error;
      this.triesTls = false;
      this.pool.options.ssl = false;
      return use();
    });
  }

  private report(error: unknown): void {
    if (performance.now() - this.reportedAt < reportEveryMs) return;
    this.reportedAt = performance.now();
    this.onRefusal?.(error);
  }

  private get connectionOptions(): pg.ClientConfig {
    return {
      connectionString: this.options.url,
      connectionTimeoutMillis: connectTimeoutMs,
      query_timeout: statementTimeoutMs,
      keepAlive: true,
      ...(this.triesTls && { ssl: { rejectUnauthorized: false } }),
      enableChannelBinding: /[?&]channel_binding=(require|prefer)/.test(this.options.url),
      fallback_application_name: 'countersign',
      types,
    };
  }

  private explain(error: unknown): unknown {
    const code = sqlState(error);
    // The driver itself gives up when the server asks for a password and the URL has none.
    const isRefused = code === undefined ? describeError(error).startsWith('SASL') : /^(28|3D)/.test(code);
    if (code !== undefined && !isRefused && !isPassing(error)) return error;
    const { host = 'its socket', pathname = '', hash = '' } = URL.parse(this.options.url) ?? {};
    // A password with a bare / or # is read as a port and a path, which the driver's own message may repeat.
    if (`${pathname}${hash}`.includes('@')) {
      const message =
        'Postgres cannot be reached. Percent-encode any of / ? # in the password in COUNTERSIGN_DATABASE_URL.';
      return new CountersignError('unreachable', message);
    }
    if (isStrained(error)) {
      const message = `Postgres at ${host}${pathname} refused a statement (${describeError(error)}). Look at its locks, disk and memory, and try again.`;
      return new CountersignError('unreachable', message, { cause: error });
    }
    const cause = isRefused ? 'refused the connection' : 'cannot be reached';
    const remedy =
      adviseOnTls(error) ?? (isRefused ? 'Check the user, password and database in' : 'Start it, or correct');
    const message = `Postgres at ${host}${pathname} ${cause} (${describeError(error)}). ${remedy} COUNTERSIGN_DATABASE_URL.`;
    return new CountersignError('unreachable', message, { cause: error });
  }
}

/** @internal Whether a pooler stands between: it greets its clients with a process id of its own making. */
export async function isPooled(connection: pg.Client): Promise<boolean> {
  const { rows } = await connection.query<{ pid: number }>('select pg_backend_pid() as pid');
  return rows[0]?.pid !== processIdOf(connection);
}

function adviseOnTls(error: unknown): string | undefined {
  const message = describeError(error);
  if (/does not support SSL/.test(message)) return 'Turn its TLS on, or set sslmode=disable in';
  if (/no encryption|SSL off|SSL required/.test(message)) return 'If it needs TLS, set sslmode=verify-full in';
  if (/client certificate/.test(message)) return 'Set sslcert and sslkey in';
  return /certificate/.test(message)
    ? "Give the host name that it has, and its CA's file as sslrootcert, in"
    : undefined;
}

export function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}

export const uniqueViolation = '23505';

// Connection faults, a server that is starting, stopping or full, a standby during failover, and lost races.
function isPassing(error: unknown): boolean {
  const code = sqlState(error);
  if (code === undefined) return !(error instanceof TypeError);
  // A pooler has no better code than "internal error" for a connection that it drops.
  const isDropped = code === 'XX000' && error instanceof pg.DatabaseError && error.severity === 'FATAL';
  return isDropped || isStrained(error) || /^(08|57P0|53300|25006|40001|40P01)/.test(code);
}

// A statement or a lock that timed out, a full disk, no memory left, or a fault in reading or writing a file.
function isStrained(error: unknown): boolean {
  return /^(57014|55P03|53[0-2]00|58030)$/.test(sqlState(error) ?? '');
}
