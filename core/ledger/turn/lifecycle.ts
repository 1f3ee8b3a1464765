import { hashJson } from '../../base/hash.js';
import { raiseDoubt, tellDoubt } from '../call/doubts.js';
import { because, settleCall, withdrawCall } from '../call/results.js';
import type { Draft } from '../draft.js';
import { toParts } from '../records/content.js';
import type { EventDetails, Fields } from '../records/events.js';
import { errorResult, type Message } from '../records/messages.js';
import type { TurnRequest } from '../records/turn.js';
import { type Ending, type HoldCause, isOpen, isSetAside } from '../records/turn.js';

/** What the event that records a turn says of its request. */
export function describeRequest(request: TurnRequest, facts: Fields): EventDetails {
  const { agent, conversationId, origin, requestedBy, isFollowUp } = request;
  return {
    by: requestedBy,
    facts: { agent, conversationId, origin, isFollowUp, ...facts },
    content: { requestHash: hashRequest(request) },
  };
}

export function hashRequest({ message, data, calls }: { message?: unknown; data?: unknown; calls?: unknown }): string {
  return hashJson(calls === undefined ? [message, data] : [message, data, calls]);
}

/** Begins a turn, unless an earlier turn of its conversation is still open. */
export function admitTurn(draft: Draft, isBlocked: boolean): void {
  const { turn } = draft;
  if (draft.request.isFollowUp && turn.messages === 0) {
    // Whoever recorded it died before giving it its outcomes. They are still due, and another follow-up takes them.
    endTurn(draft, { status: 'cancelled', code: 'cancelled', error: 'The follow-up had nothing to tell.' });
  } else if (turn.status === 'pending' && isBlocked) {
    turn.status = 'queued';
    draft.record('turn.queued');
  } else if (!isBlocked && (turn.status === 'pending' || turn.status === 'queued')) {
    turn.status = 'running';
    // The message joins the transcript only now, so that one withdrawn while it queued is never shown to the model.
    const message: Message = { role: 'user', parts: toParts(draft.request.message) };
    const hasMessage = turn.messages === 0 && draft.request.calls === undefined;
    const written = hasMessage ? draft.writeMessage(draft.reserveMessage(), message) : undefined;
    // If files are still to be attached, the message will change, so its hash is recorded by `turn.attached` instead.
    draft.record('turn.started', { content: draft.request.attachments === undefined ? written : undefined });
  }
}

/** These waits are usual in a deploy or a restart, and end by themselves. */
const routineHolds: readonly HoldCause[] = ['handover', 'host'];

/**
 * Records why a turn is not moving. It does so once for each cause, even if the notice differs. The turn's next change
 * clears the notice.
 */
export function holdTurn(draft: Draft, cause: HoldCause, notice: string): void {
  const { turn } = draft.base;
  if (!isOpen(draft.turn.status) || isSetAside(turn) || (turn.isHeld && turn.heldBy === cause)) return;
  Object.assign(draft.turn, { notice, isHeld: true, heldBy: cause });
  draft.record('turn.held', { facts: { cause }, content: { notice } });
  if (!routineHolds.includes(cause)) draft.send('notification');
}

/** Keeps every worker from running a turn's code until an operator lets it go on. Its calls keep their places. */
export function setTurnAside(draft: Draft, notice: string): void {
  if (isSetAside(draft.turn)) return;
  Object.assign(draft.turn, { notice, setAside: true });
  reportCrashes(draft, notice);
}

/** Records and notifies that a turn's code kept killing workers, even if the turn is over. */
export function reportCrashes(draft: Draft, notice: string): void {
  draft.record('turn.held', { facts: { cause: 'crashes' satisfies HoldCause }, content: { notice } });
  draft.send('notification');
}

/** Records that a hook was given up. A hook that fails at every step is notified only the first time in a turn. */
export function reportFailedHook(draft: Draft, hook: string, idempotencyKey: string, error: string): void {
  const { failedHooks = [] } = draft.turn;
  draft.record('turn.hook-failed', { facts: { hook, idempotencyKey }, content: draft.request.erased ? {} : { error } });
  if (failedHooks.includes(hook)) return;
  draft.turn.failedHooks = [...failedHooks, hook];
  draft.send('notification');
}

