import { z } from 'zod';
import { optionsSchema } from '../../core/base/options.js';
import { holdSeconds } from '../mcp/hold-seconds.js';
import { relay } from '../route.js';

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
    input: z.looseObject({ jsonrpc: z.literal('2.0') }).describe('One JSON-RPC message'),
    output: z.looseObject({}).describe('A JSON-RPC response'),
    // Most servers never need the MCP SDK.
    relay: async (request, relay) => (await import('../mcp/http.js')).serveMcp(request, relay),
  }),
] as const;
