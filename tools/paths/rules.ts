import { homedir } from 'node:os';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { describeError, quote } from '../../core/base/errors.js';
import { parseOptions } from '../../core/base/options.js';
import { compileGlob, type Glob } from './glob.js';
import { findPathFault, isWithin, normalizePath, type Platform, splitPath } from './normalize.js';

export interface FileRules {
  /** The directories that tools may use. */
  roots: string[];
  /** Globs that can be neither read nor written, on top of the defaults. `!glob` lifts an earlier one. */
  blockedPaths?: string[];
  /** Globs that can be read but not written, on top of the defaults. */
  blockedWritePaths?: string[];
  /** Whether a link in a root may lead out of the roots. Off by default. */
  allowSymlinkEscape?: boolean;
  /** On by default. */
  followSymlinksWithinRoots?: boolean;
  /** On by default, as is `writeEnabled`. `edit` needs both. */
  readEnabled?: boolean;
  writeEnabled?: boolean;
  /** The largest file that may be read or searched. By default any, since reading streams. */
  maxReadBytes?: number;
  /** The largest file that may be written. 32 MiB by default. */
  maxWriteBytes?: number;
  /** If given, searches look only at files that match one of these globs. */
  include?: string[];
  /** Searches pass over these globs. */
  exclude?: string[];
}

export const defaultMaxWriteBytes = 32 * 1024 * 1024;

export const defaultBlockedPaths: readonly string[] = [
  '.env*',
  '!.env.example',
  '*.{pem,key,p12,pfx,ppk,jks,keystore}',
  // Python's public certificates, without which pip and requests cannot use TLS.
  '!cacert.pem',
  'id_{rsa,dsa,ecdsa,ed25519,ecdsa_sk,ed25519_sk}',
  '.ssh',
  '.gnupg',
  '.aws',
  '.azure',
  '.kube',
  '.config/gcloud',
  '.docker/config.json',
  '.netrc',
  '.pgpass',
  '.git-credentials',
  '.countersign',
  '.countersign.disarmed-*',
];

/** Each of these makes git or the worker run code outside the sandbox. */
export const defaultBlockedWritePaths: readonly string[] = [
  '.git/hooks',
  '.git/config',
  '.git/{config.worktree,commondir}',
  '.git/{modules,worktrees}/**/{hooks,config,config.worktree,commondir}',
  // Where projects keep the hooks that they share. Some packages are published with theirs, which git never runs.
  '.{husky,githooks}',
  '!node_modules/**/.{husky,githooks}',
  'countersign.config.*',
];

/** Ends the glob of a file that the worker loads. A script of the same name with another ending could load in its place. */
export const scriptEndings = '.{[jt]s,[cm][jt]s,[jt]sx}';

const globsSchema = z.array(
  z
    .string()
    .min(1, 'must not be empty')
    .superRefine((glob, context) => {
      try {
        compileGlob(glob);
      } catch (error) {
        context.addIssue(describeError(error));
      }
    }),
);

/** To spread into the schema of any options that include `FileRules`. */
export const fileRulesShape = {
  roots: z.array(z.string().min(1, 'must not be empty')).min(1, 'give at least one directory'),
  blockedPaths: globsSchema.optional(),
  blockedWritePaths: globsSchema.optional(),
  allowSymlinkEscape: z.boolean().optional(),
  followSymlinksWithinRoots: z.boolean().optional(),
  readEnabled: z.boolean().optional(),
  writeEnabled: z.boolean().optional(),
  maxReadBytes: z.int().min(1).optional(),
  maxWriteBytes: z.int().min(1).optional(),
  include: globsSchema.optional(),
  exclude: globsSchema.optional(),
};

const fileRulesSchema = z.object(fileRulesShape);

/** For a back end that a host makes itself. Other keys pass, since `toolBox` hands it the shell's rules too. */
export function checkFileRules(rules: FileRules, subject: string): void {
  parseOptions(fileRulesSchema, rules, subject, 'invalid_config');
}

export type Access = 'read' | 'write';

export interface Refusal {
  /** The option that refuses, or `path` for a spelling that is never accepted. */
  rule: keyof FileRules | 'path';
  /** The glob that matched, for a blocked path. */
  glob?: string;
  /** Follows "because". */
  reason: string;
}

