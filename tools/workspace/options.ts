import { z } from 'zod';
import type { Awaitable } from '../../core/base/deadline.js';
import { functionSchema, optionsSchema } from '../../core/base/options.js';
import { type Duration, durationSchema } from '../../core/base/time.js';
import type { TurnContext } from '../../core/define/context.js';
import type { Fs } from '../../core/define/fs.js';
import type { Shell } from '../../core/define/shell.js';
import type { IdleWorkspace, Opening } from '../../core/define/workspace.js';
import { type FileRules, fileRulesShape } from '../paths/rules.js';
import { type OutsideAgentRules, outsideAgentSchema, type ShellRules, shellRulesShape } from '../shell/rules.js';

/** What a back end of your own is made from, once for each call. */
export type BackEndOptions = FileRules & Pick<Opening, 'cwd' | 'context' | 'audit'>;

export interface WorkspaceOptions<Data = unknown> extends Omit<FileRules, 'roots'>, ShellRules {
  /**
   * The working directory by default. A function gives each tenant or conversation its own. A call that needs files
   * then fails if an id of its turn could choose the directory, as with `..`. Values from `data` are not checked.
   */
  root?: string | ((context: TurnContext<Data>) => Awaitable<string>);
  /** Further directories that the tools may use. */
  extraRoots?: readonly string[];
  /**
   * Fills a root that is missing or empty. It works in `directory`, which becomes the root once it has succeeded. So
   * the root cannot be a mount point. It has 30 minutes, and two processes may both run it. A preview waits only 60
   * seconds for it.
   */
  setUp?: (directory: string, context: TurnContext<Data> & { signal: AbortSignal }) => unknown;
  /**
   * Called for a root that has not been used for `idleTimeout`. It may be called again after a crash. One that fails is
   * run again after 10 minutes, and the root cannot be used until it succeeds.
   */
  tearDown?: (idle: IdleWorkspace) => unknown;
  /** 7 days by default. */
  idleTimeout?: Duration;
  /** Every host sees the same files, so calls are not routed to one. */
  shared?: boolean;
  /** The sandbox of the process that `countersign govern` starts. */
  outsideAgent?: OutsideAgentRules;
  fs?: (options: BackEndOptions) => Awaitable<Fs>;
  shell?: (options: BackEndOptions) => Awaitable<Shell>;
}

type Given<Key extends keyof WorkspaceOptions> = NonNullable<WorkspaceOptions[Key]>;

const { roots: _roots, ...rulesShape } = { ...shellRulesShape, ...fileRulesShape };
const directory = z.string().min(1, 'must not be empty');

export const workspaceSchema = optionsSchema({
  ...rulesShape,
  root: z
    .union([directory, functionSchema<(context: TurnContext) => Awaitable<string>>()], 'expected a path or a function')
    .default('.'),
  extraRoots: z.array(directory).default([]),
  setUp: functionSchema<Given<'setUp'>>().optional(),
  tearDown: functionSchema<Given<'tearDown'>>().optional(),
  idleTimeout: durationSchema.default(7 * 24 * 3_600_000),
  shared: z.boolean().default(false),
  outsideAgent: outsideAgentSchema.prefault({}),
  fs: functionSchema<Given<'fs'>>().optional(),
  shell: functionSchema<Given<'shell'>>().optional(),
});

export type WorkspaceSettings = z.output<typeof workspaceSchema>;
