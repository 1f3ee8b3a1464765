import { existsSync, readdirSync, readFileSync } from 'node:fs';

export const canReadProcessorTime = existsSync('/proc/self/stat');

/** Linux counts in hundredths of a second, whatever its own clock does. */
const millisecondsPerTick = 10;

/**
 * The milliseconds of processor time that this process's descendants have used so far: the servers by name, and any
 * other by its id.
 */
export function readProcessorTime() {
  const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const processes = new Map(ids.flatMap(readProcess).map((entry) => [entry.id, entry]));
  const isOurs = (entry) =>
    entry !== undefined && (entry.parent === process.pid || isOurs(processes.get(entry.parent)));
  const times = new Map();
  for (const { id, name, milliseconds } of [...processes.values()].filter(isOurs)) {
    const key = name === 'postgres' || name === 'temporal' ? name : id;
    times.set(key, (times.get(key) ?? 0) + milliseconds);
  }
  return times;
}

function readProcess(id) {
  try {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${id}/stat`, 'utf8'));
    const fields = rest.split(' ').map(Number);
    // Its own time, and that of its children that have ended.
    const ticks = fields.slice(11, 15).reduce((sum, count) => sum + count);
    return [{ id: Number(id), name, parent: fields[1], milliseconds: ticks * millisecondsPerTick }];
  } catch {
    return [];
  }
}
