import { CountersignError, notFound, quote } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import type { Via } from '../../core/base/identity.js';
import { type Parsed, parseOptions } from '../../core/base/options.js';
import { publicKeySchema, type SignatureKey, signDecision, verifyDecision } from '../../core/base/signature.js';
import type { Duration, Time } from '../../core/base/time.js';
import { isResent, judgeDecision, toReceipt } from '../../core/ledger/decision/judge.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import {
  type Decision,
  type DecisionRecord,
  decisionSchema,
  type RememberScope,
  type Verdict,
} from '../../core/ledger/records/decision.js';
import { decideSignal, maxWireBytes, type Receipt } from '../../core/ledger/records/protocol.js';
import { isOpen, type TurnRecord } from '../../core/ledger/records/turn.js';
import { refuseLostDecision } from '../../core/ledger/turn/revival.js';
import type { Backend } from '../../stack/backend.js';
import { mendTurn } from '../../stack/mend.js';
import { readTrustedKeys } from '../../store/fleet/agents.js';
import { locateCall } from '../../store/ledger/calls.js';
import { noteQueuedDecision, readDecision, recordStrayDecision } from '../../store/ledger/decisions.js';
import { readTurn, readTurnRecord } from '../../store/ledger/turns.js';
import { cancelIfAbandoned } from './abandoned.js';

export interface DecisionOptions {
  /** Who decides. Your service vouches for this and for `roles`. */
  by: string;
  roles?: readonly string[];
  /** The credential that the decision came through, for the audit log. */
  via?: Via;
  /** Makes it harmless to send the decision again. */
  decisionId?: string;
  /** Refuses the decision unless this is still the call's input. */
  inputHash?: string;
  /** The model is told the reason for a rejection, and may repeat it to its user. */
  reason?: string;
  /** For the record and for other approvers. No model or chat is given it. */
  note?: string;
}

/** Makes a decision stand for later calls too: in this conversation and for 30 days, unless it says otherwise. */
type Remember = boolean | RememberScope | { scope?: RememberScope; for?: Duration };

export interface ApproveOptions extends DecisionOptions {
  /** The whole input, as the model would send it. It runs in place of the model's. */
  editedInput?: unknown;
  /** Says that the edit starts from the call's `givenInput`. Needed where the tool's schema changed a value. */
  editedFrom?: 'givenInput';
  /** The call's `reason` as it was shown, or `''`. Refuses the approval if the reason has changed. */
  shownReason?: string;
  /** The call's `saidSince.count` as it was shown, or 0. Refuses the approval if the user has said more. */
  shownMessages?: number;
  /** Runs the call at this time instead of at once. */
  at?: Time;
  remember?: Remember;
}

export interface RejectOptions extends DecisionOptions {
  remember?: Remember;
}

export interface RescheduleOptions extends DecisionOptions {
  at: Time;
}

export interface AnswerOptions extends DecisionOptions {
  text: string;
  /** The call's `attempts` when you read its question. Needed from its second question on. */
  attempt?: number;
}

export interface ResolveOptions extends DecisionOptions {
  /** `false` lets the call run again: say it only if the first attempt can no longer take effect. */
  happened: boolean;
  /** What the model is told, if it happened. */
  result?: unknown;
  /** Needed to say that it happened against the call's `denials`. */
  overrule?: boolean;
  /** The call's `attempts` when you looked into it. Needed from its second doubt on. */
  attempt?: number;
}

export interface CallbackOptions extends Pick<DecisionOptions, 'by' | 'via' | 'decisionId' | 'note'> {
  /** The name that the tool waits for. */
  name: string;
  /** JSON, and null by default. The same name and payload count once, however often they are sent. */
  payload?: unknown;
}

const judgementWaitMs = 3000;
/** Most decisions are judged by then. Any other is noted, so that a page which is reloaded does not offer it again. */
const noteAfterMs = 200;

