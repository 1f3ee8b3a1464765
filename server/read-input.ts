import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { describeError, quote } from '../core/base/errors.js';
import { describeInexact, findInexact, replaceInexact } from '../core/base/exact-json.js';
import { isObject } from '../core/base/json.js';
import { parseOptions } from '../core/base/options.js';
import { readBytes } from '../core/base/read-bytes.js';
import type { BodyShare } from './access/body-budget.js';
import { HttpError } from './errors.js';

const mebibyte = 1024 * 1024;
/** The URL with the headers. Node's own 16 KiB has no room for all the roles that a chat's query may name. */
export const maxHeadBytes = 64 * 1024;
export const maxBodyBytes = mebibyte;
/** The largest message, with its data and settings, and room for JSON's escapes. */
export const maxLargeBodyBytes = 24 * mebibyte;

/** In these fields, null is a value. In any other field it is how many languages write one that is absent. */
export const nullIsValue = new Set(['data', 'result']);
/** A chat sends its earlier messages back, with whatever numbers its tools gave. None of those is acted on. */
const echoed = new Set(['message', 'messages']);

export async function readBody<Schema extends z.ZodObject>(
  request: Request,
  schema: Schema,
  maxBytes: number,
  share: BodyShare,
  takesBatch = false,
): Promise<z.output<Schema> | { batch: unknown[] }> {
  const bytes = await receive(request, maxBytes, share);
  if (bytes.length > 0 && !/^application\/json\s*(;|$)/i.test(request.headers.get('content-type') ?? ''))
    throw new HttpError('unsupported_media_type', 'The body must be JSON. Send "Content-Type: application/json".');
  const body = bytes.length === 0 ? {} : parseJson(bytes);
  if (takesBatch && Array.isArray(body)) return { batch: body };
  if (!isObject(body)) throw new HttpError('invalid_argument', `The body must be a JSON object, not ${quote(body)}.`);
  const given = Object.entries(body).filter(([key, value]) => value !== null || nullIsValue.has(key));
  return parseOptions(schema, Object.fromEntries(given), 'The body');
}

/** Text that does not fit its field's type is passed on as it is, for the schema to name. */
export function readQuery<Schema extends z.ZodObject>(request: Request, schema: Schema): z.output<Schema> {
  const query = new URL(request.url).searchParams;
  const given = new Map<string, unknown>();
  for (const [name, text] of query) {
    const field: unknown = Object.hasOwn(schema.shape, name) ? schema.shape[name] : undefined;
    const type = field instanceof z.ZodOptional || field instanceof z.ZodDefault ? field.unwrap() : field;
    const earlier = given.get(name);
    if (type instanceof z.ZodArray) given.set(name, Array.isArray(earlier) ? [...earlier, text] : [text]);
    else if (earlier !== undefined) throw new HttpError('invalid_argument', `The query has ${quote(name)} twice.`);
    else if (type instanceof z.ZodNumber && /^-?\d+$/.test(text)) given.set(name, Number(text));
    else if (type instanceof z.ZodBoolean && /^(true|false)$/i.test(text)) given.set(name, /^t/i.test(text));
    else given.set(name, text);
  }
  return parseOptions(schema, Object.fromEntries(given), 'The query');
}

// Once `request.body` has been read from, the Node adapter cannot skip the rest of it. It drops the connection a moment
// later, when another request may be using it. So a body that says it is too large is refused unread, and one that
// proves too large while it is read is refused with `Connection: close`.
export async function receive(request: Request, maxBytes: number, share: BodyShare): Promise<Buffer> {
  const tooLarge = `The body is larger than ${maxBytes / mebibyte} MiB, the most that this route takes.`;
  if (Number(request.headers.get('content-length')) > maxBytes) throw new HttpError('too_large', tooLarge);
  // Cancelling would close the connection before the refusal is sent.
  const chunks = request.body?.values({ preventCancel: true }) ?? [];
  const { bytes, isCut } = await readBytes(chunks, maxBytes, share.take).catch((error) => {
    throw error instanceof HttpError
      ? error
      : new HttpError('invalid_argument', 'The body was cut short. Send it again.');
  });
  if (isCut) throw new HttpError('too_large', tooLarge, { connection: 'close' });
  return bytes;
}

function parseJson(bytes: Buffer): unknown {
  let text: string;
  let body: unknown;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    body = JSON.parse(text);
  } catch (error) {
    throw new HttpError('invalid_argument', `The body is not JSON in UTF-8: ${describeError(error)}.`);
  }
  if (findInexact(text) !== undefined && (isObject(body) || Array.isArray(body))) refuseInexact(text);
  return body;
}

function refuseInexact(text: string): void {
  const mark = randomUUID();
  const fields: Record<string, unknown> = JSON.parse(replaceInexact(text, (decimal) => `"${mark}${decimal}"`));
  for (const [name, value] of Object.entries(fields)) {
    const decimal = echoed.has(name) ? undefined : new RegExp(`${mark}([^"]+)`).exec(JSON.stringify(value))?.[1];
    if (decimal !== undefined)
      throw new HttpError('invalid_argument', `The body: ${quote(name)}: ${describeInexact(decimal)}.`);
  }
}
