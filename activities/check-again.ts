import type { CallRecord, Preview } from '../core/call.js';
import type { TurnState } from '../core/ledger/draft.js';
import { hasMissedWindow, type Ruling } from '../core/ledger/rulings.js';
import type { Tool } from '../core/tool.js';
import type { ToolErrorCode } from '../core/tool-errors.js';
import { describeFailure, previewCall } from './describe-call.js';
import { askPolicy, mayWait } from './rule.js';
import type { Scope } from './scope.js';
import { consultTool } from './tool-context.js';
import { redactorOf } from './turn-redactor.js';
import { findSiteFault } from './workspace.js';

/** A ruling older than this has waited for a worker, which is a delay like any other. */
const maxRulingAgeMs = 5000;

export interface Checks {
  ruling?: Ruling;
  /** A first preview, for a call that this ruling may be the first to hold. */
  preview?: Preview;
  obstacle?: { code: ToolErrorCode; sentence: string };
}

/** Whether the world may have changed since the call was ruled on: it waited, or stood behind a barrier. */
export function wasDelayed({ stepCallIds, calls }: TurnState, call: CallRecord): boolean {
  const now = Date.now();
  if (
    call.waited ||
    call.limitedSince !== undefined ||
    call.attempts > 0 ||
    now - call.ruledAt > maxRulingAgeMs ||
    hasMissedWindow(call, now)
  )
    return true;
  const upToIt = stepCallIds
    .slice(0, call.position + 1)
    .map((id) => calls.get(id))
    .filter((other) => other?.parentId === call.parentId);
  return upToIt.length > 1 && upToIt.some((other) => !other?.parallel);
}

/** Asks the policy once more, and looks whether the target is still as its approvers saw it. */
export async function checkAgain(scope: Scope, tool: Tool, call: CallRecord): Promise<Checks> {
  const ruling = await askPolicy(scope, tool, call);
  // A target that cannot be reached has not changed, so the call is not stale.
  const fault = tool.workspace && findSiteFault(scope);
  if (fault) return { ruling, obstacle: { code: 'tool_failed', sentence: fault } };
  if (call.preview !== undefined) {
    const staleness = await findStaleness(scope, tool, call);
    return staleness === undefined ? { ruling } : { ruling, obstacle: { code: 'stale', sentence: staleness } };
  }
  const preview = mayWait(ruling) ? await previewCall(scope, tool, call.id, call.input) : { value: undefined };
  return preview.fault === undefined
    ? { ruling, preview: preview.value }
    : { ruling, obstacle: { code: preview.code, sentence: preview.fault } };
}

async function findStaleness(scope: Scope, tool: Tool, call: CallRecord): Promise<string | undefined> {
  // An earlier attempt at a call that is safe to repeat, or an agentic tool before it waited, may itself have changed the target.
  if (call.attempts > 0 && (call.effect !== 'mutating' || call.interactions !== undefined)) return undefined;
  const sentence =
    'The call did not run: its target changed while it waited. Look at the target again, and make a new call.';
  if (tool.isStale !== undefined) {
    return consultTool(scope, call, (context) => tool.isStale?.(call.input, context)).then(
      (isStale) => (isStale === false ? undefined : sentence),
      (error) => `${sentence} ${redactorOf(scope).text(describeFailure(error))}`,
    );
  }
  if (call.preview?.fingerprint === undefined) return undefined;
  const preview = await previewCall(scope, tool, call.id, call.input);
  if (preview.fault !== undefined) return `${sentence} ${preview.fault}`;
  return preview.value?.fingerprint === call.preview.fingerprint ? undefined : sentence;
}
