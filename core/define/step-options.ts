import { z } from 'zod';
import type { Awaitable } from '../base/deadline.js';
import { describeError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { optionsSchema } from '../base/options.js';
import { type Duration, durationSchema } from '../base/time.js';
import {
  type GenerationSettings,
  generationSettingsSchema,
  type ModelChoice,
  type ModelSettings,
  type Prices,
} from '../ledger/records/model.js';
import { type Budget, budgetSchema } from '../ledger/turn/budget.js';
import type { TurnContext } from './context.js';
import { type Hooks, hooksSchema } from './hooks.js';
import { modelChoiceSchema, pricesSchema } from './model-choice.js';
import { compileSchema, type JsonSchema, type Schema } from './schema.js';

export type FromContext<Value, Data> = Value | ((context: TurnContext<Data>) => Awaitable<Value>);

/** The options of an agent that say how its steps are taken. */
export interface StepOptions<Data> {
  /** A turn's own settings win over these, one by one. */
  settings?: GenerationSettings;
  /**
   * How a model request that may succeed later is tried again. The delay doubles from `delay` to `maxDelay`. By default
   * there are 9 attempts, or 3 before a fallback, from 1 second to 2 minutes apart. A provider's `Retry-After` is
   * waited for, up to 15 minutes.
   */
  retry?: { attempts?: number; delay?: Duration; maxDelay?: Duration };
  /** Takes a step once `model` has used up its attempts at it. */
  fallbackModel?: FromContext<ModelChoice, Data>;
  /** The longest that a model may be silent. 5 minutes by default. */
  stallTimeout?: Duration;
  /**
   * Of `model`, in tokens. Older messages are summarised before it fills. That happens at 80% of it, or when less room
   * is left than `maxOutputTokens`. The newest messages stay word for word, up to a quarter of the window, and a call
   * is never parted from its result. Summaries count towards usage and budgets, but not towards `maxSteps`.
   */
  contextWindow?: number;
  /** Of `model`, for a million tokens. */
  prices?: Prices;
  /**
   * What one turn may spend. `cost` needs prices. `time` counts requests, retries, tools and waiting for a worker. It
   * leaves out waits for a person, a deferral, a pause or an earlier turn, and never cuts a running tool short.
   */
  budget?: Budget;
  /**
   * The model's last reply must be JSON that matches this, and becomes the result's `output`. A code fence, a `<think>`
   * block or a sentence around the value does no harm. The reply may have up to 1 MiB. The workflow's own result has
   * `outputOmitted` in place of an output over 32,768 characters; `turn.result()` has it whole.
   */
  output?: Schema | JsonSchema;
  hooks?: Hooks<Data>;
  /** How long one hook may take, over all its tries. 10 seconds by default. */
  hookTimeout?: Duration;
}

export const modelOptionSchema = z.custom<FromContext<ModelChoice, unknown>>().superRefine((model, context) => {
  const issues = typeof model === 'function' ? [] : (modelChoiceSchema.safeParse(model).error?.issues ?? []);
  for (const { path, message } of issues) context.addIssue({ code: 'custom', path, message });
});

const hourMs = 3_600_000;
const maxAttempts = 1000;
const upTo = (maxMs: number): z.ZodType<number, Duration> => durationSchema.pipe(z.number().min(1).max(maxMs));

const outputSchema = z
  .custom<Schema | JsonSchema>(isObject, 'expected a zod schema or a JSON Schema object')
  .transform((schema, context) => {
    try {
      return compileSchema(schema);
    } catch (error) {
      context.addIssue(describeError(error));
      return z.NEVER;
    }
  });

export const stepOptionsShape = {
  settings: generationSettingsSchema.optional(),
  retry: optionsSchema({
    attempts: z.int().min(1).max(maxAttempts).optional(),
    delay: upTo(24 * hourMs).default(1000),
    maxDelay: upTo(24 * hourMs).default(120_000),
  }).prefault({}),
  fallbackModel: modelOptionSchema.optional(),
  stallTimeout: upTo(24 * hourMs).optional(),
  contextWindow: z.int().min(1).optional(),
  prices: pricesSchema.optional(),
  budget: budgetSchema.default({}),
  output: outputSchema.optional(),
  hooks: hooksSchema.optional(),
  hookTimeout: upTo(hourMs / 6).default(10_000),
};

export type ParsedStepOptions = Readonly<z.output<z.ZodObject<typeof stepOptionsShape>>>;

export type ModelRole = 'model' | 'fallbackModel';

/** What is configured about a model. The agent's own options describe `model`, and yield to its settings. */
export function describeModel(
  agent: ParsedStepOptions,
  role: ModelRole,
  model: ModelChoice,
): Pick<ModelSettings, 'contextWindow' | 'prices'> {
  const own = typeof model === 'string' || 'doStream' in model ? undefined : model;
  const shared = role === 'model' ? agent : undefined;
  return { contextWindow: own?.contextWindow ?? shared?.contextWindow, prices: own?.prices ?? shared?.prices };
}

/** Why the agent's cost budget could never be reached with this model, if that is so. */
export function findMissingPrices(agent: ParsedStepOptions, role: ModelRole, model: ModelChoice): string | undefined {
  if (agent.budget.cost === undefined || describeModel(agent, role, model).prices !== undefined) return undefined;
  const place = role === 'model' ? "to the agent or to the model's settings" : "to that model's settings";
  return `budget.cost needs the prices of its ${role}. Add prices: { input, output } ${place}.`;
}
