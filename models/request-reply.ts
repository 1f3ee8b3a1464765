import type { LanguageModelV3CallOptions, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { describeError, quote } from '../core/base/errors.js';
import type { GenerationSettings, ModelChoice } from '../core/ledger/records/model.js';
import { markForCache, toVersion4 } from './adapt-prompt.js';
import { buildPrompt } from './build-prompt.js';
import { gatherCalls } from './compatible-calls.js';
import { gatherDetails, noteReasoningField } from './compatible-reasoning.js';
import { convertSettings } from './convert-settings.js';
import { refuseIfCut } from './cut-prompt.js';
import { explainFailure } from './explain-failure.js';
import { ModelError } from './model-error.js';
import { type Offer, offerTools } from './offer-tools.js';
import { compatibleDataName } from './providers.js';
import { say, sendTranscript } from './recover.js';
import type { ModelReply, ModelRequest } from './reply.js';
import { ReplyBuilder, type StreamPart } from './reply-builder.js';
import { type ResolvedModel, resolveModel } from './resolve-model.js';
import { requestAsText } from './text/text-mode.js';

/** Reasoning models think in silence for minutes, and Node's `fetch` itself waits no longer than this. */
const defaultStallTimeoutMs = 5 * 60 * 1000;
/** The least that OpenAI takes. */
const minOutputTokens = 16;

/** Makes one attempt. Rejects with a `ModelError`, or with the signal's reason once that is aborted. */
export async function requestReply(request: ModelRequest): Promise<ModelReply> {
  request.signal.throwIfAborted();
  const model = resolveOrFail(request.model);
  const { toolCalls } = model;
  const send = (sent: ModelRequest): Promise<ModelReply> => sendTranscript(sent, model, sendOnce);
  if (toolCalls === 'native') return send(request);
  return requestAsText(request, toolCalls === 'text' ? undefined : toolCalls.parse, send);
}

/** Rejects with what a first turn would fail on, at the cost of a few tokens. */
export async function tryModel(
  model: ModelChoice,
  settings: GenerationSettings | undefined,
  signal: AbortSignal,
): Promise<void> {
  const cheapest = { ...settings, maxOutputTokens: minOutputTokens };
  await requestReply({ model, instructions: '', messages: [say('Hi')], tools: [], settings: cheapest, signal });
}

/** The context window to plan for: the configured one, unless the model's server says that it has less. */
export async function findWindow(
  choice: ModelChoice,
  configured: number | undefined,
  timeoutMs = defaultStallTimeoutMs,
): Promise<number | undefined> {
  const model = resolveOrFail(choice);
  if (model.findWindow === undefined) return configured;
  try {
    return await model.findWindow(configured, AbortSignal.timeout(timeoutMs));
  } catch (error) {
    throw explainFailure(error, model);
  }
}

async function sendOnce(request: ModelRequest, model: ResolvedModel): Promise<ModelReply> {
  request.signal.throwIfAborted();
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
    // The provider may still be generating, and charging for it.
    attempt.abort();
    request.signal.throwIfAborted();
    throw explainFailure(error, model);
  } finally {
    clearTimeout(stall);
    request.signal.removeEventListener('abort', cancel);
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
  const offer = offerTools(request.tools, model.family);
  const options = { ...buildOptions(request, model, offer), abortSignal: signal };
  const { stream, response } = await (await model.load(request)).doStream(options);
  const contentType = response?.headers?.['content-type'] ?? '';
  const notAStream = `The model ${model.label} answered with ${quote(contentType)}, not a stream. Check its base URL.`;
  if (contentType.startsWith('text/html')) throw new ModelError(notAStream, { retryable: false });
  // Some servers label a stream as JSON, so only the lack of any event tells. A gateway's JSON may be a passing error.
  let isPlainJson = contentType.startsWith('application/json');
  const builder = new ReplyBuilder(offer, request.onDelta);
  const translate = translatorFor(model);
  const reader = stream.getReader();
  whenAborted(signal).catch(() => reader.cancel().catch(() => undefined));
  for (let next = await reader.read(); !next.done && !signal.aborted; next = await reader.read()) {
    stall.refresh();
    const { type } = next.value;
    if (type !== 'stream-start' && type !== 'error' && type !== 'finish') isPlainJson = false;
    if (!isPlainJson) for (const part of translate(next.value)) builder.add(part);
  }
  if (isPlainJson) throw new ModelError(notAStream, { retryable: true });
  const reply = builder.build();
  if (model.dataName === compatibleDataName && request.contextWindow === undefined)
    refuseIfCut(options, reply.usage, model.label);
  return reply;
}

function buildOptions(request: ModelRequest, model: ResolvedModel, offer: Offer): LanguageModelV3CallOptions {
  const { instructions, messages, settings = {}, toolChoice } = request;
  const prompt = buildPrompt(instructions, messages, { ...model, offer, asText: model.toolCalls !== 'native' });
  if (model.family === 'anthropic' && settings.providerOptions?.anthropic?.cacheControl === undefined)
    markForCache(prompt);
  return {
    prompt: model.specification === 'v4' ? toVersion4(prompt) : prompt,
    ...(offer.tools.length > 0 && { tools: offer.tools, toolChoice: toolChoice && { type: toolChoice } }),
    ...convertSettings(settings, model),
    // Pings show that a slow stream is alive.
    includeRawChunks: true,
  };
}

function translatorFor({ dataName }: ResolvedModel): (part: LanguageModelV3StreamPart) => StreamPart[] {
  if (dataName !== compatibleDataName) return (part) => [part];
  const [annotate, addDetails, gather] = [noteReasoningField(), gatherDetails(), gatherCalls(dataName)];
  return (part) => addDetails(annotate(part)).flatMap(gather);
}

function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    else signal.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}
