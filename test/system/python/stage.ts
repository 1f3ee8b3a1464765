import { randomBytes } from 'node:crypto';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Action, defineAgent, defineAgenticTool, defineTool, OutcomeUnknown } from 'countersign';
import { startModelServer } from 'countersign/testing';
import { z } from 'zod';
import { allScopes, startHost } from '../../integration/server/api-support.js';
import { createHarness } from '../../support/harness.js';
import { onCleanup, repositoryRoot, temporaryFolder } from '../../support/index.js';

/** Starts all that `python/tests` needs but the HTTP server, which they kill. Gives the variables that lead them to it. */
export async function setStage(): Promise<Record<string, string | undefined>> {
  const [harness, folder] = await Promise.all([createHarness(), temporaryFolder()]);
  const journal = (name: string) => {
    writeFileSync(join(folder, name), '');
    return (entry: object) => appendFileSync(join(folder, name), `${JSON.stringify(entry)}\n`);
  };
  const [noteEffect, noteWebhook] = [journal('effects.jsonl'), journal('webhooks.jsonl')];

  // A user's message is its own script: a reply for each step. After those, the model repeats what it was last told.
  const model = await startModelServer({
    reply({ messages }) {
      const script = JSON.parse(messages.find(({ role }) => role === 'user').text);
      return script[messages.filter(({ role }) => role === 'assistant').length] ?? messages.at(-1).text;
    },
  });
  onCleanup(() => model.close());
  const receiver = await startHost(async (request, response) => {
    noteWebhook({ headers: request.headers, body: await text(request) });
    response.end();
  });

  const input = z.object({ order: z.string(), amount: z.number() });
  const tool = (name: string, rest: object = {}) => defineTool({ name, description: name, input, run, ...rest });
  function run(given: z.output<typeof input>) {
    noteEffect(given);
    return { refunded: given.amount };
  }
  const survey = defineAgenticTool({
    name: 'survey',
    description: 'Asks a person, and waits for another system',
    input: {},
    effect: 'read-only',
    run: async (_, { ask, callback }) => [(await ask('Why?')).text, await callback('paid')],
  });
  const shaky = tool('shaky', { run: () => Promise.reject(new OutcomeUnknown('No reply')) });
  const support = defineAgent({
    name: 'support',
    model: model.model(),
    tools: [tool('refund'), tool('credit'), tool('later'), shaky, survey],
    policy: (call) => {
      if (call.tool === 'later') return Action.defer(new Date(Date.now() + 2000));
      return call.tool === 'refund' ? Action.requireApproval({ reason: 'It moves money' }) : Action.execute();
    },
  });

  const own = (name: string, rest: object = {}) =>
    defineTool({ name, description: name, input: input.loose(), runsIn: 'caller', ...rest });
  const billing = defineAgent({
    name: 'billing',
    model: model.model(),
    tools: [own('refund'), own('credit'), own('hasty', { timeout: '1s' })],
    policy: (call) => (call.tool === 'refund' ? Action.requireApproval() : Action.execute()),
  });

  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const notifications = [{ name: 'python', url: receiver, secret, events: ['call.awaiting-approval'] as const }];
  await harness.worker({ agents: [support, billing], notifications });
  const token = async (scopes) => (await harness.client.tokens.create({ name: 'dana', scopes })).secret;
  const stage = {
    folder,
    secret,
    token: await token(allScopes),
    call_token: await token(['call']),
    model_url: model.url,
    serve: [process.execPath, join(repositoryRoot, 'dist/cli/main.js'), 'serve'],
    temporal_address: harness.temporalAddress,
    task_queue: harness.taskQueue,
  };
  return { ...harness.env, COUNTERSIGN_TEST_STAGE: JSON.stringify(stage) };
}
