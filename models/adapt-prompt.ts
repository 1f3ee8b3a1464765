import type { LanguageModelV3Prompt } from '@ai-sdk/provider';

/**
 * Anthropic caches only up to a mark. We mark the instructions, which conversations share, the prompt's end, and the
 * end of the previous prompt, since it looks back only 20 blocks for an earlier entry.
 */
export function markForCache(prompt: LanguageModelV3Prompt): void {
  const previousEnd = prompt.findLastIndex(({ role }) => role === 'assistant') - 1;
  const instructions = prompt[0]?.role === 'system' ? prompt[0] : undefined;
  for (const message of [instructions, prompt[previousEnd], prompt.at(-1)]) {
    if (message !== undefined) message.providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  }
}

/** Specification v4 tags a file's data, and has one kind of file in results. */
export function toVersion4(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const tag = (part: object): object =>
    'data' in part ? { ...part, type: 'file', data: { type: 'data', data: part.data } } : part;
  return prompt.map((message) => {
    if (message.role === 'system') return message;
    const content = message.content.map((part) =>
      part.type === 'tool-result' && part.output.type === 'content'
        ? { ...part, output: { ...part.output, value: part.output.value.map(tag) } }
        : tag(part),
    );
    return { ...message, content };
  }) as LanguageModelV3Prompt;
}
