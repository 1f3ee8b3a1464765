import { randomUUID } from 'node:crypto';
import { Action, defineAgenticTool, defineTool, policyFor, quota } from 'countersign';
import { z } from 'zod';
import { until } from '../../support/index.js';
import { createApi } from '../server/api-support.js';

/** What the tests change while calls wait. */
interface World {
  frozen: Set<string>;
  versions: Map<string, string>;
}

const input = z.object({ order: z.string(), amount: z.number().default(5) });
export const inCents = z.object({ order: z.string(), amount: z.number().transform((dollars) => dollars * 100) });
const declared = { description: 'Runs in the caller', input, runsIn: 'caller' } as const;

/** An agent whose tools run in their callers. An amount of 100 or more needs approval. */
export async function createTill() {
  const world: World = { frozen: new Set(), versions: new Map() };
  const tools = [
    defineTool({
      ...declared,
      name: 'pay',
      preview: ({ order }) => ({ fingerprint: world.versions.get(order) ?? '1' }),
    }),
    defineTool({ ...declared, name: 'brief', claimWithin: 1 }),
    defineTool({ ...declared, name: 'slow', timeout: 200 }),
    defineTool({ ...declared, name: 'read', effect: 'read-only', retry: { attempts: 2, delay: 1 } }),
    defineTool({ ...declared, name: 'poke', repeatable: true }),
    defineTool({ ...declared, name: 'capped' }),
    defineTool({ ...declared, name: 'single' }),
    defineTool({ ...declared, name: 'cents', input: inCents }),
    defineAgenticTool({ name: 'plan', description: 'Pays', input, run: (given, { call }) => call('pay', given) }),
  ];
  const policy = [
    ({ input: { order, amount } }) => {
      if (world.frozen.has(order)) return Action.reject('The order is frozen.');
      return amount >= 100 ? Action.requireApproval({ reason: 'A private reason' }) : Action.execute();
    },
    policyFor({ tool: 'capped' }, quota({ name: 'one', max: 1, per: '1d', otherwise: Action.reject('Over.') })),
  ];
  const api = await createApi(
    (harness) => [
      harness.agent({ name: 'till', tools, policy }),
      harness.agent({ name: 'teller', tools, policy, onInDoubt: 'tell-model' }),
    ],
    { redact: [/card-\d{4}/], limits: [{ tool: 'single', concurrency: 1 }] },
  );
  const { client } = api;
  const callOf = async (turnId: string) => (await client.turn(turnId).calls())[0];
  return {
    ...api,
    world,
    http: await api.as({ name: 'bot', scopes: ['call'] }),
    ask: async (tool: string, given: object = {}, agent = 'till') =>
      (await client.claims.ask({ agent, tool, input: { order: randomUUID(), ...given }, key: randomUUID() })).id,
    /** Asks until the answer is not `wait`. */
    claim: (turnId: string, claimId: string = randomUUID()) =>
      until(async () => {
        const answer = await client.claims.claim(turnId, { claimId, wait: 1 });
        return answer.state !== 'wait' && { ...answer, claimId };
      }, 'the claim'),
    reaches: (turnId: string, status: string) =>
      until(async () => {
        const call = await callOf(turnId);
        return call?.status === status && call;
      }, `the call to be ${status}`),
    unclaimed: (turnId: string) =>
      until(async () => {
        const call = await callOf(turnId);
        return call?.status === 'ready' && call.expiresAt !== undefined && call;
      }, 'the offer to lapse'),
  };
}
