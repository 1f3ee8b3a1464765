import { CountersignError, describeError, quote } from '../../core/errors.js';
import { readText, readTextFile } from './read-text.js';

/** Reads JSON given in place, as `@file`, or as `@-` for standard input. */
export async function readJson(argument: string | undefined, subject: string): Promise<unknown> {
  if (argument === undefined) return undefined;
  const path = argument.startsWith('@') ? argument.slice(1) : undefined;
  let text = argument;
  if (path !== undefined) text = await (path === '-' ? readText(process.stdin, subject) : readTextFile(path));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const remedy =
      path === undefined ? `Quote it, as in '{"key": 1}', or name a file with @file.` : 'Correct the file.';
    const message = `${subject}: ${quote(argument)} is not JSON (${describeError(error)}). ${remedy}`;
    throw new CountersignError('invalid_argument', message);
  }
  checkIntegers(text, subject);
  return value;
}

// An account number that lost its last digits would still be a valid input.
function checkIntegers(text: string, subject: string): void {
  const withoutStrings = text.replace(/\\./g, '').replace(/"[^"]*"/g, '');
  for (const [number] of withoutStrings.matchAll(/-?\d[\d.e+-]*/gi)) {
    if (!/^-?\d+$/.test(number) || String(Number(number)) === number || Number.isSafeInteger(Number(number))) continue;
    const message = `${subject}: the number ${quote(number)} is too large to be kept exactly. Give it as a string.`;
    throw new CountersignError('invalid_argument', message);
  }
}
