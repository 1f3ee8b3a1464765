import type { JSX } from 'preact';
import type { TurnEvent } from '../../../../client/index.js';
import { phraseOf } from '../../../display/event-phrases.js';
import { Text } from '../parts/text.js';
import { Sentence, Time } from '../parts/time.js';

type Data = Readonly<Record<string, unknown>>;

/** Events that are not here are bookkeeping, which only the audit log shows. */
const phrases: Partial<Record<TurnEvent['type'], string>> = {
  'turn.queued': 'Queued behind an earlier turn',
  'turn.held': 'Held',
  'turn.hook-failed': 'A hook failed',
  'turn.orphaned': 'Temporal lost its workflow',
  'turn.revived': 'Revived',
  'turn.retried': 'Retried',
  'step.failed': 'The request to the model failed',
  'compaction.completed': 'Earlier messages were summarised',
  'call.requested': 'Requested',
  'call.awaiting-approval': 'Held for approval',
  'call.awaiting-answer': 'Asked a question',
  'call.awaiting-callback': 'Began to wait for a callback',
  'call.scheduled': 'Scheduled',
  'call.paused': 'Held by a pause',
  'call.in-doubt': 'Outcome unknown',
  'call.edited': 'Edited',
  'call.reminder': 'Reminder sent',
  'call.escalated': 'Escalated',
  'call.conflict': 'A late result contradicts the record',
  'call.undoing': 'Its undo began',
  'call.running': 'Started',
  'call.completed': 'Completed',
  'call.failed': 'Failed',
  'call.expired': 'Expired',
  'call.cancelled': 'Cancelled',
  'call.undone': 'Undone',
};

/** `among` are the events of the same call, which tell what a decision did. */
export function describeEvent(event: TurnEvent, among: TurnEvent[] = []): string | undefined {
  const data: Data = event.data;
  if (event.type === 'decision.accepted') return describeDecision(data, effectsOf(event, among));
  // These repeat the event before them.
  if (['call.approved', 'call.voted', 'call.adopted'].includes(event.type)) return undefined;
  if (event.type === 'decision.refused') return 'Refused decision';
  if (event.type === 'call.rejected') return event.by === undefined ? 'Rejected by policy' : undefined;
  if (event.type === 'call.ruled') return data.rememberedId === undefined ? undefined : 'Under a remembered decision';
  if (event.type === 'turn.ending') return data.status === 'cancelled' ? 'Cancelled' : undefined;
  return phrases[event.type] ?? phraseOf(event.type, data)?.replace(/^./, (first) => first.toUpperCase());
}

function describeDecision({ verdict, happened }: Data, effects: string[]): string | undefined {
  const isVote = effects.includes('call.approved');
  if (verdict === 'approve') return isVote ? 'Approved' : 'Edit sent, and not counted as an approval,';
  if (verdict === 'reschedule') return effects.includes('call.voted') ? 'Earlier start requested' : 'Moved';
  if (verdict !== 'resolve')
    return { reject: 'Rejected', answer: 'Answered', callback: 'Called back' }[String(verdict)];
  if (happened) return 'Found to have happened';
  return isVote ? 'Vote that it did not happen,' : 'Found not to have happened';
}

/** The types of the events that were committed with a decision, and so have its time. */
function effectsOf(decision: TurnEvent, events: TurnEvent[]): string[] {
  const later = events.slice(events.indexOf(decision) + 1).filter(({ at }) => at === decision.at);
  return later.map(({ type }) => type);
}

/** The time that a decision chose, or at which a failed request is tried again. */
function describeTime({ at, retryAt }: Data): string | undefined {
  if (typeof retryAt === 'number') return `Next try: ${new Date(retryAt).toISOString()}`;
  return typeof at === 'number' ? `To run at ${new Date(at).toISOString()}` : undefined;
}

/** Why something happened, in the words of whoever or whatever caused it. */
export function remarkOf(data: Data): string | undefined {
  const remark = data.refusal ?? data.reason ?? data.error ?? data.notice ?? (data.verdict && data.text);
  const note = typeof data.note === 'string' ? `Note: ${data.note}` : undefined;
  return [remark, note].filter((text) => typeof text === 'string' && text !== '').join('\n') || undefined;
}

export function EventLine({ event, among }: { event: TurnEvent; among?: TurnEvent[] }): JSX.Element {
  const remark = [remarkOf(event.data), describeTime(event.data)].filter(Boolean).join('\n');
  return (
    <div class="event">
      <span>
        {describeEvent(event, among)}
        {event.by && (event.type === 'call.requested' ? ' for ' : ' by ')}
        {event.by && <Text value={event.by} />}
      </span>
      <Time at={event.at} format="precise" />
      {remark && <Sentence value={remark} />}
    </div>
  );
}
