import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { programName } from '../commands/words.js';
import { findRoot } from '../paths/rules.js';
import type { Launch } from './supervise.js';

/** How to hand a command to a shell. */
export function shellInvocation(
  command: string,
  shellPath: string | undefined,
  platform: NodeJS.Platform = process.platform,
): Pick<Launch, 'argv' | 'isVerbatim'> {
  const shell = shellPath ?? (platform === 'win32' ? (process.env.ComSpec ?? 'cmd.exe') : findBash());
  const name = programName(shell);
  // With /s, cmd.exe strips the outer quotes and takes the rest as it is.
  if (name === 'cmd') return { argv: [shell, '/d', '/s', '/c', `"${command}"`], isVerbatim: true };
  if (name !== 'powershell' && name !== 'pwsh') return { argv: [shell, '-c', command] };
  const encoded = Buffer.from(command, 'utf16le').toString('base64');
  return { argv: [shell, '-NoProfile', '-NonInteractive', '-OutputFormat', 'Text', '-EncodedCommand', encoded] };
}

export function findBash(): string {
  return ['/bin/bash', '/usr/bin/bash', '/usr/local/bin/bash'].find(isProgram) ?? 'bash';
}

/** It runs outside the sandbox, so it is never taken from where a command could have put one. */
export function findBubblewrap(configured: string | undefined, roots: string[]): string | undefined {
  const onPath = [...(process.env.PATH ?? '').split(delimiter), '/usr/bin']
    .filter((folder) => isAbsolute(folder) && !folder.includes('/node_modules/') && !findRoot(folder, roots))
    .map((folder) => join(folder, 'bwrap'));
  return configured ?? (process.env.COUNTERSIGN_BUBBLEWRAP_PATH || onPath.find(isProgram));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
