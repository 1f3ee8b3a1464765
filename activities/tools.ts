import { z } from 'zod';
import type { Agent } from '../core/agent.js';
import { boundaryAfter, boundaryBefore } from '../core/clamp.js';
import type { TurnContext } from '../core/context.js';
import { quote } from '../core/errors.js';
import { pagingToolName } from '../core/ledger/window.js';
import { limits } from '../core/limits.js';
import type { Message } from '../core/messages.js';
import type { ToolDescription } from '../core/model.js';
import { defineTool, type Tool } from '../core/tool.js';
import { ToolError } from '../core/tool-errors.js';
import { readOutput } from '../store/calls.js';
import type { Services } from './services.js';

export interface Toolset {
  readonly tools: readonly Tool[];
  /** The agent's MCP servers that cannot be used at this moment, with the reason for each. */
  readonly unusableServers: ReadonlyMap<string, string>;
}

/** The tools that an agent has at this moment, in this turn. */
export async function resolveTools(services: Services, agent: Agent, context: TurnContext): Promise<Toolset> {
  const servers = Object.entries(agent.mcpServers);
  const offers = await Promise.all(
    servers.map(async ([name, server]) => ({ name, offer: await services.mcp.list(name, server, context) })),
  );
  const tools = [...agent.tools];
  const unusableServers = new Map<string, string>();
  for (const { name, offer } of offers) {
    const taken = new Set([pagingToolName, ...tools.map((tool) => tool.name)]);
    const clash = offer.fault === undefined ? offer.tools.find((tool) => taken.has(tool.name)) : undefined;
    if (offer.fault !== undefined) unusableServers.set(name, offer.fault);
    else if (clash === undefined) tools.push(...offer.tools);
    else
      unusableServers.set(
        name,
        `The MCP server ${quote(name)} adds ${quote(clash.name)}, a name that is taken. Rename the server, or filter its tools.`,
      );
  }
  return { tools: [...tools, pagingTool(services)], unusableServers };
}

/** The tools as the model is told of them. The one for paging appears only once there is something to page. */
export function advertise(tools: readonly Tool[], messages: readonly Message[]): ToolDescription[] {
  const hasCutOutput = messages.some((message) => message.role === 'tool' && message.cut);
  return tools
    .filter(({ name }) => hasCutOutput || name !== pagingToolName)
    .map(({ name, description, input }) => ({ name, description, inputSchema: input.json }));
}

/** Leaves room in a window for the line that says where the page ends. */
const pageBytes = limits.windowBytes - 1024;
const pagingTools = new WeakMap<Services, Tool>();

function pagingTool(services: Services): Tool {
  const tool =
    pagingTools.get(services) ??
    defineTool({
      name: pagingToolName,
      description: 'Read part of an earlier tool output that was too long and was cut.',
      input: z.object({
        callId: z.string().describe('As given at the end of the cut output'),
        offset: z.int().min(0).default(0).describe('The byte to start at'),
        limit: z.int().min(4).optional().describe(`How many bytes to read, up to ${pageBytes}`),
      }),
      effect: 'read-only',
      kind: 'read',
      meta: { builtIn: true },
      async run({ callId, offset, limit = pageBytes }, { tenant }) {
        // Ids cannot be guessed, and a forked conversation holds those of its original, so the tenant is the fence.
        const stored = await readOutput(services.database, callId);
        if (stored?.output === undefined || stored.tenant !== tenant) {
          throw new ToolError('invalid_input', `There is no cut output with the callId ${quote(callId)}.`);
        }
        return readPage(Buffer.from(stored.output), offset, Math.min(limit, pageBytes));
      },
    });
  pagingTools.set(services, tool);
  return tool;
}

function readPage(bytes: Buffer, offset: number, limit: number): string {
  if (offset >= bytes.length)
    throw new ToolError('invalid_input', `The offset ${offset} is past the end: the output has ${bytes.length} bytes.`);
  const start = boundaryAfter(bytes, offset);
  const end = boundaryBefore(bytes, Math.min(start + limit, bytes.length));
  const next = end < bytes.length ? `Go on with offset ${end}.` : 'That is the end.';
  return `${bytes.toString('utf8', start, end)}\n[Bytes ${start} to ${end} of ${bytes.length}. ${next}]`;
}
