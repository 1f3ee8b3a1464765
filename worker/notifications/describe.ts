import { toCall } from '../../client/calls/call-view.js';
import type {
  Notification,
  NotifiedCall,
  NotifiedHold,
  NotifiedHook,
  NotifiedTurn,
} from '../../client/fleet/notification.js';
import type { Redactor } from '../../core/base/redact.js';
import { shorten } from '../../core/base/text.js';
import type { EventRecord } from '../../core/ledger/records/events.js';
import { readEvents } from '../../store/audit/events.js';
import type { Database } from '../../store/database.js';
import type { StoredDelivery } from '../../store/fleet/deliveries.js';
import { readNotifiedTurn } from '../../store/fleet/notifications.js';
import { type PlacedCall, readCall } from '../../store/ledger/calls.js';

export interface Sources {
  database: Database;
  redactor: Redactor;
  consoleUrl: string | undefined;
}

/** With these, a usual body stays under the 100 kB that Express accepts by default. */
const maxInputBytes = 32 * 1024;
const maxTextCharacters = 8000;

/** Reads a notification from the ledger. There is none if its turn has been deleted. */
export async function describeNotification(
  sources: Sources,
  { type, turnId, sequence, callId, at }: StoredDelivery,
  withContent: boolean,
): Promise<Notification | undefined> {
  const [event] = await readEvents(sources.database, turnId, sequence - 1, 1);
  if (event === undefined) return undefined;
  const timestamp = at.toISOString();
  if (type === 'turn.ended') {
    const data = await describeTurn(sources, event, withContent);
    return data && { type, timestamp, data };
  }
  if (type === 'turn.held' || type === 'turn.hook-failed') {
    const turn = await identifyTurn(sources, event);
    const { cause, hook } = event.facts as Pick<NotifiedHold, 'cause'> & Pick<NotifiedHook, 'hook'>;
    const words = event.content?.notice ?? event.content?.error;
    const text = withContent && typeof words === 'string' ? excerpt(sources, words) : undefined;
    if (type === 'turn.held') return turn && { type, timestamp, data: { ...turn, cause, notice: text } };
    return turn && { type, timestamp, data: { ...turn, hook, error: text } };
  }
  const placed = callId === null ? undefined : await readCall(sources.database, callId);
  if (placed === undefined) return undefined;
  const { number, roles } = event.facts as { number?: number; roles?: string[] };
  const data = {
    ...describeCall(sources, placed, withContent),
    reminder: event.type === 'call.reminder' ? number : undefined,
    escalatedTo: event.type === 'call.escalated' ? roles : undefined,
  };
  return { type, timestamp, data };
}

export function describeCall(sources: Sources, placed: PlacedCall, withContent: boolean): NotifiedCall {
  const {
    title,
    input,
    reason,
    question,
    callback,
    givenInput,
    originalInput,
    preview,
    result,
    locations,
    sources: marks,
    saidSince,
    ...facts
  } = toCall(placed);
  const call = { ...facts, url: link(sources, 'calls', facts.id) };
  if (!withContent) return call;
  const text = (given: string): string => excerpt(sources, given);
  return {
    ...call,
    title: text(title),
    // An input is sent whole or not at all, since a reader could take a part of it for the whole.
    input: Buffer.byteLength(JSON.stringify(input)) > maxInputBytes ? undefined : sources.redactor.json(input),
    reason: reason && text(reason),
    sources: marks?.map((mark) => ({ ...mark, path: text(mark.path) })),
    question: question && { ...question, text: text(question.text), options: question.options?.map(text) },
  };
}

async function describeTurn(
  sources: Sources,
  { turnId, tenant, at, facts, content }: EventRecord,
  withContent: boolean,
): Promise<NotifiedTurn | undefined> {
  const stored = await readNotifiedTurn(sources.database, turnId);
  if (stored === undefined) return undefined;
  const { conversationId, agent } = stored;
  const { status, code, usage } = facts as Pick<NotifiedTurn, 'status' | 'code' | 'usage'>;
  const turn = { id: turnId, conversationId, tenant, agent, status, code, usage, url: link(sources, 'turns', turnId) };
  if (!withContent) return turn;
  return {
    ...turn,
    // A turn that has been retried since has the text of another ending.
    text: stored.turn.endedAt === at ? excerpt(sources, stored.text) : undefined,
    error: typeof content?.error === 'string' ? excerpt(sources, content.error) : undefined,
  };
}

async function identifyTurn(
  sources: Sources,
  { turnId, tenant }: EventRecord,
): Promise<Omit<NotifiedHold, 'cause'> | undefined> {
  const stored = await readNotifiedTurn(sources.database, turnId);
  if (stored === undefined) return undefined;
  const { conversationId, agent } = stored;
  return { id: turnId, conversationId, tenant, agent, url: link(sources, 'turns', turnId) };
}

function excerpt({ redactor }: Sources, text: string): string {
  return shorten(redactor.text(shorten(text, 2 * maxTextCharacters)), maxTextCharacters);
}

function link({ consoleUrl }: Sources, page: 'calls' | 'turns', id: string): string | undefined {
  return consoleUrl && `${consoleUrl}/#/${page}/${encodeURIComponent(id.toWellFormed())}`;
}
