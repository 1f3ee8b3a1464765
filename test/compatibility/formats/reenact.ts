import { randomUUID } from 'node:crypto';
import type { Client } from '@temporalio/client';
import { toHistory } from '../../support/histories.js';
import { until } from '../../support/until.js';

const namespace = 'default';
const identity = 'an earlier release';
const pollMilliseconds = 70_000;
/** For each event that a workflow's command causes: that command's type in Temporal's API, and its attributes. */
const commands = {
  activityTaskScheduledEventAttributes: [1, 'scheduleActivityTaskCommandAttributes'],
  timerStartedEventAttributes: [3, 'startTimerCommandAttributes'],
  timerCanceledEventAttributes: [6, 'cancelTimerCommandAttributes'],
  markerRecordedEventAttributes: [9, 'recordMarkerCommandAttributes'],
  startChildWorkflowExecutionInitiatedEventAttributes: [11, 'startChildWorkflowExecutionCommandAttributes'],
  upsertWorkflowSearchAttributesEventAttributes: [13, 'upsertWorkflowSearchAttributesCommandAttributes'],
};
/** The server adds these by itself, and replay does not depend on where. */
const incidental = [
  'workflowTaskScheduledEventAttributes',
  'workflowTaskTimedOutEventAttributes',
  'activityTaskStartedEventAttributes',
];

const kindOf = (event): string => Object.keys(event).find((key) => key.endsWith('EventAttributes'));

/**
 * Puts recorded histories into a live server, which has no way to import one. It stands in for the worker that wrote
 * them, giving the same commands and results in the same order. A parent must come before its child.
 */
export async function reenact(client: Client, histories: { workflowId: string; events: object[] }[]): Promise<void> {
  const service = client.workflowService;
  // A child's first task can arrive while its parent's history is still being written.
  const polled = new Map<string, Uint8Array>();
  for (const { workflowId, events: stored } of histories) {
    const { events } = toHistory(stored);
    const { taskQueue } = events[0].workflowExecutionStartedEventAttributes;
    const workflowExecution = { workflowId };
    const written = async () => (await client.workflow.getHandle(workflowId).fetchHistory()).events.map(kindOf);
    const steps = {
      async workflowExecutionStartedEventAttributes({ workflowType, input, parentWorkflowExecution, ...started }) {
        if (parentWorkflowExecution) return;
        const request = { namespace, workflowId, workflowType, taskQueue, input, identity, requestId: randomUUID() };
        // A workflow with a long timeout uses no local activities, so it would not replay their markers.
        const hasMarkers = events.some((event) => event.markerRecordedEventAttributes);
        const workflowTaskTimeout = hasMarkers ? started.workflowTaskTimeout : patient;
        await service.startWorkflowExecution({ ...request, workflowTaskTimeout });
      },
      async workflowTaskStartedEventAttributes() {
        while (!polled.has(workflowId)) {
          const task = await client.withDeadline(Date.now() + pollMilliseconds, () =>
            service.pollWorkflowTaskQueue({ namespace, taskQueue, identity }),
          );
          if (task.workflowExecution) polled.set(task.workflowExecution.workflowId, task.taskToken);
        }
      },
      async workflowTaskCompletedEventAttributes({ sdkMetadata }, eventId) {
        const caused = events.filter((event) => Number(event[kindOf(event)].workflowTaskCompletedEventId) === eventId);
        const taskToken = polled.get(workflowId);
        polled.delete(workflowId);
        await service.respondWorkflowTaskCompleted({
          namespace,
          identity,
          taskToken,
          sdkMetadata,
          commands: caused.map(toCommand),
        });
      },
      async activityTaskCompletedEventAttributes({ scheduledEventId, result }) {
        const { activityId } = events[Number(scheduledEventId) - 1].activityTaskScheduledEventAttributes;
        await service.respondActivityTaskCompletedById({ namespace, identity, workflowId, activityId, result });
      },
      workflowExecutionSignaledEventAttributes: ({ signalName, input }) =>
        service.signalWorkflowExecution({ namespace, identity, workflowExecution, signalName, input }),
      childWorkflowExecutionStartedEventAttributes: () =>
        until(async () => (await written()).includes('childWorkflowExecutionStartedEventAttributes'), 'the child'),
    };
    for (const event of events) await steps[kindOf(event)]?.(event[kindOf(event)], Number(event.eventId));

    const [wanted, got] = [events.map(kindOf), await written()].map((kinds) =>
      kinds.filter((kind) => !incidental.includes(kind)).join('\n'),
    );
    if (wanted !== got) throw new Error(`The history of ${workflowId} should be\n${wanted}\n\nand is\n${got}`);
  }
  // A task that no worker had begun may have been polled on the way to another's. Failing it offers it again.
  for (const taskToken of polled.values()) await service.respondWorkflowTaskFailed({ namespace, identity, taskToken });
}

/** A task that was polled ahead of its turn must not time out meanwhile. */
const patient = { seconds: 120 };

function toCommand(event) {
  const [commandType, name] = commands[kindOf(event)];
  const attributes = { ...event[kindOf(event)], workflowTaskTimeout: patient };
  return { commandType, [name]: attributes, userMetadata: event.userMetadata };
}
