// A worker that runs on this release and on an earlier one, whichever package it is copied into.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Action, defineAgent, defineConfig, defineTool } from 'countersign';
import { createWorker } from 'countersign/worker';
import { z } from 'zod';

const { folder, model, isNew } = JSON.parse(process.env.WORKER_OPTIONS);

async function run(input) {
  const entry = { type: 'ran', label: input.label, input, isNew, at: Date.now() };
  appendFileSync(join(folder, 'journal.jsonl'), `${JSON.stringify(entry)}\n`);
  while (input.holdUntil && !existsSync(join(folder, input.holdUntil))) await sleep(25);
  return 'done';
}

const tool = (name, fields, effect) =>
  defineTool({ name, description: name, input: z.object({ label: z.string(), ...fields }), effect, run });
const tools = [
  tool('pay', { amount: z.number().transform((dollars) => dollars * 100), memo: z.string().optional() }),
  tool('reshaped', isNew ? { cents: z.number().optional() } : { amount: z.number() }),
  tool('guarded', {}),
  tool('slow', { holdUntil: z.string() }),
  tool('look', {}, 'read-only'),
  tool('note', {}),
  tool('later', { notBefore: z.string() }),
];

function policy({ tool, input }) {
  if (['slow', 'look', 'note'].includes(tool)) return Action.execute();
  if (tool === 'later') return Action.defer(input.notBefore);
  return Action.requireApproval({ reason: 'Over $20', excludeRequester: tool === 'guarded' });
}

const worker = await createWorker(defineConfig({ agents: [defineAgent({ name: 'agent', model, tools, policy })] }));
process.once('SIGTERM', () => worker.stop().then(() => process.exit(0)));
console.log('ready');
