import { z } from 'zod';
import type { ScriptedMessage } from '../script.js';
import {
  type Answer,
  type Conversation,
  content,
  fileAsText,
  halve,
  jsonObject,
  type Protocol,
  sign,
  textContent,
} from './protocol.js';

export const anthropic: Protocol = {
  path: /\/messages$/,
  read,
  stream,
  errorBody: (status, message) => ({
    type: 'error',
    error: { type: status < 500 ? 'invalid_request_error' : 'api_error', message },
  }),
};

const textBlock = z.object({ type: z.literal('text'), text: content });
const userBlock = z.discriminatedUnion('type', [
  textBlock,
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: textContent,
    is_error: z.boolean().default(false),
  }),
]);
const assistantBlock = z.discriminatedUnion('type', [
  textBlock,
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: jsonObject }),
  z.object({ type: z.literal('redacted_thinking'), data: content }),
  z
    .object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() })
    .refine((block) => block.signature === sign(block.thinking), 'invalid signature in thinking block'),
]);
const messageSchema = z.discriminatedUnion('role', [
  z.object({
    role: z.literal('user'),
    content: z.array(z.preprocess(fileAsText, userBlock)).min(1, 'content must not be empty'),
  }),
  z.object({ role: z.literal('assistant'), content: z.array(assistantBlock) }),
]);
const bodySchema = z.object({
  model: z.string(),
  stream: z.literal(true),
  max_tokens: z.int().positive(),
  system: textContent.optional(),
  messages: z.array(messageSchema),
  tools: z
    .array(z.object({ name: z.string(), description: z.string().default(''), input_schema: jsonObject }))
    .default([]),
});

function read(body: unknown): Conversation {
  const { model, system = '', messages, tools } = bodySchema.parse(body);
  return {
    model,
    instructions: system,
    messages: messages.flatMap(readMessage),
    tools: tools.map(({ input_schema, ...tool }) => ({ ...tool, inputSchema: input_schema })),
  };
}

function readMessage(message: z.infer<typeof messageSchema>): ScriptedMessage[] {
  if (message.role === 'user') {
    return message.content.map((block) =>
      block.type === 'text'
        ? { role: 'user', text: block.text }
        : { role: 'tool', id: block.tool_use_id, text: block.content, isError: block.is_error },
    );
  }
  const text = message.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  const calls = message.content
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => ({ id, name, input }));
  return [{ role: 'assistant', text, calls }];
}

const stopReasons = { stop: 'end_turn', calls: 'tool_use', length: 'max_tokens', refusal: 'refusal' };

async function* stream(answer: Answer): AsyncIterable<object> {
  let index = -1;
  const start = (block: object): object => ({ type: 'content_block_start', index: ++index, content_block: block });
  const piece = (delta: object): object => ({ type: 'content_block_delta', index, delta });
  const stop = (): object => ({ type: 'content_block_stop', index });
  const usage = { input_tokens: answer.usage.inputTokens, output_tokens: 0 };
  yield {
    type: 'message_start',
    message: { id: 'msg_scripted', role: 'assistant', model: answer.model, content: [], usage },
  };
  if (answer.reasoning !== '') {
    yield start({ type: 'thinking', thinking: '' });
    yield piece({ type: 'thinking_delta', thinking: answer.reasoning });
    yield piece({ type: 'signature_delta', signature: sign(answer.reasoning) });
    yield stop();
  }
  let hasText = false;
  for await (const text of answer.text) {
    if (!hasText) yield start({ type: 'text', text: '' });
    hasText = true;
    yield piece({ type: 'text_delta', text });
  }
  if (hasText) yield stop();
  for (const call of answer.calls) {
    yield start({ type: 'tool_use', id: call.id, name: call.name, input: {} });
    for (const json of halve(call.arguments)) yield piece({ type: 'input_json_delta', partial_json: json });
    yield stop();
  }
  yield {
    type: 'message_delta',
    delta: { stop_reason: stopReasons[answer.finish] },
    usage: { output_tokens: answer.usage.outputTokens },
  };
  yield { type: 'message_stop' };
}
