// Measures every speed target, each as a ratio of two things timed side by side. docs/performance.md has the method.
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { measureActions } from './parts/actions.mjs';
import { measureDeferred } from './parts/deferred.mjs';
import { measureSignal } from './parts/signal.mjs';
import { measureStart } from './parts/start.mjs';
import { contenders, measureNetwork, measureTurns, turnParts } from './parts/turns.mjs';
import { drawChart } from './report/chart.mjs';
import { printTables } from './report/tables.mjs';
import { printTargets } from './report/targets.mjs';
import { readOptions } from './support/options.mjs';
import { findNode } from './support/peers.mjs';
import { median, progress } from './support/report.mjs';
import { runCleanups, startServers } from './support/servers.mjs';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Each group has fresh servers, so that what one leaves behind does not slow the next. */
const groups = [
  [turnParts, measureTurns],
  [['signal'], measureSignal],
  [['start'], measureStart],
  [['actions'], measureActions],
  [['deferred'], measureDeferred],
  [['network'], measureNetwork],
];

const options = readOptions({
  parts: groups.flatMap(([parts]) => parts),
  only: Object.keys(contenders),
  rounds: 2,
  'warm-up': 8,
  steps: 10,
  'at-once': 32,
  'long-steps': 200,
  'delay-ms': 500,
  'reply-ms': 5000,
  deferred: 1000,
  results: path('results.json'),
  chart: path('../docs/comparison.svg'),
  node: '',
  profile: '',
});
options.node ||= await findNode();
const nodeVersion = (await execa(options.node, ['--version'])).stdout;
const results = await openResults();

for (const [parts, measure] of groups) {
  if (!parts.some((part) => options.parts.includes(part))) continue;
  try {
    const servers = await startServers();
    results.machine = `${servers.machine}, Node ${nodeVersion}`;
    await measure({ servers, options, save });
  } catch (error) {
    console.error(`${measure.name} failed. The other parts go on.`, error);
    process.exitCode = 1;
  } finally {
    await runCleanups();
  }
}

console.log(`${results.machine}. Median (lowest–highest).`);
printTables(results.parts);
printTargets(results.parts);
const chart = drawChart(results.parts);
if (chart !== undefined) await writeFile(options.chart, chart);
progress(`The samples are in ${options.results}${chart === undefined ? '' : `, and the chart is ${options.chart}`}`);

/** Parts that were measured before, with the same build and the same Node, stay until they are measured again. */
async function openResults() {
  const build = `${JSON.parse(await readFile(path('../dist/.build.json'), 'utf8')).inputs} ${nodeVersion}`;
  const earlier = await readFile(options.results, 'utf8').then(JSON.parse, () => undefined);
  if (earlier?.build !== build) return { build, parts: {} };
  progress(`Adding to ${options.results}, which has ${Object.keys(earlier.parts).join(', ')}`);
  return earlier;
}

async function save(name, part) {
  results.parts[name] = part;
  await writeFile(options.results, JSON.stringify(results));
  const medians = Object.entries(part.samples).map(([side, samples]) => `${side} ${Math.round(median(samples))}`);
  progress(`${name}: ${medians.join(', ')}`);
}
