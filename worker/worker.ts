import { setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import {
  NativeConnection,
  type WorkerOptions as TemporalOptions,
  type Worker as TemporalWorker,
} from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import { Limiter } from '../activities/limits/limiter.js';
import { KeptReplies } from '../activities/step/kept-replies.js';
import type { ModelServices } from '../activities/step/model-turn.js';
import { DeltaLanes } from '../activities/turn/delta-batcher.js';
import { Heartbeats } from '../activities/turn/heartbeat.js';
import { listTools } from '../activities/turn/list-tools.js';
import { LocalWork } from '../activities/turn/local-work.js';
import { createPagingTool } from '../activities/turn/paging-tool.js';
import { Quarantine } from '../activities/turn/quarantine.js';
import { withinTime } from '../core/base/deadline.js';
import { shareAnswer } from '../core/base/shared-answer.js';
import { publicKeySchema } from '../core/base/signature.js';
import { type Config, type ParsedConfig, parseConfig } from '../core/define/config.js';
import { withSubAgents } from '../core/define/sub-agent.js';
import { isEditorQueue } from '../core/ledger/records/editor-queue.js';
import type { ToolListRequest } from '../core/ledger/records/gateway.js';
import { wakeSignal } from '../core/ledger/records/protocol.js';
import { Backend } from '../stack/backend.js';
import { checkOptionNames } from '../stack/check-options.js';
import { readPostgresClock, readTemporalClock } from '../stack/clocks.js';
import { findOwnerKeys } from '../stack/embedded/owner.js';
import { resolveSettings, type SettingsOptions } from '../stack/settings.js';
import { Transcripts } from '../store/conversations/transcripts.js';
import { publishAgents } from '../store/fleet/agents.js';
import { announceWorker } from '../store/fleet/presence.js';
import { filterBusyConversations, filterOpenTurns } from '../store/ledger/turns.js';
import { migrate } from '../store/migrate.js';
import { WorkerClock } from './clock.js';
import { describeAgents } from './describe-agents.js';
import { checkHealth, type Health } from './health.js';
import { type HostOptions, LocalHost } from './host.js';
import { describeIdleLimits } from './idle-limits.js';
import { sweepLeftReports } from './left-reports.js';
import { WorkerLogger } from './logger.js';
import { lazyMcpHost, leftOutReporter } from './mcp.js';
import { createNotifier, lastSendsMs } from './notifications/notifier.js';
import { Telemetry } from './observability/telemetry.js';
import { sweepOwedHooks } from './owed-hooks.js';
import { createWorkerRedactor } from './secrets.js';
import { mintIdentity, watchForOtherWorkers } from './shared-queue.js';
import { refuseWhileStray } from './stray.js';
import { reportStrayErrors } from './stray-errors.js';
import { Sweeper } from './sweeper.js';
import { UntimedWorker } from './untimed-worker.js';
import { readWorkflowBundle } from './workflow-bundle.js';

/** Each setting that is left out is read from the environment. */
export type WorkerOptions = SettingsOptions & HostOptions;

export interface Worker {
  readonly taskQueue: string;
  /** Resolves when the worker has stopped, and rejects if it failed. */
  run(): Promise<void>;
  /** Takes no more work, lets running calls finish for up to the config's `drainTimeout`, and closes. */
  stop(): Promise<void>;
  /** For your readiness check. It never throws. */
  health(): Promise<Health>;
  /** In Prometheus's text format. It never throws. */
  metrics(): Promise<string>;
}

type Tell = (warning: string) => void;

const mebibyte = 1024 * 1024;
/** A result that is in memory is worth any wait for Postgres: giving up would put its call in doubt. */
const databasePatienceMs = 7 * 24 * 3_600_000;
/** After draining, aborted calls get this long to stop and to be recorded. */
const abortTimeoutMs = 5000;

const failureConverterPath = fileURLToPath(new URL('failure-converter.cjs', import.meta.url));

/** Starts a worker in this process. It installs no signal handlers: call `stop` from your own. */
export function createWorker(config: Config, options: WorkerOptions = {}): Promise<Worker> {
  return openWorker(config, options);
}

/** `tell` gets those of the log's warnings that the person who talks to the agent should see. */
export async function openWorker(config: Config, options: WorkerOptions, tell?: Tell): Promise<Worker> {
  const parsed = parseConfig(config);
  checkOptionNames('createWorker', options, { configFile: true, workingDirectory: true });
  const settings = await resolveSettings(options);
  const logger = new WorkerLogger(createWorkerRedactor(parsed, settings, options.env), options.env);
  const backend = await Backend.open(settings, {
    maxConnections: 10,
    patienceMs: databasePatienceMs,
    cacheBytes: 64 * mebibyte,
  });
  let connection: NativeConnection | undefined;
  try {
    await backend.home.checkBeforeMigrating();
    if (parsed.migrate) await migrate(backend.database);
    await backend.ready();
    await backend.home.settle();
    connection = await NativeConnection.connect(settings.temporal.connectionOptions);
    return await startWorker(parsed, options, backend, connection, logger, tell);
  } catch (error) {
    await Promise.all([backend.close(), connection?.close()]);
    throw error;
  }
}

async function startWorker(
  config: ParsedConfig,
  options: WorkerOptions,
  backend: Backend,
  connection: NativeConnection,
  logger: WorkerLogger,
  tell: Tell | undefined,
): Promise<Worker> {
  const { database, ledger, workflows, settings } = backend;
  const { taskQueue } = settings;
  const identity = mintIdentity();
  const hasCodec = workflows.codecs.length > 0;
  const [draining, stopping] = [new AbortController(), new AbortController()];
  setMaxListeners(0, draining.signal, stopping.signal);
  const createWorker = (queue: string, more?: Partial<TemporalOptions>): Promise<TemporalWorker> =>
    UntimedWorker.create({
      connection,
      identity,
      taskQueue: queue,
      namespace: workflows.namespace,
      dataConverter: hasCodec ? { payloadCodecs: workflows.codecs, failureConverterPath } : undefined,
      activities: { ...createActivities(services), listTools: (asked: ToolListRequest) => listTools(services, asked) },
      interceptors: { activity: [refuseWhileStray(backend.home)] },
      maxConcurrentActivityTaskExecutions: config.concurrency,
      maxHeartbeatThrottleInterval: '2 seconds',
      shutdownGraceTime: config.drainTimeout,
      ...more,
    });
  const host = new LocalHost({ config, database, taskQueue, logger, createWorker }, options);
  const mcp = lazyMcpHost(logger, (ids) => filterBusyConversations(database, ids));
  const { redactor } = logger;
  const telemetry = new Telemetry(config, database, redactor, logger);
  const clock = new WorkerClock(
    { postgres: () => readPostgresClock(database), temporal: () => readTemporalClock(connection, workflows.namespace) },
    logger,
  );
  ledger.now = clock.now;
  database.onRefusal = (error) =>
    logger.warn('Postgres refused a statement. It is being sent again, and no result is given up.', { error });
  const services: ModelServices = {
    clock,
    quarantine: new Quarantine(database, identity),
    localWork: new LocalWork(config.concurrency),
    heartbeats: new Heartbeats((turnIds) => filterOpenTurns(database, workflows.namespace, turnIds)),
    replies: new KeptReplies(),
    pagingTool: createPagingTool(database),
    deltaLanes: new DeltaLanes(database),
    hookQueues: new Map(),
    host,
    mcp,
    redactor,
    observer: telemetry,
    agents: new Map(config.agents.map((agent) => [agent.name, agent])),
    database,
    ledger,
    limiter: new Limiter(config.limits, { database, ledger, logger }),
    transcripts: new Transcripts(database, 256 * mebibyte),
    logger,
    reportLeftOut: leftOutReporter((warning) => {
      logger.warn(warning);
      tell?.(redactor.text(warning));
    }),
    identity,
    handoverTimeout: config.handoverTimeout,
    trustedKeys: config.trustedKeys?.map((text) => publicKeySchema.parse(text)),
    findOwnerKeys: () => findOwnerKeys(settings, options.env),
    draining: draining.signal,
    stopping: stopping.signal,
    wake: (turnId) => void workflows.signal(turnId, wakeSignal).catch(() => undefined),
    readDecisionTimes: (workflowId, runId) => workflows.readDecisionTimes(workflowId, runId),
    hasUnjudgedDecision: (turnId, callIds) => workflows.hasUnjudgedDecision(turnId, callIds),
  };
  const notifier = await createNotifier(
    config,
    { namespace: workflows.namespace, taskQueue },
    { database, redactor, logger, onAttempt: (receiver, outcome) => telemetry.metrics.countSend(receiver, outcome) },
    options.env,
  );
  backend.onCommit = (draft) => {
    services.transcripts.observe(draft);
    notifier.observe(draft);
    telemetry.observeCommit(draft);
  };
  const allAgents = withSubAgents(config.agents);
  const worker = await createWorker(taskQueue, {
    workflowBundle: await readWorkflowBundle({
      areStepsAlone: allAgents.every(({ inlineReads }) => inlineReads === undefined),
    }),
    // A parked turn holds no content, but its sandbox costs memory. One that is evicted is replayed when it wakes,
    // so there is room for every turn that has an activity running.
    maxCachedWorkflows: Math.max(200, config.concurrency),
    stickyQueueScheduleToStartTimeout: '2 seconds',
  });
  // Nobody else is to be offered the agent of someone's editor, and each session would leave a row behind.
  if (!isEditorQueue(taskQueue)) {
    await publishAgents(database, workflows.namespace, taskQueue, describeAgents(config.agents, taskQueue), {
      hasCodec,
      trustedKeys: config.trustedKeys,
    });
  }
  await announceWorker(database, workflows.namespace, taskQueue, identity);
  await host.adopt();
  await clock.check();
  for (const warning of describeIdleLimits(config)) logger.warn(warning);

  const agents = allAgents.map(({ name }) => name);
  const strayErrors = reportStrayErrors(logger);
  const sweeping = Promise.all([
    new Sweeper(backend, identity, logger).run(draining.signal),
    watchForOtherWorkers(workflows, taskQueue, logger, draining.signal),
    sweepOwedHooks(services, taskQueue, draining.signal),
    sweepLeftReports(services, taskQueue, draining.signal),
    services.limiter.run({ namespace: workflows.namespace, taskQueue, agents }, stopping.signal),
  ]);
  const notifying = notifier.run(stopping.signal);
  const polling = Promise.all([worker.run().then(() => services.localWork.ended()), host.run(draining.signal)]);
  const stopRequested = new Promise((resolve) => draining.signal.addEventListener('abort', resolve));
  const stopped = (async (): Promise<void> => {
    try {
      await Promise.race([polling, stopRequested]);
      if (worker.getState() === 'RUNNING') worker.shutdown();
      await waitAtMost(config.drainTimeout, polling);
      stopping.abort();
      await waitAtMost(abortTimeoutMs, polling);
    } finally {
      draining.abort();
      stopping.abort();
      await Promise.all([waitAtMost(1000, sweeping), waitAtMost(lastSendsMs + 1000, notifying), mcp.close()]);
      await backend.close();
      // With Temporal down, polling may never end, and its connection cannot close before it does.
      await waitAtMost(
        1000,
        polling.finally(() => connection.close()),
      );
    }
  })();
  // A host that never calls `run` still hears of a failure.
  stopped
    .catch((error) => logger.warn('The worker failed', { error }))
    .finally(() => {
      strayErrors.stop();
      logger.close();
    });
  return {
    taskQueue,
    run: () => stopped,
    health: shareAnswer(() => checkHealth(backend, draining.signal)),
    metrics: () => telemetry.metrics.scrape(),
    stop() {
      draining.abort();
      return stopped;
    },
  };
}

function waitAtMost(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  return withinTime(milliseconds, () => work).catch(() => undefined);
}
