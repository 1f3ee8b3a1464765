import { randomUUID } from 'node:crypto';
import { types } from 'node:util';
import { quoteInexact } from './exact-json.js';
import { tryParseJson } from './json.js';
import { limits } from './limits.js';
import { readBytes } from './read-bytes.js';

/** For one collection. A generator may have no end. */
const maxItems = 1_000_000;
const maxBodies = 1000;

/**
 * What a tool returned, as JSON. `JSON.stringify` alone writes `{}` for a Set, a Map, an Error, a Response and their
 * like. This writes what they hold, or throws.
 */
export async function writeResultJson(value: unknown): Promise<string | undefined> {
  // Bodies take time to read, so each leaves a mark that is replaced afterwards.
  const mark = randomUUID();
  const bodies: Body[] = [];
  const defer = (body: Body): string => {
    if (bodies.length >= maxBodies) throw new Error(`it holds more than ${maxBodies} responses or blobs`);
    return `${mark}:${bodies.push(body) - 1}`;
  };
  // An object that is met again must give the same stand-in, or a cycle would go unnoticed.
  const opened = new Map<object, unknown>();
  const text: string | undefined = JSON.stringify(value, (key, member: unknown) => {
    if (typeof member === 'bigint' || (typeof member === 'number' && !Number.isFinite(member))) return String(member);
    if (typeof member !== 'object' || member === null || isPlain(member)) return member;
    if (!opened.has(member)) opened.set(member, open(member, key, defer));
    return opened.get(member);
  });
  if (bodies.length === 0) return text;
  const texts: string[] = [];
  let room: number = limits.outputBytes;
  for (const body of bodies) {
    const { bytes, isCut } = await readBytes(body, room);
    if (isCut) throw new Error(`its bodies are larger than ${limits.outputBytes / 1024 / 1024} MiB`);
    room -= bytes.length;
    const content = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    texts.push(tryParseJson(content) === undefined ? JSON.stringify(content) : quoteInexact(content));
  }
  return text?.replace(new RegExp(`"${mark}:(\\d+)"`, 'g'), (_, index) => texts[Number(index)] ?? 'null');
}

type Body = AsyncIterable<Uint8Array>;

function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === null || Object.getPrototypeOf(prototype) === null;
}

function open(value: object, key: string, defer: (body: Body) => string): unknown {
  if (isOfKind<Response>(value, 'Response')) {
    const { status, body, bodyUsed } = value;
    return { status, body: body === null || bodyUsed ? undefined : defer(body) };
  }
  if (isOfKind<Blob>(value, 'Blob') || isOfKind<Blob>(value, 'File')) return defer(value.stream());
  if (value instanceof Error || types.isNativeError(value)) {
    // Its other fields are left out: a client's error often holds the whole request, with its credentials.
    const { name, message, code, cause, errors }: Error & { code?: unknown; errors?: unknown } = value;
    return { name, message, code, cause, errors };
  }
  if (types.isMap(value) || isOfKind<Headers>(value, 'Headers')) {
    const entries = [...value];
    return entries.every(([name]) => typeof name === 'string') ? Object.fromEntries(entries) : entries;
  }
  if (types.isRegExp(value)) return String(value);
  if (types.isBoxedPrimitive(value)) return types.isBigIntObject(value) ? String(value) : value;
  if (types.isAnyArrayBuffer(value)) return listItems(new Uint8Array(value));
  if (types.isDataView(value)) return listItems(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  if (types.isSet(value) || types.isTypedArray(value)) return listItems(value);
  const isPending = types.isPromise(value) || ('pipe' in value && Symbol.asyncIterator in value);
  if (!isPending && Object.keys(value).length > 0) return value;
  if (!isPending && isIterable(value)) return listItems(value);
  // An instance of a class that declares nothing is truly empty. Any other keeps its content out of sight.
  if (!isPending && Reflect.ownKeys(Object.getPrototypeOf(value)).length <= 1) return value;
  const place = key === '' ? 'it' : `its member ${JSON.stringify(key)}`;
  throw new Error(`${place} is a ${value.constructor?.name || 'stream'}, whose content is hidden. Return plain data`);
}

/** By its tag, since undici and node-fetch have classes of their own. */
function isOfKind<Kind extends object>(value: object, tag: string): value is Kind {
  return Reflect.get(value, Symbol.toStringTag) === tag;
}

function isIterable(value: object): value is Iterable<unknown> {
  return Symbol.iterator in value;
}

function listItems(items: Iterable<unknown>): unknown[] {
  const list: unknown[] = [];
  for (const item of items) {
    if (list.push(item) > maxItems) throw new Error(`it holds a collection of more than ${maxItems} items`);
  }
  return list;
}
