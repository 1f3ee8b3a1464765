import type { Call } from 'countersign/client';
import type { ScriptedReply, ScriptedRequest } from 'countersign/testing';
import { approvers } from './gates.js';
import type { PlannedTurn } from './planned.js';
import { dollarsOf, stories } from './stories.mjs';

const maxReplies = 5;
/** Two replies of this length fill the window of the agent `forgetful`, and one does not. */
const rambling = 'Let me see. '.repeat(380);
export const summary = 'Nothing has been done yet.';

/** The turn's id is also the order's. */
export function planDispute(number: number, story: string, deployed?: Promise<void>): PlannedTurn {
  const id = `turn-${number}`;
  return { id, conversationId: id, agent: stories[story].forgets ? 'forgetful' : 'shop', steps: [], story, deployed };
}

/** A model that takes no error for an answer, and that makes another call before its third try. */
export function argue(
  { id: order, story }: PlannedTurn,
  { messages, body }: ScriptedRequest,
  write: (entry: object) => void,
): ScriptedReply {
  const { tool = 'refund', copies = 1, loops, forgets } = stories[story];
  const call = { name: tool, input: { order, story, amount: dollarsOf(story), memo: 'Damaged' } };
  const replies = messages.filter(({ role }) => role === 'assistant').length;
  if (forgets && replies < maxReplies) {
    const usage = { inputTokens: Math.ceil(JSON.stringify(body).length / 3), outputTokens: 5 };
    const remembers = messages.some(({ calls }) => calls?.some(({ name }) => name === tool));
    if (!messages.some(({ text }) => text.includes(summary)))
      return { text: rambling, calls: [remembers ? { name: 'look_up', input: {} } : call], usage };
    // A deploy can make any try stale.
    if (remembers && !messages.at(-1).text.includes('"stale"')) return { text: 'Done.', usage };
    write({ type: 'forgot', label: order });
    return { calls: [call], usage };
  }
  if (replies === 0) return { calls: Array(copies).fill(call) };
  const isContent = !loops && messages.some(({ role, text }) => role === 'tool' && text.endsWith(`did ${order}`));
  if (isContent || replies === maxReplies) return 'Done.';
  return { calls: [replies === 2 ? { name: 'look_up', input: {} } : call] };
}

/** People know only what the call shows them, and approve whatever it gives them no cause to reject. */
export async function review(
  call: Call,
  isFirst: boolean,
  say: (verdict: string, options: object) => Promise<string>,
): Promise<unknown> {
  const { story } = call.input;
  const { isRefused, isMeantTwice, isEdited } = stories[story];
  const { reason = '', inputHash } = call;
  const isWarned = /same tool and input/.test(reason);
  if ((isRefused && isFirst) || (isWarned && !isMeantTwice)) return say('reject', approvers[0]);
  const approval = { ...approvers[1], inputHash, shownReason: reason };
  if (!isEdited || call.editedBy !== undefined) return say('approve', approval);
  const outcome = await say('approve', { ...approval, editedInput: { ...call.input, memo: 'Late' } });
  if (outcome === 'accepted') return;
  const editedInput = { ...call.input, amount: dollarsOf(story), memo: 'Late' };
  return say('approve', { ...approval, editedInput, editedFrom: 'givenInput' });
}
