// Errands are the calls that outlive a turn or have none: submitted, in the background, withdrawn, called back or undone.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from 'countersign/client';
import type { ScriptedReply, ScriptedRequest } from 'countersign/testing';
import type { Cluster } from './cluster.js';
import type { Desk } from './desk.js';
import { approvers, gates } from './gates.js';
import { callThroughGateway } from './gateway-client.js';
import { kinds } from './kinds.mjs';
import type { PlannedCall, PlannedTurn } from './planned.js';
import { seeded } from './random.js';
import { playTenants, tenants } from './tenants.js';

export const plannedAmount = 100;

interface Errand {
  /** The ways in which it may be asked for. The first round of errands takes the first. */
  ways: PlannedTurn['way'][];
  /** The gate of each call. With `parcel`, they are the sub-actions of one call. `any` is drawn by weight. */
  gates: string[];
  /** After its sub-actions, a parcel waits for two callbacks, and then returns or throws. */
  parcel?: { expiresIn?: number; throws?: boolean };
  /** For one that two tenants run alike, the verdict that the first has remembered. */
  remembers?: string;
  play?(desk: Desk): Promise<unknown>;
}

const expiresIn = 1500;
const threeParts = ['open', 'open', 'open'];

export const errands: Record<string, Errand> = {
  'withdrawal that races an approval': {
    ways: ['background'],
    gates: ['scripted'],
    async play(desk) {
      const call = await waitingCall(desk, 'awaiting-approval');
      await withdraw(desk);
      await written(desk, 'withdrawing');
      await sleep(desk.random.between(0, 400));
      await desk.say(call, 'approve', approvers[0]);
    },
  },
  'callbacks that come early': {
    ways: ['background', 'submitted', 'turn'],
    gates: ['scripted', 'open'],
    parcel: {},
    async play(desk) {
      const part = await waitingCall(desk, 'awaiting-approval');
      await callBack(desk);
      await desk.say(part, 'approve', approvers[0]);
    },
  },
  'callback that expires': { ways: ['submitted', 'background', 'turn'], gates: threeParts, parcel: { expiresIn } },
  'calls in the background': { ways: ['background'], gates: ['approved', 'any', 'any'] },
  'cancelled parcel': {
    ways: ['turn', 'submitted'],
    gates: threeParts,
    parcel: {},
    async play(desk) {
      await written(desk, 'effect', '/1');
      await sleep(desk.random.between(0, 1500));
      const turn = desk.cluster.client.turn(desk.turn.id);
      await desk.insist(() => turn.cancel().then(() => true));
    },
  },
  withdrawal: {
    ways: ['background'],
    gates: ['scripted'],
    async play(desk) {
      const call = await waitingCall(desk, 'awaiting-approval');
      await withdraw(desk);
      await desk.insist(async () => desk.cluster.read().find((entry) => isWithdrawalTold(desk.turn, entry)));
      await desk.say(call, 'approve', approvers[0]);
    },
  },
  'parcel that throws': {
    ways: ['background', 'submitted', 'turn'],
    gates: threeParts,
    parcel: { throws: true },
    async play(desk) {
      const call = await waitingCall(desk, 'awaiting-callback');
      await desk.say(call, 'sendCallback', { by: 'payments', name: 'paid', payload: { number: 'none' } });
      await callBack(desk);
    },
  },
  'submitted call': { ways: ['submitted'], gates: ['any'] },
  'withdrawn parcel': {
    ways: ['background'],
    gates: ['open', 'open'],
    parcel: {},
    play: (desk) => waitingCall(desk, 'awaiting-callback').then(() => withdraw(desk)),
  },
  'callbacks that race their deadline': {
    ways: ['turn', 'background', 'submitted'],
    gates: ['open'],
    parcel: { expiresIn },
    async play(desk) {
      await written(desk, 'effect', '/0');
      await sleep(desk.random.between(0, 2 * expiresIn));
      await callBack(desk);
    },
  },
  'remembered approval': { ways: ['submitted'], gates: ['scripted'], remembers: 'approve' },
  'remembered rejection': { ways: ['submitted'], gates: ['scripted'], remembers: 'reject' },
  'call through the gateway': { ways: ['gateway'], gates: ['any'] },
  'call that its caller runs': { ways: ['caller'], gates: ['any'] },
};

/** One effect under one key is all that these may have, so the journal can count their undos. */
const undoable = Object.fromEntries(
  Object.entries(kinds).filter(([, { definition }]) => definition.effect === 'mutating'),
);

const forAnyKind = Object.fromEntries(Object.entries(gates).filter(([, { kind }]) => kind === undefined));

/** Errands take their turns in order, so that a short run has each. `count` is how many came before. */
export function planErrand(seed: number, number: number, count: number): PlannedTurn {
  const id = `turn-${number}`;
  const random = seeded(seed, id);
  const names = Object.keys(errands);
  const errand = names[count % names.length];
  const { ways, parcel, remembers } = errands[errand];
  const way = ways[Math.floor(count / names.length) % ways.length];
  const calls = errands[errand].gates.map((gate, position): PlannedCall => {
    const label = `${id}/${position}`;
    const draw = () => ({
      // The gateway makes a read afresh when it is sent again.
      kind:
        way === 'caller'
          ? 'outside'
          : random.row(parcel || gate === 'scripted' || way === 'gateway' ? undoable : kinds),
      takes: random.between(0, 800),
    });
    // The middle one of three names no undo, and must be left standing.
    const hasUndo = parcel !== undefined && (position !== 1 || errands[errand].gates.length < 3);
    const undo = hasUndo ? { ...draw(), label: `${label}/undo`, gate: 'open' } : undefined;
    return { ...draw(), label, gate: gate === 'any' ? random.row(forAnyKind) : gate, undo };
  });
  const agent = way === 'background' ? 'background' : 'waiting';
  const cancelAfter = errand === 'cancelled parcel' ? 0 : undefined;
  // Its four calls share one label, and other kinds go by what the journal has under theirs.
  if (remembers !== undefined) calls[0].kind = 'mutating';
  const tenant = remembers && tenants[0];
  return { id, conversationId: id, tenant, agent, steps: [calls], errand, way, cancelAfter };
}

