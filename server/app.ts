import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { quote } from '../core/base/errors.js';
import { consoleRoutes } from './console/index.js';
import type { Dispatcher } from './dispatch.js';
import { errorResponse, HttpError, toHttpError } from './errors.js';
import { describeApi } from './openapi.js';
import type { ParsedServerOptions } from './options.js';
import { type Route, splitKey } from './route.js';
import { routes } from './routes/index.js';
import type { SlackInteractions } from './slack/interactions.js';
import { serveSignedRequest } from './slack/signed-request.js';

/** Each is set unless the route has set its own. */
const defaultHeaders = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

export function createApp(dispatcher: Dispatcher, options: ParsedServerOptions, slack?: SlackInteractions): Hono {
  const { origins, basePath, onError } = options;
  const app = new Hono().basePath(basePath);
  app.use(async (context, next) => {
    await next();
    const { headers } = context.res;
    for (const [name, value] of Object.entries(defaultHeaders)) if (!headers.has(name)) headers.set(name, value);
  });
  // Without credentials, so that no other origin can use the session cookie.
  const allowHeaders = [
    'Authorization',
    'Content-Type',
    'Idempotency-Key',
    'Last-Event-ID',
    'Mcp-Protocol-Version',
    'Mcp-Method',
    'Mcp-Name',
  ];
  if (origins.length > 0)
    app.use('/v1/*', cors({ origin: origins, allowHeaders, exposeHeaders: ['Retry-After'], maxAge: 600 }));

  let document: object | undefined;
  app.get('/healthz', (context) => context.json({ status: 'ok' }));
  app.get('/v1/openapi.json', (context) => {
    document ??= describeApi(routes);
    return context.json(document);
  });
  const signingSecret = options.slack?.signingSecret;
  if (slack !== undefined && signingSecret !== undefined)
    app.post('/slack', ({ req }) => serveSignedRequest(req.raw, signingSecret, dispatcher, slack));
  for (const route of routes) {
    const { method, path } = splitKey(route.key);
    app.on(method, toPattern(path), ({ req }) => dispatcher.serve(route, req.raw, req.param()));
  }
  for (const [path, methods] of groupMethods(routes)) {
    app.all(toPattern(path), async ({ req }) => {
      await dispatcher.identify(req.raw);
      const allow = methods.join(', ');
      throw new HttpError('method_not_allowed', `${path} takes ${allow}, not ${req.method}.`, { allow });
    });
  }
  // A page's relative links need the slash.
  if (basePath !== '') app.get('/', (context) => context.redirect(`${basePath}/`));
  const pages = consoleRoutes();
  app.notFound(async ({ req }) => {
    const path = req.path.startsWith(`${basePath}/`) ? req.path.slice(basePath.length) : undefined;
    if (/^\/v1(\/|$)/.test(path ?? '')) await dispatcher.identify(req.raw);
    else if (path !== undefined && (req.method === 'GET' || req.method === 'HEAD')) {
      const url = new URL(req.url);
      url.pathname = url.pathname.slice(basePath.length);
      const page = await pages.fetch(new Request(url, { headers: req.raw.headers }));
      if (page.status !== 404) return page;
    }
    throw new HttpError('not_found', `There is nothing at ${quote(req.path)}. /v1/openapi.json lists the routes.`);
  });
  app.onError((error) => errorResponse(toHttpError(error, onError)));
  return app;
}

function toPattern(path: string): string {
  return path.replace(/{(\w+)}/g, ':$1');
}

function groupMethods(table: readonly Route[]): Map<string, string[]> {
  const methods = new Map<string, string[]>();
  for (const { method, path } of table.map(({ key }) => splitKey(key)))
    methods.set(path, [...(methods.get(path) ?? []), method]);
  return methods;
}
