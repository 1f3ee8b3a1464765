import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { envFile } from '../project/env-file.js';
import { createLoader, ownCode } from '../project/loader.js';

const importPattern = /\b(?:from|import|require)\s*(?:\(\s*)?['"]([^'"\n]+)['"]/g;
const maxFiles = 10_000;

/**
 * The config, the local files that it imports, and `.env`. Imports are read from the text, so that a file which does
 * not compile is watched too. Files are polled, which survives editors that replace them and folders that are mounted.
 */
export class Sources {
  readonly #loader: Jiti;
  #stamps = new Map<string, string>();
  #missing: { specifier: string; importer: string }[] = [];

  constructor(private readonly configFile: string) {
    this.#loader = createLoader(configFile);
    this.#scan();
  }

  /** The name of a file that has changed since the last look. */
  findChange(): string | undefined {
    const changed =
      [...this.#stamps].find(([file, stamp]) => stampOf(file) !== stamp)?.[0] ??
      this.#missing.map(({ specifier, importer }) => this.#resolve(specifier, importer)).find(Boolean);
    if (changed === undefined) return undefined;
    this.#scan();
    return relative('.', changed);
  }

  #scan(): void {
    this.#missing = [];
    this.#stamps = new Map([this.configFile, resolve(envFile)].map((file) => [file, stampOf(file)]));
    for (const importer of this.#stamps.keys()) {
      for (const [, specifier = ''] of readSource(importer).matchAll(importPattern)) {
        const file = this.#resolve(specifier, importer);
        if (file === undefined && specifier.startsWith('.')) this.#missing.push({ specifier, importer });
        if (file === undefined || file.includes('node_modules') || file.startsWith(ownCode)) continue;
        if (!this.#stamps.has(file) && this.#stamps.size < maxFiles) this.#stamps.set(file, stampOf(file));
      }
    }
  }

  #resolve(specifier: string, importer: string): string | undefined {
    // TypeScript imports a `.ts` file by the name of its output.
    for (const name of new Set([specifier, specifier.replace(/\.([cm]?)js$/, '.$1ts')])) {
      const url = this.#loader.esmResolve(name, { parentURL: pathToFileURL(importer), try: true });
      if (url?.startsWith('file:')) return fileURLToPath(url);
    }
    return undefined;
  }
}

function readSource(file: string): string {
  try {
    return /\.[cm]?[jt]sx?$/.test(file) ? readFileSync(file, 'utf8') : '';
  } catch {
    return '';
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
