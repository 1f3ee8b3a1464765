import { z } from 'zod';
import { CountersignError, quote } from '../../core/base/errors.js';
import { withoutUndefined } from '../../core/base/json.js';
import { optionsSchema, parseOptions } from '../../core/base/options.js';
import type { NotificationType } from '../../core/define/notifications.js';
import type { Backend } from '../../stack/backend.js';
import { listDeliveries, requeueDeliveries, type StoredDelivery } from '../../store/fleet/deliveries.js';
import { type FieldsOf, maxPageSize, optionalId, type PageOptions, paging } from '../pages.js';

/** A notification that has not reached its receiver. Times are ISO strings. */
export interface Delivery {
  /** Also its `webhook-id`. */
  id: string;
  receiver: string;
  type: NotificationType;
  /** `pending` will be tried again. `failed` waits for `redeliver`. */
  status: 'pending' | 'failed';
  turnId: string;
  callId?: string;
  tenant?: string;
  /** When the event happened. */
  at: string;
  attempts: number;
  nextAttemptAt?: string;
  /** Why the last attempt failed. */
  error?: string;
}

export interface DeliveriesOptions extends PageOptions {
  status?: Delivery['status'];
  receiver?: string;
  tenant?: string;
}

/** Each option narrows the choice. With none, it is every delivery. */
export type RedeliverOptions = Pick<DeliveriesOptions, 'status' | 'receiver' | 'tenant'> & { ids?: readonly string[] };

const deliveryIdSchema = z.string().regex(/^msg_[0-9a-f]{40}$/, {
  error: (issue) => `${quote(issue.input)} is not the id of a delivery; copy one from the list`,
});
const filter = {
  status: z.enum(['pending', 'failed']).optional(),
  receiver: optionalId,
  tenant: optionalId,
};
export const deliveriesSchema = optionsSchema({
  ...filter,
  ...paging,
  after: deliveryIdSchema.optional(),
} satisfies FieldsOf<DeliveriesOptions>);
export const redeliverSchema = optionsSchema({
  ...filter,
  ids: z.array(deliveryIdSchema).max(maxPageSize, `list at most ${maxPageSize}, or choose by receiver`).optional(),
} satisfies FieldsOf<RedeliverOptions>);

export async function deliveries(backend: Backend, options: DeliveriesOptions): Promise<Delivery[]> {
  const chosen = parseOptions(deliveriesSchema, options, 'deliveries');
  return (await listDeliveries((await backend.ready()).database, chosen)).map(toDelivery);
}

export async function redeliver(backend: Backend, options: RedeliverOptions): Promise<number> {
  const chosen = parseOptions(redeliverSchema, options, 'redeliver');
  const { database } = await backend.ready();
  if (chosen.ids !== undefined) {
    const found = new Set((await listDeliveries(database, { ...chosen, limit: maxPageSize })).map(({ id }) => id));
    const missing = chosen.ids.find((id) => !found.has(id));
    if (missing !== undefined) {
      const message = `There is no delivery ${quote(missing)}, so nothing was queued. It may have arrived: list them again.`;
      throw new CountersignError('not_found', message);
    }
  }
  return requeueDeliveries(database, chosen);
}

function toDelivery({ id, receiver, type, turnId, attempts, dueAt, ...stored }: StoredDelivery): Delivery {
  return withoutUndefined({
    id,
    receiver,
    type,
    status: dueAt === null ? 'failed' : 'pending',
    turnId,
    callId: stored.callId ?? undefined,
    tenant: stored.tenant ?? undefined,
    at: stored.at.toISOString(),
    attempts,
    nextAttemptAt: dueAt?.toISOString(),
    error: stored.error ?? undefined,
  });
}
