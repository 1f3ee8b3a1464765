import { setTimeout as sleep } from 'node:timers/promises';
import { describeError } from '../../core/base/errors.js';
import { openStack } from '../../stack/embedded/embedded.js';
import { openToTemporalClients } from '../../stack/embedded/owner.js';
import { onInterrupt, whenAborted } from '../exit.js';
import { note, print } from '../terminal/output.js';
import { type ConsoleFlags, type DevConsole, openConsole } from './console.js';
import { Sources } from './sources.js';
import { WorkerProcess } from './worker-process.js';

const lookEveryMs = 250;

/** Runs the stack and a worker until interrupted. Each version of the config gets a process, so no module is stale. */
export async function develop(configFile: string, flags: ConsoleFlags): Promise<void> {
  const sources = new Sources(configFile);
  const stack = await openStack({ log: note, ui: true });
  const interrupted = onInterrupt();
  const workers = new Set<WorkerProcess>();
  const launch = async (consoleUrl: string): Promise<WorkerProcess> => {
    const worker = new WorkerProcess(configFile, consoleUrl);
    workers.add(worker);
    worker.ended.then(() => workers.delete(worker));
    const line = await Promise.race([worker.ready, whenAborted(interrupted)]);
    if (line !== undefined) print(line);
    return worker;
  };
  let served: DevConsole | undefined;
  try {
    await openToTemporalClients(stack.settings);
    const { embedded, temporal } = stack.settings;
    print(`${embedded ? 'The embedded stack is up' : 'Using your servers'}: Temporal at ${temporal.address}`);
    if (stack.uiUrl !== undefined) print(`Temporal's UI: ${stack.uiUrl}`);
    served = await openConsole(flags);
    const { url } = served;
    const first = await launch(url);
    // The worker has made the tables by now.
    if (!interrupted.aborted) print(`The console, signed in: ${await served.createLink()}`);
    await reloadOnChange(first, () => launch(url), sources, interrupted);
  } finally {
    await Promise.all([served?.close(), ...[...workers].map((worker) => worker.stop())]);
    await stack.close();
  }
}

async function reloadOnChange(
  first: WorkerProcess,
  launch: () => Promise<WorkerProcess>,
  sources: Sources,
  interrupted: AbortSignal,
): Promise<void> {
  let current: WorkerProcess | undefined = first;
  for (; !interrupted.aborted; await sleep(lookEveryMs)) {
    const changed = sources.findChange();
    if (changed === undefined && !current?.hasEnded) continue;
    note(changed === undefined ? 'The worker ended; restarting it.' : `${changed} changed; reloading.`);
    const previous: WorkerProcess | undefined = current?.hasEnded ? undefined : current;
    try {
      current = await launch();
      previous?.stop();
    } catch (error) {
      current = previous;
      const state = previous ? 'The previous worker keeps running.' : 'No worker runs until a file changes.';
      note(`${describeError(error)}\n${state}`);
    }
  }
}
