import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { describeError, quote } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import { findHookPaths } from '../fs/hook-folders.js';
import { type FileRules, findRoot } from '../paths/rules.js';
import { disarm, unlock } from './disarm.js';
import { isAlive } from './job-files.js';
import { privateFolder } from './private-folder.js';
import { type BlockedEntry, findBlockedEntries, type Tree } from './protected-paths.js';

export interface Report {
  /** To follow the command's output. */
  notice: string;
  /** For the audit log. */
  details: JsonObject;
}

const maxNamedPaths = 10;
const maxAuditedPaths = 500;

/** What was blocked when a command began. It is on disk until the command's work has been checked, to outlive a crash. */
const baselineSchema = z.object({
  workerPid: z.int(),
  workerStart: z.number(),
  trees: z.array(z.object({ given: z.string(), real: z.string() })),
  roots: z.array(z.string()),
  blockedPaths: z.array(z.string()).optional(),
  blockedWritePaths: z.array(z.string()).optional(),
  known: z.array(z.string()),
  /** Its command has ended, and the check failed. */
  isOwed: z.boolean().optional(),
});
type Baseline = z.output<typeof baselineSchema>;

interface Findings {
  paths: string[];
  /** Where the originals are now. */
  disarmed: string[];
  faults: string[];
}

const keyOf = ({ path, link, isGitPart, hooksOf }: BlockedEntry): string =>
  JSON.stringify([path, link, isGitPart, hooksOf]);

/**
 * A mount can cover only what exists, and `git clone` must be able to make a config, so a command can create a blocked
 * path. Call this before one starts, and the function that it returns when the command has ended: that disarms those
 * that would run code outside the sandbox, and names all that are new.
 */
export async function watchForBlockedPaths(
  before: readonly BlockedEntry[],
  { trees, roots, cwd }: { trees: Tree[]; roots: Tree[]; cwd: string },
  { blockedPaths, blockedWritePaths }: FileRules,
): Promise<() => Promise<Report | undefined>> {
  const folder = await baselineFolder();
  // What a command that is still running has created is not checked yet, so it must not pass for old here.
  const rules = JSON.stringify([trees, blockedPaths, blockedWritePaths]);
  const others = readBaselines(folder)
    .filter(([, other]) => JSON.stringify([other.trees, other.blockedPaths, other.blockedWritePaths]) === rules)
    .map(([, { known }]) => new Set(known));
  const isChecked = (entry: BlockedEntry): boolean => others.every((known) => known.has(keyOf(entry)));
  const baseline: Baseline = {
    ...{ workerPid: process.pid, workerStart: performance.timeOrigin, blockedPaths, blockedWritePaths },
    trees,
    roots: roots.map(({ real }) => real),
    known: before.filter(isChecked).map(keyOf),
  };
  const file = join(folder, `${process.pid}-${randomBytes(6).toString('hex')}.json`);
  save(file, baseline);
  startGuardian(folder);
  return async () => describe(await settle(file, baseline), cwd);
}

/** Does the checks of a worker that has just died, and whose process may not have been reaped yet. */
export function settleFor(deadPid: number): Promise<void> {
  return settleEach(({ workerPid }) => workerPid === deadPid);
}

/** Does the checks of these roots that failed, or whose worker died together with its guardian. */
export function settleAbandoned(roots: readonly Tree[]): Promise<void> {
  return settleEach(
    (baseline) => roots.some(({ real }) => baseline.roots.includes(real)) && (baseline.isOwed || !isAlive(baseline)),
  );
}

async function settleEach(isDue: (baseline: Baseline) => boolean): Promise<void> {
  for (const [file, baseline] of readBaselines(await baselineFolder())) {
    if (isDue(baseline)) await settle(file, baseline);
  }
}

async function baselineFolder(): Promise<string> {
  const folder = join(await privateFolder(), 'commands');
  mkdirSync(folder, { recursive: true });
  return folder;
}

function save(file: string, baseline: Baseline): void {
  writeFileSync(`${file}.new`, JSON.stringify(baseline));
  renameSync(`${file}.new`, file);
}

function readBaselines(folder: string): [string, Baseline][] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name): [string, Baseline][] => {
      try {
        return [[join(folder, name), baselineSchema.parse(JSON.parse(readFileSync(join(folder, name), 'utf8')))]];
      } catch {
        // Its command has just been checked.
        return [];
      }
    });
}

