import { CancellationScope, condition, continueAsNew, workflowInfo } from '@temporalio/workflow';
import type { Backlog, RecordedTurn, TurnResult } from '../core/ledger/records/protocol.js';
import { activities } from './activities.js';
import { hasEdit, onHost } from './host.js';
import { Inbox } from './inbox.js';
import { KnownTurn } from './known-turn.js';
import { Local } from './local.js';
import { summariseAdvance, summariseJudging, summariseTimer } from './summaries.js';
import { Tasks } from './tasks.js';

/** Temporal suggests continuing as new only by events and bytes, and stops taking signals at 10,000. */
const maxSignalsPerRun = 2000;
/** A run that gets this far has had no quiet moment. Temporal terminates one at 51,200 events or 50 MiB. */
const flooded = { signals: 2500, events: 10_000, bytes: 10 * 1024 * 1024 };
const maxTimerMs = 365 * 24 * 3_600_000;

/**
 * One turn. The workflow decides only *when*: each activity answers with what is to be done next and at what time,
 * and the ledger decides whether any of it happens.
 */
export async function countersignTurn(...payloads: unknown[]): Promise<TurnResult> {
  const known = new KnownTurn(payloads);
  const inbox = new Inbox(known);
  // Cancellation is one more message in the inbox, because a cancelled turn still has calls to settle.
  return CancellationScope.nonCancellable(() => drive(known, inbox, new Tasks(known), new Local(known)));
}

async function drive(known: KnownTurn, inbox: Inbox, tasks: Tasks, local: Local): Promise<TurnResult> {
  // Decisions go first. Nothing is awaited between finding that none is queued and starting a task, expiring a call or
  // ending the run, so a decision that has arrived is never overtaken. One that came during a local activity is not
  // queued yet, so a call that is started then is told to look for it.
  for (;;) {
    const { result, wakeAt = Infinity } = known.plan;
    const backlog = isFlooded(inbox) && known.isRecorded && !tasks.isStepRunning ? inbox.packBacklog() : undefined;
    if (backlog !== undefined) {
      await continueTurn(known, inbox, backlog);
    } else if (inbox.hasDecisions() && local.mayJudge(inbox.peekDecisions())) {
      await local.judge(inbox);
    } else if (inbox.hasDecisions()) {
      const decisions = inbox.peekDecisions();
      const summary = summariseJudging(decisions.length);
      const { receipts, ...plan } = await onHost(hasEdit(decisions) ? known.plan.hostQueue : undefined, (options) =>
        activities.judge.executeWithOptions({ ...options, summary }, [known.reference(), decisions]),
      );
      inbox.settleDecisions(decisions.length, receipts);
      known.absorb(plan);
    } else if (result !== undefined) {
      return result;
    } else if (inbox.hasNews || wakeAt <= Date.now()) {
      const news = { now: local.heardUntil(), ...inbox.takeNews() };
      const summary = summariseAdvance(news.cancel, wakeAt <= news.now);
      known.absorb(await activities.advance.executeWithOptions({ summary }, [known.reference(), news]));
      inbox.settleNews(news);
    } else if (isRunLong(inbox) && !tasks.isStepRunning) {
      await continueTurn(known, inbox);
    } else if (tasks.isIdle && local.mayCall()) {
      await local.call();
    } else {
      const firesAt = Math.min(tasks.startDue(local.isUnaware), wakeAt);
      const delay = firesAt - Date.now();
      const finished = tasks.finished;
      const hasChanged = (): boolean => inbox.hasDecisions() || inbox.hasNews || tasks.finished !== finished;
      if (delay === Infinity) await condition(hasChanged);
      else
        await condition(hasChanged, Math.min(delay, maxTimerMs), {
          summary: summariseTimer(known.plan, firesAt),
        });
    }
  }
}

function isRunLong(inbox: Inbox): boolean {
  return workflowInfo().continueAsNewSuggested || inbox.signals >= maxSignalsPerRun;
}

function isFlooded(inbox: Inbox): boolean {
  const { historyLength, historySize } = workflowInfo();
  return inbox.signals >= flooded.signals || historyLength >= flooded.events || historySize >= flooded.bytes;
}

// A running call needs no waiting for: it goes on under its lease, and the next run finds it there.
function continueTurn(known: KnownTurn, inbox: Inbox, backlog?: Backlog): Promise<never> {
  const next: RecordedTurn = { $recorded: { ...known.carryOver(), receipts: inbox.carryOver(), backlog } };
  return continueAsNew<typeof countersignTurn>(next);
}
