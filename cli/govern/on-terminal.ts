import type { SessionUpdate } from '@agentclientprotocol/sdk';
import type { Client } from '../../client/client.js';
import { CountersignError, describeError } from '../../core/base/errors.js';
import { mintId } from '../../core/base/hash.js';
import { limits } from '../../core/base/limits.js';
import { shorten } from '../../core/base/text.js';
import { governedPrefix } from '../../core/ledger/records/editor-queue.js';
import { type AcpFlags, openHost } from '../acp/host.js';
import { exitCodes, onInterrupt, whenAborted } from '../exit.js';
import { readText } from '../input/read-text.js';
import { type Approver, chooseApprover } from '../run/approver.js';
import { follow } from '../run/follow.js';
import { Progress } from '../run/progress.js';
import { endLine, note, noteInPart, print } from '../terminal/output.js';
import { prompt } from '../terminal/prompt.js';
import { safeLine, safeText } from '../terminal/safe-text.js';
import { type Front, GovernedSession } from './session.js';
import { forOutsideAgent } from './tools.js';

export async function governOnTerminal(
  command: readonly string[],
  flags: AcpFlags & { message?: string },
  version: string,
  cwd: string,
): Promise<void> {
  const message = flags.message ?? (process.stdin.isTTY ? undefined : await readText(process.stdin, 'The message'));
  if (message?.trim() === '')
    throw new CountersignError('invalid_argument', 'There is no message. Give --message, or one on standard input.');
  const host = await openHost(flags, version, forOutsideAgent);
  const id = mintId(governedPrefix);
  const interrupted = onInterrupt();
  const screen = new Screen();
  const frontFor = async (): Promise<Front> => {
    const client = await host.connect();
    return screen.frontFor(client, chooseApprover(client, { ...flags, worker: true }, flags.message !== undefined));
  };
  let session: GovernedSession | undefined;
  try {
    session = await GovernedSession.open({ host, id, cwd, command, warn: screen.warn, frontFor, signal: interrupted });
    note(`The agent's calls are in conversation ${id}.${message === undefined ? ' Ctrl-D ends it.' : ''}`);
    do {
      const text = message ?? (await prompt('> ', interrupted));
      if (text === undefined) break;
      if (text === '') continue;
      const answering = session.prompt([{ type: 'text', text }]).catch((error) => {
        if (message !== undefined || interrupted.aborted) throw error;
        // A model that is busy, or an agent that was stopped, must not cost the person their conversation.
        screen.warn(`${describeError(error)} Send a message to go on.`);
        return 'end_turn' as const;
      });
      const stopReason = await Promise.race([answering, whenAborted(interrupted)]);
      if (stopReason === undefined) break;
      await screen.endReply();
      if (stopReason !== 'end_turn') note(`The agent stopped: ${stopReason.replaceAll('_', ' ')}.`);
      const code = stopReason === 'cancelled' ? 'cancelled' : stopReason === 'refusal' ? 'failed' : 'limit';
      if (message !== undefined && stopReason !== 'end_turn') process.exitCode = exitCodes[code];
    } while (message === undefined);
  } catch (error) {
    if (!interrupted.aborted) throw error;
  } finally {
    await session?.close();
    await host.close();
  }
  if (interrupted.aborted) process.exitCode = exitCodes.interrupted;
}

/** One thing at a time, so that the agent cannot write over a question or push its diff out of sight. */
class Screen {
  private last: Promise<unknown> = Promise.resolve();
  /** What the agent has said since its last tool call. */
  private reply = '';

  readonly warn = (text: string): void => void this.inTurn(() => note(safeLine(text)));

  frontFor(client: Client, approver: Approver): Front {
    const attend: Approver['attend'] = (call, untilChanged) =>
      this.inTurn(async () => {
        // It may have been decided or cancelled while another was asked about.
        const now = await client.call(call.id).catch(() => call);
        if (now.status === call.status && now.inputHash === call.inputHash) await approver.attend(call, untilChanged);
      });
    return {
      warn: this.warn,
      relay: (update) => void this.inTurn(() => this.show(update)),
      follow: (turn, signal) => {
        const own = new Progress();
        const progress: Pick<Progress, 'show'> = { show: (event) => void this.inTurn(() => own.show(event)) };
        return follow({ client, turn, approver: { attend }, progress, keepServed: async () => {}, signal });
      },
    };
  }

  /** As with `run`, the reply goes to standard output unless that would show it twice. */
  endReply(): Promise<void> {
    return this.inTurn(() => {
      endLine();
      if (!process.stdout.isTTY || !process.stderr.isTTY) print(this.reply);
      this.reply = '';
    });
  }

  private show(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.reply += update.content.text;
      noteInPart(safeText(update.content.text));
    } else if (update.sessionUpdate === 'tool_call') {
      this.reply = '';
      endLine();
      noteInPart(`[${safeLine(shorten(update.title, limits.titleCharacters))}]\n`);
    }
  }

  private inTurn(work: () => void | Promise<void>): Promise<void> {
    const done = this.last.then(work);
    this.last = done.catch(() => undefined);
    return done;
  }
}