/** One whose call is allowed and slow, for a fault to fall on. */
export function planBait(seed: number, number: number, errand: string, kind?: string): PlannedTurn {
  const turn = planErrand(seed, number, Object.keys(errands).indexOf(errand));
  Object.assign(turn.steps[0][0], { gate: 'open', takes: 3000 }, kind && { kind });
  return turn;
}

export async function runErrand(desk: Desk): Promise<void> {
  const { turn, cluster, insist } = desk;
  const { id: turnId, agent, conversationId, tenant } = turn;
  if (turn.way === 'gateway') await callThroughGateway(desk, toCalls(turn, cluster.write)[0]);
  else if (turn.way === 'caller')
    await cluster.outside.runInCaller(toCalls(turn, cluster.write)[0].input, () => written(desk, 'answered', '/0'));
  else if (turn.way === 'submitted') {
    const [{ name: tool, input }] = toCalls(turn, cluster.write);
    const submit = () => insist(() => cluster.client.submit({ turnId, agent, conversationId, tenant, tool, input }));
    await Promise.all([submit(), submit()]);
  } else await insist(() => cluster.client.start({ turnId, agent, conversationId, message: turnId }));
  const { play, remembers } = errands[turn.errand];
  await (remembers === undefined ? play?.(desk) : playTenants(desk, remembers));
}

function toCalls({ id, errand, steps: [calls] }: PlannedTurn, write: Cluster['write']) {
  const toCall = ({ label, kind, gate, takes }: PlannedCall) => {
    const input = { label, amount: plannedAmount, takes, ...gates[gate].terms() };
    write({ type: 'asked', label, input });
    return { name: kind, input };
  };
  const { parcel } = errands[errand];
  if (parcel === undefined) return calls.map(toCall);
  const parts = calls.map((call) => ({ ...toCall(call), undo: call.undo && toCall(call.undo) }));
  return [{ name: 'parcel', input: { label: id, parts, ...parcel } }];
}

const written = ({ turn, cluster, insist }: Desk, type: string, suffix = '') =>
  insist(async () => cluster.read().find((entry) => entry.type === type && entry.label === turn.id + suffix));

const waitingCall = ({ turn, cluster, insist }: Desk, status: Call['status']) =>
  insist(async () => (await cluster.client.waiting({ turnId: turn.id, status }))[0]);

const withdraw = ({ turn: { id, agent, conversationId }, cluster, insist }: Desk) =>
  insist(() => cluster.client.start({ turnId: `${id}-again`, agent, conversationId, message: 'Withdraw it.' }));

const isWithdrawalTold = ({ id }: PlannedTurn, { type, label, calls }) =>
  type === 'heard' && label === id && calls.withdrawal?.result !== undefined;

/** The first comes twice, under different ids, and must not pass for the second. */
async function callBack(desk: Desk): Promise<void> {
  const { key: id, label } = await written(desk, 'begun');
  const send = (number: number) =>
    desk.say({ id, input: { label } }, 'sendCallback', { by: 'payments', name: 'paid', payload: { number } });
  const outcomes = [...(await Promise.all([send(1), send(1)])), await send(2)];
  if (outcomes.every((outcome) => outcome === 'accepted')) desk.cluster.write({ type: 'called back', label });
}

/** The model's part. It writes down all that it has been told of each call, since that is what the user would hear. */
export function serve(
  turn: PlannedTurn,
  messages: ScriptedRequest['messages'],
  write: Cluster['write'],
): ScriptedReply {
  const made = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  if (made.length === 0) return { calls: toCalls(turn, write) };
  const outcomes = messages.flatMap(outcomesIn);
  const calls = Object.fromEntries(
    made.map(({ id, input }) => {
      const { text, isError } = messages.find((message) => message.id === id);
      const first = toResult(isError ? JSON.parse(text) : text);
      const callId = first.code === 'pending' ? first.callId : undefined;
      const told = outcomes.filter((outcome) => outcome.callId === callId).map(({ outcome }) => toResult(outcome));
      return [input.label ?? 'withdrawal', { callId, followUps: told.length, result: callId ? told[0] : first }];
    }),
  );
  const last = messages.at(-1);
  write({ type: 'heard', label: turn.id, calls, length: messages.length, isFollowUp: outcomesIn(last).length > 0 });
  if (last.text !== 'Withdraw it.') return 'Done.';
  write({ type: 'withdrawing', label: turn.id });
  return { calls: [{ name: 'withdraw_call', input: { callId: Object.values(calls)[0].callId } }] };
}

const outcomesIn = ({ role, text }) =>
  role === 'user' ? (text.match(/^\{"callId".*\}/gm) ?? []).map((line: string) => JSON.parse(line)) : [];
const toResult = (told) => (typeof told === 'string' ? { type: 'text', text: told } : { type: 'error', ...told });
