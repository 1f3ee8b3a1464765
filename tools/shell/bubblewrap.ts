import { closeSync, constants, openSync, readlinkSync } from 'node:fs';
import { quote } from '../../core/base/errors.js';
import { ToolError } from '../../core/define/tool-errors.js';
import { isWithin } from '../paths/normalize.js';
import { type Confinement, foldersToPin } from './confinement.js';
import type { ProtectedPath } from './protected-paths.js';
import { nodeMounts, systemMounts } from './system-mounts.js';

export const sandboxHome = '/home/sandbox';
export const bridgePort = 3128;
const bridgeSocket = '/run/proxy.sock';
/** The number that `supervise` gives the first descriptor of a launch. */
const firstDescriptor = 5;
/** Scratch folders live in memory. */
const scratchBytes = String(1024 ** 3);
const maxPinnedFolders = 1500;
/** Linux's O_PATH, which Node does not name. It opens without reading, so a named pipe cannot block it. */
const pathOnly = 0o10000000;

/** Closes whatever the worker inherited without close-on-exec, and leaves the supervisor's process group. */
const prelude = `for f in /proc/self/fd/*; do f=\${f##*/}; [ "$f" -gt 2 ] && eval "exec $f>&-"; done
[ -x /usr/bin/setsid ] && exec /usr/bin/setsid "$@"; exec "$@"`;

/** The sandbox has a network of its own, so this joins a port in it to the proxy's socket, then runs the command. */
const bridge = `const net = require('net'), [file, ...args] = process.argv.slice(1);
net.createServer({ allowHalfOpen: true }, (inner) => {
  const outer = net.connect({ path: '${bridgeSocket}', allowHalfOpen: true });
  for (const [from, to] of [[inner, outer], [outer, inner]]) from.on('error', () => to.destroy()).pipe(to);
}).listen(${bridgePort}, '127.0.0.1', () => require('child_process').spawn(file, args, { stdio: 'inherit' })
  .on('exit', (code, signal) => process.exit(code ?? 128 + require('os').constants.signals[signal])));`;

/** The caller closes the descriptors once bubblewrap has started. */
export function bubblewrapArguments(
  confinement: Confinement,
  argv: readonly string[],
  { bash, proxySocket }: { bash: string; proxySocket?: string },
): { args: string[]; descriptors: number[] } {
  const descriptors: number[] = [];
  // By descriptor, since a running job could swap a path for a link between our look and bubblewrap's.
  const bind = (path: string, isWritable: boolean): string[] => {
    descriptors.push(openSync(path, pathOnly | constants.O_NOFOLLOW));
    if (readlinkSync(`/proc/self/fd/${descriptors.at(-1)}`) !== path) throw new Error(`${quote(path)} has moved`);
    return [isWritable ? '--bind-fd' : '--ro-bind-fd', String(firstDescriptor + descriptors.length - 1), path];
  };
  try {
    const args = [
      ...['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--die-with-parent'],
      ...systemMounts(),
      ...['--proc', '/proc', '--dev', '/dev'],
      ...['/tmp', '/dev/shm', sandboxHome].flatMap((path) => ['--size', scratchBytes, '--tmpfs', path]),
      ...(confinement.home === undefined ? [] : ['--bind', confinement.home, sandboxHome]),
      ...nodeMounts(),
      ...treeMounts(confinement, bind),
      ...(proxySocket === undefined ? [] : ['--ro-bind', proxySocket, bridgeSocket]),
      ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', confinement.cwd, '--', bash, '-c', prelude, 'bash'],
      ...(proxySocket === undefined ? [] : [process.execPath, '-e', bridge, '--']),
      ...argv,
    ];
    return { args, descriptors };
  } catch (error) {
    for (const descriptor of descriptors) closeSync(descriptor);
    throw error;
  }
}

type Bind = (path: string, isWritable: boolean) => string[];

function treeMounts(confinement: Confinement, bind: Bind): string[] {
  const { roots, readable, isWritable, protectedPaths } = confinement;
  const trees = [...readable, ...roots].sort((first, second) => first.real.length - second.real.length);
  const bindTrees = (): string[] => trees.flatMap((tree) => bind(tree.real, isWritable && roots.includes(tree)));
  const pinned = isWritable ? foldersToPin(confinement) : [];
  if (pinned.length > maxPinnedFolders)
    throw new ToolError(
      'forbidden',
      `No command can run: blocked paths lie under more than ${maxPinnedFolders} folders.`,
    );
  // Linux will not rename a folder that is a mount point anywhere in the namespace, even under another mount. So the
  // pins go beneath the roots, where they do not make a move between two folders cross devices.
  const pins = pinned.length === 0 ? [] : [...bindTrees(), ...pinned.flatMap((path) => ['--tmpfs', path])];
  const aliases = trees.filter(({ given }) => !trees.some(({ real }) => isWithin(given, real)));
  const isNeeded = (own: ProtectedPath): boolean =>
    (own.treatment !== 'empty' || isWritable) &&
    !protectedPaths.some(({ path, treatment }) => treatment === 'hidden' && own.path.startsWith(`${path}/`));
  const ordered = protectedPaths
    .filter(isNeeded)
    .sort((first, second) => Number(first.treatment === 'hidden') - Number(second.treatment === 'hidden'));
  return [
    ...pins,
    ...bindTrees(),
    ...aliases
      .filter(({ given }) => !aliases.some((other) => given.startsWith(`${other.given}/`)))
      .flatMap(({ given, real }) => ['--symlink', real, given]),
    ...ordered.flatMap(({ path, kind, treatment }) => {
      if (treatment === 'read-only') return bind(path, false);
      // Binds allow no devices, so this one cannot be opened: an empty file could be committed over the real one.
      return kind === 'file' ? ['--ro-bind', '/dev/null', path] : ['--tmpfs', path, '--remount-ro', path];
    }),
  ];
}
