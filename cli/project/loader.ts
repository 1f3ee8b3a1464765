import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti, type Jiti, type TransformOptions } from 'jiti';
import { findCodeCache } from './code-cache.js';

const packageRoot = fileURLToPath(new URL('../../..', import.meta.url));

/** Where this package's own code is. */
export const ownCode = join(packageRoot, 'dist');

/**
 * Loads a project's TypeScript. `countersign` is always the copy that is running, which Node has already loaded, and
 * `zod` is ours unless the project has its own.
 */
export function createLoader(configFile: string): Jiti {
  const manifest: { exports: Record<string, string | { default: string }> } = JSON.parse(
    readFileSync(join(packageRoot, 'package.json'), 'utf8'),
  );
  const alias: Record<string, string> = {};
  for (const [subpath, target] of Object.entries(manifest.exports)) {
    alias[`countersign${subpath.slice(1)}`] = join(packageRoot, typeof target === 'string' ? target : target.default);
  }
  const ownZod = findZod(import.meta.url);
  if (ownZod !== undefined && findZod(configFile) === undefined) alias.zod = ownZod;
  // The cache spares a start the loading of Babel. jiti's own choice of folder may be one that all users share.
  const cached = createJiti(configFile, { fsCache: findCodeCache() ?? false });
  const transform = (file: TransformOptions): { code: string } => {
    try {
      return { code: cached.transform(file) };
    } catch {
      // jiti throws if it cannot use its cache, as on a full disk.
      return { code: createJiti(configFile, { fsCache: false }).transform(file) };
    }
  };
  return createJiti(configFile, { alias, fsCache: false, tsconfigPaths: true, transform });
}

function findZod(importer: string): string | undefined {
  try {
    return dirname(createRequire(importer).resolve('zod/package.json'));
  } catch {
    return undefined;
  }
}
