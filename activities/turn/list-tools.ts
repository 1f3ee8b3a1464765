import { describeError, quote } from '../../core/base/errors.js';
import type { ToolList, ToolListRequest } from '../../core/ledger/records/gateway.js';
import type { Services } from '../services.js';
import { resolveTools } from './tools.js';
import { buildContext } from './turn-context.js';

/** The list passes through Temporal, which takes 2 MB. */
const maxListBytes = 1.5 * 1024 * 1024;

/** The tools that a caller of the gateway has at this moment, those of the agent's MCP servers included. */
export async function listTools(services: Services, asked: ToolListRequest): Promise<ToolList> {
  const request = { ...asked, turnId: '', taskQueue: '', message: '', createdAt: Date.now() };
  try {
    const agent = services.agents.get(asked.agent);
    if (agent === undefined) throw new Error(`The worker has no agent ${quote(asked.agent)}. Correct the name.`);
    const { tools, unusableServers } = await resolveTools(
      services,
      agent,
      await buildContext(services, agent, request),
    );
    // A client keeps its list, so one that lacked a server's tools would go on lacking them.
    for (const [name, fault] of unusableServers) {
      if (!agent.mcpServers[name]?.optional) throw new Error(fault);
      services.logger.warn(services.redactor.text(fault));
    }
    const offered = tools
      .filter(({ internal, runsIn }) => !internal && !runsIn)
      .map(({ name, description, input, fixedEffect }) => ({
        name,
        description,
        inputSchema: input.json,
        effect: fixedEffect,
      }));
    if (Buffer.byteLength(JSON.stringify(offered)) <= maxListBytes) return { tools: offered };
    throw new Error(
      `The tools of agent ${quote(agent.name)} take more than ${maxListBytes / 1024 / 1024} MiB to describe. Name those that you need in each server's \`tools\`.`,
    );
  } catch (error) {
    return { fault: services.redactor.text(describeError(error)) };
  }
}
