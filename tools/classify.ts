import { resolveToolName } from '../core/tool-names.js';
import { toolBox } from './tool-box.js';

const observing = [
  'read',
  'ls',
  'grep',
  'find',
  'file_info',
  'process_output',
  'todo_read',
  'webfetch',
  'websearch',
  'session_history',
];
const withinConversation = ['todo_set', 'workspace', 'session_note', 'compact_context', 'sleep', 'ask_user'];
const builtIn = toolBox('all');
const readOnly = [...observing, ...withinConversation].map((own) => ({
  name: own,
  aliases: builtIn.find((tool) => tool.name === own)?.aliases ?? [],
}));

/** What a name suggests, for tools known by name alone. No ruling uses it: a tool's declared `effect` decides. */
export function classifyTool(name: string): 'read-only' | 'mutating' {
  return resolveToolName(name, readOnly) === undefined ? 'mutating' : 'read-only';
}
