import { loadDiff } from '../packages.js';
import { withLf } from './match.js';

const maxAlignedEdits = 500;

const indentOf = (line: string): string => /^[ \t\u00a0]*/.exec(line)?.[0] ?? '';

/** Indents `newText` as the file does, given how `oldText` was indented and how the text that it matched is. */
export function fitIndentation(newText: string, oldText: string, matched: string): string {
  const found = withLf(matched).split('\n');
  const pairs = withLf(oldText)
    .split('\n')
    .flatMap((line, index) => (line.trim() === '' ? [] : [[indentOf(line), indentOf(found[index] ?? '')] as const]));
  // A model often leaves out the first line's indentation only, so for later lines the others know better.
  const known = [...new Map(pairs)].sort(([first], [second]) => second.length - first.length);
  const tabbed = known.find(([given, real]) => /^ +$/.test(given) && /^\t+$/.test(real));
  const tab = tabbed && ' '.repeat(Math.ceil(tabbed[0].length / tabbed[1].length));
  const fitLine = (line: string, index: number): string => {
    if (line.trim() === '') return line;
    const indent = indentOf(line);
    const candidates = index === 0 ? [...pairs.slice(0, 1), ...known] : known;
    const [given, real] = candidates.find(([each]) => indent.startsWith(each)) ?? ['', ''];
    const deeper = indent.slice(given.length);
    return real + (tab ? deeper.replaceAll(tab, '\t') : deeper) + line.slice(indent.length);
  };
  return withLf(newText).split('\n').map(fitLine).join('\n');
}

/** Gives each line of `newText` the ending of the line that it stands for, among those of `matched`, or else its neighbour's. */
export function fitLineEndings(
  newText: string,
  matched: string,
  endings: string[],
  nearbyEnding: () => string,
): string {
  const lines = withLf(newText).split('\n');
  if (lines.length === 1) return newText;
  if (new Set(endings).size <= 1) return lines.join(endings[0] ?? nearbyEnding());
  const origins = alignLines(withLf(matched).split('\n'), lines);
  const endingOf = (index: number): string => endings[origins[index] ?? index] ?? nearbyEnding();
  return lines.map((line, index) => (index === lines.length - 1 ? line : line + endingOf(index))).join('');
}

/** For each new line, the index of the old line that it keeps, replaces or follows. */
function alignLines(before: string[], after: string[]): number[] {
  const origins: number[] = [];
  let [next, removed] = [0, 0];
  for (const part of loadDiff().diffArrays(before, after, { maxEditLength: maxAlignedEdits }) ?? []) {
    for (let index = 0; index < part.count && !part.removed; index++) {
      origins.push(part.added ? Math.max(0, Math.min(next - removed + index, next - 1)) : next + index);
    }
    if (!part.added) next += part.count;
    removed = part.removed ? part.count : 0;
  }
  return origins;
}
