import { z } from 'zod';
import { tokenPrefix } from '../../client/tokens.js';
import { type Identity, nameSchema, rolesSchema, scopes } from '../../core/base/identity.js';
import { idSchema, jsonSchema, optionsSchema, parseOptions } from '../../core/base/options.js';
import { formatInstant, timeSchema } from '../../core/base/time.js';
import { HttpError } from '../errors.js';
import type { ParsedServerOptions } from '../options.js';
import type { ServerStore } from '../store.js';
import { checkSameOrigin, readSessionCookie } from './cookie.js';
import { Oidc } from './oidc.js';
import { Secrets } from './secrets.js';

const hostIdentitySchema = optionsSchema({
  id: idSchema,
  name: nameSchema,
  roles: rolesSchema,
  scopes: z.array(z.enum(scopes)),
  tenant: idSchema.optional(),
  data: jsonSchema.optional(),
  expiresAt: timeSchema.transform((instant) => formatInstant(instant)).optional(),
});

/** Finds out whom a request stands for. */
export class Authenticator {
  private readonly oidc: Oidc | undefined;
  private readonly tokens: Secrets;
  private readonly sessions: Secrets;

  constructor(
    store: ServerStore,
    private readonly options: Pick<ParsedServerOptions, 'oidc' | 'authenticate'>,
  ) {
    this.oidc = options.oidc && new Oidc(options.oidc, () => store.hasTenants());
    this.tokens = new Secrets((secret) => store.findToken(secret));
    this.sessions = new Secrets((secret) => store.findSession(secret));
  }

  /** The id of the credential that a request's secret last stood for. It costs no query, and proves nothing. */
  recall(request: Request): string | undefined {
    const bearer = readBearer(request);
    if (bearer !== undefined) return this.tokens.recall(bearer);
    const session = readSessionCookie(request);
    return session && this.sessions.recall(session);
  }

  async identify(request: Request): Promise<Identity> {
    const bearer = readBearer(request);
    if (bearer?.startsWith(tokenPrefix)) {
      const identity = await this.tokens.find(bearer);
      if (identity !== undefined) return identity;
      throw refuse('The token is unknown, expired or revoked. Make one with `countersign token create`.');
    }
    if (bearer !== undefined && this.oidc !== undefined) return this.oidc.identify(bearer);
    const session = bearer === undefined ? readSessionCookie(request) : undefined;
    const identity = (session && (await this.sessions.find(session))) || (await this.askHost(request));
    if (identity === undefined) {
      if (bearer !== undefined) throw refuse(`That is no token: one begins with ${tokenPrefix}. OIDC is not set up.`);
      if (session !== undefined) throw refuse('The session has ended. Sign in again.');
      throw refuse('Send "Authorization: Bearer <token>". Make a token with `countersign token create`.');
    }
    // A browser adds cookies by itself, whichever page asks.
    if (bearer === undefined) checkSameOrigin(request);
    return identity;
  }

  private async askHost(request: Request): Promise<Identity | undefined> {
    const given = (await this.options.authenticate?.(request)) ?? undefined;
    const identity = parseOptions(hostIdentitySchema.optional(), given, 'What authenticate gave', 'invalid_config');
    return identity?.expiresAt !== undefined && Date.parse(identity.expiresAt) <= Date.now() ? undefined : identity;
  }
}

export function readBearer({ headers }: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
}

function refuse(message: string): HttpError {
  return new HttpError('unauthenticated', message, { 'www-authenticate': 'Bearer' });
}
