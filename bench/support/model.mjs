// The scripted model, over Chat Completions. It parses only a turn's last request, so that its own cost stays out of
// the figures, and gives the answer only if that request holds every page, whole and in order.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from './serve.mjs';
import { answerFor, callFor, findTask, readPage } from './task.mjs';

const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
const arrivals = new Map();

const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => respond(Buffer.concat(chunks), response));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
serve({ url: () => `http://127.0.0.1:${server.address().port}/v1`, arrivals: (id) => arrivals.get(id) });

async function respond(body, response) {
  if (!body.includes('"stream":true')) return response.writeHead(400).end('Every contender must ask for a stream.');
  const task = findTask(body);
  if (!arrivals.has(task.id)) arrivals.set(task.id, []);
  const step = arrivals.get(task.id).push(performance.now());
  const isCall = step <= task.steps;
  const delta = isCall
    ? { content: null, tool_calls: [{ index: 0, id: `call_${step}`, type: 'function', function: callFor(step, task) }] }
    : { content: conclude(body, task) };
  const choice = { index: 0, delta: { role: 'assistant', ...delta }, finish_reason: isCall ? 'tool_calls' : 'stop' };
  const chunk = { id: `${task.id}-${step}`, created: 1, model: 'bench', usage, choices: [choice] };
  if (task.delayMs > 0) await sleep(task.delayMs);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}

function conclude(body, { id, steps, bytes }) {
  const results = JSON.parse(body).messages.filter(({ role }) => role === 'tool');
  const right = results.filter(({ content }, index) => content === readPage({ page: index + 1, bytes }));
  if (results.length === steps && right.length === steps) return answerFor(id);
  return `The model got ${results.length} results for ${steps} calls, and ${right.length} were right.`;
}
