import { createRequire } from 'node:module';
import {
  type CallToolRequest,
  type CallToolResult,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { declaresTasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { z } from 'zod';
import { CountersignError, quote } from '../../core/base/errors.js';
import { sha256 } from '../../core/base/hash.js';
import { isObject } from '../../core/base/json.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import type { OfferedTool } from '../../core/ledger/records/gateway.js';
import type { HttpError } from '../errors.js';
import { describeWait, toAnswer, toListing, toRefusal, waitToolName } from './answers.js';
import type { Gateway, Standing } from './gateway.js';
import { createTasks, joinedMark } from './tasks.js';

/** What the two transports differ in. */
export interface Front {
  /** It may have to wait for servers to start. */
  open(): Promise<Gateway>;
  holdMs: number;
  /** Aborts when the server stops, which answers each request that is held. */
  ending: AbortSignal;
  idempotencyKey?: string;
  /** What the caller may be told of a fault. */
  explain(error: unknown): Pick<HttpError, 'code' | 'message'>;
}

const { version } = z.object({ version: z.string() }).parse(createRequire(import.meta.url)('../../../package.json'));
const keyName = 'countersign/idempotencyKey';
const progressEveryMs = 5000;
/** A client with tasks is given one as soon as the call waits, or once it has run for this long. */
const taskAfterMs = 5000;

const instructions =
  'Calls to these tools may wait for a person or for a time. An answer with the code "pending" is no failure: the call ' +
  `goes on, and ${waitToolName} gives its outcome. A call also goes on if its request times out or is interrupted, so ` +
  `never assume that it did not run: ${waitToolName} with no callId lists such calls.`;

const waitInput = optionsSchema({
  callId: z.string().trim().pipe(idSchema).nullish(),
});
const waitTool: Tool = {
  name: waitToolName,
  description:
    'Wait for the outcome of a call that was answered "pending". If it is still pending, call this again. It never ' +
    'runs or approves anything. With no callId, it lists your calls whose outcomes you have not had, such as those ' +
    'whose requests timed out.',
  inputSchema: {
    type: 'object',
    properties: { callId: { type: 'string', description: 'As given in the answer that said "pending"' } },
  },
  annotations: { readOnlyHint: true },
};

/** Serves one request over HTTP, or one connection over stdio, in whichever revision the client speaks. */
export function createMcpServer(front: Front): McpServer {
  const tasks = createTasks(
    (work) => guard(front, work),
    ({ mcpReq }) => requestIdOf(mcpReq.id),
  );
  const mcp = new McpServer({ name: 'countersign', version }, { instructions, extensions: [tasks] });
  // The tools are the worker's to know, so none is registered with the SDK.
  const { server } = mcp;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler('tools/list', () =>
    guard(front, async (gateway) => ({ tools: toTools(await gateway.listTools()) })),
  );
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const answer = await answerCall(front, params, context);
    return typeof answer === 'string' ? tasks.create(context, { context: { taskId: answer } }) : answer;
  });
  return mcp;
}

/** Stands for a request's id, which may be a number or text of any length. */
export function requestIdOf(id: unknown): string {
  return sha256(JSON.stringify(id));
}

/** The request that a message gives up, if it is such a notice. */
export function findCancelled(message: unknown): string | undefined {
  if (!isObject(message) || message.method !== 'notifications/cancelled' || !isObject(message.params)) return undefined;
  return message.params.requestId === undefined ? undefined : requestIdOf(message.params.requestId);
}

