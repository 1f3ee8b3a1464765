import { hashJson } from '../base/hash.js';
import type { Redactor } from '../base/redact.js';
import type { StoredResult } from './call/output-window.js';
import { openCalls, unblockedCalls } from './open-calls.js';
import { type CallRecord, isClaimed } from './records/call.js';
import { type CallStatus, isWaiting, transitions } from './records/call-status.js';
import type { Charge } from './records/charge.js';
import type { DecisionRecord, RememberedDecision } from './records/decision.js';
import { chainEvent, type EventDetails, type EventRecord, type EventType } from './records/events.js';
import type { Message } from './records/messages.js';
import { noUsage, type Usage } from './records/model.js';
import type { Compaction } from './records/transcript.js';
import type { TurnRecord, TurnRequest } from './records/turn.js';

/** A turn as the ledger has it. */
export interface TurnState {
  readonly request: TurnRequest;
  /** Its place in its conversation, from 1. */
  readonly position: number;
  turn: Readonly<TurnRecord>;
  /** The last text that the model wrote. */
  text: string;
  readonly calls: Map<string, CallRecord>;
  /** The calls of the last step, in order. */
  stepCallIds: readonly string[];
  readonly decisions: Map<string, DecisionRecord>;

  // The rest is never stored. A worker keeps it here, so that it lasts for as long as the turn is in its memory.

  /** The request's `data`, as the agent's schema parsed it. */
  parsedData?: { readonly value: unknown };
  /**
   * Masks the credentials that the agent's `model` function gave for this turn, as well as the worker's secrets. It is
   * not shared with other turns: one tenant's choice of a key must not change what another's tools report.
   */
  redactor?: Redactor;
  /** The number of the last event whose hooks are known to have fired. */
  hooksFiredThrough?: number;
}

/** The entries of the outbox that get a turn moving, as opposed to those that tell people. */
export const wakeUpKinds = [
  'follow-up',
  'start-turn',
  'report-undos',
  'wake-turn',
  'wake-next-turn',
  'wake-ancestors',
] as const;

/** Something to send once a change is committed, about the event with this number. */
export interface OutboxEntry {
  turnId: string;
  sequence: number;
  kind: (typeof wakeUpKinds)[number] | 'notification' | 'report';
}

/** A digest of the calls of the other turns under one first turn: of all those calls, or of one tool's. */
export interface FamilyMark {
  readonly digest: string;
  readonly tool?: string;
}

/**
 * One change to a turn, built without I/O and then committed whole or not at all. The rules of the ledger are the
 * functions that write to a draft.
 */
export class Draft {
  readonly turn: TurnRecord;
  text: string;
  stepCallIds: readonly string[];
  compaction: Compaction | undefined;
  /** The prompts that a step's request names, by id, unless the step before it named the same. */
  prompts: Readonly<Record<string, string>> = {};
  /** The part of this change's usage that a sub-agent's turn has already been charged for. */
  delegatedUsage: Usage = noUsage;
  readonly events: EventRecord[] = [];
  readonly calls = new Map<string, CallRecord>();
  readonly results = new Map<string, StoredResult>();
  /** The whole of each output that its result is only a window on. */
  readonly outputs = new Map<string, string>();
  readonly messages = new Map<number, Message>();
  readonly decisions = new Map<string, DecisionRecord>();
  readonly remembered: RememberedDecision[] = [];
  /** The calls whose remembered approvals end with this change. */
  readonly revoked: string[] = [];
  /** What this change takes of quotas, and the calls whose amounts it gives back. */
  readonly charged: { callId: string; charge: Charge }[] = [];
  readonly givenBack: string[] = [];
  readonly outbox: OutboxEntry[] = [];
  /** The turns that begin with this change, and are committed in the same statement. */
  readonly begun: Draft[] = [];
  /** The background calls whose outcomes this change takes in. It is committed only if no other turn has. */
  readonly told: string[] = [];
  /** Conditions outside the turn that must hold at the moment of the commit. */
  readonly guards: {
    toolsNotPaused: Set<string>;
    withinQuotas: Draft['charged'];
    lastInConversation?: boolean;
    family?: FamilyMark;
  } = {
    toolsNotPaused: new Set(),
    withinQuotas: [],
  };

  constructor(
    readonly base: TurnState,
    readonly now: number,
  ) {
    this.turn = { ...base.turn, ...advanceClock(base, now) };
    if (base.turn.isHeld) Object.assign(this.turn, { notice: undefined, isHeld: undefined });
    this.text = base.text;
    this.stepCallIds = base.stepCallIds;
  }

  get request(): TurnRequest {
    return this.base.request;
  }

  findCall(callId: string): CallRecord | undefined {
    return this.calls.get(callId) ?? this.base.calls.get(callId);
  }

