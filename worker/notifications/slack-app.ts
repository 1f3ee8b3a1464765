import { z } from 'zod';
import type { NotifiedCall } from '../../client/fleet/notification.js';
import { mintId, sha256 } from '../../core/base/hash.js';
import { safeJson } from '../../core/base/safe-json.js';
import { shorten } from '../../core/base/text.js';
import type { Button, ParsedSlackApp } from '../../core/define/slack.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import type { CallStatus } from '../../core/ledger/records/call-status.js';
import { callSlack, plainText, SlackRefusal } from '../../core/network/slack.js';
import type { StoredDelivery } from '../../store/fleet/deliveries.js';
import {
  addSlackMessage,
  readSlackMessage,
  removeSlackMessage,
  type SlackMessage,
} from '../../store/fleet/slack-messages.js';
import { type PlacedCall, readCall } from '../../store/ledger/calls.js';
import { readTurn } from '../../store/ledger/turns.js';
import { describeCall, describeNotification, type Sources } from './describe.js';
import {
  type CallType,
  callEvents,
  type Field,
  isShownWhole,
  type Layout,
  layOut,
  layOutCall,
  oneLine,
  toSlackMessage,
} from './slack.js';

export interface Channel {
  app: ParsedSlackApp;
  channel: string;
  content: boolean;
}

/** A call as a message may show it, with secrets masked. `said` is what the user has said since it was made. */
type ShownCall = NotifiedCall & { preview: string; said: string[] };

const headings: Record<CallStatus, string> = {
  'awaiting-approval': 'Approval needed',
  'awaiting-answer': 'Answer needed',
  'awaiting-callback': 'Call waiting for a callback',
  'in-doubt': 'Outcome unknown',
  scheduled: 'Call deferred',
  paused: 'Call paused',
  ready: 'Call about to run',
  running: 'Call running',
  completed: 'Call completed',
  failed: 'Call failed',
  rejected: 'Call rejected',
  expired: 'Call expired',
  cancelled: 'Call cancelled',
};

/** A block holds 25 buttons. */
const maxOptions = 20;
const maxSaid = 5;
const maxLabelCharacters = 75;
const postedSchema = z.object({ channel: z.string(), ts: z.string() });

/**
 * Makes a delivery's message say what the ledger says now, and posts it first if there is none.
 *
 * Slack cannot be asked whether a post arrived, so a crash can leave a message that is never heard of again. A message
 * is therefore posted with no content, state or buttons, and gets them only once its address is stored.
 */
export async function syncMessage(
  sources: Sources,
  { app, channel, content }: Channel,
  delivery: StoredDelivery,
  signal: AbortSignal,
): Promise<void> {
  const { database } = sources;
  let message = await readSlackMessage(database, delivery.id);
  if (message === undefined) {
    const notification = await describeNotification(sources, delivery, false);
    if (notification === undefined) return;
    const layout = layOut(notification);
    const { text } = toSlackMessage(layout);
    const bare = toSlackMessage({ ...layout, heading: 'Countersign', fields: [] });
    const posted = await callSlack(app, 'chat.postMessage', { ...bare, text, channel }, signal);
    message = await addSlackMessage(database, delivery, postedSchema.parse(posted));
    if (message === undefined) return;
  }
  const layout = await layOutNow(sources, delivery, message, content);
  const { text, blocks } = layout === undefined ? erased : toSlackMessage(layout);
  try {
    await callSlack(app, 'chat.update', { channel: message.channel, ts: message.ts, text, blocks }, signal);
    if (layout !== undefined) return;
  } catch (error) {
    // Someone has deleted it.
    if (!(error instanceof SlackRefusal && error.code === 'message_not_found')) throw error;
  }
  await removeSlackMessage(database, delivery.id);
}

const erased = { text: 'Erased', blocks: [{ type: 'section', text: plainText('This has been erased.') }] };

/** There is nothing to show once the turn has been erased or pruned. */
async function layOutNow(
  sources: Sources,
  delivery: StoredDelivery,
  message: SlackMessage,
  content: boolean,
): Promise<Layout | undefined> {
  const { type, callId, turnId } = delivery;
  const placed = callId === null ? undefined : await readCall(sources.database, callId);
  const turn = await readTurn(sources.database, placed?.turnId ?? turnId);
  if (turn === undefined || turn.request.erased) return undefined;
  if (type === 'turn.ended' || type === 'turn.held' || type === 'turn.hook-failed') {
    const notification = await describeNotification(sources, delivery, content);
    return notification && layOut(notification);
  }
  if (placed === undefined) return undefined;
  const mask = (text: string): string => (content ? sources.redactor.text(text) : '');
  const shown = {
    ...describeCall(sources, placed, content),
    preview: mask(joinPreview(placed.call)),
    said: placed.saidSince?.messages.slice(-maxSaid).map(({ text }) => mask(text)) ?? [],
  };
  return layOutLiveCall(type, placed, shown, message);
}

