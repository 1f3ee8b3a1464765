import {
  type AnyMessage,
  type ClientApp,
  type ClientConnection,
  type ContentBlock,
  type InitializeResponse,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type StopReason,
} from '@agentclientprotocol/sdk';
import { CountersignError, describeError } from '../../core/base/errors.js';
import type { ConfinedProcess } from '../../core/define/workspace.js';
import { maxMessageBytes } from '../../server/acp/serve.js';
import { safeBlock } from '../terminal/safe-text.js';

/** One process of an outside agent, with one session in it. `app` answers its requests. */
export class AgentProcess {
  private readonly connection: ClientConnection;
  private sessionId = '';
  private name: string | undefined;

  constructor(
    private readonly confined: ConfinedProcess,
    app: ClientApp,
  ) {
    const { readable, writable } = ndJsonStream(confined.input, confined.output, { maxMessageBytes });
    const writer = writable.getWriter();
    const write = (message: AnyMessage): Promise<void> => writer.write(this.inItsDialect(message));
    this.connection = app.connect({ readable, writable: new WritableStream({ write }) });
    void this.connection.closed.then(confined.stop);
  }

  async greet(cwd: string, version: string): Promise<void> {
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
    this.name = agentInfo?.name;
    this.sessionId = (await this.unlessGone(agent.request('session/new', { cwd, mcpServers: [] }))).sessionId;
  }

  async prompt(prompt: ContentBlock[]): Promise<StopReason> {
    const asking = this.connection.agent.request('session/prompt', { sessionId: this.sessionId, prompt });
    return (await this.unlessGone(asking)).stopReason;
  }

  cancel(): void {
    // This fails only when the agent has gone.
    this.connection.agent.notify('session/cancel', { sessionId: this.sessionId }).catch(() => undefined);
  }

  /** Why it can take no further prompt, if it cannot. */
  async findFault(): Promise<string | undefined> {
    const isFit = await this.confined.screen().then(
      () => !this.connection.signal.aborted,
      () => false,
    );
    return isFit ? undefined : this.stop();
  }

  /** Gives what a person should be told of its end. */
  async stop(): Promise<string> {
    this.confined.stop();
    const { exitCode, errors, stoppedBecause } = await this.confined.ended;
    if (stoppedBecause !== undefined) return `The outside agent was stopped. ${stoppedBecause}`;
    const remedy =
      exitCode === 127 ? ' If the sandbox lacks its program, add that folder to outsideAgent.readablePaths.' : '';
    return `The outside agent ended, with exit code ${exitCode}.${remedy}${errors.trim() && `\n${safeBlock(errors)}`}`;
  }

  /**
   * Gemini CLI reads an error with `String(error)`. Given an object, it would tell its model "[object Object]" of a
   * rejection, and never learn that a file is missing. So it gets bare text, although JSON-RPC asks for an object.
   */
  private inItsDialect(message: AnyMessage): AnyMessage {
    if (this.name !== 'gemini-cli' || !('error' in message)) return message;
    return Object.assign({}, message, { error: message.error.message });
  }

  private async unlessGone<Answer>(request: Promise<Answer>): Promise<Answer> {
    try {
      return await request;
    } catch (error) {
      if (this.connection.signal.aborted) throw new CountersignError('conflict', await this.stop());
      const needsLogin = error instanceof RequestError && error.code === RequestError.authRequired().code;
      const remedy = needsLogin
        ? ' Give it its key with outsideAgent.allowedEnv, or a login with outsideAgent.home.'
        : '';
      throw new CountersignError('conflict', `The outside agent answered: ${describeError(error)}${remedy}`);
    }
  }
}
