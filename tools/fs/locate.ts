import { dirname } from 'node:path';
import { isWithin } from '../paths/normalize.js';
import { type Access, checkLinkTarget, findBlock, findRoot } from '../paths/rules.js';
import { followLinks } from './follow-links.js';
import type { Guard } from './guard.js';

/**
 * Where a path really leads, if the rules allow both its spelling and its target. The answer held no link when it was
 * found, and may not exist. It can be out of date at once, so whoever opens it must follow no link on the way.
 */
export async function locate(guard: Guard, path: string, access: Access): Promise<string> {
  const absolute = guard.admit(path, access);
  const { target, links, fault } = followLinks(absolute);
  const { rules } = guard;
  // A link that a root is reached through is the operator's own.
  const isOwn = (link: string): boolean =>
    findRoot(dirname(link), rules.roots) === undefined && rules.roots.some((root) => isWithin(root, link));
  const followed = links.filter((link) => !isOwn(link));
  const refusal =
    checkLinkTarget(target, access, followed.length > 0 ? rules : { ...rules, followSymlinksWithinRoots: true }) ??
    followed.map((link) => findBlock(link, access, rules)).find((found) => found !== undefined);
  if (refusal !== undefined) guard.refuse(path, access, refusal);
  if (fault !== undefined) throw fault;
  return target;
}
