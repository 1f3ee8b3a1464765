import { z } from 'zod';
import { CountersignError, type ErrorCode } from '../core/base/errors.js';

const statuses = {
  invalid_argument: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  busy: 409,
  too_large: 413,
  unsupported_media_type: 415,
  limit_exceeded: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ApiErrorCode = keyof typeof statuses;

export const errorSchema = z
  .object({ error: z.object({ code: z.enum(Object.keys(statuses)), message: z.string() }) })
  .meta({ id: 'Error' });

/** A refusal that only HTTP has. Its message is for the caller. */
export class HttpError extends Error {
  constructor(
    readonly code: ApiErrorCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

const codes: Record<ErrorCode, ApiErrorCode> = {
  invalid_argument: 'invalid_argument',
  not_found: 'not_found',
  forbidden: 'forbidden',
  conflict: 'conflict',
  busy: 'busy',
  limit_exceeded: 'limit_exceeded',
  unreachable: 'unavailable',
  not_migrated: 'unavailable',
  closed: 'unavailable',
  not_installed: 'internal',
  invalid_config: 'internal',
};

/** A fault of the server's own may name its hosts and settings, so it goes to the log and not to the caller. */
export function toHttpError(error: unknown, report: (error: unknown) => void): HttpError {
  if (error instanceof HttpError) return error;
  const code = error instanceof CountersignError ? codes[error.code] : 'internal';
  if (error instanceof CountersignError && statuses[code] < 500) return new HttpError(code, error.message);
  report(error);
  return code === 'unavailable'
    ? new HttpError(code, 'A service that the server needs is not ready; its log says which. Try again.', {
        'retry-after': '1',
      })
    : new HttpError(code, 'The server failed unexpectedly. Its log has the cause.');
}

export function errorResponse({ code, message, headers }: HttpError): Response {
  return Response.json({ error: { code, message } }, { status: statuses[code], headers });
}
