import { z } from 'zod';
import type { DecisionOptions } from '../../client/calls/decide.js';
import { decideManySchema } from '../../client/calls/decide-many.js';
import { rememberedSchema } from '../../client/calls/remembered.js';
import { quote } from '../../core/base/errors.js';
import { idSchema, optionsSchema } from '../../core/base/options.js';
import { callbackFields, rememberScopes, verdictFields } from '../../core/ledger/records/decision.js';
import { actorOf, deriveId } from '../access/authorize.js';
import { HttpError } from '../errors.js';
import { readPage } from '../pages.js';
import { type Admitted, route } from '../route.js';
import { receiptShape, rememberedShape } from '../shapes/calls.js';
import { emptyShape, listShape, pageShape } from '../shapes/values.js';
import { delegation, inputOf, noInput, time } from './fields.js';

const scope = z.enum(rememberScopes);
const remember = z
  .union(
    [z.boolean(), scope, optionsSchema({ scope: scope.optional(), for: z.number().or(z.string()).optional() })],
    `expected true, one of ${rememberScopes.map(quote).join(', ')}, or { scope, for }`,
  )
  .optional()
  .describe('Makes the decision stand for later calls too');

const deciding = { scope: 'decide', resend: 'with-key', output: receiptShape } as const;

const { decisionId: _decisionId, ...decideManyFields } = decideManySchema.shape;
const callReceiptShape = z.object({
  callId: z.string(),
  decisionId: z.string(),
  outcome: z.enum(['accepted', 'queued', 'refused', 'unknown']).describe('unknown if an outage came between'),
  reason: z.string().optional(),
});

export const decisionRoutes = [
  route({
    key: 'POST /v1/calls/{callId}/approve',
    operationId: 'approve',
    summary: 'Approve a call, as it is or edited',
    ...deciding,
    input: inputOf(verdictFields.approve, {
      ...delegation,
      inputHash: idSchema.meta({ description: verdictFields.approve.inputHash.description }),
      at: time.optional(),
      remember,
    }),
    handle: (request) => request.client.approve(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/calls/{callId}/reject',
    operationId: 'reject',
    summary: 'Reject a call. The model is told the reason',
    ...deciding,
    input: inputOf(verdictFields.reject, { ...delegation, remember }),
    handle: (request) => request.client.reject(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/calls/{callId}/reschedule',
    operationId: 'reschedule',
    summary: 'Move a call to another time, without approving it',
    ...deciding,
    input: inputOf(verdictFields.reschedule, { ...delegation, at: time }),
    handle: (request) => request.client.reschedule(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/calls/{callId}/answer',
    operationId: 'answer',
    summary: "Answer a tool's question",
    ...deciding,
    input: inputOf(verdictFields.answer, delegation),
    handle: (request) => request.client.answer(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/calls/{callId}/resolve',
    operationId: 'resolve',
    summary: 'Say whether a call in doubt took effect',
    ...deciding,
    input: inputOf(verdictFields.resolve, delegation),
    handle: (request) => request.client.resolve(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/calls/{callId}/callback',
    operationId: 'sendCallback',
    summary: "Send an agentic tool another system's callback. The same name and payload count once",
    // A webhook's credential must not approve, nor an approver's say that a payment has come.
    scope: 'callback',
    resend: 'safe',
    input: inputOf(callbackFields, { by: delegation.by }),
    output: receiptShape,
    handle: (request) => request.client.sendCallback(request.path.callId, toDecision(request)),
  }),
  route({
    key: 'POST /v1/decisions',
    operationId: 'decideMany',
    summary: 'Approve or reject several calls. Each is bound to its own input, and has its own receipt',
    ...deciding,
    input: inputOf(decideManyFields, delegation),
    output: listShape(callReceiptShape),
    async handle({ client, store, identity, tenant, input, idempotencyKey: key }) {
      const actor = actorOf(identity, input);
      for (const { id } of input.calls) await store.checkOwner('call', id, identity.tenant);
      const decisionId = key && deriveId('decisions', tenant, actor.by, key);
      return { items: await client.decideMany({ ...input, ...actor, decisionId }) };
    },
  }),
  route({
    key: 'GET /v1/decisions/{decisionId}',
    operationId: 'getReceipt',
    summary: 'What became of a decision',
    scope: 'decide',
    input: noInput,
    output: receiptShape,
    handle: async ({ client, path: { decisionId } }) =>
      (await client.receipt(decisionId)) ??
      Promise.reject(new HttpError('not_found', `There is no decision ${quote(decisionId)}. Check the id.`)),
  }),
  route({
    key: 'GET /v1/remembered',
    operationId: 'listRemembered',
    summary: 'The decisions that also stand for later calls',
    scope: 'read',
    input: inputOf(rememberedSchema.shape),
    output: pageShape(rememberedShape),
    handle: ({ client, view, tenant, input }) =>
      readPage(input, async (page) => (await client.remembered({ tenant, ...page })).map(view.pauseOrRemembered)),
  }),
  route({
    key: 'DELETE /v1/remembered/{rememberedId}',
    operationId: 'revokeRemembered',
    summary: 'End a remembered decision',
    scope: 'admin',
    resend: 'never',
    input: noInput,
    output: emptyShape,
    async handle({ client, identity, tenant, path }) {
      await client.revokeRemembered(path.rememberedId, { by: identity.name, tenant });
      return {};
    },
  }),
] as const;

function toDecision<Input extends Partial<DecisionOptions>>(
  request: Admitted<'callId', Input>,
): Input & DecisionOptions {
  const { identity, tenant, path, input, idempotencyKey: key } = request;
  const actor = actorOf(identity, input);
  return { ...input, ...actor, decisionId: key && deriveId('decision', tenant, path.callId, actor.by, key) };
}
