import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isWithin } from '../paths/normalize.js';

const systemFolders = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];

/** Only these, because /etc is also where services keep their keys. */
const systemSettings =
  `alternatives ld.so.cache passwd group nsswitch.conf hosts localtime os-release protocols services
  ssl/certs ssl/cert.pem ssl/openssl.cnf pki/tls/certs pki/ca-trust ca-certificates crypto-policies fonts`
    .split(/\s+/)
    .map((name) => `/etc/${name}`);

let cached: string[] | undefined;

/** The arguments of bubblewrap that give a command programs to run, and nothing of the host's data. */
export function systemMounts(): string[] {
  cached ??= [
    ...systemFolders.flatMap(mirror),
    ...systemSettings.filter(existsSync).flatMap((path) => ['--ro-bind-try', path, path]),
    // Images often keep the application, and some systems the home folders, under /usr.
    ...[...new Set(['/usr/src', homedir(), process.cwd()])]
      .filter((path) => existsSync(path) && /^\/usr\/(?!(local|bin|sbin|lib)$)/.test(path))
      .flatMap((path) => ['--tmpfs', path]),
  ];
  return cached;
}

/** The worker's own Node with its npm, wherever a version manager has put them, and nothing else from there. */
export function nodeMounts(node: string = realpathSync(process.execPath)): string[] {
  if (systemFolders.some((folder) => isWithin(node, folder))) return [];
  const bin = dirname(node);
  const beside = basename(bin) === 'bin' ? ['../lib', '../include/node', 'npm', 'npx', 'corepack'] : [];
  return [node, ...beside.map((path) => join(bin, path))].flatMap(mirror);
}

function mirror(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return [];
  return stats.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
}