function layOutLiveCall(type: CallType, placed: PlacedCall, shown: ShownCall, message: SlackMessage): Layout {
  const { call } = placed;
  const [headingThen, statusThen = call.status] = callEvents[type];
  const layout = layOutCall(type, shown, true);
  const isAsking = call.status === 'awaiting-approval' || call.status === 'awaiting-answer';
  // Buttons that stayed in place while the input or the question changed would take a click that was meant for the old.
  const isSuperseded = isAsking && (message.inputHash !== call.inputHash || message.callAttempts !== call.attempts);
  const { buttons, note } = isSuperseded
    ? { buttons: [], note: 'The call has changed since this was posted. Decide on a newer message, or in the console.' }
    : offerButtons(placed, shown);
  const answer = call.interactions?.findLast((interaction) => interaction.kind === 'question')?.answer;
  const options = shown.question?.options?.slice(0, maxOptions) ?? [];
  const outcome: Field[] = [
    ...options.map((option, index): Field => [`Option ${index + 1}`, option]),
    ...shown.said.map((text): Field => ['The user has since said', text]),
    ['Approvals', shown.tally && `${shown.tally.counted} of ${shown.tally.needed}`],
    ['Edited by', call.editedBy],
    ['Answered by', answer?.by],
    ['Rejected by', call.rejection?.by],
    ['Note', note],
  ];
  return {
    ...layout,
    heading: statusThen === call.status ? headingThen : headings[call.status],
    fields: [...layout.fields, ...outcome],
    excerpts: [...layout.excerpts, call.status === 'awaiting-approval' ? shown.preview : undefined],
    buttons,
  };
}

/** A yes is offered only if all that it is for stands in the message: not cut, masked or left out. A no always is. */
function offerButtons({ call, saidSince }: PlacedCall, shown: ShownCall): { buttons: object[]; note?: string } {
  const reason = call.approval?.reason ?? '';
  const { count: shownMessages = 0, messages = [] } = saidSince ?? {};
  const bound = {
    callId: call.id,
    inputHash: call.inputHash,
    reasonHash: sha256(reason),
    attempt: call.attempts,
    shownMessages,
    edition: mintId('edition'),
  };
  const button = (label: string, what: Pick<Button, 'verdict' | 'text'>, style?: string): object => ({
    type: 'button',
    action_id: `${what.verdict}${what.text === undefined ? '' : sha256(label)}`,
    text: plainText(shorten(label, maxLabelCharacters)),
    value: JSON.stringify({ ...bound, ...what } satisfies Button),
    style,
  });
  const reject = button('Reject…', { verdict: 'reject' }, 'danger');
  if (call.status === 'awaiting-approval') {
    const isWhole =
      shown.input !== undefined &&
      isShownWhole(safeJson(shown.input, 2), safeJson(call.input, 2), 'excerpt') &&
      isShownWhole(shown.reason ?? '', reason, 'reason') &&
      isShownWhole(shown.preview, joinPreview(call), 'excerpt') &&
      shown.said.length === shownMessages &&
      shown.said.every((text, index) => isShownWhole(text, messages[index]?.text, 'field'));
    return isWhole
      ? { buttons: [button('Approve', { verdict: 'approve' }, 'primary'), reject] }
      : { buttons: [reject], note: 'Not all of this call is shown here, so approve it in the console.' };
  }
  if (call.status !== 'awaiting-answer')
    return { buttons: call.status === 'scheduled' || call.status === 'paused' ? [reject] : [] };
  const asked = call.interactions?.findLast((interaction) => interaction.kind === 'question')?.question;
  const { text = '', options = [], strict } = shown.question ?? {};
  const isWhole =
    isShownWhole(text, asked?.text, 'excerpt') &&
    options.length <= maxOptions &&
    options.every((option, index) => isShownWhole(option, asked?.options?.[index], 'field'));
  if (!isWhole)
    return { buttons: [reject], note: 'Not all of this question is shown here, so answer it in the console.' };
  // The number keeps an option that the model named "Approve" from passing for our button.
  const choices = options.map((text, option) => button(`${option + 1}. ${oneLine(text)}`, { verdict: 'answer', text }));
  return { buttons: [...choices, ...(strict ? [] : [button('Answer…', { verdict: 'answer' })]), reject] };
}

function joinPreview({ preview }: CallRecord): string {
  return [preview?.text, preview?.diff].filter(Boolean).join('\n');
}
