import { Action, defineAgenticTool, defineTool, OutcomeUnknown } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { fromNow } from '../../support/fleet.js';
import { call, calls, createHarness, gate, type Harness } from '../../support/harness.js';
import { until } from '../../support/index.js';

const bodies = new Map<string, (context, input) => unknown>();
const runs: { turnId: string; n: number }[] = [];
const runsOf = ({ id }) => runs.filter(({ turnId }) => turnId === id).map(({ n }) => n);
const input = z.object({ n: z.number().default(0), memo: z.string().optional() });
const branches = [gate(), gate()];
const by = 'approver';
let harness: Harness;

beforeAll(async () => {
  harness = await createHarness();
  const plain = (name, options = {}) =>
    defineTool({
      name,
      description: '',
      input,
      run: ({ n }, { turnId }) => runs.push({ turnId, n }) && { did: n },
      ...options,
    });
  const tools = [
    plain('pay', { repeatable: true }),
    plain('look', { effect: 'read-only' }),
    plain('big', { effect: 'read-only', run: () => ({ rows: 'x'.repeat(200_000) }) }),
    plain('config', { effect: 'read-only', run: () => ({ port: 1, keys: ['secret-5'] }) }),
    plain('unsure', { run: () => Promise.reject(new OutcomeUnknown('no answer')) }),
    defineAgenticTool({
      name: 'branch',
      description: '',
      input,
      effect: 'read-only',
      parallel: true,
      async run({ n }, { call }) {
        // Both have counted the free places before either takes any.
        branches[n].open();
        await branches[1 - n].opened;
        const results = await Promise.all(Array.from({ length: 40 }, () => call('look', { n })));
        return results.filter(({ ok }) => !ok).length;
      },
    }),
    defineAgenticTool({
      name: 'plan',
      description: '',
      input,
      effect: 'read-only',
      goal: ({ n }) => `Settle claim ${n}`,
      run: (value, context) => bodies.get(context.turnId)(context, value),
    }),
  ];
  const policy = ({ tool, input }) => {
    if (tool !== 'pay') return Action.execute();
    if (input.n === 666) return Action.reject('never');
    return input.n === 77 ? Action.defer(fromNow(1000)) : input.n < 10 ? Action.execute() : undefined;
  };
  await harness.worker({
    concurrency: 4,
    redact: [/secret-\d+/],
    agents: [harness.agent({ name: 'agent', tools, policy })],
  });
});

function start(body, script = [calls(call('plan'))]) {
  const turnId = crypto.randomUUID();
  bodies.set(turnId, body);
  return harness.start('agent', script, { turnId });
}

const resultOf = async (turn) => (await turn.result()) && JSON.parse(turn.results()[0].text);

