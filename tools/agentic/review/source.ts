/** A line to review. One that a change removed has no number. */
export interface SourceLine {
  file: string;
  number?: number;
  text: string;
  /** In a diff: added, removed or unchanged. */
  mark?: string;
}

export interface Source {
  lines: SourceLine[];
  /** Sentences on what could not be read. */
  gaps: string[];
}

const partCharacters = 48_000;

/** Splits lines into parts that each fit one request, between files where that leaves a part at least half full. */
export function splitIntoParts(lines: readonly SourceLine[]): SourceLine[][] {
  const parts: SourceLine[][] = [];
  let size = Infinity;
  for (const [index, line] of lines.entries()) {
    const opensFile = lines[index - 1]?.file !== line.file;
    const cost = showLine(line).length + 1 + (opensFile ? line.file.length : 0);
    if (size + cost > partCharacters || (opensFile && size > partCharacters / 2)) {
      parts.push([]);
      size = 0;
    }
    parts.at(-1)?.push(line);
    size += cost;
  }
  return parts;
}

export function showLines(lines: readonly SourceLine[]): string {
  const heading = ({ file }: SourceLine, index: number): string =>
    lines[index - 1]?.file === file ? '' : `File ${JSON.stringify(file)}\n`;
  return lines.map((line, index) => heading(line, index) + showLine(line)).join('\n');
}

function showLine({ number, mark = '', text }: SourceLine): string {
  return `${number ?? ''}\t${mark}${text}`;
}

/** Such as `a.ts lines 1 to 40, b.ts lines 7 to 9`. */
export function describeSpan(lines: readonly SourceLine[]): string {
  const spans = new Map<string, [number, number]>();
  for (const { file, number } of lines) {
    if (number !== undefined) spans.set(file, [spans.get(file)?.[0] ?? number, number]);
  }
  return [...spans].map(([file, [first, last]]) => `${file} lines ${first} to ${last}`).join(', ') || 'removed lines';
}
