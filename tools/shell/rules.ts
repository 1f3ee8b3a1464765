import { z } from 'zod';
import { functionSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { type Duration, durationSchema } from '../../core/base/time.js';
import { commandRuleSchema, defaultBlockedCommands } from '../commands/command-rules.js';
import type { Resolver } from '../network/address-guard.js';
import { hostPatternSchema } from '../network/host-pattern.js';

export interface ShellRules {
  /**
   * `auto` is bubblewrap on Linux and Seatbelt on macOS. With `none`, a command can do all that the worker can. Only
   * its variables, its starting directory and the blocked commands are then checked, and a process that leaves its
   * group survives.
   */
  sandbox?: 'auto' | 'none';
  /** By default `COUNTERSIGN_BUBBLEWRAP_PATH`, or else `bwrap` on `PATH`, outside the roots and `node_modules`. */
  bubblewrapPath?: string;
  /** The program that reads commands: bash by default, and cmd.exe on Windows. */
  shellPath?: string;
  /** What commands may reach through the proxy: a name or `*.name`, on ports 80 and 443 unless `:port` is added. */
  allowedDomains?: readonly string[];
  /** Those of the allowed domains that may have a local address. */
  allowLocal?: readonly string[];
  resolve?: Resolver;
  /** Outside the roots, and read-only: toolchains, for example. */
  readablePaths?: readonly string[];
  /**
   * Names of the worker's variables that commands get, on top of the defaults. Those are `PATH`, `LANG`, `LANGUAGE`,
   * `LC_ALL`, `LC_CTYPE`, `TZ`, `USER` and `LOGNAME`.
   */
  allowedEnv?: readonly string[];
  /** Variables to set for commands. */
  env?: Readonly<Record<string, string>>;
  /**
   * Command rules, on top of the defaults. `!rule` lifts a default. The defaults are privilege changes, disk formatting
   * and shutdown. A rule catches a command that is spelled out, not one in a script.
   */
  blockedCommands?: readonly string[];
  /** For when the model gives none. 120 seconds by default. */
  commandTimeout?: Duration;
  /** A longer timeout from the model is cut to this. 30 minutes by default, and at most a day. */
  maxCommandTimeout?: Duration;
  /** A day by default. */
  jobTimeout?: Duration;
  /** Running at once, in one conversation. 8 by default. */
  maxJobs?: number;
  /** Kept of each command and each job. 1 MiB by default: both ends of a command's output, and the end of a job's. */
  maxOutputBytes?: number;
}

export const longestCommandMs = 86_400_000;

const variableName = z.string().regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, such as NODE_ENV');
const path = z.string().min(1, 'must not be empty');
const commandTimeout = durationSchema.pipe(z.number().min(1).max(longestCommandMs, 'must be at most a day'));

/** To spread into the schema of any options that include `ShellRules`. */
export const shellRulesShape = {
  sandbox: z.enum(['auto', 'none']).optional(),
  bubblewrapPath: path.optional(),
  shellPath: path.optional(),
  allowedDomains: z.array(hostPatternSchema).optional(),
  allowLocal: z.array(hostPatternSchema).optional(),
  resolve: functionSchema<Resolver>().optional(),
  readablePaths: z.array(path).optional(),
  allowedEnv: z.array(variableName).optional(),
  env: z.record(variableName, z.string()).optional(),
  blockedCommands: z
    .array(
      z.string().superRefine((rule, context) => {
        const fault = rule.startsWith('!')
          ? !defaultBlockedCommands.includes(rule.slice(1)) &&
            `only a default can be lifted: ${defaultBlockedCommands.join(', ')}`
          : commandRuleSchema.safeParse(rule).error?.issues[0]?.message;
        if (fault) context.addIssue(fault);
      }),
    )
    .optional(),
  commandTimeout: commandTimeout.optional(),
  maxCommandTimeout: commandTimeout.optional(),
  jobTimeout: durationSchema.pipe(z.number().min(1)).optional(),
  maxJobs: z.int().min(1).max(100).optional(),
  maxOutputBytes: z
    .int()
    .min(1024)
    .max(16 * 1024 * 1024)
    .optional(),
};

/** It shares the toolbox's roots, blocked paths and `readablePaths`, but not the hosts or variables of its commands. */
export interface OutsideAgentRules
  extends Pick<ShellRules, 'allowedDomains' | 'allowLocal' | 'allowedEnv' | 'env' | 'readablePaths'> {
  /** A folder for its settings and logins, which it may write. By default its home is empty, and ends with it. */
  home?: string;
  /** Lets it write to the roots by itself. Only what it asks permission for is then governed. */
  writable?: boolean;
}

const { allowedDomains, allowLocal, allowedEnv, env, readablePaths } = shellRulesShape;

export const outsideAgentSchema = optionsSchema({
  ...{ allowedDomains, allowLocal, allowedEnv, env, readablePaths },
  home: path.optional(),
  writable: z.boolean().optional(),
});

const settingsSchema = z.object(shellRulesShape).transform((rules) => {
  const { blockedCommands = [], commandTimeout = Math.min(120_000, rules.maxCommandTimeout ?? Infinity) } = rules;
  return {
    ...rules,
    allowedDomains: rules.allowedDomains ?? [],
    blockedCommands: [...defaultBlockedCommands, ...blockedCommands].filter(
      (rule) => !rule.startsWith('!') && !blockedCommands.includes(`!${rule}`),
    ),
    commandTimeout,
    maxCommandTimeout: rules.maxCommandTimeout ?? Math.max(1_800_000, commandTimeout),
    jobTimeout: rules.jobTimeout ?? 86_400_000,
    maxJobs: rules.maxJobs ?? 8,
    maxOutputBytes: rules.maxOutputBytes ?? 1024 * 1024,
  };
});

export type ShellSettings = z.output<typeof settingsSchema>;

export function readShellSettings(rules: ShellRules): ShellSettings {
  return parseOptions(settingsSchema, rules, 'The shell', 'invalid_config');
}
