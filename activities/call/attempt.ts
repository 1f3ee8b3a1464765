import { log } from '@temporalio/activity';
import { abortGraceMs } from '../../core/base/deadline.js';
import { describeError } from '../../core/base/errors.js';
import type { ToolContext } from '../../core/define/context.js';
import { Interrupted } from '../../core/define/interrupted.js';
import { AwaitsAnswer } from '../../core/define/mcp-host.js';
import { redactOutcome, toCallResult, toFailure } from '../../core/define/tool-result.js';
import type { Tool } from '../../core/define/types.js';
import {
  finishAttempt,
  type Interruption,
  type Outcome,
  releaseClaim,
  type Suspended,
} from '../../core/ledger/call/attempts.js';
import { isWithdrawal } from '../../core/ledger/call/withdrawals.js';
import type { Draft, TurnState } from '../../core/ledger/draft.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { findMove } from '../../core/ledger/records/turn.js';
import { findHold } from '../../store/fleet/holds.js';
import { renewCallLease, startWindowMs } from '../../store/fleet/leases.js';
import { findPause } from '../../store/fleet/pauses.js';
import type { Permit } from '../limits/limiter.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import type { Heartbeat } from '../turn/heartbeat.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { runAt } from '../turn/whereabouts.js';
import { streamProgress } from './progress.js';
import { type RemoteAttempt, remoteCall } from './remote-call.js';
import { Operations, toolContext } from './tool-context.js';

/** A committed claim: the right to start the tool once. */
export interface Attempt {
  call: CallRecord;
  tool: Tool;
  number: number;
  /** On the monotonic clock, from just before the claim. */
  claimedAt: number;
  sequence: number;
  permit?: Permit;
}

type RunAgentic = (
  active: ActiveTurn,
  attempt: Attempt,
  context: ToolContext,
) => Promise<{ value: unknown } | Suspended>;

/** What the activity that runs a call lends to it. */
export interface Runner {
  /** A local activity has none. */
  readonly heartbeat?: Heartbeat;
  readonly onSlowTool?: () => void;
  /** An agentic tool may make further calls and ask the model, so the code that runs one is passed in from outside. */
  readonly runAgentic: RunAgentic;
}

/** How often a call's lease is renewed, and so how soon a running tool hears that its turn was cancelled. */
const renewEveryMs = 1000;
/**
 * Each confirmation of a claim is good for `startWindowMs`. After this many the tool starts anyway, or a slow database
 * would keep every tool from starting.
 */
const maxConfirmations = 5;

/**
 * Runs the tool under its lease, and records how that ended. Temporal's view of the activity plays no part: losing
 * Temporal must not abort a refund that is half done.
 */
export async function runAttempt(active: ActiveTurn, attempt: Attempt, runner: Runner): Promise<TurnState> {
  const { call, tool, number } = attempt;
  const operations = new Operations(call.id, redactorOf(active));
  const record = (outcome: Outcome | Suspended): Promise<TurnState> => {
    const recordOperations = operations.take();
    const redacted = outcome.kind === 'suspended' ? outcome : redactOutcome(redactorOf(active), outcome);
    const finish = (draft: Draft): void => finishAttempt(draft, call.id, number, redacted, tool.retry);
    return report(active, call.id, finish, recordOperations);
  };

  const withheld = await confirmClaim(active, attempt);
  if (withheld !== undefined) return withheld;
  if (call.effect === 'mutating') runner.heartbeat?.reportClaim(attempt.sequence);

  const remote: RemoteAttempt = {
    number,
    hasTask: call.begun === 'task',
    isCancelled: () => signal.reason instanceof Interrupted && signal.reason.cause === 'cancel',
  };
  const { signal, release } = supervise(active, attempt, operations, remote);
  const context = { ...toolContext(active, call, signal, operations), remote: remoteCall(active, call.id, remote) };
  const observed = active.services.observer.startAttempt(active.state, call, number);
  const running = runAt({ turnId: active.key.turnId, code: 'run()', tool: call.tool, callId: call.id }, () =>
    observed.within(() => invoke(active, attempt, context, runner)),
  );
  if (call.effect === 'read-only') active.services.localWork.time(tool, running, runner.onSlowTool);
  const abandoned = abandonAfterAbort(signal, call.effect === 'mutating' ? abortGraceMs : 0);
  try {
    const outcome = await observed.until(Promise.race([running, abandoned.outcome]));
    const state = await record(outcome);
    if (outcome.kind === 'unknown' && call.effect === 'mutating') {
      running
        .then(record)
        .catch((error) => log.error(`A late result was lost: ${describeError(error)}`, { callId: call.id }));
    }
    return state;
  } finally {
    release();
    abandoned.cancel();
  }
}

