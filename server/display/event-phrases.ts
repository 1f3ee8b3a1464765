import type { EventType, Fields } from '../../core/ledger/records/events.js';

const phrases: Partial<Record<string, string>> = {
  'call.backgrounded': 'moved to the background',
  'call.adopted': 'taken over from the turn that made it',
  'call.reported': 'outcome passed on to a follow-up',
  'turn.informed': 'given the outcome of a background call',
  'call.restated': 'reason updated',
  'call.unchecked': 'could not be checked, and will be tried again',
  'call.offered': 'offered to its caller',
  'call.unclaimed': 'waits for its caller',
  'call.wanted': 'asked for by its caller',
  'call.received': "its caller's report received",
  'call.voted': 'earlier start requested',
  'decision.revoked': 'remembered decision revoked',
} satisfies Partial<Record<EventType, string>>;

/** Words for an event whose type alone would puzzle or mislead a reader. */
export function phraseOf(type: string, facts: Fields): string | undefined {
  return type === 'call.approved' && facts.happened === false ? 'reported as not having happened' : phrases[type];
}
