import { randomUUID } from 'node:crypto';
import { type Client, WorkflowExecutionAlreadyStartedError, WorkflowFailedError } from '@temporalio/client';
import { defaultPayloadConverter, type PayloadCodec } from '@temporalio/common';
import { CountersignError, quote } from '../core/base/errors.js';
import { mintId, sha256 } from '../core/base/hash.js';
import { type ToolList, type ToolListRequest, toolListWorkflowType } from '../core/ledger/records/gateway.js';
import {
  callbackSignal,
  decideSignal,
  type RecordedTurn,
  type TurnResult,
  unjudgedQuery,
  workflowType,
} from '../core/ledger/records/protocol.js';
import type { Namespace } from '../store/fleet/namespace.js';
import type { Settings } from './settings.js';
import { isNotFound, requestTimeoutMs, TemporalConnection } from './temporal-connection.js';
import { explain, giveDataConverter, noNamespace } from './temporal-errors.js';
import {
  isForeign,
  markKey,
  markOf,
  type RecordedRequest,
  toWorkflow,
  type Workflow,
  workflowIdOf,
} from './turn-workflow.js';

/** Longer than a worker waits for an MCP server by default, and shorter than an MCP client waits for us. */
const toolListTimeoutMs = 40_000;
const workflowTasks = 1;
const activityTasks = 2;

interface Identity extends Namespace {
  /** How long a closed workflow is kept. */
  retentionMs: number;
}

/** The workflows of turns: starts, signals and describes them. */
export class Workflows {
  /** Keeps anyone else from using up the request id of a signal before it is sent. */
  private readonly salt = randomUUID();

  /** The task queues whose workers encode their payloads. */
  findEncodedQueues: () => Promise<string[]> = async () => [];

  /** @internal Kept from the published types, which the SDK's own would keep from compiling without `skipLibCheck`. */
  readonly temporal: TemporalConnection;

  private constructor(
    temporal: TemporalConnection,
    /** The namespace that answered when `identify` last asked. */
    public identity: Identity,
  ) {
    this.temporal = temporal;
  }

  static async connect(settings: Settings['temporal']): Promise<Workflows> {
    const temporal = await TemporalConnection.open(settings);
    try {
      return new Workflows(temporal, await readIdentity(temporal));
    } catch (error) {
      await temporal.close();
      throw error;
    }
  }

  get namespace(): string {
    return this.temporal.settings.namespace;
  }

  /** @internal */
  get codecs(): PayloadCodec[] {
    return this.temporal.client.options.loadedDataConverter.payloadCodecs;
  }

  async identify(): Promise<Identity> {
    this.identity = await readIdentity(this.temporal);
    return this.identity;
  }

