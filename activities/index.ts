import { Context } from '@temporalio/activity';
import { applyDeadlines, expiryOf } from '../core/ledger/deadlines.js';
import type { TurnState } from '../core/ledger/draft.js';
import { endTurn } from '../core/ledger/lifecycle.js';
import { openCalls } from '../core/ledger/open-calls.js';
import { planTurn } from '../core/ledger/plan.js';
import type { Activities, Plan, Receipt, TurnReference } from '../core/protocol.js';
import type { TurnKey } from '../store/ledger.js';
import { tendSubAgents } from '../store/sub-agents.js';
import { admit, recordWireTurn } from './admit.js';
import { advanceCall } from './call.js';
import { explainFault, holdOnError } from './faults.js';
import { yieldToForwardedDecisions } from './forwarded.js';
import { keepBeating } from './heartbeat.js';
import { fireHooks } from './hooks.js';
import { takeSteps } from './inline.js';
import { judgeDecisions } from './judge.js';
import type { Services } from './services.js';

/** Each activity is safe to repeat: it reads from the ledger what is left to do. */
export function createActivities(services: Services): Activities {
  return {
    step: (turn, step) => perform(services, turn, (key) => takeSteps(services, key, step)),

    call: (turn, callId) => perform(services, turn, (key) => advanceCall(services, key, callId)),

    async judge(turn, decisions) {
      const receipts: Receipt[] = [];
      const plan = await perform(services, turn, (key) => judgeDecisions(services, key, decisions, receipts));
      return { ...plan, receipts };
    },

    advance: (turn, { now, cancel }) =>
      perform(services, turn, async (key) => {
        const known = await services.ledger.read(key);
        const expiring = openCalls(known).filter((call) => (expiryOf(call) ?? Infinity) <= now);
        if (!cancel) await yieldToForwardedDecisions(services, known, expiring);
        const { state } = await services.ledger.update(key, (draft) => {
          if (cancel) endTurn(draft, { status: 'cancelled', code: 'cancelled', error: 'The workflow was cancelled.' });
          else applyDeadlines(draft, now);
        });
        return admit(services, key, state);
      }),
  };
}

async function perform(
  services: Services,
  turn: TurnReference,
  work: (key: TurnKey) => Promise<TurnState>,
): Promise<Plan> {
  const { seen, stop } = keepBeating(turn.seen);
  const key = { turnId: turn.turnId, seen };
  try {
    if (turn.request !== undefined) await recordWireTurn(services, turn.turnId, turn.request);
    // What this worker remembers may predate an earlier attempt on another.
    if (Context.current().info.attempt > 1) await services.ledger.read(key, { fresh: true });
    const state = await tendSubAgents(services, key, await work(key));
    const plan = planTurn(state, turn.seen);
    await fireHooks(services, state);
    return plan;
  } catch (error) {
    return await explainFault(services, key, error).catch((unexplained) => holdOnError(services, key, unexplained));
  } finally {
    stop();
  }
}
