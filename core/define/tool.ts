import { z } from 'zod';
import type { Awaitable } from '../base/deadline.js';
import { CountersignError, describeError, quote } from '../base/errors.js';
import { isObject, type JsonObject } from '../base/json.js';
import { defaults, limits } from '../base/limits.js';
import { functionSchema, idSchema, optionsSchema, parseOptions } from '../base/options.js';
import { type Duration, durationSchema } from '../base/time.js';
import { type Effect, effects, type Preview } from '../ledger/records/call.js';
import { type Location, type ToolKind, toolKinds } from '../ledger/records/tool-output.js';
import type { ToolContext } from './context.js';
import { compileInputSchema, type InputSchema, type JsonSchema, type Schema } from './schema.js';
import { ToolError } from './tool-errors.js';
import type { Tool } from './types.js';

export interface ToolDefinition<Name extends string, Input, Meta, Data> {
  name: Name;
  description: string;
  /** A zod schema or a JSON Schema object. */
  input: Schema<Input> | JsonSchema;
  /** `mutating` by default: such a call is never started again unless it is known not to have happened. */
  effect?: Effect | ((input: Input) => Effect);
  /** Change it when the same input comes to mean something else. Waiting calls and remembered approvals go stale. */
  version?: string;
  /** The same input twice in a turn is ordinary, as for running the tests again. Otherwise a repeat needs approval. */
  repeatable?: boolean;
  /** Only for sub-actions and undos. No model or outside caller is offered it, or can call it. */
  internal?: boolean;
  /**
   * Its code may read `[redacted]` in place of a secret in what it is given from the record: by `once`, `generate`,
   * `call`, `delegate` or `undoes`. By default, reading such a value throws, except that a read-only tool may read
   * a text of several words.
   */
  acceptsMasks?: boolean;
  /** Its results vouch for the values in them, for `requireTrustedSource`. Say so only if no outsider can write there. */
  trusted?: boolean;
  /** For policies alone. Neither the tool nor the model sees it. */
  meta?: Meta;
  /** Returns a string, which the model gets verbatim, or any JSON value. */
  run: (input: Input, context: ToolContext<Data>) => unknown;
  /** A tool that has `run` runs in a worker. See `CallerToolDefinition` for one that cannot. */
  runsIn?: undefined;
  /**
   * Finds out whether a call in doubt took effect. It returns nothing if it cannot tell. `happened: false` runs the
   * call again, so say that only if the first attempt can no longer take effect.
   */
  reconcile?: (input: Input, context: ToolContext<Data>) => Awaitable<Reconciliation | undefined>;
  /**
   * Says what the call will change, for whoever decides on it. If its `fingerprint` has changed when the call is due,
   * the call fails as `stale`.
   */
  preview?: (input: Input, context: ToolContext<Data>) => Awaitable<Preview>;
  /**
   * Whether the target has changed since `context.preview`. By default, whether its fingerprint has. Anything but
   * `false` makes the call `stale`.
   */
  isStale?: (input: Input, context: ToolContext<Data>) => Awaitable<boolean>;
  /** Other names by which a model may ask for it. Calls that wait under one of them still run. */
  aliases?: readonly string[];
  /** For choosing how to show a call. It has no bearing on any ruling. */
  kind?: ToolKind;
  /** The files that a call is about. The first 100 are kept. */
  locations?: (input: Input) => readonly Location[];
  /** One line for lists of calls. It is kept in Temporal's history while the call waits. */
  title?: (input: Input) => string;
  /** 30 minutes by default. */
  timeout?: Duration;
  /** Whether calls may run beside their neighbours in a step. By default only read-only calls do. */
  parallel?: boolean;
  /**
   * Tries again after an error, with a delay that doubles. Only for read-only and idempotent calls. The delay goes from
   * 1 to 60 seconds by default.
   */
  retry?: { attempts: number; delay?: Duration; maxDelay?: Duration };
}

/**
 * A tool that runs in the process that submits its calls. The config still has its schema, its policy and
 * any `preview` or `reconcile`. No model or sub-action can use it.
 */
export interface CallerToolDefinition<Name extends string, Input, Meta, Data>
  extends Omit<ToolDefinition<Name, Input, Meta, Data>, 'run' | 'runsIn' | 'internal'> {
  runsIn: 'caller';
  /** How long a call that is allowed waits for its caller to claim it, before it expires. A day by default. */
  claimWithin?: Duration;
  run?: undefined;
}

