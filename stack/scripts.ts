import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Node's arguments for running one of this folder's programs, whether it has been compiled or not. */
export function scriptArguments(name: 'supervisor-main' | 'postgres/main'): string[] {
  const here = fileURLToPath(import.meta.url);
  const script = join(dirname(here), `${name}${extname(here)}`);
  if (extname(here) !== '.ts') return [script];
  return [join(dirname(createRequire(here).resolve('jiti/package.json')), 'lib/jiti-cli.mjs'), script];
}
