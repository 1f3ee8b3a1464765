import { patched, workflowInfo } from '@temporalio/workflow';
import type { ReceivedDecision } from '../core/ledger/records/protocol.js';
import { localActivities } from './activities.js';
import { hasEdit } from './host.js';
import type { Inbox } from './inbox.js';
import type { KnownTurn } from './known-turn.js';
import { summariseJudging, summariseTask } from './summaries.js';

/** A worker that dies in a local activity is found by the workflow task's timeout, which a starter may have raised. */
const maxTaskTimeoutMs = 10_000;

/** Tries the work that a plan offers for local activities, once. What they leave undone goes to ordinary ones. */
export class Local {
  private calledThrough = 0;
  private triedDecision: ReceivedDecision | undefined;
  /** The last workflow task that had local activities, and its time before they began. */
  private task: { historyLength: number; at: number } | undefined;

  constructor(private readonly known: KnownTurn) {}

  mayCall(): boolean {
    const { local, sequence } = this.known.plan;
    return local === 'calls' && sequence > this.calledThrough && isAllowed();
  }

  /** All are awaited together, because a replay may deliver at once the answers that came one by one. */
  async call(): Promise<void> {
    this.noteTask();
    const turn = this.known.reference();
    const tries = this.known.plan.tasks
      .filter((task) => task.kind === 'call')
      .map((task) =>
        localActivities.quickCall
          .executeWithOptions({ summary: summariseTask(task) }, [turn, task.callId])
          .catch(() => undefined),
      );
    for (const plan of await Promise.all(tries)) if (plan) this.known.absorb(plan);
    this.calledThrough = this.known.plan.sequence;
  }

  mayJudge(decisions: readonly ReceivedDecision[]): boolean {
    const isOneNew = decisions.length === 1 && decisions[0] !== this.triedDecision;
    return this.known.plan.local === 'decisions' && isOneNew && !hasEdit(decisions) && isAllowed();
  }

  async judge(inbox: Inbox): Promise<void> {
    const [decision] = inbox.peekDecisions();
    if (decision === undefined) return;
    this.noteTask();
    this.triedDecision = decision;
    const judged = await localActivities.quickJudge
      .executeWithOptions({ summary: summariseJudging(1) }, [this.known.reference(), decision])
      .catch(() => undefined);
    if (!judged) return;
    const { receipts, ...plan } = judged;
    inbox.settleDecisions(1, receipts);
    this.known.absorb(plan);
  }

  /** Whether signals may be waiting. Those that come during a local activity are heard in the next workflow task. */
  get isUnaware(): boolean {
    return this.task?.historyLength === workflowInfo().historyLength;
  }

  /** Every signal sent before this time has been heard. The clock goes on during a local activity. */
  heardUntil(): number {
    return this.task !== undefined && this.isUnaware ? this.task.at : Date.now();
  }

  private noteTask(): void {
    this.task = { historyLength: workflowInfo().historyLength, at: this.heardUntil() };
  }
}

// A worker of the first release ignores the offer in a plan. Without the patch, what it did instead would not replay.
function isAllowed(): boolean {
  return workflowInfo().taskTimeoutMs <= maxTaskTimeoutMs && patched('local-activities');
}
