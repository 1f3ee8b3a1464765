import { statSync } from 'node:fs';
import { readTextFile } from '../input/read-text.js';

export const envFile = '.env';

/** The environment without what `.env` added, for a process that reads the file afresh. */
export const realEnvironment: NodeJS.ProcessEnv = { ...process.env };

/** Adds the settings of `.env` in the working directory. The real environment wins. */
export async function loadEnvFile(): Promise<void> {
  // Python's virtual environments are often a folder of this name.
  if (statSync(envFile, { throwIfNoEntry: false })?.isDirectory() !== false) return;
  const { parse } = await import('dotenv');
  for (const [name, value] of Object.entries(parse(await readTextFile(envFile)))) process.env[name] ??= value;
}
