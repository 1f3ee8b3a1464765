import { TemporalProvider } from '@temporalio/ai-sdk/workflow';
import { condition, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';
import { WorkflowStream } from '@temporalio/workflow-streams/workflow';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';

const { read, askApprover } = proxyActivities({ startToCloseTimeout: '1 minute' });
const { write, send } = proxyActivities({ startToCloseTimeout: '1 minute', retry: { maximumAttempts: 1 } });
const inputSchema = z.object({ page: z.number(), bytes: z.number() });
const provider = new TemporalProvider({ languageModel: { streamingTopic: 'model' } });

export async function turn({ prompt, descriptions, maxSteps }) {
  // Takes the signals in which the model's activity publishes its stream.
  new WorkflowStream();
  let isApproved = false;
  setHandler(defineSignal('approve'), () => {
    isApproved = true;
  });
  const tools = {
    read: tool({ description: descriptions.read, inputSchema, execute: (input) => read(input) }),
    write: tool({ description: descriptions.write, inputSchema, execute: (input) => write(input) }),
    send: tool({
      description: descriptions.send,
      inputSchema: inputSchema.extend({ turn: z.string() }),
      async execute(input) {
        await askApprover(input);
        await condition(() => isApproved);
        return send(input);
      },
    }),
  };
  const result = streamText({ model: provider.languageModel('bench'), prompt, tools, stopWhen: stepCountIs(maxSteps) });
  let text = '';
  for await (const delta of result.textStream) text += delta;
  return text;
}
