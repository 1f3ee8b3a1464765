// The scripted model, over Chat Completions. It parses only a turn's last request, so that its own cost stays out of
// the figures, and gives the answer only if that request holds every page, whole and in order.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './serve.mjs';
import { answerFor, findTask, readPage, readTool } from './task.mjs';

const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
const arrivals = new Map();

const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => respond(Buffer.concat(chunks), response));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
serve({ url: () => `http://127.0.0.1:${server.address().port}/v1`, arrivals: (id) => arrivals.get(id) });

async function respond(body, response) {
  const task = findTask(body);
  if (!arrivals.has(task.id)) arrivals.set(task.id, []);
  const step = arrivals.get(task.id).push(performance.now());
  const message = step <= task.steps ? callFor(step, task) : { role: 'assistant', content: conclude(body, task) };
  const choice = { index: 0, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' };
  const reply = { id: `${task.id}-${step}`, created: 1, model: 'bench', usage };
  if (task.delayMs > 0) await sleep(task.delayMs);
  if (body.includes('"stream":true')) {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ ...reply, choices: [{ ...choice, delta: message }] })}\n\ndata: [DONE]\n\n`);
  } else {
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ ...reply, choices: [{ ...choice, message }] }));
  }
}

function callFor(page, { bytes }) {
  const call = { name: readTool.name, arguments: JSON.stringify({ page, bytes }) };
  return {
    role: 'assistant',
    content: null,
    tool_calls: [{ index: 0, id: `call_${page}`, type: 'function', function: call }],
  };
}

function conclude(body, { id, steps, bytes }) {
  const results = JSON.parse(body).messages.filter(({ role }) => role === 'tool');
  const right = results.filter(({ content }, index) => content === readPage({ page: index + 1, bytes }));
  if (results.length === steps && right.length === steps) return answerFor(id);
  return `The model got ${results.length} results for ${steps} calls, and ${right.length} were right.`;
}
