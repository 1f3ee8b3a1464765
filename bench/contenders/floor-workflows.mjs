import { condition, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';

const { askModel, runTool, mark } = proxyActivities({ startToCloseTimeout: '1 minute' });

export async function turn(id, message) {
  for (;;) {
    const { call, text } = await askModel(id, message);
    if (call === undefined) return text;
    await runTool(id, call);
  }
}

export async function signalled() {
  let isSignalled = false;
  setHandler(defineSignal('go'), () => {
    isSignalled = true;
  });
  await condition(() => isSignalled);
  return mark();
}
