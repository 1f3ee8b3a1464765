import {
  CancellationScope,
  defineQuery,
  defineSignal,
  setDefaultSignalHandler,
  setHandler,
  uuid4,
} from '@temporalio/workflow';
import { decideSignal, type Receipt, type ReceivedDecision, receiptQuery, wakeSignal } from '../core/protocol.js';
import { receive } from './receive.js';
import type { Standing } from './standing.js';

const maxDecisionsPerBatch = 50;
/** With one more decision of the greatest size, in any script, a batch stays under Temporal's 2 MiB. */
const maxBatchCharacters = 256 * 1024;
const maxDecisionIdCharacters = 510;
/** The `receipt` query knows this many. The ledger keeps them all. */
const maxReceipts = 1000;
const maxCarriedReceipts = 50;

/** What has come from outside and is not yet dealt with. Its handlers only queue, so no input can make them throw. */
export class Inbox {
  signals = 0;
  private readonly decisions: ReceivedDecision[] = [];
  private decisionsReceived = 0;
  private readonly receipts = new Map<string, Receipt>();
  private isWoken = false;
  private isCancelled = false;

  constructor({ earlierReceipts }: Standing) {
    for (const receipt of earlierReceipts) this.receipts.set(receipt.decisionId, receipt);
    setHandler(defineSignal<[unknown]>(decideSignal), (payload) => this.queueDecision(payload));
    setHandler(defineSignal(wakeSignal), () => this.wake());
    setDefaultSignalHandler(() => this.wake());
    setHandler(defineQuery<Receipt | null, [unknown]>(receiptQuery), (decisionId) => this.findReceipt(decisionId));
    CancellationScope.current().cancelRequested.catch(() => {
      this.isCancelled = true;
    });
  }

  get hasDecisions(): boolean {
    return this.decisions.length > 0;
  }

  get hasNews(): boolean {
    return this.isWoken || this.isCancelled;
  }

  takeNews(): { cancel?: boolean } {
    const news = this.isCancelled ? { cancel: true } : {};
    this.isWoken = false;
    this.isCancelled = false;
    return news;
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

  private wake(): void {
    this.signals++;
    this.isWoken = true;
  }

  private queueDecision(payload: unknown): void {
    this.signals++;
    const given =
      typeof payload === 'object' && payload !== null && 'decisionId' in payload ? payload.decisionId : undefined;
    const isUsable = typeof given === 'string' && given !== '' && given.length <= maxDecisionIdCharacters;
    const decisionId = isUsable ? given : `decision_${uuid4().replaceAll('-', '')}`;
    this.decisions.push({ ...receive(payload), decisionId, ordinal: this.decisionsReceived++, receivedAt: Date.now() });
  }

  private findReceipt(decisionId: unknown): Receipt | null {
    if (typeof decisionId !== 'string') return null;
    const isQueued = this.decisions.some((decision) => decision.decisionId === decisionId);
    return this.receipts.get(decisionId) ?? (isQueued ? { decisionId, outcome: 'queued' } : null);
  }
}
