import { dirname } from 'node:path';
import { type Confinement, foldersToPin } from './confinement.js';

export const sandboxExec = '/usr/bin/sandbox-exec';

const systemPaths = `/usr /bin /sbin /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple
  /Library/Developer /Library/Frameworks /Applications/Xcode.app /opt/homebrew /private/etc/ssl /private/etc/passwd
  /private/etc/group /private/etc/hosts /private/var/db/timezone /private/var/db/dyld /private/var/select /dev/fd
  /dev/null /dev/zero /dev/random /dev/urandom`.split(/\s+/);
/** Homebrew keeps its services' data and settings here. */
const serviceData = ['/opt/homebrew/var', '/usr/local/var'];

/** The arguments of sandbox-exec. The last rule that matches wins. Paths travel as parameters, never in the profile. */
export function seatbeltArguments(
  confinement: Confinement,
  argv: readonly string[],
  { scratch, proxyPort }: { scratch: string; proxyPort?: number },
): string[] {
  const { roots, readable, isWritable, protectedPaths } = confinement;
  const parameters: string[] = [];
  const rule = (head: string, filter: 'subpath' | 'literal', paths: string[]): string[] => {
    const filters = paths.map((path) => `(${filter} (param "P${parameters.push(path) - 1}"))`);
    // A rule with no filter would cover everything.
    return paths.length === 0 ? [] : [`(${head} ${filters.join(' ')})`];
  };
  const node = [process.execPath, `${dirname(dirname(process.execPath))}/lib`];
  const hidden = protectedPaths.filter(({ treatment }) => treatment === 'hidden').map(({ path }) => path);
  const profile = [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec file-read-metadata)',
    '(allow signal process-info* (target same-sandbox))',
    // Not kern.procargs2, which holds other processes' variables.
    '(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")',
    '  (sysctl-name "kern.hostname" "kern.version" "kern.argmax" "kern.maxfilesperproc" "kern.usrstack64"))',
    '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
    '(allow file-read* (literal "/"))',
    '(allow file-write-data (literal "/dev/null") (subpath "/dev/fd"))',
    ...rule('allow file-read*', 'subpath', [...systemPaths, ...node]),
    ...rule('deny file-read*', 'subpath', serviceData),
    ...rule('allow file-read*', 'subpath', [scratch, ...[...readable, ...roots].map(({ real }) => real)]),
    ...rule('allow file-write*', 'subpath', [scratch, ...(isWritable ? roots.map(({ real }) => real) : [])]),
    ...rule(
      'deny file-write*',
      'subpath',
      protectedPaths.map(({ path }) => path),
    ),
    ...rule('deny file-read*', 'subpath', hidden),
    ...rule('deny file-write-unlink', 'literal', [...foldersToPin(confinement), ...roots.map(({ real }) => real)]),
    ...(proxyPort === undefined ? [] : [`(allow network-outbound (remote ip "localhost:${proxyPort}"))`]),
  ];
  return ['-p', profile.join('\n'), ...parameters.flatMap((path, index) => ['-D', `P${index}=${path}`]), ...argv];
}
