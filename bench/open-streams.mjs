// What open event streams cost one server. Each follows a parked turn of its own. Then every call is approved, and each
// stream must bring the whole record of its turn over the connection that it began with.
import { setTimeout as sleep } from 'node:timers/promises';
import { serveApi, timeInbox } from './support/api.mjs';
import { startModel } from './support/children.mjs';
import { deploy } from './support/deployment.mjs';
import { inLanes } from './support/lanes.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, progress, verdict } from './support/report.mjs';
import { runCleanups, startServers, until } from './support/servers.mjs';
import { answerFor } from './support/task.mjs';

// The idle time covers a heartbeat, at which every stream's credential is checked again.
const options = readOptions({ streams: 1000, 'idle-seconds': 16 });
/** The client's pool, and one for LISTEN. */
const maxConnections = 6;
const sampleEveryMs = 250;
const pageRounds = 50;
const count = (number) => number.toLocaleString('en');

try {
  const [servers, model] = await Promise.all([startServers(), startModel()]);
  const deployment = await deploy(servers, 'streams', model.env);
  const { client, park } = deployment;
  const server = await serveApi(deployment);
  progress('Parking turns');
  const parked = await inLanes(options.streams, 8, async () => {
    const { id: turnId } = await park('approved');
    return until(async () => (await client.waiting({ turnId }))[0], 'a waiting call');
  });

  const reader = await server.signIn();
  const timePages = async () =>
    median(await inLanes(pageRounds, 1, () => timeInbox(reader, {}, Math.min(100, parked.length))));
  await timePages();
  const before = { pageMs: await timePages(), ...(await server.status()) };

  progress('Opening streams');
  const stopSampling = sampleConnections(deployment);
  let opened = 0;
  const listener = await server.signIn({}, (url, init) => {
    // A client goes on through any outage, which would hide a stream that the server dropped.
    opened++;
    return fetch(url, init);
  });
  const streams = await inLanes(parked.length, 32, (index) => follow(listener, parked[index].turnId));
  const idleFrom = await server.status();
  await sleep(1000 * options['idle-seconds']);
  const idle = { ...(await server.status()), pageMs: await timePages() };

  progress('Approving');
  await inLanes(parked.length, 8, async (index) => {
    const { id, inputHash } = parked[index];
    await client.approve(id, { by: 'bench', inputHash });
    await streams[index].ended;
  });
  const connections = await stopSampling();
  const whole = (await inLanes(streams.length, 4, (index) => isWhole(client, streams[index]))).filter(Boolean).length;

  console.log(`${servers.machine}, Node ${process.version}.`);
  const cpuShare = (idle.cpuMs - idleFrom.cpuMs) / (1000 * options['idle-seconds']);
  printTable(
    ['', 'No stream', `${count(streams.length)} streams`, 'Target'],
    [
      [
        'Most connections to Postgres',
        '',
        connections,
        `at most ${maxConnections}, ${verdict(connections > 0 && connections <= maxConnections)}`,
      ],
      ['Streams that brought every event', '', count(whole), `all, ${verdict(whole === streams.length)}`],
      ['Reconnections', '', count(opened - streams.length), `0, ${verdict(opened === streams.length)}`],
      ["The server's resident memory, MB", figure(before.megabytes), figure(idle.megabytes), ''],
      ['Its share of one core while they wait', '', `${figure(100 * cpuShare)}%`, ''],
      [`The inbox's first page, median of ${pageRounds}, ms`, figure(before.pageMs), figure(idle.pageMs), ''],
    ],
  );
} finally {
  await runCleanups();
}

/** Resolves once the stream has brought its first event. */
async function follow(api, turnId) {
  const stream = api.stream('GET /v1/turns/{turnId}/events', { turnId });
  const events = [(await stream.next()).value];
  const readRest = async () => {
    for await (const event of stream) if (events.push(event) && event.type === 'turn.ended') return;
  };
  return { turnId, events, ended: readRest() };
}

async function isWhole(client, { turnId, events }) {
  // Deltas are not on the record, and have no dot in their type.
  const typesOf = (list) => list.flatMap(({ type }) => (type.includes('.') ? type : [])).join();
  const recorded = (await client.audit({ turnId })).events;
  return typesOf(events) === typesOf(recorded) && events.at(-1).data.result.text === answerFor(turnId);
}

/** Gives a function that stops the sampling, and resolves to the highest count. */
function sampleConnections({ sql }) {
  let isStopped = false;
  const sample = async () => {
    let most = 0;
    for (; !isStopped; await sleep(sampleEveryMs)) {
      const [row] = await sql("select count(*)::integer from pg_stat_activity where application_name = 'api'");
      most = Math.max(most, row.count);
    }
    return most;
  };
  const sampled = sample();
  return () => {
    isStopped = true;
    return sampled;
  };
}
