import assert from 'node:assert/strict';
import { asyncLocalStorage } from '@temporalio/activity';
import { vi } from 'vitest';
import { type Meaning, Referee, tick } from './referee.js';
import { fromNow, Shop, schemas } from './shop.js';
import { SimulatedLedger, secret } from './simulated-ledger.js';

const pick = <Item>(items: Item[], index: number): Item | undefined => items[index % items.length];
const statusesByVerdict = {
  approve: /approval/,
  reject: /approval|scheduled|paused|ready/,
  reschedule: /approval|scheduled/,
  resolve: /doubt/,
};
const success = { type: 'text', text: secret } as const;

/**
 * Plays the workflow, the model, the people and the tools around the real rules, and around the activities' own code
 * for parsing a call, ruling on it, checking it again and judging a decision. Each move is a method.
 */
export class Simulation {
  readonly ledger: SimulatedLedger;
  readonly referees: Referee[] = [];
  /** The attempts whose processes live, whether or not the ledger has given up on them. */
  readonly attempts: { referee: Referee; number: number; effect: string; hasActed?: boolean }[] = [];
  /** The calls that were answered as already pending, and those that the model has withdrawn. */
  readonly askedAgain = new Set<string>();
  readonly withdrawn = new Set<string>();
  private readonly shop: Shop;
  /** For each call: the schema under which it was written, and the hash that people first saw. */
  private readonly asked = new Map<Referee, { schema: string; firstHash: string }>();
  private readonly sent = [];
  private active;
  private lastId: string | undefined;
  private readonly pagingTool;
  private isPaused = false;
  private isCancelled = false;

  constructor(
    private readonly product,
    private readonly story,
  ) {
    this.pagingTool = product.createPagingTool();
    vi.setSystemTime(Date.UTC(2030, 0, 1));
    this.ledger = new SimulatedLedger(product);
    this.shop = new Shop(product, story.deployment);
    this.ledger.update((draft) => product.admitTurn(draft, false));
  }

  /** Does one of the things that the plan says are due, and returns whether there was one. */
  async work({ index, finding }): Promise<boolean> {
    const { ledger } = this;
    const now = Date.now();
    // A running call's activity only waits, until `finish` or `crash`.
    const due = ledger
      .plan()
      .tasks.filter(({ at = 0, callId }) => at <= now && this.call(callId)?.status !== 'running');
    const task = pick(due, index);
    const referee = this.referees.find(({ id }) => id === task?.callId);
    if (task === undefined) return false;
    if (task.kind === 'deadlines') ledger.update((draft) => this.product.applyDeadlines(draft, now), task.turnId);
    else if (task.kind === 'step' && task.turnId !== 'turn')
      ledger.update((draft) => this.product.admitTurn(draft, false), task.turnId);
    else if (task.kind === 'step') await this.step(task.step);
    else if (this.call(referee.id).status === 'in-doubt') this.reconcile(referee, finding === 'truth');
    else await this.claim(referee);
    return true;
  }

  approve({ hash, at, ...move }) {
    return this.decide('approve', move, (referee) => ({
      inputHash: { current: this.call(referee.id).inputHash, first: this.asked.get(referee).firstHash }[hash],
      at: fromNow(at),
    }));
  }

  /** An editor starts from one of the two inputs that a call shows, and writes amounts as the model did. */
  edit({ change, from, dollars, at, ...move }) {
    return this.decide('approve', move, (referee) => {
      const { input, givenInput = input, inputHash } = this.call(referee.id);
      const { field, write } = schemas[this.asked.get(referee).schema];
      const isOfAmount = change !== 'memo' && referee.meaning.tool === 'refund';
      const cents = isOfAmount ? dollars * 100 : referee.meaning.cents;
      const changed = isOfAmount ? { [change === 'amount' ? field : 'ammount']: write(cents) } : { memo: 'Corrected' };
      const editedInput = { ...{ input, givenInput }[from], ...changed };
      const meaning = { ...referee.meaning, cents, written: { ...referee.meaning.written, ...changed } };
      const isChange = isOfAmount ? cents !== referee.meaning.cents : referee.meaning.written.memo !== changed.memo;
      const editedFrom = from === 'givenInput' ? from : undefined;
      return { inputHash, editedInput, editedFrom, at: fromNow(at), meaning: isChange ? meaning : undefined };
    });
  }

  reject(move) {
    return this.decide('reject', move, () => ({}));
  }

  reschedule(move) {
    return this.decide('reschedule', move, () => ({ at: fromNow(move.at) }));
  }

