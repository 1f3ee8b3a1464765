import { hash, randomUUID } from 'node:crypto';
import { canonicalJson } from './json.js';

export function sha256(text: string): string {
  return hash('sha256', text);
}

export function hashJson(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** With a salt, this is what an approval is bound to. Without one, it is the same for every call with this input. */
export function hashInput(tool: string, input: unknown, salt?: string): string {
  return hashJson(salt === undefined ? [tool, input] : [tool, input, salt]);
}

/** Of an input before it is parsed. It equals no hash of a parsed one: 4800 dollars must not pass for 4800 cents. */
export function hashAsked(tool: string, given: unknown): string {
  return hashInput(tool, given, 'asked');
}

/** Makes an id from a tenant's own key. All tenants share one space of ids, so a collision would reveal another's. */
export function deriveId(prefix: string, tenant: string | undefined, ...keys: string[]): string {
  return `${prefix}_${hashJson([prefix, tenant, ...keys]).slice(0, 32)}`;
}

/** An unguessable id, such as `call_3f0c…`. */
export function mintId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}
