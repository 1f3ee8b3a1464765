import type { Agent } from '../core/agent.js';
import type { SignatureKey } from '../core/signature.js';
import type { Database } from '../store/database.js';
import type { Ledger } from '../store/ledger.js';
import type { Transcripts } from '../store/transcripts.js';

/** What a worker gives its activities. */
export interface Services {
  readonly agents: ReadonlyMap<string, Agent>;
  readonly database: Database;
  readonly ledger: Ledger;
  readonly transcripts: Transcripts;
  readonly logger: { warn(message: string, fields?: Record<string, unknown>): void };
  /** Names this worker in the audit log. */
  readonly identity: string;
  readonly trustedKeys: readonly SignatureKey[] | undefined;
  readonly handoverTimeout: number | undefined;
  /** Aborted when a stopping worker's time for draining is up. */
  readonly stopping: AbortSignal;
  /** When Temporal received each `decide` signal of a run, in order. */
  readDecisionTimes(workflowId: string, runId: string): Promise<number[]>;
}
