import { randomUUID } from 'node:crypto';
import { connect } from 'countersign/client';
import { startChild } from './children.mjs';
import { timeTurns } from './contender.mjs';
import { readerContender } from './reader.mjs';
import { onCleanup } from './servers.mjs';
import { answerFor, messageFor, usualTurn } from './task.mjs';

/** A database, a worker in another process, and a client in this one. */
export async function deploy(servers, name, workerEnv) {
  const { env, sql } = await servers.createEnvironment(name);
  const worker = await startChild('support/worker.mjs', { env: { ...env, ...workerEnv, PGAPPNAME: 'worker' } });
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
