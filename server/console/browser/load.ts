import { useEffect, useRef, useState } from 'preact/hooks';
import { ApiError, get, messageOf, type Page, type Query, withQuery } from './api.js';

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

const minGapMs = 250;
const retryMs = 2000;

/**
 * Loads a value afresh for each `key`, and again for each `revision`, showing the old one meanwhile. One load runs at
 * a time, so answers cannot overtake each other and a burst of changes costs two requests.
 */
export function useLoad<Value>(key: string, load: () => Promise<Value>, revision: unknown = 0): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { key: string }>({ key });
  const latest = useRef({ load, refresh: (): void => undefined });
  latest.current.load = load;

  useEffect(() => {
    let isWanted = true;
    let isRunning = false;
    let isStale = false;
    async function run(): Promise<void> {
      isRunning = true;
      while (isWanted && isStale) {
        isStale = false;
        let pauseMs = minGapMs;
        try {
          const value = await latest.current.load();
          if (isWanted) setState({ key, value });
        } catch (error) {
          const isTransient = error instanceof ApiError && error.isTransient;
          const kept = (old: typeof state): Value | undefined =>
            isTransient && old.key === key ? old.value : undefined;
          if (isWanted) setState((old) => ({ key, value: kept(old), error: messageOf(error) }));
          if (isTransient) [isStale, pauseMs] = [true, retryMs];
        }
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
      isRunning = false;
    }
    latest.current.refresh = () => {
      isStale = true;
      if (!isRunning) void run();
    };
    return () => {
      isWanted = false;
    };
  }, [key]);
  useEffect(() => latest.current.refresh(), [key, revision]);

  return state.key === key ? state : {};
}

export function useGet<Value>(route: string, revision?: unknown): Loaded<Value> {
  return useLoad(route, () => get<Value>(route), revision);
}

export interface List<Item> extends Loaded<Page<Item>> {
  /** Missing once the list is as long as it may get. */
  showMore?: () => void;
}

const pageSize = 50;
export const maxListItems = 1000;

/** A list that grows on request. All of it is loaded again on a change, so it has no gaps and no repeats. */
export function useList<Item>(route: string, query: Query, revision = 0, step = pageSize): List<Item> {
  const key = withQuery(route, query);
  const [wanted, setWanted] = useState({ key, count: step });
  const count = wanted.key === key ? wanted.count : step;
  const loaded = useLoad(key, () => loadItems<Item>(route, query, count), `${revision} ${count}`);
  const showMore = (): void => setWanted({ key, count: Math.min(count + step, maxListItems) });
  return { ...loaded, showMore: count < maxListItems ? showMore : undefined };
}

// Large items make a page shorter than its limit.
async function loadItems<Item>(route: string, query: Query, count: number): Promise<Page<Item>> {
  const items: Item[] = [];
  let next: string | undefined;
  do {
    const page: Page<Item> = await get(route, { ...query, limit: String(count - items.length), after: next });
    items.push(...page.items);
    next = page.items.length === 0 ? undefined : page.next;
  } while (next !== undefined && items.length < count);
  return { items, next };
}
