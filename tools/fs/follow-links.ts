import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { isAbsolute, join, parse, resolve, sep } from 'node:path';
import { normalizePath } from '../paths/normalize.js';
import { codeOf, systemError } from './faults.js';

const maxLinks = 40;

/** Where a normalised path leads, even if nothing is there yet. It is synchronous because a policy uses it too. */
export function followLinks(absolute: string): { target: string; links: string[]; fault?: unknown } {
  const links: string[] = [];
  let current = parse(absolute).root;
  const pending = absolute.slice(current.length).split(sep).reverse();
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    let next = join(current, name);
    try {
      next = findSpelling(current, name);
      if (!lstatSync(next).isSymbolicLink()) {
        // Windows and macOS have other names for one file, such as `ENV~1`. The rules must see the true one.
        current = process.platform === 'linux' ? next : realpathSync.native(next);
        continue;
      }
      if (links.push(next) > maxLinks) throw systemError('ELOOP');
      const text = readlinkSync(next);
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
function findSpelling(directory: string, name: string): string {
  const spellings = new Set([name, name.normalize('NFC'), name.normalize('NFD')]);
  for (const spelling of spellings.size > 1 ? spellings : []) {
    if (exists(join(directory, spelling))) return join(directory, spelling);
  }
  return join(directory, name);
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
