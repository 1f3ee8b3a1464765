import { z } from 'zod';
import { viaSchema } from '../../base/identity.js';
import { isObject } from '../../base/json.js';
import { defaults, limits } from '../../base/limits.js';
import { describeIssues, idSchema, jsonSchema, optionsSchema, type Parsed } from '../../base/options.js';
import { durationSchema, timeSchema } from '../../base/time.js';
import type { ApprovalRequest } from './call.js';
import type { Receipt } from './protocol.js';

export const rememberScopes = ['conversation', 'agent', 'tenant'] as const;
export type RememberScope = (typeof rememberScopes)[number];

const rememberSchema = z.preprocess(
  (value) => (value === false ? undefined : value === true ? {} : typeof value === 'string' ? { scope: value } : value),
  optionsSchema({
    scope: z.enum(rememberScopes).default('conversation'),
    for: durationSchema.default(defaults.rememberMs),
  }).optional(),
);

const remark = z.string().max(limits.reasonCharacters).optional();
const attempt = z.int().min(0).optional();
const common = {
  inputHash: idSchema
    .optional()
    .describe("Of the input that was shown. The decision is refused if that is no longer the call's"),
  reason: remark.describe('The model is told the reason for a rejection, and may repeat it to its user'),
  note: remark.describe('For the record and for other approvers. No model or chat is given it'),
};

/** What the person who decides may say with each verdict. The HTTP API takes these fields, with their descriptions. */
export const verdictFields = {
  approve: {
    ...common,
    editedInput: jsonSchema.optional().describe("The whole input, which runs in place of the model's"),
    editedFrom: z
      .literal('givenInput')
      .optional()
      .describe("Says that the edit starts from the call's givenInput. Needed where the tool's schema changed a value"),
    shownReason: z
      .string()
      .optional()
      .describe("The call's reason as it was shown, or ''. The approval is refused if the reason has changed"),
    shownMessages: z
      .int()
      .min(0)
      .optional()
      .describe("The call's saidSince.count as it was shown, or 0. The approval is refused if the user has said more"),
    at: timeSchema.optional(),
    remember: rememberSchema.optional(),
  },
  reject: { ...common, remember: rememberSchema.optional() },
  reschedule: { ...common, at: timeSchema },
  answer: {
    ...common,
    text: z.string().describe('The tool is given it, and may pass it to the model'),
    attempt: attempt.describe("The call's attempts when you read its question. Needed from its second question on"),
  },
  resolve: {
    ...common,
    happened: z.boolean().describe('false lets the call run again'),
    result: jsonSchema.optional().describe('What the model is told, if it happened'),
    overrule: z.boolean().optional().describe("Needed to say that it happened against the call's denials"),
    attempt: attempt.describe("The call's attempts when you looked into it. Needed from its second doubt on"),
  },
};

/** A callback is another system's word, and no person's verdict. It travels as a decision to be judged in order with them. */
export const callbackFields = {
  name: idSchema.describe('The name that the tool waits for'),
  payload: jsonSchema.optional().describe('The tool is given it, once its schema has accepted it'),
  note: common.note,
};

/** What the service that sends a decision vouches for. */
const envelope = {
  callId: idSchema,
  by: idSchema.refine((by) => by.trim() !== '', 'must name who decides'),
  roles: z.array(idSchema).max(limits.roles).default([]),
  via: viaSchema.optional(),
  decisionId: idSchema.optional(),
  signature: z.string().optional(),
};

export const decisionSchema = z.discriminatedUnion('verdict', [
  optionsSchema({ ...envelope, verdict: z.literal('approve'), ...verdictFields.approve }),
  optionsSchema({ ...envelope, verdict: z.literal('reject'), ...verdictFields.reject }),
  optionsSchema({ ...envelope, verdict: z.literal('reschedule'), ...verdictFields.reschedule }),
  optionsSchema({ ...envelope, verdict: z.literal('answer'), ...verdictFields.answer }),
  optionsSchema({ ...envelope, verdict: z.literal('resolve'), ...verdictFields.resolve }),
  optionsSchema({ ...envelope, verdict: z.literal('callback'), ...common, ...callbackFields }),
]);

export type Decision = z.output<typeof decisionSchema>;
export type Verdict = Decision['verdict'];
export type DecisionOf<Kind extends Verdict> = Extract<Decision, { verdict: Kind }>;

/** Parses a signal's payload. Other languages write an absent field as null. */
export function parseDecision(payload: unknown): Parsed<Decision> {
  if (!isObject(payload)) return { fault: 'A decision must be an object such as { callId, verdict, by }.' };
  const given = Object.entries(payload).filter(([key, value]) => value !== null || key === 'result');
  const parsed = decisionSchema.safeParse(Object.fromEntries(given));
  return parsed.success
    ? { value: parsed.data }
    : { fault: `The decision is malformed: ${describeIssues(parsed.error.issues)}.` };
}

const legibleId = idSchema.optional().catch(undefined);

/** Who a malformed decision says that it is from, and about which call. */
export const legibleSchema = z.object({ callId: legibleId, by: legibleId }).catch({});
export type Legible = z.output<typeof legibleSchema>;

/** A judged decision, kept so that a resent one gets the same receipt. */
export interface DecisionRecord extends Receipt {
  readonly callId?: string;
  readonly verdict?: Verdict;
  readonly by?: string;
  /** Of its edit, answer or finding. A decision with other terms is not this one, resent. */
  readonly termsHash?: string;
  /** Refused for its signature. Anyone could have sent it, so it does not use up its id. */
  readonly untrusted?: boolean;
  readonly revision: number;
}

/** A decision that also stands for later calls. */
export interface RememberedDecision {
  readonly id: string;
  readonly verdict: 'approve' | 'reject';
  readonly scope: RememberScope;
  /** The conversation or the agent. Every scope is also confined to its tenant. */
  readonly scopeId: string;
  readonly tenant?: string;
  readonly tool: string;
  /** The key that the policy named. Without one, the decision covers only the input with `inputHash`. */
  readonly rememberKey?: string;
  readonly inputHash: string;
  readonly by: string;
  readonly reason?: string;
  readonly callId: string;
  readonly createdAt: number;
  readonly expiresAt: number;
  /** @internal What it was about. For a decision of format 1, this is read from its call. */
  readonly about?: {
    /** The agents above the one that made the call. */
    readonly agents: readonly string[];
    readonly version?: string;
    readonly asked?: Pick<ApprovalRequest, 'reason' | 'requirements'>;
  };
}
