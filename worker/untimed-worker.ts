import { Worker } from '@temporalio/worker';

type CreateSandbox = (typeof Worker)['createWorkflowCreator'];

/**
 * Temporal's worker with no time limit on workflow code. None of the user's code runs there, so the limit guards nothing,
 * and it does harm:
 *
 * - Node starts a thread to time each entry into the sandbox, which costs about as much as the workflow's own work.
 * - If the process was merely frozen for longer than the limit, the cut corrupts Node's stack of async hooks and kills
 *   it, with every call that it runs.
 *
 * The SDK's options can only raise the limit.
 */
export class UntimedWorker extends Worker {
  protected static override createWorkflowCreator(
    ...[bundle, options, logger]: Parameters<CreateSandbox>
  ): ReturnType<CreateSandbox> {
    const untimed = { ...options };
    Reflect.deleteProperty(untimed, 'isolateExecutionTimeoutMs');
    return Worker.createWorkflowCreator(bundle, untimed, logger);
  }
}
