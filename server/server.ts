import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { z } from 'zod';
import { withinTime } from '../core/base/deadline.js';
import { CountersignError, describeError } from '../core/base/errors.js';
import { optionsSchema, parseOptions } from '../core/base/options.js';
import { createApp } from './app.js';
import { Dispatcher } from './dispatch.js';
import { type ServerOptions, serverOptionsSchema } from './options.js';
import { maxHeadBytes } from './read-input.js';
import { SlackInteractions } from './slack/interactions.js';
import { keepConnected } from './slack/socket-mode.js';

/** The API and the console. Each member works apart from the object. */
export interface Server {
  /** For Hono, Next.js and whatever else speaks Request and Response. */
  fetch(request: Request): Promise<Response>;
  /** For node:http and Express. Mount it before anything that reads bodies. */
  listener(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** On loopback, unless `host` says otherwise. Port 0 takes any that is free. */
  listen(options: { port: number; host?: string }): Promise<ListeningServer>;
  /** Ends the open event streams, which would keep a host's server from closing, and the connection to Slack. */
  close(): void;
}

export interface ListeningServer {
  url: string;
  port: number;
  /** Ends the event streams, and gives other requests a few seconds to finish. */
  close(): Promise<void>;
}

/** Longer than a decision waits for its judgement. */
const drainMs = 5000;
/** Heartbeats keep a stream busy, so this drops only a peer that has stopped reading or sending. */
const idleSocketMs = 120_000;
/** Longer than a load balancer's usual 60 s, which would otherwise reuse a connection as it closes. */
const keepAliveMs = 65_000;

const listenSchema = optionsSchema({
  port: z.int().min(0).max(65_535),
  host: z.string().min(1, 'must not be empty').default('127.0.0.1'),
});

export function createServer(options: ServerOptions): Server {
  const parsed = parseOptions(serverOptionsSchema, options, 'The server', 'invalid_config');
  const dispatcher = new Dispatcher(parsed);
  const { slack, onError } = parsed;
  const interactions = slack && new SlackInteractions(slack, dispatcher, onError);
  const closed = new AbortController();
  if (interactions !== undefined && slack?.appToken !== undefined)
    void keepConnected({ ...slack, appToken: slack.appToken }, interactions, onError, closed.signal);
  const app = createApp(dispatcher, parsed, interactions);
  const fetch = async (request: Request): Promise<Response> => app.fetch(request);
  const listener = getRequestListener(fetch, { overrideGlobalObjects: false });
  const close = (): void => {
    closed.abort();
    dispatcher.streams.endAll();
  };
  return { fetch, listener, close, listen: (address) => listen({ listener, close }, address) };
}

export async function listen(
  { listener, close }: Pick<Server, 'listener' | 'close'>,
  options: unknown,
): Promise<ListeningServer> {
  const { port: asked, host } = parseOptions(listenSchema, options, 'listen');
  const server = createHttpServer({ keepAliveTimeout: keepAliveMs, maxHeaderSize: maxHeadBytes }, listener).setTimeout(
    idleSocketMs,
  );
  try {
    await once(server.listen(asked, host), 'listening');
  } catch (cause) {
    const message = `The server cannot listen on ${host}:${asked} (${describeError(cause)}). Give another port or host.`;
    throw new CountersignError('invalid_argument', message, { cause });
  }
  const { port } = z.object({ port: z.int() }).parse(server.address());
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
    port,
    async close() {
      close();
      const closed = new Promise((resolve) => server.close(resolve));
      // A connection that is kept alive may still bring a request, and falls idle only once that is answered.
      const sweep = setInterval(() => {
        close();
        server.closeIdleConnections();
      }, 10);
      await withinTime(drainMs, () => closed).catch(() => server.closeAllConnections());
      clearInterval(sweep);
    },
  };
}
