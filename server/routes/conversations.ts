import { z } from 'zod';
import { conversationsSchema } from '../../client/conversations/conversation.js';
import { optionsSchema } from '../../core/base/options.js';
import { deriveId, requireScope } from '../access/authorize.js';
import { HttpError } from '../errors.js';
import { readPage } from '../pages.js';
import { route, stream } from '../route.js';
import { conversationShape, conversationSummaryShape, messageShape } from '../shapes/conversations.js';
import { conversationEventShape } from '../shapes/turns.js';
import { emptyShape, pageShape } from '../shapes/values.js';
import { content, following, id, inputOf, noInput, paging } from './fields.js';

export const conversationRoutes = [
  route({
    key: 'GET /v1/conversations',
    operationId: 'listConversations',
    summary: 'Conversations, newest first',
    scope: 'read',
    input: inputOf(conversationsSchema.shape),
    output: pageShape(conversationSummaryShape),
    handle: ({ client, tenant, input }) => readPage(input, (page) => client.conversations({ tenant, ...page })),
  }),
  route({
    key: 'GET /v1/conversations/{conversationId}',
    operationId: 'getConversation',
    summary: 'A conversation, with its counts and usage',
    scope: 'read',
    input: noInput,
    output: conversationShape,
    handle: ({ client, path }) => client.conversation(path.conversationId).describe(),
  }),
  stream({
    key: 'GET /v1/conversations/{conversationId}/events',
    operationId: 'followConversation',
    summary: "The events of all a conversation's turns, follow-ups included. It does not end",
    scope: 'read',
    input: optionsSchema(following),
    event: conversationEventShape,
    async open({ client, store, request, view, path, input }) {
      const after = request.headers.get('last-event-id') || input.after;
      await store.checkCursor(path.conversationId, after);
      return async function* (signal) {
        for await (const data of client.conversation(path.conversationId).events({ after, signal }))
          yield { id: data.cursor, data: { ...view.event(data), turnId: data.turnId } };
      };
    },
  }),
  route({
    key: 'GET /v1/conversations/{conversationId}/messages',
    operationId: 'listMessages',
    summary: 'The transcript, oldest first',
    scope: 'read',
    input: optionsSchema(paging),
    output: pageShape(messageShape),
    async handle({ client, view, path, input }) {
      const conversation = client.conversation(path.conversationId);
      const items = await conversation.transcript(input);
      // Large messages make a page short, so its length does not tell whether it is the last.
      const after = items.at(-1)?.cursor;
      const hasMore = after !== undefined && (await conversation.transcript({ after, limit: 1 })).length > 0;
      return { items: items.map(view.entry), next: hasMore ? after : undefined };
    },
  }),
  route({
    key: 'POST /v1/conversations/{conversationId}/messages',
    operationId: 'appendMessage',
    summary: 'Add a message, and run no model. A system message also needs the admin scope',
    scope: 'start',
    resend: 'with-key',
    isLarge: true,
    input: optionsSchema({ role: z.enum(['user', 'system']), content }).meta({
      anyOf: [{ properties: { role: { const: 'user' } } }, { properties: { content: { type: 'string' } } }],
    }),
    output: emptyShape,
    async handle({ client, identity, path, input: { role, content }, idempotencyKey }) {
      const change = { by: identity.name, idempotencyKey };
      const conversation = client.conversation(path.conversationId);
      if (role === 'user') await conversation.append({ role, content, ...change });
      else {
        requireScope(identity, 'admin', 'A system message');
        if (typeof content !== 'string') throw new HttpError('invalid_argument', 'A system message must be text.');
        await conversation.append({ role, content, ...change });
      }
      return {};
    },
  }),
  route({
    key: 'POST /v1/conversations/{conversationId}/fork',
    operationId: 'forkConversation',
    summary: 'Begin a conversation with a copy of the transcript',
    scope: 'start',
    resend: 'with-key',
    input: optionsSchema({ turnId: id.describe('The last turn to copy') }),
    output: z.object({ id: z.string() }),
    async handle({ client, identity, tenant, path, input, idempotencyKey: key }) {
      const conversationId = key && deriveId('conversation', tenant, 'fork', path.conversationId, key);
      const fork = await client.conversation(path.conversationId).fork({ ...input, conversationId, by: identity.name });
      return { id: fork.id };
    },
  }),
  route({
    key: 'POST /v1/conversations/{conversationId}/clear',
    operationId: 'clearConversation',
    summary: 'Empty the transcript and the state. The audit log stays',
    scope: 'admin',
    resend: 'with-key',
    input: noInput,
    output: emptyShape,
    async handle({ client, identity, path, idempotencyKey }) {
      await client.conversation(path.conversationId).clear({ by: identity.name, idempotencyKey });
      return {};
    },
  }),
] as const;
