// What the API answers with. Each schema is declared as the client's own type, so the two cannot drift apart.
import { z } from 'zod';
import type {
  AuditEvent,
  Call,
  ConversationDescription,
  ConversationEvent,
  ConversationSummary,
  Delivery,
  Pause,
  Receipt,
  Remembered,
  StepRequest,
  TranscriptEntry,
  TurnDescription,
  TurnEvent,
  TurnResult,
  TurnSummary,
} from '../client/index.js';
import { type Identity, scopes } from '../core/base/identity.js';
import type { Json } from '../core/base/json.js';
import { notificationTypes } from '../core/define/notifications.js';
import { effects } from '../core/ledger/records/call.js';
import { finalStatuses, waitingStatuses } from '../core/ledger/records/call-status.js';
import { rememberScopes, type Verdict } from '../core/ledger/records/decision.js';
import { eventTypes } from '../core/ledger/records/events.js';
import type { ErrorResultCode } from '../core/ledger/records/messages.js';
import type { Usage } from '../core/ledger/records/model.js';
import type { TurnErrorCode } from '../core/ledger/records/protocol.js';
import { toolKinds } from '../core/ledger/records/tool-output.js';
import { openTurnStatuses } from '../core/ledger/records/turn.js';
import { sourceKinds } from '../core/ledger/records/value-source.js';
import type { Page } from './pages.js';
import type { AgentDescription } from './store.js';

const text = z.string();
const texts = z.array(text);
const maybeText = text.optional();
const time = text.meta({ format: 'date-time' });
const json = z.custom<Json>();
const jsonObject = z.record(text, json);
const fields = z.record(text, z.unknown());
/** More codes may come, so the document does not list them. */
const code = <Code extends string>(): z.ZodType<Code> => z.custom<Code>().meta({ type: 'string' });

export const emptyShape = z.object({});

export function pageShape<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: maybeText.describe('Pass it as after. The last page has none') });
}

export function listShape<Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[] }> {
  return z.object({ items: z.array(item) });
}

export const identityShape: z.ZodType<Identity> = z
  .object({
    id: text,
    name: text,
    roles: texts,
    scopes: z.array(z.enum(scopes)),
    tenant: maybeText,
    expiresAt: time.optional(),
  })
  .meta({ id: 'Identity' });

export const usageShape: z.ZodType<Usage> = z
  .object({
    inputTokens: z.number(),
    outputTokens: z.number(),
    totalTokens: z.number(),
    cacheReadTokens: z.number().optional(),
    cacheWriteTokens: z.number().optional(),
    reasoningTokens: z.number().optional(),
    cost: z.number().optional(),
  })
  .meta({ id: 'Usage' });

const locations = z.array(z.object({ path: text, line: z.int().optional() })).optional();
const providerData = z.record(text, jsonObject).optional();
const textPart = z.object({ type: z.literal('text'), text, providerData });
const filePart = z.object({ type: z.literal('file'), mediaType: text, data: text, name: maybeText });
const blocks = z.array(z.discriminatedUnion('type', [textPart, filePart]));

const stored = {
  notice: maybeText,
  display: z.object({ title: maybeText, locations, diff: maybeText }).optional(),
  cut: z.object({ bytes: z.int(), type: z.enum(['text', 'json', 'blocks', 'error']) }).optional(),
};
const result = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('text'), text, ...stored }),
    z.object({ type: z.literal('json'), value: json, ...stored }),
    z.object({ type: z.literal('blocks'), blocks, ...stored }),
    z.object({
      type: z.literal('error'),
      error: text,
      code: code<ErrorResultCode>(),
      ran: z.boolean().or(z.literal('unknown')),
      callId: maybeText,
      ...stored,
    }),
  ])
  .meta({ id: 'CallResult' });

const origin = z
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

const runsIn = z.literal('caller').optional().describe('Whoever submits a call of it also claims and runs it');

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

const endings = ['completed', 'failed', 'cancelled', 'limit'] as const;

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
    id: text,
    conversationId: text,
    agent: text,
    tenant: maybeText,
    requestedBy: maybeText,
    taskQueue: text,
    message: text,
    status: z.enum([...openTurnStatuses, ...endings]),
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
    id: text,
    conversationId: text,
    agent: text,
    tenant: maybeText,
    requestedBy: maybeText,
    kind: z.enum(['calls', 'undo', 'background', 'follow-up']).optional().describe('For a turn that no message began'),
    title: maybeText.describe('The start of its message, or the tools of a turn without a model'),
    status: z.enum([...openTurnStatuses, ...endings]),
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
const assistantPart = z.discriminatedUnion('type', [
  textPart,
  z.object({ type: z.literal('reasoning'), text, providerData }),
  z.object({
    type: z.literal('call'),
    callId: text,
    modelCallId: text,
    name: text,
    input: jsonObject,
    written: maybeText,
    providerData,
  }),
]);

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

export const auditEventShape: z.ZodType<AuditEvent> = z
  .object({
    at: time,
    type: z.enum(eventTypes),
    turnId: text,
    sequence: z.int(),
    tenant: maybeText,
    agent: maybeText,
    conversationId: maybeText,
    callId: maybeText,
    by: maybeText,
    facts: fields,
    content: fields.optional(),
    salt: maybeText,
    contentHash: maybeText,
    previousHash: maybeText,
    hash: text,
  })
  .meta({ id: 'AuditEvent' });

export const pauseShape: z.ZodType<Pause> = z
  .object({
    tenant: maybeText,
    agent: maybeText,
    tool: maybeText,
    by: text,
    byTenant: z.boolean().optional(),
    reason: text,
    since: time,
    unknown: z
      .array(z.enum(['tenant', 'agent', 'tool']))
      .optional()
      .describe('The parts whose names match nothing known'),
  })
  .meta({ id: 'Pause' });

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

export const deliveryShape: z.ZodType<Delivery> = z
  .object({
    id: text,
    receiver: text,
    type: z.enum(notificationTypes),
    status: z.enum(['pending', 'failed']),
    turnId: text,
    callId: maybeText,
    tenant: maybeText,
    at: time,
    attempts: z.int(),
    nextAttemptAt: time.optional(),
    error: maybeText,
  })
  .meta({ id: 'Delivery' });

const toolShape = z.object({ name: text, description: text, inputSchema: jsonObject });
const listedToolsShape = z.array(
  toolShape.extend({ internal: z.boolean().optional().describe('Only a sub-action or an undo can use it'), runsIn }),
);

export const stepRequestShape: z.ZodType<StepRequest> = z
  .object({
    model: text,
    instructions: text,
    tools: z.array(toolShape),
    messages: z.array(
      z.discriminatedUnion('role', [
        z.object({ role: z.literal('system'), text }),
        z.looseObject({ role: z.literal('user'), parts: blocks }),
        z.looseObject({ role: z.literal('assistant'), parts: z.array(assistantPart) }),
        z.object({ role: z.literal('tool'), callId: text, result, cut: z.boolean().optional() }),
      ]),
    ),
    settings: fields,
  })
  .meta({ id: 'StepRequest' });

export const agentShape: z.ZodType<AgentDescription> = z
  .object({
    name: text,
    taskQueue: text,
    tools: listedToolsShape,
    subAgents: z.array(z.object({ name: text, tools: listedToolsShape })).optional(),
  })
  .meta({ id: 'Agent' });