export function releaseTurn(draft: Draft, by?: string): void {
  Object.assign(draft.turn, { notice: undefined, setAside: undefined });
  draft.record('turn.retried', { by });
  draft.send('wake-turn');
}

/** Ends a turn: at once if none of its calls is running, and otherwise as soon as they have stopped. */
export function endTurn(draft: Draft, ending: Ending, by?: string): void {
  if (!isOpen(draft.turn.status) || draft.turn.status === 'ending') return;
  draft.turn.status = 'ending';
  draft.turn.ending = ending;
  if (by !== undefined || draft.openCalls().length > 0) {
    draft.record('turn.ending', {
      by,
      facts: { status: ending.status, code: ending.code },
      content: { error: ending.error },
    });
  }
  closeIfEnded(draft);
}

/** In a turn that is ending, gives a result to every call that is not running, and closes the turn after the last. */
export function closeIfEnded(draft: Draft): void {
  const { turn } = draft;
  if (turn.status !== 'ending' || turn.ending === undefined) return;
  const { status, code, error } = turn.ending;
  const cause = status === 'cancelled' ? 'its turn was cancelled' : 'its turn ended first';
  // Sub-actions go first: a parent is running until the last of them has its result.
  for (const id of subActionsFirst(draft)) {
    const { status } = draft.call(id);
    if (status === 'in-doubt') tellDoubt(draft, id);
    else if (status !== 'running') withdrawCall(draft, id, 'cancelled', because(`${cause}.`));
  }
  if (draft.openCalls().length > 0) return;
  Object.assign(turn, { status, endedAt: draft.now, notice: undefined, retryAt: undefined });
  draft.record('turn.ended', { facts: { status, code, usage: turn.usage }, content: { error } });
  draft.send('wake-next-turn');
  draft.wakeAncestors();
  // Nobody started a background turn, and it has no reply. Its follow-up has that.
  if (draft.request.background === undefined) draft.send('notification');
}

/** Ends a turn whose ledger has lost events. Any of its open calls may have run in the time that was lost. */
export function haltTurn(draft: Draft): void {
  if (!isOpen(draft.turn.status)) return;
  const reason = 'the database was restored to a time before the call was settled';
  draft.turn.status = 'ending';
  draft.turn.ending = {
    status: 'failed',
    code: 'ledger_behind',
    error:
      'The database has lost events of this turn, as after a restore from a backup, so the turn was halted. ' +
      'Resolve its calls in doubt, and check for calls made after the backup before you ask again.',
  };
  draft.record('turn.ending', { facts: { status: 'failed', code: 'ledger_behind' } });
  for (const id of subActionsFirst(draft)) {
    const { effect, status } = draft.call(id);
    if (status === 'in-doubt') continue;
    if (effect === 'mutating') raiseDoubt(draft, id, reason);
    else settleCall(draft, id, 'cancelled', errorResult('cancelled', `The outcome is unknown: ${reason}.`, 'unknown'));
  }
  closeIfEnded(draft);
  draft.send('wake-turn');
}

/** Reopens a failed turn. Its transcript and its calls stand, so it goes on with its next step. */
export function reopenTurn(draft: Draft, by?: string): void {
  const retries = (draft.turn.retries ?? 0) + 1;
  Object.assign(draft.turn, {
    status: 'pending',
    retries,
    ending: undefined,
    endedAt: undefined,
    nextStep: undefined,
    corrections: undefined,
    setAside: undefined,
  });
  draft.record('turn.retried', { by, facts: { retries } });
  draft.guards.lastInConversation = draft.request.calls === undefined;
}

function subActionsFirst(draft: Draft): string[] {
  const open = draft.openCalls();
  const subActions = open.filter(({ parentId }) => parentId !== undefined).reverse();
  return [...subActions, ...open.filter(({ parentId }) => parentId === undefined)].map(({ id }) => id);
}
