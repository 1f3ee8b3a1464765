import type { WorkflowHandle } from '@temporalio/client';
import type { Turn } from 'countersign/client';
import { type Fleet, fromNow } from '../../support/fleet.js';
import { call, calls } from '../../support/harness.js';
import { listActivities } from '../../support/histories.js';
import { until } from '../../support/until.js';

export interface Scenario {
  /** The type of the history's last event, or `parked`. */
  ends: 'parked' | 'COMPLETED' | 'CONTINUED_AS_NEW';
  /** Takes a turn to where it is recorded. */
  play(stage: Stage): Promise<Pick<Turn, 'id'>>;
  /** Records the turn's first run instead of its last. */
  isFirstRun?: boolean;
}

export type Stage = Fleet & {
  /** Starts a turn with one step of these calls, and waits until they have these statuses. */
  park(list: ReturnType<typeof call>[], ...statuses: string[]): Promise<Turn & { callIds: string[] }>;
  workflowOf(turn: Pick<Turn, 'id'>): WorkflowHandle;
};

const by = 'approver';
const refund = (label: string, terms: object = { approval: {} }) => call('mutate', { label, ...terms });
const look = (label: string, more = {}) => call('look', { label, ...more });
const plan = (request: object) => call('plan', { requests: [request] });
const parked = (play: Scenario['play']): Scenario => ({ ends: 'parked', play });
const completed = (play: Scenario['play']): Scenario => ({ ends: 'COMPLETED', play });

/** Each becomes histories/<name>.json. */
export const scenarios: Record<string, Scenario> = {
  'awaiting-approval': parked(({ park }) => park([refund('asked')], 'awaiting-approval')),

  'awaiting-approval-with-deadline': parked(({ park }) =>
    park([refund('due', { approval: { expiresIn: '2d', remindEvery: '1h' } })], 'awaiting-approval'),
  ),

  scheduled: parked(({ park }) => park([refund('later', { deferUntil: fromNow(86_400_000) })], 'scheduled')),

  paused: parked(async ({ client, park }) => {
    await client.pause({ tool: 'put', by, reason: 'An incident.' });
    return park([call('put', { label: 'held' })], 'paused');
  }),

  'in-doubt': parked(async ({ park, spawn }) => {
    const [turn] = await Promise.all([park([refund('lost', { die: 'after' })], 'in-doubt'), spawn()]);
    return turn;
  }),

  'awaiting-answer': parked(({ park }) => park([plan({ ask: 'Which account?' })], 'awaiting-answer')),

  sleeping: parked(({ park }) => park([plan({ until: fromNow(86_400_000) })], 'scheduled')),

  'sub-action-awaiting-approval': parked(({ park }) =>
    park([plan({ call: { label: 'part', approval: {} } })], 'awaiting-approval'),
  ),

  'awaiting-callback': parked(awaitCallback),

  'called-back': completed(async (stage) => {
    const { id, callId } = await awaitCallback(stage);
    await stage.judged(stage.client.sendCallback(callId, { name: 'shipped', by }));
    await stage.workflowOf({ id }).signal('callback', { callId, name: 'paid', payload: { amount: 120 }, by });
    return { id };
  }),

  'undo-awaiting-approval': parked(undo),

  undone: completed(async (stage) => {
    const { id, callId } = await undo(stage);
    await stage.client.approve(callId, { by });
    return { id };
  }),

  'undo-held': parked(async (stage) => {
    const { callId, tenant } = await undo(stage);
    await stage.judged(stage.client.reject(callId, { by }));
    const { turnId } = (await stage.client.waiting({ tenant }))[0];
    await until(async () => (await stage.client.turn(turnId).describe()).status === 'running', 'its turn to begin');
    return { id: turnId };
  }),

  'sub-agent-awaiting-approval': parked(delegate),

  'sub-agent-decided': completed(async (stage) => {
    const turn = await delegate(stage);
    await stage.client.approve(turn.callIds[0], { by });
    return turn;
  }),

  queued: parked(async ({ park, start }) => {
    const { conversationId } = await park([refund('ahead')], 'awaiting-approval');
    const turn = await start('fleet', [], { conversationId });
    await until(async () => (await turn.describe()).status === 'queued', 'the turn to queue');
    return turn;
  }),

  decided: completed(async ({ client, judged, park }) => {
    const list = [refund('edited'), refund('rejected'), call('look', { label: 'a' }), call('look', { label: 'b' })];
    const turn = await park(list, 'awaiting-approval', 'awaiting-approval');
    const [first, second] = turn.callIds;
    await judged(client.approve(first, { by, inputHash: 'stale' }));
    await judged(client.reject(second, { by }));
    await judged(client.approve(first, { by, editedInput: { label: 'smaller' }, at: fromNow(2000) }));
    return turn;
  }),

  'read-locally': completed(({ start }) => start('fleet', [calls(look('a'), look('b')), calls(look('c'))])),

  'read-handed-over': completed(async ({ start, release, workflowOf }) => {
    const turn = await start('fleet', [calls(look('quick'), look('slow', { holdUntil: 'read' }))]);
    await until(async () => (await listActivities(workflowOf(turn))).includes('call'), 'an ordinary activity');
    release('read');
    return turn;
  }),

  'judged-locally': completed(async ({ client, judged, park }) => {
    const turn = await park([refund('quick', { approval: { expiresIn: '2d' } })], 'awaiting-approval');
    await judged(client.approve(turn.callIds[0], { by, inputHash: 'stale' }));
    await judged(client.approve(turn.callIds[0], { by }));
    return turn;
  }),

  expired: completed(({ start }) => start('fleet', [calls(refund('unseen', { approval: { expiresIn: '1s' } }))])),

  cancelled: completed(async ({ park }) => {
    const turn = await park([refund('withdrawn', { approval: { expiresIn: '2d' } })], 'awaiting-approval');
    await turn.cancel({ by });
    return turn;
  }),

  'cancelled-in-temporal': completed(async ({ park, workflowOf }) => {
    const turn = await park([refund('withdrawn')], 'awaiting-approval');
    await workflowOf(turn).cancel();
    return turn;
  }),

  'submitted-awaiting-approval': parked(async ({ client, waiting }) => {
    const turn = await client.submit({ agent: 'fleet', tool: 'mutate', input: { label: 'submitted', approval: {} } });
    await waiting(turn, 'awaiting-approval');
    return turn;
  }),

  'moved-to-background': completed(async (stage) => (await moveCall(stage)).first),

  'background-awaiting-approval': parked(async (stage) => (await moveCall(stage)).own),

  'background-withdrawn': completed(async (stage) => {
    const { first, own, callId } = await moveCall(stage);
    await stage.start('background', [calls(call('withdraw_call', { callId }))], {
      conversationId: first.conversationId,
    });
    return own;
  }),

  'follow-up': completed(async (stage) => {
    const { callId } = await moveCall(stage);
    await stage.client.approve(callId, { by });
    const told = await until(
      async () => (await stage.client.audit({ callId, type: 'turn.informed' })).events[0],
      'a follow-up',
    );
    await stage.client.turn(told.turnId).result();
    return { id: told.turnId };
  }),

  'continued-as-new': { ends: 'CONTINUED_AS_NEW', isFirstRun: true, play: outgrowRun },

  'after-continuing-as-new': completed(async (stage) => {
    const turn = await outgrowRun(stage);
    await stage.client.approve(turn.callIds[0], { by });
    return turn;
  }),
};

