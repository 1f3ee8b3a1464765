import { withinTime } from '../../core/base/deadline.js';
import { describeError, quote } from '../../core/base/errors.js';
import type { JsonObject } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { shorten } from '../../core/base/text.js';
import { redactParts } from '../../core/define/tool-result.js';
import type { Workspace } from '../../core/define/workspace.js';
import type { TurnState } from '../../core/ledger/draft.js';
import { toParts } from '../../core/ledger/records/content.js';
import { isEditorQueue } from '../../core/ledger/records/editor-queue.js';
import { endTurn } from '../../core/ledger/turn/lifecycle.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { backEndsFor } from '../turn/workspace.js';

/** Long enough for a workspace's set-up. */
const attachTimeoutMs = 30 * 60_000;

export function needsAttaching({ request, turn }: TurnState): boolean {
  return request.attachments !== undefined && !turn.attached;
}

/** Adds the files that a turn names to its message, before any model has seen it. One that is refused fails the turn. */
export async function attachFiles(active: ActiveTurn): Promise<TurnState> {
  const { services, key, state, workplace } = active;
  const { message, attachments = [] } = state.request;
  const operations: JsonObject[] = [];
  const { fs } = backEndsFor(active, (operation, details = {}) => operations.push({ operation, details }));
  const attach = async (): ReturnType<Workspace['attach']> => {
    if (workplace !== undefined) return workplace.workspace.attach(fs, attachments);
    // An editor's worker serves one person, in the folder that they opened.
    if (isEditorQueue(state.request.taskQueue))
      return (await services.host.loadDefaultWorkspace()).attach(fs, attachments);
    throw new Error(
      `Agent ${quote(active.agent.name)} has no toolbox, and so no root in which to find ${quote(attachments[0])}. Send the file itself, as a part of the message.`,
    );
  };
  const { redactor } = services;
  const found = await withinTime(attachTimeoutMs, attach).then(
    (parts) => redactParts(redactor, parts),
    (error) => redactor.text(describeError(error)),
  );
  const { state: next } = await services.ledger.update(key, (draft) => {
    if (draft.turn.status !== 'running' || draft.turn.attached) return;
    if (typeof found === 'string') {
      draft.record('turn.attached', { facts: { refused: true }, content: { operations } });
      const error = shorten(`A file could not be attached. ${found}`, limits.reasonCharacters);
      return endTurn(draft, { status: 'failed', code: 'invalid_request', error });
    }
    draft.turn.attached = true;
    const written = draft.writeMessage(1, { role: 'user', parts: [...toParts(message), ...found] });
    draft.record('turn.attached', { facts: { refused: false }, content: { operations, ...written } });
  });
  return next;
}
