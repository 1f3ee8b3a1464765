// What the ledger keeps for a call whose tool runs in its caller's process.

import { z } from 'zod';
import { limits } from '../../base/limits.js';
import { jsonSchema, optionsSchema } from '../../base/options.js';
import { shorten } from '../../base/text.js';

export interface Handoff {
  readonly offer?: Offer;
  /** Nobody took the last offer, and no caller has asked for another. */
  readonly isUnclaimed?: boolean;
  /** When it expires, counted from the first offer that nobody took. */
  readonly claimBy?: number;
  /** One for each attempt. */
  readonly claims?: readonly Claim[];
}

/** A worker's word that the call has just passed the gate. It holds for a moment, and only while the call is unchanged. */
interface Offer extends Terms {
  readonly revision: number;
  readonly at: number;
  /** Postgres's clock at that moment. A caller's machine may have the wrong time, so the age is measured on this one. */
  readonly databaseTime: number;
}

/** The tool's settings, for a process that has no config. */
export interface Terms {
  readonly timeoutMs: number;
  readonly retry?: { readonly attempts: number; readonly delay: number; readonly maxDelay: number };
}

export interface Claim extends Terms {
  /** A hash of the id that the caller chose. */
  readonly key: string;
  readonly attempt: number;
  readonly at: number;
  /** Of the caller's last report. Only one that says `unknown` may be followed by another. */
  readonly report?: { readonly type: Report['type']; readonly hash: string };
}

const message = z.string().transform((text) => shorten(text, limits.reasonCharacters));
const cause = z.enum(['timeout', 'cancel']);

export const reportSchema = z.discriminatedUnion('type', [
  optionsSchema({ type: z.literal('returned'), value: jsonSchema.optional() }),
  optionsSchema({ type: z.literal('threw'), message }),
  optionsSchema({
    type: z.literal('failed'),
    message,
    ran: z.union([z.boolean(), z.literal('unknown')]),
    code: z.enum(['forbidden', 'stale', 'invalid_input', 'tool_failed', 'timeout']).optional(),
  }),
  optionsSchema({ type: z.literal('unknown'), message, cause: cause.optional() }),
  optionsSchema({ type: z.literal('stopped'), message, cause }),
  optionsSchema({ type: z.literal('unstarted'), withdraw: z.boolean().optional() }),
]);

/** How a caller says that its attempt ended. */
export type Report = z.output<typeof reportSchema>;

/** A report that no worker has masked and recorded yet. It is kept among the call's interactions, which are content. */
export interface PendingReport {
  readonly key: string;
  readonly kind: 'report';
  readonly report: Exclude<Report, { type: 'unstarted' }>;
}
