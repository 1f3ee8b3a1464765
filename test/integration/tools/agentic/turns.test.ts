import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startModelServer } from 'countersign/testing';
import { permissions, toolBox } from 'countersign/tools';
import { beforeAll, describe, expect, test } from 'vitest';
import { call, calls, createHarness, eventsOf, type Harness } from '../../../support/harness.js';
import { has, onCleanup, temporaryFolder, until } from '../../../support/index.js';
import { putFiles } from '../../../unit/tools/files/support.js';

const by = 'approver';
const reviewers = new Map<string, (prompt: string) => unknown>();
let harness: Harness;
let parent: string;

beforeAll(async () => {
  [harness, parent] = await Promise.all([createHarness(), temporaryFolder()]);
  // Each case is a tenant, with a repository and a model of its own.
  const server = await startModelServer({
    reply({ model, tools, messages }) {
      const { role, text } = messages.at(-1);
      if (tools.length > 0) return role === 'tool' ? text : calls(call('code_review', JSON.parse(text)));
      const reply = reviewers.get(model)(text);
      return typeof reply === 'string' ? reply : JSON.stringify(reply);
    },
  });
  onCleanup(() => server.close());
  await harness.worker({
    agents: [
      harness.agent({ name: 'plain', tools: toolBox('all', { root: parent }), policy: permissions({ mode: 'ask' }) }),
      harness.agent({
        name: 'reviewer',
        model: ({ tenant }) => ({ ...server.model(), id: tenant }),
        tools: toolBox('all', { root: ({ tenant }) => join(parent, tenant) }),
        policy: permissions({ mode: 'allowlist', commands: ['git diff'] }),
      }),
    ],
  });
});

async function repository(files: Record<string, string>) {
  const tenant = crypto.randomUUID();
  const root = join(parent, tenant);
  mkdirSync(root);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: root });
  const commit = async (changed) => {
    await putFiles(root, changed);
    git('add', '-A');
    git('commit', '-qm', 'change');
  };
  git('init', '-q');
  await commit(files);
  const prompts: string[] = [];
  async function review(input, reviewer) {
    reviewers.set(tenant, (prompt) => prompts.push(prompt) && reviewer(prompt));
    const turn = await harness.client.start({ agent: 'reviewer', tenant, message: JSON.stringify(input) });
    return Object.assign(turn, { report: async () => JSON.parse((await turn.result()).text) });
  }
  return { root, git, commit, review, prompts };
}

async function answer(turn, about: string, text: string) {
  const asking = await until(
    async () =>
      (await harness.client.waiting({ turnId: turn.id })).find(({ question }) => question?.text.includes(about)),
    `a question about ${about}`,
  );
  expect(await harness.judged(harness.client.answer(asking.id, { by, text, attempt: asking.attempts }))).toMatchObject({
    outcome: 'accepted',
  });
}

describe.concurrent('ask_user and sleep', () => {
  test('need no approval, wait visibly, and hold back the calls after them', async () => {
    const step = calls(
      call('ask_user', { question: 'Which?', options: ['a'] }),
      call('Sleep', { seconds: 172_800 }),
      call('todo_read'),
    );
    const turn = await harness.start('plain', [step]);
    await harness.waiting(turn, 'awaiting-answer');
    expect((await turn.calls()).map(({ attempts }) => attempts)).toEqual([1, 0, 0]);
    await answer(turn, 'Which?', 'neither');
    const [sleeping] = await harness.waiting(turn, 'scheduled');
    expect(Date.parse(sleeping.runAt) - Date.now()).toBeGreaterThan(172_000_000);
    expect((await turn.calls())[2].attempts).toBe(0);
    await harness.client.reschedule(sleeping.id, { by, at: new Date() });
    await turn.result();
    expect(
      turn
        .results()
        .map(({ text }) => text)
        .slice(0, 2),
    ).toEqual([JSON.stringify({ answer: 'neither', by }), expect.stringMatching(/^Woke at 2/)]);
  });

  test('sleep ends by itself, and refuses an unclear time', async () => {
    const inputs = [
      { seconds: 0.2 },
      { until: '2001-01-01T00:00Z' },
      {},
      { until: '2030-01-01 09:00' },
      { seconds: -1 },
    ];
    const turn = await harness.start('plain', [calls(...inputs.map((input) => call('sleep', input)))]);
    await turn.result();
    expect(turn.errors().map((error) => error?.code)).toEqual([
      undefined,
      undefined,
      ...Array(3).fill('invalid_input'),
    ]);
  });
});

