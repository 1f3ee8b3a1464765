import { spellOut, unseen } from '../../core/safe-json.js';

const pictograph = String.raw`\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?`;
const emojiOrUnseen = new RegExp(`(${pictograph}(?:\\u200D${pictograph}){0,4}|[\\n\\t])|${unseen.source}`, 'gu');

/** Text on one line, with everything that a terminal would obey or hide spelled out as `\uXXXX`. */
export function safeLine(text: string): string {
  return text.replace(unseen, spellOut);
}

/** The same for prose, which keeps its line breaks, tabs and emoji. */
export function safeText(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(emojiOrUnseen, (match, kept?: string) => kept ?? spellOut(match));
}

/** Prose behind a margin, so that none of its lines can pass for one of ours. */
export function safeBlock(text: string): string {
  return `  | ${safeText(text).trimEnd().replaceAll('\n', '\n  | ')}`;
}

/** A command to paste into a POSIX shell. */
export function commandLine(...words: string[]): string {
  const program = process.env.npm_command === 'exec' ? 'npx countersign' : 'countersign';
  return [program, ...words.map(quoteWord)].join(' ');
}

function quoteWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (safeLine(word) === word) return `'${word.replaceAll("'", "'\\''")}'`;
  const toBytes = (match: string): string => Buffer.from(match).toString('hex').replace(/../g, '\\x$&');
  return `$'${word.replace(/['\\]/g, '\\$&').replace(unseen, toBytes)}'`;
}
