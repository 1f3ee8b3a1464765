import { randomUUID } from 'node:crypto';
import { hashJson } from '../../base/hash.js';
import { finalStatuses, waitingStatuses } from './call-status.js';

const named = <Subject extends string, Name extends string>(
  subject: Subject,
  names: readonly Name[],
): `${Subject}.${Name}`[] => names.map((name) => `${subject}.${name}` as const);

export const eventTypes = [
  ...named('turn', ['requested', 'queued', 'started', 'held', 'routed', 'attached', 'ending', 'ended', 'retried']),
  ...named('turn', ['orphaned', 'revived', 'erased', 'pruned']),
  ...named('step', ['completed', 'failed']),
  ...named('compaction', ['planned', 'advanced', 'completed']),
  ...named('call', [...waitingStatuses, 'ready', 'running', ...finalStatuses]),
  ...named('call', ['requested', 'ruled', 'approved', 'edited', 'moved', 'reminder', 'escalated']),
  ...named('call', ['reconciled', 'told', 'conflict', 'operation', 'suspended', 'saved']),
  ...named('call', ['restated', 'unchecked', 'voted', 'called-back', 'undoing', 'undone']),
  ...named('call', ['backgrounded', 'adopted', 'reported']),
  ...named('turn', ['informed', 'hook-failed']),
  ...named('call', ['offered', 'unclaimed', 'wanted', 'received']),
  ...named('limit', ['reached', 'cleared']),
  ...named('sub-agent', ['waiting', 'continued']),
  ...named('decision', ['accepted', 'refused', 'revoked', 'forwarded']),
  ...named('conversation', ['appended', 'imported', 'forked', 'cleared', 'erased', 'operation']),
  ...named('token', ['created', 'revoked']),
  ...named('fleet', ['paused', 'resumed', 'moved', 'released']),
];
export type EventType = (typeof eventTypes)[number];

/** Values that JSON can hold. Undefined members are left out. */
export type Fields = Readonly<Record<string, unknown>>;

export interface EventDetails {
  callId?: string;
  by?: string;
  /** Ids, names from the config, statuses, times and the input's hash. These are kept for good. */
  facts?: Fields;
  /** What people, models and tools wrote, and hashes that it could be guessed from. The chain lets it be erased. */
  content?: Fields;
}

export interface EventRecord extends EventDetails {
  /** Empty for the one chain of events that belong to no turn. */
  turnId: string;
  sequence: number;
  at: number;
  type: EventType;
  tenant?: string;
  facts: Fields;
  /** Hashed with the content and erased with it, so that erased content cannot be guessed from its hash. */
  salt?: string;
  contentHash?: string;
  hash: string;
}

/** The chain of events that belong to no turn. No turn can have this id. */
export const fleetChain = '';

export interface ChainHead {
  sequence: number;
  hash: string;
}

export const emptyChain: ChainHead = { sequence: 0, hash: '' };

/** The event that follows `head`. Each turn has its own chain, so writers of different turns share no lock. */
export function chainEvent(
  head: ChainHead,
  event: Pick<EventRecord, 'turnId' | 'at' | 'type' | 'tenant'> & EventDetails,
): EventRecord {
  const hasContent = Object.values(event.content ?? {}).some((value) => value !== undefined);
  const content = hasContent ? event.content : undefined;
  const salt = hasContent ? randomUUID() : undefined;
  const contentHash = hasContent ? hashContent(salt, content) : undefined;
  const unhashed = { ...event, sequence: head.sequence + 1, facts: event.facts ?? {}, content, salt, contentHash };
  return { ...unhashed, hash: hashEvent(head.hash, unhashed) };
}

export function hashContent(salt: string | undefined, content: Fields | undefined): string {
  return hashJson([salt, content]);
}

export function hashEvent(previousHash: string, event: Omit<EventRecord, 'hash'>): string {
  const { turnId, sequence, at, type, tenant, callId, by, facts, contentHash } = event;
  return hashJson([previousHash, turnId, sequence, at, type, tenant, callId, by, facts, contentHash]);
}
