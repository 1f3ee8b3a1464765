// What holds across turns or beside them: quotas, limits, pauses, hooks, notifications and Slack.
import { isDeepStrictEqual } from 'node:util';
import { about, distinct, type Finding, findResult, isOverQuota, ofType, type Violation } from './check.js';
import { maxCapped, quotaKeyOf } from './kinds.mjs';
import type { PlannedTurn } from './planned.js';
import { turnOf, withDelegated } from './workload.js';

/** A call that was claimed before a pause starts within a second of it. The rest allows for a starved process. */
export const pauseGraceMilliseconds = 2500;
/** No permit lapses this soon, so two calls that overlap within it were let through together. */
const surePermitMilliseconds = 3000;

const isCancelled = (turns: readonly PlannedTurn[], label: string) => turnOf(turns, label).cancelAfter !== undefined;

/** `messages` are those of all turns, and say which calls were refused. */
export function checkQuotas(turns: readonly PlannedTurn[], journal, messages): Violation[] {
  const labels = withDelegated(turns).flatMap(({ steps }) =>
    steps.flat().flatMap(({ kind, label }) => (kind === 'capped' ? label : [])),
  );
  const has = (label: string, ...types: string[]) =>
    journal.some((entry) => entry.label === label && types.includes(entry.type));
  const keyOf = (label: string) => `${quotaKeyOf(label)} of ${turnOf(turns, label).tenant}`;
  return [...new Set(labels.map(keyOf))].flatMap((key) => {
    const own = labels.filter((label) => keyOf(label) === key);
    const spent = own.filter((label) => has(label, 'effect')).length;
    // A claim holds its amount until it is known to have had no effect.
    const held = own.filter((label) => has(label, 'start', 'denial') || isCancelled(turns, label)).length;
    const findings: Finding[] = [];
    if (spent > maxCapped) findings.push(['quota', `${spent} calls took effect, and ${maxCapped} may`]);
    if (held < maxCapped && own.some((label) => isOverQuota(findResult(messages, label))))
      findings.push(['quota', `a call was refused when only ${held} of ${maxCapped} had begun`]);
    return about(`quota ${key} (${own.join(', ')})`, findings);
  });
}

/** One `limited` call runs at a time. One that was cancelled may go on without its permit. */
export function checkLimits(turns: readonly PlannedTurn[], journal): Violation[] {
  const entries = journal.filter(({ kind, label }) => kind === 'limited' && !isCancelled(turns, label));
  return ofType(entries, 'start').flatMap((start) => {
    const end = ofType(entries, 'end').find(({ run }) => run === start.run);
    const during = end === undefined ? [] : entries.slice(entries.indexOf(start) + 1, entries.indexOf(end));
    const others = ofType(during, 'start').filter(({ at }) => at < start.at + surePermitMilliseconds);
    return others.map(({ label }) => ({ rule: 'limit', subject: label, detail: `it ran beside ${start.label}` }));
  });
}

export function checkPauses(journal): Violation[] {
  return ofType(journal, 'resuming').flatMap(({ tool, pausedAt, at: resumedAt }) =>
    ofType(journal, 'start')
      .filter(({ kind, at }) => kind === tool && at > pausedAt + pauseGraceMilliseconds && at < resumedAt)
      .map(({ label, at }) => ({
        rule: 'paused',
        subject: label,
        detail: `it started ${at - pausedAt} ms into a pause`,
      })),
  );
}

/** Only the agent `telling` has hooks and receivers. A hook or a webhook may be told twice, under the same key. */
export function checkObservers({ id, agent, steps }: PlannedTurn, journal, stored): Violation[] {
  if (agent !== 'telling' || stored.status !== 'completed') return [];
  const entries = journal.filter(({ label }) => label === id);
  const messages = stored.messages.map(({ message }) => message);
  const count = (role: string) => messages.filter((message) => message.role === role).length;

  function* checkHooks(): Iterable<Finding> {
    const fired = ofType(entries, 'hook');
    // A sub-action is requested like any call, but the model gets no message about it.
    const onToolRequest = count('tool') + stored.subActions;
    const due = { onTurnStart: 1, onStepEnd: count('assistant'), onToolRequest, onTurnEnd: 1 };
    for (const [name, times] of Object.entries(due)) {
      const keys = distinct(
        fired.filter((entry) => entry.name === name),
        'key',
      );
      if (keys !== times) yield ['hook', `${name} fired under ${keys} keys, not ${times}`];
    }
    const order = [...new Set(fired.map(({ name }) => name))];
    if (!isDeepStrictEqual(order, Object.keys(due))) yield ['hook', `they first fired in the order ${order}`];
  }

  function* checkNotifications(): Iterable<Finding> {
    const notified = ofType(entries, 'notified');
    if (distinct(notified, 'key') !== 1 || notified.some(({ status }) => status !== 'completed'))
      yield ['notification', `its end was told as ${JSON.stringify(notified)}`];
    for (const { label } of steps.flat()) {
      const ofCall = journal.filter((entry) => entry.label === label);
      const approval = ofType(ofCall, 'decision').find(({ verdict }) => verdict === 'approve');
      if (approval === undefined) continue;
      if (ofType(ofCall, 'notified').length === 0) yield ['notification', `nobody was told that ${label} waited`];
      const posted = ofType(journal, 'posted').filter(({ key }) => key === approval.key);
      if (posted.length === 0) yield ['notification', `Slack has no message about ${label}`];
      const truths =
        ofType(ofCall, 'effect').length > 0 ? ['completed'] : ['rejected', 'expired', 'failed', 'cancelled'];
      // A call that is to run again after a crash can be rejected first.
      if (ofType(ofCall, 'rejected').length > 0) truths.push('rejected');
      for (const { heading, buttons } of posted)
        if (!truths.includes(heading.replace('Call ', '')) || buttons.length > 0)
          yield ['notification', `Slack was left saying "${heading}" of ${label}, with ${buttons.length} buttons`];
    }
  }

  return about(id, [...checkHooks(), ...checkNotifications()]);
}
