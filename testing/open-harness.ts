import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Call } from '../client/calls/call-view.js';
import { Client } from '../client/client.js';
import { CountersignError, quote } from '../core/base/errors.js';
import { mintId } from '../core/base/hash.js';
import { idSchema, optionsSchema, parseOptions } from '../core/base/options.js';
import { durationSchema } from '../core/base/time.js';
import { type Config, parseConfig } from '../core/define/config.js';
import type { Receipt } from '../core/ledger/records/protocol.js';
import { Backend } from '../stack/backend.js';
import { resolveSettings } from '../stack/settings.js';
import { ageQuotas } from '../store/ledger/quotas.js';
import { createWorker, type Worker } from '../worker/worker.js';
import { Crashes } from './crashes.js';
import { type CallReference, type Harness, type HarnessOptions, scriptShape } from './harness.js';
import { startModelServer } from './model-server.js';
import { PolicyClock } from './policy-clock.js';
import { Scripts } from './scripts.js';
import { openServers } from './servers.js';
import { createStandIns, type Substitutes } from './stand-ins.js';
import { createTestTurn, type Rig, readOwnTurn, type TestTurn, untilAtRest } from './test-turn.js';
import { ageCall, endOfWait } from './waits.js';

type Closer = () => Promise<void>;

const by = 'tester';
const receiptPollMs = 50;

