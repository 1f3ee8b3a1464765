// The time from SIGKILL of a worker until its call is started again (idempotent) or is in doubt (mutating), with
// another worker already polling. Each call is crashed three times running. Usage: node bench/takeover.mjs [rounds]
import { setTimeout as sleep } from 'node:timers/promises';
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url);
const { startCluster } = await jiti.import('../test/chaos/cluster.ts');
const { runCleanups } = await jiti.import('../test/support/cleanup.ts');
const { removeDeveloperSettings } = await jiti.import('../test/support/developer-settings.ts');
const { until } = await jiti.import('../test/support/until.ts');

const targetSeconds = 15;
const crashes = [1, 2, 3];
const rounds = Number(process.argv[2] ?? 3);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`Give a number of rounds, not "${process.argv[2]}".`);

removeDeveloperSettings(process.env);
try {
  const cluster = await startCluster({ workers: 2, reply });
  const rows = [];
  for (const kind of ['idempotent', 'mutating']) {
    const samples = [];
    for (let round = 0; round < rounds; round++) samples.push(await crashRepeatedly(cluster, kind, round));
    for (const crash of crashes) {
      const seconds = samples.map((sample) => sample[crash - 1]).sort((first, second) => first - second);
      const until = kind === 'mutating' ? 'in doubt' : 'started again';
      rows.push({ call: kind, until, crash, 'median s': seconds[rounds >> 1], 'worst s': seconds.at(-1) });
    }
  }
  console.table(rows);
  const isMet = rows.every((row) => row['worst s'] <= targetSeconds);
  console.log(`The target of ${targetSeconds} s is ${isMet ? 'met' : 'missed'}, over ${rounds} rounds.`);
  process.exitCode = isMet ? 0 : 1;
} finally {
  await runCleanups();
}

function reply({ messages: [{ text: label }] }) {
  return { calls: [{ name: label.split(' ')[0], input: { label, amount: 1, takes: 3_600_000 } }] };
}

async function crashRepeatedly({ client, seats, read }, kind, round) {
  const label = `${kind} ${round}`;
  const start = (number) =>
    until(() => read().filter((entry) => entry.type === 'start' && entry.label === label)[number - 1], 'a start');
  const turn = await client.start({ agent: 'waiting', message: label });
  const seconds = [];
  for (const crash of crashes) {
    const { pid, key } = await start(crash);
    // Kills fall at different points between two heartbeats.
    await sleep((2000 + 700 * (3 * round + crash)) % 4000);
    const killedAt = Date.now();
    const replaced = seats.find(({ worker }) => worker.pid === pid).replace('SIGKILL');
    const doubt = () =>
      until(async () => (await client.call(key)).status === 'in-doubt' && { at: Date.now() }, 'doubt');
    const { at } = await (kind === 'mutating' ? doubt() : start(crash + 1));
    seconds.push(Math.round((at - killedAt) / 100) / 10);
    await replaced;
    if (kind === 'mutating') await client.resolve(key, { by: 'operator', happened: false });
  }
  await turn.cancel();
  return seconds;
}