  call(callId: string): CallRecord {
    const call = this.findCall(callId);
    if (call === undefined) throw new Error(`Turn ${this.request.turnId} has no call ${callId}.`);
    return call;
  }

  /** Every call of the turn, in the order in which they were made. */
  *allCalls(): Generator<CallRecord> {
    for (const [callId, call] of this.base.calls) yield this.calls.get(callId) ?? call;
    for (const [callId, call] of this.calls) if (!this.base.calls.has(callId)) yield call;
  }

  openCalls(): CallRecord[] {
    return openCalls({ stepCallIds: this.stepCallIds, calls: { get: (callId) => this.call(callId) } });
  }

  record(type: EventType, details: EventDetails = {}): void {
    const { turnId, tenant } = this.request;
    const event = chainEvent(this.turn, { ...details, turnId, tenant, type, at: this.now });
    this.events.push(event);
    this.turn.sequence = event.sequence;
    this.turn.hash = event.hash;
  }

  /** Changes a call and records the event that says so. */
  changeCall(callId: string, patch: Partial<CallRecord>, type: EventType, details: EventDetails = {}): void {
    const previous = this.call(callId);
    const call = { ...previous, ...patch, revision: this.turn.sequence + 1 };
    if (call.status !== previous.status && !transitions[previous.status].includes(call.status)) {
      throw new Error(`Call ${callId} cannot go from ${previous.status} to ${call.status}.`);
    }
    this.calls.set(callId, isWaiting(call.status) ? { ...call, waited: true } : call);
    if (this.call(callId).waited) this.turn.waitRevision = call.revision;
    const { tool, status, inputHash } = call;
    const facts = { tool: call.unknownTool ? undefined : tool, status, inputHash, ...details.facts };
    const content = call.unknownTool ? { tool, ...details.content } : details.content;
    this.record(type, { ...details, callId, facts, content });
    if (isWaiting(previous.status) || isWaiting(status)) this.wakeAncestors();
  }

  moveCall(callId: string, status: CallStatus, patch: Partial<CallRecord> = {}, details?: EventDetails): void {
    this.changeCall(callId, { ...patch, status }, `call.${status}`, details);
    if (isWaiting(status)) this.send('notification');
  }

  /** Takes the next place in the transcript. */
  reserveMessage(): number {
    return ++this.turn.messages;
  }

  /** Puts a message in its place. What this returns goes in an event's content, which then vouches for the message. */
  writeMessage(number: number, message: Message): { messageNumber: number; messageHash: string } {
    this.messages.set(number, message);
    return { messageNumber: number, messageHash: hashJson(message) };
  }

  /** Queues a message about the last event. */
  send(kind: OutboxEntry['kind']): void {
    const { sequence } = this.turn;
    if (this.outbox.some((entry) => entry.kind === kind && entry.sequence === sequence)) return;
    this.outbox.push({ turnId: this.request.turnId, sequence, kind });
  }

  /** Tells the turns above a sub-agent's that it has changed. */
  wakeAncestors(): void {
    if (this.request.origin !== undefined && !this.outbox.some(({ kind }) => kind === 'wake-ancestors'))
      this.send('wake-ancestors');
  }

  /** Brings the state that this draft was made from up to date, once the draft is committed. */
  apply(): void {
    this.base.turn = this.turn;
    this.base.text = this.text;
    this.base.stepCallIds = this.stepCallIds;
    for (const [callId, call] of this.calls) this.base.calls.set(callId, call);
    forgetMovedCalls(this.base);
    for (const [decisionId, decision] of this.decisions) this.base.decisions.set(decisionId, decision);
  }
}

/** Takes out of a turn's state the calls that are now another turn's. */
export function forgetMovedCalls({ turn, calls }: TurnState): void {
  for (const { callIds, subActionIds } of turn.moved ?? [])
    for (const callId of [...callIds, ...subActionIds]) calls.delete(callId);
}

/** Brings a turn's time at work up to `now`. Since its last change it has been either at work or waiting throughout. */
export function advanceClock(state: TurnState, now: number): Pick<TurnRecord, 'workedMs' | 'changedAt'> {
  const { workedMs = 0, changedAt = now } = state.turn;
  return { workedMs: workedMs + (isAtWork(state) ? Math.max(0, now - changedAt) : 0), changedAt: now };
}

function isAtWork(state: TurnState): boolean {
  if (state.turn.status !== 'running' || state.turn.isHeld || state.turn.setAside) return false;
  const open = openCalls(state);
  // A sub-agent's time at work is added when it hands back its result.
  const [next] = unblockedCalls(open);
  if (next === undefined) return state.turn.nextStep?.limitedSince === undefined;
  return (next.status === 'ready' && next.limitedSince === undefined) || open.some(isClaimed);
}
