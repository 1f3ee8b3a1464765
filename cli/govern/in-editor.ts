import { isAbsolute } from 'node:path';
import { Readable } from 'node:stream';
import {
  type AgentContext,
  agent,
  type ClientCapabilities,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  type SessionUpdate,
} from '@agentclientprotocol/sdk';
import { CountersignError, quote } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import { governedPrefix } from '../../core/ledger/records/editor-queue.js';
import { Calls } from '../../server/acp/calls.js';
import { Decider } from '../../server/acp/decider.js';
import { Editor } from '../../server/acp/editor.js';
import { follow } from '../../server/acp/follow.js';
import { OpenQuestions } from '../../server/acp/questions.js';
import { explained, maxMessageBytes } from '../../server/acp/serve.js';
import { type AcpFlags, openHost } from '../acp/host.js';
import { reserveOutput } from '../acp/serve-editor.js';
import { onInterrupt } from '../exit.js';
import { note } from '../terminal/output.js';
import { type Front, GovernedSession } from './session.js';
import { forOutsideAgent } from './tools.js';

/** Each has a worker and a process of the agent. */
const maxSessions = 32;

/** Is the agent, as the editor sees it. The outside agent never learns of the editor's files, terminals or servers. */
export async function governInEditor(command: readonly string[], flags: AcpFlags, version: string): Promise<void> {
  const output = reserveOutput();
  const host = await openHost(flags, version, forOutsideAgent);
  const sessions = new Map<string, Promise<GovernedSession>>();
  let capabilities: ClientCapabilities = {};

  async function open({ cwd, mcpServers }: NewSessionRequest, peer: AgentContext): Promise<{ sessionId: string }> {
    if (!isAbsolute(cwd))
      throw new CountersignError('invalid_argument', `The cwd ${quote(cwd)} is not an absolute path. Open a folder.`);
    if (sessions.size >= maxSessions)
      throw new CountersignError('limit_exceeded', `${maxSessions} sessions are open. Close some of them.`);
    if (mcpServers.length > 0) note("The editor's MCP servers are left out, since their calls would not be governed.");
    const id = mintId(governedPrefix);
    const editor = new Editor(peer, capabilities, id);
    // These fail only when the editor has gone.
    const warn = (text: string): void => void editor.warn(text).catch(() => undefined);
    const relay = (update: SessionUpdate): void => {
      for (const shown of forEditor(update)) editor.update(shown).catch(() => undefined);
    };
    const frontFor = async (root: string): Promise<Front> => {
      const client = await host.connect();
      const decider = new Decider(client, editor, new OpenQuestions(editor), host.person);
      const callsOf = (): Calls => new Calls(client, editor, decider, root);
      return {
        warn,
        relay,
        follow: (turn, signal) => follow({ turn, editor, calls: callsOf(), shownSteps: 0, signal }),
      };
    };
    const opening = GovernedSession.open({ host, id, cwd, command, warn, frontFor, signal: connection.signal });
    sessions.set(id, opening);
    await opening.catch((error) => {
      sessions.delete(id);
      throw error;
    });
    return { sessionId: id };
  }

  const use = (id: string): Promise<GovernedSession> =>
    sessions.get(id) ??
    Promise.reject(new CountersignError('not_found', `The session ${quote(id)} is not open. Begin a new one.`));

  async function close(id: string): Promise<void> {
    await (await use(id)).close();
    sessions.delete(id);
  }

  const input = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
  const connection = agent({ name: 'countersign' })
    .onRequest('initialize', ({ params }) => {
      capabilities = params.clientCapabilities ?? {};
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: { name: 'countersign', title: 'Countersign', version },
        agentCapabilities: { sessionCapabilities: { close: {} } },
      };
    })
    .onRequest('session/new', ({ params, client }) => explained(() => open(params, client)))
    .onRequest('session/close', ({ params }) => explained(() => close(params.sessionId)))
    .onRequest('session/prompt', ({ params, signal }) =>
      explained(async () => {
        const session = await use(params.sessionId);
        const cancel = (): void => session.cancel();
        signal.addEventListener('abort', cancel);
        const stopReason = await session
          .prompt(params.prompt)
          .finally(() => signal.removeEventListener('abort', cancel));
        return { stopReason };
      }),
    )
    .onNotification('session/cancel', async ({ params }) => (await sessions.get(params.sessionId))?.cancel())
    .connect(ndJsonStream(output, input, { maxMessageBytes }));

  onInterrupt().addEventListener('abort', () => connection.close());
  await connection.closed;
  await Promise.allSettled([...sessions.keys()].map(close));
  await host.close();
}

/** Modes and options are left out: one of them is usually to stop asking. */
function forEditor(update: SessionUpdate): SessionUpdate[] {
  if (update.sessionUpdate === 'current_mode_update' || update.sessionUpdate === 'config_option_update') return [];
  if (update.sessionUpdate !== 'tool_call' && update.sessionUpdate !== 'tool_call_update') return [update];
  // The editor does not know our terminals, and the agent must not redraw one of our calls.
  const content = update.content?.filter(({ type }) => type !== 'terminal');
  return [{ ...update, toolCallId: `agent/${update.toolCallId}`, content }];
}
