import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import Turndown from 'turndown';

const { html, url }: { html: string; url: string } = workerData;
// The plugin has no type declarations.
const require = createRequire(import.meta.url);
const { gfm }: { gfm: Turndown.Plugin } = require('@joplin/turndown-plugin-gfm');
const unread = new Set(['SCRIPT', 'STYLE', 'NOSCRIPT', 'TEMPLATE', 'SVG', 'IFRAME', 'OBJECT', 'CANVAS']);

let base: string | undefined;

/** A link that the model can fetch as it stands. Inline data and scripts are of no use to it. */
function absolute(target: string | null, node: Turndown.Node): string | undefined {
  base ??= findBase(node);
  if (target === null || !URL.canParse(target, base)) return undefined;
  const { protocol, href } = new URL(target, base);
  return /^(?:https?|mailto):$/.test(protocol) ? href.replaceAll('(', '%28').replaceAll(')', '%29') : undefined;
}

function findBase({ ownerDocument }: Turndown.Node): string {
  const given = ownerDocument?.querySelector('base[href]')?.getAttribute('href') ?? '';
  return URL.canParse(given, url) ? new URL(given, url).href : url;
}

const converter = new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' })
  .use(gfm)
  .addRule('unread', { filter: (node) => unread.has(node.nodeName.toUpperCase()), replacement: () => '' })
  .addRule('title', { filter: 'title', replacement: (content) => `Title: ${content}\n\n` })
  .addRule('link', {
    filter: 'a',
    replacement(content, node) {
      const target = absolute(node.getAttribute('href'), node);
      return target === undefined || content.trim() === '' ? content : `[${content.trim()}](${target})`;
    },
  })
  .addRule('image', {
    filter: 'img',
    replacement(_content, node) {
      const [description, source] = [node.getAttribute('alt'), absolute(node.getAttribute('src'), node)];
      return description && source ? `![${description}](${source})` : (description ?? '');
    },
  });

parentPort?.postMessage(converter.turndown(html));
