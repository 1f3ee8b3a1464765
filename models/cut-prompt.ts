import type { LanguageModelV3CallOptions, LanguageModelV3Message } from '@ai-sdk/provider';
import type { Usage } from '../core/ledger/records/model.js';
import { ModelError } from './model-error.js';

// llama.cpp and vLLM refuse a prompt that does not fit. Others, such as LM Studio, may drop a part of it and answer as if
// nothing had happened. The only sign is then that they count fewer tokens than the prompt can have.

/** No window is smaller, so a lower count is a made-up one, or of only the tokens that were not cached. */
const minWindowTokens = 1000;
/** A margin for tokenizers that keep a few neighbours together. */
const sureShare = 0.9;
/** Some gateways have no tokenizer, and report this estimate. */
const charactersPerToken = 4;
/** What tokenizers split text into before they look for tokens: a word with one sign before it, digits, or signs. */
const pieces = /[^\s\p{L}\p{N}]?[\p{L}\p{M}'’]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

/** Throws as for a prompt that was refused as too long, so that the reply is dropped and the conversation compacted. */
export function refuseIfCut(
  { prompt, tools, toolChoice }: LanguageModelV3CallOptions,
  usage: Usage,
  label: string,
): void {
  const { inputTokens, cacheReadTokens = 0 } = usage;
  if (inputTokens < minWindowTokens || cacheReadTokens > inputTokens) return;
  // A server may leave out tools that cannot be called.
  const shown = toolChoice?.type === 'none' ? [] : tools;
  const descriptions = shown?.map((tool) => tool.type === 'function' && [tool.description, tool.inputSchema]);
  const least = Math.floor(sureShare * countPieces([prompt.map(readShown), descriptions]));
  // Some gateways leave cached tokens out of their count.
  if (inputTokens + cacheReadTokens >= least) return;
  const message =
    `The server of the model ${label} read ${inputTokens} tokens of a prompt that has at least ${least}, so it cut the prompt. ` +
    "Give it a larger context window, or set the model's contextWindow to the one that it has.";
  throw Object.assign(new ModelError(message, { retryable: false, tooLong: true }), { usage });
}

/** What every chat template shows the model. Many leave out earlier reasoning, and a file's tokens cannot be told. */
function readShown({ role, content }: LanguageModelV3Message): unknown {
  if (role === 'system') return content;
  return content.map((part) => {
    if (part.type === 'text') return role === 'assistant' ? part.text.split('</think>').at(-1) : part.text;
    if (part.type === 'tool-call') return part.input;
    return part.type === 'tool-result' && part.output.type !== 'content' && 'value' in part.output && part.output.value;
  });
}

function countPieces(value: unknown): number {
  if (typeof value === 'string') return Math.min(value.match(pieces)?.length ?? 0, value.length / charactersPerToken);
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + countPieces(member), 0);
}
