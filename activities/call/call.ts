import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import { z } from 'zod';
import { describeFailure, quote } from '../../core/base/errors.js';
import { limits } from '../../core/base/limits.js';
import { optionsSchema, parseOptions } from '../../core/base/options.js';
import { findTool } from '../../core/define/tool-names.js';
import { redactResult, toCallResult } from '../../core/define/tool-result.js';
import { claimCall, finishAttempt, lapsedLease } from '../../core/ledger/call/attempts.js';
import { applyFinding, type Finding } from '../../core/ledger/call/doubts.js';
import { beginLimitWait, endLimitWait, passesGate, pauseCall } from '../../core/ledger/call/gate.js';
import { because, withdrawCall } from '../../core/ledger/call/results.js';
import type { Draft, TurnState } from '../../core/ledger/draft.js';
import { openCalls, unblockedCalls } from '../../core/ledger/open-calls.js';
import { dueAt } from '../../core/ledger/plan.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { pendingReports } from '../../core/ledger/records/interactions.js';
import { findHold } from '../../store/fleet/holds.js';
import { isCallLeased } from '../../store/fleet/leases.js';
import { findPause } from '../../store/fleet/pauses.js';
import { GuardFailed, type TurnKey } from '../../store/ledger/ledger.js';
import { yieldToDecisionsOn } from '../decision/forwarded.js';
import { takeCallPermit } from '../limits/permits.js';
import type { Services } from '../services.js';
import { type ActiveTurn, awaitTool, enterTurn, findOutage, isDroppedByServer } from '../turn/active-turn.js';
import { routeTurn } from '../turn/route.js';
import { recallCredentials, redactorOf } from '../turn/turn-redactor.js';
import { type Attempt, type Runner, runAttempt } from './attempt.js';
import { checkAgain } from './check-again.js';
import { compareWithTool } from './describe-call.js';
import { offerToCaller, watchCaller } from './handoff.js';
import { consultTool } from './tool-context.js';

/** Temporal's timer and this machine's clock must both say that a call is due. A small difference is waited out. */
const maxClockWaitMs = 2000;
const leasePollMs = 250;
/** Far more than a call's attempts can take. The workflow asks again if any work is left. */
const maxMoves = 100;

/** Takes a call as far as it can go without waiting for a person or a timer. */
export async function advanceCall(
  services: Services,
  key: TurnKey,
  callId: string,
  runner: Runner,
): Promise<TurnState> {
  const { ledger, stopping } = services;
  let state = await ledger.read(key);
  let isFresh = false;
  for (let move = 0; move < maxMoves; move++) {
    const call = state.calls.get(callId);
    const wait = call === undefined ? undefined : timeUntilDue(state, call, ledger.now());
    if (call === undefined || wait === undefined || wait > (move === 0 ? maxClockWaitMs : 0)) {
      if (isFresh) break;
      state = await ledger.read(key, { fresh: true });
    } else if (wait > 0) {
      await sleep(wait + 1);
    } else {
      // An activity that Temporal has given up on finishes a tool that it has started, but starts none.
      Context.current().cancellationSignal.throwIfAborted();
      stopping.throwIfAborted();
      state = await makeMove(services, key, state, call, runner);
    }
    isFresh = true;
  }
  return state;
}

function timeUntilDue(state: TurnState, call: CallRecord, now: number): number | undefined {
  const isInOrder =
    ['running', 'awaiting-approval'].includes(call.status) || unblockedCalls(openCalls(state)).includes(call);
  const due = isInOrder ? dueAt(call) : undefined;
  return due === undefined ? undefined : due - now;
}

