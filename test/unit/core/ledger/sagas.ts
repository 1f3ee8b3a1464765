// Plays an agentic tool with callbacks and undos, and every turn that it leads to, around the real rules and the real
// code that runs such a tool. What it checks comes from the shop's own journal and from what was sent, not the ledger.
import assert from 'node:assert/strict';
import { asyncLocalStorage } from '@temporalio/activity';
import { vi } from 'vitest';
import { z } from 'zod';
import { runAgentic } from '../../../../activities/agentic/agentic.js';
import { checkAgain } from '../../../../activities/call/check-again.js';
import { prepareCalls } from '../../../../activities/call/prepare.js';
import { judgeDecisions } from '../../../../activities/decision/judge.js';
import { prepareSubmitted } from '../../../../activities/step/submitted.js';
import { enterTurn } from '../../../../activities/turn/active-turn.js';
import { createPagingTool } from '../../../../activities/turn/paging-tool.js';
import { createRedactor } from '../../../../core/base/redact.js';
import { Action, defineAgent, defineAgenticTool, defineTool } from '../../../../core/index.js';
import { claimCall, finishAttempt, lapsedLease } from '../../../../core/ledger/call/attempts.js';
import { applyFinding } from '../../../../core/ledger/call/doubts.js';
import { passesGate } from '../../../../core/ledger/call/gate.js';
import { applyDeadlines } from '../../../../core/ledger/decision/deadlines.js';
import { Draft } from '../../../../core/ledger/draft.js';
import { planTurn } from '../../../../core/ledger/plan.js';
import { isFinal } from '../../../../core/ledger/records/call-status.js';
import { emptyChain } from '../../../../core/ledger/records/events.js';
import { noUsage } from '../../../../core/ledger/records/model.js';
import { isOpen } from '../../../../core/ledger/records/turn.js';
import { followThrough } from '../../../../core/ledger/turn/follow-through.js';
import { admitTurn, endTurn } from '../../../../core/ledger/turn/lifecycle.js';
import { recordStep } from '../../../../core/ledger/turn/steps.js';
import { tick } from './referee.js';
import { secret } from './simulated-ledger.js';

const pick = <Item>(items: Item[], index: number): Item | undefined => items[index % items.length];
const payloadSchema = z.object({ amount: z.number().refine((amount) => amount > 0), memo: z.string() });
const itemInput = z.object({ item: z.string(), memo: z.string() });
const success = { kind: 'returned', result: { type: 'text', text: secret } };
const maxRounds = 600;

export class Saga {
  readonly events = [];
  private readonly turns = new Map();
  private readonly results = new Map();
  private readonly attempts = [];
  /** What the shop did: the items that it has done, and those that it has undone, each in order. */
  private readonly done: string[] = [];
  private readonly undone: string[] = [];
  /** The items whose undo a person gave up, after being told that it would stand. */
  private readonly forgone = new Set<string>();
  /** The amounts of the valid callbacks that were accepted, and of those that each wait was given. */
  private readonly sent: number[] = [];
  private readonly received = new Map<string, number>();
  private readonly cancelled = new Set<string>();
  private readonly services;
  private rulings;
  private decisions = 0;

  constructor(private readonly story) {
    vi.setSystemTime(Date.UTC(2030, 0, 1));
    this.rulings = story.rulings;
    const request = { turnId: 'turn', conversationId: 'conversation', agent: 'agent', taskQueue: 'queue' };
    this.turns.set('turn', {
      request: { ...request, message: secret, createdAt: Date.now() },
      position: 1,
      turn: { status: 'pending', ...emptyChain, steps: 0, messages: 0, usage: noUsage },
      text: '',
      calls: new Map(),
      stepCallIds: [],
      decisions: new Map(),
    });
    const update = async ({ turnId }, change) => ({
      value: this.update(turnId, change),
      state: this.turns.get(turnId),
    });
    const stored = () => [...this.results].map(([id, result]) => ({ id, result }));
    this.services = {
      agents: new Map([['agent', this.defineAgent()]]),
      host: {},
      pagingTool: createPagingTool(undefined),
      findOwnerKeys: () => undefined,
      redactor: createRedactor([]),
      // Only the results of sub-actions are read back. There are no other conversations or remembered decisions.
      database: { query: async (statement) => (/select id, result,/.test(JSON.stringify(statement)) ? stored() : []) },
      ledger: { now: () => Date.now(), read: async ({ turnId }) => this.turns.get(turnId), update, insist: update },
    };
  }