/** Sends a decision, and waits a short while for its judgement. */
export async function decide(
  backend: Backend,
  verdict: Verdict,
  callId: string,
  options: DecisionOptions,
): Promise<Receipt> {
  const { database, workflows } = await backend.ready();
  const given = { ...options, callId, verdict, decisionId: options?.decisionId ?? mintId('decision') };
  const { decisionId } = given;
  const decision = parseOptions(decisionSchema, given, `The decision to ${verdict}`);
  const placed = await locateCall(database, callId);
  const record = { decisionId, callId, verdict, by: decision.by, revision: 0 };
  if (placed === undefined) {
    const refusal = {
      ...record,
      outcome: 'refused',
      reason: notFound('call', callId).message,
    } as const;
    await recordStrayDecision(database, refusal, decision);
    return toReceipt(refusal);
  }

  const { turnId, call } = placed;
  const payload = checkSize(await sign(given, call, backend.signingKey));
  const earlier = options.decisionId === undefined ? undefined : await readDecision(database, decisionId, turnId);
  if (earlier !== undefined && earlier.record.outcome !== 'queued' && !earlier.record.untrusted)
    return judgeHere(backend, turnId, decisionId, decision);

  const latest = await readTurnRecord(database, turnId);
  if (latest !== undefined && isOpen(latest.turn.status)) {
    // A service that resends until it has a verdict would otherwise bury a busy worker, and fill the turn's history.
    const signal = (): Promise<boolean> =>
      earlier?.record.outcome === 'queued'
        ? workflows.signalOnce(turnId, decideSignal, payload, JSON.stringify(given))
        : workflows.signal(turnId, decideSignal, payload);
    if (await deliver(backend, turnId, signal)) {
      const queued = { ...record, outcome: 'queued' } as const;
      const receipt = await awaitJudgement(backend, turnId, latest.turn.sequence, queued, decision);
      return receipt.outcome === 'queued' ? checkQueued(backend, turnId, latest.turn, queued, signal) : receipt;
    }
  }
  // The turn is over, but the call may have moved to the background just before that.
  if ((await locateCall(database, callId))?.turnId !== turnId)
    return decide(backend, verdict, callId, { ...options, decisionId });
  return judgeHere(backend, turnId, decisionId, decision, await findSigner(backend, turnId, payload));
}

/** No worker sees a decision on a turn that has ended, so it is held here to the keys that the workers trust. */
async function findSigner(
  { database, workflows }: Backend,
  turnId: string,
  payload: object,
): Promise<Parsed<string> | undefined> {
  const turn = await readTurn(database, turnId);
  const keys = turn && (await readTrustedKeys(database, workflows.namespace, turn.request.taskQueue));
  // A time is signed as the text that a worker would be sent.
  const sent = JSON.parse(JSON.stringify(payload));
  return (
    keys &&
    verifyDecision(
      sent,
      keys.map((key) => publicKeySchema.parse(key)),
    )
  );
}

/** The receipt of a decision that was sent earlier, or nothing if there is no record of it. */
export async function readReceipt(backend: Backend, decisionId: string): Promise<Receipt | undefined> {
  const { database, workflows } = await backend.ready();
  const stored = await readDecision(database, decisionId);
  if (stored?.record.outcome !== 'queued') return stored && toReceipt(stored.record);
  const { turnId, record } = stored;
  const workflow = await workflows.describe(turnId);
  if (workflow?.status === 'RUNNING') return toReceipt(record);
  if (workflow === undefined) await mendIfOpen(backend, turnId);
  // A workflow judges every decision before it ends, so this one went down with it.
  const fate = workflow === undefined ? 'lost' : 'terminated';
  return (await backend.ledger.update({ turnId }, (draft) => refuseLostDecision(draft, record, fate))).value;
}

async function sign(
  decision: DecisionOptions & { verdict: Verdict },
  call: Pick<CallRecord, 'editedBy' | 'inputHash'>,
  key: SignatureKey | undefined,
): Promise<object> {
  if (key === undefined) return decision;
  // Only the approver can say that an edited input is the one they saw, so that hash is never filled in for them.
  const current = decision.verdict === 'approve' && call.editedBy !== undefined ? undefined : call.inputHash;
  return signDecision({ ...decision, inputHash: decision.inputHash ?? current }, key);
}

function checkSize(payload: object): object {
  const bytes = Buffer.byteLength(JSON.stringify(payload));
  if (bytes <= maxWireBytes) return payload;
  const message = `The decision has ${bytes} bytes, and may have at most ${maxWireBytes}. Shorten its edit, answer or result.`;
  throw new CountersignError('limit_exceeded', message);
}

