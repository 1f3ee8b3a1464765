import type { Tool } from '../../core/define/types.js';

/** A tool that takes longer than this is slow, and no workflow waits for it. */
const quickToolMs = 100;

/**
 * The work that a worker's local activities have begun. It goes on when its activity has stopped waiting for it, and
 * Temporal then knows nothing of it. So this counts it against the worker's `concurrency`, and has a stopping worker
 * wait for it. A `name` is the same for local and ordinary tries at one piece of work.
 */
export class LocalWork {
  private readonly local = new Map<string, Promise<unknown>>();
  private ordinary = 0;
  private readonly waitingForRoom: (() => void)[] = [];
  private readonly slowTools = new WeakSet<Tool>();

  constructor(private readonly concurrency: number) {}

  /** Gives nothing if the work fails, or if the worker has no room for it. */
  async start<Value>(name: string, work: () => Promise<Value>): Promise<Value | undefined> {
    if (this.isFull || this.local.has(name)) return undefined;
    const running = work()
      .catch(() => undefined)
      .finally(() => {
        this.local.delete(name);
        this.offerRoom();
      });
    this.local.set(name, running);
    return running;
  }

  /** Runs an ordinary activity's work, once a local try at it has ended and, if it `waitsForRoom`, there is room. */
  async runOrdinary<Value>(name: string, waitsForRoom: boolean, work: () => Promise<Value>): Promise<Value> {
    await this.local.get(name);
    while (waitsForRoom && this.local.size > 0 && this.isFull)
      await new Promise<void>((resolve) => this.waitingForRoom.push(resolve));
    this.ordinary++;
    return work().finally(() => {
      this.ordinary--;
      this.offerRoom();
    });
  }

  ended(): Promise<unknown> {
    return Promise.all(this.local.values());
  }

  /** Whether the tool's last run on this worker was slow. */
  isSlow(tool: Tool): boolean {
    return this.slowTools.has(tool);
  }

  /** Notes whether a run of a tool is slow, and says so the moment that it is. */
  time(tool: Tool, running: Promise<unknown>, onSlow?: () => void): void {
    const startedAt = performance.now();
    const timer = setTimeout(() => {
      this.slowTools.add(tool);
      onSlow?.();
    }, quickToolMs);
    const stop = (): void => {
      clearTimeout(timer);
      if (performance.now() - startedAt < quickToolMs / 2) this.slowTools.delete(tool);
    };
    running.then(stop, stop);
  }

  private offerRoom(): void {
    for (const resume of this.waitingForRoom.splice(0)) resume();
  }

  private get isFull(): boolean {
    return this.local.size + this.ordinary >= this.concurrency;
  }
}
