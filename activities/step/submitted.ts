import { mintId } from '../../core/base/hash.js';
import { resolveToolName } from '../../core/define/tool-names.js';
import type { Draft } from '../../core/ledger/draft.js';
import type { SubmittedCall } from '../../core/ledger/records/turn.js';
import { recordSubmittedCalls } from '../../core/ledger/turn/modelless.js';
import { prepareCalls } from '../call/prepare.js';
import { type ActiveTurn, awaitTool, findOutage } from '../turn/active-turn.js';
import { TurnFault } from '../turn/faults.js';

/** The one step of a turn without a model. Its calls are validated and ruled on as if a model had made them. */
export async function prepareSubmitted(
  active: ActiveTurn,
  submitted: readonly SubmittedCall[],
): Promise<(draft: Draft) => void> {
  for (const { tool } of submitted) {
    // A tool whose server is down is not unknown. The turn waits for a while, and can be retried after that.
    const outage = resolveToolName(tool, active.tools) === undefined ? findOutage(active, tool) : undefined;
    if (outage === undefined) continue;
    await awaitTool(active, tool);
    throw new TurnFault('agent_failed', outage);
  }
  const made = submitted.map(({ tool, ...call }) => ({ ...call, id: call.id ?? mintId('call'), name: tool }));
  const calls = await prepareCalls(active, made);
  return (draft) => recordSubmittedCalls(draft, calls);
}
