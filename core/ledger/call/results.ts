import { hashJson } from '../../base/hash.js';
import { canonicalJson, isObject } from '../../base/json.js';
import { shorten } from '../../base/text.js';
import type { Draft } from '../draft.js';
import { type CallRecord, isClaimed } from '../records/call.js';
import type { FinalStatus } from '../records/call-status.js';
import type { EventDetails, Fields } from '../records/events.js';
import type { ToolMessage } from '../records/messages.js';
import { type CallResult, type ErrorResult, type ErrorResultCode, errorResult } from '../records/messages.js';
import { type StoredResult, windowResult } from './output-window.js';
import { restateRepeats } from './precedents.js';
import { giveBackQuotas } from './quotas.js';
import { describeUndos } from './undos.js';

/** Makes a call final, and gives the model its result unless it has had one. */
export function settleCall(
  draft: Draft,
  callId: string,
  status: FinalStatus,
  { notice, ...given }: StoredResult,
  details: EventDetails = {},
): void {
  const call = draft.call(callId);
  const { result: shown, whole } = windowResult(
    callId,
    given.type === 'error' ? withUndos(draft, call, withKnownEffect(draft, call, given)) : given,
  );
  // Whoever submitted a call has no transcript, and would count as told of a lost session without having heard of it.
  const isSubmitted = call.messageNumber === undefined && call.parentId === undefined;
  const result = isSubmitted && notice !== undefined ? { ...shown, notice } : shown;
  const error = result.type === 'error' ? result : undefined;
  const written = call.answered ? undefined : writeResult(draft, call, { ...result, notice });
  if (error?.ran === false) giveBackQuotas(draft, callId);
  draft.moveCall(
    callId,
    status,
    {
      answered: true,
      retryAt: undefined,
      awaits: undefined,
      unchecked: undefined,
      ran: error?.ran ?? true,
      // An idempotent call is safe to repeat only under its own key, and a new call has another.
      mayHaveHappened:
        (error?.ran === 'unknown' && (call.effect === 'idempotent' || call.begun === 'task')) ||
        (call.mayHaveHappened && error?.ran !== false),
    },
    {
      ...details,
      facts: { code: error?.code, ran: error?.ran, ...details.facts },
      content: { error: error?.error, resultHash: hashJson(result), ...written, ...details.content },
    },
  );
  draft.results.set(callId, result);
  if (whole !== undefined) draft.outputs.set(callId, whole);
  restateRepeats(draft, draft.call(callId));
  if (call.parentId !== undefined && !call.answered) continueIfAnswered(draft, call.parentId);
}

/**
 * Why a call is withdrawn, for the model. Only the ledger knows whether the call ever started, so a sentence that says
 * so is a function, which is given the words that are true.
 */
export type Explanation = string | ((outcome: 'did not run' | 'did not finish') => string);

export function because(cause: string): Explanation {
  return (outcome) => `The call ${outcome}: ${cause}`;
}

/** Settles a call that is not running, without running it. Returns the sentence that it is settled with. */
export function withdrawCall(
  draft: Draft,
  callId: string,
  code: Exclude<ErrorResultCode, 'in_doubt'>,
  why: Explanation,
  details?: EventDetails,
): string {
  const { ran, remark } = describeProgress(draft, draft.call(callId));
  const sentence = typeof why === 'string' ? why : why(ran === false ? 'did not run' : 'did not finish');
  const told = ran === false ? sentence : `${sentence} ${remark}`;
  const result = errorResult(code, told, ran);
  settleCall(
    draft,
    callId,
    code === 'rejected' || code === 'expired' || code === 'cancelled' ? code : 'failed',
    result,
    details,
  );
  return told;
}

/** Makes a parent ready to go on once each of its sub-actions has a result. */
export function continueIfAnswered(draft: Draft, parentId: string): void {
  if (draft.call(parentId).awaits !== 'calls' || draft.openCalls().some((call) => call.parentId === parentId)) return;
  draft.moveCall(parentId, 'ready', { awaits: undefined });
}

interface Progress {
  ran: ErrorResult['ran'];
  remark?: string;
}

const unfinished: Progress = { ran: 'unknown', remark: 'An earlier attempt was started and did not finish.' };

function describeProgress(draft: Draft, call: CallRecord): Progress {
  const { effect, iterations = 0, interactions = [] } = call;
  if (call.begun === 'task' && effect !== 'read-only')
    return { ran: 'unknown', remark: 'Its task had begun at the server, and may yet finish.' };
  const hasActed = interactions.some(
    (asked) => asked.kind === 'agent' || (asked.kind === 'call' && draft.call(asked.callId).attempts > 0),
  );
  if (iterations > 0 && (effect !== 'read-only' || hasActed)) {
    const stands = describeUndos(draft, call) === undefined ? ', and what it did before it waited still stands' : '';
    return { ran: true, remark: `It had begun${stands}.` };
  }
  return hasUnfinishedAttempt(call) ? unfinished : { ran: false };
}

