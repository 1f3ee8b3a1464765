import type { Json } from '../../base/json.js';
import { limits } from '../../base/limits.js';
import type { Draft } from '../draft.js';
import { type CallRecord, isClaimed } from '../records/call.js';
import type { Delivery, Interaction, NamedUndo } from '../records/interactions.js';
import { addUsage, type Usage } from '../records/model.js';
import type { TurnResult } from '../records/protocol.js';
import { continueIfAnswered } from './results.js';
import { addCall, type RequestedCall } from './rulings.js';

/** What an agentic tool waits for. */
export type Suspension =
  | { kind: 'calls'; calls: (RequestedCall & { key: string; undo?: NamedUndo })[] }
  | Exclude<Interaction, { kind: 'call' | 'saved' | 'delivery' | 'report' }>;

/**
 * Suspends an agentic call until what it asked for has come. The errors of `once` that the tool caught are stored, so
 * that its next run meets the same errors.
 */
export function suspendCall(
  draft: Draft,
  callId: string,
  wanted: Suspension,
  failedWork: readonly Interaction[],
): void {
  const call = draft.call(callId);
  // Tools that run side by side have each counted on the same room for sub-actions. Those that no longer fit are
  // dropped here, and the tool's next run is told that they were refused.
  const suspension =
    wanted.kind === 'calls'
      ? {
          ...wanted,
          calls: wanted.calls.slice(
            0,
            placesLeft(
              draft.stepCallIds.map((id) => draft.call(id)),
              callId,
            ),
          ),
        }
      : wanted;
  const added: Interaction[] =
    suspension.kind === 'calls'
      ? suspension.calls.map(({ key, id, undo }) => ({ key, kind: 'call', callId: id, undo }))
      : [suspension];
  // A wait for a callback is taken up again after a payload that its schema refused.
  const earlier = call.interactions?.filter(({ key }) => suspension.kind !== 'callback' || key !== suspension.key);
  const patch = {
    iterations: (call.iterations ?? 0) + 1,
    interactions: [...(earlier ?? []), ...failedWork, ...added],
  };
  if (suspension.kind === 'calls') {
    draft.changeCall(callId, patch, 'call.suspended', { facts: { subActions: suspension.calls.map(({ id }) => id) } });
    for (const requested of suspension.calls) addCall(draft, requested, callId);
    // Set last, or a sub-action that is refused at once would continue its parent before its siblings exist.
    draft.calls.set(callId, { ...draft.call(callId), awaits: 'calls' });
    continueIfAnswered(draft, callId);
  } else if (suspension.kind === 'question') {
    const { text, options, expiresAt } = suspension.question;
    draft.moveCall(callId, 'awaiting-answer', patch, { facts: { expiresAt }, content: { question: text, options } });
  } else if (suspension.kind === 'callback') {
    const { name, expiresAt } = suspension;
    // It may have come while the tool was running.
    const status = keptDeliveries(call).some((kept) => kept.name === name) ? 'ready' : 'awaiting-callback';
    draft.moveCall(callId, status, patch, { facts: { expiresAt }, content: { name } });
  } else if (suspension.kind === 'sleep') {
    draft.moveCall(callId, 'scheduled', { ...patch, runAt: suspension.until }, { facts: { runAt: suspension.until } });
  } else {
    const { agent, turnId } = suspension;
    draft.changeCall(callId, { ...patch, awaits: 'agent' }, 'call.suspended', { facts: { agent, turnId } });
  }
}

/** How many more sub-actions, at any depth, may stem from the model's call that this one belongs to. */
export function placesLeft(stepCalls: readonly CallRecord[], callId: string): number {
  const parents = new Map(stepCalls.map(({ id, parentId }) => [id, parentId]));
  const rootOf = (id: string): string => {
    const parentId = parents.get(id);
    return parentId === undefined ? id : rootOf(parentId);
  };
  const root = rootOf(callId);
  return Math.max(0, limits.subActions - stepCalls.filter(({ id }) => id !== root && rootOf(id) === root).length);
}

