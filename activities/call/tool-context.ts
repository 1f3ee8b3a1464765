import { log } from '@temporalio/activity';
import { userCodeTimeoutMs, withinTime } from '../../core/base/deadline.js';
import { findNonJson, type JsonObject } from '../../core/base/json.js';
import type { Redactor } from '../../core/base/redact.js';
import { shorten } from '../../core/base/text.js';
import type { ToolContext } from '../../core/define/context.js';
import { findTool } from '../../core/define/tool-names.js';
import type { Draft } from '../../core/ledger/draft.js';
import type { Preview } from '../../core/ledger/records/call.js';
import { readHistory } from '../../store/conversations/history.js';
import type { ActiveTurn } from '../turn/active-turn.js';
import { conversationState } from '../turn/state.js';
import { redactorOf } from '../turn/turn-redactor.js';
import { runAt } from '../turn/whereabouts.js';
import { backEndsFor } from '../turn/workspace.js';
import { guardMasks } from './guard-masks.js';
import { remoteCall } from './remote-call.js';

interface Subject {
  id: string;
  tool?: string;
  preview?: Preview;
  wasShownMask?: boolean;
}

export function toolContext(
  active: ActiveTurn,
  call: Subject,
  signal: AbortSignal,
  operations: Operations,
): ToolContext {
  const undone = active.undone?.get(call.id);
  return {
    ...active.context,
    callId: call.id,
    idempotencyKey: call.id,
    signal,
    progress: (text) => log.debug(redactorOf(active).text(String(text)), { callId: call.id }),
    state: conversationState(active.services, active.state.request),
    preview: call.preview,
    remote: remoteCall(active, call.id),
    undoes:
      undone && guardMasks(undone, findTool(active.tools, call.tool ?? ''), 'context.undoes', { open: ['input'] }),
    audit: operations.add,
    redact: (text) => redactorOf(active).text(text),
    wasShownMask: call.wasShownMask,
    ...backEndsFor(active, operations.add),
    transcript: { read: (from) => readHistory(active.services.database, active.state.request.conversationId, from) },
  };
}

/** Runs one of a tool's small functions, such as its preview, and records the operations that it reports. */
export async function consultTool(
  active: ActiveTurn,
  call: Subject,
  work: (context: ToolContext) => unknown,
): Promise<unknown> {
  const code = 'preview(), isStale() or reconcile()';
  const operations = new Operations(call.id, redactorOf(active));
  try {
    return await runAt({ turnId: active.key.turnId, code, tool: call.tool, callId: call.id }, () =>
      withinTime(userCodeTimeoutMs, (signal) => work(toolContext(active, call, signal, operations))),
    );
  } finally {
    if (!operations.isEmpty) await active.services.ledger.insist(active.key, operations.take());
  }
}

const maxOperationsPerAttempt = 10_000;
const maxOperationCharacters = 100;
const maxDetailsCharacters = 16 * 1024;

/** What a tool says that it did, or was refused. It is held here until the next change to its call is committed. */
export class Operations {
  private readonly pending: { operation: string; details: unknown; at: number }[] = [];
  private count = 0;

  constructor(
    private readonly callId: string,
    private readonly redactor: Redactor,
  ) {}

  get isEmpty(): boolean {
    return this.pending.length === 0;
  }

  readonly add = (operation: string, details: JsonObject = {}): void => {
    const at = Date.now();
    if (++this.count > maxOperationsPerAttempt) {
      if (this.count === maxOperationsPerAttempt + 1)
        this.pending.push({ operation: 'further-operations-omitted', details: undefined, at });
      return;
    }
    const text = findNonJson(details) ?? JSON.stringify(this.redactor.json(JSON.parse(JSON.stringify(details))));
    const isWhole = text.startsWith('{') && text.length <= maxDetailsCharacters;
    const kept: unknown = isWhole ? JSON.parse(text) : shorten(text, maxDetailsCharacters);
    this.pending.push({ operation: shorten(String(operation), maxOperationCharacters), details: kept, at });
  };

  /** Takes what is pending. The function that it returns may be run on any number of drafts. */
  take(): (draft: Draft) => void {
    const taken = this.pending.splice(0);
    return (draft) => {
      const { tool, inputHash } = draft.findCall(this.callId) ?? {};
      for (const { operation, details, at } of taken) {
        draft.record('call.operation', {
          callId: this.callId,
          facts: { tool, inputHash, doneAt: at },
          content: { operation, details },
        });
      }
    };
  }
}
