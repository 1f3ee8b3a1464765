import { z } from 'zod';
import { isObject, type JsonObject } from '../../base/json.js';
import { jsonSchema, optionsSchema } from '../../base/options.js';

/** `'provider:id'`, the same spelled out with its settings, or any AI SDK language model. */
export type ModelChoice = string | ModelSettings | AiSdkModel;

export const providerNames = ['openai', 'anthropic', 'google', 'openai-compatible', 'ollama', 'local'] as const;
export type ProviderName = (typeof providerNames)[number];

export interface ModelSettings {
  provider: ProviderName;
  /** For `local`: the path of a GGUF file, `hf:owner/repository/file` or `default`. */
  id: string;
  /** Required for `openai-compatible`. */
  baseUrl?: string;
  /** By default, the provider's usual environment variable. */
  apiKey?: string;
  headers?: Record<string, string>;
  /**
   * `'text'` describes the tools in the prompt and reads calls from the reply. `{ parse }` does so with your parser.
   * Your parser gets the reply without its reasoning. With it, text does not stream and quotations are not recognised.
   */
  toolCalls?: 'native' | 'text' | { parse: ToolCallParser };
  /** In tokens. A local model is given this much, 16,384 by default, and never more than it was trained on. */
  contextWindow?: number;
  prices?: Prices;
}

/**
 * For a million tokens, in any one currency. Cached tokens without a price of their own cost as much as other input.
 * Prices in a model's settings win over the agent's, and are the only ones that apply to a `fallbackModel`.
 */
export interface Prices {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** Finds the calls in a reply. `raw` is a call's own text, which is cut from the reply. Throwing tells the model why. */
export type ToolCallParser = (
  text: string,
  tools: readonly { name: string; input: JsonObject }[],
) => readonly { name: string; arguments: JsonObject; raw?: string }[];

const reasoningEfforts = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'] as const;

/** A setting that a provider lacks is not sent. */
export interface GenerationSettings {
  /** Like `topP`, it is not sent to OpenAI or Anthropic while the model is reasoning. */
  temperature?: number;
  topP?: number;
  /** At Anthropic, this is on top of `reasoningTokens`. */
  maxOutputTokens?: number;
  /**
   * The budget for reasoning. 0 is as little as the model allows.
   * Claude and Gemini get the nearest budget or level that they take.
   */
  reasoningTokens?: number;
  /** A model gets the nearest level that it has. One that takes only a budget gets one, unless `reasoningTokens` is set. */
  reasoningEffort?: (typeof reasoningEfforts)[number];
  /** Not sent to OpenAI. */
  stopSequences?: string[];
  /** Not sent to OpenAI or Anthropic. */
  seed?: number;
  /**
   * Options of the AI SDK's provider packages, by provider name. They win over the other settings. Those under
   * `openai-compatible` or `ollama` go into the request's body as they are.
   */
  providerOptions?: Record<string, JsonObject>;
}

export const generationSettingsSchema: z.ZodType<GenerationSettings, GenerationSettings> = optionsSchema({
  temperature: z.number().min(0).optional(),
  topP: z.number().min(0).max(1).optional(),
  maxOutputTokens: z.int().min(1).optional(),
  reasoningTokens: z.int().min(0).optional(),
  reasoningEffort: z.enum(reasoningEfforts).optional(),
  stopSequences: z.array(z.string().min(1)).optional(),
  seed: z.int().optional(),
  providerOptions: z
    .record(
      z.string(),
      z
        .custom<JsonObject>(
          (options) => isObject(options) && jsonSchema.safeParse(options).success,
          'expected plain JSON under the name of a provider, as in { openai: { serviceTier: "flex" } }',
        )
        .meta({ type: 'object' }),
    )
    .optional(),
});

/** Structural, so that a model from the user's own copy of the AI SDK fits. */
export interface AiSdkModel {
  readonly specificationVersion: 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<unknown>;
}

/** All that a model learns about a tool. */
export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

export interface Usage {
  /** All of the prompt, cached or not. */
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
  /** Parts of `inputTokens`. These and the fields below are left out when zero or unknown. */
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** Part of `outputTokens`. */
  reasoningTokens?: number;
  /** In the currency of the model's `prices`. */
  cost?: number;
}

export const noUsage: Usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };

export function addUsage(first: Usage, second: Usage): Usage {
  const sum: Usage = {
    inputTokens: first.inputTokens + second.inputTokens,
    outputTokens: first.outputTokens + second.outputTokens,
    totalTokens: first.totalTokens + second.totalTokens,
  };
  for (const field of ['cacheReadTokens', 'cacheWriteTokens', 'reasoningTokens', 'cost'] as const) {
    const total = (first[field] ?? 0) + (second[field] ?? 0);
    if (total > 0) sum[field] = total;
  }
  return sum;
}
