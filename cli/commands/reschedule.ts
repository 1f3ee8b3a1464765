import type { Command } from 'commander';
import { type DecisionFlags, decisionCommand, sendDecision } from '../decide.js';
import { examples } from '../options.js';

export function reschedule(program: Command): void {
  decisionCommand(program, 'reschedule')
    .description('move a call to another time, which does not approve it')
    .requiredOption('--at <time>', "now, 'in 2h', 'tomorrow 09:00', 2030-01-31T09:00Z")
    .addHelpText(
      'after',
      examples("countersign reschedule CALL --at 'in 2h'", 'countersign reschedule CALL --at now --role on-call'),
    )
    .action(async (callId: string, flags: DecisionFlags & { at: string }) => {
      const { readTime } = await import('../input/read-time.js');
      const at = await readTime(flags.at);
      await sendDecision(callId, flags, (client, options) => client.reschedule(callId, { ...options, at }));
    });
}
