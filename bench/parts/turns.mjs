// Countersign beside the floor and three peers, taking turns on the same servers.
import pg from 'pg';
import { nodeFor, startChild, startModel } from '../support/children.mjs';
import { installPeers, peerVersion } from '../support/peers.mjs';
import { canReadProcessorTime, readProcessorTime } from '../support/processor-time.mjs';
import { median, progress } from '../support/report.mjs';
import { usualTurn } from '../support/task.mjs';

export const contenders = {
  countersign: { title: 'Countersign', script: 'contenders/countersign.mjs' },
  inline: { title: 'Countersign, `inlineReads`', script: 'contenders/countersign.mjs', env: { BENCH_INLINE_READS: 1 } },
  floor: { title: 'The floor', script: 'contenders/floor.mjs' },
  temporal: {
    title: `\`@temporalio/ai-sdk\` ${await peerVersion('@temporalio/ai-sdk')}`,
    script: 'peers/temporal-ai-sdk.mjs',
  },
  langgraph: { title: `LangGraph.js ${await peerVersion('@langchain/langgraph')}`, script: 'peers/langgraph.mjs' },
  dbos: { title: `DBOS ${await peerVersion('@dbos-inc/dbos-sdk')}`, script: 'peers/dbos.mjs' },
};

/** In the order in which they are measured. Load comes first, because its many turns finish the warming up. */
export const turnParts = ['load', 'turn', 'writes', 'approval', 'writes-load', 'slow-model', 'writes-long', 'long'];
export const roundTripsMs = [1, 10];

/** Temporal retries some failures for ever. A contender that takes this long is ended, and the run goes on. */
const maxSampleMs = 120_000;

const isPeer = (name) => contenders[name].script.startsWith('peers/');

function defineColumns({ rounds, steps, 'at-once': atOnce, 'long-steps': longSteps, 'delay-ms': delayMs }) {
  const turn = { title: 'One turn', batch: { ...usualTurn, steps }, rounds: 3 * rounds };
  const load = { title: `${atOnce} at once`, batch: { ...turn.batch, turns: atOnce, atOnce }, rounds };
  const batch = { steps: longSteps, bytes: 4096 };
  const long = { title: `${longSteps} steps of 4 KB`, batch, rounds: Math.ceil(rounds / 2) };
  const withCalls = (column, calls, title) => ({ ...column, title, batch: { ...column.batch, calls } });
  // A peer treats a mutating call as it does a read, so only the pair that has a target runs these long ones again.
  const only = ['countersign', 'floor'];
  return {
    turn,
    load,
    long,
    writes: withCalls(turn, 'writes', 'Mutating calls'),
    approval: withCalls(turn, 'approval', 'Mutating calls and an approval'),
    'writes-load': { ...withCalls(load, 'writes', `Mutating calls, ${load.title}`), only },
    'writes-long': { ...withCalls(long, 'writes', `Mutating calls, ${long.title}`), only },
    'slow-model': { title: `One turn, ${delayMs} ms a reply`, batch: { ...turn.batch, delayMs }, rounds: 1 },
  };
}

export async function measureTurns({ servers, options, save }) {
  const entrants = await enterAll(servers, options);
  const columns = defineColumns(options);
  for (const part of turnParts.filter((name) => options.parts.includes(name))) {
    await save(part, await measure(entrants, columns[part]));
  }
}

/** The model is not behind the proxy: a real one's own delay would hide any other. */
export async function measureNetwork({ servers, options, save }) {
  const proxy = await startChild('support/delaying-proxy.mjs');
  const forward = async (port) => `127.0.0.1:${await proxy.ask('forwardTo', Number(port))}`;
  const postgres = await forward(new URL(servers.postgresUrl).port);
  const temporal = await forward(servers.temporalAddress.split(':')[1]);
  const throughProxy = (url) => Object.assign(new URL(url), { host: postgres }).href;
  const entrants = await enterAll(servers, options, (env) => ({
    COUNTERSIGN_DATABASE_URL: throughProxy(env.COUNTERSIGN_DATABASE_URL),
    TEMPORAL_ADDRESS: temporal,
  }));
  const columns = defineColumns(options);
  for (const delayMs of roundTripsMs) {
    await proxy.ask('setDelay', delayMs);
    const roundTripMs = await timeRoundTrip(throughProxy(servers.postgresUrl));
    for (const part of ['turn', 'approval']) {
      const column = { ...columns[part], title: `${columns[part].title}, ${delayMs} ms away`, rounds: options.rounds };
      await save(`${part}-${delayMs}ms`, { ...(await measure(entrants, column)), roundTripMs });
    }
  }
}

async function enterAll(servers, options, reroute = () => ({})) {
  if (options.only.some(isPeer)) await installPeers();
  const model = await startModel();
  const enter = async (name) => {
    const { env } = await servers.createEnvironment(name);
    const child = await startChild(contenders[name].script, {
      env: { ...env, ...reroute(env), ...contenders[name].env, ...model.env },
      ...nodeFor(name, options),
    });
    return { name, ...child };
  };
  const entrants = await Promise.all(options.only.map(enter));
  progress('Warming up');
  const batch = { ...usualTurn, steps: options.steps, turns: Math.ceil(options['warm-up'] / 2), atOnce: 4 };
  for (const calls of ['reads', 'approval']) {
    await Promise.all(entrants.map(({ ask }) => ask('time', { ...batch, calls })));
  }
  return entrants;
}

async function measure(everyone, { title, batch, rounds, only }) {
  progress(title);
  const entrants = everyone.filter(({ name }) => only?.includes(name) ?? true);
  const [samples, failures, processorMs] = [{}, {}, {}];
  const add = (lists, name, value) => Object.assign(lists, { [name]: [...(lists[name] ?? []), value] });
  for (let round = 0; round < rounds; round++) {
    // The servers are still busy for a moment after a batch, so no contender always follows the same one.
    for (const { name, ask, pid, stop } of round % 2 === 0 ? entrants : entrants.toReversed()) {
      if (failures[name]) continue;
      const timer = setTimeout(stop, maxSampleMs);
      try {
        const before = batch.atOnce && canReadProcessorTime ? readProcessorTime() : undefined;
        add(samples, name, (await ask('time', batch)).milliseconds);
        if (before === undefined) continue;
        const after = readProcessorTime();
        const used = [pid, 'postgres', 'temporal'].map((key) => (after.get(key) - before.get(key)) / batch.turns);
        add(processorMs, name, used);
      } catch (error) {
        if (!isPeer(name)) throw error;
        failures[name] = error.message;
      } finally {
        clearTimeout(timer);
      }
    }
  }
  return { title, samples, failures, processorMs };
}

async function timeRoundTrip(connectionString) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  const samples = [];
  while (samples.length < 25) {
    const start = performance.now();
    await client.query('select 1');
    samples.push(performance.now() - start);
  }
  await client.end();
  return median(samples);
}
