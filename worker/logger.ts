import { DefaultLogger, type LogEntry, makeTelemetryFilterString, Runtime } from '@temporalio/worker';
import { describeError } from '../core/errors.js';
import { safeJson } from '../core/safe-json.js';

export interface Logger {
  warn(message: string, fields?: Record<string, unknown>): void;
}

/**
 * Sets up Temporal's runtime, unless the host already has, and returns its logger. Left to itself the runtime would
 * take over the host's signals and log each step of starting up.
 */
export function installRuntime(): Logger {
  try {
    Runtime.install({
      shutdownSignals: [],
      logger: new DefaultLogger('WARN', print),
      telemetryOptions: {
        logging: { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} },
      },
    });
  } catch {
    // A process has one runtime, and whoever came first chose its settings.
  }
  return Runtime.instance().logger;
}

function print({ level, message, meta = {} }: LogEntry): void {
  // The worker of a host's own queue runs only activities, and is meant to.
  if (message.startsWith('No workflows registered')) return;
  const { workflowId: turnId, callId, error } = meta;
  const entry = { time: new Date().toISOString(), level: level.toLowerCase(), message, turnId, callId };
  process.stderr.write(`${safeJson({ ...entry, error: error === undefined ? undefined : describeError(error) })}\n`);
}
