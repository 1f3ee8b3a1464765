import { z } from 'zod';
import { Action } from '../../core/action.js';
import { describeError, quote } from '../../core/errors.js';
import { hashJson } from '../../core/hash.js';
import { isObject } from '../../core/json.js';
import { optionsSchema, parseOptions } from '../../core/options.js';
import { commandKey } from '../commands/command-key.js';
import { commandRuleSchema } from '../commands/command-rules.js';
import { compileGlob } from '../paths/glob.js';
import { type Allowlist, createAllowlist, tidyPath } from './allowlist.js';

export interface PermissionOptions {
  mode: 'ask' | 'allowlist' | 'yolo';
  /** Commands that run unasked, each by its first words: `git log`, `npm test`. */
  commands?: readonly string[];
  /** Globs of the files that may be written unasked, by a tool or a redirect. */
  paths?: readonly string[];
}

/** It asks so little of a call that it fits the policy of any agent, whatever its tools. */
export type PermissionPolicy = (call: { tool: string; input: unknown; meta: unknown }) => Action | undefined;

const maxKeyCharacters = 500;

const globSchema = z
  .string()
  .regex(/^[^!]/, 'must not be empty or begin with "!"; use blockedWritePaths for exceptions')
  .superRefine((glob, context) => {
    try {
      compileGlob(glob);
    } catch (error) {
      context.addIssue(describeError(error));
    }
  });

const permissionsSchema = optionsSchema({
  mode: z.enum(['ask', 'allowlist', 'yolo']),
  commands: z.array(commandRuleSchema).default([]),
  paths: z.array(globSchema).default([]),
});

const inputSchema = z.object({
  action: z.string().optional(),
  command: z.string().optional(),
  cwd: z.string().optional(),
  path: z.string().optional(),
});

/** A ready-made policy for the built-in tools. The sandbox and the blocked commands hold in every mode. */
export function permissions(options: PermissionOptions): PermissionPolicy {
  const { mode, commands, paths } = parseOptions(permissionsSchema, options, 'permissions', 'invalid_config');
  if (mode === 'yolo') return () => Action.execute();
  const allowlist = mode === 'allowlist' ? createAllowlist(commands, paths) : undefined;
  return ({ tool, input, meta }) => {
    if (!isObject(meta) || meta.builtIn !== true) return undefined;
    const { action, command, cwd = '.', path } = inputSchema.safeParse(input).data ?? {};
    if (command !== undefined && (tool === 'bash' || (tool === 'process' && action === 'start')))
      return ruleOnCommand(command, cwd, allowlist);
    if (path !== undefined && (tool === 'write' || tool === 'edit')) return ruleOnWrite(path, allowlist);
    if (tool === 'process' && action === 'stop' && allowlist !== undefined) return Action.execute();
    if (tool === 'workspace' && path !== undefined && allowlist?.dependsOnDirectory)
      return Action.requireApproval({ reason: `The allowed paths would then start from ${quote(path)}.` });
    return undefined;
  };
}

function ruleOnCommand(command: string, cwd: string, allowlist: Allowlist | undefined): Action {
  const objection = allowlist?.objectTo(command, cwd);
  if (allowlist !== undefined && objection === undefined) return Action.execute();
  return Action.requireApproval({
    reason: objection && `The command is not on the allowlist: ${objection}.`,
    rememberKey: `command:${hashJson([commandKey(command), tidyPath(cwd)])}`,
  });
}

function ruleOnWrite(path: string, allowlist: Allowlist | undefined): Action {
  if (allowlist?.allowsPath(path)) return Action.execute();
  const tidy = tidyPath(path);
  return Action.requireApproval({
    reason: allowlist && `${quote(path)} is not among the allowed paths.`,
    rememberKey: tidy.length > maxKeyCharacters ? `path-hash:${hashJson(tidy)}` : `path:${tidy}`,
  });
}
