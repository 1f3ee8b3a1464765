import {
  CancellationScope,
  defineQuery,
  defineSignal,
  setDefaultSignalHandler,
  setHandler,
  uuid4,
  workflowInfo,
} from '@temporalio/workflow';
import {
  type Backlog,
  callbackSignal,
  decideSignal,
  type Receipt,
  type Received,
  type ReceivedDecision,
  receiptQuery,
  unjudgedQuery,
  wakeSignal,
} from '../core/ledger/records/protocol.js';
import type { KnownTurn } from './known-turn.js';
import { receive } from './receive.js';

const maxDecisionsPerBatch = 50;
/** With one more decision of the greatest size, in any script, a batch stays under Temporal's 2 MiB. */
const maxBatchCharacters = 256 * 1024;
const usableDecisionId = /^.{1,255}$/su;
const maxSignalNameCharacters = 120;
/** The `receipt` query knows this many. The ledger keeps them all. */
const maxReceipts = 1000;
const maxCarriedReceipts = 50;
/** At three bytes each, this leaves half of Temporal's 2 MiB for the rest of the next run's argument. */
const maxBacklogCharacters = 340 * 1024;

/** What has come from outside and is not yet dealt with. Its handlers only queue, so no input can make them throw. */
export class Inbox {
  signals = 0;
  private readonly decisions: ReceivedDecision[];
  private decisionsReceived = 0;
  private readonly receipts = new Map<string, Receipt>();
  private isWoken: boolean;
  private isCancelled: boolean;

  constructor({ earlierReceipts, backlog }: KnownTurn) {
    this.decisions = backlog?.decisions ?? [];
    this.isWoken = backlog?.isWoken ?? false;
    this.isCancelled = backlog?.isCancelled ?? false;
    for (const receipt of earlierReceipts) this.receipts.set(receipt.decisionId, receipt);
    setHandler(defineSignal<unknown[]>(decideSignal), (...payloads) => this.queueDecision(payloads));
    setHandler(defineSignal<unknown[]>(callbackSignal), (...payloads) => this.queueDecision(payloads, true));
    setHandler(defineSignal(wakeSignal), () => this.wake());

    setHandler(defineQuery<Receipt | null, [unknown]>(receiptQuery), (decisionId) => this.findReceipt(decisionId));
    setHandler(defineQuery<boolean, [unknown]>(unjudgedQuery), (ids) => this.isCancelled || this.hasDecisionOn(ids));
    CancellationScope.current().cancelRequested.catch(() => {
      this.isCancelled = true;
    });
  }

  hasDecisions(): boolean {
    this.collectUnknownSignals();
    return this.decisions.length > 0;
  }

  get hasNews(): boolean {
    return this.isWoken || this.isCancelled;
  }

  takeNews(): { cancel?: boolean } {
    const news = this.isCancelled ? { cancel: true } : {};
    this.isWoken = false;
    return news;
  }

  /** A cancellation stays, and so is known to the `unjudged` query, until the ledger has it. */
  settleNews({ cancel }: { cancel?: boolean }): void {
    if (cancel) this.isCancelled = false;
  }

  /** The next decisions to judge. They stay queued, and so known to the `receipt` query, until they are settled. */
  peekDecisions(): ReceivedDecision[] {
    const batch: ReceivedDecision[] = [];
    let characters = 0;
    for (const decision of this.decisions) {
      if (batch.length === maxDecisionsPerBatch || characters > maxBatchCharacters) break;
      characters += JSON.stringify(decision).length;
      batch.push(decision);
    }
    return batch;
  }

  settleDecisions(count: number, receipts: readonly Receipt[]): void {
    this.decisions.splice(0, count);
    for (const receipt of receipts)
      if (!this.receipts.has(receipt.decisionId)) this.receipts.set(receipt.decisionId, receipt);
    for (const decisionId of this.receipts.keys()) {
      if (this.receipts.size <= maxReceipts) break;
      this.receipts.delete(decisionId);
    }
  }

  carryOver(): Receipt[] {
    return [...this.receipts.values()].slice(-maxCarriedReceipts);
  }

  /** All that is not yet dealt with, for the next run, or nothing while that is too much for its argument. */
  packBacklog(): Backlog | undefined {
    this.collectUnknownSignals();
    const { runId } = workflowInfo();
    const decisions: ReceivedDecision[] = [];
    let characters = 0;
    for (const decision of this.decisions) {
      const packed = { runId, ...decision };
      characters += JSON.stringify(packed).length;
      if (characters > maxBacklogCharacters) return undefined;
      decisions.push(packed);
    }
    return { decisions, isWoken: this.isWoken, isCancelled: this.isCancelled };
  }

  private wake(): void {
    this.signals++;
    this.isWoken = true;
  }

  private queueDecision(payloads: readonly unknown[], isCallback?: true): void {
    this.queue(payloads[0], { ...receive(payloads), isCallback }, this.decisionsReceived++);
  }

  /**
   * While a default handler is set, a signal whose name begins with `__temporal_` fails the workflow task, and so
   * blocks the turn for good. With none set, the SDK keeps unknown signals, and here that error can be caught.
   */
  private collectUnknownSignals(): void {
    const refuse = (name: string, payload?: unknown): void => {
      const shown = JSON.stringify(name.slice(0, maxSignalNameCharacters));
      this.queue(payload, { fault: `came as the signal ${shown}. Name the signal "${decideSignal}".` }, -1);
    };
    for (let isDrained = false; !isDrained; ) {
      try {
        setDefaultSignalHandler(refuse);
        isDrained = true;
      } catch {
        refuse('__temporal_…');
      }
    }
    setDefaultSignalHandler(undefined);
  }

  private queue(payload: unknown, received: Received & { isCallback?: true }, ordinal: number): void {
    this.signals++;
    const given =
      typeof payload === 'object' && payload !== null && 'decisionId' in payload ? payload.decisionId : undefined;
    const isUsable = typeof given === 'string' && usableDecisionId.test(given);
    const name = isUsable ? { decisionId: given } : { decisionId: placeOf(ordinal), isUnnamed: true };
    this.decisions.push({ ...received, ...name, ordinal, receivedAt: Date.now() });
  }

  private hasDecisionOn(callIds: unknown): boolean {
    const ids = new Set<unknown>(Array.isArray(callIds) ? callIds : []);
    return this.decisions.some(
      ({ value }) => typeof value === 'object' && value !== null && 'callId' in value && ids.has(value.callId),
    );
  }

  private findReceipt(decisionId: unknown): Receipt | null {
    if (typeof decisionId !== 'string') return null;
    const isQueued = this.decisions.some((decision) => decision.decisionId === decisionId);
    return this.receipts.get(decisionId) ?? (isQueued ? { decisionId, outcome: 'queued' } : null);
  }
}

// A reset delivers a run's signals again, with other random numbers and another run id. These parts stay the same.
function placeOf(ordinal: number): string {
  const { firstExecutionRunId, continuedFromExecutionRunId = '' } = workflowInfo();
  return ordinal < 0 ? uuid4() : `${firstExecutionRunId}/${continuedFromExecutionRunId}/${ordinal}`;
}
