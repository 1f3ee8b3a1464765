import { z } from 'zod';
import { CountersignError, quote } from '../../core/base/errors.js';
import { hashJson } from '../../core/base/hash.js';
import { limits } from '../../core/base/limits.js';
import { readBytes } from '../../core/base/read-bytes.js';
import type { ToolContext } from '../../core/define/context.js';
import type { CommandResult, Shell } from '../../core/define/shell.js';
import { defineTool } from '../../core/define/tool.js';
import { ToolError } from '../../core/define/tool-errors.js';
import type { Agent, Tool } from '../../core/define/types.js';
import { unifiedDiff } from '../../tools/files/diff.js';
import { decodeExactly } from '../../tools/fs/encoding.js';

export const permissionToolName = 'agent_permission';

const permissionSchema = z.strictObject({
  title: z.string(),
  kind: z.string().optional(),
  paths: z.array(z.string()).optional(),
  notes: z.array(z.string()).optional(),
  diffs: z.array(z.object({ path: z.string(), oldText: z.string().optional(), newText: z.string() })).optional(),
  rawInput: z.unknown().optional(),
  /** Keeps a request that says nothing of itself from matching a decision about any other. */
  requestId: z.string().optional(),
});

export type Permission = z.output<typeof permissionSchema>;

/** Of the permissions that were asked for, as against what an approver might make of them. */
const askedHashes = new Set<string>();

export function noteAsked(permission: Permission): void {
  askedHashes.add(hashJson(permission));
}

const permissionTool = defineTool({
  name: permissionToolName,
  description: 'Lets an outside agent use a tool of its own, once.',
  input: permissionSchema.refine(
    (permission) => askedHashes.has(hashJson(permission)),
    'cannot be edited, since the agent can only be told yes or no. Approve or reject it',
  ),
  repeatable: true,
  kind: 'other',
  title: ({ title }) => `Let the agent: ${title}`,
  locations: ({ paths = [] }) => paths.map((path) => ({ path })),
  preview: ({ diffs }) => ({
    text: 'The agent would do this by itself, in its sandbox. The description is its own, and is not checked.',
    diff: diffs?.map(({ path, oldText, newText }) => unifiedDiff(path, oldText, newText)).join(''),
  }),
  run: () => 'The agent may go on.',
});

/**
 * The agent as it serves an outside one. Its tools keep their names, schemas, policies and back ends. Only the results
 * of two change their form, since a program takes them and not a model.
 */
export function forOutsideAgent(agent: Agent): Agent {
  const toolBox = agent.tools.filter(({ workspace }) => workspace !== undefined);
  if (toolBox.length === 0) {
    const message = `Agent ${quote(agent.name)} has no toolbox, so there are no roots to confine an outside agent to. Give it tools: toolBox('coding').`;
    throw new CountersignError('invalid_config', message);
  }
  const adapt = (tool: Tool): Tool =>
    tool.name === 'read' ? { ...tool, run: readExactly } : tool.name === 'bash' ? withExitCode(tool) : tool;
  // A permission saves nothing, so it may quote a mask.
  const tools = [...toolBox.map(adapt), { ...permissionTool, restoresSecrets: true }];
  return { ...agent, tools, mcpServers: {} };
}

/** The agent may write the text back, so it is never numbered, cut or converted. A missing file gives null. */
async function readExactly(
  { path, offset = 1, limit = Infinity }: { path: string; offset?: number; limit?: number },
  { fs, signal }: ToolContext,
): Promise<string | null> {
  if ((await fs.stat(path)).kind === 'missing') return null;
  const { bytes, isCut } = await readBytes(fs.read(path, { signal }), limits.messageBytes);
  if (isCut)
    throw new ToolError('tool_failed', `${quote(path)} is over ${limits.messageBytes} bytes. Read it with a command.`);
  const text = decodeExactly(bytes, 'utf-8');
  if (text === undefined || text.includes('\0'))
    throw new ToolError('tool_failed', `${quote(path)} is not UTF-8 text, and writing it back would damage it.`);
  const first = Math.max(0, offset - 1);
  return text
    .split(/(?<=\n)/)
    .slice(first, first + limit)
    .join('');
}

function withExitCode(bash: Tool): Tool {
  return {
    ...bash,
    async run(input, context) {
      let ended: CommandResult | undefined;
      const run: Shell['run'] = async (...given) => (ended = await context.shell.run(...given));
      await bash.run(input, { ...context, shell: { ...context.shell, run } });
      return { output: ended?.output, exitCode: ended?.exitCode };
    },
  };
}
