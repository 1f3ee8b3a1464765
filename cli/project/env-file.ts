import { statSync } from 'node:fs';
import { readTextFile } from '../input/read-text.js';
import { note } from '../terminal/output.js';

export const envFile = '.env';
const windowsAssignment = /^[ \t]*(set[ \t]+|\$env:)"?(\w+)[ \t]*=/gim;

/** The environment without what `.env` added, for a process that reads the file afresh. */
export const realEnvironment: NodeJS.ProcessEnv = { ...process.env };

/** Adds the settings of `.env` in the working directory. The real environment wins. */
export async function loadEnvFile(): Promise<void> {
  // Python's virtual environments are often a folder of this name.
  if (statSync(envFile, { throwIfNoEntry: false })?.isDirectory() !== false) return;
  const { parse } = await import('dotenv');
  const text = await readTextFile(envFile);
  for (const [name, value] of Object.entries(parse(text))) process.env[name] ??= value;
  // The parser passes over these without a word.
  for (const [, prefix, name] of text.matchAll(windowsAssignment))
    note(`${envFile}: ${name} is ignored, since its line begins with ${prefix?.trim()}. Write ${name}=value.`);
}
