import { withSubAgents } from '../core/define/sub-agent.js';
import { resolveToolName } from '../core/define/tool-names.js';
import type { Agent } from '../core/define/types.js';
import type { AgentDescription, PublishedAgents } from '../store/fleet/agents.js';

/** What a worker makes known of its agents to programs that have no config. */
export function describeAgents(agents: readonly Agent[], taskQueue: string): PublishedAgents {
  return {
    described: agents.map((agent) => ({
      ...describeAgent(agent),
      taskQueue,
      subAgents: withSubAgents([agent]).slice(1).map(describeAgent),
    })),
    aliases: withSubAgents(agents).flatMap(({ name: agent, tools }) =>
      tools.flatMap(({ name: tool, aliases }) =>
        // No alias takes a name from the tool that has it.
        aliases
          .filter((alias) => resolveToolName(alias, tools)?.name === tool)
          .map((alias) => ({ agent, tool, alias })),
      ),
    ),
  };
}

function describeAgent({ name, tools }: Agent): Pick<AgentDescription, 'name' | 'tools'> {
  return {
    name,
    tools: tools.map(({ name, description, input, internal, runsIn }) => ({
      name,
      description,
      inputSchema: input.json,
      internal,
      runsIn,
    })),
  };
}