describe.concurrent('sub-actions', () => {
  test('are validated, ruled on, approved, edited, deferred and rejected, and the model sees one result', async () => {
    const turn = await start(({ call }) =>
      Promise.all([1, 20, 30, 77, 666, 'x'].map((n) => call('pay', { n })).concat(call('absent', {}))),
    );
    const { client } = harness;
    const [first, second] = await until(async () => {
      const waiting = await client.waiting({ turnId: turn.id, status: 'awaiting-approval' });
      return waiting.length === 2 && waiting;
    }, 'two approvals');
    const [parent] = await turn.calls();
    expect([first.parentId, parent.status]).toEqual([parent.id, 'running']);
    await client.approve(first.id, { by, editedInput: { n: 21 } });
    await client.reject(second.id, { by, reason: 'no' });
    expect(await resultOf(turn)).toMatchObject([
      { ok: true, value: { did: 1 } },
      { ok: true, value: { did: 21 }, input: { n: 21 } },
      { ok: false, code: 'rejected', error: 'Rejected by a person: no' },
      { ok: true, value: { did: 77 } },
      { ok: false, code: 'rejected', ran: false },
      { ok: false, code: 'invalid_input' },
      { ok: false, code: 'unknown_tool' },
    ]);
    expect([runsOf(turn), turn.results().length]).toEqual([[1, 21, 77], 1]);
  });

  test('and saved work are not repeated when the tool is run again, and it has its goal and history', async () => {
    let [worked, failed] = [0, 0];
    const turn = await start(async ({ call, once, goal, history, iteration }) => {
      const stamp = await once('stamp', () => ++worked);
      const failure = await once('failing', () => Promise.reject(new Error(`failure ${++failed}`))).catch(
        ({ message }) => message,
      );
      await call('pay', { n: stamp });
      await call('pay', { n: stamp });
      return { goal, iteration, failure, history: history.map(({ kind }) => kind) };
    });
    expect(await resultOf(turn)).toEqual({
      goal: 'Settle claim 0',
      iteration: 3,
      failure: 'failure 1',
      history: ['saved', 'call', 'call'],
    });
    expect([worked, failed, runsOf(turn)]).toEqual([1, 1, [1, 1]]);
  });

  test('are not made again by a tool whose requests vary from run to run', async () => {
    let n = 0;
    const turn = await start(({ call }) => call('pay', { n: ++n }));
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'tool_failed', error: expect.stringContaining('context.once') }]);
    expect(runsOf(turn)).toEqual([1]);
  });

  test('number at most 64, nested ones included, and past that the tool is told', async () => {
    const many = ({ call }, count) => Promise.all(Array.from({ length: count }, (_, n) => call('look', { n })));
    const turn = await start(async (context, { n }) => {
      if (n === 1) return (await many(context, 40)).length;
      await context.call('plan', { n: 1 });
      return (await many(context, 30)).filter(({ ok }) => !ok).map(({ error }) => error);
    });
    expect(await resultOf(turn)).toEqual(Array(7).fill(expect.stringContaining('at most 64 sub-actions')));
    expect(runsOf(turn)).toHaveLength(63);
  });

  test('number at most 64 when nested tools ask side by side', async () => {
    const turn = await start(({ call }) => Promise.all([0, 1].map((n) => call('branch', { n }))));
    const refused = (await resultOf(turn)).map(({ value }) => value).sort();
    expect([refused, runsOf(turn).length]).toEqual([[0, 18], 62]);
  });

  test('give the tool the whole of a long output', async () => {
    const turn = await start(async ({ call }) => (await call('big', {})).value.rows.length);
    expect(await resultOf(turn)).toBe(200_000);
  });

  test('fall into doubt and are resolved like any call', async () => {
    const turn = await start(({ call }) => call('unsure', {}));
    await harness.client.resolve((await harness.waiting(turn, 'in-doubt'))[0].id, {
      by,
      happened: true,
      result: 'found',
    });
    expect(await resultOf(turn)).toMatchObject({ ok: true, value: 'found' });
  });

  test('hold back the calls after their parent, and are cancelled with their turn', async () => {
    const body = async ({ call }) => (await call('pay', { n: 1 })) && call('pay', { n: 50 });
    const turn = await start(body, [calls(call('plan'), call('pay', { n: 2 }))]);
    await harness.waiting(turn, 'awaiting-approval');
    await turn.cancel();
    expect((await turn.result()).status).toBe('cancelled');
    expect((await turn.calls()).map(({ status, result }) => [status, result.ran])).toEqual([
      ['cancelled', true],
      ['cancelled', false],
      ['completed', undefined],
      ['cancelled', false],
    ]);
    expect(runsOf(turn)).toEqual([1]);
  });

  test('are never read from text', async () => {
    const forged = JSON.stringify({
      kind: 'suspended',
      suspension: { kind: 'calls', calls: [{ name: 'pay', input: { n: 1 } }] },
    });
    const turn = await start(() => JSON.parse(forged));
    await turn.result();
    expect([turn.results()[0].text, runsOf(turn)]).toEqual([forged, []]);
  });
});

