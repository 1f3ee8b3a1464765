import { CountersignError, quote } from '../../core/errors.js';
import { parseDuration, parseInstant } from '../../core/time.js';
import { localTime } from '../terminal/layout.js';
import { note } from '../terminal/output.js';

const maxCharacters = 100;
/** A script's "now" is a little old when it arrives. */
const pastToleranceMs = 60_000;
const forms = "Write it like now, 'in 2h', 'tomorrow 09:00' or 2030-01-31T09:00.";

/** Reads the value of `--at`, and says which instant it was taken for. */
export async function readTime(text: string): Promise<Date> {
  const at = await parseTime(text, new Date());
  const message = `--at ${quote(text)} is ${localTime(at)} (${at.toISOString()}).`;
  note(message, { type: 'note', message, at });
  return at;
}

/** A time as people type it. One without a zone is on this machine's clock. */
export async function parseTime(given: string, now: Date): Promise<Date> {
  const refuse = (why: string): CountersignError =>
    new CountersignError('invalid_argument', `--at ${quote(given)} ${why}. ${forms}`);
  const text = given.trim().replace(/\s+/g, ' ');
  if (text.length > maxCharacters) throw refuse('is not a time');
  const delay = /^now$/i.test(text) ? 0 : parseDuration(text.replace(/^(in |\+)| from now$/gi, ''));
  const instant = delay === undefined ? (parseInstant(text) ?? (await parseWords(text, now))) : now.getTime() + delay;
  if (typeof instant === 'string') throw refuse(instant);
  const at = new Date(instant);
  if (!(at.getUTCFullYear() <= 9999)) throw refuse('is too far off');
  if (instant < now.getTime() - pastToleranceMs) throw refuse(`is in the past (${localTime(at)})`);
  return at;
}

/** The instant, or why the text does not name one. */
async function parseWords(text: string, now: Date): Promise<number | string> {
  const [, first, second] = /(?:^|\s)(\d\d?)[/.-](\d\d?)(?!\d|\s?[ap]m)/i.exec(text)?.map(Number) ?? [];
  if (first && second && first !== second && first <= 12 && second <= 12) {
    return 'is ambiguous: the day or the month could come first';
  }
  const { casual } = await import('chrono-node/en');
  const [found] = casual.parse(text, now, { forwardDate: true });
  // The parser picks a time out of any sentence, so "not tomorrow" would be tomorrow.
  if (
    !found ||
    found.end ||
    text
      .replace(found.text, '')
      .replace(/\b(at|on)\b/gi, '')
      .trim()
  )
    return 'is not a time';
  const { start } = found;
  if (start.tags().has('result/relativeDate') && /^in /i.test(text)) return start.date().getTime();
  if (!start.isCertain('hour') && !/\b(noon|midday|midnight)\b/i.test(text)) return 'has no time of day';
  const isClear = /\d:\d|\d ?[ap]\.?m\b|noon|midday|midnight|^in /i.test(text) || (start.get('hour') ?? 0) > 12;
  return isClear ? start.date().getTime() : 'is ambiguous: it could be before or after noon';
}
