import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { userCodeTimeoutMs, withinTime } from '../../core/base/deadline.js';
import { describeFailure, quote } from '../../core/base/errors.js';
import { hashAsked, hashInput } from '../../core/base/hash.js';
import { canonicalJson, deepFreeze, findNonJson, type Json } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { optionsSchema, parseOptions } from '../../core/base/options.js';
import { shorten } from '../../core/base/text.js';
import { compileRemoteSchema } from '../../core/define/schema.js';
import { ToolError, type ToolErrorCode } from '../../core/define/tool-errors.js';
import { resolveToolName } from '../../core/define/tool-names.js';
import { redactPreview } from '../../core/define/tool-result.js';
import type { Tool } from '../../core/define/types.js';
import type { Checks } from '../../core/ledger/call/gate.js';
import { listUnknownKeys, meansTheSame } from '../../core/ledger/call/input-changes.js';
import { because } from '../../core/ledger/call/results.js';
import type { CallContent } from '../../core/ledger/call/rulings.js';
import type { CallRecord, Preview } from '../../core/ledger/records/call.js';
import { isGatewayConversation } from '../../core/ledger/records/gateway.js';
import { type ErrorResult, errorResult } from '../../core/ledger/records/messages.js';
import { locationsSchema } from '../../core/ledger/records/tool-output.js';
import { readGivenInput } from '../../store/ledger/calls.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { consultTool } from './tool-context.js';

const optionalLocations = locationsSchema.optional();

/** Parses an input as it was given. What this returns is what is ruled on, approved and run. */
export async function describeInput(
  active: ActiveTurn,
  tool: Tool,
  given: Json,
  inputSalt: string | undefined,
): Promise<CallContent | ErrorResult> {
  if (tool.runsIn && !hasCaller(active, tool)) {
    const sentence = `The tool ${quote(tool.name)} runs only in a program that submits its call, so it cannot be used here.`;
    return errorResult('unknown_tool', sentence);
  }
  try {
    const parsed = await withinTime(userCodeTimeoutMs, () => tool.input.parse(structuredClone(given)));
    if (parsed.fault !== undefined) {
      return errorResult('invalid_input', `The input is not valid: ${shorten(parsed.fault, limits.reasonCharacters)}.`);
    }
    const fault = findNonJson(parsed.value);
    if (fault !== undefined) throw new Error(`its schema must produce plain JSON, which can be stored, but ${fault}`);
    const input: Json = deepFreeze(JSON.parse(JSON.stringify(parsed.value)));
    const matchHash = hashInput(tool.name, input);
    return {
      ...describeHandling(tool, input),
      version: tool.version,
      runsIn: tool.runsIn,
      title: shorten(String(tool.title?.(input) ?? tool.name), limits.titleCharacters),
      kind: tool.kind,
      locations: parseOptions(optionalLocations, tool.locations?.(input), 'Its locations'),
      input,
      givenInput: hashInput(tool.name, given) === matchHash ? undefined : given,
      unknownKeys: listUnknownKeys(tool.input.json, given).length || undefined,
      inputHash: hashInput(tool.name, input, inputSalt),
      inputSalt,
      matchHash,
      askedHash: hashAsked(tool.name, given),
    };
  } catch (error) {
    const failure = redactorOf(active).text(describeFailure(error));
    return errorResult('tool_failed', `The tool could not check its input: ${failure}`);
  }
}

/** Only a call that was itself submitted has a caller to run it. A client of the gateway would not know to. */
function hasCaller({ state: { request }, tools }: ActiveTurn, tool: Tool): boolean {
  const [submitted] = request.calls ?? [];
  if (submitted === undefined || submitted.undoes !== undefined || isGatewayConversation(request.conversationId))
    return false;
  return resolveToolName(submitted.tool, tools)?.name === tool.name;
}

function describeHandling(tool: Tool, input: Json): Pick<CallContent, 'tool' | 'effect' | 'parallel'> {
  const effect = tool.effect(input);
  return { tool: tool.name, effect, parallel: tool.parallel ?? effect === 'read-only' };
}

const previewText = z.string().transform((text) => shorten(text, limits.previewCharacters));
const previewSchema = optionsSchema({
  text: previewText.optional(),
  diff: previewText.optional(),
  fingerprint: z.string().max(limits.previewCharacters).optional(),
});

