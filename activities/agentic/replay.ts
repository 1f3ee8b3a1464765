import { hashJson } from '../../core/base/hash.js';
import type { Interaction } from '../../core/ledger/records/interactions.js';

/** A request that the record has no answer to. `request` is whatever its maker needs to carry it out. */
export interface Unanswered<Request> {
  key: string;
  request: Request;
}

/** How long a run that has asked for something new may take to repeat the rest of its old requests. */
const catchUpMs = 5000;

/** Matches the requests of one run of an agentic tool with those of its earlier runs, and sees when it must wait. */
export class Replay<Request> {
  /** Resolves when the tool has made new requests and can get no further. Rejects if it has left its earlier course. */
  readonly stalled: Promise<Unanswered<Request>[]>;
  isOver = false;
  private readonly recorded: Map<string, Interaction>;
  private readonly occurrences = new Map<string, number>();
  private readonly unanswered: Unanswered<Request>[] = [];
  private working = 0;
  private timer: NodeJS.Timeout | undefined;
  private settle: { resolve(requests: Unanswered<Request>[]): void; reject(error: Error): void } | undefined;

  constructor(interactions: readonly Interaction[]) {
    this.recorded = new Map(interactions.map((interaction) => [interaction.key, interaction]));
    this.stalled = new Promise((resolve, reject) => {
      this.settle = { resolve, reject };
    });
  }

  /** Keys follow from what is asked, not from when, so concurrent branches may ask in any order. */
  match(...identity: unknown[]): { key: string; recorded: Interaction | undefined } {
    const hash = hashJson(identity).slice(0, 32);
    const occurrence = (this.occurrences.get(hash) ?? 0) + 1;
    this.occurrences.set(hash, occurrence);
    const key = `${hash}.${occurrence}`;
    const recorded = this.recorded.get(key);
    this.recorded.delete(key);
    this.lookSoon();
    return { key, recorded };
  }

  /** The promise never settles: this run is abandoned, and a later one gets the answer. */
  wait(key: string, request: Request): Promise<never> {
    this.unanswered.push({ key, request });
    this.lookSoon();
    return new Promise(() => undefined);
  }

  /** Work that must finish, and be saved, before the tool is let go. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.isOver) return new Promise(() => undefined);
    this.working++;
    try {
      return await work();
    } finally {
      this.working--;
      this.lookSoon();
    }
  }

  end(): void {
    this.isOver = true;
    clearTimeout(this.timer);
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    if (this.isOver || this.unanswered.length === 0 || this.working > 0) return;
    // A run that skips an earlier request has diverged. Its new request may be the same refund with a new timestamp, so
    // it must not be made.
    const isBehind = [...this.recorded.values()].some(({ kind }) => kind !== 'saved');
    this.timer = setTimeout(
      () => {
        this.end();
        if (isBehind) this.settle?.reject(new Error(divergence));
        else this.settle?.resolve(this.unanswered);
      },
      isBehind ? catchUpMs : 0,
    );
  }
}

const divergence =
  'when it was run again, it did not repeat its earlier requests, so it was stopped before making new ones. ' +
  'Whatever varies between runs belongs inside context.once.';
