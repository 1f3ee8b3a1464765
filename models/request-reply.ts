import type { LanguageModelV3CallOptions, LanguageModelV3FunctionTool } from '@ai-sdk/provider';
import { describeError, quote } from '../core/errors.js';
import type { Message } from '../core/messages.js';
import type { GenerationSettings, ModelChoice, ToolDescription } from '../core/model.js';
import { buildPrompt } from './build-prompt.js';
import { noteReasoningField } from './compatible-reasoning.js';
import { convertSettings } from './convert-settings.js';
import { explainFailure } from './explain-failure.js';
import { ModelError } from './model-error.js';
import { compatibleDataName } from './providers.js';
import type { ModelDelta, ModelReply } from './reply.js';
import { ReplyBuilder } from './reply-builder.js';
import { type ResolvedModel, resolveModel } from './resolve-model.js';
import { mapToolNames, type ToolNames } from './tool-names.js';
import { wellFormed } from './well-formed.js';

export type { ModelDelta, ModelReply, ReplyCall } from './reply.js';

export interface ModelRequest {
  model: ModelChoice;
  instructions: string;
  messages: readonly Message[];
  tools: readonly ToolDescription[];
  settings?: GenerationSettings;
  toolChoice?: 'auto' | 'none' | 'required';
  signal: AbortSignal;
  onDelta?: (delta: ModelDelta) => void;
  /** The longest silence, before or within the stream. */
  stallTimeoutMs?: number;
}

/** Reasoning models think in silence for minutes, and Node's `fetch` itself waits no longer than this. */
const defaultStallTimeoutMs = 5 * 60 * 1000;

/** Makes one attempt. Rejects with a `ModelError`, or with the signal's reason once that is aborted. */
export async function requestReply(request: ModelRequest): Promise<ModelReply> {
  request.signal.throwIfAborted();
  const model = resolveOrFail(request.model);
  const { stallTimeoutMs = defaultStallTimeoutMs } = request;
  const attempt = new AbortController();
  const stall = setTimeout(
    () => attempt.abort(new Error(`it sent nothing for ${stallTimeoutMs / 1000} s`)),
    stallTimeoutMs,
  );
  const cancel = (): void => attempt.abort(request.signal.reason);
  request.signal.addEventListener('abort', cancel);
  try {
    // A user's model object may ignore the signal, so we stop waiting rather than wait for it to stop.
    return await Promise.race([whenAborted(attempt.signal), streamReply(request, model, attempt.signal, stall)]);
  } catch (error) {
    request.signal.throwIfAborted();
    throw explainFailure(error, model);
  } finally {
    clearTimeout(stall);
    request.signal.removeEventListener('abort', cancel);
    // After a failure the provider may still be generating, and charging for it.
    attempt.abort();
  }
}

function resolveOrFail(choice: ModelChoice): ResolvedModel {
  try {
    return resolveModel(choice);
  } catch (error) {
    throw new ModelError(describeError(error), { retryable: false });
  }
}

async function streamReply(
  request: ModelRequest,
  model: ResolvedModel,
  signal: AbortSignal,
  stall: NodeJS.Timeout,
): Promise<ModelReply> {
  const toolNames = mapToolNames(request.tools);
  const options: LanguageModelV3CallOptions = {
    prompt: buildPrompt(request.instructions, request.messages, { ...model, toolNames }),
    tools: request.tools.length === 0 ? undefined : request.tools.map((tool) => describeTool(tool, toolNames, model)),
    toolChoice: request.toolChoice && request.tools.length > 0 ? { type: request.toolChoice } : undefined,
    ...convertSettings(request.settings ?? {}, model),
    // Pings show that a slow stream is alive.
    includeRawChunks: true,
    abortSignal: signal,
  };
  const { stream, response } = await (await model.load()).doStream(options);
  const contentType = response?.headers?.['content-type'] ?? '';
  if (contentType.startsWith('text/html')) {
    const message = `The model ${model.label} answered with ${quote(contentType)}, not a stream. Check its base URL.`;
    throw new ModelError(message, { retryable: false });
  }
  const builder = new ReplyBuilder(toolNames, request.onDelta);
  const annotate = model.dataName === compatibleDataName ? noteReasoningField() : undefined;
  const reader = stream.getReader();
  whenAborted(signal).catch(() => reader.cancel().catch(() => undefined));
  for (let next = await reader.read(); !next.done && !signal.aborted; next = await reader.read()) {
    stall.refresh();
    builder.add(annotate?.(next.value) ?? next.value);
  }
  return builder.build();
}

function describeTool(tool: ToolDescription, toolNames: ToolNames, model: ResolvedModel): LanguageModelV3FunctionTool {
  return {
    type: 'function',
    name: toolNames.toWire(tool.name),
    description: tool.description.toWellFormed(),
    inputSchema: wellFormed(tool.inputSchema),
    // OpenAI's Responses API is strict unless told otherwise, and then makes every optional field required.
    strict: model.speaksOpenAi ? false : undefined,
  };
}

function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    else signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}