  async play(): Promise<this> {
    for (const move of this.story.moves) await this[move.type](move);
    await this.finishAll();
    for (const call of this.calls().filter(({ tool }) => tool === 'do' || tool === 'put')) {
      const { item } = call.input;
      const isOwed = this.done.includes(item) && !item.endsWith('!') && this.isInFailedWork(call);
      assert(!isOwed || this.undone.includes(item) || this.forgone.has(item), 'an effect stands, and nobody chose so');
      if (isOwed && call.status === 'completed' && this.parentOf(call).parentId === undefined && !call.toldInDoubt)
        assert.match(this.results.get(call.parentId).error, /undone/i, 'the model was not told of an undo');
    }
    return this;
  }

  async work({ index }): Promise<boolean> {
    const now = Date.now();
    const due = [...this.turns.values()].flatMap((state) => {
      const plan = planTurn(state, 0);
      assert(!JSON.stringify(plan).includes(secret), "content reached the workflow's history");
      const isFree = state.turn.status === 'queued' && !this.isBlocked(state);
      const tasks = plan.tasks.filter(
        ({ at = 0, callId }) => at <= now && state.calls.get(callId)?.status !== 'running',
      );
      return [...tasks, ...(plan.wakeAt <= now || isFree ? [{ kind: 'advance' }] : [])].map((task) => ({
        state,
        task,
      }));
    });
    const { state, task } = pick(due, index) ?? {};
    if (task === undefined) return false;
    const { turnId } = state.request;
    this.update(turnId, (draft) => admitTurn(draft, this.isBlocked(state)));
    if (task.kind === 'advance') this.update(turnId, (draft) => applyDeadlines(draft, now));
    else if (task.kind === 'step') await this.step(state);
    else if (state.calls.get(task.callId).status !== 'in-doubt') await this.claim(state, task.callId);
    else this.update(turnId, (draft) => applyFinding(draft, task.callId, { askAgain: false }, this.story.tellModel));
    return true;
  }

  /** Ends an attempt of a plain tool. One that is lost may have had its effect. */
  finish({ index, outcome, hasActed }): void {
    const attempt = pick(this.attempts, index);
    if (attempt === undefined) return;
    this.attempts.splice(this.attempts.indexOf(attempt), 1);
    const { turnId, call, number } = attempt;
    const { item } = call.input;
    const isKnownDone = call.tool === 'put' && this.done.includes(item);
    if (outcome === 'returned' || (outcome === 'lost' && hasActed)) {
      const journal = call.tool === 'undo' ? this.undone : this.done;
      assert(isKnownDone || !journal.includes(item), `${call.tool} took effect twice`);
      if (!isKnownDone) journal.push(item);
    }
    const ended = { returned: success, threw: { kind: 'threw', message: secret }, lost: lapsedLease }[outcome];
    this.update(turnId, (draft) => finishAttempt(draft, call.id, number, ended));
  }

  /** An approver who is asked to check whether a call took effect does so. */
  async approve({ index }) {
    const call = pick(this.calls('awaiting-approval'), index);
    const isNeedless = call?.tool === 'undo' && call.caution !== undefined && !this.done.includes(call.input.item);
    await this.decide(call, { verdict: isNeedless ? 'reject' : 'approve' });
  }

  async reject({ index }) {
    const call = pick(this.calls('awaiting-approval', 'awaiting-callback'), index);
    if (call?.caution !== undefined) this.forgone.add(call.input.item);
    await this.decide(call, { verdict: 'reject' });
  }

  async resolve({ index }) {
    const call = pick(this.calls('in-doubt'), index);
    const happened = (call?.tool === 'undo' ? this.undone : this.done).includes(call?.input.item);
    await this.decide(call, { verdict: 'resolve', happened, attempt: call?.attempts });
  }

  async callBack({ amount, asAnswer }) {
    const call = this.calls().find(({ tool }) => tool === 'order');
    const payload = { amount, memo: secret };
    if (asAnswer) {
      const receipt = await this.decide(call, { verdict: 'answer', text: JSON.stringify(payload) });
      return assert.notEqual(receipt?.outcome, 'accepted', 'an answer passed for a callback');
    }
    const isInTime = call !== undefined && !isFinal(call.status);
    const receipt = await this.decide(call, { verdict: 'callback', name: 'paid', payload });
    if (!(amount > 0) || receipt === undefined) return;
    if (receipt.outcome === 'refused') assert(!isInTime || /expired/.test(receipt.reason), 'a callback came in vain');
    else if (!this.sent.includes(amount)) this.sent.push(amount);
  }

