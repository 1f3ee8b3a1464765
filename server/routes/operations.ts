import { z } from 'zod';
import { auditSchema, typeNames } from '../../client/audit/audit.js';
import { heldSchema, releaseSchema } from '../../client/fleet/holds.js';
import { pauseSchema, resumeSchema } from '../../client/fleet/pauses.js';
import { usageSchema } from '../../client/usage.js';
import { optionsSchema } from '../../core/base/options.js';
import { describeScope } from '../../core/ledger/records/pause-scope.js';
import { HttpError } from '../errors.js';
import { readPage } from '../pages.js';
import { route } from '../route.js';
import { callShape } from '../shapes/calls.js';
import { auditEventShape, pauseShape } from '../shapes/operations.js';
import { emptyShape, listShape, pageShape, usageShape } from '../shapes/values.js';
import { id, inputOf, paging, tenant } from './fields.js';

export const operationRoutes = [
  route({
    key: 'GET /v1/pauses',
    operationId: 'listPauses',
    summary: "The pauses in force: for a tenant, its own and those that cover every tenant's calls",
    scope: 'read',
    input: optionsSchema({ tenant }),
    output: listShape(pauseShape),
    handle: async ({ client, view, tenant }) => ({
      items: (await client.pauses())
        .filter((pause) => tenant === undefined || (pause.tenant ?? tenant) === tenant)
        .map(view.pauseOrRemembered),
    }),
  }),
  route({
    key: 'POST /v1/pauses',
    operationId: 'pause',
    summary: 'Keep the calls of a tenant, an agent, a tool or everything from starting',
    scope: 'admin',
    resend: 'safe',
    input: inputOf(pauseSchema.shape),
    output: pauseShape,
    handle: ({ client, identity, tenant, input }) =>
      client.pause({ ...input, tenant, by: identity.name, byTenant: identity.tenant !== undefined || undefined }),
  }),
  route({
    key: 'POST /v1/pauses/resume',
    operationId: 'resume',
    summary: "Lift the pause with exactly this scope. A tenant's credential cannot lift an operator's",
    scope: 'admin',
    resend: 'never',
    input: inputOf(resumeSchema.shape),
    output: emptyShape,
    async handle({ client, identity, tenant, input }) {
      const byTenant = identity.tenant !== undefined || undefined;
      const covering = (byTenant ? await client.pauses() : []).filter(
        (pause) => (pause.tenant ?? tenant) === tenant && pause.agent === input.agent && pause.tool === input.tool,
      );
      if (covering[0] !== undefined && !covering.some((pause) => pause.byTenant))
        throw new HttpError(
          'forbidden',
          `An operator paused ${describeScope(covering[0])}, and only one can resume it.`,
        );
      await client.resume({ ...input, tenant, by: identity.name, byTenant });
      return {};
    },
  }),
  route({
    key: 'GET /v1/holds',
    operationId: 'listHeldCalls',
    summary: 'The calls that were allowed when Temporal lost their workflow, and wait to be released',
    scope: 'read',
    input: inputOf(heldSchema.shape),
    output: pageShape(callShape),
    async handle({ client, store, identity, view, tenant, input }) {
      if (input.after !== undefined) await store.checkOwner('call', input.after, identity.tenant);
      return readPage(input, async (page) => (await client.held({ ...input, tenant, ...page })).map(view.call));
    },
  }),
  route({
    key: 'POST /v1/holds/release',
    operationId: 'releaseHeldCalls',
    summary: "Let held calls go on: these, or all. A tenant's credential reaches only its own",
    scope: 'admin',
    resend: 'never',
    input: inputOf(releaseSchema.shape),
    output: listShape(z.string()),
    handle: async ({ client, identity, tenant, input }) => ({
      items: await client.release({ ...input, tenant, by: identity.name }),
    }),
  }),
  route({
    key: 'GET /v1/audit',
    operationId: 'listAuditEvents',
    summary: 'The audit log, oldest first',
    scope: 'admin',
    input: inputOf(auditSchema.shape, {
      by: id,
      type: z
        .array(z.string().meta({ enum: typeNames }))
        .optional()
        .describe('A type such as call.ruled, or a subject such as decision'),
      after: paging.after,
    }),
    output: pageShape(auditEventShape),
    async handle({ client, tenant, input }) {
      const { events, next } = await client.audit({ ...input, tenant });
      return { items: events, next };
    },
  }),
  route({
    key: 'GET /v1/usage',
    operationId: 'getUsage',
    summary: 'Tokens and cost in a range of time',
    scope: 'admin',
    input: inputOf(usageSchema.shape),
    output: usageShape,
    handle: ({ client, tenant, input }) => client.usage({ ...input, tenant }),
  }),
] as const;
