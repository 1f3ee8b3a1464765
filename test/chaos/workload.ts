import type { ScriptedReply, ScriptedRequest } from 'countersign/testing';
import { gates } from './gates.js';
import { kinds } from './kinds.mjs';
import { seeded } from './random.js';

export interface PlannedCall {
  /** Names the call in the journal, whatever id the product gives it. */
  label: string;
  kind: string;
  gate: string;
  takes: number;
}

export interface PlannedTurn {
  id: string;
  conversationId: string;
  agent: 'waiting' | 'telling';
  steps: PlannedCall[][];
  cancelAfter?: number;
}

/** With `target`, the turn opens with a slow call of that kind, for a fault to fall on. */
export function planTurn(seed: number, number: number, target?: string): PlannedTurn {
  const id = `turn-${number}`;
  const random = seeded(seed, id);
  const steps = Array.from({ length: random.between(1, 2) }, (_, step) =>
    Array.from({ length: random.between(1, 3) }, (_, position) => ({
      label: `${id}/${step}/${position}`,
      kind: random.row(kinds),
      gate: random.row(gates),
      takes: random.between(0, 1500),
    })),
  );
  if (target !== undefined) {
    Object.assign(steps[0][0], { kind: target, gate: 'open', takes: 3000 });
    return { id, conversationId: id, agent: 'waiting', steps };
  }
  return {
    id,
    conversationId: random.chance(0.25) ? `shared-${Math.floor(number / 8)}` : id,
    agent: random.chance(0.2) ? 'telling' : 'waiting',
    steps,
    cancelAfter: random.chance(0.08) ? random.between(0, 4000) : undefined,
  };
}

/** The model's part. A turn's message is its id. */
export function replyTo(
  { messages }: ScriptedRequest,
  turns: readonly PlannedTurn[],
  write: (entry: object) => void,
): ScriptedReply {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const id = messages[start].text.match(/turn-\d+/g)?.at(-1);
  const number = messages.slice(start).filter(({ role }) => role === 'assistant').length;
  const step = turns.find((turn) => turn.id === id)?.steps[number];
  if (step === undefined) return 'Done.';
  const calls = step.map(({ label, kind, gate, takes }) => {
    const input = { label, amount: 100, takes, ...gates[gate].terms() };
    write({ type: 'asked', label, input });
    return { name: kind, input };
  });
  return { calls };
}
