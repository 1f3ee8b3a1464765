import type pg from 'pg';

/** How long a statement goes unanswered before the server is asked whether it still has the connection. */
const suspicionMs = 2000;

/** The server that a connection led to has gone, and another has its address. */
export class Orphaned extends Error {}

/**
 * A server that dies with its machine closes no connection. Once a standby has taken its address, each of those would
 * hold a statement until that timed out, so a new connection asks the server which of them it knows.
 */
export class Orphans {
  private readonly connections = new Set<pg.ClientBase>();
  private isLooking = false;
  private lookedAt = -Infinity;

  constructor(private readonly connect: (overrides: pg.ClientConfig) => Promise<pg.Client>) {}

  track(connection: pg.ClientBase): void {
    this.connections.add(connection);
    connection.once('end', () => this.connections.delete(connection));
  }

  /** Gives the same answer, and looks for orphans for as long as it is overdue. */
  watch<Value>(answer: Promise<Value>): Promise<Value> {
    const timer = setInterval(() => this.look(), suspicionMs);
    return answer.finally(() => clearInterval(timer));
  }

  private async look(): Promise<void> {
    if (this.isLooking || performance.now() - this.lookedAt < suspicionMs / 2) return;
    this.isLooking = true;
    // While no server answers there is nothing to learn, and the statements' own timeouts report that.
    await this.closeUnknown().catch(() => undefined);
    this.isLooking = false;
    this.lookedAt = performance.now();
  }

  private async closeUnknown(): Promise<void> {
    const suspects = [...this.connections];
    const witness = await this.connect({ connectionTimeoutMillis: suspicionMs, query_timeout: suspicionMs });
    // A pooler makes up its clients' process ids, and a replica may be one of several behind one address.
    const statement = 'select pid from pg_stat_activity where pg_backend_pid() = $1 and not pg_is_in_recovery()';
    const { rows } = await witness
      .query<{ pid: number }>(statement, [processIdOf(witness)])
      .finally(() => void witness.end());
    const known = new Set(rows.map(({ pid }) => pid));
    if (!known.has(processIdOf(witness))) return;
    for (const suspect of suspects.filter((connection) => !known.has(processIdOf(connection))))
      Reflect.get(suspect, 'connection').stream.destroy(new Orphaned('the server no longer has the connection'));
  }
}

/** As the server gave it when the connection began. The driver's types leave it out. */
export function processIdOf(connection: pg.ClientBase): number {
  return Reflect.get(connection, 'processID');
}