export type Reconciliation = { happened: true; result?: unknown } | { happened: false };

const maxRetryAttempts = 1000;
const effectSchema = z.enum(effects);
const toolFunction = functionSchema<(input: unknown, context: ToolContext) => unknown>();

const definitionSchema = optionsSchema({
  name: idSchema,
  description: z.string(),
  input: z.custom<Schema | JsonSchema>(isObject, 'expected a zod schema or a JSON Schema object'),
  effect: z
    .union([effectSchema, functionSchema<(input: unknown) => unknown>()], {
      error: (issue) => `expected ${effects.map(quote).join(', ')} or a function, got ${quote(issue.input)}`,
    })
    .default('mutating'),
  version: idSchema.optional(),
  repeatable: z.boolean().optional(),
  internal: z.boolean().optional(),
  acceptsMasks: z.boolean().optional(),
  trusted: z.boolean().optional(),
  meta: z.unknown().default({}),
  run: toolFunction,
  reconcile: toolFunction.optional(),
  preview: toolFunction.optional(),
  isStale: toolFunction.optional(),
  aliases: z.array(idSchema).default([]),
  kind: z.enum(toolKinds).optional(),
  locations: functionSchema<(input: unknown) => unknown>().optional(),
  title: functionSchema<(input: unknown) => string>().optional(),
  timeout: durationSchema
    .pipe(z.number().min(1).max(limits.toolTimeoutMs, 'must be at most 24 days'))
    .default(defaults.toolTimeoutMs),
  parallel: z.boolean().optional(),
  retry: optionsSchema({
    attempts: z.int().min(1).max(maxRetryAttempts),
    delay: durationSchema.default(1000),
    maxDelay: durationSchema.default(60_000),
  }).optional(),
}).refine(({ effect, retry }) => retry === undefined || effect !== 'mutating', {
  path: ['retry'],
  error: "a mutating call is never retried; set effect to 'idempotent' if repeating it is safe, or remove retry",
});

const absent = (why: string) => z.undefined(`cannot be given with runsIn: 'caller', since ${why}`).optional();

const callerSchema = optionsSchema({
  runsIn: z.literal('caller'),
  claimWithin: durationSchema.optional(),
  run: absent('only one of the two can run the call'),
  internal: absent('a sub-action has no caller to run it'),
});

const brand = Symbol.for('countersign.tool');

export function defineTool<const Name extends string, Input = JsonObject, Meta = JsonObject, Data = unknown>(
  definition: ToolDefinition<Name, Input, Meta, Data> | CallerToolDefinition<Name, Input, Meta, Data>,
): Tool<Name, Input, Meta> {
  if (definition?.runsIn !== undefined) return defineCallerTool(definition);
  const subject = `Tool ${quote(definition?.name)}`;
  const { input, effect, ...rest } = parseOptions(definitionSchema, definition, subject, 'invalid_config');
  const tool: Tool = {
    ...rest,
    policies: [],
    input: compile(input, subject),
    fixedEffect: typeof effect === 'string' ? effect : undefined,
    effect: (value) =>
      typeof effect === 'string' ? effect : parseOptions(effectSchema, effect(value), `${subject}'s effect`),
  };
  return Object.assign(tool, { [brand]: true, name: definition.name, meta: tool.meta as Meta });
}

function defineCallerTool<Name extends string, Input, Meta, Data>(
  definition: CallerToolDefinition<Name, Input, Meta, Data>,
): Tool<Name, Input, Meta> {
  const { runsIn, claimWithin, ...plain } = definition;
  const subject = `Tool ${quote(definition.name)}`;
  const given = { runsIn, claimWithin, run: plain.run, internal: Reflect.get(plain, 'internal') };
  const parsed = parseOptions(callerSchema, given, subject, 'invalid_config');
  const run = (): never => {
    throw new ToolError('tool_failed', `${subject} runs only in the process that submits its call.`);
  };
  return Object.assign(defineTool({ ...plain, run }), { runsIn, claimWithin: parsed.claimWithin });
}

export function isTool(value: unknown): value is Tool {
  return isObject(value) && brand in value;
}

function compile(input: Schema | JsonSchema, subject: string): InputSchema {
  try {
    return compileInputSchema(input);
  } catch (error) {
    throw new CountersignError('invalid_config', `${subject}: input is not a usable schema: ${describeError(error)}.`);
  }
}
