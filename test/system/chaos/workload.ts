import type { ScriptedReply, ScriptedRequest } from 'countersign/testing';
import type { Cluster } from './cluster.js';
import { argue, summary } from './disputes.js';
import { plannedAmount, serve } from './errands.js';
import { toolBoxInputs } from './files.mjs';
import { gates } from './gates.js';
import { equipment, kinds } from './kinds.mjs';
import type { PlannedTurn } from './planned.js';
import { seeded } from './random.js';
import { tenants } from './tenants.js';

export interface Mix {
  /** Fixes the turns, the decisions and the faults, though not how the processes interleave. */
  seed: number;
  inlineReads?: boolean;
  /** Whether most turns make only one call, and errands and disputes are rarer. */
  shortTurns?: boolean;
}

/** With `target`, the turn opens with a slow call of that kind, or of any `equipment`, for a fault to fall on. */
export function planTurn({ seed, inlineReads, shortTurns }: Mix, number: number, target?: string): PlannedTurn {
  const id = `turn-${number}`;
  const random = seeded(seed, id);
  const isShort = shortTurns === true && random.chance(0.95);
  const planSteps = (prefix: string, length: number) =>
    Array.from({ length }, (_, step) =>
      Array.from({ length: isShort ? 1 : random.between(1, 3) }, (_, position) => {
        const gate = random.row(gates);
        return {
          label: `${prefix}/${step}/${position}`,
          kind: gates[gate].kind ?? random.row(kinds),
          gate,
          takes: random.between(0, 1500),
          isSubAction: random.chance(0.15),
        };
      }),
    );
  const delegates = target !== 'equipment' && random.chance(isShort ? 0.02 : 0.15);
  const steps = planSteps(id, delegates || isShort ? 1 : random.between(1, 2));
  const turn: PlannedTurn = { id, conversationId: id, agent: 'waiting', steps };
  if (target === undefined) {
    if (random.chance(0.25)) turn.conversationId = `shared-${Math.floor(number / 8)}`;
    if (random.chance(0.2)) turn.agent = 'telling';
    if (random.chance(0.08)) turn.cancelAfter = random.between(0, 4000);
  }
  // In a short run nearly every turn is a fault's, and some must still have hooks and a receiver.
  if (target === 'idempotent') turn.agent = 'telling';
  if (target === 'reading' || (target === undefined && !isShort && random.chance(inlineReads ? 0.6 : 0.1))) {
    const reads = planSteps(`${id}/reads`, random.between(2, 3)).map((step) =>
      step.map(({ label, takes }) => ({ label, kind: 'reading', gate: 'open', takes: Math.floor(takes / 5) })),
    );
    steps.unshift(...reads);
    if (!inlineReads) turn.agent = 'reading';
  } else if (delegates) turn.delegated = { ...turn, id: `${id}/sub`, steps: planSteps(`${id}/sub`, 1) };
  if (target !== undefined) Object.assign(targetCall(turn, target), { kind: target, gate: 'open', takes: 3000 });
  const isPlain = target === undefined && turn.agent === 'waiting' && turn.conversationId === id && !delegates;
  if (target === 'equipment' || (isPlain && random.chance(0.15))) equip(turn, number, target !== undefined);
  turn.tenant = tenants[seeded(seed, `tenant ${turn.conversationId}`).between(0, 1)];
  return turn;
}

/** Deals out the `equipment` in rotation. A fault's turn has one of each, so that a short run has them all. */
function equip(turn: PlannedTurn, number: number, isTarget: boolean): void {
  const [[first]] = turn.steps;
  turn.agent = 'equipped';
  if (isTarget) turn.steps = [equipment.map((_, position) => ({ ...first, label: `${turn.id}/0/${position}` }))];
  for (const [index, call] of turn.steps.flat().entries())
    if (gates[call.gate].kind === undefined) call.kind = equipment[(number + index) % equipment.length];
}

/** A read is in the second step, so that its activity has already taken one that must not be lost or repeated. */
export const targetCall = (turn: PlannedTurn, kind: string) =>
  (turn.delegated ?? turn).steps[kind === 'reading' ? 1 : 0][0];
/** A label, like a turn's id, begins with the turn's place in the list. */
export const turnOf = (turns: readonly PlannedTurn[], label = '') => turns[Number(/^turn-(\d+)/.exec(label)?.[1])];
export const withDelegated = (turns: readonly PlannedTurn[]) =>
  turns.flatMap((turn) => [turn, turn.delegated ?? []].flat());

/** The model's part. A turn's message is its id. */
export function replyTo(
  request: ScriptedRequest,
  turns: readonly PlannedTurn[],
  { write, files }: Cluster,
): ScriptedReply {
  const { messages, instructions } = request;
  if (instructions.startsWith('You summarise')) return summary;
  const first = turnOf(turns, messages[0].text);
  if (first?.errand !== undefined) return serve(first, messages, write);
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const id = messages[start].text.match(/turn-\d+(\/sub)?/g)?.at(-1);
  const number = messages.slice(start).filter(({ role }) => role === 'assistant').length;
  const turn = id?.endsWith('/sub') ? turnOf(turns, id).delegated : turnOf(turns, id);
  if (turn?.story !== undefined) return argue(turn, request, write);
  const step = turn?.steps[number];
  if (step === undefined) return 'Done.';
  const calls = step.map(({ label, kind, gate, takes, isSubAction }) => {
    const input = { label, amount: plannedAmount, takes, ...gates[gate].terms() };
    write({ type: 'asked', label, input });
    if (kind in toolBoxInputs) files.create(label);
    return isSubAction ? { name: 'relay', input: { label, tool: kind, inner: input } } : { name: kind, input };
  });
  if (number === 0 && turn.delegated) calls.unshift({ name: 'hand_over', input: { task: turn.delegated.id } });
  return { calls };
}
