import { type Client, connect } from '../../client/client.js';
import { createServer } from '../../server/index.js';
import { defaultPort, noteFault } from '../commands/serve.js';
import { whoDecides } from '../options.js';

export interface ConsoleFlags {
  port?: number;
  role?: string[];
  by?: string;
}

export interface DevConsole {
  /** Opening it signs in. */
  link: string;
  close(): Promise<void>;
}

/** Serves on loopback, with a token that ends when this does. */
export async function openConsole(flags: ConsoleFlags): Promise<DevConsole> {
  const client = await connect();
  return serve(client, flags).catch((error) => client.close().then(() => Promise.reject(error)));
}

async function serve(client: Client, { port, role: roles, by }: ConsoleFlags): Promise<DevConsole> {
  const name = whoDecides(by);
  const server = createServer({ client, onError: noteFault });
  // Another project's `dev` may have the usual port.
  const listening = await server
    .listen({ port: port ?? defaultPort })
    .catch((error) => (port === undefined ? server.listen({ port: 0 }) : Promise.reject(error)));
  const scopes = ['start', 'read', 'decide', 'admin'] as const;
  const token = await client.tokens.create({ name, roles, scopes, expiresIn: '7d', by: name });
  return {
    link: `${listening.url}/#/sign-in/${token.secret}`,
    async close() {
      await listening.close();
      // The database may be gone already, and the token then just expires.
      await client.tokens.revoke(token.id, { by: name }).catch(() => undefined);
      await client.close();
    },
  };
}
