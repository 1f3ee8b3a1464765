import type { Claims } from '../../client/index.js';
import { backoffMs } from '../../core/base/backoff.js';
import { ApiError, notTheApi, readError } from './api-error.js';
import { readEvents } from './read-events.js';
import type { ArgumentsOf, EventOf, ItemOf, JsonKey, OutputOf, PagedKey, SentOnceKey, StreamKey } from './types.js';

export interface ApiClientOptions {
  /** Where the server is, without `/v1`. */
  url: string | URL;
  /** A token or a JWT, or a function that gives a fresh one. Without it, a page uses its session cookie. */
  token?: string | (() => string | Promise<string>);
  /** How many times a request that is safe to repeat is sent again. 3 by default. */
  retries?: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface RequestOptions {
  signal?: AbortSignal;
  /** By default each request gets its own, which covers the client's own retries. */
  idempotencyKey?: string;
}

interface Sending extends RequestOptions {
  retries: number;
  lastEventId?: string;
}

const backoff = { delay: 250, maxDelay: 5000, jitter: true };
const maxRetryAfterSeconds = 60;
/** The routes cannot be imported here, so the compiler holds this list to what they declare. */
const sentOnce: Record<SentOnceKey, true> = {
  'POST /v1/turns/{turnId}/retry': true,
  'DELETE /v1/remembered/{rememberedId}': true,
  'POST /v1/pauses/resume': true,
  'POST /v1/holds/release': true,
  'POST /v1/deliveries/retry': true,
  'DELETE /v1/session': true,
};

/** A client of the HTTP API that needs only `fetch`. */
export class ApiClient {
  /** For `governTool`, which runs a call here. */
  readonly claims: Claims = {
    ask: ({ key, ...input }, request) => this.request('POST /v1/calls', input, { ...request, idempotencyKey: key }),
    claim: (turnId, input, request) => this.request('POST /v1/turns/{turnId}/claim', { ...input, turnId }, request),
    renew: (turnId, input, request) => this.request('POST /v1/turns/{turnId}/renew', { ...input, turnId }, request),
    report: (turnId, input, request) => this.request('POST /v1/turns/{turnId}/report', { ...input, turnId }, request),
  };
  readonly #options: ApiClientOptions;

  constructor(options: ApiClientOptions) {
    if (options?.url === undefined) throw new ApiError('invalid_argument', 'The client needs the url of a server.');
    this.#options = options;
  }

