import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { CountersignError } from '../core/base/errors.js';
import { loneStepsGlobal } from '../core/ledger/records/protocol.js';

/**
 * For its Call Stack view, Temporal's SDK takes a stack trace of every promise in the sandbox, which is about half the
 * cost of running a turn's workflow. That view would always show the same loop, and no user code runs there. V8 takes no
 * trace once the limit is not a number. To see where an error in `workflows/` came from, replay its history without this.
 */
const noStackTraces = 'Error.stackTraceLimit = undefined; ';

/** The workflow code as it was bundled at build time. It works only with the SDK version that bundled it. */
export async function readWorkflowBundle({ areStepsAlone = false } = {}): Promise<{ code: string }> {
  const bundle: { sdkVersion: string; code: string } = JSON.parse(
    await readFile(new URL('workflow-bundle.json', import.meta.url), 'utf8'),
  );
  const { version }: { version: string } = createRequire(import.meta.url)('@temporalio/worker/package.json');
  // Temporal has no other way to give a setting to workflow code. It shares the first line, so that the source map holds.
  const setting = areStepsAlone ? `var ${loneStepsGlobal} = true; ` : '';
  if (version === bundle.sdkVersion) return { code: noStackTraces + setting + bundle.code };
  throw new CountersignError(
    'not_installed',
    `Countersign was built for @temporalio/worker ${bundle.sdkVersion}, but ${version} is installed. ` +
      'Remove the override that changes its version, and install again.',
  );
}
