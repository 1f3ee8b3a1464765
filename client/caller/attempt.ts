import { setTimeout as sleep } from 'node:timers/promises';
import { abortGraceMs } from '../../core/base/deadline.js';
import { describeError, describeFailure } from '../../core/base/errors.js';
import { createRedactor } from '../../core/base/redact.js';
import { Interrupted } from '../../core/define/interrupted.js';
import { redactOutcome, toCallResult, toFailure } from '../../core/define/tool-result.js';
import type { Outcome } from '../../core/ledger/call/attempts.js';
import { wholeValueOf } from '../../core/ledger/call/output-window.js';
import { type Report, reportSchema } from '../../core/ledger/records/handoff.js';
import { secretsOfEnvironment } from '../../stack/secrets.js';
import type { Call } from '../calls/call-view.js';
import type { ClaimAnswer, Standing } from './claims.js';
import { type Caller, codeOf, insist, isTooLarge, sendOnce } from './requests.js';

/** What the HTTP API takes, with room to spare. A server may drop a larger request before it can say why. */
const maxReportMebibytes = 23;

export interface CallerContext {
  /** Aborted when the tool's `timeout` is up, the call's turn is cancelled, or your own signal is. */
  signal: AbortSignal;
  /** The same for every attempt at the call. Pass it to a target that honours one. */
  idempotencyKey: string;
  call: Call;
}

export type Work = (input: unknown, context: CallerContext) => unknown;

/** `isFailure`: the function threw of its own accord. */
type End =
  | { hasReturned: true; value: unknown; isFailure?: undefined }
  | { hasReturned?: undefined; error: unknown; isFailure: boolean };

export interface Attempt {
  readonly number: number;
  /** Set when the function ends, which may be after it has been given up on. */
  readonly end?: End;
  readonly reported: Promise<Standing>;
}

/** Runs the function under its lease, until it ends or is given up on, and begins to report. */
export async function runAttempt(
  caller: Caller,
  claimId: string,
  { call, timeoutMs, renewEveryMs }: Extract<ClaimAnswer, { state: 'run' }>,
  work: Work,
  given: AbortSignal | undefined,
): Promise<Attempt> {
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (cause: Interrupted['cause'], reason: string): void =>
    controller.abort(new Interrupted(cause, reason));
  const over = new AbortController();
  const timeout = setTimeout(() => interrupt('timeout', `it timed out after ${timeoutMs / 1000} s`), timeoutMs);
  given?.addEventListener('abort', () => interrupt('cancel', 'its caller gave up while it ran'), {
    signal: over.signal,
  });
  void keepLease(caller, claimId, renewEveryMs, over.signal, interrupt);

  let end: End | undefined;
  const abandoned = abandonAfterAbort(signal, over.signal);
  const running = (async (): Promise<Outcome> => {
    try {
      const value = await work(structuredClone(call.input), { signal, idempotencyKey: call.id, call });
      end = { hasReturned: true, value };
      // Storing a response reads its body, which the function's own caller has yet to.
      return {
        kind: 'returned',
        result: await toCallResult(value instanceof Response && !value.bodyUsed ? value.clone() : value),
      };
    } catch (error) {
      const outcome =
        signal.reason instanceof Interrupted
          ? signal.reason.toOutcome(error)
          : toFailure(error, { meta: {} }, call.effect);
      end = { error, isFailure: outcome.kind === 'threw' || outcome.kind === 'returned' };
      return outcome;
    }
  })();
  const first = await Promise.race([running, abandoned]);
  clearTimeout(timeout);
  const reported = sendOutcome(caller, claimId, first).finally(() => over.abort());
  // A late result ends the doubt that this report raises.
  Promise.all([running, reported])
    .then(([late]) => (late === first ? undefined : sendOutcome(caller, claimId, late)))
    .catch((error) => process.emitWarning(`The outcome of call ${call.id} was not reported: ${describeError(error)}`));
  return {
    number: call.attempts,
    reported,
    get end() {
      return end;
    },
  };
}

async function keepLease(
  { claims, turnId, requestedBy }: Caller,
  claimId: string,
  everyMs: number,
  over: AbortSignal,
  interrupt: (cause: Interrupted['cause'], reason: string) => void,
): Promise<void> {
  while (await sleep(everyMs, true, { signal: over }).catch(() => false)) {
    // A ledger that cannot be reached is no reason to stop: the result is the best way to settle any doubt.
    const answer = await sendOnce((request) => claims.renew(turnId, { claimId, requestedBy }, request)).catch(
      () => undefined,
    );
    if (over.aborted) return;
    if (answer?.lease === 'ending') interrupt('cancel', 'its turn was cancelled while it ran');
    if (answer?.lease === 'lost') interrupt(undefined, 'its caller lost its lease');
  }
}

function abandonAfterAbort(signal: AbortSignal, over: AbortSignal): Promise<Outcome> {
  return new Promise((resolve) =>
    signal.addEventListener('abort', () => {
      const interrupted: Interrupted = signal.reason;
      sleep(abortGraceMs, undefined, { signal: over }).then(
        () => resolve(interrupted.toOutcome()),
        () => undefined,
      );
    }),
  );
}

async function sendOutcome(
  { claims, turnId, requestedBy }: Caller,
  claimId: string,
  ended: Outcome,
): Promise<Standing> {
  const send = (outcome: Report): Promise<Standing> =>
    insist((request) => claims.report(turnId, { claimId, requestedBy, outcome }, request));
  const unstorable = (why: string): Promise<Standing> =>
    send({ type: 'failed', ran: true, message: `The call ran, but its result cannot be stored: ${why}` });
  // A worker masks its own secrets and the config's, and cannot know those of this process.
  const report = toReport(redactOutcome(createRedactor(secretsOfEnvironment(process.env)), ended));
  if (Buffer.byteLength(JSON.stringify(report)) > maxReportMebibytes * 1024 * 1024)
    return unstorable(`it is larger than ${maxReportMebibytes} MiB`);
  return send(report).catch((error: unknown) => {
    const isRefused = report.type === 'returned' && (isTooLarge(error) || codeOf(error) === 'invalid_argument');
    return isRefused ? unstorable(describeFailure(error)) : Promise.reject(error);
  });
}

function toReport(outcome: Outcome): Report {
  if (outcome.kind === 'threw') return { type: 'threw', message: outcome.message };
  if (outcome.kind !== 'returned') {
    const cause = outcome.cause === 'worker-lost' ? undefined : outcome.cause;
    return reportSchema.parse({ type: outcome.kind, message: outcome.reason, cause });
  }
  const { result } = outcome;
  return result.type === 'error'
    ? reportSchema.parse({ type: 'failed', message: result.error, code: result.code, ran: result.ran })
    : { type: 'returned', value: wholeValueOf(result, undefined) };
}
