import { createHash, randomUUID } from 'node:crypto';
import { canonicalJson, type Json } from './json.js';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function hashJson(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** What an approval is bound to. */
export function hashInput(tool: string, input: Json): string {
  return hashJson([tool, input]);
}

/** An unguessable id, such as `call_3f0c…`. */
export function mintId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}
