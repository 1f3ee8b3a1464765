import { z } from 'zod';
import { notACursor, parseCursor } from '../../client/turns/cursor.js';
import { turnsSchema } from '../../client/turns/list-turns.js';
import { stepSchema } from '../../client/turns/request.js';
import { cancelSchema } from '../../client/turns/turn.js';
import { notFound } from '../../core/base/errors.js';
import { idSchema, jsonSchema, optionsSchema } from '../../core/base/options.js';
import { generationSettingsSchema } from '../../core/ledger/records/model.js';
import type { SubmitOptions } from '../../core/ledger/records/turn.js';
import { isOpen, startSchema } from '../../core/ledger/records/turn.js';
import { actorOf, checkData, dataFor, deriveId, requireScope } from '../access/authorize.js';
import { HttpError } from '../errors.js';
import { readPage } from '../pages.js';
import { type Admitted, route, stream } from '../route.js';
import { agentShape, stepRequestShape } from '../shapes/agents.js';
import { callShape } from '../shapes/calls.js';
import { turnEventShape, turnShape, turnSummaryShape } from '../shapes/turns.js';
import { emptyShape, listShape, pageShape } from '../shapes/values.js';
import { content, delegation, following, id, inputOf, noInput, paging, tenant } from './fields.js';

const maxWaitSeconds = 60;
const operatorsOnly = 'It needs the admin scope, and no tenant';

const placing = {
  agent: idSchema,
  conversationId: id.describe("Continues a conversation. With a tenant's credential, it must exist"),
  conversationKey: id.describe('Your own name for a conversation, within its tenant. A new one begins one'),
  turnId: id.describe("Not for a tenant's credential, which sends Idempotency-Key instead"),
  tenant,
  data: jsonSchema.optional().describe('For policies and tools, not the model. It needs the delegate or admin scope'),
  requestedBy: delegation.by,
  taskQueue: id.describe("A tenant's credential may name only the server's own"),
};
type Placing = z.output<z.ZodObject<typeof placing>>;

const namesOneConversation = ({ conversationId, conversationKey }: Placing): boolean =>
  conversationId === undefined || conversationKey === undefined;
const notBoth = 'give conversationId or conversationKey, not both';

const startInput = optionsSchema({
  ...placing,
  message: content,
  dataOf: id.describe('A turn whose data this one is given too, in place of data. It needs the same scope'),
  attachments: startSchema.shape.attachments.describe(`Paths on the worker. ${operatorsOnly}`),
  settings: generationSettingsSchema.optional().describe(operatorsOnly),
  ifBusy: z.enum(['queue', 'reject', 'interrupt']).optional(),
}).refine(namesOneConversation, notBoth);

const submitInput = optionsSchema({
  ...placing,
  tool: idSchema,
  input: jsonSchema.optional().describe('{} by default'),
}).refine(namesOneConversation, notBoth);

const startedShape = z.object({ id: z.string().describe('Of the turn'), conversationId: z.string() });

