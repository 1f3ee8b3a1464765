export interface Page<Item> {
  items: Item[];
  /** Pass it as `after` for the next page. The last page has none. */
  next?: string;
}

export interface Paging {
  limit: number;
  after?: string;
}

/** A page ends early once its items add up to this, so it is larger by at most its last item. */
export const maxPageBytes = 8 * 1024 * 1024;
/** The first read finds out how large the items are. */
const firstReadItems = 8;
const maxReadItems = 128;

/** Reads little more than the page will hold, and one item beyond it, so that `next` is there only if more follow. */
export async function readPage<Item extends { id: string }>(
  { limit, after }: Paging,
  list: (paging: Paging) => Promise<Item[]>,
): Promise<Page<Item>> {
  const items: Item[] = [];
  let [bytes, largest] = [0, 0];
  for (;;) {
    const fitting = largest === 0 ? firstReadItems : Math.max(Math.ceil((maxPageBytes - bytes) / largest), 0);
    const asked = Math.min(limit - items.length, fitting, maxReadItems) + 1;
    const found = await list({ limit: asked, after: items.at(-1)?.id ?? after });
    for (const item of found) {
      if (items.length === limit || bytes >= maxPageBytes) return { items, next: items.at(-1)?.id };
      const size = weigh(item);
      [bytes, largest] = [bytes + size, Math.max(largest, size)];
      items.push(item);
    }
    if (found.length < asked) return { items };
  }
}

export function weigh(item: object): number {
  return Buffer.byteLength(JSON.stringify(item));
}
