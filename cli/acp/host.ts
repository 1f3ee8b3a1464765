import { hostname } from 'node:os';
import { Client } from '../../client/client.js';
import { CountersignError } from '../../core/base/errors.js';
import type { Agent } from '../../core/define/types.js';
import { findWorkspace } from '../../core/define/workspace.js';
import { editorQueueName } from '../../core/ledger/records/editor-queue.js';
import type { AcpHost, SessionSetting, SessionWorker } from '../../server/acp/host.js';
import type { Worker } from '../../worker/worker.js';
import { readJson } from '../input/read-json.js';
import { openServers, type Servers } from '../open-servers.js';
import { whoDecides } from '../options.js';
import { requireConfig } from '../project/find-config.js';
import { loadConfig, requireModelKeys } from '../project/load-config.js';
import { outliveStrayErrors } from '../project/outlive-errors.js';
import { chooseAgent } from '../run/request.js';
import { withEditorServers } from './editor-servers.js';

export interface AcpFlags {
  agent?: string;
  config?: string;
  tenant?: string;
  data?: string;
  by?: string;
  role?: string[];
  editorMcp?: boolean;
}

/** Nothing is loaded or started before a session needs it, so that a fault reaches the editor as an error. */
export async function openHost(
  flags: AcpFlags,
  version: string,
  adapt = (agent: Agent, { mcpServers, cwd }: SessionSetting): Agent => {
    requireModelKeys([agent]);
    return withEditorServers(agent, flags.editorMcp ? mcpServers : [], cwd);
  },
): Promise<AcpHost & { close(): Promise<void> }> {
  if (flags.data === '@-')
    throw new CountersignError('invalid_argument', 'Standard input carries the protocol. Give --data JSON or a file.');
  const { tenant } = flags;
  const person = { by: whoDecides(flags.by), roles: flags.role ?? [] };
  const data = await readJson(flags.data, '--data');
  const identity = [hostname(), process.cwd(), flags.config, flags.agent, person.by];
  let opening: Promise<Servers & { client: Client }> | undefined;
  const servers = (): Promise<Servers & { client: Client }> => {
    opening ??= openServers().then(
      (opened) => ({ ...opened, client: new Client(opened.backend) }),
      (error) => {
        opening = undefined;
        throw error;
      },
    );
    return opening;
  };

  async function prepare(setting: SessionSetting): Promise<SessionWorker> {
    const { sessionId, cwd, warn } = setting;
    const configFile = requireConfig(flags.config);
    const config = await loadConfig(configFile);
    const name = chooseAgent(flags.agent, config, 'Choose one with --agent.');
    const served = config.agents.filter((agent) => agent.name === name);
    const agents = served.map((agent) => adapt(agent, setting));
    const context = { agent: name, tenant, conversationId: sessionId, turnId: '', requestedBy: person.by, data };
    // The root serves only for showing paths and choosing links. If it cannot be found, each call says why.
    const workspace = findWorkspace(served.flatMap(({ tools }) => tools));
    const root = await workspace?.locate({ ...context, workingDirectory: cwd }).catch(() => undefined);
    await servers();
    // No other worker has this folder and these MCP servers.
    const taskQueue = editorQueueName(hostname(), cwd, sessionId);
    const create = async (): Promise<Worker> => {
      const { openWorker } = await import('../../worker/worker.js');
      const worker = await openWorker({ ...config, agents }, { taskQueue, configFile, workingDirectory: cwd }, warn);
      outliveStrayErrors(worker);
      return worker;
    };
    return { agent: name, taskQueue, root: root ?? cwd, configFile, workspace, ...restartable(create) };
  }

  return {
    version,
    person,
    tenant,
    data,
    identity,
    prepare,
    connect: async () => (await servers()).client,
    async close() {
      await (await opening?.catch(() => undefined))?.close();
    },
  };
}

/** Starts and stops take turns, since Temporal lets a process have only one worker on a queue. */
function restartable(create: () => Promise<Worker>): Pick<SessionWorker, 'start' | 'stop'> {
  let current: Promise<Worker | undefined> = Promise.resolve(undefined);
  return {
    async start() {
      const starting = current.then((worker) => worker ?? create());
      current = starting.catch(() => undefined);
      await starting;
    },
    async stop() {
      // A worker logs its own failure.
      current = current.then((worker) => worker?.stop().then(() => undefined)).catch(() => undefined);
      await current;
    },
  };
}
