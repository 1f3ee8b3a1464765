import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Text } from './text.js';

interface Line {
  kind: 'file' | 'hunk' | 'added' | 'removed' | 'kept';
  text: string;
  number?: number;
}

/** A unified diff. Every line is shown as it was written, so a malformed one hides nothing. */
export function Diff({ diff }: { diff: string }): JSX.Element {
  const lines = useMemo(() => readLines(diff), [diff]);
  return (
    <div class="diff">
      {lines.map(({ kind, text, number }) => (
        <div class={kind} data-number={number}>
          <Text value={text} as="exact" />
        </div>
      ))}
    </div>
  );
}

// Only a hunk's counts tell a file's header from a removed line that began with "--".
function readLines(diff: string): Line[] {
  let [oldNumber, oldLeft, newNumber, newLeft] = [0, 0, 0, 0];
  return diff
    .replace(/\n$/, '')
    .split('\n')
    .map((text): Line => {
      const hunk = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(text);
      if (hunk !== null) {
        [oldNumber, oldLeft] = [Number(hunk[1]), Number(hunk[2] ?? 1)];
        [newNumber, newLeft] = [Number(hunk[3]), Number(hunk[4] ?? 1)];
        return { kind: 'hunk', text };
      }
      const kind = text.startsWith('+') ? 'added' : text.startsWith('-') ? 'removed' : 'kept';
      if (text.startsWith('\\')) return { kind: 'file', text };
      if (oldLeft <= 0 && newLeft <= 0)
        return { kind: /^(---|\+\+\+|===|Index:|diff )/.test(text) ? 'file' : kind, text };
      const number = kind === 'removed' ? oldNumber : newNumber;
      if (kind !== 'added') [oldNumber, oldLeft] = [oldNumber + 1, oldLeft - 1];
      if (kind !== 'removed') [newNumber, newLeft] = [newNumber + 1, newLeft - 1];
      return { kind, text, number };
    });
}
