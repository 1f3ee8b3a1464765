// The kinds of call. A row becomes a tool of that name on the workers, and the driver deals it out by its weight.
import { OutcomeUnknown } from 'countersign';
import { inFlight } from './journal.mjs';

/**
 * `definition` goes to `defineTool`. `run` gets `act`, which takes the call's time and has its effect half way, and
 * the journal's entries about this call from before this start.
 */
export const kinds = {
  mutating: { weight: 6, definition: { effect: 'mutating' }, run: ({ act }) => act() },
  idempotent: { weight: 3, definition: { effect: 'idempotent' }, run: ({ act }) => act() },
  reading: { weight: 4, definition: { effect: 'read-only' }, run: ({ act }) => act() },
  reconciled: { weight: 3, definition: { effect: 'mutating' }, run: ({ act }) => act(), reconcile },
  retried: {
    weight: 1,
    definition: { effect: 'idempotent', retry: { attempts: 3, delay: 100 } },
    run: ({ act, earlier }) => (earlier.length === 0 ? Promise.reject(new Error('the target is busy')) : act()),
  },
  answer_lost: {
    weight: 1,
    definition: { effect: 'mutating' },
    run: ({ act }) => act().then(() => Promise.reject(new OutcomeUnknown('no answer came'))),
  },
  request_lost: { weight: 1, definition: { effect: 'mutating' }, run: loseFirstRequest },
  request_lost_reconciled: { weight: 1, definition: { effect: 'mutating' }, run: loseFirstRequest, reconcile },
  limited: { weight: 1, definition: { effect: 'mutating' }, run: ({ act }) => act() },
  // These two have policies of their own, and are dealt out by the gates that name them.
  capped: { weight: 0, definition: { effect: 'mutating' }, run: ({ act }) => act() },
  sourced: { weight: 0, definition: { effect: 'mutating' }, run: ({ act }) => act() },
  // `caller.mjs` runs this one.
  outside: { weight: 0, definition: { effect: 'mutating', runsIn: 'caller' } },
  // The rest are tools of their own: one that asks two questions, two of the toolbox, and one of an MCP server.
  asking: { weight: 0, definition: { effect: 'read-only' }, isOwnTool: true },
  edit: { weight: 0, definition: { effect: 'mutating' }, isOwnTool: true },
  bash: { weight: 0, definition: { effect: 'mutating' }, isOwnTool: true },
  remote_wire: { weight: 0, definition: { effect: 'mutating' }, isOwnTool: true },
};

/** The kinds that only the agent `equipped` has. Their effects are known by the label, and not by the call's id. */
export const equipment = ['remote_wire', 'edit', 'bash'];
export const questions = ['Where to?', 'By when?'];
export const answerTo = (label, question) => `${label}: ${question}`;

/** A tenant's turns that begin close together share a quota, so that their calls race for it. */
export const quotaKeyOf = (label) => Math.floor(Number(/\d+/.exec(label)[0]) / 60);
export const maxCapped = 2;
export const overQuota = 'The quota is used up.';
/** The instructions name this payee, and nothing that is trusted names another. */
export const trustedPayee = 'ACME-00417';

export const resultOf = (label) => `did ${label}`;

function loseFirstRequest({ act, earlier }) {
  return earlier.length === 0 ? Promise.reject(new OutcomeUnknown('no answer came')) : act();
}

function reconcile({ label, entries, write }) {
  const count = (type) => entries.filter((entry) => entry.label === label && entry.type === type).length;
  if (count('effect') > 0) return { happened: true, result: resultOf(label) };
  // After a denial, or with no start, a worker may hold a claim that it has yet to act on.
  if (count('start') !== 1 || count('denial') > 0 || inFlight(entries).some((start) => start.label === label)) return;
  write({ type: 'denial', attempt: 1 });
  return { happened: false };
}
