import { createRedactor, type Redactor } from '../core/base/redact.js';
import type { ParsedConfig } from '../core/define/config.js';
import { secretsOfModel } from '../core/define/model-choice.js';
import { secretsOf } from '../core/define/notifications.js';
import { withSubAgents } from '../core/define/sub-agent.js';
import { findPasswords, secretsOfEnvironment } from '../stack/secrets.js';
import type { Settings } from '../stack/settings.js';

/** Masks what the config lists, and every secret that this worker can be seen to hold. */
export function createWorkerRedactor(
  config: Pick<ParsedConfig, 'agents' | 'notifications' | 'slack' | 'redact'>,
  settings?: Settings,
  given: NodeJS.ProcessEnv = {},
): Redactor {
  const apiKey = settings?.temporal.connectionOptions.apiKey;
  const models = withSubAgents(config.agents).flatMap(({ model, fallbackModel }) => [model, fallbackModel]);
  const secrets = [
    settings?.databaseUrl,
    ...findPasswords(settings?.databaseUrl ?? ''),
    apiKey,
    ...models.flatMap((model) => (model === undefined || typeof model === 'function' ? [] : secretsOfModel(model))),
    ...[process.env, given].flatMap(secretsOfEnvironment),
    ...config.notifications.flatMap(secretsOf),
    config.slack?.botToken,
    config.slack?.appToken,
    config.slack?.signingSecret,
    ...config.redact,
  ];
  return createRedactor(
    secrets.filter((secret) => typeof secret === 'string'),
    config.redact.filter((pattern) => typeof pattern !== 'string'),
  );
}
