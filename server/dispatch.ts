import { hashJson } from '../core/base/hash.js';
import type { Identity } from '../core/base/identity.js';
import { idSchema, parseOptions } from '../core/base/options.js';
import { Authenticator } from './access/authenticate.js';
import { checkPath, requireScope, tenantOf } from './access/authorize.js';
import { BodyBudget, type BodyShare } from './access/body-budget.js';
import { RateLimit } from './access/rate-limit.js';
import { viewFor } from './access/reasons.js';
import { chunkBytes, ResponseBudget } from './access/response-budget.js';
import { HttpError } from './errors.js';
import { EventStreams, type Listener } from './event-streams.js';
import { JsonBody } from './json-body.js';
import type { ParsedServerOptions } from './options.js';
import { maxBodyBytes, maxLargeBodyBytes, readBody, readQuery, receive } from './read-input.js';
import type { Admitted, Route } from './route.js';
import { ServerStore } from './store.js';

/** The one way to a route's handler: credential, rate, scope, the path's tenant, and only then the input. */
export class Dispatcher {
  readonly streams: EventStreams;
  readonly store: ServerStore;
  private readonly authenticator: Authenticator;
  private readonly rate: RateLimit;
  private readonly bodies = new BodyBudget();
  private readonly responses = new ResponseBudget();

  constructor(private readonly options: ParsedServerOptions) {
    this.store = new ServerStore(options.client);
    this.authenticator = new Authenticator(this.store, options);
    this.rate = new RateLimit(options.limits.requestsPerMinute);
    this.streams = new EventStreams(options.limits, this.responses, options.onError);
  }

  async identify(request: Request): Promise<Identity> {
    // A request beyond the rate is refused before it costs a query.
    const recalled = this.authenticator.recall(request);
    if (recalled !== undefined) this.rate.take(recalled);
    const identity = await this.authenticator.identify(request);
    if (identity.id !== recalled) this.rate.take(identity.id);
    return identity;
  }

  async serve(route: Route, request: Request, path: Record<string, string>): Promise<Response> {
    return this.serveIdentified(await this.identify(request), route, request, path);
  }

  /** For a person whom Slack has vouched for. All but the credential is checked as for any request. */
  async serveAs(identity: Identity, route: Route, request: Request, path: Record<string, string>): Promise<Response> {
    this.rate.take(identity.id);
    return this.serveIdentified(identity, route, request, path);
  }

  /** Reads a body that is its own credential, as a signed one is. All such bodies share one credential's budget. */
  async readUnproven(request: Request): Promise<Buffer> {
    const share = this.bodies.open('');
    return receive(request, maxBodyBytes, share).finally(share.release);
  }

  private async serveIdentified(
    identity: Identity,
    route: Route,
    request: Request,
    path: Record<string, string>,
  ): Promise<Response> {
    const share = this.bodies.open(identity.id);
    try {
      return await this.respond(route, await this.admit(route, request, path, identity, share));
    } finally {
      share.release();
    }
  }

  private async respond(route: Route, admitted: Admitted<string, Record<string, unknown>>): Promise<Response> {
    const { identity, headers, request } = admitted;
    if ('handle' in route) return this.respondWithJson(await route.handle(admitted), admitted);
    const listener = this.listenerOf(identity, request);
    if ('relay' in route) {
      const { origins, onError: report } = this.options;
      return this.streams.relay((watch) => route.relay(admitted, { ...watch, origins, report }), listener, request);
    }
    const source = await route.open(admitted);
    if (source === undefined) return new Response(null, { status: 204 });
    return this.streams.respond(source, listener, request, headers);
  }

  // Made apart from any closure that holds the request's input, or that would live as long as the stream.
  private listenerOf(identity: Identity, request: Request): Listener {
    return { credential: identity.id, owner: ownerOf(identity), isAllowed: () => this.isUnchanged(identity, request) };
  }

  private respondWithJson(answer: unknown, { identity, headers, request }: Admitted): Response {
    headers.set('content-type', 'application/json');
    const json = answer instanceof JsonBody ? answer : Buffer.from(JSON.stringify(answer));
    if (!(json instanceof JsonBody) && json.length <= chunkBytes) return new Response(json, { headers });
    const body = json instanceof JsonBody ? json : JsonBody.of(json);
    headers.set('content-length', String(body.bytes));
    // Nobody would read this body, or ever cancel it.
    if (request.method === 'HEAD' || request.signal.aborted) return new Response(null, { headers });
    return new Response(this.responses.open(ownerOf(identity), body), { headers });
  }

  private async admit(
    route: Route,
    request: Request,
    path: Record<string, string>,
    identity: Identity,
    share: BodyShare,
  ): Promise<Admitted<string, Record<string, unknown>>> {
    const { store, options } = this;
    if (route.scope !== 'any') requireScope(identity, route.scope, route.key);
    await checkPath(store, identity, path);
    const input = await readInput(route, request, share);
    const key = route.resend === 'with-key' ? (request.headers.get('idempotency-key') ?? undefined) : undefined;
    return {
      client: options.client,
      store,
      request,
      identity,
      view: viewFor(identity),
      filterToolPart: options.filterToolPart,
      tenant: tenantOf(identity, input.tenant),
      path,
      input,
      idempotencyKey: parseOptions(idSchema.optional(), key, 'The Idempotency-Key header'),
      headers: new Headers(),
    };
  }

  /** Whether a stream's credential still has the same rights. A check that fails counts as no: the listener reconnects. */
  private async isUnchanged(identity: Identity, request: Request): Promise<boolean> {
    const now = await this.authenticator.identify(request).catch(() => undefined);
    const describe = (given?: Identity): string => hashJson({ ...given, expiresAt: undefined });
    return describe(now) === describe(identity);
  }
}

/** Whose share of the response budget is used. A tenant can have any number of credentials, so they share one. */
function ownerOf({ id, tenant }: Identity): string {
  return tenant === undefined ? `credential ${id}` : `tenant ${tenant}`;
}

async function readInput(route: Route, request: Request, share: BodyShare): Promise<Record<string, unknown>> {
  if (request.method !== 'POST') return readQuery(request, route.input);
  // An ignored query is dangerous: `POST /v1/pauses?tenant=a` would pause every tenant.
  if (route.query === undefined && new URL(request.url).search !== '')
    throw new HttpError('invalid_argument', `${route.key} takes no query. Put its fields in a JSON body.`);
  const query = route.query && readQuery(request, route.query);
  const maxBytes = route.isLarge ? maxLargeBodyBytes : maxBodyBytes;
  return { ...(await readBody(request, route.input, maxBytes, share, 'relay' in route)), ...query };
}
