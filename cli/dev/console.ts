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
  url: string;
  /** Makes a token that ends when the console does, and gives a link that signs in. It needs the tables. */
  createLink(): Promise<string>;
  close(): Promise<void>;
}

const scopes = ['start', 'read', 'decide', 'admin'] as const;

/** Serves on loopback. */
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
  let tokenId: string | undefined;
  return {
    url: listening.url,
    async createLink() {
      const { id, secret } = await client.tokens.create({ name, roles, scopes, expiresIn: '7d', by: name });
      tokenId = id;
      return `${listening.url}/#/sign-in/${secret}`;
    },
    async close() {
      await listening.close();
      // The database may be gone already, and the token then just expires.
      if (tokenId !== undefined) await client.tokens.revoke(tokenId, { by: name }).catch(() => undefined);
      await client.close();
    },
  };
}
