import { proxyActivities, proxyLocalActivities } from '@temporalio/workflow';
import { type Activities, heartbeatTimeoutMs, type LocalActivities } from '../core/ledger/records/protocol.js';

/**
 * Every activity is safe to repeat, so it is tried for as long as it takes. Limits that users can see, such as a
 * tool's timeout, are kept inside the activity; Temporal's only find dead workers.
 */
export const activities = proxyActivities<Activities>({
  startToCloseTimeout: '365 days',
  heartbeatTimeout: heartbeatTimeoutMs,
  retry: { initialInterval: '200 milliseconds', backoffCoefficient: 2, maximumInterval: '2 seconds' },
});

/**
 * A step that runs no call leaves no lease to be outlasted, so it can be missed later and still be taken over within
 * 15 s. It then needs fewer heartbeats, which Temporal Cloud bills.
 */
export const loneStepOptions = { heartbeatTimeout: 13_500 };

/** Each gives up by itself, well before this timeout. */
export const localActivities = proxyLocalActivities<LocalActivities>({
  scheduleToCloseTimeout: '2 seconds',
  retry: { maximumAttempts: 1 },
});