  async request<Key extends JsonKey>(
    key: Key,
    ...[input, options]: ArgumentsOf<Key, RequestOptions>
  ): Promise<OutputOf<Key>> {
    return (await this.#read(key, input ?? {}, options)) as OutputOf<Key>;
  }

  /** Every item of a list. Pages are fetched as they are needed. */
  async *paginate<Key extends PagedKey>(
    key: Key,
    ...[input, options]: ArgumentsOf<Key, Pick<RequestOptions, 'signal'>>
  ): AsyncGenerator<ItemOf<Key>> {
    for (let given: object | undefined = input ?? {}; given !== undefined; ) {
      const page = (await this.#read(key, given, options)) as { items: ItemOf<Key>[]; next?: string };
      yield* page.items;
      given = page.next === undefined ? undefined : { ...given, after: page.next };
    }
  }

  /** Events with no gap and no repeat. Once it has connected, it goes on through any outage. */
  async *stream<Key extends StreamKey>(
    key: Key,
    ...[input, options]: ArgumentsOf<Key, Pick<RequestOptions, 'signal'>>
  ): AsyncGenerator<EventOf<Key>> {
    const sending: Sending = { ...options, retries: this.#options.retries ?? 3 };
    for (; ; sending.retries = Infinity) {
      const { response } = await this.#send(key, input ?? {}, sending, async () => undefined);
      if (response.status === 204) return;
      if (response.body === null || !response.headers.get('content-type')?.startsWith('text/event-stream'))
        throw notTheApi(response);
      let isIdle = true;
      for await (const { id, data } of readEvents(response.body)) {
        sending.signal?.throwIfAborted();
        sending.lastEventId = id;
        isIdle = id === undefined;
        yield JSON.parse(data);
      }
      if (isIdle) await sleep(backoff.delay, sending.signal);
    }
  }

  async #read(key: string, input: object, options: RequestOptions = {}): Promise<unknown> {
    const retries = key in sentOnce ? 0 : (this.#options.retries ?? 3);
    const idempotencyKey = options.idempotencyKey ?? (key.startsWith('POST') ? randomKey() : undefined);
    const sending = { ...options, idempotencyKey, retries };
    const { response, taken } = await this.#send(key, input, sending, (answer) => answer.text());
    try {
      return JSON.parse(taken);
    } catch {
      throw notTheApi(response);
    }
  }

  /** `take` reads what is needed of the body. An answer that breaks off before that counts as none. */
  async #send<Taken>(
    key: string,
    input: object,
    { signal, retries, ...rest }: Sending,
    take: (response: Response) => Promise<Taken>,
  ): Promise<{ response: Response; taken: Taken }> {
    const { token, fetch: send = fetch } = this.#options;
    const { url, method, body } = place(String(this.#options.url), key, input);
    for (let attempt = 0; ; attempt++) {
      const secret = typeof token === 'function' ? await token() : token;
      const headers = Object.entries({
        ...(secret === undefined ? { 'countersign-request': '1' } : { authorization: `Bearer ${secret.trim()}` }),
        'content-type': body && 'application/json',
        'idempotency-key': rest.idempotencyKey && encodeURI(rest.idempotencyKey),
        'last-event-id': rest.lastEventId,
      }).filter((header): header is [string, string] => header[1] !== undefined);
      let [failure, seconds]: [ApiError | undefined, number] = [undefined, 0];
      try {
        const response = await send(url, { method, headers, body, signal });
        if (response.ok) return { response, taken: await take(response) };
        [failure, seconds] = [await readError(response), Number(response.headers.get('retry-after')) || 0];
      } catch (cause) {
        signal?.throwIfAborted();
        failure = new ApiError('unreachable', `${url} cannot be reached. Check the url.`, undefined, { cause });
      }
      const isPassing = [undefined, 429, 502, 503, 504].includes(failure.status);
      if (!isPassing || attempt >= retries || seconds > maxRetryAfterSeconds) throw failure;
      await sleep(Math.max(seconds * 1000, backoffMs(attempt, backoff)), signal);
    }
  }
}

/** Puts each field of the input where the route wants it: in the path, the query or the body. */
function place(base: string, key: string, input: object): { url: string; method: string; body?: string } {
  const [method = '', template = ''] = key.split(' ');
  const fields = new Map<string, unknown>(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = template.replace(/{(\w+)}/g, (_, name: string) => {
    const value = fields.get(name);
    fields.delete(name);
    // A URL cannot hold a segment of dots, however it is encoded: it would name another route.
    if (typeof value === 'string' && !/^\.{0,2}$/.test(value)) return encodeURIComponent(value);
    throw new ApiError('invalid_argument', `${key} needs an id as ${name}, and got ${JSON.stringify(value)}.`);
  });
  const url = `${base.replace(/\/$/, '')}${path}`;
  if (method === 'POST') return { url, method, body: JSON.stringify(Object.fromEntries(fields)) };
  const query = new URLSearchParams();
  for (const [name, values] of fields)
    for (const value of [values].flat())
      query.append(name, value instanceof Date ? value.toISOString() : String(value));
  return { url: fields.size === 0 ? url : `${url}?${query}`, method };
}

// randomUUID is missing from a page that is served without TLS.
export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const onAbort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', onAbort);
      resolve();
    }, milliseconds);
    signal?.addEventListener('abort', onAbort, { once: true });
  });
}
