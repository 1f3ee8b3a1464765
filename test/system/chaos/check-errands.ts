import { isDeepStrictEqual } from 'node:util';
import { about, checkResult, checkStarts, distinct, type Finding, ofType, type Violation } from './check.js';
import { checkTenants } from './check-tenants.js';
import { errands } from './errands.js';
import { resultOf } from './kinds.mjs';
import type { PlannedTurn } from './planned.js';

interface Stored {
  /** All the turns of the errand's conversation. */
  turns: { id: string; status: string; isFollowUp: boolean }[];
  /** What the service that submitted the call is told. */
  submitted?: object;
  /** The ids of the calls that fell into doubt. */
  doubted: string[];
}

/** Judges an errand by the journal, which has what its tools did and what its model was told. */
export function checkErrand(turn: PlannedTurn, journal, stored: Stored): Violation[] {
  const { id, errand, way, steps, cancelAfter } = turn;
  const { remembers } = errands[errand];
  if (remembers !== undefined) return checkTenants(turn, journal, remembers);
  const of = (wanted: string) => journal.filter(({ label }) => label === wanted);
  if (way === 'gateway' || way === 'caller') {
    const [[call]] = steps;
    const entries = of(call.label);
    const answers = ofType(entries, 'answered').map(({ result }) => result);
    return about(`${call.label} (${errand}, ${call.kind}, ${call.gate})`, [
      ...checkStarts(call, entries),
      ...(answers.length > 0 ? answers : [undefined]).flatMap((result) => [
        ...checkResult(call, entries, result, true),
      ]),
    ]);
  }
  const heard = ofType(of(id), 'heard');
  const { withdrawal, ...told } = heard.toSorted((a, b) => a.length - b.length).at(-1)?.calls ?? {};
  const toldOf = (label: string) => (way === 'submitted' ? stored.submitted : told[label]?.result);
  const answer: string = withdrawal?.result?.text ?? withdrawal?.result?.error ?? '';
  const isWithdrawn = answer.startsWith('The call is withdrawn');

  function* checkConversation(): Iterable<Finding> {
    if (stored.turns.length === 0) yield ['stuck', 'it has no turn'];
    for (const { id: turnId, status } of stored.turns)
      if (status !== (turnId === id && cancelAfter !== undefined ? 'cancelled' : 'completed'))
        yield ['stuck', `${turnId} is ${status}`];
    for (const [label, { callId, followUps }] of Object.entries({ ...told, ...(withdrawal && { withdrawal }) })) {
      const due = callId === undefined || (isWithdrawn && label !== 'withdrawal') ? 0 : 1;
      if (followUps !== due) yield ['follow-up', `the outcome of ${label} was told ${followUps} times, not ${due}`];
    }
    const begun = stored.turns.filter(({ isFollowUp }) => isFollowUp).length;
    const telling = distinct(
      heard.filter(({ isFollowUp }) => isFollowUp),
      'length',
    );
    if (begun !== telling) yield ['follow-up', `${begun} follow-ups began, and ${telling} told the model something`];
    if (errand.startsWith('withdraw') && !isWithdrawn && !(errand.includes('races') && /too late to/.test(answer)))
      yield ['withdrawn', `the model was told ${JSON.stringify(withdrawal?.result)} of its withdrawal`];
  }

  function* checkParcel(): Iterable<Finding> {
    const returns = ofType(of(id), 'returned');
    const result = toldOf(id);
    const isCompleted = returns.length > 0;
    if (distinct(ofType(of(id), 'begun'), 'key') !== 1) yield ['twice', 'it did not begin as exactly one call'];
    for (const { numbers } of ofType(of(id), 'received'))
      if (!isDeepStrictEqual(numbers, [1, 2])) yield ['callback', `it was sent 1, 1 and 2, and received ${numbers}`];
    const wasCalledBack = ofType(of(id), 'called back').length > 0;
    const hasReceived = ofType(of(id), 'received').length > 0;
    if (wasCalledBack !== hasReceived)
      yield ['callback', hasReceived ? 'it received a callback that was not accepted' : 'its callbacks were lost'];
    const { expiresIn } = errands[errand].parcel;
    if (!wasCalledBack && !isWithdrawn && cancelAfter === undefined && (!expiresIn || result?.code !== 'expired'))
      yield ['callback', `its callbacks were not accepted, and it ended as ${JSON.stringify(result)}`];
    const isTrue = isCompleted ? result?.text === resultOf(id) : result?.type === 'error' && result.ran === true;
    if (!isTrue && !isWithdrawn && cancelAfter === undefined)
      yield ['untrue', `it ${isCompleted ? 'returned' : 'did not return'}, and was told as ${JSON.stringify(result)}`];
    if (isWithdrawn && /had no effect/.test(answer))
      yield ['untrue', `parts of it had run, and it was told: ${answer}`];

    const placeOf = (type: string, label: string) => journal.indexOf(ofType(of(label), type)[0]);
    let later: string | undefined;
    for (const { label, undo } of steps[0].toReversed()) {
      const [effect] = ofType(of(label), 'effect');
      if (effect === undefined && cancelAfter === undefined) yield ['lost', `${label} never took effect`];
      if (undo === undefined) continue;
      const [undone, started] = [ofType(of(undo.label), 'effect').length, placeOf('start', undo.label)];
      if (effect === undefined || isCompleted) {
        if (started !== -1)
          yield ['undo', `${label} was undone, and ${isCompleted ? 'was to stand' : 'had not happened'}`];
        continue;
      }
      if (undone !== 1) yield ['undo', `${label} was undone ${undone} times`];
      else if (started < journal.indexOf(effect)) yield ['undo', `${label} was undone before it took effect`];
      else if (later !== undefined && started < placeOf('effect', later)) yield ['undo', `${later} came too late`];
      // One that is in doubt when its turn is cancelled is undone once that is settled, and the others do not wait.
      if (cancelAfter === undefined || !stored.doubted.includes(effect.key)) later = undo.label;
    }
  }

  const { parcel } = errands[errand];
  const ofCalls = steps[0]
    .flatMap((call) => [call, call.undo ?? []].flat())
    .flatMap((call) => {
      const entries = of(call.label);
      const findings = [...checkStarts(call, entries)];
      if (parcel === undefined && !isWithdrawn) findings.push(...checkResult(call, entries, toldOf(call.label), true));
      // An attempt that was found not to have happened may be withdrawn before the next.
      const hasRun = ofType(entries, 'start').length > distinct(ofType(entries, 'denial'), 'attempt');
      if (parcel === undefined && isWithdrawn && (hasRun || ofType(entries, 'effect').length > 0))
        findings.push(['withdrawn', 'it ran, and the model was told that it was withdrawn']);
      return about(`${call.label} (${errand}, ${call.kind}, ${call.gate})`, findings);
    });
  return [
    ...about(`${id} (${errand}, ${way})`, [...checkConversation(), ...(parcel ? checkParcel() : [])]),
    ...ofCalls,
  ];
}
