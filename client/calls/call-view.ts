import { type Json, withoutUndefined } from '../../core/base/json.js';
import { formatInstant } from '../../core/base/time.js';
import type { StoredResult } from '../../core/ledger/call/output-window.js';
import { pendingInteraction } from '../../core/ledger/call/suspensions.js';
import { rolesAt, tally } from '../../core/ledger/decision/approvals.js';
import { expiryOf } from '../../core/ledger/decision/deadlines.js';
import type { Approval, CallRecord, Effect, Preview } from '../../core/ledger/records/call.js';
import type { CallStatus } from '../../core/ledger/records/call-status.js';
import type { Verdict } from '../../core/ledger/records/decision.js';
import type { Origin, Question } from '../../core/ledger/records/interactions.js';
import type { Location, ToolKind } from '../../core/ledger/records/tool-output.js';
import type { ValueSource } from '../../core/ledger/records/value-source.js';
import type { PlacedCall } from '../../store/ledger/calls.js';
import type { SaidSince } from '../../store/ledger/said-since.js';

/** A tool call. Times are ISO strings. */
export interface Call {
  id: string;
  turnId: string;
  conversationId: string;
  tenant?: string;
  agent: string;
  /** For a sub-action: the call that made it. */
  parentId?: string;
  /** For an undo: the sub-action that it reverses. */
  undoes?: string;
  /** For a sub-action whose parent did not complete: the turn that was begun to undo it. It stands until `undone`. */
  undoTurnId?: string;
  undone?: boolean;
  /** For a call of a sub-agent: the turn and call that handed it the work, the first turn, and the agents above it. */
  origin?: Origin;
  /** For a call that has moved to the background: the turn that made it. `turnId` is then its own. */
  madeIn?: string;
  tool: string;
  title: string;
  kind?: ToolKind;
  locations?: readonly Location[];
  /** Whoever submitted it also claims and runs it. While nobody does, it is `ready` until `expiresAt`. */
  runsIn?: 'caller';
  effect: Effect;
  /** Exactly what runs. */
  input: Json;
  /** The input before the tool's schema parsed it, as the model or the last edit gave it. An edit starts from this. */
  givenInput: Json;
  /** Pass it with an approval, which then holds only for the input that was shown. */
  inputHash: string;
  /** What the model asked for, if the call has been edited. */
  originalInput?: Json;
  editedBy?: string;
  preview?: Preview;
  /** Where the texts and numbers of its input came from, if it has had to wait or a policy asked. */
  sources?: readonly ValueSource[];
  status: CallStatus;
  /** Why it waits: the policy's reason, the pause's, the doubt's, or why it could not be checked. */
  reason?: string;
  /** While it waits: the user's messages that are newer than the turn that made it, queued ones included. */
  saidSince?: SaidSince;
  /** Set while a `ready` call waits because the checks before its start cannot be made. */
  uncheckedSince?: string;
  /** What the tool asks, while the call is `awaiting-answer`. */
  question?: Omit<Question, 'expiresAt'>;
  /** The name of the callback that it waits for, while it is `awaiting-callback`. */
  callback?: string;
  /** Who must approve: for each entry, `quorum` people who have one of its `roles`. */
  requires?: { roles?: readonly string[]; quorum: number; excludeRequester?: boolean }[];
  approvals: Vote[];
  /** While it awaits approval: how many approvals count toward the requirement that lacks the most, and its quorum. */
  tally?: { counted: number; needed: number };
  /** The decisions that are stored and wait for a worker to judge them, oldest first. */
  queued?: { decisionId: string; verdict?: Verdict; by?: string }[];
  /** The turns of the sub-agents that it handed work to. */
  subAgents?: { agent: string; turnId: string }[];
  /** For a call in doubt: those who have said that it did not happen, while they are too few to settle it. */
  denials?: Vote[];
  /** Those who want it to run earlier than it was approved for, while they are too few to move it. */
  moves?: (Vote & { runAt?: string })[];
  createdAt: string;
  runAt?: string;
  notAfter?: string;
  expiresAt?: string;
  /** How many times it has been started. */
  attempts: number;
  result?: StoredResult;
}

interface Vote {
  by: string;
  roles: readonly string[];
  at: string;
}

export function toCall({ call, requestedBy, queued, ...place }: PlacedCall): Call {
  const { id, tool, title, effect, input, inputHash, originalInput, editedBy, preview, status, approval, attempts } =
    call;
  const unchecked = status === 'ready' ? call.unchecked : undefined;
  const claimBy = status === 'ready' ? call.handoff?.claimBy : undefined;
  const denials = status === 'in-doubt' ? call.doubt?.denials : undefined;
  const moves = status === 'scheduled' || status === 'awaiting-approval' ? call.moves : undefined;
  const question = pendingInteraction(call, 'question')?.question;
  const subAgents = call.interactions?.filter((interaction) => interaction.kind === 'agent');
  return withoutUndefined({
    id,
    ...place,
    parentId: call.parentId,
    undoes: call.undoes,
    undoTurnId: call.undoTurnId,
    undone: call.undone,
    origin: call.origin,
    madeIn: call.madeIn,
    tool,
    title,
    kind: call.kind,
    locations: call.locations,
    runsIn: call.runsIn,
    effect,
    input,
    givenInput: call.givenInput ?? input,
    inputHash,
    originalInput,
    editedBy,
    preview,
    sources: call.sources?.length ? call.sources : undefined,
    status,
    reason: unchecked?.reason ?? reasonOf(call),
    uncheckedSince: formatInstant(unchecked?.since),
    question: question && withoutUndefined({ text: question.text, options: question.options, strict: question.strict }),
    callback: pendingInteraction(call, 'callback')?.name,
    requires: approval?.requirements.map((requirement) => {
      const { quorum, excludeRequester } = requirement;
      return withoutUndefined({ roles: rolesAt(approval, requirement, Date.now()), quorum, excludeRequester });
    }),
    approvals: call.approvals.map(toVote),
    tally: status === 'awaiting-approval' && approval ? tally(approval, call.approvals, requestedBy) : undefined,
    queued: queued?.map(({ decisionId, verdict, by }) => ({ decisionId, verdict, by })),
    subAgents: subAgents?.length ? subAgents.map(({ agent, turnId }) => ({ agent, turnId })) : undefined,
    denials: denials?.length ? denials.map(toVote) : undefined,
    moves: moves?.map((move) => ({ ...toVote(move), runAt: formatInstant(move.runAt) })),
    createdAt: formatInstant(call.createdAt),
    runAt: formatInstant(call.runAt),
    notAfter: formatInstant(call.notAfter),
    expiresAt: formatInstant(claimBy ?? (status === 'expired' ? approval?.expiresAt : expiryOf(call))),
    attempts,
  });
}

function reasonOf({ status, doubt, pauseReason, approval }: CallRecord): string | undefined {
  return status === 'in-doubt' ? doubt?.reason : status === 'paused' ? pauseReason : approval?.reason;
}

function toVote({ by, roles, at }: Approval): Vote {
  return { by, roles, at: formatInstant(at) };
}
