import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const announced = new Set<string>();

/** The path of a corpus under COUNTERSIGN_CORPORA, or undefined, in which case its tests should skip. */
export function corpus(name: string): string | undefined {
  const folder = process.env.COUNTERSIGN_CORPORA;
  if (folder && existsSync(resolve(folder, name))) return resolve(folder, name);
  if (!announced.has(name)) {
    announced.add(name);
    const reason = folder ? `it is not in ${folder}` : 'COUNTERSIGN_CORPORA is not set';
    process.stderr.write(`Skipping the tests that need the corpus ${name}: ${reason}.\n`);
  }
  return undefined;
}
