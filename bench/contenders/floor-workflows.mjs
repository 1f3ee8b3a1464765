import { condition, defineSignal, proxyActivities, setHandler, sleep } from '@temporalio/workflow';

const { askModel, runTool, mark } = proxyActivities({ startToCloseTimeout: '1 minute' });

function listen() {
  let isSignalled = false;
  setHandler(defineSignal('go'), () => {
    isSignalled = true;
  });
  return () => condition(() => isSignalled);
}

export async function turn(id, message) {
  const signal = listen();
  for (;;) {
    const { call, text, needsApproval } = await askModel(id, message);
    if (call === undefined) return text;
    if (needsApproval) await signal();
    await runTool(id, call);
  }
}

export async function signalled() {
  await listen()();
  return mark();
}

export async function deferred(dueAt) {
  await sleep(Math.max(1, dueAt - Date.now()));
  return mark();
}
