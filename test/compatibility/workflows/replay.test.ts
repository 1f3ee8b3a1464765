import { readdirSync, readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { installRuntime } from '../../../dist/worker/logger.js';
import { readWorkflowBundle } from '../../../dist/worker/workflow-bundle.js';
import { toHistory } from '../../support/histories.js';
import { scenarios } from './scenarios.js';

const folder = new URL('histories/', import.meta.url);
const names = readdirSync(folder).map((file) => file.replace(/\.json$/, ''));
const textOf = (name: string) => readFileSync(new URL(`${name}.json`, folder), 'utf8');
const read = (name: string) => JSON.parse(textOf(name));

installRuntime();

/** The error of each history that does not replay. */
async function replay(histories) {
  const inputs = histories.map(({ workflowId, events }) => ({
    workflowId,
    history: toHistory(events),
  }));
  const errors = [];
  // As on a worker without `inlineReads`, which gives a first step another timeout than the released histories have.
  const workflowBundle = await readWorkflowBundle({ areStepsAlone: true });
  for await (const { error } of Worker.runReplayHistories({ workflowBundle }, inputs)) errors.push(error);
  return errors;
}

test('every committed history replays against the built workflow', async () => {
  const errors = await replay(names.map(read));
  expect(names.map((name, index) => [name, errors[index]])).toEqual(names.map((name) => [name, undefined]));
  expect(errors).toHaveLength(names.length);
});

test('a history that the workflow would not have written fails to replay', async () => {
  const otherActivity = JSON.parse(textOf('decided').replace('"name":"judge"', '"name":"step"'));
  const [deadline, none] = [read('awaiting-approval-with-deadline'), read('awaiting-approval')];
  // This run has a timer, and is given the answer of one that needs none.
  const answerOf = ({ events }) =>
    events.find((event) => event.activityTaskCompletedEventAttributes).activityTaskCompletedEventAttributes;
  answerOf(deadline).result = answerOf(none).result;
  expect(await replay([otherActivity, deadline])).toMatchObject(Array(2).fill({ name: 'DeterminismViolationError' }));
});

test.each(Object.entries(scenarios))('the history of %s ends as it should, and names no machine', (name, { ends }) => {
  const last = read(name).events.at(-1).eventType;
  expect(last).toMatch(ends === 'parked' ? /TASK_COMPLETED|TIMER_STARTED/ : `WORKFLOW_EXECUTION_${ends}`);
  const decoded = textOf(name).replace(/"data":"(.*?)"/g, (_, data) => Buffer.from(data, 'base64').toString());
  expect(decoded).not.toMatch(/\d@|node_modules|file:|\/(home|tmp|Users)\//);
});
