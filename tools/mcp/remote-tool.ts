import { ProtocolErrorCode } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { quote } from '../../core/base/errors.js';
import { hashJson } from '../../core/base/hash.js';
import type { Json } from '../../core/base/json.js';
import { parseOptions } from '../../core/base/options.js';
import { redactStream } from '../../core/base/redact-stream.js';
import type { ToolContext } from '../../core/define/context.js';
import type { ParsedMcpServer } from '../../core/define/mcp.js';
import { AwaitsAnswer, type RemoteContext } from '../../core/define/mcp-host.js';
import { compileRemoteSchema } from '../../core/define/schema.js';
import { defineTool } from '../../core/define/tool.js';
import { OutcomeUnknown, Stopped, ToolError } from '../../core/define/tool-errors.js';
import type { Tool } from '../../core/define/types.js';
import type { Effect } from '../../core/ledger/records/call.js';
import { toolOutput } from '../../core/ledger/records/tool-output.js';
import { type Access, redactorFor } from './access.js';
import type { Connection, Definition, Listing, Reply, Request } from './connection.js';
import { Declined, describeCause, NotSent } from './errors.js';
import { Exchange, readTaskId } from './exchange.js';
import { mirrorArguments } from './http.js';
import { markInteger } from './integers.js';
import type { OpenRequest } from './open-request.js';
import type { Sessions } from './pool.js';
import { readResult } from './result.js';
import { SessionGuard } from './session-change.js';

/** One of an agent's servers, as one tenant reaches it. */
export interface Remote {
  serverName: string;
  server: ParsedMcpServer;
  access: Access;
  sessions: Sessions;
  /** Whether the server gave a session when it listed its tools. */
  hasSessions: boolean;
  open: Map<string, OpenRequest>;
}

/** Many servers write `null` for a field that they leave out. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema.optional()).optional();
const hint = optional(z.boolean());
const definitionSchema = z.object({
  name: z.string(),
  description: optional(z.string()),
  inputSchema: z.looseObject({ type: z.literal('object') }),
  outputSchema: optional(z.unknown()),
  annotations: optional(
    z.object({
      title: optional(z.string()),
      readOnlyHint: hint,
      destructiveHint: hint,
      idempotentHint: hint,
      openWorldHint: hint,
    }),
  ),
  execution: optional(z.object({ taskSupport: optional(z.string()) })),
});
type Checked = z.output<typeof definitionSchema>;

/** A server's error that is longer than this is taken for a command's output, which may say anything. */
const maxCauseCharacters = 300;

/** A server's tool as one of ours, named `<server>_<tool>`. Throws if its definition is not usable. */
export function remoteTool(remote: Remote, definition: Definition): Tool {
  const { serverName, server, hasSessions } = remote;
  const checked = parseOptions(definitionSchema, definition, 'Its definition', 'invalid_config');
  const { name, description = '', inputSchema, annotations = {} } = checked;
  const schema = compileRemoteSchema(inputSchema);
  const effect = effectOf(server, checked);
  const begin = (context: ToolContext): RemoteToolCall => new RemoteToolCall(remote, checked, effect, context);
  const tool = defineTool({
    name: `${serverName}_${name}`,
    description,
    input: {},
    effect,
    repeatable: Array.isArray(server.repeatable) ? server.repeatable.includes(name) : server.repeatable,
    trusted: Array.isArray(server.trusted) ? server.trusted.includes(name) : server.trusted,
    meta: { mcp: { server: serverName, tool: name, annotations: JSON.parse(JSON.stringify(annotations)) } },
    timeout: server.timeout,
    async preview(_, context) {
      await begin(context).checkBeforeAsking();
      // An approval is for the tool as it was described. A server can change that at any time.
      return { text: description, fingerprint: fingerprintOf(checked) };
    },
    async isStale(_, context) {
      const { definitions } = await begin(context).check();
      const { data } = definitionSchema.safeParse(definitions.find((listed) => listed.name === name));
      return data === undefined || fingerprintOf(data) !== context.preview?.fingerprint;
    },
    run: (input, context) => begin(context).run(input, schema.withIntegers(input, markInteger)),
  });
  const staysOnWorker = !server.shared && (hasSessions || 'command' in server);
  return { ...tool, input: schema, staysOnWorker, cancelTask: (context) => begin(context).cancelTask() };
}

class RemoteToolCall {
  private readonly subject: string;
  private readonly context: RemoteContext;
  private readonly guard: SessionGuard | undefined;
  private readonly isWrite: boolean;

  constructor(
    private readonly remote: Remote,
    private readonly definition: Checked,
    effect: Effect,
    context: ToolContext,
  ) {
    const { serverName, server, access } = remote;
    this.subject = `The MCP server ${quote(serverName)}`;
    if (context.remote === undefined) throw new ToolError('tool_failed', 'An MCP tool can run only inside a turn.');
    this.context = { ...context, remote: context.remote };
    this.guard = server.shared ? undefined : new SessionGuard(serverName, access.key, this.context);
    this.isWrite = effect !== 'read-only';
  }

  /** Nobody should be asked to approve a call whose session is already gone. An outage can wait for the later check. */
  async checkBeforeAsking(): Promise<void> {
    if (!this.isWrite || !this.context.remote.isNew) return;
    try {
      if ((await this.guard?.look())?.isUsed) await this.check();
    } catch (error) {
      if (error instanceof ToolError) throw error;
    }
  }

