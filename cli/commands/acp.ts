import type { Command } from 'commander';
import { CountersignError, quote } from '../../core/base/errors.js';
import type { AcpFlags } from '../acp/host.js';
import { byOption, configOption, examples, roleOption } from '../options.js';

export function acp(program: Command): void {
  program
    .command('acp')
    .description('serve an agent to an editor, over the Agent Client Protocol')
    .option('-a, --agent <name>', "the agent (default: the config's only one)")
    .option('--project <folder>', 'the folder that has the config, .env and .countersign/ (required)')
    .option('--tenant <tenant>', 'the tenant of every session')
    .option('--data <json|@file>', 'private data for policies and tools')
    .option('--no-editor-mcp', "leave out the editor's MCP servers")
    .addOption(byOption())
    .addOption(roleOption())
    .addOption(configOption())
    .addHelpText('after', examples('countersign acp --project /path/to/agents --agent coder'))
    // This is done while the options are parsed, since `.env` is read before the command's action runs.
    .on('option:project', enter)
    .action(async (flags: AcpFlags & { project?: string }) => {
      requireProject(flags.project);
      const { serveEditor } = await import('../acp/serve-editor.js');
      await serveEditor(flags, program.version() ?? '');
    });
}

// `--config` alone will not do, since `.env` and `.countersign/` would still be those of the open folder.
export function requireProject(project: string | undefined): void {
  if (project) return;
  throw new CountersignError(
    'invalid_argument',
    'Give --project the full path of the folder with your config. An editor starts this command in whichever folder is open, and a config found there is code that may not be yours.',
  );
}

export function enter(folder: string): void {
  try {
    process.chdir(folder);
  } catch {
    throw new CountersignError('invalid_argument', `There is no folder ${quote(folder)} to enter. Correct --project.`);
  }
}
