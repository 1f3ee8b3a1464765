import { randomUUID } from 'node:crypto';
import { Action, defineAgent, defineAgenticTool, defineTool, OutcomeUnknown, toolOutput } from 'countersign';
import type { TokenOptions } from 'countersign/client';
import { z } from 'zod';
import { gate } from '../../../support/harness.js';
import { until } from '../../../support/index.js';
import { connectMcp, type Sdk } from '../../../support/mcp-clients.js';
import { createApi } from '../api-support.js';

/** The agent `desk`, which has no model, behind two servers. A payment of 100 or more needs approval. */
export async function createDesk(addAgents: unknown[] = []) {
  const effects: { tool: string; to: string; amount?: number }[] = [];
  const gates = new Map<string, ReturnType<typeof gate>>();
  const input = z.object({ to: z.string(), amount: z.number().default(1) });
  const tool = (name: string, more = {}) =>
    defineTool({
      name,
      description: `The tool ${name}`,
      input,
      async run(given, { progress }) {
        effects.push({ tool: name, ...given });
        progress('Half way');
        await gates.get(given.to)?.opened;
        if (name === 'shaky') throw new OutcomeUnknown('the line dropped');
        return { paid: given.amount, number: effects.filter(({ to }) => to === given.to).length };
      },
      ...more,
    });
  const fetchFile = defineTool({
    name: 'fetch',
    description: 'Gives back what it is told to',
    input: z.object({ characters: z.number().optional(), types: z.array(z.string()).default([]) }),
    effect: 'read-only',
    run: ({ characters = 1, types }) =>
      toolOutput({
        json: { page: 'x'.repeat(characters) },
        files: types.map((mediaType) => ({ type: 'file', mediaType, data: 'AAAA' })),
      }),
  });
  const both = defineAgenticTool({
    name: 'both',
    description: 'Pays through an internal tool',
    input,
    run: (given, { call }) => call('secret', given),
  });
  const desk = defineAgent({
    name: 'desk',
    tools: [
      tool('pay'),
      tool('shaky'),
      tool('poke', { repeatable: true }),
      tool('peek', { effect: 'read-only' }),
      tool('secret', { internal: true }),
      defineTool({ name: 'local', description: 'Runs in its caller', input, runsIn: 'caller' }),
      fetchFile,
      both,
    ],
    policy({ input: { amount = 0 } }) {
      if (amount === 666) return Action.reject('On the watch list');
      if (amount === 77) return Action.defer(new Date(Date.now() + 3_600_000));
      return amount >= 100 ? Action.requireApproval({ reason: 'Over the fraud threshold' }) : Action.execute();
    },
  });
  const api = await createApi(() => [desk, ...addAgents]);
  const other = await api.serve();

  /** A caller that no other test has, unless it is given a name. */
  async function caller(options: Partial<TokenOptions> & { sdk?: Sdk; agent?: string } = {}) {
    const { sdk = 'SDK 2 in the 2026 revision', agent = 'desk', ...credential } = options;
    const name = credential.name ?? randomUUID();
    const token = await api.token({ scopes: ['call'], ...credential, name });
    const connect = (url: string, query: string, more?: object) =>
      connectMcp(sdk, { url: `${url}/v1/agents/${agent}/mcp${query}`, token }, more);
    const patient = await connect(api.url, '?wait=100');
    const hasty = await connect(other.url, '?wait=0');
    return {
      name,
      token,
      connect,
      client: patient.client,
      /** Waits for the outcome. */
      call: patient.call,
      /** On the other server, which answers at once. */
      ask: hasty.call,
      /** Makes a call, and gives its answer once that has this status. */
      async askUntil(status: string, tool: string, given: object, more?: Record<string, unknown>) {
        const { callId } = await hasty.call(tool, given, more);
        return until(async () => {
          const answer = await hasty.call('wait_for_call', { callId });
          return answer.status === status && answer;
        }, `a call that is ${status}`);
      },
    };
  }

  const waitingFor = (to: string) =>
    until(async () => (await api.client.waiting()).find(({ input }) => input.to === to), `a call to ${to} to wait`);

  return {
    ...api,
    other,
    caller,
    waitingFor,
    effectsOf: (to: string) => effects.filter((effect) => effect.to === to),
    /** Calls to this recipient run until the gate is opened. */
    block: (to: string) => gates.set(to, gate()).get(to)!,
    async approve(to: string, more = {}) {
      const { id, turnId, inputHash } = await waitingFor(to);
      await api.judged(api.client.approve(id, { by: 'dana', inputHash, ...more }));
      return (await api.client.turn(turnId).result()).call!;
    },
  };
}
