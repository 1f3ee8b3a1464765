import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { z } from 'zod';
import { describeError } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { CallAccumulator } from './call-accumulator.js';
import { ModelError } from './model-error.js';
import type { StreamPart } from './reply-builder.js';

// The compatible package fails a whole reply over a call without an id, a name in pieces or arguments sent as an
// object. So we move calls to a field that it ignores, and gather them ourselves from its raw chunks.

const fragmentSchema = z.object({
  index: z.number().nullish(),
  id: z.union([z.string(), z.number().transform(String)]).nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.object({ google: z.object({ thought_signature: z.string().nullish() }).nullish() }).nullish(),
});
const fragmentsSchema = z.array(fragmentSchema);

export async function fetchWithCallsAside(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  if (!response.ok || response.body === null) return response;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  // One stream that pulls, since setting up and closing a pipe costs more than reading a short reply.
  const body = new ReadableStream<Uint8Array>({
    async pull(controller): Promise<void> {
      for (;;) {
        const { done, value } = await reader.read();
        const piece = decoder.decode(value, { stream: !done });
        const end = done ? piece.length : Math.max(piece.lastIndexOf('\n'), piece.lastIndexOf('\r')) + 1;
        const lines = done || end > 0 ? unfinished + piece.slice(0, end) : '';
        unfinished = end > 0 ? piece.slice(end) : unfinished + piece;
        if (lines !== '') controller.enqueue(Buffer.from(moveCalls(lines)));
        if (done) return controller.close();
        if (lines !== '') return;
      }
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}

function moveCalls(lines: string): string {
  return lines.replace(/(?<=^|[\r\n])data:([^\r\n]*)/g, (line, data: string) => {
    if (!data.includes('"tool_calls"')) return line;
    try {
      const chunk = JSON.parse(data);
      const { tool_calls: fragments, ...delta } = chunk.choices[0].delta;
      return `data: ${JSON.stringify({ ...chunk, choices: [{ ...chunk.choices[0], delta }], fragments })}`;
    } catch {
      // The package reports what it cannot read.
      return line;
    }
  });
}

/** Returns a function that passes a stream's parts through, adding those of the calls that were moved aside. */
export function gatherCalls(dataName: string): (part: LanguageModelV3StreamPart) => StreamPart[] {
  const accumulator = new CallAccumulator();
  const signatures = new Map<number, string | undefined>();
  const add = (fragment: z.infer<typeof fragmentSchema>): StreamPart => {
    const given = fragment.function?.arguments ?? '';
    const text = typeof given === 'string' ? given : JSON.stringify(given);
    try {
      const { position, name } = accumulator.add({ ...fragment, name: fragment.function?.name, arguments: text });
      signatures.set(
        position,
        signatures.get(position) || fragment.extra_content?.google?.thought_signature || undefined,
      );
      return { type: 'call-fragment', position, name, text };
    } catch (error) {
      throw new ModelError(describeError(error), { retryable: false });
    }
  };
  return (part) => {
    if (part.type === 'raw' && isObject(part.rawValue) && part.rawValue.fragments) {
      return fragmentsSchema.parse(part.rawValue.fragments).map(add);
    }
    if (part.type !== 'finish') return [part];
    const calls = accumulator.finish().map((call) => ({
      ...call,
      providerMetadata: { [dataName]: { thoughtSignature: signatures.get(call.position) } },
    }));
    return [{ type: 'calls-gathered', calls }, part];
  };
}
