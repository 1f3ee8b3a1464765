import { Client, Connection } from '@temporalio/client';
import { Action, defineConfig, defineTool } from 'countersign';
import { connect } from 'countersign/client';
import { createWorker } from 'countersign/worker';
import { z } from 'zod';
import { approved, sendPage, serveContender, settings } from '../support/contender.mjs';
import { defineReader, input, readerContender } from '../support/reader.mjs';
import { readPage, sendTool, writeTool } from '../support/task.mjs';

const agent = defineReader({
  inlineReads: 'BENCH_INLINE_READS' in process.env,
  moreTools: [
    defineTool({ ...writeTool, input, run: readPage }),
    defineTool({ ...sendTool, input: input.extend({ turn: z.string() }), run: sendPage }),
  ],
  policy: ({ tool }) => (tool === sendTool.name ? Action.requireApproval() : Action.execute()),
});
await createWorker(defineConfig({ agents: [agent] }));
const client = await connect();
const temporal = new Client({ connection: await Connection.connect({ address: settings.address }) });

serveContender({
  ...readerContender(client),
  async runTurn(turnId, message, needsApproval) {
    const turn = await client.start({ agent: agent.name, turnId, message });
    // The result is in Postgres a little before the workflow closes, and the others on Temporal wait for that too.
    const closed = temporal.workflow.getHandle(turnId).result();
    const [result] = await Promise.all([turn.result(), closed, needsApproval && approve(turn)]);
    return result.error ?? result.text;
  },
});

async function approve(turn) {
  for await (const { type, callId } of turn.events()) {
    if (type !== 'call.awaiting-approval') continue;
    approved.add(turn.id);
    return client.approve(callId, { by: 'bench' });
  }
}
