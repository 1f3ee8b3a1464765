import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { inputRequired } from '@modelcontextprotocol/server';
import { Action } from 'countersign';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, calls, createHarness, type Harness } from '../../../support/harness.js';
import { eventually, until } from '../../../support/index.js';
import { startHost } from '../../server/api-support.js';
import { form, said, startBank } from './bank-server.js';

const by = 'approver';
/** What the older server's tool did, by label. */
const moves = new Map<string, string[]>();
/** The statuses that the server gives in place of its next answers about a task. */
const faults = new Map<string, number[]>();
let harness: Harness;
let bank: Awaited<ReturnType<typeof startBank>>;
let oldUrl: string;

/** The official 1.x server, with sessions. */
function startOldBank() {
  const transports = new Map();
  return startHost(async (request, response) => {
    const known = transports.get(request.headers['mcp-session-id']);
    if (known !== undefined) return known.handleRequest(request, response);
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void transports.set(id, transport),
    });
    const server = new McpServer({ name: 'bank', version: '1' });
    server.registerTool('move', { inputSchema: { label: z.string() } }, async ({ label }, { signal }) => {
      const log = [...(moves.get(label) ?? []), 'begun'];
      moves.set(label, log);
      signal.addEventListener('abort', () => log.push('cancelled'));
      return said(JSON.stringify([await server.server.elicitInput(form), 'kept']));
    });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
}

const configOf = (own: Harness) => ({
  agents: Object.entries({ new: { url: bank.url }, old: { url: oldUrl }, hasty: { url: bank.url, timeout: '5s' } }).map(
    ([name, server]) => own.agent({ name, mcpServers: { bank: server }, policy: Action.execute }),
  ),
});

beforeAll(async () => {
  [harness, bank, oldUrl] = await Promise.all([createHarness(), startBank(), startOldBank()]);
  bank.intercept = ({ headers }) => {
    const status = faults.get(headers.get('mcp-name'))?.shift();
    return status === undefined ? undefined : new Response('Not now.', { status });
  };
  await Promise.all([harness.worker(configOf(harness)), harness.worker(configOf(harness))]);
});

/** Gives each answer to the next question, and returns the questions. */
async function answerAll(own: Harness, turn, ...answers: string[]) {
  const questions = [];
  for (const text of answers) {
    const {
      id,
      question,
      attempts: attempt,
    } = await until(async () => {
      const [waiting] = await own.client.waiting({ turnId: turn.id });
      return waiting?.question && waiting.question.text !== questions.at(-1)?.text && waiting;
    }, 'the next question');
    questions.push(question);
    expect((await own.judged(own.client.answer(id, { by, text, attempt }))).outcome).toBe('accepted');
  }
  return questions;
}

const filled = { action: 'accept', content: { account: 'sav', amount: 40 } };

describe.concurrent('an elicitation', () => {
  test.each(['new', 'old'])('of the %s revision is a question for each field', async (agent) => {
    const turn = await harness.start(agent, [calls(call('bank_move', { label: agent }))]);
    expect(await answerAll(harness, turn, 'savings', '400', ' 40 ', '(skip)')).toMatchObject([
      { text: 'The MCP server "bank" asks: Where should it go?\n\naccount', options: ['Savings', 'Current'] },
      { text: expect.stringMatching(/amount$/) },
      { text: expect.stringContaining('must be <= 100') },
      { options: ['Yes', 'No', '(skip)'] },
    ]);
    await turn.result();
    expect(JSON.parse(turn.results()[0].text)).toEqual([filled, 'kept']);
    if (agent === 'old') expect(moves.get(agent)).toEqual(['begun']);
  });

  test('that is rejected cancels the request that an older server keeps open', async () => {
    const turn = await harness.start('old', [calls(call('bank_move', { label: 'rejected' }))]);
    const [{ id }] = await harness.waiting(turn, 'awaiting-answer');
    await harness.client.reject(id, { by });
    await eventually(() => moves.get('rejected')).toEqual(['begun', 'cancelled']);
    await turn.result();
    expect(turn.errors()).toMatchObject([{ code: 'rejected' }]);
  });

  test('outlives its worker, but an older server is not sent the call again', async () => {
    const own = await createHarness();
    const worker = await own.worker(configOf(own));
    const turns = await Promise.all(
      ['new', 'old'].map((agent) => own.start(agent, [calls(call('bank_move', { label: 'restarted' }))])),
    );
    await Promise.all(turns.map((turn) => own.waiting(turn, 'awaiting-answer')));
    await worker.stop();
    await own.worker(configOf(own));
    await Promise.all([answerAll(own, turns[0], 'Savings', '40', '(skip)'), answerAll(own, turns[1], 'Savings')]);
    await turns[0].result();
    expect(JSON.parse(turns[0].results()[0].text)).toEqual([filled, 'kept']);
    await own.waiting(turns[1], 'in-doubt');
    expect(moves.get('restarted').filter((move) => move === 'begun')).toHaveLength(1);
  });
});

describe.concurrent('a task', () => {
  async function start(label: string, agent = 'new') {
    const turn = await harness.start(agent, [calls(call('bank_wire', { label }))]);
    const task = await bank.task(label);
    const polls = () => bank.polls.filter((id) => id === task.taskId).length;
    await until(polls, 'the first poll');
    return { turn, task, polls };
  }

  test('is followed past its timeout, through an outage and a question, and is started once', async () => {
    const { turn, task, polls } = await start('long', 'hasty');
    // Polls are at least a tenth of a second apart.
    await until(() => polls() > 51, 'the timeout to pass');
    faults.set(task.taskId, [503]);
    const input = task.requireInput({ to: inputRequired.elicit(form) });
    await answerAll(harness, turn, 'Savings', '40', '(skip)');
    await task.complete(said(JSON.stringify((await input).to)));
    await turn.result();
    expect(JSON.parse(turn.results()[0].text)).toEqual(filled);
    expect(bank.tasksOf('long')).toHaveLength(1);
  });

  test('that fails gives the model its error', async () => {
    const { turn, task } = await start('failing');
    await task.fail({ code: -32603, message: 'No funds' });
    await turn.result();
    expect(turn.errors()).toMatchObject([
      { code: 'tool_failed', ran: true, error: expect.stringContaining('No funds') },
    ]);
  });

  test('is cancelled at the server with its turn', async () => {
    const { turn, task } = await start('cancelled');
    await turn.cancel();
    await turn.result();
    expect(task.signal.aborted).toBe(true);
    expect(await turn.calls()).toMatchObject([{ status: 'cancelled' }]);
  });

  test.each(['rejected', 'cancelled'])(
    'is cancelled at the server when it is %s while its question waits',
    async (end) => {
      const { turn, task } = await start(`asking, then ${end}`);
      task.requireInput({ to: inputRequired.elicit(form) }).catch(() => undefined);
      const [{ id }] = await harness.waiting(turn, 'awaiting-answer');
      await (end === 'rejected' ? harness.client.reject(id, { by }) : turn.cancel());
      await turn.result();
      await until(() => task.signal.aborted, 'the cancellation');
      expect(await turn.calls()).toMatchObject([{ status: end }]);
    },
  );

  test('that cannot be followed is in doubt, and begins anew if it did not happen', async () => {
    const { turn, task } = await start('lost', 'hasty');
    faults.set(task.taskId, Array(100).fill(403));
    const [{ id, reason }] = await harness.waiting(turn, 'in-doubt');
    expect(reason).toContain(task.taskId);
    await harness.client.resolve(id, { by, happened: false });
    await eventually(() => bank.tasksOf('lost').length).toBe(2);
    await turn.cancel();
  });
});
