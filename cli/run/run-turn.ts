import type { Call } from '../../client/calls/call-view.js';
import { Client } from '../../client/client.js';
import type { Turn } from '../../client/turns/turn.js';
import type { ParsedConfig } from '../../core/define/config.js';
import { isOpen, type StartOptions, type SubmitOptions } from '../../core/ledger/records/turn.js';
import type { Backend } from '../../stack/backend.js';
import { resolveSettings, serversAreSet } from '../../stack/settings.js';
import { describeResult } from '../../store/conversations/history.js';
import { exitCodes, onInterrupt } from '../exit.js';
import { openServers } from '../open-servers.js';
import { findConfig } from '../project/find-config.js';
import { loadConfig, requireModelKeys } from '../project/load-config.js';
import { note, printData } from '../terminal/output.js';
import { commandLine, safeLine } from '../terminal/safe-text.js';
import { unlessNotFound } from '../with-client.js';
import { chooseApprover } from './approver.js';
import type { RunFlags } from './flags.js';
import { follow } from './follow.js';
import { LocalWorker } from './local-worker.js';
import { Progress } from './progress.js';
import { buildCall, buildRequest } from './request.js';

interface Run {
  argument: string | undefined;
  flags: RunFlags;
  config: ParsedConfig | undefined;
  file: string | undefined;
  /** Unknown for a turn id without a message, until the turn has been looked for. */
  request: StartOptions | SubmitOptions | undefined;
  /** Whether standard input is left for answers to approvals. */
  isInputFree: boolean;
}

export async function runTurn(argument: string | undefined, flags: RunFlags): Promise<void> {
  const mayFollow = argument === undefined && flags.turn !== undefined;
  const needsConfig = flags.worker || (flags.agent === undefined && !mayFollow);
  const file = needsConfig ? findConfig(flags.config) : undefined;
  const config = file === undefined ? undefined : await loadConfig(file);
  const request = mayFollow ? undefined : await buildRequest(argument, flags, config);
  if (config && flags.worker && !flags.detach && (await mustStartStack())) {
    requireModelKeys(config.agents.filter(({ name }) => name === request?.agent));
  }
  await runOnStack({ argument, flags, config, file, request, isInputFree: argument !== undefined && argument !== '-' });
}

export async function runCall(tool: string, input: string | undefined, flags: RunFlags): Promise<void> {
  const file = flags.worker || flags.agent === undefined ? findConfig(flags.config) : undefined;
  const config = file === undefined ? undefined : await loadConfig(file);
  const request = await buildCall(tool, input, flags, config);
  await runOnStack({ argument: undefined, flags, config, file, request, isInputFree: input !== '@-' });
}

async function runOnStack(run: Run): Promise<void> {
  const servers = await openServers();
  await runOn(servers.backend, run).finally(servers.close);
}

/** If so, no other worker can be serving, and a missing key is worth reporting before the wait for the servers. */
async function mustStartStack(): Promise<boolean> {
  return !serversAreSet() && (await resolveSettings().catch(() => undefined)) === undefined;
}

async function runOn(backend: Backend, run: Run): Promise<void> {
  const { flags, config } = run;
  const client = new Client(backend);
  const worker = new LocalWorker(backend, flags.worker && !flags.detach ? config : undefined, run.file);
  try {
    const turn = await findOrStart(client, worker, run);
    const interrupted = onInterrupt();
    const { agent, taskQueue, conversationId, notice, status } = await turn.describe();
    const ids = { turnId: turn.id, conversationId };
    const followCommand = commandLine('run', '--turn', turn.id, ...(flags.config ? ['--config', flags.config] : []));
    if (flags.detach) {
      printData({ ...ids, status, notice }, () => safeLine(turn.id));
      return note([notice ?? [], `To follow it: ${followCommand}`].flat().join('\n'));
    }
    note(safeLine(`Turn ${turn.id} of agent ${agent}, in conversation ${conversationId}`), { type: 'turn', ...ids });
    const approver = chooseApprover(client, flags, run.isInputFree);
    const keepServed = async (): Promise<void> => (isOpen(status) ? worker.startIfNeeded(agent, taskQueue) : undefined);
    const progress = new Progress();
    await follow({ client, turn, approver, progress, keepServed, signal: interrupted });
    if (!interrupted.aborted) return await printResult(turn, ids, flags.json ? '' : progress.text);
    process.exitCode = exitCodes.interrupted;
    note(`Interrupted. The turn is stored, and is not cancelled. To go on with it:\n  ${followCommand}`);
  } finally {
    await worker.stop();
  }
}

async function findOrStart(client: Client, worker: LocalWorker, run: Run): Promise<Turn> {
  const { argument, flags, config } = run;
  if (run.request === undefined && flags.turn !== undefined) {
    const turn = client.turn(flags.turn);
    const found = await unlessNotFound(turn.describe()).catch(async (error) => {
      // Our own worker may be the one to migrate the database.
      await worker.startIfNeeded(undefined);
      return error?.code === 'not_migrated' ? unlessNotFound(turn.describe()) : Promise.reject(error);
    });
    if (found !== undefined) return turn;
  }
  const request = run.request ?? (await buildRequest(argument, flags, config));
  await worker.startIfNeeded(request.agent);
  return 'tool' in request ? client.submit(request) : client.start(request);
}

async function printResult(
  turn: Turn,
  ids: { turnId: string; conversationId: string },
  streamed: string,
): Promise<void> {
  const result = await turn.result();
  if (result.call !== undefined && result.status === 'completed')
    return printCalls({ ...ids, ...result }, [result.call]);
  // A turn of background calls or of undos has no reply, and completes however they end.
  const calls = result.status === 'completed' && result.text === '' ? await listOwnCalls(turn) : [];
  if (calls.length > 0) return printCalls({ ...ids, ...result, calls }, calls);
  const isOnScreen = process.stdout.isTTY && process.stderr.isTTY && streamed === result.text;
  printData({ ...ids, ...result }, () => (isOnScreen ? '' : result.text));
  for (const turnId of new Set(result.pending?.map((pending) => pending.turnId)))
    note(`Calls are pending in the background. To attend to them: ${commandLine('run', '--turn', turnId)}`);
  if (result.status === 'completed') return;
  process.exitCode = exitCodes[result.status];
  note(safeLine(`The turn ended as ${result.status}. ${result.error ?? ''}`));
  if (result.code === 'model_failed' || result.code === 'agent_failed') {
    note(`Once that is mended: ${commandLine('retry', turn.id)}`);
  }
}

async function listOwnCalls(turn: Turn): Promise<Call[]> {
  return (await turn.calls()).filter(
    ({ turnId, parentId, madeIn, undoes }) =>
      turnId === turn.id && parentId === undefined && (madeIn ?? undoes) !== undefined,
  );
}

/** A script goes by the exit code, so that says how the first call that did not complete ended. */
function printCalls(data: object, calls: readonly Call[]): void {
  printData(data, () =>
    calls
      .flatMap(({ result }) => (result === undefined || result.type === 'error' ? [] : describeResult(result)))
      .join('\n'),
  );
  const short = calls.filter(({ status }) => status !== 'completed');
  for (const { id, status, result } of short) {
    const subject = calls.length === 1 ? 'The call' : `The call ${id}`;
    note(safeLine(`${subject} is ${status}. ${result?.type === 'error' ? result.error : ''}`));
  }
  const status = short[0]?.status;
  if (status === undefined) return;
  const isRefused = status === 'rejected' || status === 'expired';
  process.exitCode = isRefused ? exitCodes.refused : status === 'cancelled' ? exitCodes.cancelled : exitCodes.failed;
}
