import { Context } from '@temporalio/activity';
import type { Agent } from '../core/agent.js';
import type { CallRecord } from '../core/call.js';
import type { TurnState } from '../core/ledger/draft.js';
import { frontier, openCalls } from '../core/ledger/plan.js';
import { limits } from '../core/limits.js';
import type { TurnKey } from '../store/ledger.js';
import { advanceCall } from './call.js';
import { noteSeen } from './heartbeat.js';
import { fireHooks } from './hooks.js';
import { findAgent } from './scope.js';
import type { Services } from './services.js';
import { takeStep } from './step.js';

/**
 * Takes a step and, for an agent with `inlineReads`, the reads and steps that follow it. Each is the same work, with
 * the same commits, as in an activity of its own, so the workflow can take over at any point.
 */
export async function takeSteps(services: Services, key: TurnKey, number: number): Promise<TurnState> {
  const { info, cancellationSignal } = Context.current();
  const startedAt = performance.now();
  let state = await takeStep(services, key, number);
  const agent = findAgent(services, state.request);
  // Waits for another worker are counted in an activity's attempts, so later steps must not inherit them.
  if (agent?.inlineReads === undefined || info.attempt > 1) return state;
  const until = startedAt + agent.inlineReads.maxTime;
  const mayGoOn = (): boolean => performance.now() < until && !services.draining.aborted && !cancellationSignal.aborted;

  for (let seen = key.seen ?? 0; state.turn.sequence > seen && mayGoOn(); ) {
    const { status, steps, sequence, retryAt } = state.turn;
    if (status !== 'running' || retryAt !== undefined) break;
    seen = sequence;
    noteSeen(seen);
    state =
      openCalls(state).length > 0
        ? await runReads(services, { ...key, seen }, agent, state, mayGoOn)
        : await takeStep(services, { ...key, seen }, steps + 1);
  }
  return state;
}

/** Runs a step's calls for as long as all that are left are plain reads. */
async function runReads(
  services: Services,
  key: TurnKey,
  agent: Agent,
  known: TurnState,
  mayGoOn: () => boolean,
): Promise<TurnState> {
  const started = new Set<string>();
  const running = new Map<string, Promise<unknown>>();
  const isInHand = (call: CallRecord): boolean =>
    started.has(call.id) ? running.has(call.id) : isPlainRead(agent, call);
  try {
    for (let state = known; ; state = await services.ledger.read(key)) {
      await fireHooks(services, state);
      const open = openCalls(state);
      if (open.length === 0 || !open.every(isInHand) || !mayGoOn()) break;
      for (const { id } of frontier(open).slice(0, limits.parallelCalls)) {
        if (started.has(id)) continue;
        started.add(id);
        const read = advanceCall(services, key, id).then(() => running.delete(id));
        // It may fail while nothing awaits it, and is awaited again below.
        read.catch(() => undefined);
        running.set(id, read);
      }
      if (running.size > 0) await Promise.race(running.values());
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

function isPlainRead({ tools }: Agent, call: CallRecord): boolean {
  const isAllowedAtOnce = call.status === 'ready' && !call.waited && call.attempts === 0 && call.retryAt === undefined;
  const isAgentic = tools.some(({ name, agentic }) => name === call.tool && agentic !== undefined);
  return call.effect === 'read-only' && isAllowedAtOnce && !isAgentic;
}
