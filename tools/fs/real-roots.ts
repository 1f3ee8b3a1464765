import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isWithin, normalizePath } from '../paths/normalize.js';
import type { FileRules } from '../paths/rules.js';

/** The rules with each root, and each absolute glob, both as it was given and as it really is. */
export function withRealPaths<Rules extends FileRules>(rules: Rules): Rules {
  const roots = rules.roots.map((root) => normalizePath(root, process.cwd()));
  const real = followRoots(roots);
  const respell = (glob: string): string[] => [
    glob,
    ...roots.flatMap((root, index) =>
      root !== real[index] && isWithin(glob, root)
        ? [real[index]?.replace(/[*?[{}]/g, '[$&]') + glob.slice(root.length)]
        : [],
    ),
  ];
  return {
    ...rules,
    roots: [...roots, ...real],
    blockedPaths: rules.blockedPaths?.flatMap(respell),
    blockedWritePaths: rules.blockedWritePaths?.flatMap(respell),
  };
}

/** Where each absolute root is, by way of no link that lies in another. */
export function followRoots(roots: readonly string[]): string[] {
  const followed = roots.map(follow);
  const others = (index: number): string[] => followed.filter((_, other) => other !== index);
  return roots.length === 1 ? followed : roots.map((root, index) => followOutside(root, others(index)));
}

function follow(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(follow(dirname(path)), basename(path));
  }
}

/** Follows no link that lies in another root: a tool could have made it, to move this root anywhere. */
export function followOutside(path: string, otherRoots: readonly string[]): string {
  if (dirname(path) === path) return path;
  const parent = followOutside(dirname(path), otherRoots);
  const joined = join(parent, basename(path));
  return otherRoots.some((root) => isWithin(parent, root)) ? joined : follow(joined);
}
