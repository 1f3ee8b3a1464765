import { z } from 'zod';

export const maxPageSize = 1000;

/** The `limit` of every list that is paged with `after`. */
export const pageLimitSchema = z
  .int()
  .min(1)
  .max(maxPageSize, `must be at most ${maxPageSize}; page on with after`)
  .default(100);
