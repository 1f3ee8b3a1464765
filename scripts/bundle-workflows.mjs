import { createRequire } from 'node:module';
import { isAbsolute, join, relative, sep } from 'node:path';
import { root } from './files.mjs';

/** Bundles dist/workflows for the worker's sandbox. `files` lists those of ours that went in. */
export async function bundleWorkflows() {
  const require = createRequire(import.meta.url);
  const { bundleWorkflowCode, DefaultLogger } = require('@temporalio/worker');
  const files = new Set();

  // The bundle is published, so its source map names files from the package's root, not from this machine's.
  const nameSource = ({ absoluteResourcePath: path }) => {
    const name = (isAbsolute(path) ? relative(root, path) : path).replaceAll(sep, '/');
    if (name.startsWith('dist/')) files.add(name);
    return `countersign/${name}`;
  };

  const workflowsPath = join(root, 'dist', 'workflows', 'index.js');
  const payloadConverterPath = join(root, 'dist', 'workflows', 'payload-converter.js');
  const { code } = await bundleWorkflowCode({
    workflowsPath,
    payloadConverterPath,
    // Loaded once for all turns, and not again for each. No module of `workflows/` may therefore keep state.
    preloadModules: [workflowsPath, payloadConverterPath],
    logger: new DefaultLogger('WARN'),
    webpackConfigHook: (config) => ({
      ...config,
      context: root,
      // The generated entry point requires absolute paths, which embedded sources and path comments would repeat.
      devtool: 'inline-nosources-source-map',
      output: { ...config.output, pathinfo: false, devtoolModuleFilenameTemplate: nameSource },
    }),
  });
  return { sdkVersion: require('@temporalio/worker/package.json').version, code, files: [...files].sort() };
}
