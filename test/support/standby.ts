import { chown } from 'node:fs/promises';
import { join } from 'node:path';
import { onCleanup } from './cleanup.js';
import { removeFolder, temporaryFolder } from './folders.js';
import { reservePort } from './ports.js';
import { serverAccount } from './postgres-programs.js';
import { startProcess, type TestProcess } from './processes.js';
import { type PostgresServer, query } from './servers.js';
import { until } from './until.js';

/** Copies a server, which from then on confirms no commit that the copy lacks. */
export async function startStandby(primary: PostgresServer): Promise<PostgresServer & { promote(): Promise<void> }> {
  const [folder, port, account] = await Promise.all([temporaryFolder(), reservePort(), serverAccount()]);
  if (account.uid !== undefined && account.gid !== undefined) await chown(folder, account.uid, account.gid);
  const [{ setting: programs }] = await query(primary.url, "select setting from pg_config where name = 'BINDIR'");
  const run = (program: string, flags: string[]) =>
    startProcess(join(programs, program), ['-D', join(folder, 'data'), ...flags], { ...account, cwd: folder });
  const copy = run('pg_basebackup', ['-d', primary.url, '--write-recovery-conf', '--checkpoint=fast', '--no-sync']);
  if ((await copy.exited).code !== 0) throw new Error(copy.output);

  const given = await query(primary.url, "select name, setting from pg_settings where source = 'command line'");
  const flags = given.flatMap(({ name, setting }) => ['-c', `${name}=${name === 'port' ? port : setting}`]);
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  let server: TestProcess;
  const kill = () => server.killTree();
  const stop = () =>
    server
      .kill('SIGQUIT')
      .then(kill)
      .then(() => removeFolder(folder));
  const start = async () => {
    server = run('postgres', flags);
    onCleanup(stop);
    await server.waitForOutput(/ready to accept (read.only )?connections/);
  };
  await start();

  // Set after the copy, so that the standby does not wait for one of its own once it is promoted.
  await query(primary.url, "alter system set synchronous_standby_names = '*'");
  await query(primary.url, 'select pg_reload_conf()');
  const statement = "select from pg_stat_replication where sync_state = 'sync' and state = 'streaming'";
  await until(async () => (await query(primary.url, statement)).length > 0, 'the standby to be synchronous');
  // This commit waits until the standby has it, and so all that came before.
  await query(primary.url, "select pg_logical_emit_message(true, 'standby', '')");
  return { url, kill, start, stop, promote: async () => void (await query(url, 'select pg_promote()')) };
}
