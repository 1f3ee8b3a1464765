import { Context } from '@temporalio/activity';
import { quote } from '../../core/base/errors.js';
import { hashAsked, hashJson } from '../../core/base/hash.js';
import { canonicalJson, isObject, type Json } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import type { Parsed } from '../../core/base/options.js';
import { findSigner, verifyDecision } from '../../core/base/signature.js';
import { shorten } from '../../core/base/text.js';
import { compileSchema } from '../../core/define/schema.js';
import { findTool } from '../../core/define/tool-names.js';
import type { Tool } from '../../core/define/types.js';
import { describeBadPayload } from '../../core/ledger/call/callbacks.js';
import { findChangedValue, listUnknownKeys } from '../../core/ledger/call/input-changes.js';
import { pendingInteraction } from '../../core/ledger/call/suspensions.js';
import { escalatesAt } from '../../core/ledger/decision/approvals.js';
import type { Edit } from '../../core/ledger/decision/approve.js';
import { expiryOf } from '../../core/ledger/decision/deadlines.js';
import { findPastTime, judgeDecision, noteForwarded, type Submission } from '../../core/ledger/decision/judge.js';
import type { TurnState } from '../../core/ledger/draft.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { type Decision, type DecisionOf, legibleSchema, parseDecision } from '../../core/ledger/records/decision.js';
import type { Receipt, ReceivedDecision } from '../../core/ledger/records/protocol.js';
import { findMove } from '../../core/ledger/records/turn.js';
import { readCall, readGivenInput } from '../../store/ledger/calls.js';
import type { TurnKey } from '../../store/ledger/ledger.js';
import { countSaidSince } from '../../store/ledger/said-since.js';
import { checkTarget } from '../call/check-again.js';
import { compareWithTool, describeInput, previewCall } from '../call/describe-call.js';
import { ruleOnCall } from '../call/rule.js';
import type { Services } from '../services.js';
import { type ActiveTurn, awaitTool, enterTurn } from '../turn/active-turn.js';
import { ownerOnly } from '../turn/admit.js';
import { TurnFault } from '../turn/faults.js';
import { findAgent } from '../turn/lineage.js';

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
  for (const received of decisions) receipts.push(await judgeOne(services, key, received, sentTimesByRun));
  return services.ledger.read(key);
}

async function isFromStranger({ findOwnerKeys }: Services, value: unknown): Promise<boolean> {
  const keys = findOwnerKeys();
  return keys !== undefined && (await findSigner(value, keys)).fault !== undefined;
}

async function judgeOne(
  services: Services,
  key: TurnKey,
  received: ReceivedDecision,
  sentTimesByRun: Map<string | undefined, number[]>,
): Promise<Receipt> {
  const { value, ordinal, runId, receivedAt } = received;
  const decisionId = idOf(received);
  const decision = readDecision(received);
  const submission: Submission = { decisionId, decision, legible: legibleSchema.parse(value), sentAt: receivedAt };
  if (services.trustedKeys !== undefined) submission.signer = await verifyDecision(value, services.trustedKeys);
  else if (await isFromStranger(services, value)) submission.signer = { fault: ownerOnly };
  const usable = decision.fault === undefined && submission.signer?.fault === undefined ? decision.value : undefined;
  const { owner, state } = await findOwner(services, key, usable?.callId);
  const call = usable && state.calls.get(usable.callId);
  if (usable !== undefined && call !== undefined && dependsOnTime(call, usable, receivedAt)) {
    const sentTimes = sentTimesByRun.get(runId) ?? (await readSentTimes(services, runId));
    sentTimesByRun.set(runId, sentTimes);
    submission.sentAt = sentTimes[ordinal] ?? receivedAt;
  }
  if (usable?.verdict === 'approve' && usable.editedInput !== undefined && call?.status === 'awaiting-approval') {
    submission.edit = await checkEdit(services, owner, state, call, usable.editedInput, usable.editedFrom);
  }
  if (usable?.verdict === 'callback' && call !== undefined)
    submission.callbackFault = await findCallbackFault(services, state, call, usable);
  // This comes last, since checking an edit can take seconds.
  if (usable?.verdict === 'approve' && usable.shownMessages !== undefined)
    submission.saidSince = await countSaidSince(services.database, usable.callId);
  const judged = await services.ledger.update(owner, (draft) => {
    if (usable !== undefined && findMove(draft.turn, usable.callId) !== undefined) return undefined;
    const receipt = judgeDecision(draft, submission);
    // The turn's workflow learns of the change from this activity's answer, unless the call is a sub-agent's or the
    // workflow has been replaced. It must then be woken.
    const isForOther = owner !== key || (draft.turn.workflow !== undefined && draft.turn.workflow !== key.workflow);
    if (isForOther && draft.events.length > 0) draft.send('wake-turn');
    return receipt;
  });
  // The call has moved to the background since it was looked up. It moves only once.
  if (judged.value === undefined) return judgeOne(services, key, received, sentTimesByRun);
  const record = owner !== key && call?.madeIn === key.turnId ? judged.state.decisions.get(decisionId) : undefined;
  if (record !== undefined) await services.ledger.update(key, (draft) => noteForwarded(draft, record, owner.turnId));
  return judged.value;
}

function readDecision({ value, fault, isCallback }: ReceivedDecision): Parsed<Decision> {
  if (fault !== undefined) return { fault: `The ${isCallback ? 'callback' : 'decision'} ${fault}` };
  if (!isCallback) return parseDecision(value);
  if (isObject(value) && (value.verdict ?? 'callback') === 'callback')
    return parseDecision({ ...value, verdict: 'callback' });
  return { fault: 'A callback must be an object such as { callId, name, payload, by }, with no verdict.' };
}

