// The turn that every contender runs: the model reads one page a step, and then answers.
import { createHash } from 'node:crypto';

export const usualTurn = { steps: 10, bytes: 1024 };
export const maxSteps = 10_000;
export const readTool = { name: 'read', description: 'Read one page of the report' };

/** These two stand for calls that change the world. They do the same work as a read, so only the runtime's cost differs. */
export const writeTool = { name: 'write', description: 'Write one page of the report' };
export const sendTool = { name: 'send', description: 'Send one page of the report, once a person approves' };

/** `calls` is `reads`, `writes`, or `approval`: writes, with one call in the middle that needs approval. */
export function messageFor({ id, calls = 'reads', steps, bytes, delayMs = 0 }) {
  return `<task ${id} ${calls} ${steps} ${bytes} ${delayMs}>`;
}

export const answerFor = (id) => `Read all of ${id}.`;

export function findTask(body) {
  const start = body.indexOf('<task ');
  const [id, calls, ...numbers] = body.toString('utf8', start + '<task '.length, body.indexOf('>', start)).split(' ');
  const [steps, bytes, delayMs] = numbers.map(Number);
  return { id, calls, steps, bytes, delayMs };
}

export function callFor(page, { id, calls, steps, bytes }) {
  const isSent = calls === 'approval' && page === Math.ceil(steps / 2);
  if (isSent) return { name: sendTool.name, arguments: JSON.stringify({ page, bytes, turn: id }) };
  return { name: (calls === 'reads' ? readTool : writeTool).name, arguments: JSON.stringify({ page, bytes }) };
}

/** Each page differs, and does not compress to nothing. */
export function readPage({ page, bytes }) {
  return createHash('shake128', { outputLength: Math.ceil(bytes / 2) })
    .update(String(page))
    .digest('hex');
}
