import { AsyncLocalStorage } from 'node:async_hooks';
import { DEFAULT_INHERITED_ENV_VARS, StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ParsedMcpServer } from '../../core/mcp.js';

/** Room for an output of the greatest size, escaped. */
const maxMessageBytes = 64 * 1024 * 1024;
const maxStderrCharacters = 1000;

/**
 * Told when the reply to the request in hand is cut off. The SDK only reports that as an error of the whole
 * transport, and leaves the request to wait for its timeout.
 */
export const onReplyLost = new AsyncLocalStorage<(error: unknown) => void>();

export function openTransport(
  server: ParsedMcpServer,
  credentials: Record<string, string>,
): { transport: Transport; lastWords(): string } {
  if ('url' in server) {
    const transport = new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: credentials },
      fetch: fetchWatched,
    });
    return { transport, lastWords: () => '' };
  }
  // The SDK adds a few of the worker's variables unless they are overridden. PATH stays, or no command is found.
  const withheld = process.platform === 'win32' ? [] : DEFAULT_INHERITED_ENV_VARS.filter((name) => name !== 'PATH');
  const env: Record<string, string> = Object.assign(
    Object.fromEntries(withheld.map((name) => [name, undefined])),
    credentials,
  );
  const { command, args, cwd } = server;
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env,
    stderr: 'pipe',
    maxBufferSize: maxMessageBytes,
  });
  let stderr = '';
  transport.stderr?.on('data', (chunk) => {
    stderr = `${stderr}${chunk}`.slice(-maxStderrCharacters);
  });
  return { transport, lastWords: () => stderr.trim() };
}

async function fetchWatched(url: string | URL, init?: RequestInit): Promise<Response> {
  const report = init?.method === 'POST' ? onReplyLost.getStore() : undefined;
  // A redirect would take the tenant's headers to another host.
  const response = await fetch(url, { ...init, redirect: 'manual' });
  if (response.body === null || response.status !== 200) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > maxMessageBytes) throw new Error(`its reply is larger than ${maxMessageBytes} bytes`);
      controller.enqueue(chunk);
    },
  });
  response.body.pipeTo(counter.writable).catch((error) => report?.(error));
  return new Response(counter.readable, response);
}
