// A service that keeps turns going and decides their calls, with the client of whichever package it is copied into.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'countersign/client';

const { folder, name, lanes } = JSON.parse(process.env.SERVICE_OPTIONS);
const write = (entry) => appendFileSync(join(folder, 'journal.jsonl'), `${JSON.stringify(entry)}\n`);
const exists = (file) => existsSync(join(folder, file));
const client = await connect();
let begun = 0;

/** With `decideAfter`, its call waits until a file of that name exists. */
async function runTurn(decideAfter) {
  const number = begun++;
  const label = `${name}-${number}`;
  const verdict = number % 4 === 3 ? 'reject' : 'approve';
  const turn = await client.start({ agent: 'agent', turnId: label, message: label });
  write({ type: 'begun', label });
  for await (const { type, callId } of turn.events()) {
    if (type !== 'call.awaiting-approval') continue;
    write({ type: 'waiting', label });
    while (decideAfter !== undefined && !exists(decideAfter)) await sleep(100);
    write({ type: verdict, label });
    await client[verdict](callId, { by: 'approver' });
  }
  const { status, text } = await turn.result();
  write({ type: 'ended', label, status, text });
}

async function keepBusy() {
  while (!exists('stop')) await runTurn();
}

const parked = ['mixed', 'replaced', 'mixed', 'replaced'].map(runTurn);
await Promise.all([...parked, ...Array.from({ length: lanes }, keepBusy)]);
await client.close();
