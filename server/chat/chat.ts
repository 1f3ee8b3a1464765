import { isDeepStrictEqual } from 'node:util';
import type { Call, StartOptions, TranscriptEntry } from '../../client/index.js';
import { maxPageSize } from '../../client/pages.js';
import { CountersignError, quote } from '../../core/base/errors.js';
import { limits } from '../../core/base/limits.js';
import { toParts } from '../../core/ledger/records/content.js';
import { type Actor, actorOf, dataFor, deriveId, requireScope } from '../access/authorize.js';
import { withoutReasons } from '../access/reasons.js';
import { HttpError } from '../errors.js';
import type { EventSource } from '../event-streams.js';
import { maxPageBytes, type Page, type Paging, weigh } from '../pages.js';
import type { Admitted } from '../route.js';
import { CallParts, type Chunk } from './call-parts.js';
import { type ChatTurn, streamChat } from './chat-stream.js';
import { type ShowPart, toToolPart } from './tool-parts.js';
import {
  approvalIdOf,
  isAboutInput,
  listOpenCalls,
  toContent,
  toUiMessages,
  toUserMessage,
  type UiMessage,
  type UiPart,
  userSuffix,
} from './ui-messages.js';
import { streamUpdates } from './updates.js';

const entriesPerRead = 20;

type ChatRequest = Admitted<'agent', { by?: string; roles?: string[] }>;

/** One person's chat with one agent. Its conversation's id is a hash of both, so two people's chat ids never meet. */
export class Chat {
  /** Without its body: a stream can stay open for days, and a browser sends its whole history. */
  private readonly request: Pick<ChatRequest, 'client' | 'store' | 'identity' | 'tenant' | 'path'>;
  private readonly actor: Actor;
  private readonly show: ShowPart;
  private readonly conversationId: string;
  /** The approvals that have been sent and not refused, though perhaps not judged yet. */
  private readonly answered = new Set<string>();

  constructor({ client, store, identity, input, tenant, path, filterToolPart }: ChatRequest, chatId: string) {
    this.request = { client, store, identity, tenant, path };
    this.actor = actorOf(identity, input);
    const viewer = { identity, by: this.actor.by, roles: this.actor.roles, tenant, agent: path.agent };
    // A filter that edits its argument must not change the call that `mayApprove` compares it with.
    this.show = (part) => (filterToolPart === undefined ? part : filterToolPart(structuredClone(part), viewer));
    this.conversationId = deriveId('conversation', tenant, 'chat', this.actor.by, path.agent, chatId);
  }

  dataFor(given: unknown): unknown {
    return dataFor(this.request.identity, { data: given, by: this.actor.by });
  }

  /** A message starts one turn, however often it is sent. Sending it again goes on with that turn if it failed. */
  async send(message: UiMessage, options: Pick<StartOptions, 'data' | 'ifBusy'>): Promise<EventSource> {
    const { client, store, tenant, path } = this.request;
    const { conversationId, actor } = this;
    const isLoaded = message.id.endsWith(userSuffix);
    const turnId = isLoaded
      ? await this.checkTurn(message.id.slice(0, -userSuffix.length))
      : deriveId('turn', tenant, conversationId, message.id);
    const start = { agent: path.agent, tenant, conversationId, turnId, requestedBy: actor.by, via: actor.via };
    await client.start({ ...start, ...options, message: toContent(message) });
    if ((await store.turnHead(turnId)).status === 'failed') await client.turn(turnId).retry({ by: actor.by });
    return this.follow([turnId]);
  }

  /** Each response to an approval is sent on as a decision of this credential, and is judged like any other. */
  async respond({ id, parts }: UiMessage): Promise<EventSource> {
    const responses = parts.filter(({ state }) => state === 'approval-responded');
    if (responses.length > 0) requireScope(this.request.identity, 'decide', 'Responding to an approval');
    if (responses.length > limits.callsPerStep)
      throw new HttpError('limit_exceeded', `A message may respond to at most ${limits.callsPerStep} approvals.`);
    const turnId = await this.checkTurn(id);
    const waiting = responses.length === 0 ? [] : await this.request.client.waiting({ turnId, limit: maxPageSize });
    const notices = await Promise.all(
      waiting.map((call) => this.decide(call, responses.find(({ toolCallId }) => toolCallId === call.id)?.approval)),
    );
    return this.follow([turnId], parts, notices.flat());
  }

