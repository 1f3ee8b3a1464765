import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker as TemporalWorker } from '@temporalio/worker';
import type { Host } from '../activities/services.js';
import { hashJson } from '../core/base/hash.js';
import { hostSchema, parseOptions } from '../core/base/options.js';
import type { ParsedConfig } from '../core/define/config.js';
import { withSubAgents } from '../core/define/sub-agent.js';
import type { Agent } from '../core/define/types.js';
import { findWorkspace, hostQueueName, type Workspace } from '../core/define/workspace.js';
import type { Database } from '../store/database.js';
import { announceHost } from '../store/fleet/presence.js';
import type { Logger } from './logger.js';
import { tearDownIdle } from './tear-down.js';

export interface HostOptions {
  /** The file that the config came from. No built-in tool may write to it, or to the files that it imports. */
  configFile?: string;
  /** The root of each toolbox that names none. By default, the directory of the process. */
  workingDirectory?: string;
  env?: NodeJS.ProcessEnv;
}

interface Parts {
  config: ParsedConfig;
  database: Database;
  taskQueue: string;
  logger: Logger;
  /** Makes a Temporal worker that runs this worker's activities. */
  createWorker(taskQueue: string): Promise<TemporalWorker>;
}

const maxUpkeepPauseMs = 5000;

/** This machine's part in a fleet: its name, its own task queue, and the workspaces on it. Idle without a toolbox. */
export class LocalHost implements Host {
  readonly id: string;
  readonly timeoutMs: number;
  readonly workingDirectory: string | undefined;
  private readonly startedAt = performance.now();
  private readonly queue: string;
  private readonly workerQueue: string;
  private readonly checked = new WeakSet<Workspace>();
  private readonly serving = new Map<string, Promise<{ worker: TemporalWorker; polling: Promise<void> }>>();
  private readonly entries: string[];
  private ownFiles: Promise<string[]> | undefined;
  private isDraining = false;
  private isTearingDown = false;

  constructor(
    private readonly parts: Parts,
    { configFile, workingDirectory, env = process.env }: HostOptions,
  ) {
    const named = parts.config.host ?? (env.COUNTERSIGN_HOST || undefined);
    this.id =
      named === undefined ? nameMachine() : parseOptions(hostSchema, named, 'COUNTERSIGN_HOST', 'invalid_config');
    this.timeoutMs = parts.config.hostTimeout;
    this.queue = hostQueueName(parts.taskQueue, this.id);
    this.workerQueue = hostQueueName(parts.taskQueue, `${this.id}/${randomUUID()}`);
    this.entries = [configFile, process.argv[1]].flatMap((file) => (file ? resolve(file) : []));
    this.workingDirectory = workingDirectory === undefined ? undefined : resolve(workingDirectory);
  }

  readonly loadDefaultWorkspace = async (): Promise<Workspace> =>
    (await import('../tools/workspace/create-workspace.js')).defaultWorkspace;

  listOwnFiles(): Promise<string[]> {
    this.ownFiles ??= import('./imports.js').then(({ findImports }) =>
      this.entries.flatMap((entry) => findImports(entry).files),
    );
    return this.ownFiles;
  }

  hasBeenUpForTimeout(): boolean {
    return performance.now() - this.startedAt >= this.timeoutMs;
  }

  serve(): Promise<void> {
    return this.poll(this.queue, () => announceHost(this.parts.database, this.queue, this.timeoutMs));
  }

  async serveWorker(): Promise<string> {
    await this.poll(this.workerQueue);
    return this.workerQueue;
  }

  private async poll(queue: string, announce?: () => Promise<void>): Promise<void> {
    if (this.isDraining) return;
    const start = async (): Promise<{ worker: TemporalWorker; polling: Promise<void> }> => {
      await announce?.();
      const worker = await this.parts.createWorker(queue);
      const polling = worker.run().catch((error) => {
        this.serving.delete(queue);
        this.parts.logger.warn("The worker of this host's own queue failed", { error });
      });
      return { worker, polling };
    };
    const serving = this.serving.get(queue) ?? start();
    this.serving.set(queue, serving);
    await serving.catch((error) => {
      this.serving.delete(queue);
      throw error;
    });
  }

  /** Serves and checks the workspaces that the agents have now. A registry may bring more at any time. */
  async adopt(): Promise<void> {
    const warnings = new Set<string>();
    for (const { workspace } of listWorkspaces(this.parts.config.agents)) {
      if (!workspace.isShared) await this.serve();
      if (this.checked.has(workspace)) continue;
      this.checked.add(workspace);
      for (const { message } of await workspace.findWarnings(await this.listOwnFiles(), this.workingDirectory))
        warnings.add(message);
    }
    for (const warning of warnings) this.parts.logger.warn(warning);
  }

  /** Resolves once the signal is aborted and the calls on this host's own queue have ended. */
  async run(draining: AbortSignal): Promise<void> {
    const stopped = new Promise((done) => draining.addEventListener('abort', done));
    const pauseMs = Math.min(maxUpkeepPauseMs, this.timeoutMs / 4);
    while (await sleep(pauseMs, true, { signal: draining }).catch(() => false)) {
      const upkeep = this.doUpkeep(draining).catch((error) =>
        this.parts.logger.warn('The upkeep of workspaces failed', { error }),
      );
      await Promise.race([upkeep, stopped]);
    }
    this.isDraining = true;
    await Promise.all(
      [...this.serving.values()].map(async (serving) => {
        const served = await serving.catch(() => undefined);
        if (served?.worker.getState() === 'RUNNING') served.worker.shutdown();
        await served?.polling;
      }),
    );
  }

  private async doUpkeep(draining: AbortSignal): Promise<void> {
    const { database, logger } = this.parts;
    if (this.serving.has(this.queue)) await announceHost(database, this.queue, this.timeoutMs);
    await this.adopt();
    if (this.isTearingDown) return;
    this.isTearingDown = true;
    // Not awaited: a slow tear-down must not make this host look gone.
    tearDownIdle(database, this.id, listWorkspaces(this.parts.config.agents), draining)
      .catch(
        (error) => draining.aborted || logger.warn('A workspace was not torn down; it will be tried again', { error }),
      )
      .finally(() => {
        this.isTearingDown = false;
      });
  }
}

/** Those of sub-agents too. */
function listWorkspaces(agents: readonly Agent[]): { agent: string; workspace: Workspace }[] {
  return withSubAgents(agents).flatMap(({ name, tools }) => {
    const workspace = findWorkspace(tools);
    return workspace === undefined ? [] : { agent: name, workspace };
  });
}

/** Host names repeat ("localhost"), and so do the machine ids of cloned images. Both at once rarely do. */
function nameMachine(): string {
  try {
    return `${hostname()}-${hashJson(readFileSync('/etc/machine-id', 'utf8')).slice(-8)}`;
  } catch {
    return hostname();
  }
}
