import { defineQuery, setCurrentDetails, setHandler, workflowInfo } from '@temporalio/workflow';
import {
  type Backlog,
  loneStepsGlobal,
  type Plan,
  type Receipt,
  type Received,
  type RecordedTurn,
  type TurnReference,
  type WaitingCall,
  waitingQuery,
} from '../core/ledger/records/protocol.js';
import { receive } from './receive.js';
import { describeWaiting } from './summaries.js';

const cronFault =
  'came with a cronSchedule, whose runs all have one workflow id and so would all be one turn. ' +
  'Terminate this workflow, and create a Temporal Schedule, which gives each run an id of its own.';

/** What the workflow knows of its turn: the newest answer that any activity has given. */
export class KnownTurn {
  // The global differs between workers. That is safe, since it only chooses a timeout, which a replay does not compare.
  plan: Plan = { sequence: 0, tasks: [{ kind: 'step', step: 1 }], isStepAlone: loneStepsGlobal in globalThis };
  readonly earlierReceipts: readonly Receipt[] = [];
  readonly backlog: Backlog | undefined;
  private readonly turnId: string;
  private request: Received | undefined;
  /** Until an activity has answered, the turn may be one that another workflow began. */
  private isNew: boolean;
  private readonly waiting = new Map<string, WaitingCall>();

  constructor(payloads: readonly unknown[]) {
    const [argument] = payloads;
    const { workflowId, cronSchedule, attempt } = workflowInfo();
    if (isRecorded(argument)) {
      const { turnId, plan, receipts = [], backlog } = argument.$recorded;
      this.backlog = backlog;
      this.turnId = turnId;
      this.earlierReceipts = receipts;
      if (plan !== undefined) this.absorb(plan);
      this.isNew = plan === undefined || attempt > 1;
    } else {
      this.turnId = workflowId;
      this.request = cronSchedule ? { fault: cronFault } : receive(payloads);
      this.isNew = true;
    }
    setHandler(defineQuery(waitingQuery), () => [...this.waiting.values(), ...(this.plan.delegated ?? [])]);
  }

  /** Whether the ledger has the turn. One that was started over the wire is at first only in this run's argument. */
  get isRecorded(): boolean {
    return this.request === undefined;
  }

  reference(): TurnReference {
    const { attempt, runId, firstExecutionRunId } = workflowInfo();
    // This id tells the ledger whether the turn still has the workflow that took its signals. A reset keeps the first
    // run's id and delivers the signals again, so it counts as the same workflow. A new attempt under a retry policy
    // has lost the signals, so it counts as another.
    const workflow = attempt > 1 ? runId : firstExecutionRunId;
    return {
      turnId: this.turnId,
      seen: this.plan.sequence,
      request: this.request,
      workflow,
      isNew: this.isNew || undefined,
    };
  }

  absorb({ changes = [], ...plan }: Plan): void {
    // Sequence 0 means that the request was refused. It is then kept and sent with every activity, so that none of them
    // mistakes this run for a recorded turn with the same id.
    if (plan.sequence > 0) this.request = undefined;
    this.isNew = false;
    // Activities answer in any order, so an older plan is dropped: it may hold the result of a turn that has since been
    // retried. The exception is a halt after a database restore, whose number is low because events were lost.
    if (plan.sequence < this.plan.sequence && plan.result?.code !== 'ledger_behind') return;
    if (plan.result === undefined && this.plan.result !== undefined) return;
    this.plan = plan;
    for (const change of changes) {
      if (change.waiting) {
        const { waiting: _waiting, ...call } = change;
        this.waiting.set(call.id, call);
      } else this.waiting.delete(change.id);
    }
    if (changes.length > 0) setCurrentDetails(describeWaiting([...this.waiting.values()]));
  }

  carryOver(): RecordedTurn['$recorded'] {
    const changes = [...this.waiting.values()].map((call) => ({ ...call, waiting: true as const }));
    return { turnId: this.turnId, plan: { ...this.plan, changes } };
  }
}

/** The workflow id of a turn whose own id Temporal cannot store. */
const hashedId = /^turn_[0-9a-f]{64}$/;

// A look-alike from the wire is refused like any other bad argument. It must not drive another workflow's turn.
function isRecorded(argument: unknown): argument is RecordedTurn {
  const recorded = typeof argument === 'object' && argument !== null && '$recorded' in argument && argument.$recorded;
  if (typeof recorded !== 'object' || recorded === null || !('turnId' in recorded)) return false;
  const { workflowId, continuedFromExecutionRunId } = workflowInfo();
  const isOwn = recorded.turnId === workflowId || (typeof recorded.turnId === 'string' && hashedId.test(workflowId));
  return isOwn && (continuedFromExecutionRunId !== undefined || Object.keys(recorded).length === 1);
}
