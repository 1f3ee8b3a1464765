import { type Command, Option } from 'commander';
import { CountersignError } from '../../core/base/errors.js';
import { type DecisionFlags, decisionCommand, sendDecision } from '../decide.js';
import { readJson } from '../input/read-json.js';
import { examples, parseCount } from '../options.js';

interface Flags extends DecisionFlags {
  happened?: true;
  notHappened?: true;
  overrule?: true;
  result?: string;
  attempt?: number;
}

export function resolve(program: Command): void {
  const notHappened = new Option('--not-happened', 'it did not and no longer can, so the call may run again');
  decisionCommand(program, 'resolve')
    .description('say whether a call in doubt took effect')
    .option('--happened', 'it took effect')
    .addOption(notHappened.conflicts(['happened', 'result', 'overrule']))
    .option('--overrule', 'it took effect, although someone has found that it did not')
    .option('--result <json|@file>', 'what the model is told, if it took effect')
    .option('--attempt <number>', 'which doubt, as `show` gives it; needed from the second on', parseCount)
    .addHelpText(
      'after',
      examples(`countersign resolve CALL --happened --result '{"id": 7}'`, 'countersign resolve CALL --not-happened'),
    )
    .action(async (callId: string, flags: Flags) => {
      if (!flags.happened && !flags.notHappened) {
        throw new CountersignError('invalid_argument', 'Say what became of the call: --happened or --not-happened.');
      }
      const outcome = {
        happened: flags.happened === true,
        overrule: flags.overrule,
        attempt: flags.attempt,
        result: await readJson(flags.result, '--result'),
      };
      await sendDecision(callId, flags, (client, options) => client.resolve(callId, { ...options, ...outcome }));
    });
}
