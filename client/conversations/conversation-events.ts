import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { CountersignError, notFound, quote } from '../../core/base/errors.js';
import { parseOptions } from '../../core/base/options.js';
import type { StreamPlace } from '../../core/ledger/records/deltas.js';
import { isOpen } from '../../core/ledger/records/turn.js';
import type { Backend } from '../../stack/backend.js';
import { type Head, type Heads, newHeadsPerRead, readHeads } from '../../store/conversations/heads.js';
import { cursorPattern, parseCursor } from '../turns/cursor.js';
import type { TurnEvent } from '../turns/event-types.js';
import { ignoreOutage, outagePauseMs } from '../turns/follow.js';
import { Listener } from '../turns/listener.js';
import { type EventsOptions, eventsSchema } from '../turns/turn-events.js';
import { findConversation, type Handle } from './conversation-changes.js';

/** An event of one of a conversation's turns. Its `cursor` is a place in the conversation's stream. */
export type ConversationEvent = TurnEvent & { turnId: string };

/** Each turn that is followed lengthens the cursor, so beyond this many one that has ended is let go, unless it is the last. */
const maxFollowedForRetry = 100;

/** A turn that may have more to tell. */
interface Followed {
  cursor: string;
  listener: Listener;
  place: StreamPlace;
  /** How it stood when it was last read to its end. */
  read?: Head;
}

/**
 * Several turns of a conversation can be open at once, and no number orders their events. So a place in its stream is
 * the position of the last turn that was reached, with the cursor of each turn up to there that may have more to tell.
 */
export class ConversationPlace {
  private reached: number;
  private readonly followed = new Map<number, Followed>();

  constructor(
    private readonly backend: Backend,
    private readonly conversationId: string,
    private readonly after = '0',
  ) {
    const [reached = '', ...turns] = after.split('_');
    if (!/^\d{1,9}$/.test(reached)) throw this.notACursor();
    this.reached = Number(reached);
    for (const turn of turns) {
      const [, position, cursor = ''] = /^(\d{1,9})-(.*)$/.exec(turn) ?? [];
      if (!cursorPattern.test(cursor) || Number(position) > this.reached) throw this.notACursor();
      this.follow(Number(position), cursor);
    }
  }

  /** Throws for a cursor that is ahead of the conversation, since waiting for it would skip events without a word. */
  async look(): Promise<Heads> {
    const { database } = await this.backend.ready();
    const heads = await readHeads(database, this.conversationId, [...this.followed.keys()], this.reached);
    if (heads === undefined) throw notFound('conversation', this.conversationId);
    const isAhead = ({ position, sequence }: Head): boolean =>
      (this.followed.get(position)?.place.sequence ?? 0) > sequence;
    if (this.reached > heads.lastPosition || heads.turns.some(isAhead)) throw this.notACursor();
    return heads;
  }

  /** Gives all that has happened up to one moment, and then waits for more. */
  async *advance(signal: AbortSignal | undefined): AsyncGenerator<ConversationEvent> {
    const { turns, lastPosition } = await this.look();
    const hasMore = turns.filter(({ position }) => position > this.reached).length === newHeadsPerRead;
    const lastWithModel = turns.findLast(({ hasModel }) => hasModel);
    // A turn that is no longer listed has been cleared away.
    const listed = new Set(turns.map(({ position }) => position));
    for (const position of this.followed.keys()) if (!listed.has(position)) this.followed.delete(position);
    for (const head of turns) {
      this.reached = Math.max(this.reached, head.position);
      yield* this.read(head, this.followed.get(head.position) ?? this.follow(head.position, '0'));
      const mayBeRetried =
        head.status === 'failed' &&
        (head.hasModel ? head === lastWithModel : this.followed.size <= maxFollowedForRetry);
      // After a turn's end, its doubt may be settled, and its last hook may fail.
      const mayTellMore =
        head.position === lastPosition || (head.hasDoubt && this.followed.size <= maxFollowedForRetry);
      if (!isOpen(head.status) && !mayBeRetried && !mayTellMore) this.followed.delete(head.position);
    }
    if (!hasMore) await this.awaitChange(lastPosition, signal);
  }

  // It stops at the head. A later event might follow from one of another turn that has not been given yet.
  private async *read(head: Head, turn: Followed): AsyncGenerator<ConversationEvent> {
    let hasMore = turn.read?.sequence !== head.sequence || turn.read.lastDelta !== head.lastDelta;
    while (hasMore) {
      const page = await this.backend.feed.read(head.id, turn.place);
      const entries = page?.entries.filter(({ sequence }) => sequence <= head.sequence) ?? [];
      for (const entry of entries) {
        for (const event of turn.listener.take(entry)) {
          turn.cursor = event.cursor;
          yield { ...event, turnId: head.id, cursor: this.format() };
        }
        turn.place = { sequence: entry.sequence, number: entry.number };
      }
      hasMore = page?.hasMore === true && entries.length === page.entries.length;
    }
    turn.read = head;
  }

  private async awaitChange(lastPosition: number, signal: AbortSignal | undefined): Promise<void> {
    const { watcher } = this.backend;
    const woken = new AbortController();
    const wake = (): void => woken.abort();
    setMaxListeners(this.followed.size + 1, woken.signal);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', wake);
    const heads = [...this.followed.values()].flatMap(({ read }) => read ?? []);
    await Promise.race([
      watcher.grown(this.conversationId, lastPosition, woken.signal),
      ...heads.map(({ id, sequence, lastDelta }) => watcher.changed(id, sequence, woken.signal, lastDelta)),
    ]).finally(() => {
      signal?.removeEventListener('abort', wake);
      wake();
    });
  }

  private follow(position: number, cursor: string): Followed {
    const place = parseCursor(cursor);
    const followed = { cursor, place, listener: new Listener(place) };
    this.followed.set(position, followed);
    return followed;
  }

  private format(): string {
    return [this.reached, ...[...this.followed].map(([position, { cursor }]) => `${position}-${cursor}`)].join('_');
  }

  private notACursor(): CountersignError {
    const message = `${quote(this.after)} is not a cursor. Pass the cursor of an event from this conversation's stream.`;
    return new CountersignError('invalid_argument', message);
  }
}

/** The events of a conversation's turns after a cursor, with no gap and no repeat, until the signal aborts. */
export async function* streamConversation(handle: Handle, options: EventsOptions): AsyncGenerator<ConversationEvent> {
  const { after, signal } = parseOptions(eventsSchema, options, 'events');
  const place = new ConversationPlace(handle.backend, handle.id, after);
  for (let isFound = false; ; ) {
    signal?.throwIfAborted();
    try {
      if (!isFound) await findConversation(handle);
      isFound = true;
      for await (const event of place.advance(signal)) {
        signal?.throwIfAborted();
        yield event;
      }
    } catch (error) {
      ignoreOutage(error);
      await sleep(outagePauseMs);
    }
  }
}