  resolve({ isHasty, isStale, ...move }) {
    return this.decide('resolve', move, (referee) => {
      if (!referee.hasActed && this.canAct(referee) && !isHasty) return undefined;
      const overrule = referee.hasActed || undefined;
      return { happened: referee.hasActed, overrule, attempt: Math.max(referee.starts - (isStale ? 1 : 0), 0) };
    });
  }

  async resend({ index }) {
    const { received, receipt } = pick(this.sent, index) ?? {};
    if (received === undefined) return;
    const events = this.ledger.events.length;
    assert.deepEqual(await this.judge(received), receipt);
    assert.equal(this.ledger.events.length, events, 'a decision that was sent again changed something');
  }

  /** The model takes back one of the calls that it was told are pending, wherever that call has got to since. */
  withdraw({ index }) {
    const referee = pick(
      this.referees.filter(({ id }) => this.ledger.turnOf(id) !== 'turn'),
      index,
    );
    if (referee === undefined) return;
    const wasOpen = this.resultOf(referee) === undefined;
    const withdrawal = this.change(referee, (draft) => this.product.withdrawPending(draft, referee.id, 'withdrawal'));
    if (wasOpen && withdrawal !== 'too-late') this.withdrawn.add(referee.id);
    this.ledger.withdrawals.add(`${withdrawal}${this.call(referee.id).approvals.length > 0 ? ' after approval' : ''}`);
    referee.withdrawn(withdrawal);
  }

  deploy({ type: _type, ...change }) {
    this.shop.deploy(change);
  }

  disturb({ how }) {
    if (how === 'change') this.shop.target++;
    else this.shop.downUntil = fromNow(1);
  }

  wait({ ticks }) {
    vi.setSystemTime(fromNow(ticks));
  }

  finish({ index, outcome: wanted, hasActed }) {
    const attempt = pick(this.attempts, index);
    if (attempt === undefined) return;
    this.attempts.splice(this.attempts.indexOf(attempt), 1);
    const { referee, number, effect } = attempt;
    // A shop that has paid does not go on to refuse.
    const outcome = attempt.hasActed && /threw|declined/.test(wanted) ? 'returned' : wanted;
    const isKnown = /returned|threw|declined/.test(outcome);
    referee.hasActed ||= outcome === 'returned' || (!isKnown && hasActed);
    if (isKnown && number === referee.starts) referee.settled();
    else this.lose(attempt);
    const retry = effect === 'idempotent' ? { attempts: 3, delay: tick, maxDelay: 4 * tick } : undefined;
    const ended = this.describe(outcome, effect);
    this.change(referee, (draft) => this.product.finishAttempt(draft, referee.id, number, ended, retry));
  }

  crash({ index, hasActed, isFrozen }) {
    const attempt = pick(this.attempts, index);
    if (attempt === undefined) return;
    if (!isFrozen) this.attempts.splice(this.attempts.indexOf(attempt), 1);
    const { referee, number } = attempt;
    attempt.hasActed ||= hasActed;
    referee.hasActed ||= hasActed;
    this.lose(attempt);
    this.change(referee, (draft) => this.product.finishAttempt(draft, referee.id, number, this.product.lapsedLease));
  }

  pause() {
    this.isPaused = true;
  }

  resume() {
    this.isPaused = false;
    for (const referee of this.referees) this.change(referee, (draft) => this.product.resumeCall(draft, referee.id));
  }

  cancel() {
    this.isCancelled = true;
    const ending = { status: 'cancelled', code: 'cancelled' };
    for (const turnId of this.ledger.turns.keys())
      this.ledger.update((draft) => this.product.endTurn(draft, ending, 'requester'), turnId);
  }

  call(id: string) {
    return this.ledger.turns.get(this.ledger.turnOf(id))?.calls.get(id);
  }

  /** What the model has been told of a call. */
  resultOf({ id }: Referee) {
    const told = [...this.ledger.messages.values()].find(({ callId }) => callId === id)?.result;
    return told?.code === 'pending' ? this.ledger.outcomes.get(id)?.result : told;
  }

  private change({ id }: Referee, change) {
    return this.ledger.update(change, this.ledger.turnOf(id));
  }

