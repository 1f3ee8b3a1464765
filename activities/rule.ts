import { log } from '@temporalio/activity';
import { Action, strictest } from '../core/action.js';
import type { CallRecord } from '../core/call.js';
import type { TurnContext } from '../core/context.js';
import type { Ruling } from '../core/ledger/rulings.js';
import { type PolicyContext, ruleTogether } from '../core/policy.js';
import type { Tool } from '../core/tool.js';
import { listRelatedCalls, repeatsDoubt } from '../store/calls.js';
import { findRemembered } from '../store/remembered.js';
import { describeFailure } from './describe-call.js';
import { findTool, type Scope } from './scope.js';
import { redactorOf } from './turn-redactor.js';

type Subject = Pick<CallRecord, 'id' | 'tool' | 'input' | 'inputHash' | 'effect' | 'invalid'> &
  Partial<Pick<CallRecord, 'status'>>;

export const policyFailed = Action.reject('the policy could not rule on this call, so it did not run.');
export const repeatOfDoubt = Action.requireApproval({
  reason:
    'An earlier call with this very input may have taken effect, and the model was told that its outcome is unknown.',
});

/** Asks the agent's policy about a call. `siblings` are those of its step that are not in the ledger yet. */
export async function askPolicy(
  scope: Scope,
  tool: Tool,
  call: Subject,
  siblings: readonly Subject[] = [],
): Promise<Ruling> {
  const { agent, services } = scope;
  const { id, input, inputHash, effect } = call;
  const related = await findRelatedCalls(scope);
  let action: Action;
  try {
    const rulers = [scope, ...scope.ancestors].map(({ agent, context }) => ({
      agent,
      context: policyContext(scope, context, id, [related, siblings]),
    }));
    action = await ruleTogether(rulers, tool, { id, tool: tool.name, input, effect, meta: tool.meta });
  } catch (error) {
    const fault = redactorOf(scope).text(describeFailure(error));
    log.error(`The policy of agent ${agent.name} failed, so a call was rejected: ${fault}`, { callId: id });
    return { action: policyFailed, fault };
  }
  if (action.type === 'reject') return { action };
  if (effect === 'mutating' && (await repeatsDoubt(services.database, scope.context.conversationId, inputHash))) {
    return { action: strictest(action, repeatOfDoubt) };
  }
  if (action.type !== 'require-approval') return { action };
  const subject = { tool: tool.name, inputHash, rememberKey: action.rememberKey };
  return { action, remembered: await findRemembered(services.database, scope.context, subject) };
}

/** Whether someone may come to decide on the call, and so needs its preview. */
export function mayWait({ action }: Ruling): boolean {
  return action.type === 'require-approval' || action.type === 'defer';
}

const relatedCalls = new WeakMap<Scope, Promise<readonly Subject[]>>();

// Three small refunds are one large one, even when three sub-agents make them.
function findRelatedCalls(scope: Scope): Promise<readonly Subject[]> | readonly Subject[] {
  const { turnId, origin } = scope.state.request;
  if (origin === undefined && !scope.tools.some(({ agentic }) => agentic?.agents.length)) return [];
  const related =
    relatedCalls.get(scope) ?? listRelatedCalls(scope.services.database, origin?.rootTurnId ?? turnId, turnId);
  relatedCalls.set(scope, related);
  return related;
}

function policyContext(
  scope: Scope,
  context: TurnContext,
  callId: string,
  [related, siblings]: [readonly Subject[], readonly Subject[]],
): PolicyContext {
  let calls: PolicyContext['calls'] | undefined;
  const { site } = scope;
  return {
    ...context,
    workspace: site && site.fault === undefined ? { root: site.root, cwd: site.cwd } : undefined,
    // Built on demand: a long turn has thousands of calls, and most policies never look.
    get calls() {
      calls ??= [...related, ...scope.state.calls.values(), ...siblings]
        .filter(({ id, invalid }) => id !== callId && !invalid)
        .map(({ id, tool, input, effect, status }) => ({
          id,
          tool,
          input,
          effect,
          status,
          meta: findTool(scope, tool)?.meta ?? {},
        }));
      return calls;
    },
  };
}
