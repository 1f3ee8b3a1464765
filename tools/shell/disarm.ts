import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type FileRules, findBlock, findRoot, scriptEndings } from '../paths/rules.js';
import type { BlockedEntry } from './protected-paths.js';

/** Linux's O_PATH, which Node does not name. It opens a folder whatever its mode. */
const pathOnly = 0o10000000;
const maxSettingsBytes = 1024 * 1024;
const configName = /^countersign\.config\.m?[jt]s$/i;

/** What `git init`, `clone`, `submodule` and everyday set-up write. Git has too many ways to run a program to list those. */
const harmlessKey = new RegExp(
  `^(?:${[
    'core.(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)',
    'core.(?:autocrlf|eol|safecrlf|quotepath|sparsecheckout|sparsecheckoutcone)',
    'extensions.(?:objectformat|refstorage|partialclone|worktreeconfig|relativeworktrees)',
    'remote.(?:url|pushurl|fetch|push|mirror|tagopt|prune|promisor|partialclonefilter)',
    'branch.(?:remote|pushremote|merge|rebase)',
    'submodule.(?:url|active|branch)',
    'user.(?:name|email)',
    'init.defaultbranch|index.sparse|pull.(?:rebase|ff)|push.(?:default|autosetupremote)|fetch.prune|gc.auto',
  ]
    .join('|')
    .replaceAll('.', '\\.')})$`,
);

/**
 * Makes a path that a command created harmless, if git or a worker would run code from it outside the sandbox. Nothing
 * is deleted: the original is renamed, and its new path is returned.
 */
export function disarm(entry: BlockedEntry, rules: FileRules): string | undefined {
  const name = basename(entry.path).toLowerCase();
  const isWorkerCode = configName.test(name) || findBlock(entry.path, 'write', rules)?.glob?.endsWith(scriptEndings);
  // The nearest `.countersign` says which servers Countersign's commands go to, and holds the data that they trust.
  const isAlwaysArmed = entry.hooksOf !== undefined || name === '.countersign' || isWorkerCode;
  if (!isAlwaysArmed && !entry.isGitPart && name !== '.git' && name !== '.env') return undefined;
  return inFolderOf(entry, (path, folder) => {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return undefined;
    // Through a second name for the same file, a later command could change what was checked here.
    const text = stats.isFile() && stats.size <= maxSettingsBytes ? readText(path) : undefined;
    const isSoleName = stats.nlink === 1;
    const suffix = `.disarmed-${randomBytes(4).toString('hex')}`;
    const setAside = (): string => {
      allowOwner(folder);
      fs.renameSync(path, Buffer.concat([path, Buffer.from(suffix)]));
      return entry.path + suffix;
    };
    if (isAlwaysArmed) return setAside();
    const parent = dirname(entry.path);
    if (name === '.env') return !stats.isDirectory() && mayStartWorker(parent, folder) ? setAside() : undefined;
    if (name === '.git')
      return stats.isDirectory() || (isSoleName && leadsToGit(text, parent)) ? undefined : setAside();
    if (name === 'hooks') return stats.isDirectory() && holdsOnlySamples(path) ? undefined : setAside();
    if (name === 'commondir') {
      const isOfWorkTree = /\/\.git\/(?:modules\/.+\/)?worktrees\/[^/]+$/.test(parent) && text === '../..\n';
      return isOfWorkTree && isSoleName ? undefined : setAside();
    }
    if (text === undefined) return setAside();
    const kept = keepHarmless(text, parent, rules.roots);
    if (kept === text && isSoleName) return undefined;
    const original = setAside();
    fs.writeFileSync(path, kept, { encoding: 'latin1', flag: 'wx' });
    return original;
  });
}

/** Lets the worker list a folder whose mode a command took away. Git can use a folder that cannot be listed. */
export function unlock(entry: BlockedEntry): void {
  withFolder(entry.bytes ?? Buffer.from(entry.path), allowOwner);
}

