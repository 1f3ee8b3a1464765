import { z } from 'zod';
import { CountersignError } from '../../core/base/errors.js';
import { idSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { type Duration, durationSchema, formatInstant, type Time, timeSchema } from '../../core/base/time.js';
import { isGatewayConversation } from '../../core/ledger/records/gateway.js';
import { deleteReleasedPrompts } from '../../store/conversations/requests.js';
import { rollUpUsage } from '../../store/conversations/usage.js';
import type { Database } from '../../store/database.js';
import { findGatewayConversations, findOldTurns } from '../../store/retention/gateway-turns.js';
import { inBatches, listMembers, type Member, type Obstacle } from '../../store/retention/members.js';
import {
  type Candidate,
  closeConversations,
  deleteConversations,
  deleteExpiredDecisions,
  deleteTurns,
  findOldConversations,
} from '../../store/retention/prune.js';

export interface PruneOptions {
  /** Deletes the conversations in which nothing has happened for this long. At least a day. */
  olderThan?: Duration;
  /** The same as a time, in place of `olderThan`. */
  before?: Time;
  tenant?: string;
  /** Only counts. */
  dryRun?: boolean;
  by?: string;
  /** Stops after the page of conversations in hand. */
  signal?: AbortSignal;
}

export interface PruneReport {
  before: string;
  dryRun: boolean;
  conversations: number;
  /** With those of sub-agents. */
  turns: number;
  events: number;
  /** How many conversations are old enough and stay, by what is open in them. */
  kept: Record<Obstacle, number>;
}

const minAgeMs = 24 * 3_600_000;
const maxRaces = 10;

const pruneSchema = optionsSchema({
  olderThan: durationSchema
    .pipe(z.number().min(minAgeMs, "must be at least a day ('6m' is six minutes); for less, give before"))
    .optional(),
  before: timeSchema.refine((before) => before <= Date.now(), 'must not be in the future').optional(),
  tenant: idSchema.optional(),
  dryRun: z.boolean().default(false),
  by: idSchema.optional(),
  signal: z.instanceof(AbortSignal).optional(),
}).refine(({ olderThan, before }) => (olderThan === undefined) !== (before === undefined), {
  error: 'give either olderThan or before',
  when: ({ issues }) => issues.length === 0,
});

export async function prune(database: Database, options: PruneOptions): Promise<PruneReport> {
  const {
    olderThan = 0,
    before = Date.now() - olderThan,
    tenant,
    dryRun,
    by,
    signal,
  } = parseOptions(pruneSchema, options, 'prune');
  const kept = { turn: 0, doubt: 0, notification: 0, hook: 0 };
  const report = { before: formatInstant(before), dryRun, conversations: 0, turns: 0, events: 0, kept };
  // The totals outlive the steps that they were made from.
  if (!dryRun) while (await rollUpUsage(database));
  // An earlier run may have been cut short.
  if (!dryRun) await deleteReleasedPrompts(database);
  const count = (members: readonly Member[]): void => {
    report.turns += members.length;
    for (const { sequence } of members) report.events += sequence;
  };
  // A dry run would find these again below.
  const counted = new Set<string>();
  for await (const page of findOldConversations(database, { before, tenant })) {
    if (signal?.aborted) return report;
    const { due, members } = await sift(database, page, before, kept);
    const pruned = dryRun ? due : await remove(database, due, members, by);
    const ids = new Set(pruned.map(({ id }) => id));
    report.conversations += ids.size;
    count(members.filter(({ owner }) => ids.has(owner)));
    for (const id of ids) if (isGatewayConversation(id)) counted.add(id);
  }
  for await (const conversationId of findGatewayConversations(database, { before, tenant })) {
    if (counted.has(conversationId)) continue;
    for await (const turnIds of findOldTurns(database, conversationId, { before })) {
      if (signal?.aborted) return report;
      const members = await listMembers(database, turnIds, 'turn');
      const staying = new Set(members.filter((one) => one.obstacle || isRecent(one, before)).map(({ owner }) => owner));
      // One that has just been retried leaves the rest of its page for the next prune.
      for (const batch of inBatches(members.filter(({ owner }) => !staying.has(owner))))
        if (dryRun || (await deleteAll(database, batch, by))) count(batch);
        else break;
    }
  }
  if (!dryRun) await deleteExpiredDecisions(database, { before, tenant });
  return report;
}

async function sift(
  database: Database,
  page: Candidate[],
  before: number,
  kept: PruneReport['kept'],
): Promise<{ due: Candidate[]; members: Member[] }> {
  const members = await listMembers(
    database,
    page.map(({ id }) => id),
  );
  const recent = new Set<string>();
  const obstacles = new Map<string, Obstacle>();
  for (const member of members) {
    const { owner, obstacle } = member;
    if (isRecent(member, before)) recent.add(owner);
    if (obstacle !== null && obstacles.get(owner) !== 'turn') obstacles.set(owner, obstacle);
  }
  for (const [owner, obstacle] of obstacles) if (!recent.has(owner)) kept[obstacle]++;
  return { due: page.filter(({ id }) => !recent.has(id) && !obstacles.has(id)), members };
}

function isRecent({ lastEventAt }: Member, before: number): boolean {
  return (lastEventAt?.getTime() ?? 0) >= before;
}

/** Gives the conversations that it removed. One that changes meanwhile is left, as it is no longer old. */
async function remove(database: Database, due: Candidate[], members: Member[], by?: string): Promise<Candidate[]> {
  let closed = due.length === 0 ? [] : await closeConversations(database, due);
  let left = members;
  for (let race = 0; race < maxRaces; race++) {
    const owners = new Set(closed.map(({ id }) => id));
    left = left.filter(({ owner }) => owners.has(owner));
    if (await deleteAll(database, left, by)) {
      if (closed.length > 0) await deleteConversations(database, closed);
      return closed;
    }
    const hashes = new Map(left.map(({ id, hash }) => [id, hash]));
    left = (await listMembers(database, [...owners])).filter(({ id }) => hashes.has(id));
    const changed = new Set(left.filter(({ id, hash }) => hashes.get(id) !== hash).map(({ owner }) => owner));
    closed = closed.filter(({ id }) => !changed.has(id));
  }
  throw new CountersignError(
    'busy',
    'Old turns keep changing, as when another prune runs. Try again when it has ended.',
  );
}

async function deleteAll(database: Database, members: Member[], by?: string): Promise<boolean> {
  for (const batch of inBatches(members)) {
    if (!(await deleteTurns(database, batch, by))) return false;
    await deleteReleasedPrompts(database);
  }
  return true;
}
