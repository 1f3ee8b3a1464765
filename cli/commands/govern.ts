import { type Command, Option } from 'commander';
import type { AcpFlags } from '../acp/host.js';
import { byOption, configOption, examples, roleOption } from '../options.js';
import { enter, requireProject } from './acp.js';

export function govern(program: Command): void {
  // `--project` leaves the folder that the agent is to work in.
  const startedIn = process.cwd();
  program
    .command('govern')
    .description('run an outside ACP agent in the sandbox, and rule on what it asks for')
    .argument('<command...>', 'what starts the outside agent, after --')
    .option('-a, --agent <name>', "the agent whose toolbox and policy apply (default: the config's only one)")
    .option('-m, --message <text>', 'say this and end (default: talk on the terminal, or read standard input)')
    .addOption(new Option('--editor', 'relay the conversation to an editor; needs --project').conflicts('message'))
    .option('--project <folder>', 'the folder that has the config, .env and .countersign/')
    .option('--tenant <tenant>', 'the tenant of every session')
    .option('--data <json|@file>', 'private data for policies and tools')
    .addOption(byOption())
    .addOption(roleOption())
    .addOption(configOption())
    .addHelpText(
      'after',
      examples(
        'countersign govern --agent coder -- gemini --acp',
        'countersign govern --editor --project /path/to/agents -- gemini --acp',
      ),
    )
    .on('option:project', enter)
    .action(async (command: string[], flags: AcpFlags & { project?: string; editor?: boolean; message?: string }) => {
      const version = program.version() ?? '';
      if (flags.editor) {
        requireProject(flags.project);
        const { governInEditor } = await import('../govern/in-editor.js');
        return governInEditor(command, flags, version);
      }
      const { governOnTerminal } = await import('../govern/on-terminal.js');
      return governOnTerminal(command, flags, version, startedIn);
    });
}