/** Gives the answer, or the id of the task that is to stand for it. */
async function answerCall(
  front: Front,
  { name, arguments: input = {}, _meta }: CallToolRequest['params'],
  context: ServerContext,
): Promise<CallToolResult | string> {
  const isWait = name === waitToolName;
  const hasTasks = !isWait && declaresTasksExtension(context);
  const hold = new Hold(context, hasTasks ? Math.min(taskAfterMs, front.holdMs) : front.holdMs, front.ending);
  const request = { id: requestIdOf(context.mcpReq.id), until: hold.signal };
  let sent: { turnId: string; isJoined: boolean } | undefined;
  try {
    const gateway = await front.open();
    if (isWait) {
      const { callId } = parseOptions(waitInput, input, waitToolName);
      if (!callId) return toListing(await gateway.listUncollected());
      const turnId = await gateway.find(callId);
      if (turnId === undefined) return toRefusal(`You made no call ${quote(callId)}. Leave callId out to list yours.`);
      sent = { turnId, isJoined: false };
      await gateway.awaitBy(turnId, request.id);
    } else {
      const key = parseOptions(idSchema.optional(), _meta?.[keyName] ?? front.idempotencyKey, `The ${keyName}`);
      sent = await gateway.send({ tool: name, input, key }, request);
    }
    const standing = await hold.follow(gateway, sent.turnId, hasTasks);
    if (!standing.isOver && hasTasks) return sent.isJoined ? `${sent.turnId}${joinedMark}` : sent.turnId;
    if (standing.isOver && !context.mcpReq.signal.aborted) await gateway.collect(standing, request.id);
    return toAnswer(standing, sent.isJoined);
  } catch (error) {
    const { code, message } = front.explain(error);
    if (isWait) return toRefusal(`${message} This says nothing of the call. Ask again.`);
    if (sent === undefined && code !== 'internal' && code !== 'unavailable')
      return toRefusal(`This request made no call. ${message}`);
    return toRefusal(`${message} The call may have been made, and may run. Send it again unchanged to join it.`);
  } finally {
    hold.end();
  }
}

/** Keeps a request open for a while, and tells the client of progress if it asked for that. */
class Hold {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  private reports = 0;
  private message = 'The call is being made.';

  constructor(
    private readonly context: ServerContext,
    milliseconds: number,
    ending: AbortSignal,
  ) {
    const timers = [setTimeout(() => this.end(), milliseconds), setInterval(() => this.report(), progressEveryMs)];
    this.signal.addEventListener('abort', () => timers.map(clearTimeout));
    for (const signal of [context.mcpReq.signal, ending]) {
      signal.addEventListener('abort', () => this.end(), { signal: this.signal });
      if (signal.aborted) this.end();
    }
  }

  async follow(gateway: Gateway, turnId: string, endsAtWait: boolean): Promise<Standing> {
    await gateway.follow(turnId, this.signal, {
      onProgress: (text) => this.report(text),
      onWait: async () => {
        if (endsAtWait) return this.end();
        const standing = await gateway.look(turnId);
        if (!standing.isOver) this.report(describeWait(standing));
      },
      onStart: () => {
        this.message = 'The call is running.';
      },
    });
    return gateway.look(turnId);
  }

  end(): void {
    this.controller.abort();
  }

  private report(message = this.message): void {
    this.message = message;
    const progressToken = this.context.mcpReq._meta?.progressToken;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++this.reports, message };
    // A client that has gone needs no progress.
    this.context.mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  }
}

/** No output schema is given. A client would hold every answer to it, and throw at one that only says that a call waits. */
function toTools(offered: readonly OfferedTool[]): Tool[] {
  if (offered.some(({ name }) => name === waitToolName))
    throw new CountersignError(
      'conflict',
      `The agent has a tool ${waitToolName}, a name that the gateway needs. Rename it.`,
    );
  const tools = offered.map(
    ({ name, description, inputSchema, effect }): Tool => ({
      name,
      description,
      inputSchema: { ...inputSchema, type: 'object' },
      annotations: effect && { readOnlyHint: effect === 'read-only', idempotentHint: effect !== 'mutating' },
    }),
  );
  return [...tools, waitTool];
}

async function guard<Value>(front: Front, work: (gateway: Gateway) => Promise<Value>): Promise<Value> {
  try {
    return await work(await front.open());
  } catch (error) {
    throw new ProtocolError(ProtocolErrorCode.InternalError, front.explain(error).message);
  }
}