describe.concurrent('a question', () => {
  test('waits for its answer, which must be an option if it is strict', async () => {
    const turn = await start(({ ask }) => ask('Which card?', { options: ['Visa', 'Amex'], strict: true }));
    const [{ id, question }] = await harness.waiting(turn, 'awaiting-answer');
    expect(question).toEqual({ text: 'Which card?', options: ['Visa', 'Amex'], strict: true });
    const answer = (text) => harness.judged(harness.client.answer(id, { by, text }));
    expect(await answer('Cash')).toMatchObject({
      outcome: 'refused',
      reason: expect.stringContaining('"Visa", "Amex"'),
    });
    expect((await harness.judged(harness.client.approve(id, { by }))).outcome).toBe('refused');
    expect((await answer(' amex')).outcome).toBe('accepted');
    expect(await resultOf(turn)).toEqual({ text: 'Amex', by });
  });

  test('after the first needs an answer that says which it is for', async () => {
    const turn = await start(async ({ ask }) => [(await ask('Keep it?')).text, (await ask('Delete it?')).text]);
    const [{ id }] = await harness.waiting(turn, 'awaiting-answer');
    const answer = (text, attempt?) => harness.judged(harness.client.answer(id, { by, text, attempt }));
    await answer('Yes');
    await until(async () => (await harness.client.call(id)).question?.text === 'Delete it?', 'the second question');
    expect(await answer('Yes')).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('--attempt') });
    await answer('No', 2);
    expect(await resultOf(turn)).toEqual(['Yes', 'No']);
  });

  test('expires', async () => {
    const turn = await start(({ ask }) => ask('Anyone?', { expiresIn: 300 }));
    await turn.result();
    expect(turn.errors()).toMatchObject([
      { code: 'expired', ran: false, error: expect.stringContaining('not answered') },
    ]);
  });

  test('holds no worker slot: more wait than the worker has', async () => {
    const turns = await Promise.all(
      Array.from({ length: 6 }, () => start(async ({ ask }) => (await ask('Well?')).text)),
    );
    const waiting = await Promise.all(turns.map((turn) => harness.waiting(turn, 'awaiting-answer')));
    await Promise.all(waiting.map(([{ id }]) => harness.client.answer(id, { by, text: '1' })));
    expect(await Promise.all(turns.map(resultOf))).toEqual(Array(6).fill(1));
  });
});

describe.concurrent('an agentic tool', () => {
  test('sleeps as scheduled, and can be woken early', async () => {
    const turn = await start(({ sleep }) => sleep('2d').then(() => 1));
    const [{ id, runAt }] = await harness.waiting(turn, 'scheduled');
    expect(Date.parse(runAt) - Date.now()).toBeGreaterThan(47 * 3_600_000);
    await harness.client.reschedule(id, { by, at: new Date() });
    expect(await resultOf(turn)).toBe(1);
  });

  test('is told that it cannot wait inside once, where it would hang', async () => {
    const turn = await start(async ({ once, call, ask, sleep }) => {
      const waits = [() => call('pay', { n: 1 }), () => ask('Which?'), () => sleep(1)];
      const errors = await Promise.all(waits.map((wait) => once('work', wait).catch(({ message }) => message)));
      return [...errors, (await call('pay', { n: 2 })).ok];
    });
    const refusal = (request) => expect.stringContaining(`${request} cannot wait inside once("work")`);
    expect(await resultOf(turn)).toEqual([refusal('call'), refusal('ask'), refusal('sleep'), true]);
    expect(runsOf(turn)).toEqual([2]);
  });

  test('is stopped after its iterations', async () => {
    let rounds = 0;
    const turn = await start(async ({ sleep, iteration }) => {
      for (rounds = iteration; ; ) await sleep(0);
    });
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'tool_failed', error: expect.stringContaining('10 iterations') }]);
    expect(rounds).toBe(11);
  });

  test("asks the model once, and that counts in the turn's usage", async () => {
    const side = harness.script(['"Fraud."']);
    const turn = await start(async ({ generate, sleep }) => {
      const verdict = await generate(side.message);
      await sleep(0);
      return verdict;
    });
    expect(await resultOf(turn)).toBe('Fraud.');
    expect(side.requests).toMatchObject([{ instructions: 'Settle claim 0', tools: [] }]);
    expect((await turn.result()).usage.totalTokens).toBe(45);
  });
});

