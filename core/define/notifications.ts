import { z } from 'zod';
import { quote } from '../base/errors.js';
import { idSchema, optionsSchema } from '../base/options.js';
import { secretsOfHeaders } from '../base/redact.js';
import { type Duration, durationSchema } from '../base/time.js';

/** The events that ask something of a person. */
const urgentTypes = [
  'call.awaiting-approval',
  'call.awaiting-answer',
  'call.reminder',
  'call.escalated',
  'call.in-doubt',
  'call.conflict',
  'turn.held',
  'turn.hook-failed',
] as const;

export const notificationTypes = [...urgentTypes, 'call.scheduled', 'call.paused', 'turn.ended'] as const;
export type NotificationType = (typeof notificationTypes)[number];

/** Where notifications go. Its address and secrets stay in the worker's memory. */
export interface Receiver {
  /** Identifies its deliveries, so it must stay the same across deploys. */
  name: string;
  /** `webhook` by default. */
  format?: 'webhook' | 'slack';
  /**
   * Needed unless there is a `channel`. Private addresses and `http:` are allowed, since only the config can name one.
   */
  url?: string | undefined;
  /** For Slack, in place of `url`: the id of a channel. The config's `slack` app posts there, with buttons. */
  channel?: string;
  /** Signs a webhook: `whsec_` and base64. Give the new and the old one while you rotate. */
  secret?: string | readonly (string | undefined)[];
  headers?: Readonly<Record<string, string>>;
  /** By default all for a webhook, and those that need a person for Slack. */
  events?: readonly NotificationType[];
  tenants?: readonly string[];
  /** With the calls of their sub-agents. */
  agents?: readonly string[];
  /** Only calls whose approval names one of these roles. An escalation's roles count once it is due. */
  roles?: readonly string[];
  /** False leaves out all that a user, a model or a tool wrote. */
  content?: boolean;
  /** For one request. 15 seconds by default. */
  timeout?: Duration;
  /**
   * The wait before each further try. By default ten, over about three days. They are 5 s, 30 s, 2 min, 10 min, 30 min,
   * 2 h, 5 h, 10 h, 24 h and 30 h, each with up to 20% added.
   */
  retryDelays?: readonly Duration[];
}

/** What a receiver wants to hear of. It holds no secret, and workers share it through the database. */
export interface Subscription {
  name: string;
  events: readonly NotificationType[];
  tenants?: readonly string[];
  agents?: readonly string[];
  roles?: readonly string[];
}

export function subscriptionOf({ name, format, events, tenants, agents, roles }: ParsedReceiver): Subscription {
  return { name, events: events ?? (format === 'slack' ? urgentTypes : notificationTypes), tenants, agents, roles };
}

/** A delivery that is this old has failed, whatever tries it has left. */
export const maxPendingMs = 7 * 24 * 3_600_000;

const maxReceivers = 1000;
const maxRetries = 100;
const maxTimeoutMs = 60_000;
/** The least that Standard Webhooks allows. */
const minSecretBytes = 24;
const defaultRetryDelays = ['5s', '30s', '2m', '10m', '30m', '2h', '5h', '10h', '24h', '30h'] as const;

// No message here repeats a value: an address or a header may be a secret.
export const unsetRemedy = 'if it comes from the environment, set that variable';

export const urlSchema = z
  .string(`missing; ${unsetRemedy}`)
  .trim()
  .refine((text) => /^https?:$/.test(URL.parse(text)?.protocol ?? ''), {
    error: 'must be an address that begins with https:// or http://',
    abort: true,
  })
  .refine((text) => {
    const { username, password } = new URL(text);
    return username === '' && password === '';
  }, 'must not hold a user name or a password; send credentials in a header');

export const consoleUrlSchema = urlSchema
  .refine((text) => !/[?#]./.test(text), 'must not have a query or a fragment; give the address of the console alone')
  .transform((text) => new URL(text).href.replace(/\/*[?#]*$/, ''));

const secretRemedy = `make one with: echo "whsec_$(openssl rand -base64 32)"`;

const secretSchema = z
  .string(`missing; ${unsetRemedy}`)
  .trim()
  .refine((text) => {
    const key = text.replace(/^whsec_/, '');
    return z.base64().safeParse(key).success && Buffer.byteLength(key, 'base64') >= minSecretBytes;
  }, `must be whsec_ and the base64 of at least ${minSecretBytes} random bytes; ${secretRemedy}`);

const headersSchema = z
  .record(z.string(), z.string(`missing; ${unsetRemedy}`).trim())
  .superRefine((headers, context) => {
    for (const [name, value] of Object.entries(headers)) {
      const refuse = (message: string): void => context.addIssue({ code: 'custom', path: [name], message });
      if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) refuse('is not the name of a header');
      else if (/^(webhook-|content-|(host|connection|transfer-encoding)$)/i.test(name))
        refuse('is set for each request; leave it out');
      else if (/[^\t\x20-\x7e]/.test(value)) refuse('must be ASCII text on one line');
    }
  });

function listSchema<Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodArray<Item>> {
  return z.array(item).min(1, 'list at least one, or leave the option out').optional();
}

const receiverSchema = optionsSchema({
  name: z.string().regex(/^[\w.-]{1,64}$/, 'use up to 64 letters, digits, dots, dashes and underscores'),
  format: z.enum(['webhook', 'slack']).default('webhook'),
  url: urlSchema.optional(),
  channel: z.string().trim().pipe(idSchema).optional(),
  secret: z.preprocess((given) => (given === undefined ? [] : [given].flat()), z.array(secretSchema)).default([]),
  headers: headersSchema.default({}),
  events: listSchema(z.enum(notificationTypes)),
  tenants: listSchema(idSchema),
  agents: listSchema(idSchema),
  roles: listSchema(idSchema),
  content: z.boolean().default(true),
  timeout: durationSchema.pipe(z.number().min(1).max(maxTimeoutMs, 'must be at most a minute')).default(15_000),
  retryDelays: z
    .array(durationSchema)
    .max(maxRetries, `list at most ${maxRetries}`)
    .refine((delays) => delays.reduce((sum, delay) => sum + delay, 0) <= maxPendingMs, 'must add up to 7 days or less')
    .prefault([...defaultRetryDelays]),
})
  .refine(({ format, secret }) => format === 'slack' || secret.length > 0, {
    path: ['secret'],
    error: `a webhook needs one, unless its format is 'slack'; ${secretRemedy}`,
  })
  .refine(({ url, channel }) => (url ?? channel) !== undefined, { path: ['url'], error: `missing; ${unsetRemedy}` })
  .refine(({ format, url, channel }) => channel === undefined || (format === 'slack' && url === undefined), {
    path: ['channel'],
    error: "needs the format 'slack', and no url",
  });

export type ParsedReceiver = z.output<typeof receiverSchema>;

export const receiversSchema = z
  .array(receiverSchema, 'must be a list of receivers')
  .max(maxReceivers, `list at most ${maxReceivers} receivers; pass notifications on from a service of your own`)
  .superRefine((receivers, context) => {
    const names = new Set<string>();
    for (const { name } of receivers) {
      if (names.has(name)) context.addIssue(`two receivers are named ${quote(name)}; rename one`);
      names.add(name);
    }
  });

/** What to mask wherever it turns up. Slack's address is its credential. */
export function secretsOf({ format, url, secret, headers }: ParsedReceiver): string[] {
  return [
    ...(url !== undefined && (format === 'slack' || url.includes('?')) ? [url] : []),
    ...secret.map((text) => text.replace(/^whsec_/, '')),
    ...secretsOfHeaders(headers),
  ];
}
