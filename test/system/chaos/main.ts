import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError, Option } from 'commander';
import { runCleanups } from '../../support/cleanup.js';
import { removeDeveloperSettings } from '../../support/developer-settings.js';
import { rules } from './patches.mjs';
import { runChaos } from './run.js';

const atLeast = (least: number) => (text: string) => {
  if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Give a whole number of at least ${least}.`);
};

const command = new Command('npm run chaos --')
  .option('--turns <number>', 'turns to run, at least', atLeast(1), 1000)
  .option('--faults <number>', 'faults to inflict', atLeast(1), 200)
  .option('--workers <number>', 'worker processes', atLeast(2), 4)
  .option('--seed <number>', 'the seed of an earlier run', atLeast(0))
  .option('--config <json>', "added to each worker's config", (text) => JSON.parse(text))
  .option('--inline-reads', 'give every agent inlineReads, and begin more turns with reads')
  .option('--signed', 'accept only signed decisions, and send some that are not')
  .option('--short-turns', 'give most turns only one call, for a long run on a small machine')
  .addOption(new Option('--without <rule>', 'patch a rule out, to see the checker fail').choices(Object.keys(rules)))
  .parse();
const options = { seed: randomInt(2 ** 31), ...command.opts() };
if (options.faults > options.turns)
  command.error('Each fault needs a turn to fall on. Lower --faults, or raise --turns.');

removeDeveloperSettings(process.env);
// For Temporal. On a busy machine, Go's idle threads spin on time that the workers could use.
process.env.GOMAXPROCS = '1';
console.log(`Seed ${options.seed}`);
try {
  const { figures, violations, evidence } = await runChaos({ ...options, log: console.log });
  console.log(`\n${evidence}\n`);
  for (const [name, figure] of Object.entries(figures)) console.log(`${String(figure).padStart(7)}  ${name}`);
  for (const { rule, subject, detail } of violations) console.log(`${rule}: ${subject}: ${detail}`);
  console.log(`\n${violations.length} violations with seed ${options.seed}`);
  process.exitCode = violations.length === 0 ? 0 : 1;
} finally {
  await runCleanups();
}
