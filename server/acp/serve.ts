import {
  type AgentContext,
  agent,
  type ClientCapabilities,
  type InitializeResponse,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from '@agentclientprotocol/sdk';
import { CountersignError, describeError, type ErrorCode } from '../../core/base/errors.js';
import { Editor } from './editor.js';
import type { AcpHost } from './host.js';
import { Sessions } from './sessions.js';

export interface Channel {
  input: ReadableStream<Uint8Array>;
  output: WritableStream<Uint8Array>;
  signal: AbortSignal;
}

/** Well above the limit on a message, since a longer line ends the connection instead of getting an error. */
export const maxMessageBytes = 128 * 1024 * 1024;

const internalError = -32603;
const errorNumbers: Partial<Record<ErrorCode, number>> = {
  invalid_argument: -32602,
  limit_exceeded: -32602,
  busy: -32600,
  not_found: -32002,
};

/** Speaks the Agent Client Protocol until the editor leaves or the signal aborts. */
export async function serveAcp(host: AcpHost, { input, output, signal }: Channel): Promise<void> {
  const sessions = new Sessions(host);
  let capabilities: ClientCapabilities = {};
  const editorFor = (peer: AgentContext, id: string): Editor => new Editor(peer, capabilities, id);

  const connection = agent({ name: 'countersign' })
    .onRequest('initialize', ({ params }) => {
      capabilities = params.clientCapabilities ?? {};
      return introduce(host.version);
    })
    .onRequest('session/new', ({ params, client }) =>
      explained(async () => ({ sessionId: await sessions.create(params, (id) => editorFor(client, id)) })),
    )
    .onRequest('session/load', ({ params, client }) =>
      explained(() =>
        sessions.load(params.sessionId, params, editorFor(client, params.sessionId), { silently: false }),
      ),
    )
    .onRequest('session/resume', ({ params, client }) =>
      explained(async () => {
        await sessions.load(params.sessionId, params, editorFor(client, params.sessionId), { silently: true });
        return {};
      }),
    )
    .onRequest('session/list', ({ params }) =>
      explained(() => sessions.list(params.cwd ?? process.cwd(), params.cursor ?? undefined)),
    )
    .onRequest('session/close', ({ params }) => explained(() => sessions.close(params.sessionId)))
    .onRequest('session/prompt', ({ params, signal: withdrawn }) =>
      explained(async () => {
        const session = sessions.use(params.sessionId);
        // The same signal aborts when the editor leaves, and that must not cancel the turn.
        const cancel = (): unknown => setImmediate(() => connection.signal.aborted || session.cancel().catch(report));
        withdrawn.addEventListener('abort', cancel);
        const stopReason = await session
          .prompt(params.prompt)
          .finally(() => withdrawn.removeEventListener('abort', cancel));
        return { stopReason };
      }),
    )
    .onNotification('session/cancel', ({ params }) => void sessions.find(params.sessionId)?.cancel().catch(report))
    .connect(ndJsonStream(output, input, { maxMessageBytes }));

  signal.addEventListener('abort', () => connection.close());
  await connection.closed;
  await sessions.leaveAll();
}

function introduce(version: string): InitializeResponse {
  return {
    protocolVersion: PROTOCOL_VERSION,
    agentInfo: { name: 'countersign', title: 'Countersign', version },
    authMethods: [],
    agentCapabilities: {
      loadSession: true,
      promptCapabilities: { image: true, audio: true, embeddedContext: true },
      mcpCapabilities: { http: true, sse: false },
      sessionCapabilities: { list: {}, resume: {}, close: {} },
    },
  };
}

/** Editors show an error's message, where the SDK would put only "Internal error". */
export async function explained<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof RequestError) throw error;
    const code = error instanceof CountersignError ? error.code : undefined;
    const number = (code && errorNumbers[code]) ?? internalError;
    throw new RequestError(number, describeError(error).toWellFormed(), { code: code ?? 'internal' });
  }
}

function report(error: unknown): void {
  console.error(`The turn could not be cancelled: ${describeError(error)}`);
}
