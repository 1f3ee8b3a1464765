import { setTimeout as sleep } from 'node:timers/promises';
import { Connection } from '@temporalio/client';
import { Workflows } from '../../client/workflows.js';
import { quote } from '../../core/errors.js';
import { mintId } from '../../core/hash.js';
import type { Settings } from '../../stack/settings.js';
import { attempt, type Check } from './check.js';
import { type ClockReading, checkClock } from './clock.js';

const remedy = 'Check the server and the network, or correct TEMPORAL_ADDRESS and the TLS settings.';
const [workflowTasks, activityTasks] = [1, 2];
const clockQueue = 'countersign-doctor';
const clockPollMs = 50;
/** Temporal refuses a poll that has no deadline. */
const longPollMs = 60_000;

/** `pollers` is unknown if the server cannot say. */
export async function examineTemporal(
  { temporal, taskQueue }: Settings,
  timeoutMs: number,
): Promise<{ checks: Check[]; pollers?: number }> {
  const { address, namespace, connectionOptions } = temporal;
  const connection = Connection.lazy(connectionOptions);
  const service = connection.workflowService;
  const server = await attempt(timeoutMs, `Temporal at ${address}`, remedy, async () => {
    // As every client does, for the same errors.
    await (await Workflows.connect(temporal)).close();
    return Promise.all([
      service.getSystemInfo({}),
      service.describeNamespace({ namespace }),
      service.describeTaskQueue({ namespace, taskQueue: { name: taskQueue }, taskQueueType: workflowTasks }),
    ]);
  });
  if (server.fault !== undefined) return { checks: [{ name: 'temporal', status: 'fault', message: server.fault }] };
  const [{ serverVersion }, { config }, { pollers }] = server.value;
  const days = Number(config?.workflowExecutionRetentionTtl?.seconds) / 86_400;
  const message = `Version ${serverVersion} at ${address}. The namespace ${quote(namespace)} keeps the history of a closed turn for ${days} d.`;
  const clock = await attempt(timeoutMs, "Temporal's clock cannot be read", 'Compare the clocks by hand.', () =>
    readClock(connection, namespace),
  );
  return {
    pollers: pollers.length,
    checks: [
      { name: 'temporal', status: 'ok', message },
      clock.fault === undefined
        ? checkClock('Temporal', clock.value)
        : { name: 'clock', status: 'warning', message: clock.fault },
    ],
  };
}

// Temporal tells no time, but it notes when each poller came. So this polls a queue that has no tasks, and looks.
async function readClock(connection: Connection, namespace: string): Promise<ClockReading> {
  const service = connection.workflowService;
  const queue = { namespace, taskQueue: { name: clockQueue } };
  const identity = mintId('doctor');
  const done = new AbortController();
  const before = Date.now();
  const poll = connection.withDeadline(before + longPollMs, () =>
    connection.withAbortSignal(done.signal, () => service.pollActivityTaskQueue({ ...queue, identity })),
  );
  try {
    for (;;) {
      await Promise.race([poll, sleep(clockPollMs)]);
      const { pollers } = await service.describeTaskQueue({ ...queue, taskQueueType: activityTasks });
      const seen = pollers.find((poller) => poller.identity === identity)?.lastAccessTime;
      if (seen) return { before, server: Number(seen.seconds) * 1000 + (seen.nanos ?? 0) / 1e6, after: Date.now() };
    }
  } finally {
    done.abort();
  }
}
