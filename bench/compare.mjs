// Countersign beside the floor and three peers, taking turns on the same servers. docs/performance.md has the method.
import { execa } from 'execa';
import { startChild, startModel } from './support/children.mjs';
import { readOptions } from './support/options.mjs';
import { findNode, installPeers, peerVersion } from './support/peers.mjs';
import { canReadProcessorTime, readProcessorTime } from './support/processor-time.mjs';
import { figure, median, printTable, progress, spread, verdict } from './support/report.mjs';
import { runCleanups, startServers } from './support/servers.mjs';
import { usualTurn } from './support/task.mjs';

const contenders = {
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

const options = readOptions({
  only: Object.keys(contenders),
  columns: ['turn', 'load', 'delay', 'long'],
  rounds: 3,
  'warm-up': 8,
  'at-once': 32,
  'long-steps': 200,
  'delay-ms': 500,
  node: '',
  profile: '',
});
const { rounds, 'at-once': atOnce, 'long-steps': longSteps, 'delay-ms': delayMs } = options;

const columns = {
  turn: { title: 'One turn', unit: 'ms', batch: usualTurn, rounds: 5 * rounds, show: (ms) => ms },
  load: {
    title: `${atOnce} at once`,
    unit: 'turns/s',
    batch: { ...usualTurn, turns: atOnce, atOnce },
    rounds,
    show: (ms) => (1000 * atOnce) / ms,
  },
  delay: {
    title: `One turn, ${delayMs} ms a reply`,
    unit: 's',
    batch: { ...usualTurn, delayMs },
    rounds: Math.ceil(rounds / 3),
    show: (ms) => ms / 1000,
  },
  long: {
    title: `${longSteps} steps of 4 KB`,
    unit: 's',
    batch: { steps: longSteps, bytes: 4096 },
    rounds,
    show: (ms) => ms / 1000,
  },
};

const targets = [
  { ours: 'countersign', theirs: 'floor', text: 'at most 1.3', holds: (ratio) => ratio <= 1.3 },
  { ours: 'countersign', theirs: 'temporal', text: 'at most 0.67', holds: (ratio) => ratio <= 1 / 1.5 },
  { ours: 'inline', theirs: 'langgraph', text: 'under 1', holds: (ratio) => ratio < 1 },
  { ours: 'inline', theirs: 'dbos', text: 'at most 1.3', holds: (ratio) => ratio <= 1.3 },
];

try {
  if (options.only.some((name) => contenders[name].script.startsWith('peers/'))) await installPeers();
  const node = options.node || (await findNode());
  const [servers, model] = await Promise.all([startServers(), startModel()]);
  const entrants = await Promise.all(options.only.map((name) => enter(name, { servers, node, model })));
  progress('Warming up');
  await Promise.all(entrants.map(({ ask }) => ask('time', { ...usualTurn, turns: options['warm-up'], atOnce: 4 })));
  // Load comes first, because its many turns finish the warming up.
  const order = options.columns.toSorted((first, second) => (second === 'load') - (first === 'load'));
  for (const column of order) await measure(entrants, column);
  console.log(`${servers.machine}, Node ${(await execa(node, ['--version'])).stdout}. Median (lowest–highest).`);
  printFigures(entrants);
  printTargets(entrants);
  if (canReadProcessorTime && order.includes('load')) printProcessorTime(entrants);
} finally {
  await runCleanups();
}

async function enter(name, { servers, node, model }) {
  const { title, script, env: own } = contenders[name];
  const { env } = await servers.createEnvironment(name);
  const { ask, pid } = await startChild(script, {
    env: { ...env, ...own, ...model.env },
    execPath: node,
    execArgv: options.profile ? ['--cpu-prof', `--cpu-prof-dir=${options.profile}/${name}`] : [],
  });
  return { name, title, ask, pid, samples: {}, failures: {}, processorTimes: [] };
}

async function measure(entrants, column) {
  const { title, batch, rounds } = columns[column];
  progress(title);
  for (const entrant of entrants) entrant.samples[column] = [];
  for (let round = 0; round < rounds; round++) {
    // The servers are still busy for a moment after a batch, so no contender always follows the same one.
    for (const { name, ask, samples, failures, processorTimes } of round % 2 === 0 ? entrants : entrants.toReversed()) {
      if (failures[column]) continue;
      try {
        const before = column === 'load' && canReadProcessorTime ? readProcessorTime() : undefined;
        samples[column].push((await ask('time', batch)).milliseconds);
        if (before) processorTimes.push({ before, after: readProcessorTime() });
      } catch (error) {
        if (!contenders[name].script.startsWith('peers/')) throw error;
        failures[column] = error.message;
      }
    }
  }
}

function printFigures(entrants) {
  const cell = ({ samples, failures }, column) =>
    failures[column] ? `Failed: ${failures[column]}` : spread(samples[column].map(columns[column].show));
  printTable(
    ['', ...options.columns.map((column) => `${columns[column].title}, ${columns[column].unit}`)],
    entrants.map((entrant) => [entrant.title, ...options.columns.map((column) => cell(entrant, column))]),
  );
}

function printTargets(entrants) {
  const judged = options.columns.filter((column) => column !== 'delay');
  const rows = targets.flatMap(({ text, holds, ...names }) => {
    const [ours, theirs] = [names.ours, names.theirs].map((name) => entrants.find((entrant) => entrant.name === name));
    if (!ours || !theirs) return [];
    const cells = judged.map((column) => {
      if (theirs.failures[column]) return 'no figure';
      const ratio = median(ours.samples[column]) / median(theirs.samples[column]);
      return `${ratio.toFixed(2)}, ${verdict(holds(ratio))}`;
    });
    return [[`${ours.title} ÷ ${theirs.title.replace('The', 'the')}`, text, ...cells]];
  });
  if (rows.length > 0) printTable(['Time taken', 'Target', ...judged.map((column) => columns[column].title)], rows);
}

function printProcessorTime(entrants) {
  const rows = entrants
    .filter(({ failures }) => !failures.load)
    .map(({ title, pid, processorTimes }) => {
      const used = (key) => processorTimes.map(({ before, after }) => (after.get(key) - before.get(key)) / atOnce);
      return [title, ...[pid, 'postgres', 'temporal'].map((key) => figure(median(used(key))))];
    });
  printTable([`Processor time for a turn, ${atOnce} at once, ms`, 'Its own process', 'Postgres', 'Temporal'], rows);
}
