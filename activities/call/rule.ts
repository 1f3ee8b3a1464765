import { log } from '@temporalio/activity';
import { describeFailure } from '../../core/base/errors.js';
import { hashAsked, hashInput } from '../../core/base/hash.js';
import { askPolicies } from '../../core/define/policy.js';
import { CallSources, Tracer } from '../../core/define/trace-values.js';
import type { Tool } from '../../core/define/types.js';
import { stampCalls } from '../../core/ledger/call/gate.js';
import { isTwin, type Twin } from '../../core/ledger/call/precedents.js';
import { type WeighedOpinion, weighQuotas } from '../../core/ledger/call/quotas.js';
import type { CallContent, Ruling } from '../../core/ledger/call/rulings.js';
import { Action } from '../../core/ledger/records/action.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import type { RememberedDecision } from '../../core/ledger/records/decision.js';
import { isGatewayConversation } from '../../core/ledger/records/gateway.js';
import {
  type Family,
  findTwinsInConversation,
  readAskedOf,
  readCall,
  readFamilyCalls,
} from '../../store/ledger/calls.js';
import { findTwinsOfCaller, findTwinsOfOwnCall } from '../../store/ledger/gateway-calls.js';
import { readUsed } from '../../store/ledger/quotas.js';
import { findRemembered } from '../../store/ledger/remembered.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { runAt } from '../turn/whereabouts.js';
import { compareWithTool } from './describe-call.js';
import { readPassages } from './sources.js';

type Subject = CallContent &
  Pick<CallRecord, 'id'> &
  Partial<Pick<CallRecord, 'status' | 'attempts' | 'charges' | 'parentId' | 'createdAt' | 'originalInput' | 'sources'>>;

/** The calls that were made together with one, and that are not in the ledger yet. */
export interface Batch {
  calls: readonly Subject[];
  family: Family | undefined;
  /** They have one maker, so one reading of the conversation serves them all. */
  tracer?: Tracer;
}

/** Like a person's rejection, a withdrawal needs nobody's leave: while it waited, the call that it is to stop could run. */
const freeToWithdraw: Ruling & { mayWait: boolean } = {
  action: Action.execute(),
  deferrals: [],
  kin: { hashes: [], inFamily: [], inConversation: [] },
  remembered: [],
  withoutPolicy: true,
  mayWait: false,
};

/** Asks the policies about a call, and looks up all else that the ledger's rules need to know of it. */
export async function ruleOnCall(
  active: ActiveTurn,
  tool: Tool,
  call: Subject,
  batch?: Batch,
): Promise<Ruling & { mayWait: boolean }> {
  if (tool === active.withdrawTool) return freeToWithdraw;
  const { calls: siblings, family } = batch ?? { calls: [], family: await readFamily(active, tool.name) };
  const own = (): Subject[] => [...active.state.calls.values(), ...siblings];
  let callsSeen: string | undefined;
  const otherCalls = (): Subject[] => {
    callsSeen = stampCalls(own(), call.id);
    return [...(family?.calls ?? []), ...own()].filter(({ id, invalid }) => id !== call.id && !invalid);
  };
  const sources = new CallSources(batch?.tracer ?? new Tracer(() => readPassages(active, call)), tool, call);
  const { fault, ...opinion } = await ask(active, tool, call, otherCalls, sources);
  const { action } = opinion;

  const hashes = [tool.name, ...tool.aliases].flatMap((name) => [
    hashInput(name, call.input),
    hashAsked(name, call.givenInput ?? call.input),
  ]);
  const [{ precedents: inConversation, pending }, remembered, resent] =
    action.type === 'reject'
      ? [{ precedents: [], pending: [] }, [], []]
      : await Promise.all([
          findTwinsInConversation(active.services.database, active.state.request, hashes),
          recall(active, tool, call, action),
          findSentBefore(active, tool, call, hashes),
        ]);
  // Until the model has heard how a background call ended, asking for the same is a repeat in any turn.
  const inFamily = [...pending, ...resent, ...(family?.calls.filter((other) => isTwin(other, hashes)) ?? [])];
  const isWrite = call.effect !== 'read-only';
  const isGuarded = family !== undefined && (isWrite || callsSeen !== undefined);
  // The claim checks that the family's calls are still as they were here. Twins share a tool, so only that tool's calls
  // matter, unless a policy has looked at the others.
  const mark = callsSeen === undefined ? { digest: family?.digests.ofTool ?? '', tool: tool.name } : undefined;

  const hasEarlierTwin = (): boolean => {
    // Of the calls that were made together, only those ahead of this one can make it a repeat.
    const place = siblings.findIndex(({ id }) => id === call.id);
    const before = [...active.state.calls.values(), ...siblings.slice(0, Math.max(0, place))];
    return inFamily.length > 0 || before.some((other) => other.id !== call.id && isTwin(other, hashes));
  };
  const hasPrecedent =
    call.caution !== undefined ||
    inConversation.length > 0 ||
    resent.some(({ rejection, mayHaveHappened, status }) => rejection || mayHaveHappened || status === 'in-doubt') ||
    (isWrite && !tool.repeatable && hasEarlierTwin());
  // Someone may come to decide on the call, and will then need its preview and its sources.
  const mayWait = action.type !== 'reject' && (action.type !== 'execute' || hasPrecedent);
  return {
    ...opinion,
    fault,
    sources: sources.wasAsked || (mayWait && call.sources === undefined) ? await sources.marks() : undefined,
    kin: { hashes, repeatable: tool.repeatable, inFamily, inConversation },
    remembered,
    callsSeen,
    family: isGuarded ? (mark ?? { digest: family.digests.all }) : undefined,
    mayWait,
  };
}

