import { resolve } from 'node:path';
import {
  type ContentBlock,
  client,
  type ReadTextFileRequest,
  RequestError,
  type SessionUpdate,
  type StopReason,
  type WriteTextFileRequest,
} from '@agentclientprotocol/sdk';
import { CountersignError, describeError } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import type { JsonObject } from '../../core/base/json.js';
import type { ConfinedProcess } from '../../core/define/workspace.js';
import type { AcpHost, SessionWorker } from '../../server/acp/host.js';
import { explained } from '../../server/acp/serve.js';
import { findImports } from '../../worker/imports.js';
import { whenAborted } from '../exit.js';
import { AgentProcess } from './agent-process.js';
import { type CallDisplay, SessionCalls } from './calls.js';
import { Permissions } from './permissions.js';
import { SessionRecords } from './records.js';
import { Terminals } from './terminals.js';

/** A terminal or an editor. */
export interface Front extends CallDisplay {
  /** What the agent says and reports. */
  relay(update: SessionUpdate): void;
}

interface Opening {
  host: AcpHost;
  /** That of the conversation too. */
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
/** A new process is told this much of the conversation's end. */
const maxRetoldCharacters = 100_000;

interface Parts {
  worker: SessionWorker;
  calls: SessionCalls;
  records: SessionRecords;
  front: Front;
  root: string;
  version: string;
  confine(): Promise<ConfinedProcess>;
}

/** The conversation that an outside agent's requests are calls in, and the worker that runs them. It outlives the agent's process. */
export class GovernedSession {
  private readonly terminals: Terminals;
  private agent: Promise<AgentProcess | undefined> = Promise.resolve(undefined);
  /** Aborts when the prompt in hand is cancelled or answered. */
  private prompting: AbortController | undefined;
  private relayedCharacters = 0;
  /** What has passed the screen. An agent's own saved session could hold a secret that it was stopped for reading. */
  private said = '';
  private needsRetelling = false;
  private closing: Promise<void> | undefined;