  /** The open turns from their beginnings, if there are any. */
  async resume(): Promise<EventSource | undefined> {
    const queue = await this.request.store.queue(this.conversationId);
    return queue.length === 0 ? undefined : this.follow(queue.map(({ id }) => id));
  }

  async updates(after: string | undefined): Promise<EventSource> {
    const { client, store } = this.request;
    const { conversationId } = this;
    await store.checkCursor(conversationId, after);
    const readReply = (turnId: string): Promise<UiMessage | undefined> => this.readReply(turnId);
    return async function* (signal) {
      // A browser listens from when the chat opens, which is before its first message.
      await store.awaitConversation(conversationId, signal);
      yield* streamUpdates(client, client.conversation(conversationId).events({ after, signal }), readReply);
    };
  }

  /** A page ends only between turns, since a turn's steps are one message. */
  async history({ limit, after }: Paging): Promise<Page<UiMessage>> {
    // The queue is read first, so a message that leaves it meanwhile is found in the transcript.
    const queue = await this.request.store.queue(this.conversationId);
    const entries: TranscriptEntry[] = [];
    let bytes = 0;
    for await (const entry of this.readEntries({ limit, after })) {
      if ((entries.length >= limit || bytes >= maxPageBytes) && entry.role === 'user')
        return { items: await this.toMessages(entries), next: entries.at(-1)?.cursor };
      entries.push(entry);
      bytes += weigh(entry);
    }
    const items = await this.toMessages(entries);
    for (const [index, { id, unsent }] of queue.entries()) {
      const isMissing = (messageId: string): boolean => !items.some((item) => item.id === messageId);
      if (unsent !== null && isMissing(id + userSuffix)) items.push(toUserMessage(id, toParts(unsent.message)));
      // A resumed stream adds a new reply at the end, so a reply that later messages follow has its place kept.
      if (index < queue.length - 1 && isMissing(id))
        items.push({ id, role: 'assistant', parts: [{ type: 'step-start' }] });
    }
    return { items };
  }

  private async readReply(turnId: string): Promise<UiMessage | undefined> {
    const { position } = await this.request.store.turnHead(turnId);
    const entries: TranscriptEntry[] = [];
    for await (const entry of this.readEntries({ limit: entriesPerRead, after: `${position}:0` })) {
      if (entry.turnId !== turnId) break;
      entries.push(entry);
    }
    const reply = (await this.toMessages(entries)).find(({ role }) => role === 'assistant');
    const { isFollowUp, result } = await this.request.client.turn(turnId).describe();
    if (!isFollowUp || result?.status !== 'failed') return reply;
    // No request's stream is open for a follow-up, so its message has to tell of the failure.
    const failure = { type: 'data-error', data: { errorText: result.error ?? 'The turn failed.' } };
    return { id: turnId, role: 'assistant', parts: [...(reply?.parts ?? []), failure] };
  }

  private async *readEntries({ limit, after }: Paging): AsyncGenerator<TranscriptEntry> {
    const conversation = this.request.client.conversation(this.conversationId);
    for (let cursor = after; ; ) {
      const page = await conversation.transcript({ limit, after: cursor }).catch(ignoreMissing);
      if (page === undefined || page.length === 0) return;
      yield* page.map(withoutReasons.entry);
      cursor = page.at(-1)?.cursor;
    }
  }

