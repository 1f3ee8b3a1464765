import { lstat, readlink, realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import { isWithin, normalizePath } from '../paths/normalize.js';
import { type Access, checkLinkTarget, findBlock, findRoot } from '../paths/rules.js';
import { codeOf, systemError } from './faults.js';
import type { Guard } from './guard.js';

const maxLinks = 40;

/**
 * Where a path really leads, if the rules allow both its spelling and its target. The answer held no link when it was
 * found, and may not exist. It can be out of date at once, so whoever opens it must follow no link on the way.
 */
export async function locate(guard: Guard, path: string, access: Access): Promise<string> {
  const absolute = guard.admit(path, access);
  const { target, links, fault } = await followLinks(absolute);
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

async function followLinks(absolute: string): Promise<{ target: string; links: string[]; fault?: unknown }> {
  const links: string[] = [];
  let current = parse(absolute).root;
  const pending = absolute.slice(current.length).split(sep).reverse();
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    let next = join(current, name);
    try {
      next = await findSpelling(current, name);
      if (!(await lstat(next)).isSymbolicLink()) {
        // Windows and macOS have other names for one file, such as `ENV~1`. The rules must see the true one.
        current = process.platform === 'linux' ? next : await realpath(next);
        continue;
      }
      if (links.push(next) > maxLinks) throw systemError('ELOOP');
      const text = await readlink(next);
      const target = process.platform === 'win32' ? normalizePath(text, current) : text;
      if (isAbsolute(target)) current = parse(target).root;
      pending.push(...target.slice(parse(target).root.length).split(sep).reverse());
    } catch (error) {
      const fault = codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR' ? undefined : error;
      return { target: resolve(next, ...pending.reverse()), links, fault };
    }
  }
  return { target: current, links };
}

/** An accent may be stored as one character or two. They look the same, so a model cannot tell which to type. */
async function findSpelling(directory: string, name: string): Promise<string> {
  const spellings = new Set([name, name.normalize('NFC'), name.normalize('NFD')]);
  for (const spelling of spellings.size > 1 ? spellings : []) {
    if (await lstat(join(directory, spelling)).catch(() => undefined)) return join(directory, spelling);
  }
  return join(directory, name);
}
