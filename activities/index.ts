import { Context } from '@temporalio/activity';
import { quote } from '../core/base/errors.js';
import { isObject } from '../core/base/json.js';
import { applyDeadlines, expiryOf } from '../core/ledger/decision/deadlines.js';
import type { TurnState } from '../core/ledger/draft.js';
import { openCalls } from '../core/ledger/open-calls.js';
import type {
  Activities,
  LocalActivities,
  Plan,
  Receipt,
  ReceivedDecision,
  TurnReference,
} from '../core/ledger/records/protocol.js';
import { isOpen, isSetAside } from '../core/ledger/records/turn.js';
import { endTurn, setTurnAside } from '../core/ledger/turn/lifecycle.js';
import type { TurnKey } from '../store/ledger/ledger.js';
import { takeUpTurn } from '../store/ledger/revive.js';
import { syncAndPlan } from '../store/ledger/sub-agents.js';
import { runAgentic } from './agentic/agentic.js';
import type { Runner } from './call/attempt.js';
import { advanceCall } from './call/call.js';
import { cancelLeftTasks } from './call/cancel-tasks.js';
import { yieldToForwardedDecisions, yieldToUnheard } from './decision/forwarded.js';
import { judgeDecisions } from './decision/judge.js';
import { abandonHooks, fireHooks } from './hooks/hooks.js';
import { isNewDecision, isNewQuickRead, offerLocal } from './local.js';
import type { Services } from './services.js';
import { takeSteps } from './step/inline.js';
import type { ModelServices } from './step/model-turn.js';
import { admit, recordWireTurn } from './turn/admit.js';
import { explainFault, holdOnError } from './turn/faults.js';
import { findAgent } from './turn/lineage.js';
import { runAt } from './turn/whereabouts.js';

/** How long a workflow waits for a local read that is slow for any reason but its tool, as when Postgres is away. */
const maxQuickCallMs = 1000;
/** How long a workflow waits for a local judgement. */
const maxQuickJudgeMs = 50;

