import type { ServerContext } from '@modelcontextprotocol/server';
import { type DetailedTask, type Task, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { describeWait, listNotes, toAnswer } from './answers.js';
import type { Gateway, Standing } from './gateway.js';

/** A task's id is its turn's. This ends the id of one that a resend was given, so that its result can say so. */
export const joinedMark = '.joined';
const pollIntervalMs = 2000;

type WithGateway = <Value>(work: (gateway: Gateway) => Promise<Value>) => Promise<Value>;

/** A task is only a view of a turn, so any server can answer for it, for as long as the turn is kept. */
export function createTasks(withGateway: WithGateway, requestIdOf: (context: ServerContext) => string): TasksExtension {
  const withTurn = <Value>(
    taskId: string,
    work: (gateway: Gateway, turnId: string) => Promise<Value>,
  ): Promise<Value | undefined> =>
    withGateway(async (gateway) => {
      const turnId = await gateway.find(turnIdOf(taskId));
      return turnId === undefined ? undefined : work(gateway, turnId);
    });
  return new TasksExtension(
    {
      create: ({ context }) =>
        withGateway(async (gateway) => {
          const taskId = String(context?.taskId);
          // If the call has ended meanwhile, the first poll says so and collects it.
          return describeTask(taskId, await gateway.look(turnIdOf(taskId)));
        }),
      get: (taskId, { principal: requestId = '' } = {}) =>
        withTurn(taskId, async (gateway, turnId): Promise<DetailedTask> => {
          const standing = await gateway.look(turnId);
          const task = describeTask(taskId, standing);
          if (!standing.isOver) return { ...task, status: 'working' };
          await gateway.awaitBy(turnId, requestId);
          await gateway.collect(standing, requestId);
          const { call, turn } = standing;
          // A task that is cancelled has no result, so only a call that never began may be called that.
          if (
            turn.status === 'cancelled' &&
            (call === undefined || (call.attempts === 0 && call.status === 'cancelled'))
          )
            return { ...task, status: 'cancelled', statusMessage: 'The call was cancelled, and did not run.' };
          return { ...task, status: 'completed', result: toAnswer(standing, taskId.endsWith(joinedMark)) };
        }),
      // No task asks for input: approvals and answers come from people, never from the caller.
      update: async (taskId) => (await withTurn(taskId, async () => true)) ?? false,
      cancel: async (taskId) =>
        (await withTurn(taskId, (gateway, turnId) => gateway.cancel(turnId).then(() => true))) ?? false,
    },
    // A gateway reaches only its own caller's turns. This is the one thing of a request that the SDK tells a store.
    { principal: requestIdOf },
  );
}

function turnIdOf(taskId: string): string {
  return taskId.endsWith(joinedMark) ? taskId.slice(0, -joinedMark.length) : taskId;
}

function describeTask(taskId: string, standing: Standing): Task {
  const { createdAt, endedAt } = standing.turn;
  const words = [describeWait(standing), ...listNotes(standing, taskId.endsWith(joinedMark))];
  const statusMessage = standing.isOver ? undefined : words.join(' ');
  return {
    taskId,
    status: 'working',
    statusMessage,
    createdAt,
    lastUpdatedAt: endedAt ?? createdAt,
    ttlMs: null,
    pollIntervalMs,
  };
}
