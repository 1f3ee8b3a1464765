// The benchmarks start their servers the way the tests do, and never touch servers that are configured.
import { cpus, totalmem } from 'node:os';
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url);
export const fromTests = (path) => jiti.import(`../../test/${path}.ts`);

export const { onCleanup, reapIfAbandoned, runCleanups } = await fromTests('support/cleanup');
export const { until } = await fromTests('support/until');
const { query, startPostgres, startTemporal } = await fromTests('support/servers');
const { reservePort } = await fromTests('support/ports');
const { removeDeveloperSettings } = await fromTests('support/developer-settings');

removeDeveloperSettings(process.env);

/** PostgreSQL, and Temporal's development server with the flags of the embedded stack. Both sync every commit. */
export async function startServers() {
  const metricsPort = await reservePort();
  const flags = ['--sqlite-pragma', 'synchronous=FULL', '--metrics-port', String(metricsPort)];
  const [postgres, temporal] = await Promise.all([startPostgres({ fsync: true }), startTemporal({ flags })]);
  const [{ server_version: version }] = await query(postgres.url, 'show server_version');
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return {
    machine: `${cpus().length} × ${cpus()[0].model}, ${memory}, PostgreSQL ${version.split(' ')[0]}`,
    postgresUrl: postgres.url,
    temporalAddress: temporal.address,
    temporalMetricsUrl: `http://127.0.0.1:${metricsPort}/metrics`,
    /** A database and a task queue of this name. */
    async createEnvironment(name) {
      await query(postgres.url, `create database "${name}"`);
      const url = new URL(`/${name}`, postgres.url).href;
      return {
        sql: (text, values) => query(url, text, values),
        env: {
          COUNTERSIGN_DATABASE_URL: url,
          COUNTERSIGN_TASK_QUEUE: name,
          TEMPORAL_ADDRESS: temporal.address,
          TEMPORAL_CONFIG_FILE: process.env.TEMPORAL_CONFIG_FILE,
        },
      };
    },
  };
}
