import { proxyActivities } from '@temporalio/workflow';

/** Whoever asks gives the workflow its time limit, which ends the tries. */
const { listTools } = proxyActivities<{ listTools(request: unknown): Promise<unknown> }>({
  startToCloseTimeout: '1 minute',
});

/** Takes the MCP gateway's question, unread, to whichever worker is free. It is no part of any turn. */
export function countersignTools(request: unknown): Promise<unknown> {
  return listTools(request);
}
