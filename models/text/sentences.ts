// Tells a call that a sentence mentions, as in `I won't run [refund(id=7)].`, from one that stands apart.
// Each pattern is tried once at a call's edge, and none looks past its line.

const wordsBefore = /(?<=[\p{L}\p{M}\p{N}\p{Pi}\p{Pd},;，、「"'`(|=][ \t*_]{0,64})/uy;
const listItemBefore = /(?<=^[ \t]{0,16}(?:[-*+•]|\d{1,3}[.)]) .{0,200})/my;
const lineStart = /(?<=^[ \t]{0,64})/my;
const wordsAfter = /[ \t,;]{0,64}[\p{Ll}?？]/uy;
const punctuationAfter = /[ \t*_]{0,64}[.!)"'`。！」\p{Pf}]/uy;

/** Whether an unfinished sentence, or an item of a list, runs up to `start`. A colon finishes one. */
export function sentenceLeadsTo(text: string, start: number): boolean {
  return matchesAt(wordsBefore, text, start) || matchesAt(listItemBefore, text, start);
}

/** Whether what follows `end` belongs to the same sentence. Stray punctuation after a line of its own does not. */
export function sentenceGoesOn(text: string, start: number, end: number): boolean {
  if (matchesAt(wordsAfter, text, end)) return true;
  return !matchesAt(lineStart, text, start) && matchesAt(punctuationAfter, text, end);
}

function matchesAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}