/** Whether an attempt before the present one may have had an effect that nobody knows of. */
export function hasUnfinishedAttempt(call: CallRecord): boolean {
  const { attempts, iterations = 0, effect } = call;
  // A mutating call gets another attempt only when the last is known not to have happened.
  return effect !== 'mutating' && attempts - iterations > (isClaimed(call) ? 1 : 0);
}

/**
 * Corrects an error's `ran`. A tool knows only about the run that threw, while the ledger also knows of its earlier
 * attempts, its sub-actions and its sub-agents.
 */
function withKnownEffect(draft: Draft, call: CallRecord, error: ErrorResult): ErrorResult {
  const { ran, remark } = findKnownEffect(draft, call);
  if (ran === false || error.ran === true || error.ran === ran) return error;
  return { ...error, ran, error: describeUndos(draft, call) === undefined ? `${error.error} ${remark}` : error.error };
}

function withUndos(draft: Draft, call: CallRecord, error: ErrorResult): ErrorResult {
  const remark = describeUndos(draft, call);
  return remark === undefined ? error : { ...error, error: `${error.error.replace(/[^.!?]$/, '$&.')} ${remark}` };
}

export function findKnownEffect(draft: Draft, call: CallRecord): Progress {
  const isWrite = call.effect !== 'read-only';
  const effects = (call.interactions ?? []).map((asked): Progress['ran'] => {
    if (asked.kind !== 'call') return asked.kind === 'agent' || (asked.kind === 'saved' && isWrite && 'unknown');
    const child = draft.call(asked.callId);
    if (child.effect === 'read-only') return findKnownEffect(draft, child).ran;
    return child.ran ?? (child.status === 'completed' || (child.attempts > 0 && 'unknown'));
  });
  if (effects.includes(true)) return { ran: true, remark: 'What it had already done still stands.' };
  if (effects.includes('unknown')) return { ran: 'unknown', remark: 'Work that it had begun may have taken effect.' };
  return isWrite && hasUnfinishedAttempt(call) ? unfinished : { ran: false };
}

/** Puts a result in the transcript. A sub-action has no place there: its result is for its parent. */
export function writeResult(draft: Draft, call: CallRecord, result: StoredResult): Fields {
  return call.messageNumber === undefined ? {} : draft.writeMessage(call.messageNumber, toToolMessage(call, result));
}

export function toToolMessage(
  call: CallRecord,
  { display: _display, cut, notice, ...result }: StoredResult,
): ToolMessage {
  return {
    role: 'tool',
    callId: call.id,
    result: withEditNote(call, notice === undefined ? result : withHeading(`[${notice}]`, result)),
    cut: cut && true,
  };
}

export function toResult(value: CallRecord['input'] | undefined): CallResult {
  if (value === undefined) return { type: 'text', text: '' };
  return typeof value === 'string' ? { type: 'text', text: value } : { type: 'json', value };
}

// The assistant's message keeps what the model wrote, so the result is the only place to tell it the truth.
function withEditNote(call: CallRecord, result: CallResult): CallResult {
  if (call.editedBy === undefined) return result;
  const note = `A person edited this call's input before approving it: ${describeEdit(call)}.`;
  if (result.type === 'error') return { ...result, error: `${result.error} ${note}` };
  return withHeading(`[${note} This is the result of the edited call.]`, result);
}

function withHeading(heading: string, result: CallResult): CallResult {
  if (result.type === 'error') return { ...result, error: `${heading} ${result.error}` };
  if (result.type === 'blocks') return { ...result, blocks: [{ type: 'text', text: heading }, ...result.blocks] };
  return { type: 'text', text: `${heading}\n${result.type === 'text' ? result.text : JSON.stringify(result.value)}` };
}

const maxEditedValueCharacters = 8000;

function describeEdit({ originalInput: before, input: after }: CallRecord): string {
  const show = (value: unknown): string =>
    value === undefined ? 'absent' : shorten(JSON.stringify(value), maxEditedValueCharacters);
  if (!isObject(before) || !isObject(after)) return `it was ${show(before)} and is now ${show(after)}`;
  const changes = [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => canonicalJson({ value: before[key] }) !== canonicalJson({ value: after[key] }))
    .map((key) => `${key} was ${show(before[key])} and is now ${show(after[key])}`);
  return changes.length === 0 ? 'it was then changed back' : changes.join('; ');
}
