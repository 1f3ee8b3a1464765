// The turn that every contender runs: the model reads one page a step, and then answers.
import { createHash } from 'node:crypto';

export const usualTurn = { steps: 10, bytes: 1024 };
export const maxSteps = 10_000;
export const readTool = { name: 'read', description: 'Read one page of the report' };

export const messageFor = ({ id, steps, bytes, delayMs = 0 }) => `<task ${id} ${steps} ${bytes} ${delayMs}>`;
export const answerFor = (id) => `Read all of ${id}.`;

export function findTask(body) {
  const start = body.indexOf('<task ');
  const [id, ...numbers] = body.toString('utf8', start + '<task '.length, body.indexOf('>', start)).split(' ');
  const [steps, bytes, delayMs] = numbers.map(Number);
  return { id, steps, bytes, delayMs };
}

/** Each page differs, and does not compress to nothing. */
export function readPage({ page, bytes }) {
  return createHash('shake128', { outputLength: Math.ceil(bytes / 2) })
    .update(String(page))
    .digest('hex');
}