/** Commits what only this worker knows of an attempt. `first` is for the turn in which the attempt began. */
async function report(
  { services: { ledger }, key }: ActiveTurn,
  callId: string,
  change: (draft: Draft) => void,
  first?: (draft: Draft) => void,
): Promise<TurnState> {
  const { state, value: movedTo } = await ledger.insist(key, (draft) => {
    first?.(draft);
    if (draft.findCall(callId)) change(draft);
    return findMove(draft.turn, callId);
  });
  // A report that comes late may find that its call, being in doubt, has moved to the background.
  if (movedTo !== undefined) await ledger.insist({ turnId: movedTo }, change);
  return state;
}

/**
 * A worker that stalled after its claim looks again before it starts the tool. Gives the turn if the tool must not
 * start: in the meantime the call was given up on, an earlier attempt reported an effect, its turn was cancelled or its
 * tool was paused.
 */
async function confirmClaim(active: ActiveTurn, attempt: Attempt): Promise<TurnState | undefined> {
  const { services, key, state } = active;
  const { ledger, database } = services;
  const { call, number } = attempt;
  const isWanted = (now: CallRecord | undefined): boolean =>
    now?.status === 'running' && now.attempts === number && now.hadLateEffect === call.hadLateEffect;
  let askedAt = attempt.claimedAt;
  for (let round = 0; round < maxConfirmations && performance.now() - askedAt > startWindowMs; round++) {
    askedAt = performance.now();
    // The lease is renewed first, so that no other worker gives up on the call between this read and the tool's start.
    await database.insist(() => renewCallLease(database, call.id, number));
    const [fresh, pause, hold] = await database.insist(() =>
      Promise.all([
        ledger.read(key, { fresh: true }),
        isWithdrawal(state.turn, call) ? undefined : findPause(database, { ...state.request, tool: attempt.tool.name }),
        isWithdrawal(state.turn, call) ? undefined : findHold(database, call.id),
      ]),
    );
    // If the call has been declared in doubt, someone may already have found no effect and be about to let it run
    // again.
    if (isWanted(fresh.calls.get(call.id)) && fresh.turn.status === 'running' && (pause ?? hold) === undefined)
      continue;
    return report(active, call.id, (draft) => releaseClaim(draft, call, number));
  }
  return undefined;
}

async function invoke(
  active: ActiveTurn,
  attempt: Attempt,
  context: ToolContext,
  runner: Runner,
): Promise<Outcome | Suspended> {
  const { call, tool, number } = attempt;
  const { signal } = context;
  try {
    const end = await streamProgress(active, { callId: call.id, attempt: number }, async (progress) =>
      tool.agentic === undefined
        ? { value: await tool.run(structuredClone(call.input), { ...context, progress }) }
        : runner.runAgentic(active, attempt, { ...context, progress }),
    );
    return 'value' in end ? { kind: 'returned', result: await toCallResult(end.value) } : end;
  } catch (error) {
    if (error instanceof AwaitsAnswer) return error.suspended;
    if (signal.reason instanceof Interrupted) return signal.reason.toOutcome(error);
    return toFailure(error, tool, call.effect);
  }
}

/** Renews the lease until it is released, and aborts the signal when the tool should stop. */
function supervise(
  { services, key }: ActiveTurn,
  { call, tool, number }: Attempt,
  operations: Operations,
  remote: RemoteAttempt,
): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const interrupt = (cause: Interruption, reason: string): void => controller.abort(new Interrupted(cause, reason));
  const onStopping = (): void => interrupt('worker-lost', 'its worker was shut down while it ran');
  services.stopping.addEventListener('abort', onStopping);
  const timeout = setTimeout(
    () => remote.hasTask || interrupt('timeout', `it timed out after ${tool.timeout / 1000} s`),
    tool.timeout,
  );
  let isReleased = false;
  const renewal = setTimeout(async () => {
    // A database that cannot be reached is no reason to stop: nobody else can claim the call meanwhile either.
    const lease = await renewCallLease(services.database, call.id, number).catch(() => 'held');
    if (isReleased) return;
    if (lease === 'ending') interrupt('cancel', 'its turn was cancelled while it ran');
    if (lease === 'lost') interrupt('worker-lost', 'its worker lost its lease');
    renewal.refresh();
    // Recorded as the call goes, so that a crash loses only the last second's.
    if (!operations.isEmpty) await services.ledger.insist(key, operations.take()).catch(() => undefined);
  }, renewEveryMs);
  return {
    signal: controller.signal,
    release() {
      isReleased = true;
      clearTimeout(timeout);
      clearTimeout(renewal);
      services.stopping.removeEventListener('abort', onStopping);
    },
  };
}

function abandonAfterAbort(signal: AbortSignal, graceMs: number): { outcome: Promise<Outcome>; cancel(): void } {
  let timer: NodeJS.Timeout | undefined;
  const outcome = new Promise<Outcome>((resolve) => {
    signal.addEventListener('abort', () => {
      const interrupted: Interrupted = signal.reason;
      timer = setTimeout(() => resolve(interrupted.toOutcome()), graceMs);
    });
  });
  return { outcome, cancel: () => clearTimeout(timer) };
}
