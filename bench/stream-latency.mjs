// The time from a model's token, through a worker in another process, to a listener, beside the floor: one query to
// the same Postgres. Usage: node bench/stream-latency.mjs [tokens]
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url);
const { startCluster } = await jiti.import('../test/chaos/cluster.ts');
const { runCleanups } = await jiti.import('../test/support/cleanup.ts');
const { removeDeveloperSettings } = await jiti.import('../test/support/developer-settings.ts');

const targetMs = 50;
const tokens = Number(process.argv[2] ?? 300);
if (!Number.isInteger(tokens) || tokens < 1) throw new Error(`Give a number of tokens, not "${process.argv[2]}".`);

const replies = [];
removeDeveloperSettings(process.env);
try {
  const cluster = await startCluster({ workers: 1, reply: () => replies.shift() });
  await listen(cluster, 10);
  const rows = [];
  for (const gapMs of [5, 20, 60]) rows.push(summarise(`a token every ${gapMs} ms`, await listen(cluster, gapMs)));
  const isMet = rows.every((row) => row['median ms'] < targetMs);
  console.table([...rows, summarise('one query', await query(cluster))]);
  console.log(`The target of ${targetMs} ms at the median is ${isMet ? 'met' : 'missed'}, over ${tokens} tokens.`);
  process.exitCode = isMet ? 0 : 1;
} finally {
  await runCleanups();
}

async function listen(cluster, gapMs) {
  const sentAt = [];
  async function* text() {
    while (sentAt.length < tokens) {
      sentAt.push(performance.now());
      yield '.';
      await sleep(gapMs);
    }
  }
  replies.push({ text: text() });
  const turn = await cluster.client.start({ agent: 'waiting', message: 'Write.' });
  const samples = [];
  for await (const { type, data } of turn.events()) {
    if (type === 'text') for (const _token of data.text) samples.push(performance.now() - sentAt[samples.length]);
  }
  return samples;
}

async function query({ client }) {
  const samples = [];
  while (samples.length < tokens) {
    const startedAt = performance.now();
    await client.pauses();
    samples.push(performance.now() - startedAt);
  }

  return samples;
}

function summarise(name, samples) {
  const sorted = samples.toSorted((first, second) => first - second);
  const at = (share) => Number(sorted[Math.floor(share * sorted.length)].toFixed(2));
  return { name, 'median ms': at(0.5), '95th ms': at(0.95) };
}
