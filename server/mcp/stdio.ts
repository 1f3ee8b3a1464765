import { addAbortSignal, PassThrough, type Readable, type Writable } from 'node:stream';
import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { findInexact } from '../../core/base/exact-json.js';
import { isObject, tryParseJson } from '../../core/base/json.js';
import { readLines } from '../../core/base/lines.js';
import { maxLargeBodyBytes } from '../read-input.js';
import { createMcpServer, type Front, findCancelled } from './protocol.js';

/** Serves one client until its input ends, or `front.ending` aborts. */
export async function serveMcpOverStdio(front: Front, input: Readable, output: Writable): Promise<void> {
  // Each line is looked at before the SDK parses it, which would round a long id to another.
  const checked = new PassThrough();
  const transport = new StdioServerTransport(checked, output, { maxBufferSize: Number.MAX_SAFE_INTEGER });
  const served = serveStdio(() => createMcpServer(front), { transport, onerror: front.explain });
  try {
    for await (const [, line] of readLines(addAbortSignal(front.ending, input), 'Standard input', maxLargeBodyBytes)) {
      const parsed = tryParseJson(line);
      const fault = findInexact(line);
      // Revision 2025-03-26 has batches, which the SDK drops without a word here.
      for (const message of Array.isArray(parsed) ? parsed : [parsed]) {
        const id = isObject(message) ? message.id : undefined;
        if (fault !== undefined && (typeof id === 'string' || typeof id === 'number')) {
          const error = { code: ProtocolErrorCode.InvalidParams, message: `This request made no call: ${fault}.` };
          await transport.send({ jsonrpc: '2.0', id, error });
          continue;
        }
        checked.write(`${message === parsed ? line : JSON.stringify(message)}\n`);
        // The answer may be on its way already, and the client will ignore it. Its resend must not overtake this.
        const cancelled = findCancelled(message);
        if (cancelled !== undefined) await abandon(front, cancelled).catch(front.explain);
      }
    }
  } catch (error) {
    if (!front.ending.aborted) throw error;
  } finally {
    await served.close();
  }
}

async function abandon(front: Front, requestId: string): Promise<void> {
  await (await front.open()).abandon(requestId);
}
