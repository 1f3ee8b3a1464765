import type { Command } from 'commander';
import { type DecisionFlags, decisionCommand, sendDecision } from '../decide.js';
import { examples } from '../options.js';

export function answer(program: Command): void {
  decisionCommand(program, 'answer')
    .description("answer a tool's question")
    .argument('<text>', 'the answer')
    .addHelpText('after', examples("countersign answer CALL 'The billing address'"))
    .action((callId: string, text: string, flags: DecisionFlags) =>
      sendDecision(callId, flags, (client, options) => client.answer(callId, { ...options, text })),
    );
}
