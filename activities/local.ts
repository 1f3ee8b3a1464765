// Which work may be done in a local activity, which saves two round trips to Temporal.
//
// A local activity runs inside a workflow task, and Temporal counts no tries at it. Work that killed its worker would
// be begun again for ever, out of the quarantine's sight. So only work that is surely new is taken, and all else is
// left to an ordinary activity.

import { findTool } from '../core/define/tool-names.js';
import { wasDelayed } from '../core/ledger/call/gate.js';
import type { TurnState } from '../core/ledger/draft.js';
import { openCalls } from '../core/ledger/open-calls.js';
import type { CallRecord } from '../core/ledger/records/call.js';
import type { Plan, ReceivedDecision } from '../core/ledger/records/protocol.js';
import { idOf } from './decision/judge.js';
import type { Services } from './services.js';
import { isPlainRead } from './step/inline.js';
import { findAgent } from './turn/lineage.js';

/** Says in a plan what the workflow may try in local activities. */
export function offerLocal(services: Services, state: TurnState, plan: Plan): Plan {
  // Every activity fires the agent's hooks, which may be slow.
  if (findAgent(services, state.request)?.hooks !== undefined) return plan;
  const open = openCalls(state);
  if (open.some(({ status }) => status === 'awaiting-approval')) return { ...plan, local: 'decisions' };
  // A workflow hears no signal during a local activity. So no call may be waiting behind these: it would be started
  // without a look at the rejections that had come meanwhile.
  const areAllDue = open.length > 0 && plan.tasks.filter(({ kind }) => kind === 'call').length === open.length;
  const areQuick = areAllDue && plan.hostQueue === undefined && open.every((call) => isQuick(services, state, call));
  return areQuick ? { ...plan, local: 'calls' } : plan;
}

export function isNewQuickRead(services: Services, state: TurnState, callId: string): boolean {
  const call = state.calls.get(callId);
  // By the time that a dead worker's task has timed out, the ruling is old enough to count as delayed.
  if (call === undefined || !isQuick(services, state, call) || wasDelayed(state, call, services.ledger.now()))
    return false;
  // The call may have been ruled on by a worker of another deploy, whose tool only read.
  return findTool(findAgent(services, state.request)?.tools ?? [], call.tool)?.effect(call.input) === 'read-only';
}

/** The user's code runs only once a decision is stored. */
export function isNewDecision(state: TurnState, decision: ReceivedDecision): boolean {
  return (state.decisions.get(idOf(decision))?.outcome ?? 'queued') === 'queued';
}

function isQuick(services: Services, { request }: TurnState, call: CallRecord): boolean {
  const agent = findAgent(services, request);
  const tool = agent && findTool(agent.tools, call.tool);
  return agent !== undefined && tool !== undefined && !services.localWork.isSlow(tool) && isPlainRead(agent, call);
}
