import { describeFailure } from '../base/errors.js';
import { findNonJson, isObject, type Json } from '../base/json.js';
import { limits } from '../base/limits.js';
import type { Redactor } from '../base/redact.js';
import { writeResultJson } from '../base/result-json.js';
import type { Outcome } from '../ledger/call/attempts.js';
import type { StoredResult } from '../ledger/call/output-window.js';
import { toResult } from '../ledger/call/results.js';
import type { Effect, Preview } from '../ledger/records/call.js';
import { type CallResult, errorResult, type FilePart, type TextPart } from '../ledger/records/messages.js';
import { isToolOutput } from '../ledger/records/tool-output.js';
import { isLostReply } from './lost-reply.js';
import { OutcomeUnknown, ToolError } from './tool-errors.js';
import type { Tool } from './types.js';

/** How an attempt ended whose tool threw. */
export function toFailure(error: unknown, { meta }: Pick<Tool, 'meta'>, effect: Effect): Outcome {
  const message = describeFailure(error);
  if (error instanceof OutcomeUnknown) return { kind: 'unknown', reason: message };
  // The built-in tools know what they did, and their errors quote files, which may say anything.
  const isKnown = error instanceof ToolError && isObject(meta) && meta.builtIn === true;
  const isLost = effect !== 'read-only' && !isKnown && isLostReply(error);
  const reason = `a request that it made got no answer, and may have been served (${message})`;
  if (isLost && effect === 'mutating') return { kind: 'unknown', reason };
  if (error instanceof ToolError)
    return { kind: 'returned', result: errorResult(error.code, error.message, isLost ? 'unknown' : error.ran) };
  // For an idempotent call, a lost reply counts as a timeout. It is tried again only as the tool's `retry` says, so a
  // service that is down gets no extra requests.
  return isLost ? { kind: 'unknown', cause: 'timeout', reason } : { kind: 'threw', message };
}

/** What a tool returned, as it is stored. This never throws: the tool has run, whatever it returned. */
export async function toCallResult(value: unknown): Promise<StoredResult> {
  try {
    if (!isToolOutput(value)) return await toPlainResult(value);
    const { text, json, files = [], display, notice } = value;
    const result = await toPlainResult(text ?? json);
    if (files.length === 0) return { ...result, display, notice };
    if (files.reduce((bytes, { data }) => bytes + data.length, 0) > limits.outputBytes) {
      throw new Error(`its files are larger than ${limits.outputBytes / 1024 / 1024} MiB`);
    }
    const caption = result.type === 'json' ? JSON.stringify(result.value) : result.type === 'text' ? result.text : '';
    return {
      type: 'blocks',
      blocks: caption === '' ? files : [{ type: 'text', text: caption }, ...files],
      display,
      notice,
    };
  } catch (error) {
    return errorResult('tool_failed', `The call ran, but its result cannot be stored: ${describeFailure(error)}`, true);
  }
}

async function toPlainResult(value: unknown): Promise<CallResult> {
  const text = typeof value === 'string' ? value : await writeResultJson(value);
  if (text === undefined || typeof value === 'string') return toResult(text);
  const json: Json = JSON.parse(text);
  return toResult(findNonJson(json) === undefined ? json : text);
}

export function redactOutcome(redactor: Redactor, outcome: Outcome): Outcome {
  if (outcome.kind === 'returned') return { ...outcome, result: redactResult(redactor, outcome.result) };
  if (outcome.kind === 'threw') return { ...outcome, message: redactor.text(outcome.message) };
  return { ...outcome, reason: redactor.text(outcome.reason) };
}

export function redactResult(redactor: Redactor, given: StoredResult): StoredResult {
  const { display } = given;
  const result = {
    ...given,
    ...redactTexts(redactor, given, 'notice'),
    ...(display && { display: { ...display, ...redactTexts(redactor, display, 'title', 'diff') } }),
  };
  if (result.type === 'json') return { ...result, value: redactor.json(result.value) };
  if (result.type === 'blocks') return { ...result, blocks: redactParts(redactor, result.blocks) };
  return result.type === 'text'
    ? { ...result, text: redactor.text(result.text) }
    : { ...result, error: redactor.text(result.error) };
}

export function redactParts(redactor: Redactor, parts: readonly (TextPart | FilePart)[]): (TextPart | FilePart)[] {
  return parts.map((part) => (part.type === 'text' ? { ...part, text: redactor.text(part.text) } : part));
}

/** The fingerprint is left as it is: two that differ only in a secret must still differ. */
export function redactPreview(redactor: Redactor, preview: Preview): Preview {
  return { ...preview, ...redactTexts(redactor, preview, 'text', 'diff') };
}

function redactTexts<Key extends string>(redactor: Redactor, from: { [Name in Key]?: string }, ...keys: Key[]): object {
  return Object.fromEntries(keys.flatMap((key) => (from[key] === undefined ? [] : [[key, redactor.text(from[key])]])));
}
