import type { JSX } from 'preact';
import type { Call } from '../../../../client/index.js';
import { describeRequirement } from '../../../display/requirement.js';
import { Icon } from '../parts/icon.js';
import { isWaiting, statuses } from '../parts/status.js';
import { Text } from '../parts/text.js';
import { RelativeTime, Sentence } from '../parts/time.js';
import { linkTo } from '../route.js';

/** Why a call waits, for whom, and until when. */
export function Why({ call }: { call: Call }): JSX.Element | null {
  const { status, requires = [], approvals, denials = [], moves = [], runAt, expiresAt } = call;
  if (!isWaiting(status) && status !== 'ready' && status !== 'awaiting-callback') return null;
  return (
    <section class={`why ${statuses[status].tone}`} aria-label="Why it waits">
      <h2>{status === 'awaiting-answer' ? 'The tool asks' : 'Why it waits'}</h2>
      <p class="reason">
        <Sentence value={reasonOf(call)} />
      </p>
      {status === 'in-doubt' && <p>It was started and may have taken effect. Find out, then say what happened.</p>}
      {status === 'ready' && <p>Until it starts, it can be rejected.</p>}
      {call.undoes && (
        <p>
          It undoes <a href={linkTo('calls', call.undoes)}>an earlier call</a>.
        </p>
      )}
      <ul>
        {denials.map(({ by, at }) => (
          <li key={`denial ${by}`}>
            <Icon name="cross" />
            <span>
              <Text value={by} /> found that it did not happen <RelativeTime at={at} />
            </span>
          </li>
        ))}
        {status === 'awaiting-approval' &&
          requires.map((requirement) => (
            <li>
              <Icon name="person" />
              <Text value={`Needs ${describeRequirement(requirement)}`} />
            </li>
          ))}
        {approvals.map(({ by, roles, at }) => (
          <li key={by}>
            <Icon name="check" />
            <span>
              Approved by <Text value={by} /> {roles.length > 0 && <Text value={`(${roles.join(', ')})`} />}{' '}
              <RelativeTime at={at} />
            </span>
          </li>
        ))}
        {runAt && (status === 'scheduled' || (status === 'awaiting-approval' && Date.parse(runAt) > Date.now())) && (
          <li>
            <Icon name="play" />
            <span>
              {status === 'scheduled' ? 'Runs' : 'If approved, runs'} <RelativeTime at={runAt} />
            </span>
          </li>
        )}
        {moves.map((move) => (
          <li key={`move ${move.by}`}>
            <Icon name="clock" />
            <span>
              <Text value={move.by} /> asks to run it earlier, {move.runAt && <RelativeTime at={move.runAt} />}
            </span>
          </li>
        ))}
        {expiresAt && (
          <li>
            <Icon name="clock" />
            <span>
              Expires <RelativeTime at={expiresAt} />
            </span>
          </li>
        )}
        {status === 'paused' && (
          <li>
            <Icon name="pause" />
            <a href={linkTo('controls')}>Held until the pause is lifted</a>
          </li>
        )}
      </ul>
    </section>
  );
}

export function reasonOf({ status, question, reason, uncheckedSince, callback, runsIn }: Call): string {
  if (callback !== undefined) return `Another system has yet to send the callback “${callback}”.`;
  if (uncheckedSince) return `It could not be checked before its start, and will be tried again. ${reason ?? ''}`;
  if (status === 'ready' && runsIn) return 'It is allowed, and waits for the program that asked for it to run it.';
  if (status === 'ready') return 'It is allowed, and waits for an earlier call, a limit or a worker.';
  if (status === 'scheduled') return 'It is set to run at a later time.';
  // Someone who may only read is given no reasons.
  if (status === 'in-doubt') return reason ?? 'Its outcome is unknown.';
  if (status === 'paused') return reason ?? 'An operator has paused calls like it.';
  return question?.text ?? reason ?? 'A person must approve this call before it runs.';
}
