import { z } from 'zod';
import type { ScriptedMessage } from '../script.js';
import {
  type Answer,
  type Conversation,
  encodedObject,
  halve,
  jsonObject,
  type Protocol,
  splitInstructions,
  textContent,
  toolMessage,
} from './protocol.js';

export const openAiCompatible: Protocol = {
  path: /\/chat\/completions$/,
  read,
  stream,
  errorBody: (status, message) => ({
    error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param: null, code: null },
  }),
};

const callSchema = z.object({ id: z.string(), function: z.object({ name: z.string(), arguments: encodedObject }) });
const messageSchema = z.discriminatedUnion('role', [
  z.object({ role: z.enum(['system', 'developer', 'user']), content: textContent }),
  z.object({
    role: z.literal('assistant'),
    content: textContent.nullish(),
    tool_calls: z.array(callSchema).min(1).optional(),
  }),
  z.object({ role: z.literal('tool'), tool_call_id: z.string(), content: textContent }),
]);
const toolSchema = z.object({ name: z.string(), description: z.string().default(''), parameters: jsonObject });
const bodySchema = z.object({
  model: z.string(),
  stream: z.literal(true),
  messages: z.array(messageSchema),
  tools: z
    .array(z.object({ function: toolSchema }))
    .min(1)
    .optional(),
});

function read(body: unknown): Conversation {
  const { model, messages, tools = [] } = bodySchema.parse(body);
  return {
    model,
    ...splitInstructions(messages.map(readMessage)),
    tools: tools.map(({ function: { parameters, ...tool } }) => ({ ...tool, inputSchema: parameters })),
  };
}

function readMessage(message: z.infer<typeof messageSchema>): ScriptedMessage {
  if (message.role === 'tool') return toolMessage(message.tool_call_id, message.content);
  if (message.role !== 'assistant') return { role: message.role === 'user' ? 'user' : 'system', text: message.content };
  const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
    id,
    name: call.name,
    input: call.arguments,
  }));
  return { role: 'assistant', text: message.content ?? '', calls };
}

const finishReasons = { stop: 'stop', calls: 'tool_calls', length: 'length', refusal: 'content_filter' };

async function* stream(answer: Answer): AsyncIterable<object | string> {
  const envelope = { id: 'chatcmpl-scripted', object: 'chat.completion.chunk', created: 0, model: answer.model };
  const chunk = (delta: object, reason: string | null = null): object => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  yield chunk({ role: 'assistant' });
  if (answer.reasoning !== '') yield chunk({ reasoning_content: answer.reasoning });
  for await (const text of answer.text) yield chunk({ content: text });
  for (const [index, { id, name, arguments: text }] of answer.calls.entries()) {
    yield chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] });
    for (const piece of halve(text)) yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
  }
  yield chunk({}, finishReasons[answer.finish]);
  const { inputTokens, outputTokens } = answer.usage;
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  yield { ...envelope, choices: [], usage };
  yield '[DONE]';
}
