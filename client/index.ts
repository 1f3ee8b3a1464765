export { CountersignError } from '../core/errors.js';
export type { Receipt, TurnResult } from '../core/protocol.js';
export type { StartOptions } from '../core/turn.js';
export type { Call } from './call-view.js';
export { type Client, type ConnectOptions, connect, type WaitingOptions } from './client.js';
export type { AnswerOptions, ApproveOptions, RejectOptions, RescheduleOptions, ResolveOptions } from './decide.js';
export type { Turn, TurnDescription } from './turn.js';
export type { TurnEvent } from './turn-events.js';
