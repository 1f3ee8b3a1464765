import type { ComponentChild, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { unseen } from '../../../../core/safe-json.js';

const hidden = `${unseen.source}|[^\\P{Zs} ]`;
const pictograph = String.raw`\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?`;
const emoji = String.raw`${pictograph}(?:\u200D${pictograph}){0,4}`;

/** Each matches either what is kept as it is (the first group) or a character to spell out (the second). */
const patterns = {
  line: new RegExp(`(${emoji})|(${hidden})`, 'gu'),
  prose: new RegExp(String.raw`(${emoji}|\r?\n|\t|\p{Zs})|(${hidden})`, 'gu'),
  exact: new RegExp(String.raw`(\n|\t)|(${hidden})`, 'gu'),
};

/** Beyond this many in one text, characters are still spelled out, but get no element of their own. */
const maxMarks = 1000;

interface TextProps {
  value: string;
  /** `line` is for names, `prose` keeps line breaks and emoji, and `exact` is for what will run. */
  as?: keyof typeof patterns;
}

/** What a user, model or tool wrote, with each character that hides or reorders text spelled out. */
export function Text({ value, as = 'line' }: TextProps): JSX.Element {
  const parts = useMemo(() => reveal(value, patterns[as]), [value, as]);
  return (
    <bdi class={`text ${as}`} dir={as === 'exact' ? 'ltr' : undefined}>
      {parts}
    </bdi>
  );
}

/** The same where only a string will do, such as the page's title. */
export function plainText(value: string): string {
  return spell(value, patterns.line);
}

export function hasHiddenCharacters(value: string): boolean {
  return spell(value, patterns.exact) !== value;
}

function reveal(value: string, pattern: RegExp): ComponentChild[] {
  const parts: ComponentChild[] = [];
  let position = 0;
  for (const { 2: character, index } of value.matchAll(pattern)) {
    if (character === undefined) continue;
    if (parts.length >= 2 * maxMarks) break;
    parts.push(value.slice(position, index), <mark class="unseen">{nameOf(character)}</mark>);
    position = index + character.length;
  }
  return [...parts, spell(value.slice(position), pattern)];
}

function spell(value: string, pattern: RegExp): string {
  return value.replace(pattern, (match, kept?: string) => kept ?? `[${nameOf(match)}]`);
}

function nameOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
