import { describe, expect, test } from 'vitest';
import { claimCall, finishAttempt, lapsedLease, releaseClaim } from '../../../../core/ledger/call/attempts.js';
import { clearDoubt } from '../../../../core/ledger/call/doubts.js';
import { passesGate } from '../../../../core/ledger/call/gate.js';
import { offerCall, receiveReport, takeOffer } from '../../../../core/ledger/call/handoff.js';
import { Draft } from '../../../../core/ledger/draft.js';
import { emptyChain } from '../../../../core/ledger/records/events.js';
import { haltTurn } from '../../../../core/ledger/turn/lifecycle.js';

const paid = { kind: 'returned', result: { type: 'text', text: 'Paid.' } };

function ready(effect = 'mutating') {
  const call = { id: 'c', tool: 'pay', effect, status: 'ready', revision: 0, attempts: 0, approvals: [] };
  const turn = { status: 'running', ...emptyChain };
  return new Draft({ request: { turnId: 't' }, turn, calls: new Map([['c', call]]), stepCallIds: ['c'] }, 0);
}

const lapse = (draft: Draft) => finishAttempt(draft, 'c', draft.call('c').attempts, lapsedLease);

/** Each claims the call, and gives a function that says that the tool never started. */
const claimers = {
  worker(draft: Draft) {
    const call = draft.call('c');
    const attempt = claimCall(draft, 'c', 'frozen');
    return () => releaseClaim(draft, call, attempt);
  },
  caller(draft: Draft) {
    const claimId = `claim ${draft.call('c').attempts}`;
    offerCall(draft, 'c', { timeoutMs: 1000 }, 0);
    takeOffer(draft, 'c', claimId, 0);
    return () => receiveReport(draft, 'c', claimId, { type: 'unstarted' });
  },
};

describe.each(Object.entries(claimers))('a %s that never started its attempt', (_, claim) => {
  /** The first attempt was said not to have happened, and the second is in doubt. */
  function doubtTwice() {
    const draft = ready();
    claim(draft);
    lapse(draft);
    clearDoubt(draft, 'c', true);
    const release = claim(draft);
    lapse(draft);
    return { draft, release };
  }

  test('ends a doubt about that attempt alone', () => {
    const { draft, release } = doubtTwice();
    release();
    expect(draft.call('c').status).toBe('ready');
  });

  test.each([
    ['the attempt before it has proved to have had an effect', (draft) => finishAttempt(draft, 'c', 1, paid)],
    ['a restored ledger may have lost a later attempt', haltTurn],
  ])('leaves the doubt if %s', (_, meanwhile) => {
    const { draft, release } = doubtTwice();
    meanwhile(draft);
    release();
    expect(draft.call('c').status).toBe('in-doubt');
  });

  test('leaves the doubt if the attempt before it was cut short, and a deploy has made the tool mutating', () => {
    const draft = ready('idempotent');
    claim(draft);
    lapse(draft);
    const release = claim(draft);
    lapse(draft);
    passesGate(draft, 'c', { content: { effect: 'mutating' }, ruling: {} });
    expect(draft.call('c').status).toBe('in-doubt');
    release();
    expect(draft.call('c').status).toBe('in-doubt');
  });

  test('puts the call in doubt if the attempt before it proved to have had an effect while it held the claim', () => {
    const draft = ready();
    claim(draft);
    lapse(draft);
    clearDoubt(draft, 'c', true);
    const release = claim(draft);
    finishAttempt(draft, 'c', 1, paid);
    release();
    expect(draft.call('c').status).toBe('in-doubt');
  });

  test('does not keep a late result of the attempt before it from settling the call', () => {
    const { draft, release } = doubtTwice();
    release();
    finishAttempt(draft, 'c', 1, paid);
    expect([draft.call('c').status, draft.results.get('c')]).toEqual(['completed', paid.result]);
  });
});
