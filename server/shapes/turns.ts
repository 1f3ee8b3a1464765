import { z } from 'zod';
import type { ConversationEvent, TurnDescription, TurnEvent, TurnResult, TurnSummary } from '../../client/index.js';
import { eventTypes } from '../../core/ledger/records/events.js';
import type { TurnErrorCode } from '../../core/ledger/records/protocol.js';
import { openTurnStatuses } from '../../core/ledger/records/turn.js';
import { callShape, origin } from './calls.js';
import { code, fields, json, maybeText, text, time, usageShape } from './values.js';

const endings = ['completed', 'failed', 'cancelled', 'limit'] as const;
const status = z.enum([...openTurnStatuses, ...endings]);
const identifyingFields = { id: text, conversationId: text, agent: text, tenant: maybeText, requestedBy: maybeText };

const turnResult: z.ZodType<TurnResult> = z
  .object({
    status: z.enum(endings),
    text,
    output: json.optional(),
    usage: usageShape,
    error: maybeText,
    code: code<TurnErrorCode>().optional(),
    pending: z
      .array(z.object({ callId: text, turnId: text }))
      .optional()
      .describe('The calls that moved to the background, and their turns'),
  })
  .meta({ id: 'TurnResult' });

export const turnShape: z.ZodType<TurnDescription> = z
  .object({
    ...identifyingFields,
    taskQueue: text,
    message: text,
    status,
    notice: maybeText,
    retryAt: time.optional(),
    canRetry: z.literal(true).optional(),
    hasData: z.literal(true).optional(),
    origin,
    steps: z.int(),
    usage: usageShape,
    createdAt: time,
    endedAt: time.optional(),
    isFollowUp: z.literal(true).optional(),
    call: callShape.optional().describe('For a turn that was submitted: its call, once a worker has made it'),
    result: turnResult.optional(),
  })
  .meta({ id: 'Turn' });

export const turnSummaryShape: z.ZodType<TurnSummary> = z
  .object({
    ...identifyingFields,
    kind: z.enum(['calls', 'undo', 'background', 'follow-up']).optional().describe('For a turn that no message began'),
    title: maybeText.describe('The start of its message, or the tools of a turn without a model'),
    status,
    code: code<TurnErrorCode>().optional(),
    steps: z.int(),
    usage: usageShape,
    createdAt: time,
    endedAt: time.optional(),
  })
  .meta({ id: 'TurnSummary' });

// Each type has its own data, which the document leaves open and TypeScript narrows.
const eventFields = {
  cursor: text,
  type: z.enum(['text', 'reasoning', 'arguments', 'reset', 'progress', ...eventTypes]),
  at: time,
  callId: maybeText,
  by: maybeText,
  data: fields,
};

export const turnEventShape: z.ZodType<TurnEvent> = z
  .object(eventFields)
  .pipe(z.custom<TurnEvent & { data: Record<string, unknown> }>())
  .meta({ id: 'TurnEvent' });

export const conversationEventShape: z.ZodType<ConversationEvent> = z
  .object({ ...eventFields, turnId: text })
  .pipe(z.custom<ConversationEvent & { data: Record<string, unknown> }>())
  .meta({ id: 'ConversationEvent' });
