import type { Command } from 'commander';
import { byOption, examples, jsonOption, whoDecides } from '../options.js';
import { printData } from '../terminal/output.js';
import { safeLine } from '../terminal/safe-text.js';
import { unlessNotFound, withClient } from '../with-client.js';

export function cancel(program: Command): void {
  program
    .command('cancel')
    .description('cancel a turn: none of its calls starts after this')
    .argument('<turn>', 'the id of the turn')
    .addOption(byOption())
    .option('--reason <text>', 'why, for the record')
    .addOption(jsonOption())
    .addHelpText('after', examples("countersign cancel TURN --reason 'Asked in error'"))
    .action((turnId: string, { by, reason }: { by?: string; reason?: string }) =>
      withClient(async (client) => {
        const turn = client.turn(turnId);
        await turn.cancel({ by: whoDecides(by), reason });
        // A turn that was started over the wire has no record until a worker takes it up.
        const status = (await unlessNotFound(turn.describe()))?.status ?? 'ending';
        printData({ turnId, status }, () => safeLine(`Turn ${turnId} ${describeStatus(status)}.`));
      }),
    );
}

function describeStatus(status: string): string {
  if (status === 'ending') return 'is cancelled, and ends when its running calls have stopped';
  return status === 'cancelled' ? 'is cancelled' : `had already ended (${status}), and stays as it is`;
}
