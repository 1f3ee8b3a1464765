import type { Json } from '../../core/base/json.js';
import { mask } from '../../core/base/redact.js';
import { listValues } from '../../core/define/input-values.js';
import {
  findSource,
  instructionsOf,
  mayBeMasked,
  type Passage,
  passageOfAnswer,
  passageOfResult,
  passagesOf,
  type SourceTool,
  valuesOf,
} from '../../core/define/sources.js';
import { resolveToolName } from '../../core/define/tool-names.js';
import type { Tool } from '../../core/define/types.js';
import type { CallRecord } from '../../core/ledger/records/call.js';
import { isGatewayConversation } from '../../core/ledger/records/gateway.js';
import { type ErrorResult, errorResult } from '../../core/ledger/records/messages.js';
import { isUndoTurn, type TurnRequest } from '../../core/ledger/records/turn.js';
import { describeResult, readHistoryUpTo } from '../../store/conversations/history.js';
import { readCallsWithoutModel } from '../../store/conversations/submitted.js';
import { openWrites, type Write, type WritesUpTo } from '../../store/conversations/writes.js';
import { type PlacedCall, readCall, readOutput } from '../../store/ledger/calls.js';
import { readTurn } from '../../store/ledger/turns.js';
import type { ActiveTurn } from '../turn/active-turn.js';

interface Reader extends Pick<ActiveTurn, 'agent' | 'context' | 'ancestors'> {
  readonly tools: readonly (SourceTool & Pick<Tool, 'aliases'>)[];
  readonly state: Pick<ActiveTurn['state'], 'request'>;
  readonly services: Pick<ActiveTurn['services'], 'database' | 'agents'>;
}

/** A call, which need not be in the ledger yet. */
type Made = Pick<CallRecord, 'id' | 'parentId' | 'undoes'> & Partial<Pick<CallRecord, 'createdAt'>>;

/**
 * All that a call's maker had been given and did not write itself, as it was stored and whatever has been compacted. A
 * sub-agent has the instructions of the agents above it too, and the conversation of the first. A sub-action has what
 * its parent had learnt. Nothing later than the call is read, so a ruling after a wait finds what the first one did.
 */
export async function* readPassages(active: Reader, call?: Made): AsyncGenerator<Passage> {
  yield* instructionsOf([...active.ancestors, active]);
  const { request } = active.state;
  const above = call === undefined ? [] : await readCallsAbove(active, call);
  const before = new Set([call ?? [], above.map(({ parent }) => parent.call)].flat().map(({ id }) => id));
  const { conversationId } = request.origin ?? request;
  const turnId = request.origin?.rootTurnId ?? request.turnId;
  const recent = isGatewayConversation(conversationId) ? { turnId, positions: maxGatewayWritesRead } : undefined;
  let writesUpTo: WritesUpTo | undefined;
  for await (const passage of readGiven(active, above, before)) {
    // What a trusted tool gives may have been put there by a call that this maker never saw, such as a sub-agent's.
    if (passage.isTrusted && passage.source.kind === 'result') {
      writesUpTo ??= await openWrites(active.services.database, conversationId, recent);
      for await (const write of writesUpTo(passage.source.callId))
        if (!before.has(write.id)) yield passageOfWrite(write);
    }
    yield passage;
  }
}

/** It has no text, and only tells which values were written while nothing was known to vouch for them. */
function passageOfWrite({ id, tool, input, sources = [] }: Write): Passage {
  const vouched = new Set(sources.flatMap(({ trusted, isKey, path }) => (trusted && !isKey ? path : [])));
  const values = [...listValues(input)].flatMap(({ value, isKey, path }) => (!isKey && vouched.has(path) ? [] : value));
  const source = { kind: 'result', callId: id, tool, isError: false } as const;
  return { source, text: '', input: values.join('\n'), mayHaveWritten: true };
}

async function* readGiven(
  active: Reader,
  above: readonly Link[],
  before: ReadonlySet<string>,
): AsyncGenerator<Passage> {
  const { request } = active.state;
  const { conversationId, turnId, origin } = request;
  const { database } = active.services;
  const first = active.ancestors[0]?.agent.name ?? active.agent.name;
  yield* passagesOf(readHistoryUpTo(database, origin?.conversationId ?? conversationId, origin?.rootTurnId ?? turnId), {
    isDelegated: false,
    toolOf: (written, agent) => findSourceTool(active, agent ?? first, written),
    before,
  });
  // An undo and a sub-agent's call are in other turns than the submitted call that led to them.
  const topTurnId = above[0]?.parent.turnId ?? turnId;
  const top = topTurnId === turnId ? request : (await readTurn(database, topTurnId))?.request;
  if (top?.calls?.length && !isUndoTurn(top)) yield* readSubmitted(active, top);
  if (origin !== undefined && origin.conversationId !== conversationId) {
    const toolOf = (written: string): SourceTool | undefined => resolveToolName(written, active.tools);
    yield* passagesOf(readHistoryUpTo(database, conversationId, turnId), { isDelegated: true, toolOf, before });
  }
  for (const link of above) yield* readLearnt(active, link);
}

