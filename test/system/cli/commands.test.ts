import { randomUUID } from 'node:crypto';
import { defineTool } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, type Harness } from '../../support/harness.js';
import { type TestProcess, until } from '../../support/index.js';
import { configOf, createProject, type Project } from './support.js';

let harness: Harness;
let project: Project;
/** Has no config. */
let desk: Project;
let worker: TestProcess;

const refund = (amount: number, note?: string) => calls(call('refund', { amount, note }));
const statusOf = (id: string, status: string) =>
  until(async () => (await harness.client.call(id)).status === status, `${id} to be ${status}`);
const question = 'Approve refund?';

beforeAll(async () => {
  harness = await createHarness();
  project = await createProject({ 'countersign.config.ts': configOf(harness.server.model()) }, harness.env);
  desk = await createProject({}, harness.env);
  worker = project.start(['worker']);
  await worker.waitForOutput('Worker ready');
});

describe('run without a terminal', () => {
  test('prints the command that approves a call, and keeps waiting', async () => {
    const { message } = harness.script([calls(call('wire', { amount: 5 })), 'Sent.']);
    const run = project.start(['run']);
    run.stdin.end(message);
    const [, command] = await run.waitForOutput(/countersign (approve .*)\n/);
    expect((await desk.run(command!.split(' '))).code).toBe(0);
    expect((await run.exited).code).toBe(0);
    expect(run.stdout).toBe('Sent.\n');
  });

  test('call makes one call with no model, and its exit code says how the call ended', async () => {
    const args = ['call', 'refund', '{"amount": 7}'];
    const [approved, rejected] = await Promise.all(
      ['y\n', 'n too much\n'].map((input) => project.run(args, { input })),
    );
    expect([approved.code, approved.stdout]).toEqual([0, '{"amount":7}\n']);
    expect([rejected.code, rejected.stdout]).toEqual([4, '']);
    expect(rejected.stderr).toContain('The call is rejected. Rejected by a person: too much');
  });

  test('the exit code of a background turn says how its calls ended', async () => {
    const own = await createHarness();
    const tools = [defineTool({ name: 'refund', description: '', input: z.looseObject({}), run: (input) => input })];
    await own.worker({ agents: [own.agent({ name: 'patient', tools, onWait: 'background' })] });
    const turn = await own.start('patient', [calls(call('refund', { amount: 1 }), call('refund', { amount: 2 }))]);
    const [first, second] = (await turn.result()).pending!;
    await own.client.approve(first.callId, { by: 'dana' });
    await own.client.reject(second.callId, { by: 'dana' });
    const elsewhere = await createProject({}, own.env);
    const { code, stdout, stderr } = await elsewhere.run(['run', '--turn', first.turnId, '--no-worker']);
    expect([code, stdout]).toEqual([4, '{"amount":1}\n']);
    expect(stderr).toContain(`The call ${second.callId} is rejected.`);
  });

  test('streams the text behind a margin, and prints only the final reply as data', async () => {
    async function* broken() {
      yield 'First\ntry \u001b[2J now';
      await run.waitForOutput('[2J');
      throw new Error('dropped');
    }
    const replies = [{ text: broken() }, 'Second try.'];
    const turnId = randomUUID();
    const run = project.start([
      'run',
      harness.script([() => replies.shift()]).message,
      '--turn',
      turnId,
      '--conversation',
      'streamed',
    ]);
    run.stdin.end();
    expect([(await run.exited).code, run.stdout]).toEqual([0, 'Second try.\n']);
    expect(run.stderr).toMatch(
      / {2}\| First\n {2}\| try \\u001b\[2J now\n.*- The text above was withdrawn.\n.* {2}\| Second try.\n/s,
    );
    for (const id of [turnId, 'streamed'])
      expect((await desk.run(['show', id])).stdout).toMatch(/Tokens +10 in, 5 out/);
  });

  test('takes a piped answer for each call, and prints only JSON under --json', async () => {
    const script = harness.script([calls(call('refund', { amount: 1 }), call('refund', { amount: 2 }))]);
    const args = ['run', script.message, '--json', '--conversation', 'c1', '--tenant', 'acme', '--data', '{"a":1}'];
    const { code, stdout, stderr } = await project.run(args, { input: 'Y\r\nn too much\r\n' });
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: 'completed', text: 'Done.', conversationId: 'c1' }]);
    expect(script.results().map(({ text }) => text)).toEqual(['{"amount":1}', expect.stringContaining('too much')]);
    const lines = stderr.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).call?.tenant).filter(Boolean)).toEqual(['acme', 'acme']);
  });

  test("takes piped answers to a sub-agent's questions and calls, and says where they came from", async () => {
    const work = harness.script([calls(call('choose')), refund(8)]);
    const { message } = harness.script([calls(call('clerk', { task: work.message }))]);
    const { code, stderr } = await project.run(['run', message], { input: '2\nno reason\ny\n' });
    expect([code, ...work.results().map(({ text }) => text)]).toEqual([0, '["Savings","no reason"]', '{"amount":8}']);
    expect(stderr).toMatch(/Delegated by +support, in call .*Which account\?.*1\. Current.*2\. Savings/s);
  });

  test('reads no answer past one that it does not understand, and a cancelled turn exits with 6', async () => {
    const turnId = randomUUID();
    const run = project.start(['run', harness.script([refund(1)]).message, '--turn', turnId]);
    run.stdin.end('maybe\ny\n');
    await run.waitForOutput('neither y nor n');
    expect((await desk.run(['cancel', turnId, '--reason', 'mistake'])).stdout).toContain('is cancelled');
    expect((await run.exited).code).toBe(6);
    expect(await harness.client.turn(turnId).calls()).toMatchObject([{ status: 'cancelled', attempts: 0 }]);
  });

  test('a failed turn exits with 5 and can be retried; one at its limit exits with 7', async () => {
    let isBroken = true;
    const turnId = randomUUID();
    const { message } = harness.script([() => (isBroken ? { status: 401, error: 'bad key' } : 'Mended.')]);
    const failed = await project.run(['run', message, '--turn', turnId]);
    expect(failed).toMatchObject({ code: 5, stderr: expect.stringContaining(`countersign retry ${turnId}`) });
    isBroken = false;
    expect((await desk.run(['retry', turnId])).code).toBe(0);
    expect(await desk.run(['run', '--turn', turnId])).toMatchObject({ code: 0, stdout: 'Mended.\n' });
    expect((await project.run(['run', harness.script(Array(4).fill(calls(call('absent')))).message])).code).toBe(7);
  });
});

