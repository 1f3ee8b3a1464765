// An ACP agent with no model. A prompt is a list of steps in JSON, and its reply is what came of each.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { agent, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';

const sessionId = 'only';
let capabilities;
let terminalId;
let content;

async function take(step, client) {
  if (step.update) return client.notify('session/update', { sessionId, update: step.update });
  if (step.exit) return process.exit(step.exit);
  if (step.capabilities) return capabilities;
  if (step.shell) return spawnSync('bash', ['-c', `exec 2>&1; ${step.shell}`], { encoding: 'utf8' }).stdout;
  if (step.untilFile) {
    while (!existsSync(step.untilFile)) await sleep(20);
    return;
  }
  const written = step.replace && { content: content.replace(...step.replace) };
  const asking = client.request(step.method, { sessionId, terminalId, ...step.params, ...written });
  if (step.leave) return void asking.catch(() => {});
  const answer = await asking;
  terminalId = answer?.terminalId ?? terminalId;
  content = answer?.content ?? content;
  return step.quietly ? {} : answer;
}

agent({ name: 'scripted' })
  .onRequest('initialize', ({ params }) => {
    capabilities = params.clientCapabilities;
    return { protocolVersion: PROTOCOL_VERSION };
  })
  .onRequest('session/new', () => ({ sessionId }))
  .onRequest('session/prompt', async ({ params, client }) => {
    const outcomes = [];
    for (const step of JSON.parse(params.prompt[0].text))
      outcomes.push(await take(step, client).catch(({ code, message }) => ({ code, error: message })));
    const reply = { type: 'text', text: `OUTCOMES ${JSON.stringify(outcomes)}` };
    await take({ update: { sessionUpdate: 'agent_message_chunk', content: reply } }, client);
    return { stopReason: 'end_turn' };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