  private async step(number: number): Promise<void> {
    const { product, shop } = this;
    const meanings = (this.story.replies[number - 1] ?? []).map((wish) => this.think(wish));
    const first = this.referees.length + this.askedAgain.size;
    const made = meanings.map(({ tool, written }, at) => ({ id: `call ${first + at}`, name: tool, input: written }));
    // The follow-ups come after this turn, so every call that has moved is still pending to its model.
    const pending = this.referees
      .map(({ id }) => this.call(id))
      .filter(({ id, madeIn }) => madeIn && !this.withdrawn.has(id));
    const calls = product.reconcileWithPending(await product.prepareCalls(await this.enterTurn('turn'), made), pending);
    for (const [position, { id, content, error }] of calls.entries()) {
      const last = this.referees.find((other) => other.id === this.lastId && !this.call(other.id)?.madeIn);
      this.lastId = id;
      if (error?.code === 'pending') {
        this.askedAgain.add(id);
        continue;
      }
      const referee = new Referee(id, meanings[position], this.referees, last);
      this.referees.push(referee);
      this.asked.set(referee, { schema: shop.deployment.schema, firstHash: content.inputHash });
    }
    const events = this.ledger.events.length;
    const end = calls.length > 0 ? { finish: 'calls' } : { finish: 'stop', ending: { status: 'completed' } };
    const step = { parts: [], usage: product.noUsage, calls, onWait: this.story.inBackground && 'background', ...end };
    this.ledger.update((draft) => product.recordStep(draft, step));
    this.reportRulings(events);
  }

  /** The model knows what it asked for and what it was told, and writes for the schema that it is shown now. */
  private think({ type, order, dollars, index }): Meaning {
    const { field, write } = this.shop.schema;
    const ended = (isWanted: (code: string) => boolean) =>
      this.referees.findLast((referee) => isWanted(this.resultOf(referee)?.code));
    const earlier = {
      repeat: () => pick(this.referees, index),
      retry: () => ended((code) => code !== undefined && code !== 'rejected'),
      argue: () => ended((code) => code === 'rejected'),
    }[type]?.();
    const wanted = earlier?.meaning ?? { tool: type === 'look up' ? 'look_up' : 'refund', order, cents: dollars * 100 };
    const written = { order: wanted.order, memo: wanted.written?.memo ?? secret };
    if (wanted.tool === 'look_up') return { ...wanted, cents: undefined, written };
    return { ...wanted, written: { ...written, [field]: write(wanted.cents) } };
  }

  private async claim(referee: Referee): Promise<void> {
    const { product, shop } = this;
    const { id } = referee;
    const turnId = this.ledger.turnOf(id);
    const active = await this.enterTurn(turnId);
    const checks = await product.checkAgain(
      active,
      product.findTool(active.tools, referee.meaning.tool),
      this.call(id),
    );
    const events = this.ledger.events.length;
    const number = this.change(referee, (draft) => {
      if (!product.passesGate(draft, id, checks)) return undefined;
      const pause = { by: 'operator', reason: secret };
      return this.isPaused ? product.pauseCall(draft, id, pause) : product.claimCall(draft, id, 'worker');
    });
    this.reportRulings(events);
    if (number === undefined) return;
    assert(!this.isCancelled, 'a call started in a cancelled turn');
    assert.equal(this.resultOf(referee), undefined, 'a call started after its result');
    const open = this.referees
      .slice(0, this.referees.indexOf(referee) + 1)
      .filter((other) => !this.resultOf(other) && this.ledger.turnOf(other.id) === turnId);
    const isParallel = ({ meaning }: Referee) => meaning.tool === 'look_up' || shop.deployment.parallel;
    assert(open.length === 1 || open.every(isParallel), 'a call overtook a barrier');

    const { input } = this.call(id);
    const effect = this.effectOf(referee);
    const cents = referee.meaning.tool === 'refund' ? shop.schema.pay(input) : undefined;
    const { repeatable } = shop.deployment;
    referee.started({ order: input.order, cents, effect, repeatable, target: shop.target }, Date.now());
    this.attempts.push({ referee, number, effect });
  }

  private describe(outcome: string, effect: string) {
    const { toFailure, ToolError, OutcomeUnknown } = this.product;
    if (outcome === 'returned') return { kind: 'returned', result: success };
    if (outcome === 'timeout') return { kind: 'unknown', cause: 'timeout', reason: 'it timed out' };
    const cause = Object.assign(new Error('other side closed'), { code: 'UND_ERR_SOCKET' });
    const error = {
      threw: new Error(secret),
      declined: new ToolError('denied', secret),
      unknown: new OutcomeUnknown(secret),
      lost: new TypeError('fetch failed', { cause }),
    }[outcome];
    return toFailure(error, {}, effect);
  }

  /** Only the first news of a lost attempt raises a doubt. */
  private lose({ referee, number, effect }): void {
    const isCurrent = number === referee.starts && this.call(referee.id).status === 'running';
    if (isCurrent && effect === 'mutating') referee.lost();
  }

  private reconcile(referee: Referee, looks: boolean): void {
    let finding = { askAgain: true };
    if (looks && referee.hasActed) finding = { happened: true, result: success };
    else if (looks && !this.canAct(referee)) finding = { happened: false };
    if (finding.happened === false) referee.cleared();
    if (finding.happened) referee.settled();
    this.change(referee, (draft) =>
      this.product.applyFinding(draft, referee.id, finding, this.story.tellModel === true),
    );
  }

