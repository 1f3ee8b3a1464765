import type { Json } from './json.js';

export const mask = '[redacted]';

/** Anything shorter would also mask ordinary words and numbers. */
export const minSecretCharacters = 8;
/** What follows text that was shortened or clamped. */
const cutMarks = ['…', '\n[…'];

export type Span = [start: number, end: number];

export interface Redactor {
  text(text: string): string;
  /** A copy with every string, number and key masked. */
  json(value: Json): Json;
  /** For `redactStream`: each spelling of a secret, the patterns, and where a text has any of them. */
  readonly sought: { secrets: readonly string[]; patterns: readonly RegExp[]; find(text: string): Span[] };
  /** One that masks these secrets too. */
  including(more: readonly string[]): Redactor;
}

/** Masks known secrets, in their common spellings too, and whatever the patterns match. */
export function createRedactor(secrets: readonly string[], patterns: readonly RegExp[] = []): Redactor {
  const known = [...new Set(secrets.flatMap(spell))].filter(({ length }) => length >= minSecretCharacters);
  const searches = patterns.map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`));

  // Every URL starts like every other, and its password is a secret of its own.
  const splittable = known.filter((secret) => !/^[\w+]+(?::\/\/|%3A%2F%2F)/.test(secret));
  const findKnown = (given: string): Span[] =>
    known.flatMap((secret) => findSecret(given, secret, splittable.includes(secret)));
  const findMatches = (given: string): Span[] =>
    searches.flatMap((search) =>
      Array.from(given.matchAll(search), ({ 0: found, index }): Span => [index, index + found.length]),
    );
  const find = (given: string): Span[] => [...findKnown(given), ...findMatches(given)];
  const text = (given: string): string => maskSpans(given, find(given));

  function json(given: Json): Json {
    if (typeof given === 'string') return text(given);
    if (typeof given === 'number') return text(String(given)) === String(given) ? given : mask;
    if (typeof given !== 'object' || given === null) return given;
    if (Array.isArray(given)) return given.map(json);
    return Object.fromEntries(Object.entries(given).map(([key, member]) => [text(key), json(member)]));
  }

  return {
    text,
    json,
    including: (more) => createRedactor([...new Set([...secrets, ...more])], patterns),
    sought: { secrets: known, patterns, find },
  };
}

/** The credentials among HTTP headers. Others, such as a version or a title, must stay legible. */
export function secretsOfHeaders(headers: Readonly<Record<string, string>>): string[] {
  return Object.entries(headers)
    .filter(([name]) => /auth|key|token|secret|cookie|credential|passw/i.test(name))
    .map(([, value]) => value.trim().replace(/^(Bearer|Basic) +/i, ''));
}

// All spans are found in the original text, so that masking one cannot hide another that overlaps it.
export function maskSpans(text: string, spans: Span[]): string {
  let [masked, done] = ['', 0];
  for (const [start, end] of spans.filter((span) => span[0] < span[1]).sort(([first], [second]) => first - second)) {
    if (start >= done) masked += text.slice(done, start) + mask;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

/** Tools number lines and diffs prefix them, so each line of a long secret is a secret too. */
function spell(secret: string): string[] {
  const lines = secret.split(/\r?\n/).map((line) => line.trim());
  const ownLines = lines.filter((line) => line.length >= 2 * minSecretCharacters && !line.startsWith('-----'));
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), ...ownLines];
}

/** Where the secret stands whole, or up to the point at which the text was cut. */
function findSecret(text: string, secret: string, mayBeCut: boolean): Span[] {
  const spans: Span[] = [];
  const opening = secret.slice(0, minSecretCharacters);
  for (let start = text.indexOf(opening); start !== -1; start = text.indexOf(opening, start + 1)) {
    let length = opening.length;
    while (length < secret.length && text[start + length] === secret[length]) length++;
    const end = start + length;
    if (length === secret.length || (mayBeCut && cutMarks.some((mark) => text.startsWith(mark, end))))
      spans.push([start, end]);
  }
  return spans;
}
