import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import {
  type CallToolResult,
  CallToolResultSchema,
  type Tool as Definition,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type Progress,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import type { ToolContext } from '../../core/context.js';
import { withinTime } from '../../core/deadline.js';
import { describeError } from '../../core/errors.js';
import type { ParsedMcpServer } from '../../core/mcp.js';
import { onReplyLost, openTransport } from './transport.js';

export type { Definition };

/** A request that the server certainly did not act on. */
export class NotSent extends Error {}
/** The server answered with a protocol error. */
export class Declined extends Error {
  constructor(
    message: string,
    readonly ran: boolean,
  ) {
    super(message);
  }
}

const maxTools = 5000;
const maxPages = 500;
/** For servers that do not announce changes. A call that has waited is checked against a fresh list whatever its age. */
const listLifetimeMs = 30_000;
/** A server that is down is not tried by every activity at once. */
const faultLifetimeMs = 500;
/** The tool's own timeout comes first, and aborts the request. */
const neverMs = 2 ** 31 - 1;

/** One server under one set of credentials. It connects when it is needed, and again after it is lost. */
export class Connection {
  /** Requests in flight, and when the last one ended. */
  uses = 0;
  usedAt = Date.now();
  private session: Promise<Client> | undefined;
  private listing: { definitions: Promise<Definition[]>; until: number } | undefined;

  constructor(
    private readonly server: ParsedMcpServer,
    private readonly credentials: Record<string, string>,
  ) {}

  list({ fresh = false } = {}): Promise<Definition[]> {
    if (!fresh && this.listing !== undefined && this.listing.until > Date.now()) return this.listing.definitions;
    const definitions = this.use(
      (client) => withinTime(this.server.connectTimeout, (signal) => listAll(client, signal)),
      true,
    );
    const listing = { definitions, until: Infinity };
    this.listing = listing;
    const keep = (lifetimeMs: number) => (): void => {
      listing.until = Date.now() + lifetimeMs;
    };
    definitions.then(keep(listLifetimeMs), keep(faultLifetimeMs));
    return definitions;
  }

  /** Throws `NotSent`, `Declined`, or anything else when the outcome is unknown. */
  call(
    name: string,
    input: unknown,
    { signal, progress }: Pick<ToolContext, 'signal' | 'progress'>,
  ): Promise<CallToolResult> {
    const onprogress = ({ progress: done, total, message }: Progress): void =>
      progress(message ?? (total === undefined ? `${done}` : `${done} of ${total}`));
    // Not callTool, which checks the result against a schema and would turn a call that happened into an error.
    const request = { method: 'tools/call', params: { name, arguments: input } };
    return this.use(
      (client) => client.request(request, CallToolResultSchema, { signal, onprogress, timeout: neverMs }),
      false,
    );
  }

  async close(): Promise<void> {
    const { session } = this;
    this.session = undefined;
    await session?.then((client) => client.close()).catch(() => undefined);
  }

  private async use<Value>(send: (client: Client) => Promise<Value>, isRepeatable: boolean): Promise<Value> {
    this.uses++;
    const isReused = this.session !== undefined;
    try {
      return await this.attempt(send).catch((error) =>
        // A session can end unnoticed, as when the server is restarted.
        isReused && (error instanceof NotSent || isRepeatable) ? this.attempt(send) : Promise.reject(error),
      );
    } finally {
      this.uses--;
      this.usedAt = Date.now();
    }
  }

  private async attempt<Value>(send: (client: Client) => Promise<Value>): Promise<Value> {
    this.session ??= this.connect();
    const { session } = this;
    const client = await session;
    try {
      return await new Promise<Value>((resolve, reject) =>
        onReplyLost.run(reject, () => send(client).then(resolve, reject)),
      );
    } catch (error) {
      if (
        error instanceof McpError &&
        error.code !== ErrorCode.ConnectionClosed &&
        error.code !== ErrorCode.RequestTimeout
      ) {
        throw new Declined(
          error.message,
          error.code !== ErrorCode.InvalidParams && error.code !== ErrorCode.MethodNotFound,
        );
      }
      if (!wasNotSent(error)) throw error;
      if (this.session === session) void this.close();
      throw new NotSent(describeCause(error));
    }
  }

  private connect(): Promise<Client> {
    const client = new Client({ name: 'countersign', version: '1' });
    const { transport, lastWords } = openTransport(this.server, this.credentials);
    const forget = (): void => {
      if (this.session === session) this.session = undefined;
    };
    client.onclose = forget;
    client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.listing = undefined;
    });
    const session: Promise<Client> = withinTime(this.server.connectTimeout, () =>
      client.connect(transport, { timeout: neverMs }),
    ).then(
      () => client,
      (error) => {
        forget();
        client.close().catch(() => undefined);
        throw new NotSent([describeCause(error), lastWords()].filter(Boolean).join('; it printed: '));
      },
    );
    return session;
  }
}

async function listAll(client: Client, signal: AbortSignal): Promise<Definition[]> {
  const definitions: Definition[] = [];
  let cursor: string | undefined;
  for (let page = 0; page < maxPages && definitions.length <= maxTools; page++) {
    const listed = await client.request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema, {
      signal,
      timeout: neverMs,
    });
    definitions.push(...listed.tools);
    cursor = listed.nextCursor;
    if (!cursor && definitions.length <= maxTools) return definitions;
  }
  throw new Error(`its list of tools goes on past ${maxTools} tools or ${maxPages} pages`);
}

// A status below 500 is a refusal. One above may come from a gateway that gave up on a server still at work.
function wasNotSent(error: unknown): boolean {
  if (error instanceof StreamableHTTPError)
    return error.code !== undefined && error.code >= 300 && error.code < 500 && error.code !== 408;
  if (!(error instanceof Error)) return false;
  const code =
    typeof error.cause === 'object' && error.cause !== null && 'code' in error.cause ? error.cause.code : undefined;
  return error.message === 'Not connected' || code === 'ECONNREFUSED' || code === 'ENOTFOUND';
}

export function describeCause(error: unknown): string {
  const status = error instanceof StreamableHTTPError && (error.code ?? 0) > 0 ? ` (status ${error.code})` : '';
  const cause = error instanceof Error && error.cause !== undefined ? `: ${describeError(error.cause)}` : '';
  return `${describeError(error)}${status}${cause}`;
}