function inFolderOf<Result>(entry: BlockedEntry, work: (path: Buffer, folder: Buffer) => Result): Result {
  const bytes = entry.bytes ?? Buffer.from(entry.path);
  const slash = bytes.lastIndexOf('/');
  return withFolder(bytes.subarray(0, slash), (folder) => work(Buffer.concat([folder, bytes.subarray(slash)]), folder));
}

/** Works through a descriptor, since a running job could swap the folder for a link that leads out of the roots. */
function withFolder<Result>(path: Buffer, work: (folder: Buffer) => Result): Result {
  const isLinux = process.platform === 'linux';
  const descriptor = fs.openSync(path, fs.constants.O_DIRECTORY | (isLinux ? pathOnly : 0));
  try {
    const folder = isLinux ? Buffer.from(`/proc/self/fd/${descriptor}`) : path;
    if (!fs.realpathSync.native(folder, 'buffer').equals(path)) throw new Error('its folder has moved');
    return work(folder);
  } finally {
    fs.closeSync(descriptor);
  }
}

function allowOwner(folder: Buffer): void {
  const { mode, uid } = fs.statSync(folder);
  if (uid === process.getuid?.() && (mode & 0o700) !== 0o700) fs.chmodSync(folder, mode | 0o700);
}

/** A character for each byte, so that the lines which are kept are written back as they were. */
function readText(path: Buffer): string | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
    return fs.readFileSync(descriptor, 'latin1');
  } catch {
    // What cannot be checked is set aside.
    return undefined;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function holdsOnlySamples(hooks: Buffer): boolean {
  try {
    return fs.readdirSync(hooks).every((name) => name.endsWith('.sample'));
  } catch {
    return false;
  }
}

/** Countersign loads the `.env` of the folder that it starts in, and that can name programs. Any other is the project's. */
function mayStartWorker(path: string, folder: Buffer): boolean {
  return path === process.cwd() || fs.readdirSync(folder).some((name) => configName.test(name));
}

/** Whether a file named `.git` is that of a submodule or a work tree, whose settings no tool may write. */
function leadsToGit(text: string | undefined, parent: string): boolean {
  const written = /^gitdir: (.+)\n$/.exec(Buffer.from(text ?? '', 'latin1').toString())?.[1];
  if (written === undefined) return false;
  const target = resolve(parent, written);
  return (
    /\/\.git\/(?:modules|worktrees)\/./.test(target) &&
    // A name before `..` may be a link, which a later command could turn.
    !/[^./]\.*\/+\.\.(?:\/|$)|\.{3}\/+\.\./.test(written) &&
    fs.existsSync(`${target}/HEAD`) &&
    ['config', 'commondir'].some((name) => fs.existsSync(`${target}/${name}`)) &&
    fs.realpathSync.native(target) === target
  );
}

/** Drops each line that is not plainly a harmless setting. What is left has no escapes at line ends, so git reads it alike. */
function keepHarmless(config: string, gitFolder: string, roots: readonly string[]): string {
  let section: string | undefined;
  const isHarmless = (line: string): boolean => {
    if (/^[ \t]*\[/.test(line)) {
      section = /^\[([a-z]+)(?: "[^"\\\0]*")?\]\r?\n?$/i.exec(line)?.[1];
      return section !== undefined;
    }
    if (/^[ \t]*(?:[#;].*)?\r?\n?$/.test(line)) return true;
    const [, name, value = ''] = /^[ \t]*([a-z]+) ?= ?((?:[^"\\\n]|\\.|"(?:[^"\\\n]|\\.)*")*)\n?$/i.exec(line) ?? [];
    const key = `${section}.${name}`.toLowerCase();
    if (key === 'core.worktree') {
      const target = resolve(gitFolder, value);
      return findRoot(target, roots) !== undefined && !/\/\.git(?:\/|$)/i.test(target) && !/["\\]/.test(value);
    }
    // A URL such as `ext::command` names a program.
    return harmlessKey.test(key) && !/^\s*"?[\w+.-]*::/.test(value);
  };
  return config
    .split(/(?<=\n)/)
    .filter(isHarmless)
    .join('');
}
