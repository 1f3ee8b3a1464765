import type { Command } from 'commander';
import type { RememberScope } from '../../core/decision.js';
import { type DecisionFlags, decisionCommand, rememberOption, sendDecision } from '../decide.js';
import { readJson } from '../input/read-json.js';
import { examples } from '../options.js';

interface Flags extends DecisionFlags {
  edit?: string;
  at?: string;
  remember?: RememberScope;
}

export function approve(program: Command): void {
  decisionCommand(program, 'approve')
    .description('approve a call, as it is or with an edited input')
    .option('--edit <json|@file>', "the whole input to run in place of the model's")
    .option('--at <time>', "run it then: 'in 2h', 'tomorrow 09:00', 2030-01-31T09:00Z")
    .addOption(rememberOption())
    .addHelpText(
      'after',
      examples(
        'countersign approve CALL --input-hash HASH',
        `countersign approve CALL --edit '{"orderId": "1001", "amount": 120}'`,
        "countersign approve CALL --role finance --at 'tomorrow 09:00'",
      ),
    )
    .action(async (callId: string, flags: Flags) => {
      const editedInput = await readJson(flags.edit, '--edit');
      const at = flags.at === undefined ? undefined : await (await import('../input/read-time.js')).readTime(flags.at);
      await sendDecision(callId, flags, (client, options) =>
        client.approve(callId, { ...options, editedInput, at, remember: flags.remember }),
      );
    });
}
