// From a model's token to a listener, with the worker in another process.
import { setTimeout as sleep } from 'node:timers/promises';
import { startModelServer } from 'countersign/testing';
import { startModel } from './support/children.mjs';
import { deploy } from './support/deployment.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, quantile, verdict } from './support/report.mjs';
import { now } from './support/serve.mjs';
import { onCleanup, runCleanups, startServers } from './support/servers.mjs';

const { tokens } = readOptions({ tokens: 100 });
const replies = [];

try {
  const writer = await startModelServer({ keepRequests: false, reply: () => replies.shift() });
  onCleanup(() => writer.close());
  const [servers, model] = await Promise.all([startServers(), startModel()]);
  const deployment = await deploy(servers, 'latency', { ...model.env, BENCH_WRITER_URL: writer.url });
  const rows = [];
  await timeTokens(deployment, 1);
  for (const gapMs of [5, 20, 60]) {
    rows.push(row(`A token every ${gapMs} ms, to a listener`, await timeTokens(deployment, gapMs), 50));
  }
  console.log(`${servers.machine}, Node ${process.version}. ${tokens} tokens a row.`);
  printTable(['From', 'Median, ms', '95th percentile, ms', 'Target for the median'], rows);
} finally {
  await runCleanups();
}

async function timeTokens({ client }, gapMs) {
  const sentAt = [];
  async function* text() {
    while (sentAt.length < tokens) {
      sentAt.push(now());
      yield '.';
      await sleep(gapMs);
    }
  }
  replies.push({ text: text() });
  const turn = await client.start({ agent: 'writer', message: 'Write.' });
  const samples = [];
  for await (const { type, data } of turn.events()) {
    if (type === 'text') for (const _token of data.text) samples.push(now() - sentAt[samples.length]);
  }
  if (samples.length !== tokens) throw new Error(`The listener got ${samples.length} of ${tokens} tokens.`);
  return samples;
}

function row(name, samples, targetMs) {
  const target = `under ${targetMs}, ${verdict(median(samples) < targetMs)}`;
  return [name, figure(median(samples)), figure(quantile(samples, 0.95)), target];
}
