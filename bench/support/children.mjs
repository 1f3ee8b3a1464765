import { fork } from 'node:child_process';
import { once } from 'node:events';
import { onCleanup, reapIfAbandoned } from './servers.mjs';

const maxExitMs = 10_000;

/**
 * Starts a script of `bench/` that calls `serve`, and resolves once it has. `ask` calls one of the functions that it
 * serves.
 */
export async function startChild(script, { env, ...options } = {}) {
  const child = fork(new URL(script, new URL('..', import.meta.url)), {
    ...options,
    env: { ...process.env, ...env },
    stdio: ['ignore', 2, 2, 'ipc'],
    detached: true,
  });
  const release = reapIfAbandoned({ pid: child.pid });
  const exited = once(child, 'exit').finally(release);
  const died = exited.then(([code, signal]) => Promise.reject(new Error(`${script} ended with ${signal ?? code}.`)));
  const stop = async () => {
    if (child.connected) child.disconnect();
    const timer = setTimeout(() => child.kill('SIGKILL'), maxExitMs);
    await exited;
    clearTimeout(timer);
  };
  onCleanup(stop);
  await Promise.race([once(child, 'message'), died]);

  const answers = new Map();
  let asked = 0;
  child.on('message', ({ id, ...answer }) => answers.get(id)(answer));
  async function ask(name, argument) {
    const id = asked++;
    const answer = new Promise((resolve) => answers.set(id, resolve));
    child.send({ id, name, argument });
    const { value, error } = await Promise.race([answer, died]).finally(() => answers.delete(id));
    if (error !== undefined) throw new Error(error);
    return value;
  }
  return { pid: child.pid, ask, stop };
}

/** How a contender's process is started: on the chosen Node, and with a profiler if `--profile` names a folder. */
export function nodeFor(name, { node, profile }) {
  return { execPath: node, execArgv: profile ? ['--cpu-prof', `--cpu-prof-dir=${profile}/${name}`] : [] };
}

export async function startModel() {
  const model = await startChild('support/model.mjs');
  return { ...model, env: { BENCH_MODEL_URL: await model.ask('url') } };
}