/**
 * The calls of the other turns under the same first turn: three small refunds are one large one, even when three
 * sub-agents make them. Background calls and their follow-ups count with the turn that made them. Gives nothing for a
 * turn that stands alone.
 */
export async function readFamily({ state, tools, services }: ActiveTurn, tool = ''): Promise<Family | undefined> {
  const { turnId, origin, background, isFollowUp } = state.request;
  const hasFamily = (origin ?? background ?? isFollowUp ?? state.turn.moved) !== undefined;
  if (!hasFamily && !tools.some(({ agentic }) => agentic?.agents.length)) return undefined;
  return readFamilyCalls(services.database, origin?.rootTurnId ?? turnId, turnId, tool);
}

/**
 * A caller of the MCP gateway, or one that runs its own tools, has no turn to bound its repeats. So its recent calls
 * count as if they were in one.
 */
async function findSentBefore(
  { services, state }: ActiveTurn,
  tool: Tool,
  call: Subject,
  hashes: string[],
): Promise<Twin[]> {
  const { request, stepCallIds } = state;
  if (tool.runsIn) return findTwinsOfOwnCall(services.database, request, hashes);
  const isSent =
    isGatewayConversation(request.conversationId) &&
    request.calls !== undefined &&
    (stepCallIds[0] ?? call.id) === call.id;
  if (!isSent || call.effect === 'read-only' || call.undoes !== undefined) return [];
  return findTwinsOfCaller(services.database, request, hashes);
}

async function ask(
  active: ActiveTurn,
  tool: Tool,
  call: Subject,
  otherCalls: () => Subject[],
  sources: CallSources,
): Promise<WeighedOpinion & { fault?: string }> {
  const { workplace, tools } = active;
  const workspace =
    workplace && workplace.fault === undefined ? { root: workplace.root, cwd: workplace.cwd } : undefined;
  const rulers = [active, ...active.ancestors];
  const { failure, demands, ...opinion } = await runAt(
    { turnId: active.context.turnId, code: 'a policy', tool: tool.name, callId: call.id },
    () => askPolicies({ rulers, tool, call, tools, otherCalls, workspace, sources }),
  );
  const { database, ledger } = active.services;
  // No sum can change a rejection, so none is read for one.
  const weighed = opinion.action.type === 'reject' ? [] : demands;
  if (failure === undefined)
    return weighQuotas(opinion, weighed, await readUsed(database, weighed, ledger.now()), call.charges);
  const fault = redactorOf(active).text(describeFailure(failure.error));
  log.error(`The policy of agent ${active.agent.name} failed: ${fault}`, { callId: call.id });
  return { ...opinion, charges: call.charges, fault };
}

/** Checking a remembered approval may cost a query. Rejections are all checked, however many approvals there are. */
const maxApprovalsWeighed = 20;

/** The remembered decisions that are about this call, the latest first. The ledger's rules say which of them holds. */
async function recall(
  active: ActiveTurn,
  tool: Tool,
  { input, givenInput = input }: Pick<CallRecord, 'input' | 'givenInput'>,
  action: Action,
): Promise<RememberedDecision[]> {
  const { agent, origin } = active.state.request;
  const agents = [...(origin?.agents ?? []), agent];
  const asksApproval = action.type === 'require-approval';
  // A decision about this very input holds even if the policy has since come to name a wider key.
  const keys = new Set([undefined, asksApproval ? action.rememberKey : undefined]);
  const subjects = [tool.name, ...tool.aliases].flatMap((name) => [
    ...[...keys].map((rememberKey) => ({ tool: name, inputHash: hashInput(name, input), rememberKey })),
    // A rejection is also kept under the input as it was given, since a schema may add something new to each parse.
    { tool: name, inputHash: hashAsked(name, givenInput) },
  ]);
  const found = await findRemembered(active.services.database, { ...active.context, agents }, subjects);
  const approvals = asksApproval ? found.filter(({ verdict }) => verdict === 'approve') : [];
  const weighed = [...found.filter(({ verdict }) => verdict === 'reject'), ...approvals.slice(0, maxApprovalsWeighed)];
  return (await Promise.all(weighed.map((decision) => ifInForce(active, tool, agents, decision)))).flat();
}

async function ifInForce(
  active: ActiveTurn,
  tool: Tool,
  agents: readonly string[],
  decision: RememberedDecision,
): Promise<RememberedDecision[]> {
  const isApproval = decision.verdict === 'approve';
  const isWide = isApproval && decision.rememberKey !== undefined;
  const source = isWide || !decision.about ? await readCall(active.services.database, decision.callId) : undefined;
  const about =
    decision.about ??
    (source && {
      agents: source.call.origin?.agents ?? [],
      asked: await readAskedOf(active.services.database, source),
    });
  if (decision.scope === 'agent') {
    // Two managers may each have a sub-agent of one name. A rejection also binds those that its agent hands work to.
    const lineage = [...(about?.agents ?? []), decision.scopeId];
    const isOwn =
      lineage.every((name, depth) => agents[depth] === name) && (!isApproval || lineage.length === agents.length);
    if (!isOwn && (isApproval || about !== undefined)) return [];
  }
  if (isApproval && decision.about?.version !== tool.version) return [];
  // An approval with a `rememberKey` covers many inputs. The call that it was given for shows whether the schema has
  // since changed their meaning.
  if (isWide && source && (await compareWithTool(active, tool, source.call, source.turnId)).obstacle) return [];
  return [{ ...decision, about }];
}
