import type { JsonObject } from './json.js';

/** `'provider:id'`, the same spelled out with its settings, or any AI SDK language model. */
export type ModelChoice = string | ModelSettings | AiSdkModel;

export const providerNames = ['openai', 'anthropic', 'google', 'openai-compatible', 'ollama'] as const;
export type ProviderName = (typeof providerNames)[number];

export interface ModelSettings {
  provider: ProviderName;
  id: string;
  /** Required for `openai-compatible`. */
  baseUrl?: string;
  /** By default, the provider's usual environment variable. */
  apiKey?: string;
  headers?: Record<string, string>;
}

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
}

export const noUsage: Usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };

export function addUsage(first: Usage, second: Usage): Usage {
  return {
    inputTokens: first.inputTokens + second.inputTokens,
    outputTokens: first.outputTokens + second.outputTokens,
    totalTokens: first.totalTokens + second.totalTokens,
  };
}
