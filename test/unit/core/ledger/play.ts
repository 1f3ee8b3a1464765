import assert from 'node:assert/strict';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { vi } from 'vitest';
import { Simulation } from './simulation.js';

const maxRounds = 400;

/** Plays a story and then brings its turn to an end. It throws if a promise is broken on the way. */
export async function play(product, story) {
  // The rules may sleep to see the clock move. Only the story moves this clock, so a real wait would change nothing.
  const sleep = vi.spyOn(timers, 'setTimeout').mockResolvedValue(undefined);
  syncBuiltinESMExports();
  try {
    return await playAndJudge(product, story);
  } finally {
    sleep.mockRestore();
    syncBuiltinESMExports();
  }
}

async function playAndJudge(product, story) {
  const simulation = new Simulation(product, story);
  const { ledger, referees } = simulation;
  await simulation.work({ index: 0 });
  for (const [index, move] of story.moves.entries()) {
    if (index === story.cancelAt) simulation.cancel();
    await simulation[move.type](move);
    ledger.plan();
  }
  await finishTurn(simulation);

  assert.equal(ledger.messages.size, ledger.state.turn.messages, 'the transcript has a gap');
  const answered = [...ledger.messages]
    .sort(([first], [second]) => first - second)
    .flatMap(([, { callId }]) => callId ?? [])
    .filter((id) => !simulation.askedAgain.has(id));
  assert.deepEqual(
    answered,
    referees.map(({ id }) => id),
    'a result is missing or out of order',
  );
  for (const referee of referees) {
    referee.told(simulation.resultOf(referee));
    const isOwed = ledger.turnOf(referee.id) !== 'turn' && !simulation.withdrawn.has(referee.id);
    const reports = ledger.reported.filter((id) => id === referee.id);
    assert.equal(reports.length, isOwed ? 1 : 0, 'an outcome was not told exactly once');
    const claims = ledger.events.filter(({ type, callId }) => type === 'call.running' && callId === referee.id);
    assert.equal(claims.length, referee.starts, 'a start is off the record');
  }
  return ledger;
}

/** Nothing waiting is lost: from any state, willing people and the plan's own timers bring the turn to its end. */
async function finishTurn(simulation: Simulation): Promise<void> {
  const { ledger } = simulation;
  simulation.resume();
  simulation.deploy({ policies: [{ type: 'execute' }] });
  for (let round = 0; round < maxRounds; round++) {
    while (simulation.attempts.length > 0) simulation.finish({ index: 0, outcome: 'returned' });
    const { isOver, tasks, changes } = ledger.plan();
    if (isOver) return;
    if (await simulation.work({ index: round, finding: 'cannot tell' })) continue;
    const word = { index: 0, by: `approver ${round}`, roles: ['finance'] };
    const isWaiting = (status: string) => changes.some((call) => call.status === status);
    const next = Math.min(...tasks.map(({ at }) => at ?? Infinity));
    if (isWaiting('awaiting-approval')) await simulation.approve({ ...word, hash: 'current' });
    else if (isWaiting('in-doubt')) await simulation.resolve(word);
    else if (next < Infinity) vi.setSystemTime(Math.ceil(next));
    else assert.fail('the turn waits for nothing');
  }
  assert.fail('the turn does not end');
}
