// What a caller is told of its call. Every answer says whether the call ran, to a model in words and to a program in `_meta`.
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/server';
import type { Call } from '../../client/index.js';
import { isObject, type Json, withoutUndefined } from '../../core/base/json.js';
import { shorten } from '../../core/base/text.js';
import { wholeValueOf } from '../../core/ledger/call/output-window.js';
import type { CallStatus } from '../../core/ledger/records/call-status.js';
import { type ErrorResult, errorResult, type FilePart, textOf } from '../../core/ledger/records/messages.js';
import type { Standing } from './gateway.js';

export const waitToolName = 'wait_for_call';
const metaKey = 'countersign/call';
const maxEditCharacters = 8000;
const maxListedInputCharacters = 200;

export function toAnswer(standing: Standing, isJoined: boolean): CallToolResult {
  const { call, output } = standing;
  const result = call?.result ?? explainMissingResult(standing);
  const editedInput = call?.editedBy === undefined ? undefined : call.input;
  const notes = listNotes(standing, isJoined);
  const facts = {
    callId: idOf(standing),
    status: statusOf(standing),
    ran: result.type === 'error' ? result.ran : true,
    joined: isJoined || undefined,
    repeats: standing.repeats?.id,
    editedInput,
  };
  const _meta = { [metaKey]: withoutUndefined(facts) };
  if (result.type === 'error') {
    const error = [result.error, ...notes].join(' ');
    const body = { error, code: result.code, ran: result.ran, callId: facts.callId };
    return { isError: true, content: [text(JSON.stringify(body))], structuredContent: body, _meta };
  }
  // The notes come last, so that a program finds the result where it would without a gateway.
  const noted = notes.map((note) => text(`[${note}]`));
  if (result.type === 'blocks') {
    const caption = output ?? textOf(result.blocks);
    const files = result.blocks.filter((block) => block.type === 'file').map(toContent);
    return { content: [...(caption === '' ? [] : [text(caption)]), ...files, ...noted], _meta };
  }
  const value = wholeValueOf(result, output);
  // Some clients show a model only the structured content, and the model would never see the notes.
  const structured = isObject(value) && notes.length === 0 ? { structuredContent: value } : {};
  return { content: [text(typeof value === 'string' ? value : JSON.stringify(value)), ...noted], ...structured, _meta };
}

/** What the caller would otherwise be wrong about. */
export function listNotes(standing: Standing, isJoined: boolean): string[] {
  const { call } = standing;
  const edited = call?.editedBy === undefined ? undefined : shorten(JSON.stringify(call.input), maxEditCharacters);
  return [
    isJoined &&
      `This request joined ${idOf(standing)}, which was sent earlier with the same tool and input. No second call was made.`,
    edited && `A person edited this call's input. This answer is about the edited call, whose input is ${edited}.`,
    describeRepeat(standing),
    call?.result?.notice,
  ].filter((note) => typeof note === 'string');
}

export function toListing(standings: readonly Standing[]): CallToolResult {
  const calls = standings.map(
    (standing): Json => ({
      callId: idOf(standing),
      status: statusOf(standing),
      sentAt: standing.turn.createdAt,
      tool: standing.call?.tool ?? null,
      input:
        standing.call === undefined ? null : shorten(JSON.stringify(standing.call.input), maxListedInputCharacters),
    }),
  );
  return { content: [text(JSON.stringify({ calls }))], structuredContent: { calls } };
}

export function toRefusal(error: string): CallToolResult {
  return { isError: true, content: [text(error)] };
}

/** Why a call has no outcome yet, and whether it has run. */
export function describeWait({ turn, call }: Standing): string {
  const notice = turn.notice === undefined ? '' : ` ${turn.notice}`;
  if (call === undefined) return `The call has NOT run yet: no worker has ruled on it.${notice}`;
  if (call.status === 'in-doubt') return 'The call was started, and may have taken effect. A person has to find out.';
  const cause = waits[call.status]?.(call) ?? 'it is allowed, and waits to start';
  return `${call.attempts === 0 ? 'The call has NOT run yet' : 'The call has begun, and has not finished'}: ${cause}.${notice}`;
}

const waits: Partial<Record<CallStatus, (call: Call) => string>> = {
  'awaiting-approval': () => 'it waits for a person to approve it',
  scheduled: ({ runAt }) => `it is scheduled for ${runAt}`,
  paused: () => 'an operator has paused such calls',
  'awaiting-answer': () => 'it waits for a person to answer its question',
  'awaiting-callback': () => 'it waits for another system',
  running: () => 'it is running',
};

function explainMissingResult(standing: Standing): ErrorResult {
  const { call, turn, isOver, fault } = standing;
  if (call === undefined && isOver) {
    const code = turn.status === 'cancelled' ? 'cancelled' : 'tool_failed';
    return errorResult(code, `The call did not run. ${fault ?? 'It was cancelled.'}`);
  }
  if (call?.status === 'completed')
    return errorResult('tool_failed', 'The call ran, and its result has since been erased.', true);
  const ran = call?.status === 'in-doubt' || (call?.attempts ?? 0) > 0 ? 'unknown' : false;
  if (isOver && call?.status !== 'in-doubt')
    return errorResult('tool_failed', `The call is ${call?.status}, and its result has since been erased.`, ran);
  const remedy = `It goes on without this request, so do not make it again. To get its outcome, call ${waitToolName} with {"callId": "${idOf(standing)}"}.`;
  return errorResult(call?.status === 'in-doubt' ? 'in_doubt' : 'pending', `${describeWait(standing)} ${remedy}`, ran);
}

/** The earlier answer may have been lost without a trace, and "this has not run" would then mislead. */
function describeRepeat({ repeats }: Standing): string | undefined {
  if (repeats === undefined) return undefined;
  const end = repeats.status === 'completed' ? 'has ALREADY RUN' : `is ${repeats.status}`;
  return `This is a repeat of ${repeats.id}, which had the same tool and input and ${end}. If you lack that call's outcome, ${waitToolName} gives it.`;
}

/** A call has no id until it is ruled on, and its turn's serves as well. */
function idOf({ call, turn }: Standing): string {
  return call?.id ?? turn.id;
}

function statusOf({ call, turn, isOver }: Standing): string {
  return call?.status ?? (isOver ? turn.status : 'pending');
}

function toContent({ mediaType: mimeType, data, name }: FilePart): ContentBlock {
  if (mimeType.startsWith('image/')) return { type: 'image', mimeType, data };
  if (mimeType.startsWith('audio/')) return { type: 'audio', mimeType, data };
  const uri = name !== undefined && URL.canParse(name) ? name : `attachment:${encodeURIComponent(name ?? 'file')}`;
  return { type: 'resource', resource: { uri, mimeType, blob: data } };
}

function text(words: string): ContentBlock {
  return { type: 'text', text: words };
}
