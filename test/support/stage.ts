import { randomUUID } from 'node:crypto';
import type { ModelSettings, TurnContext } from 'countersign';
import type { StartOptions } from 'countersign/client';
import { type ScriptedReply, type ScriptedRequest, startModelServer } from 'countersign/testing';
import { onCleanup } from './cleanup.js';
import type { Harness } from './harness.js';

type Reply = (request: ScriptedRequest, index: number) => ScriptedReply | Promise<ScriptedReply>;

export type Stage = Awaited<ReturnType<typeof createStage>>;

/** A model that is scripted by conversation and by request, for tests in which the prompt does not show the step. */
export async function createStage({ client }: Pick<Harness, 'client'>) {
  const scripts = new Map<string, (request: ScriptedRequest) => ReturnType<Reply>>();
  const server = await startModelServer({
    keepRequests: false,
    reply: (request) => scripts.get(request.model.replace(/^fallback-/, ''))?.(request) ?? 'Unscripted.',
  });
  onCleanup(() => server.close());
  const named =
    (prefix: string) =>
    (settings: Partial<ModelSettings> = {}) =>
    ({ conversationId }: TurnContext) => ({
      ...server.model(settings.provider),
      ...settings,
      id: prefix + conversationId,
    });

  return {
    server,
    model: named(''),
    fallback: named('fallback-'),
    /** A list gives one reply for each request, and then its last for ever. */
    conversation(agent: string, script: Reply | ScriptedReply[], { keep = true } = {}) {
      const id = randomUUID();
      const requests: ScriptedRequest[] = [];
      let count = 0;
      scripts.set(id, (request) => {
        if (keep) requests.push(request);
        const index = count++;
        return Array.isArray(script) ? (script[Math.min(index, script.length - 1)] ?? '') : script(request, index);
      });
      const start = (message = 'Please help.', options: Partial<StartOptions> = {}) =>
        client.start({ agent, conversationId: id, message, ...options });
      const ask = async (message?: string, options?: Partial<StartOptions>) => (await start(message, options)).result();
      return { id, requests, start, ask };
    },
  };
}

export const isSummary = (request: ScriptedRequest) => request.instructions.startsWith('You summarise');
export const promptOf = (request?: ScriptedRequest) => request?.messages.map(({ text }) => text).join('\n') ?? '';
