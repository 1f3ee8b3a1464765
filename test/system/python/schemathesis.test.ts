import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { createServer } from 'countersign/server';
import { expect, test } from 'vitest';
import { routes } from '../../../server/routes/index.js';
import { listen } from '../../../server/server.js';
import { allScopes, createApi } from '../../integration/server/api-support.js';
import { call, calls } from '../../support/harness.js';
import { onCleanup, scale, startProcess, temporaryFolder } from '../../support/index.js';
import { providePython, pythonFolder } from '../../support/python.js';

const python = await providePython();
const holdMs = 50;
const bind = (place: string, name: string) => `"${place}" = { dictionary = "${name}", probability = 0.8 }`;

test.runIf(python)(
  'Schemathesis finds no 5xx, and nothing at odds with the OpenAPI document',
  async () => {
    const [api, cwd] = await Promise.all([createApi(), temporaryFolder()]);
    const limits = { requestsPerMinute: 1_000_000 };
    const server = createServer({ client: api.client, limits, onError: (error) => api.faults.push(error) });
    const listener = getRequestListener(endingWaits(server.fetch), { overrideGlobalObjects: false });
    const { url, close } = await listen({ listener, close: server.close }, { port: 0 });
    onCleanup(close);

    const refund = (order: string) => calls(call('lookup'), call('refund', { order, amount: 5 }));
    const turns = await Promise.all(['A', 'B', 'C'].map((order) => api.start('shop', [refund(order)])));
    const submitted = await api.client.submit({
      agent: 'shop',
      tool: 'refund',
      input: { order: 'D', amount: 5 },
      requestedBy: 'dana',
    });
    const waiting = (await Promise.all(turns.map((turn) => api.waiting(turn, 'awaiting-approval')))).flat();
    const { decisionId } = await api.client.approve(waiting[0].id, { by: 'dana', remember: true });
    await turns[0].result();
    // Made-up ids would be answered 404 before any handler ran, so most requests get real ones.
    const known = {
      agent: ['shop'],
      tool: ['refund', 'lookup'],
      turnId: [...turns, submitted].map(({ id }) => id),
      conversationId: turns.map(({ conversationId }) => conversationId),
      callId: waiting.map(({ id }) => id),
      inputHash: waiting.map(({ inputHash }) => inputHash),
      decisionId: [decisionId],
      after: ['0', '1', '1:0', '1_1-2', '999999999', '999999999:999999999', waiting[1].id, turns[1].id],
      interval: ['1h', '7d', '500w'],
      rememberedId: (await api.client.remembered()).map(({ id }) => id),
    };
    const settings = [
      `hooks = ${JSON.stringify(join(pythonFolder, 'tests/schemathesis_hooks.py'))}`,
      'max-redirects = 0',
      'request-timeout = 60',
      ...Object.entries(known).map(([name, values]) => `dictionaries.${name}.values = ${JSON.stringify(values)}`),
      '[parameters]',
      ...Object.keys(known).map((name) => bind(name, name)),
      ...['agent', 'tool', 'inputHash'].map((name) => bind(`body.${name}`, name)),
      bind('body.calls[*].id', 'callId'),
      '[[operations]]',
      'include-operation-id = "mcp"',
      'headers = { Accept = "application/json, text/event-stream" }',
    ];
    await writeFile(join(cwd, 'schemathesis.toml'), settings.join('\n'));

    const options = {
      header: `Authorization: Bearer ${await api.token({ scopes: allScopes })}`,
      checks: 'all',
      seed: 1,
      'max-examples': scale(5, 200),
      'generation-database': 'none',
      // This is about how fast it makes data, and says nothing of the server.
      'suppress-health-check': 'too_slow',
    };
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const command = ['-m', 'schemathesis.cli', 'run', `${url}/v1/openapi.json`, '--continue-on-failure', ...flags];
    const run = startProcess(python, command, { cwd, env: { no_proxy: '*' } });
    expect((await run.exited).code, run.output).toBe(0);
    expect(run.output).toContain(`Tested: ${routes.length}\n`);
    expect(api.faults).toEqual([]);
  },
  scale(10, 60) * 60_000,
);

/** A stream may never end, and a turn may be waited for for a minute. As a proxy would, this ends both early. */
function endingWaits(fetch: (request: Request) => Promise<Response>) {
  return async (request: Request) => {
    const ending = new AbortController();
    const endSoon = () => setTimeout(() => ending.abort(), holdMs);
    if (/\/turns\/[^/]+(\?.*wait=|\/claim$|\/report$)/.test(request.url)) endSoon();
    const ended = Object.defineProperty(request, 'signal', { value: ending.signal });
    const response = await fetch(ended);
    if (response.headers.get('content-type') === 'text/event-stream') endSoon();
    return response;
  };
}
