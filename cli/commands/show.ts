import type { Command } from 'commander';
import type { Call } from '../../client/call-view.js';
import type { Client } from '../../client/client.js';
import type { TurnDescription } from '../../client/turn.js';
import { CountersignError, quote } from '../../core/errors.js';
import { describeReceipt } from '../decide.js';
import { examples, jsonOption } from '../options.js';
import { describeCallWithCommands, tableOfCalls } from '../terminal/describe-call.js';
import { fields, localTime } from '../terminal/layout.js';
import { printData } from '../terminal/output.js';
import { safeBlock, safeLine } from '../terminal/safe-text.js';
import { unlessNotFound, withClient } from '../with-client.js';

export function show(program: Command): void {
  program
    .command('show')
    .description('show a turn, a call with its whole input, or what became of a decision')
    .argument('<id>', 'the id of a turn, a call or a decision')
    .addOption(jsonOption())
    .addHelpText('after', examples('countersign show CALL', 'countersign show TURN --json'))
    .action((id: string) => withClient((client) => showById(client, id)));
}

// Calls come first: anyone who starts a turn chooses its id, and must not be able to hide a call behind it.
async function showById(client: Client, id: string): Promise<void> {
  const call = await unlessNotFound(client.call(id));
  if (call !== undefined) return printData(call, () => describeCallWithCommands(call));
  const turn = await unlessNotFound(client.turn(id).describe());
  if (turn !== undefined) {
    const calls = await client.turn(id).calls();
    return printData({ ...turn, calls }, () => describeTurn(turn, calls));
  }
  const receipt = await client.receipt(id);
  if (receipt !== undefined) return printData(receipt, () => describeReceipt(receipt));
  throw new CountersignError('not_found', `There is no turn, call or decision ${quote(id)}. Check the id.`);
}

function describeTurn(turn: TurnDescription, calls: Call[]): string {
  const { id, status, usage, result } = turn;
  const details = fields({
    Notice: turn.notice,
    Error: result?.error,
    Agent: turn.agent,
    Conversation: turn.conversationId,
    Tenant: turn.tenant,
    'Requested by': turn.requestedBy,
    Started: localTime(turn.createdAt),
    Ended: turn.endedAt && localTime(turn.endedAt),
    Steps: String(turn.steps),
    Tokens: `${usage.inputTokens} in, ${usage.outputTokens} out`,
  });
  const lines = [safeLine(`Turn ${id}: ${status}`), details, '  Message', safeBlock(turn.message)];
  if (result?.text) lines.push('  Reply', safeBlock(result.text));
  if (calls.length > 0) lines.push('', tableOfCalls(calls));
  return lines.join('\n');
}
