// Whether the heaps of a worker and a server stay flat over many turns. Every turn is really run, through the HTTP API.
// One in ten makes a mutating call and one in fifty waits for approval; half are followed as a stream and half by
// waiting for the result; and each conversation has two.
import { join } from 'node:path';
import { ApiClient } from 'countersign/fetch';
import { deployForScale, expectAnswer, expectRefunds, messageFor } from './scale-deployment.mjs';
import { inLanes } from './support/lanes.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, progress, verdict } from './support/report.mjs';
import { runCleanups } from './support/servers.mjs';

// The worker's caches of recent turns and transcripts have limits. Messages of this size fill them in about half the run.
const options = readOptions({ turns: 50_000, bytes: 4000, 'at-once': 24, snapshots: '' });
const samples = 20;
/** Less than a leaked promise and its closure would take. */
const maxBytesPerTurn = 100;
/** What a collection leaves differs by about this much from one to the next. */
const noiseMegabytes = 1;

try {
  const deployment = await deployForScale();
  const processes = { worker: deployment.worker, server: await deployment.startServer() };
  const url = await processes.server.ask('url');
  // Several, since the default rate of one credential is less than a quick machine can send.
  const apis = await inLanes(4, 1, async (index) => {
    const scopes = ['read', 'start', 'decide'];
    const { secret } = await deployment.client.tokens.create({ name: `soak-${index}`, scopes });
    return new ApiClient({ url, token: secret, retries: 0 });
  });
  const pairs = Math.ceil(options.turns / samples / 2);
  const taken = [];
  for (let sample = 0; sample < samples; sample++) {
    await inLanes(pairs, options['at-once'], (index) => converse(apis[index % apis.length], sample * pairs + index));
    const [worker, server] = await Promise.all(Object.values(processes).map(({ ask }) => ask('memory')));
    taken.push({ turns: 2 * pairs * (sample + 1), worker, server });
    progress(`${taken.at(-1).turns} turns. Heaps: ${worker.heap.toFixed(1)} and ${server.heap.toFixed(1)} MB`);
    if (options.snapshots !== '' && (sample + 1) % (samples / 2) === 0)
      for (const [name, { ask }] of Object.entries(processes))
        await ask('snapshot', join(options.snapshots, `${name}-${taken.at(-1).turns}.heapsnapshot`));
  }
  await expectRefunds(deployment, Math.ceil((samples * pairs) / 5));
  report(taken);
} finally {
  await runCleanups();
}

async function converse(api, number) {
  const conversationId = `conversation-${number}`;
  const start = async (turnId, orders) => {
    const message = messageFor(turnId, { ...orders, bytes: options.bytes });
    await api.request('POST /v1/turns', { agent: 'plain', turnId, conversationId, message });
    return turnId;
  };
  const followed = await start(`followed-${number}`, { refunds: number % 5 === 0 ? 1 : 0, isLarge: number % 25 === 0 });
  let status;
  for await (const event of api.stream('GET /v1/turns/{turnId}/events', { turnId: followed })) {
    if (event.type === 'call.awaiting-approval') {
      const { id: callId, inputHash } = await api.request('GET /v1/calls/{callId}', { callId: event.callId });
      await api.request('POST /v1/calls/{callId}/approve', { callId, inputHash });
    }
    if (event.type === 'turn.ended') status = event.data.result.status;
  }
  if (status !== 'completed') throw new Error(`Turn ${followed} is ${status}.`);
  const turnId = await start(`awaited-${number}`);
  expectAnswer(turnId, (await api.request('GET /v1/turns/{turnId}', { turnId, wait: 60 })).result ?? {});
}

function report(taken) {
  const [tenth, half, last] = [samples / 10, samples / 2, samples].map((count) => taken[count - 1]);
  const later = taken.slice(samples / 2 - 1);
  const rows = ['worker', 'server'].flatMap((name) =>
    ['heap', 'resident'].map((kind) => {
      const of = (sample) => sample[name][kind];
      // The median of the slopes between all pairs, which one odd sample does not move.
      const slopes = later.flatMap((first, index) =>
        later.slice(index + 1).map((second) => (of(second) - of(first)) / (second.turns - first.turns)),
      );
      const perTurn = median(slopes) * 1e6;
      const isFlat = perTurn <= maxBytesPerTurn || (perTurn * half.turns) / 1e6 <= noiseMegabytes;
      const sizes = [tenth, half, last].map((sample) => figure(of(sample)));
      const ratio = (of(last) / of(tenth)).toFixed(2);
      return [`The ${name}, ${kind}`, ...sizes, ratio, Math.round(perTurn), kind === 'heap' ? verdict(isFlat) : ''];
    }),
  );
  const columns = [tenth, half, last].map(({ turns }) => `${turns.toLocaleString('en')} turns`);
  printTable(['MB after a collection', ...columns, 'Last ÷ first', 'Bytes a turn in the second half', 'Flat'], rows);
}
