import { randomUUID } from 'node:crypto';
import {
  Client,
  Connection,
  isGrpcServiceError,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowExecutionInfo,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { defaultPayloadConverter, type PayloadCodec } from '@temporalio/common';
import { CountersignError, quote } from '../core/base/errors.js';
import { hashJson, mintId, sha256 } from '../core/base/hash.js';
import { type ToolList, type ToolListRequest, toolListWorkflowType } from '../core/ledger/records/gateway.js';
import {
  callbackSignal,
  decideSignal,
  type RecordedTurn,
  type TurnResult,
  unjudgedQuery,
  workflowType,
} from '../core/ledger/records/protocol.js';
import type { TurnRequest } from '../core/ledger/records/turn.js';
import type { Namespace } from '../store/fleet/namespace.js';
import { loadCodecs } from './data-converter.js';
import { retryUntil } from './retries.js';
import type { Settings } from './settings.js';
import { explain, giveDataConverter, noNamespace } from './temporal-errors.js';

const connectTimeoutMs = 5000;
const requestTimeoutMs = 10_000;
/** One page may hold most of a history, which Temporal allows 50 MiB. gRPC's own limit is 4 MiB. */
const maxResponseBytes = 64 * 1024 * 1024;
/** Longer than a worker waits for an MCP server by default, and shorter than an MCP client waits for us. */
const toolListTimeoutMs = 40_000;
const maxWorkflowIdBytes = 1000;
const maxListedWorkflows = 10_000;
/** How far Temporal's index of workflows is allowed to lag. */
export const indexLagMs = 60_000;
const grpcNotFound = 5;
const workflowTasks = 1;
const activityTasks = 2;
/** The memo of a workflow whose turn a client recorded. It tells that turn from another database's with the same id. */
const markKey = 'countersignRecord';

interface Identity extends Namespace {
  /** How long a closed workflow is kept. */
  retentionMs: number;
}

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

type RecordedRequest = Pick<TurnRequest, 'turnId' | 'taskQueue' | 'conversationId' | 'createdAt'>;
type Run = Omit<WorkflowExecutionInfo, 'raw'>;

/** The workflows of turns. All that this package asks of a Temporal server, other than running a worker, is here. */
export class Workflows {
  /** Keeps anyone else from using up the request id of a signal before it is sent. */
  private readonly salt = randomUUID();

  /** The task queues whose workers encode their payloads. */
  findEncodedQueues: () => Promise<string[]> = async () => [];

  private constructor(
    private readonly connection: Connection,
    private readonly client: Client,
    private readonly settings: Settings['temporal'],
    private readonly closing: AbortController,
    /** The namespace that answered when `identify` last asked. */
    public identity: Identity,
  ) {}

  static async connect(settings: Settings['temporal']): Promise<Workflows> {
    const { connectionOptions, namespace } = settings;
    const dataConverter = { payloadCodecs: await loadCodecs(settings.dataConverter) };
    // gRPC's own backoff grows to two minutes, which would outlast a restart of the server many times over.
    const channelArgs = {
      'grpc.initial_reconnect_backoff_ms': 100,
      'grpc.max_reconnect_backoff_ms': 1000,
      'grpc.max_receive_message_length': maxResponseBytes,
    };
    const closing = new AbortController();
    const interceptors = [retryUntil(closing.signal)];
    const connection = Connection.lazy({
      ...connectionOptions,
      channelArgs,
      interceptors,
      connectTimeout: connectTimeoutMs,
    });
    try {
      await connection.ensureConnected();
      const identity = await readIdentity(connection, settings);
      return new Workflows(
        connection,
        new Client({ connection, namespace, dataConverter }),
        settings,
        closing,
        identity,
      );
    } catch (error) {
      closing.abort();
      await connection.close();
      throw error instanceof CountersignError ? error : explain(settings, error);
    }
  }

  get namespace(): string {
    return this.settings.namespace;
  }

  /** @internal */
  get codecs(): PayloadCodec[] {
    return this.client.options.loadedDataConverter.payloadCodecs;
  }

  async identify(): Promise<Identity> {
    this.identity = await readIdentity(this.connection, this.settings);
    return this.identity;
  }

  /**
   * Starts the workflow of a recorded turn, unless it has one. Only a retry may follow a run that has closed. Throws
   * `conflict` if another deployment's turn has the id.
   */
  async start(request: RecordedRequest, { isRetry = false } = {}): Promise<void> {
    const { turnId, taskQueue } = request;
    const argument: RecordedTurn = { $recorded: { turnId } };
    const isNew = await this.request(() =>
      this.client.workflow
        .start(workflowType, {
          workflowId: workflowIdOf(turnId),
          taskQueue,
          args: [argument],
          memo: { [markKey]: markOf(request) },
          workflowIdReusePolicy: isRetry ? 'ALLOW_DUPLICATE' : 'REJECT_DUPLICATE',
        })
        .then(
          () => true,
          (error) => (error instanceof WorkflowExecutionAlreadyStartedError ? false : Promise.reject(error)),
        ),
    );
    const existing = isNew ? undefined : await this.describe(turnId);
    if (existing === undefined || !isForeign(existing, request)) return;
    throw new CountersignError(
      'conflict',
      `The namespace ${quote(this.namespace)} has a turn ${quote(turnId)} that is not this database's, on task queue ${quote(existing.taskQueue)}. ` +
        'Use another turnId, and give each deployment a namespace of its own.',
    );
  }

  /** Asks whichever worker is free. Gives nothing if none answers in time. */
  async listTools(taskQueue: string, asked: ToolListRequest): Promise<ToolList | undefined> {
    if (this.codecs.length === 0 && (await this.findEncodedQueues()).includes(taskQueue)) throw unencoded(taskQueue);
    const workflowId = mintId('tools');
    const options = { workflowId, taskQueue, args: [asked], workflowExecutionTimeout: toolListTimeoutMs };
    const handle = await this.request(() => this.client.workflow.start(toolListWorkflowType, options));
    try {
      return await this.request(
        async () =>
          handle?.result().catch((error) => (error instanceof WorkflowFailedError ? undefined : Promise.reject(error))),
        toolListTimeoutMs + requestTimeoutMs,
      );
    } finally {
      // No turn leads to this history, so no erasure could find the caller's data in it.
      if (handle !== undefined) await this.deleteRun(workflowId, handle.firstExecutionRunId).catch(() => undefined);
    }
  }

  /** Returns false if the workflow is not running. */
  async signal(turnId: string, name: string, ...payload: unknown[]): Promise<boolean> {
    if (payload.length > 0) await this.refuseToSendUnencoded(turnId);
    return (
      (await this.request(() =>
        this.handle(turnId)
          .signal(name, ...payload)
          .then(() => true),
      )) ?? false
    );
  }

  /** Like `signal`, but Temporal drops it if this client has sent the run one with the same key. */
  async signalOnce(turnId: string, name: string, payload: unknown, key: string): Promise<boolean> {
    // Temporal acknowledges a repeat even when the run has closed.
    if ((await this.describe(turnId))?.status !== 'RUNNING') return false;
    await this.refuseToSendUnencoded(turnId);
    const context = { type: 'workflow', namespace: this.namespace, workflowId: workflowIdOf(turnId) } as const;
    let payloads = [defaultPayloadConverter.toPayload(payload)];
    for (const codec of this.codecs) payloads = await codec.encode(payloads, context);
    const request = {
      namespace: this.namespace,
      identity: this.client.options.identity,
      workflowExecution: { workflowId: workflowIdOf(turnId) },
      requestId: sha256(this.salt + key),
      signalName: name,
      input: { payloads },
    };
    const send = (): Promise<boolean> =>
      this.connection.workflowService.signalWorkflowExecution(request).then(
        () => true,
        (error) => (isGrpcServiceError(error) && error.code === grpcNotFound ? false : Promise.reject(error)),
      );
    return (await this.request(send)) ?? false;
  }

  async cancel(turnId: string): Promise<boolean> {
    return (await this.request(() => this.handle(turnId).cancel())) !== undefined;
  }

  async describe(turnId: string): Promise<Workflow | undefined> {
    // No workflow can have an id that the server refuses.
    const description = await this.request(() => this.handle(turnId).describe()).catch((error) =>
      error instanceof CountersignError && error.code === 'invalid_argument' ? undefined : Promise.reject(error),
    );
    return description && toWorkflow(description);
  }

  /** Whether the worker with this identity has polled the task queue in the last few minutes. */
  async hasPoller(name: string, identity: string): Promise<boolean> {
    return (await this.listPollers(name, [workflowTasks])).includes(identity);
  }

  /** The identities of the workers that have polled the task queue in the last few minutes. */
  async listPollers(name: string, types = [workflowTasks, activityTasks]): Promise<string[]> {
    const identities: string[] = [];
    for (const taskQueueType of types) {
      const queue = { namespace: this.namespace, taskQueue: { name }, taskQueueType };
      const description = await this.request(() => this.connection.workflowService.describeTaskQueue(queue));
      identities.push(...(description?.pollers ?? []).map(({ identity }) => identity ?? ''));
    }
    return identities;
  }

  /** Only for a workflow that has completed. */
  readResult(turnId: string): Promise<TurnResult | undefined> {
    return this.request<TurnResult>(() => this.handle(turnId).result());
  }

  /** When each `decide` or `callback` signal of a run reached the server. */
  async readDecisionTimes(workflowId: string, runId: string): Promise<number[]> {
    const history = await this.request(() => this.client.workflow.getHandle(workflowId, runId).fetchHistory());
    return (history?.events ?? [])
      .filter((event) =>
        [decideSignal, callbackSignal].includes(event.workflowExecutionSignaledEventAttributes?.signalName ?? ''),
      )
      .map(({ eventTime }) => Number(eventTime?.seconds) * 1000 + Math.floor((eventTime?.nanos ?? 0) / 1e6));
  }

  /** Needs a live worker. Temporal answers a query only after every signal that it took before it. */
  async hasUnjudgedDecision(turnId: string, callIds: readonly string[]): Promise<boolean> {
    const description = await this.request(() => this.handle(turnId).describe());
    // A workflow that was terminated still answers queries, but will never judge anything.
    if (description?.status.name !== 'RUNNING') return false;
    // With a signal to deal with, it would have a task or an activity for that. This spares most calls the slower query.
    const { pendingWorkflowTask, pendingActivities } = description.raw;
    const names = (pendingActivities ?? []).map(({ activityType }) => activityType?.name);
    if (!pendingWorkflowTask && names.length > 0 && names.every((name) => name === 'call')) return false;
    return (await this.request(() => this.handle(turnId).query<boolean, [unknown]>(unjudgedQuery, callIds))) ?? false;
  }

  /** The ids of the workflows that were cut short since a time. The index behind this may lag by seconds. */
  async listCutShort(since: number): Promise<string[]> {
    const query =
      `WorkflowType = '${workflowType}' AND CloseTime > '${new Date(since).toISOString()}' AND ` +
      "(ExecutionStatus = 'Terminated' OR ExecutionStatus = 'TimedOut' OR ExecutionStatus = 'Failed' OR ExecutionStatus = 'Canceled')";
    const ids: string[] = [];
    await this.request(async () => {
      for await (const { workflowId } of this.client.workflow.list({ query })) {
        if (ids.push(workflowId) === maxListedWorkflows) break;
      }
    });
    return ids;
  }

  /** The runs of a turn's workflow. The latest is always among them, and the others once Temporal's index has them. */
  async listRuns(turnId: string): Promise<(Workflow & { runId: string })[]> {
    const query = queryFor(workflowIdOf(turnId));
    const runs = new Map<string, Run>();
    await this.request(async () => {
      for await (const run of this.client.workflow.list({ query })) {
        if (run.workflowId === workflowIdOf(turnId)) runs.set(run.runId, run);
        if (runs.size === maxListedWorkflows) break;
      }
    });
    const latest = await this.request(() => this.handle(turnId).describe());
    if (latest !== undefined) runs.set(latest.runId, latest);
    // The index may still show an earlier run as running, but only the latest can be.
    return [...runs.values()].map((run) => ({
      ...toWorkflow(run),
      ...(run !== latest && run.status.name === 'RUNNING' && { status: 'UNKNOWN' as const }),
      runId: run.runId,
    }));
  }

  /** Temporal takes the request at once, and deletes the run's history in the background. */
  async deleteRun(turnId: string, runId: string): Promise<void> {
    const request = { namespace: this.namespace, workflowExecution: { workflowId: workflowIdOf(turnId), runId } };
    await this.request(() =>
      this.connection.workflowService
        .deleteWorkflowExecution(request)
        .catch((error) => (isGrpcServiceError(error) && error.code === grpcNotFound) || Promise.reject(error)),
    );
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.connection.close();
  }

  /** Codecs pass plain payloads through, so a signal from a process without one would work, and stay readable for good. */
  private async refuseToSendUnencoded(turnId: string): Promise<void> {
    const queues = this.codecs.length > 0 ? [] : await this.findEncodedQueues();
    const taskQueue = queues.length > 0 ? (await this.describe(turnId))?.taskQueue : undefined;
    if (taskQueue !== undefined && queues.includes(taskQueue)) throw unencoded(taskQueue);
  }

  private handle(turnId: string): ReturnType<Client['workflow']['getHandle']> {
    return this.client.workflow.getHandle(workflowIdOf(turnId));
  }

  /** Gives nothing if there is no such workflow. */
  private async request<Value>(send: () => Promise<Value>, timeoutMs = requestTimeoutMs): Promise<Value | undefined> {
    try {
      return await this.connection.withDeadline(Date.now() + timeoutMs, send);
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return undefined;
      throw explain(this.settings, error);
    }
  }
}

function unencoded(taskQueue: string): CountersignError {
  return new CountersignError(
    'invalid_config',
    `The workers of task queue ${quote(taskQueue)} encode what they send to Temporal, and this process would not, so nothing was sent. ${giveDataConverter}`,
  );
}

async function readIdentity(connection: Connection, settings: Settings['temporal']): Promise<Identity> {
  const { namespace, address } = settings;
  try {
    const { namespaceInfo, config } = await connection.withDeadline(Date.now() + requestTimeoutMs, () =>
      connection.workflowService.describeNamespace({ namespace }),
    );
    const retentionMs = Number(config?.workflowExecutionRetentionTtl?.seconds) * 1000 || Infinity;
    return { id: namespaceInfo?.id ?? '', name: namespace, address, retentionMs };
  } catch (error) {
    throw isGrpcServiceError(error) && error.code === grpcNotFound ? noNamespace(settings) : explain(settings, error);
  }
}

/** Whether this is the workflow of another deployment's turn, which shares the namespace and the id. */
export function isForeign({ isTurn, taskQueue, mark }: Workflow, request: RecordedRequest): boolean {
  return isTurn && (taskQueue !== request.taskQueue || (mark !== undefined && mark !== markOf(request)));
}

/** Whether this is a turn that was started over the wire, and so may be in Temporal before it is in the database. */
export function isWireTurn(workflow: Workflow | undefined): workflow is Workflow {
  return workflow?.isTurn === true && workflow.mark === undefined;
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

function toWorkflow({ status, type, taskQueue, memo }: Run): Workflow {
  return { status: status.name, isTurn: type === workflowType, taskQueue, mark: memo?.[markKey] };
}

function markOf({ conversationId, createdAt }: RecordedRequest): string {
  return hashJson([conversationId, createdAt]);
}

/** The turn's own id, unless it is one that Temporal cannot store. */
function workflowIdOf(turnId: string): string {
  const fits = turnId.isWellFormed() && !turnId.includes('\0') && Buffer.byteLength(turnId) <= maxWorkflowIdBytes;
  return fits ? turnId : `turn_${hashJson(turnId)}`;
}
