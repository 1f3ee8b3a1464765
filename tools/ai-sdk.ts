import { z } from 'zod';
import { CountersignError, describeError, quote } from '../core/base/errors.js';
import { isObject, type JsonObject } from '../core/base/json.js';
import { lastOf } from '../core/base/last-yield.js';
import { sniffMediaType } from '../core/base/media-type.js';
import { functionSchema, idSchema, optionsSchema, type Parsed, parseOptions } from '../core/base/options.js';
import type { ToolContext } from '../core/define/context.js';
import { type InputSchema, isSchema, parseWith } from '../core/define/schema.js';
import { defineTool } from '../core/define/tool.js';
import { ToolError } from '../core/define/tool-errors.js';
import type { Policy, Tool } from '../core/define/types.js';
import { Action } from '../core/ledger/records/action.js';
import { type Effect, effects } from '../core/ledger/records/call.js';
import { fileSchema } from '../core/ledger/records/content.js';
import type { FilePart } from '../core/ledger/records/messages.js';
import { toolOutput } from '../core/ledger/records/tool-output.js';

export interface AiSdkOptions<Name extends string> {
  /** The AI SDK has no word for this, so a tool that is not listed is `mutating`. */
  effects?: Partial<Record<Name, Effect>>;
  /** The tools for which the same input twice in a turn is ordinary, or all. Any other repeat needs approval. */
  repeatable?: readonly Name[] | boolean;
  /** The tools whose results vouch for the values in them, for `requireTrustedSource`, or all. */
  trusted?: readonly Name[] | boolean;
  /** Change a tool's when the same input comes to mean something else. Its waiting calls then go stale. */
  versions?: Partial<Record<Name, string>>;
}

type Callback = (input: unknown, options?: object) => unknown;
const callback = functionSchema<Callback>();

const toolSchema = z.object({
  description: z.union([z.string(), callback]).default(''),
  contextSchema: z.unknown().optional(),
  inputSchema: z.unknown(),
  execute: z.custom<Callback>(
    (value) => typeof value === 'function',
    'missing; only a tool that runs on your server can be a call',
  ),
  needsApproval: z.union([z.boolean(), callback]).optional(),
  toModelOutput: callback.optional(),
});

/**
 * Makes tools of the AI SDK's, given as the object that `streamText` takes. They need no changes.
 *
 * - `needsApproval` is a policy, and is asked again after a wait. False lets even a mutating call run, unless another
 *   policy is stricter.
 * - `inputSchema` must give JSON, which is stored, so no transform may give a `Date`.
 * - `execute` is required. If it yields, the last value is the result and earlier ones are progress. `toModelOutput` is
 *   used.
 * - `toolCallId` is the same in every attempt, and `experimental_context` or `context` is the turn's `data`, as
 *   `contextSchema` parses it. A `description` function is given the data at each step.
 * - `messages` is always empty. For the transcript, `preview`, `reconcile` or a `timeout`, use `defineTool`.
 * - `onInputStart`, `onInputDelta`, `onInputAvailable`, `outputSchema` and `deferLoading` are not used.
 */
export function fromAiSdk<Name extends string>(
  tools: Record<Name, object>,
  options: AiSdkOptions<NoInfer<Name>> = {},
): Tool<Name, JsonObject, JsonObject>[] {
  const names = Object.keys(tools) as Name[];
  const byName = (schema: z.ZodType): z.ZodType =>
    optionsSchema(Object.fromEntries(names.map((name) => [name, schema.optional()]))).optional();
  const nameSchema = z.string().refine((name) => Object.hasOwn(tools, name), {
    error: ({ input }) => `there is no tool ${quote(input)}`,
  });
  const schema = optionsSchema({
    effects: byName(z.enum(effects)),
    repeatable: z.union([z.array(nameSchema), z.boolean()]).optional(),
    trusted: z.union([z.array(nameSchema), z.boolean()]).optional(),
    versions: byName(idSchema),
  });
  parseOptions(schema, options, 'fromAiSdk', 'invalid_config');
  const { repeatable = false, trusted = false } = options;
  return names.map((name) =>
    adapt(name, tools[name], {
      effect: options.effects?.[name],
      repeatable: typeof repeatable === 'boolean' ? repeatable : repeatable.includes(name),
      trusted: typeof trusted === 'boolean' ? trusted : trusted.includes(name),
      version: options.versions?.[name],
    }),
  );
}

function adapt<Name extends string>(
  name: Name,
  given: object,
  settings: { effect?: Effect; repeatable: boolean; trusted: boolean; version?: string },
): Tool<Name, JsonObject, JsonObject> {
  const subject = `The AI SDK tool ${quote(name)}`;
  const { description, inputSchema, contextSchema, execute, needsApproval, toModelOutput } = parseOptions(
    toolSchema,
    given,
    subject,
    'invalid_config',
  );
  const { schema, validate } = unwrapSchema(inputSchema, subject);
  const tool = defineTool<Name>({
    name,
    description: typeof description === 'string' ? description : '',
    input: schema,
    ...settings,
    async run(input, context) {
      const data = await parseContext(contextSchema, context.data);
      const output = await lastWithProgress(
        execute.call(given, input, executionOptions(context.callId, data, context.signal)),
        context,
      );
      return toModelOutput === undefined
        ? output
        : toOutput(await toModelOutput.call(given, { toolCallId: context.callId, input, output }));
    },
  });
  const policy: Policy = async ({ id, input }, { data }) => {
    const isNeeded =
      typeof needsApproval === 'function'
        ? await needsApproval.call(given, input, executionOptions(id, await parseContext(contextSchema, data)))
        : needsApproval;
    return isNeeded === false ? Action.execute() : Action.requireApproval();
  };
  return {
    ...tool,
    ...(typeof description === 'function' && { describe: (context: unknown) => description.call(given, { context }) }),
    input: isSchema(schema) ? tool.input : validated(tool.input, validate),
    policies: needsApproval === undefined ? [] : [policy],
  };
}

