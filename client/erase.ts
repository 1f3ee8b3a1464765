import { z } from 'zod';
import { CountersignError, notFound, quote } from '../core/errors.js';
import { idSchema, optionsSchema, parseOptions } from '../core/options.js';
import { clearMessages } from '../store/conversation-changes.js';
import { readConversation } from '../store/conversations.js';
import type { Database } from '../store/database.js';
import {
  eraseEventsOfConversation,
  eraseLooseContent,
  eraseRestOfTenant,
  eraseTurns,
  findConversationsOf,
  listForks,
} from '../store/retention/erase.js';
import { inBatches, listMembers, type Member } from '../store/retention/members.js';
import { readTurn } from '../store/turns.js';

export interface EraseOptions {
  by?: string;
  /** Only counts. */
  dryRun?: boolean;
}

export interface EraseReport {
  dryRun: boolean;
  conversations: number;
  /** With those of sub-agents, and without those that were erased already. */
  turns: number;
  /** Of one conversation: its forks, which hold copies of its messages and are not erased with it. */
  forks: string[];
  /** Of a tenant: how many conversations were left because something in them is open, and the first 100. */
  openCount: number;
  open: { conversationId: string; message: string }[];
}

const maxListed = 100;
const maxRaces = 10;

const eraseSchema = optionsSchema({ by: idSchema.optional(), dryRun: z.boolean().default(false) });

export async function eraseConversation(database: Database, id: string, options: EraseOptions): Promise<EraseReport> {
  const { by, dryRun } = parseOptions(eraseSchema, options, 'erase');
  const { origin } = (await readTurn(database, id))?.request ?? {};
  if (origin !== undefined) {
    const message = `Conversation ${quote(id)} is a sub-agent's. Erase ${quote(origin.conversationId)}, which has its task and its result too.`;
    throw new CountersignError('invalid_argument', message);
  }
  const turns = await erase(database, id, { by, dryRun });
  if (turns === undefined) throw notFound('conversation', id);
  if (!dryRun) await eraseEventsOfConversation(database, id);
  return { dryRun, conversations: 1, turns, forks: await listForks(database, id), openCount: 0, open: [] };
}

export async function eraseTenant(database: Database, given: string, options: EraseOptions): Promise<EraseReport> {
  const tenant = parseOptions(idSchema, given, 'The tenant');
  const { by, dryRun } = parseOptions(eraseSchema, options, 'eraseTenant');
  const report: EraseReport = { dryRun, conversations: 0, turns: 0, forks: [], openCount: 0, open: [] };
  for await (const conversationId of findConversationsOf(database, tenant)) {
    try {
      report.turns += (await erase(database, conversationId, { by, dryRun })) ?? 0;
      report.conversations++;
    } catch (error) {
      if (!(error instanceof CountersignError) || error.code !== 'busy') throw error;
      if (report.openCount++ < maxListed) report.open.push({ conversationId, message: error.message });
    }
  }
  if (!dryRun) await eraseRestOfTenant(database, tenant);
  return report;
}

/** Gives the number of turns, or nothing if there is no such conversation. It is safe to repeat after a crash. */
async function erase(database: Database, id: string, { by, dryRun }: EraseOptions): Promise<number | undefined> {
  for (let race = 0; race < maxRaces; race++) {
    const found = await readConversation(database, id);
    if (found === undefined) return undefined;
    const members = await listMembers(database, [id]);
    refuseIfOpen(id, members);
    const unerased = members.filter(({ lastEvent }) => lastEvent !== 'turn.erased');
    if (dryRun) return unerased.length;
    // First, so that no turn can be retried, or be shown a transcript with holes in it.
    const facts = { position: found.last_position };
    const change = {
      type: 'conversation.erased',
      conversationId: id,
      tenant: found.tenant ?? undefined,
      by,
      facts,
    } as const;
    if (!(await clearMessages(database, change, found)) || !(await eraseAll(database, unerased, by))) continue;
    await eraseLooseContent(database, id);
    return unerased.length;
  }
  throw new CountersignError(
    'busy',
    `Conversation ${quote(id)} keeps changing. Stop what writes to it, and erase again.`,
  );
}

async function eraseAll(database: Database, members: Member[], by?: string): Promise<boolean> {
  for (const batch of inBatches(members)) if (!(await eraseTurns(database, batch, by))) return false;
  return true;
}

function refuseIfOpen(conversationId: string, members: Member[]): void {
  const open = members.findLast(({ obstacle }) => obstacle === 'turn' || obstacle === 'doubt');
  if (open === undefined) return;
  const cause =
    open.obstacle === 'turn'
      ? `the open turn ${quote(open.id)}. Wait for it or cancel it`
      : `a call in doubt in turn ${quote(open.id)}, and finding out needs its input. Resolve it`;
  throw new CountersignError('busy', `Conversation ${quote(conversationId)} has ${cause}, and then erase.`);
}
