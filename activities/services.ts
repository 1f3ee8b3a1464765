import type { Redactor } from '../core/base/redact.js';
import type { SignatureKey } from '../core/base/signature.js';
import type { McpHost } from '../core/define/mcp-host.js';
import type { Agent, Tool } from '../core/define/types.js';
import type { Workspace } from '../core/define/workspace.js';
import type { Database } from '../store/database.js';
import type { Ledger } from '../store/ledger/ledger.js';
import type { Limiter } from './limits/limiter.js';
import type { Observer } from './observer.js';
import type { DeltaLanes } from './turn/delta-batcher.js';
import type { Heartbeats } from './turn/heartbeat.js';
import type { LocalWork } from './turn/local-work.js';
import type { Quarantine } from './turn/quarantine.js';

/** What a worker gives its activities. */
export interface Services {
  readonly agents: ReadonlyMap<string, Agent>;
  readonly mcp: McpHost;
  readonly database: Database;
  readonly ledger: Ledger;
  readonly limiter: Limiter;
  readonly quarantine: Quarantine;
  readonly localWork: LocalWork;
  readonly heartbeats: Heartbeats;
  readonly pagingTool: Tool;
  readonly deltaLanes: DeltaLanes;
  /** For each turn whose hooks are being fired, the last activity in line to fire them. */
  readonly hookQueues: Map<string, Promise<void>>;
  /** Runs work with `Date` set right, should this machine's clock be wrong. */
  readonly clock: { within<Value>(work: () => Promise<Value>): Promise<Value> };
  readonly observer: Observer;
  readonly redactor: Redactor;
  readonly host: Host;
  readonly logger: { warn(message: string, fields?: Record<string, unknown>): void };
  /** Names this worker in the audit log. */
  readonly identity: string;
  readonly trustedKeys: readonly SignatureKey[] | undefined;
  /** While the embedded stack heeds only its owner, the public keys by which the owner is known. */
  findOwnerKeys(): readonly SignatureKey[] | undefined;
  readonly handoverTimeout: number | undefined;
  /** Aborted when the worker is told to stop. */
  readonly draining: AbortSignal;
  /** Aborted when a stopping worker's time for draining is up. */
  readonly stopping: AbortSignal;
  /** Has a turn's workflow look at the ledger. Only a speed-up: it may be lost. */
  wake(turnId: string): void;
  /** When Temporal received each `decide` signal of a run, in order. */
  readDecisionTimes(workflowId: string, runId: string): Promise<number[]>;
  /** Whether a turn's workflow has been sent a decision on one of these calls, and has yet to judge it. */
  hasUnjudgedDecision(turnId: string, callIds: readonly string[]): Promise<boolean>;
}

/** The machine that a worker runs on. */
export interface Host {
  /** The same for all of its workers, and across their restarts. */
  readonly id: string;
  readonly timeoutMs: number;
  /** The worker's config file and entry point. */
  listOwnFiles(): Promise<readonly string[]>;
  /** Where tools work when their toolbox names no root, if not in the directory of the process. */
  readonly workingDirectory?: string;
  hasBeenUpForTimeout(): boolean;
  /** Makes sure that the host's own task queue is polled. */
  serve(): Promise<void>;
  /** Makes sure that a task queue of this worker's alone is polled, and gives its name. */
  serveWorker(): Promise<string>;
  loadDefaultWorkspace(): Promise<Workspace>;
}
