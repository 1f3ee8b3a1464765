import { Context } from '@temporalio/activity';
import type { CallRecord } from '../core/call.js';
import { legibleSchema, parseDecision } from '../core/decision.js';
import { quote } from '../core/errors.js';
import { hashJson } from '../core/hash.js';
import { canonicalJson, type Json } from '../core/json.js';
import type { Edit } from '../core/ledger/approve.js';
import { expiryOf } from '../core/ledger/deadlines.js';
import type { TurnState } from '../core/ledger/draft.js';
import { judgeDecision, type Submission } from '../core/ledger/judge.js';
import type { Receipt, ReceivedDecision } from '../core/protocol.js';
import type { Parsed } from '../core/schema.js';
import { verifyDecision } from '../core/signature.js';
import { readCall } from '../store/calls.js';
import type { TurnKey } from '../store/ledger.js';
import { describeInput, previewCall } from './describe-call.js';
import { TurnFault } from './faults.js';
import { askPolicy, mayWait } from './rule.js';
import { awaitTool, enterScope } from './scope.js';
import type { Services } from './services.js';

/** The turn's other decisions, its deadlines and its calls all wait while an edit looks for a worker with its tool. */
const editHandoverMs = 5000;

/** Judges decisions one by one, in the order received, and adds each one's receipt to `receipts`. */
export async function judgeDecisions(
  services: Services,
  key: TurnKey,
  decisions: readonly ReceivedDecision[],
  receipts: Receipt[],
): Promise<TurnState> {
  const sentTimesByRun = new Map<string | undefined, number[]>();
  for (const received of decisions) {
    const { value, fault, ordinal, runId, receivedAt } = received;
    const decisionId = idOf(received);
    const decision = fault === undefined ? parseDecision(value) : { fault: `The decision ${fault}` };
    const submission: Submission = { decisionId, decision, legible: legibleSchema.parse(value), sentAt: receivedAt };
    if (services.trustedKeys !== undefined) submission.signer = await verifyDecision(value, services.trustedKeys);
    const usable = decision.fault === undefined && submission.signer?.fault === undefined ? decision.value : undefined;
    const { owner, state } = await findOwner(services, key, usable?.callId);
    const call = usable && state.calls.get(usable.callId);
    if (call !== undefined && dependsOnTime(call, receivedAt)) {
      const sentTimes = sentTimesByRun.get(runId) ?? (await readSentTimes(services, runId));
      sentTimesByRun.set(runId, sentTimes);
      submission.sentAt = sentTimes[ordinal] ?? receivedAt;
    }
    if (usable?.verdict === 'approve' && usable.editedInput !== undefined && call?.status === 'awaiting-approval') {
      submission.edit = await checkEdit(services, owner, state, call, usable.editedInput);
    }
    const judged = await services.ledger.update(owner, (draft) => {
      const receipt = judgeDecision(draft, submission);
      if (owner !== key && draft.events.length > 0) draft.send('wake-turn');
      return receipt;
    });
    receipts.push(judged.value);
  }
  return services.ledger.read(key);
}

// With its content, since a reset may also drop signals, and another decision then takes the place.
function idOf({ decisionId, isUnnamed, value }: ReceivedDecision): string {
  return isUnnamed ? `decision_${hashJson([decisionId, JSON.stringify(value ?? null)]).slice(0, 32)}` : decisionId;
}

/** A service that has only the workflow that it started may send it decisions on the calls of its sub-agents. */
async function findOwner(
  { ledger, database }: Services,
  key: TurnKey,
  callId: string | undefined,
): Promise<{ owner: TurnKey; state: TurnState }> {
  // People see a call as soon as it is committed, which is before the workflow does, and so maybe before this worker.
  const known = await ledger.read(key);
  const isKnownToWait = callId === undefined || known.calls.get(callId)?.status === 'awaiting-approval';
  const state = isKnownToWait ? known : await ledger.read(key, { fresh: true });
  const placed = callId === undefined || state.calls.has(callId) ? undefined : await readCall(database, callId);
  if (placed?.call.origin?.rootTurnId !== key.turnId) return { owner: key, state };
  const owner = { turnId: placed.turnId };
  return { owner, state: await ledger.read(owner, { fresh: true }) };
}

// After an outage the workflow sees a signal long after it was sent. That matters only if a deadline lies between.
function dependsOnTime(call: CallRecord, receivedAt: number): boolean {
  const { requirements = [], requestedAt = 0 } = call.approval ?? {};
  const escalations = requirements.flatMap(({ escalate }) => (escalate ? requestedAt + escalate.after : []));
  return [expiryOf(call), ...escalations].some((deadline) => deadline !== undefined && deadline <= receivedAt);
}

async function readSentTimes(services: Services, runId: string | undefined): Promise<number[]> {
  const execution = Context.current().info.workflowExecution;
  return execution === undefined ? [] : services.readDecisionTimes(execution.workflowId, runId ?? execution.runId);
}

async function checkEdit(
  services: Services,
  key: TurnKey,
  state: TurnState,
  call: CallRecord,
  input: Json,
): Promise<Parsed<Edit>> {
  const handoverTimeout = Math.min(services.handoverTimeout ?? Infinity, editHandoverMs);
  const scope = await enterScope({ ...services, handoverTimeout }, key, state).catch((error) =>
    error instanceof TurnFault ? error : Promise.reject(error),
  );
  if (scope instanceof TurnFault) return { fault: `The edit cannot be checked. ${scope.message}` };
  const tool = await awaitTool(scope, call.tool);
  if (tool === undefined)
    return {
      fault: `The edit cannot be checked: no worker has the tool ${quote(call.tool)}. Send a new decision once one does.`,
    };
  // The stored input has been through the schema's transforms, and must not go through them twice.
  const content = canonicalJson(input) === canonicalJson(call.input) ? call : await describeInput(scope, tool, input);
  if ('error' in content) return { fault: `The edit is refused. ${content.error}` };
  const ruling = await askPolicy(scope, tool, { ...content, id: call.id });
  const preview = mayWait(ruling) ? await previewCall(scope, tool, call.id, content.input) : { value: undefined };
  if (preview.fault !== undefined) return { fault: `The edit is refused. ${preview.fault}` };
  return { value: { content: { ...content, preview: preview.value }, ruling } };
}