describe.concurrent('code_review', () => {
  test('does what is chosen for each critical finding', async () => {
    const { root, review } = await repository({ 'a.js': 'eval(x);\nleak();\nrace();\ndrop();\n' });
    const findings = ['evaluates', 'leaks', 'races', 'drops'].map((message, index) => ({
      file: 'a.js',
      line: index + 1,
      severity: 'critical',
      message,
    }));
    const turn = await review({ path: 'a.js' }, (prompt) => {
      if (prompt.startsWith('Explain')) return 'The handle is never closed.';
      if (!prompt.startsWith('Fix')) return { findings };
      return { oldText: prompt.includes('evaluates') ? 'eval(x)' : 'race()', newText: 'safe()' };
    });
    await answer(turn, 'evaluates', 'Fix');
    const [edit] = await harness.waiting(turn, 'awaiting-approval');
    expect(edit).toMatchObject({
      tool: 'edit',
      parentId: expect.any(String),
      preview: { diff: expect.stringContaining('+safe()') },
    });
    await harness.client.approve(edit.id, { by });
    await answer(turn, 'leaks', 'explain');
    await answer(turn, 'The handle is never closed.', 'accept');
    await answer(turn, 'races', 'fix');
    await harness.client.reject((await harness.waiting(turn, 'awaiting-approval'))[0].id, { by, reason: 'not so' });
    await answer(turn, 'drops', 'leave');
    expect(await turn.report()).toMatchObject({
      depth: 'thorough',
      notCovered: [],
      findings: [
        { outcome: 'fixed', by },
        { outcome: 'accepted', by, explanation: 'The handle is never closed.' },
        { outcome: 'not-fixed', reason: expect.stringContaining('not so') },
        { outcome: 'left' },
      ],
    });
    expect(readFileSync(join(root, 'a.js'), 'utf8')).toBe('safe();\nleak();\nrace();\ndrop();\n');
    const accepted = (await eventsOf(turn)).filter(({ data }) => data?.operation === 'review.accepted');
    expect(accepted).toMatchObject([{ data: { details: { file: 'a.js', line: 2, by } } }]);
  });

  test.runIf(has('sandbox'))(
    'reviews a range, reads a loose reply, and drops findings that point nowhere',
    async () => {
      const { root, commit, review, prompts } = await repository({ 'src/é b.js': 'one\n-- two\n', gone: 'x\n' });
      rmSync(join(root, 'gone'));
      await commit({ 'src/é b.js': 'one\n++ two\nthree\n', 'image.bin': '\0\x01' });
      const claims = [
        { Path: 'b/src/é b.js', line_number: 'L3', Severity: 'Nit', description: 'unclear' },
        { file: 'é b.js', line: '2-3', severity: 'HIGH', message: 'wrong' },
        { file: 'src/é b.js', line: 4, severity: 'critical', message: 'past the end' },
        { file: 'other.js', line: 1, severity: 'critical', message: 'no such file' },
      ];
      const turn = await review(
        { range: 'HEAD~1..HEAD' },
        () => `Here:\n\`\`\`json\n${JSON.stringify(claims)}\n\`\`\``,
      );
      expect(await turn.report()).toMatchObject({
        findings: [
          { file: 'src/é b.js', line: 2, severity: 'major', message: 'wrong' },
          { file: 'src/é b.js', line: 3, severity: 'minor', message: 'unclear' },
        ],
        notCovered: [/gone, which was deleted/, /image\.bin/, /dropped \(2\)/].map((note) =>
          expect.stringMatching(note),
        ),
      });
      expect(prompts).toEqual([expect.stringContaining('1\t one\n\t--- two\n2\t+++ two\n3\t+three')]);
    },
  );

  test.runIf(has('sandbox')).each(['HEAD', 'HEAD~1..HEAD'])(
    'reviews %s without the tracked files that are blocked',
    async (range) => {
      const { root, commit, review, prompts } = await repository({ 'a.ts': 'one\n' });
      await commit({ 'a.ts': 'two\n', '.env.test': 'SECRET\n', 'clé 1.pem': 'SECRET\n' });
      await putFiles(root, { 'a.ts': 'three\n' });
      const report = await (await review({ range }, () => [])).report();
      expect(report).toMatchObject({ linesReviewed: 2, notCovered: ['Blocked files: .env.test, clé 1.pem.'] });
      expect(prompts.join()).not.toContain('SECRET');
    },
  );

  test.runIf(has('sandbox'))('keeps a range and a path as text', async () => {
    const path = "it's $(touch made) *";
    const { root, review, prompts } = await repository({ [path]: 'old\n', other: 'old\n' });
    await putFiles(root, { [path]: 'new\n', other: 'unrelated\n' });
    const report = async (input) => (await review(input, () => [])).report();
    expect(await report({ range: "HEAD'; touch made; '" })).toMatchObject({
      error: expect.stringContaining('bad revision'),
    });
    expect(await report({ range: '--output=made' })).toMatchObject({ code: 'invalid_input' });
    expect(await report({ range: 'HEAD', path })).toMatchObject({ linesReviewed: 2, findings: [] });
    expect([prompts.length, prompts[0].includes('unrelated'), existsSync(join(root, 'made'))]).toEqual([
      1,
      false,
      false,
    ]);
  });

  test('takes a large file in parts, and names the part that failed', async () => {
    const content = Array.from({ length: 4500 }, (_, index) => `const value${index + 1} = 0;\n`).join('');
    const { review, prompts } = await repository({ 'big.js': content });
    const turn = await review({ path: 'big.js' }, (prompt) => {
      if (prompt.includes('value1 =')) return 'Looks fine to me!';
      return prompt.includes('value4500 =') ? [{ line: 4500, severity: 'major', message: 'last' }] : [];
    });
    const report = await turn.report();
    expect(report).toMatchObject({ depth: 'focused', findings: [{ file: 'big.js', line: 4500 }] });
    expect(report.notCovered).toEqual([expect.stringContaining(`big.js lines 1 to ${4500 - report.linesReviewed}:`)]);
    expect(new Set(prompts.join().match(/value\d+/g)).size).toBe(4500);
    expect((await turn.calls()).map(({ tool }) => tool)).toEqual(['code_review', 'read', 'read', 'read']);
  });

  test.runIf(has('sandbox'))('says where a diff that is too long was cut', async () => {
    const { commit, review } = await repository({ a: 'a\n' });
    await commit({ huge: `${'x'.repeat(999)}\n`.repeat(20_000) });
    const { notCovered } = await (await review({ range: 'HEAD~1' }, () => [])).report();
    expect(notCovered).toContainEqual(expect.stringMatching(/after huge line \d+: the diff is too long/));
  });

  test('fails, rather than find nothing, when it cannot read', async () => {
    const { review, prompts } = await repository({ '.env': 'KEY=1\n', binary: '\0\0\x01' });
    for (const path of ['.env', 'binary', 'absent'])
      expect(await (await review({ path }, () => [])).report()).toMatchObject({ code: 'tool_failed' });
    expect(prompts).toEqual([]);
  });
});
