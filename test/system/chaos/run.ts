import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { onCleanup } from '../../support/cleanup.js';
import { checkDelegation, checkDoubts, checkTurn, type Violation } from './check.js';
import { checkErrand } from './check-errands.js';
import { checkLimits, checkObservers, checkPauses, checkQuotas } from './check-fleet.js';
import { type Cluster, type ClusterOptions, type Seat, startCluster } from './cluster.js';
import { planDispute } from './disputes.js';
import { planBait, planErrand } from './errands.js';
import { gatherEvidence } from './evidence.js';
import { aim, faults } from './faults.js';
import { equipment, overQuota } from './kinds.mjs';
import { People } from './people.js';
import type { PlannedTurn } from './planned.js';
import { seeded } from './random.js';
import { stories } from './stories.mjs';
import { tenants } from './tenants.js';
import { type Mix, planTurn, replyTo, targetCall } from './workload.js';

export interface ChaosOptions extends Omit<ClusterOptions, 'reply'>, Mix {
  turns: number;
  faults: number;
  log?(line: string): void;
}

/** With the faults over, a run in which nothing is recorded for this long is stuck. */
const maxSilenceMilliseconds = 90_000;
/** And so is one that never stops recording. */
const maxSettleMilliseconds = 600_000;
const maxOpenTurns = 150;
const maxStuckShown = 5;
const everyday = Object.keys(stories).filter((story) => !stories[story].isPoison && !stories[story].acrossDeploy);
const isOpen = "status in ('pending', 'queued', 'running', 'ending')";

export async function runChaos(options: ChaosOptions) {
  const turns: PlannedTurn[] = [];
  const cluster: Cluster = await startCluster({
    ...options,
    reply: (request) => replyTo(request, turns, cluster),
  });
  const startedAt = Date.now();
  const people = new People(cluster, turns, options.seed);
  try {
    const struck = await inflict(cluster, people, turns, options);
    const violations = [...(await settle(cluster, people)), ...(await check(cluster, people, turns))];
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    const figures = { turns: turns.length, ...struck, ...(await count(cluster)), seconds };
    return { violations, figures, evidence: await gatherEvidence(cluster, violations) };
  } finally {
    await people.stop();
  }
}

/** Each fault comes with its share of the turns, the first of which gives it a call to fall on. */
async function inflict(cluster: Cluster, people: People, turns: PlannedTurn[], options: ChaosOptions) {
  const struck = { faults: 0, 'faults that fell on a running call': 0 };
  const healing: Promise<unknown>[] = [];
  const isFair = (label: string) => turns.find(({ id }) => label.startsWith(`${id}/`)).cancelAfter === undefined;
  const dispute = (story: string, deployed?: Promise<void>) => {
    turns.push(planDispute(turns.length, story, deployed));
    people.ask(turns.at(-1));
    return turns.at(-1).id;
  };
  const bait = (errand: string, kind?: string) => {
    turns.push(planBait(options.seed, turns.length, errand, kind));
    people.runErrand(turns.at(-1));
    return turns.at(-1).steps[0][0].label;
  };
  const [turnsPerErrand, faultsPerDispute] = options.shortTurns ? [12, 4] : [4, 1];
  let errands = 0;
  // Only a kill shows that the claim is missing, and only a pause that pauses do not hold.
  const first = { claim: 'SIGKILL', fleet: 'a pause' }[options.without] ?? '';
  const skipped = Object.keys(faults).findIndex((name) => name.includes(first));
  for (let number = 0; number < options.faults; number++) {
    await waitForRoom(cluster, options);
    const random = seeded(options.seed, `fault ${number}`);
    const name = Object.keys(faults)[number + skipped] ?? random.row(faults);
    const fault = faults[name];
    const begin = (target?: string) => {
      turns.push(planTurn(options, turns.length, target));
      people.ask(turns.at(-1));
      return targetCall(turns.at(-1), target).label;
    };
    const fillShare = () => {
      const share = (options.turns * (number + 1)) / options.faults;
      while (errands < Math.floor(share / turnsPerErrand)) {
        turns.push(planErrand(options.seed, turns.length, errands++));
        people.runErrand(turns.at(-1));
      }
      while (turns.length < share) begin();
    };
    const { seat, callId } = await aim(cluster, fault, isFair, () => {
      const label = begin(fault.target.kind);
      fillShare();
      return label;
    });
    options.log?.(`${number + 1}/${options.faults} ${name}`);
    cluster.write({ type: 'fault', name, worker: seat.worker.pid, callId });
    struck.faults++;
    struck[name] = (struck[name] ?? 0) + 1;
    if (callId !== undefined) struck['faults that fell on a running call']++;
    people.errors.push(...describeEnd(cluster, seat));
    // The deploys have disputes of their own. These meet the other faults.
    if (number >= Object.keys(faults).length && number % faultsPerDispute === 0)
      dispute(everyday[random.between(0, everyday.length - 1)]);
    seat.isTaken = true;
    const from = Date.now();
    const healed = fault
      .strike({ cluster, seat, callId, random, dispute, bait, insist: (attempt) => people.insist(attempt) })
      .catch((error) => people.errors.push(`${name}: ${error.stack}`))
      .finally(() => Object.assign(seat, { isTaken: false }));
    healing.push(healed);
    if (fault.isExclusive) await healed.then(() => cluster.write({ type: 'outage', from }));
  }
  await Promise.all(healing);
  return struck;
}

