import { ApplicationFailure, Context } from '@temporalio/activity';
import type { TurnState } from '../../core/ledger/draft.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { readTurnRecord } from '../../store/ledger/turns.js';
import type { Services } from '../services.js';

/**
 * A decision on a sub-agent's call or a background call may be sent to the first turn, and after an outage the two
 * workflows wake in any order. Before a timer acts on these calls, this has the activity tried again until such
 * decisions are judged.
 */
export async function yieldToForwardedDecisions(
  services: Services,
  { request: { origin, background } }: TurnState,
  calls: readonly CallRecord[],
): Promise<void> {
  const firstTurnId = origin?.rootTurnId ?? background?.madeIn;
  if (firstTurnId === undefined || calls.length === 0) return;
  await yieldTo(services, firstTurnId, calls);
  // The call that waits for this sub-agent may have moved, and its new turn takes such decisions too.
  const first = origin && (await readTurnRecord(services.database, firstTurnId));
  for (const { turnId } of first?.turn.moved ?? []) await yieldTo(services, turnId, calls);
}

/** An activity that starts later than this has waited for a worker. */
const maxPromptStartMs = 3000;

/**
 * Has the activity tried again if a decision on the call has been sent and not yet judged. A workflow judges decisions
 * before it starts a call, but cannot do so for one that came after it had scheduled this activity, or that was sent to
 * the first turn.
 */
export async function yieldToDecisionsOn(services: Services, state: TurnState, call: CallRecord): Promise<void> {
  // A rejection that was sent while no worker was up must not lose to an activity that was already in the queue.
  const isLate = services.ledger.now() - Context.current().info.scheduledTimestampMs > maxPromptStartMs;
  const isOverdue = isLate && call.effect !== 'read-only';
  if (isOverdue) await yieldTo(services, state.request.turnId, [call]);
  if (isOverdue || call.waited) await yieldToForwardedDecisions(services, state, [call]);
}

/** The same for a rejection or a cancellation that came while the call's approval was judged in a local activity. */
export async function yieldToUnheard(services: Services, { request, calls }: TurnState, callId: string): Promise<void> {
  const call = calls.get(callId);
  if (call === undefined || call.status === 'running') return;
  if (call.waited || call.effect !== 'read-only') await yieldTo(services, request.turnId, [call]);
}

async function yieldTo(services: Services, turnId: string, calls: readonly CallRecord[]): Promise<void> {
  const callIds = calls.map(({ id }) => id);
  if (!(await services.hasUnjudgedDecision(turnId, callIds))) return;
  const message = 'A decision on this call is yet to be judged.';
  throw ApplicationFailure.create({ type: 'Yielded', message, category: 'BENIGN' });
}