async function makeMove(
  services: Services,
  key: TurnKey,
  state: TurnState,
  call: CallRecord,
  runner: Runner,
): Promise<TurnState> {
  if (call.runsIn && (call.status === 'running' || pendingReports(call).length > 0))
    return watchCaller(services, key, state, call.id);
  if (call.status === 'running') return outlastAttempt(services, key, call);
  await yieldToDecisionsOn(services, state, call);
  const active = await enterTurn(services, key, state);
  await routeTurn(active, findTool(active.tools, call.tool)?.staysOnWorker);
  await recallCredentials(active);
  if (call.status === 'in-doubt') return reconcile(active, call);
  let claimed = await claim(active, call, runner);
  // Other turns use a quota up without a trace in this one, so only the refusal shows that the ruling is out of date.
  if (claimed.wasRefused && call.charges !== undefined) claimed = await claim(active, call, runner, true);
  const { attempt } = claimed;
  if (attempt === undefined) return claimed.state;
  return runAttempt(active, attempt, runner).finally(() => attempt.permit?.release({ wasUsed: true }));
}

// Another activity has claimed the call. While its lease is renewed the call is left alone, however slow it is and even
// if Temporal has timed that activity out. Once the lease lapses, the attempt's outcome is unknown.
async function outlastAttempt(
  { database, ledger }: Services,
  key: TurnKey,
  { id, attempts }: CallRecord,
): Promise<TurnState> {
  while (await isCallLeased(database, id, attempts)) await Context.current().sleep(leasePollMs);
  const { state } = await ledger.update(key, (draft) => {
    const call = draft.findCall(id);
    if (call?.status === 'running' && call.attempts === attempts) finishAttempt(draft, id, attempts, lapsedLease);
  });
  return state;
}

/** Makes the last checks on a call that is due, and claims it if it passes them. */
async function claim(
  active: ActiveTurn,
  call: CallRecord,
  { heartbeat }: Runner,
  isOutdated = false,
): Promise<{ state: TurnState; attempt?: Attempt; wasRefused?: boolean }> {
  const { ledger, database, identity } = active.services;
  const ifUnchanged = <Value>(change: (draft: Draft) => Value): Promise<{ state: TurnState; value?: Value }> =>
    ledger.update(active.key, (draft) =>
      draft.findCall(call.id)?.revision === call.revision ? change(draft) : undefined,
    );

  const tool = await awaitTool(active, call.tool);
  if (tool === undefined) {
    const outage = findOutage(active, call.tool);
    const why =
      outage === undefined
        ? because(`no worker has the tool ${quote(call.tool)} any longer.`)
        : because(`it could not be checked before its start. ${outage}`);
    return ifUnchanged((draft) =>
      withdrawCall(draft, call.id, isDroppedByServer(active, call.tool) ? 'stale' : 'tool_failed', why),
    );
  }
  const checks = await checkAgain(active, tool, call, isOutdated);
  const mayStart = (draft: Draft): boolean => {
    endLimitWait(draft, call.id);
    return passesGate(draft, call.id, checks);
  };
  const permit = await takeCallPermit(active, { ...call, tool: tool.name });
  if (typeof permit === 'string') {
    return ifUnchanged((draft) =>
      passesGate(draft, call.id, checks) ? beginLimitWait(draft, call.id, permit) : endLimitWait(draft, call.id),
    );
  }
  if (tool.runsIn) {
    const ifAllowed = (change: (draft: Draft) => void) => ifUnchanged((draft) => mayStart(draft) && change(draft));
    return { state: await offerToCaller(active, { call, tool, permit, ifAllowed }, heartbeat) };
  }
  let attempt: Attempt | undefined;
  try {
    const claimedAt = performance.now();
    const { state, value: number } = await ifUnchanged((draft) =>
      mayStart(draft) ? claimCall(draft, call.id, identity) : undefined,
    );
    if (number !== undefined)
      attempt = {
        call: { ...call, ...checks.content },
        tool,
        number,
        claimedAt,
        sequence: state.turn.sequence,
        permit,
      };
    return { state, attempt };
  } catch (error) {
    if (!(error instanceof GuardFailed)) throw error;
    // Postgres refused the claim. Either a pause or a hold covers the call, or its family's calls or a quota's
    // sum have changed, and then it is ruled on again.
    const pause =
      (await findPause(database, { ...active.state.request, tool: tool.name })) ?? (await findHold(database, call.id));
    const { state } = await ifUnchanged((draft) => pause && mayStart(draft) && pauseCall(draft, call.id, pause));
    return { state, wasRefused: pause === undefined };
  } finally {
    if (attempt === undefined) await permit?.release({ wasUsed: false });
  }
}