/** On a slow machine, faults would otherwise outrun the turns, and be over before most of those had begun. */
async function waitForRoom({ sql }: Cluster, { log }: ChaosOptions): Promise<void> {
  const giveUpAt = Date.now() + maxSilenceMilliseconds;
  for (; Date.now() < giveUpAt; await sleep(500)) {
    // A fault may have the database down.
    const [found] = await sql(`select count(*)::int from countersign.turns where ${isOpen}`).catch(() => []);
    if (found?.count < maxOpenTurns) return;
  }
  log?.(`Still ${maxOpenTurns} or more open turns`);
}

async function settle({ sql, client, temporal }: Cluster, people: People): Promise<Violation[]> {
  const connection = await Connection.connect({ address: temporal.address });
  onCleanup(() => connection.close());
  const { workflow } = new Client({ connection });
  const giveUpAt = Date.now() + maxSettleMilliseconds;
  let last = { events: 0, at: Date.now() };
  for (; ; await sleep(500)) {
    const wasIdle = people.isIdle;
    const [{ events, open }] = await sql(`select sum(sequence)::int as events,
      count(*) filter (where ${isOpen})::int + (
        select count(*)::int from countersign.outbox where kind in ('follow-up', 'notification')
      ) + (select count(*)::int from countersign.deliveries where due_at is not null)
      + (select count(*)::int from countersign.hook_cursors where owed > fired) as open from countersign.turns`);
    const waiting = (await client.waiting()).length;
    const { count: running } = await workflow.count("ExecutionStatus = 'Running'");
    if (wasIdle && open + waiting + running === 0) return [];
    if (events !== last.events) last = { events, at: Date.now() };
    if (Date.now() > Math.min(last.at + maxSilenceMilliseconds, giveUpAt)) {
      const detail = `${open} turns are open, ${waiting} calls wait and ${running} workflows run`;
      const stories = await sql(`select id as subject, concat(status, ' in ', conversation_id) as detail
        from countersign.turns where ${isOpen} limit ${maxStuckShown}`);
      const run = { subject: 'the run', detail: wasIdle ? detail : `${detail}; a request has no answer` };
      return [run, ...stories].map(({ subject, detail }) => ({ rule: 'stuck', subject, detail }));
    }
  }
}

function describeEnd({ isPoisoned }: Cluster, { worker }: Seat): string[] {
  return worker.running || isPoisoned(worker) ? [] : [`A worker ended by itself:\n${worker.output}`];
}

async function check(cluster: Cluster, people: People, turns: PlannedTurn[]): Promise<Violation[]> {
  const { sql, read, model, seats, client } = cluster;
  await Promise.all(seats.map(({ changed }) => changed));
  const doubts = await sql(`select doubt.call_id as key, coalesce(parent_turn_id, turns.id) as "turnId",
      (select tool from countersign.calls where id = doubt.call_id),
      substring(claim.facts ->> 'worker' from '^\\d+')::int as holder, doubt.content ->> 'reason' as reason,
      extract(epoch from claim.at)::float8 * 1000 as "claimedAt", extract(epoch from doubt.at)::float8 * 1000 as at
    from countersign.events as doubt join countersign.turns on turns.id = doubt.turn_id
    left join countersign.events as claim on claim.turn_id = doubt.turn_id and claim.call_id = doubt.call_id
      and claim.type = 'call.running' and claim.facts ->> 'attempt' = doubt.facts ->> 'attempt'
    where doubt.type = 'call.in-doubt'`);
  const stored =
    await sql(`select id, status, parent_turn_id as parent, conversation_id, is_follow_up as "isFollowUp", (
      select coalesce(json_agg(json_build_object('number', number, 'message', message) order by number), '[]')
      from countersign.messages where conversation_id = turns.conversation_id and turn_position = turns.position
    ) as messages, (
      select count(*)::int from countersign.calls where turn_id = turns.id and countersign.json_field(record, 'parentId') is not null
    ) as "subActions" from countersign.turns`);
  cluster.files.noteEffects();
  cluster.slack.noteMessages();
  const journal = read();
  const ended = [...seats.flatMap((seat) => describeEnd(cluster, seat)), ...cluster.outside.describeEnds()];
  const submitted = new Map();
  for (const { id } of turns.filter(({ way }) => way === 'submitted')) {
    const { result, editedBy } = (await client.turn(id).describe()).call ?? {};
    // A model is told of an edit in the result, and a service in the call.
    submitted.set(id, editedBy && result?.text ? { ...result, text: `edited: ${result.text}` } : result);
  }
  const messages = stored.flatMap((turn) => turn.messages.map(({ message }) => message));
  const audit = await client.verifyAudit();
  return [
    ...turns.flatMap((turn) => {
      if (turn.errand !== undefined)
        return checkErrand(turn, journal, {
          turns: stored.filter(({ conversation_id }) => conversation_id === turn.id),
          submitted: submitted.get(turn.id),
          doubted: doubts.map(({ key }) => key),
        });
      const own = stored.find(({ id }) => id === turn.id) ?? { messages: [] };
      const children = stored.filter(({ parent }) => parent === turn.id);
      return [
        ...checkTurn(turn, journal, own),
        ...checkDelegation(turn, journal, own, children),
        ...checkObservers(turn, journal, own),
      ];
    }),
    ...checkDoubts(doubts, journal, turns),
    ...checkQuotas(turns, journal, messages),
    ...checkLimits(turns, journal),
    ...checkPauses(journal),
    ...(audit.intact ? [] : [{ rule: 'error', subject: 'the audit log', detail: JSON.stringify(audit) }]),
    ...cluster.slack.faults.map((fault) => ({ rule: 'error', subject: 'Slack', detail: JSON.stringify(fault) })),
    ...model.refusals.map((detail) => ({ rule: 'transcript', subject: 'a model request', detail })),
    ...[...people.errors, ...ended].map((detail) => ({ rule: 'error', subject: 'the run', detail })),
  ];
}

