import { z } from 'zod';
import type { AuditEvent, Delivery, Pause } from '../../client/index.js';
import { type Identity, scopes } from '../../core/base/identity.js';
import { notificationTypes } from '../../core/define/notifications.js';
import { eventTypes } from '../../core/ledger/records/events.js';
import { fields, maybeText, text, texts, time } from './values.js';

export const identityShape: z.ZodType<Identity> = z
  .object({
    id: text,
    name: text,
    roles: texts,
    scopes: z.array(z.enum(scopes)),
    tenant: maybeText,
    expiresAt: time.optional(),
  })
  .meta({ id: 'Identity' });

export const auditEventShape: z.ZodType<AuditEvent> = z
  .object({
    at: time,
    type: z.enum(eventTypes),
    turnId: text,
    sequence: z.int(),
    tenant: maybeText,
    agent: maybeText,
    conversationId: maybeText,
    callId: maybeText,
    by: maybeText,
    facts: fields,
    content: fields.optional(),
    salt: maybeText,
    contentHash: maybeText,
    previousHash: maybeText,
    hash: text,
  })
  .meta({ id: 'AuditEvent' });

export const pauseShape: z.ZodType<Pause> = z
  .object({
    tenant: maybeText,
    agent: maybeText,
    tool: maybeText,
    by: text,
    byTenant: z.boolean().optional(),
    reason: text,
    since: time,
    unknown: z
      .array(z.enum(['tenant', 'agent', 'tool']))
      .optional()
      .describe('The parts whose names match nothing known'),
  })
  .meta({ id: 'Pause' });

export const deliveryShape: z.ZodType<Delivery> = z
  .object({
    id: text,
    receiver: text,
    type: z.enum(notificationTypes),
    status: z.enum(['pending', 'failed']),
    turnId: text,
    callId: maybeText,
    tenant: maybeText,
    at: time,
    attempts: z.int(),
    nextAttemptAt: time.optional(),
    error: maybeText,
  })
  .meta({ id: 'Delivery' });
