import type { Database } from '../store/database.js';

/** Connects to Postgres alone, for the length of one piece of work. */
export async function withDatabase<Value>(work: (database: Database) => Promise<Value>): Promise<Value> {
  const { resolveDatabaseUrl } = await import('../stack/settings.js');
  const { Database } = await import('../store/database.js');
  const { checkSchema } = await import('../store/migrate.js');
  const database = new Database({ url: await resolveDatabaseUrl(), maxConnections: 1, patienceMs: 5000 });
  try {
    await checkSchema(database);
    return await work(database);
  } finally {
    await database.close();
  }
}
