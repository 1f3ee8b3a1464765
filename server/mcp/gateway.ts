import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Client, TurnDescription } from '../../client/index.js';
import { backoffMs } from '../../core/base/backoff.js';
import { CountersignError, quote } from '../../core/base/errors.js';
import { hashJson, mintId } from '../../core/base/hash.js';
import type { Via } from '../../core/base/identity.js';
import { parseOptions } from '../../core/base/options.js';
import { isFinal, waitingStatuses } from '../../core/ledger/records/call-status.js';
import {
  gatewayConversationPrefix,
  type OfferedTool,
  type ToolListRequest,
} from '../../core/ledger/records/gateway.js';
import { isOpen, submitSchema } from '../../core/ledger/records/turn.js';
import { deriveId } from '../access/authorize.js';
import type { GatewayCalls, LatestSent, ServerStore } from '../store.js';

/** Whose calls these are. Two credentials with one tenant and one name are one caller, so a token can be replaced. */
export type Caller = Omit<ToolListRequest, 'conversationId'> & { requestedBy: string; via?: Via };

/** A request of the client's, for as long as it is held. */
export interface Held {
  id: string;
  /** Aborts when the request is to be answered, whatever has become of its call. */
  until: AbortSignal;
}

/** How one of a caller's calls stands. Of the call's words only its result is for the caller, as it is for our own model. */
export interface Standing {
  turn: Omit<TurnDescription, 'call' | 'result'>;
  /** Missing until a worker has ruled on it, and for good if its turn ended before that. */
  call?: Call;
  /** Nothing more will come of it, unless a person resolves its doubt. */
  isOver: boolean;
  /** Why its turn failed. */
  fault?: string;
  /** The earlier call with the same tool and input, if that is why this one needs a person. */
  repeats?: Call;
  /** The whole output, if the result is only a window on it and it is not too large to send. */
  output?: string;
}

/** JSON is sent twice, once as escaped text, and the SDKs' clients read no message beyond 10 MB over stdio. */
const maxWholeOutputBytes = 2 * 1024 * 1024;
const maxListedCalls = 20;
const maxJoinRaces = 100;
const rulingPoll = { delay: 20, maxDelay: 500 };
/** About a second. After that, the server that was to submit a call is taken for dead, and its resend submits it. */
const maxLooksForRecord = 6;

/** One caller's calls to one agent. Each is a submitted call, so all that this adds is the rule for resends. */
export class Gateway {
  private readonly conversationId: string;

  constructor(
    private readonly client: Client,
    private readonly store: ServerStore,
    private readonly caller: Caller,
  ) {
    this.conversationId = deriveId(gatewayConversationPrefix, caller.tenant, caller.agent, caller.requestedBy);
  }

  async listTools(): Promise<OfferedTool[]> {
    const { via: _via, ...caller } = this.caller;
    const list = await this.store.listTools({ ...caller, conversationId: this.conversationId });
    if (list.fault !== undefined) throw new CountersignError('conflict', list.fault);
    return list.tools;
  }

  /** Submits a call, unless it is a resend of one that it can join. */
  async send(
    call: { tool: string; input: unknown; key?: string },
    request: Held,
  ): Promise<{ turnId: string; isJoined: boolean }> {
    const { tool, input, key } = call;
    const { conversationId } = this;
    const options = { ...this.caller, conversationId, tool, input };
    parseOptions(submitSchema, options, 'The call');
    const calls = await this.calls();
    const turnId =
      key === undefined
        ? await chooseTurn(calls, hashJson([tool, input]), request)
        : deriveId('turn', this.caller.tenant, gatewayConversationPrefix, conversationId, key);
    if (key !== undefined && !(await calls.add(turnId, request.id))) await calls.awaitBy(turnId, request.id);
    const { isNew } = await this.client.submit({ ...options, turnId }).catch((error) => {
      if (key === undefined || !(error instanceof CountersignError) || error.code !== 'conflict') throw error;
      const message = `The idempotency key ${quote(key)} has been used for another call, or for one that has since been pruned. Give each call its own.`;
      throw new CountersignError('conflict', message);
    });
    return { turnId, isJoined: !isNew };
  }

  /** The turn of one of this caller's calls, by the call's id or the turn's. Anyone else's is as unknown as none. */
  async find(id: string): Promise<string | undefined> {
    return (await this.calls()).findTurn(id);
  }

  async listUncollected(): Promise<Standing[]> {
    const turnIds = await (await this.calls()).listUncollected(maxListedCalls);
    const standings: Standing[] = [];
    for (const turnId of turnIds) standings.push(await this.look(turnId));
    return standings;
  }

