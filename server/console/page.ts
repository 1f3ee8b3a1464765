import { createHash } from 'node:crypto';
import { type Assets, browserFolder, packages } from './assets.js';

export interface Page {
  html: string;
  /** Its content security policy. */
  policy: string;
}

/** Every address in the page is relative, so that a host can mount the server under a prefix. */
export function renderPage({ version, files }: Assets): Page {
  const address = (path: string): string => `./assets/${version}/${path}`;
  const link = (relation: string, extension: string): string =>
    [...files.keys()]
      .filter((path) => path.endsWith(extension))
      .map((path) => `<link rel="${relation}" href="${address(path)}">`)
      .join('\n');
  const imports = Object.fromEntries(Object.entries(packages).map(([name, path]) => [name, address(path)]));
  const importMap = JSON.stringify({ imports });

  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<title>Countersign</title>
<script type="importmap">${importMap}</script>
${link('icon', '.svg')}
${link('stylesheet', '.css')}
${link('modulepreload', '.js')}
<script type="module" src="${address(`${browserFolder}/main.js`)}"></script>
</head>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>
`;
  const policy = [
    "default-src 'none'",
    `script-src 'self' 'sha256-${createHash('sha256').update(importMap).digest('base64')}'`,
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    // With no policy allowed, the browser refuses every way of turning a string into markup or code.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
  return { html, policy };
}
