export type { Page } from '../../pages.js';

export type Query = Record<string, string | undefined>;

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  get isTransient(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const signedOutEvent = 'countersign:signed-out';
const requestTimeoutMs = 30_000;

/** A path in which every value stays one segment. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(address: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length === 0 ? address : `${address}?${new URLSearchParams(given)}`;
}

export function get<Value>(route: string, query?: Query): Promise<Value> {
  return request('GET', withQuery(route, query));
}

/** The keys of requests whose fate is unknown. Sent again under the same key, such a request counts once. */
const unanswered = new Map<string, string>();

export async function post<Value>(route: string, body: object = {}): Promise<Value> {
  const text = JSON.stringify(body);
  const identity = `${route} ${text}`;
  // `randomUUID` is missing from pages that are served over plain HTTP.
  const key = unanswered.get(identity) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  unanswered.delete(identity);
  try {
    return await request('POST', route, { 'Content-Type': 'application/json', 'Idempotency-Key': key }, text);
  } catch (error) {
    if (error instanceof ApiError && error.isTransient) unanswered.set(identity, key);
    throw error;
  }
}

export async function request<Value>(
  method: string,
  route: string,
  headers: Record<string, string> = {},
  body?: string,
): Promise<Value> {
  const response = await fetch(`v1/${route}`, {
    method,
    body,
    headers: { 'Countersign-Request': '1', ...headers },
    signal: AbortSignal.timeout(requestTimeoutMs),
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response === undefined || (response.ok && answer === undefined)) {
    const remedy = method === 'GET' ? 'Check your connection.' : 'It is safe to send this again.';
    throw new ApiError(0, `The server did not answer. ${remedy}`);
  }
  if (response.ok) return answer;
  if (response.status === 401) dispatchEvent(new Event(signedOutEvent));
  throw new ApiError(response.status, answer?.error?.message ?? `The server answered with status ${response.status}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
