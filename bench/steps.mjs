// Countersign's own cost for a step early and late in one long turn, apart from the cost of sending the growing prompt.
import { requestReply } from '../dist/models/request-reply.js';
import { startChild, startModel } from './support/children.mjs';
import { readOptions } from './support/options.mjs';
import { modelAt } from './support/reader.mjs';
import { figure, median, printTable } from './support/report.mjs';
import { runCleanups, startServers } from './support/servers.mjs';
import { maxSteps, messageFor, readPage, readTool } from './support/task.mjs';

const { early, late } = readOptions({ early: 200, late: 2000 });
if (early < 4 || late <= early || late >= maxSteps) {
  throw new Error(`--early must be at least 4, and --late must lie between that and ${maxSteps}.`);
}
const samples = Math.min(100, Math.floor(early / 2));
const bytes = 400;

try {
  const [servers, model] = await Promise.all([startServers(), startModel()]);
  const { env } = await servers.createEnvironment('steps');
  const countersign = await startChild('contenders/countersign.mjs', { env: { ...env, ...model.env } });
  const { id } = await countersign.ask('time', { steps: late, bytes });
  const arrivals = await model.ask('arrivals', id);
  const rows = [];
  for (const step of [early, late]) {
    const gaps = Array.from({ length: samples }, (_, index) => arrivals[step - index] - arrivals[step - index - 1]);
    const [whole, request] = [median(gaps), await timeRequest(model.env.BENCH_MODEL_URL, step - samples / 2)];
    rows.push([step, ...[whole, request, whole - request].map(figure)]);
  }
  console.log(`${servers.machine}, Node ${process.version}. Medians of the ${samples} steps up to each mark.`);
  printTable(['Step', 'Whole step, ms', 'The request alone, ms', 'The rest, ms'], rows);
} finally {
  await runCleanups();
}

/** The same prompt, sent through the same provider code with no Temporal and no Postgres. */
async function timeRequest(modelUrl, steps) {
  const text = messageFor({ id: 'alone', steps: maxSteps, bytes });
  const messages = [{ role: 'user', parts: [{ type: 'text', text }] }];
  for (let page = 1; page <= steps; page++) {
    const [callId, input] = [`call_${page}`, { page, bytes }];
    messages.push(
      { role: 'assistant', parts: [{ type: 'call', callId, modelCallId: callId, name: readTool.name, input }] },
      { role: 'tool', callId, result: { type: 'text', text: readPage(input) } },
    );
  }
  const tools = [{ ...readTool, inputSchema: { type: 'object' } }];
  const request = { model: modelAt(modelUrl), instructions: '', messages, tools };
  const times = [];
  while (times.length < samples) {
    const start = performance.now();
    await requestReply({ ...request, signal: new AbortController().signal });
    times.push(performance.now() - start);
  }
  return median(times);
}
