import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../../client/calls/call-view.js';
import type { Client } from '../../client/client.js';
import type { TurnEvent } from '../../client/turns/event-types.js';
import { ignoreOutage } from '../../client/turns/follow.js';
import type { Turn } from '../../client/turns/turn.js';
import { isWaiting } from '../../core/ledger/records/call-status.js';
import { note } from '../terminal/output.js';
import { safeLine } from '../terminal/safe-text.js';
import type { Approver } from './approver.js';
import type { Progress } from './progress.js';

interface Following {
  client: Client;
  turn: Turn;
  approver: Approver;
  progress: Pick<Progress, 'show'>;
  keepServed(): Promise<void>;
  signal: AbortSignal;
}

const lookEveryMs = 1000;

/** Shows a turn's progress and attends to its waiting calls, until it ends or the signal aborts. */
export async function follow(following: Following): Promise<void> {
  const ended = new AbortController();
  const signal = AbortSignal.any([following.signal, ended.signal]);
  const tasks = [showEvents, showNotices].map((task) => task({ ...following, signal }));
  try {
    await Promise.race(tasks);
  } catch (error) {
    if (!following.signal.aborted) throw error;
  } finally {
    ended.abort();
    await Promise.allSettled(tasks);
  }
}

async function showEvents(following: Following): Promise<void> {
  const { client, turn, approver, progress, signal } = following;
  const shown = new Map<string, string>();
  for await (const event of turn.events({ signal })) {
    progress.show(event);
    const { callId, type } = event;
    const data: Readonly<Record<string, unknown>> = event.data;
    const changesStatus =
      type === `call.${data.status}` ||
      type === 'call.edited' ||
      type === 'call.adopted' ||
      type.startsWith('sub-agent.');
    if (callId === undefined || !changesStatus) continue;
    if (!isWaiting(data.status as Call['status'])) {
      shown.delete(callId);
      continue;
    }
    // The event may be old, so what is shown and asked about is the call as it stands.
    const call = await readCall(client, callId, signal);
    // This turn does not wait for a call that has moved to the background, and would end during the question.
    if (call.madeIn === turn.id) continue;
    if (call.status !== data.status || shown.get(callId) === stateOf(call)) continue;
    shown.set(callId, stateOf(call));
    await approver.attend(call, (asking) => untilChanged(following, call, event, AbortSignal.any([signal, asking])));
    signal.throwIfAborted();
  }
}

/** Resolves when the call no longer waits as it was shown, or the signal aborts. */
async function untilChanged(
  { client, turn }: Following,
  call: Call,
  { cursor }: TurnEvent,
  signal: AbortSignal,
): Promise<void> {
  try {
    for await (const { callId } of turn.events({ after: cursor, signal })) {
      if (callId === call.id && stateOf(await readCall(client, callId, signal)) !== stateOf(call)) return;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

async function showNotices({ turn, keepServed, signal }: Following): Promise<void> {
  for (let last: string | undefined; ; await sleep(lookEveryMs, undefined, { signal })) {
    const notice = await keepServed()
      .then(async () => (await turn.describe()).notice)
      .catch((error) => ignoreOutage(error) ?? `The turn is safe, and waits for the servers. ${error.message}`);
    if (notice !== undefined && notice !== last && !signal.aborted) note(safeLine(notice));
    last = notice;
  }
}

async function readCall(client: Client, callId: string, signal: AbortSignal): Promise<Call> {
  for (; ; await sleep(lookEveryMs, undefined, { signal })) {
    const call = await client.call(callId).catch(ignoreOutage);
    if (call !== undefined) return call;
  }
}

// A call's next question differs from its last only in the number of attempts.
function stateOf({ status, inputHash, attempts }: Call): string {
  return `${status} ${inputHash} ${attempts}`;
}
