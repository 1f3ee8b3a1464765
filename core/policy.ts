import { Action, isAction, strictest } from './action.js';
import type { CallStatus, Effect } from './call.js';
import type { Awaitable, TurnContext } from './context.js';
import { withinTime } from './deadline.js';
import { quote } from './errors.js';
import type { Tool } from './tool.js';

/** A call as a policy sees it. Checking `tool` narrows `input` and `meta`. */
export type PolicyCall<Tools extends Tool = Tool> =
  Tools extends Tool<infer Name, infer Input, infer Meta>
    ? { readonly id: string; readonly tool: Name; readonly input: Input; readonly effect: Effect; readonly meta: Meta }
    : never;

export interface PolicyContext<Tools extends Tool = Tool, Data = unknown> extends TurnContext<Data> {
  /**
   * The turn's other calls, earlier ones and siblings, in the model's order. A sibling that has not been ruled on
   * yet has no status.
   */
  readonly calls: readonly (PolicyCall<Tools> & { readonly status?: CallStatus })[];
  /** With a toolbox: the absolute root, and the directory that the call's relative paths start in. */
  readonly workspace?: { readonly root: string; readonly cwd: string };
}

/** Returning nothing leaves the call to the default: read-only calls execute, and all others require approval. */
export type Policy<Tools extends Tool = Tool, Data = unknown> = (
  call: PolicyCall<Tools>,
  context: PolicyContext<Tools, Data>,
) => Awaitable<Action | undefined>;

/** An agent that has a say in a call: the one that made it, or one above that. */
export interface Ruler {
  readonly agent: { readonly policies: readonly Policy[]; readonly policyTimeout: number };
  readonly context: PolicyContext;
}

/** Each agent rules on its own, with its own default: one that knows nothing of a tool does not thereby allow it. */
export async function ruleTogether(
  rulers: readonly Ruler[],
  tool: { readonly policies: readonly Policy[] },
  call: PolicyCall,
): Promise<Action> {
  const rulings = rulers.map(({ agent, context }) =>
    withinTime(agent.policyTimeout, () => rule([...tool.policies, ...agent.policies], Object.freeze(call), context)),
  );
  return (await Promise.all(rulings)).reduce(strictest);
}

/** Asks every policy, and gives the strictest of their rulings. Throws if one throws or returns nonsense. */
export async function rule(policies: readonly Policy[], call: PolicyCall, context: PolicyContext): Promise<Action> {
  const actions: Action[] = [];
  for (const policy of policies) {
    const action: unknown = await policy(call, context);
    if (action === undefined) continue;
    if (!isAction(action))
      throw new Error(`it returned ${quote(action)}; return an Action, or undefined for the default`);
    actions.push(action);
  }
  if (actions.length > 0) return actions.reduce(strictest);
  return call.effect === 'read-only' ? Action.execute() : Action.requireApproval();
}
