export type Awaitable<Value> = Value | PromiseLike<Value>;

/** How long the user's small functions may take: schemas, previews, `model` and `instructions`. */
export const userCodeTimeoutMs = 60_000;

/** Gives up on user code that hangs. The signal tells it so, but nothing can make it stop. */
export async function withinTime<Value>(
  milliseconds: number,
  work: (signal: AbortSignal) => Awaitable<Value>,
): Promise<Value> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      const error = new Error(`it gave no answer within ${milliseconds / 1000} s`);
      reject(error);
      controller.abort(error);
    }, milliseconds);
  });
  try {
    return await Promise.race([(async () => work(controller.signal))(), timeout]);
  } finally {
    clearTimeout(timer);
  }
}

/** How long an aborted tool has to return, or to confirm that it stopped, before its outcome is unknown. */
export const abortGraceMs = 3000;
