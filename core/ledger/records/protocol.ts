// What passes through Temporal. This file is bundled into the workflow, so it imports types only, and every change
// to it must suit the histories of turns in flight.

import type { Json } from '../../base/json.js';
import type { CallStatus } from './call-status.js';
import type { CallResult } from './messages.js';
import type { Usage } from './model.js';

export const workflowType = 'countersignTurn';
export const decideSignal = 'decide';
export const callbackSignal = 'callback';
/** Says that the ledger has changed behind the workflow's back. It carries nothing, so anyone may send it. */
export const wakeSignal = 'wake';
export const waitingQuery = 'waiting';
export const receiptQuery = 'receipt';
/** For workers: takes call ids, and says whether a decision on any of them is yet to be judged. */
export const unjudgedQuery = 'unjudged';

/** How soon Temporal gives up on a silent activity that may hold a call's lease. */
export const heartbeatTimeoutMs = 10_000;
/** A global of the workflows' sandbox, set by a worker none of whose agents has `inlineReads`. */
export const loneStepsGlobal = 'countersignStepsAreAlone';

/** The most that a wire argument or a decision may hold, since both stay in history. */
export const maxWireBytes = 256 * 1024;
/** The most of the final text that the workflow's result holds. */
export const maxResultCharacters = 32 * 1024;

export interface TurnResult<Output = Json> {
  status: 'completed' | 'failed' | 'cancelled' | 'limit';
  /** The model's last text. */
  text: string;
  /** That text as parsed by the agent's `output` schema, once the turn has completed. */
  output?: Output;
  /** In the workflow's result only: the output is too long for it, and is to be read from the ledger. */
  outputOmitted?: true;
  usage: Usage;
  /** Why the turn did not complete: a sentence for people, and a code for programs. */
  error?: string;
  code?: TurnErrorCode;
  /** The call that was submitted, unless the turn ended before making it. Its status says whether it ran. */
  call?: SubmittedOutcome;
  /** The calls that moved to the background, each with the turn that it is now in. */
  pending?: { callId: string; turnId: string }[];
}

interface SubmittedOutcome {
  id: string;
  tool: string;
  status: CallStatus;
  /** The workflow's result leaves out one that is too long for it. */
  result?: CallResult;
}

export type TurnErrorCode =
  | 'cancelled'
  | 'interrupted'
  | 'max_steps'
  | 'max_sub_agents'
  | 'max_output_tokens'
  | 'token_budget'
  | 'cost_budget'
  | 'time_budget'
  | 'refused'
  | 'empty_reply'
  | 'invalid_output'
  | 'too_long'
  | 'invalid_request'
  | 'unknown_agent'
  | 'agent_failed'
  | 'model_failed'
  | 'terminated'
  | 'ledger_behind';

export interface Receipt {
  decisionId: string;
  outcome: 'accepted' | 'queued' | 'refused';
  reason?: string;
}

export interface WaitingCall {
  id: string;
  tool: string;
  status: CallStatus;
  title: string;
  inputHash: string;
  /** Only for a call of a sub-agent. */
  turnId?: string;
  agent?: string;
  attempts?: number;
}

/** The workflow's argument when the turn is already in the ledger: from the client, or from the previous run. */
export interface RecordedTurn {
  $recorded: { turnId: string; plan?: Plan; receipts?: Receipt[]; backlog?: Backlog };
}

/** What a flooded run had received and not yet dealt with. */
export interface Backlog {
  decisions: ReceivedDecision[];
  isWoken: boolean;
  isCancelled: boolean;
}

export interface TurnReference {
  turnId: string;
  /** The last event number that the workflow has seen. A ledger that is behind it has lost events. */
  seen: number;
  /** The argument of a turn started over the wire, until an activity has recorded it. */
  request?: Received;
  /** Tells this workflow from any other that has had the turn's id. */
  workflow?: string;
  /** No activity has answered this workflow yet. */
  isNew?: boolean;
  /** The workflow has not heard the signals that came during its local activities. */
  isUnaware?: boolean;
}

/** A value from outside, unchecked, or why the workflow would not pass it on. */
export interface Received {
  value?: unknown;
  fault?: string;
}

export interface ReceivedDecision extends Received {
  decisionId: string;
  /** Which `decide` or `callback` signal of this run it was, from 0: its place in the history tells when it was sent. */
  ordinal: number;
  /** The run that received it, if that was an earlier one. */
  runId?: string;
  /** It came as the signal `callback`, which needs no verdict. */
  isCallback?: boolean;
  /** It came without an id, so `decisionId` only names its place among the signals. */
  isUnnamed?: boolean;
  /** The workflow's time when it saw the signal. After an outage this is long after it was sent. */
  receivedAt: number;
}

export type Task = StepTask | CallTask;

interface StepTask {
  kind: 'step';
  step: number;
  at?: number;
}

export interface CallTask {
  kind: 'call';
  callId: string;
  tool: string;
  at?: number;
}

/** Every activity's answer: where the turn stands, and so what the workflow is to do, and when. */
export interface Plan {
  /** The number of the turn's last event. The highest one is the truth. */
  sequence: number;
  tasks: Task[];
  /** The turns of its open sub-agents, each of which is to have a child workflow. */
  subAgents?: string[];
  /** The waiting calls of its sub-agents. */
  delegated?: readonly WaitingCall[];
  /** The task queue of the host that has the conversation's files. */
  hostQueue?: string;
  /** What is likely to be quick, and so may first be tried in local activities: all of the tasks, or judging. */
  local?: 'calls' | 'decisions';
  /** The activity of a step will run no call, as it may with `inlineReads`. */
  isStepAlone?: boolean;
  /** When an expiry, a reminder or an escalation is next due. */
  wakeAt?: number;
  /** Calls that began or ceased to wait after `seen`. */
  changes?: ((WaitingCall & { waiting: true }) | { id: string; waiting: false })[];
  result?: TurnResult;
}

export interface Activities {
  /** Asks the model, validates its calls and rules on them. With `inlineReads` it may go on to later steps. */
  step(turn: TurnReference, step: number): Promise<Plan>;
  /** Takes one call as far as it can go now. */
  call(turn: TurnReference, callId: string): Promise<Plan>;
  judge(turn: TurnReference, decisions: ReceivedDecision[]): Promise<Plan & { receipts: Receipt[] }>;
  /** Applies what is due at `now`, the workflow's time, before which every decision sent has been judged. */
  advance(turn: TurnReference, clock: { now: number; cancel?: boolean }): Promise<Plan>;
}

/** Each gives nothing if the work is not for it, has failed or is taking long. The ordinary activity then does it. */
export interface LocalActivities {
  quickCall(turn: TurnReference, callId: string): Promise<Plan | undefined>;
  quickJudge(turn: TurnReference, decision: ReceivedDecision): Promise<(Plan & { receipts: Receipt[] }) | undefined>;
}
