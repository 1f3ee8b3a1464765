import type { AgenticContext } from '../../../core/agentic-tool.js';
import { quote } from '../../../core/errors.js';
import { shorten } from '../../../core/text.js';
import { ToolError } from '../../../core/tool-errors.js';
import type { Source } from './source.js';

const maxLineCharacters = 2000;
const maxFailureCharacters = 1000;
/** The shell's notice. What follows it begins in the middle of an unknown file. */
const droppedOutput = /\[… \d+ bytes dropped;[^\]]{0,100}\]$/;

/** A repository's own settings must neither run programs nor change the format. Paths start from the current directory. */
const gitDiff = 'git diff --no-color --no-ext-diff --no-textconv --no-prefix --relative --submodule=short --unified=10';

/** Reads the changes of a git range through one `bash` sub-action. */
export async function readRange(range: string, path: string | undefined, { call }: AgenticContext): Promise<Source> {
  const pathspec = path === undefined ? '' : ` ${asWord(`:(literal)${path}`)}`;
  const command = `${gitDiff} ${asWord(range)} --${pathspec}`;
  const result = await call('bash', { command });
  const output = result.ok ? String(result.value) : result.error;
  if (!result.ok || /\[exit code \d+\]$/.test(output)) {
    throw new ToolError('tool_failed', `${quote(range)} was not reviewed. ${shorten(output, maxFailureCharacters)}`);
  }
  const source = parseDiff(output);
  const ran: unknown = Object(result.input).command;
  if (ran !== command) source.gaps.push(`Whatever an approver left out by changing the command to ${quote(ran)}.`);
  return source;
}

function asWord(text: string): string {
  if (process.platform !== 'win32') return `'${text.replaceAll("'", `'\\''`)}'`;
  // No quoting means the same to cmd.exe and to PowerShell.
  if (!/["“”„%!$`\r\n]|\\$/.test(text)) return `"${text}"`;
  throw new ToolError('invalid_input', `${quote(text)} cannot be passed to git on Windows. Name it another way.`);
}

function parseDiff(diff: string): Source {
  const source: Source = { lines: [], gaps: [] };
  let [file, before, number] = ['', '', 0];
  let isInHunk = false;
  for (const row of diff.split('\n')) {
    const start = /^@@ -\S+ \+(\d+)/.exec(row)?.[1];
    if (droppedOutput.test(row)) {
      source.gaps.push(`The changes after ${file} line ${number}: the diff is too long. Review it path by path.`);
      break;
    }
    if (row.startsWith('diff ')) isInHunk = false;
    else if (start !== undefined) [isInHunk, number] = [true, Number(start)];
    else if (isInHunk && /^[ +-]/.test(row)) {
      const text = shorten(row.slice(1).replace(/\r$/, ''), maxLineCharacters);
      if (file !== '') source.lines.push({ file, number: row[0] === '-' ? undefined : number++, mark: row[0], text });
    } else if (isInHunk && row === '') number++;
    else if (row.startsWith('--- ')) before = readName(row);
    else if (row.startsWith('+++ ')) {
      file = row === '+++ /dev/null' ? '' : readName(row);
      if (file === '') source.gaps.push(`${before}, which was deleted.`);
    } else if (/^(Binary files |@@@ )/.test(row)) source.gaps.push(`${row}: not a change to plain text.`);
  }
  const cut = source.lines.filter(({ text }) => text.length >= maxLineCharacters).length;
  if (cut > 0) source.gaps.push(`The ends of very long lines (${cut}).`);
  return source;
}

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Git ends a name that has a space with a tab, and quotes an unusual one as C does, byte by byte. */
function readName(header: string): string {
  const name = header.slice('+++ '.length).replace(/\t$/, '');
  if (!name.startsWith('"')) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}
