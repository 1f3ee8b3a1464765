import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { z } from 'zod';
import { describeError } from './errors.js';
import { sha256 } from './hash.js';
import { canonicalJson, isObject } from './json.js';
import { type Parsed, parseOptions } from './options.js';

// A decision is signed as a compact JWS over the same object, so any JOSE library or key service can sign one.
// jose is loaded at first use: most processes sign nothing, and all would start more slowly.

/** Keeps a token that the same key signed for another purpose from passing as a decision. */
const type = 'countersign-decision';
const minRsaBits = 2048;

export interface SignatureKey {
  key: KeyObject;
  algorithm: 'EdDSA' | 'ES256' | 'RS256';
}

export const publicKeySchema = keySchema('public', (pem) => {
  if (pem.includes('PRIVATE KEY')) throw new Error('it is a private key, which a worker should never hold');
  return createPublicKey(pem);
});
export const privateKeySchema = keySchema('private', createPrivateKey);

/** The environment's key, in PEM form. An empty variable counts as unset. */
export function findSigningKey(env: Readonly<Record<string, string | undefined>>): string | undefined {
  return env.COUNTERSIGN_SIGNING_KEY || undefined;
}

export function parseSigningKey(pem: string | undefined): SignatureKey | undefined {
  return parseOptions(privateKeySchema.optional(), pem, 'The signing key (COUNTERSIGN_SIGNING_KEY)', 'invalid_config');
}

export async function signDecision<Decision extends object>(
  decision: Decision,
  { key, algorithm }: SignatureKey,
): Promise<Decision & { signature: string }> {
  const { CompactSign } = await import('jose');
  const signer = new CompactSign(Buffer.from(JSON.stringify(decision))).setProtectedHeader({
    alg: algorithm,
    typ: type,
  });
  return { ...decision, signature: await signer.sign(key) };
}

/** As `findSigner`, for a decision that must also be of no use a second time. */
export async function verifyDecision(payload: unknown, trustedKeys: readonly SignatureKey[]): Promise<Parsed<string>> {
  const signer = await findSigner(payload, trustedKeys);
  const isBound = isObject(payload) && typeof payload.decisionId === 'string' && typeof payload.inputHash === 'string';
  if (signer.fault !== undefined || isBound) return signer;
  return { fault: 'A signed decision must have a decisionId and an inputHash, so that it holds once, for one input.' };
}

/** The fingerprint of the trusted key that signed exactly this decision, or why there is none. */
export async function findSigner(payload: unknown, trustedKeys: readonly SignatureKey[]): Promise<Parsed<string>> {
  const { signature, ...decision } = isObject(payload) ? payload : {};
  if (typeof signature !== 'string') {
    return {
      fault: 'The decision is not signed, and this worker accepts only signed ones. Set COUNTERSIGN_SIGNING_KEY.',
    };
  }
  const { compactVerify } = await import('jose');
  for (const { key, algorithm } of trustedKeys) {
    const algorithms = algorithm === 'EdDSA' ? [algorithm, 'Ed25519'] : [algorithm];
    const verified = await compactVerify(signature, key, { algorithms }).catch(() => undefined);
    if (verified === undefined) continue;
    if (verified.protectedHeader.typ !== type || !isSameJson(verified.payload, decision)) {
      return {
        fault: `The signature is not one of this decision. Sign the same object, with the header typ "${type}".`,
      };
    }
    return { value: sha256(key.export({ type: 'spki', format: 'pem' }).toString()).slice(0, 16) };
  }
  return {
    fault: "The decision's signature is not by a key that this worker trusts. Add its public key to trustedKeys.",
  };
}

function isSameJson(bytes: Uint8Array, value: object): boolean {
  try {
    return canonicalJson(JSON.parse(Buffer.from(bytes).toString())) === canonicalJson(value);
  } catch {
    return false;
  }
}

// No message repeats the text, which may be a secret.
function keySchema(kind: string, load: (pem: string) => KeyObject): z.ZodType<SignatureKey, string> {
  return z.string(`expected a ${kind} key in PEM form`).transform((text, context) => {
    try {
      // In an environment variable, line breaks are often written as \n.
      const key = load(text.replaceAll('\\n', '\n').trim());
      return { key, algorithm: algorithmOf(key) };
    } catch (error) {
      context.addIssue(
        `not a usable ${kind} key in PEM form (${describeError(error)}); make a pair with \`openssl genpkey -algorithm ed25519\``,
      );
      return z.NEVER;
    }
  });
}

function algorithmOf({ asymmetricKeyType, asymmetricKeyDetails }: KeyObject): SignatureKey['algorithm'] {
  if (asymmetricKeyType === 'ed25519') return 'EdDSA';
  if (asymmetricKeyDetails?.namedCurve === 'prime256v1') return 'ES256';
  if (asymmetricKeyType === 'rsa' && (asymmetricKeyDetails?.modulusLength ?? 0) >= minRsaBits) return 'RS256';
  throw new Error(`it is not Ed25519, P-256, or RSA of ${minRsaBits} bits or more`);
}
