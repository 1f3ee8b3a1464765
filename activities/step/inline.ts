import { Context } from '@temporalio/activity';
import { limits } from '../../core/base/limits.js';
import type { Agent } from '../../core/define/types.js';
import type { TurnState } from '../../core/ledger/draft.js';
import { openCalls, unblockedCalls } from '../../core/ledger/open-calls.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { heartbeatTimeoutMs } from '../../core/ledger/records/protocol.js';
import type { TurnKey } from '../../store/ledger/ledger.js';
import { type Runner, runAttempt } from '../call/attempt.js';
import { advanceCall, claimWithStep } from '../call/call.js';
import { fireHooks } from '../hooks/hooks.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { findAgent } from '../turn/lineage.js';
import type { ModelServices } from './model-turn.js';
import { type Change, takeStep } from './step.js';

/**
 * Takes a step and, for an agent with `inlineReads`, the reads and steps that follow it. Each leaves the same events
 * as in an activity of its own, so the workflow can take over at any point.
 */
export async function takeSteps(
  services: ModelServices,
  key: TurnKey,
  number: number,
  runner: Runner,
): Promise<TurnState> {
  const state = await services.ledger.read(key);
  const agent = findAgent(services, state.request);
  const { info } = Context.current();
  // The time allowed for a handover is counted in the activity's tries, so later steps must not share an activity that
  // has been retried. One that another deploy has planned as a lone step would be missed too late to hold a lease.
  const mustBeAlone = info.attempt > 1 || (info.heartbeatTimeoutMs ?? 0) > heartbeatTimeoutMs;
  if (agent?.inlineReads === undefined || mustBeAlone) return takeStep(services, key, number);
  return new InlineRun(services, key, agent, runner, performance.now() + agent.inlineReads.maxTime).takeFrom(number);
}

class InlineRun {
  /** The reads of the last step, and those of them that have not come back. */
  private readonly started = new Set<string>();
  private readonly running = new Map<string, Promise<unknown>>();

  constructor(
    private readonly services: ModelServices,
    private key: TurnKey,
    private readonly agent: Agent,
    private readonly runner: Runner,
    private readonly until: number,
  ) {}

  async takeFrom(first: number): Promise<TurnState> {
    for (let number = first; ; ) {
      const taken = await takeStep(this.services, this.key, number, (active, change) => this.store(active, change));
      const state = await this.runReads(taken);
      const { status, steps, sequence, retryAt } = state.turn;
      const isStepDue = status === 'running' && retryAt === undefined && openCalls(state).length === 0;
      if (!isStepDue || sequence === this.key.seen || !this.mayGoOn()) return state;
      this.key = { ...this.key, seen: sequence };
      this.runner.heartbeat?.note(sequence);
      this.started.clear();
      number = steps + 1;
    }
  }

  private mayGoOn(): boolean {
    const isStopped = this.services.draining.aborted || Context.current().cancellationSignal.aborted;
    return !isStopped && performance.now() < this.until;
  }

  private async store(active: ActiveTurn, change: Change): Promise<TurnState> {
    const { state, attempts } = await claimWithStep(
      active,
      change,
      (open) => this.mayGoOn() && open.every((call) => isPlainRead(this.agent, call)),
    );
    for (const attempt of attempts) this.track(attempt.call.id, runAttempt(active, attempt, this.runner));
    return state;
  }

  /** Runs a step's calls for as long as all that are left are plain reads. */
  private async runReads(known: TurnState): Promise<TurnState> {
    const { services, key, started, running } = this;
    const isInHand = (call: CallRecord): boolean =>
      started.has(call.id) ? running.has(call.id) : isPlainRead(this.agent, call);
    try {
      for (let state = known; ; state = await services.ledger.read(key)) {
        await fireHooks(services, state);
        const open = openCalls(state);
        if (open.length === 0 || !open.every(isInHand) || !this.mayGoOn()) break;
        for (const { id } of unblockedCalls(open).slice(0, limits.parallelCalls))
          if (!started.has(id)) this.track(id, advanceCall(services, key, id, this.runner));
        await Promise.race(running.values());
      }
      // A slow read must not hold up what its siblings now need of the workflow: a timer, a person or another worker.
      if (running.size > 0 && openCalls(await services.ledger.read(key)).some(({ id }) => !running.has(id)))
        services.wake(key.turnId);
      await Promise.all(running.values());
    } finally {
      await Promise.allSettled(running.values());
    }
    return services.ledger.read(key);
  }

  private track(callId: string, work: Promise<unknown>): void {
    const read = work.then(() => this.running.delete(callId));
    // A read that fails stays in `running`, and throws when it is next awaited.
    read.catch(() => undefined);
    this.started.add(callId);
    this.running.set(callId, read);
  }
}

export function isPlainRead({ tools }: Agent, call: CallRecord): boolean {
  const isAllowedAtOnce = call.status === 'ready' && !call.waited && call.attempts === 0 && call.retryAt === undefined;
  const isAgentic = tools.some(({ name, agentic }) => name === call.tool && agentic !== undefined);
  return call.effect === 'read-only' && isAllowedAtOnce && !isAgentic && call.runsIn === undefined;
}
