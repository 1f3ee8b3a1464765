// What messages and results are made of.
import { z } from 'zod';
import type { ErrorResultCode } from '../../core/ledger/records/messages.js';
import { code, json, jsonObject, maybeText, text } from './values.js';

export const locations = z.array(z.object({ path: text, line: z.int().optional() })).optional();
const providerData = z.record(text, jsonObject).optional();
const textPart = z.object({ type: z.literal('text'), text, providerData });
const filePart = z.object({ type: z.literal('file'), mediaType: text, data: text, name: maybeText });
export const blocks = z.array(z.discriminatedUnion('type', [textPart, filePart]));

const stored = {
  notice: maybeText,
  display: z.object({ title: maybeText, locations, diff: maybeText }).optional(),
  cut: z.object({ bytes: z.int(), type: z.enum(['text', 'json', 'blocks', 'error']) }).optional(),
};
export const result = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('text'), text, ...stored }),
    z.object({ type: z.literal('json'), value: json, ...stored }),
    z.object({ type: z.literal('blocks'), blocks, ...stored }),
    z.object({
      type: z.literal('error'),
      error: text,
      code: code<ErrorResultCode>(),
      ran: z.boolean().or(z.literal('unknown')),
      callId: maybeText,
      ...stored,
    }),
  ])
  .meta({ id: 'CallResult' });

export const assistantPart = z.discriminatedUnion('type', [
  textPart,
  z.object({ type: z.literal('reasoning'), text, providerData }),
  z.object({
    type: z.literal('call'),
    callId: text,
    modelCallId: text,
    name: text,
    input: jsonObject,
    written: maybeText,
    providerData,
  }),
]);
