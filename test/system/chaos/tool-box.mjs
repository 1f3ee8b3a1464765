// The toolbox's own `edit` and `bash`, behind the input that every kind of call has, so that any gate suits them.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { defineTool } from 'countersign';
import { toolBox } from 'countersign/tools';
import { toolBoxInputs } from './files.mjs';
import { resultOf } from './kinds.mjs';

export function defineToolBox({ root, input, write }) {
  const box = toolBox('coding', { root, shared: true, sandbox: 'none' });
  return Object.entries(toolBoxInputs).map(([name, toInput]) => {
    const real = box.find((tool) => tool.name === name);
    const pass = (step) => real[step] && ((input, context) => real[step](toInput(input), context));

    async function run(input, context) {
      const { label, takes } = input;
      const entry = { run: randomUUID(), kind: name, label, key: context.idempotencyKey, input };
      write({ type: 'start', ...entry });
      try {
        await sleep(takes / 2);
        // Like the other kinds, it cannot be aborted, so a worker that has lost its lease still goes on.
        await pass('run')(input, { ...context, signal: new AbortController().signal });
        await sleep(takes / 2);
        return resultOf(label);
      } finally {
        write({ type: 'end', ...entry });
      }
    }

    async function reconcile(input, context) {
      const found = await pass('reconcile')(input, context);
      if (found?.happened === false) write({ type: 'denial', label: input.label, attempt: randomUUID() });
      return found?.happened ? { happened: true, result: resultOf(input.label) } : found;
    }

    const steps = { run, preview: pass('preview'), isStale: pass('isStale'), reconcile: real.reconcile && reconcile };
    return { ...defineTool({ name, description: name, input, ...steps }), workspace: real.workspace };
  });
}
