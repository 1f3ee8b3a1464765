import { ApplicationFailure } from '@temporalio/activity';
import type { CallRecord } from '../core/call.js';
import type { TurnState } from '../core/ledger/draft.js';
import type { Services } from './services.js';

/**
 * A decision on a sub-agent's call may be sent to the first turn, and after an outage the two workflows wake in any
 * order. Before a timer acts on these calls, this has the activity tried again until such decisions are judged.
 */
export async function yieldToForwardedDecisions(
  services: Services,
  { request: { origin } }: TurnState,
  calls: readonly CallRecord[],
): Promise<void> {
  if (origin === undefined || calls.length === 0) return;
  const callIds = calls.map(({ id }) => id);
  if (!(await services.hasUnjudgedDecision(origin.rootTurnId, callIds))) return;
  const message = 'A decision that was sent to the first turn is yet to be judged.';
  throw ApplicationFailure.create({ type: 'Yielded', message, category: 'BENIGN' });
}
