import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import { CountersignError, describeError, quote } from '../../core/base/errors.js';
import { type Identity, nameSchema, rolesSchema, type Scope, scopes } from '../../core/base/identity.js';
import { isObject } from '../../core/base/json.js';
import { idSchema, optionsSchema } from '../../core/base/options.js';
import { HttpError } from '../errors.js';

export interface OidcOptions {
  /** Exactly as it stands in the `iss` claim. */
  issuer: string;
  /** What the `aud` claim must hold, so that a JWT meant for another service is refused. */
  audience: string;
  /** Found by discovery, unless it is given. */
  jwksUrl?: string;
  /** `sub` by default. Each claim is a name, or a path such as `realm_access.roles`. */
  nameClaim?: string;
  /** `roles` by default. */
  rolesClaim?: string;
  /** Confines each JWT to the tenant that it names. A JWT without it is refused. */
  tenantClaim?: string;
  /** Every JWT reaches every tenant, as suits your own staff. Once there are tenants, set this or `tenantClaim`. */
  allTenants?: boolean;
  /** The scopes that each role grants; `*` stands for everyone. Nothing else grants any. */
  grants: Readonly<Record<string, readonly Scope[]>>;
}

const timeoutMs = 5000;
const clockToleranceSeconds = 5;
const discoverAgainMs = 1000;
const latestInstant = Date.UTC(9999, 0);

// Whoever could change the keys on their way here could sign in as anyone.
const secureUrlSchema = z.string().refine(
  (text) => {
    const url = URL.parse(text);
    const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '');
    return url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback);
  },
  { error: ({ input }) => `${quote(input)} is not an https URL` },
);

export const oidcSchema = optionsSchema({
  issuer: secureUrlSchema,
  audience: z.string().min(1, 'must not be empty'),
  jwksUrl: secureUrlSchema.optional(),
  nameClaim: idSchema.default('sub'),
  rolesClaim: idSchema.default('roles'),
  tenantClaim: idSchema.optional(),
  allTenants: z.boolean().default(false),
  grants: z
    .record(z.string(), z.array(z.enum(scopes)))
    .refine((grants) => Object.keys(grants).length > 0, 'give some role a scope, or nobody can do anything'),
});

/** Turns the JWTs of one provider into identities. */
export class Oidc {
  private keys: Promise<JWTVerifyGetKey> | undefined;

  constructor(
    private readonly options: z.output<typeof oidcSchema>,
    private readonly hasTenants: () => Promise<boolean>,
  ) {}

  async identify(jwt: string): Promise<Identity> {
    const { issuer, audience, nameClaim, rolesClaim, tenantClaim, allTenants, grants } = this.options;
    const checks = { issuer, audience, requiredClaims: ['exp', 'sub'], clockTolerance: clockToleranceSeconds };
    const { payload } = await jwtVerify(jwt, this.findKey.bind(this), checks).catch((error) =>
      Promise.reject(error instanceof CountersignError ? error : refuse(describeError(error))),
    );
    if (nameClaim === 'email' && String(payload.email_verified) === 'false') throw refuse('its email is not verified');
    if (tenantClaim === undefined && !allTenants && (await this.hasTenants())) {
      throw new HttpError(
        'forbidden',
        'This deployment has tenants, and the server was not told which of them a JWT may reach. Start it with ' +
          '--oidc-tenant-claim (tenantClaim), or with --oidc-all-tenants (allTenants) if only your staff can sign in.',
      );
    }
    const claimed = readClaim(payload, rolesClaim, rolesSchema.or(idSchema).optional()) ?? [];
    const roles = typeof claimed === 'string' ? [claimed] : claimed;
    const granted = Object.entries(grants).flatMap(([role, given]) =>
      role === '*' || roles.includes(role) ? given : [],
    );
    return {
      id: `oidc:${readClaim(payload, 'sub', idSchema)}`.slice(0, 255),
      name: readClaim(payload, nameClaim, nameSchema),
      roles,
      scopes: scopes.filter((scope) => granted.includes(scope)),
      tenant: tenantClaim && readClaim(payload, tenantClaim, idSchema.or(z.int().transform(String))),
      expiresAt: new Date(Math.min(Number(payload.exp) * 1000, latestInstant)).toISOString(),
    };
  }

  // An outage of the provider must not look like a bad JWT, or every client would sign its user out.
  private async findKey(...parts: Parameters<JWTVerifyGetKey>): Promise<Awaited<ReturnType<JWTVerifyGetKey>>> {
    this.keys ??= this.discover().catch((error) => {
      setTimeout(() => {
        this.keys = undefined;
      }, discoverAgainMs).unref();
      throw error;
    });
    try {
      return await (await this.keys)(...parts);
    } catch (error) {
      const faults = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
      if (faults.some((fault) => error instanceof fault)) throw error;
      const message = `The keys of ${this.options.issuer} cannot be read (${describeError(error)}). Check the issuer.`;
      throw new CountersignError('unreachable', message, { cause: error });
    }
  }

  private async discover(): Promise<JWTVerifyGetKey> {
    const { issuer, jwksUrl } = this.options;
    const open = (url: string): JWTVerifyGetKey => createRemoteJWKSet(new URL(url), { timeoutDuration: timeoutMs });
    if (jwksUrl !== undefined) return open(jwksUrl);
    const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs), redirect: 'error' });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const found = z.object({ issuer: z.literal(issuer), jwks_uri: secureUrlSchema }).safeParse(await response.json());
    if (!found.success) throw new Error(`${url} does not give this exact issuer and an https jwks_uri`);
    return open(found.data.jwks_uri);
  }
}

// Some providers name claims by URLs, whose dots are no path.
function readClaim<Value>(payload: JWTPayload, claim: string, schema: z.ZodType<Value>): Value {
  const path = Object.hasOwn(payload, claim) ? [claim] : claim.split('.');
  const value = path.reduce<unknown>(
    (inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined),
    payload,
  );
  const parsed = schema.safeParse(value ?? undefined);
  if (parsed.success) return parsed.data;
  throw refuse(`its claim ${quote(claim)} is ${value === undefined ? 'missing' : 'not usable'}`);
}

function refuse(why: string): HttpError {
  const headers = { 'www-authenticate': 'Bearer error="invalid_token"' };
  return new HttpError('unauthenticated', `The JWT is refused: ${why}. Sign in again.`, headers);
}
