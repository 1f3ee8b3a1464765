import { z } from 'zod';
import { type Agent, isAgent, uniquelyNamed } from './agent.js';
import { defaults, limits } from './limits.js';
import { optionsSchema, parseOptions } from './options.js';
import { type Duration, durationSchema } from './time.js';

export interface Config {
  agents: readonly Agent[];
  /** Whether a worker migrates the database when it starts. True by default. */
  migrate?: boolean;
  /** How long running calls may take to finish when a worker is told to stop. 25 seconds by default. */
  drainTimeout?: Duration;
  /**
   * How long work is left for another worker when this one lacks its agent or tool. By default 20 seconds for a
   * turn that has made no step, and 15 minutes after that.
   */
  handoverTimeout?: Duration;
  /** Model requests and tool calls that one worker runs at once. 100 by default. */
  concurrency?: number;
}

const maxConcurrency = 10_000;

const configSchema = optionsSchema({
  agents: uniquelyNamed(z.custom<Agent>(isAgent, 'not an agent; make it with defineAgent')).refine(
    (agents) => agents.length > 0,
    'list at least one agent',
  ),
  migrate: z.boolean().default(true),
  drainTimeout: durationSchema
    .pipe(z.number().max(limits.toolTimeoutMs, 'must be at most 24 days'))
    .default(defaults.drainTimeoutMs),
  handoverTimeout: durationSchema.optional(),
  concurrency: z.int().min(1).max(maxConcurrency).default(100),
});

export type ParsedConfig = z.output<typeof configSchema>;

/** Checks a config where it is written, so that a fault is reported before any worker starts. */
export function defineConfig(config: Config): Config {
  return parseConfig(config);
}

export function parseConfig(config: unknown): ParsedConfig {
  return parseOptions(configSchema, config, 'The config', 'invalid_config');
}
