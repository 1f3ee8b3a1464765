import { findNonJson, type Json } from '../core/json.js';
import { toResult } from '../core/ledger/results.js';
import { limits } from '../core/limits.js';
import { type CallResult, errorResult } from '../core/messages.js';
import { describeFailure } from './describe-call.js';

/** What a tool returned, as it is stored. This never throws: the tool has run, whatever it returned. */
export function toCallResult(value: unknown): CallResult {
  try {
    const text: string | undefined = typeof value === 'string' ? value : JSON.stringify(value, writeBigInt);
    if (text === undefined) return toResult(undefined);
    if (Buffer.byteLength(text) > limits.outputBytes) {
      throw new Error(`it is larger than ${limits.outputBytes / 1024 / 1024} MiB`);
    }
    const json: Json = typeof value === 'string' ? value : JSON.parse(text);
    return toResult(findNonJson(json) === undefined ? json : text);
  } catch (error) {
    return errorResult('tool_failed', `The call ran, but its result cannot be stored: ${describeFailure(error)}`, true);
  }
}

function writeBigInt(_key: string, value: unknown): unknown {
  return typeof value === 'bigint' ? value.toString() : value;
}