async function awaitJudgement(
  backend: Backend,
  turnId: string,
  sequence: number,
  queued: DecisionRecord,
  decision: Decision,
): Promise<Receipt> {
  const { database, watcher } = backend;
  const deadline = AbortSignal.timeout(judgementWaitMs);
  const noteTime = AbortSignal.timeout(noteAfterMs);
  try {
    for (let seen = sequence, isNoted = false; ; ) {
      await watcher.changed(turnId, seen, isNoted ? deadline : noteTime);
      seen = (await readTurnRecord(database, turnId))?.turn.sequence ?? seen;
      if (!isNoted && noteTime.aborted) {
        await noteQueuedDecision(database, turnId, queued);
        isNoted = true;
      }
      const stored = (await readDecision(database, queued.decisionId, turnId))?.record;
      const isOthers = stored?.untrusted && (stored.revision <= sequence || !isResent(stored, decision));
      const record = stored === undefined || isOthers ? queued : stored;
      if (record.outcome === 'queued' && !(isNoted && deadline.aborted)) continue;
      if (record.outcome === 'queued' || isResent(record, decision)) return toReceipt(record);
      return await judgeHere(backend, turnId, queued.decisionId, decision);
    }
  } catch (error) {
    // Temporal has the decision, so an error here would wrongly tell the caller that it does not count.
    if (error instanceof CountersignError) return toReceipt(queued);
    throw error;
  }
}

/**
 * When a turn's workflow is replaced, by a revival or a move, the decisions stored as queued are refused. That misses a
 * decision which was signalled but not yet stored. So this sends it again if the workflow has changed, and refuses it
 * if the database has moved to a namespace that this client does not reach, or no worker can ever come.
 */
async function checkQueued(
  backend: Backend,
  turnId: string,
  sentTo: TurnRecord,
  queued: DecisionRecord,
  signal: () => Promise<boolean>,
): Promise<Receipt> {
  const { database, ledger, workflows, home } = backend;
  try {
    await home.check();
    if (await cancelIfAbandoned(backend, turnId))
      return (await ledger.update({ turnId }, (draft) => refuseLostDecision(draft, queued, 'abandoned'))).value;
    const isMissing = (await workflows.describe(turnId)) === undefined;
    if (isMissing || (await readTurnRecord(database, turnId))?.turn.workflow !== sentTo.workflow)
      await deliver(backend, turnId, signal);
  } catch (error) {
    // After an outage, an error would wrongly tell the caller that the decision does not count.
    if (!(error instanceof CountersignError)) throw error;
    if (error === home.fault)
      return (await ledger.update({ turnId }, (draft) => refuseLostDecision(draft, queued, 'lost'))).value;
  }
  return toReceipt(queued);
}

async function mendIfOpen(backend: Backend, turnId: string): Promise<void> {
  const latest = await readTurnRecord(backend.database, turnId);
  if (latest !== undefined && isOpen(latest.turn.status))
    await mendTurn(backend, { id: turnId, sequence: latest.turn.sequence });
}

/** Signals the turn's workflow, which is revived first if it was lost. Returns false if the turn has stopped running. */
async function deliver(backend: Backend, turnId: string, signal: () => Promise<boolean>): Promise<boolean> {
  if (await signal()) return true;
  await mendIfOpen(backend, turnId);
  const status = (await readTurnRecord(backend.database, turnId))?.turn.status;
  if (status !== 'running' && status !== 'pending') return false;
  if (await signal()) return true;
  throw new CountersignError(
    'busy',
    `The workflow of turn ${quote(turnId)} is being replaced. Send the decision again.`,
  );
}

// Safe without the workflow only because no call of this turn can run as a result: the turn is over, or the id has been
// judged. A doubt that is settled here may begin an undo, which is ruled on in a turn of its own.
async function judgeHere(
  { ledger }: Backend,
  turnId: string,
  decisionId: string,
  value: Decision,
  signer?: Parsed<string>,
): Promise<Receipt> {
  const judged = await ledger.update({ turnId }, (draft) =>
    judgeDecision(draft, { decisionId, decision: { value }, signer, sentAt: draft.now }),
  );
  return judged.value;
}
