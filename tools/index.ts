export type * from '../core/fs.js';
export { createRegistry, type ToolRegistry } from '../core/registry.js';
export type * from '../core/shell.js';
export { defaultRegistry } from './default-registry.js';
export { createLocalFs } from './fs/local-fs.js';
export type { FileRules } from './paths/rules.js';
export { createToolContext, runTool } from './run-tool.js';
export { checkSandbox, createLocalShell, type ShellRules } from './shell/local-shell.js';
export { brave, type SearchProvider, type SearchResult, searxng } from './web/search-providers.js';
