import { cp, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryRoot, temporaryFolder } from '../../../support/folders.js';
import { patchSources } from '../../../system/chaos/patches.mjs';

const modules = {
  core: 'index base/redact define/tool-names define/tool-result',
  'core/ledger': 'draft plan records/events records/model turn/lifecycle turn/steps decision/deadlines',
  'core/ledger/turn': 'background follow-through',
  'core/ledger/call': 'attempts doubts gate results withdrawals',
  'activities/step': 'pending',
  activities: 'turn/active-turn turn/paging-tool call/prepare call/check-again decision/judge',
};

/** All that the simulation calls of the product's source. With `part`, it is a copy of the build in which that part is switched off. */
export async function loadProduct(part?: unknown[]) {
  const [root, ending] = part === undefined ? [repositoryRoot, 'ts'] : [await copyWithout(part), 'js'];
  const files = Object.entries(modules).flatMap(([folder, names]) =>
    names.split(' ').map((name) => join(root, folder, `${name}.${ending}`)),
  );
  return Object.assign({}, ...(await Promise.all(files.map((file) => import(file)))));
}

async function copyWithout(part: unknown[]): Promise<string> {
  // Vitest leaves what is under node_modules for Node to load.
  const root = join(await temporaryFolder(), 'node_modules', 'countersign');
  const [built, dist] = [join(repositoryRoot, 'dist'), join(root, 'dist')];
  for (const folder of ['core', 'activities', 'store', 'models'])
    await cp(join(built, folder), join(dist, folder), { recursive: true, filter: (file) => !/\.(ts|map)$/.test(file) });
  await cp(join(repositoryRoot, 'package.json'), join(root, 'package.json'));
  await symlink(join(repositoryRoot, 'node_modules'), join(root, 'node_modules'), 'junction');
  for (const [file, source] of patchSources(built, [part])) await writeFile(join(dist, file), source);
  return dist;
}
