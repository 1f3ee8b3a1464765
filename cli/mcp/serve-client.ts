import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '../../client/client.js';
import { CountersignError, describeError } from '../../core/base/errors.js';
import { parseOptions } from '../../core/base/options.js';
import type { ParsedConfig } from '../../core/define/config.js';
import { submitSchema } from '../../core/ledger/records/turn.js';
import { toHttpError } from '../../server/errors.js';
import { type Caller, Gateway } from '../../server/mcp/gateway.js';
import { holdSeconds } from '../../server/mcp/hold-seconds.js';
import type { Front } from '../../server/mcp/protocol.js';
import { serveMcpOverStdio } from '../../server/mcp/stdio.js';
import { ServerStore } from '../../server/store.js';
import { reserveOutput } from '../acp/serve-editor.js';
import { onInterrupt } from '../exit.js';
import { readJson } from '../input/read-json.js';
import { openServers } from '../open-servers.js';
import { whoDecides } from '../options.js';
import { findConfig } from '../project/find-config.js';
import { loadConfig } from '../project/load-config.js';
import { LocalWorker } from '../run/local-worker.js';
import { chooseAgent } from '../run/request.js';
import { note } from '../terminal/output.js';

export interface McpFlags {
  agent?: string;
  config?: string;
  requestedBy?: string;
  tenant?: string;
  data?: string;
  wait: number;
  worker: boolean;
}

interface Running {
  gateway: Gateway;
  close(): Promise<void>;
}

/** The worker that was serving may have been another client's `mcp`, which has since ended. */
const lookForWorkerMs = 2000;

export async function serveClient(flags: McpFlags): Promise<void> {
  const output = Writable.fromWeb(reserveOutput());
  if (flags.data === '@-')
    throw new CountersignError('invalid_argument', 'Standard input carries the protocol. Give --data JSON or a file.');
  if (flags.wait > holdSeconds.most)
    throw new CountersignError(
      'invalid_argument',
      `--wait ${flags.wait} is too long. Give at most ${holdSeconds.most}.`,
    );
  if (process.stdin.isTTY)
    note('This command is for an MCP client to start. It reads the protocol from standard input.');
  const file = flags.worker || flags.agent === undefined ? findConfig(flags.config) : undefined;
  const config = file === undefined ? undefined : await loadConfig(file);
  const given = {
    agent: chooseAgent(flags.agent, config, 'Choose one, or add --no-worker if another worker has it.'),
    tenant: flags.tenant,
    requestedBy: whoDecides(flags.requestedBy),
    data: await readJson(flags.data, '--data'),
  };
  const caller = { ...given, data: parseOptions(submitSchema, { ...given, tool: 'any' }, 'The caller').data };

  // The client is answered at once, and only its first use of a tool waits for the servers.
  let starting: Promise<Running> | undefined;
  const open = async (): Promise<Gateway> => {
    starting ??= start(caller, flags.worker ? config : undefined, file).catch((error) => {
      starting = undefined;
      throw error;
    });
    return (await starting).gateway;
  };
  // The client runs as the user who owns the config, so no fault needs to be kept from it.
  const explain = (error: unknown): ReturnType<Front['explain']> => ({
    code: toHttpError(error, () => note(describeError(error))).code,
    message: describeError(error),
  });
  open().catch(explain);
  try {
    await serveMcpOverStdio({ open, explain, holdMs: flags.wait * 1000, ending: onInterrupt() }, process.stdin, output);
  } finally {
    await (await starting?.catch(() => undefined))?.close();
  }
}

/** Joins or starts the servers, and runs a worker whenever no other does. */
async function start(caller: Caller, config: ParsedConfig | undefined, file: string | undefined): Promise<Running> {
  const servers = await openServers();
  const { backend } = servers;
  const worker = new LocalWorker(backend, config, file);
  const stopping = new AbortController();
  let watching: Promise<void> | undefined;
  const close = async (): Promise<void> => {
    stopping.abort();
    await watching;
    await worker.stop().finally(servers.close);
  };
  try {
    // No model is asked, so no agent's key is needed.
    await worker.startIfNeeded(undefined);
  } catch (error) {
    await close();
    throw error;
  }
  watching = (async () => {
    while (await sleep(lookForWorkerMs, true, { signal: stopping.signal }).catch(() => false))
      await worker.startIfNeeded(undefined).catch((error) => note(describeError(error)));
  })();
  const client = new Client(backend);
  return { gateway: new Gateway(client, new ServerStore(client), caller), close };
}