  async awaitBy(turnId: string, requestId: string): Promise<void> {
    await (await this.calls()).awaitBy(turnId, requestId);
  }

  /** Returns when the turn has ended or the time is up. Until then it passes on the tool's progress, and each wait. */
  async follow(
    turnId: string,
    until: AbortSignal,
    listener: { onProgress(text: string): void; onWait(): Promise<void>; onStart(): void },
  ): Promise<void> {
    try {
      for await (const event of this.client.turn(turnId).events({ signal: until })) {
        if (event.type === 'progress') listener.onProgress(event.data.text);
        else if (event.type === 'turn.ended') return;
        else if (event.type === 'call.running') listener.onStart();
        else if (waitingStatuses.some((status) => event.type === `call.${status}`)) await listener.onWait();
      }
    } catch (error) {
      if (!until.aborted) throw error;
    }
  }

  async look(turnId: string): Promise<Standing> {
    const handle = this.client.turn(turnId);
    const { call: described, result, ...turn } = await handle.describe();
    // A turn that has been erased no longer says that it was submitted, but its call still says whether it ran.
    const call = described ?? (turn.steps > 0 ? (await handle.calls())[0] : undefined);
    const cut = call?.result?.cut;
    const isWhole = call !== undefined && cut !== undefined && cut.bytes <= maxWholeOutputBytes;
    const repeats = call?.requires && call.attempts === 0 ? await this.findRepeated(call.id) : undefined;
    return {
      turn,
      call,
      isOver: !isOpen(turn.status) || (call !== undefined && isFinal(call.status)),
      fault: result?.status === 'failed' ? result.error : undefined,
      repeats,
      output: isWhole ? await this.client.output(call.id) : undefined,
    };
  }

  /**
   * Notes that an outcome is about to be sent, and `abandon` takes that back. In the other order, a caller that at once
   * made the same call on purpose could be given the old outcome.
   */
  async collect({ turn, call }: Standing, requestId: string): Promise<void> {
    const calls = await this.calls();
    const isPlainRead = call?.effect === 'read-only' && call.requires === undefined && call.runAt === undefined;
    await (isPlainRead ? calls.forget(turn.id) : calls.collect(turn.id, requestId));
  }

  async abandon(requestId: string): Promise<void> {
    await (await this.calls()).abandon(requestId);
  }

  cancel(turnId: string): Promise<void> {
    return this.client.turn(turnId).cancel({ by: this.caller.requestedBy });
  }

  private async findRepeated(callId: string): Promise<Call | undefined> {
    const twinId = await (await this.calls()).findRepeated(callId);
    return twinId === undefined ? undefined : this.client.call(twinId);
  }

  private calls(): Promise<GatewayCalls> {
    return this.store.gatewayCalls(this.conversationId);
  }
}

/** The turn to submit: an earlier one, which submitting again only finds, or a new one. Postgres settles each race. */
async function chooseTurn(calls: GatewayCalls, sentHash: string, request: Held): Promise<string> {
  const turnId = mintId('turn');
  let isRead = false;
  for (let race = 0; race < maxJoinRaces; race++) {
    if (await calls.add(turnId, request.id, sentHash)) return turnId;
    // Reads that come at once would otherwise each wait for the ruling on the one before.
    if (isRead) return turnId;
    const latest = await awaitRuling(calls, sentHash, request.until);
    if (latest === undefined) continue;
    // A read is made afresh, unless that would ask a person or wait for a time all over again.
    isRead = latest.call?.effect === 'read-only' && !latest.call.waited;
    if (!isRead && !latest.isCollected && (latest.isOpen || latest.isRecent || !latest.isRecorded)) {
      await calls.awaitBy(latest.turnId, request.id);
      return latest.turnId;
    }
    await calls.supersede(latest.turnId);
  }
  throw new CountersignError('busy', 'The same call is being made too many times at once. Try again.');
}

/** Only a ruling says whether a call is a read, since that may depend on its input. */
async function awaitRuling(calls: GatewayCalls, sentHash: string, until: AbortSignal): Promise<LatestSent | undefined> {
  for (let look = 0; ; look++) {
    const latest = await calls.findLatest(sentHash);
    if (latest === undefined || latest.call !== null || until.aborted) return latest;
    if (latest.isRecorded ? !latest.isOpen : look >= maxLooksForRecord) return latest;
    await sleep(backoffMs(look, rulingPoll));
  }
}
