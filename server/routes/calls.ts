import { z } from 'zod';
import { type CountOptions, countSchema, maxCallsAtOnce, searchSchema } from '../../client/calls/find.js';
import { waitingSchema } from '../../client/client.js';
import type { Identity } from '../../core/base/identity.js';
import { idSchema, optionsSchema } from '../../core/base/options.js';
import { requireScope } from '../access/authorize.js';
import { JsonBody } from '../json-body.js';
import { readPage } from '../pages.js';
import { route, stream } from '../route.js';
import { callShape } from '../shapes/calls.js';
import { pageShape } from '../shapes/values.js';
import { inputOf, noInput, tenant } from './fields.js';

const mine = z
  .boolean()
  .optional()
  .describe('Only the calls that wait for a word which this credential can give. It needs the decide scope');

export const callRoutes = [
  route({
    key: 'GET /v1/calls',
    operationId: 'listWaitingCalls',
    summary: 'The inbox: the calls that wait, oldest first',
    scope: 'read',
    input: inputOf(waitingSchema.shape, { mine, callIds: z.array(idSchema).max(maxCallsAtOnce).optional() }),
    output: pageShape(callShape),
    async handle({ client, store, identity, view, tenant, input: { mine: isMine, ...input } }) {
      const filter = { ...input, tenant, decidableBy: personOf(identity, isMine) };
      if (input.after !== undefined) await store.checkOwner('call', input.after, identity.tenant);
      return readPage(input, async (page) => (await client.waiting({ ...filter, ...page })).map(view.call));
    },
  }),
  route({
    key: 'GET /v1/search',
    operationId: 'searchCalls',
    summary: 'The calls, in any status, whose input has these words, newest first',
    scope: 'read',
    input: inputOf(searchSchema.shape),
    output: pageShape(callShape),
    async handle({ client, store, identity, view, tenant, input }) {
      if (input.after !== undefined) await store.checkOwner('call', input.after, identity.tenant);
      return readPage(input, async (page) => (await client.searchCalls({ ...input, tenant, ...page })).map(view.call));
    },
  }),
  route({
    key: 'GET /v1/inbox/counts',
    operationId: 'countWaitingCalls',
    summary: 'How many calls wait in each status, and how many are ready',
    scope: 'read',
    input: inputOf(countSchema.shape, { mine }),
    output: z.partialRecord(waitingSchema.shape.status.unwrap(), z.int()),
    handle: ({ client, identity, tenant, input: { mine: isMine, ...input } }) =>
      client.countWaiting({ ...input, tenant, decidableBy: personOf(identity, isMine) }),
  }),
  stream({
    key: 'GET /v1/inbox/events',
    operationId: 'watchInbox',
    summary: 'An event on connecting, and then whenever the waiting calls or the pauses change',
    scope: 'read',
    input: optionsSchema({ tenant }),
    event: z.object({ type: z.literal('changed') }),
    open: async ({ store, tenant }) =>
      async function* (signal) {
        let version = await store.inbox.changed(tenant, undefined, signal);
        for (; version !== undefined; version = await store.inbox.changed(tenant, version, signal))
          yield { data: { type: 'changed' } };
      },
  }),
  route({
    key: 'GET /v1/calls/{callId}',
    operationId: 'getCall',
    summary: 'A call, in any status',
    scope: 'read',
    input: noInput,
    output: callShape,
    handle: async ({ client, view, path }) => view.call(await client.call(path.callId)),
  }),
  route({
    key: 'GET /v1/calls/{callId}/output',
    operationId: 'getCallOutput',
    summary: 'The whole of an output that was cut for the model',
    scope: 'read',
    input: noInput,
    output: z.object({ output: z.string().optional().describe("Missing if the call's result is all there is") }),
    handle: async ({ store, path }) => (await JsonBody.ofOutput(store, path.callId)) ?? {},
  }),
  route({
    key: 'GET /v1/calls/{callId}/objections',
    operationId: 'getObjections',
    summary:
      "Why this credential's approval, edit or finding on a doubt would be refused. One that would not is missing",
    scope: 'decide',
    input: noInput,
    output: z.object({ approve: z.string(), edit: z.string(), confirm: z.string(), deny: z.string() }).partial(),
    handle: ({ store, identity, path }) => store.objections(path.callId, identity),
  }),
] as const;

function personOf(identity: Identity, isMine = false): CountOptions['decidableBy'] {
  if (!isMine) return undefined;
  requireScope(identity, 'decide', 'Asking for the calls that are yours to decide');
  return { by: identity.name, roles: identity.roles };
}
