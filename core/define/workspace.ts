import { hashJson } from '../base/hash.js';
import type { JsonObject } from '../base/json.js';
import type { FilePart, TextPart } from '../ledger/records/messages.js';
import type { TurnContext } from './context.js';
import type { Fs } from './fs.js';
import type { Shell } from './shell.js';

/** Where the tools of one toolbox work. Each of them carries it, and the worker opens it for all of the agent's tools. */
export interface Workspace {
  /** Whether every host sees the same files, so that a call may run on any. */
  readonly isShared: boolean;
  /** The absolute root for a turn. Touches no file. */
  locate(context: TurnContext): Promise<string>;
  /** Sets the root up if need be. */
  open(opening: Opening): Promise<BackEnds>;
  /** @internal Starts an outside agent's own process, in the sandbox. */
  confine(opening: Opening, command: readonly string[]): Promise<ConfinedProcess>;
  /** The parts that stand for files named in a message. */
  attach(fs: Fs, paths: readonly string[]): Promise<(TextPart | FilePart)[]>;
  /** What an operator should know when a worker starts. */
  findWarnings(ownFiles: readonly string[], workingDirectory?: string): Promise<WorkspaceWarning[]>;
  readonly tearDown?: { readonly idleMs: number; run(idle: IdleWorkspace): unknown };
}

export interface WorkspaceWarning {
  readonly message: string;
  /** Tools will fail because of it. Any other warning is about a risk that may have been chosen. */
  readonly isFault: boolean;
}

export interface Opening {
  readonly root: string;
  readonly cwd: string;
  readonly context: TurnContext;
  /** The worker's config file and entry point, which no tool may change. */
  readonly ownFiles: readonly string[];
  audit(operation: string, details?: JsonObject): void;
}

export interface BackEnds {
  readonly fs: Fs;
  readonly shell: Shell;
}

export interface ConfinedProcess {
  readonly input: WritableStream<Uint8Array>;
  readonly output: ReadableStream<Uint8Array>;
  /** Whether it can change the roots by itself. */
  readonly isWritable: boolean;
  /** Its exit code, the end of what it wrote to standard error, and why `screen` stopped it. */
  readonly ended: Promise<{ exitCode: number; errors: string; stoppedBecause?: string }>;
  /** Stops it and rejects, if it could read a blocked path. All that it sends, to us or to a host, waits for this. */
  screen(): Promise<void>;
  stop(): void;
}

/** A root, and the conversation that used it last. */
export interface IdleWorkspace extends Pick<TurnContext, 'agent' | 'tenant' | 'conversationId'> {
  readonly root: string;
}

export const hostStateKey = 'countersign.host';
export const directoryStateKey = 'countersign.directory';

interface MayHaveWorkspace {
  readonly name: string;
  readonly workspace?: Workspace;
}

export function findWorkspace(tools: readonly MayHaveWorkspace[]): Workspace | undefined {
  return tools.find((tool) => tool.workspace !== undefined)?.workspace;
}

/** An agent has one workspace. With two toolboxes, the tools of one would run under the other's rules. */
export function findWorkspaceClash(tools: readonly MayHaveWorkspace[]): string | undefined {
  const [first, ...others] = tools.filter((tool) => tool?.workspace !== undefined);
  const second = others.find((tool) => tool.workspace !== first?.workspace);
  return (
    second &&
    `${first?.name} and ${second.name} come from different calls of toolBox; call it once, and filter its tools`
  );
}

/** The task queue that only the workers of one host poll. */
export function hostQueueName(taskQueue: string, host: string): string {
  const name = `${taskQueue}@${host}`;
  return Buffer.byteLength(name) <= 200 ? name : `countersign@${hashJson([taskQueue, host])}`;
}
