import { createInterface } from 'node:readline';
import { setImmediate as nextTurn } from 'node:timers/promises';

const controlC = 3;

/** Reads a line from the terminal. Gives nothing on Ctrl-D, or when the signal aborts. */
export async function prompt(question: string, signal: AbortSignal, prefill = ''): Promise<string | undefined> {
  await discardTypeAhead();
  if (signal.aborted || process.stdin.readableEnded) return undefined;
  const reader = createInterface({ input: process.stdin, output: process.stderr, historySize: 0, signal });
  reader.on('SIGINT', interrupt);
  const answer = await new Promise<string | undefined>((resolve) => {
    reader.once('close', () => resolve(undefined)).question(question, resolve);
    reader.write(prefill);
  });
  reader.close();
  if (answer === undefined) process.stderr.write('\n');
  return answer?.trim();
}

/** What was typed before a call was shown is no answer to it. */
async function discardTypeAhead(): Promise<void> {
  const { stdin } = process;
  if (stdin.readableEnded) return;
  const discard = (keys: Buffer): void => (keys.includes(controlC) ? interrupt() : undefined);
  stdin.setRawMode(true).on('data', discard).resume();
  // Reading starts in the first turn of the event loop, and the second is sure to have polled the terminal.
  await nextTurn();
  await nextTurn();
  stdin.off('data', discard).pause().setRawMode(false);
}

// A terminal in raw mode sends Ctrl-C as a key, not as a signal.
function interrupt(): void {
  process.emit('SIGINT', 'SIGINT');
}
