import { z } from 'zod';
import { paging as clientPaging, optionalId } from '../../client/pages.js';
import { nameSchema, rolesSchema } from '../../core/base/identity.js';
import { optionsSchema } from '../../core/base/options.js';
import { maxNameCharacters, maxParts } from '../../core/ledger/records/content.js';

export const noInput = optionsSchema({});
export const id = optionalId;
export const tenant = id.describe("A tenant's credential may name only its own");
export const time = z.string().meta({ format: 'date-time', description: 'From 1970 on' });

export const delegation = {
  by: nameSchema.optional().describe('Who acts, in place of the credential. It needs the delegate scope'),
  roles: rolesSchema.optional().describe('The roles of by. It needs by, and the delegate scope'),
};

export const paging = {
  ...clientPaging,
  after: z.string().optional().describe('The next of the page before'),
};

export const following = { after: z.string().optional().describe("An event's cursor. Last-Event-ID wins over it") };

/** The options that say who acts. A handler fills them in from the credential, so no request may give them. */
const actorOptions = ['by', 'byTenant', 'roles', 'via', 'decidableBy'] as const;

/** The options that have the same form in every route. */
const httpForms = { tenant, since: time.optional(), until: time.optional() };

type Replace<Shape, Fields> = Omit<Shape, keyof Fields> & Fields;
type OverHttp<Shape> = {
  [Name in keyof Shape as Exclude<Name, (typeof actorOptions)[number]>]: Name extends keyof typeof httpForms
    ? (typeof httpForms)[Name]
    : Shape[Name];
};

/**
 * A route's input, from the fields of the client's schema for the same operation. `own` adds or replaces fields. The
 * client parses the input again, so replace each field that its schema converts, as it does a time to a number.
 */
export function inputOf<Shape extends z.ZodRawShape, Own extends z.ZodRawShape = Record<never, never>>(
  shape: Shape,
  own?: Own,
): z.ZodObject<Replace<OverHttp<Shape>, Own>, z.core.$strict>;
export function inputOf(shape: z.ZodRawShape, own: z.ZodRawShape = {}): z.ZodObject {
  const forms: z.ZodRawShape = httpForms;
  const offered = Object.entries(shape)
    .filter(([name]) => Object.hasOwn(own, name) || !actorOptions.some((option) => option === name))
    .map(([name, field]) => [name, forms[name] ?? field]);
  return optionsSchema({ ...Object.fromEntries(offered), ...own });
}

// The client checks a message, and says best what is wrong with it. What `meta` adds here is for the document alone.
const notBlank = { pattern: '\\S' };
const saysSomething = {
  minItems: 1,
  maxItems: maxParts,
  contains: { anyOf: [{ required: ['data'] }, { properties: { text: notBlank } }] },
};

export const content = z.union(
  [
    z.string().meta(notBlank),
    z
      .array(
        z.discriminatedUnion('type', [
          optionsSchema({ type: z.literal('text'), text: z.string() }),
          optionsSchema({
            type: z.literal('file'),
            data: z.string().meta({ minLength: 1, description: 'Base64, or a data: URL', examples: ['SGVsbG8='] }),
            mediaType: z
              .string()
              .optional()
              .meta({ description: 'A data: URL brings its own', examples: ['text/plain'] }),
            name: z.string().optional().meta({ maxLength: maxNameCharacters }),
          }),
        ]),
      )
      .meta(saysSomething),
  ],
  'expected text, or a list of { type: "text", text } and { type: "file", data, mediaType }',
);
