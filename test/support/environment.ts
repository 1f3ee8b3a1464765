import { randomBytes } from 'node:crypto';
import { inject } from 'vitest';
import { emptyTemporalProfile } from './developer-settings.js';
import { query } from './servers.js';

export interface Environment {
  databaseUrl: string;
  temporalAddress: string;
  taskQueue: string;
  env: Record<string, string>;
}

/** Either may be left out, for the one that the run shares. */
export interface Servers {
  postgres?: { url: string };
  temporal?: { address: string };
}

/** A new empty database and a task queue that nothing else uses. Workflow ids are shared: make them unique. */
export async function createEnvironment({ postgres, temporal }: Servers = {}): Promise<Environment> {
  const serverUrl = postgres?.url ?? inject('postgresUrl');
  const temporalAddress = temporal?.address ?? inject('temporalAddress');
  const name = `test_${randomBytes(8).toString('hex')}`;
  await query(serverUrl, `create database ${name} template template0`);
  const databaseUrl = new URL(`/${name}`, serverUrl).href;
  return {
    databaseUrl,
    temporalAddress,
    taskQueue: name,
    env: {
      COUNTERSIGN_DATABASE_URL: databaseUrl,
      COUNTERSIGN_TASK_QUEUE: name,
      TEMPORAL_ADDRESS: temporalAddress,
      TEMPORAL_NAMESPACE: 'default',
      TEMPORAL_CONFIG_FILE: emptyTemporalProfile,
    },
  };
}
