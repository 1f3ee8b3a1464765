import { Client as NewClient, StreamableHTTPClientTransport as NewHttp } from '@modelcontextprotocol/client';
import { StdioClientTransport as NewStdio } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onCleanup, reapIfAbandoned } from './cleanup.js';

export const sdks = ['SDK 1', 'SDK 2', 'SDK 2 in the 2026 revision'] as const;
export type Sdk = (typeof sdks)[number];

type Target = { url: string; token: string } | { command: string; args: string[]; env: Record<string, string> };

/** One of the protocol's own clients, behind one interface. */
export async function connectMcp(sdk: Sdk, target: Target, more: object = {}) {
  const isOld = sdk === 'SDK 1';
  const transport =
    'url' in target
      ? new (isOld ? OldHttp : NewHttp)(new URL(target.url), {
          requestInit: { headers: { authorization: `Bearer ${target.token}` } },
        })
      : new (isOld ? OldStdio : NewStdio)(target);
  const era = sdk === 'SDK 2 in the 2026 revision' ? { versionNegotiation: { mode: { pin: '2026-07-28' } } } : {};
  const client = new (isOld ? OldClient : NewClient)({ name: 'test', version: '1' }, { ...era, ...more });
  onCleanup(() => client.close());
  await client.connect(transport);
  const { pid } = transport;
  if (pid) onCleanup(reapIfAbandoned({ pid }));
  return {
    client,
    pid,
    async call(name: string, input: object = {}, { _meta, ...options }: Record<string, unknown> = {}) {
      const params = { name, arguments: input, _meta };
      return readAnswer(await (isOld ? client.callTool(params, undefined, options) : client.callTool(params, options)));
    },
  };
}

/** With what the gateway says of the call at the top, all its words as `text`, and a result of JSON as `value`. */
export function readAnswer(answer) {
  const text: string = answer.content.map((block) => block.text ?? '').join('\n');
  const first = answer.content[0]?.text;
  const value = /^{.*}$/.test(first) ? JSON.parse(first) : undefined;
  return { ...answer, ...answer._meta?.['countersign/call'], text, value, code: answer.structuredContent?.code };
}
