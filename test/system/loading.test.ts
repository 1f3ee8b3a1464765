import { chmod, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { findBlock } from '../../tools/paths/rules.js';
import { repositoryRoot, temporaryFolder } from '../support/folders.js';

test('importing countersign/client loads no worker, bundler or model code', async () => {
  const forbidden =
    /\/dist\/(worker|workflows|activities|models)\/|node_modules\/(@temporalio\/(worker|workflow|core-bridge)|webpack|@swc|@ai-sdk|@electric-sql|jiti)\//;
  const client = await listLoadedFiles('countersign/client');
  expect(client).toContainEqual(expect.stringContaining('/dist/client/client.js'));
  expect(client).toContainEqual(expect.stringContaining('/node_modules/pg/'));
  expect(client.filter((url) => forbidden.test(url))).toEqual([]);
  expect(await listLoadedFiles('countersign/worker')).toContainEqual(expect.stringMatching(forbidden));
});

test.each(['countersign/worker', 'countersign/tools'])(
  'importing %s leaves what is slow to load for later',
  async (entryPoint) => {
    const slow =
      /node_modules\/(execa|jose|undici|turndown|unbash|diff|ignore|ipaddr\.js|@modelcontextprotocol|@ai-sdk|@electric-sql)\//;
    const files = await listLoadedFiles(entryPoint);
    expect(files).toContainEqual(expect.stringContaining('/node_modules/zod/'));
    expect([...new Set(files.flatMap((url) => slow.exec(url)?.[1] ?? []))]).toEqual([]);
  },
);

const define = (input: object) =>
  `loaded.defineTool({ name: 'a', description: 'a', input: ${JSON.stringify(input)}, run() {} });`;
const findHours = "loaded.nextOfficeHours({ timeZone: 'Europe/Berlin', after: '2030-01-05T12:00:00Z' })";

test.each([
  ['countersign', 'nothing else', '', []],
  ['countersign/client', 'nothing else', '', []],
  [
    'countersign',
    'a zod schema',
    "loaded.defineTool({ name: 'a', description: 'a', input: (await import('zod')).object({}), run() {} });",
    [],
  ],
  ['countersign', 'a JSON Schema', define({ type: 'object' }), ['ajv']],
  ['countersign', 'office hours', findHours, ['luxon']],
])('%s with %s loads ajv and luxon only as needed', async (entryPoint, _, use, expected) => {
  const files = await listLoadedFiles(entryPoint, use);
  expect([...new Set(files.flatMap((url) => /node_modules\/(ajv|luxon)\//.exec(url)?.[1] ?? []))]).toEqual(expected);
});

test('a bundle of countersign holds ajv and luxon, and needs nothing installed', async () => {
  const cwd = await temporaryFolder();
  const program = `
    import * as loaded from ${JSON.stringify(join(repositoryRoot, 'dist/core/index.js'))};
    console.log(${findHours}.notBefore);
    try { ${define({ type: 'object', required: 'id' })} } catch (error) { console.log(error.message); }`;
  await writeFile(join(cwd, 'program.mjs'), program);
  await build({ input: join(cwd, 'program.mjs'), platform: 'node', output: { file: join(cwd, 'bundle.mjs') } });
  const { stdout } = await execa(process.execPath, ['bundle.mjs'], { cwd, env: { NODE_PATH: undefined } });
  expect(stdout.split('\n')).toEqual(['2030-01-07T08:00:00.000Z', expect.stringContaining('required must be array')]);
});

test('importing countersign/tools loads no HTTP server', async () => {
  expect(await listLoadedFiles('countersign/tools')).not.toContain('node:http');
  expect(await listLoadedFiles('countersign/tools', "await import('node:http');")).toContain('node:http');
});

test("a config is translated again only once it has changed, or if the cache is not its user's alone", async () => {
  const folder = await temporaryFolder();
  const file = join(folder, 'countersign.config.ts');
  const translates = async (name: string) => {
    await writeFile(
      file,
      `import { defineAgent, defineConfig } from 'countersign';
      const name: string = '${name}';
      export default defineConfig({ agents: [defineAgent({ name, model: 'ollama:a' })] });`,
    );
    const use = `
      process.env.COUNTERSIGN_CACHE_DIR = ${JSON.stringify(folder)};
      console.log((await loaded.loadConfig(${JSON.stringify(file)})).agents[0].name);`;
    const [loadedName, ...files] = await listLoadedFiles('./dist/cli/project/load-config.js', use);
    expect(loadedName).toBe(name);
    return files.some((url) => url.endsWith('/jiti/dist/babel.cjs'));
  };
  expect([await translates('first'), await translates('first'), await translates('other')]).toEqual([
    true,
    false,
    true,
  ]);
  const cache = join(folder, 'code', '.countersign');
  expect(findBlock(join(cache, 'a.mjs'), 'write', { roots: [folder] })).toBeDefined();
  await chmod(cache, 0o777);
  expect(await translates('other')).toBe(true);
});

test.each([
  ['a full disk', "fs.writeFileSync = () => { throw new Error('ENOSPC'); };"],
  ['no home', "process.env = {}; os.homedir = () => { throw new Error('ENOENT'); };"],
])('a config is loaded with %s', async (_name, fault) => {
  const folder = await temporaryFolder();
  const file = join(folder, 'countersign.config.ts');
  await writeFile(join(folder, 'name.ts'), "export const name: string = 'found';");
  await writeFile(
    file,
    `import { defineAgent, defineConfig } from 'countersign';
    import { name } from './name.js';
    export default defineConfig({ agents: [defineAgent({ name, model: 'ollama:a' })] });`,
  );
  const use = `
    process.env.COUNTERSIGN_CACHE_DIR = ${JSON.stringify(folder)};
    const [fs, os, module] = ['fs', 'os', 'module'].map((name) => process.getBuiltinModule(name));
    ${fault}
    module.syncBuiltinESMExports();
    console.log((await loaded.loadConfig(${JSON.stringify(file)})).agents[0].name);`;
  expect((await listLoadedFiles('./dist/cli/project/load-config.js', use))[0]).toBe('found');
});

/** The debugger hears of every script that is parsed, whether it was imported or required. */
async function listLoadedFiles(entryPoint: string, use = ''): Promise<string[]> {
  const program = `
    import { Session } from 'node:inspector';
    const loaded = await import('${entryPoint}');
    ${use}
    const session = new Session();
    session.connect();
    const urls = [];
    session.on('Debugger.scriptParsed', ({ params }) => urls.push(params.url));
    session.post('Debugger.enable');
    session.disconnect();
    console.log(urls.join('\\n'));`;
  const { stdout } = await execa(process.execPath, ['--input-type=module', '--eval', program], { cwd: repositoryRoot });
  return stdout.split('\n').map((url) => url.replace(pathToFileURL(repositoryRoot).href, ''));
}
