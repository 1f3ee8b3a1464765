import type { ResponseBudget } from './access/response-budget.js';
import { HttpError } from './errors.js';
import type { ServerLimits } from './options.js';

/** `data` is sent as JSON, unless it is text, which must then be one line. */
export interface ServerEvent {
  id?: string;
  data: object | string;
}

/** It must stop when the signal aborts. */
export type EventSource = (signal: AbortSignal) => AsyncIterator<ServerEvent>;

export interface Listener {
  credential: string;
  /** Whose share of the budget its large events take. */
  owner: string;
  /** Whether its credential would still be let in. */
  isAllowed(): Promise<boolean>;
}

/** What a route that makes its own response is told of that response. */
export interface Watch {
  /** Aborts when the server stops, or the response has ended. */
  ending: AbortSignal;
  /** Names what to do if the client does not take the whole of it. */
  onLost(undo: () => Promise<void>): void;
}

/** Keeps proxies from closing a quiet stream. It is also how long a stream can outlive its credential. */
const heartbeatMs = 15_000;
const reconnectMs = 1000;

/** Server-sent events. An event is made only when the last has been taken, so none queue up for a slow listener. */
export class EventStreams {
  private readonly open = new Set<AbortController>();
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly limits: ServerLimits,
    private readonly budget: ResponseBudget,
    private readonly report: (error: unknown) => void,
  ) {}

  respond(source: EventSource, listener: Listener, request: Request, headers: Headers): Response {
    headers.set('content-type', 'text/event-stream');
    headers.set('cache-control', 'no-store, no-transform');
    headers.set('x-accel-buffering', 'no');
    // Nobody would read this body, or ever cancel it.
    if (request.method === 'HEAD' || request.signal.aborted) return new Response(null, { headers });
    const ending = this.admit(listener.credential);
    request.signal.addEventListener('abort', () => ending.abort(), { signal: ending.signal });
    const frames = writeFrames(source, listener, ending.signal);
    const body = this.budget.open(listener.owner, {
      // This function keeps `request` reachable. A request that has been garbage-collected no longer aborts its signal.
      next: async () => {
        const next = await frames.next().catch((error) => {
          if (!ending.signal.aborted && !request.signal.aborted) this.report(error);
        });
        return next?.done === false ? Buffer.from(next.value) : undefined;
      },
      end: () => ending.abort(),
    });
    return new Response(body, { headers });
  }

  /** Puts a response that a route makes itself, and may take long over, under the same limits and checks as a stream. */
  async relay(make: (watch: Watch) => Promise<Response>, listener: Listener, request: Request): Promise<Response> {
    const ending = this.admit(listener.credential);
    let checkAt = Date.now() + heartbeatMs;
    let undo: (() => Promise<void>) | undefined;
    const end = (): void => {
      ending.abort();
      undo?.().catch(this.report);
      undo = undefined;
    };
    request.signal.addEventListener('abort', end);
    try {
      const response = await make({ ending: ending.signal, onLost: (given) => (undo = given) });
      const reader = response.body?.getReader();
      if (reader === undefined || request.signal.aborted) {
        if (!request.signal.aborted) undo = undefined;
        await reader?.cancel();
        end();
        return new Response(null, response);
      }
      const next = async (): Promise<Uint8Array | undefined> => {
        const { value } = await reader.read();
        if (value === undefined) {
          // This also keeps `request` reachable. One that has been garbage-collected no longer aborts its signal.
          if (!request.signal.aborted) undo = undefined;
        } else if (Date.now() >= checkAt) {
          if (!(await listener.isAllowed())) return undefined;
          checkAt = Date.now() + heartbeatMs;
        }
        return value;
      };
      const close = (): void => {
        end();
        reader.cancel().catch(() => undefined);
      };
      return new Response(this.budget.open(listener.owner, { next, end: close }), response);
    } catch (error) {
      end();
      throw error;
    }
  }

  /** Their listeners reconnect, here or elsewhere, and go on from their last event. */
  endAll(): void {
    for (const ending of this.open) ending.abort();
  }

  private admit(credential: string): AbortController {
    const count = this.counts.get(credential) ?? 0;
    const { streams, streamsPerCredential } = this.limits;
    if (count >= streamsPerCredential || this.open.size >= streams) {
      const [who, most] = count >= streamsPerCredential ? ['credential', streamsPerCredential] : ['server', streams];
      const message = `This ${who} has ${most} open streams, the most allowed. Close some, or try again later.`;
      throw new HttpError('rate_limited', message, { 'retry-after': '5' });
    }
    const ending = new AbortController();
    this.open.add(ending);
    this.counts.set(credential, count + 1);
    ending.signal.addEventListener('abort', () => {
      this.open.delete(ending);
      const left = (this.counts.get(credential) ?? 1) - 1;
      if (left === 0) this.counts.delete(credential);
      else this.counts.set(credential, left);
    });
    return ending;
  }
}

async function* writeFrames(source: EventSource, listener: Listener, signal: AbortSignal): AsyncGenerator<string> {
  yield `retry: ${reconnectMs}\n\n`;
  const events = source(signal);
  let checkAt = Date.now() + heartbeatMs;
  while (!signal.aborted) {
    const comingBy = awaitUntil(events.next());
    let next: IteratorResult<ServerEvent> | undefined;
    do {
      next = await comingBy(checkAt);
      if (next === undefined || Date.now() >= checkAt) {
        if (!(await listener.isAllowed())) return;
        checkAt = Date.now() + heartbeatMs;
        yield ':\n\n';
      }
    } while (next === undefined);
    if (next.done) return;
    const { id, data } = next.value;
    yield `${id === undefined ? '' : `id: ${id}\n`}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
  }
}

/**
 * Gives a way to wait for `work` again and again, each time until an instant. A promise keeps every handler until it
 * settles, so one for each heartbeat would add up on a call that waits for days.
 */
function awaitUntil<Value>(work: Promise<Value>): (instant: number) => Promise<Value | undefined> {
  let isSettled = false;
  let wake = (): void => undefined;
  const settle = (): void => {
    isSettled = true;
    wake();
  };
  work.then(settle, settle);
  return async (instant) => {
    if (!isSettled) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, instant - Date.now());
        wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    return isSettled ? work : undefined;
  };
}