/** How hard the run was. These come partly from the ledger, and no verdict rests on them. */
async function count({ sql, read }: Cluster) {
  const [recorded] = await sql(`select
      count(*) filter (where type = 'call.requested')::int as calls,
      count(*) filter (where type = 'call.suspended' and facts ->> 'subActions' <> '[]')::int as "sub-actions",
      count(*) filter (where type = 'call.suspended' and facts ->> 'agent' is not null)::int as "sub-agents",
      count(*) filter (where type = 'call.in-doubt')::int as doubts,
      count(*) filter (where type = 'call.in-doubt' and isLapse)::int as "doubts after a lapsed lease",
      count(*) filter (where type = 'call.ready' and isLapse)::int as takeovers,
      count(distinct call_id) filter (where facts ->> 'late' = 'true')::int as "late results",
      count(*) filter (where type = 'call.conflict')::int as "late results after a resolution",
      count(*) filter (where type = 'decision.refused' and facts ->> 'decisionId' not like 'forged-%')::int as "decisions refused",
      count(distinct call_id) filter (where facts ->> 'precedents' like '%repeat%')::int as "repeats held",
      count(*) filter (where facts ->> 'code' = 'stale')::int as "stale calls",
      count(*) filter (where type = 'call.edited')::int as edits,
      count(*) filter (where type = 'turn.held' and facts ->> 'cause' = 'crashes')::int as "turns set aside",
      count(*) filter (where type = 'turn.revived')::int as "turns revived",
      count(*) filter (where type = 'call.backgrounded')::int as "calls moved to the background",
      count(*) filter (where type = 'turn.informed')::int as "outcomes in follow-ups",
      count(*) filter (where facts ->> 'withdrawalId' is not null)::int as "calls withdrawn",
      count(*) filter (where type = 'call.called-back')::int as callbacks,
      count(*) filter (where type = 'call.undone')::int as "calls undone",
      count(*) filter (where type = 'call.rejected' and content::text like '%${overQuota}%')::int as "calls over a quota",
      count(*) filter (where type = 'compaction.completed')::int as summaries,
      count(*) filter (where type = 'call.paused')::int as "calls paused or held"
    from countersign.events, lateral (select content ->> 'reason' like '%stopped responding%' as isLapse) as lapse`);
  const written = (type: string) => read().filter((entry) => entry.type === type).length;
  const starts = (isCounted: (start) => boolean) =>
    read().filter((entry) => entry.type === 'start' && isCounted(entry)).length;
  return {
    ...recorded,
    'reads started inline': starts(({ isInline }) => isInline),
    'starts under a wrong clock': starts(({ isSkewed }) => isSkewed),
    ...Object.fromEntries(tenants.map((name) => [`starts for ${name}`, starts(({ tenant }) => tenant === name)])),
    ...Object.fromEntries(equipment.map((name) => [`starts of ${name}`, starts(({ kind }) => kind === name)])),
    'calls that two tenants made alike': written('submitted'),
    'calls settled by a remembered decision': read().filter(({ type, waits }) => type === 'submitted' && !waits).length,
    'calls asked for again after a summary': written('forgot'),
    'calls whose questions were answered': written('heard answers'),
    'forged approvals': written('forged'),
    'messages in Slack': written('posted'),
    'workers killed by a turn': written('poisoned'),
    'answers to outside agents': written('answered'),
    hooks: written('hook'),
    notifications: written('notified'),
    effects: written('effect'),
    decisions: written('decision'),
    'decisions sent again later': written('repeat'),
  };
}
