// Plain JavaScript, since the reaper runs it without a compiler.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const maxWaitMilliseconds = 60_000;

/** Sends SIGKILL to a group's leader, its group and all their descendants, and waits until they are dead. */
export async function killTree(leader) {
  const doomed = new Set();
  // Postgres gives each backend a group of its own. Freezing first stops new ones, and stops any reacting to a death.
  for (let found = findTree(leader, doomed); found.length > 0; found = findTree(leader, doomed)) {
    for (const { pid } of found) {
      signal(pid, 'SIGSTOP');
      doomed.add(pid);
    }
  }
  for (const pid of doomed) signal(pid, 'SIGKILL');
  const deadline = Date.now() + maxWaitMilliseconds;
  while (listProcesses().some(({ pid }) => doomed.has(pid))) {
    if (Date.now() > deadline) throw new Error(`Some of the processes ${[...doomed]} survived SIGKILL`);
    await sleep(10);
  }
}

/** The living processes. A zombie holds nothing, and in a container may never be collected. */
export function listProcesses() {
  const rows = process.platform === 'linux' ? readProcessFiles() : readProcessTable();
  return rows
    .filter(([, state]) => !state.startsWith('Z'))
    .map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}

function findTree(leader, known) {
  return listProcesses().filter(({ pid, parent, group }) => !known.has(pid) && (group === leader || known.has(parent)));
}

function readProcessFiles() {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const status = readFileSync(`/proc/${pid}/stat`, 'utf8');
        return [[pid, ...status.slice(status.lastIndexOf(')') + 2).split(' ', 3)]];
      } catch {
        return [];
      }
    });
}

function readProcessTable() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,stat=,ppid=,pgid='], { encoding: 'utf8' });
  return table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
}

function signal(pid, name) {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}
