// How a turn's workflow is named, and told from others in its namespace.
import { hashJson } from '../core/base/hash.js';
import { workflowType } from '../core/ledger/records/protocol.js';
import type { TurnRequest } from '../core/ledger/records/turn.js';

const maxWorkflowIdBytes = 1000;
/** The memo of a workflow whose turn a client recorded. It tells that turn from another database's with the same id. */
export const markKey = 'countersignRecord';

export interface Workflow {
  // Written out, because the client's types lead here, and the SDK's own do not compile without `skipLibCheck`.
  status:
    | 'UNSPECIFIED'
    | 'RUNNING'
    | 'COMPLETED'
    | 'FAILED'
    | 'CANCELLED'
    | 'TERMINATED'
    | 'CONTINUED_AS_NEW'
    | 'TIMED_OUT'
    | 'PAUSED'
    | 'UNKNOWN';
  isTurn: boolean;
  taskQueue: string;
  /** Left out if it was started over the wire, by a parent, or by a release that set none. */
  mark?: unknown;
}

export type RecordedRequest = Pick<TurnRequest, 'turnId' | 'taskQueue' | 'conversationId' | 'createdAt'>;

/** What Temporal says of a run. */
export interface Run {
  status: { name: Workflow['status'] };
  type: string;
  taskQueue: string;
  memo?: Record<string, unknown>;
}

/** Whether this is the workflow of another deployment's turn, which shares the namespace and the id. */
export function isForeign({ isTurn, taskQueue, mark }: Workflow, request: RecordedRequest): boolean {
  return isTurn && (taskQueue !== request.taskQueue || (mark !== undefined && mark !== markOf(request)));
}

/** Whether this is a turn that was started over the wire, and so may be in Temporal before it is in the database. */
export function isWireTurn(workflow: Workflow | undefined): workflow is Workflow {
  return workflow?.isTurn === true && workflow.mark === undefined;
}

export function toWorkflow({ status, type, taskQueue, memo }: Run): Workflow {
  return { status: status.name, isTurn: type === workflowType, taskQueue, mark: memo?.[markKey] };
}

export function markOf({ conversationId, createdAt }: RecordedRequest): string {
  return hashJson([conversationId, createdAt]);
}

/** The turn's own id, unless it is one that Temporal cannot store. */
export function workflowIdOf(turnId: string): string {
  const fits = turnId.isWellFormed() && !turnId.includes('\0') && Buffer.byteLength(turnId) <= maxWorkflowIdBytes;
  return fits ? turnId : `turn_${hashJson(turnId)}`;
}
