import { withinTime } from '../../core/base/deadline.js';
import { describeError } from '../../core/base/errors.js';
import { redactStream } from '../../core/base/redact-stream.js';
import { shorten } from '../../core/base/text.js';
import type { Delta } from '../../core/ledger/records/deltas.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { DeltaBatcher } from '../turn/delta-batcher.js';
import { redactorOf } from '../turn/turn-redactor.js';

const progressBatchMs = 100;
const maxProgressCharacters = 4000;
const maxProgressPerWrite = 20;
/** After `slow` reports, only the latest of each second is kept. After `stop`, none is. */
const progressLimits = { slow: 1000, stop: 10_000 };
const lastProgressWaitMs = 1000;

/** Shows what a tool reports while it runs. A report that was made before the tool returned comes before its result. */
export async function streamProgress<Result>(
  { services, state }: ActiveTurn,
  { callId, attempt }: { callId: string; attempt: number },
  run: (progress: (text: string) => void) => Result | Promise<Result>,
): Promise<Result> {
  const pending: string[] = [];
  let [count, skipped, isOver] = [0, 0, false];
  const isSlow = (): boolean => count >= progressLimits.slow;
  const take = (): Delta[] => {
    const deltas = pending
      .splice(0)
      .map(
        (text, index): Delta => ({ type: 'progress', callId, text, skipped: (index === 0 && skipped) || undefined }),
      );
    count += deltas.length;
    skipped = 0;
    return deltas;
  };
  const source = { turnId: state.request.turnId, callId, attempt };
  const batcher = new DeltaBatcher(services.deltaLanes, source, {
    take,
    pauseMs: () => (isSlow() ? 1000 : progressBatchMs),
  });
  const reports = redactStream(redactorOf({ services, state }), (text) => {
    pending.push(shorten(text, maxProgressCharacters));
    skipped += pending.splice(0, pending.length - (isSlow() ? 1 : maxProgressPerWrite)).length;
    batcher.schedule();
  });
  try {
    return await run((text) => {
      if (!isOver && count < progressLimits.stop) reports.write(typeof text === 'string' ? text : describeError(text));
    });
  } finally {
    reports.end();
    isOver = true;
    if (count + pending.length > 0) await withinTime(lastProgressWaitMs, () => batcher.flush()).catch(() => undefined);
  }
}
