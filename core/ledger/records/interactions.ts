import type { Json, JsonObject } from '../../base/json.js';
import type { PendingReport } from './handoff.js';
import type { TurnResult } from './protocol.js';

/**
 * One thing that an agentic tool asked for. `key` stands for the request, so that the tool, when it is run again from
 * the top, is given what it got before.
 */
export type Interaction = { readonly key: string } & (
  | { readonly kind: 'call'; readonly callId: string; readonly undo?: NamedUndo }
  | { readonly kind: 'question'; readonly question: Question; readonly answer?: Answer }
  | { readonly kind: 'sleep'; readonly until: number }
  | CallbackWait
  | Delivery
  | PendingReport
  | {
      readonly kind: 'saved';
      readonly name: string;
      readonly value?: Json;
      /** A mask in the value may stand for a secret. Otherwise it is only that word. */
      readonly isMasked?: true;
      readonly error?: string;
    }
  | {
      readonly kind: 'agent';
      readonly agent: string;
      readonly task: string;
      readonly turnId: string;
      readonly result?: TurnResult;
    }
);

/** What a call's caller has reported, and no worker has recorded yet. */
export function pendingReports({ interactions = [] }: { interactions?: readonly Interaction[] }): PendingReport[] {
  return interactions.filter((interaction) => interaction.kind === 'report');
}

/** The call that reverses a sub-action, as its parent wrote it. */
export interface NamedUndo {
  readonly tool: string;
  readonly input: Json;
}

export interface CallbackWait {
  readonly key: string;
  readonly kind: 'callback';
  readonly name: string;
  /** A JSON Schema that every acceptable payload fits, by which a wrong one is refused without running the tool. */
  readonly shape?: JsonObject;
  readonly expiresAt?: number;
  /** The payload that ended the wait, as the tool's schema parsed it. */
  readonly received?: { readonly value: Json };
}

/** A callback that was sent. The tool may never ask for it. `key` is a hash of its name and payload. */
export interface Delivery {
  readonly key: string;
  readonly kind: 'delivery';
  readonly name: string;
  readonly decisionId: string;
  /** Kept until a wait has taken it or refused it. */
  readonly payload?: Json;
  readonly refusal?: string;
}

export interface Question {
  readonly text: string;
  readonly options?: readonly string[];
  /** Whether the answer must be one of the options. */
  readonly strict?: boolean;
  readonly expiresAt?: number;
}

export interface Answer {
  readonly text: string;
  readonly by: string;
}

/** Where the turn of a sub-agent came from. */
export interface Origin {
  /** The turn and the call that handed it the work. */
  readonly turnId: string;
  readonly callId: string;
  /** The turn that a user started, and its conversation. */
  readonly rootTurnId: string;
  readonly conversationId: string;
  /** The agents above it, from that turn's down. */
  readonly agents: readonly string[];
}

/** Whether a question's options are chosen by number. Where one is a number itself, that would be ambiguous. */
export function numbersOptions(options: readonly string[]): boolean {
  return !options.some((option) => /^\d+$/.test(option.trim()));
}
