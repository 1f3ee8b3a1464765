import { type ActivityOptions, startChild } from '@temporalio/workflow';
import { type Plan, type RecordedTurn, type Task, workflowType } from '../core/ledger/records/protocol.js';
import { activities, loneStepOptions } from './activities.js';
import { onHost } from './host.js';
import type { KnownTurn } from './known-turn.js';
import { summariseTask } from './summaries.js';

const firstBackoffMs = 1000;
const maxBackoffMs = 60_000;

/** Starts the activities that the turn's plan calls for, each once, and feeds their answers back. */
export class Tasks {
  /** How many have come back. The workflow wakes when this changes. */
  finished = 0;
  private readonly running = new Map<string, Task>();
  /** Tasks that came back having changed nothing, as when a worker's clock is behind. They wait before another try. */
  private readonly backoffs = new Map<string, { until: number; delay: number; sequence: number }>();

  private readonly subAgents = new Set<string>();

  constructor(private readonly known: KnownTurn) {}

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  get isStepRunning(): boolean {
    return [...this.running.values()].some(({ kind }) => kind === 'step');
  }

  /** Starts what is due, and returns when the next task will be. */
  startDue(isUnaware: boolean): number {
    const { tasks, sequence } = this.known.plan;
    for (const [key, backoff] of this.backoffs) if (backoff.sequence !== sequence) this.backoffs.delete(key);
    for (const turnId of this.known.plan.subAgents ?? []) this.startSubAgent(turnId);
    let next = Infinity;
    for (const task of tasks) {
      const key = task.kind === 'step' ? `step ${task.step}` : task.callId;
      // An activity that reads inline takes the later steps itself, and a second would pay for each request again.
      if (this.running.has(key) || (task.kind === 'step' && this.isStepRunning)) continue;
      const at = Math.max(task.at ?? 0, this.backoffs.get(key)?.until ?? 0);
      if (at <= Date.now()) void this.run(key, task, isUnaware);
      else next = Math.min(next, at);
    }
    return next;
  }

  /**
   * Starts a sub-agent's workflow, and does not await it. Its end reaches this workflow as a wake signal, so nothing is
   * lost when this run continues as new. Temporal must not close the child with its parent, because the ledger has to
   * settle the child's calls first.
   */
  private startSubAgent(turnId: string): void {
    if (this.subAgents.has(turnId)) return;
    this.subAgents.add(turnId);
    const argument: RecordedTurn = { $recorded: { turnId } };
    // The start fails if an earlier run has started the child. After any other failure, the sweeper starts it.
    startChild(workflowType, {
      workflowId: turnId,
      args: [argument],
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      parentClosePolicy: 'ABANDON',
    }).catch(() => undefined);
  }

  private async run(key: string, task: Task, isUnaware: boolean): Promise<void> {
    const { sequence } = this.known.plan;
    this.running.set(key, task);
    let hasWaited = false;
    const onFallback = (): void => {
      hasWaited = true;
    };
    const started = onHost(this.known.plan.hostQueue, (options) => this.start(task, options, isUnaware), onFallback);
    // Only an operator can make an activity fail for good. Asking again is safe, and losing the turn is not.
    const plan = await started.catch(() => undefined);
    if (plan !== undefined) this.known.absorb(plan);
    if (this.known.plan.sequence === sequence && !(hasWaited && plan)) {
      const delay = Math.min(2 * (this.backoffs.get(key)?.delay ?? firstBackoffMs / 2), maxBackoffMs);
      this.backoffs.set(key, { until: Date.now() + delay, delay, sequence });
    }
    this.running.delete(key);
    this.finished++;
  }

  private start(task: Task, options: ActivityOptions, isUnaware: boolean): Promise<Plan> {
    const turn = this.known.reference();
    const summarised = { ...options, summary: summariseTask(task) };
    if (task.kind === 'call')
      return activities.call.executeWithOptions(summarised, [
        { ...turn, isUnaware: isUnaware || undefined },
        task.callId,
      ]);
    const patience = this.known.plan.isStepAlone ? loneStepOptions : {};
    return activities.step.executeWithOptions({ ...summarised, ...patience }, [turn, task.step]);
  }
}
