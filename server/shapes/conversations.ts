import { z } from 'zod';
import type { ConversationDescription, ConversationSummary, TranscriptEntry } from '../../client/index.js';
import { assistantPart, blocks, result } from './content.js';
import { maybeText, text, time, usageShape } from './values.js';

const summary = { id: text, tenant: maybeText, createdAt: time, busy: z.boolean() };
const count = z.int();

export const conversationSummaryShape: z.ZodType<ConversationSummary> = z
  .object(summary)
  .meta({ id: 'ConversationSummary' });

export const conversationShape: z.ZodType<ConversationDescription> = z
  .object({
    ...summary,
    counts: z.object({ turns: count, messages: count, system: count, user: count, assistant: count, tool: count }),
    usage: usageShape,
  })
  .meta({ id: 'Conversation' });

const placed = { cursor: text, turnId: maybeText };

export const messageShape: z.ZodType<TranscriptEntry> = z
  .discriminatedUnion('role', [
    z.object({ role: z.literal('system'), text, ...placed }),
    z.object({ role: z.literal('user'), parts: blocks, ...placed }),
    z.object({ role: z.literal('assistant'), parts: z.array(assistantPart), ...placed }),
    z.object({
      role: z.literal('tool'),
      outcomeOf: maybeText,
      callId: text,
      result,
      cut: z.boolean().optional(),
      ...placed,
    }),
  ])
  .meta({ id: 'Message' });
