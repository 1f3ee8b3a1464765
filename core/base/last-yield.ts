/** A tool that yields gives its result last. `onEarlier` is told of each value before that. */
export async function lastOf(returned: unknown, onEarlier?: (value: unknown) => void): Promise<unknown> {
  if (!isAsyncIterable(returned)) return returned;
  let last: { value: unknown } | undefined;
  for await (const value of returned) {
    if (last !== undefined) onEarlier?.(last.value);
    last = { value };
  }
  return last?.value;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.asyncIterator in value;
}
