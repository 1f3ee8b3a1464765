import { z } from 'zod';
import { type Outcomes, outcomesSchema } from '../../client/audit/outcomes.js';
import { route } from '../route.js';
import { inputOf, time } from './fields.js';

const counts = z.object({
  unasked: z.int().describe('Ran with nobody asked'),
  approved: z.int().describe('Approved as they were'),
  edited: z.int(),
  rejected: z.int().describe('Rejected by a person'),
  expired: z.int(),
  blocked: z.int().describe('Rejected with nobody asked'),
  withdrawn: z.int().describe('Asked about, and then cancelled or found stale before they ran'),
  waiting: z.int(),
  medianWaitMs: z.number().optional(),
  longestWaitMs: z.number().optional(),
});
const ofTool = counts.extend({ tool: z.string(), isAlwaysApproved: z.boolean() });

const outcomesShape: z.ZodType<Outcomes> = z
  .object({
    since: time,
    until: time,
    total: counts,
    periods: z.array(counts.extend({ since: time })),
    tools: z.array(ofTool),
    rules: z.array(ofTool.extend({ reason: z.string().optional() })),
    isCut: z.boolean().describe('Whether there are more tools or rules than those listed'),
  })
  .meta({ id: 'Outcomes' });

export const outcomeRoutes = [
  route({
    key: 'GET /v1/outcomes',
    operationId: 'getOutcomes',
    summary: 'What became of the calls in a range of time: by tool, by rule and by period',
    scope: 'admin',
    input: inputOf(outcomesSchema.shape, {
      interval: z
        .string()
        .optional()
        .meta({ description: 'A day by default', examples: ['1h'] }),
    }),
    output: outcomesShape,
    handle: ({ client, tenant, input }) => client.outcomes({ ...input, tenant }),
  }),
] as const;
