import { limits } from './limits.js';
import { shorten } from './text.js';

const brand = Symbol.for('countersign.error');

export type ErrorCode =
  | 'invalid_config'
  | 'invalid_argument'
  | 'not_found'
  | 'forbidden'
  | 'conflict'
  | 'busy'
  | 'limit_exceeded'
  | 'unreachable'
  | 'not_migrated'
  | 'not_installed'
  | 'closed';

/** A fault that the user can mend. Its message names the value, the cause and the remedy, so it needs no stack. */
export class CountersignError extends Error {
  override readonly name = 'CountersignError';
  readonly [brand] = true;
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  // A config file may load its own copy of this package, so class identity cannot be relied on.
  static override [Symbol.hasInstance](value: unknown): value is CountersignError {
    return typeof value === 'object' && value !== null && brand in value;
  }
}

/** One wording, because what belongs to another tenant must be refused in the very words of what does not exist. */
export function notFound(kind: string, id: string): CountersignError {
  return new CountersignError('not_found', `There is no ${kind} ${quote(id)}. Check the id.`);
}

/** The message of anything that can be thrown. Never throws itself. */
export function describeError(error: unknown): string {
  try {
    if (error instanceof AggregateError && error.message === '') return error.errors.map(describeError).join('; ');
    if (error instanceof Error) return error.message === '' ? error.name : String(error.message);
    return typeof error === 'object' && error !== null ? JSON.stringify(error) : String(error);
  } catch {
    return 'an error that cannot be printed';
  }
}

/** The same, cut to a length that may be stored. */
export function describeFailure(error: unknown): string {
  return shorten(describeError(error), limits.reasonCharacters);
}

const maxQuotedCharacters = 120;

/** A value as it should appear in a message: quoted, on one line, and short. */
export function quote(value: unknown): string {
  const text = typeof value === 'string' ? JSON.stringify(value) : describeError(value);
  return text.length > maxQuotedCharacters ? `${text.slice(0, maxQuotedCharacters).toWellFormed()}…` : text;
}
