import { CountersignError, quote } from '../../core/base/errors.js';
import { parseOptions } from '../../core/base/options.js';
import { nearestNames } from '../../core/base/text.js';
import type { ParsedConfig } from '../../core/define/config.js';
import { resolveToolName } from '../../core/define/tool-names.js';
import { type StartOptions, type SubmitOptions, startSchema, submitSchema } from '../../core/ledger/records/turn.js';
import { readJson } from '../input/read-json.js';
import { readText } from '../input/read-text.js';
import { missingConfig } from '../project/find-config.js';
import { attach } from './attach.js';
import type { RunFlags } from './flags.js';

/** What to start, checked before anything is recorded. */
export async function buildRequest(
  argument: string | undefined,
  flags: RunFlags,
  config: ParsedConfig | undefined,
): Promise<StartOptions> {
  const { turn: turnId, tenant, requestedBy, ifBusy, conversation: conversationId } = flags;
  const agent = chooseAgent(flags.agent, config, 'Choose one, or add --no-worker if another worker has it.');
  const data = await readJson(flags.data, '--data');
  const { message, attachments } = await attach(await readMessage(argument, turnId), flags.attach, agent, config);
  const request = { agent, message, attachments, conversationId, turnId, tenant, data, requestedBy, ifBusy };
  parseOptions(startSchema, request, 'The turn');
  return request;
}

/** What to submit, checked before anything is recorded. */
export async function buildCall(
  tool: string,
  argument: string | undefined,
  flags: RunFlags,
  config: ParsedConfig | undefined,
): Promise<SubmitOptions> {
  const { turn: turnId, tenant, requestedBy, conversation: conversationId } = flags;
  const agent = chooseAgent(flags.agent, config, 'Choose one, or add --no-worker if another worker has it.');
  const [input, data] = [await readJson(argument, 'The input'), await readJson(flags.data, '--data')];
  const request = { agent, tool, input, conversationId, turnId, tenant, data, requestedBy };
  parseOptions(submitSchema, request, 'The call');
  const tools = config?.agents.find(({ name }) => name === agent)?.tools ?? [];
  // With a turn's id, this may only be following a call that a program has made.
  if (resolveToolName(tool, tools)?.runsIn && turnId === undefined && !flags.detach) {
    const message = `The tool ${quote(tool)} has runsIn: 'caller', so only a program that has its function can run it. Call it there, with governTool.`;
    throw new CountersignError('invalid_argument', message);
  }
  return request;
}

async function readMessage(argument: string | undefined, turnId: string | undefined): Promise<string> {
  if (argument !== undefined && argument !== '-') return argument;
  const text = argument === undefined && process.stdin.isTTY ? '' : await readText(process.stdin, 'The message');
  if (text.trim() !== '') return text.replace(/\r?\n$/, '');
  if (turnId !== undefined && argument === undefined) {
    throw new CountersignError('not_found', `There is no turn ${quote(turnId)}. Check the id, or add a message.`);
  }
  throw new CountersignError('invalid_argument', 'There is no message. Give it as an argument, or on standard input.');
}

export function chooseAgent(name: string | undefined, config: ParsedConfig | undefined, otherwise: string): string {
  if (config === undefined) {
    if (name === undefined) throw missingConfig();
    return name;
  }
  const names = config.agents.map((agent) => agent.name);
  const chosen = name ?? (names.length === 1 ? names[0] : undefined);
  if (chosen !== undefined && names.includes(chosen)) return chosen;
  const list = names.map(quote).join(', ');
  if (name === undefined) {
    throw new CountersignError('invalid_argument', `The config has several agents: ${list}. Choose one with --agent.`);
  }
  const [nearest] = nearestNames(name, names);
  const remedy = nearest ? `Did you mean ${quote(nearest)}?` : otherwise;
  throw new CountersignError('invalid_argument', `The config has no agent ${quote(name)}, only ${list}. ${remedy}`);
}
