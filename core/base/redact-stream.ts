import { maskSpans, minSecretCharacters, type Redactor, type Span } from './redact.js';

/** How far back into earlier pieces a pattern's match may begin. A private key fits. */
const maxMatchCharacters = 8192;
/** How long a piece waits for the next one to tell whether it ends in the start of a secret. */
const maxHoldMs = 1000;
/** A word's last letter or two, with the one before. They are not cut, or a key like `sk-…` would spoil every plural. */
const wordEnding = /^[\p{L}\p{N}]{2,3}$/u;

interface RedactingStream {
  write(piece: string): void;
  /** Shows what is still held. */
  end(): void;
}

/**
 * Masks text that comes in pieces, and shows each piece as one. A piece that ends like the start of a secret is held
 * until later ones tell. If they are slow to come, it is shown with `…` in place of that ending.
 */
export function redactStream({ sought }: Redactor, show: (piece: string) => void): RedactingStream {
  const { secrets, patterns, find } = sought;
  const starts = patterns.map(toUnfinished);
  // Places count from the start of the first piece. `recent` is the text's end, from which a secret may go on.
  const held: { piece: string; start: number }[] = [];
  let [recent, length, cutFrom] = ['', 0, 0];
  let spans: Span[] = [];
  let timer: NodeJS.Timeout | undefined;

  function release(count: number, cutAt = Infinity): void {
    if (count === 0) return;
    clearTimeout(timer);
    timer = undefined;
    for (const { piece, start } of held.splice(0, count)) {
      const kept = piece.slice(0, Math.max(0, cutAt - start));
      const within = spans.map(([from, to]): Span => [Math.max(0, from - start), Math.min(kept.length, to - start)]);
      show(maskSpans(kept, within) + (kept === piece ? '' : '…'));
    }
    spans = spans.filter(([, to]) => to > (held[0]?.start ?? length));
  }

  return {
    write(piece) {
      const text = recent + piece;
      const offset = length - recent.length;
      const opening = Math.min(text.length, ...secrets.map((secret) => findOpening(text, secret)));
      const unfinished: Span[] = text.length - opening >= minSecretCharacters ? [[opening, text.length]] : [];
      spans = spans.concat(
        [...find(text), ...unfinished].map(([from, to]): Span => [from + offset, to + offset]),
        // The piece is searched alone too, since it may be a report of its own and a pattern may be anchored.
        find(piece).map(([from, to]): Span => [from + length, to + length]),
      );
      held.push({ piece, start: length });
      length += piece.length;

      const reach = Math.max(0, text.length - maxMatchCharacters);
      const unmatched = Math.min(text.length, ...starts.map((start) => reach + text.slice(reach).search(start)));
      const doubt = Math.min(opening, unmatched);
      cutFrom = offset + (opening > 0 && wordEnding.test(text.slice(opening - 1)) ? unmatched : doubt);
      recent = text.slice(Math.min(doubt, Math.max(reach, text.lastIndexOf('\n') + 1)));
      release(held.findLastIndex((each) => each.start + each.piece.length <= offset + doubt) + 1);
      if (held.length > 0) timer ??= setTimeout(() => release(held.length, cutFrom), maxHoldMs);
    },
    end: () => release(held.length),
  };
}

/** Where an unfinished copy of the secret starts at the end of the text. */
function findOpening(text: string, secret: string): number {
  // Every URL starts like every other, so its scheme alone gives nothing away.
  const opening = /^[\w+]+(?::\/\/|%3A%2F%2F)./.exec(secret)?.[0] ?? secret.charAt(0);
  let start = text.indexOf(opening, Math.max(0, text.length - secret.length + 1));
  while (start !== -1 && !secret.startsWith(text.slice(start))) start = text.indexOf(opening, start + 1);
  return start === -1 ? text.length : start;
}

/** A pattern's parts: an assertion that looks around, other syntax, or something that matches text. */
const patternParts =
  /(\(\?(?:[=!]|<!))|(\(\?(?:<=|<[^>]+>|[a-z-]*:)|\{\d+,?\d*\}|[()|*+?])|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]+>|\d+|.)|./gsu;

/** Matches the end of a text from where more text could make a match, by letting the text end before any part. */
function toUnfinished({ source, flags }: RegExp): RegExp {
  // This flag lets classes nest, which the parts above cannot follow, so the whole last line is in doubt.
  if (flags.includes('v')) return /.*$/;
  const end = '(?![^])';
  // An assertion may turn on text that has yet to come, so it becomes a group that may be left out.
  const lenient = source.replace(patternParts, (part, assertion, syntax) =>
    assertion ? '(?:|' : (syntax ?? `(?:${part}|${end})`),
  );
  return new RegExp(`(?:${lenient}|)${end}`, flags.replace(/[gy]/g, ''));
}
