import type { Interruption, Outcome } from '../ledger/call/attempts.js';
import { Stopped } from './tool-errors.js';

/** The reason that a tool's signal is aborted with, in a worker or in the tool's caller. */
export class Interrupted extends Error {
  override readonly name = 'AbortError';

  constructor(
    /** A caller that has lost its lease gives none. */
    override readonly cause: Interruption | undefined,
    reason: string,
  ) {
    super(reason);
  }

  /** How the attempt ended, given what the tool then threw. Only `Stopped` confirms that it will do no more. */
  toOutcome(thrown?: unknown): Outcome {
    const { cause, message } = this;
    if (!(thrown instanceof Stopped)) return { kind: 'unknown', cause, reason: message };
    const reason = `${message}, and it stopped. ${thrown.message}`.trim();
    return { kind: 'stopped', cause: cause ?? 'cancel', reason };
  }
}
