import { join, relative, sep } from 'node:path';
import { followLinks } from '../fs/follow-links.js';
import { followRoots } from '../fs/real-roots.js';
import { isWithin, normalizePath } from '../paths/normalize.js';

export interface Place {
  /** In the root, it starts with the root as that was given. */
  absolute: string;
  /** With `/` between names. Absent outside the root. */
  fromRoot?: string;
}

/** Where a path points by its spelling, and where it leads with its links followed, unless they cannot be. */
export type FindPlace = (path: string) => { spelled: Place; target?: Place };

export function placesIn({ root, cwd }: { root: string; cwd: string }): FindPlace {
  // Once the conversation has moved, its directory is spelled with the root's links followed.
  const spellings = [root, ...followRoots([root])];
  const toPlace = (absolute: string): Place => {
    const base = spellings.find((spelling) => isWithin(absolute, spelling));
    if (base === undefined) return { absolute };
    const fromRoot = relative(base, absolute);
    return { absolute: join(root, fromRoot), fromRoot: fromRoot.replaceAll(sep, '/') || '.' };
  };
  return (path) => {
    const absolute = normalizePath(path, cwd);
    const { target, fault } = followLinks(absolute);
    return { spelled: toPlace(absolute), target: fault === undefined ? toPlace(target) : undefined };
  };
}
