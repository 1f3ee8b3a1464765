import { Client } from '../client/client.js';
import { ConversationPlace } from '../client/conversations/conversation-events.js';
import { mintSecret } from '../client/tokens.js';
import { CountersignError, notFound, quote } from '../core/base/errors.js';
import { sha256 } from '../core/base/hash.js';
import type { Identity } from '../core/base/identity.js';
import type { Json } from '../core/base/json.js';
import { formatInstant } from '../core/base/time.js';
import { findObjections, type Objections } from '../core/ledger/decision/objections.js';
import type { ToolList, ToolListRequest } from '../core/ledger/records/gateway.js';
import type { Backend } from '../stack/backend.js';
import { hasTenants, type Owned, readOwner, readTurnHead, type TurnHead } from '../store/access/owners.js';
import { addSession, findLiveSession, removeSession } from '../store/access/sessions.js';
import { findLiveToken } from '../store/access/tokens.js';
import { type QueueEntry, readQueue } from '../store/conversations/heads.js';
import type { Database } from '../store/database.js';
import { type AgentDescription, listAgents } from '../store/fleet/agents.js';
import { markSlackMessages } from '../store/fleet/slack-messages.js';
import { readCall } from '../store/ledger/calls.js';
import { GatewayCalls, type LatestSent } from '../store/ledger/gateway-calls.js';
import { InboxWatcher } from '../store/ledger/inbox-watcher.js';
import { measureOutput, readOutputSlice } from '../store/ledger/outputs.js';
import { readTurn } from '../store/ledger/turns.js';

export type { AgentDescription, GatewayCalls, LatestSent, Owned, TurnHead };

const sessionMs = 12 * 3_600_000;

/** What the HTTP server reads and writes beyond the public client. No other file here imports `store/` or `stack/`. */
export class ServerStore {
  readonly inbox: InboxWatcher;
  readonly taskQueue: string;
  readonly #backend: Backend;

  constructor(client: object) {
    const backend = Client.backendOf(client);
    if (backend === undefined)
      throw new CountersignError(
        'invalid_config',
        "The server needs a client: pass it what connect() from 'countersign/client' resolves to.",
      );
    this.#backend = backend;
    this.inbox = new InboxWatcher(backend.database);
    this.taskQueue = backend.settings.taskQueue;
  }

  async findToken(secret: string): Promise<Identity | undefined> {
    const token = await findLiveToken(await this.#database(), sha256(secret));
    if (token === undefined) return undefined;
    const { createdAt: _createdAt, ...identity } = token;
    return identity;
  }

  async findSession(secret: string): Promise<Identity | undefined> {
    return findLiveSession(await this.#database(), sha256(secret));
  }

  /** A session never outlives the credential that opens it. */
  async openSession(identity: Identity): Promise<{ secret: string; expiresAt: string }> {
    const endsAt = identity.expiresAt === undefined ? Infinity : Date.parse(identity.expiresAt);
    const session = { secret: mintSecret('css_'), expiresAt: formatInstant(Math.min(Date.now() + sessionMs, endsAt)) };
    await addSession(await this.#database(), sha256(session.secret), { ...identity, expiresAt: session.expiresAt });
    return session;
  }

  async closeSession(secret: string): Promise<void> {
    await removeSession(await this.#database(), sha256(secret));
  }

  /** Throws `not_found` for what belongs to another tenant, exactly as for what does not exist. */
  async checkOwner(kind: Owned, id: string, tenant: string | undefined): Promise<void> {
    const owner = await readOwner(await this.#database(), kind, id);
    if (owner !== undefined && (tenant === undefined || owner.tenant === tenant)) return;
    throw notFound(kind, id);
  }

  async hasTenants(): Promise<boolean> {
    return hasTenants(await this.#database());
  }

  async turnHead(turnId: string): Promise<TurnHead> {
    return (await readTurnHead(await this.#database(), turnId)) ?? Promise.reject(notFound('turn', turnId));
  }

  async queue(conversationId: string): Promise<QueueEntry[]> {
    return readQueue(await this.#database(), conversationId);
  }

  /** Throws now what a conversation's stream would throw later, when its answer has begun. */
  async checkCursor(conversationId: string, cursor: string | undefined): Promise<void> {
    if (cursor !== undefined) await new ConversationPlace(this.#backend, conversationId, cursor).look();
  }

  /** Resolves once the conversation has begun. */
  async awaitConversation(id: string, signal: AbortSignal): Promise<void> {
    while ((await readOwner(await this.#database(), 'conversation', id)) === undefined) {
      await this.#backend.watcher.grown(id, 0, signal);
      signal.throwIfAborted();
    }
  }

  async dataOf(turnId: string): Promise<Json | undefined> {
    return (await readTurn(await this.#database(), turnId))?.request.data;
  }

  async objections(callId: string, { name, roles }: Identity): Promise<Objections> {
    const placed = await readCall(await this.#database(), callId);
    if (placed === undefined) throw notFound('call', callId);
    return findObjections(placed.call, { by: name, roles, at: Date.now() }, placed.requestedBy);
  }

  /** The length of the JSON of a call's whole output, if it has one. */
  async outputBytes(callId: string): Promise<number | undefined> {
    return measureOutput(await this.#database(), callId);
  }

  async outputSlice(callId: string, offset: number, bytes: number): Promise<Uint8Array> {
    const slice = await readOutputSlice(await this.#database(), callId, offset, bytes);
    return slice ?? Promise.reject(notFound('call', callId));
  }

  async refreshSlackMessages(callId: string): Promise<void> {
    await markSlackMessages(await this.#database(), callId);
  }

  async agents(): Promise<AgentDescription[]> {
    return listAgents(await this.#database(), this.#backend.workflows.namespace);
  }

  /** Unlike `agents`, this asks a worker, so it has the tools of MCP servers as this caller would find them. */
  async listTools(asked: ToolListRequest): Promise<ToolList> {
    const { workflows } = await this.#backend.ready();
    const fault = `No worker of the task queue ${quote(this.taskQueue)} listed the tools in time. Start one with \`countersign worker\`, or look in its log.`;
    return (await workflows.listTools(this.taskQueue, asked)) ?? { fault };
  }

  async gatewayCalls(conversationId: string): Promise<GatewayCalls> {
    return new GatewayCalls(await this.#database(), conversationId);
  }

  async #database(): Promise<Database> {
    return (await this.#backend.ready()).database;
  }
}
