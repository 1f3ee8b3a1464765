import { randomUUID } from 'node:crypto';
import { describeError } from '../../core/base/errors.js';
import { isWaiting } from '../../core/ledger/records/call-status.js';
import { startWindowMs } from '../../store/fleet/leases.js';
import type { Call } from '../calls/call-view.js';
import { type Attempt, runAttempt, type Work } from './attempt.js';
import type { CallFailure, ClaimAnswer, Standing } from './claims.js';
import { type Caller, insist, sendOnce } from './requests.js';

/** Under the 30 s after which many proxies drop a quiet request. */
const waitSeconds = 25;
/** After this many the function starts anyway, or a slow network would keep every one from starting. */
const maxConfirmations = 5;

/** A governed call did not complete. `ran` says whether it had any effect. */
export class CallError extends Error {
  override readonly name = 'CallError';
  /** The code of the call's result, such as `rejected` or `in_doubt`, or else of its turn. */
  readonly code: string;
  readonly ran: boolean | 'unknown';

  constructor(
    { code, message, ran }: CallFailure,
    readonly call?: Call,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.code = code;
    this.ran = ran;
  }
}

export interface Watching {
  signal?: AbortSignal;
  onWait?: (call: Call) => void;
  /** Told of the call at each answer. */
  onSeen?: (call: Call) => void;
  /** Whether its caller can find the call again after giving up. */
  mayReturn: boolean;
}

/** Takes a submitted call to its end: claims it, runs it and reports, as often as the ledger lets it start. */
export async function runCall(caller: Caller, work: Work, watching: Watching): Promise<unknown> {
  let last: Attempt | undefined;
  for (;;) {
    const claimId = randomUUID();
    const answer = await awaitClaim(caller, claimId, watching).catch(async (error: unknown) => {
      // The claim may have been committed as the wait was cut off.
      const outcome = { type: 'unstarted', withdraw: !watching.mayReturn } as const;
      const giveUp = { claimId, requestedBy: caller.requestedBy, outcome, wait: 0 };
      await sendOnce((request) => caller.claims.report(caller.turnId, giveUp, request)).catch(() => undefined);
      throw error;
    });
    if (answer.state === 'done') return conclude(answer, last);
    if (answer.state === 'lapsed') {
      const unstarted = { claimId, requestedBy: caller.requestedBy, outcome: { type: 'unstarted' } } as const;
      await insist((request) => caller.claims.report(caller.turnId, unstarted, request));
      continue;
    }
    last = await runAttempt(caller, claimId, answer, work, watching.signal);
    const standing = await last.reported.catch((cause: unknown) => {
      const message = `The call was started, but its outcome could not be reported: ${describeError(cause)}`;
      const ran = last?.end?.hasReturned ? true : 'unknown';
      throw new CallError({ code: 'in_doubt', message, ran }, answer.call, { cause });
    });
    if (standing.state === 'done') return conclude(standing, last);
    // The report is stored, and only a worker is lacking. A call that is ready again must be run again.
    if (last.end?.hasReturned && isStillOwn(standing.call, last)) return last.end.value;
  }
}

async function awaitClaim(
  { claims, turnId, requestedBy }: Caller,
  claimId: string,
  { signal, onWait, onSeen }: Watching,
): Promise<Exclude<ClaimAnswer, { state: 'wait' }>> {
  let knownStatus: string | undefined;
  for (let confirmations = 0; ; ) {
    const askedAt = performance.now();
    const options = { claimId, requestedBy, knownStatus, wait: waitSeconds };
    const answer = await insist((request) => claims.claim(turnId, options, request), signal);
    if (answer.call !== undefined) onSeen?.(answer.call);
    if (answer.state === 'done') return answer;
    signal?.throwIfAborted();
    if (answer.state === 'wait') {
      if (answer.call && answer.call.status !== knownStatus && isWaiting(answer.call.status)) onWait?.(answer.call);
      knownStatus = answer.call?.status;
      continue;
    }
    // An answer that was slow may be about a claim that has since lapsed, so it is asked for again.
    const isFresh = performance.now() - askedAt <= startWindowMs;
    if (answer.state === 'lapsed' || isFresh || ++confirmations > maxConfirmations) return answer;
  }
}

function isStillOwn(call: Call | undefined, { number }: Attempt): boolean {
  return call?.attempts === number && (call.status === 'running' || call.status === 'in-doubt');
}

/** The process that ran the function gets the function's own value or error. Any other gets what was stored. */
function conclude({ call, value, error }: Extract<Standing, { state: 'done' }>, last: Attempt | undefined): unknown {
  const end = last?.number === call?.attempts ? last?.end : undefined;
  if (end?.hasReturned) return end.value;
  if (error === undefined) return value;
  throw end?.isFailure && call?.status === 'failed'
    ? end.error
    : new CallError(error, call, end && { cause: end.error });
}
