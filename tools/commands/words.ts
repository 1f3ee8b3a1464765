import type { Word, WordPart } from 'unbash';

/** Words without their quoting. One whose value is only known when the command runs is `undefined`. */
export type Words = (string | undefined)[];

export function literalOf(word: Word): string | undefined {
  return word.text.startsWith('~') || !(word.parts ?? []).every(isLiteral) ? undefined : word.value;
}

/** `/usr/bin/sudo` and `SUDO.exe` are both `sudo`: some file systems ignore case. */
export function programName(word: string): string {
  return (word.split(/[\\/]/).at(-1) ?? word).toLowerCase().replace(/\.(exe|com)$/, '');
}

/** A word that a shell takes as it stands, even as a command's first. */
export function quoteWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function isLiteral(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isLiteral);
  // Bash ends a word at a NUL, so `$'a\0b'` is not what it seems.
  if (part.type === 'AnsiCQuoted') return !part.value.includes('\0');
  return part.type === 'Literal' || part.type === 'SingleQuoted';
}
