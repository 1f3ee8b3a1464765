import { Readable } from 'node:stream';
import { serveAcp } from '../../server/acp/serve.js';
import { onInterrupt } from '../exit.js';
import { note } from '../terminal/output.js';
import { type AcpFlags, openHost } from './host.js';

export async function serveEditor(flags: AcpFlags, version: string): Promise<void> {
  const output = reserveOutput();
  if (process.stdin.isTTY) note('This command is for an editor to start. It reads the protocol from standard input.');
  const host = await openHost(flags, version);
  try {
    const input = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
    await serveAcp(host, { input, output, signal: onInterrupt() });
  } finally {
    await host.close();
  }
}

/** Tools run in this process, and one `console.log` would corrupt the protocol. It goes to standard error instead. */
export function reserveOutput(): WritableStream<Uint8Array> {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new WritableStream({
    write: (chunk) => new Promise((resolve, reject) => write(chunk, (error) => (error ? reject(error) : resolve()))),
  });
}
