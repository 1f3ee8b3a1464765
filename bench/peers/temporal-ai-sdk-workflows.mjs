import { temporalProvider } from '@temporalio/ai-sdk/workflow';
import { proxyActivities } from '@temporalio/workflow';
import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';

const { read } = proxyActivities({ startToCloseTimeout: '1 minute' });
const inputSchema = z.object({ page: z.number(), bytes: z.number() });

export async function turn({ prompt, description, maxSteps }) {
  const model = temporalProvider.languageModel('bench');
  const tools = { read: tool({ description, inputSchema, execute: (input) => read(input) }) };
  return (await generateText({ model, prompt, tools, stopWhen: stepCountIs(maxSteps) })).text;
}