  /** The transcript has no outcome for a call that waits or has moved, so those are shown as the ledger has them now. */
  private async toMessages(entries: readonly TranscriptEntry[]): Promise<UiMessage[]> {
    const { client } = this.request;
    const parts = new CallParts([], this.show, (call) => this.mayApprove(call));
    const current = new Map<string, UiPart[]>();
    for (const [turnId, callIds] of listOpenCalls(entries)) {
      const calls = await Promise.all(callIds.map((id) => client.call(id)));
      // In a turn that waits with its calls, it is the resumed stream that asks.
      const hasMoved = calls.some(({ madeIn }) => madeIn !== undefined);
      for (const call of calls) current.set(call.id, parts.describe(call, hasMoved && this.asks(call)));
      const below = hasMoved ? await client.waiting({ turnId, limit: maxPageSize }) : [];
      for (const call of below.filter((waiting) => !current.has(waiting.id) && this.asks(waiting)))
        current.get(callIds.at(-1) ?? '')?.push(...parts.describe(call, true));
    }
    return toUiMessages(entries, this.show, current);
  }

  private async decide(call: Call, approval: UiPart['approval']): Promise<Chunk[]> {
    if (approval?.approved === undefined || call.status !== 'awaiting-approval') return [];
    const refuse = (reason?: string): Chunk[] => [{ type: 'data-refusal', data: { callId: call.id, reason } }];
    if (!isAboutInput(approval.id, call) || !this.isShownWhole(call))
      return refuse("The call's input is not the one that was shown.");
    if (approval.approved && approval.id !== approvalIdOf(call))
      return refuse('The reason for approval is not the one that was shown.');
    const { client } = this.request;
    const decision = { ...this.actor, inputHash: call.inputHash, reason: approval.reason };
    const receipt = await (approval.approved
      ? client.approve(call.id, { ...decision, shownReason: call.reason ?? '' })
      : client.reject(call.id, decision));
    if (receipt.outcome === 'refused') return refuse(receipt.reason);
    if (receipt.outcome === 'queued') this.answered.add(approvalIdOf(call));
    return [];
  }

  private follow(turnIds: string[], parts: readonly UiPart[] = [], notices: readonly Chunk[] = []): EventSource {
    const turns = turnIds.map((turnId) => this.toChatTurn(turnId, parts, notices));
    return streamChat.bind(undefined, turns);
  }

  // No function that outlives the request may close over `parts`, or an open stream would hold the browser's history.
  private toChatTurn(turnId: string, parts: readonly UiPart[], notices: readonly Chunk[]): ChatTurn {
    const { client, store } = this.request;
    const stepsShown = parts.filter(({ type }) => type === 'step-start').length;
    const calls = new CallParts(parts, this.show, (call) => this.mayApprove(call));
    return { client, store, turnId, calls, stepsShown, notices, asks: (call) => this.asks(call) };
  }

  // Only the ledger judges. This spares the person a question that is not theirs, and lets them watch for the answer.
  private asks(call: Call): boolean {
    if (this.answered.has(approvalIdOf(call)) || call.approvals.some(({ by }) => by === this.actor.by)) return false;
    return this.mayApprove(call) && this.isShownWhole(call);
  }

  // An approval is for what its approver was shown, so a call whose input the host hides is left to someone else.
  private isShownWhole(call: Call): boolean {
    return isDeepStrictEqual(this.show(toToolPart(call))?.input, call.input);
  }

  // The scope alone does not tell: a back end has it on behalf of all its users.
  private mayApprove(call: Call): boolean {
    const { roles } = this.actor;
    if (call.status !== 'awaiting-approval' || !this.request.identity.scopes.includes('decide')) return false;
    return (call.requires ?? []).some(
      (needed) => !needed.excludeRequester && (needed.roles?.some((role) => roles.includes(role)) ?? true),
    );
  }

  private async checkTurn(turnId: string): Promise<string> {
    const turn = await this.request.store.turnHead(turnId).catch(ignoreMissing);
    if (turn?.conversationId === this.conversationId) return turnId;
    throw new HttpError('not_found', `This chat has no turn ${quote(turnId)}. Keep the ids that messages came with.`);
  }
}

function ignoreMissing(error: unknown): undefined {
  if (error instanceof CountersignError && error.code === 'not_found') return undefined;
  throw error;
}
