import type { Call } from '../../client/calls/call-view.js';
import { safeJson } from '../../core/base/safe-json.js';
import { shorten } from '../../core/base/text.js';
import { findChangedValue } from '../../core/ledger/call/input-changes.js';
import { numbersOptions } from '../../core/ledger/records/interactions.js';
import { type CallResult, describeFile } from '../../core/ledger/records/messages.js';
import { describeSource, labelSource } from '../../core/ledger/records/value-source.js';
import { describeDenials, describeRequirement } from '../../server/display/requirement.js';
import { fields, localTime, table } from './layout.js';
import { commandLine, safeBlock, safeLine } from './safe-text.js';

/** All that whoever decides on a call needs to know. Its input is whole, however long. */
export function describeCall(call: Call): string {
  const { id, tool, status, title, preview, originalInput, input, result, origin, question } = call;
  const details = fields({
    Title: title === tool ? undefined : title,
    Finding: describeDenials(call),
    Unchecked: call.uncheckedSince && `since ${localTime(call.uncheckedSince)}; it will be tried again`,
    Reason: call.reason,
    'Waits for callback': call.callback,
    Agent: call.agent,
    Turn: call.turnId,
    'Sub-action of': call.parentId,
    Undoes: call.undoes,
    Undo: call.undoTurnId && `${call.undone ? 'done' : 'not done yet'}; begun in turn ${call.undoTurnId}`,
    'Delegated by': origin && `${origin.agents.join(' > ')}, in call ${origin.callId}`,
    'First turn': origin?.rootTurnId,
    Tenant: call.tenant,
    Effect: call.effect,
    Needs: call.requires?.map(describeRequirement).join(', and '),
    'Approved by': call.approvals.map(({ by }) => by).join(', '),
    'Edited by': call.editedBy,
    'Runs at': call.runAt && localTime(call.runAt),
    'Earlier start': call.moves?.map(({ by, runAt }) => `${by} asks for ${runAt && localTime(runAt)}`).join(', '),
    'Not after': call.notAfter && localTime(call.notAfter),
    Expires: call.expiresAt && localTime(call.expiresAt),
    'Input hash': call.inputHash,
  });
  const isParsed = isChangedByParsing(call);
  const sections = {
    Preview: preview?.text,
    Diff: preview?.diff,
    'Input before the edit': originalInput === undefined ? undefined : safeJson(originalInput, 2),
    'Input as given': isParsed ? safeJson(call.givenInput, 2) : undefined,
    [isParsed ? 'Input as it runs' : 'Input']: safeJson(input, 2),
    Sources: call.sources?.map((source) => safeLine(`${labelSource(source)}: ${describeSource(source)}`)).join('\n'),
    [`The user has said since (${call.saidSince?.count})`]: call.saidSince && listSaid(call.saidSince),
    Question: question?.text,
    [question?.strict ? 'Options (choose one)' : 'Options']: question?.options && listOptions(question.options),
    Result: result && describeResult(result),
  };
  const blocks = Object.entries(sections).flatMap(([name, text]) => (text ? `  ${name}\n${safeBlock(text)}` : []));
  return [safeLine(`Call ${id}: ${tool}, ${status}`), details, ...blocks].join('\n');
}

export function isChangedByParsing({ givenInput, input }: Call): boolean {
  return findChangedValue(givenInput, input) !== undefined;
}

// Each is one line, so that no message can pass for two, or for someone else's.
function listSaid({ count, messages }: NonNullable<Call['saidSince']>): string {
  const left = count > messages.length ? [`(${count - messages.length} earlier ones are in the conversation)`] : [];
  const lines = messages.map(({ text, by = 'User', at }) =>
    safeLine(`${by}${at ? `, ${localTime(at)}` : ''}: ${text}`),
  );
  return [...left, ...lines].join('\n');
}

function listOptions(options: readonly string[]): string {
  const isNumbered = numbersOptions(options);
  return options.map((option, index) => `${isNumbered ? `${index + 1}.` : '-'} ${safeLine(option)}`).join('\n');
}

/** The commands that would move a waiting call on. */
export function suggestCommands(call: Call): string[] {
  const { id, status, inputHash, attempts, reason = '', requires = [] } = call;
  const roles = [...new Set(requires.flatMap(({ roles }) => roles?.[0] ?? []))].flatMap((role) => ['--role', role]);
  const reject = commandLine('reject', id);
  switch (status) {
    case 'awaiting-approval': {
      const shown = [`--shown-reason=${reason}`, `--shown-messages=${call.saidSince?.count ?? 0}`];
      const approve = ['approve', id, '--input-hash', inputHash, ...shown, ...roles];
      const edit = commandLine(...approve, '--edit', '@edited.json', '--edited-from', 'givenInput');
      return [commandLine(...approve), ...(attempts === 0 && isChangedByParsing(call) ? [edit] : []), reject];
    }
    case 'ready':
    case 'paused':
      return [reject];
    case 'scheduled':
      return [commandLine('reschedule', id, '--at', 'in 2h'), reject];
    case 'awaiting-answer':
      return [commandLine('answer', id, 'your answer', '--attempt', String(attempts)), reject];
    case 'awaiting-callback':
      return [commandLine('callback', id, call.callback ?? '', '--payload', '@payload.json'), reject];
    case 'in-doubt':
      return [
        commandLine(
          'resolve',
          id,
          '--happened',
          ...(call.denials ? ['--overrule'] : []),
          '--attempt',
          String(attempts),
          ...roles,
        ),
        commandLine('resolve', id, '--not-happened', '--attempt', String(attempts), ...roles),
      ];
    default:
      return [];
  }
}

export function describeCallWithCommands(call: Call): string {
  const commands = suggestCommands(call).map((command) => `  ${command}`);
  return [describeCall(call), ...(commands.length > 0 ? ['To decide:', ...commands] : [])].join('\n');
}

const maxListedInputCharacters = 100;

export function tableOfCalls(calls: readonly Call[]): string {
  const rows = calls.map(({ id, status, agent, tool, runAt, input, parentId, origin, question, saidSince }) => {
    const text = safeJson(input);
    // A long input is left out and not cut, since a reader could take its start for all of it.
    const shown = text.length <= maxListedInputCharacters ? text : `(${text.length} characters: use show)`;
    const agents = [...(origin?.agents ?? []), agent].join(' > ');
    const asked = question && shorten(question.text, maxListedInputCharacters);
    const said = saidSince && String(saidSince.count);
    return [id, status, agents, tool, parentId ?? origin?.callId, runAt && localTime(runAt), asked, said, shown];
  });
  return table(['CALL', 'STATUS', 'AGENT', 'TOOL', 'PART OF', 'RUNS AT', 'QUESTION', 'SAID SINCE', 'INPUT'], rows);
}

function describeResult(result: CallResult): string {
  if (result.type === 'error') return `${result.error} (${result.code})`;
  if (result.type === 'blocks') {
    return result.blocks.map((block) => (block.type === 'text' ? block.text : `[${describeFile(block)}]`)).join('\n');
  }
  return result.type === 'text' ? result.text : safeJson(result.value, 2);
}
