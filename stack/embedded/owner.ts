import { createHash, createPrivateKey, createPublicKey } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findSigningKey, privateKeySchema, type SignatureKey } from '../../core/base/signature.js';

// Temporal's development server lets in every user of the machine. Someone who only runs an agent on their own files
// has no use for that, so the stack heeds bare Temporal clients only once `countersign dev` has offered it to them.

const marker = 'open-to-temporal-clients';
/** What stands before the 32 secret bytes of an Ed25519 key in PKCS #8 (RFC 8410). */
const keyPrefix = Buffer.from('302e020100300506032b657004220420', 'hex');

interface Place {
  stackFolder?: string;
  databaseUrl: string;
}

export async function openToTemporalClients({ stackFolder }: Place): Promise<void> {
  if (stackFolder !== undefined) await writeFile(join(stackFolder, marker), '');
}

/** While the stack is its owner's alone, the key that decisions are signed with. Only the owner can read its source. */
export function findOwnerKey({ stackFolder, databaseUrl }: Place): SignatureKey | undefined {
  if (stackFolder === undefined || existsSync(join(stackFolder, marker))) return undefined;
  const secret = createHash('sha256').update(new URL(databaseUrl).password).digest();
  const key = createPrivateKey({ key: Buffer.concat([keyPrefix, secret]), format: 'der', type: 'pkcs8' });
  return { key, algorithm: 'EdDSA' };
}

/** The public keys by which a worker knows the owner, whose clients prefer a signing key from the environment. */
export function findOwnerKeys(place: Place, env = process.env): SignatureKey[] | undefined {
  const own = findOwnerKey(place);
  if (own === undefined) return undefined;
  const given = privateKeySchema.safeParse(findSigningKey(env)).data;
  return [own, given ?? []].flat().map(({ key, algorithm }) => ({ key: createPublicKey(key), algorithm }));
}
