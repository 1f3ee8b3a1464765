// A worker to be killed. A call's input says how the policy rules on it and how long it takes.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import {
  Action,
  defineAgent,
  defineAgenticTool,
  defineConfig,
  defineTool,
  OutcomeUnknown,
  policyFor,
  quota,
  requireTrustedSource,
  subAgent,
} from 'countersign';
import { createWorker } from 'countersign/worker';
import { z } from 'zod';
import { outliveStrayErrors } from '../../../dist/cli/project/outlive-errors.js';
import { followJournal, writeEntry } from './journal.mjs';
import { kinds, maxCapped, overQuota, questions, quotaKeyOf, resultOf, trustedPayee } from './kinds.mjs';
import { defineShop } from './shop.mjs';
import { defineToolBox } from './tool-box.mjs';

const options = JSON.parse(process.env.CHAOS_OPTIONS);
const { journal, model, bank, receiver, slack, mcpUrl, root, release, config, inlineReads } = options;
const read = followJournal(journal);
const note = (entry) => writeEntry(journal, entry);

const input = z.object({
  label: z.string(),
  amount: z.number(),
  takes: z.number(),
  forbidden: z.boolean().optional(),
  approval: z.record(z.string(), z.unknown()).optional(),
  notBefore: z.string().optional(),
  payee: z.string().optional(),
});

// Like a request that has left, these tools cannot be aborted.
function toTool([name, kind]) {
  async function run(input, { idempotencyKey: key, tenant }) {
    const { label, takes } = input;
    const id = randomUUID();
    const isInline = Context.current().info.activityType === 'step';
    const write = (type, isLost) =>
      writeEntry(journal, { type, run: id, kind: name, label, key, tenant, input, isInline, isLost });
    const act = async () => {
      await sleep(takes / 2);
      write('effect');
      await sleep(takes / 2);
      return resultOf(label);
    };
    const earlier = read().filter((entry) => entry.label === label && entry.type === 'start');
    write('start');
    try {
      const result = await kind.run({ act, earlier });
      write('end');
      return result;
    } catch (error) {
      write('end', error instanceof OutcomeUnknown);
      throw error;
    }
  }
  const reconcile = ({ label }) =>
    kind.reconcile({ label, entries: read(), write: (entry) => writeEntry(journal, { label, ...entry }) });
  return defineTool({
    name,
    description: name,
    input,
    run: kind.run && run,
    reconcile: kind.reconcile && reconcile,
    ...kind.definition,
  });
}

const relay = defineAgenticTool({
  name: 'relay',
  description: 'Makes a call as a sub-action.',
  input: z.object({ label: z.string(), tool: z.string(), inner: input }),
  effect: 'read-only',
  run: async ({ tool, inner }, { call }) => ({ relayed: await call(tool, inner) }),
});

const asking = defineAgenticTool({
  name: 'asking',
  description: 'Asks two questions.',
  input,
  effect: 'read-only',
  async run({ label }, { ask }) {
    const answers = [];
    for (const question of questions) answers.push((await ask(question)).text);
    note({ type: 'heard answers', label, answers });
    note({ type: 'effect', label });
    return resultOf(label);
  },
});

const inner = z.object({ name: z.string(), input });
const parcel = defineAgenticTool({
  name: 'parcel',
  description: 'Makes calls that may be undone, and then waits for two callbacks.',
  input: z.object({
    label: z.string(),
    parts: z.array(inner.extend({ undo: inner.optional() })),
    expiresIn: z.number().optional(),
    throws: z.boolean().optional(),
  }),
  effect: 'read-only',
  async run({ label, parts, expiresIn, throws }, { call, callback, callId: key }) {
    writeEntry(journal, { type: 'begun', label, key });
    for (const { name, input, undo } of parts) {
      const made = await call(name, input, { undo: undo && { tool: undo.name, input: undo.input } });
      if (!made.ok) throw new Error(made.error);
    }
    const paid = () => callback('paid', { schema: z.object({ number: z.number() }), expiresIn });
    const numbers = [(await paid()).number, (await paid()).number];
    writeEntry(journal, { type: 'received', label, numbers });
    if (throws) throw new Error('There is no van.');
    writeEntry(journal, { type: 'returned', label });
    return resultOf(label);
  },
});

function policy({ input: { forbidden, approval, notBefore } }) {
  if (forbidden) return Action.reject('It is forbidden.');
  if (approval !== undefined) return Action.requireApproval({ ...approval, notBefore });
  return notBefore === undefined ? Action.execute() : Action.defer(notBefore);
}

const cap = quota({
  name: 'cap',
  max: maxCapped,
  per: '1d',
  key: ({ input }) => quotaKeyOf(input.label),
  otherwise: Action.reject(overQuota),
});

const hooks = Object.fromEntries(
  ['onTurnStart', 'onStepEnd', 'onToolRequest', 'onTurnEnd'].map((name) => [
    name,
    (_event, { turnId, idempotencyKey }) =>
      writeEntry(journal, { type: 'hook', name, label: turnId, key: idempotencyKey }),
  ]),
);

// A policy that is frozen past its timeout rejects its call, and the checker expects allowed calls to run.
const shared = {
  model,
  instructions: `The payee of record is ${trustedPayee}.`,
  policy: [policy, policyFor({ tool: 'capped' }, cap), policyFor({ tool: 'sourced' }, requireTrustedSource(['payee']))],
  inlineReads,
  policyTimeout: '10m',
  tools: [
    ...Object.entries(kinds)
      .filter(([, { isOwnTool }]) => !isOwnTool)
      .map(toTool),
    relay,
    asking,
  ],
};
const handOver = subAgent(defineAgent({ name: 'clerk', ...shared }), { name: 'hand_over', description: 'Delegates.' });
const tools = [...shared.tools, handOver, parcel];
const agents = [
  defineAgent({ name: 'waiting', ...shared, tools }),
  defineAgent({ name: 'reading', ...shared, tools, inlineReads: true }),
  defineAgent({ name: 'telling', ...shared, tools, onInDoubt: 'tell-model', hooks }),
  defineAgent({ name: 'background', ...shared, tools, onWait: 'background' }),
  defineAgent({
    name: 'equipped',
    ...shared,
    tools: [...tools, ...defineToolBox({ root, input, write: note })],
    mcpServers: { remote: { url: mcpUrl, headers: { 'x-worker': String(process.pid) }, shared: true } },
  }),
  ...defineShop({ model, bank, release, read, write: note }),
];
const notifications = [
  {
    name: 'receiver',
    url: receiver,
    secret: `whsec_${btoa('a secret for the chaos run alone')}`,
    agents: ['telling'],
    events: ['call.awaiting-approval', 'turn.ended'],
    retryDelays: Array(20).fill(500),
  },
  {
    name: 'channel',
    format: 'slack',
    channel: slack.channel,
    agents: ['telling'],
    events: ['call.awaiting-approval'],
    retryDelays: Array(20).fill(500),
  },
];
const limits = [{ tool: 'limited', concurrency: 1 }];
const worker = await createWorker(defineConfig({ agents, notifications, slack: slack.app, limits, ...config }));
// As `countersign worker` does.
outliveStrayErrors(worker);
process.once('SIGTERM', () => worker.stop().then(() => process.exit(0)));
console.log('ready');
