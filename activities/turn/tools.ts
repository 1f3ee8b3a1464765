import { quote } from '../../core/base/errors.js';
import type { TurnContext } from '../../core/define/context.js';
import type { Agent, Tool } from '../../core/define/types.js';
import { pagingToolName } from '../../core/ledger/call/output-window.js';
import { withdrawToolName } from '../../core/ledger/call/withdrawals.js';
import type { Message } from '../../core/ledger/records/messages.js';
import type { ToolDescription } from '../../core/ledger/records/model.js';
import type { TurnRequest } from '../../core/ledger/records/turn.js';
import type { Services } from '../services.js';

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
    const taken = new Set([
      pagingToolName,
      ...(agent.onWait === 'background' ? [withdrawToolName] : []),
      ...tools.map((tool) => tool.name),
    ]);
    const clash = offer.fault === undefined ? offer.tools.find((tool) => taken.has(tool.name)) : undefined;
    if (offer.fault !== undefined) unusableServers.set(name, offer.fault);
    else if (clash === undefined) tools.push(...offer.tools);
    else
      unusableServers.set(
        name,
        `The MCP server ${quote(name)} adds ${quote(clash.name)}, a name that is taken. Rename the server, or filter its tools.`,
      );
  }
  return { tools: [...tools, services.pagingTool], unusableServers };
}

/** A sub-agent has nobody to tell that a call is pending. Its call waits, and takes the call above it to the background. */
export function usesBackground({ onWait }: Pick<Agent, 'onWait'>, { origin, calls }: TurnRequest): boolean {
  return onWait === 'background' && origin === undefined && calls === undefined;
}

/** The tools as the model is told of them. The one for paging appears only once there is something to page. */
export function advertise(tools: readonly Tool[], messages: readonly Message[]): ToolDescription[] {
  const hasCutOutput = messages.some((message) => message.role === 'tool' && message.cut);
  return tools
    .filter(({ name, internal, runsIn }) => !internal && !runsIn && (hasCutOutput || name !== pagingToolName))
    .map(({ name, description, input }) => ({ name, description, inputSchema: input.json }));
}