/** Two agents of one conversation may each have a tool of one name, and trust only one of them. */
function findSourceTool(active: Reader, name: string, written: string): SourceTool | undefined {
  if (name === active.agent.name) return resolveToolName(written, active.tools);
  const agent = active.ancestors.find((above) => above.agent.name === name)?.agent ?? active.services.agents.get(name);
  const own = resolveToolName(written, agent?.tools ?? []);
  if (own !== undefined) return own;
  // Another agent's servers are not asked for their tools, so only an exact name is known.
  const servers = Object.entries(agent?.mcpServers ?? {}).filter(([server]) => written.startsWith(`${server}_`));
  const isTrusted = ([server, { trusted }]: (typeof servers)[number]): boolean =>
    Array.isArray(trusted) ? trusted.includes(written.slice(server.length + 1)) : trusted;
  return { name: written, trusted: servers.length > 0 && servers.every(isTrusted) };
}

/** An agentic call, and when it made the sub-action that leads to the call in question. */
interface Link {
  parent: PlacedCall;
  until: number;
}

/** The calls that led to this one, from the first down. An undo stands below the parent of what it reverses. */
async function readCallsAbove({ services: { database }, state }: Reader, call: Made): Promise<Link[]> {
  const parentOfUndone = async ({ undoes }: Made): Promise<string | undefined> =>
    undoes === undefined ? undefined : (await readCall(database, undoes))?.call.parentId;
  const links: Link[] = [];
  let id = (await parentOfUndone(call)) ?? call.parentId ?? state.request.origin?.callId;
  let until = call.parentId === undefined ? Infinity : (call.createdAt ?? Infinity);
  while (id !== undefined) {
    const parent = await readCall(database, id);
    if (parent === undefined) break;
    links.unshift({ parent, until });
    const { parentId, origin, createdAt } = parent.call;
    [id, until] =
      parentId === undefined
        ? [(await parentOfUndone(parent.call)) ?? origin?.callId, Infinity]
        : [parentId, createdAt];
  }
  return links;
}

/** The results of an agentic call's sub-actions and the answers to its questions, which no transcript has. */
async function* readLearnt(active: Reader, { parent, until }: Link): AsyncGenerator<Passage> {
  for (const asked of parent.call.interactions ?? []) {
    if (asked.kind === 'question' && asked.answer !== undefined)
      yield passageOfAnswer(asked.answer.text, [asked.question.text, ...(asked.question.options ?? [])]);
    const child = asked.kind === 'call' ? await readCall(active.services.database, asked.callId) : undefined;
    if (child === undefined) continue;
    if (child.call.createdAt >= until) return;
    yield* readResult(active, child);
  }
}

/** The conversation of a caller of the MCP gateway never ends. An older result vouches for nothing. */
const maxGatewayCallsRead = 1000;
/** What it wrote longer ago than this many calls is like what another conversation wrote. */
const maxGatewayWritesRead = 10_000;

/** A caller has had the results of the calls that it submitted before. It may be a model, so it vouches for nothing. */
async function* readSubmitted(
  active: Reader,
  { turnId, conversationId, calls = [] }: TurnRequest,
): AsyncGenerator<Passage> {
  const most = isGatewayConversation(conversationId) ? maxGatewayCallsRead : undefined;
  for await (const placed of readCallsWithoutModel(active.services.database, turnId, most)) {
    const { parentId, madeIn, undoes } = placed.call;
    if ((parentId ?? madeIn ?? undoes) === undefined) yield* readResult(active, placed);
  }
  yield { source: { kind: 'caller' }, text: valuesOf(calls.map(({ input }) => input)) };
}

async function* readResult(active: Reader, { call, agent, result }: PlacedCall): AsyncGenerator<Passage> {
  const tool = findSourceTool(active, agent, call.tool) ?? { name: call.tool };
  // A call that is still open may have had its effect already.
  const known = result ?? errorResult('pending', '');
  const whole = result?.cut && (await readOutput(active.services.database, call.id))?.output;
  const input = [call.input, call.givenInput ?? ''];
  const effect = (): string => call.effect;
  const answered = { callId: call.id, input, result: known, text: whole ?? describeResult(known), isCut: !!whole };
  yield passageOfResult({ ...tool, effect }, answered);
}

/**
 * A call that passes on a mask which its maker was shown would store the mask in its secret's place. `wasShown` is for
 * an agentic tool, which is shown results that no transcript has.
 */
export async function refuseMask(active: ActiveTurn, input: Json, wasShown = false): Promise<ErrorResult | undefined> {
  const sought = { standsIn: (text: string) => text.includes(mask) };
  if (!sought.standsIn(valuesOf(input))) return undefined;
  if (!wasShown && (await findSource(readPassages(active), sought, mayBeMasked)) === undefined) return undefined;
  return errorResult(
    'invalid_input',
    `The input holds ${mask}, which stands for a secret that you were not shown, and saving it would lose the secret. ` +
      'Change only what lies around the secret. If you only mean to mention it, use other words.',
  );
}
