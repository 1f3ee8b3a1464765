import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { onCleanup, reapIfAbandoned } from './cleanup.js';
import { killTree } from './process-tree.mjs';
import { until } from './until.js';

export interface ProcessOptions {
  /** Added to this process's variables. `undefined` removes one. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  uid?: number;
  gid?: number;
}

interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface TestProcess {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: string;
  readonly stderr: string;
  /** Both streams, in the order of arrival. */
  readonly output: string;
  readonly running: boolean;
  /** Settles once the process has ended and its output has been read. */
  readonly exited: Promise<Exit>;
  /** Searches all output so far, too. Fails at once, with the output, if the process ends without a match. */
  waitForOutput(pattern: RegExp | string): Promise<RegExpMatchArray>;
  /** Signals this process alone, with SIGKILL by default, and waits for it to end. */
  kill(signal?: NodeJS.Signals): Promise<Exit>;
  /** SIGKILL for this process and all that it started. */
  killTree(): Promise<void>;
}

// A child that inherited the pipes keeps them open after the process itself has ended.
const maxDrainMilliseconds = 2000;

/** Starts a process that is killed, with its descendants, after the test file or when the test run dies. */
export function startProcess(command: string, args: string[] = [], options: ProcessOptions = {}): TestProcess {
  const env = { ...process.env, ...options.env };
  const child = spawn(command, args, { ...options, env, detached: true });
  const { pid } = child;
  if (pid === undefined) {
    child.on('error', () => {});
    throw new Error(`Cannot start ${command}: it or its working folder is missing, or may not be used`);
  }
  const release = reapIfAbandoned({ pid });
  const captured = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      captured[stream] += text;
      captured.output += text;
    });
  }
  // Writing to a process that a test has just killed is no fault.
  child.stdin.on('error', () => {});

  let ended = false;
  const closed = once(child, 'close');
  const exited = once(child, 'exit').then(async ([code, signal]) => {
    await Promise.race([closed, once(AbortSignal.timeout(maxDrainMilliseconds), 'abort')]);
    ended = true;
    return { code, signal };
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const endTree = async () => {
    // Once the process has ended its id may be given out again, but never while its group has members.
    if (isRunning() || !isTaken(pid)) await killTree(pid);
    await exited;
    release();
  };
  onCleanup(endTree);

  const waitForOutput = (pattern: RegExp | string) => {
    const expression = typeof pattern === 'string' ? pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&') : pattern;
    const describe = () => `${pattern} from ${command} ${args.join(' ')}, which printed:\n${captured.output}`;
    return until(() => {
      const match = captured.output.match(expression);
      if (!match && ended) throw new Error(`The process ended while the test waited for ${describe()}`);
      return match;
    }, describe);
  };
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  const handle = Object.assign(captured, { pid, stdin: child.stdin, exited, waitForOutput, kill, killTree: endTree });
  return Object.defineProperty(handle, 'running', { get: isRunning }) as TestProcess;
}

function isTaken(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
