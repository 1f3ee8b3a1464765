import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { CountersignError, quote } from '../../core/base/errors.js';
import type { Opening, Workspace } from '../../core/define/workspace.js';
import { createLocalFs } from '../fs/local-fs.js';
import { findRoot, scriptEndings } from '../paths/rules.js';
import { findSandboxWarnings } from '../shell/check-sandbox.js';
import { createLocalShell, type LocalShellOptions } from '../shell/local-shell.js';
import { confineAgent } from '../shell/outside-agent.js';
import { attachFiles } from './attach.js';
import { type WorkspaceSettings, workspaceSchema } from './options.js';
import { chooseRoot, setUpRoot } from './root.js';

/** The sandbox mounts each path that it protects, and refuses to run with very many. */
const maxOwnPaths = 200;

export function createWorkspace(settings: WorkspaceSettings, hasShellTools: boolean): Workspace {
  const { root: given, extraRoots, setUp, tearDown, idleTimeout, shared, fs, shell, outsideAgent, ...rules } = settings;
  const choice = typeof given === 'string' ? resolve(given) : given;
  // A root that the config names is a confinement, which no editor may move.
  const fixedRoot = (named: string, workingDirectory?: string): string => (given === '.' && workingDirectory) || named;
  const otherRoots = extraRoots.map((root) => resolve(root));
  const rulesFor = (roots: string[], ownFiles: readonly string[]): typeof rules & { roots: string[] } => ({
    ...rules,
    roots: [...roots, ...otherRoots],
    blockedWritePaths: [...protectCode(ownFiles, [...roots, ...otherRoots]), ...(rules.blockedWritePaths ?? [])],
  });
  async function enter({
    root,
    cwd,
    context,
    ownFiles,
    audit,
  }: Opening): Promise<LocalShellOptions & Pick<Opening, 'cwd' | 'audit'>> {
    if (setUp !== undefined) await setUpRoot(root, setUp, context);
    else if (fs === undefined && typeof choice !== 'string') await mkdir(root, { recursive: true });
    return {
      ...rulesFor([root], ownFiles),
      cwd,
      audit,
      owner: JSON.stringify([context.tenant, context.conversationId]),
    };
  }
  return {
    isShared: shared,
    tearDown: tearDown && { idleMs: idleTimeout, run: tearDown },
    attach: attachFiles,
    locate: async (context) =>
      typeof choice === 'string' ? fixedRoot(choice, context.workingDirectory) : chooseRoot(choice, context),

    async confine(opening, command) {
      if (fs !== undefined || shell !== undefined) {
        const message =
          'An outside agent runs on this machine, where an fs or a shell of your own cannot confine it. Give it a toolbox without them.';
        throw new CountersignError('invalid_config', message);
      }
      return confineAgent(command, await enter(opening), outsideAgent);
    },

    async open(opening) {
      const { context } = opening;
      const { owner, ...options } = await enter(opening);
      return {
        fs: (await fs?.({ ...options, context })) ?? createLocalFs(options),
        shell: (await shell?.({ ...options, context })) ?? createLocalShell({ ...options, owner }),
      };
    },

    async findWarnings(ownFiles, workingDirectory) {
      const roots = typeof choice === 'string' ? [fixedRoot(choice, workingDirectory)] : [];
      const missing =
        fs === undefined ? [...(setUp ? [] : roots), ...otherRoots].filter((root) => !existsSync(root)) : [];
      return [
        ...missing.map((root) => ({
          message: `The root ${quote(root)} does not exist. Create it, or correct toolBox's options.`,
          isFault: true,
        })),
        ...(hasShellTools && shell === undefined ? await findSandboxWarnings(rulesFor(roots, ownFiles)) : []),
      ];
    },
  };
}

/** For the tools of an agent that has no toolbox: the default rules, in the working directory. */
export const defaultWorkspace: Workspace = createWorkspace(workspaceSchema.parse({ shared: true }), false);

/** Globs for those of the worker's files that lie in a root, and for the names that a loader might find before them. */
function protectCode(files: readonly string[], roots: readonly string[]): string[] {
  const spell = (path: string): string[] => [path, existsSync(path) ? realpathSync(path) : path];
  const special = process.platform === 'win32' ? /[*?[{}]/g : /[*?[{}\\]/g;
  const places = roots.flatMap(spell);
  const inside = files.flatMap(spell).filter((path) => findRoot(path, places) !== undefined);
  const globs = gather([...new Set(inside)], places).flatMap((path) => {
    const glob = path.replace(special, (character) => `[${character}]`);
    const stem = glob.replace(/\.[cm]?[jt]sx?$/, '');
    return stem === glob ? glob : [stem, stem.replace(/[/\\]index$/, '')].map((name) => name + scriptEndings);
  });
  return [...new Set(globs)];
}

/** Puts folders in place of the deepest paths until few enough are left. A root itself stays open. */
function gather(paths: readonly string[], roots: readonly string[]): readonly string[] {
  if (paths.length <= maxOwnPaths) return paths;
  const depths = paths.map((path) => (roots.includes(dirname(path)) ? 0 : path.split(sep).length));
  const deepest = Math.max(...depths);
  if (deepest === 0) return paths;
  return gather([...new Set(paths.map((path, index) => (depths[index] === deepest ? dirname(path) : path)))], roots);
}