  static async open({ host, id, cwd, command, warn, frontFor, signal }: Opening): Promise<GovernedSession> {
    // The task queue is named after an id that nobody knows, so that no later worker can run what this one leaves.
    const worker = await host.prepare({ sessionId: mintId('session'), cwd, mcpServers: [], warn });
    const { agent, taskQueue, workspace } = worker;
    if (workspace === undefined) throw new Error('The agent has no toolbox.');
    const placing = { agent, tenant: host.tenant, data: host.data, conversationId: id, requestedBy: host.person.by };
    const context = { ...placing, turnId: '', workingDirectory: cwd };
    const root = await workspace.locate(context);
    const front = await frontFor(root);
    const ledger = await host.connect();
    const calls = new SessionCalls(ledger, { ...placing, taskQueue }, front);
    const records = await SessionRecords.open(placing, warn);
    const audit = (operation: string, details: JsonObject = {}): void => {
      records.audit(operation, details);
      if (typeof details.reason === 'string') warn(`The agent's sandbox: ${details.reason}`);
    };
    const ownFiles = [worker.configFile, ...process.argv.slice(1, 2)].flatMap(
      (file) => findImports(resolve(file)).files,
    );
    const confine = (): Promise<ConfinedProcess> =>
      workspace.confine({ root, cwd: root, context, ownFiles, audit }, command);
    const session = new GovernedSession({ worker, calls, records, front, root, version: host.version, confine });
    const starting = [worker.start().then(() => records.cancelAbandoned(ledger)), session.start()];
    void whenAborted(signal).then(() => session.close());
    try {
      await Promise.all(starting);
      return session;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  private constructor(private readonly parts: Parts) {
    this.terminals = new Terminals(parts.calls);
  }

  /** Starts the agent again if it has ended, or if its sandbox no longer hides all that it should. */
  async prompt(prompt: ContentBlock[]): Promise<StopReason> {
    if (this.prompting !== undefined)
      throw new CountersignError('busy', 'The session has a prompt in hand. Wait for it, or cancel it.');
    const prompting = new AbortController();
    this.prompting = prompting;
    this.relayedCharacters = 0;
    try {
      const agent = await this.findFitAgent();
      if (prompting.signal.aborted) return 'cancelled';
      const text = `You were restarted. The conversation so far is below. Check what was done before you do it again.\n${this.said.toWellFormed()}\n\nThe user now says:\n`;
      const retold: ContentBlock[] = this.needsRetelling ? [{ type: 'text', text }] : [];
      this.needsRetelling = false;
      this.remember(`\n\nUser: ${prompt.map((block) => (block.type === 'text' ? block.text : '')).join('')}\n\nYou: `);
      const stopReason = await agent.prompt([...retold, ...prompt]);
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
    void this.agent.then((agent) => agent?.cancel());
  }

  close(): Promise<void> {
    const { calls, worker, records, front } = this.parts;
    this.closing ??= (async () => {
      this.cancel();
      await Promise.all([this.agent.then((agent) => agent?.stop()), calls.drain()]);
      await Promise.all([worker.stop(), records.close()]);
    })().catch((error) => front.warn(describeError(error)));
    return this.closing;
  }

  private async findFitAgent(): Promise<AgentProcess> {
    const agent = await this.agent;
    const fault = await agent?.findFault();
    if (agent !== undefined && fault === undefined) return agent;
    if (this.closing !== undefined) throw new CountersignError('conflict', 'The session is closed. Begin a new one.');
    this.parts.front.warn(`${fault ?? ''} It is started again, and told what was said so far.`.trim());
    this.needsRetelling = this.said !== '';
    return this.start();
  }

  private async start(): Promise<AgentProcess> {
    const starting = this.parts.confine().then((confined) => this.serve(confined));
    this.agent = starting.catch(() => undefined);
    const agent = await starting;
    await agent.greet(this.parts.root, this.parts.version).catch(async (error) => {
      await agent.stop();
      throw error;
    });
    return agent;
  }

  private serve(confined: ConfinedProcess): AgentProcess {
    const { terminals } = this;
    const { calls, root, front } = this.parts;
    const permissions = new Permissions(calls, root, confined.isWritable, front.warn);
    const app = client({ name: 'countersign' })
      .onNotification('session/update', ({ params: { update } }) => {
        if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update')
          permissions.note(update);
        this.relay(update, confined);
      })
      .onRequest('session/request_permission', ({ params, signal }) => permissions.answer(params, this.during(signal)))
      .onRequest('fs/read_text_file', ({ params, signal }) => explained(() => this.read(params, this.during(signal))))
      .onRequest('fs/write_text_file', ({ params, signal }) => explained(() => this.write(params, this.during(signal))))
      .onRequest('terminal/create', ({ params, signal }) => {
        permissions.noteTerminal(params);
        return explained(() => terminals.create(params, this.during(signal)));
      })
      .onRequest('terminal/output', ({ params }) => terminals.output(params.terminalId))
      .onRequest('terminal/wait_for_exit', ({ params }) => terminals.wait(params.terminalId))
      .onRequest('terminal/kill', ({ params }) => terminals.kill(params.terminalId))
      .onRequest('terminal/release', ({ params }) => terminals.release(params.terminalId));
    return new AgentProcess(confined, app);
  }

  /** A request counts only while a prompt is in hand, so that nothing happens after the agent has said that it is done. */
  private during(withdrawn: AbortSignal): AbortSignal {
    return this.prompting ? AbortSignal.any([withdrawn, this.prompting.signal]) : AbortSignal.abort();
  }

  private relay(update: SessionUpdate, confined: ConfinedProcess): void {
    const { front } = this.parts;
    if (this.relayedCharacters > maxRelayedCharacters) return;
    this.relayedCharacters += JSON.stringify(update).length;
    if (this.relayedCharacters > maxRelayedCharacters) {
      front.warn(`The agent has sent over ${maxRelayedCharacters} characters for one prompt, and is stopped.`);
      confined.stop();
      return;
    }
    if (update.sessionUpdate === 'tool_call') this.remember(`\n[${update.title}]\n`);
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
      this.remember(update.content.text);
    front.relay(update);
  }

  private remember(text: string): void {
    this.said = (this.said + text).slice(-maxRetoldCharacters);
  }

  private async read({ path, line, limit }: ReadTextFileRequest, signal: AbortSignal): Promise<{ content: string }> {
    const { value } = await this.parts.calls.make(
      'read',
      { path, offset: line ?? undefined, limit: limit ?? undefined },
      signal,
    );
    if (typeof value === 'string') return { content: value };
    throw RequestError.resourceNotFound(path);
  }

  private async write({ path, content }: WriteTextFileRequest, signal: AbortSignal): Promise<void> {
    const { call } = await this.parts.calls.make('write', { path, content }, signal);
    if (call.editedBy === undefined) return;
    // A success can carry no words, and would leave the agent believing that the file is as it wrote it.
    const message = `${call.editedBy} changed this write before approving it, and their version was saved in place of yours (${call.title}). Read the file again, and keep their changes.`;
    throw new RequestError(-32603, message, { status: 'edited', callId: call.id });
  }
}
