import type { ApiErrorCode } from '../errors.js';

/** `unreachable`: no answer came, or one that is not this API's, such as a proxy's error page. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly code: ApiErrorCode | 'unreachable',
    message: string,
    /** Of the HTTP answer, if there was one. */
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export async function readError(response: Response): Promise<ApiError> {
  const body: Partial<{ error: Partial<{ code: ApiErrorCode; message: string }> }> = Object(
    await response.json().catch(() => undefined),
  );
  const { code, message } = body.error ?? {};
  if (typeof code === 'string' && typeof message === 'string') return new ApiError(code, message, response.status);
  return notTheApi(response);
}

export function notTheApi({ url, status }: Response): ApiError {
  return new ApiError('unreachable', `${url} answered ${status}, and not as Countersign does. Check the url.`, status);
}
