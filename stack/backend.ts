import { withinTime } from '../core/base/deadline.js';
import type { SignatureKey } from '../core/base/signature.js';
import type { Draft, OutboxEntry } from '../core/ledger/draft.js';
import { wakeSignal } from '../core/ledger/records/protocol.js';
import { Feed } from '../store/conversations/feed.js';
import { Database } from '../store/database.js';
import { listEncodedQueues } from '../store/fleet/agents.js';
import { followUp } from '../store/ledger/background.js';
import { findAncestors } from '../store/ledger/family.js';
import { Ledger } from '../store/ledger/ledger.js';
import { removeFromOutbox } from '../store/ledger/outbox.js';
import { checkForLostStart } from '../store/ledger/revive.js';
import { findNextTurn, readTurn } from '../store/ledger/turns.js';
import { reportUndos } from '../store/ledger/undos.js';
import { Watcher } from '../store/ledger/watcher.js';
import { checkSchema } from '../store/migrate.js';
import { sql } from '../store/sql.js';
import { findOwnerKey } from './embedded/owner.js';
import { Home } from './home.js';
import type { Settings } from './settings.js';
import { Workflows } from './workflows.js';

export interface BackendOptions {
  maxConnections: number;
  /** How long to wait for Postgres to come back before an operation fails. */
  patienceMs: number;
  cacheBytes: number;
}

/** A client keeps no turn in memory, and fails soon so that its caller can decide what to do. */
const clientOptions: BackendOptions = { maxConnections: 5, patienceMs: 5000, cacheBytes: 0 };
const closeWaitMs = 2000;

/** Postgres and Temporal, joined: a change committed to the ledger here also sends the wake-ups that it queued. */
export class Backend {
  readonly ledger: Ledger;
  readonly watcher: Watcher;
  readonly feed: Feed;
  readonly home: Home;
  /** Signs each decision that is sent. */
  signingKey: SignatureKey | undefined;
  /** Told of each change that this process commits. */
  onCommit: ((draft: Draft) => void) | undefined;
  private readonly deliveries = new Set<Promise<unknown>>();
  private isSchemaChecked = false;

  private constructor(
    readonly settings: Settings,
    readonly database: Database,
    readonly workflows: Workflows,
    cacheBytes: number,
  ) {
    workflows.findEncodedQueues = () => listEncodedQueues(database, workflows.namespace);
    this.signingKey = findOwnerKey(settings);
    this.watcher = new Watcher(database);
    this.feed = new Feed(database);
    this.home = new Home(database, workflows, settings.embedded);
    this.ledger = new Ledger(database, {
      cacheBytes,
      onCommit: (draft) => {
        this.onCommit?.(draft);
        this.deliverSoon(draft.outbox);
      },
    });
  }

  static async open(settings: Settings, options: Partial<BackendOptions> = {}): Promise<Backend> {
    const { maxConnections, patienceMs, cacheBytes } = { ...clientOptions, ...options };
    const database = new Database({
      url: settings.databaseUrl,
      maxConnections: settings.poolSize ?? maxConnections,
      patienceMs,
    });
    try {
      await database.query(sql`select 1`, { patienceMs: 0 });
      return new Backend(settings, database, await Workflows.connect(settings.temporal), cacheBytes);
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** Checks the schema and the namespace. Not done on connecting: a service may start before the worker that migrates. */
  async ready(): Promise<this> {
    if (!this.isSchemaChecked) await checkSchema(this.database);
    this.isSchemaChecked = true;
    await this.home.check();
    return this;
  }

  /** A workflow that is not running needs no waking: one that starts later reads the ledger first. */
  async deliver(entry: OutboxEntry): Promise<void> {
    if (entry.kind === 'start-turn') await this.startIfPending(entry.turnId);
    else if (entry.kind === 'follow-up') await followUp(this, entry.turnId);
    else for (const turnId of await this.findRecipients(entry)) await this.workflows.signal(turnId, wakeSignal);
    await removeFromOutbox(this.database, entry);
  }

  async close(): Promise<void> {
    await this.watcher.close();
    await withinTime(closeWaitMs, () => Promise.all(this.deliveries)).catch(() => undefined);
    await Promise.all([this.database.close(), this.workflows.close()]);
  }

  private async startIfPending(turnId: string): Promise<void> {
    const stored = await readTurn(this.database, turnId);
    if (stored?.turn.status !== 'pending') return;
    await checkForLostStart(this, stored.request);
    await this.workflows.start(stored.request);
  }

  private async findRecipients({ kind, turnId }: OutboxEntry): Promise<string[]> {
    if (kind === 'report-undos') return reportUndos(this.database, this.ledger, turnId);
    if (kind === 'wake-ancestors') return findAncestors(this.database, turnId);
    // Looked up after the commit, so that a turn which was recorded at the same moment is either found or not blocked.
    const recipient = kind === 'wake-next-turn' ? await findNextTurn(this.database, turnId) : turnId;
    return recipient === undefined ? [] : [recipient];
  }

  private deliverSoon(entries: readonly OutboxEntry[]): void {
    for (const entry of entries.filter(({ kind }) => kind !== 'notification' && kind !== 'report')) {
      // Whatever fails here stays in the outbox for the sweeper.
      const delivery: Promise<unknown> = this.deliver(entry)
        .catch(() => undefined)
        .finally(() => this.deliveries.delete(delivery));
      this.deliveries.add(delivery);
    }
  }
}
