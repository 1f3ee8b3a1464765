import { cp, readdir, writeFile } from 'node:fs/promises';
import { basename, delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { installFromCondaForge } from '../stack/conda.js';
import { findOnPath } from '../stack/programs.js';
import { repositoryRoot, scale, startProcess, temporaryFolder } from './support/index.js';

const sources = {
  async 'npm pack'() {
    const folder = await temporaryFolder();
    // The test run has built already, and other tests are using that build.
    await execa('npm', ['pack', '--ignore-scripts', '--pack-destination', folder], { cwd: repositoryRoot });
    return join(folder, (await readdir(folder))[0]);
  },
  // A copy, so that changes count before they are committed.
  async 'a git URL'() {
    const cwd = await temporaryFolder();
    const untracked = ['.git', 'node_modules', 'dist', '.countersign', '.env'];
    await cp(repositoryRoot, cwd, { recursive: true, filter: (path) => !untracked.includes(basename(path)) });
    const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((one) => [
      '-c',
      one,
    ]);
    for (const command of ['init', 'add .', 'commit --no-verify --message=Copy']) {
      await execa('git', [...settings, ...command.split(' ')], { cwd });
    }
    return `git+${pathToFileURL(cwd)}`;
  },
};

const nodes = {
  'this Node': async () => process.execPath,
  'Node 24': () => installFromCondaForge('nodejs=24', 'node'),
};

const combinations = scale(
  [['npm pack', 'this Node']],
  ['npm pack', 'a git URL'].flatMap((source) => ['this Node', 'Node 24'].map((node) => [source, node])),
);

test.for(combinations)(
  'installed from %s on %s, init and run complete a turn with an approval',
  { timeout: 10 * 60_000 },
  async ([source, node], { skip }) => {
    skip(node === 'Node 24' && !(await findOnPath('micromamba', process.env)), 'needs micromamba');
    const cwd = await temporaryFolder();
    // Under `npm test`, these would tie the inner npm to the checkout and to its Node.
    const inherited = Object.keys(process.env).filter((name) =>
      /^(npm_(?!config_)|npm_config_\w*prefix$|NODE$)/.test(name),
    );
    const env = {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      PATH: dirname(await nodes[node]()) + delimiter + process.env.PATH,
    };
    const run = (command: string, ...args: string[]) => execa(command, args, { cwd, env, stdin: 'ignore' });
    expect((await run('node', '--version')).stdout).toMatch(node === 'Node 24' ? /^v24\./ : process.version);
    await writeFile(join(cwd, 'package.json'), '{ "private": true }');
    await run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await sources[source]());
    const installed = await readdir(join(cwd, 'node_modules/countersign'), { recursive: true });
    expect(installed.filter((path) => /demo|\.build\.json|^(test|examples)\b/.test(path))).toEqual([]);

    const countersign = join(cwd, 'node_modules/.bin/countersign');
    await run(countersign, 'init');
    const turn = startProcess(countersign, ['run', 'Please refund order 1001'], { cwd, env });
    turn.stdin.end();
    await turn.waitForOutput('countersign approve');
    const waiting = JSON.parse((await run(countersign, 'waiting', '--json')).stdout);
    expect(waiting).toMatchObject([{ tool: 'refund', status: 'awaiting-approval' }]);
    await run(countersign, 'approve', waiting[0].id, '--by', 'approver');
    expect((await turn.exited).code, turn.output).toBe(0);
    expect(turn.stdout).toBe('The refund is done.\n');
  },
);

test('importing countersign/client loads no worker, bundler or model code', async () => {
  const forbidden =
    /\/dist\/(worker|workflows|activities|models)\/|node_modules\/(@temporalio\/(worker|workflow|core-bridge)|webpack|@swc|@ai-sdk|@electric-sql|jiti)\//;
  const client = await listLoadedFiles('countersign/client');
  expect(client).toContainEqual(expect.stringContaining('/dist/client/client.js'));
  expect(client).toContainEqual(expect.stringContaining('/node_modules/pg/'));
  expect(client.filter((url) => forbidden.test(url))).toEqual([]);
  expect(await listLoadedFiles('countersign/worker')).toContainEqual(expect.stringMatching(forbidden));
});

/** The debugger hears of every script that is parsed, whether it was imported or required. */
async function listLoadedFiles(entryPoint: string): Promise<string[]> {
  const program = `
    import { Session } from 'node:inspector';
    await import('${entryPoint}');
    const session = new Session();
    session.connect();
    session.on('Debugger.scriptParsed', ({ params }) => console.log(params.url));
    session.post('Debugger.enable');`;
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', program], { cwd: repositoryRoot });
  return stdout.split('\n').map((url) => url.replace(pathToFileURL(repositoryRoot).href, ''));
}
