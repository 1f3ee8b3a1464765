import { ApiClient } from 'countersign/fetch';
import { startChild } from './children.mjs';

/** An HTTP server for a deployment. Its connections to Postgres are named `api`. */
export async function serveApi({ env, client }) {
  const server = await startChild('support/api-server.mjs', { env: { ...env, PGAPPNAME: 'api' } });
  const url = await server.ask('url');
  return {
    status: () => server.ask('status'),
    /** A client with a token of its own, which does not hide a failure by trying again. */
    async signIn(options = {}, fetch = undefined) {
      const { secret } = await client.tokens.create({ name: 'bench', scopes: ['read'], ...options });
      return new ApiClient({ url, token: secret, retries: 0, fetch });
    },
  };
}

/** Milliseconds from asking for a page of the inbox until it is parsed. */
export async function timeInbox(api, query, length) {
  const startedAt = performance.now();
  const { items } = await api.request('GET /v1/calls', query);
  if (items.length !== length) throw new Error(`The page has ${items.length} calls, not ${length}.`);
  return performance.now() - startedAt;
}
