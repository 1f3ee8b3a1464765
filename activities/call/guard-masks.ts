import { quote } from '../../core/base/errors.js';
import { mask } from '../../core/base/redact.js';
import { ToolError } from '../../core/define/tool-errors.js';
import type { Tool } from '../../core/define/types.js';

/**
 * A stored value, for a tool's code. Its secrets were masked before it was stored, and code that took a mask for the
 * secret would compute with it or save it. So reading a part that holds a mask throws, and all other parts read as usual.
 * `isRunning` ends that, so that what the tool passes on unread can be stored as its own result. `open` names members
 * that are no finding, such as the tool's own input or the words of an error.
 */
export function guardMasks<Value>(
  value: Value,
  tool: Pick<Tool, 'acceptsMasks' | 'fixedEffect'> | undefined,
  source: string,
  { isRunning = () => true, open = [] }: { isRunning?: () => boolean; open?: readonly string[] } = {},
): Value {
  if (tool?.acceptsMasks || !JSON.stringify(value)?.includes(mask)) return value;
  // A read-only tool saves nothing itself, and its sub-actions are refused a mask. So it may read prose that has one,
  // which it can only show or sum up. A lone word, such as a token or an address, it would use as it is.
  const isUnfit = (text: string): boolean =>
    text.includes(mask) && !(tool?.fixedEffect === 'read-only' && /\s/.test(text));
  const guard = (part: unknown, path: string): unknown => {
    const isParent = typeof part === 'object' && part !== null;
    const texts = isParent ? Object.keys(part) : [String(part)];
    if (texts.some(isUnfit) && isRunning()) {
      const sentence =
        `The tool read ${path === '' ? '' : `${quote(path.slice(1))} in `}${source}, where ${mask} stands for a secret, and was stopped. ` +
        'Its code must fetch a secret where it uses it, or set acceptsMasks if the mask will do.';
      throw new ToolError('tool_failed', sentence, { ran: true });
    }
    if (!isParent) return part;
    const copy: object = Array.isArray(part) ? [...part] : { ...part };
    for (const [key, member] of Object.entries(part)) {
      if (path === '' && open.includes(key)) continue;
      const set = (given: unknown): unknown => {
        Object.defineProperty(copy, key, { value: given, writable: true });
        return given;
      };
      const get = (): unknown => set(guard(member, `${path}.${key}`));
      if (JSON.stringify(member)?.includes(mask)) Object.defineProperty(copy, key, { get, set });
    }
    return copy;
  };
  return guard(value, '') as Value;
}
