import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scale } from '../../support/scale.js';
import { stories } from './moves.js';
import { tick } from './referee.js';
import { Simulation } from './simulation.js';

const seed = Number(process.env.COUNTERSIGN_TEST_SEED ?? 1);
const numRuns = Number(process.env.COUNTERSIGN_TEST_RUNS ?? scale(1000, 20_000));
const maxRounds = 200;

test(`the promises hold in any order of rulings, decisions, timers and crashes (seed ${seed})`, {
  timeout: scale(900_000, 3_600_000),
}, () => {
  const reached = new Set<string>();
  const property = fc.property(stories, (story) => {
    for (const { type, facts } of play(story).events) reached.add(facts.late ? `late ${type}` : type);
  });
  fc.assert(property, { seed, numRuns, includeErrorInReport: true });

  // Stories that never got this far would prove nothing.
  const statuses = 'awaiting-approval scheduled paused in-doubt completed failed rejected expired cancelled';
  const changes = 'edited moved escalated reminder reconciled told';
  const wanted = `${statuses} ${changes}`.split(' ').map((name) => `call.${name}`);
  expect([...reached]).toEqual(expect.arrayContaining([...wanted, 'late call.completed', 'late call.conflict']));
});

test('the time in an earlier approval does not undercut a deferral that the policy adds later', () => {
  const { events } = play({
    ruling: { type: 'approval', quorum: 1 },
    calls: [{ effect: 'mutating', parallel: false }],
    moves: [
      { type: 'approve', index: 0, by: 'first', roles: [], at: 0 },
      { type: 'redeploy', ruling: { type: 'approval', quorum: 2, notBefore: 8 } },
      { type: 'work', index: 0 },
      { type: 'approve', index: 0, by: 'second', roles: [] },
    ],
  });
  expect(events.find(({ type }) => type === 'call.running').at - events[0].at).toBe(8 * tick);
});

function play(story) {
  const simulation = new Simulation(story);
  const { ledger, referees } = simulation;
  for (const [index, move] of story.moves.entries()) {
    if (index === story.cancelAt) simulation.cancel();
    simulation[move.type](move);
    ledger.plan();
  }
  finishTurn(simulation);

  assert.equal(ledger.messages.size, ledger.state.turn.messages, 'the transcript has a gap');
  for (const [position, referee] of referees.entries()) {
    referee.told(simulation.resultOf(position));
    const claims = ledger.events.filter(({ type, callId }) => type === 'call.running' && callId === referee.id);
    assert.equal(claims.length, referee.starts, 'a start is off the record');
  }
  return ledger;
}

/** Nothing waiting is lost: from any state, willing people and the plan's own timers bring the turn to its end. */
function finishTurn(simulation: Simulation): void {
  const { ledger } = simulation;
  simulation.resume();
  simulation.redeploy({ ruling: { type: 'execute' } });
  for (let round = 0; round < maxRounds; round++) {
    while (simulation.attempts.length > 0) simulation.finish({ index: 0, outcome: 'returned' });
    const { result, tasks, wakeAt, changes = [] } = ledger.plan();
    if (result !== undefined) return;
    if (simulation.work({ index: round, finding: 'cannot tell' })) continue;
    const word = { index: 0, by: `approver ${round}`, roles: ['finance'] };
    const isWaiting = (status: string) => changes.some((call) => call.status === status);
    if (isWaiting('awaiting-approval')) simulation.approve({ ...word, hash: 'current' });
    else if (isWaiting('in-doubt')) simulation.resolve(word);
    else ledger.now = Math.min(wakeAt ?? Infinity, ...tasks.map(({ at }) => at ?? Infinity));
    assert(ledger.now < Infinity, 'the turn waits for nothing');
  }
  assert.fail('the turn does not end');
}
