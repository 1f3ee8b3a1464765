import { judgeDecision, toReceipt } from '../decision/judge.js';
import type { Draft } from '../draft.js';
import type { DecisionRecord } from '../records/decision.js';
import type { Receipt } from '../records/protocol.js';
import type { TurnRecord } from '../records/turn.js';

/** Whether a workflow has taken the turn up, and the turn still needs one. */
export function isUnderWay({ status }: TurnRecord): boolean {
  return status === 'queued' || status === 'running';
}

/** Records that the turn's workflow is gone, with the decisions that it had yet to judge. */
export function orphanTurn(draft: Draft, lost: readonly DecisionRecord[]): void {
  if (draft.turn.workflow !== null) {
    draft.turn.workflow = null;
    draft.record('turn.orphaned');
  }
  for (const decision of lost) refuseLostDecision(draft, decision, 'lost');
}

/** Gives an orphaned turn to a new workflow. */
export function adoptTurn(draft: Draft, workflow: string): void {
  if (draft.turn.workflow !== null) return;
  draft.turn.workflow = workflow;
  draft.record('turn.revived');
}

const fates = {
  lost: "The turn's workflow was lost before the decision was judged. Send it again.",
  terminated: "The turn's workflow was terminated before the decision was judged.",
  abandoned: 'The outside agent that asked for this call has gone, so the call was cancelled.',
};

/** Gives a receipt to a decision that went down with a workflow, unless it was judged first. */
export function refuseLostDecision(draft: Draft, queued: DecisionRecord, fate: keyof typeof fates): Receipt {
  const { decisionId } = queued;
  const judged = draft.base.decisions.get(decisionId);
  if (judged !== undefined) return toReceipt(judged);
  const fault = fates[fate];
  // Only the client's note of the decision is left, which nobody signed. It is refused as unsigned, so that the real
  // decision can be sent again under the same id.
  const submission = { decisionId, decision: { fault }, signer: { fault }, legible: queued, sentAt: draft.now };
  return judgeDecision(draft, submission);
}
