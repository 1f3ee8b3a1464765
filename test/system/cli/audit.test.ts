import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { toCell } from '../../../cli/audit/export.js';
import { parsePastTime } from '../../../cli/input/read-time.js';
import { allEvents } from '../../integration/audit/support.js';
import { type Desk, openDesk } from '../../integration/turns/desk.js';
import { call, calls } from '../../support/harness.js';
import { repositoryRoot } from '../../support/index.js';
import { createProject, type Project } from './support.js';

let desk: Desk;
let project: Project;
const hostile = '=1+1\0\uD800\r\n\u001b[2J"';
const run = (line: string, ...more: string[]) => project.run([...line.split(' '), ...more]);

beforeAll(async () => {
  desk = await openDesk();
  project = await createProject({}, desk.env);
  await desk.startWorker();
  const input = { amount: 1e21, 10: hostile, 9: [0.1, null], é: '\u{1F600}' };
  const turn = await desk.start('desk', [calls(call('refund', input))], { tenant: 'acme' });
  const [{ id }] = await desk.waiting(turn, 'awaiting-approval');
  await desk.client.approve(id, { by: '@approver', reason: hostile, remember: 'agent' });
  await turn.result();
});

describe.concurrent('audit', () => {
  test('lists events for people, and as JSON', async () => {
    const { stdout, stderr } = await run('audit --type decision --tenant acme --since', '2h ago');
    expect(stdout).toMatch(
      /^TIME.*\n.*decision.accepted +@approver +refund +call_\w+ +approve: =1\+1\\u0000\\ud800\\u000d\\n\\u001b.*\n$/,
    );
    expect(stderr).toContain('--since "2h ago" is ');
    expect(JSON.parse((await run('audit --json --limit 2')).stdout)).toEqual(await desk.client.audit({ limit: 2 }));
  });

  test("an export is exact, and the docs' own script verifies it", async () => {
    const { stdout } = await run('audit --format jsonl');
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(await allEvents(desk.client));
    await project.write('verify.mjs', await readFile(join(repositoryRoot, 'docs/verify-audit.mjs'), 'utf8'));
    const verify = async (input) =>
      (await execa('node', ['verify.mjs'], { cwd: project.cwd, input, reject: false })).exitCode;
    const forged = [stdout.replace('@approver', 'other'), stdout.replace('=1+1', '=2+2'), stdout.replace(/\n.*/, '')];
    expect(await Promise.all([stdout, ...forged].map(verify))).toEqual([0, 1, 1, 1]);
  });

  test('a CSV export has one line for each event', async () => {
    const lines = (await run('audit --format csv --type decision')).stdout.split('\r\n');
    expect(lines).toHaveLength(3);
    expect(lines[0]).toMatch(/^\uFEFF?at,type,by,tool,verdict,reason,/);
    expect(lines[1]).toContain(
      String.raw`"'@approver","refund","approve","'=1+1\u0000\ud800\u000d\n\u001b[2J""","acme"`,
    );
  });

  test.each([
    ['audit verify --tenant acme', 'does not take --tenant'],
    ['audit verify --checkpoint absent', 'cannot be read'],
    ['audit verfy', 'too many arguments'],
    ['pause --tool refund', '--reason'],
  ])('refuses %s', async (line, message) => {
    expect(await run(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

test('remembered decisions are listed and revoked', async () => {
  const [{ id }] = await desk.client.remembered();
  expect((await run('remembered')).stdout).toMatch(new RegExp(`${id} +approve +refund +acme +agent desk +@approver`));
  expect((await run(`remembered revoke ${id} --tenant other`)).code).toBe(8);
  expect(JSON.parse((await run(`remembered revoke ${id} --by operator --json`)).stdout)).toEqual({ id, revoked: true });
  expect(await desk.client.remembered()).toEqual([]);
  expect(await allEvents(desk.client, { type: 'decision.revoked' })).toMatchObject([{ by: 'operator' }]);
});

test('a pause of a name that matches nothing says so, and so does the list', async () => {
  for (const command of ['pause --tool lokup --reason Incident', 'pauses'])
    expect((await run(command)).stderr).toContain('Nothing known matches tool "lokup"');
  await run('resume --tool Lokup');
  expect((await run('pauses')).stdout).toContain('Nothing is paused.');
});

test('a pause holds calls, is listed, and is lifted by the command that it prints', async () => {
  const { stdout } = await run('pause --tool Look-Up --by operator --reason Incident');
  const turn = await desk.start('desk', [calls(call('lookup'))]);
  await desk.waiting(turn, 'paused');
  const [pauses, waiting] = await Promise.all([run('pauses'), run('waiting')]);
  expect(pauses.stdout).toMatch(/\(any\) +\(any\) +lookup .* operator +Incident/);
  expect(waiting.stderr).toMatch(/A pause holds tool "lookup".* by operator: Incident/);
  expect(desk.runsOf(turn)).toEqual([]);
  expect((await run(/countersign (.*)/.exec(stdout)[1])).code).toBe(0);
  expect((await turn.result()).status).toBe('completed');
});

test('verify exits with 9 on a finding', async () => {
  await project.write('checkpoint.jsonl', (await run('audit checkpoint')).stdout);
  const verify = () => run('audit verify --checkpoint checkpoint.jsonl');
  expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining('is intact') });
  await desk.sql(`delete from countersign.events where type = 'fleet.resumed'`);
  // Two pauses have been resumed, and the second of those was the last event of its chain.
  const findings = /tail_removed.*Event 5 is missing.*\nevent_removed.*Event 3 is missing/;
  expect(await verify()).toMatchObject({ code: 9, stdout: expect.stringMatching(findings) });
});

test.each([
  ['finance-lead', '"finance-lead"'],
  ['a;=1+1; so', String.raw`"a\u003b=1+1; so"`],
  ...['=A1', '+1', '-1', '@x', ' =1', '＝1', '007', '1e5', 'TRUE', 'SEPT2', "'x"].map((text) => [text, `"'${text}"`]),
  ['x'.repeat(40_000), `"${'x'.repeat(31_999)}…"`],
])('a cell stays text (%#)', (text, cell) => {
  expect(toCell(text)).toBe(cell);
});

// A Tuesday.
const now = new Date(2030, 0, 15, 12, 0);

test.each([
  ['--since', '2h ago', new Date(2030, 0, 15, 10)],
  ['--since', '90m', new Date(2030, 0, 15, 10, 30)],
  ['--since', '2 months ago', new Date(2029, 10, 15, 12)],
  ['--since', 'Yesterday', new Date(2030, 0, 14)],
  ['--until', 'yesterday', new Date(2030, 0, 15)],
  ['--since', 'today', new Date(2030, 0, 15)],
  ['--since', '17:00', new Date(2030, 0, 14, 17)],
  ['--since', 'wednesday 09:00', new Date(2030, 0, 9, 9)],
  ['--since', '4 March', new Date(2029, 2, 4)],
  ['--since', '2029-03-04', new Date(2029, 2, 4)],
  ['--until', '2029-03-04T09:00Z', new Date('2029-03-04T09:00Z')],
] as const)('%s %s looks backwards', async (option, text, expected) => {
  expect(await parsePastTime(option, text, now)).toEqual(expected);
});

test.each([
  ['03/04', /ambiguous/],
  ['March 2029', /names no day/],
  ['not yesterday', /is not a time/],
  ['99999999w ago', /too far off/],
])('--since %s is refused', async (text, message) => {
  await expect(parsePastTime('--since', text, now)).rejects.toThrow(message);
});
