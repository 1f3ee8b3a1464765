import { relative, sep } from 'node:path';
import { followRoots } from '../fs/real-roots.js';
import { isWithin, normalizePath } from '../paths/normalize.js';

/** Where a path points, by its spelling: no link in the root is followed. */
interface Place {
  absolute: string;
  /** With `/` between names. Absent outside the root. */
  fromRoot?: string;
}

export type FindPlace = (path: string) => Place;

export function placesIn({ root, cwd }: { root: string; cwd: string }): FindPlace {
  // Once the conversation has moved, its directory is spelled with the root's links followed.
  const spellings = [root, ...followRoots([root])];
  return (path) => {
    const absolute = normalizePath(path, cwd);
    const base = spellings.find((spelling) => isWithin(absolute, spelling));
    return base === undefined
      ? { absolute }
      : { absolute, fromRoot: relative(base, absolute).replaceAll(sep, '/') || '.' };
  };
}