export async function openHarness(config: Config, options: HarnessOptions, timeoutMs: number): Promise<Harness> {
  const closers: Closer[] = [];
  const close = async (): Promise<void> => {
    const closer = closers.pop();
    await closer?.().finally(close);
  };
  try {
    return { ...(await assemble(config, options, timeoutMs, closers)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function assemble(
  first: Config,
  { replies, subAgents, timeout: _timeout, ...given }: HarnessOptions,
  timeoutMs: number,
  closers: Closer[],
): Promise<Omit<Harness, 'close'>> {
  const servers = await openServers(given);
  closers.push(servers.close);
  const scripts = new Scripts({ replies, subAgents });
  const server = await startModelServer({ keepRequests: false, reply: (request) => scripts.reply(request) });
  closers.push(server.close);
  const settings = await resolveSettings(servers.options);
  const backend = await Backend.open(settings);
  closers.push(() => backend.close());
  const rig = { backend, client: new Client(backend), timeoutMs, clock: new PolicyClock() };

  const crashes = new Crashes(backend.ledger);
  const substitutes: Substitutes = {
    async model(context) {
      const { turn } = await backend.ledger.read({ turnId: context.turnId });
      return { ...server.model(), id: scripts.enter(context, turn.followUp?.makers[0]) };
    },
    policy: (original) => rig.clock.wrap(original),
    afterEffect: (tool, context) => crashes.strike(tool, context),
  };
  let config = first;
  let worker: Worker | undefined;
  const restartWorker = async (next = config): Promise<void> => {
    // The rest is about a deployment, such as its keys and whom it notifies, and a test must reach none of that.
    const { agents, redact, concurrency } = parseConfig(next);
    config = next;
    await worker?.stop();
    const standIns = createStandIns(agents, substitutes);
    const timeouts = { drainTimeout: 1000, handoverTimeout: 0 };
    worker = await createWorker(
      { agents: standIns, redact, concurrency, limits: next.limits, ...timeouts },
      servers.options,
    );
  };
  closers.push(async () => worker?.stop());
  await restartWorker();

  const turn = (turnId: string): TestTurn => createTestTurn(rig, turnId, scripts.assign(turnId).requests);
  return {
    ...createDeciders(rig),
    client: rig.client,
    env: {
      COUNTERSIGN_DATABASE_URL: settings.databaseUrl,
      COUNTERSIGN_TASK_QUEUE: settings.taskQueue,
      TEMPORAL_ADDRESS: settings.temporal.address,
      TEMPORAL_NAMESPACE: settings.temporal.namespace,
    },
    async start(options) {
      parseOptions(z.object(scriptShape), options, 'start');
      const { replies, subAgents, turnId = mintId('turn'), ...start } = options;
      scripts.assign(turnId, { replies, subAgents });
      await rig.client.start({ ...start, turnId, taskQueue: settings.taskQueue });
      return turn(turnId);
    },
    submit: async (options) => turn((await rig.client.submit({ ...options, taskQueue: settings.taskQueue })).id),
    turn,
    setTime: (time) => rig.clock.set(time),
    bringDue: (call) => bringDue(rig, call),
    async elapseQuotas(duration, options = {}) {
      const { tenant } = parseOptions(optionsSchema({ tenant: idSchema.optional() }), options, 'elapseQuotas');
      await ageQuotas(backend.database, parseOptions(durationSchema, duration, 'elapseQuotas'), tenant);
    },
    crashAfterEffect: (tool) => crashes.plan(config.agents, tool),
    restartWorker,
  };
}

function createDeciders(
  rig: Rig,
): Pick<Harness, 'approve' | 'reject' | 'reschedule' | 'answer' | 'resolve' | 'sendCallback'> {
  const { client, clock } = rig;
  const decide = async (reference: CallReference, send: (call: Call) => Promise<Receipt>): Promise<Receipt> => {
    const call = await findOwnCall(rig, reference);
    let receipt = await send(call);
    for (const deadline = performance.now() + rig.timeoutMs; receipt.outcome === 'queued'; ) {
      if (performance.now() > deadline) {
        const message = `The decision on ${quote(call.tool)} was not judged in time. Raise the harness's timeout.`;
        throw new CountersignError('busy', message);
      }
      await sleep(receiptPollMs);
      receipt = (await client.receipt(receipt.decisionId)) ?? receipt;
    }
    await untilAtRest(rig, call.origin?.rootTurnId ?? call.madeIn ?? call.turnId);
    return receipt;
  };
  return {
    approve: (reference, options) =>
      decide(reference, (call) => {
        const at = options?.at === undefined ? undefined : clock.toTrueTime(call, options.at);
        return client.approve(call.id, { by, inputHash: call.inputHash, ...options, at });
      }),
    sendCallback: (call, options) => decide(call, ({ id }) => client.sendCallback(id, { by, ...options })),
    reject: (call, options) => decide(call, ({ id }) => client.reject(id, { by, ...options })),
    reschedule: (reference, options) =>
      decide(reference, (call) =>
        client.reschedule(call.id, { by, ...options, at: clock.toTrueTime(call, options?.at) }),
      ),
    answer: (call, options) =>
      decide(call, ({ id, attempts }) => client.answer(id, { by, attempt: attempts, ...options })),
    resolve: (call, options) =>
      decide(call, ({ id, attempts }) => client.resolve(id, { by, attempt: attempts, ...options })),
  };
}

async function bringDue(rig: Rig, reference: CallReference): Promise<void> {
  const { id, turnId, origin, conversationId } = await findOwnCall(rig, reference);
  let passedMs = 0;
  await rig.backend.ledger.update({ turnId }, (draft) => {
    const call = draft.call(id);
    const end = endOfWait(call);
    if (end === undefined) {
      throw new CountersignError(
        'invalid_argument',
        `bringDue: the call of ${quote(call.tool)} is ${call.status}, and waits for no time. Decide on it, or give its approval an expiresIn.`,
      );
    }
    const leftMs = Math.max(0, end - draft.now);
    // The clock moves first, since the worker asks the policies as soon as this is committed. This may be run twice.
    rig.clock.elapse(conversationId, leftMs - passedMs);
    passedMs = leftMs;
    ageCall(draft, id, leftMs);
  });
  await untilAtRest(rig, origin?.rootTurnId ?? turnId);
}

async function findOwnCall(rig: Rig, reference: CallReference): Promise<Call> {
  if (reference === undefined) {
    const message = 'The call is undefined. If it came from turn.waiting(), nothing waits: look at turn.calls().';
    throw new CountersignError('invalid_argument', message);
  }
  const call = await rig.client.call(typeof reference === 'string' ? reference : reference.id);
  await readOwnTurn(rig, call.turnId);
  return call;
}
