// The servers go with the run, so a run that fails gives what is needed to find the cause.
import type { Violation } from './check.js';
import type { Cluster } from './cluster.js';

const maxTurns = 12;
const maxLines = 200;
const maxLineCharacters = 400;
/** A fault that fell this long before a turn began may still have been in force. */
const faultMilliseconds = 15_000;
const ofFaults = ['fault', 'died', 'silenced', 'outage'];

/** For each turn that is named: its events, its journal and its workers' logs, in the order of time with the faults. */
export async function gatherEvidence({ sql, read, launched }: Cluster, violations: Violation[]): Promise<string> {
  const named = violations.flatMap(({ subject, detail }) => `${subject} ${detail}`.match(/turn-\d+|call_\w+/g) ?? []);
  const stories = [];
  for (const id of [...new Set(named)].slice(0, maxTurns)) {
    const events = await sql(
      `select extract(epoch from at)::float8 * 1000 as at, concat_ws(' ', turn_id, type, call_id, facts::jsonb - 'inputHash', content) as text
      from countersign.events where call_id = $1 or turn_id in (
        select id from countersign.turns where $1 in (id, conversation_id, parent_turn_id) or id like $1 || '-%'
      ) order by at, sequence`,
      [id],
    );
    const isNamed = new RegExp(`${id}\\b`);
    const own = read().filter(({ label, key }) => isNamed.test(`${label} ${key}`));
    const times = [...events, ...own].map(({ at }) => at);
    const [from, to] = [Math.min(...times) - faultMilliseconds, Math.max(...times)];
    const faults = read().filter(({ type, at }) => ofFaults.includes(type) && at >= from && at <= to);
    const entries = [...own, ...faults].map(({ at, clock: _clock, run: _run, ...entry }) => ({
      at,
      text: JSON.stringify(entry),
    }));
    const timeline = [...events, ...entries]
      .sort((first, second) => first.at - second.at)
      .map(({ at, text }) => `${new Date(at).toISOString().slice(11, -1)} ${text}`);
    const logs = launched.flatMap(({ output }) => output.split('\n').filter((line) => isNamed.test(line)));
    const lines = [timeline, logs].flatMap(keepEnds).map((line) => line.slice(0, maxLineCharacters));
    stories.push([`What happened to ${id}:`, ...lines].join('\n  '));
  }
  return stories.join('\n\n');
}

const keepEnds = (lines: string[]) =>
  lines.length <= maxLines ? lines : [...lines.slice(0, maxLines / 2), '…', ...lines.slice(-maxLines / 2)];
