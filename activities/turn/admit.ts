import { Context } from '@temporalio/activity';
import { CountersignError, quote } from '../../core/base/errors.js';
import { isObject } from '../../core/base/json.js';
import { idSchema, parseOptions } from '../../core/base/options.js';
import type { Draft, TurnState } from '../../core/ledger/draft.js';
import type { Received } from '../../core/ledger/records/protocol.js';
import { startSchema, wireSubmitSchema } from '../../core/ledger/records/turn.js';
import { admitTurn, endTurn } from '../../core/ledger/turn/lifecycle.js';
import { interruptTurnsAhead } from '../../store/ledger/cancel.js';
import type { TurnKey } from '../../store/ledger/ledger.js';
import { recordTurn } from '../../store/ledger/record-turn.js';
import { isWanted, parentEnded } from '../../store/ledger/sub-agents.js';
import { findTurnsAhead } from '../../store/ledger/turns.js';
import type { Services } from '../services.js';
import { RequestFault } from './faults.js';

/** Begins a turn that has not begun, or queues it behind an earlier one. */
export async function admit(
  { database, ledger, observer }: Services,
  key: TurnKey,
  state: TurnState,
): Promise<TurnState> {
  if (state.turn.status !== 'pending' && state.turn.status !== 'queued') return state;
  // A retried turn is begun only by a workflow run that has seen the retry. The run in which the turn failed may still
  // be closing.
  const { status, retries, sequence } = state.turn;
  if (status === 'pending' && retries !== undefined && (key.seen ?? 0) < sequence) return state;
  if (!(await isWanted({ database, ledger }, state)))
    return (await ledger.update(key, (draft) => endTurn(draft, parentEnded))).state;
  // The client does this too, but it may have died first.
  await interruptTurnsAhead(database, ledger, state);
  const ahead = await findTurnsAhead(database, state, 1);
  const trace = state.turn.trace ?? observer.startTurn(state.request);
  const begin = (draft: Draft): void => {
    draft.turn.trace ??= trace;
    if (draft.turn.status === 'pending') draft.turn.workflow = key.workflow;
    admitTurn(draft, ahead.length > 0);
  };
  return (await ledger.update(key, begin)).state;
}

export const ownerOnly =
  "This embedded stack heeds only its owner's Countersign clients. Run `countersign dev` in its folder once to open it to any Temporal client of this machine.";

const refusals: readonly CountersignError['code'][] = ['invalid_argument', 'conflict', 'busy', 'limit_exceeded'];

/** Does for a turn started with a bare Temporal client what our client does before it starts the workflow. */
export async function recordWireTurn(
  { database, findOwnerKeys }: Services,
  turnId: string,
  { value, fault }: Received,
): Promise<void> {
  if (findOwnerKeys() !== undefined) throw new RequestFault('invalid_request', ownerOnly);
  if (fault !== undefined) throw new RequestFault('invalid_request', `The turn's argument ${fault}`);
  try {
    parseOptions(idSchema, turnId, 'The workflow id');
    // Other languages write an absent field as null.
    const { call, ...rest } = isObject(value) ? value : {};
    const given = call === null ? rest : value;
    const subject = "The turn's argument";
    const start = call ? parseOptions(wireSubmitSchema, given, subject) : parseOptions(startSchema, given, subject);
    if (start.turnId !== undefined && start.turnId !== turnId) {
      throw new RequestFault('invalid_request', `turnId ${quote(start.turnId)} is not the workflow id. Leave it out.`);
    }
    const { taskQueue, namespace } = Context.current().info;
    await recordTurn(database, start, { turnId, taskQueue, namespace });
  } catch (error) {
    if (!(error instanceof CountersignError) || !refusals.includes(error.code)) throw error;
    throw new RequestFault('invalid_request', error.message);
  }
}
