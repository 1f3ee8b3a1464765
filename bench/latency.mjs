// From an approval to the start of its tool, and from a model's token to a listener, with the worker in another
// process. Beside them, a signal to a bare workflow until the start of an activity.
import { setTimeout as sleep } from 'node:timers/promises';
import { startModelServer } from 'countersign/testing';
import { startChild, startModel } from './support/children.mjs';
import { deploy, expectAnswer } from './support/deployment.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, quantile, verdict } from './support/report.mjs';
import { now } from './support/serve.mjs';
import { onCleanup, runCleanups, startServers, until } from './support/servers.mjs';

const { approvals, tokens } = readOptions({ approvals: 40, tokens: 100 });
const warmUpRounds = 5;
/** Lets a workflow finish its last task, so that the signal finds it waiting. */
const settleMs = 50;
const replies = [];

try {
  const writer = await startModelServer({ keepRequests: false, reply: () => replies.shift() });
  onCleanup(() => writer.close());
  const [servers, model] = await Promise.all([startServers(), startModel()]);
  const [deployment, floor] = await Promise.all([
    deploy(servers, 'latency', { ...model.env, BENCH_WRITER_URL: writer.url }),
    servers.createEnvironment('floor').then(({ env }) => startChild('contenders/floor.mjs', { env })),
  ]);

  const [bare, approved] = [[], []];
  for (let round = 0; round < warmUpRounds + approvals; round++) {
    bare.push(await floor.ask('timeSignal', settleMs));
    approved.push(await timeApproval(deployment));
  }
  const rows = [
    row('A bare signal, to the start of an activity', bare.slice(warmUpRounds)),
    row('`client.approve`, to the start of the tool', approved.slice(warmUpRounds), 100),
  ];
  await timeTokens(deployment, 1);
  for (const gapMs of [5, 20, 60]) {
    rows.push(row(`A token every ${gapMs} ms, to a listener`, await timeTokens(deployment, gapMs), 50));
  }
  console.log(`${servers.machine}, Node ${process.version}. ${approvals} signals and ${tokens} tokens a row.`);
  printTable(['From', 'Median, ms', '95th percentile, ms', 'Target for the median'], rows);
} finally {
  await runCleanups();
}

async function timeApproval({ park, client, worker }) {
  const turn = await park('approved');
  const { id, inputHash } = await until(async () => (await client.waiting({ turnId: turn.id }))[0], 'a waiting call');
  await sleep(settleMs);
  const sentAt = now();
  await client.approve(id, { by: 'bench', inputHash });
  await expectAnswer(turn);
  const [[{ at }]] = await worker.ask('starts', [turn.id]);
  return at - sentAt;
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
  const target = targetMs === undefined ? '' : `under ${targetMs}, ${verdict(median(samples) < targetMs)}`;
  return [name, figure(median(samples)), figure(quantile(samples, 0.95)), target];
}
