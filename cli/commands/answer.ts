import type { Command } from 'commander';
import { type DecisionFlags, decisionCommand, sendDecision } from '../decide.js';
import { examples, parseCount } from '../options.js';

export function answer(program: Command): void {
  decisionCommand(program, 'answer')
    .description("answer a tool's question")
    .argument('<text>', 'the answer, which the tool is given and may pass to the model')
    .option('--attempt <number>', 'which question, as `show` gives it; needed from the second on', parseCount)
    .addHelpText('after', examples("countersign answer CALL 'The billing address'"))
    .action((callId: string, text: string, flags: DecisionFlags & { attempt?: number }) =>
      sendDecision(callId, flags, (client, options) =>
        client.answer(callId, { ...options, text, attempt: flags.attempt }),
      ),
    );
}