  /**
   * Starts the workflow of a recorded turn, unless it has one. Only a retry may follow a run that has closed. Throws
   * `conflict` if another deployment's turn has the id.
   */
  async start(request: RecordedRequest, { isRetry = false } = {}): Promise<void> {
    const { turnId, taskQueue } = request;
    const argument: RecordedTurn = { $recorded: { turnId } };
    const isNew = await this.temporal.request(() =>
      this.temporal.client.workflow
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
    const handle = await this.temporal.request(() =>
      this.temporal.client.workflow.start(toolListWorkflowType, options),
    );
    try {
      return await this.temporal.request(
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
      (await this.temporal.request(() =>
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
      identity: this.temporal.client.options.identity,
      workflowExecution: { workflowId: workflowIdOf(turnId) },
      requestId: sha256(this.salt + key),
      signalName: name,
      input: { payloads },
    };
    const send = (): Promise<boolean> =>
      this.temporal.connection.workflowService.signalWorkflowExecution(request).then(
        () => true,
        (error) => (isNotFound(error) ? false : Promise.reject(error)),
      );
    return (await this.temporal.request(send)) ?? false;
  }

  async cancel(turnId: string): Promise<boolean> {
    return (await this.temporal.request(() => this.handle(turnId).cancel())) !== undefined;
  }

  async describe(turnId: string): Promise<Workflow | undefined> {
    // No workflow can have an id that the server refuses.
    const description = await this.temporal
      .request(() => this.handle(turnId).describe())
      .catch((error) =>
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
      const description = await this.temporal.request(() =>
        this.temporal.connection.workflowService.describeTaskQueue(queue),
      );
      identities.push(...(description?.pollers ?? []).map(({ identity }) => identity ?? ''));
    }
    return identities;
  }

  /** Only for a workflow that has completed. */
  readResult(turnId: string): Promise<TurnResult | undefined> {
    return this.temporal.request<TurnResult>(() => this.handle(turnId).result());
  }

  /** When each `decide` or `callback` signal of a run reached the server. */
  async readDecisionTimes(workflowId: string, runId: string): Promise<number[]> {
    const history = await this.temporal.request(() =>
      this.temporal.client.workflow.getHandle(workflowId, runId).fetchHistory(),
    );
    return (history?.events ?? [])
      .filter((event) =>
        [decideSignal, callbackSignal].includes(event.workflowExecutionSignaledEventAttributes?.signalName ?? ''),
      )
      .map(({ eventTime }) => Number(eventTime?.seconds) * 1000 + Math.floor((eventTime?.nanos ?? 0) / 1e6));
  }

  /** Needs a live worker. Temporal answers a query only after every signal that it took before it. */
  async hasUnjudgedDecision(turnId: string, callIds: readonly string[]): Promise<boolean> {
    const description = await this.temporal.request(() => this.handle(turnId).describe());
    // A workflow that was terminated still answers queries, but will never judge anything.
    if (description?.status.name !== 'RUNNING') return false;
    // With a signal to deal with, it would have a task or an activity for that. This spares most calls the slower query.
    const { pendingWorkflowTask, pendingActivities } = description.raw;
    const names = (pendingActivities ?? []).map(({ activityType }) => activityType?.name);
    if (!pendingWorkflowTask && names.length > 0 && names.every((name) => name === 'call')) return false;
    return (
      (await this.temporal.request(() => this.handle(turnId).query<boolean, [unknown]>(unjudgedQuery, callIds))) ??
      false
    );
  }

  /** Temporal takes the request at once, and deletes the run's history in the background. */
  async deleteRun(turnId: string, runId: string): Promise<void> {
    const request = { namespace: this.namespace, workflowExecution: { workflowId: workflowIdOf(turnId), runId } };
    await this.temporal.request(() =>
      this.temporal.connection.workflowService
        .deleteWorkflowExecution(request)
        .catch((error) => isNotFound(error) || Promise.reject(error)),
    );
  }

  close(): Promise<void> {
    return this.temporal.close();
  }

  /** Codecs pass plain payloads through, so a signal from a process without one would work, and stay readable for good. */
  private async refuseToSendUnencoded(turnId: string): Promise<void> {
    const queues = this.codecs.length > 0 ? [] : await this.findEncodedQueues();
    const taskQueue = queues.length > 0 ? (await this.describe(turnId))?.taskQueue : undefined;
    if (taskQueue !== undefined && queues.includes(taskQueue)) throw unencoded(taskQueue);
  }

  private handle(turnId: string): ReturnType<Client['workflow']['getHandle']> {
    return this.temporal.client.workflow.getHandle(workflowIdOf(turnId));
  }
}

function unencoded(taskQueue: string): CountersignError {
  return new CountersignError(
    'invalid_config',
    `The workers of task queue ${quote(taskQueue)} encode what they send to Temporal, and this process would not, so nothing was sent. ${giveDataConverter}`,
  );
}

async function readIdentity({ connection, settings }: TemporalConnection): Promise<Identity> {
  const { namespace, address } = settings;
  try {
    const { namespaceInfo, config } = await connection.withDeadline(Date.now() + requestTimeoutMs, () =>
      connection.workflowService.describeNamespace({ namespace }),
    );
    const retentionMs = Number(config?.workflowExecutionRetentionTtl?.seconds) * 1000 || Infinity;
    return { id: namespaceInfo?.id ?? '', name: namespace, address, retentionMs };
  } catch (error) {
    throw isNotFound(error) ? noNamespace(settings) : explain(settings, error);
  }
}
