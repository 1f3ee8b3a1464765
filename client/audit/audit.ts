import { z } from 'zod';
import { quote } from '../../core/base/errors.js';
import { withoutUndefined } from '../../core/base/json.js';
import { optionsSchema, parseOptions } from '../../core/base/options.js';
import { nearestNames } from '../../core/base/text.js';
import { formatInstant, type Time, timeSchema } from '../../core/base/time.js';
import { type EventType, eventTypes, type Fields } from '../../core/ledger/records/events.js';
import type { Backend } from '../../stack/backend.js';
import { type EventPlace, type ListedEvent, listEvents } from '../../store/audit/list.js';
import { type FieldsOf, optionalId, paging } from '../pages.js';

export interface AuditOptions {
  turnId?: string;
  conversationId?: string;
  callId?: string;
  tenant?: string;
  agent?: string;
  tool?: string;
  /** Who asked, decided or paused. */
  by?: string;
  /** A type such as `'call.ruled'`, a subject such as `'decision'`, or several of either. */
  type?: string | readonly string[];
  since?: Time;
  /** Events at exactly this time are left out. */
  until?: Time;
  newestFirst?: boolean;
  /** 100 by default, and at most 1,000. */
  limit?: number;
  /** The `next` of the page before. */
  after?: string;
}

export interface AuditPage {
  events: AuditEvent[];
  /** An opaque cursor, there only if more events match. */
  next?: string;
}

/** It has all that is needed to compute its hashes again. */
export interface AuditEvent {
  /** An ISO time. */
  at: string;
  type: EventType;
  /** Empty for pauses, revocations and decisions about unknown calls. */
  turnId: string;
  sequence: number;
  tenant?: string;
  agent?: string;
  conversationId?: string;
  callId?: string;
  by?: string;
  facts: Fields;
  /** An event that has a `contentHash` and no content has been erased. */
  content?: Fields;
  salt?: string;
  contentHash?: string;
  previousHash?: string;
  hash: string;
}

export const typeNames = [...new Set(eventTypes.map((type) => type.replace(/\..*/, ''))), ...eventTypes];

// A mistaken type would otherwise look like a log in which nothing happened.
const typeSchema = z.string().transform((given, context) => {
  const name = given
    .trim()
    .toLowerCase()
    .replace(/\.\*?$/, '');
  const types = eventTypes.filter((type) => type === name || type.startsWith(`${name}.`));
  const nearest = nearestNames(name, typeNames)[0] ?? eventTypes.find((type) => type.endsWith(`.${name}`));
  const remedy = nearest ? `did you mean ${quote(nearest)}?` : "give one such as 'call.ruled' or 'decision'";
  if (types.length === 0) context.addIssue(`${quote(given)} is not a type of event (${remedy})`);
  return types;
});

const placeSchema = z.tuple([
  z
    .int()
    .min(0)
    .max(Date.UTC(9999, 11, 31)),
  z.string(),
  z.int32(),
]);

const cursorSchema = z.string().transform((cursor, context): EventPlace => {
  try {
    const [at, turnId, sequence] = placeSchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
    return { at, turnId, sequence };
  } catch {
    context.addIssue(`${quote(cursor)} is not a cursor; pass the one that came with the page before`);
    return z.NEVER;
  }
});

export const auditSchema = optionsSchema({
  turnId: optionalId,
  conversationId: optionalId,
  callId: optionalId,
  tenant: optionalId,
  agent: optionalId,
  tool: optionalId,
  by: optionalId,
  type: z
    .preprocess((type: NonNullable<AuditOptions['type']>) => [type].flat(), z.array(typeSchema).min(1))
    .transform((types) => [...new Set(types.flat())])
    .optional(),
  since: timeSchema.optional(),
  until: timeSchema.optional(),
  newestFirst: z.boolean().default(false),
  ...paging,
  after: cursorSchema.optional(),
} satisfies FieldsOf<AuditOptions>).refine(
  ({ since = 0, until = Infinity }) => !(since > until),
  'since is later than until; swap them',
);

export async function audit(backend: Backend, options: AuditOptions): Promise<AuditPage> {
  const filter = parseOptions(auditSchema, options, 'audit');
  const { events, hasMore } = await listEvents((await backend.ready()).database, filter);
  const last = hasMore ? events.at(-1) : undefined;
  const next = last && Buffer.from(JSON.stringify([last.at, last.turnId, last.sequence])).toString('base64url');
  return withoutUndefined({ events: events.map(toAuditEvent), next });
}

function toAuditEvent({ at, type, ...rest }: ListedEvent): AuditEvent {
  return withoutUndefined({ at: formatInstant(at), type, ...rest });
}
