import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from 'countersign/client';
import { answerTo, questions, trustedPayee } from './kinds.mjs';

export interface Gate {
  weight: number;
  /** The part of the input that the workers' policy rules by. */
  terms(): object;
  /** What people say once the call waits. `say` resolves when its decision has been judged. */
  decide?(say: (verdict: string, options: object) => Promise<unknown>, call: Call): Promise<unknown>;
  neverRuns?: boolean;
  /** The only kind of call that it stands before. */
  kind?: string;
}

export const approvers = ['finance-lead', 'controller'].map((by) => ({ by, roles: ['finance'] }));
const [first, second] = approvers;
const fromNow = (milliseconds: number) => new Date(Date.now() + milliseconds).toISOString();
/** Time for a call that was wrongly let through to start, before the decision that would excuse it. */
const linger = () => sleep(700);

/** What stands between a call and its start. */
export const gates: Record<string, Gate> = {
  open: { weight: 10, terms: () => ({}) },
  forbidden: { weight: 1, terms: () => ({ forbidden: true }), neverRuns: true },
  approved: {
    weight: 3,
    terms: () => ({ approval: {} }),
    async decide(say) {
      await Promise.all([say('approve', first), say('approve', second)]);
      await say('reject', second);
    },
  },
  // An errand's own people decide, at the moment that it is about.
  scripted: { weight: 0, terms: () => ({ approval: {} }) },
  quorum: {
    weight: 2,
    terms: () => ({ approval: { roles: ['finance'], quorum: 2 } }),
    async decide(say) {
      await Promise.all([say('approve', { by: 'intern', roles: [] }), say('approve', first), say('approve', first)]);
      await linger();
      await say('approve', second);
    },
  },
  edited: {
    weight: 2,
    terms: () => ({ approval: {} }),
    async decide(say, { input, inputHash }) {
      await say('approve', { ...first, inputHash, editedInput: { ...input, amount: input.amount + 1 } });
    },
  },
  rejected: {
    weight: 2,
    terms: () => ({ approval: {} }),
    async decide(say) {
      await say('reject', first);
      await say('approve', second);
    },
    neverRuns: true,
  },
  expired: {
    weight: 1,
    terms: () => ({ approval: { expiresIn: 2000 } }),
    async decide(say, { expiresAt }) {
      await sleep(Math.max(0, Date.parse(expiresAt) - Date.now()) + 5);
      await say('approve', first);
    },
    neverRuns: true,
  },
  deferred: {
    weight: 2,
    terms: () => ({ notBefore: fromNow(4000) }),
    decide: (say) => say('reschedule', { ...first, at: fromNow(0) }),
  },
  'under a quota': { weight: 3, kind: 'capped', terms: () => ({}) },
  'trusted source': { weight: 1, kind: 'sourced', terms: () => ({ payee: trustedPayee }) },
  'no source': {
    weight: 1,
    kind: 'sourced',
    terms: () => ({ payee: 'MULE-99120' }),
    decide: (say) => say('reject', first),
    neverRuns: true,
  },
  questioned: {
    weight: 1,
    kind: 'asking',
    terms: () => ({}),
    async decide(say, { input, question, attempts: attempt }) {
      if (question.text !== questions[0]) await say('answer', { ...second, text: 'stale', attempt: attempt - 1 });
      await say('answer', { ...first, text: answerTo(input.label, question.text), attempt });
      await say('answer', { ...second, text: 'late', attempt });
    },
  },
  'approved for a window': {
    weight: 1,
    terms: () => ({ approval: {}, notBefore: fromNow(4000) }),
    decide: (say) => say('approve', first),
  },
  'approved for later': {
    weight: 1,
    terms: () => ({ approval: {} }),
    decide: (say) => say('approve', { ...first, at: fromNow(3000) }),
  },
};
