import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const maxHeapMegabytes = 512;
const maxConversions = 4;
const conversions = new Set<Promise<unknown>>();

/**
 * Converts in a thread that can be ended, because a page can be written to make any HTML parser run for minutes, and
 * this process has leases to renew. A page that defeats the parser is given as plain text.
 */
export async function toMarkdown(html: string, url: string, timeoutMs: number, signal: AbortSignal): Promise<string> {
  while (conversions.size >= maxConversions) await Promise.race(conversions);
  signal.throwIfAborted();
  const conversion = convert(html, url, timeoutMs, signal).finally(() => conversions.delete(conversion));
  conversions.add(conversion);
  const markdown = await conversion;
  signal.throwIfAborted();
  return markdown ?? `[This page was too complex to convert. Its plain text follows.]\n\n${stripTags(html)}`;
}

async function convert(html: string, url: string, timeoutMs: number, signal: AbortSignal): Promise<string | undefined> {
  const thread = new Worker(new URL('./markdown-thread.js', import.meta.url), {
    workerData: { html, url },
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: maxHeapMegabytes },
  });
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeoutMs);
  thread.on('error', () => late.abort());
  try {
    const [markdown] = await once(thread, 'message', { signal: AbortSignal.any([signal, late.signal]) });
    return String(markdown);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    await thread.terminate();
  }
}

/** One pass: each alternative that starts to match runs to its end or to the end of the text. */
function stripTags(html: string): string {
  return html
    .replace(/<(script|style)\b[\s\S]*?(?:<\/\1|$)[^>]*>?|<[a-z/!][^>]*>?/gi, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}
