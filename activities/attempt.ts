import { log } from '@temporalio/activity';
import type { CallRecord } from '../core/call.js';
import { describeError } from '../core/errors.js';
import { finishAttempt, type Interruption, type Outcome } from '../core/ledger/attempts.js';
import type { TurnState } from '../core/ledger/draft.js';
import type { Tool } from '../core/tool.js';
import { OutcomeUnknown, Stopped } from '../core/tool-errors.js';
import { callLeaseMs, renewCallLease } from '../store/leases.js';
import { describeFailure } from './describe-call.js';
import { reportClaim } from './heartbeat.js';
import { toCallResult } from './output.js';
import { type Scope, toolContext } from './scope.js';
import { streamProgress } from './streams.js';

/** A committed claim: the right to start the tool once. */
export interface Attempt {
  call: CallRecord;
  tool: Tool;
  number: number;
  /** On the monotonic clock, from just before the claim. */
  claimedAt: number;
  sequence: number;
}

/** Also how soon a running tool hears that its turn was cancelled. */
const renewEveryMs = 1000;
/** How long an aborted mutating call has to return, or to confirm that it stopped, before it is in doubt. */
const abortGraceMs = 3000;

/** The reason that a tool's signal is aborted with. */
class Interrupted extends Error {
  override readonly name = 'AbortError';

  constructor(
    override readonly cause: Interruption,
    reason: string,
  ) {
    super(reason);
  }
}

/**
 * Runs the tool under its lease, and records how that ended. Temporal's view of the activity plays no part: losing
 * Temporal must not abort a refund that is half done.
 */
export async function runAttempt(scope: Scope, attempt: Attempt): Promise<TurnState> {
  const { call, tool, number } = attempt;
  const { ledger, database } = scope.services;
  const record = async (outcome: Outcome): Promise<TurnState> =>
    (
      await ledger.update(
        scope.key,
        (draft) => draft.findCall(call.id) && finishAttempt(draft, call.id, number, outcome, tool.retry),
      )
    ).state;

  // A process that was frozen after its claim may find that the call has been given up on.
  const isLate = performance.now() - attempt.claimedAt > callLeaseMs / 2;
  if (isLate && (await renewCallLease(database, call.id, number)) === 'lost')
    return ledger.read(scope.key, { fresh: true });
  if (call.effect === 'mutating') reportClaim(attempt.sequence);

  const { signal, release } = supervise(scope, attempt);
  const running = invoke(scope, attempt, signal);
  const abandoned = abandonAfterAbort(signal, call.effect === 'mutating' ? abortGraceMs : 0);
  try {
    const outcome = await Promise.race([running, abandoned.outcome]);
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

async function invoke(scope: Scope, { call, tool, number }: Attempt, signal: AbortSignal): Promise<Outcome> {
  try {
    const value = await streamProgress(scope, { callId: call.id, attempt: number }, (progress) =>
      tool.run(structuredClone(call.input), { ...toolContext(scope, call.id, signal), progress }),
    );
    return { kind: 'returned', result: toCallResult(value) };
  } catch (error) {
    if (signal.reason instanceof Interrupted) {
      const { cause, message } = signal.reason;
      if (error instanceof Stopped)
        return { kind: 'stopped', cause, reason: `${message}, and it stopped. ${error.message}`.trim() };
      return { kind: 'unknown', cause, reason: message };
    }
    const message = describeFailure(error);
    return error instanceof OutcomeUnknown ? { kind: 'unknown', reason: message } : { kind: 'threw', message };
  }
}

/** Renews the lease until it is released, and aborts the signal when the tool should stop. */
function supervise({ services }: Scope, { call, tool, number }: Attempt): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const interrupt = (cause: Interruption, reason: string): void => controller.abort(new Interrupted(cause, reason));
  const onStopping = (): void => interrupt('worker-lost', 'its worker was shut down while it ran');
  services.stopping.addEventListener('abort', onStopping);
  const timeout = setTimeout(() => interrupt('timeout', `it timed out after ${tool.timeout / 1000} s`), tool.timeout);
  let isReleased = false;
  const renewal = setTimeout(async () => {
    // A database that cannot be reached is no reason to stop: nobody else can claim the call meanwhile either.
    const lease = await renewCallLease(services.database, call.id, number).catch(() => 'held');
    if (isReleased) return;
    if (lease === 'ending') interrupt('cancel', 'its turn was cancelled while it ran');
    if (lease === 'lost') interrupt('worker-lost', 'its worker lost its lease');
    renewal.refresh();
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
      const { cause, message }: Interrupted = signal.reason;
      timer = setTimeout(() => resolve({ kind: 'unknown', cause, reason: message }), graceMs);
    });
  });
  return { outcome, cancel: () => clearTimeout(timer) };
}