async function settle(file: string, baseline: Baseline): Promise<Findings> {
  const findings: Findings = { paths: [], disarmed: [], faults: [] };
  try {
    const added = await findAdded(baseline);
    // What a folder holds comes before the folder is renamed. A `.env` is judged by whether a config lies beside it, so
    // the config is set aside after it.
    const depthOf = ({ path }: BlockedEntry): number => path.split('/').length;
    added.sort((first, second) => depthOf(second) - depthOf(first) || (first.path < second.path ? -1 : 1));
    for (const entry of added) {
      try {
        const original = disarm(entry, baseline);
        if (original !== undefined) findings.disarmed.push(original);
        else if (!entry.path.includes('.disarmed-')) findings.paths.push(entry.path);
      } catch (error) {
        findings.faults.push(`${quote(entry.path)}: ${describeError(error)}`);
      }
    }
    findings.paths.sort();
    rmSync(file, { force: true });
  } catch (error) {
    findings.faults.push(describeError(error));
    save(file, { ...baseline, isOwed: true });
  }
  return findings;
}

async function findAdded(baseline: Baseline): Promise<BlockedEntry[]> {
  const known = new Set(baseline.known);
  const added = new Map<string, BlockedEntry>();
  const pending: Tree[][] = [baseline.trees];
  for (let trees = pending.pop(); trees !== undefined; trees = pending.pop()) {
    for (const entry of await findBlockedEntries(trees, baseline)) {
      const key = keyOf(entry);
      const isOld = known.has(key) || added.has(key) || findRoot(entry.path, baseline.roots) === undefined;
      if (entry.treatment === 'empty' || isOld) continue;
      added.set(key, entry);
      // The search does not enter hidden folders, but the command could write in one that it made.
      if (entry.treatment !== 'hidden' || entry.kind !== 'directory') continue;
      unlock(entry);
      pending.push([{ given: entry.path, real: entry.path, bytes: entry.bytes }]);
    }
  }
  // A new config loses its `core.hooksPath`, so the folder that it names is an ordinary one, unless the user's
  // global config names it too.
  const paths = new Set([...added.values()].map(({ path }) => path));
  return [...added.values()].filter(
    ({ path, hooksOf }) =>
      hooksOf === undefined || !paths.has(`${hooksOf}/config`) || findHookPaths(hooksOf, []).includes(path),
  );
}

function describe({ paths, disarmed, faults }: Findings, cwd: string): Report | undefined {
  const list = (items: string[]): string =>
    items.slice(0, maxNamedPaths).join(', ') +
    (items.length > maxNamedPaths ? `, and ${items.length - maxNamedPaths} more` : '');
  const names = (items: string[]): string => list(items.map((path) => quote(relative(cwd, path))));
  const sentences = [
    paths.length > 0 && `New blocked paths, which no later call can change: ${names(paths)}.`,
    disarmed.length > 0 &&
      `These would have run code outside the sandbox, and were renamed: ${names(disarmed)}. A git config keeps its harmless settings.`,
    faults.length > 0 && `New paths could not be checked, and may run code outside the sandbox: ${list(faults)}.`,
  ].filter((sentence) => sentence !== false);
  if (sentences.length === 0) return undefined;
  const audited = (items: string[]): string[] => items.slice(0, maxAuditedPaths);
  return {
    notice: `\n[${sentences.join(' ')} Tell the user.]\n`,
    details: {
      paths: audited(paths),
      disarmed: audited(disarmed),
      ...(faults.length > 0 && { reason: list(faults) }),
    },
  };
}

let hasGuardian = false;

/** An idle shell whose input closes when this process dies, however it dies. It then does the checks that are owed. */
function startGuardian(folder: string): void {
  if (hasGuardian) return;
  hasGuardian = true;
  const script = 'read -r _; for file in "$1/$2"-*.json; do [ -e "$file" ] && exec "$3" "$4" "$2"; done';
  const main = fileURLToPath(new URL('./guardian-main.js', import.meta.url));
  const guardian = spawn('/bin/sh', ['-c', script, 'sh', folder, String(process.pid), process.execPath, main], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { TMPDIR: process.env.TMPDIR },
    detached: true,
  });
  const forget = (): void => {
    hasGuardian = false;
  };
  guardian.once('error', forget).once('exit', forget).unref();
  if (guardian.stdin instanceof Socket) guardian.stdin.unref();
}
