import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { CountersignError, describeFailure, quote } from '../../core/base/errors.js';
import { hashJson } from '../../core/base/hash.js';
import { isObject, withoutUndefined } from '../../core/base/json.js';
import { lastOf } from '../../core/base/last-yield.js';
import { functionSchema, idSchema, jsonSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { findChangedValue } from '../../core/ledger/call/input-changes.js';
import type { Call } from '../calls/call-view.js';
import type { CallerContext, Work } from './attempt.js';
import type { AskOptions, Claims } from './claims.js';
import { runCall, type Watching } from './run-call.js';

/** What may be set for a governed tool, and again for each of its calls. */
export interface CallOptions extends Omit<AskOptions, 'agent' | 'tool' | 'input' | 'key'> {
  /** Gives up. A call that waits is cancelled, unless it has a key by which to come back to it. */
  signal?: AbortSignal;
  /** Told each time that the call begins to wait for an approval, a time, a resume or the end of a doubt. */
  onWait?: (call: Call) => void;
}

export interface GovernOptions<Input = unknown> extends CallOptions {
  /** The agent whose config declares the tool, with `runsIn: 'caller'`. */
  agent: string;
  tool: string;
  /**
   * Names the call, such as by its order's id. After a restart the same key finds the same call, and gets its stored
   * result. Without one, every call is new. A new call that repeats an earlier one needs an approval.
   */
  key?: (input: Input) => string;
}

export interface GovernToolsOptions extends Omit<GovernOptions, 'tool' | 'key'> {
  /** As for `governTool`. A provider may use one `toolCallId` again, so it is not enough by itself. */
  key?: (input: unknown, call: { tool: string; toolCallId: string }) => string;
}

const keySchema = z.string().min(1, 'must not be empty');
const callOptionsSchema = optionsSchema({
  key: keySchema.optional(),
  tenant: idSchema.optional(),
  requestedBy: idSchema.optional(),
  conversationId: idSchema.optional(),
  conversationKey: idSchema.optional(),
  taskQueue: idSchema.optional(),
  data: jsonSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onWait: functionSchema<(call: Call) => void>().optional(),
});
const governSchema = optionsSchema({
  ...callOptionsSchema.shape,
  agent: idSchema,
  tool: idSchema,
  key: functionSchema<(input: unknown) => string>().optional(),
});

/**
 * Puts a function under an agent's policy, and runs it here once its call is allowed. It is given the input as the
 * config's schema parsed it, or as an approver edited it. A call that does not run throws a `CallError`. Nothing stops
 * code that calls the function itself.
 */
export function governTool<Input, Output>(
  client: { claims: Claims },
  options: GovernOptions<NoInfer<Input>>,
  run: (input: Input, context: CallerContext) => Output,
): (input: Input, options?: CallOptions & { key?: string }) => Promise<Awaited<Output>> {
  const { key: keyOf, ...fixed } = parseOptions(governSchema, options, 'governTool');
  parseOptions(functionSchema(), run, "governTool's function");
  return async (input, given = {}): Promise<Awaited<Output>> => {
    const own = withoutUndefined(parseOptions(callOptionsSchema, given, `The call of ${quote(fixed.tool)}`));
    const key = own.key ?? (keyOf && parseOptions(keySchema, keyOf(input), 'Its key'));
    // The ledger holds JSON, and it is the config's schema that gives it these types.
    const work: Work = (allowed, context) => run(allowed as Input, context);
    return (await callOnce(client.claims, { ...fixed, ...own, key, input }, work)) as Awaited<Output>;
  };
}

type Once = Omit<AskOptions, 'key' | 'input'> & Omit<Watching, 'mayReturn'> & { key?: string; input: unknown };

async function callOnce(claims: Claims, { signal, onWait, onSeen, key, ...asked }: Once, work: Work): Promise<unknown> {
  const { agent, tool, requestedBy } = asked;
  const input = parseOptions(jsonSchema.optional(), asked.input, `The input of ${quote(tool)}`);
  signal?.throwIfAborted();
  // This is not aborted halfway, or a call might be made that nobody knows to withdraw.
  const { id } = await claims.ask({
    ...asked,
    input,
    key: key === undefined ? randomUUID() : hashJson([agent, tool, key]),
  });
  return runCall({ claims, turnId: id, requestedBy }, work, { signal, onWait, onSeen, mayReturn: key !== undefined });
}

/** As much of the AI SDK's tool as is used here. Its package is not needed. */
interface SdkTool {
  inputSchema?: SdkSchema & { '~standard'?: SdkSchema };
  execute?(input: unknown, options: { toolCallId: string; abortSignal?: AbortSignal }): unknown;
  toModelOutput?(result: { input: unknown; output: unknown }): SdkOutput | PromiseLike<SdkOutput>;
}

type SdkSchema = { validate?(input: unknown): { value?: unknown } | PromiseLike<{ value?: unknown }> };
type SdkOutput = { type: string; value?: unknown };

/**
 * The same for a set of AI SDK tools, each declared in the config under its name in the set. The model is told of a
 * refusal as a tool's error, and of an edit above the result. The config's schema is given what the SDK's has already
 * parsed, so a call that both would transform is refused.
 */
export function governTools<Tools extends Record<string, object>>(
  client: { claims: Claims },
  options: GovernToolsOptions,
  tools: Tools,
): Tools {
  const governed = Object.entries(tools).map(([name, tool]) => [name, governSdkTool(client, options, name, tool)]);
  return Object.fromEntries(governed);
}

function governSdkTool(client: { claims: Claims }, options: GovernToolsOptions, name: string, tool: SdkTool): SdkTool {
  const { key: keyOf, ...fixed } = options;
  parseOptions(governSchema, { ...options, tool: name }, 'governTools');
  if (tool.execute === undefined) {
    const message = `The tool ${quote(name)} has no execute, so it does not run here and cannot be governed. Add it to the set afterwards.`;
    throw new CountersignError('invalid_argument', message);
  }
  // The SDK gives `toModelOutput` the very input that it gave `execute`.
  const edits = new WeakMap<object, string>();
  return {
    ...tool,
    async execute(input, sdk) {
      let note: string | undefined;
      const isTransformed = await transforms(tool, input);
      const onSeen = (call: Call): void => {
        if (isTransformed && call.result === undefined) refuseSecondTransform(call);
        if (call.editedBy === undefined) return;
        note = `A person edited this call's input before approving it, to ${JSON.stringify(call.input)}.`;
        if (isObject(input)) edits.set(input, note);
      };
      const signal = AbortSignal.any([fixed.signal, sdk.abortSignal].filter((each) => each !== undefined));
      const key = keyOf && parseOptions(keySchema, keyOf(input, { tool: name, toolCallId: sdk.toolCallId }), 'Its key');
      const work: Work = (allowed, context) => lastOf(tool.execute?.(allowed, { ...sdk, abortSignal: context.signal }));
      return callOnce(client.claims, { ...fixed, tool: name, input, key, signal, onSeen }, work).catch((cause) => {
        throw note === undefined || signal.aborted ? cause : new Error(`${describeFailure(cause)} ${note}`, { cause });
      });
    },
    async toModelOutput(result) {
      const { input, output } = result;
      const plain =
        typeof output === 'string' ? { type: 'text', value: output } : { type: 'json', value: output ?? null };
      const told = (await tool.toModelOutput?.(result)) ?? plain;
      const note = isObject(input) ? edits.get(input) : undefined;
      return note === undefined ? told : withHeading(`[${note}]`, told);
    },
  };
}

/** Whether the SDK's schema changes a value that it has already parsed, as from dollars to cents. */
async function transforms({ inputSchema }: SdkTool, parsed: unknown): Promise<boolean> {
  const again = await (inputSchema?.['~standard'] ?? inputSchema)?.validate?.(parsed);
  return again !== undefined && findChangedValue(parsed, again.value) !== undefined;
}

function refuseSecondTransform({ tool, givenInput, input }: Call): void {
  const path = findChangedValue(givenInput, input);
  if (path === undefined) return;
  const message = `The call of ${quote(tool)} did not run: the AI SDK's schema transformed its input, and the config's transformed ${quote(path)} again. Keep the transform in only one of them.`;
  throw new CountersignError('invalid_config', message);
}

function withHeading(heading: string, { type, value }: SdkOutput): SdkOutput {
  if (type === 'content' && Array.isArray(value)) return { type, value: [{ type: 'text', text: heading }, ...value] };
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return { type: type.startsWith('error') ? 'error-text' : 'text', value: `${heading}\n${text}` };
}
