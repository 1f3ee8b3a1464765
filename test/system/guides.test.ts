import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Command } from 'commander';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { commands } from '../../dist/cli/commands/index.js';
import { eventTypes } from '../../dist/core/ledger/records/events.js';
import { call, calls, createHarness, type Harness } from '../support/harness.js';
import { repositoryRoot, temporaryFolder } from '../support/index.js';
import { until } from '../support/until.js';
import { anchorsOf, blocks, filesIn, pages, read } from './guides/pages.js';

const examples = filesIn('examples/guides');
const by = 'approver';
let harness: Harness;
let folder: string;

beforeAll(async () => {
  [harness, folder] = await Promise.all([createHarness(), temporaryFolder()]);
  Object.assign(process.env, {
    ANTHROPIC_API_KEY: 'key',
    ANTHROPIC_BASE_URL: harness.server.url,
    PROJECT_FOLDER: folder,
  });
  const agentFiles = examples.filter((path) => !path.endsWith('/model.ts'));
  const modules = await Promise.all(agentFiles.map((path) => import(join(repositoryRoot, path))));
  await harness.worker({ agents: modules.map((module) => module.default) });
});

const resultsOf = async (turn) => (await turn.result()) && turn.results().map(({ text }) => text);

async function approveOne(turn) {
  const [waiting] = await harness.waiting(turn, 'awaiting-approval');
  await harness.client.approve(waiting.id, { by });
  return waiting;
}

describe('the manual', () => {
  const program = new Command();
  for (const register of commands) register(program);

  test('shows each example that is run, word for word', () => {
    expect(examples).not.toEqual([]);
    expect(examples.filter((path) => !blocks.some(({ code }) => code === read(path)))).toEqual([]);
  });

  test('has only code that compiles against the built package', async () => {
    const cwd = await temporaryFolder();
    // Within a package of this name and exports, `countersign` means itself.
    writeFileSync(join(cwd, 'package.json'), read('package.json'));
    for (const name of ['dist', 'node_modules']) symlinkSync(join(repositoryRoot, name), join(cwd, name), 'junction');
    const files = {
      'surroundings.d.ts': read('test/system/guides/surroundings.d.ts'),
      'countersign.config.ts': read('examples/quickstart/countersign.config.ts'),
      'model.ts': read('examples/guides/model.ts'),
      'wrong.ts': "await client.approve(call.id, { by: 'me', inputHahs: '' });",
    };
    // Padded, so that an error's line is the page's.
    const programs = blocks.filter(({ language }) => /^(tsx?|js)$/.test(language));
    expect(programs.length).toBeGreaterThan(examples.length);
    for (const { path, language, code, line } of programs)
      files[`${path.replaceAll('/', '-')}-${line}.${language}`] = '\n'.repeat(line) + code;
    for (const [name, code] of Object.entries(files)) writeFileSync(join(cwd, name), code);
    const options = '--noEmit --strict --skipLibCheck --allowJs --module nodenext --target es2023 --types node';
    const compiler = join(repositoryRoot, 'node_modules/typescript/bin/tsc');
    const args = [compiler, ...options.split(' '), '--moduleDetection', 'force', '--pretty', 'false'];
    const { all } = await execa(process.execPath, [...args, ...Object.keys(files)], { cwd, all: true, reject: false });
    expect(all.split(/\n(?=\S)/)).toEqual([expect.stringMatching(/^wrong\.ts.*inputHahs/)]);
  });

  test('has only links that lead to a file, and to a heading in it', () => {
    const links = pages.flatMap(({ path, prose }) =>
      [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
        path,
        target: file === '' ? path : posix.join(posix.dirname(path), file),
        anchor,
      })),
    );
    const leads = ({ target, anchor }) =>
      anchor === undefined
        ? existsSync(join(repositoryRoot, target))
        : anchorsOf(pages.find(({ path }) => path === target)?.prose ?? '').includes(anchor);
    expect(links.length).toBeGreaterThan(100);
    expect(links.filter((link) => !leads(link))).toEqual([]);
    // The manual is in the package, so what it links to must be there too.
    const packed = ['README.md', ...JSON.parse(read('package.json')).files];
    const isPacked = (path: string) => packed.includes(path.split('/')[0]);
    expect(links.filter(({ path, target }) => path.startsWith('docs/') && !isPacked(target))).toEqual([]);
  });

  test('uses only commands and flags that exist', () => {
    const inProse = pages.flatMap(({ prose }) => [...prose.matchAll(/`([^`]+)`/g)].map(([, code]) => code));
    const inBlocks = blocks.filter(({ language }) => language === 'sh').flatMap(({ code }) => code.split('\n'));
    const uses = [...inProse, ...inBlocks].flatMap(
      (text) => /^(?:npx )?countersign ([a-z][^#|]*)/.exec(text)?.[1] ?? [],
    );
    function exists(use: string): boolean {
      // What follows `--` is another program's.
      const words = use.replace(/'[^']*'|"[^"]*"| -- .*/g, '').split(/\s+/);
      const child = (parent: Command | undefined, word: string) => parent?.commands.find((one) => one.name() === word);
      const first = child(program, words[0]);
      const options = [first, child(first, words[1])].flatMap((command) => command?.options ?? []);
      const flags = words.filter((word) => word.startsWith('--'));
      return first !== undefined && flags.every((flag) => options.some(({ long }) => long === flag));
    }
    expect(uses.length).toBeGreaterThan(50);
    expect(uses.filter((use) => !exists(use))).toEqual([]);
  });

  test('names every export, command and event in its reference', async () => {
    const entryPoints = Object.values<{ default?: string }>(JSON.parse(read('package.json')).exports);
    const modules = entryPoints.flatMap((target) =>
      target.default ? import(join(repositoryRoot, target.default)) : [],
    );
    const reference = read('docs/reference.md');
    const isNamed = (name: string) => new RegExp(`\`${name}[\` ]`).test(reference);
    const exported = (await Promise.all(modules)).flatMap(Object.keys);
    expect([...exported, ...program.commands.map((one) => one.name())].filter((name) => !isNamed(name))).toEqual([]);
    // One row stands for `call.` and any status.
    expect(eventTypes.filter((type) => !isNamed(type) && !isNamed(type.replace('call.', '')))).toEqual([]);
  });
});

