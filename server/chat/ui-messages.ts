// The AI SDK's UI messages, as far as a chat reads and writes them.
import { z } from 'zod';
import type { Call, Content, TranscriptEntry } from '../../client/index.js';
import type { Json } from '../../core/json.js';
import type { CallResult, FilePart } from '../../core/messages.js';
import { idSchema } from '../../core/options.js';

const maxParts = 100_000;

const partSchema = z.looseObject({
  type: z.string(),
  id: z.string().optional(),
  text: z.string().optional(),
  url: z.string().optional(),
  mediaType: z.string().optional(),
  filename: z.string().optional(),
  toolCallId: z.string().optional(),
  state: z.string().optional(),
  input: z.unknown().optional(),
  approval: z.object({ id: z.string(), approved: z.boolean().optional(), reason: z.string().optional() }).optional(),
});

export const uiMessageSchema = z
  .object({ id: idSchema, role: z.enum(['system', 'user', 'assistant']), parts: z.array(partSchema).max(maxParts) })
  .meta({ id: 'UIMessage' });

export type UiMessage = z.output<typeof uiMessageSchema>;
export type UiPart = UiMessage['parts'][number];

/** Ends the id of a user's message that was made from the transcript, after the id of its turn. */
export const userSuffix = ':user';

/** It names the input that was shown, so a response holds for that input alone. */
export function approvalIdOf({ id, inputHash }: Call): string {
  return `${id}.${inputHash}`;
}

export function toContent({ parts }: UiMessage): Content {
  return parts.flatMap(({ type, text = '', url = '', mediaType, filename }): Exclude<Content, string> => {
    if (type === 'file') return [{ type, data: url, mediaType, name: filename }];
    return type === 'text' ? [{ type, text }] : [];
  });
}

export function toOutput(result: Exclude<CallResult, { type: 'error' }>): Json | object {
  return result.type === 'text' ? result.text : result.type === 'json' ? result.value : result.blocks;
}

/** All of a turn's steps make one message, which has the turn's id. System messages are not for a chat's user. */
export function toUiMessages(entries: readonly TranscriptEntry[]): UiMessage[] {
  const messages: UiMessage[] = [];
  const calls = new Map<string, UiPart>();
  for (const entry of entries) {
    const id = entry.turnId ?? entry.cursor;
    if (entry.role === 'user') {
      const parts = entry.parts.map((part) =>
        part.type === 'text' ? { type: 'text', text: part.text } : toFile(part),
      );
      messages.push({ id: id + userSuffix, role: 'user', parts });
    } else if (entry.role === 'tool') {
      const { result } = entry;
      Object.assign(
        calls.get(entry.callId) ?? {},
        result.type === 'error'
          ? { state: 'output-error', errorText: result.error }
          : { state: 'output-available', output: toOutput(result) },
      );
    } else if (entry.role === 'assistant') {
      if (messages.at(-1)?.id !== id) messages.push({ id, role: 'assistant', parts: [] });
      const parts = entry.parts.map((part): UiPart => {
        if (part.type !== 'call') return { type: part.type, text: part.text, state: 'done' };
        const call = {
          type: `tool-${part.name}`,
          toolCallId: part.callId,
          state: 'input-available',
          input: part.input,
        };
        calls.set(part.callId, call);
        return call;
      });
      messages.at(-1)?.parts.push({ type: 'step-start' }, ...parts);
    }
  }
  return messages;
}

function toFile({ mediaType, data, name }: FilePart): UiPart {
  return { type: 'file', mediaType, filename: name, url: `data:${mediaType};base64,${data}` };
}
