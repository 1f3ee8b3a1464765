import { z } from 'zod';
import { optionsSchema } from '../../core/base/options.js';
import { holdSeconds } from '../mcp/hold-seconds.js';
import { relay } from '../route.js';

/** For the document alone. The MCP SDK checks a message, and refuses it as JSON-RPC does. */
const message = {
  description: 'One JSON-RPC message. Send "Accept: application/json, text/event-stream"',
  properties: {
    jsonrpc: { const: '2.0' },
    id: {
      anyOf: [
        { type: 'string' },
        { type: 'integer', minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER },
      ],
    },
    method: { type: 'string', examples: ['tools/list', 'tools/call'] },
    params: { type: 'object' },
  },
  required: ['jsonrpc', 'method'],
  additionalProperties: false,
};

export const mcpRoutes = [
  relay({
    key: 'POST /v1/agents/{agent}/mcp',
    operationId: 'mcp',
    summary: "The agent's tools as an MCP server, over Streamable HTTP",
    scope: 'call',
    resend: 'with-key',
    isLarge: true,
    query: optionsSchema({
      wait: z
        .int()
        .min(0)
        .max(holdSeconds.most)
        .default(holdSeconds.usual)
        .describe('How many seconds a request is held before it is answered that its call is pending'),
    }),
    input: z.looseObject({ jsonrpc: z.literal('2.0') }).meta(message),
    output: z.looseObject({ jsonrpc: z.literal('2.0') }).describe('A JSON-RPC response or notification'),
    // Most servers never need the MCP SDK.
    relay: async (request, relay) => (await import('../mcp/http.js')).serveMcp(request, relay),
  }),
] as const;
