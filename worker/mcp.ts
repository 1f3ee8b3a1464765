import type { McpHost } from '../core/mcp.js';
import type { McpConnections } from '../tools/mcp/host.js';
import type { Logger } from './logger.js';

/** Loads the MCP SDK only when an agent first needs it, since most workers never do. */
export function lazyMcpHost(logger: Logger): McpHost & { close(): Promise<void> } {
  let loading: Promise<McpConnections> | undefined;
  return {
    async list(name, server, context) {
      loading ??= import('../tools/mcp/host.js').then(
        ({ McpConnections }) => new McpConnections((message) => logger.warn(message)),
      );
      return (await loading).list(name, server, context);
    },
    close: async () => (await loading)?.close(),
  };
}
