import type { Json } from '../../base/json.js';
import type { Requirement } from './action.js';
import type { CallStatus } from './call-status.js';
import type { Charge } from './charge.js';
import type { Handoff } from './handoff.js';
import type { Interaction, Origin } from './interactions.js';
import type { Location, ToolKind } from './tool-output.js';
import type { ValueSource } from './value-source.js';

export const effects = ['read-only', 'idempotent', 'mutating'] as const;
export type Effect = (typeof effects)[number];

/** Whether a worker holds the call. One that waits for its sub-actions or a sub-agent is running, but on no worker. */
export function isClaimed(call: CallRecord): boolean {
  return call.status === 'running' && call.awaits === undefined;
}

/** What a call will change. */
export interface Preview {
  text?: string;
  /** A unified diff. */
  diff?: string;
  /** Stands for the target's present state. If it differs when the call is due, the call is `stale`. */
  fingerprint?: string;
}

/** A call in the ledger. Times are milliseconds since 1970. */
export interface CallRecord {
  readonly id: string;
  readonly step: number;
  /** Its place among the calls of its step. */
  readonly position: number;
  /** The place kept for its result in the transcript, so that results stand in call order however they arrive. */
  readonly messageNumber?: number;
  /** For a sub-action: the call of the agentic tool that made it, and that is given its result. */
  readonly parentId?: string;
  /** For a call of a sub-agent. */
  readonly origin?: Origin;
  /** For a call that has moved to the background: the turn that made it. */
  readonly madeIn?: string;
  /** Once such a call is answered: whether a follow-up is to tell the model, which needs none for what it withdrew. */
  readonly report?: 'due' | 'needless';
  readonly tool: string;
  readonly title: string;
  readonly kind?: ToolKind;
  readonly locations?: readonly Location[];
  readonly effect: Effect;
  readonly parallel: boolean;
  /** Its tool runs in the process that submitted it, and `handoff` says how far that has got. */
  readonly runsIn?: 'caller';
  readonly handoff?: Handoff;
  /** The tool's `version` when the input was parsed. */
  readonly version?: string;
  readonly input: Json;
  /** The input before it was parsed, if that differs: as the model gave it, or as the last edit did. */
  readonly givenInput?: Json;
  /** How many keys of the given input the schema did not have. If there come to be more, a field has been taken away. */
  readonly unknownKeys?: number;
  /** Salted with `inputSalt`, which erasure removes. The calls of format 1 have no salt. */
  readonly inputHash: string;
  readonly inputSalt?: string;
  /**
   * Unsalted hashes by which a repeat is known: of the tool with `input`, and with the input that the model first
   * wrote, since a schema may add something new each time. Format 1 has neither, and its `inputHash` serves.
   */
  readonly matchHash?: string;
  readonly askedHash?: string;
  /** The same for the last edit as it was written, which still marks a repeat when the schema has changed. */
  readonly editedHash?: string;
  /** The agentic tool that made it had been shown a masked secret, which no transcript tells. */
  readonly wasShownMask?: true;
  /** It was let run again after a doubt, so a `resolve` must say which doubt it is about. */
  readonly wasInDoubt?: true;
  /** What the model asked for, once the call has been edited. */
  readonly originalInput?: Json;
  readonly editedBy?: string;
  readonly preview?: Preview;
  /** Where its values came from, if it may have had to wait or a policy asked. */
  readonly sources?: readonly ValueSource[];
  /** Its tool is unknown or its input is not valid, so no policy is ever shown it. */
  readonly invalid?: boolean;
  /** `tool` is then only something that the model wrote. */
  readonly unknownTool?: boolean;
  readonly status: CallStatus;
  /** The number of the last event that changed it. */
  readonly revision: number;
  readonly createdAt: number;
  readonly ruledAt: number;
  /** A digest of the turn's other calls as its policy saw them, if the policy looked. */
  readonly callsSeen?: string;
  /** Its ruling rests on calls of the turns above or below it, which change without a trace in this one. */
  readonly restsOnFamily?: boolean;
  /** What it counts for in each quota that its last ruling named. */
  readonly charges?: readonly Charge[];
  /** An attempt that was said not to have happened proved to have, so its amounts stay whatever becomes of the next. */
  readonly hadLateEffect?: true;
  /** Why the checks before its claim cannot be made, while they are being tried again. */
  readonly unchecked?: { readonly since: number; readonly reason: string };
  /** Whether it has ever had a waiting status. */
  readonly waited?: boolean;
  /** Whether its result is in the transcript. A doubt can be, while it is still open. */
  readonly answered?: boolean;
  readonly approval?: ApprovalRequest;
  readonly approvals: readonly Approval[];
  readonly runAt?: number;
  readonly notAfter?: number;
  /** The policy's own time, which a decision may not undercut without one of these roles. */
  readonly deferral?: { readonly until: number; readonly overrideRoles: readonly string[] };
  /** The keys of the deferrals that it has waited for. */
  readonly served?: readonly string[];
  /** The votes to run it earlier than it was approved for, until there are enough. */
  readonly moves?: readonly Approval[];
  readonly missedWindows?: number;
  /** Why it is paused. */
  readonly pauseReason?: string;
  /** How many times it has been claimed. */
  readonly attempts: number;
  /** Errors thrown so far by a call that may be retried. */
  readonly failures?: number;
  readonly retryAt?: number;
  /** When it began to wait for a limit, while it does. */
  readonly limitedSince?: number;
  /** For an agentic tool: what it has asked for, how often it has waited, and what it waits for while it is running. */
  readonly interactions?: readonly Interaction[];
  readonly iterations?: number;
  readonly awaits?: 'calls' | 'agent';
  /**
   * For a remote call that its server has begun: its next attempt goes on from the handle among its interactions. A
   * `task` works on without a worker, so to take one up again repeats nothing.
   */
  readonly begun?: 'task' | 'request';
  /** For an undo: the sub-action that it reverses, and why it needs a person whatever its policy says. */
  readonly undoes?: string;
  readonly caution?: string;
  /** For a sub-action: the turn that was begun to undo it, and whether an undo has since completed. */
  readonly undoTurnId?: string;
  readonly undone?: true;
  readonly doubt?: Doubt;
  /** Its result was `in_doubt`, whatever was found out later. */
  readonly toldInDoubt?: boolean;
  /** The model was told that the outcome is unknown, and it is not known to have failed: a repeat needs approval. */
  readonly mayHaveHappened?: boolean;
  /** What its result says of its effect, once it is final. */
  readonly ran?: boolean | 'unknown';
  /** If a person rejected it: who, and what the model was told. */
  readonly rejection?: { readonly by: string; readonly sentence: string };
  /** The approvals that were remembered from it. */
  readonly rememberedIds?: readonly string[];
}

