import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from 'countersign/client';
import type { Cluster } from './cluster.js';
import { approvers, gates } from './gates.js';
import { resultOf } from './kinds.mjs';
import { seeded } from './random.js';
import { type PlannedTurn, withDelegated } from './workload.js';

const pollMilliseconds = 250;

/** The service and the people around the product. They use its client, and write in the journal before they speak. */
export class People {
  readonly errors: string[] = [];
  private readonly busy = new Set<Promise<unknown>>();
  private readonly seen = new Set<string>();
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

  ask({ id, agent, conversationId, cancelAfter }: PlannedTurn): void {
    this.begin(async () => {
      const turn = await this.insist(() =>
        this.cluster.client.start({ turnId: id, message: id, agent, conversationId }),
      );
      if (cancelAfter === undefined) return;
      await sleep(cancelAfter);
      await this.insist(() => turn.cancel().then(() => true));
    });
  }

  private async watchInbox(): Promise<void> {
    while (!this.isStopped) {
      for (const call of await this.insist(() => this.cluster.client.waiting({ limit: 1000 }))) {
        const isDoubt = call.status === 'in-doubt';
        const key = isDoubt ? `${call.id} ${call.attempts}` : call.id;
        if (!this.seen.has(key)) this.begin(() => (isDoubt ? this.investigate(call) : this.decide(call)));
        this.seen.add(key);
      }
      await sleep(pollMilliseconds);
    }
  }

  private async decide(call: Call): Promise<void> {
    const { gate } = withDelegated(this.turns)
      .flatMap(({ steps }) => steps.flat())
      .find(({ label }) => label === call.input.label);
    await sleep(seeded(this.seed, `decide ${call.input.label}`).between(0, 1500));
    await gates[gate].decide?.((verdict, options) => this.say(call, verdict, options), call);
  }

  /** Says "did not happen" only once the worker that held the claim has died or is seen to have finished. */
  private async investigate(call: Call): Promise<void> {
    const { label } = call.input;
    const { attempts: attempt } = call;
    await sleep(seeded(this.seed, `resolve ${label}`).between(0, 2000));
    const statement = `select at, facts ->> 'worker' as worker from countersign.events
      where turn_id = $1 and call_id = $2 and type = 'call.running' and facts ->> 'attempt' = $3`;
    const [claim] = await this.insist(() =>
      this.cluster.sql(statement, [call.turnId, call.id, attempt]).catch(() => {}),
    );
    const holder = Number.parseInt(claim.worker, 10);
    const { happened } = await this.insist(async () => {
      const entries = this.cluster.read();
      if (entries.some((entry) => entry.label === label && entry.type === 'effect')) return { happened: true };
      const isOver = entries.some(
        (entry) =>
          entry.pid === holder &&
          entry.at >= claim.at.getTime() &&
          (entry.type === 'died' || (entry.type === 'end' && entry.label === label)),
      );
      return isOver ? { happened: false } : undefined;
    });
    if (happened) return this.say(call, 'resolve', { ...approvers[0], attempt, happened, result: resultOf(label) });
    this.cluster.write({ type: 'denial', label, attempt });
    for (const approver of approvers) await this.say(call, 'resolve', { ...approver, attempt, happened });
  }

  /** Sends a decision until it is judged, and now and then once more, later. */
  private async say(call: Call, verdict: string, options: object): Promise<void> {
    const { client, write } = this.cluster;
    const { label } = call.input;
    const { at: runAt, editedInput: input = call.input, by, roles } = options;
    write({ type: 'decision', label, verdict, by, roles, input, runAt, deadline: call.expiresAt });
    const decision = { ...options, decisionId: randomUUID() };
    const send = () =>
      this.insist(async () => {
        const { outcome } = await client[verdict](call.id, decision);
        return outcome === 'queued' ? undefined : outcome;
      });
    const outcome = await send();
    const random = seeded(this.seed, `repeat ${label} ${verdict} ${by}`);
    if (!random.chance(0.3)) return;
    this.begin(async () => {
      await sleep(random.between(0, 3000));
      write({ type: 'repeat', label });
      const again = await send();
      if (again !== outcome) throw new Error(`${verdict} of ${label} was ${outcome}, and ${again} when sent again`);
    });
  }

  /** Tries until there is an answer. Any error but an outage is the product's fault. */
  private async insist<Value>(attempt: () => Promise<Value | undefined>): Promise<Value> {
    while (!this.isStopped) {
      const value = await attempt().catch((error) =>
        error.code === 'unreachable' || error.code === 'busy' ? undefined : Promise.reject(error),
      );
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
