import { relative } from 'node:path';
import { describeError, quote } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import type { BlockedEntry } from './protected-paths.js';

export interface Report {
  /** To follow the command's output. */
  notice: string;
  /** For the audit log. */
  details: JsonObject;
}

const maxNamedPaths = 10;

/**
 * A mount can cover only what exists, so a command can create a blocked path, such as a new repository's config. This
 * finds those that appeared while one ran. They are left in place, since `git clone` and a person make them too.
 */
export async function reportNewBlockedPaths(
  before: readonly BlockedEntry[],
  findAgain: () => Promise<BlockedEntry[]>,
  cwd: string,
): Promise<Report | undefined> {
  const keyOf = ({ path, link }: BlockedEntry): string => JSON.stringify([path, link]);
  const known = new Set(before.map(keyOf));
  try {
    const added = (await findAgain()).filter((entry) => entry.treatment !== 'empty' && !known.has(keyOf(entry)));
    if (added.length === 0) return undefined;
    const paths = added.map(({ path }) => path).sort();
    const names = paths.slice(0, maxNamedPaths).map((path) => quote(relative(cwd, path)));
    if (paths.length > maxNamedPaths) names.push(`and ${paths.length - maxNamedPaths} more`);
    return {
      notice: `\n[New blocked paths, which no later call can change: ${names.join(', ')}. Tell the user.]\n`,
      details: { paths },
    };
  } catch (error) {
    const reason = describeError(error);
    return { notice: `\n[New blocked paths could not be listed. ${reason}]\n`, details: { reason } };
  }
}
