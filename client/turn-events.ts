import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { CountersignError, quote } from '../core/errors.js';
import type { EventRecord, EventType } from '../core/events.js';
import { optionsSchema, parseOptions } from '../core/options.js';
import { formatInstant } from '../core/time.js';
import { isOpen } from '../core/turn.js';
import { readEvents } from '../store/events.js';
import type { Backend } from './backend.js';
import { withoutUndefined } from './call-view.js';
import { followTurn, ignoreOutage, outagePauseMs } from './follow.js';

export interface TurnEvent {
  /** Opaque. Pass it as `after` to go on from here. */
  cursor: string;
  type: EventType;
  at: string;
  callId?: string;
  by?: string;
  /** Depends on the type. An event about a call has its `tool`, `status` and `inputHash`. */
  data: Readonly<Record<string, unknown>>;
}

export interface EventsOptions {
  after?: string;
  signal?: AbortSignal;
}

const pageSize = 200;
const eventsSchema = optionsSchema({ after: z.string().optional(), signal: z.instanceof(AbortSignal).optional() });

/** Every event of a turn after a cursor, with no gap and no repeat, until the turn has ended. */
export async function* streamEvents(
  backend: Backend,
  turnId: string,
  options: EventsOptions,
): AsyncGenerator<TurnEvent> {
  const { after, signal } = parseOptions(eventsSchema, options, 'events');
  let sequence = parseCursor(after);
  for await (const { turn } of followTurn(backend, turnId, signal)) {
    // Waiting for a cursor of some other turn would skip this one's events without a word.
    if (sequence > turn.sequence) throw notACursor(String(sequence));
    while (sequence < turn.sequence) {
      const events = await readEvents(backend.database, turnId, sequence, pageSize).catch(ignoreOutage);
      if (events?.length === 0) break;
      if (events === undefined) await sleep(outagePauseMs);
      for (const event of events ?? []) {
        sequence = event.sequence;
        yield toTurnEvent(event);
      }
      signal?.throwIfAborted();
    }
    if (!isOpen(turn.status)) return;
  }
}

function parseCursor(cursor: string | undefined): number {
  if (cursor === undefined) return 0;
  if (/^\d{1,9}$/.test(cursor)) return Number(cursor);
  throw notACursor(cursor);
}

function notACursor(cursor: string): CountersignError {
  return new CountersignError(
    'invalid_argument',
    `${quote(cursor)} is not a cursor. Pass the cursor of an event of this turn.`,
  );
}

function toTurnEvent({ sequence, type, at, callId, by, facts, content }: EventRecord): TurnEvent {
  return withoutUndefined({
    cursor: String(sequence),
    type,
    at: formatInstant(at),
    callId,
    by,
    data: { ...facts, ...content },
  });
}
