import { createRequire } from 'node:module';

// Every worker with a toolbox imports this folder as it starts, and many never need these. They are required, not
// imported, because their callers are synchronous: a policy, and the check of a config.
const require = createRequire(import.meta.url);

export const loadBashParser = lazily((): typeof import('unbash') => require('unbash'));
export const loadDiff = lazily((): typeof import('diff') => require('diff'));
export const loadIgnore = lazily((): typeof import('ignore') => require('ignore'));
export const loadIpAddresses = lazily((): typeof import('ipaddr.js') => require('ipaddr.js'));

function lazily<Package>(load: () => Package): () => Package {
  let loaded: Package | undefined;
  return () => (loaded ??= load());
}
