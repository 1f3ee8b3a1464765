import { z } from 'zod';
import type { Call, Receipt, Remembered } from '../../client/index.js';
import { effects } from '../../core/ledger/records/call.js';
import { finalStatuses, waitingStatuses } from '../../core/ledger/records/call-status.js';
import { rememberScopes, type Verdict } from '../../core/ledger/records/decision.js';
import { toolKinds } from '../../core/ledger/records/tool-output.js';
import { sourceKinds } from '../../core/ledger/records/value-source.js';
import { locations, result } from './content.js';
import { code, json, maybeText, text, texts, time } from './values.js';

export const origin = z
  .object({ turnId: text, callId: text, rootTurnId: text, conversationId: text, agents: texts })
  .optional();
const vote = z.object({ by: text, roles: texts, at: time });

const sourcePlace = z.object({ kind: z.enum(sourceKinds), tool: maybeText, callId: maybeText });
const valueSource = sourcePlace.extend({
  path: text,
  isKey: z.boolean().optional().describe('The value is the last key of the path'),
  kind: z.enum([...sourceKinds, 'nowhere', 'unchecked']),
  trusted: z.boolean(),
  first: sourcePlace.optional().describe('For a trusted value: a place that is not trusted, and had it earlier'),
  isElsewhere: z.boolean().optional().describe('A second place had it too, which is not trusted either'),
});

export const runsIn = z.literal('caller').optional().describe('Whoever submits a call of it also claims and runs it');

export const callShape: z.ZodType<Call> = z
  .object({
    id: text,
    turnId: text,
    conversationId: text,
    tenant: maybeText,
    agent: text,
    parentId: maybeText,
    undoes: maybeText.describe('For an undo: the sub-action that it reverses'),
    undoTurnId: maybeText.describe('The turn that was begun to undo this sub-action, which stands until it is undone'),
    undone: z.boolean().optional(),
    madeIn: maybeText.describe('For a call that has moved to the background: the turn that made it'),
    origin,
    tool: text,
    title: text,
    kind: z.enum(toolKinds).optional(),
    locations,
    runsIn,
    effect: z.enum(effects),
    input: json.describe('Exactly what runs'),
    givenInput: json.describe("The input before the tool's schema parsed it. An edit starts from this"),
    inputHash: text,
    originalInput: json.optional(),
    editedBy: maybeText,
    preview: z.object({ text: maybeText, diff: maybeText, fingerprint: maybeText }).optional(),
    sources: z.array(valueSource).optional().describe('Where the values of its input came from'),
    status: z.enum([...waitingStatuses, 'ready', 'running', ...finalStatuses]),
    reason: maybeText,
    uncheckedSince: time.optional().describe('Set while the checks before its start cannot be made'),
    question: z.object({ text, options: texts.optional(), strict: z.boolean().optional() }).optional(),
    callback: maybeText.describe('The name of the callback that it waits for'),
    requires: z
      .array(z.object({ roles: texts.optional(), quorum: z.int(), excludeRequester: z.boolean().optional() }))
      .optional(),
    approvals: z.array(vote),
    tally: z
      .object({ counted: z.int(), needed: z.int() })
      .optional()
      .describe('The approvals that count toward the requirement that lacks the most, and its quorum'),
    saidSince: z
      .object({
        count: z.int(),
        messages: z.array(z.object({ text, turnId: maybeText, by: maybeText, at: time.optional() })),
      })
      .optional()
      .describe("While it waits: the user's messages that are newer than its turn. Only the last 50 are listed"),
    queued: z
      .array(z.object({ decisionId: text, verdict: code<Verdict>().optional(), by: maybeText }))
      .optional()
      .describe('The decisions that are stored and wait for a worker to judge them'),
    subAgents: z.array(z.object({ agent: text, turnId: text })).optional(),
    denials: z.array(vote).optional().describe('Who has said, of a call in doubt, that it did not happen'),
    moves: z
      .array(vote.extend({ runAt: time.optional() }))
      .optional()
      .describe('Who wants it to run earlier than it was approved for'),
    createdAt: time,
    runAt: time.optional(),
    notAfter: time.optional(),
    expiresAt: time.optional(),
    attempts: z.int(),
    result: result.optional(),
  })
  .meta({ id: 'Call' });

export const receiptShape: z.ZodType<Receipt> = z
  .object({ decisionId: text, outcome: z.enum(['accepted', 'queued', 'refused']), reason: maybeText })
  .meta({ id: 'Receipt' });

export const rememberedShape: z.ZodType<Remembered> = z
  .object({
    id: text,
    verdict: z.enum(['approve', 'reject']),
    scope: z.enum(rememberScopes),
    scopeId: text,
    tenant: maybeText,
    tool: text,
    rememberKey: maybeText,
    inputHash: text,
    by: text,
    reason: maybeText,
    callId: text,
    createdAt: time,
    expiresAt: time,
  })
  .meta({ id: 'Remembered' });
