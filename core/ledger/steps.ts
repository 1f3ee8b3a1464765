import type { CallRecord } from '../call.js';
import { type AssistantPart, type ErrorResult, type SystemMessage, textOf } from '../messages.js';
import { addUsage, type Usage } from '../model.js';
import type { Ending } from '../turn.js';
import type { Draft } from './draft.js';
import { endTurn } from './lifecycle.js';
import { settleCall } from './results.js';
import { applyRuling, type Ruling } from './rulings.js';

/** What a tool says about one input. */
export type CallContent = Pick<
  CallRecord,
  'tool' | 'title' | 'kind' | 'locations' | 'effect' | 'parallel' | 'input' | 'inputHash' | 'preview' | 'invalid'
>;

/** A call that the model made: ruled on, or refused before any policy saw it. */
export type RequestedCall = { id: string; content: CallContent } & ({ ruling: Ruling } | { error: ErrorResult });

export interface Step {
  parts: AssistantPart[];
  usage: Usage;
  finish: string;
  calls: RequestedCall[];
  promptBytes?: number;
  /** How the reply ends the turn, if it does. */
  ending?: Ending;
  /** What the model is told about a final reply that was not accepted. */
  correction?: SystemMessage;
}

/** Whether this is the step that the turn is waiting for. A repeated or overtaken attempt finds that it is not. */
export function isNextStep(draft: Draft, number: number): boolean {
  return draft.turn.status === 'running' && draft.turn.steps === number - 1 && draft.openCalls().length === 0;
}

/** Stores a model's reply with all of its calls.  */
export function recordStep(draft: Draft, taken: Step): void {
  const { parts, usage, finish, calls, promptBytes, ending, correction } = taken;
  const { turn } = draft;
  const step = ++turn.steps;
  Object.assign(turn, {
    usage: addUsage(turn.usage, usage),
    lastPrompt: promptBytes && usage.inputTokens ? { bytes: promptBytes, tokens: usage.inputTokens } : undefined,
    nextStep: undefined,
    retryAt: undefined,
    notice: undefined,
  });
  const message = draft.reserveMessage();
  const written = draft.writeMessage(message, { role: 'assistant', parts });
  const reasoningIn = parts.some(({ type }) => type === 'reasoning') ? message : undefined;
  const text = textOf(parts);
  if (text !== '' || calls.length === 0) draft.text = text;
  draft.record('step.completed', {
    facts: { step, finish, usage, reasoningIn },
    content: { text: text || undefined, ...written },
  });

  draft.stepCallIds = calls.map(({ id }) => id);
  for (const [position, call] of calls.entries()) {
    const times = { createdAt: draft.now, ruledAt: draft.now };
    const place = { id: call.id, step, position, messageNumber: draft.reserveMessage() };
    draft.calls.set(call.id, {
      ...place,
      ...call.content,
      ...times,
      unknownTool: ('error' in call && call.error.code === 'unknown_tool') || undefined,
      status: 'ready',
      revision: 0,
      approvals: [],
      attempts: 0,
    });
    draft.changeCall(call.id, {}, 'call.requested', {
      by: draft.request.requestedBy,
      facts: { step, index: position, effect: call.content.effect, status: undefined },
      content: { input: call.content.input },
    });
    if ('error' in call) settleCall(draft, call.id, 'failed', call.error);
    else applyRuling(draft, call.id, call.ruling);
  }
  if (correction !== undefined) {
    turn.corrections = (turn.corrections ?? 0) + 1;
    draft.messages.set(draft.reserveMessage(), correction);
  }
  if (ending !== undefined) endTurn(draft, ending);
}

export interface StepFailure {
  error: string;
  /** Of a reply that was paid for and cannot be used. */
  usage?: Usage;
  retryAt?: number;
  /** The fallback model makes the next attempt. */
  fallsBack?: boolean;
}

/** Records an attempt at a step that failed, and when the next one is due. */
export function recordStepFailure(draft: Draft, { error, usage, retryAt, fallsBack }: StepFailure): void {
  const { turn } = draft;
  const attempt = (turn.nextStep?.failures ?? 0) + 1;
  turn.nextStep = { ...turn.nextStep, ...(fallsBack ? { failures: 0, onFallback: true } : { failures: attempt }) };
  turn.retryAt = retryAt;
  turn.notice = error;
  if (usage !== undefined) turn.usage = addUsage(turn.usage, usage);
  draft.record('step.failed', {
    facts: { step: turn.steps + 1, attempt, retryAt, fallsBack, usage },
    content: { error },
  });
}
