import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Client } from 'countersign/client';
import type { Cluster } from './cluster.js';
import { review } from './disputes.js';
import { runErrand } from './errands.js';
import { refusedWrite } from './faults.js';
import { approvers, gates } from './gates.js';
import { inFlight } from './journal.mjs';
import { equipment, resultOf } from './kinds.mjs';
import type { PlannedTurn } from './planned.js';
import { seeded } from './random.js';
import { turnOf, withDelegated } from './workload.js';

const pollMilliseconds = 250;
/** Reading the whole inbox is the driver's costliest poll. */
const inboxMilliseconds = 500;
const maxReviews = 20;
const labelOf = ({ input }: Call): string => input.label ?? input.order;

/** The service and the people around the product. They use its client, and write in the journal before they speak. */
export class People {
  readonly errors: string[] = [];
  private readonly busy = new Set<Promise<unknown>>();
  private readonly seen = new Set<string>();
  /** For each disputed order, how often people have looked at one of its calls. */
  private readonly reviews = new Map<string, number>();
  private isStopped = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly turns: readonly PlannedTurn[],
    private readonly seed: number,
  ) {
    this.begin(() => this.watchInbox());
  }

  /** Whether nothing is going on but the watch on the inbox. */
  get isIdle(): boolean {
    return this.busy.size <= 1;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.busy);
  }

  ask({ id, agent, conversationId, tenant, cancelAfter }: PlannedTurn): void {
    this.begin(async () => {
      const turn = await this.insist(() =>
        this.cluster.client.start({ turnId: id, message: id, agent, conversationId, tenant }),
      );
      if (cancelAfter === undefined) return;
      await sleep(cancelAfter);
      await this.insist(() => turn.cancel().then(() => true));
    });
  }

  runErrand(turn: PlannedTurn): void {
    const random = seeded(this.seed, `errand ${turn.id}`);
    const [say, insist] = [this.say.bind(this), this.insist.bind(this)];
    this.begin(() => runErrand({ turn, cluster: this.cluster, random, say, insist }));
  }

  private async watchInbox(): Promise<void> {
    while (!this.isStopped) {
      const { client } = this.cluster;
      const waiting = await this.insist(() => client.waiting({ limit: 1000 }));
      // These may be held because Temporal was lost. Whoever rejected one is told so, and says it again.
      if (waiting.some(({ status }) => status === 'paused'))
        await this.insist(() => client.release({ by: 'operator' }));
      await this.mendTurns();
      for (const call of waiting.filter(({ status }) => status !== 'paused')) {
        const isDoubt = call.status === 'in-doubt';
        const key = isDoubt || call.question ? `${call.id} ${call.attempts}` : call.id;
        if (!this.seen.has(key)) this.begin(() => (isDoubt ? this.investigate(call) : this.decide(call)));
        this.seen.add(key);
      }
      await sleep(inboxMilliseconds);
    }
  }

  /** Mends what made a turn kill its workers, once the turn has been set aside, and lets it go on. */
  private async mendTurns(): Promise<void> {
    const { client, sql, write } = this.cluster;
    const statement = `select turn_id as id, sequence from countersign.events
      where type = 'turn.held' and facts ->> 'cause' = 'crashes'`;
    const hasPoison = this.turns.some(({ id, story }) => story === 'killing' && !this.seen.has(id));
    for (const { id, sequence } of hasPoison ? await sql(statement).catch(() => []) : []) {
      if (this.seen.has(`${id} ${sequence}`)) continue;
      this.seen.add(`${id} ${sequence}`).add(id);
      write({ type: 'mended', label: id });
      this.begin(() =>
        this.insist(() =>
          client
            .turn(id)
            .retry({ by: 'operator' })
            .then(() => true),
        ),
      );
    }
  }

  private async reviewDispute(call: Call): Promise<void> {
    const label = labelOf(call);
    const reviews = this.reviews.get(label) ?? 0;
    if (call.status === 'awaiting-approval') {
      if (reviews === maxReviews) throw new Error(`People were asked about ${label} ${reviews} times`);
      this.reviews.set(label, reviews + 1);
      this.cluster.write({ type: 'seen', label });
      await this.turns.find(({ id }) => id === label).deployed;
      await review(call, reviews === 0, (verdict, options) => this.say(call, verdict, options));
    }
    // It may come back for a new reason. A list that was read before the decision must first have been dealt with.
    await sleep(2 * inboxMilliseconds);
    this.seen.delete(call.id);
  }

  /** No undo fails here, so one may need a person only if the call that it reverses was cut off. */
  private async reviewUndo(call: Call): Promise<void> {
    if (!call.reason?.includes('cut off')) throw new Error(`${labelOf(call)} is ${call.status}: ${call.reason}`);
    const hasActed = this.cluster.read().some(({ type, key }) => type === 'effect' && key === call.undoes);
    await this.say(call, hasActed ? 'approve' : 'reject', approvers[0]);
  }

  private async rejectRepeat({ id }: Call): Promise<true | undefined> {
    const { outcome, reason } = await this.cluster.client.reject(id, approvers[0]);
    return outcome === 'queued' || /workflow was lost/.test(reason) ? undefined : true;
  }

  private async decide(call: Call): Promise<void> {
    if (call.input.story !== undefined) return this.reviewDispute(call);
    if (call.undoes !== undefined) return this.reviewUndo(call);
    if (turnOf(this.turns, call.input.label).way === 'gateway') {
      // A resend that came after its answer is a second call, which nobody wants.
      const isRepeat = /same tool and input/.test(call.reason) || this.seen.has(call.input.label);
      if (isRepeat) return void (await this.insist(() => this.rejectRepeat(call)));
      this.seen.add(call.input.label);
    }
    const { gate } = withDelegated([turnOf(this.turns, call.input.label)])
      .flatMap(({ steps }) => steps.flat())
      .find(({ label }) => label === call.input.label);
    await sleep(seeded(this.seed, `decide ${call.input.label}`).between(0, 1500));
    await this.forge(call);
    await gates[gate].decide?.((verdict, options) => this.say(call, verdict, options), call);
  }

  /** Where decisions must be signed, some calls are first approved by someone who lacks the key. */
  private async forge(call: Call): Promise<void> {
    const label = labelOf(call);
    const forger = this.cluster.forgers[seeded(this.seed, `forge ${label}`).between(0, 7)];
    if (forger === undefined || call.status !== 'awaiting-approval') return;
    const decision = { ...approvers[0], inputHash: call.inputHash, decisionId: `forged-${randomUUID()}` };
    const outcome = await this.send(forger, 'approve', call, decision);
    this.cluster.write({ type: 'forged', label, outcome });
  }

  /** Says "did not happen" only once the worker that held the claim has died or is seen to have finished. */
  private async investigate(call: Call): Promise<void> {
    const label = labelOf(call);
    const { id: key, attempts: attempt } = call;
    await sleep(seeded(this.seed, `resolve ${label}`).between(0, 2000));
    const statement = `select at, facts ->> 'worker' as worker from countersign.events
      where turn_id = any($1) and call_id = $2 and type = 'call.running' and facts ->> 'attempt' = $3`;
    const [claim] = await this.insist(() =>
      this.cluster.sql(statement, [[call.turnId, call.madeIn], call.id, attempt]).catch(() => {}),
    );
    const holder = Number.parseInt(claim.worker, 10);
    const { happened } = await this.insist(async () => {
      if (await this.wasNotStarted(call)) return {};
      const hasReported = call.tool === 'remote_wire' && (await this.hasReported(call));
      const entries = this.cluster.read();
      const isOver =
        hasReported ||
        entries.some(
          (entry) =>
            entry.pid === holder &&
            (entry.type === 'died' || (entry.type === 'end' && entry.key === key && entry.clock >= claim.at.getTime())),
        );
      this.cluster.files.noteEffects([label]);
      const known = equipment.includes(call.tool) ? label : key;
      const has = (type: string) => this.cluster.read().some((entry) => entry.key === known && entry.type === type);
      if (has('effect')) return { happened: true };
      // An MCP server finishes what it has started.
      if (call.tool === 'remote_wire' && has('start')) return undefined;
      // A caller whose claim has lapsed does not start, so only one that has started can still have an effect.
      if (call.tool === 'outside')
        return inFlight(entries).some((start) => start.key === key) ? undefined : { happened: false };
      return isOver ? { happened: false } : undefined;
    });
    if (happened === undefined) return;
    if (happened)
      return void (await this.say(call, 'resolve', { ...approvers[0], attempt, happened, result: resultOf(label) }));
    this.cluster.write({ type: 'denial', label, key, attempt });
    for (const approver of approvers) await this.say(call, 'resolve', { ...approver, attempt, happened });
  }

  /** A worker that froze between its claim and its tool ends the doubt by itself. The journal has nothing of that. */
  private async wasNotStarted({ id, turnId, attempts }: Call): Promise<boolean> {
    const statement = `select from countersign.events
      where turn_id in ($1, (select turn_id from countersign.calls where id = $2))
        and call_id = $2 and facts ->> 'started' = 'false' and facts ->> 'attempt' = $3`;
    return (await this.cluster.sql(statement, [turnId, id, attempts]).catch(() => [])).length > 0;
  }

  /** A worker writes nothing in the journal about a call to an MCP server, so only its report shows that it is done. */
  private async hasReported({ id, attempts, reason }: Call): Promise<boolean> {
    if (!reason?.includes('stopped responding')) return true;
    const statement = `select from countersign.events
      where call_id = $1 and facts ->> 'late' = 'true' and facts ->> 'attempt' = $2`;
    return (await this.cluster.sql(statement, [id, attempts]).catch(() => [])).length > 0;
  }

  private send(client: Client, verdict: string, { id }: Call, decision: object): Promise<string> {
    return this.insist(async () => {
      const { outcome, reason } = await client[verdict](id, decision);
      return outcome === 'queued' || /workflow was lost/.test(reason) ? undefined : outcome;
    });
  }

  /** Sends a decision until it is judged, and now and then once more, later. */
  private async say(call: Call, verdict: string, options: object): Promise<string> {
    const { client, write } = this.cluster;
    const label = labelOf(call);
    const { at: runAt, editedInput: input = call.input, by, roles, text } = options;
    const { id: key, reason, expiresAt: deadline } = call;
    write({ type: 'decision', label, key, verdict, by, roles, input, text, runAt, reason, deadline });
    const decision = { ...options, decisionId: randomUUID() };
    const send = () => this.send(client, verdict, call, decision);
    const outcome = await send();
    if (verdict === 'reject' && outcome === 'accepted') write({ type: 'rejected', label, key });
    const random = seeded(this.seed, `repeat ${label} ${verdict} ${by}`);
    if (!random.chance(0.3)) return outcome;
    this.begin(async () => {
      await sleep(random.between(0, 3000));
      write({ type: 'repeat', label });
      const again = await send();
      if (again !== outcome) throw new Error(`${verdict} of ${label} was ${outcome}, and ${again} when sent again`);
    });
    return outcome;
  }

  /** Tries until there is an answer. Any error but an outage is the product's fault. */
  async insist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value> {
    while (!this.isStopped) {
      const { state } = this.cluster;
      const wasMoving = state.isMoving;
      const isOutage = ({ code, message }) =>
        ['unreachable', 'busy'].includes(code) ||
        message.includes(refusedWrite) ||
        (code === 'invalid_config' && (wasMoving || state.isMoving));
      const value = await attempt().catch((error) => (isOutage(error) ? undefined : Promise.reject(error)));
      if (value !== undefined) return value;
      await sleep(pollMilliseconds);
    }
    throw new Error('The run is over.');
  }

  private begin(work: () => Promise<unknown>): void {
    const task = work()
      .catch((error) => this.isStopped || this.errors.push(String(error.stack)))
      .finally(() => this.busy.delete(task));
    this.busy.add(task);
  }
}
