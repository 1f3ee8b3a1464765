import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { commands } from '../../../dist/cli/commands/index.js';
import { describeApi } from '../../../dist/server/openapi.js';
import { routes } from '../../../dist/server/routes/index.js';
import { repositoryRoot } from '../../support/folders.js';
import { listDeclarations, listExports } from './declarations.js';
import { describeInPython } from './python.js';

const manifest = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));
const entryPoints = Object.entries<{ types?: string }>(manifest.exports).flatMap(([subpath, { types }]) =>
  types === undefined ? [] : { name: `countersign${subpath.slice(1)}`, types: join(repositoryRoot, types) },
);
const declarationFiles = entryPoints.map(({ types }) => types);

const expectSnapshot = (name: string, lines: string[]) =>
  expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`snapshots/${name}`);

test('the exports are as recorded', async () => {
  const lines = entryPoints.flatMap(({ name, types }) => listExports(types).map((exported) => `${name} ${exported}`));
  await expectSnapshot('exports.txt', lines);
});

test('their types are as recorded', async () => {
  await expectSnapshot('types.txt', listDeclarations(declarationFiles));
});

test('the commands and their flags are as recorded', async () => {
  const program = new Command('countersign');
  for (const register of commands) register(program);
  await expectSnapshot('commands.txt', listCommands(program, 'countersign'));
});

test('the OpenAPI document is as recorded', async () => {
  const document = describeApi(routes);
  // A release alone changes nothing.
  const unversioned = { ...document, info: { ...document.info, version: '' } };
  await expectSnapshot('openapi.json', [JSON.stringify(unversioned, undefined, 2)]);
});

test("the Python client's types and routes are those of the OpenAPI document", async () => {
  const lines = describeInPython(describeApi(routes));
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(join(repositoryRoot, 'python/countersign/api.py'));
});

// Users' compilers skip libraries, so a declaration that names a member marked `@internal` would quietly be `any`.
test('the published declarations compile', async () => {
  const flags = '--ignoreConfig --noEmit --strict --module nodenext --types node --pretty false'.split(' ');
  const options = { cwd: repositoryRoot, preferLocal: true, reject: false };
  const { stdout, stderr } = await execa('tsc', [...flags, ...declarationFiles], options);
  const ours = stdout.split('\n').filter((line) => /error TS/.test(line) && !line.startsWith('node_modules/'));
  expect([stderr, ours]).toEqual(['', []]);
});

function listCommands(parent: Command, path: string): string[] {
  return parent.commands.flatMap((command) => {
    const name = `${path} ${command.name()}`;
    const operands = command.registeredArguments.map((operand) => {
      const label = `${operand.name()}${operand.variadic ? '...' : ''}`;
      return operand.required ? `<${label}>` : `[${label}]`;
    });
    const options = command.options.map(({ flags, mandatory, argChoices, defaultValue }) =>
      [
        `  ${flags}`,
        mandatory && 'required',
        argChoices && `one of ${argChoices.join(' ')}`,
        defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
      ]
        .filter(Boolean)
        .join('; '),
    );
    return [[name, ...operands].join(' '), ...options, ...listCommands(command, name)];
  });
}
