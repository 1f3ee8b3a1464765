import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { copyFile, link, mkdir, realpath, stat, symlink, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, inject, onTestFinished, test, vi } from 'vitest';
import { checkSandbox } from '../../../../tools/shell/check-sandbox.js';
import { createLocalShell } from '../../../../tools/shell/local-shell.js';
import { onCleanup, repositoryRoot, until } from '../../../support/index.js';
import { hasSandbox, project } from './support.js';

describe.runIf(hasSandbox)('a command under bubblewrap', () => {
  test('reads no blocked or outside file', async () => {
    const blocked = [
      '.env',
      'a b/é/.ENV.local',
      '.ssh/key',
      '.countersign/stack.json',
      'node_modules/x/tls.pem',
      'vault/a',
      '.docker/config.json',
      'linked.txt',
    ];
    const files = { ...Object.fromEntries(blocked.map((name) => [name, 'SECRET'])), '.env.example': 'EXAMPLE' };
    const { root, parent, run } = await project(files, { blockedPaths: ['vault/**'] });
    await symlink(join(parent, 'outside.txt'), join(root, 'out'));
    await symlink('linked.txt', join(root, '.env.production'));
    const output =
      await run(`cat ${blocked.map((name) => `'${name}'`).join(' ')} .env* out ../outside.txt ${parent}/*.txt
      grep -r SEC . ; ln .env hard; cp .env copy; mv .docker moved; cat hard copy moved/*`);
    expect(output).toContain('EXAMPLE');
    expect(output).toContain('.env: Permission denied');
    expect(output).not.toContain('SECRET');
  });

  test.each(['roots', 'readablePaths'])('cannot move one of its %s by turning a link in a root', async (option) => {
    const { root, parent, options, read } = await project({ 'first/a.txt': 'INSIDE', '../other/a.txt': 'SECRET' });
    const nested = join(root, 'current');
    await symlink('first', nested);
    const shell = createLocalShell({ ...options, [option]: option === 'roots' ? [root, nested] : [nested] });
    expect((await shell.run(`cat current/a.txt; ln -sfn ${parent}/other current`)).output).toBe('INSIDE');
    const { output } = await shell.run('cat current/a.txt; echo b > current/b.txt');
    expect(output).toContain('current/a.txt: No such file');
    expect(await read('../other/b.txt')).toBeUndefined();
  });

  test('sees a blocked file that appears in a folder that was already searched', async () => {
    const { root, run } = await project({ 'a/b/c.txt': '' });
    await until(
      async () => Date.now() - (await stat(join(root, 'a/b'))).ctimeMs > 3000,
      'the folder to be old enough to cache',
    );
    await run('true');
    await writeFile(join(root, 'a/b/.env'), 'SECRET');
    expect(await run('cat a/b/.env')).toContain('Permission denied');
  });

  test('writes in the roots and nowhere else', async () => {
    const { parent, run, read } = await project();
    const output =
      await run(`echo a > made; echo b > ../outside.txt; echo c > ../new; echo d > /tmp/a; echo e > ~/a; cat /tmp/a ~/a
      for folder in / /usr /etc /dev; do test -w $folder && echo "$folder is writable"; done`);
    expect(output).toBe('d\ne\n');
    expect([await read('made'), await read('../outside.txt'), existsSync(join(parent, 'new'))]).toEqual([
      'a\n',
      'SECRET',
      false,
    ]);
    expect(await run('ls -A ~; test -e /tmp/a || echo gone')).toBe('gone\n');
  });

  test('cannot change or replace what is blocked for writing, and can still commit', async () => {
    const { root, run, read } = await project({
      'app/countersign.config.ts': 'config',
      'a.txt': 'a',
      'sub/.git': 'gitdir: x',
    });
    await execa('git', ['init', '--quiet', '--template=', root]);
    const config = await read('.git/config');
    await run(`echo x >> .git/config; echo x > .git/hooks/pre-commit; echo x > sub/.git; rm -f app/*; echo x > new; mv new .git/config
      mv .git old; mv app old-app; mkdir -p .git/hooks app; echo x > .git/config; echo x > app/countersign.config.ts`);
    const names = ['.git/config', '.git/hooks/pre-commit', 'app/countersign.config.ts', 'sub/.git'];
    expect(await Promise.all(names.map(read))).toEqual([config, undefined, 'config', 'gitdir: x']);
    const commit =
      'git add a.txt && git mv a.txt app/a.txt && git -c user.name=a -c user.email=a@example.com commit -qm first';
    expect(await run(`${commit} && git ls-files`)).toBe('app/a.txt\n');
  });

  test('that creates a blocked path, or turns a link that is one, says so and is on the record', async () => {
    const { root, run, shell, audited } = await project({
      '.env.local': '',
      'first/a': '',
      'certifi/cacert.pem': 'public\n',
    });
    await execa('git', ['init', '--quiet', '--template=', root]);
    await symlink('first', join(root, 'countersign.config.d'));
    expect(await run('touch plain; cat certifi/cacert.pem')).toBe('public\n');
    const output = await run('git init --quiet --template= sub; ln -sfn /nowhere countersign.config.d');
    const names = ['countersign.config.d', 'sub/.git/config'];
    expect(output).toContain(`no later call can change: ${names.map((name) => `"${name}"`).join(', ')}.`);
    expect(audited.filter(({ operation }) => operation === 'shell.new-blocked-paths')).toMatchObject([
      { paths: names.map((name) => join(root, name)) },
    ]);
    const { id } = await shell.start('touch .env sub/.git/HEAD');
    await until(async () => (await shell.poll(id)).job.status === 'exited', 'the job to end');
    expect((await shell.poll(id)).output).toMatch(/^\n\[New blocked paths.*: "\.env"\./);
  });

  test("has none of the worker's variables, processes, descriptors or privileges", async () => {
    vi.stubEnv('PAYMENTS_TOKEN', 'SECRET').stubEnv('SHARED', 'shared');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { run } = await project({}, { allowedEnv: ['SHARED'], env: { SET: 'set' } });
    const output = await run('env; cat /proc/[0-9]*/environ');
    expect(output).toMatch(/^SHARED=shared$/m);
    expect(output).toMatch(/^SET=set$/m);
    expect(output).not.toContain('SECRET');
    expect(await run('echo /proc/[0-9]*')).toBe('/proc/1 /proc/2\n');
    expect(await run('ls /proc/self/fd')).toBe('0\n1\n2\n3\n');
    expect(await run('grep -E "CapEff|CapPrm|NoNewPrivs" /proc/self/status')).toMatch(
      /^CapPrm:\t0+\nCapEff:\t0+\nNoNewPrivs:\t1\n$/,
    );
    expect(await run(`ls -d ${repositoryRoot} /run /var /etc/shadow 2>/dev/null`)).toBe('');
  });

  test("cannot reach this run's Temporal and Postgres, or a socket in the root", async () => {
    const { root, run, options } = await project();
    const ports = [new URL(`http://${inject('temporalAddress')}`).port, new URL(inject('postgres').url).port];
    const probe = ports
      .map((port) => `(: </dev/tcp/127.0.0.1/${port}) 2>/dev/null && echo open || echo closed`)
      .join('\n');
    expect((await createLocalShell({ ...options, sandbox: 'none' }).run(probe)).output).toBe('open\nopen\n');
    expect(await run(probe)).toBe('closed\nclosed\n');

    const server = createServer((socket) => socket.end()).listen(join(root, 's'));
    onCleanup(() => server.close());
    await once(connect(join(root, 's')), 'connect');
    const client =
      "require('net').connect('s').on('connect', () => console.log('open')).on('error', () => console.log('closed'))";
    expect(await run(`node -e "${client}"`)).toBe('closed\n');
  });

  test('honours writeEnabled, readablePaths and a root behind a link', async () => {
    const { parent, options, read } = await project({ '../kit/tool': 'tool\n', '../kit/.env': 'SECRET', a: 'a\n' });
    const alias = join(parent, 'alias');
    await symlink('root', alias);
    const shell = createLocalShell({
      ...options,
      roots: [alias],
      writeEnabled: false,
      readablePaths: [join(parent, 'kit')],
    });
    const { output } = await shell.run(`exec 2>/dev/null; cat ${alias}/a ../kit/tool ../kit/.env; touch b ../kit/b`);
    expect([output, await read('b'), await read('../kit/b')]).toEqual(['a\ntool\n', undefined, undefined]);
  });

  test('hides blocked files under a folder whose name is not UTF-8 by refusing to run', async () => {
    const { root, run } = await project();
    const folder = Buffer.concat([Buffer.from(`${root}/caf`), Buffer.from([0xe9])]);
    await mkdir(folder);
    expect(await run('echo fine')).toBe('fine\n');
    await writeFile(Buffer.concat([folder, Buffer.from('/.env')]), 'SECRET');
    await expect(run('cat */.env')).rejects.toMatchObject({ code: 'forbidden' });
  });

  test("can use the worker's Node from under its home, and sees nothing else there", async () => {
    const { parent, options } = await project({ '../home/.nvm/v/bin/other': '', '../home/notes': '' });
    const [own, node] = [await realpath(process.execPath), join(parent, 'home/.nvm/v/bin/node')];
    await link(own, node).catch(() => copyFile(own, node));
    const script = `import { createLocalShell } from '${repositoryRoot}/dist/tools/shell/local-shell.js';
      const { output } = await createLocalShell(${JSON.stringify(options)}).run('node -p process.execPath; find ${parent}/home -type f');
      console.log(output.trim());`;
    const { stdout } = await execa(node, ['--input-type=module', '-e', script], {
      env: { HOME: join(parent, 'home') },
    });
    expect(stdout).toBe(`${node}\n${node}`);
  });
});

describe.runIf(hasSandbox)('refusals', () => {
  test.each([
    ['sudo true', '.', 'forbidden', 'blockedCommands'],
    ['true', '..', 'forbidden', 'rule: roots'],
    ['true', 'up', 'forbidden', 'rule: roots'],
    ['true', '.ssh', 'forbidden', 'rule: blockedPaths'],
    ['true', 'missing', 'invalid_input', 'not a directory'],
    ['a\0b', '.', 'invalid_input', 'NUL'],
  ])('%j in %j is %s, with or without a sandbox', async (command, cwd, code, message) => {
    for (const sandbox of ['auto', 'none']) {
      const { root, shell, audited } = await project({ '.ssh/a': '' }, { sandbox });
      await symlink('..', join(root, 'up'));
      await expect(shell.run(command, { cwd })).rejects.toMatchObject({
        code,
        message: expect.stringContaining(message),
      });
      expect(audited.map(({ operation }) => operation)).toEqual(code === 'forbidden' ? ['shell.refused'] : []);
    }
  });

  test('without a working sandbox nothing runs, and both the worker and the call say how to get one', async () => {
    const { shell, options, read } = await project({}, { bubblewrapPath: '/nowhere/bwrap' });
    const message = expect.stringMatching(/does not work.*apt install bubblewrap.*sandbox: 'none'/s);
    await expect(shell.run('touch marker')).rejects.toMatchObject({ code: 'forbidden', message });
    await expect(shell.start('touch marker')).rejects.toMatchObject({ code: 'forbidden', message });
    expect(await checkSandbox(options)).toEqual([message]);
    expect(await read('marker')).toBeUndefined();
  });

  test('a worker is warned of its own code in a root, and of no sandbox', async () => {
    const { options } = await project();
    expect(await checkSandbox(options)).toEqual([]);
    expect(await checkSandbox({ ...options, sandbox: 'none' })).toEqual([expect.stringContaining('its own calls')]);
    expect(await checkSandbox({ roots: [repositoryRoot] })).toEqual([expect.stringContaining("worker's own code")]);
    expect(await checkSandbox({ roots: [repositoryRoot], writeEnabled: false })).toEqual([]);
  });

  test('a worker is warned when commands could plant settings in its working directory', async () => {
    const { root, options } = await project();
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(root);
    onTestFinished(() => cwd.mockRestore());
    expect(await checkSandbox(options)).toEqual([expect.stringContaining('packages that its config imports')]);
    expect(await checkSandbox({ ...options, writeEnabled: false })).toEqual([]);
  });
});