describe('run on a terminal', () => {
  const lengthsAtLastKeys = new WeakMap<TestProcess, number>();

  /** Types once the prompt has appeared, after whatever was typed before. */
  async function answer(run: TestProcess, prompt: string, keys: string) {
    await until(
      () => run.output.includes(prompt, lengthsAtLastKeys.get(run)),
      () => `${prompt} in ${run.output}`,
    );
    lengthsAtLastKeys.set(run, run.output.length);
    run.stdin.write(keys);
  }

  test('approves, edits and rejects; what was typed early counts for nothing', async () => {
    const script = harness.script([refund(1), refund(2), refund(3)]);
    const run = project.startOnTerminal(['run', script.message]);
    run.stdin.write('n early\r');
    await answer(run, question, 'y\r');
    await answer(run, question, 'e\r');
    await answer(run, 'Input: ', '\x15{"amount":"x"}\r');
    await run.waitForOutput(/Refused: .*amount/);
    await answer(run, question, 'e\r');
    await answer(run, 'Input: ', '\x7f0}\r');
    await answer(run, question, 'n\r');
    await answer(run, 'Reason, for', 'too late\r');
    expect((await run.exited).code).toBe(0);
    expect(script.results().map(({ text }) => text)).toEqual([
      '{"amount":1}',
      expect.stringMatching(/amount\\?":20/),
      expect.stringContaining('too late'),
    ]);
  });

  test('a decision elsewhere ends the prompt, a call can be left, and Ctrl-C leaves the turn', async () => {
    const id = randomUUID();
    const script = harness.script([calls(...[1, 2, 3].map((amount) => call('refund', { amount })))]);
    const run = project.startOnTerminal(['run', script.message, '--turn', id]);
    await answer(run, question, 'y');
    await run.waitForOutput(/ater: \S*y/);
    const [first] = await harness.client.waiting({ turnId: id });
    await harness.client.reject(first!.id, { by: 'approver' });
    await answer(run, question, 'l\r');
    await run.waitForOutput('Left for later');
    await answer(run, question, '\x03');
    expect((await run.exited).code).toBe(130);
    expect(run.output).toContain(`countersign run --turn ${id}`);

    const again = project.startOnTerminal(['run', '--turn', id]);
    await answer(again, question, 'y\r');
    await answer(again, question, 'y\r');
    expect((await again.exited).code).toBe(0);
    expect(script.results().map(({ isError, text }) => isError || text.includes('rejected'))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('shows what the user said while the prompt was open, and asks again', async () => {
    const conversationId = randomUUID();
    const run = project.startOnTerminal(['run', harness.script([refund(1)]).message, '--conversation', conversationId]);
    await answer(run, question, 'y');
    await harness.client.conversation(conversationId).append({ role: 'user', content: 'Only if\nit is \x1b[2Jbroken' });
    run.stdin.write('\r');
    await run.waitForOutput(
      /Refused: The user has said more.*has said since \(1\).*User: Only if\S+it is \\u001b\[2Jbroken.*Approve/s,
    );
    run.stdin.write('y\r');
    expect((await run.exited).code).toBe(0);
  });

  test('asks a question again until the answer is an option', async () => {
    const script = harness.script([calls(call('choose'))]);
    const run = project.startOnTerminal(['run', script.message]);
    await answer(run, 'Your answer', 'Pension\r');
    await run.waitForOutput(/not one of the options.*Your answer/s);
    run.stdin.write('1\r');
    await run.waitForOutput(/Why\?.*Your answer/s);
    run.stdin.write('7\r');
    expect((await run.exited).code).toBe(0);
    expect(script.results()).toMatchObject([{ text: '["Current","7"]' }]);
  });

  test('says when its approval is not the last one needed', async () => {
    const run = project.startOnTerminal(['run', harness.script([calls(call('grant', { amount: 1 }))]).message]);
    await answer(run, 'Approve grant?', 'y\r');
    const [, command] = await run.waitForOutput(/countersign (approve [^\r]+)\r/);
    await desk.shell(`${desk.shellCommand([])} ${command} --by finance-lead`).exited;
    expect((await run.exited).code).toBe(0);
  });
});

describe('decisions', () => {
  test('an input is shown whole and harmless, and can be edited from a UTF-16 file', async () => {
    const note = `\x1b[2J\u202e\u200b\x9b${'x'.repeat(50_000)}end`;
    const turn = await harness.start('support', [refund(9, note), 'Paid\x1b]0;title\x07'], { message: '\x1b[31m' });
    const { id } = (await harness.waiting(turn, 'awaiting-approval'))[0]!;
    const shown = await desk.run(['show', id]);
    expect(shown.stdout).toContain(`\\u001b[2J\\u202e\\u200b\\u009b${'x'.repeat(50_000)}end`);
    const listed = await desk.run(['waiting', '--turn', turn.id, '--json']);
    expect(JSON.parse(listed.stdout)[0].input.note).toBe(note);
    expect((await desk.run(['waiting'])).stdout).toMatch(new RegExp(`${id} +awaiting-approval +support +refund`));

    await desk.write('edit.json', Buffer.from('\uFEFF{"amount": 4}\r\n', 'utf16le'));
    expect((await desk.run(['approve', id, '--edit', '@edit.json', '--by', 'approver'])).code).toBe(0);
    await turn.result();
    expect(await harness.client.call(id)).toMatchObject({ input: { amount: 4 }, editedBy: 'approver' });
    const ended = await desk.run(['show', turn.id]);
    expect(ended.stdout).toContain('Paid\\u001b]0;title\\u0007');
    expect(shown.stdout + listed.stdout + ended.stdout).toMatch(/^[ -~\n]+$/);

    const late = await desk.run(['reject', id, '--json', '--decision-id', id.slice(1)]);
    expect([late.code, JSON.parse(late.stdout).outcome]).toEqual([4, 'refused']);
    expect((await desk.run(['show', id.slice(1)])).stdout).toContain('Refused');
    expect((await desk.run(['answer', id, 'text'])).code).toBe(4);
  });

  test('callback ends a wait that only its own status lists', async () => {
    const turn = await harness.start('support', [calls(call('collect'))]);
    const { id } = await until(async () => (await turn.calls())[0], 'the call');
    await statusOf(id, 'awaiting-callback');
    expect((await desk.run(['waiting', '--status', 'awaiting-callback'])).stdout).toContain(id);
    expect((await desk.run(['callback', id, 'paid', '--payload', '{"amount": 7}'])).code).toBe(0);
    await turn.result();
    expect(turn.results()[0].text).toBe('{"amount":7}');
  });

  test('reschedule says which instant it understood', async () => {
    const turn = await harness.start('support', [calls(call('later', { amount: 1 }))]);
    const { id } = (await harness.waiting(turn, 'scheduled'))[0]!;
    const moved = await desk.run(['reschedule', id, '--at', '2999-01-31 09:00'], { env: { TZ: 'Asia/Kolkata' } });
    expect(moved.stderr).toContain('2999-01-31 09:00:00 +05:30');
    await until(async () => (await harness.client.call(id)).runAt === '2999-01-31T03:30:00.000Z', 'the move');
    await desk.run(['reschedule', id, '--at', 'now', '--role', 'other', '--role', 'on-call']);
    await statusOf(id, 'completed');
  });

  test('waiting shows a question and where each call came from, and answer answers', async () => {
    const work = harness.script([calls(call('choose'))]);
    const turn = await harness.start('support', [calls(call('clerk', { task: work.message }), call('settle'))]);
    const [{ id, origin }] = await harness.waiting(turn, 'awaiting-answer');
    const list = async () => (await desk.run(['waiting', '--turn', turn.id])).stdout;
    expect(await list()).toMatch(new RegExp(`support > clerk +choose +${origin.callId} .*Which account`));
    expect((await desk.run(['show', id])).stdout).toMatch(/answer.* --attempt 1\n/);
    await desk.run(['answer', id, 'savings', '--attempt', '1']);
    await until(async () => (await harness.client.call(id)).question?.text === 'Why?', 'the next question');
    await desk.run(['answer', id, 'Too late for the first', '--attempt', '1']);
    expect((await desk.run(['answer', id, 'For either question'])).code).toBe(4);
    await desk.run(['answer', id, 'For the interest', '--attempt', '2']);
    const [part] = await harness.waiting(turn, 'awaiting-approval');
    expect(work.results()).toMatchObject([{ text: '["Savings","For the interest"]' }]);
    expect((await desk.run(['show', part.id])).stdout).toContain(`Sub-action of ${part.parentId}`);
    await turn.cancel();
  });

  test('resolve settles a doubt', async () => {
    const turn = await harness.start('support', [calls(call('shaky', { amount: 1 }))]);
    const { id } = (await harness.waiting(turn, 'in-doubt'))[0]!;
    expect((await desk.run(['resolve', id, '--not-happened', '--attempt', '2'])).code).toBe(4);
    await desk.run(['resolve', id, '--attempt', '1', '--happened', '--result', '{"receipt":7}']);
    await turn.result();
    expect(turn.results()[0]?.text).toContain('{"receipt":7}');
  });

  test('approve --at runs the call then, and --remember covers the next', async () => {
    const turn = await harness.start('support', [refund(66)]);
    const { id } = (await harness.waiting(turn, 'awaiting-approval'))[0]!;
    const approved = await desk.run(['approve', id, '--at', '2999-01-31T09:00Z', '--remember', 'agent']);
    expect([approved.code, approved.stderr]).toEqual([0, expect.stringContaining('2999-01-31')]);
    expect(await harness.waiting(turn, 'scheduled')).toMatchObject([
      { runAt: '2999-01-31T09:00:00.000Z', attempts: 0 },
    ]);
    expect(await harness.client.remembered()).toMatchObject([{ verdict: 'approve', scope: 'agent' }]);
    await harness.client.reschedule(id, { by: 'approver', at: new Date() });
    await turn.result();
    const next = await harness.start('support', [refund(66)]);
    await next.result();
    expect([...(await turn.calls()), ...(await next.calls())]).toMatchObject([
      { status: 'completed' },
      { status: 'completed' },
    ]);
  });

  test('run --if-busy refuses to queue behind a waiting call, or interrupts it', async () => {
    const turn = await harness.start('support', [refund(55)]);
    await harness.waiting(turn, 'awaiting-approval');
    const { message } = harness.script(['Dropped.']);
    const run = (choice: string) =>
      project.run(['run', message, '--conversation', turn.conversationId, '--if-busy', choice]);
    expect(await run('reject')).toMatchObject({ code: 1, stderr: expect.stringContaining('is busy') });
    expect(await run('interrupt')).toMatchObject({ code: 0, stdout: 'Dropped.\n' });
    expect(await turn.result()).toMatchObject({ status: 'cancelled', code: 'interrupted' });
  });

  test('a remembered rejection covers the next call', async () => {
    const turn = await harness.start('support', [refund(77)]);
    const { id } = (await harness.waiting(turn, 'awaiting-approval'))[0]!;
    await desk.run(['reject', id, '--remember']);
    await turn.result();
    // In a later turn, since a call that is repeated at once is rejected again anyway.
    const next = await harness.start('support', [refund(77)], { conversationId: turn.conversationId });
    await next.result();
    expect([...(await turn.calls()), ...(await next.calls())]).toMatchObject([
      { status: 'rejected' },
      { status: 'rejected' },
    ]);
  });
});

test('decide takes several calls as they were shown, and what is typed ahead approves none', async () => {
  const step = calls(call('refund', { amount: 71 }), call('refund', { amount: 72 }), call('wire', { amount: 73 }));
  const turn = await harness.start('support', [step], { tenant: 'backlog' });
  const [first, second, wire] = await harness.waiting(turn, ...Array(3).fill('awaiting-approval'));
  const mine = await desk.run(['waiting', '--mine', '--by', 'dana', '--tenant', 'backlog', '--json']);
  expect(JSON.parse(mine.stdout).map(({ id }) => id)).toEqual([first.id, second.id]);

  const run = desk.startOnTerminal(['decide', 'approve', first.id, wire.id]);
  run.stdin.write('approve 2\r');
  await run.waitForOutput(/"amount": 71.*"amount": 73.*Type "approve 2"/s);
  run.stdin.write('y\r');
  expect((await run.exited).code).toBe(6);

  await harness.judged(harness.client.reject(second.id, { by: 'omar' }));
  const sent = await desk.run(['decide', 'approve', '--shown', '@-'], { input: mine.stdout });
  expect(sent.stdout).toMatch(new RegExp(`^${first.id}  (Accepted|Queued).*\n${second.id}  (Refused|Queued)`));
  await statusOf(first.id, 'completed');
  expect((await desk.run(['outcomes', '--tenant', 'backlog'])).stdout).toMatch(/refund +0 +1 +0 +1 +0/);
  await turn.cancel();
});

// This stops the worker that the other tests share, so it comes last.
test('a worker drains on SIGTERM; a turn then says why it waits, until run hosts a worker', async () => {
  const turn = await harness.start('support', [calls(call('slow', { amount: 1 }))]);
  await worker.waitForOutput('slow call started');
  expect((await worker.kill('SIGTERM')).code).toBe(0);
  expect(await turn.calls()).toMatchObject([{ status: 'completed', attempts: 1 }]);
  const detached = await project.run(['run', harness.script(['Late.']).message, '--detach']);
  // Said at once, not when the stopped worker's presence has lapsed.
  expect(detached.stderr).toContain('No worker is polling');
  const follow = ['run', '--turn', detached.stdout.trim()];
  const watcher = project.start([...follow, '--no-worker']);
  await watcher.waitForOutput(/No worker is polling.*countersign worker/);
  expect(await project.run(follow)).toMatchObject({ code: 0, stdout: 'Late.\n' });
  expect((await watcher.exited).code).toBe(0);
});
