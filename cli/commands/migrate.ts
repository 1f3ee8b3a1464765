import type { Command } from 'commander';
import { examples, jsonOption } from '../options.js';
import { printData } from '../terminal/output.js';

export function migrate(program: Command): void {
  program
    .command('migrate')
    .description("bring the database's schema up to date")
    .addOption(jsonOption())
    .addHelpText('after', examples('COUNTERSIGN_DATABASE_URL=postgres://owner@localhost/app countersign migrate'))
    .action(async () => {
      const { resolveDatabaseUrl } = await import('../../stack/settings.js');
      const { Database } = await import('../../store/database.js');
      const { migrate: applyMigrations } = await import('../../store/migrate.js');
      const database = new Database({ url: await resolveDatabaseUrl(), maxConnections: 1, patienceMs: 0 });
      const applied = await applyMigrations(database).finally(() => database.close());
      printData({ applied }, () => (applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'Already up to date.'));
    });
}
