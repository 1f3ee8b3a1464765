import { findSigningKey, parseSigningKey } from '../core/base/signature.js';
import { Backend } from '../stack/backend.js';
import { openStack } from '../stack/embedded/embedded.js';
import { migrate } from '../store/migrate.js';
import { note } from './terminal/output.js';

export interface Servers {
  backend: Backend;
  close(): Promise<void>;
}

/** Connects to the servers that are set, or else joins or starts the embedded stack. */
export async function openServers(): Promise<Servers> {
  const stack = await openStack({ log: note });
  let backend: Backend | undefined;
  const close = async (): Promise<void> => {
    try {
      await backend?.close();
    } finally {
      await stack.close();
    }
  };
  try {
    backend = await Backend.open(stack.settings);
    backend.signingKey = parseSigningKey(findSigningKey(process.env)) ?? backend.signingKey;
    // A command may read the database before any worker has run.
    if (stack.settings.embedded) await migrate(backend.database);
    return { backend, close };
  } catch (error) {
    await close();
    throw error;
  }
}
