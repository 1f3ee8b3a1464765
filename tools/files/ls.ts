import { z } from 'zod';
import type { FileKind } from '../../core/define/fs.js';
import { defineTool } from '../../core/define/tool.js';
import type { Tool } from '../../core/define/types.js';
import { defaultFileLimits, type FileLimits } from './limits.js';
import { directorySchema, showName, takeFirst } from './names.js';

const input = z.strictObject({ path: directorySchema });
const mark = (kind: FileKind): string => (kind === 'file' ? '' : kind === 'directory' ? '/' : ` (${kind})`);

export function createLs({ listEntries }: FileLimits): Tool<'ls', z.output<typeof input>> {
  return defineTool({
    name: 'ls',
    description: `Lists one directory in order of name, hidden files included, up to ${listEntries} entries. Directories end in "/". To look through a whole tree, use find.`,
    input,
    effect: 'read-only',
    kind: 'read',
    aliases: ['list_directory', 'list_dir'],
    title: ({ path }) => `List ${path || '.'}`,
    locations: ({ path }) => [{ path: path || '.' }],
    async run({ path }, { fs }) {
      const entries = fs.list(path || '.');
      const collator = new Intl.Collator('en', { numeric: true });
      const { kept, total } = await takeFirst(entries, listEntries, (a, b) => collator.compare(a.name, b.name));
      const lines = kept.map(({ name, kind }) => showName(name) + mark(kind));
      if (total > kept.length) lines.push(`[The first ${kept.length} of ${total} entries. Use find with a pattern.]`);
      return lines.join('\n') || '[The directory is empty.]';
    },
  });
}

export const ls = createLs(defaultFileLimits);