/** Judges a normalised path by every rule that needs no disk. The roots must be normalised too. */
export function checkPath(
  path: string,
  access: Access,
  rules: FileRules,
  platform: Platform = process.platform,
): Refusal | undefined {
  const option = access === 'read' ? 'readEnabled' : 'writeEnabled';
  if (rules[option] === false) return { rule: option, reason: `${option} is off` };
  const fault = findPathFault(path, platform);
  if (fault !== undefined) return { rule: 'path', reason: fault };
  if (findRoot(path, rules.roots, platform) === undefined) return outsideRoots('it is', rules);
  return findBlock(path, access, rules, platform);
}

/** Judges where an allowed path really leads, once its links or junctions have been followed. */
export function checkLinkTarget(
  target: string,
  access: Access,
  rules: FileRules,
  platform: Platform = process.platform,
): Refusal | undefined {
  const isInside = findRoot(target, rules.roots, platform) !== undefined;
  if (!isInside && !rules.allowSymlinkEscape) return outsideRoots('a link leads it', rules);
  if (isInside && rules.followSymlinksWithinRoots === false) {
    return { rule: 'followSymlinksWithinRoots', reason: 'it goes through a link' };
  }
  const fault = findPathFault(target, platform);
  return fault === undefined ? findBlock(target, access, rules, platform) : { rule: 'path', reason: fault };
}

/**
 * The rule that blocks a normalised path, if any. Globs match at any depth and in any letter case, and cover all that
 * lies under a match. A root's own name and its parents do not count, so a root may lie under `.countersign`.
 */
export function findBlock(
  path: string,
  access: Access,
  rules: Pick<FileRules, 'roots' | 'blockedPaths' | 'blockedWritePaths'>,
  platform: Platform = process.platform,
): Refusal | undefined {
  // Some file systems ignore these invisible characters, and take composed and decomposed letters as one.
  const names = splitPath(path.normalize().replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, ''), platform);
  const rootDepth = splitPath(findRoot(path, rules.roots, platform) ?? '', platform).length;
  for (const rule of access === 'read'
    ? (['blockedPaths'] as const)
    : (['blockedPaths', 'blockedWritePaths'] as const)) {
    const defaults = rule === 'blockedPaths' ? defaultBlockedPaths : defaultBlockedWritePaths;
    const globs = compileRules(defaults, rules[rule] ?? none, platform);
    for (let depth = 1; depth <= names.length; depth++) {
      const prefix = names.slice(0, depth);
      const found = globs.findLast(({ isAbsolute, matches }) => (isAbsolute || depth > rootDepth) && matches(prefix));
      if (found === undefined || found.glob.startsWith('!')) continue;
      return { rule, glob: found.glob, reason: `it matches ${quote(found.glob)}` };
    }
  }
  return undefined;
}

/** The innermost root that holds a normalised path. */
export function findRoot(
  path: string,
  roots: readonly string[],
  platform: Platform = process.platform,
): string | undefined {
  return roots
    .filter((root) => isWithin(path, root, platform))
    .sort((first, second) => second.length - first.length)[0];
}

function outsideRoots(subject: string, { roots }: FileRules): Refusal {
  return { rule: 'roots', reason: `${subject} outside the allowed directories, which are ${roots.join(', ')}` };
}

interface CompiledRule {
  glob: string;
  isAbsolute: boolean;
  matches: Glob;
}

const none: readonly string[] = [];
const compiled = new LRUCache<string, CompiledRule[]>({ max: 100 });

function compileRules(defaults: readonly string[], added: readonly string[], platform: Platform): CompiledRule[] {
  const key = [platform, defaults[0], ...added].join('\0');
  const rules = compiled.get(key) ?? [...defaults, ...added].map((glob) => compileRule(glob, platform));
  compiled.set(key, rules);
  return rules;
}

function compileRule(glob: string, platform: Platform): CompiledRule {
  const written = glob.replace(/^!/, '').replace(/^~(?=[/\\])/, homedir);
  const isAbsolute = (platform === 'win32' ? /^([a-z]:)?[/\\]/i : /^\//).test(written);
  const whole = isAbsolute ? normalizePath(written, '/', platform) : `**/${written}`;
  const matches = compileGlob(platform === 'win32' ? whole.replaceAll('\\', '/') : whole, { ignoreCase: true });
  return { glob, isAbsolute, matches };
}
