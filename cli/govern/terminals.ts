import {
  type CreateTerminalRequest,
  RequestError,
  type TerminalExitStatus,
  type TerminalOutputResponse,
} from '@agentclientprotocol/sdk';
import { z } from 'zod';
import type { Turn } from '../../client/turns/turn.js';
import { boundaryAfter } from '../../core/base/clamp.js';
import { describeError, quote } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import { limits } from '../../core/base/limits.js';
import { quoteWord } from '../../tools/commands/words.js';
import { longestCommandMs } from '../../tools/shell/rules.js';
import type { SessionCalls, Settled } from './calls.js';

interface Terminal {
  output: string;
  outputByteLimit: number;
  exitStatus?: TerminalExitStatus;
  killing: AbortController;
  ended?: Promise<unknown>;
}

const maxTerminals = 256;
const resultSchema = z.object({ output: z.string(), exitCode: z.int() });

/** A terminal is one call of `bash`. */
export class Terminals {
  private readonly open = new Map<string, Terminal>();

  constructor(private readonly calls: SessionCalls) {}

  /** Answers once the command runs, so that a refusal is an error. From then on `withdrawn` no longer ends it. */
  async create(request: CreateTerminalRequest, withdrawn: AbortSignal): Promise<{ terminalId: string }> {
    if (this.open.size >= maxTerminals)
      throw new RequestError(-32603, `${maxTerminals} terminals are open. Release some of them.`);
    // A terminal has no time limit of its own, so only the toolbox's `maxCommandTimeout` applies.
    const input = {
      command: toCommand(request),
      cwd: request.cwd ?? undefined,
      timeoutSeconds: longestCommandMs / 1000,
    };
    const terminalId = mintId('terminal');
    const killing = new AbortController();
    const terminal: Terminal = { output: '', outputByteLimit: request.outputByteLimit ?? Infinity, killing };
    const kill = (): void => killing.abort();
    withdrawn.addEventListener('abort', kill);
    if (withdrawn.aborted) kill();
    this.open.set(terminalId, terminal);
    try {
      await new Promise<void>((started, refused) => {
        let watching: Promise<unknown> | undefined;
        const making = this.calls.make('bash', input, killing.signal, (turn) => {
          watching = watch(turn, terminal, started).catch(() => undefined);
        });
        // The last events come first: they tell a command that failed from one that never ran.
        terminal.ended = making
          .finally(() => watching)
          .then((settled) => finish(terminal, settled))
          .then(started, (error) => {
            Object.assign(terminal, { output: describeError(error), exitStatus: { signal: 'SIGTERM' } });
            refused(error);
          });
      });
    } catch (error) {
      this.open.delete(terminalId);
      throw error;
    } finally {
      withdrawn.removeEventListener('abort', kill);
    }
    return { terminalId };
  }

  output(id: string): TerminalOutputResponse {
    const { output, outputByteLimit, exitStatus } = this.find(id);
    const bytes = Buffer.from(output);
    const start = boundaryAfter(bytes, Math.max(0, bytes.length - outputByteLimit));
    return { output: bytes.toString('utf8', start), truncated: start > 0, exitStatus };
  }

  async wait(id: string): Promise<TerminalExitStatus> {
    const terminal = this.find(id);
    await terminal.ended;
    return terminal.exitStatus ?? {};
  }

  async kill(id: string): Promise<void> {
    this.find(id).killing.abort();
    await this.wait(id);
  }

  async release(id: string): Promise<void> {
    await this.kill(id);
    this.open.delete(id);
  }

  killAll(): void {
    for (const { killing } of this.open.values()) killing.abort();
  }

  private find(id: string): Terminal {
    const terminal = this.open.get(id);
    if (terminal === undefined) throw new RequestError(-32002, `There is no terminal ${quote(id)}.`);
    return terminal;
  }
}

/** Arguments and values stay text. A command without arguments is a line for the shell, which is how agents send one. */
function toCommand({ command, args = [], env = [] }: CreateTerminalRequest): string {
  const unfit = env.find(({ name }) => !/^[A-Za-z_]\w*$/.test(name));
  if (unfit !== undefined) throw new RequestError(-32602, `${quote(unfit.name)} is not the name of a variable.`);
  if (args.length === 0 && env.length === 0) return command;
  const words = args.length > 0 || quoteWord(command) === command ? [command, ...args] : ['bash', '-c', command];
  return [...env.map(({ name, value }) => `${name}=${quoteWord(value)}`), ...words.map(quoteWord)].join(' ');
}

/** Until the command ends, its output is what the call has reported as progress. */
async function watch(turn: Turn, terminal: Terminal, started: () => void): Promise<void> {
  for await (const event of turn.events()) {
    if (event.type === 'call.running') started();
    if (event.type === 'progress') terminal.output = (terminal.output + event.data.text).slice(-limits.windowBytes);
  }
}

function finish(terminal: Terminal, { call, value }: Settled): void {
  const { output, exitCode } = resultSchema.parse(value);
  // The protocol has no other place for this.
  const edit = call.editedBy && `[${call.editedBy} changed the command. What ran: ${JSON.stringify(call.input)}]\n`;
  Object.assign(terminal, { output: output + (edit ? `\n${edit}` : ''), exitStatus: { exitCode } });
}
