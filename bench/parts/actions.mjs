// What Temporal Cloud would bill for one turn, by the list at https://docs.temporal.io/cloud/actions, for this code
// and for the first release. The turn has three replies and two mutating calls, one of which is approved.
import { cp, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { execa } from 'execa';
import { startChild, startModel } from '../support/children.mjs';
import { progress } from '../support/report.mjs';
import { fromTests, onCleanup } from '../support/servers.mjs';
import { usualTurn } from '../support/task.mjs';

const { temporaryFolder } = await fromTests('support/folders');
const firstRelease = '5aa2596';
const root = fileURLToPath(new URL('../..', import.meta.url));
const script = 'contenders/countersign.mjs';

export async function measureActions({ servers, options, save }) {
  const [model, release] = await Promise.all([startModel(), buildFirstRelease()]);
  const connection = await Connection.connect({ address: servers.temporalAddress });
  onCleanup(() => connection.close());
  const task = { ...usualTurn, steps: 2, calls: 'approval', delayMs: options['reply-ms'] };
  const [kinds, samples] = [{}, {}];
  for (const [name, path] of Object.entries({ countersign: script, release })) {
    const { env } = await servers.createEnvironment(name);
    const { ask, stop } = await startChild(path, { env: { ...env, ...model.env }, execPath: options.node });
    const before = await readServerCounts(servers);
    const { id } = await ask('time', task);
    await stop();
    const after = await readServerCounts(servers);
    const { events } = await new Client({ connection }).workflow.getHandle(id).fetchHistory();
    const reached = (request) => (after.get(`grpc_${request}`) ?? 0) - (before.get(`grpc_${request}`) ?? 0);
    // A count of no heartbeats means nothing unless the counter is seen to work.
    if (reached('StartWorkflowExecution') !== 1) throw new Error("Temporal's metrics did not count the turn's start.");
    kinds[name] = {
      ...countInHistory(events),
      Heartbeats: reached('RecordActivityTaskHeartbeat'),
      Queries: reached('QueryWorkflow'),
    };
    samples[name] = [Object.values(kinds[name]).reduce((sum, count) => sum + count)];
  }
  await save('actions', { title: `Billable actions in a turn with ${task.delayMs / 1000} s replies`, samples, kinds });
}

/** Builds it from the repository's history, and gives the address of today's contender inside it. */
async function buildFirstRelease() {
  progress(`Building ${firstRelease}`);
  const folder = await temporaryFolder();
  await execa('git', ['archive', firstRelease], { cwd: root }).pipe('tar', ['-x', '-C', folder]);
  await symlink(join(root, 'node_modules'), join(folder, 'node_modules'));
  await execa(process.execPath, ['scripts/build.mjs'], { cwd: folder });
  for (const name of ['contenders', 'support']) {
    await cp(join(root, 'bench', name), join(folder, 'bench', name), { recursive: true });
  }
  return pathToFileURL(join(folder, 'bench', script));
}

function countInHistory(events) {
  const all = (type) => events.flatMap((event) => event[`${type}EventAttributes`] ?? []);
  const retries = all('activityTaskStarted').reduce((sum, { attempt }) => sum + attempt - 1, 0);
  const tasksWithMarkers = new Set(all('markerRecorded').map((marker) => String(marker.workflowTaskCompletedEventId)));
  const upserts = all('upsertWorkflowSearchAttributes').filter(({ searchAttributes }) =>
    Object.keys(searchAttributes.indexedFields).some((name) => name !== 'TemporalChangeVersion'),
  );
  return {
    Starts: all('workflowExecutionStarted').length,
    Activities: all('activityTaskScheduled').length + retries,
    // The local activities and other markers of one workflow task are one action.
    'Tasks with markers': tasksWithMarkers.size,
    Timers: all('timerStarted').length,
    Signals: all('workflowExecutionSignaled').length,
    Other:
      upserts.length + all('workflowExecutionUpdateAccepted').length + 2 * all('childWorkflowExecutionStarted').length,
  };
}

/** Heartbeats and queries leave nothing in a history, but the server counts each one that reaches it. */
async function readServerCounts({ temporalMetricsUrl }) {
  const text = await (await fetch(temporalMetricsUrl)).text();
  const counts = new Map();
  for (const [, type, count] of text.matchAll(/^action\{.*?action_type="(.+?)".*?namespace="default".*\} (\S+)$/gm)) {
    counts.set(type, (counts.get(type) ?? 0) + Number(count));
  }
  return counts;
}