function executionOptions(toolCallId: string, data: unknown, abortSignal?: AbortSignal): object {
  return { toolCallId, abortSignal, messages: [], experimental_context: data, context: data };
}

async function parseContext(given: unknown, data: unknown): Promise<unknown> {
  const schema = resolveLazy(given);
  const validate = isObject(schema) ? callback.optional().safeParse(schema.validate).data : undefined;
  const parsed = isSchema(schema) ? await parseWith(schema, data) : await parseByAiSdk(validate, data);
  if (parsed.fault === undefined) return parsed.value;
  const message = `The turn's data does not suit the tool's contextSchema: ${parsed.fault}`;
  throw new ToolError('tool_failed', message, { ran: false });
}

/** Some libraries' schemas are functions too. */
function resolveLazy(given: unknown): unknown {
  return typeof given === 'function' && !isSchema(given) ? given() : given;
}

/** A schema of another library that can describe itself, as Standard JSON Schema has it. */
const describingSchema = z.object({ jsonSchema: z.object({ input: callback }) });

// The AI SDK's jsonSchema() and zodSchema() wrap a JSON Schema, and may put off making it.
function unwrapSchema(given: unknown, subject: string): { schema: Record<string, unknown>; validate?: Callback } {
  const schema = resolveLazy(given) ?? {};
  if (isSchema(schema) && !(schema instanceof z.core.$ZodType) && !('$schema' in schema)) {
    const json = describingSchema.safeParse(schema['~standard']).data?.jsonSchema.input({ target: 'draft-07' });
    const validate: Callback = async (input) => {
      const parsed = await parseWith(schema, input);
      return { success: parsed.fault === undefined, error: parsed.fault, ...parsed };
    };
    if (isObject(json)) return { schema: json, validate };
  }
  if (isObject(schema) && !(Symbol.for('vercel.ai.schema') in schema)) return { schema };
  if (isObject(schema) && isObject(schema.jsonSchema) && !('then' in schema.jsonSchema)) {
    return { schema: schema.jsonSchema, validate: callback.optional().parse(schema.validate) };
  }
  throw new CountersignError(
    'invalid_config',
    `${subject}: its inputSchema must be a zod schema, a Standard JSON Schema, or jsonSchema() of a plain object.`,
  );
}

const validationSchema = z.object({
  success: z.boolean(),
  value: z.unknown().optional(),
  error: z.unknown().optional(),
});

/** As in the AI SDK, a JSON Schema's defaults are not filled in: the tool may pass its input on to a remote one. */
function validated({ json, parse }: InputSchema, validate: Callback | undefined): InputSchema {
  return {
    json,
    async parse(input) {
      const parsed = await parse(input);
      return parsed.fault === undefined ? parseByAiSdk(validate, input) : parsed;
    },
  };
}

async function parseByAiSdk(validate: Callback | undefined, given: unknown): Promise<Parsed<unknown>> {
  if (validate === undefined) return { value: given };
  const { success, value, error } = validationSchema.parse(await validate(given));
  return success ? { value } : { fault: describeError(error) };
}

function lastWithProgress(returned: unknown, { progress }: ToolContext): Promise<unknown> {
  return lastOf(returned, (value) => progress(typeof value === 'string' ? value : describeError(value)));
}

const modelOutputSchema = z.object({ type: z.string(), value: z.unknown().optional(), reason: z.string().optional() });
const bytesSchema = z.union([z.string(), z.instanceof(Uint8Array), z.instanceof(ArrayBuffer)]);
const partSchema = z.looseObject({
  text: z.string().optional(),
  url: z.string().optional(),
  mediaType: z.string().optional(),
  filename: z.string().optional(),
  // Version 7 of the AI SDK tags a file's data, and earlier ones give it bare.
  data: z
    .union([
      bytesSchema.transform((data) => ({ data, text: undefined, url: undefined })),
      z.looseObject({ data: bytesSchema.optional(), text: z.string().optional(), url: z.coerce.string().optional() }),
    ])
    .optional(),
});

function toOutput(modelOutput: unknown): unknown {
  const { type, value, reason } = modelOutputSchema.parse(modelOutput);
  if (type === 'text' || type === 'json') return value;
  if (type !== 'content')
    throw new ToolError('tool_failed', `The tool failed: ${describeError(value ?? reason)}`, { ran: true });
  const parts = z.array(partSchema).parse(value).map(toPart);
  const text = parts.filter((part) => typeof part === 'string').join('\n');
  return toolOutput({ text, files: parts.filter((part) => typeof part !== 'string') });
}

/** No address is fetched and no provider's own file is known here, so the model is given such a part as JSON. */
function toPart(part: z.output<typeof partSchema>): FilePart | string {
  const url = part.data?.url ?? part.url;
  const source = part.data?.data ?? (url?.startsWith('data:') ? url : undefined);
  if (source === undefined) return part.data?.text ?? part.text ?? JSON.stringify(part);
  const read = (mediaType: string | undefined): FilePart | undefined =>
    fileSchema.safeParse({ type: 'file', data: source, mediaType, name: part.filename }).data;
  const file = read(part.mediaType) ?? read(undefined);
  if (file !== undefined) return file;
  // A media type may be only its first half, such as `image`.
  const untyped = read('application/octet-stream');
  if (untyped === undefined)
    return `[A file (${part.mediaType}) was left out: it is empty, or its data is not base64.]`;
  return {
    ...untyped,
    mediaType: sniffMediaType(Buffer.from(untyped.data.slice(0, 16), 'base64')) ?? untyped.mediaType,
  };
}