describe.concurrent('the example of', () => {
  test('an agentic tool keeps its ticket and its draft', async () => {
    const drafting = harness.script(['We are sorry.']);
    const turn = await harness.start('writer', [calls(call('draft_reply', { complaint: drafting.message }))]);
    const { ticket, draft } = JSON.parse((await resultsOf(turn))[0]);
    expect(draft).toBe('We are sorry.');
    expect(drafting.requests).toMatchObject([{ messages: [{ text: expect.stringContaining(ticket) }] }]);
  });

  test('sub-actions asks about the large refund alone', async () => {
    const turn = await harness.start('refunds', [calls(call('refund_all', { amounts: [20, 480] }))]);
    expect((await approveOne(turn)).input).toEqual({ amount: 480 });
    expect(await resultsOf(turn)).toEqual(['["Refunded $20","Refunded $480"]']);
  });

  test('a question gets its answer', async () => {
    const turn = await harness.start('shipping', [calls(call('choose_address', { orderId: 'A-1042' }))]);
    await harness.client.answer((await harness.waiting(turn, 'awaiting-answer'))[0].id, { by, text: 'office' });
    expect(await resultsOf(turn)).toEqual(['Office, says approver']);
  });

  test('a callback gets its payload', async () => {
    const turn = await harness.start('billing', [calls(call('await_payment', { invoice: 'I-7' }))]);
    const { id } = await until(async () => (await turn.calls())[0], 'the call');
    await harness.client.sendCallback(id, { name: 'paid', payload: { amount: 120 }, by: 'payments' });
    expect(await resultsOf(turn)).toEqual(['$120 was paid for I-7']);
  });

  test('undo takes back the charge and then the reservation, when shipping is rejected', async () => {
    const turn = await harness.start('orders', [calls(call('order', { orderId: 'A-1042' }))]);
    await harness.client.reject((await harness.waiting(turn, 'awaiting-approval'))[0].id, { by });
    await turn.result();
    const undoing = harness.client.turn((await turn.calls()).find(({ tool }) => tool === 'charge').undoTurnId);
    await undoing.result();
    expect((await undoing.calls()).map(({ tool, status }) => `${tool} ${status}`)).toEqual([
      'uncharge completed',
      'release completed',
    ]);
  });

  test('a review has a critical finding accepted', async () => {
    const finding = { file: 'a.js', line: 1, severity: 'critical', message: 'Runs its input' };
    writeFileSync(join(folder, 'a.js'), `eval(input); // ${harness.script([JSON.stringify([finding])]).message}\n`);
    const turn = await harness.start('reviewer', [calls(call('code_review', { path: 'a.js' }))]);
    await harness.client.answer((await harness.waiting(turn, 'awaiting-answer'))[0].id, { by, text: 'accept' });
    expect(JSON.parse((await resultsOf(turn))[0]).findings).toEqual([{ ...finding, outcome: 'accepted', by }]);
  });

  test("a sub-agent waits under its parent's default", async () => {
    const work = harness.script([calls(call('pay', { invoice: 'I-7' })), ({ messages }) => messages.at(-1).text]);
    const turn = await harness.start('manager', [calls(call('clerk', { task: work.message }))]);
    expect(await approveOne(turn)).toMatchObject({ agent: 'clerk', origin: { agents: ['manager'] } });
    expect(await resultsOf(turn)).toEqual(['Paid I-7']);
  });

  test('an MCP server writes once approved, and reads unasked', async () => {
    const path = join(folder, 'note.txt');
    const step = calls(call('files_write_file', { path, content: 'Shelved' }), call('files_read_text_file', { path }));
    const turn = await harness.start('librarian', [step]);
    expect((await approveOne(turn)).tool).toBe('files_write_file');
    expect((await resultsOf(turn))[1]).toContain('Shelved');
  });

  test('AI SDK tools follows needsApproval', async () => {
    const step = calls(call('balance'), call('transfer', { amount: 5 }), call('transfer', { amount: 500 }));
    const turn = await harness.start('banker', [step]);
    expect((await approveOne(turn)).input).toEqual({ amount: 500 });
    expect(await resultsOf(turn)).toEqual(['{"dollars":1200}', 'Sent $5', 'Sent $500']);
  });
});
