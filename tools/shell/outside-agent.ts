import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstat, mkdir, realpath } from 'node:fs/promises';
import { constants, homedir } from 'node:os';
import { Readable, Writable } from 'node:stream';
import { CountersignError, describeError, quote } from '../../core/base/errors.js';
import type { ConfinedProcess } from '../../core/define/workspace.js';
import { quoteWord } from '../commands/words.js';
import { isWithin } from '../paths/normalize.js';
import { findSandbox } from './check-sandbox.js';
import { LocalShell, type LocalShellOptions } from './local-shell.js';
import { Ring } from './output.js';
import { findBlockedEntries, toProtectedPaths } from './protected-paths.js';
import type { OutsideAgentRules } from './rules.js';
import { type Screen, screened } from './screened.js';
import type { Launch } from './supervise.js';
import { findReadableTrees, findRootTrees } from './trees.js';

const keptErrorBytes = 4096;

/** `toolBox` is the options of the toolbox's own commands. */
export async function confineAgent(
  command: readonly string[],
  toolBox: LocalShellOptions,
  own: OutsideAgentRules,
): Promise<ConfinedProcess> {
  // This holds even where commands need no sandbox. Unconfined, the agent could approve its own calls.
  const { cause } = await findSandbox(toolBox, toolBox.roots);
  if (cause !== undefined)
    throw new CountersignError('not_installed', `The outside agent is not started, because ${cause}`);
  const isWritable = own.writable === true && toolBox.writeEnabled !== false;
  // The sandbox has a loopback of its own, so this machine's is reached only through the proxy.
  const usesLoopback = own.allowedDomains?.some((host) => /^(localhost|127\.[\d.]+|\[::1\])(:|$)/i.test(host));
  const options: LocalShellOptions = {
    ...toolBox,
    sandbox: 'auto',
    shellPath: undefined,
    writeEnabled: isWritable,
    allowedDomains: own.allowedDomains,
    allowLocal: own.allowLocal,
    allowedEnv: own.allowedEnv,
    env: { ...(usesLoopback && { no_proxy: '', NO_PROXY: '' }), ...own.env },
    readablePaths: [...(toolBox.readablePaths ?? []), ...(own.readablePaths ?? [])],
  };
  const home = own.home === undefined ? undefined : await makeHome(own.home, options.roots);
  const hidden = await listHidden(options);
  let stoppedBecause: string | undefined;
  // Linux cannot hide a file that is made or replaced later. So the agent is stopped before it can pass on what it read.
  async function screen(): Promise<void> {
    const cause = await findExposure(hidden, options).catch(describeError);
    stoppedBecause ??= cause;
    if (stoppedBecause === undefined) return;
    (await attaching).stop();
    throw new Error(stoppedBecause);
  }
  const line = `exec ${command.map(quoteWord).join(' ')}`;
  const attaching = new LocalShell(options).attach(line, { home, screen }, (prepared) => start(prepared, screen));
  const { inspect, errors, ended, ...running } = await attaching;
  return {
    ...running,
    isWritable,
    screen,
    ended: ended.then(async (exitCode) => {
      const report = await inspect?.();
      if (report !== undefined) options.audit?.('shell.new-blocked-paths', { reason: report.notice.trim() });
      return { exitCode, errors: errors.from(0).toString(), stoppedBecause };
    }),
  };
}

type Started = Pick<ConfinedProcess, 'input' | 'output' | 'stop'> & { ended: Promise<number>; errors: Ring };

function start({ argv: [file, ...args], cwd, env, descriptors = [] }: Launch, screen: Screen): Started {
  // In a session of its own, it gets neither our terminal nor its Ctrl-C.
  const child = spawn(file, args, {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'ignore', 'ignore', ...descriptors],
  });
  const { stdin, stdout, stderr } = child;
  if (!stdin || !stdout || !stderr) throw new Error('this process has too many files open');
  const errors = new Ring(keptErrorBytes);
  stderr.on('data', (chunk) => errors.write(chunk));
  return {
    input: Writable.toWeb(stdin),
    output: Readable.toWeb(screened(stdout, screen)) as ReadableStream<Uint8Array>,
    errors,
    ended: Promise.all([once(child, 'exit'), once(stderr, 'close')]).then(
      () => child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'],
    ),
    stop: () => void child.kill('SIGKILL'),
  };
}

async function makeHome(path: string, roots: readonly string[]): Promise<string> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  const home = await realpath(path);
  const real = await Promise.all(roots.map((root) => realpath(root)));
  const clash =
    [...real, process.cwd(), await realpath(homedir()).catch(homedir)].find((folder) => isWithin(folder, home)) ??
    real.find((root) => isWithin(home, root));
  if (clash === undefined) return home;
  const message = `outsideAgent.home is ${quote(path)}, through which the agent could write to ${quote(clash)}. Give it a folder of its own, outside the roots.`;
  throw new CountersignError('invalid_config', message);
}

async function findExposure(hidden: Map<string, string>, options: LocalShellOptions): Promise<string | undefined> {
  const [path] = [...(await listHidden(options))].find(([path, id]) => hidden.get(path) !== id) ?? [];
  return path && `The blocked path ${quote(path)} was made or replaced, and only a new sandbox can hide it.`;
}

/** A mount hides one file, and not its name. So each path comes with what tells that file from the next. */
async function listHidden(options: LocalShellOptions): Promise<Map<string, string>> {
  const roots = await findRootTrees(options.roots);
  const trees = [...roots, ...(await findReadableTrees(options.readablePaths ?? [], roots))];
  const paths = toProtectedPaths(await findBlockedEntries(trees, options), trees);
  const hidden = new Map<string, string>();
  for (const { path } of paths.filter(({ treatment }) => treatment === 'hidden')) {
    const stats = await lstat(path, { bigint: true }).catch(() => undefined);
    if (stats !== undefined) hidden.set(path, `${stats.ino} ${stats.birthtimeNs}`);
  }
  return hidden;
}