  /** Mostly about a call that the verdict suits, and otherwise about any. */
  private async decide(verdict: string, { index, by, roles, age = 0 }, describe: (referee: Referee) => object) {
    const suited = this.referees.filter(({ id }) => statusesByVerdict[verdict].test(this.call(id).status));
    const referee = pick(suited, index) ?? pick(this.referees, index);
    const described = referee && describe(referee);
    if (described === undefined) return;
    const { meaning, ...terms } = described;
    const given = { verdict, callId: referee.id, by, roles, ...terms };
    const value = JSON.parse(JSON.stringify({ ...given, at: given.at && new Date(given.at) }));
    // Decisions are judged in the order in which they were sent.
    const sentAt = Math.max(Date.now() - age * tick, this.sent.at(-1)?.received.receivedAt ?? 0);
    const received = { decisionId: `decision ${this.sent.length}`, value, ordinal: 0, receivedAt: sentAt };
    const [before, events] = [this.call(referee.id), this.ledger.events.length];
    const target = before.preview && Number(before.preview.fingerprint);
    const shown = { inputHash: before.inputHash, reason: before.approval?.reason, target };
    const isUnclaimed = referee.starts === 0 && this.resultOf(referee) === undefined;
    const receipt = await this.judge(received);
    this.sent.push({ received, receipt });
    const event = this.ledger.events[events];
    assert.deepEqual([event.type, event.by], [`decision.${receipt.outcome}`, by], 'a decision is off the record');
    if (receipt.outcome === 'refused') {
      assert(verdict !== 'reject' || !isUnclaimed || /expired/.test(receipt.reason), 'a no came in time, in vain');
      return assert.equal(this.call(referee.id), before, 'a refusal changed the call');
    }

    const word = referee.accepted(given, sentAt, shown);
    // An edit of a call that has gone stale ends the call as it was.
    if (meaning && this.resultOf(referee)?.code === 'stale') return;
    if (meaning) referee.edited(meaning, word);
    this.reportRulings(events);
    if (!/does not count as an approval/.test(receipt.reason)) referee.heard(word);
    // The editor's time still holds, as if they had moved the call.
    else if (word.at !== undefined) referee.heard({ ...word, verdict: 'reschedule' });
    referee.isMisreported ||= given.happened === false && this.canAct(referee);
  }

  private async judge(received) {
    const receipts = [];
    await asyncLocalStorage.run({ info: {} }, () =>
      this.product.judgeDecisions(
        this.services,
        { turnId: this.ledger.turnOf(received.value.callId) },
        [received],
        receipts,
      ),
    );
    return receipts[0];
  }

  /** Tells the referees what the policies said in the rulings that were committed after this many events. */
  private reportRulings(events: number): void {
    for (const { type, callId } of this.ledger.events.slice(events)) {
      const referee = type === 'call.ruled' && this.referees.find(({ id }) => id === callId);
      if (referee) referee.ruled(this.shop.opinions.get(callId), this.effectOf(referee), Date.now());
    }
  }

  private async enterTurn(turnId: string) {
    if (this.active?.agent !== this.shop.agent || this.active.key.turnId !== turnId)
      this.active = await this.product.enterTurn(this.services, { turnId }, this.ledger.turns.get(turnId));
    return this.active;
  }

  /** All the turns are one family, so the database has no other calls, and no remembered decisions. */
  private async query(statement) {
    const { text, values } = statement.compile();
    if (!text.includes('select record, input from')) return [];
    const others = this.referees.filter(({ id }) => this.ledger.turnOf(id) !== values.at(-1));
    return others.flatMap(({ id }) => this.call(id) ?? []).map(({ input, ...record }) => ({ record, input }));
  }

  private get services() {
    const { ledger } = this;
    return {
      agents: new Map([['agent', this.shop.agent]]),
      host: {},
      pagingTool: this.pagingTool,
      findOwnerKeys: () => undefined,
      redactor: this.product.createRedactor([]),
      database: { query: (statement) => this.query(statement) },
      ledger: {
        now: () => Date.now(),
        read: async ({ turnId }) => ledger.turns.get(turnId),
        update: async ({ turnId }, change) => ({
          value: ledger.update(change, turnId),
          state: ledger.turns.get(turnId),
        }),
      },
    };
  }

  private effectOf({ meaning }: Referee): string {
    return meaning.tool === 'refund' ? this.shop.deployment.effect : 'read-only';
  }

  private canAct(referee: Referee): boolean {
    return this.attempts.some((attempt) => attempt.referee === referee);
  }
}