/** What the tool says that the call will change. Nobody should approve blind, so a preview that fails is a fault. */
export async function previewCall(
  active: ActiveTurn,
  tool: Tool,
  callId: string,
  input: Json,
): Promise<{ value: Preview | undefined; fault?: undefined } | { fault: string; code: ToolErrorCode }> {
  if (tool.preview === undefined) return { value: undefined };
  try {
    const preview = await consultTool(active, { id: callId, tool: tool.name }, (context) =>
      tool.preview?.(input, context),
    );
    return { value: redactPreview(redactorOf(active), parseOptions(previewSchema, preview, 'Its preview')) };
  } catch (error) {
    const failure = redactorOf(active).text(describeFailure(error));
    if (error instanceof ToolError) return { code: error.code, fault: failure };
    return { code: 'tool_failed', fault: `The call could not be prepared: ${failure}` };
  }
}

/**
 * Compares a stored call with its tool as this worker has it, since a deploy may have come in between. Gives what is to
 * change in the call, or why the call's input no longer means what it did.
 */
export async function compareWithTool(
  active: ActiveTurn,
  tool: Tool,
  call: CallRecord,
  turnId = active.key.turnId,
): Promise<Pick<Checks, 'content' | 'obstacle' | 'unchecked'>> {
  const stale = (change: string): Checks => {
    const why = because(`while it waited, ${change}. Read the tool's description again, and make a new call.`);
    return { obstacle: { code: 'stale', why } };
  };
  if (tool.version !== call.version) return stale(`its tool changed to version ${quote(tool.version ?? 'none')}`);
  if (tool.runsIn !== call.runsIn)
    return stale(`its tool moved to ${tool.runsIn ? "its caller's process" : 'the worker'}`);
  if (tool.internal && call.parentId === undefined && call.undoes === undefined)
    return { obstacle: { code: 'stale', why: because('while it waited, its tool ceased to be offered.') } };
  const given = await readGivenInput(active.services.database, turnId, call);
  const fresh = await describeInput(active, tool, given, call.inputSalt);
  if ('error' in fresh && fresh.code !== 'invalid_input') return couldNotCheck(fresh.error);
  try {
    // A schema may also look at the world, as in "this order is unpaid", and a call that has started changes that itself.
    if ('error' in fresh && !(call.attempts > 0 && (await hasShape(tool, given))))
      return stale(`its input ceased to suit its tool (${fresh.error})`);
    const givenInput = canonicalJson(given) === canonicalJson(call.input) ? undefined : given;
    const unknownKeys = listUnknownKeys(tool.input.json, given).length || undefined;
    // A JSON Schema lets through the keys that it does not have, so a field that was renamed shows only as one of those.
    const hasLostField = (unknownKeys ?? 0) > (call.unknownKeys ?? 0) && (call.matchHash !== undefined || !givenInput);
    if (hasLostField || !('error' in fresh || (await keepsMeaning(active, tool, given, call.input, fresh.input))))
      return stale("its tool's schema changed, so that its input would mean something else");
    const handling = describeHandling(tool, call.input);
    const isAsBefore = call.matchHash !== undefined && handling.tool === call.tool;
    if (isAsBefore)
      return handling.effect === call.effect && handling.parallel === call.parallel ? {} : { content: handling };
    const hashes = {
      inputHash: hashInput(tool.name, call.input, call.inputSalt),
      matchHash: hashInput(tool.name, call.input),
      askedHash: hashAsked(tool.name, given),
    };
    return { content: { ...handling, ...hashes, givenInput, unknownKeys } };
  } catch (error) {
    return couldNotCheck(redactorOf(active).text(describeFailure(error)));
  }
}

export async function hasShape(tool: Tool, given: Json): Promise<boolean> {
  return (await compileRemoteSchema(tool.input.json).parse(given)).fault === undefined;
}

/** Long enough for a clock to move on: one that counts milliseconds, and then one that counts seconds. */
const clockTicksMs = [2, 1000];

/** A schema that works in the time or a new id differs from itself, which must not be taken for a deploy. */
async function keepsMeaning(active: ActiveTurn, tool: Tool, given: Json, stored: Json, fresh: Json): Promise<boolean> {
  if (meansTheSame(given, stored, fresh)) return true;
  for (const tick of clockTicksMs) {
    await sleep(tick);
    const later = await describeInput(active, tool, given, undefined);
    if (!('error' in later) && meansTheSame(given, stored, fresh, later.input)) return true;
  }
  return false;
}

export function couldNotCheck(reason: string): Checks {
  const why = because(`it could not be checked before its start. ${reason}`);
  return { unchecked: reason, obstacle: { code: 'tool_failed', why } };
}
