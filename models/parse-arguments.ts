import { describeError } from '../core/errors.js';
import { findNonJson, isObject, type JsonObject } from '../core/json.js';
import { isBlank } from './well-formed.js';

export const maxArgumentCharacters = 4 * 1024 * 1024;

export interface ParsedArguments {
  input: JsonObject;
  fault?: string;
}

const remedy = 'Call the tool again with one complete JSON object.';
const stringsAndNumbers = /"[^"\\]*(?:\\.[^"\\]*)*"|\d[\d.eE+-]*/g;

/** Never guesses: anything but a JSON object, or no arguments at all, is a fault that the model is told of. */
export function parseArguments(text: string): ParsedArguments {
  if (text.length > maxArgumentCharacters) {
    return faulty(
      `The arguments are longer than ${maxArgumentCharacters} characters. Split the work into smaller calls.`,
    );
  }
  if (isBlank(text)) return { input: {} };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return faulty(`The arguments are not valid JSON (${describeError(error).toWellFormed()}). ${remedy}`);
  }
  if (!isObject(value)) {
    const kind = value === null ? 'null' : Array.isArray(value) ? 'an array' : `a ${typeof value}`;
    return faulty(`The arguments are ${kind}, not an object. ${remedy}`);
  }
  const cause = findNonJson(value) ?? findRoundedInteger(text);
  return cause === undefined
    ? { input: value as JsonObject }
    : faulty(`The arguments cannot be used: ${cause.slice(-200)}.`);
}

export function faulty(fault: string): ParsedArguments {
  return { input: {}, fault };
}

/** A long id written as a number would be rounded to another id, and the tool would act on that one. */
function findRoundedInteger(json: string): string | undefined {
  if (!/\d{16}/.test(json)) return undefined;
  for (const [token] of json.matchAll(stringsAndNumbers)) {
    if (!/^\d{16,}$/.test(token) || BigInt(token) === BigInt(Number(token))) continue;
    return `${token.slice(0, 40)} has too many digits for a number, so send it as a string`;
  }
  return undefined;
}
