import { randomUUID } from 'node:crypto';
import { chown, copyFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, eventsOf, type Harness } from '../../support/harness.js';
import { onCleanup, query, startPostgres, until } from '../../support/index.js';
import { findPgBouncer, startPgBouncer } from '../../support/pgbouncer.js';
import { type Certificates, createCertificates, startTemporalFront } from '../../support/tls.js';

const refund = defineTool({ name: 'refund', description: 'Refund', input: z.object({}), run: () => 'refunded' });

test('turns, approvals, limits and listeners work through PgBouncer in transaction mode', async ({ skip }) => {
  skip(!(await findPgBouncer()), 'needs PgBouncer, or root and apt-get to install it');
  const pooler = await startPgBouncer(inject('postgres').url, { poolSize: 2 });
  const harness = await createHarness({ postgres: pooler });
  const agents = [harness.agent({ name: 'pooled', tools: [refund] })];
  const worker = await harness.worker({ agents, limits: [{ tool: 'refund', concurrency: 1 }] });
  const follow = async () => {
    const turn = await harness.start('pooled', [calls(call('refund'))]);
    const events = eventsOf(turn);
    const [{ id }] = await harness.waiting(turn, 'awaiting-approval');
    await harness.client.approve(id, { by: 'operator' });
    expect(await turn.result()).toMatchObject({ status: 'completed', text: 'Done.' });
    expect((await events).filter(({ type }) => type === 'call.running')).toHaveLength(1);
  };
  await Promise.all([follow(), follow(), follow(), follow()]);
  await worker.stop();
  // A LISTEN would stay on a shared connection, and each notification would then be logged as a stray packet.
  expect(pooler.process.output).not.toMatch(/WARNING|ERROR/);
  for (const _connection of [1, 2]) expect(await harness.sql('select pg_listening_channels()')).toEqual([]);
});