/**
 * For `inlineReads`: commits a step and the claims on its first calls in one statement, if `isWanted` accepts the
 * step's open calls. If a hook, a limit, a quota or a pause must come between the two, only the step is committed.
 */
export async function claimWithStep(
  active: ActiveTurn,
  recordStep: (draft: Draft) => void,
  isWanted: (open: readonly CallRecord[]) => boolean,
): Promise<{ state: TurnState; attempts: Attempt[] }> {
  const { ledger, limiter, identity } = active.services;
  const isUnlimited = ({ tool, charges }: CallRecord): boolean =>
    charges === undefined && limiter.findBuckets({ tenant: active.context.tenant, tool }).length === 0;
  const claimedAt = performance.now();
  const claimFirst = (draft: Draft): Attempt[] => {
    const open = draft.turn.steps > draft.base.turn.steps && active.agent.hooks === undefined ? draft.openCalls() : [];
    if (!open.every(isUnlimited) || !isWanted(open)) return [];
    return unblockedCalls(open)
      .slice(0, limits.parallelCalls)
      .flatMap((call) => {
        const tool = findTool(active.tools, call.tool);
        if (tool === undefined || tool.staysOnWorker || tool.runsIn || !passesGate(draft, call.id, {})) return [];
        return { call, tool, number: claimCall(draft, call.id, identity), claimedAt, sequence: draft.turn.sequence };
      });
  };
  try {
    const { state, value: attempts } = await ledger.update(active.key, (draft) => {
      recordStep(draft);
      return claimFirst(draft);
    });
    return { state, attempts };
  } catch (error) {
    if (!(error instanceof GuardFailed)) throw error;
    return { state: (await ledger.update(active.key, recordStep)).state, attempts: [] };
  }
}

const reconciliationSchema = optionsSchema({ happened: z.boolean(), result: z.unknown().optional() }).optional();

/** Asks the tool whether a call in doubt took effect. */
async function reconcile(active: ActiveTurn, call: CallRecord): Promise<TurnState> {
  const finding = await investigate(active, call);
  const { state } = await active.services.ledger.update(active.key, (draft) => {
    if (draft.findCall(call.id)?.revision !== call.revision) return;
    applyFinding(draft, call.id, finding, active.agent.onInDoubt === 'tell-model');
  });
  return state;
}

async function investigate(active: ActiveTurn, call: CallRecord): Promise<Finding> {
  const tool = await awaitTool(active, call.tool);
  if (tool?.reconcile === undefined) return { askAgain: false };
  try {
    const answer = await consultTool(active, call, (context) => tool.reconcile?.(call.input, context));
    const found = parseOptions(reconciliationSchema, answer, "Reconcile's answer");
    if (found === undefined) return { askAgain: true };
    // Code that expects another input finds nothing, whatever happened.
    const { obstacle, unchecked } = found.happened ? {} : await compareWithTool(active, tool, call);
    if (obstacle !== undefined) {
      const fault = unchecked ?? 'It found nothing, but the tool has changed since the call was made.';
      return { askAgain: unchecked !== undefined, fault };
    }
    return found.happened
      ? {
          happened: true,
          result: redactResult(redactorOf(active), await toCallResult(found.result ?? 'The call took effect.')),
        }
      : { happened: false };
  } catch (error) {
    return { askAgain: true, fault: redactorOf(active).text(describeFailure(error)) };
  }
}
