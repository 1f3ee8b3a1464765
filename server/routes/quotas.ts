import { z } from 'zod';
import { type CallQuota, type Quota, quotasSchema } from '../../client/calls/quotas.js';
import { finalStatuses, waitingStatuses } from '../../core/ledger/records/call-status.js';
import { readPage } from '../pages.js';
import { route } from '../route.js';
import { listShape, pageShape } from '../shapes/values.js';
import { inputOf, noInput } from './fields.js';

const maybeText = z.string().optional();
const time = z.string().meta({ format: 'date-time' });
const figures = {
  name: z.string(),
  key: maybeText,
  per: z.string(),
  since: time,
  unit: maybeText,
  max: z.number(),
  used: z.number(),
};

const quotaShape: z.ZodType<Quota> = z.object({ id: z.string(), tenant: maybeText, ...figures }).meta({ id: 'Quota' });

const callQuotaShape: z.ZodType<CallQuota> = z
  .object({
    ...figures,
    amount: z.number(),
    counted: z.boolean().describe("Whether used includes this call's amount"),
    calls: z.array(
      z.object({
        id: maybeText,
        title: maybeText,
        status: z.enum([...waitingStatuses, 'ready', 'running', ...finalStatuses]).optional(),
        amount: z.number(),
        at: time,
      }),
    ),
    hasMoreCalls: z.boolean(),
  })
  .meta({ id: 'CallQuota' });

// A cap is one of a policy's reasons, so the scope `read` is not enough to see it.
export const quotaRoutes = [
  route({
    key: 'GET /v1/quotas',
    operationId: 'listQuotas',
    summary: 'What each key has used of each quota in its present period',
    scope: 'admin',
    input: inputOf(quotasSchema.shape),
    output: pageShape(quotaShape),
    handle: ({ client, tenant, input }) => readPage(input, (page) => client.quotas({ ...input, tenant, ...page })),
  }),
  route({
    key: 'GET /v1/calls/{callId}/quotas',
    operationId: 'listCallQuotas',
    summary: 'The quotas that count a call, with the calls behind their sums',
    scope: 'decide',
    input: noInput,
    output: listShape(callQuotaShape),
    handle: async ({ client, path }) => ({ items: await client.quotasOf(path.callId) }),
  }),
] as const;
