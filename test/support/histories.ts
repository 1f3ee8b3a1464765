import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import type { WorkflowHandle } from '@temporalio/client';
import { execa } from 'execa';
import { findTemporalProgram } from '../../stack/embedded/temporal-program.js';

// The SDK's own reader of JSON histories throws when npm has given each of its packages a copy of protobufjs.
const requireBesideTypes = createRequire(createRequire(import.meta.url).resolve('@temporalio/proto'));
const { fromJson } = requireBesideTypes('protobufjs/ext/protojson');
const historyType = requireBesideTypes('@temporalio/proto').lookupType('temporal.api.history.v1.History');

/** Events as `writeHistory` stores them, in the form that the SDK takes. */
export const toHistory = (events: object[]) => fromJson(historyType, { events }, { ignoreUnknownFields: true });

/** Stores the history of a run as JSON, an event a line, and returns how many events it has. */
export async function writeHistory(file: string, address: string, workflowId: string, runId: string): Promise<number> {
  const program = await findTemporalProgram({ log: console.error });
  const run = ['--workflow-id', workflowId, '--run-id', runId];
  const { stdout } = await execa(program, ['workflow', 'show', ...run, '--address', address, '--output', 'json']);
  const events = JSON.parse(stdout, scrub).events.map((event) => JSON.stringify(event));
  writeFileSync(file, `{"workflowId":"${workflowId}","events":[\n${events.join(',\n')}\n]}\n`);
  return events.length;
}

/** Identities and the names of sticky queues hold the machine's name. */
function scrub(key: string, value: unknown): unknown {
  if (key === 'stackTrace') return undefined;
  return typeof value === 'string' && value.includes(`@${hostname()}`) ? 'recorder' : value;
}

/** The types of a run's activities in order, local ones included. */
export async function listActivities(workflow: WorkflowHandle): Promise<string[]> {
  const { events } = await workflow.fetchHistory();
  return events.flatMap(({ activityTaskScheduledEventAttributes: ordinary, markerRecordedEventAttributes: marker }) =>
    marker?.markerName === 'core_local_activity'
      ? JSON.parse(Buffer.from(marker.details.data.payloads[0].data).toString()).activity_type
      : (ordinary?.activityType.name ?? []),
  );
}
