import { relative } from 'node:path';
import { CountersignError, describeError, quote } from '../../core/base/errors.js';
import { isObject } from '../../core/base/json.js';
import { type ParsedConfig, parseConfig } from '../../core/define/config.js';
import type { Agent } from '../../core/define/types.js';
import { checkModel } from '../../models/resolve-model.js';
import { readTextFile } from '../input/read-text.js';
import { createLoader, ownCode } from './loader.js';

/** Runs a config file and checks what it exports. Every fault names the file, the cause and the remedy. */
export async function loadConfig(file: string): Promise<ParsedConfig> {
  try {
    // Always transpiled: a file that Node failed to run would otherwise be run a second time.
    const options = { filename: file, async: true, forceTranspile: true };
    const exported = defaultExport(await createLoader(file).evalModule(await readTextFile(file), options));
    if (exported !== undefined) return parseConfig(await exported);
    const message = 'It has no default export. End it with `export default defineConfig({ agents: [...] })`.';
    throw new CountersignError('invalid_config', message);
  } catch (error) {
    const message = `${relative('.', file)} cannot be loaded. ${explain(error)}`;
    throw new CountersignError('invalid_config', message, { cause: error });
  }
}

/** Throws for a missing key now, rather than at the first turn. A model that is a function cannot be known yet. */
export function requireModelKeys(agents: readonly Agent[]): void {
  for (const { name, model } of agents) {
    try {
      if (model !== undefined && typeof model !== 'function') checkModel(model);
    } catch (error) {
      throw new CountersignError('invalid_config', `Agent ${quote(name)}: ${describeError(error)}`);
    }
  }
}

function defaultExport(module: unknown): unknown {
  if (!isObject(module)) return module;
  if (Object.hasOwn(module, 'default')) return module.default;
  return module.__esModule || Object.keys(module).length === 0 ? undefined : module;
}

function explain(error: unknown): string {
  const message = describeError(error);
  if (error instanceof CountersignError) return message;
  const missing = /^Cannot find (?:module|package) '(.+?)'/.exec(message)?.[1];
  if (missing !== undefined) {
    return `It imports ${quote(missing)}, which cannot be found. Correct the path, or install the package.`;
  }
  const [, fault, place] = /^(?:ParseError|SyntaxError): (.*?)\s*\n\s*(.+:\d+:\d+)/s.exec(message) ?? [];
  if (fault !== undefined) return `There is a syntax error at ${place}: ${fault.replace(/\.$/, '')}. Correct it.`;
  const thrownAt = findPlace(error);
  return `It threw${thrownAt ? ` at ${thrownAt}` : ''}: ${message.replace(/\.$/, '')}. Correct that, and try again.`;
}

/** The innermost line of the project's own code in an error's stack. */
function findPlace(error: unknown): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const places = [...stack.matchAll(/^ +at (?:.*? \(|async )?(.+:\d+):\d+\)?$/gm)].map(([, place = '']) => place);
  return places.find((place) => !/^node:|node_modules/.test(place) && !place.includes(ownCode));
}
