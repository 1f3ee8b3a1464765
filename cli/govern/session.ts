import { resolve } from 'node:path';
import {
  type ClientConnection,
  type ContentBlock,
  client,
  type InitializeResponse,
  ndJsonStream,
  PROTOCOL_VERSION,
  type ReadTextFileRequest,
  RequestError,
  type SessionUpdate,
  type StopReason,
  type WriteTextFileRequest,
} from '@agentclientprotocol/sdk';
import { CountersignError, describeError, quote } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import type { ConfinedProcess } from '../../core/define/workspace.js';
import type { AcpHost, SessionWorker } from '../../server/acp/host.js';
import { explained, maxMessageBytes } from '../../server/acp/serve.js';
import { findImports } from '../../worker/imports.js';
import { whenAborted } from '../exit.js';
import { safeBlock } from '../terminal/safe-text.js';
import { cancelAbandoned } from './abandoned.js';
import { type CallDisplay, SessionCalls } from './calls.js';
import { Permissions } from './permissions.js';
import { Terminals } from './terminals.js';

/** A terminal or an editor. */
export interface Front extends CallDisplay {
  /** What the agent says and reports. */
  relay(update: SessionUpdate): void;
}

interface Opening {
  host: AcpHost;
  /** That of the conversation too. It is never used again, and so neither is the task queue that is named after it. */
  id: string;
  cwd: string;
  command: readonly string[];
  warn(text: string): void;
  frontFor(root: string): Promise<Front>;
  /** Ends the agent, even one that never answers its greeting. */
  signal: AbortSignal;
}

/** What an agent says is held in memory while a person is asked about a call. */
const maxRelayedCharacters = 256 * 1024 * 1024;

/** One outside agent's process, the conversation that its requests are calls in, and the worker that runs them. */
export class GovernedSession {
  private readonly permissions: Permissions;
  private readonly terminals: Terminals;
  private readonly connection: ClientConnection;
  private agentSessionId = '';
  /** Gemini CLI does not know our error for a missing file when it sees it, and could then create none. */
  private readsMissingAsEmpty = false;
  /** Aborts when the prompt in hand is cancelled or answered. */
  private prompting: AbortController | undefined;
  private relayedCharacters = 0;
  private closing: Promise<void> | undefined;

  static async open({ host, id, cwd, command, warn, frontFor, signal }: Opening): Promise<GovernedSession> {
    const worker = await host.prepare({ sessionId: id, cwd, mcpServers: [], warn });
    const { agent, taskQueue, workspace } = worker;
    if (workspace === undefined) throw new Error('The agent has no toolbox.');
    const placing = { agent, tenant: host.tenant, data: host.data, conversationId: id, requestedBy: host.person.by };
    const context = { ...placing, turnId: '', workingDirectory: cwd };
    const root = await workspace.locate(context);
    const front = await frontFor(root);
    const ledger = await host.connect();
    const calls = new SessionCalls(ledger, { ...placing, taskQueue }, front);
    const audit = (_operation: string, { reason }: JsonObject = {}): void =>
      typeof reason === 'string' ? warn(`The agent's sandbox: ${reason}`) : undefined;
    const ownFiles = [worker.configFile, ...process.argv.slice(1, 2)].flatMap(
      (file) => findImports(resolve(file)).files,
    );
    const confined = await workspace.confine({ root, cwd: root, context, ownFiles, audit }, command);
    const session = new GovernedSession(confined, worker, calls, front, root);
    const starting = [
      worker.start().then(() => cancelAbandoned(ledger, { agent, tenant: host.tenant })),
      session.greet(host.version),
    ];
    void whenAborted(signal).then(() => session.close());
    try {
      await Promise.all(starting);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(
    private readonly confined: ConfinedProcess,
    private readonly worker: SessionWorker,
    private readonly calls: SessionCalls,
    private readonly front: Front,
    private readonly root: string,
  ) {
    const permissions = new Permissions(calls, root, confined.isWritable, front.warn);
    const terminals = new Terminals(calls);
    this.permissions = permissions;
    this.terminals = terminals;
    this.connection = client({ name: 'countersign' })
      .onNotification('session/update', ({ params }) => this.relay(params.update))
      .onRequest('session/request_permission', ({ params, signal }) => permissions.answer(params, this.during(signal)))
      .onRequest('fs/read_text_file', ({ params, signal }) => explained(() => this.read(params, this.during(signal))))
      .onRequest('fs/write_text_file', ({ params, signal }) => explained(() => this.write(params, this.during(signal))))
      .onRequest('terminal/create', ({ params, signal }) =>
        explained(() => terminals.create(params, this.during(signal))),
      )
      .onRequest('terminal/output', ({ params }) => terminals.output(params.terminalId))
      .onRequest('terminal/wait_for_exit', ({ params }) => terminals.wait(params.terminalId))
      .onRequest('terminal/kill', ({ params }) => terminals.kill(params.terminalId))
      .onRequest('terminal/release', ({ params }) => terminals.release(params.terminalId))
      .connect(ndJsonStream(confined.input, confined.output, { maxMessageBytes }));
    void this.connection.closed.then(() => this.close());
  }

  async prompt(prompt: ContentBlock[]): Promise<StopReason> {
    if (this.prompting !== undefined)
      throw new CountersignError('busy', 'The session has a prompt in hand. Wait for it, or cancel it.');
    const prompting = new AbortController();
    this.prompting = prompting;
    this.relayedCharacters = 0;
    try {
      await this.refuseIfExposed();
      if (prompting.signal.aborted) return 'cancelled';
      const asking = this.connection.agent.request('session/prompt', { sessionId: this.agentSessionId, prompt });
      const { stopReason } = await this.unlessGone(asking);
      return prompting.signal.aborted ? 'cancelled' : stopReason;
    } finally {
      prompting.abort();
      this.prompting = undefined;
    }
  }

  /** The calls are cancelled here, so that none runs whatever the agent makes of being told. */
  cancel(): void {
    this.prompting?.abort();
    this.terminals.killAll();
    // This fails only when the agent has gone.
    this.connection.agent.notify('session/cancel', { sessionId: this.agentSessionId }).catch(() => undefined);
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      this.cancel();
      this.confined.stop();
      await Promise.all([this.confined.ended, this.calls.drain()]);
      await this.worker.stop();
    })().catch((error) => this.front.warn(describeError(error)));
    return this.closing;
  }

