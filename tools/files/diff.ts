import { loadDiff } from '../packages.js';
import { showName } from './names.js';

/** Finding the shortest diff takes quadratic time, and holds up the worker meanwhile. */
const maxDiffMs = 500;

/** A unified diff. `before` is absent for a new file. */
export function unifiedDiff(path: string, before: string | undefined, after: string): string {
  const [oldName, newName] = [before === undefined ? '/dev/null' : showName(path), showName(path)];
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = loadDiff();
  const options = { context: 3, timeout: maxDiffMs, headerOptions: FILE_HEADERS_ONLY };
  const shortest =
    before && after && createTwoFilesPatch(oldName, newName, before, after, undefined, undefined, options);
  if (shortest) return shortest;
  const [removed, added] = [wholeSide('-', before ?? ''), wholeSide('+', after)];
  return `--- ${oldName}\n+++ ${newName}\n@@ ${removed.range} ${added.range} @@\n${removed.body}${added.body}`;
}

function wholeSide(sign: string, text: string): { range: string; body: string } {
  if (text === '') return { range: `${sign}0,0`, body: '' };
  const lines = text.replace(/\n$/, '').split('\n');
  const ending = text.endsWith('\n') ? '\n' : '\n\\ No newline at end of file\n';
  return { range: `${sign}1,${lines.length}`, body: sign + lines.join(`\n${sign}`) + ending };
}