/** Each activity is safe to repeat: it reads from the ledger what is left to do. */
export function createActivities(services: ModelServices): Activities & LocalActivities {
  return {
    step: (turn, step) =>
      perform(services, turn, `step ${step}`, (key, runner) => takeSteps(services, key, step, runner)),

    call: (turn, callId) =>
      perform(services, turn, `call ${callId}`, async (key, runner) => {
        if (turn.isUnaware) await yieldToUnheard(services, await services.ledger.read(key), callId);
        return advanceCall(services, key, callId, runner);
      }),

    quickCall: (turn, callId) =>
      performLocally(services, turn, `call ${callId}`, {
        maxMs: maxQuickCallMs,
        isNew: (state) => isNewQuickRead(services, state, callId),
        work: (key, runner) => advanceCall(services, key, callId, runner),
      }),

    async judge(turn, decisions) {
      const receipts: Receipt[] = [];
      const plan = await perform(services, turn, 'decisions', async (key) => {
        // Checking an edit runs the user's code. While this turn is set aside, that is refused for its sub-agents'
        // calls too.
        const mayEdit = !isSetAside((await services.ledger.read(key)).turn);
        return judgeDecisions(services, key, mayEdit ? decisions : decisions.map(refuseEdit), receipts);
      });
      return { ...plan, receipts };
    },

    async quickJudge(turn, decision) {
      const receipts: Receipt[] = [];
      const plan = await performLocally(services, turn, 'decisions', {
        maxMs: maxQuickJudgeMs,
        isNew: (state) => isNewDecision(state, decision),
        work: (key) => judgeDecisions(services, key, [decision], receipts),
      });
      return plan && { ...plan, receipts };
    },

    advance: (turn, { now, cancel }) =>
      perform(services, turn, 'deadlines and hooks', async (key) => {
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

function refuseEdit(decision: ReceivedDecision): ReceivedDecision {
  if (!isObject(decision.value) || (decision.value.editedInput ?? undefined) === undefined) return decision;
  return {
    ...decision,
    fault: 'has an edit, which cannot be checked while the turn is set aside. Retry the turn first.',
  };
}

type Work = (key: TurnKey, runner: Runner) => Promise<TurnState>;

/** `name` tells this work from the rest of the turn's, and is the same for each attempt at it. */
async function perform(services: ModelServices, turn: TurnReference, name: string, work: Work): Promise<Plan> {
  const { ledger, quarantine, localWork } = services;
  const { turnId } = turn;
  const heartbeat = services.heartbeats.start(turnId, turn.seen);
  const key = { turnId, seen: heartbeat.seen, workflow: turn.workflow };
  const run = (): Promise<Plan> => workAndPlan(services, turn, key, name, work, { heartbeat });
  // Temporal cannot see local work, so it may give a decision or a cancellation to a worker that slow reads have filled.
  const waitsForRoom = ['step', 'call'].includes(Context.current().info.activityType);
  try {
    return await localWork.runOrdinary(`${name} of ${turnId}`, waitsForRoom, async () => {
      if (turn.request !== undefined) await recordWireTurn(services, turnId, turn.request);
      if (turn.isNew && turn.workflow !== undefined) await takeUpTurn(services, key, turn.workflow);
      if (Context.current().info.attempt === 1) return quarantine.run(run);
      // What this worker remembers may predate an earlier attempt on another.
      await ledger.read(key, { fresh: true });
      // Once the turn is set aside the work runs none of the user's code, and what is left of it is still to be done.
      return quarantine.runAgain({ turnId, work: name }, run, (deaths) => setAside(services, key, name, deaths));
    });
  } catch (error) {
    return await explainFault(services, key, error).catch((unexplained) => holdOnError(services, key, unexplained));
  } finally {
    heartbeat.stop();
  }
}

/**
 * Does work in a local activity, but waits for it only while it is quick. Slow work goes on by itself, a call under its
 * lease. The ordinary activity that follows waits for it, or meets the error that it met, and deals with that.
 */
async function performLocally(
  services: ModelServices,
  turn: TurnReference,
  name: string,
  { maxMs, isNew, work }: { maxMs: number; isNew: (state: TurnState) => boolean; work: Work },
): Promise<Plan | undefined> {
  const { ledger, quarantine, localWork, draining } = services;
  if (draining.aborted || turn.isNew) return undefined;
  const key = { turnId: turn.turnId, seen: turn.seen, workflow: turn.workflow };
  const startedAt = performance.now();
  let timer: NodeJS.Timeout | undefined;
  const plan = await new Promise<Plan | undefined>((resolve) => {
    const giveUp = (): void => resolve(undefined);
    timer = setTimeout(giveUp, maxMs);
    const run = async (): Promise<Plan | undefined> =>
      isNew(await ledger.read(key)) ? workAndPlan(services, turn, key, name, work, { onSlowTool: giveUp }) : undefined;
    void localWork.start(`${name} of ${turn.turnId}`, () => quarantine.run(run)).then(resolve);
  });
  clearTimeout(timer);
  // In a process that was blocked or frozen, the work may have beaten a timer that was long overdue.
  return performance.now() - startedAt > maxMs ? undefined : plan;
}

function workAndPlan(
  services: ModelServices,
  { turnId, seen }: TurnReference,
  key: TurnKey,
  name: string,
  work: Work,
  lent: Omit<Runner, 'runAgentic'>,
): Promise<Plan> {
  const runner: Runner = { ...lent, runAgentic: (...given) => runAgentic(services, ...given) };
  return services.clock.within(() =>
    runAt({ turnId, code: `the work on ${name}` }, async () => {
      const { state, plan } = await syncAndPlan(services, key, await work(key, runner), seen);
      await cancelLeftTasks(services, key, state);
      await fireHooks(services, state);
      const agent = findAgent(services, state.request);
      if (agent !== undefined && agent.inlineReads === undefined) plan.isStepAlone = true;
      // Other work may have changed the turn since the plan was made.
      return state.turn.sequence === plan.sequence ? offerLocal(services, state, plan) : plan;
    }),
  );
}

async function setAside(services: Services, key: TurnKey, name: string, deaths: number): Promise<void> {
  const { state, value: notice } = await services.ledger.update(key, (draft) => {
    if (!isOpen(draft.turn.status) || draft.turn.status === 'ending') return undefined;
    const tool = draft.openCalls().find(({ id }) => name === `call ${id}`)?.tool;
    const notice =
      `The turn is set aside: ${deaths} workers died during its work on ${name}${tool === undefined ? '' : `, of the tool ${quote(tool)}`}. ` +
      'Look in their logs for a crash or a lack of memory, mend the cause, and retry the turn; or cancel it.';
    setTurnAside(draft, notice);
    return notice;
  });
  if (notice === undefined) await abandonHooks(services, state, deaths);
  else services.logger.warn(notice, { turnId: key.turnId });
}
