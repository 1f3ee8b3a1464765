import type { Json } from './json.js';

const mask = '[redacted]';

/** Anything shorter would also mask ordinary words and numbers. */
export const minSecretCharacters = 8;
/** What follows text that was shortened or clamped. */
const cutMarks = ['…', '\n[…'];

export interface Redactor {
  text(text: string): string;
  /** A copy with every string, number and key masked. */
  json(value: Json): Json;
  /** For text that comes in pieces. A piece's end is held back while it could be the start of a secret. */
  stream(emit: (text: string) => void): { write(text: string): void; end(): void };
}

/** Masks known secrets, in their common spellings too, and whatever the patterns match. */
export function createRedactor(secrets: readonly string[], patterns: readonly RegExp[] = []): Redactor {
  const known = [...new Set(secrets.flatMap(spell))].filter(({ length }) => length >= minSecretCharacters);
  const searches = patterns.map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, '')}g`));

  // All are found in the original text, so that masking one cannot hide another that overlaps it.
  function text(given: string): string {
    const spans = known.flatMap((secret) => findSecret(given, secret));
    for (const search of searches) {
      for (const { 0: found, index } of given.matchAll(search))
        if (found !== '') spans.push([index, index + found.length]);
    }
    let [masked, done] = ['', 0];
    for (const [start, end] of spans.sort(([first], [second]) => first - second)) {
      if (start >= done) masked += given.slice(done, start) + mask;
      done = Math.max(done, end);
    }
    return masked + given.slice(done);
  }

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
    stream(emit) {
      let held = '';
      return {
        write(piece) {
          const whole = text(held + piece);
          const end = Math.min(whole.length, ...known.map((secret) => findOpening(whole, secret)));
          held = whole.slice(end);
          if (end > 0) emit(whole.slice(0, end));
        },
        end() {
          if (held !== '') emit(held.length < minSecretCharacters ? held : mask);
          held = '';
        },
      };
    },
  };
}

/** Tools number lines and diffs prefix them, so each line of a long secret is a secret too. */
function spell(secret: string): string[] {
  const lines = secret.split(/\r?\n/).map((line) => line.trim());
  const ownLines = lines.filter((line) => line.length >= 2 * minSecretCharacters && !line.startsWith('-----'));
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), ...ownLines];
}

/** Where the secret stands whole, or up to the point at which the text was cut. */
function findSecret(text: string, secret: string): [number, number][] {
  const spans: [number, number][] = [];
  const opening = secret.slice(0, minSecretCharacters);
  for (let start = text.indexOf(opening); start !== -1; start = text.indexOf(opening, start + 1)) {
    let length = opening.length;
    while (length < secret.length && text[start + length] === secret[length]) length++;
    const end = start + length;
    if (length === secret.length || cutMarks.some((mark) => text.startsWith(mark, end))) spans.push([start, end]);
  }
  return spans;
}

/** Where an unfinished copy of the secret starts at the end of the text. */
function findOpening(text: string, secret: string): number {
  const opening = secret.charAt(0);
  let start = text.indexOf(opening, Math.max(0, text.length - secret.length + 1));
  while (start !== -1 && !secret.startsWith(text.slice(start))) start = text.indexOf(opening, start + 1);
  return start === -1 ? text.length : start;
}
