// Stands in for a model until COUNTERSIGN_MODEL is set. It ignores your message, and fixes the bug in project/.
import type { ModelChoice } from 'countersign';
import { type ModelServer, type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';

const runTests = { name: 'bash', input: { command: 'node --test' } };
const steps = [
  runTests,
  { name: 'read', input: { path: 'src/slug.js' } },
  { name: 'edit', input: { path: 'src/slug.js', oldText: "/ /, '-'", newText: "/\\s+/g, '-'" } },
  runTests,
  {
    name: 'edit',
    input: { path: 'CHANGELOG.md', oldText: '## Next\n', newText: '## Next\n\n- `slug` joins every word.\n' },
  },
];

let server: Promise<ModelServer> | undefined;

export async function scriptedModel(): Promise<ModelChoice> {
  server ??= startModelServer({ reply });
  return (await server).model();
}

function reply({ messages }: ScriptedRequest): ScriptedReply {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const results = turn.filter((message) => message.role === 'tool');
  const last = results.at(-1);
  if (last?.isError) return `I stopped. ${JSON.parse(last.text).error}`;
  const next = steps[results.length];
  return next
    ? { calls: [next] }
    : '`slug` replaced only the first space. I fixed that, and noted it in the changelog.';
}
