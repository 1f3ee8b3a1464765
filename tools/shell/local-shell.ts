import { realpath, stat } from 'node:fs/promises';
import { z } from 'zod';
import { describeError, quote } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import { parseOptions } from '../../core/base/options.js';
import { shorten } from '../../core/base/text.js';
import type { CommandResult, RunOptions, Shell } from '../../core/define/shell.js';
import { ToolError } from '../../core/define/tool-errors.js';
import { findBlockingRule } from '../commands/command-rules.js';
import { maxCommandBytes } from '../commands/parse-command.js';
import { normalizePath } from '../paths/normalize.js';
import { checkFileRules, checkPath, type FileRules } from '../paths/rules.js';
import { findSandbox } from './check-sandbox.js';
import { listJobs, pollJob, startJob, stopJob } from './jobs.js';
import { launch } from './launch.js';
import { type Report, settleAbandoned, watchForBlockedPaths } from './new-blocked-paths.js';
import { Transcript, throttleOutput } from './output.js';
import { findBlockedEntries, type Tree, toProtectedPaths } from './protected-paths.js';
import { readShellSettings, type ShellRules, type ShellSettings } from './rules.js';
import type { Screen } from './screened.js';
import type { Launch, Supervised } from './supervise.js';
import { findReadableTrees, findRootTrees } from './trees.js';

export interface LocalShellOptions extends ShellRules, FileRules {
  /** The first root by default. */
  cwd?: string;
  /** Whose jobs these are: usually a conversation's id. */
  owner: string;
  audit?: (operation: string, details: JsonObject) => void;
}

/** A command that may run. */
interface Admitted {
  command: string;
  cwd: string;
  roots: Tree[];
  /** The sandbox's program, unless it is turned off. */
  program: string | undefined;
}

/** What an outside agent's process has, and a command has not. */
interface Attachment {
  home?: string;
  screen?: Screen;
}

type Running<Process> = Process & {
  /** For when it has ended. Absent if it can write nothing, or anything. */
  inspect?: () => Promise<Report | undefined>;
};

const maxAuditedCharacters = 4096;
const ownerSchema = z.string();

/** Runs commands on this host, in a sandbox. Making one starts nothing and touches no disk. */
export function createLocalShell(options: LocalShellOptions): Shell {
  checkFileRules(options, 'createLocalShell');
  parseOptions(ownerSchema, options.owner, "createLocalShell's owner", 'invalid_config');
  return new LocalShell(options);
}

export class LocalShell implements Shell {
  readonly #options: LocalShellOptions;
  readonly #settings: ShellSettings;

  constructor(options: LocalShellOptions) {
    this.#options = options;
    this.#settings = readShellSettings(options);
  }

