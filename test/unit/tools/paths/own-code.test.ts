import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findBlock } from '../../../../tools/paths/rules.js';
import { findBlockedEntries, toProtectedPaths } from '../../../../tools/shell/protected-paths.js';
import { createWorkspace } from '../../../../tools/workspace/create-workspace.js';
import { workspaceSchema } from '../../../../tools/workspace/options.js';
import { findImports } from '../../../../worker/imports.js';

async function project(files: Record<string, string>): Promise<string> {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'own-code-')));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), text);
  }
  return root;
}

test("a program's imports are found although its tsconfig.json cannot be read", async () => {
  const root = await project({
    'tsconfig.json': '{ "extends": "@shop/not-installed/tsconfig.json" }',
    'main.js': "import './agent.js';",
    'agent.js': '',
  });
  expect(findImports(join(root, 'main.js')).files).toEqual([join(root, 'main.js'), join(root, 'agent.js')]);
});

test('a program of 600 files is protected, can be lifted, and leaves the sandbox able to run', async () => {
  const names = Array.from({ length: 600 }, (_, index) => `src/part${index}.js`);
  const main = names.map((name) => `import './${name}';`).join('\n');
  const root = await project({ ...Object.fromEntries(names.map((name) => [name, ''])), 'main.js': main });
  const ownFiles = findImports(join(root, 'main.js')).files;
  const rulesOf = async (options = {}) => {
    const fs = vi.fn();
    const workspace = createWorkspace(workspaceSchema.parse({ root, fs, ...options }), false);
    await workspace.open({ root, cwd: root, context: {}, ownFiles, audit: () => {} });
    return fs.mock.calls[0][0];
  };
  const writable = (rules) =>
    ['main.js', ...names, 'notes.md'].filter((name) => findBlock(join(root, name), 'write', rules) === undefined);

  const rules = await rulesOf();
  const trees = [{ given: root, real: root }];
  const mounted = toProtectedPaths(await findBlockedEntries(trees, rules), trees);
  expect(mounted.map(({ path }) => path).sort()).toEqual([join(root, 'main.js'), join(root, 'src')]);
  expect(writable(rules)).toEqual(['notes.md']);
  expect(writable(await rulesOf({ blockedWritePaths: ['!src/**'] }))).toEqual([...names, 'notes.md']);
});
