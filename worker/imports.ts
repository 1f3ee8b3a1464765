import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createJiti, type Jiti } from 'jiti';

const importPattern = /\b(?:from|import|require)\s*(?:\(\s*)?['"]([^'"\n]+)['"]/g;
const maxFiles = 10_000;
const ownCode = fileURLToPath(new URL('..', import.meta.url));

export interface Imports {
  /** The entry, and the project's files that it imports, however indirectly. Packages are left out. */
  files: string[];
  /** A file that was imported but missing, and has been made since. */
  findAdded(): string | undefined;
}

/** Reads imports from the text, and so also finds those that load later, and those of a file that does not compile. */
export function findImports(entry: string): Imports {
  const loader = createResolver(entry);
  const locate = (specifier: string, importer: string): string | undefined => {
    // TypeScript imports a `.ts` file by the name of its output.
    for (const name of new Set([specifier, specifier.replace(/\.([cm]?)js$/, '.$1ts')])) {
      const url = loader.esmResolve(name, { parentURL: pathToFileURL(importer), try: true });
      if (url?.startsWith('file:')) return fileURLToPath(url);
    }
    return undefined;
  };
  const files = new Set([entry]);
  const missing: [specifier: string, importer: string][] = [];
  for (const importer of files) {
    for (const [, specifier = ''] of readSource(importer).matchAll(importPattern)) {
      const file = locate(specifier, importer);
      if (file === undefined && specifier.startsWith('.')) missing.push([specifier, importer]);
      if (file === undefined || file.includes('node_modules') || file.startsWith(ownCode)) continue;
      if (files.size < maxFiles) files.add(file);
    }
  }
  return { files: [...files], findAdded: () => missing.map((wanted) => locate(...wanted)).find(Boolean) };
}

function createResolver(entry: string): Jiti {
  try {
    return createJiti(entry, { fsCache: false, tsconfigPaths: true });
  } catch {
    // A compiled program runs without its tsconfig.json, which may extend a package that production leaves out.
    return createJiti(entry, { fsCache: false, tsconfigPaths: false });
  }
}

function readSource(file: string): string {
  try {
    return /\.[cm]?[jt]sx?$/.test(file) ? readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}
