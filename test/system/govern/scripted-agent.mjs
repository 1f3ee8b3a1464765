// An ACP agent with no model. A prompt is a list of steps in JSON, and its reply is what came of each.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { agent, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';

const sessionId = 'only';
let capabilities;
let terminalId;
let content;
let retold;
let tunnel;

async function take(step, client) {
  if (step.update) return client.notify('session/update', { sessionId, update: step.update });
  if (step.exit) return process.exit(step.exit);
  if (step.capabilities) return capabilities;
  if (step.shell) return spawnSync('bash', ['-c', `exec 2>&1; ${step.shell}`], { encoding: 'utf8' }).stdout;
  if (step.retold) return retold.replaceAll('OUTCOMES', '');
  if (step.connect) {
    tunnel = connect(new URL(process.env.HTTP_PROXY).port, '127.0.0.1');
    tunnel.write(`CONNECT ${step.connect} HTTP/1.1\r\n\r\n`);
    return String(await once(tunnel, 'data'));
  }
  if (step.sendFile) {
    tunnel.write(readFileSync(step.sendFile));
    return String(await once(tunnel, 'data'));
  }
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
    retold = params.prompt.at(-2)?.text;
    for (const step of JSON.parse(params.prompt.at(-1).text))
      outcomes.push(await take(step, client).catch(({ code, message }) => ({ code, error: message })));
    const reply = { type: 'text', text: `OUTCOMES ${JSON.stringify(outcomes)}` };
    await take({ update: { sessionUpdate: 'agent_message_chunk', content: reply } }, client);
    return { stopReason: 'end_turn' };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