  readonly check: Shell['check'] = async (command, { cwd } = {}) => ({ cwd: (await this.#admit(command, cwd)).cwd });

  readonly run: Shell['run'] = async (command, options = {}) => {
    const { commandTimeout, maxCommandTimeout, maxOutputBytes } = this.#settings;
    const timeoutMs = Math.min(options.timeoutMs ?? commandTimeout, maxCommandTimeout);
    const admitted = await this.#admit(command, options.cwd);
    if (options.signal?.aborted) return { ending: 'aborted', output: '', timeoutMs };
    const transcript = new Transcript(maxOutputBytes);
    const progress = options.onOutput && throttleOutput(options.onOutput);
    try {
      const running = await this.#supervise('shell.run', admitted, (chunk) => {
        transcript.write(chunk);
        progress?.write(chunk);
      });
      const result = await awaitEnd(running, timeoutMs, options.signal);
      this.#audit('shell.ended', { ...result });
      const report = await running.inspect?.();
      if (report !== undefined) this.#audit('shell.new-blocked-paths', report.details);
      return { ...result, output: transcript.text() + (report?.notice ?? ''), timeoutMs };
    } finally {
      progress?.end();
    }
  };

  readonly start: Shell['start'] = async (command, { cwd } = {}) => {
    const admitted = await this.#admit(command, cwd);
    const begin = async (onOutput: (chunk: Buffer) => void): Promise<Supervised> => {
      const running = await this.#supervise('shell.start', admitted, onOutput);
      // The call that started a job is long over when the job ends, so only the job's output can tell.
      const tell = async (): Promise<void> => onOutput(Buffer.from((await running.inspect?.())?.notice ?? ''));
      return { ...running, ended: running.ended.finally(tell) };
    };
    return startJob(this.#options.owner, admitted, this.#settings, begin).catch((error) =>
      this.#rethrow(command, error),
    );
  };

  readonly list: Shell['list'] = () => {
    this.#audit('shell.list', {});
    return listJobs(this.#options.owner);
  };

  readonly poll: Shell['poll'] = (id, options) => {
    this.#audit('shell.poll', { id });
    return pollJob(this.#options.owner, id, options);
  };

  readonly stop: Shell['stop'] = (id) => {
    this.#audit('shell.stop', { id });
    return stopJob(this.#options.owner, id);
  };

  /** Confines a command like any other, and leaves its streams and its length of life to `start`. */
  async attach<Process extends Pick<Supervised, 'ended'>>(
    command: string,
    attachment: Attachment,
    start: (prepared: Launch) => Process,
  ): Promise<Running<Process>> {
    return this.#launch('shell.attach', await this.#admit(command), start, attachment);
  }

  async #admit(command: string, directory = '.'): Promise<Admitted> {
    try {
      checkCommand(command, this.#settings);
      const roots = await findRootTrees(this.#options.roots);
      const spellings = roots.flatMap(({ given, real }) => [given, real]);
      const base = normalizePath(this.#options.cwd ?? '.', normalizePath(this.#options.roots[0] ?? '.', process.cwd()));
      const cwd = await findDirectory(normalizePath(directory, base), { ...this.#options, roots: spellings });
      if (this.#settings.sandbox === 'none') return { command, cwd, roots, program: undefined };
      if (spellings.includes('/'))
        throw new ToolError('forbidden', 'Commands are refused, because the root is "/". The operator must narrow it.');
      const sandbox = await findSandbox(this.#settings, spellings);
      if (sandbox.fault !== undefined) throw new ToolError('forbidden', sandbox.fault);
      return { command, cwd, roots, program: sandbox.program };
    } catch (error) {
      return this.#rethrow(command, error);
    }
  }

  async #supervise(
    operation: string,
    admitted: Admitted,
    onOutput: (chunk: Buffer) => void,
  ): Promise<Running<Supervised>> {
    // Loaded at the first command, because execa's hundred files would slow the start of every worker.
    const { supervise } = await import('./supervise.js');
    return this.#launch(operation, admitted, (prepared) => supervise(prepared, onOutput));
  }

  async #launch<Process extends Pick<Supervised, 'ended'>>(
    operation: string,
    admitted: Admitted,
    start: (prepared: Launch) => Process,
    { home, screen }: Attachment = {},
  ): Promise<Running<Process>> {
    const { command, cwd, roots, program } = admitted;
    const request = { command, cwd, settings: this.#settings, audit: this.#audit, screen };
    try {
      let running: Running<Process>;
      if (program === undefined) running = await launch(request, start);
      else {
        const readable = await findReadableTrees(this.#settings.readablePaths ?? [], roots);
        const trees = [...roots, ...readable];
        await settleAbandoned(roots);
        const blocked = await findBlockedEntries(trees, this.#options);
        const protectedPaths = toProtectedPaths(blocked, trees);
        const isWritable = this.#options.writeEnabled !== false;
        const confinement = { roots, readable, protectedPaths, cwd, home, isWritable };
        const inspect = isWritable
          ? await watchForBlockedPaths(blocked, { trees, roots, cwd }, this.#options)
          : undefined;
        const failed = async (error: unknown): Promise<never> => {
          await inspect?.();
          throw error;
        };
        const started = await launch({ ...request, sandbox: { program, confinement } }, start).catch(failed);
        running = { ...started, ended: started.ended.catch(failed), inspect };
      }
      this.#audit(operation, {
        command: shorten(command, maxAuditedCharacters),
        cwd,
        sandboxed: program !== undefined,
      });
      return running;
    } catch (error) {
      const fault =
        error instanceof ToolError
          ? error
          : new ToolError('tool_failed', `The command was not started: ${describeError(error)}. Try it again.`);
      // A job's refusal is recorded by `start`.
      if (operation === 'shell.start') throw fault;
      return this.#rethrow(command, fault);
    }
  }

  #rethrow(command: string, error: unknown): never {
    if (error instanceof ToolError && error.code === 'forbidden')
      this.#audit('shell.refused', { command: shorten(command, maxAuditedCharacters), reason: error.message });
    throw error;
  }

  readonly #audit = (operation: string, details: JsonObject): void => this.#options.audit?.(operation, details);
}

function checkCommand(command: string, { blockedCommands }: ShellSettings): void {
  if (command.includes('\0')) throw new ToolError('invalid_input', 'The command holds a NUL character. Remove it.');
  if (Buffer.byteLength(command) > maxCommandBytes)
    throw new ToolError(
      'invalid_input',
      `The command is over ${maxCommandBytes} bytes. Write it to a file, and run that.`,
    );
  const rule = findBlockingRule(command, blockedCommands);
  if (rule === undefined) return;
  throw new ToolError(
    'forbidden',
    `The command is forbidden (rule: blockedCommands) because it runs ${quote(rule)}. If the task needs it, tell the user.`,
  );
}

async function findDirectory(path: string, rules: FileRules): Promise<string> {
  const check = (spelling: string): void => {
    const refusal = checkPath(spelling, 'read', rules);
    if (refusal === undefined) return;
    throw new ToolError(
      'forbidden',
      `Running in ${quote(path)} is forbidden (rule: ${refusal.rule}) because ${refusal.reason}.`,
    );
  };
  check(path);
  const real = await realpath(path).catch(() => path);
  check(real);
  if ((await stat(real).catch(() => undefined))?.isDirectory()) return real;
  throw new ToolError('invalid_input', `${quote(path)} is not a directory. Create it first, or give another cwd.`);
}

async function awaitEnd(
  running: Supervised,
  timeoutMs: number,
  signal: RunOptions['signal'],
): Promise<Pick<CommandResult, 'ending' | 'exitCode'>> {
  let ending: CommandResult['ending'] | undefined;
  const stop = (cause: CommandResult['ending']): void => {
    ending ??= cause;
    running.stop();
  };
  const abort = (): void => stop('aborted');
  const timer = setTimeout(stop, timeoutMs, 'timed-out');
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  try {
    const exitCode = await running.ended;
    return ending === undefined ? { ending: 'exited', exitCode } : { ending };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}
