import { z } from 'zod';
import { quote } from '../base/errors.js';
import type { JsonObject } from '../base/json.js';
import { idSchema, optionsSchema, parseOptions } from '../base/options.js';
import { agentSchema, defineAgenticTool } from './agentic-tool.js';
import { ToolError } from './tool-errors.js';
import type { Agent, Tool } from './types.js';

export interface SubAgentOptions<Name extends string> {
  /** The agent's own by default. */
  name?: Name;
  /** Tells the model what to hand over. */
  description: string;
  /** Whether several may run at once. True by default. */
  parallel?: boolean;
  meta?: JsonObject;
}

const subAgentSchema = optionsSchema({
  name: idSchema.optional(),
  description: z.string(),
  parallel: z.boolean().default(true),
  meta: z.unknown().optional(),
});

/** Makes an agent into a tool for another. Each of its calls must pass its own policy and that of every agent above it. */
export function subAgent<const Name extends string = string>(
  agent: Agent,
  options: SubAgentOptions<Name>,
): Tool<Name, { task: string }, JsonObject> {
  parseOptions(agentSchema, agent, "subAgent's agent", 'invalid_config');
  const { description, parallel } = parseOptions(
    subAgentSchema,
    options,
    `Sub-agent ${quote(agent.name)}`,
    'invalid_config',
  );
  return defineAgenticTool({
    name: options.name ?? (agent.name as Name),
    description,
    input: z.object({
      task: z.string().trim().min(1).describe('The whole task. The agent sees nothing else of this conversation.'),
    }),
    // Handing over changes nothing by itself.
    effect: 'read-only',
    kind: 'think',
    // The answer only goes on to a model.
    acceptsMasks: true,
    parallel,
    meta: options.meta,
    agents: [agent],
    async run({ task }, { delegate }) {
      const result = await delegate(agent, task);
      if (result.status === 'completed') return result.output ?? result.text;
      const lastWords = result.text === '' ? '' : ` Its last words were: ${result.text}`;
      throw new ToolError('tool_failed', `The agent ended as ${result.status}: ${result.error}${lastWords}`, {
        ran: true,
      });
    },
  });
}

/** The agent of this name that one of the tools may delegate to. */
export function findSubAgent(tools: readonly Tool[], name: string): Agent | undefined {
  return tools.flatMap((tool) => tool.agentic?.agents ?? []).find((agent) => agent.name === name);
}

/** These agents, and all that they may delegate to at any depth. */
export function withSubAgents(agents: readonly Agent[]): Agent[] {
  const all = new Set(agents);
  for (const { tools } of all) for (const below of tools.flatMap((tool) => tool.agentic?.agents ?? [])) all.add(below);
  return [...all];
}