  cancel({ index }): void {
    const state = pick(
      [...this.turns.values()].filter(({ turn }) => isOpen(turn.status)),
      index,
    );
    if (state === undefined) return;
    const { turnId, calls = [] } = state.request;
    this.cancelled.add(turnId);
    for (const { caution, input } of calls) if (caution !== undefined) this.forgone.add(input.item);
    this.update(turnId, (draft) => endTurn(draft, { status: 'cancelled', code: 'cancelled' }, 'operator'));
  }

  /** It takes a while, so the calls that are ready are ruled on again. */
  deploy({ rulings }): void {
    this.wait({ ticks: 1 });
    this.rulings = rulings;
  }

  wait({ ticks }): void {
    vi.setSystemTime(Date.now() + ticks * tick);
  }

  /** Nothing waiting is lost: willing people and the plans' own timers bring every turn to its end. */
  private async finishAll(): Promise<void> {
    this.rulings = {};
    for (let round = 0; round < maxRounds; round++) {
      while (this.attempts.length > 0) this.finish({ index: 0, outcome: 'returned' });
      if (await this.work({ index: round })) continue;
      const open = [...this.turns.values()].filter(({ turn }) => isOpen(turn.status));
      const next = Math.min(...open.flatMap((state) => planTurn(state, 0).tasks.map(({ at }) => at ?? Infinity)));
      if (this.calls('awaiting-approval').length > 0) await this.approve({ index: 0 });
      else if (this.calls('in-doubt').length > 0) await this.resolve({ index: 0 });
      else if (this.calls('awaiting-callback').length > 0) await this.callBack({ amount: 100 + round });
      else if (open.length === 0) return;
      else if (next < Infinity) vi.setSystemTime(Math.ceil(next));
      else assert.fail('a turn waits for nothing');
    }
    assert.fail('the turns do not end');
  }

  private defineAgent() {
    const common = { description: 'A tool.', input: itemInput };
    const plain = { ...common, internal: true, run: () => assert.fail('plain tools are played by the simulation') };
    const agentic = (name: string, steps) =>
      defineAgenticTool({
        ...common,
        name,
        effect: 'read-only',
        maxIterations: 100,
        run: async ({ item: path }, { call, callback }) => {
          for (const [place, { type, expiresIn }] of steps.entries()) {
            // An item whose name ends in "!" has no undo.
            const input = { item: `${path}.${place}${type === 'do for good' ? '!' : ''}`, memo: secret };
            if (type === 'throw') throw new Error(secret);
            if (type === 'wait') {
              const { amount } = await callback('paid', {
                schema: payloadSchema,
                expiresIn: expiresIn && expiresIn * tick,
              });
              this.noteReceived(input.item, amount);
              continue;
            }
            const undo = type === 'do' || type === 'put' ? { tool: 'undo', input } : undefined;
            const { ok } = await call(type === 'do for good' ? 'do' : type, input, { undo });
            if (!ok && !this.story.goesOn) throw new Error(secret);
          }
        },
      });
    const actions = { execute: Action.execute(), approval: Action.requireApproval(), reject: Action.reject(secret) };
    return defineAgent({
      name: 'agent',
      tools: [
        agentic('order', this.story.steps),
        agentic('nested', this.story.nestedSteps),
        defineTool({ ...plain, name: 'do' }),
        defineTool({ ...plain, name: 'put', effect: 'idempotent' }),
        defineTool({ ...plain, name: 'undo' }),
      ],
      policy: ({ tool }) => actions[this.rulings[tool] ?? 'execute'],
    });
  }

  /** Each wait gets the next valid callback, in every run of the tool. */
  private noteReceived(wait: string, amount: number): void {
    const expected = this.received.get(wait) ?? this.sent[this.received.size];
    assert.equal(amount, expected, 'a wait was given another callback than the next that was sent');
    this.received.set(wait, amount);
  }

  private async step(state): Promise<void> {
    const { turnId, calls: submitted } = state.request;
    if (state.turn.status !== 'running' || (submitted !== undefined && state.turn.steps > 0)) return;
    const active = await enterTurn(this.services, { turnId }, state);
    if (submitted !== undefined) return this.update(turnId, await prepareSubmitted(active, submitted));
    const made = state.turn.steps === 0 ? [{ id: 'order', name: 'order', input: { item: 'A', memo: secret } }] : [];
    const calls = await prepareCalls(active, made);
    const ending = calls.length === 0 ? { status: 'completed' } : undefined;
    this.update(turnId, (draft) => recordStep(draft, { parts: [], usage: noUsage, finish: 'stop', calls, ending }));
  }

