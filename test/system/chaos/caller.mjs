// A service to be killed, which runs the tool `outside` itself. Each line of its input is the input of a call.
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { CallError, governTool } from 'countersign/client';
import { ApiClient } from 'countersign/fetch';
import { writeEntry } from './journal.mjs';
import { resultOf } from './kinds.mjs';

const { journal, url, token } = JSON.parse(process.env.CHAOS_OPTIONS);
const options = { agent: 'waiting', tool: 'outside', key: ({ label }) => label };

const governed = governTool(new ApiClient({ url, token }), options, async (input, { call }) => {
  const { label, takes } = input;
  const run = randomUUID();
  const write = (type) => writeEntry(journal, { type, run, kind: 'outside', label, key: call.id, input });
  write('start');
  await sleep(takes / 2);
  write('effect');
  await sleep(takes / 2);
  write('end');
  return `${call.editedBy === undefined ? '' : 'edited: '}${resultOf(label)}`;
});

async function answer(input) {
  try {
    return { type: 'text', text: await governed(input) };
  } catch (error) {
    if (error instanceof CallError) return { type: 'error', code: error.code, ran: error.ran, error: error.message };
    // The call could not be submitted. Its key makes it safe to try again.
    if (error.status !== undefined && error.status < 500) throw error;
    return sleep(250).then(() => answer(input));
  }
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const input = JSON.parse(line);
  writeEntry(journal, { type: 'answered', label: input.label, result: await answer(input) });
});
console.log('ready');
