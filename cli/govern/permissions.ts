import { resolve } from 'node:path';
import {
  type CreateTerminalRequest,
  type PermissionOptionKind,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import { LRUCache } from 'lru-cache';
import { describeError } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import { withoutUndefined } from '../../core/base/json.js';
import { limits } from '../../core/base/limits.js';
import { isWithin } from '../../tools/paths/normalize.js';
import type { SessionCalls } from './calls.js';
import { noteAsked, type Permission, permissionToolName } from './tools.js';

const maxKnownCalls = 1000;

/** Answers an agent that asks before it uses a tool of its own. */
export class Permissions {
  /** A request need hold only an id, and then means what the agent has reported under that id. */
  private readonly known = new LRUCache<string, ToolCallUpdate>({
    max: maxKnownCalls,
    maxSize: 4 * limits.messageBytes,
    sizeCalculation: (toolCall) => JSON.stringify(toolCall).length,
  });
  /** The last permission to run a command that was given. */
  private lastToExecute = '';
  private asksBeforeTerminals = false;

  constructor(
    private readonly calls: SessionCalls,
    private readonly root: string,
    private readonly isWritable: boolean,
    private readonly warn: (text: string) => void,
  ) {}

  /** Gives all that is known of the agent's tool call. */
  note(update: ToolCallUpdate): ToolCallUpdate {
    const { toolCallId, status } = update;
    const given = Object.entries(update).filter(([, value]) => value !== undefined && value !== null);
    const toolCall = { ...this.known.get(toolCallId), ...Object.fromEntries(given), toolCallId };
    if (status === 'completed' || status === 'failed') this.known.delete(toolCallId);
    else this.known.set(toolCallId, toolCall);
    return toolCall;
  }

  /** Nothing in a permission says whether a terminal will follow. The first time that one does, we know. */
  noteTerminal({ command, args = [] }: CreateTerminalRequest): void {
    const lines = [[command, ...args].join(' '), ...(/^-\w*c$/.test(args[0] ?? '') ? args.slice(1, 2) : [])];
    this.asksBeforeTerminals ||= lines.some((line) => this.lastToExecute.includes(JSON.stringify(line)));
  }

  /** Never an `always` option, after which the agent would stop asking. What is to be remembered, the ledger keeps. */
  async answer(
    { toolCall, options }: RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const find = (wanted: PermissionOptionKind): string | undefined =>
      options.find(({ kind }) => kind === wanted)?.optionId;
    const allow = find('allow_once');
    if (allow === undefined)
      this.warn('The agent asked for a permission that cannot be given just once, so it is refused.');
    const isAllowed = allow !== undefined && (await this.allows(describe(this.note(toolCall)), signal));
    const optionId = isAllowed ? allow : find('reject_once');
    if (optionId === undefined || signal.aborted) return { outcome: { outcome: 'cancelled' } };
    return { outcome: { outcome: 'selected', optionId } };
  }

  private async allows(permission: Permission, signal: AbortSignal): Promise<boolean> {
    const { kind, paths = [] } = permission;
    const isInRoot = paths.length > 0 && paths.every((path) => isWithin(resolve(this.root, path), this.root));
    // The agent can change the roots only by sending us the content or the command, and that is what is ruled on.
    const isRuledLater = (kind === 'edit' && isInRoot) || (kind === 'execute' && this.asksBeforeTerminals);
    if (isRuledLater && !this.isWritable) return true;
    noteAsked(permission);
    return this.calls.make(permissionToolName, permission, signal).then(
      ({ call }) => {
        if (kind === 'execute') this.lastToExecute = JSON.stringify(permission);
        // An approver can swap it for another that was asked for, and has then not allowed this one.
        return call.editedBy === undefined;
      },
      (error) => {
        // The person has seen what became of a call. This is for a request that never became one.
        if (!(error instanceof RequestError)) this.warn(`A permission was refused. ${describeError(error)}`);
        return false;
      },
    );
  }
}

function describe({ title, kind, locations, content, rawInput }: ToolCallUpdate): Permission {
  const some = <Item>(items: Item[] = []): Item[] | undefined => (items.length > 0 ? items : undefined);
  const diffs = content?.flatMap((item) =>
    item.type === 'diff'
      ? withoutUndefined({ path: item.path, oldText: item.oldText ?? undefined, newText: item.newText })
      : [],
  );
  const notes = content?.flatMap((item) =>
    item.type === 'content' && item.content.type === 'text' ? item.content.text : [],
  );
  return withoutUndefined({
    title: title || 'do something that it has not named',
    kind: kind ?? undefined,
    paths: some([...new Set([...(locations ?? []), ...(diffs ?? [])].map(({ path }) => path))]),
    notes: some(notes),
    diffs: some(diffs),
    rawInput,
    requestId: title ? undefined : mintId('request'),
  });
}
