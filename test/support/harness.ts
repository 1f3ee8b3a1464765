import { randomUUID } from 'node:crypto';
import { Client, Connection } from '@temporalio/client';
import { type AgentDefinition, type Config, defineAgent, defineConfig, type Tool } from 'countersign';
import { type Call, connect, type StartOptions, type Turn } from 'countersign/client';
import { type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import { createWorker, type Worker } from 'countersign/worker';
import { onCleanup } from './cleanup.js';
import { createEnvironment, type Servers } from './environment.js';
import { query } from './servers.js';
import { until } from './until.js';

export type Script = (ScriptedReply | ((request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>))[];

export const call = (name: string, input: unknown = {}, id?: string) => ({ name, input, id });
export const calls = (...list: { name: string; input?: unknown; arguments?: string; id?: string }[]) => ({
  calls: list,
});

/** A statement that changes the record behind the ledger's back. */
const tampering = /\b(update|delete from|insert into) (countersign\.)?(events|calls|turns|messages)\b/;

export type Harness = Awaited<ReturnType<typeof createHarness>>;

/**
 * A database, a task queue, a client and a scripted model, for a whole test file. Each turn brings its own script:
 * one reply for each step, and then "Done.".
 */
export async function createHarness(servers?: Servers) {
  const environment = await createEnvironment(servers);
  const scripts = new Map<string, { script: Script; requests: ScriptedRequest[] }>();
  const server = await startModelServer({
    keepRequests: false,
    reply(request) {
      const start = request.messages.findLastIndex(({ role }) => role === 'user');
      const key = request.messages[start]?.text.match(/#[0-9a-f-]{36}/g)?.at(-1);
      const entry = scripts.get(key ?? '');
      if (entry === undefined) return 'Unscripted.';
      entry.requests.push(request);
      const reply =
        entry.script[request.messages.slice(start).filter(({ role }) => role === 'assistant').length] ?? 'Done.';
      return typeof reply === 'function' ? reply(request) : reply;
    },
  });
  onCleanup(() => server.close());
  const client = await connect({ env: environment.env });
  onCleanup(() => client.close());
  let isAudited = servers === undefined;
  // Whatever feature a file tests, the log that it leaves must verify. Servers of a file's own may be down by then.
  onCleanup(async () => {
    const report = isAudited ? await client.verifyAudit().catch(ignoreEmptyDatabase) : undefined;
    if (report?.intact === false) throw new Error(`The audit log does not verify: ${JSON.stringify(report)}`);
  });

  /** Registers a script, and gives the message that selects it. */
  function script(replies: Script, text = 'Please help.') {
    const key = `#${randomUUID()}`;
    const requests: ScriptedRequest[] = [];
    scripts.set(key, { script: replies, requests });
    /** The tool results in the model's last request. */
    const results = () => requests.at(-1)?.messages.filter((message) => message.role === 'tool') ?? [];
    return {
      message: `${text} ${key}`,
      requests,
      results,
      errors: () => results().map(({ text, isError }) => (isError ? JSON.parse(text) : undefined)),
    };
  }

  return {
    ...environment,
    client,
    server,
    script,
    sql(text: string, values?: unknown[]) {
      if (tampering.test(text)) isAudited = false;
      return query(environment.databaseUrl, text, values);
    },

    agent: <Tools extends Tool, Data>(
      definition: Omit<AgentDefinition<Tools, Data>, 'model'> & Partial<AgentDefinition<Tools, Data>>,
    ) => defineAgent({ model: server.model(), ...definition }),

    /** A bare Temporal client, as an operator or a service in another language has. */
    async temporal() {
      const connection = await Connection.connect({ address: environment.temporalAddress });
      onCleanup(() => connection.close());
      return new Client({ connection });
    },

    /** Runs a worker in this process until it is stopped or the file ends. */
    async worker(config: Config): Promise<Worker> {
      const worker = await createWorker(defineConfig({ drainTimeout: '1s', ...config }), { env: environment.env });
      onCleanup(() => worker.stop());
      return worker;
    },

    async start(agent: string, replies: Script, options: Partial<StartOptions & { message: string }> = {}) {
      const scripted = script(replies, options.message);
      return Object.assign(await client.start({ agent, ...options, message: scripted.message }), scripted);
    },

    /** Waits until exactly these statuses are waiting in the turn, in this order. */
    waiting: (turn: Pick<Turn, 'id'>, ...statuses: string[]): Promise<Call[]> =>
      until(async () => {
        const waiting = await client.waiting({ turnId: turn.id });
        return waiting.map(({ status }) => status).join() === statuses.join() && waiting;
      }, `turn ${turn.id} to wait with [${statuses}]`),

    /** The final receipt of a decision: on a loaded machine, the first may be `queued`. */
    async judged(sent: Promise<{ decisionId: string; outcome: string; reason?: string }>) {
      const first = await sent;
      if (first.outcome !== 'queued') return first;
      return until(async () => {
        const receipt = await client.receipt(first.decisionId);
        return receipt?.outcome !== 'queued' && receipt;
      }, `decision ${first.decisionId} to be judged`);
    },
  };
}

function ignoreEmptyDatabase(error: { code?: string }): undefined {
  if (error.code !== 'not_migrated') throw error;
}

export async function eventsOf(turn: Turn) {
  const events = [];
  for await (const event of turn.events()) events.push(event);
  return events;
}

/** A promise that the test settles. */
export function gate<Value = void>() {
  let open = (_value: Value) => {};
  const opened = new Promise<Value>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
