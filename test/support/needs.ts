import { inject } from 'vitest';

/**
 * What a run may lack. `postgres` is a real server: the embedded one has one session, no roles and no tools. `plans` is
 * such a server with no PgBouncer before it, since only a new connection to the server reports its plans.
 */
export type Need = 'postgres' | 'plans' | 'sandbox';

/** For `test.runIf`. The run says what it lacks and names what it skipped, and CI fails if it skipped anything. */
export function has(need: Need): boolean {
  if (need === 'plans') return has('postgres') && process.env.COUNTERSIGN_TEST_PGBOUNCER !== '1';
  return need === 'postgres' ? inject('postgres').url !== undefined : inject('hasSandbox');
}
