import { setTimeout as sleep } from 'node:timers/promises';
import { type Backoff, backoffMs } from '../../core/base/backoff.js';
import { withinTime } from '../../core/base/deadline.js';
import { describeError, quote } from '../../core/base/errors.js';
import { hashJson } from '../../core/base/hash.js';
import { limits } from '../../core/base/limits.js';
import { shorten } from '../../core/base/text.js';
import type { HookEvents, Hooks } from '../../core/define/hooks.js';
import type { Agent } from '../../core/define/types.js';
import type { TurnState } from '../../core/ledger/draft.js';
import { isOpen, isSetAside } from '../../core/ledger/records/turn.js';
import { reportCrashes, reportFailedHook } from '../../core/ledger/turn/lifecycle.js';
import { readEvents } from '../../store/audit/events.js';
import { moveHookCursor, skipHooks, takeHookCursor } from '../../store/ledger/hook-cursors.js';
import type { Services } from '../services.js';
import { findAgent } from '../turn/lineage.js';
import { conversationState } from '../turn/state.js';
import { buildContext } from '../turn/turn-context.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { runAt } from '../turn/whereabouts.js';
import { fireForEvent, type HookedTurn } from './hook-events.js';

/** A worker leases a turn's hook cursor for the agent's `hookTimeout` and this much more. */
const leaseMarginMs = 5000;
const leasePollMs = 100;
const eventsPerPage = 100;
/** The turn waits for its hooks, so one that keeps throwing is given up within seconds. */
const maxTries = 4;
const backoff: Backoff = { delay: 250, maxDelay: 1000 };

/**
 * Fires the hooks for every event of a turn so far, in order, whoever recorded it. They follow the ledger rather than
 * the code that writes to it, so no way of ending a call or a turn can miss them, and no crash can lose one.
 */
export async function fireHooks(services: Services, state: TurnState): Promise<void> {
  const { turnId } = state.request;
  const agent = findAgent(services, state.request);
  if (agent?.hooks === undefined || isSetAside(state.turn)) return;
  const { hookQueues: queue } = services;
  const work = (): Promise<void> => catchUp(services, agent, state);
  const done = (queue.get(turnId) ?? Promise.resolve()).then(work, work);
  queue.set(turnId, done);
  await done.finally(() => queue.get(turnId) === done && queue.delete(turnId));
}

/** Gives up the hooks that a turn is owed, when it is too late to set the turn aside. */
export async function abandonHooks(
  { database, ledger, logger }: Services,
  { request }: TurnState,
  deaths: number,
): Promise<void> {
  const { turnId } = request;
  const message = `${deaths} workers died while firing hooks of agent ${quote(request.agent)} for a turn that is over, so its remaining hooks were skipped.`;
  const { state } = await ledger.update({ turnId }, (draft) => reportCrashes(draft, message));
  await skipHooks(database, turnId, state.turn.sequence);
  logger.warn(message, { turnId });
}

/** Tries a hook again if it throws, within the agent's `hookTimeout`. If that fails, it says so on the record. */
export async function fireHook<Name extends keyof HookEvents>(
  { agent, context, services, state }: HookedTurn,
  name: Name,
  event: HookEvents[Name],
  occasion: number | string,
): Promise<void> {
  const hooks: Hooks = agent.hooks ?? {};
  const hook = hooks[name];
  if (hook === undefined) return;
  const { turnId } = context;

  const idempotencyKey = `hook_${hashJson([turnId, name, occasion])}`;
  const call = 'call' in event ? event.call : undefined;
  const deadline = performance.now() + agent.hookTimeout;
  for (let tries = 1, leftMs = agent.hookTimeout; ; tries++) {
    try {
      await runAt({ turnId, code: `the ${name} hook`, tool: call?.tool, callId: call?.id }, () =>
        withinTime(leftMs, (signal) =>
          hook(structuredClone(event), {
            ...context,
            state: conversationState(services, state.request),
            idempotencyKey,
            signal,
          }),
        ),
      );
      return;
    } catch (error) {
      const waitMs = backoffMs(tries - 1, backoff);
      leftMs = Math.floor(deadline - performance.now() - waitMs);
      if (tries === maxTries || leftMs <= 0) {
        const message = `The ${name} hook of agent ${quote(agent.name)} failed, and the turn went on: ${describeError(error)}`;
        const masked = redactorOf({ services, state }).text(message);
        services.logger.warn(masked, { workflowId: turnId });
        await services.ledger.insist({ turnId }, (draft) =>
          reportFailedHook(draft, name, idempotencyKey, shorten(masked, limits.reasonCharacters)),
        );
        return;
      }
      await sleep(waitMs);
    }
  }
}

async function catchUp(services: Services, agent: Agent, state: TurnState): Promise<void> {
  const { database, identity: holder, stopping } = services;
  const { turnId } = state.request;
  const { sequence } = state.turn;
  if ((state.hooksFiredThrough ?? 0) >= sequence) return;
  // Hooks are promised data that suits the agent's schema, so a turn that failed for its data fires none.
  const context = await buildContext(services, agent, state.request).catch(() => undefined);
  // An open turn is held until its data suits the schema again, and fires its hooks then.
  if (context === undefined && isOpen(state.turn.status)) return;
  const active = context && { services, agent, state, context };
  const leaseMs = agent.hookTimeout + leaseMarginMs;
  for (;;) {
    const from = await takeHookCursor(database, state.request, holder, leaseMs);
    const move = (fired: number, heldMs = leaseMs): Promise<boolean> =>
      moveHookCursor(database, { turnId, holder, fired, leaseMs: heldMs });
    const isDone = from !== undefined && (active === undefined || (await fireFrom(active, from, sequence, move)));
    if (isDone && (await move(sequence, 0))) break;
    await sleep(leasePollMs, undefined, { signal: stopping });
  }
  state.hooksFiredThrough = sequence;
}

/** Returns false if the cursor was lost on the way. */
async function fireFrom(
  active: HookedTurn,
  from: number,
  through: number,
  move: (fired: number) => Promise<boolean>,
): Promise<boolean> {
  const { database } = active.services;
  for (let after = from; after < through; after += eventsPerPage) {
    for (const event of await readEvents(
      database,
      active.context.turnId,
      after,
      Math.min(eventsPerPage, through - after),
    )) {
      const hasFired = await fireForEvent(active, event, (name, shown) => fireHook(active, name, shown, event.hash));
      if (hasFired && event.sequence < through && !(await move(event.sequence))) return false;
    }
  }
  return true;
}
