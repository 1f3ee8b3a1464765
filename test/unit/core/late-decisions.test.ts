import { asyncLocalStorage } from '@temporalio/activity';
import { expect, test } from 'vitest';
import { judgeDecisions } from '../../../activities/decision/judge.js';
import { clearDoubt, raiseDoubt } from '../../../core/ledger/call/doubts.js';
import { suspendCall } from '../../../core/ledger/call/suspensions.js';
import { Draft } from '../../../core/ledger/draft.js';
import { emptyChain } from '../../../core/ledger/records/events.js';

const receivedAt = 3000;

/** Judges a decision that a worker receives only after the call has waited for a person this many times. */
async function judge(terms, waits: number, retries = 0) {
  const call = { id: 'call', tool: 'pay', effect: 'mutating', inputHash: 'hash', approvals: [] };
  const state = {
    request: { turnId: 'turn' },
    turn: { status: 'running', ...emptyChain },
    calls: new Map([['call', call]]),
    stepCallIds: ['call'],
    decisions: new Map(),
  };
  const update = (now: number, change) => {
    const draft = new Draft(state, now);
    const value = change(draft);
    draft.apply();
    return { state, value };
  };
  for (let attempts = 1; attempts <= waits; attempts++) {
    state.calls.set('call', { ...state.calls.get('call'), status: 'running', attempts: attempts + retries });
    const question = { key: `question ${attempts}`, kind: 'question', question: { text: 'Go on?' } };
    update(0, (draft) =>
      terms.verdict === 'answer' ? suspendCall(draft, 'call', question, []) : raiseDoubt(draft, 'call', 'no reply'),
    );
    if (attempts < waits && terms.verdict === 'resolve') update(0, (draft) => clearDoubt(draft, 'call', true));
  }
  const services = {
    ledger: { read: () => state, update: (_key, change) => update(receivedAt, change) },
    findOwnerKeys: () => undefined,
  };
  const received = { decisionId: 'decision', value: { callId: 'call', by: 'ann', ...terms }, ordinal: 0, receivedAt };
  const receipts = [];
  await asyncLocalStorage.run({ info: { workflowExecution: {} } }, () =>
    judgeDecisions(services, { turnId: 'turn' }, [received], receipts),
  );
  return [state.calls.get('call').status, receipts[0].reason];
}

test.each([
  ['awaiting-answer', { verdict: 'answer', text: 'Yes' }],
  ['in-doubt', { verdict: 'resolve', happened: false }],
])('a call that is %s again takes no decision that does not say which time it is about', async (status, terms) => {
  expect(await judge(terms, 2)).toEqual([status, expect.stringMatching(/does not say which/)]);
  expect(await judge({ ...terms, attempt: 1 }, 2)).toEqual([status, expect.any(String)]);
  expect(await judge({ ...terms, attempt: 2 }, 2)).toEqual(['ready', undefined]);
  expect(await judge(terms, 1)).toEqual(['ready', undefined]);
  expect(await judge(terms, 1, 2)).toEqual(['ready', undefined]);
});
