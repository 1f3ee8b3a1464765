import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Action, defineAgent, defineTool, toolOutput } from 'countersign';
import { createServer } from 'countersign/server';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { installFromCondaForge } from '../../../stack/embedded/conda.js';
import { cacheDirectory, whileInstalling } from '../../../stack/embedded/programs.js';
import { startHost } from '../../integration/server/api-support.js';
import { createHarness } from '../../support/harness.js';
import { onCleanup, temporaryFolder } from '../../support/index.js';

/** The first with scenarios for the revision of 2026 and for tasks. It needs Node 22. */
const version = '0.2.0-alpha.12';

async function installSuite() {
  const prefix = join(cacheDirectory(process.env), `mcp-conformance-${version}`);
  const flags = ['--prefix', prefix, '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  await whileInstalling('mcp-conformance', {}, () =>
    execa('npm', ['install', ...flags, `@modelcontextprotocol/conformance@${version}`]),
  );
  return join(prefix, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');
}

const [node, suite] = await Promise.all([installFromCondaForge('nodejs=24', 'node'), installSuite()]);

// The tools that the suite's scenarios ask of a server.
const tool = (name: string, run: Parameters<typeof defineTool>[0]['run']) =>
  defineTool({
    name,
    description: name,
    input: { type: 'object', additionalProperties: true },
    effect: 'read-only',
    run,
  });
const file = (mediaType: string) => ({ type: 'file', mediaType, data: 'AAAA' }) as const;
const fail = () => Promise.reject(new Error('It fails on purpose.'));
const tools = [
  tool('test_simple_text', () => 'This is a simple text response for testing.'),
  tool('test_image_content', () => toolOutput({ files: [file('image/png')] })),
  tool('test_audio_content', () => toolOutput({ files: [file('audio/wav')] })),
  tool('test_embedded_resource', () => toolOutput({ files: [file('text/plain')] })),
  tool('test_multiple_content_types', () =>
    toolOutput({ text: 'Both', files: [file('image/png'), file('application/json')] }),
  ),
  tool('test_error_handling', fail),
  tool('test_tool_with_progress', async (_, { progress }) => {
    for (const share of [0, 50, 100]) await sleep(200, progress(`${share}%`));
  }),
  tool('greet', ({ name }) => `Hello, ${name}!`),
  tool('slow_compute', () => 'Computed.'),
  tool('failing_job', fail),
];
/** A call becomes a task when it waits. */
const policy = ({ tool, input: { seconds = 1 } }) =>
  /^(slow|failing)/.test(tool) && seconds > 0 ? Action.defer(new Date(Date.now() + seconds * 1000)) : undefined;

const harness = await createHarness();
await harness.worker({ agents: [defineAgent({ name: 'fixture', tools, policy })] });
const { secret } = await harness.client.tokens.create({ name: 'suite', scopes: ['call'] });
const server = createServer({ client: harness.client });
onCleanup(() => server.close());
// The suite has no way to send a credential.
const host = await startHost((request, response) => {
  request.headers.authorization = `Bearer ${secret}`;
  request.rawHeaders.push('authorization', `Bearer ${secret}`);
  return server.listener(request, response);
});

const ofTools = [
  'list',
  'call-simple-text',
  'call-image',
  'call-audio',
  'call-embedded-resource',
  'call-mixed-content',
  'call-error',
  'call-with-progress',
];
const common = [...ofTools.map((name) => `tools-${name}`), 'dns-rebinding-protection'];
const ofTasks = [
  'lifecycle',
  'capability-negotiation',
  'wire-fields',
  'request-state-removal',
  'request-headers',
  'dispatch-and-envelope',
];

/** The rest are about sessions, resources, prompts, completion, logging, sampling and elicitation, which the gateway does not serve. */
const scenarios = {
  '2025-11-25': ['server-initialize', 'ping', ...common],
  '2026-07-28': [
    'server-stateless',
    'caching',
    'server-sse-multiple-streams',
    'http-header-validation',
    ...common,
    ...ofTasks.map((name) => `tasks-${name}`),
  ],
};

/** The checks within those scenarios that need one of those things. */
const unserved = [
  // A tool that needs sampling.
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
  // A tool that elicits, and whose answer begins within 600 ms.
  'sep-2575-http-server-no-independent-requests-on-stream',
  // Prompts and resources.
  'sep-2549-prompts-list-caching-hints',
  'sep-2549-resources-list-caching-hints',
  'sep-2549-resources-templates-list-caching-hints',
  // A task that ends in a protocol error. However a call ends, its task has a result that says whether it ran.
  'sep-2663-tasks-get-status-failed',
];

describe.each(Object.entries(scenarios))('MCP conformance, revision %s', (revision, names) => {
  test.each(names)('%s', async (name) => {
    const folder = await temporaryFolder();
    const flags = [
      '--url',
      `${host}/v1/agents/fixture/mcp`,
      '--scenario',
      name,
      '--spec-version',
      revision,
      '--force',
      '--output-dir',
      folder,
    ];
    const { all } = await execa(node, [suite, 'server', ...flags], { cwd: folder, reject: false, all: true });
    const [results = expect.fail(all)] = await readdir(folder);
    const checks = JSON.parse(await readFile(join(folder, results, 'checks.json'), 'utf8'));
    expect(checks.filter(({ id, status }) => status === 'FAILURE' && !unserved.includes(id))).toEqual([]);
    expect(checks.map(({ status }) => status)).toContain('SUCCESS');
  });
});
