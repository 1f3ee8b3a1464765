import { Hono } from 'hono';
import { type Assets, loadAssets } from './assets.js';
import { type Page, renderPage } from './page.js';

const commonHeaders = {
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
};

let loaded: { assets: Assets; page: Page } | undefined;

/** The console's page and files. They hold no data, so they need no credential. */
export function consoleRoutes(): Hono {
  return new Hono()
    .get('/', (context) => {
      const { html, policy } = load().page;
      return context.html(html, 200, {
        ...commonHeaders,
        'Content-Security-Policy': policy,
        'Cache-Control': 'no-cache',
      });
    })
    .get('/assets/:version/:path{.+}', (context) => {
      const { version, files } = load().assets;
      const file = context.req.param('version') === version ? files.get(context.req.param('path')) : undefined;
      if (file === undefined) return context.notFound();
      return context.body(file.text, 200, {
        ...commonHeaders,
        'Content-Type': `${file.mediaType}; charset=utf-8`,
        'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
        'Cache-Control': 'public, max-age=31536000, immutable',
      });
    });
}

function load(): NonNullable<typeof loaded> {
  if (loaded !== undefined) return loaded;
  const assets = loadAssets();
  loaded = { assets, page: renderPage(assets) };
  return loaded;
}
