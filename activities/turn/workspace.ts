import { userCodeTimeoutMs, withinTime } from '../../core/base/deadline.js';
import { describeError, quote } from '../../core/base/errors.js';
import { isObject } from '../../core/base/json.js';
import type { ConversationState, TurnContext } from '../../core/define/context.js';
import { deferBackEnds } from '../../core/define/lazy-back-ends.js';
import { ToolError } from '../../core/define/tool-errors.js';
import type { Agent, Tool } from '../../core/define/types.js';
import {
  type BackEnds,
  directoryStateKey,
  findWorkspace,
  hostStateKey,
  type Opening,
  type Workspace,
} from '../../core/define/workspace.js';
import type { TurnState } from '../../core/ledger/draft.js';
import { touchWorkspace } from '../../store/conversations/workspaces.js';
import type { Services } from '../services.js';
import { conversationState } from './state.js';

/** Where a conversation works, as of the start of one activity. */
export interface Workplace {
  readonly workspace: Workspace;
  /** The agent whose toolbox it is. */
  readonly agent: string;
  readonly root: string;
  readonly cwd: string;
  /** The host that has its files, once it has used any. */
  readonly host?: string;
  /** Why the root is not known. Only a call that needs it fails. */
  readonly fault?: string;
}

interface TurnAtWorkplace {
  readonly services: Services;
  readonly context: TurnContext;
  readonly workplace?: Workplace;
}

interface TurnWithTools extends TurnAtWorkplace {
  readonly state: TurnState;
  readonly tools: readonly Tool[];
  readonly ancestors: readonly { agent: Pick<Agent, 'name' | 'tools'>; context: TurnContext }[];
}

/** Where the turn's tools work. Gives nothing, and makes no query, if none of them comes from a toolbox. */
export async function findWorkplace({
  services,
  state: { request },
  tools,
  context,
  ancestors,
}: TurnWithTools): Promise<Workplace | undefined> {
  // A sub-agent with no toolbox of its own works where the agent above it does.
  const above = findWorkspace(tools) ? undefined : ancestors.findLast(({ agent }) => findWorkspace(agent.tools));
  const workspace = findWorkspace(above?.agent.tools ?? tools);
  if (workspace === undefined) return undefined;

  const [located, directory, host] = await Promise.all([
    withinTime(userCodeTimeoutMs, () => workspace.locate(above?.context ?? context)).then(
      (root) => ({ root }),
      (error) => ({ root: '', fault: `The workspace cannot be found: ${describeError(error)}` }),
    ),
    conversationState(services, request).get(directoryStateKey),
    workspace.isShared ? undefined : conversationState(services, context).get(hostStateKey),
  ]);
  // A directory that was chosen under another root, as in the conversation that this one was forked from, does not count.
  const cwd = isObject(directory) && directory.root === located.root ? String(directory.cwd) : located.root;
  return {
    workspace,
    agent: above?.agent.name ?? context.agent,
    ...located,
    cwd,
    host: typeof host === 'string' ? host : undefined,
  };
}

/** The files and the shell of one call. Nothing is opened until one of them is used. */
export function backEndsFor({ services, context, workplace }: TurnAtWorkplace, audit: Opening['audit']): BackEnds {
  const { host } = services;
  const here = context.workingDirectory ?? process.cwd();
  const { root, cwd } = workplace ?? { root: here, cwd: here };
  return deferBackEnds(cwd, async () => {
    if (workplace !== undefined) await enterWorkplace(services, context, workplace, audit);
    const workspace = workplace?.workspace ?? (await host.loadDefaultWorkspace());
    return workspace.open({ root, cwd, context, ownFiles: await host.listOwnFiles(), audit });
  });
}

/** Gives the host that has the conversation's files, which is this one if no other was first. */
export function claimHost(state: ConversationState, host: string): Promise<string> {
  return state.update(hostStateKey, (first) => (typeof first === 'string' ? first : host));
}

/** Why no tool of the workspace can run on this worker, if that is already known. */
export function findWorkplaceFault({ services, workplace }: TurnAtWorkplace): string | undefined {
  if (workplace?.host === undefined || workplace.host === services.host.id)
    return workplace?.fault && services.redactor.text(workplace.fault);
  return describeLostHost(services, workplace.host);
}

function describeLostHost({ host: { timeoutMs } }: Services, host: string): string {
  return (
    `This conversation's files are on the host ${quote(host)}, which cannot be reached, so nothing was done. ` +
    `Calls wait for it until it has been gone for ${timeoutMs / 1000} s. Tell the user: a worker must be started on that host.`
  );
}

// Routing only makes it likely that a call is on the right host. This check is what keeps it off another host's files.
async function enterWorkplace(
  services: Services,
  context: TurnContext,
  workplace: Workplace,
  audit: Opening['audit'],
): Promise<void> {
  const { workspace, agent, root, fault } = workplace;
  const { id } = services.host;
  if (fault !== undefined) throw new ToolError('tool_failed', fault);
  const host = workspace.isShared
    ? id
    : (workplace.host ?? (await claimHost(conversationState(services, context), id)));
  if (host !== id) {
    audit('workspace.refused', { host });
    throw new ToolError('tool_failed', describeLostHost(services, host));
  }
  if (workspace.tearDown === undefined) return;
  const { tenant, conversationId } = context;
  if (!(await touchWorkspace(services.database, workspace.isShared ? '' : id, { root, agent, tenant, conversationId })))
    throw new ToolError(
      'tool_failed',
      'The workspace was idle and is being torn down. Try again shortly, in a fresh one.',
    );
}