describe.concurrent('with TLS', () => {
  const apiKey = `key-${randomUUID()}`;
  let harness: Harness;
  let certificates: Certificates;
  let env: Record<string, string>;
  const url = (parameters = '', { user = 'app', host = '127.0.0.1' } = {}) => {
    const { port, pathname } = new URL(harness.databaseUrl);
    return { COUNTERSIGN_DATABASE_URL: `postgres://${user}@${host}:${port}${pathname}?${parameters}` };
  };

  beforeAll(async () => {
    const postgres = await startPostgres();
    [harness, certificates] = await Promise.all([createHarness({ postgres }), createCertificates()]);
    const [{ data_directory: folder }] = await query(postgres.url, 'show data_directory');
    const { uid, gid } = await stat(folder);
    const files = {
      'server.crt': certificates.server.cert,
      'server.key': certificates.server.key,
      ca: certificates.ca,
    };
    for (const [name, path] of Object.entries(files)) {
      await copyFile(path, join(folder, name));
      await chown(join(folder, name), uid, gid);
    }
    const rules = ['host all postgres all trust', 'hostssl all app all trust', 'hostssl all service all cert'];
    await writeFile(join(folder, 'pg_hba.conf'), rules.join('\n'));
    for (const statement of [
      'create role app login superuser; create role service login superuser',
      'alter system set ssl = on',
      "alter system set ssl_ca_file = 'ca'",
      'select pg_reload_conf()',
    ])
      await query(postgres.url, statement);
    await until(async () => (await query(postgres.url, 'show ssl'))[0].ssl === 'on', 'TLS to be on');
    env = {
      ...harness.env,
      ...url('sslmode=require'),
      TEMPORAL_ADDRESS: await startTemporalFront(harness.temporalAddress, certificates, apiKey),
      TEMPORAL_TLS_SERVER_CA_CERT_PATH: certificates.ca,
      TEMPORAL_TLS_SERVER_NAME: 'localhost',
      TEMPORAL_API_KEY: apiKey,
    };
  });

  test.for([
    ['an API key', () => ({})],
    [
      'client certificates',
      () => ({
        ...url('', { user: 'service', host: 'localhost' }),
        PGSSLMODE: 'verify-full',
        PGSSLROOTCERT: certificates.ca,
        PGSSLCERT: certificates.client.cert,
        PGSSLKEY: certificates.client.key,
        TEMPORAL_API_KEY: '',
        TEMPORAL_TLS_CLIENT_CERT_PATH: certificates.client.cert,
        TEMPORAL_TLS_CLIENT_KEY_PATH: certificates.client.key,
      }),
    ],
  ])('a worker and a client run turns with %s, in pools of the given size', async ([, settings]) => {
    const name = randomUUID();
    const given = { ...env, ...settings(), COUNTERSIGN_TASK_QUEUE: name, COUNTERSIGN_DATABASE_POOL_SIZE: '2' };
    const named = { ...given, COUNTERSIGN_DATABASE_URL: `${given.COUNTERSIGN_DATABASE_URL}&application_name=${name}` };
    const worker = await createWorker({ agents: [harness.agent({ name: 'secure' })] }, { env: named });
    onCleanup(() => worker.stop());
    const client = await connect({ env: given });
    onCleanup(() => client.close());
    const ask = async () => (await client.start({ agent: 'secure', message: harness.script([]).message })).result();
    expect(await Promise.all([ask(), ask(), ask()])).toMatchObject(Array(3).fill({ text: 'Done.' }));
    const statement = 'select ssl from pg_stat_activity join pg_stat_ssl using (pid) where application_name = $1';
    expect(await harness.sql(statement, [name])).toEqual([{ ssl: true }, { ssl: true }]);
  });

  test('with no mode, another host is spoken to in TLS if it has any', async () => {
    // This spelling of the loopback address stands for another machine. The user `app` may connect only with TLS.
    await (await connect({ env: { ...env, ...url('', { host: '127.1' }) } })).close();
    await (await connect({ env: { ...env, ...url('host=127.1') } })).close();
    const plain = Object.assign(new URL(inject('postgres').url), { hostname: '127.1' }).href;
    await (await connect({ env: { ...env, COUNTERSIGN_DATABASE_URL: plain } })).close();
  });

  test('verify-ca checks the issuer, and not the name', async () => {
    await (await connect({ env: { ...env, ...url(`sslmode=verify-ca&sslrootcert=${certificates.ca}`) } })).close();
  });

  test.for([
    ['no TLS', () => url(), /no encryption.*sslmode=verify-full/],
    ['an unknown issuer', () => url('sslmode=verify-full', { host: 'localhost' }), /certificate.*sslrootcert/],
    ['another issuer', () => url(`sslmode=require&sslrootcert=${certificates.stranger}`), /certificate.*sslrootcert/],
    ['another name', () => url(`sslmode=verify-full&sslrootcert=${certificates.ca}`), /altnames.*sslrootcert/],
    ['a missing file', () => ({ PGSSLROOTCERT: '/absent.pem' }), /sslrootcert must be the path.*absent\.pem/],
    ['a misspelt mode', () => url('sslmode=required'), /sslmode "required" is unknown/],
    [
      'a server without TLS',
      () => ({ COUNTERSIGN_DATABASE_URL: `${inject('postgres').url}?sslmode=require` }),
      /sslmode=disable/,
    ],
    ['a pool of no size', () => ({ COUNTERSIGN_DATABASE_POOL_SIZE: '0' }), /POOL_SIZE is "0".*from 1 to/],
    ['a wrong API key', () => ({ TEMPORAL_API_KEY: `not-${apiKey}` }), /refused the credentials.*TEMPORAL_API_KEY/],
    [
      'another issuer for Temporal',
      () => ({ TEMPORAL_TLS_SERVER_CA_CERT_PATH: certificates.stranger }),
      /TLS settings/,
    ],
  ])('%s is refused, with the remedy', async ([, settings, message]) => {
    const error = await connect({ env: { ...env, ...settings() } }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'CountersignError', message: expect.stringMatching(message) });
    expect(inspect(error, { depth: 10 })).not.toContain(apiKey);
  });
});
