import { type Command, Option } from 'commander';
import type { EraseReport } from '../../client/erase.js';
import { CountersignError, quote } from '../../core/errors.js';
import { exitCodes } from '../exit.js';
import { byOption, examples, jsonOption, whoDecides } from '../options.js';
import { printData } from '../terminal/output.js';
import { safeLine } from '../terminal/safe-text.js';
import { withDatabase } from '../with-database.js';

interface Flags {
  conversation?: string;
  tenant?: string;
  dryRun?: boolean;
  yes?: boolean;
  by?: string;
}

export function erase(program: Command): void {
  program
    .command('erase')
    .description("erase what was said in a conversation, or in a tenant's; the audit log still verifies")
    .option('--conversation <id>', 'this conversation, with its sub-agents')
    .addOption(new Option('--tenant <tenant>', 'every conversation of this tenant').conflicts('conversation'))
    .option('--dry-run', 'only count')
    .option('--yes', 'erase, which cannot be undone')
    .addOption(byOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('countersign erase --tenant acme --dry-run', 'countersign erase --conversation c-1 --yes'),
    )
    .action(async ({ conversation, tenant, dryRun, yes, by }: Flags) => {
      const subject = conversation ?? tenant;
      if (subject === undefined)
        throw new CountersignError('invalid_argument', 'Say what to erase, with --conversation or --tenant.');
      if (!dryRun && !yes)
        throw new CountersignError(
          'invalid_argument',
          'Erasing cannot be undone. Add --yes, or --dry-run to count first.',
        );
      const { eraseConversation, eraseTenant } = await import('../../client/erase.js');
      const eraseSubject = conversation === undefined ? eraseTenant : eraseConversation;
      const report = await withDatabase((database) => eraseSubject(database, subject, { dryRun, by: whoDecides(by) }));
      printData(report, () => describeReport(report));
      if (report.openCount > 0) process.exitCode = exitCodes.error;
    });
}

function describeReport({ dryRun, conversations, turns, forks, openCount, open }: EraseReport): string {
  return [
    `${dryRun ? 'Would erase' : 'Erased'}. Conversations: ${conversations}. Turns: ${turns}.`,
    conversations + openCount === 0 && 'The tenant has no conversation. Check its spelling.',
    ...forks.map((fork) => safeLine(`Its fork ${quote(fork)} has a copy of its messages. Erase that too.`)),
    openCount > 0 && `Conversations NOT erased: ${openCount}.`,
    ...open.map(({ message }) => `  ${safeLine(message)}`),
    "Temporal keeps each turn's decisions and final text until its namespace's retention has passed, and backups keep all.",
  ]
    .filter(Boolean)
    .join('\n');
}
