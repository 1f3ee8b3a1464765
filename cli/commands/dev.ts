import type { Command } from 'commander';
import { configOption, examples } from '../options.js';
import { requireConfig } from '../project/find-config.js';

export function dev(program: Command): void {
  program
    .command('dev')
    .description('run the embedded stack and a worker that reloads when the config changes')
    .addOption(configOption())
    .addHelpText(
      'after',
      examples('countersign dev', "countersign run 'Please refund order 1001'   # in another terminal"),
    )
    .action(async ({ config }: { config?: string }) => {
      const file = requireConfig(config);
      const { develop } = await import('../dev/develop.js');
      await develop(file);
    });
}
