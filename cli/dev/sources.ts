import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { findImports, type Imports } from '../../worker/imports.js';
import { envFile } from '../project/env-file.js';

/**
 * The config, the local files that it imports, and `.env`. Files are polled, which survives editors that replace them
 * and folders that are mounted.
 */
export class Sources {
  #imports: Imports | undefined;
  #stamps = new Map<string, string>();

  constructor(private readonly configFile: string) {
    this.#scan();
  }

  /** The name of a file that has changed since the last look. */
  findChange(): string | undefined {
    const changed =
      [...this.#stamps].find(([file, stamp]) => stampOf(file) !== stamp)?.[0] ?? this.#imports?.findAdded();
    if (changed === undefined) return undefined;
    this.#scan();
    return relative('.', changed);
  }

  #scan(): void {
    this.#imports = findImports(this.configFile);
    this.#stamps = new Map([...this.#imports.files, resolve(envFile)].map((file) => [file, stampOf(file)]));
  }
}

function stampOf(file: string): string {
  try {
    const { ctimeMs, mtimeMs, size, ino } = statSync(file);
    return `${ctimeMs} ${mtimeMs} ${size} ${ino}`;
  } catch {
    return 'missing';
  }
}
