import type { Command } from 'commander';
import type { ConsoleFlags } from '../dev/console.js';
import { byOption, configOption, examples, parseCount, roleOption } from '../options.js';
import { requireConfig } from '../project/find-config.js';

export function dev(program: Command): void {
  program
    .command('dev')
    .description('run the embedded stack, the console, and a worker that reloads when the config changes')
    .addOption(configOption())
    .option('--port <port>', "the console's port (default: 7420, or any if that is taken)", parseCount)
    .addOption(byOption())
    .addOption(roleOption())
    .addHelpText(
      'after',
      examples('countersign dev', "countersign run 'Please refund order 1001'   # in another terminal"),
    )
    .action(async ({ config, ...flags }: ConsoleFlags & { config?: string }) => {
      const file = requireConfig(config);
      const { develop } = await import('../dev/develop.js');
      await develop(file, flags);
    });
}
