/** Offsets into a text, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

/** Where `wanted` stands in `text`, whatever the line endings of either. Matches may overlap. */
export function findExact(text: string, wanted: string): Iterable<Span> {
  return findIn(text, /\r\n/g, () => '\n', withLf(wanted));
}

/**
 * The same, whatever the indentation, the trailing blanks and the width of the gaps between words. A span takes in
 * the indentation of its first line. It ends one past the text if `wanted` has a final newline that the file lacks.
 */
export function* findLoosely(text: string, wanted: string): Iterable<Span> {
  const gaps = /[ \t\u00a0]+|\r\n/g;
  const squeeze = (gap: string, at: number, whole: string): string => {
    if (gap === '\r\n') return '\n';
    return isLineEdge(whole[at - 1]) || isLineEdge(whole[at + gap.length]) ? '' : ' ';
  };
  if (wanted.trim() === '') return;
  for (const span of findIn(text.endsWith('\n') ? text : `${text}\n`, gaps, squeeze, wanted.replace(gaps, squeeze))) {
    let [start, end] = [span.start, span.end];
    while (isBlank(text[start - 1])) start--;
    while (isBlank(text[end])) end++;
    const [startsLine, endsLine] = [isLineEdge(text[start - 1]), isLineEdge(text[end])];
    // " x" must not be found in "max".
    if (isBlank(wanted[0]) && start === span.start && !startsLine && text[start]?.trim()) continue;
    if (isBlank(wanted.at(-1)) && end === span.end && !endsLine && text[end - 1] !== '\n') continue;
    const takesIndent = isBlank(wanted[0]) || (startsLine && !isLineEdge(wanted[0]));
    yield { start: takesIndent ? start : span.start, end: isBlank(wanted.at(-1)) ? end : span.end };
  }
}

const isBlank = (character?: string): boolean => character === ' ' || character === '\t' || character === '\u00a0';
const isLineEdge = (character?: string): boolean => character === undefined || character === '\n' || character === '\r';

/** Searches a simplified copy of the text, and gives the places in the original. */
function* findIn(
  text: string,
  pattern: RegExp,
  simplify: (found: string, at: number, whole: string) => string,
  needle: string,
): Iterable<Span> {
  // Each place in the copy where something was shortened: where its remains end, and how much is missing up to there.
  const [ends, totals, isGone]: [number[], number[], boolean[]] = [[], [], []];
  const copy = text.replace(pattern, (found, at: number) => {
    const simple = simplify(found, at, text);
    if (simple.length === found.length) return simple;
    const missing = totals.at(-1) ?? 0;
    ends.push(at - missing + simple.length);
    totals.push(missing + found.length - simple.length);
    isGone.push(simple === '');
    return simple;
  });
  let [beforeStart, beforeEnd] = [0, 0];
  for (let start = copy.indexOf(needle); start !== -1; start = copy.indexOf(needle, start + 1)) {
    const end = start + needle.length;
    while ((ends[beforeStart] ?? Infinity) <= start) beforeStart++;
    // Blanks that vanished just after the match are not part of it.
    while ((ends[beforeEnd] ?? Infinity) < end || (ends[beforeEnd] === end && !isGone[beforeEnd])) beforeEnd++;
    yield { start: start + (totals[beforeStart - 1] ?? 0), end: end + (totals[beforeEnd - 1] ?? 0) };
  }
}