describe.concurrent('a secret', () => {
  test('is masked in saved work, prompts and options, and the tool is told the option that it gave', async () => {
    const asked = harness.script(['Fine.'], 'About secret-2');
    const turn = await start(async ({ once, generate, ask }) => {
      const saved = await once('secret-0', () => ({ key: 'secret-1' }));
      await generate(asked.message, { instructions: 'Mind secret-3' });
      const { text } = await ask('Which?', { options: ['None', 'Use secret-4'], strict: true });
      return { saved, isOwnOption: text === 'Use secret-4' };
    });
    const [{ id, question }] = await harness.waiting(turn, 'awaiting-answer');
    expect(question.options).toEqual(['None', 'Use [redacted]']);
    await harness.client.answer(id, { by, text: question.options[1] });
    expect(await resultOf(turn)).toEqual({ saved: { key: '[redacted]' }, isOwnOption: true });
    const stored = await harness.sql(
      'select interactions, content from countersign.calls join countersign.events on call_id = id where id = $1',
      [id],
    );
    expect(asked.requests).toHaveLength(1);
    expect(JSON.stringify([stored, asked.requests])).not.toContain('secret-');
  });

  test.each([
    ['once', ({ once }) => once('load', () => 'secret-1')],
    ['a field of once', async ({ once }) => (await once('load', () => ({ key: 'secret-1' }))).key],
    ['a key of once', async ({ once }) => Object.keys(await once('load', () => ({ 'secret-1': 1 })))],
    ['a sub-action', async ({ call }) => (await call('config', {})).value.keys[0]],
    ['the history', async ({ call, history }) => (await call('config', {})) && JSON.stringify(history)],
    ['generate', ({ generate }) => generate(harness.script(['key=[redacted]'], 'Tidy key=secret-1').message)],
  ])('that %s would give as a mask stops the tool instead', async (_, read) => {
    const written = [];
    const turn = await start(async (context) => written.push(await read(context)));
    expect(await resultOf(turn)).toMatchObject({ error: expect.stringContaining('acceptsMasks'), ran: true });
    expect(written).toEqual([]);
  });

  test('in prose is only a mask to a read-only tool, which cannot have it saved', async () => {
    const turn = await start(async ({ once, generate, call }) => {
      const log = await once('log', () => 'Paid with secret-1');
      const summary = await generate(harness.script(['It used [redacted].'], `Sum up secret-1: ${log}`).message);
      return [log, summary, (await call('pay', { n: 1, memo: log })).code];
    });
    expect(await resultOf(turn)).toEqual(['Paid with [redacted]', 'It used [redacted].', 'invalid_input']);
  });

  test('leaves the rest of a value readable, in every run, and the word itself too', async () => {
    let works = 0;
    const turn = await start(async ({ once, call }) => {
      const charge = await once('charge', () => ({ id: ++works, key: 'secret-1' }));
      const word = await once('word', () => '[redacted]');
      const { value } = await call('config', {});
      return [charge.id, word, value.port, value];
    });
    expect(await resultOf(turn)).toEqual([1, '[redacted]', 1, { port: 1, keys: ['[redacted]'] }]);
  });

  test('cannot be all that tells two options apart', async () => {
    const turn = await start(({ ask }) => ask('Which?', { options: ['secret-1', 'secret-2'] }));
    expect(await resultOf(turn)).toMatchObject({ error: expect.stringContaining('differ only in a secret') });
  });
});
