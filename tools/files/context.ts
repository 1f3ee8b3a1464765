import type { ToolContext } from '../../core/context.js';
import type { Fs } from '../../core/fs.js';

export function fsOf(context: Pick<ToolContext, 'callId'> & { fs?: Fs }): Fs {
  if (context.fs === undefined) throw new Error('This context has no file system.');
  return context.fs;
}
