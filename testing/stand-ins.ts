import type { ToolContext, TurnContext } from '../core/define/context.js';
import { describeModel, type ModelRole } from '../core/define/step-options.js';
import type { Agent, Policy, Tool } from '../core/define/types.js';
import type { ModelSettings } from '../core/ledger/records/model.js';

const boundlessWindow = 2 ** 40;

export interface Substitutes {
  model(context: TurnContext): Promise<ModelSettings>;
  policy(original: Policy): Policy;
  /** Runs once a tool has returned. If it throws, the tool's result is lost. */
  afterEffect(tool: string, context: ToolContext): Promise<void>;
}

/** Copies of the agents, and of all their sub-agents, that can reach no real model. The originals are left alone. */
export function createStandIns(agents: readonly Agent[], substitutes: Substitutes): Agent[] {
  const copyAgent = once((agent: Agent): Agent => {
    const model = (role: ModelRole) => async (context: TurnContext) => {
      // A script makes up its counts of tokens. With no window, a low one would be taken for a prompt that was cut.
      const { contextWindow = boundlessWindow, prices } = describeOriginal(agent, role);
      return { ...(await substitutes.model(context)), contextWindow, prices };
    };
    const copy = {
      ...agent,
      policies: agent.policies.map(substitutes.policy),
      model: agent.model && model('model'),
      fallbackModel: agent.fallbackModel && model('fallbackModel'),
    };
    // A registry's tools may change at any time.
    return Object.defineProperty(copy, 'tools', { get: () => agent.tools.map(copyTool) });
  });

  const copyTool = once((tool: Tool): Tool => {
    const { agentic } = tool;
    return {
      ...tool,
      policies: tool.policies.map(substitutes.policy),
      // The stand-ins go first, since a turn uses the first agent that has its name. The originals stay in the list,
      // since they are what the tool passes to `delegate`.
      agentic: agentic && { ...agentic, agents: [...agentic.agents.map(copyAgent), ...agentic.agents] },
      async run(input, context) {
        const result = await tool.run(input, context);
        await substitutes.afterEffect(tool.name, context);
        return result;
      },
    };
  });

  return agents.map(copyAgent);
}

/** A function that chooses the model is never called, since it may look up real credentials. Its model is free. */
function describeOriginal(agent: Agent, role: ModelRole): Pick<ModelSettings, 'contextWindow' | 'prices'> {
  const model = agent[role] ?? agent.model;
  if (model !== undefined && typeof model !== 'function') return describeModel(agent, role, model);
  return agent.budget.cost === undefined ? {} : { prices: agent.prices ?? { input: 0, output: 0 } };
}

function once<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}
