import { z } from 'zod';
import { deliveriesSchema, redeliverSchema } from '../../client/fleet/deliveries.js';
import { readPage } from '../pages.js';
import { route } from '../route.js';
import { deliveryShape } from '../shapes/operations.js';
import { pageShape } from '../shapes/values.js';
import { inputOf } from './fields.js';

export const deliveryRoutes = [
  route({
    key: 'GET /v1/deliveries',
    operationId: 'listDeliveries',
    summary: 'The notifications that have not reached their receivers, oldest first',
    scope: 'admin',
    input: inputOf(deliveriesSchema.shape),
    output: pageShape(deliveryShape),
    handle: ({ client, tenant, input }) => readPage(input, (page) => client.deliveries({ ...input, tenant, ...page })),
  }),
  route({
    key: 'POST /v1/deliveries/retry',
    operationId: 'retryDeliveries',
    summary: 'Send deliveries again now. Each field narrows the choice',
    scope: 'admin',
    resend: 'never',
    input: inputOf(redeliverSchema.shape),
    output: z.object({ queued: z.int() }),
    handle: async ({ client, tenant, input }) => ({ queued: await client.redeliver({ ...input, tenant }) }),
  }),
] as const;
