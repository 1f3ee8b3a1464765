import type { ProtectedPath, Tree } from './protected-paths.js';

/** What a sandbox must enforce for one command. */
export interface Confinement {
  roots: Tree[];
  isWritable: boolean;
  readable: Tree[];
  protectedPaths: ProtectedPath[];
  cwd: string;
  /** A folder that is kept, in place of the empty home. */
  home?: string;
}

/** The folders between the roots and the protected paths, deepest first. Renaming one would carry a path out of its rule. */
export function foldersToPin({ roots, protectedPaths }: Confinement): string[] {
  const folders = new Set<string>();
  const isInRoot = (path: string): boolean => roots.some(({ real }) => path.startsWith(`${real}/`));
  for (const path of [...protectedPaths.map((each) => each.path), ...roots.map(({ real }) => real)]) {
    for (let end = path.lastIndexOf('/'); isInRoot(path.slice(0, end)); end = path.lastIndexOf('/', end - 1))
      folders.add(path.slice(0, end));
  }
  return [...folders].sort((first, second) => second.length - first.length);
}
