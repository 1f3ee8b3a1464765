import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { call, calls, createHarness, type Harness } from './support/harness.js';
import { repositoryRoot, temporaryFolder } from './support/index.js';

const read = (path: string) => readFileSync(join(repositoryRoot, path), 'utf8');
const examples = readdirSync(join(repositoryRoot, 'examples/guides')).map((name) => `examples/guides/${name}`);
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
  const modules = await Promise.all(examples.map((path) => import(join(repositoryRoot, path))));
  await harness.worker({ agents: modules.map((module) => module.default) });
});

const resultsOf = async (turn) => (await turn.result()) && turn.results().map(({ text }) => text);

async function approveOne(turn) {
  const [waiting] = await harness.waiting(turn, 'awaiting-approval');
  await harness.client.approve(waiting.id, { by });
  return waiting;
}

test("the guides' code is that of the examples", () => {
  const guides = ['agentic-tools', 'sub-agents', 'mcp', 'ai-sdk-tools'].map((name) => read(`docs/${name}.md`));
  const blocks = [...guides.join('\n').matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code);
  expect(blocks.sort()).toEqual(examples.map(read).sort());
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