  private async claim(state, callId: string): Promise<void> {
    const { turnId } = state.request;
    const active = await enterTurn(this.services, { turnId }, state);
    const tool = active.tools.find(({ name }) => name === state.calls.get(callId).tool);
    const checks = await checkAgain(active, tool, state.calls.get(callId));
    const number = this.update(
      turnId,
      (draft) => passesGate(draft, callId, checks) && claimCall(draft, callId, 'worker'),
    );
    if (!number) return;
    const call = state.calls.get(callId);
    assert(!this.cancelled.has(turnId), 'a call started in a cancelled turn');
    assert.notEqual(this.rulings[call.tool], 'reject', 'a call started against its policy');
    if (call.tool === 'undo') this.checkUndo(call);
    if (tool.agentic === undefined) return void this.attempts.push({ turnId, call, number });
    const end = await runAgentic(this.services, active, { call, tool, number }, { callId }).catch((error) => {
      if (error instanceof assert.AssertionError || error.message !== secret) throw error;
      return { kind: 'threw', message: secret };
    });
    this.update(turnId, (draft) => finishAttempt(draft, callId, number, 'value' in end ? success : end));
    if (state.calls.get(callId).status === 'awaiting-callback')
      assert.equal(this.sent.length, this.received.size, 'a call waits for a callback that it has been sent');
  }

  private checkUndo({ input: { item }, caution, approvals }): void {
    const original = this.calls().find(({ tool, input }) => tool !== 'undo' && input.item === item);
    assert(this.done.includes(item), 'an undo started for what never took effect');
    assert(this.isInFailedWork(original), 'an undo started, and nothing above its call had ended short');
    assert(caution === undefined || approvals.length > 0, 'an undo that needed a person started without one');
    if (caution !== undefined) return;
    // The first try at an undo waits for those of all later work, but for work whose outcome was unknown at the time.
    const firstTries = [...this.turns.values()].flatMap((state) =>
      (state.request.calls ?? []).map(({ id, input }) => ({ item: input.item, state, call: state.calls.get(id) })),
    );
    const own = firstTries.findIndex((tried) => tried.item === item);
    if (firstTries[own].call?.status !== 'running') return;
    for (const later of this.done.slice(this.done.indexOf(item) + 1)) {
      const tried = firstTries.find((other) => other.item === later);
      const wasInDoubt = this.calls().some(({ input, toldInDoubt }) => input.item === later && toldInDoubt);
      const isOver = tried === undefined || tried.call?.answered || !isOpen(tried.state.turn.status);
      assert(isOver || wasInDoubt || original.toldInDoubt || this.story.goesOn, 'undos ran out of order');
    }
  }

  private async decide(call, terms) {
    if (call === undefined) return undefined;
    const { turnId } = [...this.turns.values()].find(({ calls }) => calls.has(call.id)).request;
    const value = { callId: call.id, by: 'person', ...terms };
    const received = { decisionId: `decision ${this.decisions++}`, value, ordinal: 0, receivedAt: Date.now() };
    const receipts = [];
    await asyncLocalStorage.run({ info: {} }, () => judgeDecisions(this.services, { turnId }, [received], receipts));
    return receipts[0];
  }

  /** Like the store, commits a change together with the turns that it begins. */
  private update(turnId: string, change) {
    const draft = new Draft(this.turns.get(turnId), Date.now());
    const value = change(draft);
    followThrough(draft);
    if (draft.events.length === 0) return value;
    for (const committed of [draft, ...draft.begun]) {
      // Every process may restart between two commits.
      for (const [id, call] of committed.calls) committed.calls.set(id, JSON.parse(JSON.stringify(call)));
      for (const [id, result] of committed.results) this.results.set(id, result);
      assert(!JSON.stringify(committed.events.map(({ facts }) => facts)).includes(secret), 'content is kept for good');
      this.events.push(...committed.events);
      committed.apply();
      this.turns.set(committed.request.turnId, committed.base);
    }
    return value;
  }

  private isBlocked({ request }): boolean {
    return request.after?.some((turnId) => isOpen(this.turns.get(turnId).turn.status)) ?? false;
  }

  private isInFailedWork(call): boolean {
    const parent = this.parentOf(call);
    if (parent === undefined) return false;
    return parent.status === 'completed' ? this.isInFailedWork(parent) : isFinal(parent.status);
  }

  private parentOf({ parentId }) {
    return this.turns.get('turn').calls.get(parentId);
  }

  private calls(...statuses: string[]) {
    const all = [...this.turns.values()].flatMap(({ calls }) => [...calls.values()]);
    return all.filter(({ status }) => statuses.length === 0 || statuses.includes(status));
  }
}