/** Runs none of the user's code. The tool's own schema has the last word, when the tool takes the payload. */
async function findCallbackFault(
  services: Services,
  { request }: TurnState,
  call: CallRecord,
  { name, payload = null }: DecisionOf<'callback'>,
): Promise<string | undefined> {
  const tool = findTool(findAgent(services, request)?.tools ?? [], call.tool);
  if (tool !== undefined && tool.agentic === undefined && !call.iterations) {
    const remedy =
      call.parentId === undefined ? 'Check the id.' : `Send it to the call that made this one, ${call.parentId}.`;
    return `The tool ${quote(call.tool)} is not agentic, so it takes no callback. ${remedy}`;
  }
  const awaited = pendingInteraction(call, 'callback');
  if (awaited?.name !== name || awaited.shape === undefined) return undefined;
  const { fault } = await compileSchema(awaited.shape).parse(payload);
  return fault && describeBadPayload(name, shorten(fault, limits.reasonCharacters));
}

// A decision that came without an id is known by its place among the signals. Its content is hashed in too, since a
// workflow reset may drop signals and so give that place to another decision.
export function idOf({ decisionId, isUnnamed, value }: ReceivedDecision): string {
  return isUnnamed ? `decision_${hashJson([decisionId, JSON.stringify(value ?? null)]).slice(0, 32)}` : decisionId;
}

/** A service that has only the workflow that it started may send it decisions on calls that are now in other turns. */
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
  const firstTurnId = placed?.call.origin?.rootTurnId ?? placed?.call.madeIn;
  const isRelated = firstTurnId !== undefined && [key.turnId, state.request.background?.madeIn].includes(firstTurnId);
  if (placed === undefined || !isRelated) return { owner: key, state };
  const owner = { turnId: placed.turnId };
  return { owner, state: await ledger.read(owner, { fresh: true }) };
}

// After an outage the workflow sees a signal long after it was sent. That matters only if a deadline, or the time
// that the decision names, lies between.
function dependsOnTime(call: CallRecord, decision: Decision, receivedAt: number): boolean {
  if (findPastTime(decision, receivedAt) !== undefined) return true;
  const { approval } = call;
  const escalations = approval?.requirements.map((requirement) => escalatesAt(approval, requirement)) ?? [];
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
  editedFrom: 'givenInput' | undefined,
): Promise<Parsed<Edit>> {
  const handoverTimeout = Math.min(services.handoverTimeout ?? Infinity, editHandoverMs);
  const active = await enterTurn({ ...services, handoverTimeout }, key, state).catch((error) =>
    error instanceof TurnFault ? error : Promise.reject(error),
  );
  if (active instanceof TurnFault) return { fault: `The edit cannot be checked. ${active.message}` };
  const tool = await awaitTool(active, call.tool);
  if (tool === undefined)
    return {
      fault: `The edit cannot be checked: no worker has the tool ${quote(call.tool)}. Send a new decision once one does.`,
    };
  const given = await readGivenInput(services.database, key.turnId, call);
  const starts = editedFrom === undefined ? [given, call.input] : [given];
  if (starts.some((start) => canonicalJson(start) === canonicalJson(input))) return { value: { kind: 'unchanged' } };

  // An edit must not slip past what would have stopped the call without it.
  const compared = await compareWithTool(active, tool, call);
  const { obstacle, unchecked } = compared.obstacle === undefined ? await checkTarget(active, tool, call) : compared;
  if (unchecked !== undefined) return { fault: `The edit cannot be checked. ${unchecked} Send it again later.` };
  if (obstacle !== undefined) return { value: { kind: 'stale', obstacle } };
  const fault = await findEditFault(active, tool, call, given, input, editedFrom);
  if (fault !== undefined) return { fault: `The edit is refused. ${fault}` };

  const described = await describeInput(active, tool, input, call.inputSalt);
  if ('error' in described) return { fault: `The edit is refused. ${described.error}` };
  if (canonicalJson(described.input) === canonicalJson(call.input)) return { value: { kind: 'unchanged' } };
  const { id, parentId, undoes, createdAt, originalInput = call.input } = call;
  const ruling = await ruleOnCall(active, tool, { ...described, id, parentId, undoes, createdAt, originalInput });
  if (ruling.fault !== undefined)
    return { fault: 'The edit cannot be checked: the policy failed. Send it again later.' };
  const preview =
    ruling.action.type === 'reject' ? { value: undefined } : await previewCall(active, tool, call.id, described.input);
  if (preview.fault !== undefined) return { fault: `The edit is refused. ${preview.fault}` };
  // The model knows the call by what it wrote, so that is what it would repeat.
  const askedHash = call.askedHash ?? hashAsked(tool.name, given);
  const content = { ...described, askedHash, editedHash: described.askedHash, preview: preview.value };
  return { value: { kind: 'changed', content, ruling } };
}

async function findEditFault(
  active: ActiveTurn,
  tool: Tool,
  call: CallRecord,
  given: Json,
  edited: Json,
  editedFrom: 'givenInput' | undefined,
): Promise<string | undefined> {
  // A default that the schema converts is not in the given input, and shows only when the parsed one is parsed again.
  const twice = editedFrom === undefined ? await describeInput(active, tool, call.input, undefined) : undefined;
  const changed =
    twice &&
    (findChangedValue(given, call.input) ?? ('error' in twice ? undefined : findChangedValue(call.input, twice.input)));
  if (changed !== undefined) {
    return (
      `The tool's schema changes ${quote(changed)}, and would change it again in an edit that starts from the call's input. ` +
      "Edit the call's givenInput, and say so with editedFrom: 'givenInput'."
    );
  }
  const [unknown] = listUnknownKeys(tool.input.json, edited, given);
  return unknown && `The tool's input has no key ${quote(unknown)}. Check its spelling, or leave it out.`;
}
