import { resolve } from 'node:path';
import type { PlanEntry, ToolCall, ToolCallContent, ToolCallStatus } from '@agentclientprotocol/sdk';
import { parsePatch } from 'diff';
import { z } from 'zod';
import type { Call } from '../../client/call-view.js';
import { type CallStatus, isWaiting } from '../../core/call.js';
import { type CallResult, describeFile } from '../../core/messages.js';
import { safeJson } from '../../core/safe-json.js';
import { fenced, plain, visible, visibleLines } from './markdown.js';

const statuses: Record<CallStatus, ToolCallStatus> = {
  'awaiting-approval': 'pending',
  scheduled: 'pending',
  paused: 'pending',
  ready: 'pending',
  running: 'in_progress',
  'awaiting-answer': 'in_progress',
  'in-doubt': 'in_progress',
  completed: 'completed',
  failed: 'failed',
  rejected: 'failed',
  expired: 'failed',
  cancelled: 'failed',
};

/** A call as the editor shows it. `remark` is what became of the person's last decision. */
export function toToolCall(call: Call, root: string, remark?: string): ToolCall {
  const { id, tool, kind = 'other', result, preview, origin } = call;
  const display = result?.display;
  const locations = (display?.locations ?? call.locations ?? []).map(({ path, line }) => ({
    path: resolve(root, path),
    line,
  }));
  const diff = result === undefined ? preview?.diff : display?.diff;
  const lines = [describeWait(call), describeApprovals(call), remark].flatMap((line) => (line ? plain(line) : []));
  const isWaitingToRun = isWaiting(call.status) && call.status !== 'awaiting-answer';
  return {
    toolCallId: id,
    name: visible(tool),
    title: visible(`${origin ? `${call.agent}: ` : ''}${display?.title ?? call.title}`),
    kind,
    status: statuses[call.status],
    locations,
    rawInput: call.input,
    content: [
      ...(lines.length > 0 ? [markdown(lines.join('\n\n'))] : []),
      ...(isWaitingToRun && preview?.text ? [code(preview.text)] : []),
      ...(diff ? toDiffs(diff, locations.length === 1 ? locations[0]?.path : undefined, root) : []),
      // Editors need not show `rawInput`, and a title or a preview may leave something out.
      ...(isWaitingToRun ? [code(safeJson(call.input, 2), 'json')] : []),
      ...(result && !diff ? toContent(result) : []),
    ],
  };
}

export function toContent(result: CallResult): ToolCallContent[] {
  if (result.type === 'error') return [code(result.error)];
  if (result.type === 'json') return [code(safeJson(result.value, 2), 'json')];
  if (result.type === 'text') return result.text === '' ? [] : [code(result.text)];
  return result.blocks.map((block) => {
    if (block.type === 'text') return code(block.text);
    if (!/^image\/(png|jpeg|gif|webp)$/.test(block.mediaType)) return markdown(plain(describeFile(block)));
    return { type: 'content', content: { type: 'image', mimeType: block.mediaType, data: block.data } };
  });
}

export function code(text: string, language?: string): ToolCallContent {
  return markdown(fenced(visibleLines(text), language));
}

const todosSchema = z.object({
  todos: z.array(
    z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed', 'cancelled']) }),
  ),
});

/** The list that a call of `todo_set` has stored. A plan has no status for what was cancelled, so that is left out. */
export function toPlan({ tool, status, input, origin }: Call): PlanEntry[] | undefined {
  if (tool !== 'todo_set' || status !== 'completed' || origin !== undefined) return undefined;
  return todosSchema
    .safeParse(input)
    .data?.todos.flatMap(({ content, status }) =>
      status === 'cancelled' ? [] : { content, status, priority: 'medium' },
    );
}

function markdown(text: string): ToolCallContent {
  return { type: 'content', content: { type: 'text', text } };
}

function describeWait({ status, reason, requires = [], runAt, expiresAt, question }: Call): string | undefined {
  const why = reason === undefined ? '' : ` ${reason}`;
  switch (status) {
    case 'awaiting-approval': {
      const needs = requires.map(({ quorum, roles, excludeRequester }) => {
        const count = quorum === 1 ? 'approval' : `${quorum} approvals`;
        return `${count}${roles ? ` from ${roles.join(' or ')}` : ''}${excludeRequester ? ", not the requester's" : ''}`;
      });
      const times = `${runAt ? ` Runs at ${runAt}.` : ''}${expiresAt ? ` Expires at ${expiresAt}.` : ''}`;
      return `Needs ${needs.join(', and ') || 'approval'}.${times}${why}`;
    }
    case 'scheduled':
      return `Waits until ${runAt}.`;
    case 'paused':
      return `Held by a pause.${why}`;
    case 'awaiting-answer':
      return `Asks: ${question?.text}`;
    case 'in-doubt':
      return `It is not known whether this took effect:${why}`;
    default:
      return undefined;
  }
}

function describeApprovals({ approvals, editedBy }: Call): string {
  const approvers = approvals.map(({ by }) => by).join(', ');
  return [editedBy && `Edited by ${editedBy}.`, approvers && `Approved by ${approvers}.`].filter(Boolean).join(' ');
}

/** The protocol wants the text before and after, which a unified diff has for each of its hunks. */
function toDiffs(unified: string, location: string | undefined, root: string): ToolCallContent[] {
  let files: ReturnType<typeof parsePatch> = [];
  try {
    files = parsePatch(unified);
  } catch {
    // It was cut short, or a tool wrote it by hand.
  }
  const diffs = files.flatMap(({ oldFileName, newFileName, hunks }) => {
    const name = newFileName === '/dev/null' ? oldFileName : newFileName;
    const path = (files.length === 1 && location) || (name && resolve(root, name));
    return hunks.map(({ lines }): ToolCallContent | undefined => {
      const oldText = oldFileName === '/dev/null' ? null : sideOf(lines, '-');
      return path ? { type: 'diff', path, oldText, newText: sideOf(lines, '+') } : undefined;
    });
  });
  return diffs.length > 0 && diffs.every((diff) => diff !== undefined) ? diffs : [code(unified, 'diff')];
}

function sideOf(lines: readonly string[], sign: '-' | '+'): string {
  // A line that begins with a backslash says that the one before it has no line break.
  const kept = lines.map((line, index) =>
    line[0] === sign || line[0] === ' ' ? line.slice(1) + (lines[index + 1]?.[0] === '\\' ? '' : '\n') : '',
  );
  return visibleLines(kept.join(''));
}