  /** Lists the tools afresh in the conversation's session, which also shows whether that still exists. */
  async check(): Promise<Listing> {
    const listing = await this.use((connection) => connection.list({ fresh: true })).catch((error: unknown) => {
      throw new Error(`${this.subject} did not list its tools: ${this.mask(describeCause(error))}`);
    });
    await this.guard?.enter(listing.session, { isWrite: this.isWrite, isSent: false });
    return listing;
  }

  /** `given` is the input with its long integers marked. */
  async run(input: unknown, given: unknown): Promise<unknown> {
    const { subject, guard, isWrite, remote } = this;
    const reports = redactStream(redactorFor(remote.access), this.context.progress);
    // A token that is fetched during the call is not among those that the stream knows.
    const context = { ...this.context, progress: (text: string) => reports.write(this.mask(text)) };
    const { name, inputSchema, execution } = this.definition;
    const send = (request: Request): Promise<Reply> => this.use((connection) => connection.request(request));
    const mask = (value: Json): Json => context.remote.mask(redactorFor(remote.access).json(value));
    const call = (request: Omit<Request, 'method'>): Promise<Reply> =>
      send({
        ...request,
        method: 'tools/call',
        params: { name, arguments: given, ...request.params },
        headers: mirrorArguments(inputSchema, input),
        onSession: async (session) => guard?.enter(session, { isWrite, isSent: true }),
      });
    const { isError, ...output } = await new Exchange({ ...remote, subject, context, send, call, mask })
      .run({ needsOldTask: execution?.taskSupport === 'required' })
      .then((reply) => readResult(redactorFor(remote.access).json(reply as Json)))
      .catch(async (error: unknown) => {
        throw await this.explain(error);
      })
      .finally(reports.end);
    const notice = await guard?.tell();
    if (!isError) return toolOutput({ ...output, notice });
    const text = output.text ?? JSON.stringify(output.json);
    const sentence = withNotice(`The tool failed: ${text || 'no reason given'}`, notice);
    throw new ToolError('tool_failed', sentence, { ran: true, cause: causeIn(text) });
  }

  async cancelTask(): Promise<void> {
    const { remote, signal } = this.context;
    const params = { taskId: readTaskId(remote.handle) };
    await this.use((connection) => connection.request({ method: 'tasks/cancel', params, signal }));
  }

  private async use<Value>(send: (connection: Connection) => Promise<Value>): Promise<Value> {
    const { sessions, hasSessions } = this.remote;
    const resumable = hasSessions ? (await this.guard?.look())?.resumable : undefined;
    return sessions.use(this.context, (connection) => {
      if (resumable !== undefined) connection.resume(resumable);
      return send(connection);
    });
  }

  private async explain(error: unknown): Promise<unknown> {
    if (error instanceof AwaitsAnswer || error instanceof Stopped) return error;
    if (error instanceof ToolError) return new ToolError(error.code, this.mask(error.message), { ran: error.ran });
    const cause = this.mask(describeCause(error));
    if (!(error instanceof NotSent || error instanceof Declined))
      return new OutcomeUnknown(`the MCP server ${quote(this.remote.serverName)} gave no usable answer (${cause})`);
    const isSent = error instanceof Declined;
    const sentence = `${this.subject} ${isSent ? 'gave an error' : 'did not take the call'}: ${cause}`;
    const details = isSent ? readDeclined(error, this.definition.name) : { ran: false };
    return new ToolError('tool_failed', withNotice(sentence, await this.guard?.tell()), details);
  }

  private mask(text: string): string {
    return redactorFor(this.remote.access).text(text);
  }
}

/** A header that does not match, a capability that we lack, and a revision that the server does not speak. */
const refusalCodes = [-32020, -32021, -32022];

/**
 * The codes for a request that is not valid prove nothing: the official server also gives one when a tool has run and
 * its result is malformed. Only the words with which servers refuse this very tool show that it did not run.
 */
function readDeclined({ code, message }: Declined, name: string): { ran: boolean; cause?: unknown } {
  if (refusalCodes.includes(code)) return { ran: false };
  if (code !== ProtocolErrorCode.InvalidParams && code !== ProtocolErrorCode.MethodNotFound)
    return { ran: true, cause: causeIn(message) };
  const words = message.replace(/^(MCP error -\d+: |Input validation error: )+/, '');
  const isRefusal =
    [`Unknown tool: ${name}`, `Tool ${name} not found`, `Tool ${name} disabled`].includes(words) ||
    words.startsWith(`Invalid arguments for tool ${name}:`);
  return isRefusal ? { ran: false } : { ran: true, cause: new OutcomeUnknown(message) };
}

/** A server passes on what its tool threw as words, which may tell of a request of its own that got no answer. */
function causeIn(text: string): Error | undefined {
  return text.length <= maxCauseCharacters ? new Error(text) : undefined;
}

function effectOf({ effects, trustAnnotations }: ParsedMcpServer, { name, annotations }: Checked): Effect {
  const configured = Object.hasOwn(effects, name) ? effects[name] : undefined;
  if (configured !== undefined || !trustAnnotations) return configured ?? 'mutating';
  return annotations?.readOnlyHint ? 'read-only' : annotations?.idempotentHint ? 'idempotent' : 'mutating';
}

function fingerprintOf({ name, description, inputSchema, outputSchema, annotations }: Checked): string {
  return hashJson([name, description, inputSchema, outputSchema, annotations]);
}

function withNotice(error: string, notice: string | undefined): string {
  return notice === undefined ? error : `${error} [${notice}]`;
}
