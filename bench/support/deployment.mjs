import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'countersign/client';
import { nodeFor, startChild, startModel } from './children.mjs';
import { timeTurns } from './contender.mjs';
import { inLanes } from './lanes.mjs';
import { readerContender } from './reader.mjs';
import { progress } from './report.mjs';
import { onCleanup, until } from './servers.mjs';
import { answerFor, messageFor, usualTurn } from './task.mjs';

const batchSize = 200;

/** A database, a worker in another process, and a client in this one. */
export async function deploy(servers, name, workerEnv, node) {
  const { env, sql } = await servers.createEnvironment(name);
  const worker = await startChild('support/worker.mjs', {
    env: { ...env, ...workerEnv, PGAPPNAME: 'worker' },
    ...node,
  });
  const client = await connect({ env });
  onCleanup(() => client.close());
  return {
    env,
    sql,
    worker,
    client,
    timeTurns: async (batch) => (await timeTurns(readerContender(client), { ...usualTurn, ...batch })).milliseconds,
    /** Starts a turn with one mutating call, for the agent `approved` or `deferred`. */
    park(agent, data) {
      const id = randomUUID();
      return client.start({ agent, turnId: id, data, message: messageFor({ ...usualTurn, id, steps: 1 }) });
    },
  };
}

/** A deployment and the floor, on the same servers and the same Node. */
export async function deployWithFloor(servers, options) {
  const [model, { env }] = await Promise.all([startModel(), servers.createEnvironment('floor')]);
  const [deployment, floor] = await Promise.all([
    deploy(servers, 'countersign', model.env, nodeFor('countersign', options)),
    startChild('contenders/floor.mjs', { env, ...nodeFor('floor', options) }),
  ]);
  return { deployment, floor };
}

/** In batches, so that the client does not run minutes ahead of the worker. */
export async function parkMany({ park, sql }, total, { agent, status, data }) {
  const turns = [];
  const reach = (wanted) =>
    until(async () => {
      const [row] = await sql('select count(*)::integer from countersign.calls where status = $1', [status]);
      return row.count >= wanted || (data && Date.now() > Date.parse(data.at)) || sleep(150);
    }, `${wanted} calls to be ${status}`);
  while (turns.length < total) {
    turns.push(...(await inLanes(Math.min(batchSize, total - turns.length), 8, () => park(agent, data))));
    await reach(turns.length - batchSize / 2);
    if (turns.length % 1000 === 0)
      progress(`${turns.length.toLocaleString('en')} turns started for the agent "${agent}"`);
  }
  await reach(total);
  return turns;
}

export async function expectAnswer(turn) {
  const { text, error } = await turn.result();
  if (text !== answerFor(turn.id)) throw new Error(`The turn did not do its work. It answered: ${error ?? text}`);
}

/** Times the usual turn on each deployment in turn, and returns the samples of each. */
export async function takeTurns(deployments, rounds) {
  const samples = deployments.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, { timeTurns }] of deployments.entries()) samples[index].push(await timeTurns());
  }
  return samples;
}
