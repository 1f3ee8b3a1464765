// Calls that run in their callers, while callers are killed, and workers, servers and deploys come and go.
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Action, defineTool } from 'countersign';
import { createServer } from 'countersign/server';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { createHarness } from '../../support/harness.js';
import { eventually, onCleanup, startProcess, temporaryFolder, until } from '../../support/index.js';

const script = fileURLToPath(new URL('dying-caller.mjs', import.meta.url));

async function createShop() {
  const harness = await createHarness();
  const { client } = harness;
  const journal = join(await temporaryFolder(), 'journal');
  const input = z.object({ order: z.string(), amount: z.number() });
  const policy = (call) => (call.input.amount >= 100 ? Action.requireApproval() : Action.execute());
  const deploy = (place: object = { runsIn: 'caller' }) => {
    const tools = [defineTool({ name: 'pay', description: 'Pays', input, ...place })];
    return harness.worker({ redact: [/card-\d{4}/], agents: [harness.agent({ name: 'till', tools, policy })] });
  };
  const worker = await deploy();
  async function serve(port = 0) {
    const listening = await createServer({ client }).listen({ port });
    onCleanup(() => listening.close());
    return listening;
  }
  const server = await serve();
  const { secret } = await client.tokens.create({ name: 'bot', scopes: ['call'] });
  return {
    ...harness,
    ...{ worker, deploy, server, serve },
    paid: async () => (await readFile(journal, 'utf8')).trim().split('\n'),
    spawn(order: string, amount = 1) {
      const child = startProcess(process.execPath, [script, server.url, secret, journal, order, String(amount)]);
      return Object.assign(child, {
        says: async (word: string) => (await child.waitForOutput(RegExp(`${word} (.+)\n`)))[1],
      });
    },
  };
}

test.concurrent('a caller that is killed, while it waits and then while it runs, pays once', async () => {
  const { client, spawn, paid } = await createShop();
  const waiter = spawn('A', 100);
  const id = await waiter.says('awaiting-approval');
  await waiter.kill();
  await client.approve(id, { by: 'ann' });
  await eventually(() => client.call(id)).toMatchObject({
    status: 'ready',
    expiresAt: expect.any(String),
    attempts: 0,
  });

  const runner = spawn('A', 100);
  expect(await runner.says('running')).toBe(id);
  await runner.kill();
  const heir = spawn('A', 100);
  expect(await heir.says('in-doubt')).toBe(id);
  expect((await client.call(id)).reason).toBe('its caller stopped responding while it ran');
  await client.resolve(id, { by: 'ann', happened: true, result: 'found in the bank' });
  expect(await heir.says('result:')).toBe('found in the bank');
  expect(await paid()).toEqual(['A']);
});

test.concurrent('a caller outlives its worker and its server, and its late result ends the doubt', async () => {
  const { client, spawn, paid, worker, deploy, server, serve } = await createShop();
  const runner = spawn('B');
  const id = await runner.says('running');
  await worker.stop();
  await deploy();
  expect((await client.call(id)).status).toBe('running');
  await server.close();
  await eventually(() => client.call(id)).toMatchObject({ status: 'in-doubt' });
  runner.stdin.write('\n');
  await serve(Number(new URL(server.url).port));
  expect(await runner.says('result:')).toBe(`paid by ${runner.pid}`);
  expect((await runner.exited).code).toBe(0);
  expect(await spawn('B').says('result:')).toBe(`paid by ${runner.pid}`);
  expect(await paid()).toEqual(['B']);
});

test.concurrent('a deploy that gives the tool a run, or takes it away, makes a waiting call stale', async () => {
  const shop = await createShop();
  const { client } = shop;
  const ran: unknown[] = [];
  let { worker } = shop;
  for (const place of [{ run: (input) => ran.push(input) }, { runsIn: 'caller' }]) {
    const turn = await client.submit({ agent: 'till', tool: 'pay', input: { order: randomUUID(), amount: 100 } });
    const [{ id }] = await shop.waiting(turn, 'awaiting-approval');
    await worker.stop();
    worker = await shop.deploy(place);
    await client.approve(id, { by: 'ann' });
    const result = { code: 'stale', ran: false, error: expect.stringContaining('its tool moved to') };
    expect((await turn.result()).call).toMatchObject({ attempts: 0, result });
  }
  expect(ran).toEqual([]);
});

test.concurrent('a report that no worker has masked is shown to nobody, and then is nowhere', async () => {
  const { client, sql, worker, deploy, server } = await createShop();
  const { secret } = await client.tokens.create({ name: 'root', scopes: ['read', 'decide', 'admin'] });
  const claimId = randomUUID();
  const begin = async (order: string) => {
    const { id } = await client.submit({ agent: 'till', tool: 'pay', input: { order, amount: 1 } });
    await until(async () => (await client.claims.claim(id, { claimId, wait: 1 })).state === 'run', 'the claim');
    return id;
  };
  const [returned, threw, cancelled] = await Promise.all(['C', 'D', 'E'].map(begin));
  await worker.stop();
  await client.turn(cancelled).cancel();
  for (const id of [returned, threw, cancelled]) {
    const outcome = id === threw ? { type: 'threw', message: 'card-1234' } : { type: 'returned', value: 'card-1234' };
    const answer = await client.claims.report(id, { claimId, outcome, wait: 0 });
    const { conversationId, call } = await client.turn(id).describe();
    const paths = [`turns/${id}`, `turns/${id}/calls`, `calls/${call.id}`, `conversations/${conversationId}`];
    const shown = [...paths, 'turns', 'audit', 'search?text=card'].map(async (path) => {
      const response = await fetch(`${server.url}/v1/${path}`, { headers: { authorization: `Bearer ${secret}` } });
      expect([path, response.status]).toEqual([path, 200]);
      return response.text();
    });
    expect(answer.state).toBe('wait');
    expect(JSON.stringify([answer, await client.output(call.id), await Promise.all(shown)])).not.toContain('card-1234');
  }

  const tables = await sql("select tablename as name from pg_tables where schemaname = 'countersign'");
  const findHolders = async () => {
    const holders = [];
    for (const { name } of tables) {
      const rows = await sql(`select 1 from countersign.${name} as held where held::text like '%card-1234%'`);
      holders.push(...rows.map(() => name));
    }
    return holders;
  };
  expect(await findHolders()).toEqual(['calls', 'calls', 'calls']);
  await deploy();
  await eventually(findHolders).toEqual([]);
  for (const id of [returned, threw, cancelled])
    expect(JSON.stringify((await client.turn(id).describe()).call.result)).toContain('[redacted]');
});
