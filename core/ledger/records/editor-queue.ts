import { hashJson } from '../../base/hash.js';

const prefix = 'countersign-editor-';

/** The task queue of one session of an editor. It is the same when the session is loaded again in the same place. */
export function editorQueueName(machine: string, folder: string, sessionId: string): string {
  return `${prefix}${hashJson([machine, folder, sessionId]).slice(0, 24)}`;
}

export function isEditorQueue(taskQueue: string): boolean {
  return taskQueue.startsWith(prefix);
}

/** Begins the id of each conversation of `countersign govern`. Unlike an editor's session, one is never loaded again. */
export const governedPrefix = 'govern';

export function isGovernedSession(conversationId: string): boolean {
  return conversationId.startsWith(`${governedPrefix}_`);
}
