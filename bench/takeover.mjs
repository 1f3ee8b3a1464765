// The time from SIGKILL of a worker until its call is started again (idempotent) or is in doubt (mutating), with
// another worker already polling. Each call is crashed three times running.
import { setTimeout as sleep } from 'node:timers/promises';
import { readOptions } from './support/options.mjs';
import { printTable, spread, verdict } from './support/report.mjs';
import { fromTests, runCleanups, until } from './support/servers.mjs';

const { startCluster } = await fromTests('system/chaos/cluster');

const targetSeconds = 15;
const crashes = [1, 2, 3];
const { rounds } = readOptions({ rounds: 3 });

try {
  const cluster = await startCluster({ workers: 2, reply });
  const rows = [];
  for (const kind of ['idempotent', 'mutating']) {
    const samples = [];
    for (let round = 0; round < rounds; round++) samples.push(await crashRepeatedly(cluster, kind, round));
    for (const crash of crashes) {
      const seconds = samples.map((sample) => sample[crash - 1]);
      const outcome = kind === 'mutating' ? 'in doubt' : 'started again';
      rows.push([kind, outcome, crash, spread(seconds), verdict(Math.max(...seconds) <= targetSeconds)]);
    }
  }
  printTable(['Call', 'Until it is', 'Crash', 'Median (lowest–highest), s', `Within ${targetSeconds} s`], rows);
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
    if (kind === 'mutating') await client.resolve(key, { by: 'operator', happened: false, attempt: crash });
  }
  await turn.cancel();
  return seconds;
}
