import { Context } from '@temporalio/activity';
import { withinTime } from '../core/deadline.js';
import { describeError, quote } from '../core/errors.js';
import type { TurnState } from '../core/ledger/draft.js';
import { Draft } from '../core/ledger/draft.js';
import { endTurn } from '../core/ledger/lifecycle.js';
import { isNextStep, recordStep, recordStepFailure } from '../core/ledger/steps.js';
import { limits } from '../core/limits.js';
import type { ModelChoice } from '../core/model.js';
import { modelChoiceSchema } from '../core/model-choice.js';
import { parseOptions } from '../core/options.js';
import { shorten } from '../core/text.js';
import { ModelError } from '../models/model-error.js';
import { type ModelReply, requestReply } from '../models/request-reply.js';
import type { TurnKey } from '../store/ledger.js';
import { admit } from './admit.js';
import { prepareStep } from './prepare-step.js';
import { enterScope, type Scope, userCodeTimeoutMs } from './scope.js';
import type { Services } from './services.js';

import { streamReply } from './streams.js';

import { advertise } from './tools.js';

/** With the delays below, a provider may be down for about four minutes before the turn fails. */
const maxStepAttempts = 9;
const firstRetryMs = 1000;
const maxRetryAfterMs = 15 * 60_000;

/** Asks the model for the next step, and stores its reply with a ruling on each of its calls. */
export async function takeStep(services: Services, key: TurnKey, number: number): Promise<TurnState> {
  const state = await admit(services, key, await services.ledger.read(key));
  const ifStillNext = async (change: (draft: Draft) => void): Promise<TurnState> =>
    (await services.ledger.update(key, (draft) => isNextStep(draft, number) && change(draft))).state;
  if (!isNextStep(new Draft(state, Date.now()), number)) return ifStillNext(() => undefined);

  const scope = await enterScope(services, key, state);
  const { maxSteps } = scope.agent;
  if (number > maxSteps) {
    const error = `The turn reached its agent's maxSteps of ${maxSteps}. Start another turn to go on, or raise the limit.`;
    return ifStillNext((draft) => endTurn(draft, { status: 'limit', code: 'max_steps', error }));
  }
  const reply = await askModel(scope).catch((error: unknown) =>
    error instanceof ModelError ? error : Promise.reject(error),
  );
  if (reply instanceof ModelError) return ifStillNext((draft) => failStep(draft, reply));
  const step = await prepareStep(scope, reply);
  return ifStillNext((draft) => recordStep(draft, step));
}

async function askModel(scope: Scope): Promise<ModelReply> {
  const { services, state } = scope;
  const [settings, messages] = await Promise.all([resolveSettings(scope), services.transcripts.read(state)]);
  const reply = await streamReply(scope, (onDelta) =>
    requestReply({
      ...settings,
      messages,
      tools: advertise(scope.tools, messages),
      signal: Context.current().cancellationSignal,
      onDelta,
    }),
  );
  const calls = reply.parts.filter(({ type }) => type === 'call').length;
  if (calls <= limits.callsPerStep) return reply;
  throw new ModelError(
    `The model made ${calls} calls in one step; at most ${limits.callsPerStep} are allowed. None ran.`,
    {
      retryable: false,
    },
  );
}

/** The agent's own functions failed, which is treated like the provider failing: a lookup may work next time. */
class SettingsError extends ModelError {}

async function resolveSettings({ agent, context }: Scope): Promise<{ model: ModelChoice; instructions: string }> {
  const { model, instructions } = agent;
  if (typeof model !== 'function' && typeof instructions !== 'function') return { model, instructions };
  try {
    return await withinTime(userCodeTimeoutMs, async () => {
      const text: unknown = typeof instructions === 'function' ? await instructions(context) : instructions;
      if (typeof text !== 'string') throw new Error(`instructions returned ${quote(text)} instead of text`);
      const choice = typeof model === 'function' ? await model(context) : model;
      return { instructions: text, model: parseOptions(modelChoiceSchema, choice, 'model') };
    });
  } catch (error) {
    const message = `The model or instructions function of agent ${quote(agent.name)} failed: ${describeError(error)}`;
    throw new SettingsError(message, { retryable: true });
  }
}

const maxSettingsAttempts = 3;

// The next attempt waits on the workflow's timer, so no worker slot is held.
function failStep(draft: Draft, failure: ModelError): void {
  const failures = draft.turn.stepFailures ?? 0;
  const error = shorten(failure.message, limits.reasonCharacters);
  const isSettings = failure instanceof SettingsError;
  if (failure.retryable && failures + 1 < (isSettings ? maxSettingsAttempts : maxStepAttempts)) {
    const backoff = firstRetryMs * 2 ** failures * (0.75 + Math.random() / 2);
    const delay = Math.max(backoff, Math.min(failure.retryAfterMs ?? 0, maxRetryAfterMs));
    recordStepFailure(draft, error, draft.now + Math.round(delay));
  } else {
    endTurn(draft, { status: 'failed', code: isSettings ? 'agent_failed' : 'model_failed', error });
  }
}