async function moveCall({ client, start }: Stage) {
  const first = await start('background', [calls(refund('pending'))]);
  const [{ callId, turnId }] = (await first.result()).pending;
  const own = client.turn(turnId);
  await until(async () => (await own.describe()).status === 'running', 'a worker to take up the background turn');
  return { first, own, callId };
}

async function delegate({ park, script, workflowOf }: Stage) {
  const turn = await park([call('clerk', { task: script([calls(refund('delegated'))]).message })], 'awaiting-approval');
  await until(async () => (await workflowOf(turn).query('waiting')).length > 0, "the sub-agent's call to be listed");
  return turn;
}

async function awaitCallback({ client, start }: Stage) {
  const { id } = await start('fleet', [calls(plan({ callback: 'paid' }))]);
  const waiting = async () => (await client.waiting({ turnId: id, status: 'awaiting-callback' }))[0];
  return { id, callId: (await until(waiting, 'the wait for a callback')).id };
}

/** Gives the turn of two undos, of which the first awaits approval. */
async function undo({ client, start, waiting }: Stage) {
  const tenant = crypto.randomUUID();
  const step = (label: string, terms = {}) => ({
    call: { label },
    undo: { tool: 'mutate', input: { label: `un${label}`, ...terms } },
  });
  const requests = [step('reserve'), step('charge', { approval: {} }), { ask: 'Ship it?' }];
  const turn = await start('fleet', [calls(call('plan', { requests }))], { tenant });
  await waiting(turn, 'awaiting-answer');
  await turn.cancel({ by });
  const { id: callId, turnId } = await until(async () => (await client.waiting({ tenant }))[0], 'the undo to wait');
  return { id: turnId, callId, tenant };
}

async function outgrowRun({ client, judged, park, workflowOf }: Stage) {
  const turn = await park([refund('patient')], 'awaiting-approval');
  const { runId } = await workflowOf(turn).describe();
  await until(async () => {
    await judged(client.approve(turn.callIds[0], { by, inputHash: 'stale' }));
    return (await workflowOf(turn).describe()).runId !== runId;
  }, 'a new run');
  return turn;
}
