import { isAbsolute, join, sep } from 'node:path';
import { quote } from '../../core/errors.js';
import { compileAllowlist } from '../commands/command-rules.js';
import { parseCommand } from '../commands/parse-command.js';
import { compileGlob } from '../paths/glob.js';

export interface Allowlist {
  /** Why a command may not run unasked, if there is a reason. */
  objectTo(command: string, cwd: string): string | undefined;
  allowsPath(path: string): boolean;
  /** Whether some of its paths are relative. */
  dependsOnDirectory: boolean;
}

export function createAllowlist(commands: readonly string[], paths: readonly string[]): Allowlist {
  const allowsInvocation = compileAllowlist(commands);
  const globs = paths.map((glob) => ({ isAbsolute: isAbsolute(glob), matches: compileGlob(glob) }));
  const allowsPath = (path: string): boolean => {
    const names = path.split(sep === '/' ? '/' : /[\\/]/).filter((name) => name !== '' && name !== '.');
    // After a link, `..` leads somewhere that the spelling does not tell.
    if (names.includes('..')) return false;
    return globs.some((glob) => glob.isAbsolute === isAbsolute(path) && glob.matches(names));
  };
  return {
    allowsPath,
    dependsOnDirectory: globs.some((glob) => !glob.isAbsolute),
    objectTo(command, cwd) {
      if (process.platform === 'win32') return 'rules are for bash, and cannot read a Windows command';
      const { invocations, writes, doubts } = parseCommand(command);
      if (doubts.length > 0) return doubts[0];
      const stranger = invocations.find((invocation) => !allowsInvocation(invocation));
      if (stranger !== undefined) {
        const spelled = [...stranger.assignments, ...stranger.words].map((word) => word ?? '…').join(' ');
        return `no rule covers ${quote(spelled)}`;
      }
      const moves = invocations.some(({ words }) => /^(cd|pushd|popd|find)$/.test(words[0] ?? ''));
      for (const target of writes) {
        if (target === undefined || (moves && !isAbsolute(target))) return 'it is unclear which file it writes';
        if (target.startsWith('/dev/') || !allowsPath(isAbsolute(target) ? target : `${cwd || '.'}/${target}`))
          return `it writes ${quote(target)}`;
      }
      return undefined;
    },
  };
}

/** One spelling for `a.txt`, `./a.txt` and `b/../a.txt`. */
export function tidyPath(path: string): string {
  return join(path, '.').replaceAll(sep, '/');
}
