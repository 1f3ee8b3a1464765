// Searches Temporal's index of workflows.
import { workflowType } from '../core/ledger/records/protocol.js';
import { type Run, toWorkflow, type Workflow, workflowIdOf } from './turn-workflow.js';
import type { Workflows } from './workflows.js';

const maxListedWorkflows = 10_000;
/** How far Temporal's index of workflows is allowed to lag. */
export const indexLagMs = 60_000;

/** The ids of the workflows that were cut short since a time. The index behind this may lag by seconds. */
export async function listCutShort({ temporal }: Workflows, since: number): Promise<string[]> {
  const query =
    `WorkflowType = '${workflowType}' AND CloseTime > '${new Date(since).toISOString()}' AND ` +
    "(ExecutionStatus = 'Terminated' OR ExecutionStatus = 'TimedOut' OR ExecutionStatus = 'Failed' OR ExecutionStatus = 'Canceled')";
  const ids: string[] = [];
  await temporal.request(async () => {
    for await (const { workflowId } of temporal.client.workflow.list({ query })) {
      if (ids.push(workflowId) === maxListedWorkflows) break;
    }
  });
  return ids;
}

/** The runs of a turn's workflow. The latest is always among them, and the others once Temporal's index has them. */
export async function listRuns({ temporal }: Workflows, turnId: string): Promise<(Workflow & { runId: string })[]> {
  const query = queryFor(workflowIdOf(turnId));
  const runs = new Map<string, Run & { runId: string }>();
  await temporal.request(async () => {
    for await (const run of temporal.client.workflow.list({ query })) {
      if (run.workflowId === workflowIdOf(turnId)) runs.set(run.runId, run);
      if (runs.size === maxListedWorkflows) break;
    }
  });
  const latest = await temporal.request(() => temporal.client.workflow.getHandle(workflowIdOf(turnId)).describe());
  if (latest !== undefined) runs.set(latest.runId, latest);
  // The index may still show an earlier run as running, but only the latest can be.
  return [...runs.values()].map((run) => ({
    ...toWorkflow(run),
    ...(run !== latest && run.status.name === 'RUNNING' && { status: 'UNKNOWN' as const }),
    runId: run.runId,
  }));
}

/**
 * Temporal escapes quotes, backslashes and control characters in MySQL's way whatever its database is, and then finds
 * nothing. So an id that has one is looked for by what comes before it, and the caller picks its runs from the rest.
 */
function queryFor(workflowId: string): string {
  const [plain] = workflowId.split(/['"\\\p{Cc}]/u);
  if (plain === workflowId) return `WorkflowId = '${workflowId}'`;
  return plain ? `WorkflowId STARTS_WITH '${plain}'` : `WorkflowType = '${workflowType}'`;
}
