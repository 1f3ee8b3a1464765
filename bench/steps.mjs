// Countersign's own cost for a step early and late in one long turn, apart from the cost of sending the growing prompt.
// Usage: node bench/steps.mjs [early step = 200] [late step = 2000]
// It uses the servers that are configured, and otherwise an embedded stack in a temporary folder.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineAgent, defineConfig, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { requestReply } from '../dist/models/request-reply.js';
import { openStack } from '../dist/stack/embedded.js';

const [early = 200, late = 2000] = process.argv.slice(2).map(Number);
if (!(Number.isInteger(early) && Number.isInteger(late) && early >= 4 && late > early)) {
  throw new Error('Give two whole numbers of steps, the first at least 4 and the second larger.');
}
const samples = Math.min(100, Math.floor(early / 2));
const output = 'x'.repeat(400);
const description = { name: 'read', description: 'Read', inputSchema: { type: 'object' } };

const { server, model, arrivals } = await startModel();
const cwd = await mkdtemp(join(tmpdir(), 'countersign-bench-'));
const stack = await openStack({ cwd });
try {
  await runTurn({ cwd, taskQueue: `bench-steps-${process.pid}` });
  const rows = [await measure(early), await measure(late)];
  console.log(`Medians of the ${samples} steps up to each mark, with one call a step, in milliseconds`);
  console.log('| Step | Whole step | The request alone | Countersign |\n| --- | --- | --- | --- |');
  for (const { step, whole, request } of rows) {
    console.log(`| ${step} | ${whole.toFixed(1)} | ${request.toFixed(1)} | ${(whole - request).toFixed(1)} |`);
  }
  const [first, second] = rows.map(({ whole, request }) => whole - request);
  console.log(`Countersign's cost at step ${late} is ${(second / first).toFixed(2)} times that at step ${early}.`);
} finally {
  server.close();
  server.closeAllConnections();
  await stack.close();
  await rm(cwd, { recursive: true, force: true });
}

/** A model that drains each request without parsing it, so that its own cost stays out of the figures. */
async function startModel() {
  const arrivals = [];
  const server = createServer(async (request, response) => {
    await once(request.resume(), 'end');
    const step = arrivals.push(performance.now());
    const call = { index: 0, id: `call_${step}`, type: 'function', function: { name: 'read', arguments: '{}' } };
    const choice =
      step === late + 1
        ? { delta: { content: 'Done.' }, finish_reason: 'stop' }
        : { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return { server, arrivals, model: { provider: 'openai-compatible', id: 'bench', baseUrl } };
}

async function runTurn(options) {
  const { inputSchema: input, ...named } = description;
  const tools = [defineTool({ ...named, input, effect: 'read-only', run: () => output })];
  const agents = [defineAgent({ name: 'bench', model, tools, maxSteps: late + 1 })];
  const worker = await createWorker(defineConfig({ agents }), options);
  const client = await connect(options);
  try {
    const result = await (await client.start({ agent: 'bench', message: 'Go.' })).result();
    if (result.status !== 'completed') throw new Error(`The turn ended as ${result.status}: ${result.error}`);
  } finally {
    await Promise.all([client.close(), worker.stop()]);
  }
}

/** A step of the turn, beside the same prompt sent through the same provider code with no Temporal and no Postgres. */
async function measure(step) {
  const gaps = Array.from({ length: samples }, (_, index) => arrivals[step - index] - arrivals[step - index - 1]);
  const messages = [{ role: 'user', parts: [{ type: 'text', text: 'Go.' }] }];
  for (let number = 1; number <= step - samples / 2; number++) {
    const callId = `call_${number}`;
    messages.push(
      { role: 'assistant', parts: [{ type: 'call', callId, modelCallId: callId, name: 'read', input: {} }] },
      { role: 'tool', callId, result: { type: 'text', text: output } },
    );
  }
  const requests = [];
  for (let sample = 0; sample < samples; sample++) {
    const start = performance.now();
    await requestReply({
      model,
      instructions: '',
      messages,
      tools: [description],
      signal: new AbortController().signal,
    });
    requests.push(performance.now() - start);
  }
  return { step, whole: median(gaps), request: median(requests) };
}

function median(values) {
  return values.toSorted((first, second) => first - second)[Math.floor(values.length / 2)];
}
