import { limits } from '../base/limits.js';
import { shorten } from '../base/text.js';
import { earliest } from '../base/time.js';
import { pendingInteraction } from './call/suspensions.js';
import { nextDeadline } from './decision/deadlines.js';
import type { TurnState } from './draft.js';
import { openCalls, unblockedCalls } from './open-calls.js';
import type { CallRecord } from './records/call.js';
import { isWaiting } from './records/call-status.js';
import { pendingReports } from './records/interactions.js';
import { type CallTask, maxResultCharacters, type Plan, type Task, type TurnResult } from './records/protocol.js';
import { isOpen, isSetAside } from './records/turn.js';

/** What the workflow is to do next. It follows from the ledger alone, so any activity can say it. */
export function planTurn(state: TurnState, seen: number): Plan {
  const { sequence } = state.turn;
  const changes = changesSince(state, seen);
  const result = turnResult(state);
  // After a database restore the turn's number may be below `seen`, and the workflow would drop the plan as out of
  // date.
  if (result !== undefined)
    return { sequence: Math.max(sequence, seen), tasks: [], changes, result: fitHistory(result) };
  const open = openCalls(state);
  // A turn may be begun with calls already in it, and its step is what admits it.
  const wanted = open.length > 0 && state.turn.status !== 'pending' ? planCalls(open) : planStep(state);
  // In a turn that is set aside, a call whose worker died is still to be found out. That runs none of the user's code.
  const isRunning = (task: Task): boolean => task.kind === 'call' && state.calls.get(task.callId)?.status === 'running';
  const tasks = isSetAside(state.turn) ? wanted.filter(isRunning) : wanted;
  const subAgents = open.flatMap((call) => pendingInteraction(call, 'agent')?.turnId ?? []);
  const delegation = { subAgents: subAgents.length > 0 ? subAgents : undefined, delegated: state.turn.delegated };
  return {
    sequence,
    tasks,
    changes,
    hostQueue: state.turn.hostQueue,
    wakeAt: earliest(...open.map(nextDeadline)),
    ...delegation,
  };
}

export function turnResult({ turn, text }: Pick<TurnState, 'turn' | 'text'>): TurnResult | undefined {
  if (isOpen(turn.status) || turn.ending === undefined) return undefined;
  const { status, ...why } = turn.ending;
  const pending = turn.moved?.flatMap(({ turnId, callIds }) => callIds.map((callId) => ({ callId, turnId })));
  return { status, text, usage: turn.usage, ...why, ...(pending && { pending }) };
}

/** When a call next needs a worker: 0 for at once, and nothing while it waits for someone. */
export function dueAt(call: CallRecord): number | undefined {
  if (pendingReports(call).length > 0) return 0;
  switch (call.status) {
    case 'running':
      return call.awaits === undefined ? 0 : undefined;
    case 'ready':
      return call.retryAt ?? 0;
    // Approvers should not be shown a window that has closed, so the call is then ruled on afresh, whatever its place
    // in the order.
    case 'awaiting-approval':
      return call.notAfter === undefined ? undefined : Math.max(call.notAfter + 1, call.retryAt ?? 0);
    case 'scheduled':
      return call.runAt;
    case 'in-doubt':
      return call.doubt?.reconcileAt;
    default:
      return undefined;
  }
}

// A part of an output would not be valid, so it is passed whole or not at all.
function fitHistory({ output, ...result }: TurnResult): TurnResult {
  const text = shorten(result.text, maxResultCharacters);
  if (output === undefined) return { ...result, text };
  return {
    ...result,
    text,
    ...(JSON.stringify(output).length > maxResultCharacters ? { outputOmitted: true } : { output }),
  };
}

function planStep({ turn }: TurnState): Task[] {
  return turn.status === 'queued' ? [] : [{ kind: 'step', step: turn.steps + 1, at: turn.retryAt }];
}

function planCalls(open: readonly CallRecord[]): Task[] {
  const toTasks = (calls: readonly CallRecord[]): Task[] =>
    calls.flatMap((call) => toTask(call, dueAt(call))).sort((first, second) => (first.at ?? 0) - (second.at ?? 0));
  const runnable = toTasks(unblockedCalls(open).filter(({ status }) => status !== 'awaiting-approval'));
  const closing = toTasks(open.filter(({ status }) => status === 'awaiting-approval'));
  return [...runnable.slice(0, limits.parallelCalls), ...closing.slice(0, 1)];
}

function toTask({ id, tool }: CallRecord, at: number | undefined): CallTask[] {
  return at === undefined ? [] : [{ kind: 'call', callId: id, tool, at: at === 0 ? undefined : at }];
}

function changesSince({ turn, calls }: TurnState, seen: number): Plan['changes'] {
  if ((turn.waitRevision ?? 0) <= seen) return undefined;
  const changes: Plan['changes'] = [];
  for (const { id, tool, status, title, inputHash, waited, revision } of calls.values()) {
    if (!waited || revision <= seen) continue;
    changes.push(isWaiting(status) ? { id, tool, status, title, inputHash, waiting: true } : { id, waiting: false });
  }
  for (const { callIds, subActionIds } of turn.moved ?? [])
    for (const id of [...callIds, ...subActionIds]) changes.push({ id, waiting: false });
  return changes.length > 0 ? changes : undefined;
}