  private async greet(version: string): Promise<void> {
    const { agent } = this.connection;
    // An agent that can write by itself must ask permission to be governed, and a second question would add nothing.
    const fs = { readTextFile: true, writeTextFile: !this.confined.isWritable };
    const { protocolVersion, agentInfo } = await this.unlessGone<InitializeResponse>(
      agent.request('initialize', {
        protocolVersion: PROTOCOL_VERSION,
        clientInfo: { name: 'countersign', version },
        clientCapabilities: { fs, terminal: true },
      }),
    );
    if (protocolVersion !== PROTOCOL_VERSION) {
      const message = `The outside agent speaks version ${protocolVersion} of the protocol. Use one that speaks ${PROTOCOL_VERSION}.`;
      throw new CountersignError('invalid_argument', message);
    }
    this.readsMissingAsEmpty = agentInfo?.name === 'gemini-cli';
    const { sessionId } = await this.unlessGone(agent.request('session/new', { cwd: this.root, mcpServers: [] }));
    this.agentSessionId = sessionId;
  }

  /** A request counts only while a prompt is in hand, so that nothing happens after the agent has said that it is done. */
  private during(withdrawn: AbortSignal): AbortSignal {
    return this.prompting ? AbortSignal.any([withdrawn, this.prompting.signal]) : AbortSignal.abort();
  }

  private relay(update: SessionUpdate): void {
    if (this.relayedCharacters > maxRelayedCharacters) return;
    this.relayedCharacters += JSON.stringify(update).length;
    if (this.relayedCharacters > maxRelayedCharacters) {
      this.front.warn(`The agent has sent over ${maxRelayedCharacters} characters for one prompt, and is stopped.`);
      void this.close();
      return;
    }
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update')
      this.permissions.note(update);
    this.front.relay(update);
  }

  private async read({ path, line, limit }: ReadTextFileRequest, signal: AbortSignal): Promise<{ content: string }> {
    const { value } = await this.calls.make(
      'read',
      { path, offset: line ?? undefined, limit: limit ?? undefined },
      signal,
    );
    if (typeof value === 'string') return { content: value };
    if (this.readsMissingAsEmpty) return { content: '' };
    throw RequestError.resourceNotFound(path);
  }

  private async write({ path, content }: WriteTextFileRequest, signal: AbortSignal): Promise<void> {
    const { call } = await this.calls.make('write', { path, content }, signal);
    if (call.editedBy === undefined) return;
    // A success can carry no words, and would leave the agent believing that the file is as it wrote it.
    const message = `${call.editedBy} changed this write before approving it, and their version was saved in place of yours (${call.title}). Read the file again, and keep their changes.`;
    throw new RequestError(-32603, message, { status: 'edited', callId: call.id });
  }

  private async refuseIfExposed(): Promise<void> {
    const path = await this.confined.findExposed();
    if (path === undefined) return;
    await this.close();
    const message = `The blocked path ${quote(path)} was made or replaced after the outside agent started, so its sandbox does not hide it. The agent has been stopped. Start it again.`;
    throw new CountersignError('conflict', message);
  }

  private async unlessGone<Answer>(request: Promise<Answer>): Promise<Answer> {
    try {
      return await request;
    } catch (error) {
      if (!this.connection.signal.aborted) {
        const needsLogin = error instanceof RequestError && error.code === RequestError.authRequired().code;
        const remedy = needsLogin
          ? ' Give it its key with outsideAgent.allowedEnv, or a login with outsideAgent.home.'
          : '';
        throw new CountersignError('conflict', `The outside agent answered: ${describeError(error)}${remedy}`);
      }
      await this.close();
      const { exitCode, errors } = await this.confined.ended;
      const remedy =
        exitCode === 127 ? ' If the sandbox lacks its program, add that folder to outsideAgent.readablePaths.' : '';
      const said = errors.trim() && `\n${safeBlock(errors)}`;
      throw new CountersignError('conflict', `The outside agent ended, with exit code ${exitCode}.${remedy}${said}`);
    }
  }
}
