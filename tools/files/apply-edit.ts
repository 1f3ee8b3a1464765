import { quote } from '../../core/errors.js';
import { ToolError } from '../../core/tool-errors.js';
import { decode, decodeRuns, encode, sniffText, type TextRun } from '../fs/encoding.js';
import { replaceCrEndings } from '../fs/line-endings.js';
import { fitIndentation, fitLineEndings } from './fit.js';
import { findExact, findLoosely, type Span, withLf } from './match.js';

const maxMatches = 100_000;
const maxNamedLines = 10;
const maxResultCharacters = 128 * 1024 * 1024;

export interface Edit {
  path: string;
  oldText: string;
  newText: string;
  replaceAll?: boolean;
}

export interface Edited {
  bytes: Buffer;
  /** For the diff. */
  before: string;
  after: string;
  count: number;
  /** Of the first replacement. */
  line: number;
  wasLoose: boolean;
}

type Replacement = Span & { text: string };

/** Replaces text in a file's bytes. Those outside the matches are copied, never decoded and encoded again. */
export function applyEdit(bytes: Buffer, given: Edit): Edited {
  const format = sniffText(bytes);
  if (format === undefined) throw refusal(`${quote(given.path)} is a binary file; edit changes only text.`);
  const runs = decodeRuns(bytes, format);
  const saved = runs.map(({ text }) => text).join('');
  const plain = (text: string): string => replaceCrEndings(text, format, '\n');
  const before = plain(saved);
  const edit = { ...given, oldText: spelledAsIn(before, plain(given.oldText)), newText: plain(given.newText) };
  const exact = choose(findExact(before, edit.oldText), before, edit);
  const spans = exact.length > 0 ? exact : choose(findLoosely(before, edit.oldText), before, edit);
  if (spans.length === 0) throw refusal(`oldText was not found in ${quote(edit.path)}. ${hint(before, edit.oldText)}`);
  if (spans.length * edit.newText.length > maxResultCharacters) {
    throw refusal(`Replacing all ${spans.length} matches would make ${quote(edit.path)} too large.`);
  }
  const endingAt = endingFinder(before, saved);
  const replacements = spans.map(({ start, end }): Replacement => {
    const matched = before.slice(start, end);
    const indented = exact.length > 0 ? edit.newText : fitIndentation(edit.newText, edit.oldText, matched);
    const ended = end > before.length ? indented.replace(/\n$/, '') : indented;
    const endings = Array.from(matched.matchAll(/\r?\n/g), ({ 0: ending, index }) =>
      saved.slice(start + index, start + index + ending.length),
    );
    const text = fitLineEndings(ended, matched, endings, () => endingAt(end));
    return { start, end: Math.min(end, before.length), text };
  });
  const kept = replacements.map(
    ({ start, text }, index) => saved.slice(replacements[index - 1]?.end ?? 0, start) + text,
  );
  return {
    bytes: splice(bytes, format.bomBytes, runs, replacements, edit.path),
    before: replaceCrEndings(saved, format, '\r\n'),
    after: replaceCrEndings(kept.join('') + saved.slice(replacements.at(-1)?.end), format, '\r\n'),
    count: spans.length,
    line: lineAt(before, spans[0]?.start ?? 0),
    wasLoose: exact.length === 0,
  };
}

/** An accent may be stored as one character or two, and a model cannot see which. */
function spelledAsIn(text: string, oldText: string): string {
  const spellings = [...new Set([oldText, oldText.normalize('NFC'), oldText.normalize('NFD')])];
  if (spellings.length === 1) return oldText;
  const plain = withLf(text);
  return spellings.find((spelling) => plain.includes(withLf(spelling))) ?? oldText;
}

function choose(matches: Iterable<Span>, text: string, { path, replaceAll }: Edit): Span[] {
  const spans: Span[] = [];
  for (const span of matches) {
    if (replaceAll && span.start < (spans.at(-1)?.end ?? 0)) continue;
    if (spans.push(span) > (replaceAll ? maxMatches : maxNamedLines)) break;
  }
  if (spans.length > maxMatches) throw refusal(`oldText is in ${quote(path)} over ${maxMatches} times. Use a command.`);
  if (replaceAll || spans.length <= 1) return spans;
  const lines = spans.slice(0, maxNamedLines).map(({ start }) => lineAt(text, start));
  const times = spans.length > maxNamedLines ? `more than ${maxNamedLines}` : spans.length;
  const remedy = 'Add neighbouring lines to single one out, or set replaceAll.';
  throw refusal(`oldText is in ${quote(path)} ${times} times, at lines ${lines.join(', ')}. ${remedy}`);
}

function hint(text: string, oldText: string): string {
  const lines = withLf(oldText)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
  if (/^ *\d+\t/.test(oldText)) return 'Leave out the line numbers and tabs that read puts before each line.';
  const start = text.indexOf(lines[0] ?? '\0');
  const absent = lines.slice(0, 100).find((line) => !text.includes(line));
  const advice = 'Read the file again and copy the text exactly.';
  if (start === -1) return advice;
  const detail = absent === undefined ? 'what follows differs' : `${quote(absent)} is nowhere in the file`;
  return `Its first line is at line ${lineAt(text, start)}, but ${detail}. ${advice}`;
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** The ending of the line at each of a rising series of offsets. A last line without one borrows the one before. */
function endingFinder(text: string, saved: string): (offset: number) => string {
  const last = text.lastIndexOf('\n');
  let newline = -1;
  return (offset) => {
    if (newline < offset) newline = offset > last ? last : text.indexOf('\n', offset);
    return text[newline - 1] === '\r' ? '\r\n' : (saved[newline] ?? '\n');
  };
}

function splice(bytes: Buffer, bomBytes: number, runs: TextRun[], replacements: Replacement[], path: string): Buffer {
  let [run, runStart, character, byte] = [0, 0, 0, bomBytes];
  const advanceTo = (offset: number): number => {
    for (let current = runs[run]; current !== undefined && character < offset; current = runs[run]) {
      const passed = current.text.slice(character - runStart, offset - runStart);
      byte += encode(passed, current.encoding).length;
      character += passed.length;
      if (character === runStart + current.text.length) [run, runStart] = [run + 1, character];
    }
    return byte;
  };
  const pieces: Buffer[] = [];
  let copied = 0;
  for (const { start, end, text } of replacements) {
    pieces.push(bytes.subarray(copied, advanceTo(start)));
    const encoding = runs[run]?.encoding ?? 'utf-8';
    const fits = (part: string): boolean => decode(encode(part, encoding), encoding) === part;
    if (!fits(text)) {
      const lacking = quote([...text].find((part) => !fits(part)));
      throw refusal(
        `${quote(path)} is saved as ${encoding}, which has no ${lacking}. Use an escape or another character.`,
      );
    }
    pieces.push(encode(text, encoding));
    copied = advanceTo(end);
  }
  return Buffer.concat([...pieces, bytes.subarray(copied)]);
}

function refusal(sentence: string): ToolError {
  return new ToolError('tool_failed', sentence);
}
