import { readBearer } from '../access/authenticate.js';
import { readSessionCookie, sessionCookie } from '../access/cookie.js';
import { HttpError } from '../errors.js';
import { route } from '../route.js';
import { identityShape } from '../shapes/operations.js';
import { emptyShape } from '../shapes/values.js';
import { noInput } from './fields.js';

export const sessionRoutes = [
  route({
    key: 'GET /v1/session',
    operationId: 'getIdentity',
    summary: 'Whom the credential stands for',
    scope: 'any',
    input: noInput,
    output: identityShape,
    handle: async ({ identity }) => ({ ...identity, data: undefined }),
  }),
  route({
    key: 'POST /v1/session',
    operationId: 'signIn',
    summary: 'Exchange a bearer credential for a session cookie',
    scope: 'any',
    resend: 'safe',
    input: noInput,
    output: identityShape,
    async handle({ store, request, identity, headers }) {
      // A session that could open another would never end.
      if (readBearer(request) === undefined)
        throw new HttpError('forbidden', 'Signing in needs a token or a JWT. Send "Authorization: Bearer <token>".');
      const previous = readSessionCookie(request);
      if (previous !== undefined) await store.closeSession(previous);
      const session = await store.openSession(identity);
      headers.set('set-cookie', sessionCookie(request, session));
      return { ...identity, data: undefined, expiresAt: session.expiresAt };
    },
  }),
  route({
    key: 'DELETE /v1/session',
    operationId: 'signOut',
    summary: 'End the session',
    scope: 'any',
    resend: 'never',
    input: noInput,
    output: emptyShape,
    async handle({ store, request, headers }) {
      const secret = readSessionCookie(request);
      if (secret !== undefined) await store.closeSession(secret);
      headers.set('set-cookie', sessionCookie(request));
      return {};
    },
  }),
] as const;
