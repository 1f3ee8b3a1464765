// What the MCP gateway adds to an allowed read. One client asks the reference filesystem server for a small file:
// directly, through `countersign mcp`, and through `countersign serve`. The three take turns.
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { connect } from 'countersign/client';
import { startChild } from './support/children.mjs';
import { readOptions } from './support/options.mjs';
import { figure, median, printTable, quantile } from './support/report.mjs';
import { onCleanup, reapIfAbandoned, runCleanups, startServers } from './support/servers.mjs';

const { reads } = readOptions({ reads: 200 });
const warmUpRounds = Math.ceil(reads / 10);
const content = 'A line of a small file.\n'.repeat(40);
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

try {
  const servers = await startServers();
  const { env } = await servers.createEnvironment('gateway');
  const project = await mkdtemp(join(tmpdir(), 'countersign-gateway-'));
  onCleanup(() => rm(project, { recursive: true, force: true }));
  const path = join(project, 'files', 'small.txt');
  await mkdir(join(project, 'files'));
  await writeFile(path, content);
  const program = pathOf('../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js');
  const fs = { command: process.execPath, args: [program, join(project, 'files')] };
  const agent = JSON.stringify({ name: 'files', mcpServers: { fs: { ...fs, trustAnnotations: true } } });
  await writeFile(
    join(project, 'countersign.config.mjs'),
    `import { defineAgent, defineConfig } from 'countersign';\nexport default defineConfig({ agents: [defineAgent(${agent})] });`,
  );

  const direct = await open(new StdioClientTransport(fs));
  const args = [pathOf('../dist/cli/main.js'), 'mcp', '--project', project];
  const overStdio = await open(new StdioClientTransport({ command: process.execPath, args, env }));
  // This waits for its worker, which makes the tables and serves the calls over HTTP too.
  await overStdio.listTools();
  const client = await connect({ env });
  onCleanup(() => client.close());
  const { secret } = await client.tokens.create({ name: 'bench', scopes: ['call'] });
  const url = await (await startChild('support/api-server.mjs', { env })).ask('url');
  const requestInit = { headers: { authorization: `Bearer ${secret}` } };
  const overHttp = await open(
    new StreamableHTTPClientTransport(new URL(`${url}/v1/agents/files/mcp`), { requestInit }),
  );

  const ways = [
    { name: 'The server, directly', mcp: direct, tool: 'read_text_file', samples: [] },
    { name: 'Through `countersign mcp`', mcp: overStdio, tool: 'fs_read_text_file', samples: [] },
    { name: 'Through `countersign serve`', mcp: overHttp, tool: 'fs_read_text_file', samples: [] },
  ];
  for (let round = 0; round < warmUpRounds + reads; round++) {
    for (const { mcp, tool, samples } of ways) {
      const startedAt = performance.now();
      const answer = await mcp.callTool({ name: tool, arguments: { path } });
      if (round >= warmUpRounds) samples.push(performance.now() - startedAt);
      if (answer.structuredContent?.content !== content) throw new Error(`The read gave ${JSON.stringify(answer)}.`);
    }
  }
  const floor = median(ways[0].samples);
  console.log(`${servers.machine}, Node ${process.version}. ${reads} reads of ${content.length} bytes a row.`);
  printTable(
    ['An allowed read', 'Median, ms', '95th percentile, ms', 'Added, ms', 'Times the direct read'],
    ways.map(({ name, samples }) => [
      name,
      ...[median(samples), quantile(samples, 0.95), median(samples) - floor, median(samples) / floor].map(figure),
    ]),
  );
} finally {
  await runCleanups();
}

async function open(transport) {
  const mcp = new Client({ name: 'bench', version: '1' });
  await mcp.connect(transport);
  if (transport.pid) onCleanup(reapIfAbandoned({ pid: transport.pid }));
  onCleanup(() => mcp.close());
  return mcp;
}
