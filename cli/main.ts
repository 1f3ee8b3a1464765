#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { CountersignError } from '../core/base/errors.js';
import { exit, exitCodes, reportError } from './exit.js';
import { loadEnvFile } from './project/env-file.js';
import { setUpOutput, useJson } from './terminal/output.js';

const overview = `
Examples:
  countersign init                      write a working config
  countersign run "Refund order 1001"   run a turn, and approve its refund
  countersign waiting                   see what waits for a decision

With TEMPORAL_ADDRESS and COUNTERSIGN_DATABASE_URL unset, dev and run start an
embedded stack under .countersign/, and the other commands attach to it.
Settings are also read from .env.

Exit codes: 0 done, 1 other error, 2 bad usage or config, 3 servers not usable,
4 decision refused, 5 turn failed, 6 turn cancelled, 7 turn hit its limit,
8 not found, 9 a check found something, 130 interrupted.`;

setUpOutput();
try {
  await createProgram(await loadCommands()).parseAsync();
} catch (error) {
  process.exitCode = error instanceof CommanderError ? reportUsage(error) : reportError(error);
}
await exit();

type Register = (program: Command) => void;

/** A worker's start is part of every deploy and restart, so it does not wait for the other commands to load. */
async function loadCommands(): Promise<Register[]> {
  if (process.argv[2] === 'worker') return [(await import('./commands/worker.js')).worker];
  return (await import('./commands/index.js')).commands;
}

function createProgram(commands: Register[]): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('countersign')
    .description('Run AI agents whose tool calls matter, and decide on their calls.')
    .version(version)
    .addHelpText('after', overview)
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .hook('preAction', async (_, command) => {
      useJson(command.optsWithGlobals().json === true);
      await loadEnvFile();
    });
  for (const register of commands) register(program);
  return program;
}

function reportUsage({ code, exitCode, message }: CommanderError): number {
  if (exitCode === 0) return exitCodes.done;
  if (code === 'commander.help') return exitCodes.usage;
  // Parsing stopped short, so the options cannot say whether JSON was asked for.
  useJson(process.argv.includes('--json'));
  const cause = message.replace(/^error: /, '').replace(/\.$/, '');
  return reportError(new CountersignError('invalid_argument', `${cause}\nAdd --help for the usage.`));
}
