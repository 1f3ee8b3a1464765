import { DEFAULT_INHERITED_ENV_VARS, StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ParsedMcpServer } from '../../core/mcp.js';
import { fetchWatched, maxMessageBytes } from './http.js';

const maxStderrCharacters = 1000;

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
