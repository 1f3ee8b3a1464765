import type { NotificationType } from '../../core/define/notifications.js';
import type { Usage } from '../../core/ledger/records/model.js';
import type { TurnResult } from '../../core/ledger/records/protocol.js';
import type { HoldCause } from '../../core/ledger/records/turn.js';
import type { Call } from '../calls/call-view.js';

/** The body of a webhook. Narrow it by `type`. `timestamp` is when the event happened. */
export type Notification =
  | { type: Exclude<NotificationType, `turn.${string}`>; timestamp: string; data: NotifiedCall }
  | { type: 'turn.ended'; timestamp: string; data: NotifiedTurn }
  | { type: 'turn.held'; timestamp: string; data: NotifiedHold }
  | { type: 'turn.hook-failed'; timestamp: string; data: NotifiedHook };

type Written = 'title' | 'input' | 'reason' | 'question' | 'sources';
type Unsent = 'givenInput' | 'originalInput' | 'preview' | 'result' | 'locations' | 'saidSince';

/** The call as it is when the request is sent, which may be later than the event. */
export interface NotifiedCall extends Omit<Call, Written | Unsent>, Partial<Pick<Call, Written>> {
  /** Its page in the console. */
  url?: string;
  /** For a reminder: its number, from 1. */
  reminder?: number;
  /** For an escalation: the roles that may now approve too. */
  escalatedTo?: readonly string[];
}

export interface NotifiedTurn {
  id: string;
  conversationId: string;
  tenant?: string;
  agent: string;
  status: TurnResult['status'];
  code?: TurnResult['code'];
  usage: Usage;
  /** The start of the final text. */
  text?: string;
  error?: string;
  /** Its page in the console. */
  url?: string;
}

/** A turn that cannot go on until something is mended. */
export interface NotifiedHold extends Pick<NotifiedTurn, 'id' | 'conversationId' | 'tenant' | 'agent' | 'url'> {
  cause: HoldCause;
  /** What happened, and what to do. */
  notice?: string;
}

/** A hook that was given up. The turn went on, and its events have any later failures of the same hook. */
export interface NotifiedHook extends Omit<NotifiedHold, 'cause' | 'notice'> {
  /** Such as `onStepEnd`. */
  hook: string;
  error?: string;
}
