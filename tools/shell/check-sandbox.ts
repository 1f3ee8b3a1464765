import { closeSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LRUCache } from 'lru-cache';
import { describeError, quote } from '../../core/base/errors.js';
import type { WorkspaceWarning } from '../../core/define/workspace.js';
import { type FileRules, findBlock, findRoot } from '../paths/rules.js';
import { bubblewrapArguments } from './bubblewrap.js';
import { findBash, findBubblewrap } from './programs.js';
import type { ShellRules } from './rules.js';
import { sandboxExec } from './seatbelt.js';

const wayOut = "To run commands with all the worker's own access, set sandbox: 'none'.";
const getBubblewrap =
  'Install bubblewrap (`apt install bubblewrap`, or 0.10 or later from conda-forge), and put bwrap on PATH or set COUNTERSIGN_BUBBLEWRAP_PATH.';
const allowNamespaces =
  'It needs bash, bubblewrap 0.10 or later, and user namespaces, which a container or an AppArmor profile may forbid.';
const probeTimeoutMs = 60_000;
const retryFaultAfterMs = 10_000;

/** The warnings that a worker prints when it starts. */
export async function checkSandbox(rules: ShellRules & Partial<FileRules>): Promise<string[]> {
  return (await findSandboxWarnings(rules)).map(({ message }) => message);
}

export async function findSandboxWarnings(rules: ShellRules & Partial<FileRules>): Promise<WorkspaceWarning[]> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  const roots = await Promise.all((rules.roots ?? []).map(real));
  const { fault } =
    rules.sandbox === 'none'
      ? {
          fault:
            "sandbox is 'none': a command can do all that this worker can, which includes approving its own calls.",
        }
      : await findSandbox(rules, roots);
  const code = await Promise.all([fileURLToPath(import.meta.url), ...process.argv.slice(1, 2)].map(real));
  const root = code
    .filter((path) => rules.writeEnabled !== false && findBlock(path, 'write', { ...rules, roots }) === undefined)
    .map((path) => findRoot(path, roots))
    .find((found) => found !== undefined);
  const exposed =
    root &&
    `The worker's own code lies in the writable root ${quote(root)}, so an agent can change what the worker runs after its next start. Give it another root, or add the code to blockedWritePaths.`;
  const startedIn = await real(process.cwd());
  const isStartExposed =
    rules.writeEnabled !== false &&
    findRoot(startedIn, roots) !== undefined &&
    findBlock(startedIn, 'write', { ...rules, roots }) === undefined;
  const settings = isStartExposed
    ? `The worker's working directory ${quote(startedIn)} lies in a writable root, so an agent can change the packages that its config imports, and what an import leads to, which the worker may load at its next start. Give it another root.`
    : undefined;
  const risk = exposed ?? settings;
  return [
    ...(fault === undefined ? [] : [{ message: fault, isFault: rules.sandbox !== 'none' }]),
    ...(risk === undefined ? [] : [{ message: risk, isFault: false }]),
  ];
}

type Sandbox = { program: string; fault?: undefined; cause?: undefined } | { fault: string; cause: string };

const probes = new LRUCache<string, Promise<string | undefined>>({ max: 16 });

/** The program that confines commands here, which has been seen to work, or why there is none. */
export async function findSandbox(rules: ShellRules, roots: string[]): Promise<Sandbox> {
  const refuse = (cause: string): Sandbox => ({ fault: `Commands are refused, because ${cause} ${wayOut}`, cause });
  const isLinux = process.platform === 'linux';
  if (!isLinux && process.platform !== 'darwin')
    return refuse(`there is no sandbox for ${process.platform}. Run the worker on Linux, or under WSL 2.`);
  const program = isLinux ? findBubblewrap(rules.bubblewrapPath, roots) : sandboxExec;
  if (program === undefined) return refuse(`there is no sandbox. ${getBubblewrap}`);
  const probe = probes.get(program) ?? (isLinux ? probeBubblewrap(program) : probeSeatbelt()).catch(describeError);
  if (!probes.has(program)) {
    probes.set(program, probe);
    if ((await probe) !== undefined) probes.set(program, probe.then(), { ttl: retryFaultAfterMs });
  }
  const fault = await probe;
  if (fault === undefined) return { program };
  return refuse(
    `the sandbox ${quote(program)} does not work (${fault}).${isLinux ? ` ${allowNamespaces} ${getBubblewrap}` : ''}`,
  );
}

async function probeBubblewrap(program: string): Promise<string | undefined> {
  const { supervise } = await import('./supervise.js');
  const readable = [{ given: '/usr', real: '/usr' }];
  const confinement = { roots: [], readable, isWritable: false, protectedPaths: [], cwd: '/' };
  const { args, descriptors } = bubblewrapArguments(confinement, [findBash(), '-c', 'echo ready'], {
    bash: findBash(),
  });
  let output = '';
  const running = supervise({ argv: [program, ...args], cwd: '/', env: {}, descriptors }, (chunk) => (output += chunk));
  for (const descriptor of descriptors) closeSync(descriptor);
  const timer = setTimeout(running.stop, probeTimeoutMs);
  const code = await running.ended.finally(() => clearTimeout(timer));
  return code === 0 && output.includes('ready') ? undefined : output.trim() || `exit code ${code}`;
}

async function probeSeatbelt(): Promise<undefined> {
  const { execa } = await import('execa');
  await execa(sandboxExec, ['-p', '(version 1)(allow default)', '/usr/bin/true'], { timeout: probeTimeoutMs });
  return undefined;
}
