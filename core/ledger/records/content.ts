import { z } from 'zod';
import { quote } from '../../base/errors.js';
import { limits } from '../../base/limits.js';
import { describeWrongValue, optionsSchema } from '../../base/options.js';
import { describeFile, type FilePart, type TextPart } from './messages.js';

/** What a user may send: text, or a list of text and files. */
export type Content = string | readonly ContentPart[];

export type ContentPart =
  | {
      type: 'text';
      text: string;
      /** It is the content of a file, and not the user's own words. */
      attached?: true;
    }
  | {
      type: 'file';
      /** Such as `image/png`. A `data:` URL brings its own. */
      mediaType?: string;
      /** Bytes, base64, or a `data:` URL in base64. */
      data: Uint8Array | ArrayBuffer | string;
      name?: string;
    };

export type StoredContent = string | (TextPart | FilePart)[];

export const maxParts = 1000;
export const maxNameCharacters = 1000;
const dataUrl = /^data:([^,;]{0,255})(?:;[^,;]{1,255}){0,8};base64,/i;
const mediaTypePattern = /^[a-z\d][\w!#$&^.+-]{0,126}\/[a-z\d][\w!#$&^.+-]{0,126}$/;

const dataSchema = z.custom<Uint8Array | ArrayBuffer | string>(
  (data) => typeof data === 'string' || data instanceof Uint8Array || data instanceof ArrayBuffer,
  'expected bytes or base64',
);

export const fileSchema = optionsSchema({
  type: z.literal('file'),
  mediaType: z.string().nullish(),
  data: dataSchema,
  name: z.string().max(maxNameCharacters).nullish(),
}).transform(({ mediaType: given, data: source, name }, context): FilePart => {
  const [prefix = '', embedded] = (typeof source === 'string' && dataUrl.exec(source)) || [];
  const mediaType = (given ?? embedded)?.split(';')[0]?.trim().toLowerCase() ?? '';
  const data = toBase64(typeof source === 'string' ? source.slice(prefix.length) : source);
  const refuse = (path: string, message: string): void => context.addIssue({ code: 'custom', path: [path], message });
  if (data === undefined)
    refuse('data', `${quote(source)} is not base64; send the file itself, since no URL is fetched`);
  if (data === '') refuse('data', 'must not be empty');
  if (!mediaTypePattern.test(mediaType)) refuse('mediaType', `expected one such as "image/png", got ${quote(given)}`);
  return { type: 'file', mediaType, data: data ?? '', ...(name ? { name } : {}) };
});

export const textPartSchema = optionsSchema({
  type: z.literal('text'),
  text: z.string(),
  attached: z.literal(true).optional(),
});

const partsSchema = z
  .array(z.discriminatedUnion('type', [textPartSchema, fileSchema], 'expected a part of type "text" or "file"'))
  .max(maxParts, `has more than ${maxParts} parts; send fewer`);

export const contentSchema = z
  .custom<Content>()
  .transform(
    (content, context): StoredContent =>
      typeof content === 'string' || !Array.isArray(content)
        ? parseWithin(z.string(), content, context)
        : parseWithin(partsSchema, content, context),
  )
  .refine(
    (content) => toParts(content).some((part) => part.type === 'file' || part.text.trim() !== ''),
    'must not be empty',
  )
  .refine((content) => measure(content) <= limits.messageBytes, {
    error: `is larger than ${limits.messageBytes / 1024 / 1024} MiB, with files counted as base64; let a tool read the content instead`,
  });

/** Parses with a schema that the value itself selects. A union would report only that nothing matched. */
export function parseWithin<Value>(schema: z.ZodType<Value>, value: unknown, context: z.RefinementCtx): Value {
  const parsed = schema.safeParse(value, { error: describeWrongValue });
  if (parsed.success) return parsed.data;
  for (const { path, message } of parsed.error.issues)
    context.issues.push({ code: 'custom', path, message, input: value });
  return z.NEVER;
}

export function toParts(content: StoredContent): (TextPart | FilePart)[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** The text, with a line that stands for each file. */
export function describeContent(content: StoredContent): string {
  return toParts(content)
    .map((part) => (part.type === 'text' ? part.text : `[${describeFile(part)}]`))
    .join('\n');
}

function measure(content: StoredContent): number {
  return toParts(content).reduce(
    (bytes, part) => bytes + (part.type === 'text' ? Buffer.byteLength(part.text) : part.data.length),
    0,
  );
}

// One spelling for the same bytes, so that a resent message is seen to be the same.
function toBase64(source: Uint8Array | ArrayBuffer | string): string | undefined {
  if (typeof source !== 'string') return Buffer.from(new Uint8Array(source)).toString('base64');
  const text = source.replace(/\s+/g, '').replace(/={1,2}$/, '');
  return /[^\w+/-]/.test(text) || text.length % 4 === 1 ? undefined : Buffer.from(text, 'base64').toString('base64');
}