/** A requirement of an open request. Format 1 has none of these fields. */
export interface AskedRequirement extends Requirement {
  /** The number of the event that first asked for it. Earlier approvals were given without knowing of it. */
  readonly since?: number;
  readonly askedAt?: number;
  /** The call that this one repeats, if that is why it is asked for. */
  readonly twinId?: string;
}

export interface ApprovalRequest {
  readonly reason?: string;
  readonly requirements: readonly AskedRequirement[];
  readonly rememberKey?: string;
  readonly requestedAt: number;
  readonly expiresAt?: number;
  readonly reminder?: { readonly every: number; readonly nextAt: number; readonly sent: number };
  /** Escalations due up to this time have been announced. */
  readonly escalatedAt?: number;
}

export interface Approval {
  readonly by: string;
  readonly roles: readonly string[];
  /** When it was sent. */
  readonly at: number;
  /** The time at which the approver wanted the call to run. */
  readonly runAt?: number;
  /** The number of the turn's last event when it was counted. */
  readonly sequence?: number;
}

interface Doubt {
  readonly reason: string;
  readonly since: number;
  /** It is also about the attempts before the last, which ran while the tool was said to be safe to repeat. */
  readonly coversEarlier?: true;
  /** When the tool's `reconcile` is next asked, and how often it has been. */
  readonly reconcileAt?: number;
  readonly reconciliations: number;
  /** Those who say that it did not happen, until they are enough to let it run again. */
  readonly denials: readonly Approval[];
}
