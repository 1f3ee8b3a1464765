import { z } from 'zod';
import { parseExact } from '../../core/base/exact-json.js';
import { isObject } from '../../core/base/json.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { Chat } from '../chat/chat.js';
import { uiMessageSchema } from '../chat/ui-messages.js';
import { route, stream } from '../route.js';
import { pageShape } from '../shapes/values.js';
import { delegation, following, id, paging, tenant } from './fields.js';

const jsonText = z.string().transform((text, context): unknown => {
  try {
    return parseExact(text);
  } catch (error) {
    context.addIssue(error instanceof RangeError ? error.message : 'must be JSON');
    return z.NEVER;
  }
});

// These are in the query, so that a back end can pass a browser's body on without trusting any of it. `useChat` sends
// the same query when it resumes, so every route of a chat takes them all.
const settings = {
  ...delegation,
  tenant,
  data: jsonText.optional().meta({
    contentMediaType: 'application/json',
    description: 'For policies and tools. It needs the delegate or admin scope',
  }),
  ifBusy: z.enum(['queue', 'reject', 'interrupt']).default('reject'),
};

/** Only the message that is read is checked, so that nothing in a browser's history can stop a chat. */
const anyMessage = z.unknown().meta({ anyOf: [{ $ref: '#/components/schemas/UIMessage' }, {}] });

const event = z
  .looseObject({ type: z.string() })
  .meta({ description: "A chunk of the AI SDK's UI message stream", 'x-last-data': '[DONE]' });

export const chatRoutes = [
  stream({
    key: 'POST /v1/agents/{agent}/chat',
    operationId: 'chat',
    summary: "The endpoint for the AI SDK's useChat. Responding to an approval also needs the decide scope",
    scope: 'start',
    resend: 'safe',
    isLarge: true,
    query: optionsSchema(settings),
    input: z.object({
      id: idSchema,
      messages: z
        .array(anyMessage)
        .min(1)
        .meta({
          description: 'Only the last is read, or the one that messageId names',
          examples: [[{ id: 'first', role: 'user', parts: [{ type: 'text', text: 'Hello' }] }]],
        }),
      messageId: id,
    }),
    event,
    open(request) {
      const { id: chatId, messages, messageId, ifBusy } = request.input;
      const chat = new Chat(request, chatId);
      const data = chat.dataFor(request.input.data);
      const named = messageId && messages.findLast((message) => isObject(message) && message.id === messageId);
      const message = parseOptions(
        uiMessageSchema.refine(({ role }) => role !== 'system', 'a chat cannot send a system message'),
        named ?? messages.at(-1),
        'The message',
      );
      request.headers.set('x-vercel-ai-ui-message-stream', 'v1');
      return message.role === 'user' ? chat.send(message, { data, ifBusy }) : chat.respond(message);
    },
  }),
  stream({
    key: 'GET /v1/agents/{agent}/chat/{chatId}/stream',
    operationId: 'resumeChat',
    summary: "A chat's open turns again, each from its beginning",
    scope: 'start',
    input: optionsSchema(settings),
    event,
    open(request) {
      request.headers.set('x-vercel-ai-ui-message-stream', 'v1');
      return new Chat(request, request.path.chatId).resume();
    },
  }),
  stream({
    key: 'GET /v1/agents/{agent}/chat/{chatId}/updates',
    operationId: 'followChat',
    summary: "A chat's follow-ups, and its replies that have a call in the background, whenever they change",
    scope: 'start',
    input: optionsSchema({ ...settings, ...following }),
    event: z.object({ message: uiMessageSchema }),
    open(request) {
      const after = request.request.headers.get('last-event-id') || request.input.after;
      return new Chat(request, request.path.chatId).updates(after);
    },
  }),
  route({
    key: 'GET /v1/agents/{agent}/chat/{chatId}/messages',
    operationId: 'listChatMessages',
    summary: "A chat's transcript as UI messages, oldest first",
    scope: 'start',
    input: optionsSchema({ ...settings, ...paging }),
    output: pageShape(uiMessageSchema),
    handle: (request) => new Chat(request, request.path.chatId).history(request.input),
  }),
] as const;
