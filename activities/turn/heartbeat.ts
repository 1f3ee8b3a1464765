import { Context } from '@temporalio/activity';

/**
 * A worker may stall for this long, as when a tool blocks it, before Temporal gives up on its activities and their model
 * requests are paid for again. Temporal Cloud bills each beat, so they are as far apart as that allows.
 */
const maxStallMs = 8000;
const lookEveryMs = 1000;

/** Tells Temporal that one try at an activity is alive. Each beat carries `seen`, which Temporal hands to the next try. */
export class Heartbeat {
  /** The highest event number seen. */
  seen: number;
  readonly startedAt = performance.now();
  private readonly context = Context.current();
  private readonly timer = setInterval(
    () => this.beat(),
    Math.max((this.context.info.heartbeatTimeoutMs ?? 0) - maxStallMs, lookEveryMs),
  );

  constructor(
    readonly turnId: string,
    seenByWorkflow: number,
    private readonly onStop: () => void,
  ) {
    const details: unknown = this.context.info.heartbeatDetails;
    this.seen = Math.max(seenByWorkflow, typeof details === 'number' ? details : 0);
  }

  note(sequence: number): void {
    this.seen = sequence;
  }

  /** Sends a claim's event number at once, so that the next try notices if the database has forgotten the claim. */
  reportClaim(sequence: number): void {
    this.note(sequence);
    this.beat();
  }

  beat(): void {
    this.context.heartbeat(this.seen);
  }

  stop(): void {
    clearInterval(this.timer);
    this.onStop();
  }
}

/**
 * A worker's heartbeats. Only the answer to a beat tells an activity that its workflow has closed, which is what stops
 * the model request of a cancelled turn. So an activity whose turn has ended beats each second.
 */
export class Heartbeats {
  private readonly live = new Set<Heartbeat>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly filterOpen: (turnIds: string[]) => Promise<{ id: string }[]>) {}

  start(turnId: string, seenByWorkflow: number): Heartbeat {
    const heartbeat = new Heartbeat(turnId, seenByWorkflow, () => this.live.delete(heartbeat));
    this.live.add(heartbeat);
    this.timer ??= setTimeout(() => this.look(), lookEveryMs).unref();
    return heartbeat;
  }

  private async look(): Promise<void> {
    const long = [...this.live].filter(({ startedAt }) => performance.now() - startedAt > lookEveryMs / 2);
    const turnIds = long.map(({ turnId }) => turnId);
    const open = long.length === 0 ? [] : await this.filterOpen(turnIds).catch(() => []);
    const openIds = new Set(open.map(({ id }) => id));
    for (const heartbeat of long) if (this.live.has(heartbeat) && !openIds.has(heartbeat.turnId)) heartbeat.beat();
    this.timer = this.live.size === 0 ? undefined : setTimeout(() => this.look(), lookEveryMs).unref();
  }
}
