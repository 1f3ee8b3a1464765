// The API's answers are built from these. Each shape in this folder is declared as the client's own type, so the two
// cannot drift apart.
import { z } from 'zod';
import type { Json } from '../../core/base/json.js';
import type { Usage } from '../../core/ledger/records/model.js';
import type { Page } from '../pages.js';

export const text = z.string();
export const texts = z.array(text);
export const maybeText = text.optional();
export const time = text.meta({ format: 'date-time' });
export const json = z.custom<Json>();
export const jsonObject = z.record(text, json);
export const fields = z.record(text, z.unknown());
/** More codes may come, so the document does not list them. */
export const code = <Code extends string>(): z.ZodType<Code> => z.custom<Code>().meta({ type: 'string' });

export const emptyShape = z.object({});

export function pageShape<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({ items: z.array(item), next: maybeText.describe('Pass it as after. The last page has none') });
}

export function listShape<Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[] }> {
  return z.object({ items: z.array(item) });
}

export const usageShape: z.ZodType<Usage> = z
  .object({
    inputTokens: z.number(),
    outputTokens: z.number(),
    totalTokens: z.number(),
    cacheReadTokens: z.number().optional(),
    cacheWriteTokens: z.number().optional(),
    reasoningTokens: z.number().optional(),
    cost: z.number().optional(),
  })
  .meta({ id: 'Usage' });