/** Keeps what an attempt has worked out, unless the ledger has moved on without that attempt. Returns whether it did. */
export function saveWork(
  draft: Draft,
  callId: string,
  attempt: number,
  saved: Extract<Interaction, { kind: 'saved' }>,
  usage?: Usage,
): boolean {
  const call = draft.findCall(callId);
  if (call === undefined || !isClaimed(call) || call.attempts !== attempt) return false;
  if (usage !== undefined) draft.turn.usage = addUsage(draft.turn.usage, usage);
  const interactions = [...(call.interactions ?? []), saved];
  draft.changeCall(callId, { interactions }, 'call.saved', { facts: { usage }, content: { name: saved.name } });
  return true;
}

const handleKey = 'handle';

/** The change to a remote call that keeps what its next attempt goes on from. */
export function withHandle(call: CallRecord, begun: CallRecord['begun'], value: Json): Partial<CallRecord> {
  const others = call.interactions?.filter(({ key }) => key !== handleKey) ?? [];
  return { begun, interactions: [...others, { key: handleKey, kind: 'saved', name: handleKey, value }] };
}

export function readHandle({ begun, interactions }: CallRecord): Json | undefined {
  const kept = begun && interactions?.find(({ key }) => key === handleKey);
  return kept?.kind === 'saved' ? kept.value : undefined;
}

/** Records that a server has made a task of a call, unless the ledger has moved on without that attempt. */
export function followTask(draft: Draft, callId: string, attempt: number, handle: Json): void {
  const call = draft.findCall(callId);
  if (call === undefined || !isClaimed(call) || call.attempts !== attempt) return;
  draft.changeCall(callId, withHandle(call, 'task', handle), 'call.saved', { content: { name: 'task' } });
}

/** The question, the callback or the delegation that a call is waiting on. */
export function pendingInteraction<Kind extends 'question' | 'callback' | 'agent'>(
  call: CallRecord,
  kind: Kind,
): Extract<Interaction, { kind: Kind }> | undefined {
  const status = kind === 'question' ? 'awaiting-answer' : 'awaiting-callback';
  const isWaiting = kind === 'agent' ? call.awaits === 'agent' && !call.answered : call.status === status;
  if (!isWaiting) return undefined;
  return call.interactions?.findLast(
    (interaction): interaction is Extract<Interaction, { kind: Kind }> => interaction.kind === kind,
  );
}

/** The callbacks that a call has been sent, in order. */
export function deliveriesOf({ interactions = [] }: CallRecord): Delivery[] {
  return interactions.filter((interaction) => interaction.kind === 'delivery');
}

/** Those that no wait has taken or refused yet. */
export function keptDeliveries(call: CallRecord): Delivery[] {
  return deliveriesOf(call).filter(({ payload }) => payload !== undefined);
}

export interface Handback {
  result: TurnResult;
  workedMs?: number;
}

/** Gives a call the result of its sub-agent, whose usage becomes part of this turn's. */
export function returnFromAgent(
  draft: Draft,
  callId: string,
  turnId: string,
  { result, workedMs = 0 }: Handback,
): void {
  const call = draft.call(callId);
  const delegated = pendingInteraction(call, 'agent');
  if (delegated?.turnId !== turnId) return;
  draft.turn.usage = addUsage(draft.turn.usage, result.usage);
  draft.turn.workedMs = (draft.turn.workedMs ?? 0) + workedMs;
  draft.delegatedUsage = addUsage(draft.delegatedUsage, result.usage);
  const patch = { awaits: undefined, interactions: replaceInteraction(call, { ...delegated, result }) };
  draft.moveCall(callId, 'ready', patch, { facts: { turnId, ended: result.status } });
}

export function replaceInteraction({ interactions = [] }: CallRecord, changed: Interaction): Interaction[] {
  return interactions.map((interaction) => (interaction.key === changed.key ? changed : interaction));
}
