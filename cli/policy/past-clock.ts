import { AsyncLocalStorage } from 'node:async_hooks';

const offsets = new AsyncLocalStorage<number>();
const RealDate = Date;
const now = (): number => RealDate.now() + (offsets.getStore() ?? 0);

const PastDate = new Proxy(RealDate, {
  construct: (target, given, derived) => Reflect.construct(target, given.length === 0 ? [now()] : given, derived),
  apply: () => new RealDate(now()).toString(),
  get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
});

/** For a process that only checks policies. Call it before loading code that may keep its own `Date.now`. */
export function installPastClock(): void {
  globalThis.Date = PastDate;
}

/** Runs `work` with `Date` set back, or a policy about office hours would rule on every call as of today. */
export function atTime<Value>(at: Date, work: () => Value): Value {
  return offsets.run(at.getTime() - RealDate.now(), work);
}
