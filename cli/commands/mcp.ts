import type { Command } from 'commander';
import { holdSeconds } from '../../server/mcp/hold-seconds.js';
import type { McpFlags } from '../mcp/serve-client.js';
import { configOption, examples, parseCount } from '../options.js';
import { enter, requireProject } from './acp.js';

export function mcp(program: Command): void {
  program
    .command('mcp')
    .description("serve an agent's tools, under its policy, to an MCP client over stdio")
    .option('-a, --agent <name>', "the agent (default: the config's only one)")
    .option('--project <folder>', 'the folder that has the config, .env and .countersign/ (required)')
    .option('--requested-by <name>', 'who makes the calls (default: the OS user)')
    .option('--tenant <tenant>', 'the tenant of every call')
    .option('--data <json|@file>', 'private data for policies and tools')
    .option('--wait <seconds>', 'how long a request is held while its call waits', parseCount, holdSeconds.usual)
    .option('--no-worker', 'never run a worker in this process')
    .addOption(configOption())
    .addHelpText('after', examples('countersign mcp --project /path/to/agents --agent files'))
    .on('option:project', enter)
    .action(async (flags: McpFlags & { project?: string }) => {
      requireProject(flags.project);
      const { serveClient } = await import('../mcp/serve-client.js');
      await serveClient(flags);
    });
}
