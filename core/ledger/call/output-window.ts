import { clamp } from '../../base/clamp.js';
import type { Json } from '../../base/json.js';
import { limits } from '../../base/limits.js';
import { type CallResult, textOf } from '../records/messages.js';
import type { Display } from '../records/tool-output.js';

export const pagingToolName = 'read_output';

/** A result as the ledger keeps it. */
export type StoredResult = CallResult & {
  display?: Display;
  /** For the call's maker. It goes into the transcript, and is kept here only for a submitted call, which has none. */
  notice?: string;
  /** Set when the result is a window on a longer output, which is kept beside it. */
  cut?: { bytes: number; type: CallResult['type'] };
};

/** Cuts a result down to what a model is shown. `whole` is the output that it is then a window on. */
export function windowResult(callId: string, result: StoredResult): { result: StoredResult; whole?: string } {
  if (result.type === 'error') return { result: { ...result, error: clamp(result.error) } };
  const text =
    result.type === 'text'
      ? result.text
      : result.type === 'json'
        ? JSON.stringify(result.value)
        : textOf(result.blocks);
  const bytes = Buffer.byteLength(text);
  if (bytes <= limits.windowBytes) return { result };
  const whole = clamp(text, limits.outputBytes);
  const isWhole = bytes <= limits.outputBytes;
  const advice =
    `\n[This output has ${bytes} bytes${isWhole ? '' : `, of which ${limits.outputBytes} are kept`}. To read what was cut, ` +
    `call ${pagingToolName} with {"callId": "${callId}", "offset": <bytes>}.]`;
  const window = clamp(whole, limits.windowBytes - Buffer.byteLength(advice)) + advice;
  const rest = { display: result.display, cut: { bytes, type: isWhole ? result.type : 'text' } };
  if (result.type !== 'blocks') return { whole, result: { type: 'text', text: window, ...rest } };
  const files = result.blocks.filter(({ type }) => type === 'file');
  return { whole, result: { type: 'blocks', blocks: [{ type: 'text', text: window }, ...files], ...rest } };
}

/** A result as a tool's code is given it. `whole` is the output, if the result is only a window on it. */
export function wholeValueOf(result: Exclude<StoredResult, { type: 'error' }>, whole: string | undefined): Json {
  if (result.type === 'blocks') return result.blocks.map((block) => ({ ...block }));
  if (whole !== undefined) return result.cut?.type === 'json' ? JSON.parse(whole) : whole;
  return result.type === 'text' ? result.text : result.value;
}
