// What an agent offers, and what its model was sent.
import { z } from 'zod';
import type { StepRequest } from '../../client/index.js';
import type { AgentDescription } from '../store.js';
import { runsIn } from './calls.js';
import { assistantPart, blocks, result } from './content.js';
import { fields, jsonObject, text } from './values.js';

const toolShape = z.object({ name: text, description: text, inputSchema: jsonObject });
const listedToolsShape = z.array(
  toolShape.extend({ internal: z.boolean().optional().describe('Only a sub-action or an undo can use it'), runsIn }),
);

export const stepRequestShape: z.ZodType<StepRequest> = z
  .object({
    model: text,
    instructions: text,
    tools: z.array(toolShape),
    messages: z.array(
      z.discriminatedUnion('role', [
        z.object({ role: z.literal('system'), text }),
        z.looseObject({ role: z.literal('user'), parts: blocks }),
        z.looseObject({ role: z.literal('assistant'), parts: z.array(assistantPart) }),
        z.object({ role: z.literal('tool'), callId: text, result, cut: z.boolean().optional() }),
      ]),
    ),
    settings: fields,
  })
  .meta({ id: 'StepRequest' });

export const agentShape: z.ZodType<AgentDescription> = z
  .object({
    name: text,
    taskQueue: text,
    tools: listedToolsShape,
    subAgents: z.array(z.object({ name: text, tools: listedToolsShape })).optional(),
  })
  .meta({ id: 'Agent' });
