import { beforeAll, describe, expect, test } from 'vitest';
import { createFleet, type Fleet, fromNow, untilPast } from '../../support/fleet.js';
import { call, calls } from '../../support/harness.js';
import { scale, startPostgres, startTemporal, until } from '../../support/index.js';
import { portOf, startProxy } from '../../support/proxy.js';
import { startStandby } from '../../support/standby.js';

const by = 'approver';
const pastLeaseMilliseconds = 13_000;

let server: { address: string };

// Each poll that a worker had open when it was cut off swallows a task, until the poll ends. That takes a minute by default.
beforeAll(async () => {
  server = await startTemporal({ dynamicConfig: scale(['matching.longPollExpirationInterval="8s"'], []) });
});

const mutate = (label: string, more = {}) => calls(call('mutate', { label, ...more }));
const countEffects = (fleet: Fleet, labels: string[]) => labels.map((label) => fleet.effects(label).length);
const throughPort = (url: string, port: number) => Object.assign(new URL(url), { port: String(port) }).href;

/** A worker with a link of its own to each server, a call that it is running, and one that waits for approval. */
async function startBehindLinks() {
  const fleet = await createFleet({ temporal: server });
  const postgres = await startProxy(portOf(fleet.databaseUrl));
  const temporal = await startProxy(portOf(fleet.temporalAddress));
  const worker = await fleet.spawn({
    env: {
      COUNTERSIGN_DATABASE_URL: throughPort(fleet.databaseUrl, postgres.port),
      TEMPORAL_ADDRESS: `127.0.0.1:${temporal.port}`,
    },
  });
  const running = await fleet.start('fleet', [mutate('running', { holdUntil: 'go' }), mutate('next')]);
  const waiting = await fleet.start('fleet', [mutate('waiting', { approval: {} })]);
  const [{ id }] = await fleet.waiting(waiting, 'awaiting-approval');
  await fleet.firstEffect('running');

  async function expectEachOnce() {
    // Only the worker that was cut off is left to take this one, after all that it sent has arrived.
    const after = await fleet.start('fleet', [mutate('after')]);
    for (const turn of [running, waiting, after]) expect((await turn.result()).status).toBe('completed');
    expect(running.results()).toMatchObject([{ text: 'did running' }, { text: 'did next' }]);
    expect(waiting.results()).toMatchObject([{ text: 'did waiting' }]);
    expect(countEffects(fleet, ['running', 'next', 'waiting', 'after'])).toEqual([1, 1, 1, 1]);
    expect(fleet.effects('after')[0].pid).toBe(worker.pid);
    expect(await fleet.client.verifyAudit()).toMatchObject({ intact: true });
  }
  const approve = () => fleet.client.approve(id, { by });
  return { fleet, postgres, temporal, running, waiting, approve, expectEachOnce };
}

const countDoubts = async (fleet: Fleet) =>
  (await fleet.sql("select from countersign.events where type = 'call.in-doubt'")).length;

describe.concurrent('nothing is lost or repeated', () => {
  test('when Postgres vanishes under load, and its address moves to a synchronous standby', async () => {
    const primary = await startPostgres({ fsync: true });
    const address = await startProxy(portOf(primary.url));
    const fleet = await createFleet({ postgres: { url: throughPort(primary.url, address.port) } });
    const [worker, standby] = await Promise.all([fleet.spawn(), startStandby(primary)]);
    const running = await fleet.start('fleet', [mutate('running', { holdUntil: 'go' })]);
    const waiting = await fleet.start('fleet', [mutate('waiting', { approval: {} })]);
    const [{ id }] = await fleet.waiting(waiting, 'awaiting-approval');
    await fleet.firstEffect('running');
    const labels = Array.from({ length: scale(8, 100) }, (_, turn) => [1, 2, 3, 4].map((step) => `${turn}/${step}`));
    const scripts = labels.map((steps) => steps.map((label) => mutate(label)));
    const busy = await Promise.all(scripts.map((script) => fleet.start('fleet', script)));
    const results = Promise.all([running, waiting, ...busy].map((turn) => turn.result()));
    await fleet.firstEffect('0/2');

    // A machine that dies closes no connection.
    const heal = address.partition();
    await primary.kill();
    expect(countEffects(fleet, labels.flat())).toContain(0);
    fleet.release('go');
    await standby.promote();
    address.moveTo(portOf(standby.url));
    heal();
    // This would fail if it waited on a connection to the old server until its statement timed out.
    await fleet.client.approve(id, { by });

    expect(new Set((await results).map(({ status }) => status))).toEqual(new Set(['completed']));
    expect(new Set(countEffects(fleet, ['running', 'waiting', ...labels.flat()]))).toEqual(new Set([1]));
    expect([running, ...busy].map((turn) => turn.results().map(({ text }) => text))).toEqual(
      [['running'], ...labels].map((steps) => steps.map((label) => `did ${label}`)),
    );
    expect(await countDoubts(fleet)).toBe(0);
    expect(worker.running).toBe(true);
    expect(await fleet.client.verifyAudit()).toMatchObject({ intact: true });
  });

  test('when a worker is parted from Postgres for longer than a lease', async () => {
    const { fleet, postgres, approve, expectEachOnce } = await startBehindLinks();
    const heal = postgres.partition();
    fleet.release('go');
    await Promise.all([approve(), untilPast(fromNow(pastLeaseMilliseconds))]);
    expect(countEffects(fleet, ['next', 'waiting'])).toEqual([0, 0]);
    heal();
    await expectEachOnce();
  });

  test('when it is parted from Temporal, and another worker is given its work', async () => {
    const { fleet, temporal, running, waiting, approve, expectEachOnce } = await startBehindLinks();
    const heal = temporal.partition();
    const [other, { workflow }] = await Promise.all([fleet.spawn(), fleet.temporal()]);
    await approve();
    await until(async () => {
      const { raw } = await workflow.getHandle(running.id).describe();
      return raw.pendingActivities?.some(({ attempt, lastStartedTime }) => attempt > 1 && lastStartedTime);
    }, 'the other worker to be given the running call');
    await untilPast(fromNow(3000));
    fleet.release('go');
    await Promise.all([running.result(), waiting.result()]);
    heal();
    await other.kill('SIGTERM');
    await expectEachOnce();
    expect(await countDoubts(fleet)).toBe(0);
  });

  test('when it is parted from both, and what it sent arrives after another worker has gone on', async () => {
    const { fleet, postgres, temporal, running, waiting, approve, expectEachOnce } = await startBehindLinks();
    const healPostgres = postgres.partition();
    // It is still given the decision, so its statements about that call are among those that come late.
    await approve();
    const healTemporal = temporal.partition();
    const other = await fleet.spawn();
    await fleet.waiting(running, 'in-doubt');
    await waiting.result();
    expect(fleet.effects('waiting')).toMatchObject([{ pid: other.pid }]);
    fleet.release('go');
    healPostgres();
    healTemporal();
    await running.result();
    await other.kill('SIGTERM');
    await expectEachOnce();
  });
});