export const turnRoutes = [
  route({
    key: 'GET /v1/agents',
    operationId: 'listAgents',
    summary: "The agents that workers have, with their tools' schemas",
    scope: 'read',
    input: noInput,
    output: listShape(agentShape),
    handle: async ({ store, tenant }) => ({
      items: (await store.agents()).filter(({ taskQueue }) => tenant === undefined || taskQueue === store.taskQueue),
    }),
  }),
  route({
    key: 'POST /v1/turns',
    operationId: 'startTurn',
    summary: 'Start a turn',
    scope: 'start',
    resend: 'with-key',
    isLarge: true,
    input: startInput,
    output: startedShape,
    async handle(request) {
      const { message, attachments, settings, ifBusy } = request.input;
      checkOperatorFields(request);
      const start = {
        ...(await placeTurn(request)),
        ...(await readDataOf(request)),
        message,
        attachments,
        settings,
        ifBusy,
      };
      const { id, conversationId } = await request.client.start(start);
      return { id, conversationId };
    },
  }),
  route({
    key: 'POST /v1/calls',
    operationId: 'submitCall',
    summary: "Make one call with no model, under its agent's policy. Answers with its turn",
    scope: 'call',
    resend: 'with-key',
    isLarge: true,
    input: submitInput,
    output: startedShape,
    async handle(request) {
      const { tool, input } = request.input;
      const { id, conversationId } = await request.client.submit({ ...(await placeTurn(request)), tool, input });
      return { id, conversationId };
    },
  }),
  route({
    key: 'GET /v1/turns',
    operationId: 'listTurns',
    summary: 'Turns, newest first',
    scope: 'read',
    input: inputOf(turnsSchema.shape),
    output: pageShape(turnSummaryShape),
    handle: ({ client, tenant, input }) => readPage(input, (page) => client.turns({ ...input, tenant, ...page })),
  }),
  route({
    key: 'GET /v1/turns/{turnId}',
    operationId: 'getTurn',
    summary: 'A turn, with its result once it has ended',
    scope: 'read',
    input: optionsSchema({
      wait: z.int().min(0).max(maxWaitSeconds).optional().describe('Seconds to wait for the turn to end'),
    }),
    output: turnShape,
    async handle({ client, request, view, path, input: { wait } }) {
      const turn = client.turn(path.turnId);
      if (wait) {
        // `any` holds its signals weakly, so the handler below is also what keeps the timeout from being collected.
        const ends = [request.signal, AbortSignal.timeout(wait * 1000)];
        await turn
          .result({ signal: AbortSignal.any(ends) })
          .catch((error) => ends.some(({ aborted }) => aborted) || Promise.reject(error));
      }
      const described = await turn.describe();
      return { ...described, call: described.call && view.call(described.call) };
    },
  }),
  route({
    key: 'GET /v1/turns/{turnId}/calls',
    operationId: 'listCallsOfTurn',
    summary: "The calls of a turn, in the model's order",
    scope: 'read',
    input: optionsSchema(paging),
    output: pageShape(callShape),
    async handle({ client, view, path, input }) {
      const calls = await client.turn(path.turnId).calls();
      return readPage(input, async ({ limit, after }) => {
        const start = calls.findIndex(({ id }) => id === after) + 1;
        if (start === 0 && after !== undefined) throw notFound('call', after);
        return calls.slice(start, start + limit).map(view.call);
      });
    },
  }),
  route({
    key: 'GET /v1/turns/{turnId}/request',
    operationId: 'getRequest',
    summary: 'What the model was sent in a step',
    // An end user's credential may read a turn, and must not learn the agent's instructions or a policy's reasons.
    scope: 'admin',
    input: optionsSchema({ step: stepSchema.default(1) }),
    output: stepRequestShape,
    handle: ({ client, path, input }) => client.turn(path.turnId).request(input.step),
  }),
  stream({
    key: 'GET /v1/turns/{turnId}/events',
    operationId: 'followTurn',
    summary: "A turn's events, until it has ended",
    scope: 'read',
    input: optionsSchema(following),
    event: turnEventShape,
    async open({ client, store, request, view, path, input }) {
      const after = request.headers.get('last-event-id') || input.after;
      const { sequence } = parseCursor(after);
      const head = await store.turnHead(path.turnId);
      if (sequence > head.sequence) throw notACursor(after);
      if (sequence === head.sequence && !isOpen(head.status)) return undefined;
      return async function* (signal) {
        for await (const data of client.turn(path.turnId).events({ after, signal }))
          yield { id: data.cursor, data: view.event(data) };
      };
    },
  }),
  route({
    key: 'POST /v1/turns/{turnId}/cancel',
    operationId: 'cancelTurn',
    summary: 'Cancel a turn. No further call of it starts',
    scope: 'start',
    resend: 'safe',
    input: inputOf(cancelSchema.shape),
    output: emptyShape,
    async handle({ client, identity, path, input }) {
      await client.turn(path.turnId).cancel({ ...input, by: identity.name });
      return {};
    },
  }),
  route({
    key: 'POST /v1/turns/{turnId}/retry',
    operationId: 'retryTurn',
    summary: 'Go on with a failed turn. No call is repeated',
    scope: 'start',
    resend: 'never',
    input: noInput,
    output: emptyShape,
    async handle({ client, identity, path }) {
      await client.turn(path.turnId).retry({ by: identity.name });
      return {};
    },
  }),
] as const;

type StartRequest = Admitted<never, z.output<typeof startInput>>;

/** Says whose turn it is and where it belongs, as far as the credential allows. */
async function placeTurn(request: Admitted<never, Placing>): Promise<Omit<SubmitOptions, 'tool' | 'input'>> {
  const { identity, tenant, input, idempotencyKey: key } = request;
  const { agent, taskQueue, conversationKey } = input;
  const { by, via } = actorOf(identity, { by: input.requestedBy });
  const data = dataFor(identity, { data: input.data, by });
  if (identity.tenant !== undefined) await checkTenantStart(request);
  return {
    agent,
    data,
    taskQueue,
    tenant,
    requestedBy: by,
    via,
    turnId: input.turnId ?? (key && deriveId('turn', tenant, by, key)),
    conversationId: input.conversationId ?? (conversationKey && deriveId('conversation', tenant, conversationKey)),
  };
}

async function readDataOf({
  store,
  identity,
  tenant,
  input: { data, dataOf },
}: StartRequest): Promise<{ data?: unknown }> {
  if (dataOf === undefined) return {};
  if (data !== undefined) throw new HttpError('invalid_argument', 'Give data or dataOf, not both.');
  checkData(identity, dataOf);
  await store.checkOwner('turn', dataOf, tenant);
  return { data: await store.dataOf(dataOf) };
}

// No policy rules on these. Attachments read the worker's disk, and settings reach the operator's account at a provider.
function checkOperatorFields({ identity, input }: StartRequest): void {
  for (const field of ['attachments', 'settings'] as const) {
    if (input[field] === undefined) continue;
    if (identity.tenant !== undefined)
      throw new HttpError('forbidden', `A tenant's credential cannot give ${field}. Leave them out.`);
    requireScope(identity, 'admin', `Giving ${field}`);
  }
}

// A tenant that could choose ids could learn which ones the others have, or take one that another is about to use.
async function checkTenantStart({ store, tenant, input }: Admitted<never, Placing>): Promise<void> {
  if (input.turnId !== undefined)
    throw new HttpError('forbidden', "A tenant's credential cannot choose a turnId. Send an Idempotency-Key header.");
  if ((input.taskQueue ?? store.taskQueue) !== store.taskQueue)
    throw new HttpError('forbidden', "A tenant's credential cannot choose a taskQueue. Leave it out.");
  if (input.conversationId !== undefined) await store.checkOwner('conversation', input.conversationId, tenant);
}
