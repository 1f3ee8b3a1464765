// From an approval to the start of its tool, beside a signal to a bare workflow until the start of an activity.
import { setTimeout as sleep } from 'node:timers/promises';
import { deployWithFloor, expectAnswer } from '../support/deployment.mjs';
import { now } from '../support/serve.mjs';
import { until } from '../support/servers.mjs';

const warmUpRounds = 5;
/** Lets a workflow finish its last task, so that the signal finds it waiting. */
const settleMs = 50;

export async function measureSignal({ servers, options, save }) {
  const { deployment, floor } = await deployWithFloor(servers, options);
  const [bare, approved] = [[], []];
  for (let round = 0; round < warmUpRounds + 10 * options.rounds; round++) {
    bare.push(await floor.ask('timeSignal', settleMs));
    approved.push(await timeApproval(deployment));
  }
  const samples = { countersign: approved.slice(warmUpRounds), floor: bare.slice(warmUpRounds) };
  await save('signal', { title: 'From an approval to the start of its tool', samples });
}

async function timeApproval({ park, client, worker }) {
  const turn = await park('approved');
  const { id, inputHash } = await until(async () => (await client.waiting({ turnId: turn.id }))[0], 'a waiting call');
  await sleep(settleMs);
  const sentAt = now();
  await client.approve(id, { by: 'bench', inputHash });
  await expectAnswer(turn);
  const [[{ at }]] = await worker.ask('starts', [turn.id]);
  return at - sentAt;
}
