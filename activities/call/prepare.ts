import { randomUUID } from 'node:crypto';
import { quote } from '../../core/base/errors.js';
import { hashInput } from '../../core/base/hash.js';
import type { Json } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { nearestNames, shorten } from '../../core/base/text.js';
import { resolveToolName } from '../../core/define/tool-names.js';
import { Tracer } from '../../core/define/trace-values.js';
import type { Tool } from '../../core/define/types.js';
import { pagingToolName } from '../../core/ledger/call/output-window.js';
import type { CallContent, RequestedCall } from '../../core/ledger/call/rulings.js';
import { type ErrorResult, errorResult } from '../../core/ledger/records/messages.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { describeInput, previewCall } from './describe-call.js';
import { readFamily, ruleOnCall } from './rule.js';
import { readPassages, refuseMask } from './sources.js';

/** A call as a model or an agentic tool made it. */
export interface MadeCall extends Pick<CallContent, 'undoes' | 'caution'> {
  id: string;
  input: Json;
  wasShownMask?: boolean;
  /** For a sub-action: the call that made it. */
  parentId?: string;
  /** The tool's name as it was written. */
  name: string;
  /** Why its input could not be read. */
  fault?: string;
  /** Set with `fault` when its name could not be read either. */
  malformed?: boolean;
}

type CheckedCall = { id: string; content: CallContent } & ({ tool: Tool } | { error: ErrorResult });

/** Validates calls that were made together, and has each ruled on. */
export async function prepareCalls(active: ActiveTurn, made: readonly MadeCall[]): Promise<RequestedCall[]> {
  // Every input is validated first, because each ruling is shown the call's siblings.
  const checked = await Promise.all(made.map((call) => checkCall(active, call)));
  const calls = checked.map(({ id, content }) => ({ id, ...content }));
  // Undos are made together too, but each may stand below another parent.
  const tracer = made[0]?.undoes === undefined ? new Tracer(() => readPassages(active, made[0])) : undefined;
  const batch = { calls, tracer, family: calls.length > 0 ? await readFamily(active) : undefined };
  return Promise.all(
    checked.map(async (call): Promise<RequestedCall> => {
      if ('error' in call) return call;
      const { id, content, tool } = call;
      const ruling = await ruleOnCall(active, tool, { id, ...content }, batch);
      if (!ruling.mayWait) return { id, content, ruling };
      const preview = await previewCall(active, tool, id, content.input);
      if (preview.fault !== undefined) return { id, content, ruling, error: errorResult(preview.code, preview.fault) };
      return { id, content: { ...content, preview: preview.value }, ruling };
    }),
  );
}

async function checkCall(
  active: ActiveTurn,
  { id, name, input, fault, malformed, wasShownMask, parentId, undoes, caution }: MadeCall,
): Promise<CheckedCall> {
  const inputSalt = randomUUID();
  const refuse = (error: ErrorResult): CheckedCall => {
    const tool = shorten(name, limits.titleCharacters);
    const content = { tool, title: tool, input, inputHash: hashInput(tool, input, inputSalt), inputSalt };
    return { id, error, content: { ...content, undoes, caution, effect: 'read-only', parallel: true, invalid: true } };
  };
  // To anyone else, an internal tool does not exist.
  const tools = active.tools.filter(({ internal }) => !internal || (parentId ?? undoes) !== undefined);
  const tool = resolveToolName(name, tools);
  if (malformed && fault !== undefined) return refuse(errorResult('invalid_input', fault));
  if (tool === undefined) return refuse(errorResult('unknown_tool', describeUnknownTool(tools, name)));
  if (fault !== undefined) return refuse(errorResult('invalid_input', fault));
  const described = await describeInput(active, tool, input, inputSalt);
  if ('error' in described) return refuse(described);
  const maySave = described.effect !== 'read-only' && !tool.restoresSecrets;
  // A tool that restores secrets looks for masks in the transcript, which has nothing of what a submitter was shown.
  const mustBeTold = tool.restoresSecrets && active.state.request.calls !== undefined;
  const refusal = maySave || mustBeTold ? await refuseMask(active, described.input, wasShownMask) : undefined;
  if (refusal !== undefined && maySave) return refuse(refusal);
  const wasShown = wasShownMask || refusal !== undefined;
  return { id, tool, content: { ...described, undoes, caution, wasShownMask: wasShown || undefined } };
}

const maxListedTools = 50;

function describeUnknownTool(tools: readonly Tool[], name: string): string {
  // A parent may pass this on to the model.
  const names = tools
    .filter(({ name, internal, runsIn }) => !internal && !runsIn && name !== pagingToolName)
    .map((tool) => tool.name);
  const nearest = nearestNames(name, names);
  const list = (listed: string[]): string => listed.slice(0, maxListedTools).join(', ');
  if (nearest.length > 0) return `There is no tool ${quote(name)}. The nearest are: ${list(nearest)}.`;
  return `There is no tool ${quote(name)}. ${names.length === 0 ? 'You have no tools.' : `The tools are: ${list(names)}.`}`;
}
