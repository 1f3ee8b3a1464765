import { generateKeyPairSync } from 'node:crypto';
import { type Client, connect } from 'countersign/client';
import { onCleanup } from '../../support/cleanup.js';

export const createKeys = () =>
  generateKeyPairSync('ed25519', {
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });

/** Two clients that reach the deployment and lack its key. One signs nothing, and one signs with a key of its own. */
export function connectForgers(env: Record<string, string>): Promise<Client[]> {
  return Promise.all(
    [undefined, createKeys().privateKey].map(async (signingKey) => {
      const client = await connect({ env, signingKey });
      onCleanup(() => client.close());
      return client;
    }),
  );
}
