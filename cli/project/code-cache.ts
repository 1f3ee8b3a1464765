import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs';
import module from 'node:module';
import { join } from 'node:path';
import { cacheDirectory } from '../../stack/embedded/programs.js';

/** Node 20 has neither. */
const node: typeof module & { enableCompileCache?(folder: string): unknown; flushCompileCache?(): void } = module;

/**
 * Where compiled code is kept from one start to the next. What is read from there is run, so there is no cache unless
 * the folder is this user's alone. Its name is one that the built-in tools refuse to touch, whatever their root.
 */
export function findCodeCache(): string | undefined {
  try {
    // Even this throws, for a user who has no home.
    const folder = join(cacheDirectory(process.env), 'code', '.countersign');
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    const { uid, mode } = lstatSync(folder);
    // Windows has no user ids, and keeps a user's folder private by other means.
    return process.getuid === undefined || (uid === process.getuid() && (mode & 0o077) === 0) ? folder : undefined;
  } catch {
    return undefined;
  }
}

/** Runs `start` with Node's compile cache, and then saves what it compiled: a worker is often ended by a kill. */
export async function withCompileCache<Value>(start: () => Promise<Value>): Promise<Value> {
  const folder = findCodeCache();
  if (folder === undefined || process.env.NODE_COMPILE_CACHE !== undefined) return start();
  node.enableCompileCache?.(folder);
  // Only this reaches the thread in which Temporal runs workflows.
  process.env.NODE_COMPILE_CACHE = folder;
  try {
    return await start();
  } finally {
    delete process.env.NODE_COMPILE_CACHE;
    node.flushCompileCache?.();
  }
}
