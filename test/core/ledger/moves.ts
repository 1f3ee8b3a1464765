// What can happen to a turn. Times are counted in ticks from the moment of the move, and collide on purpose.
import fc from 'fast-check';

const sometimes = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = <Value>(arbitrary: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const weighted = (...rows: [number, Record<string, fc.Arbitrary<unknown> | string>][]) =>
  fc.oneof(
    ...rows.map(([weight, { type, ...rest }]) => ({
      weight,
      arbitrary: fc.record({ type: fc.constant(type), ...rest }, { noNullPrototype: true }),
    })),
  );

const ticks = fc.constantFrom(0, 1, 2, 3, 8);
const index = fc.nat(2);
const window = { notAfter: seldom(ticks), overrideRoles: sometimes(fc.constant(['lead'])) };

const ruling = weighted(
  [3, { type: 'execute' }],
  [1, { type: 'reject' }],
  [3, { type: 'defer', notBefore: ticks, ...window }],
  [
    10,
    {
      type: 'approval',
      roles: sometimes(fc.constant(['finance'])),
      quorum: fc.constantFrom(1, 1, 2),
      excludeRequester: fc.boolean(),
      expiresIn: seldom(fc.constantFrom(1, 3, 8)),
      remindEvery: seldom(fc.constant(2)),
      escalateAfter: seldom(ticks),
      notBefore: sometimes(ticks),
      ...window,
    },
  ],
);

const decision = {
  index,
  by: fc.constantFrom('requester', 'first', ' FIRST', 'second', 'third'),
  roles: fc.constantFrom(['finance'], ['finance'], [], ['lead'], ['finance', 'lead']),
  /** How long it waited for a worker. */
  age: seldom(ticks),
};

const outcome = fc.constantFrom('returned', 'threw', 'unknown', 'timeout');

const move = weighted(
  [16, { type: 'work', index, finding: fc.constantFrom('cannot tell', 'cannot tell', 'truth') }],
  [
    10,
    {
      type: 'approve',
      ...decision,
      hash: fc.constantFrom('current', 'current', 'first', 'none'),
      at: sometimes(ticks),
    },
  ],
  [2, { type: 'edit', ...decision, amount: fc.nat(2), at: seldom(ticks) }],
  [1, { type: 'reject', ...decision }],
  [3, { type: 'reschedule', ...decision, at: ticks }],
  [4, { type: 'resolve', ...decision, isHasty: fc.boolean(), isStale: seldom(fc.constant(true)) }],
  [2, { type: 'resend', index: fc.nat(20) }],
  [4, { type: 'redeploy', ruling }],
  [5, { type: 'wait', ticks }],
  [4, { type: 'finish', index, outcome, hasActed: fc.boolean() }],
  [5, { type: 'crash', index, hasActed: fc.boolean(), isFrozen: fc.boolean() }],
  [1, { type: 'pause' }],
  [2, { type: 'resume' }],
);

export const stories = fc.record({
  ruling,
  calls: fc.array(
    fc.record({ effect: fc.constantFrom('mutating', 'mutating', 'idempotent', 'read-only'), parallel: fc.boolean() }),
    { minLength: 1, maxLength: 3 },
  ),
  tellModel: seldom(fc.constant(true)),
  cancelAt: seldom(fc.nat(40)),
  moves: fc.array(move, { maxLength: 60, size: 'max' }),
});
