// Stands in for a model until COUNTERSIGN_MODEL is set: it releases the service and the version that the message names.
import type { ModelChoice } from 'countersign';
import { type ModelServer, type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';

let server: Promise<ModelServer> | undefined;

export async function scriptedModel(): Promise<ModelChoice> {
  server ??= startModelServer({ reply });
  return (await server).model();
}

function reply({ messages }: ScriptedRequest): ScriptedReply {
  const [request, ...rest] = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const [, service, version] = request?.text.match(/(\w+) (\d+\.\d+\.\d+)/) ?? [];
  if (version === undefined) return 'Name a service and a version, such as checkout 1.1.0.';
  const results = rest.filter((message) => message.role === 'tool');
  const last = results.at(-1);
  if (last?.isError) return `I stopped. ${JSON.parse(last.text).error}`;
  const next = [
    { name: 'deploy', input: { service, environment: 'staging', version } },
    { name: 'status', input: { service, environment: 'staging' } },
    { name: 'deploy', input: { service, environment: 'production', version } },
  ][results.length];
  return next ? { calls: [next] } : `${last?.text}`;
}
