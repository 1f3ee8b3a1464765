import { quote } from '../../core/base/errors.js';
import type { ParsedConfig } from '../../core/define/config.js';
import type { Worker } from '../../worker/worker.js';
import { withCompileCache } from './code-cache.js';

export function startWorker(file: string): Promise<{ running: Worker; config: ParsedConfig }> {
  // The cache holds only what is loaded after it is turned on.
  return withCompileCache(async () => {
    const { loadConfig, requireModelKeys } = await import('./load-config.js');
    const config = await loadConfig(file);
    requireModelKeys(config.agents);
    // Slow to load, so a faulty config is reported first.
    const { createWorker } = await import('../../worker/worker.js');
    const { outliveStrayErrors } = await import('./outlive-errors.js');
    const running = await createWorker(config, { configFile: file });
    outliveStrayErrors(running);
    return { running, config };
  });
}

/** Scripts wait for this line, so it always begins with "Worker ready". */
export function describeWorker({ taskQueue }: Worker, { agents }: ParsedConfig): string {
  return `Worker ready on task queue ${quote(taskQueue)}, with agents: ${agents.map(({ name }) => name).join(', ')}`;
}
